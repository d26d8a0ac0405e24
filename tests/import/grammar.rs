//! What each field of a block means.

use itertools::Itertools;
use woundbook::model::{Ability, Sheet, dialect};
use woundbook::rules::engine::attack_notation;

use crate::{WARDEN, figures, one, refusal, with};

#[test]
fn reads_every_figure_of_a_standard_block() {
    let expected = r#"(
        name: "Fen Warden", max_hp: 68, hit_dice: "6d10+2d8+26", level: 8, cr: "6", xp: 2400,
        size: Large, creature_type: "monstrous-humanoid", subtypes: ["aquatic", "bogkin"],
        body: (profile: "humanoid", parts: {"tail": Tail}, guessed: true),
        init: 6, ac: 21, touch: 11, flat_footed: 19, armor: 4, saves: {Fort: 8, Ref: 10, Will: -1},
        scores: {Str: 19, Dex: 15, Con: 16, Int: None, Wis: 12, Cha: 9},
        speeds: {Land: 30, Swim: 20}, bab: 8, cmb: 13, cmd: 25, cmb_for: {Trip: 15},
        alignment: Le, senses: {"darkvision": 60}, reach: 10, ac_parts: {Natural: 6},
        saves_against: {"poison": 2},
        specials: [
            (name: "drag-under", dc: 17, lasts: "1d6 rounds",
             text: "A held victim can attack the tail, which has AC 15 and 9 hp."),
            (name: "sneak-attack", damage: ["1d6"], text: "sneak attack +1d6"),
        ],
        spell_lists: [(name: "ranger", casting: SpellLike, cl: 4, spells: [
            (name: "fog-cloud", uses: 1), (name: "resist-energy", uses: 1),
        ])],
        defenses: (
            dr: ["5/cold iron or good"], resist: {Cold: 10, Sonic: 5}, immune: ["crit", "poison"],
            vulnerable: [Electricity], regeneration: "2/acid or fire", sr: 17,
        ),
        skills: {
            "knowledge-geography": 5, "knowledge-nature": 5, "perception": 11, "stealth": 4,
            "swim": 20,
        },
        features: [
            "improved-initiative", "iron-will", "weapon-focus-claw", "weapon-focus-trident",
            "ferocity", "uncanny-dodge", "drag-under", "sneak-attack", "amphibious",
        ],
    )"#;
    let sheet = figures(WARDEN);
    assert_eq!(
        attack_notation::line(&sheet.attacks[..3]),
        "+1 trident +13/+8 (2d6+7/19-20 plus 1d6 cold), tail slap +7 (1d8+2 plus trip) \
         or 2 claws +12 (1d6+4)"
    );
    assert_eq!(attack_notation::line(&sheet.attacks[3..]), "javelin +9 (1d8+4)");
    assert_eq!(Sheet { attacks: Vec::new(), ..sheet }, dialect().from_str(expected).unwrap());
    assert_eq!(one(WARDEN).doubts, [""; 0]);
    assert_eq!(one(WARDEN).sheet.text, WARDEN.trim().replace('–', "-"));
}

#[test]
fn the_speed_in_armour_counts() {
    for (line, speeds) in [
        ("Speed fly 30 ft. (perfect)", "fly 30"),
        ("Spd 0 ft., Swimming (60 feet)", "swim 60"),
        ("Speed 20 ft. (30 ft. without armor), jet 200 ft.", "land 20"),
        ("Speed 30 ft., fly 20 ft.; 20 ft., fly 15 ft. (good) in chainmail", "land 20, fly 15"),
        ("Speed: 30 ft. in hide armor (6 squares); base speed 40 ft.", "land 30"),
        ("Speed 10 ft., climb 10 ft.; spider step 40 ft.", "land 10, climb 10"),
    ] {
        let read = with(line).sheet.speeds;
        assert_eq!(read.iter().map(|(how, feet)| format!("{how} {feet}")).join(", "), speeds);
    }
}

#[test]
fn reads_defences_under_labels_or_among_qualities() {
    for (line, defenses) in [
        ("DR 15/epic, good, and silver", r#"(dr: ["15/epic and good and silver"])"#),
        ("DR 10/magic (50 points) and 5/—", r#"(dr: ["10/magic", "5/-"])"#),
        ("Immune slashing and piercing damage", r#"(immune: ["slashing", "piercing"])"#),
        ("Resist acid and cold 5", "(resist: {Acid: 5, Cold: 5})"),
        ("Weaknesses fear of fire, vulnerability to cold iron", "()"),
        (
            "Special Qualities: Damage reduction 5/evil, immunity to acid, cold, and sleep, \
             fast healing 3, resistance to sonic 5 and fire 10, vulnerability to electricity",
            r#"(dr: ["5/evil"], immune: ["acid", "cold", "sleep"], fast_healing: 3,
                resist: {Sonic: 5, Fire: 10}, vulnerable: [Electricity])"#,
        ),
    ] {
        assert_eq!(with(line).sheet.defenses, dialect().from_str(defenses).unwrap(), "{line}");
    }
}

#[test]
fn reads_hero_labs_habits() {
    let sheet = with("Str 14/18, Dex 10\nFeats Power Attack -1/+2, Weapon Focus: Sling").sheet;
    assert_eq!(sheet.score(Ability::Str), Some(18));
    assert_eq!(sheet.features.iter().join(" "), "power-attack weapon-focus-sling");
}

#[test]
fn a_missing_rating_follows_from_the_experience() {
    for (xp, cr) in [("135", "1/3"), ("600", "2"), ("9,600", "10"), ("1,638,400", "25")] {
        let sheet = one(&format!("Pup\nXP {xp}\nhp 5")).sheet;
        assert_eq!(sheet.cr.unwrap().to_string(), cr);
    }
}

#[test]
fn a_block_of_the_older_edition_gets_its_maneuver_figures() {
    for (kind, touch, scores, cmb, cmd) in [
        ("Large Giant", 8, "Str 21, Dex 8", Some(9), Some(18)),
        ("Tiny Fey", 15, "Str 3, Dex 16", Some(4), Some(10)),
        ("Medium Undead (Incorporeal)", 13, "Str —, Dex 14", Some(5), Some(16)),
        ("Tiny Animal (Swarm)", 14, "Str 2, Dex 15", None, None),
    ] {
        let text = format!(
            "Pup\n{kind}\nHit Dice: 4d8 (18 hp)\nArmor Class: 16, touch {touch}\n\
             Base Attack/Grapple: +3/+12\nAbilities: {scores}"
        );
        let sheet = one(&text).sheet;
        assert_eq!((sheet.cmb, sheet.cmd), (cmb, cmd), "{kind}");
    }
    assert_eq!(with("Str 10, Dex 10\nBase Atk +1; CMB —; CMD —").sheet.cmb, None);
}

#[test]
fn says_what_is_doubtful() {
    for (line, doubt) in [
        ("", "Not found: touch AC, flat-footed AC, Fort"),
        ("Melee ladle +1 (1d4)", "ladle is guessed to be bludgeoning."),
        ("Melee bite +1 (1d4/19-2), claw +1 (1)", "An attack was left out: `bite +1 (1d4/19-2)`"),
        ("Melee bite (1d4)", "bite has no attack bonus"),
        ("Melee bite +1", "bite has no damage."),
        ("Str 10, Dex 14\nFeats Improved Initiative", "Initiative +6 is worked out"),
        ("DR 5 silver", "DR `5 silver` could not be read."),
        ("Hit Dice: 9d8", "9d8 cannot give 5 hit points."),
        ("hp 9 (2d8)", "A second hp line was not read"),
    ] {
        let doubts = with(line).doubts;
        assert!(doubts.iter().any(|said| said.starts_with(doubt)), "{line}: {doubts:?}");
    }
    let averaged = one("Pup\nAC 12\nhp 2d8+2");
    assert_eq!(averaged.sheet.max_hp, 11);
    assert!(averaged.doubts.contains(&"Hit points are the average of 2d8+2.".into()));
}

#[test]
fn refuses_with_the_cause() {
    for (text, cause) in [
        (" \n", "it is empty"),
        ("Dear all,\nthe AC is broken.\nHP 500 printers are too.", "no stat block was found"),
        ("AC 12\nhp 5", "line 1: the stat block has no name"),
        ("Pup CR 1\nAC 12", "line 1: Pup: no hit points were found"),
        ("Pup\nAC 12\nhp 0", "at least 1"),
        ("Pup\nAC 12\nhp 1O", "hp `1O` is not a whole number"),
        ("Pup\nAC 12.5\nhp 5", "AC `12.5` is not a whole number"),
        ("Pup\nAC 12\nhp 99999999999999999999", "beyond the limit of 1000000"),
        (&format!("{} CR 1\nAC 12\nhp 5", "P".repeat(201)), "longer than 200 characters"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}
