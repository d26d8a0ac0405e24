//! What goes by a class level: a power's figures, a paladin's spells, a bard's rounds and a rogue's talents.

use woundbook::rules::engine::Question;

use crate::spells::stocked;
use crate::support::game;

const BOTH: &str = "rules pathfinder
    add Ann hp=30 level=8 side=party ac=10 ref=0 will=0 bab=0 con=10 int=18 wis=10 cha=14
    add Foe hp=90 level=5 ac=10 fort=0 ref=0 will=0 melee=\"club +0 (1d6)\"";

fn block(class: &str, lines: &str) -> String {
    format!(
        "Sela CR 7\nHuman {class}\nN Medium humanoid (human)\nInit +0\nAC 10, touch 10, flat-footed 10\n\
        hp 50 (11d6+11)\nFort +3, Ref +3, Will +6\nMelee club +3 (1d6)\n{lines}\n\
        Str 10, Dex 10, Con 12, Int 16, Wis 10, Cha 16"
    )
}

#[test]
fn a_power_goes_by_the_class_level_and_takes_no_concentration() {
    game(BOTH).play(
        "set Ann cl=1
        cast evil-eye-hex Foe by=Ann @save=17
        ~ DC 18
        = Foe: ac 6
        cast guarded-stance by=Ann defensively
        !~ concentration",
    );
    let mut fresh = game("add Ann hp=9 side=party");
    let asked = fresh.question("cast powerful-blow by=Ann", &[]);
    assert!(matches!(asked, Question::Figure { figure: woundbook::model::Figure::Level, .. }));
}

#[test]
fn a_typed_or_a_printed_dc_outweighs_the_formula() {
    game(BOTH).play("cast evil-eye-hex Foe by=Ann dc=25 @save=19\n~ DC 25");
    stocked(BOTH, &[&block("witch 11", "Special Attacks hexes (evil eye [DC 23], slumber)")]).play(
        "add Sela\ncast evil-eye-hex Ann by=Sela\n~ DC 23\nuse evil-eye-hex Ann by=Sela\n~ DC 23
        cast slumber-hex Ann by=Sela\n~ DC 18",
    );
}

#[test]
fn a_blocks_element_is_not_asked_again() {
    let claws = "Special Attacks claws (2, 1d6 plus 1d6 acid, 6 rounds/day)";
    stocked(BOTH, &[&block("sorcerer 11", claws)]).play(
        "add Sela\nuse bloodline-claws by=Sela\nattack Sela Ann with=claw @attack=15\n~ acid",
    );
}

#[test]
fn a_paladins_caster_level_is_three_below_her_level() {
    game(BOTH).play("set Ann class=paladin\ncast bless Ann by=Ann\nwait 49\n= Ann: conditions bless\nwait 1\n= Ann: conditions -");
    game("add Bo hp=40 side=party class=paladin cl=5\ndamage Bo 30")
        .play("use lay-on-hands Bo by=Bo @healing=1,1,1,1,1\n= Bo: hp 14");
}

#[test]
fn a_players_total_is_what_her_hands_heal() {
    game(BOTH).play("damage Ann 20\nuse lay-on-hands Ann by=Ann total=14\n= Ann: hp 24");
}

#[test]
fn the_greater_feat_counts_for_the_lesser() {
    for feats in ["greater-spell-penetration", "spell-penetration,greater-spell-penetration"] {
        game(BOTH).play(&format!(
            "set Ann features={feats}\nset Foe sr=20
            cast magic-missile Foe by=Ann cl=1 @resistance=14\n= Foe: hp 90
            cast magic-missile Foe by=Ann cl=1 @resistance=15 @damage=1\n= Foe: hp 88"
        ));
    }
    game(BOTH).play(
        "set Ann features=greater-spell-focus-evocation
        cast fireball Foe by=Ann cl=5\n~ DC 19\ncast slow Foe by=Ann cl=5\n~ DC 17",
    );
}

#[test]
fn one_performance_ends_another_and_takes_its_rounds() {
    let songs = "Special Attacks bardic performance 3 rounds/day (dirge of doom, fascinate, inspire courage +3)";
    stocked(BOTH, &[&block("bard 11", songs)]).play(
        "add Sela\ninit Sela 20\ninit Ann 10\ninit Foe 5\nstart
        buff Foe inspire-courage by=Sela
        next\nnext\nnext
        use dirge-of-doom Ann by=Sela
        = Foe: conditions -
        = Ann: conditions dirge-of-doom|shaken
        next\nnext\nnext\nnext\nnext\nnext
        = Ann: conditions -",
    );
    game(BOTH).play(
        "cast dirge-of-doom Foe by=Ann\nbuff Ann inspire-courage by=Ann\n= Foe: conditions -",
    );
}

#[test]
fn a_cackle_tells_of_each_hex_once() {
    let mut game = game(BOTH);
    game.play("cast misfortune-hex Foe by=Ann dc=30 @save=2\ncast cackle-hex Foe by=Ann");
    assert_eq!(game.log().matches("misfortune").count(), 1, "{}", game.log());
    game.play("wait 2\n= Foe: conditions misfortune-hex\nwait 1\n= Foe: conditions -");
}

#[test]
fn cowardice_takes_a_paladins_courage() {
    game(BOTH).play(
        "set Ann class=paladin\ncondition Ann shaken\n= Ann: conditions -
        cast aura-of-cowardice Ann by=Foe\ncondition Ann shaken\n= Ann: conditions aura-of-cowardice|shaken",
    );
}

#[test]
fn a_defensive_roll_halves_one_felling_blow_a_day() {
    game(BOTH).play(
        "set Ann hp=6 features=defensive-roll
        attack Foe Ann @attack=15 @damage=6 @save=6\n= Ann: hp 3
        attack Foe Ann @attack=15 @damage=4 @save=19\n= Ann: hp -1",
    );
}

#[test]
fn a_slippery_mind_has_one_more_save() {
    let charmed = "set Ann features=slippery-mind\ncast charm-person Ann by=Foe cl=5 dc=15 @save=2";
    game(BOTH).play(charmed).play("wait 1 @save=15\n= Ann: conditions -");
    game(BOTH).play(charmed).play("wait 3 @save=14,20,20\n= Ann: conditions charm-person");
}

#[test]
fn an_opportunist_is_told_once_a_round() {
    game(BOTH).play(
        "set Ann features=opportunist\nadd Bo hp=9 side=party melee=\"club +0 (1d6)\"\nstart
        attack Bo Foe @attack=15\n~ attack of opportunity on Foe
        attack Bo Foe @attack=15\n!~ opportunity on Foe",
    );
}
