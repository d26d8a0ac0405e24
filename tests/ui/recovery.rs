//! A recovery, a rewind and an export, by keys.

use std::fs;

use serde_json::json;

use super::gm::{Gm, SKIRMISH};

const INFIRMARY: &str = "add Mira hp=40 level=4 con=14 side=party\nadd Tobin hp=30 heal=30 side=party\n\
    damage Mira 20\nwound Mira left-leg moderate bludgeoning damage=9\nwound Mira right-arm mild bludgeoning";

#[test]
fn the_timeline_dates_each_wound_and_one_key_rests_to_the_next() {
    let mut gm = Gm::after(INFIRMARY);
    gm.keys("t").sees("42 d, day 43").sees("21 d, day 22").sees("fit");
    gm.keys("n");
    assert_eq!(
        gm.creature("Mira")["wounds"],
        json!([{"location": "left-leg", "severity": "moderate", "type": "bludgeoning", "days_left": 21}])
    );
    assert_eq!(gm.keys("f").creature("Mira")["wounds"], json!([]));
    gm.keys("v").sees("Left leg broken; closed on day 43").keys("⎋uu");
    assert_eq!(gm.state()["clock"], 0);
}

#[test]
fn a_check_shows_its_dc_with_reasons_and_chances_and_tending_moves_the_dates() {
    let mut gm = Gm::after(INFIRMARY);
    gm.keys("t1t").sees("left leg +8").sees("1: DC 34 85%").sees("2: DC 39 60%");
    gm.keys("0⏎").sees("tended by Tobin").sees("28 d, day 29");
}

#[test]
fn short_term_care_dresses_a_wound_named_by_its_letters() {
    let mut gm = Gm::after(INFIRMARY);
    gm.keys("t1c3 leg⏎20⏎10⏎");
    assert_eq!(gm.creature("Mira")["wounds"][0]["days_left"], 14);
}

#[test]
fn a_cure_closes_the_wound_that_is_named() {
    let mut gm = Gm::after(INFIRMARY);
    gm.keys("1'cure mod 3 arm")
        .sees("cure moderate wounds")
        .keys("⏎")
        .sees("cure moderate wounds, 1d4+3")
        .keys("⏎");
    assert_eq!(gm.creature("Mira")["wounds"][0]["location"], "left-leg");
    assert_eq!(gm.creature("Mira")["wounds"].as_array().unwrap().len(), 1);
}

#[test]
fn looking_back_changes_nothing_until_enter_and_redo_leads_forward_again() {
    let mut gm = Gm::after(&format!("{SKIRMISH}damage Idol 7\nnext\ndamage Idol 3"));
    let now = gm.encounter().clone();
    gm.keys("[").sees("43/50").keys("←←").sees("50/50").sees("just before: Idol takes 7");
    assert!(!gm.screen().contains("│ Idol takes 7"));
    assert_eq!(gm.keys("⎋").sees("40/50").encounter(), &now);
    assert_eq!(gm.keys("[←←⏎").creature("Idol")["hp"], 50);
    assert_eq!(gm.keys("yyy").encounter(), &now);
    gm.keys("[bbb").sees("the very start");
}

#[test]
fn an_export_is_written_beside_the_save_and_overwrites_nothing() {
    let mut gm = Gm::after(&format!("{SKIRMISH}hide Idol"));
    let file = |gm: &Gm, name| fs::read_to_string(gm.folder.path().join(name)).unwrap();
    fs::write(gm.folder.path().join("fight.md"), "mine").unwrap();
    gm.keys("%no⏎");
    gm.keys("%pl⏎");
    assert_eq!(file(&gm, "fight.md"), "mine");
    assert!(file(&gm, "fight 2.md").contains("Idol"));
    assert!(
        file(&gm, "fight (players).html").contains("Mira")
            && !file(&gm, "fight (players).html").contains("Idol")
    );
}

#[test]
fn a_rest_asks_a_characters_level_once_and_an_outside_healer_by_that_name() {
    let mut gm = Gm::after("add Ann hp=90 side=party\ndamage Ann 80");
    gm.keys("r1d⏎").sees("Ann's level").keys("2⏎r1mo⏎");
    assert_eq!(gm.creature("Ann")["hp"], 10 + 2 * 31);
    gm.keys("tt↓⏎").sees("The healer's Heal bonus");
}

#[test]
fn a_sheet_gives_the_same_date_as_the_recovery_screen() {
    let mut gm = Gm::after(&format!("{INFIRMARY}\ntend Mira level=0 by=Tobin"));
    gm.keys("t").sees("day 29").keys("⎋%no⏎");
    assert!(fs::read_to_string(gm.folder.path().join("fight.md")).unwrap().contains("Day 29"));
}

#[test]
fn what_forbids_rest_is_shown_with_its_key() {
    let mut gm = Gm::after("add Ann hp=40 side=party\nwound Ann torso mild slashing");
    gm.keys("t").sees("Bleeding 1d6").sees("a: first aid").keys("?").sees("Rest until everybody");
}

#[test]
fn a_rest_of_moments_is_taken_for_a_slip() {
    let mut gm = Gm::after("add Ann hp=40 side=party level=1");
    gm.keys("r30⏎").sees("30d for days").keys("d⏎").sees("Day 31");
}
