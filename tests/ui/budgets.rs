//! The common tasks, each within its budget of keys.

use serde_json::json;

use super::gm::{Gm, SKIRMISH};

/// Presses the keys, and checks that they were few enough and left no prompt open.
#[track_caller]
fn within(budget: usize, script: &str, keys: &str) -> Gm {
    assert!(keys.chars().count() <= budget);
    let mut gm = Gm::after(script);
    gm.keys(keys);
    assert!(gm.screen().contains("? help"), "{}", gm.screen());
    gm
}

#[test]
fn the_next_turn_with_its_bleeding_and_timers_is_one_key() {
    let script =
        format!("{SKIRMISH}condition Mira shaken for=1\nnext\nnext\nnext\nnext\nbleed Mira 3");
    let gm = within(1, &script, "n");
    assert_eq!(gm.state()["active"], "Mira");
    assert_eq!(
        (&gm.creature("Mira")["hp"], &gm.creature("Mira")["conditions"]),
        (&json!(37), &json!(["bleed"]))
    );
}

#[test]
fn damage_to_any_creature_is_four() {
    assert_eq!(within(4, SKIRMISH, "5d7⏎").creature("Idol")["hp"], 43);
}

#[test]
fn a_players_hit_with_ac_and_dr_is_nine() {
    assert_eq!(within(9, SKIRMISH, "5a23 11s⏎").creature("Idol")["hp"], 44);
    assert_eq!(within(9, SKIRMISH, "5a17 11s⏎").creature("Idol")["hp"], 50);
}

#[test]
fn the_partys_initiatives_are_one_key_and_each_number() {
    let gm = within(
        1 + 3 + 2,
        "add Mira hp=9 side=party\nadd Rat hp=2\nadd Tobin hp=9 side=party",
        "i18⏎7⏎",
    );
    assert_eq!(
        (&gm.creature("Mira")["initiative"], &gm.creature("Tobin")["initiative"]),
        (&json!(18), &json!(7))
    );
    assert!(gm.creature("Rat")["initiative"].is_number());
}

#[test]
fn four_goblins_with_initiative_are_six() {
    let gm = within(6, SKIRMISH, "+4gob⏎");
    assert!(
        (1..=4).all(|number| gm.creature(&format!("Goblin {number}"))["initiative"].is_number())
    );
}

#[test]
fn shaken_for_three_rounds_is_six() {
    let mut gm = within(6, SKIRMISH, "5csh3⏎");
    assert_eq!(gm.creature("Idol")["will"], -2);
    gm.sees("3 rd");
}

#[test]
fn a_monsters_attack_fully_resolved_is_three() {
    let gm = within(3, &format!("{SKIRMISH}next"), "1a⏎");
    assert!(gm.creature("Mira")["hp"].as_i64().unwrap() <= 35);
}

#[test]
fn a_players_critical_with_wound_and_bleed_is_nine() {
    let idol = within(9, SKIRMISH, "5x27 17s⏎").creature("Idol");
    assert_eq!((&idol["hp"], &idol["wounds"][0]["severity"]), (&json!(38), &json!("mild")));
    assert!(idol["bleeding"].is_string());
}

#[test]
fn undo_is_one() {
    assert_eq!(within(1, &format!("{SKIRMISH}damage Idol 7"), "u").creature("Idol")["hp"], 50);
}
