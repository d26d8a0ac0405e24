//! What stands between magic and its target: no body, no sight, closed eyes, a golem's immunity.

use woundbook::model::Attack;
use woundbook::rules::engine::catalog;

use crate::spells::stocked;
use crate::support::game;

const BOTH: &str = "rules pathfinder
    add Ann hp=90 level=8 side=party ac=10 fort=0 will=0 bab=0 melee=\"club +0 (1d6)\"
    add Foe hp=90 level=5 ac=10 fort=0 ref=0 will=0 alignment=CE";

fn block(kind: &str, lines: &str) -> String {
    format!(
        "Thing CR 7\nCE Medium {kind}\nInit +0\nAC 10, touch 10, flat-footed 10\nhp 50 (9d10)\n\
        Fort +3, Ref +3, Will +6\nMelee slam +3 (1d6)\n{lines}"
    )
}

#[test]
fn a_hits_holy_damage_is_halved_for_the_incorporeal_and_untyped_damage_is_not() {
    game(BOTH).play(
        "damage Foe 7 material=holy\n= Foe: hp 83\ncondition Foe incorporeal
        damage Foe 7 material=holy\n= Foe: hp 76
        hit Foe total=25 damage=14 type=slashing plus=7:holy by=Ann\n= Foe: hp 66
        damage Foe 7\n= Foe: hp 59",
    );
}

#[test]
fn light_and_fog_do_not_pass_through() {
    for spell in ["daylight", "darkness", "fog-cloud", "obscuring-mist"] {
        game(BOTH).play(&format!(
            "condition Foe incorporeal\ncast {spell} Foe by=Ann cl=5 @chance=1\n!~ passes"
        ));
    }
    game(BOTH)
        .play("condition Foe incorporeal\ncast slow Foe by=Ann cl=5 dc=30 @chance=1\n~ passes");
}

#[test]
fn bright_light_ends_a_shadow_blend() {
    let demon =
        block("outsider (demon, incorporeal)", "SQ shadow blend").replace("Thing", "Shadow Demon");
    let mut game = stocked(BOTH, &[&demon]);
    game.play(
        "add \"Shadow Demon\"\nuse shadow-blend by=Shadow\n= Shadow Demon: conditions shadow-blend|invisible
        cast daylight Shadow by=Ann cl=5 @chance=1\n= Shadow Demon: conditions daylight
        ! use shadow-blend by=Shadow => bright light",
    );
}

#[test]
fn an_invisible_target_has_to_be_seen_or_touched() {
    let caster = block("fey", "Spell-Like Abilities (CL 1st)\nAt will—magic missile");
    stocked(BOTH, &[&caster]).play(
        "condition Foe invisible\n! cast magic-missile Foe by=Ann cl=1 => Foe is invisible
        cast magic-missile Foe by=Ann cl=1 anyway @damage=1\ncast fireball Foe by=Ann cl=1 dc=30 @damage=2 @save=2
        cast see-invisibility by=Ann cl=3\ncast magic-missile Foe by=Ann cl=1 @damage=1\n= Foe: hp 84
        add Thing\ncondition Ann invisible\ncast magic-missile Ann by=Thing\n~ has to touch it",
    );
}

#[test]
fn eyes_can_be_averted_or_closed() {
    let gazer = block(
        "aberration",
        "Special Attacks gaze\nSpecial Abilities\nGaze (Su) Stunned for 1 round, range 30 feet, Will DC 15 negates.",
    );
    stocked(BOTH, &[&gazer]).play(
        "add Thing\nbuff Ann averting-eyes
        attack Ann Thing @attack=15 @chance=20\n= Thing: hp 50
        attack Ann Foe @attack=15 @chance=20 @damage=3\n= Foe: hp 87
        use gaze Ann by=Thing @chance=50 @save=2\n= Ann: conditions averting-eyes
        use gaze Ann by=Thing @chance=51 @save=2\n~ stunned
        wait 1\nclear Ann averting-eyes\nbuff Ann eyes-closed
        use gaze Ann by=Thing @save=2\n!~ stunned
        attack Ann Thing @attack=15 @chance=50\n= Thing: hp 50",
    );
}

#[test]
fn a_golems_exception_comes_before_the_spells_own_limits() {
    let golem = block(
        "construct",
        "Special Abilities\nImmunity to Magic (Ex) It is immune to every spell that allows spell resistance. \
        A stone to flesh or hold person spell deals 1d8 points of damage to it.",
    );
    stocked(BOTH, &[&golem]).play(
        "add Thing\ncast stone-to-flesh Thing by=Ann cl=11 @damage=5\n= Thing: hp 45
        cast hold-person Thing by=Ann cl=11 @damage=5\n= Thing: hp 40",
    );
}

#[test]
fn a_weapon_with_a_bonus_is_magic() {
    assert!(catalog::describes(&Attack { enhancement: 1, ..Attack::default() }, "magic"));
    assert!(!catalog::describes(&Attack::default(), "magic"));
}

#[test]
fn an_area_does_not_reach_into_a_maze() {
    game(BOTH).play(
        "cast maze Foe by=Ann cl=15\ncast fireball Foe by=Ann cl=5 dc=20 @save=2\n= Foe: hp 90",
    );
}

#[test]
fn greater_dispelling_spares_a_friends_own_spells_while_it_is_under_a_foes() {
    game(BOTH).play(
        "add Bo hp=90 level=8 side=party will=0
        cast heroism Bo by=Ann cl=12\ncast slow Bo by=Foe cl=5 dc=30 @save=2
        cast greater-dispel-magic Bo by=Ann cl=12 @resistance=10
        = Bo: conditions heroism
        cast greater-dispel-magic Bo by=Ann cl=12
        !~ check to dispel
        = Bo: conditions -",
    );
}

#[test]
fn a_blocks_talents_are_read_from_their_bracket() {
    let rogue = block(
        "humanoid",
        "Special Attacks sneak attack +4d6\nSQ rogue talents (combat trick, bleeding attack +4), trapfinding +3",
    );
    stocked(BOTH, &[&rogue])
        .play("add Thing\nattack Thing Ann flanking @attack=10\n= Ann: bleeding 4");
}

#[test]
fn a_dwarf_sees_in_the_dark() {
    game(BOTH).play(
        "add Dain hp=9 side=party subtypes=dwarf ac=10
        cast darkness Ann,Dain by=Foe cl=3 choice=dark
        = Ann: ac 8
        = Dain: ac 10",
    );
}

#[test]
fn a_helpful_spell_on_the_party_is_not_taken_for_the_monsters_whose_turn_it_is() {
    stocked(BOTH, &[&block("humanoid", "")]).play(
        "add Thing\ninit Thing 30\ninit Ann 2\ninit Foe 1\nstart
        cast heroism Ann cl=5
        !~ by Thing
        cast bane Ann cl=5 dc=11
        ~ by Thing",
    );
}
