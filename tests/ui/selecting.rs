//! Whom a key acts on: tags, marks, and the names by which they go.

use woundbook::model::TAGS;

use super::gm::Gm;

#[test]
fn every_tag_selects_its_creature() {
    let mut gm = Gm::after(&format!("add Rat hp=9 count={}", TAGS.len()));
    for (tag, number) in TAGS.chars().zip(1..) {
        assert_eq!(gm.keys(&format!("{tag}d1⏎")).ran(), format!("damage \"Rat {number}\" 1"));
    }
}

#[test]
fn marks_do_not_outlast_the_turn() {
    let mut gm = Gm::at_the_mire("mire");
    assert_eq!(gm.keys("1@abr⎋n3d2⏎").ran(), "damage Cultist 2");
}

#[test]
fn a_wand_heals_all_the_marked() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.commands("uses Mira wand-of-cure-light-wounds 50\ndamage Mira,Tobin 12");
    gm.keys("1@'wand until⏎").rolls();
    assert_eq!(["Mira", "Tobin"].map(|it| gm.creature(it)["hp"].as_i64() > Some(85)), [true; 2]);
}

#[test]
fn recovery_opens_on_whoever_is_in_peril() {
    let mut gm = Gm::after("add Ann hp=30 side=party\nadd Bo hp=9 side=party con=12\ndamage Bo 10");
    assert_eq!(gm.keys("1t⎋h1⏎").ran(), "heal Bo 1");
}

#[test]
fn a_catalogues_name_is_short_in_the_log_and_for_the_players() {
    let mut gm = Gm::after("add \"Drake (Bog), Elder Bog Drake\" hp=30");
    gm.keys("d4⏎").sees("Elder Bog Drake takes 4");
    assert!(!gm.screen().contains("(Bog)") && !gm.players_view().contains("(Bog)"));
}

#[test]
fn a_pasted_foe_can_arrive_unseen() {
    let mut gm = Gm::after("add Ann hp=30 side=party");
    gm.paste(include_str!("mire-drake.txt")).keys("h").sees("×1 hidden").keys("⏎");
    assert_eq!(gm.creature("Mire Drake")["hidden"], true);
    assert!(!gm.players_view().contains("Drake"));
}
