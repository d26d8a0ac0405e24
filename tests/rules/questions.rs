//! What a GM at the keyboard is asked, and that it is asked only once.

use woundbook::model::Answer::{self, Number, Pass, Text};
use woundbook::model::{Ability, Figure, Label, Save};
use woundbook::rules::{Asks, Question, Stop};

use crate::support::{Game, game};

const TABLE: &str = "add Pia hp=12 side=party
    add Thug hp=20 ac=13 init=1 melee=\"club +4 (1d6+1)\"";

/// Their numbers among the classes.
const CLERIC: i32 = 4;
const PALADIN: i32 = 8;
const ROGUE: i32 = 10;

#[track_caller]
fn figure(game: &mut Game, line: &str, answers: &[Answer]) -> Figure {
    match game.question(line, answers) {
        Question::Figure { figure, .. } => figure,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn roll(game: &mut Game, line: &str, answers: &[Answer]) -> Label {
    match game.question(line, answers) {
        Question::Roll { label, .. } => label,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_characters_ac_is_asked_once() {
    let (mut game, line) = (game(TABLE), "attack Thug Pia @attack=12");
    assert_eq!(figure(&mut game, line, &[Pass]), Figure::Ac);
    game.answer(line, &[Pass, Number(17)]).play("~ 16 vs AC 17");
    game.answer(line, &[]).play("= Pia: ac 17, hp 12");
}

#[test]
fn con_is_asked_only_when_it_decides_life_or_death() {
    let mut game = game(TABLE);
    game.answer("damage Pia 12", &[]);
    assert_eq!(figure(&mut game, "damage Pia 11", &[]), Figure::Score(Ability::Con));
    game.answer("damage Pia 11", &[Number(15)]).play("= Pia: hp -11, state dying");
    game.answer("damage Pia 4", &[]).play("= Pia: state dead");
}

#[test]
fn shock_asks_for_the_save_then_the_die_then_the_weapon() {
    let (mut game, line) = (game(TABLE), "wound Pia left-leg serious bludgeoning");
    assert_eq!(figure(&mut game, line, &[]), Figure::Save(Save::Fort));
    assert_eq!(roll(&mut game, line, &[Number(4)]), Label::Shock);
    assert_eq!(figure(&mut game, line, &[Number(4), Number(15)]), Figure::BaseDamage);
    game.answer(line, &[Number(4), Number(15), Number(6)]);
    game.play("= Pia: fort 4, hp 6, conditions shock");
}

#[test]
fn the_party_announces_its_initiative_and_the_foes_are_rolled() {
    let mut game = game(TABLE);
    assert_eq!(roll(&mut game, "start", &[]), Label::Initiative);
    game.answer("start", &[Number(27)]).play("= Pia: initiative 27\n= active Pia");
}

#[test]
fn a_character_is_asked_once_for_a_weapon_and_each_time_for_dice() {
    let (mut game, line) = (game(TABLE), "attack Pia Thug");
    assert!(matches!(game.question(line, &[]), Question::Weapon { .. }));
    game.answer(line, &[Text("spear +3 (1d8+2)".into()), Number(10), Number(7)]);
    game.play("= Thug: hp 13");
    assert_eq!(roll(&mut game, line, &[]), Label::Attack);
    assert_eq!(roll(&mut game, line, &[Number(10)]), Label::Damage);
    assert!(matches!(game.run(line, Some(&[Number(21)])), Err(Stop::Refused(_))));
}

#[test]
fn a_setting_moves_a_roll_to_real_dice() {
    let (mut game, line) = (game(TABLE), "crit Thug total=18 damage=2 type=bludgeoning");
    game.clone().answer(line, &[]).play("= Thug: wounds.0.severity mild");
    game.asks = Asks { location: true, ..Asks::default() };
    assert_eq!(roll(&mut game, line, &[Number(8)]), Label::Location);
    game.answer(line, &[Number(8), Number(7)]).play("= Thug: wounds.0.location head");
}

#[test]
fn passing_rolls_the_dice_that_a_script_would() {
    let (mut asked, mut scripted) = (game(TABLE), game(TABLE));
    asked.answer("start", &[Pass]);
    assert_eq!(asked.encounter, scripted.play("start").encounter);
}

#[test]
fn a_script_logs_each_default_and_does_not_remember_it() {
    let mut game = game(TABLE);
    game.play("attack Thug Pia @attack=2\n~ Pia's AC is not known: taking 10");
    assert_eq!(figure(&mut game, "attack Thug Pia @attack=2", &[Pass]), Figure::Ac);
}

#[test]
fn a_long_wait_asks_for_no_figure() {
    let mut game = game(TABLE);
    game.asks = Asks::every(true);
    game.play("bleed Pia 1d4").answer("wait 1d anyway", &[]).play("= Pia: state dead");
}

#[test]
fn alignment_is_asked_once_when_a_spell_goes_by_it() {
    let mut game =
        game(&format!("{TABLE}\nset Pia hp=90 will=0 level=5 class=other subtypes=human"));
    let line = "cast unholy-blight Pia cl=8 dc=30 @damage=5,5,5,5 @save=2 @duration=2";
    game.answer(line, &[Number(2)]).play("= Pia: hp 70, conditions sickened");
    game.answer(line, &[]).play("= Pia: hp 50");
}

#[test]
fn alignment_is_asked_when_it_changes_an_attackers_figures() {
    let mut game =
        game(&format!("{TABLE}\nset Pia hp=90 ac=10 class=other\nbuff Thug smite-good level=5"));
    game.answer("attack Thug Pia @attack=12 @damage=1", &[Number(1)]).play("= Pia: hp 83");
    game.answer("attack Thug Pia @attack=12 @damage=1", &[]);
}

#[test]
fn evasion_is_asked_once_after_a_save_that_it_would_better() {
    let (failed, made) = (
        "cast burning-hands Pia cl=1 dc=15 @damage=4 @save=2",
        "cast burning-hands Pia cl=1 dc=15 @damage=4 @save=19",
    );
    for (answer, left) in [(1, 4), (ROGUE, 8)] {
        let mut game = game(&format!("{TABLE}\nset Pia ac=10 ref=0 level=3 subtypes=human"));
        game.answer(failed, &[]).answer(made, &[Number(answer)]).answer(made, &[]);
        game.play(&format!("= Pia: hp {left}"));
    }
}

#[test]
fn a_grappled_caster_needs_its_holders_cmb_and_a_pinned_one_its_hands() {
    let mut game = game(&format!(
        "{TABLE}\nset Thug cl=5 concentration=5 cmd=10\nmaneuver Pia Thug grapple total=30"
    ));
    let line = "cast shield by=Thug @concentration=20";
    game.answer(line, &[Number(20)])
        .play("~ DC 3\nmaintain Pia pin total=40\n! cast shield by=Thug => is pinned");
}

#[test]
fn dispelling_a_friend_goes_for_a_foes_spell_first() {
    let mut game = game(&format!(
        "{TABLE}\nset Pia will=0\ncast haste Pia by=Pia cl=9\ncast hold-person Pia by=Thug cl=3 dc=30 @save=2"
    ));
    game.answer("cast dispel-magic Pia by=Pia cl=9 @resistance=19", &[Pass])
        .play("= Pia: conditions haste");
}

#[test]
fn a_players_cleave_costs_ac_and_a_beaten_foe_sits_out_the_next_fight() {
    game(TABLE).play(
        "set Pia ac=15\nset Thug xp=100\nstart
        hit Thug total=20 damage=22 by=Pia cleave power-attack
        = Pia: ac 13
        stabilize Thug\nend\nadd Rat hp=3\nstart
        = Thug: out away
        end\ncondition Pia prone\nrest 8h
        = Pia: conditions -",
    );
}

#[test]
fn a_players_charge_costs_ac_and_a_rage_counts_the_turn_just_taken() {
    game(TABLE).play(
        "set Pia ac=15 con=14 str=14\ninit Pia 20\ninit Thug 1\nstart
        hit Thug total=5 damage=1 by=Pia charge
        = Pia: ac 13
        buff Pia rage level=2\nnext\nnext\nnext\nclear Pia rage
        ~ fatigued for 4 rounds",
    );
}

#[test]
fn a_class_is_asked_with_the_first_defence_and_brings_its_immunities() {
    let mut game = game(TABLE);
    let line = "cast cause-fear Pia by=Thug cl=1 dc=15";
    game.play("set Pia level=3").answer(line, &[Number(PALADIN)]).play("~ immune to fear");
    game.answer("cast contagion Pia by=Thug cl=7 dc=15 choice=filth-fever", &[]).play("~ immune");
}

#[test]
fn a_class_that_is_typed_needs_no_question_and_can_be_corrected() {
    game(TABLE).play(
        "set Pia ac=15 dex=16 level=7 class=barbarian
        init Thug 20\ninit Pia 5\nstart
        attack Thug Pia @attack=10
        ~ 14 vs AC 15
        attack Thug Pia @attack=15 @damage=3
        = Pia: hp 9
        set Pia class=fighter
        attack Thug Pia @attack=10 @damage=3
        = Pia: hp 5",
    );
}

#[test]
fn a_spell_has_the_level_of_its_casters_class() {
    let mut game = game(&format!("{TABLE}\nset Pia cl=5 spell-dc=14\nset Thug will=0"));
    game.answer("cast hold-person Thug by=Pia @save=2", &[Number(CLERIC)]).play("~ vs DC 16");
}

#[test]
fn a_mercy_is_asked_for_once_when_it_would_help() {
    let mut game =
        game(&format!("{TABLE}\nset Pia level=6\ncondition Pia sickened\ncondition Pia shaken"));
    let line = "use lay-on-hands Pia by=Pia @healing=1,1,1";
    game.answer(line, &[Number(1), Number(2)]).play("= Pia: conditions shaken");
    game.play("condition Pia sickened").answer(line, &[]).play("= Pia: conditions shaken");
}

#[test]
fn a_player_rolls_the_saves_of_a_short_wait_and_all_of_one_targets_darts() {
    let mut game = game(&format!("{TABLE}\nset Pia fort=0 ac=10 con=10"));
    let darts = "cast magic-missile Thug by=Pia cl=5";
    game.answer(darts, &[Number(11)]).play("= Thug: hp 9");
    game.play("cast poison Pia by=Thug cl=7 dc=15 @attack=19 @save=1");
    assert_eq!(roll(&mut game, "wait 1m", &[]), Label::Save);
}

#[test]
fn an_ally_is_asked_whether_it_stands_in_a_paladins_aura() {
    let paladin = "add Sel hp=30 side=party level=3 class=paladin";
    let mut game =
        game(&format!("{TABLE}\n{paladin}\nset Pia ac=10 will=0 level=3 subtypes=human"));
    let line = "cast cause-fear Pia by=Thug cl=1 dc=15 @save=12 @duration=1";
    game.answer(line, &[Number(1)]).play("~ 12+4\n= Pia: will -2\nclear Pia shaken");
    game.answer(line, &[Number(2)]).play("~ 12+0");
}
