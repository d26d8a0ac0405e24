//! Called shots, fumbles, spells, templates and the reference, by keys.

use serde_json::json;
use woundbook::rules::systems::presets::OPTIONS;

use super::gm::{Gm, SKIRMISH};
use super::menu::each_runs;

fn armed() -> Gm {
    Gm::after(&format!(
        "{SKIRMISH}weapon Mira \"sabre +10 (1d8+2/19-20)\" type=slashing\nset Cultist ac=14 hp=200"
    ))
}

#[test]
fn a_called_shot_shows_each_parts_penalty_before_the_roll() {
    let mut gm = armed();
    gm.keys("4;")
        .sees("-5 to hit against AC 14")
        .keys("knee")
        .sees("-8 to hit")
        .waits()
        .sees("It cannot hit")
        .keys("⏎")
        .sees("Cultist's knee");
    gm.keys("aimed⏎15⏎6⏎");
    assert_eq!(
        (&gm.creature("Cultist")["hp"], &gm.creature("Cultist")["speed"]),
        (&json!(194), &json!(15))
    );
}

#[test]
fn a_players_called_shot_is_announced() {
    let mut gm = armed();
    gm.keys("4;torso⏎20 7s aimed⏎");
    assert_eq!(
        (&gm.creature("Cultist")["hp"], &gm.creature("Cultist")["wounds"][0]["severity"]),
        (&json!(186), &json!("moderate"))
    );
}

#[test]
fn the_attack_prompt_gives_the_odds() {
    armed().keys("4a").waits().sees("Hit 85%, critical 8.5%, serious 8.5%");
}

#[test]
fn a_one_alone_is_a_fumble_whose_table_is_a_key_away() {
    let mut gm = armed();
    gm.keys("4a1⏎2⏎").sees("fumble").keys(".fumbles⏎").sees("fumbles · table");
}

#[test]
fn a_spell_is_cast_by_its_letters_and_level() {
    let mut gm = armed();
    gm.keys("4'mortal9 dc40⏎");
    assert!(
        gm.creature("Cultist")["conditions"].as_array().unwrap().contains(&json!("mortal-wound"))
    );
}

#[test]
fn a_template_is_applied_from_the_menu() {
    let mut gm = Gm::after("add Wolf");
    let before = gm.encounter().creatures.iter().next().unwrap().sheet.ac;
    gm.keys("!spi⏎");
    assert!(gm.encounter().creatures.iter().next().unwrap().sheet.ac > before);
}

#[test]
fn a_rule_is_one_key_from_where_it_shows() {
    let mut gm = armed();
    gm.keys("cent?")
        .sees("entangled · condition")
        .keys("⎋⏎")
        .keys(".")
        .sees("Rules in play")
        .sees("entangled");
    gm.keys("⎋g?").sees("leg · wound");
}

#[test]
fn an_option_is_changed_on_its_screen() {
    let mut gm = Gm::after("add Guardian hp=20 ac=15 armor=5");
    let row = 1 + OPTIONS.iter().position(|option| option.name == "armor-as-dr").unwrap();
    gm.keys(",").keys(&"j".repeat(row)).keys("⏎");
    assert_eq!(gm.creature("Guardian")["ac"], 10);
}

#[test]
fn the_top_line_weighs_the_foes_and_the_end_awards_xp() {
    let mut gm = Gm::after("add Hero count=4 hp=9 level=3 side=party\nadd Ogre");
    gm.sees("CR 3, average for APL 3").keys("5d99⏎:init party 5⏎nz").sees("800");
}

#[test]
fn the_menu_offers_gear_and_a_monsters_powers_only_to_whoever_has_them() {
    let mut gm = armed();
    for (typed, name) in [("wraith b", "wraith blade"), ("quill", "quills"), ("immov", "stance")] {
        assert!(!gm.keys(&format!("4a{typed}")).screen().contains(name), "{name}");
        gm.keys("⎋");
    }
    gm.commands("set Mira gear=wraith-blade features=ammunition-threat bab=4 str=10");
    gm.commands("supply Mira amaranth 2").keys("4a").sees("amaranth").keys("⎋");
    each_runs(
        &mut gm,
        &[
            ("4awraith⏎", "use wraith-blade Cultist by=Mira"),
            ("4aammu⏎", "use ammunition-threat Cultist by=Mira"),
        ],
    );
}

#[test]
fn a_gliders_landing_and_a_legs_stance_are_in_their_owners_menus() {
    let mut gm = Gm::after(
        "add Gargoyle hp=40 dex=10 con=10 fort=0 cr=4 body=draconic fly=60
        wound Gargoyle left-wing moderate bludgeoning
        wound Gargoyle left-leg serious slashing @shock=20
        cast cure-serious-wounds Gargoyle cl=5 wound=left-leg
        prosthetic Gargoyle left-leg immovable-leg",
    );
    each_runs(
        &mut gm,
        &[
            ("aland⏎", "use landing Gargoyle by=Gargoyle"),
            ("aimm⏎", "use immovable-stance Gargoyle by=Gargoyle"),
        ],
    );
}

#[test]
fn what_is_lodged_is_pulled_out_or_treated_by_keys() {
    let mut gm = armed();
    gm.commands(
        "weapon Troll-kin \"star-bite javelin +30 (1)\"\nset Tobin heal=5
        attack Troll-kin Mira with=star @attack=9",
    );
    each_runs(&mut gm, &[("1alodg⏎", "use lodged-star-bite Mira by=Mira")]);
    gm.commands("end").keys("1t").sees("Lodged star bite").sees("w: treat").keys("w⏎⏎⏎");
    assert_eq!(gm.ran(), "treat Mira lodged-star-bite by=Tobin");
}
