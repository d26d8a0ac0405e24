//! Blood loss by both of the book's methods, and first aid.

use crate::support::game;

/// Tables 1-13A and 1-14A: a limb, its stump's die, and the Con lost in four rounds.
const STUMPS: [(&str, &str, u8, u8); 10] = [
    ("abomination", "appendage", 4, 2),
    ("eight-legged", "leg-d", 4, 2),
    ("six-legged", "leg-d", 4, 2),
    ("four-legged", "leg-d", 4, 2),
    ("draconic", "right-wing", 6, 2),
    ("bipedal", "tail", 8, 8),
    ("dibrachium", "left-arm", 8, 8),
    ("humanoid", "left-leg", 8, 8),
    ("serpentine", "tail", 8, 8),
    ("general", "arm", 8, 8),
];

#[test]
fn a_wound_bleeds_by_its_severity_or_as_its_entry_says() {
    // Bludgeoning, piercing, slashing.
    for (part, severity, dice) in [
        ("left-leg", "mild", "null 1d4 1d4"),
        ("left-arm", "moderate", "null 1d6 1d6"),
        ("left-arm", "serious", "null 1d8 1d8"),
        ("torso", "mild", "null 1d6 1d6"),
        ("torso", "moderate", "null 1d8 1d8"),
        ("head", "mild", "null 1d4 1d8"),
        ("head", "moderate", "null 1d6 1d6"),
        ("head", "serious", "null 1d8 1d8"),
        ("eye", "moderate", "1d6 1d6 1d6"),
    ] {
        for (kind, dice) in ["bludgeoning", "piercing", "slashing"].iter().zip(dice.split(' ')) {
            game(&format!(
                "add Kell hp=80 con=18 parts=eye:sensory-organ
                wound Kell {part} {severity} {kind} @shock=20
                = Kell: bleeding {dice}"
            ));
        }
    }
}

#[test]
fn a_stump_bleeds_by_body_under_either_method() {
    for (body, limb, die, con) in STUMPS {
        let maimed =
            format!("add It hp=200 con=18 body={body}\nwound It {limb} serious slashing @shock=20");
        game(&format!("{maimed}\n= It: bleeding 1d{die}"));
        game(&format!(
            "option bleeding con\n{maimed}\nwait 4\n= It: ability_damage.con {con}, bleeding null"
        ));
    }
}

#[test]
fn a_combined_body_bleeds_con_as_the_half_that_lost_the_limb() {
    game(
        "option bleeding con
        add It hp=200 con=18 body=humanoid+four-legged
        wound It leg-d serious slashing @shock=20
        wait 4
        = It: ability_damage.con 2",
    );
}

#[test]
fn the_con_method_counts_minutes() {
    // Table 1-14, over four minutes and a round short of them.
    for (severity, almost, lost) in [("mild", 1, 2), ("moderate", 3, 4), ("serious", 6, 8)] {
        game(&format!(
            "option bleeding con
            add Kell hp=80 con=18
            wound Kell left-leg {severity} piercing @shock=20
            wait 39
            = Kell: ability_damage.con {almost}
            wait 1
            = Kell: ability_damage.con {lost}"
        ));
    }
}

#[test]
fn a_second_stump_adds_a_step_or_a_point() {
    let maimed = "add It hp=200 con=18 body=six-legged
        wound It leg-a serious slashing @shock=20
        wound It leg-b serious slashing @shock=20";
    game(&format!("{maimed}\n= It: bleeding 1d6"));
    game(&format!("option bleeding con\n{maimed}\nwait 2\n= It: ability_damage.con 2"));
}

#[test]
fn one_bleed_steps_up_to_d8_and_ends_with_the_last_wound() {
    game(
        "add Kell hp=80
        wound Kell left-leg mild piercing
        wound Kell right-leg mild bludgeoning
        = Kell: bleeding 1d4
        wound Kell left-arm mild slashing
        = Kell: bleeding 1d6
        wound Kell right-arm mild slashing
        wound Kell torso mild slashing
        = Kell: bleeding 1d8
        mend Kell torso
        mend Kell left-arm
        mend Kell right-arm
        = Kell: bleeding 1d8
        mend Kell left-leg
        = Kell: bleeding null",
    );
}

#[test]
fn the_worst_bleed_ticks_at_the_start_of_the_turn() {
    game(
        "add Kell hp=30
        add Mab hp=30
        init Mab 14
        init Kell 6
        start
        wound Kell left-leg moderate piercing
        bleed Kell 2
        = Kell: hp 30, bleeding 1d6
        next @bleed=5
        ~ Kell bleeds 5 (1d6), 30 → 25 hp
        next
        = Kell: hp 25
        clear Kell bleed
        next
        = Kell: hp 25, wounds.0.severity moderate",
    );
}

#[test]
fn a_dying_creature_that_bleeds_cannot_stabilise() {
    game(
        "add Kell hp=5 con=16
        start
        damage Kell 6
        bleed Kell 2
        next @stabilize=20
        = Kell: hp -4, state dying",
    );
}

#[test]
fn the_bloodless_take_the_penalties_and_no_more() {
    game(
        "add Statue hp=60 con=none
        add Gust hp=60 immune=bleed
        wound Statue torso serious piercing
        wound Statue left-leg serious slashing @shock=2
        = Statue: bleeding null, dies_in null, state ok, speed 5, missing left-leg
        wound Gust torso mild slashing
        = Gust: bleeding null
        option bleeding off
        add Kell hp=30
        wound Kell torso mild slashing
        = Kell: bleeding null, skill_modifiers.swim -2",
    );
}

const FELLED: &str = "add Kell hp=10 con=18 fort=0
    add Mab hp=10 heal=6
    damage Kell 7
    wound Kell head moderate slashing base=8 @shock=3
    = Kell: hp -5, state dying, conditions shock, bleeding 1d6";

#[test]
fn first_aid_at_dc_15_ends_dying_bleeding_and_shock() {
    game(FELLED).play(
        "first-aid Kell by=Mab @check=8
        = Kell: state dying, conditions shock, bleeding 1d6
        first-aid Kell by=Mab @check=9
        = Kell: hp -5, state stable, conditions -, bleeding null, wounds.0.location head
        ! first-aid Kell by=Mab => not dying, bleeding or in shock",
    );
}

#[test]
fn a_declared_level_adds_its_die_to_zero() {
    // Table 2-2.
    for (level, dc, die) in [(1, 20, 2), (2, 25, 4), (3, 30, 6)] {
        let aid = format!("first-aid Kell level={level} bonus={}", dc - 10);
        game(FELLED).play(&format!(
            "! {aid} @check=10 @healing=7 => a d{die} cannot
            {aid} @check=10 @healing={die}
            = Kell: hp {die}, state ok"
        ));
        game(FELLED).play(&format!("{aid} @check=9\n= Kell: hp -5, state stable, bleeding null"));
    }
}

#[test]
fn magic_staunches_and_leaves_the_wound() {
    game(FELLED).play(
        "! first-aid Kell by=Kell => Kell is dying
        heal Kell 2
        = Kell: hp -3, state stable, conditions -, bleeding null, wounds.0.days_left 42",
    );
}

/// Either would keep a long wait going round by round to its end.
#[test]
fn there_is_no_bleed_that_costs_nothing() {
    game(
        "option bleeding con
        add Warden hp=40 con=14 type=inevitable
        ! bleed Warden 1d20-19 => at least 1 hit point
        wound Warden torso mild slashing
        wait 1h
        !~ immune
        = Warden: ability_damage -",
    );
}
