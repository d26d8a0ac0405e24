//! What a fight's log and its questions say of spells, and what spells leave for later turns.

use woundbook::model::Slug;
use woundbook::rules::combat::repertoire::{self, Deed};
use woundbook::rules::engine::{Asks, Question};

use crate::support::{Game, game};

fn fight() -> Game {
    game(
        "add Ann hp=90 level=9 cl=9 side=party ac=10 fort=0 will=0 int=20 melee=\"club +0 (1d6)\"
        add Foe hp=90 level=9 cl=9 cr=3 ac=10 fort=0 ref=0 will=0 alignment=LE melee=\"club +0 (1d6)\"
        init Ann 20\ninit Foe 5\nstart",
    )
}

#[test]
fn a_lingering_area_is_due_on_each_of_its_casters_later_turns() {
    let is_due = |game: &Game| {
        let due = repertoire::due(&game.encounter, game.encounter.active().unwrap());
        due.iter().any(|it| it.deed == Deed::Ongoing(Slug::new("acid-fog")))
    };
    let mut game = fight();
    assert!(!is_due(game.play("cast acid-fog Foe")));
    assert!(is_due(game.play("next\nnext")));
    assert!(!is_due(game.play("use acid-fog Foe")));
}

#[test]
fn one_who_cannot_act_is_remarked_on() {
    fight().play(
        "attack Foe Ann
        ~ Foe has no attack of opportunity (flat footed)
        set Foe features=combat-reflexes
        attack Foe Ann
        !~ opportunity
        condition Foe stunned
        attack Foe Ann
        ~ Foe cannot act (stunned)
        condition Ann unconscious
        cast magic-missile Foe
        ~ Ann cannot act (unconscious)",
    );
}

#[test]
fn the_log_says_each_thing_once_and_truly() {
    let mut game = fight();
    game.play("cast globe-of-invulnerability");
    assert_eq!(game.log().matches("for 9 rounds").count(), 1);
    game.play(
        "cast hold-person Foe dc=15 @save=2
        next @save=19
        !~ mental actions
        ~ takes this turn
        cast silence Foe by=Foe
        cast sound-burst Foe by=Ann dc=15
        ~ immune to sonic
        cast summon-monster-i by=Ann summons=eagle
        !~ Calls",
    );
}

#[test]
fn what_a_spell_brings_takes_no_share_of_experience() {
    fight().play(
        "summon wolf\ncast animate-dead summons=wolf\nkill Foe\nend
        ~ 800 XP
        !~ for 2
        !~ for 3
        wait 1d
        = Wolf 2: side party",
    );
}

#[test]
fn a_ward_gives_a_new_save_against_control_and_only_holds_it_off() {
    fight().play(
        "cast dominate-person Ann by=Foe dc=20 @save=2
        cast protection-from-law Ann by=Ann cl=1 @save=15
        = Ann: conditions dominate-person|protection-from-law
        clear Ann protection-from-law
        cast protection-from-good Ann by=Ann cl=1 @save=20
        !~ save
        cast protection-from-evil Ann by=Ann cl=2 @save=16
        = Ann: conditions protection-from-good|protection-from-evil
        ~ is suppressed while protection from evil lasts
        end\nwait 2m
        = Ann: conditions dominate-person",
    );
}

#[test]
fn a_question_says_what_its_dice_count_and_offers_the_casters_own_dc() {
    let mut game = fight();
    game.play("add Rat hp=4 level=1 side=party");
    game.asks = Asks::every(true);
    for (line, wanted) in
        [("cast mirror-image", "images"), ("cast circle-of-death Rat dc=20", "Hit Dice")]
    {
        let Question::Roll { reason, .. } = game.question(line, &[]) else { panic!("{line}") };
        assert_eq!(reason.counts.as_deref(), Some(wanted));
    }
    assert!(matches!(game.question("cast fireball Foe", &[]), Question::Figure { usual: 18, .. }));
}

#[test]
fn a_rest_tells_of_each_save_against_a_poison() {
    let mut game = fight();
    game.play("cast poison Ann by=Foe dc=18 @attack=19 @save=2\nend\nrest 8h @save=3,4,20");
    assert_eq!(game.log().matches("Fortitude save").count(), 3);
}

#[test]
fn the_log_says_why_a_cure_that_closes_a_wound_heals_less() {
    fight().play(
        "damage Ann 40\nwound Ann torso moderate slashing
        cast cure-serious-wounds Ann by=Ann cl=8
        ~ heals 1d4+8 in place of 3d8+8",
    );
}
