//! Every box of every tracker sheet, against the book's text.
//!
//! The figures here are read from the book and not from `assets/`, so that each checks the other.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use woundbook::model::Movement;
use woundbook::rules::figures::Figures;

use crate::support::{Game, game};

/// Each body's parts, with the kind of each and the skills that the book lists for it.
const SHEETS: &[(&str, &[Row])] = &[
    (
        "general",
        &[
            ("arm", "arm", "acr cli cra dis esc prf rid sle ste swi"),
            ("tail", "tail", "acr"),
            ("leg", "leg", "acr cli esc ste swi"),
            ("torso", "torso", "acr cli esc rid ste swi"),
            ("wing", "wing", "fly"),
            ("head", "head", "per"),
        ],
    ),
    (
        "abomination parts=foot:leg,wing",
        &[
            ("sensory-organ", "organ", "per"),
            ("mouth", "mouth", "blu dip int lin prf"),
            ("torso", "torso", "acr cli esc fly prf rid ste swi"),
            ("appendage", "arm", ARM),
            ("foot", "leg", "acr cli han prf ste swi"),
            ("wing", "wing", "fly"),
        ],
    ),
    (
        "bipedal",
        &[
            ("right-leg left-leg", "leg", "acr cli han prf rid ste swi"),
            ("torso", "torso", "acr cli esc han rid ste swi"),
            TAIL,
            HEAD,
        ],
    ),
    (
        "dibrachium parts=left-arm:fin",
        &[
            ("right-arm", "arm", "acr cli cra dis esc han prf rid sle ste swi use"),
            ("left-arm", "fin", ""),
            TORSO,
            TAIL,
            HEAD,
        ],
    ),
    ("draconic", &[LEGS, ARMS, ("right-wing left-wing", "wing", "fly"), TORSO, TAIL, HEAD]),
    (
        "eight-legged parts=leg-h:arm",
        &[("leg-a leg-g", "leg", LEG), ("leg-h", "arm", ARM), TORSO, TAIL, HEAD],
    ),
    ("four-legged", &[("leg-a leg-d", "leg", LEG), TORSO, TAIL, HEAD]),
    ("humanoid parts=tail", &[LEGS, ARMS, TORSO, TAIL, HEAD]),
    ("serpentine", &[TORSO, TAIL, HEAD]),
    (
        "six-legged parts=leg-f:arm",
        &[("leg-a leg-e", "leg", LEG), ("leg-f", "arm", ARM), TORSO, TAIL, HEAD],
    ),
];

type Row = (&'static str, &'static str, &'static str);
const ARM: &str = "acr cli cra dis esc han prf sle swi use";
const LEG: &str = "acr cli esc han prf rid ste";
const ARMS: Row = ("right-arm left-arm", "arm", ARM);
const LEGS: Row = ("right-leg left-leg", "leg", LEG);
const TORSO: Row = ("torso", "torso", "acr cli esc han prf rid swi");
const TAIL: Row = ("tail", "tail", "acr");
const HEAD: Row = ("head", "head", "acr per");

const SKILLS: &str = "acrobatics bluff climb craft diplomacy disable-device escape-artist fly \
    handle-animal intimidate linguistics perception ride sleight-of-hand stealth swim use-magic-device";

const MILD: usize = 0;
const MODERATE: usize = 1;
const SERIOUS: usize = 2;

/// What one box does to a creature with Dex +5, and a speed of 120 feet afoot and aloft.
#[derive(Debug, Default, PartialEq)]
struct Reply {
    skills: BTreeMap<String, i64>,
    /// Melee with the wounded part, melee with another, and ranged with another.
    attacks: [i64; 3],
    ac: i64,
    init: i64,
    speeds: [i64; 2],
    shock_dc: Option<i64>,
    mortal: bool,
    severed: bool,
}

fn each(skills: &str, by: i64) -> BTreeMap<String, i64> {
    let full = |short| SKILLS.split(' ').find(|skill| skill.starts_with(short));
    skills.split_whitespace().map(|short| (full(short).unwrap_or("perform").into(), by)).collect()
}

fn book(body: &str, (_, kind, skills): Row, rank: usize, damage_type: &str) -> Reply {
    let (general, bipedal) = (body == "general", body == "bipedal");
    let slithers = matches!(body, "dibrachium" | "serpentine");
    let limb = matches!(kind, "arm" | "leg" | "fin" | "wing" | "tail");
    let mortal = rank == SERIOUS && matches!(kind, "head" | "torso");
    let penalty = match (kind, rank) {
        ("torso", MILD) if general => -1,
        ("torso", _) if general => -5,
        ("leg", MILD) if bipedal => -4,
        (_, MILD) => -2,
        _ => -8,
    };
    let mut it = Reply {
        skills: each(skills, penalty),
        speeds: [120, 120],
        shock_dc: (rank == SERIOUS && !mortal).then_some(20),
        mortal,
        severed: limb && rank == SERIOUS && damage_type == "slashing",
        ..Reply::default()
    };
    match (kind, rank) {
        ("arm" | "mouth", _) | ("organ", MILD) => it.attacks[0] = penalty,
        ("leg", MILD) => it.ac = penalty,
        ("leg", MODERATE) if bipedal => (it.ac, it.speeds[0]) = (-5, 30),
        ("leg", SERIOUS) if bipedal => (it.ac, it.speeds[0]) = (-5, 0),
        ("leg", _) => (it.ac, it.speeds[0]) = (-5, 60),
        ("fin", MILD) => it.ac = -3,
        ("fin", _) => (it.ac, it.speeds[0]) = (-5, 90),
        ("wing", MILD) => it.speeds[1] = 60,
        ("wing", _) => it.speeds[1] = 0,
        ("torso", MILD) => it.attacks = [penalty; 3],
        ("torso", _) => (it.attacks, it.speeds) = ([penalty; 3], [60, 60]),
        ("tail", MILD) if general || bipedal => it.attacks[0] = -2,
        ("tail", MILD) => (it.attacks, it.speeds[0]) = ([-2; 3], 90),
        ("tail", _) => {
            it.attacks[0] = -8;
            if slithers {
                it.speeds[0] = if rank == MODERATE { 60 } else { 0 };
            } else if bipedal && rank == SERIOUS {
                it.skills = each("acr", -10);
            }
        }
        ("head", MILD) => it.init = -2,
        ("head", _) => {
            it.shock_dc = (rank == MODERATE).then_some(17);
            match damage_type {
                "bludgeoning" => it.skills = each("lin prf", -4),
                "piercing" => (it.skills, it.attacks[2]) = (each("per", -4), -4),
                _ if general || bipedal => (it.skills, it.init) = (each("per", -4), -4),
                _ => (it.skills, it.init) = (each("acr per", -4), -4),
            }
        }
        _ => {}
    }
    it
}

fn observed(game: &Game) -> Reply {
    let (it, log) = (game.of("It"), game.log());
    let number = |value: &Value| value.as_i64().unwrap();
    let figures =
        Figures::of(game.encounter.creatures.iter().next().unwrap(), &game.encounter.rules);
    let shock = log.lines().find(|line| line.contains("shock") && line.contains("DC "));
    Reply {
        skills: serde_json::from_value(it["skill_modifiers"].clone()).unwrap(),
        attacks: [0, 1, 2].map(|index| number(&it["attacks"][index]["bonus"])),
        ac: number(&it["ac"]) - 20,
        init: number(&it["init"]),
        speeds: [number(&it["speed"]), figures.speed(Movement::Fly).unwrap().value().into()],
        shock_dc: shock.map(|line| line.split_once("DC ").unwrap().1[..2].parse().unwrap()),
        mortal: it["dies_in"] == 3,
        severed: it["missing"] != json!([]),
    }
}

fn armed(body: &str, part: &str) -> Game {
    let other = if part == "torso" && !body.starts_with("abom") { "head" } else { "torso" };
    let other = if part == other { "mouth" } else { other };
    game(&format!(
        "add It hp=200 ac=20 dex=20 con=16 speed=120 fly=120 body={body}
        weapon It \"club +0 (1d6)\" limb={part}
        weapon It \"mace +0 (1d8)\" limb={other}
        weapon It \"dart +0 (1d4)\" limb={other} kind=ranged hands=1"
    ))
}

#[test]
fn every_box_of_every_body_does_what_the_book_prints() {
    for (body, rows) in SHEETS {
        let profile = body.split(' ').next().unwrap();
        for (row, part) in rows.iter().flat_map(|row| row.0.split(' ').map(move |it| (*row, it))) {
            let unhurt = armed(body, part);
            for (rank, severity) in ["mild", "moderate", "serious"].into_iter().enumerate() {
                for damage_type in ["bludgeoning", "piercing", "slashing"] {
                    let line = format!("wound It {part} {severity} {damage_type} @shock=20");
                    let found = observed(unhurt.clone().play(&line));
                    assert_eq!(found, book(profile, row, rank, damage_type), "{body}: {line}");
                }
            }
        }
    }
}

#[test]
fn penalties_from_different_parts_stack() {
    game(
        "add Ulric hp=60 body=general speed=40 melee=\"mace +15 (1d8)\"
        wound Ulric torso moderate bludgeoning
        wound Ulric arm moderate bludgeoning
        = Ulric: attacks.0.bonus 2, skill_modifiers.climb -13, speed 20
        wound Ulric leg moderate bludgeoning
        = Ulric: skill_modifiers.climb -21, speed 10",
    );
}

#[test]
fn a_second_wound_to_a_part_adds_its_rank_and_replaces_the_first() {
    for (first, second, sum) in [
        ("mild", "mild", "moderate"),
        ("mild", "moderate", "serious"),
        ("moderate", "mild", "serious"),
        ("serious", "serious", "serious"),
    ] {
        game(&format!(
            "add Ulric hp=60
            wound Ulric left-leg {first} bludgeoning @shock=20
            wound Ulric left-leg {second} piercing @shock=20
            ~ worsens to a {sum} wound
            = Ulric: wounds.0.severity {sum}, wounds.0.type piercing, wounds.1 absent
            = Ulric: skill_modifiers.stealth -8, speed 15"
        ));
    }
}

#[test]
fn only_the_worst_of_eight_legs_counts_until_four_are_hurt() {
    game(
        "add Weaver hp=60 body=eight-legged speed=40
        wound Weaver leg-a mild bludgeoning
        wound Weaver leg-c moderate bludgeoning
        wound Weaver leg-e mild bludgeoning
        = Weaver: skill_modifiers.climb -8, speed 20
        wound Weaver leg-g moderate bludgeoning
        = Weaver: skill_modifiers.climb -20, speed 10",
    );
}

#[test]
fn a_lamed_creature_keeps_five_feet_and_any_dex_penalty() {
    game(
        "add Dorn hp=60 speed=20 ac=14 dex=12
        wound Dorn left-leg mild bludgeoning
        = Dorn: ac 13
        wound Dorn right-leg moderate bludgeoning
        wound Dorn torso moderate bludgeoning
        condition Dorn entangled
        = Dorn: speed 5, ac 12",
    );
}

#[test]
fn an_attack_suffers_only_for_the_limbs_that_make_it() {
    game(
        "add Ysolde hp=60 melee=\"longsword +9 (1d8) or greataxe +9 (1d12) or bite +9 (1d4)\"
        add Post hp=500 ac=5
        wound Ysolde left-arm mild bludgeoning
        = Ysolde: attacks.0.bonus 9, attacks.1.bonus 7, attacks.2.bonus 9
        wound Ysolde right-arm serious bludgeoning @shock=20
        = Ysolde: attacks.0.bonus 1, attacks.1.bonus -1, attacks.2.bonus 9
        ! attack Ysolde Post with=longsword => right arm is useless
        wield Ysolde longsword limb=left-arm
        attack Ysolde Post with=longsword @attack=10
        ~ 10+7 = 17",
    );
}

#[test]
fn dropping_the_weapon_disarms_and_a_later_attack_is_remarked() {
    game(
        r#"add Orc hp=90 fort=50 melee="axe +5 (1d8), bite +2 (1d4)"
        add Post hp=90
        wound Orc left-arm serious bludgeoning @shock=10
        ~ drops what it holds
        = Orc: conditions -
        wound Orc right-arm moderate bludgeoning
        init Orc 30
        start @grip=1
        = Orc: conditions disarmed
        attack Orc Post with=axe @attack=2
        ~ `clear` disarmed
        attack Orc Post with=bite @attack=2
        !~ disarmed"#,
    );
}
