//! Pathfinder's conditions, with the figures of its rule text, and the GM's own modifiers.

use crate::support::game;

const HERO: &str = "add Vesna hp=40 level=4 ac=17 flat-footed=14 touch=13 str=16 dex=16 con=12 \
    init=3 fort=5 ref=5 will=5 melee=\"mace +7 (1d8+3)\" ranged=\"light crossbow +7 (1d8)\"";

/// The figures that a row of the table may change, as they are unhurt.
const USUAL: [(&str, &str, &str); 12] = [
    ("ac", "ac", "17"),
    ("init", "init", "3"),
    ("fort", "fort", "5"),
    ("ref", "ref", "5"),
    ("will", "will", "5"),
    ("speed", "speed", "30"),
    ("melee", "attacks.0.bonus", "7"),
    ("ranged", "attacks.1.bonus", "7"),
    ("damage", "attacks.0.damage", "1d8+3"),
    ("perception", "skill_modifiers.perception", "absent"),
    ("stealth", "skill_modifiers.stealth", "absent"),
    ("state", "state", "ok"),
];

const AFRAID: &str = "melee=5 ranged=5 fort=3 ref=3 will=3 perception=-2 stealth=-2";
/// Dex 0 is -5 in place of +3.
const HELPLESS: &str = "ac=9 init=-5 ref=-3 ranged=-1 stealth=-8";

#[test]
fn each_condition_changes_its_figures_and_no_others() {
    let hero = game(HERO);
    for (condition, changes) in [
        ("blinded", "ac=12 perception=-4 stealth=-4"),
        ("confused", ""),
        ("cowering", "ac=12"),
        ("dazed", ""),
        ("dazzled", "melee=6 ranged=6 perception=-1"),
        ("deafened", "init=-1 perception=-4"),
        ("disabled", "speed=15"),
        ("entangled", "ac=15 init=1 ref=3 melee=5 ranged=3 speed=15 stealth=-2"),
        ("exhausted", "ac=14 init=0 ref=2 melee=4 ranged=4 damage=1d8 speed=15 stealth=-3"),
        ("fascinated", "perception=-4"),
        ("fatigued", "ac=16 init=2 ref=4 melee=6 ranged=6 damage=1d8+2 stealth=-1"),
        ("flat-footed", "ac=14"),
        ("frightened", AFRAID),
        ("grappled", "ac=15 init=1 ref=3 melee=5 ranged=3 speed=0 stealth=-2"),
        ("helpless", HELPLESS),
        ("incorporeal", ""),
        ("invisible", "melee=9 ranged=9"),
        ("nauseated", ""),
        ("panicked", AFRAID),
        ("paralyzed", &format!("{HELPLESS} melee=-1 damage=1d8-5 speed=0")),
        ("petrified", &format!("{HELPLESS} state=unconscious")),
        ("pinned", "ac=10 speed=0"),
        ("prone", "melee=3"),
        ("shaken", AFRAID),
        ("sickened", &format!("{AFRAID} damage=1d8+1")),
        ("staggered", ""),
        ("stunned", "ac=12"),
        ("unconscious", &format!("{HELPLESS} state=unconscious")),
    ] {
        let figures = |changes: &str| {
            let changed =
                |name| changes.split(' ').find_map(|it| it.strip_prefix(&format!("{name}=")));
            let all = USUAL
                .map(|(name, path, usual)| format!("{path} {}", changed(name).unwrap_or(usual)));
            all.join(", ")
        };
        hero.clone().play(&format!(
            "condition Vesna {condition}
            = Vesna: conditions.0 {condition}, {}
            clear Vesna {condition}
            = Vesna: conditions -, {}",
            figures(changes),
            figures("")
        ));
    }
}

#[test]
fn some_conditions_count_differently_against_melee_and_ranged() {
    for (condition, melee, ranged) in [("prone", 13, 21), ("helpless", 5, 9)] {
        game(HERO).play(&format!(
            "condition Vesna {condition}
            hit Vesna total=2 damage=1
            ~ vs AC {melee}
            hit Vesna total=2 damage=1 ranged
            ~ vs AC {ranged}"
        ));
    }
}

#[test]
fn fear_and_fatigue_escalate_and_sickness_does_not() {
    for (first, second, result) in [
        ("shaken", "shaken", "frightened"),
        ("frightened", "shaken", "panicked"),
        ("frightened", "frightened", "panicked"),
        ("fatigued", "fatigued", "exhausted"),
        ("grappled", "pinned", "pinned"),
        ("sickened", "sickened", "sickened"),
    ] {
        game(HERO).play(&format!(
            "condition Vesna {first}\ncondition Vesna {second}\n= Vesna: conditions {result}"
        ));
    }
}

#[test]
fn each_cause_of_fear_runs_its_own_time() {
    game(HERO).play(
        "condition Vesna shaken for=2
        condition Vesna shaken for=5
        condition Vesna sickened
        = Vesna: will 1
        wait 2
        = Vesna: conditions shaken|sickened
        wait 3
        = Vesna: conditions sickened, will 3",
    );
}

#[test]
fn a_save_or_an_immunity_keeps_a_condition_off() {
    game(HERO).play(
        "add Husk hp=9 type=undead will=0
        add Page hp=9 will=0
        condition all shaken save=will dc=14 @save=9,13
        ~ Husk is immune
        = Vesna: conditions -
        = Husk: conditions -
        = Page: conditions shaken
        condition Husk shaken anyway
        = Husk: conditions shaken",
    );
}

#[test]
fn confusion_rolls_each_turn() {
    for (roll, told) in
        [(25, "acts normally"), (26, "babbles"), (75, "40 → 33 hp"), (76, "nearest")]
    {
        game(HERO)
            .play(&format!("condition Vesna confused\nstart @chance={roll} @damage=4\n~ {told}"));
    }
}

#[test]
fn bonuses_of_one_type_overlap_except_dodge() {
    game(HERO).play(
        "buff Vesna bless
        buff Vesna heroism
        = Vesna: attacks.0.bonus 9, will 7
        buff Vesna haste
        buff Vesna haste
        = Vesna: attacks.0.bonus 10, ac 18, ref 8, speed 60
        buff Vesna total-defense
        = Vesna: ac 22, touch 18, flat_footed 14
        buff Vesna shield
        = Vesna: ac 26, touch 18, flat_footed 18
        clear Vesna heroism
        = Vesna: attacks.0.bonus 9, will 5",
    );
}

#[test]
fn the_gms_own_modifier_is_named_timed_and_restated() {
    game(HERO).play(
        "buff Vesna war-drums attack=+2 ac=-1 stealth=-5 for=1m
        = Vesna: conditions war-drums, attacks.1.bonus 9, ac 16, skill_modifiers stealth=-5
        buff Vesna war-drums attack=+3 for=2m
        wait 1m
        = Vesna: attacks.1.bonus 10, ac 17
        wait 1m
        ~ war-drums ends
        = Vesna: attacks.1.bonus 7
        ! buff Vesna shaken ac=1 => a name of its own",
    );
}

#[test]
fn rage_lends_hit_points_and_takes_them_back() {
    game(HERO).play(
        "buff Vesna rage for=3
        = Vesna: hp 48, max_hp 48, ac 15, fort 7, will 7, attacks.0.damage 1d8+5
        damage Vesna 43
        clear Vesna rage
        = Vesna: hp -3, max_hp 40, state dying",
    );
}

#[test]
fn a_buffs_type_is_honoured_or_refused() {
    game(
        "add Ann hp=9
        buff Ann song type=morale perception=2
        buff Ann cheer type=morale perception=3
        = Ann: skill_modifiers.perception 3
        ! buff Ann bless type=luck => figures of your own",
    );
}

#[test]
fn a_stun_breaks_concentration_at_once() {
    crate::support::game(
        "add Mage hp=9\ncast detect-magic by=Mage cl=3
        = Mage: conditions detect-magic|concentrating
        condition Mage stunned\n= Mage: conditions stunned",
    );
}
