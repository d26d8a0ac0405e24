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

/// A miss has told what Mira's sword is, so that nobody has to ask.
fn with_known_sword() -> String {
    format!("{SKIRMISH}hit Idol by=Mira total=2 damage=1 type=slashing material=plain armed")
}

#[test]
fn a_players_hit_with_ac_and_dr_is_nine() {
    assert_eq!(within(9, &with_known_sword(), "5a23 11s⏎").creature("Idol")["hp"], 44);
    assert_eq!(within(9, &with_known_sword(), "5a17 11s⏎").creature("Idol")["hp"], 50);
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
    let idol = within(9, &with_known_sword(), "5x27 17s⏎").creature("Idol");
    assert_eq!((&idol["hp"], &idol["wounds"][0]["severity"]), (&json!(38), &json!("mild")));
    assert!(idol["bleeding"].is_string());
}

#[test]
fn undo_is_one() {
    assert_eq!(within(1, &format!("{SKIRMISH}damage Idol 7"), "u").creature("Idol")["hp"], 50);
}

/// As [`within`], but for the dice and figures that are then asked for. Returns the command.
#[track_caller]
fn runs_within(budget: usize, gm: &mut Gm, keys: &str) -> String {
    assert!(keys.chars().count() <= budget);
    gm.keys(keys).rolls().ran()
}

#[test]
fn a_full_attack_with_grab_poison_and_paralysis_is_four() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("1af⏎").sees("Mira's Fortitude save against mire drake poison, DC 18").keys("1⏎");
    gm.sees("Mira's Fortitude save against Mire Drake's paralysis, DC 13").keys("1⏎").rolls();
    let mira = gm.creature("Mira");
    assert_eq!(mira["held_by"], json!(["Mire Drake"]));
    assert!(mira["ability_damage"]["str"].is_number());
    assert!(mira["conditions"].as_array().unwrap().contains(&json!("paralyzed")));
}

#[test]
fn a_breath_on_the_whole_party_with_its_recharge_is_six() {
    let mut gm = Gm::at_the_mire("mire");
    assert_eq!(runs_within(6, &mut gm, "1@abr⏎"), "use breath-weapon Mira,Tobin by=Drake");
    assert!(["Mira", "Tobin"].iter().all(|it| gm.creature(it)["hp"].as_i64() < Some(90)));
    assert_eq!(gm.creature("Mire Drake")["specials"]["breath-weapon"]["ready"], false);
}

#[test]
fn a_monsters_spell_is_six() {
    let mut gm = Gm::at_the_mire("mire");
    assert_eq!(runs_within(6, &mut gm, "1ahol⏎"), "cast hold-person Mira by=Drake");
    assert_eq!(gm.creature("Mire Drake")["spells"]["hold-person"]["left"], 1);
}

#[test]
fn keeping_a_hold_and_constricting_is_two() {
    let mut gm = Gm::at_the_mire("mire");
    gm.commands("maneuver mire Mira grapple total=40").keys("nnnn");
    assert_eq!(runs_within(2, &mut gm, "a⏎"), "maintain Drake on=Mira damage");
    gm.sees("(constrict, 1d4+2)");
}

#[test]
fn a_players_trip_by_its_total_is_eight() {
    let mut gm = Gm::at_the_mire("Mira");
    assert_eq!(runs_within(8, &mut gm, "3atr 24⏎"), "maneuver Mira Cultist trip total=24");
    assert!(gm.creature("Cultist")["conditions"].as_array().unwrap().contains(&json!("prone")));
}

#[test]
fn a_players_fireball_on_all_the_foes_is_seven_the_second_time() {
    let mut gm = Gm::at_the_mire("Tobin");
    gm.keys("3@'fir⏎").sees("Tobin's caster level for fireball").keys("6⏎");
    gm.sees("Tobin's DC for fireball, a spell of level 3").keys("40⏎").rolls();
    let keys = "3@'fir⏎";
    assert_eq!(keys.chars().count(), 7);
    gm.keys(keys).sees("Tobin's damage for fireball, 6d6").keys("6⏎");
    gm.sees("Tobin's caster level check for fireball on Mire Drake, d20+6 vs 18")
        .keys("20⏎")
        .rolls();
    assert_eq!(gm.ran(), "cast fireball Cultist,Drake by=Tobin");
}

#[test]
fn perception_for_all_the_foes_is_six() {
    let mut gm = Gm::at_the_mire("Mira");
    assert_eq!(runs_within(6, &mut gm, "3@spe⏎"), "check Cultist,Drake perception");
    gm.sees("Mire Drake's Perception: ").sees("Cultist's Perception: ");
}

#[test]
fn an_attack_of_opportunity_on_whoever_is_up_is_four() {
    let mut gm = Gm::at_the_mire("Mira");
    assert_eq!(runs_within(4, &mut gm, "3ao⏎"), "attack Cultist Mira opportunity");
}

#[test]
fn summoning_a_wolf_for_its_casters_level_is_twelve() {
    let mut gm = Gm::at_the_mire("Tobin");
    gm.commands("set Tobin cl=2");
    assert_eq!(runs_within(12, &mut gm, "asum⏎wolf⏎"), "summon Wolf by=Tobin");
    gm.keys("n");
    assert_eq!(gm.state()["active"], "Wolf");
    gm.keys(&"n".repeat(10));
    assert!(gm.encounter().creatures.iter().all(|it| it.name() != "Wolf"));
}
