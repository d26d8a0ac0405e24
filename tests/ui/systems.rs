//! The other rule systems, on the same screens and keys.

use woundbook::rules::systems::presets::SYSTEMS;
use woundbook::store::Home;

use super::gm::Gm;

#[test]
fn each_system_plays_a_fight_and_its_recovery_by_keys() {
    for system in SYSTEMS.keys() {
        let mut gm = Gm::after(&format!(
            "rules {system}\nadd Ann hp=300 ac=9 level=9 con=14 dex=10 fort=30 side=party\n\
             add Brute hp=30 melee=\"club +15 (1d6+2)\"\ninit Ann 5\ninit Brute 9\nstart"
        ));
        while gm.creature("Ann")["hp"] == 300 {
            let turn = if gm.state()["active"] == "Brute" { "1a⏎" } else { "" };
            gm.keys(turn).keys("⏎⏎⏎⎋⎋n⏎⏎⎋");
        }
        gm.keys("1h1⏎z⏎⎋zr8w anyway⏎");
        assert_eq!(
            gm.creature("Ann")["hp"],
            gm.creature("Ann")["max_hp"],
            "{system}: {}",
            gm.screen()
        );
    }
}

#[test]
fn each_system_shows_its_own_terms() {
    for (system, figure, row) in [
        ("vitality", "Vitality", "Left"),
        ("opposed", "Defence", "Disabled"),
        ("old-school", "THAC0", "Groin"),
        ("physician", "AC", "Surface"),
    ] {
        Gm::after(&format!("rules {system}\nadd Orc"))
            .sees(figure)
            .sees("No wounds")
            .keys("g")
            .sees(row);
    }
}

#[test]
fn a_mix_is_made_on_the_options_screen_and_saved_under_a_name() {
    let mut gm = Gm::after("add Orc");
    gm.keys(",j");
    while !gm.screen().contains("attack-roll       opposed") {
        gm.keys("⏎");
    }
    gm.keys("kk⏎Grim Duels⏎").sees("`rules grim-duels`");
    let saved = std::fs::read_to_string(
        Home::under(gm.folder.path()).house_rules().join("systems.grim-duels.ron"),
    )
    .unwrap();
    assert!(saved.contains("Opposed") && saved.contains("TornAsunder"), "{saved}");
}

#[test]
fn the_interface_names_no_system() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui");
    let entries = |folder: &std::path::Path| {
        std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path())
            .collect::<Vec<_>>()
    };
    for path in entries(&folder).into_iter().flat_map(|path| [entries(&path), vec![path]].concat())
    {
        let source = std::fs::read_to_string(&path)
            .unwrap_or_default()
            .to_lowercase()
            .replace(['_', '-', ' '], "");
        let named = SYSTEMS.keys().find(|system| source.contains(&system.replace('-', "")));
        assert_eq!(named, None, "{}", path.display());
    }
}

#[test]
fn the_list_colours_every_systems_wound_alike() {
    let colour = |script: &str| {
        let mut gm = Gm::after(script);
        let row = gm.screen().lines().nth(2).unwrap().to_owned();
        let badge = row.find("wound").or(row.find("WP")).or(row.find("shaken")).expect(&row);
        gm.buffer()[(row[..badge].chars().count() as u16, 2)].fg
    };
    let ann = "add Ann hp=90 level=5 con=14 fort=30";
    let harmless = colour(&format!("{ann}\ncondition Ann shaken"));
    let wounded = [
        ("torn-asunder", "wound Ann left-arm mild bludgeoning"),
        ("physician", "injure Ann crushing at=left-hand-bone @chance=1"),
        ("vitality", "set Ann wound-points=2"),
        ("opposed", "wound Ann left-arm lost severed"),
        ("opposed", "damage Ann 40 at=left-arm"),
        ("old-school", "wound Ann left-eye hit struck"),
    ]
    .map(|(rules, harm)| colour(&format!("rules {rules}\n{ann}\n{harm}")));
    assert!(wounded.iter().all(|&it| it == wounded[0] && it != harmless), "{wounded:?}");
}

const WARD: &str = "add Ann hp=40 level=3 con=14 side=party\nadd Doc hp=9 heal=40 side=party features=modern-surgery";

#[test]
fn a_severed_limb_has_a_deadline_and_is_reattached_by_keys() {
    Gm::after(&format!("rules opposed\n{WARD}\nwound Ann left-arm lost severed\ndamage Ann 20"))
        .keys("1t")
        .sees("Left arm severed, black in 14 h")
        .sees("w: reattach")
        .keys("w⏎")
        .sees("Heal +40")
        .keys("⏎10⏎")
        .sees("left arm is reattached");
}

#[test]
fn surgery_is_offered_for_the_wounded_part_and_done_by_keys() {
    let ward = format!("rules physician\n{WARD}\ninjure Ann crushing at=upper-left-leg-bone");
    for keys in ["1tw", "1!oper⏎"] {
        Gm::after(&ward)
            .keys(keys)
            .sees("left leg")
            .sees("surgery here, bone kit, DC 18")
            .keys("⏎")
            .sees("Ann lacks modern-surgery")
            .keys("⏎10⏎")
            .sees("ends");
    }
}

#[test]
fn the_second_editions_screens_have_nothing_of_pathfinders() {
    let mut gm = Gm::after(&format!(
        "rules old-school\n{WARD}\nadd Ogre\ndamage Ann 2 at=left-arm @chance=100"
    ));
    for (keys, shown) in [("1", "Left arm  struck"), ("t", "Left arm useless")] {
        let screen = gm.keys(keys).sees(shown).screen();
        for word in ["Ref", "APL", "CR ", "care now", "w treat"] {
            assert!(!screen.contains(word), "{word} in {screen}");
        }
    }
    gm.keys("q3sbr").sees("vs 16");
}

#[test]
fn a_called_shot_takes_its_manner_before_or_after_the_totals() {
    let fight = "rules opposed\nadd Ann hp=9 side=party\nadd Ogre\ninit Ann 30\ninit Ogre 1\nstart";
    for keys in ["right-arm weak 21 9p⏎", "right-arm⏎weak 21 9p⏎", "right-arm 21 9p weak⏎"]
    {
        Gm::after(fight)
            .keys("2;")
            .sees("against defence +3")
            .sees("maim")
            .keys(keys)
            .sees("10 → 1 hp");
    }
    Gm::after(fight).keys("n1a").sees("2d8+10");
}

#[test]
fn a_critical_can_name_its_column() {
    Gm::after("rules physician\nadd Ogre")
        .keys("x")
        .sees("firearm")
        .keys("22 9p firearm⏎")
        .sees("firearm");
}
