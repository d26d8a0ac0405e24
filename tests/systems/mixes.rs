//! Choices from several systems at once, and changing system in mid-campaign.

use woundbook::command::{Need, offered, verb};
use woundbook::model::{Encounter, Health, dialect};
use woundbook::rules::systems::presets::{SYSTEMS, System};
use woundbook::rules::validate;

use super::{OLD_SCHOOL, OPPOSED, after};
use crate::support::game;

#[test]
fn torn_asunder_wounds_go_by_the_margin_over_a_defence_roll() {
    after(
        OPPOSED,
        "rules torn-asunder
        option attack-roll opposed
        attack Ria Oaf @attack=19 @defense=13 @confirm=15 @damage=4,4 @location=5
        = Oaf: hp 52, wounds.0.severity moderate, parts absent",
    );
}

#[test]
fn a_mix_that_needs_special_cases_is_refused_with_the_reason() {
    game(
        "! option health vitality => they need health hit-points
        ! option criticals old-school => they need health old-school
        ! option recovery vitality => go together
        ! option called-shots opposed => need attack-roll opposed and health parts
        rules vitality
        ! option recovery timed => go together",
    );
}

#[test]
fn recovery_follows_the_health() {
    game(
        "rules pathfinder
        option health vitality
        ~ Recovery: vitality
        option health parts
        ~ Recovery: timed",
    );
}

#[test]
fn a_save_cannot_hold_a_refused_mix_but_can_name_any_system() {
    let mut encounter = game("").encounter;
    encounter.rules.system = "our-table".into();
    assert_eq!(validate::check(&encounter), Ok(()));
    encounter.rules.health = Health::Parts;
    assert!(validate::check(&encounter).unwrap_err().message.contains("need health hit-points"));
}

#[test]
fn a_named_mix_states_every_choice_and_option() {
    let rules = game("rules vitality\noption sparring touch").encounter.rules;
    let mix = System::of("Fencing Night", &rules);
    let text = dialect().to_string(&mix).unwrap();
    assert!(text.contains("sparring:Touch") && text.contains("bleeding:Hp"), "{text}");
    assert_eq!(dialect().from_str(&text), Ok(mix));
}

#[test]
fn changing_system_loses_no_wound() {
    let mut game = after(
        OPPOSED,
        "damage Oaf 22 at=left-leg
        rules vitality
        crit Oaf total=40 damage=4
        rules old-school
        damage Oaf 1 at=left-eye @chance=50
        rules torn-asunder
        wound Oaf torso mild bludgeoning",
    );
    let hurt = game.encounter.creatures.clone();
    for system in SYSTEMS.keys() {
        game.play(&format!(
            "rules {system}
            = Oaf: parts.left-leg -2, speed 15, wound_points 4, strikes.0.location left-eye, wounds.0.location torso"
        ));
    }
    assert_eq!(game.encounter.creatures, hurt);
}

#[test]
fn nobody_moves_or_gets_easier_to_hit_when_the_numbers_turn_round() {
    after(
        OLD_SCHOOL,
        "init Ria 2
        init Oaf 9
        start
        rules pathfinder
        = order Ria|Oaf, active Ria
        = Ria: initiative 9, ac 16
        next
        = active Oaf",
    );
}

#[test]
fn verbs_and_flags_are_offered_only_where_they_work() {
    let added_flags = |encounter: &Encounter| verb("attack").unwrap().added_flags(encounter, &[]);
    let situational = |encounter: &Encounter| {
        let mut verbs = offered(encounter, &[]);
        verbs.retain(|it| matches!(it.offered, Some(Need::Rules(..) | Need::Either(..))));
        verbs.iter().map(|it| it.name).collect::<Vec<_>>()
    };
    for name in SYSTEMS.keys() {
        let encounter = game(&format!("rules {name}")).encounter;
        assert!(offered(&encounter, &[]).iter().all(|it| it.has_subject()));
        let usage = verb("attack").unwrap().usage();
        assert!(added_flags(&encounter).iter().all(|it| usage.contains(it)));
    }
    let mut game = after(OPPOSED, "! parry Ria => it comes with attack-roll thac0");
    assert_eq!(situational(&game.encounter), ["riposte", "aim"]);
    assert_eq!(added_flags(&game.encounter), ["weak-point", "maim"]);
    game.play("rules torn-asunder\n! attack Ria Oaf at=head maim => these rules have no maim");
    assert!(situational(&game.encounter).is_empty());
}

#[test]
fn each_example_opens_under_its_rules_and_plays_on() {
    for system in ["vitality", "opposed", "old-school"] {
        let path = format!("{}/saves/{system}.ron", env!("CARGO_MANIFEST_DIR"));
        let mut game = game("");
        game.encounter = woundbook::store::read(path.as_ref()).unwrap();
        game.play(&format!("next\n= system {system}, round 1"));
    }
}
