//! Taking back an old step alone.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use woundbook::dice::Generator;

use super::gm::{Gm, SKIRMISH};

#[test]
fn a_critical_on_the_wrong_target_is_lifted_and_the_play_since_stands() {
    let script = "crit Troll-kin total=21 damage=8 type=slashing base=8 @location=3\ndamage Troll-kin 5\ndamage Cultist 2";
    let mut gm = Gm::after(&format!("{SKIRMISH}{script}"));
    assert!(gm.creature("Troll-kin")["bleeding"].is_string());
    gm.keys("[←←")
        .sees("Looking 3 back")
        .keys("x")
        .sees("Retracted: An attack hits Troll-kin")
        .sees("47 → 55 hp");
    let troll = gm.creature("Troll-kin");
    assert!(troll["bleeding"].is_null() && troll["wounds"] == serde_json::json!([]));
    assert_eq!(gm.creature("Cultist")["hp"], 23);
    gm.keys(":retract 4⏎").sees("retracted already");
    assert_eq!(gm.keys("⎋u").creature("Troll-kin")["hp"], 47);
}

#[test]
fn a_creature_killed_by_mistake_comes_back() {
    let mut gm = Gm::after(&format!("{SKIRMISH}damage Cultist 90\nnext\nnext\nretract 3"));
    assert_eq!(
        (&gm.creature("Cultist")["hp"], &gm.state()["active"]),
        (&25.into(), &"Tobin".into())
    );
    assert_eq!(gm.keys("n").state()["active"], "Cultist");
}

#[test]
fn what_cannot_be_taken_back_alone_is_refused_with_the_cause() {
    let wound = "wound Cultist left-arm mild bludgeoning\n";
    let mut gm =
        Gm::after(&format!("{SKIRMISH}next\n{wound}{}next", wound.replace("mild", "moderate")));
    let before = gm.encounter().clone();
    gm.keys(":retract 3⏎").sees("changed Cultist's wounds too");
    gm.keys("⎋:retract 4⏎").sees("changed the fight too");
    gm.keys("⎋:retract 99⏎").sees("only 15 steps long");
    assert_eq!(gm.encounter(), &before);
}

#[test]
fn retracting_a_step_that_led_to_nothing_is_as_if_it_had_never_been() {
    let mut dice = Generator::seed_from_u64(7);
    let deeds = [
        "damage {} 2",
        "damage {} 3 nonlethal",
        "condition {} dazzled",
        "ability {} str 1",
        "set {} cmd=9",
    ];
    for _ in 0..12 {
        let step = |deed: &&str| deed.replace("{}", ["Mira", "Cultist"].choose(&mut dice).unwrap());
        let mut steps: Vec<_> = deeds.iter().chain(&deeds[..2]).map(step).collect();
        let (all, back) = (steps.join("\n"), dice.random_range(1..=steps.len()));
        steps.remove(steps.len() - back);
        let retracted = Gm::after(&format!("{SKIRMISH}{all}\nretract {back}"));
        assert_eq!(
            retracted.encounter(),
            Gm::after(&format!("{SKIRMISH}{}", steps.join("\n"))).encounter()
        );
    }
}

#[test]
fn a_refusal_leaves_the_gm_looking_back_and_selects_nobody_who_has_left() {
    let mut gm = Gm::after(&format!("{SKIRMISH}next\nnext\nnext\nremove Troll-kin"));
    gm.keys("[←←x").sees("too: correct it by hand").keys("↑↓").sees("Looking 3 back");
    gm.keys("⎋;").sees("4 Cultist attacks whom");
}

#[test]
fn what_came_of_the_mistake_alone_goes_with_it() {
    let rounds = "\nnext".repeat(20);
    for (mistake, harm) in [
        ("wound Mira torso serious slashing @shock=20", "dead"),
        ("wound Mira right-arm moderate slashing", "bleed"),
        ("damage Mira 45", "d"),
        ("damage Mira 30\ndamage Mira 30", "dead"),
    ] {
        let mut gm = Gm::after(&format!("{SKIRMISH}{mistake}{rounds}"));
        assert!(gm.screen().lines().nth(2).unwrap().contains(harm), "{}", gm.screen());
        let mira = gm.keys("[1x").sees("Retracted: Mira").creature("Mira");
        let kept = mistake.lines().rev().skip(1).collect::<String>();
        assert_eq!(
            mira,
            Gm::after(&format!("{SKIRMISH}{kept}{rounds}")).creature("Mira"),
            "{mistake}"
        );
    }
}

#[test]
fn a_players_full_attack_is_one_step_and_is_previewed_whole() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("3a24 10s, 19 8s").sees("60 → 50").sees("50 → 42").keys("⏎u");
    assert_eq!(gm.creature("Troll-kin")["hp"], 60);
    gm.keys(":damage Idol 1 && undo⏎").sees("joins only commands");
    assert_eq!(gm.keys("⎋:damage Idol 1 && damage Nobody 1⏎").creature("Idol")["hp"], 50);
}
