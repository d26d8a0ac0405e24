//! Pasting, importing and searching.

use std::fs;

use serde_json::json;
use woundbook::store::Home;

use super::gm::Gm;

/// With the bare carriage returns of a paste through tmux.
const MARSH_HAG: &str = "Marsh Hag CR 3\rXP 800\rCE Medium monstrous humanoid\rInit +1\r\
    AC 15, touch 11, flat-footed 14\rhp 30 (4d10+8)\rFort +3, Ref +5, Will +4\rSpeed 30 ft.\r\
    Melee gnarl +7 (1d6+3)\rStr 16, Dex 12, Con 14, Int 9, Wis 11, Cha 8";

fn own_files(gm: &Gm) -> usize {
    fs::read_dir(Home::under(gm.folder.path()).library()).map_or(0, Iterator::count)
}

#[test]
fn a_paste_is_previewed_with_its_guesses_and_one_key_changes_each() {
    let mut gm = Gm::after("");
    gm.paste(MARSH_HAG).sees("Marsh Hag").sees("(a guess)").sees("gnarl: bludgeoning?");
    assert_eq!((gm.encounter().creatures.len(), own_files(&gm)), (0, 0));
    gm.keys("bt2⏎");
    assert_eq!(
        (&gm.creature("Marsh Hag 2")["hp"], &gm.creature("Marsh Hag 2")["body"]),
        (&json!(30), &json!("serpentine"))
    );
    assert_eq!(
        gm.encounter().creatures.iter().next().unwrap().sheet.attacks[0].types[0].to_string(),
        "piercing"
    );
}

#[test]
fn pasting_again_makes_no_duplicate_and_a_namesake_overwrites_nothing() {
    let mut gm = Gm::after("");
    gm.paste(MARSH_HAG).keys("l").paste(MARSH_HAG).keys("l").sees("1 already there");
    gm.paste(&MARSH_HAG.replace("hp 30", "hp 44")).keys("⏎+marsh⏎");
    assert_eq!(
        (&gm.creature("Marsh Hag (2)")["hp"], &gm.creature("Marsh Hag")["hp"]),
        (&json!(44), &json!(30))
    );
    assert_eq!(own_files(&gm), 2);
}

#[test]
fn a_paste_that_is_no_stat_block_runs_no_keys() {
    let mut gm = Gm::after("add Ann hp=9");
    let before = gm.encounter().clone();
    gm.paste("d7\rd7\r-").sees("Nothing was imported");
    assert_eq!(gm.encounter(), &before);
}

#[test]
fn a_file_is_imported_by_keys() {
    let mut gm = Gm::after("");
    let file = gm.folder.path().join("hag.txt");
    fs::write(&file, MARSH_HAG).unwrap();
    gm.keys("&").paste(&format!("'{}'", file.display())).keys("⏎").keys("p⏎");
    assert_eq!(gm.creature("Marsh Hag")["side"], "party");
}

#[test]
fn a_pasted_party_joins_the_party_and_keeps_that_side_in_the_library() {
    let mut gm = Gm::after("");
    gm.paste("Character\tHP\tAC\rAnselm\t9\t14\rBree\t12\t16").sees("Given for none of them");
    gm.keys("p⏎+bree⏎");
    let sides = ["Anselm", "Bree", "Bree 2"].map(|name| gm.creature(name)["side"].clone());
    assert_eq!(sides, ["foe", "party", "party"]);
}

#[test]
fn the_preview_says_what_is_kept_of_a_built_in_creature() {
    Gm::after("").paste("Ghoul\rAC 14\rhp 13").sees("Kept from the built-in Ghoul");
}

#[test]
fn the_list_shows_a_catalogue_name_short() {
    Gm::after("add \"Dragon (Red), Red Wyrm\" hp=9 count=2").sees("Red Wyrm 2");
}

#[test]
fn the_search_filters_by_rating_and_type() {
    let mut gm = Gm::after("");
    let screen = gm.keys("+type:undead cr:1-3").screen();
    assert!(screen.contains("Ghoul") && screen.contains("Wight"));
    assert!(!screen.contains("Skeleton") && !screen.contains("Ogre") && !screen.contains("Mummy"));
}

#[test]
fn a_group_can_roll_hit_points_and_share_an_initiative() {
    let mut gm = Gm::after("");
    gm.keys("+6ogre +r +t⏎");
    let all = |key| {
        (1..=6)
            .map(|n| gm.creature(&format!("Ogre {n}"))[key].to_string())
            .collect::<std::collections::HashSet<_>>()
    };
    assert!(all("hp").len() > 1);
    assert!(all("initiative").len() == 1 && !all("initiative").contains("null"));
}

#[test]
fn a_creature_is_made_in_the_form_and_kept() {
    let mut gm = Gm::after("");
    gm.keys("+Bog Thing 14⏎emelee⏎slam +3 (1d6)⏎notes⏎Hates fire⏎keep⏎")
        .sees("is in your library")
        .keys("⎋-");
    let mut gm = gm.returning();
    gm.keys("+bog").sees("Hates fire").keys("⏎");
    assert_eq!(gm.creature("Bog Thing")["attacks"][0]["bonus"], 3);
}

#[test]
fn a_mistake_in_a_library_file_costs_only_that_creature() {
    let mut gm = Gm::after("");
    let folder = Home::under(gm.folder.path()).library();
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Zorn.ron"), "(name: \"Zorn\",\n max_hp: lots)").unwrap();
    gm.size = (200, 24);
    gm.keys("+zorn").sees("line 2").keys("⎋+wolf⏎");
    assert_eq!(gm.creature("Wolf")["body"], "four-legged");
}
