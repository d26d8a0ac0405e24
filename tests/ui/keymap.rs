//! Every screen's keys can be rebound, and whatever names a key follows.

use std::sync::Arc;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use itertools::Itertools;
use strum::EnumCount;
use woundbook::ui::{KeyAction, Keymap, Screen, View};

use super::gm::{Gm, SKIRMISH};
use super::settings::with;

fn press(gm: &mut Gm, code: KeyCode, modifiers: KeyModifiers) -> &mut Gm {
    gm.view.handle(Event::Key(KeyEvent::new(code, modifiers)));
    gm
}

fn function(gm: &mut Gm, number: u8) -> &mut Gm {
    press(gm, KeyCode::F(number), KeyModifiers::NONE)
}

#[test]
fn every_screen_has_defaults_and_none_of_them_hides_another() {
    let keymap = Arc::new(Keymap::default());
    assert_eq!(keymap.all_sections().count(), Screen::COUNT);
    for ((screen, section), in_fight) in keymap.all_sections().cartesian_product([false, true]) {
        let keys = keymap.keys(screen, in_fight);
        for row in section.keys.iter().filter(|it| it.holds(in_fight)) {
            let does = Some(&row.does).filter(|it| **it != woundbook::ui::KeyAction::Fixed);
            assert!(row.keys().all(|key| keys.action(key) == does), "{}", row.key);
            assert!(keys.shortcuts().iter().any(|it| it.does == row.does), "{:?}", row.does);
            assert!(!keys.fill(&row.doc).contains(['{', '(']), "{}", row.doc);
        }
    }
}

#[test]
fn the_manuals_settings_work_as_it_says() {
    let manual = include_str!("../../docs/settings.md");
    let mut examples = manual.split("```").filter_map(|it| it.strip_prefix("ron settings.ron"));
    let mut gm = with(examples.next().unwrap());
    assert_eq!(gm.keys("n]").state()["active"], "Troll-kin");
    assert!(function(&mut gm, 5).creature("Troll-kin")["hp"].as_i64() < Some(60));
    press(&mut gm, KeyCode::Char('b'), KeyModifiers::CONTROL).sees(":buff Troll-kin bless for=");

    let mut gm = with(examples.next().unwrap());
    gm.keys("d3⏎[").sees("z retract this alone").keys("x").sees("Looking 1 back");
    press(&mut gm, KeyCode::Char('g'), KeyModifiers::CONTROL).sees("n next");
    gm.keys("ztd").sees("Day 2");
}

#[test]
fn no_screen_names_a_key_that_has_been_rebound() {
    let mut gm = with(
        r#"(keys: [
            (on: Window, key: "enter esc up down", does: Nothing),
            (on: Window, key: "f2", does: Accept),
            (on: Window, key: "f3", does: Close),
            (on: Window, key: "f4", does: Move(-1)),
            (on: Window, key: "f5", does: Move(1)),
            (on: Prompt, key: "f6", does: Rule),
        ])"#,
    );
    gm.size = (130, 40);
    let mut seen = String::new();
    // `!` is F2, and `~` is F3.
    let fight = "a~2a~3;~a!~~'~f~b~p~+~e~,~?~:~g~v~l~[~o~1sr5!~~n1af!~~";
    for key in format!("{fight}zta~t~c~w~?~~").chars() {
        match key {
            '!' => function(&mut gm, 2),
            '~' => function(&mut gm, 3),
            key => gm.keys(&key.to_string()),
        };
        let screen = gm.screen();
        for stale in
            ["⏎", "esc ", "↑↓", "↑ re", "↑ asks", "? the rule", "{A", "{M", "{P", "(no key)"]
        {
            assert!(!screen.contains(stale), "`{stale}` after `{key}`:\n{screen}");
        }
        seen += &screen;
    }
    for named in
        ["f2 rolls", "f4 f5 choose", "f3 now", "f2 to roll", "f6 the rule", "f2 would mean"]
    {
        assert!(seen.contains(named), "{named}");
    }
    gm.keys("1d3⏎⎋").sees("Damage 1 Mira: 3");
}

#[test]
fn each_screens_handler_hints_and_help_follow_its_own_keys() {
    let mut gm = with(
        r#"(keys: [
            (key: "f1", does: Rewind),
            (key: "f9", does: Form),
            (on: Picker, key: "+", does: New),
            (on: Recovery, key: "x", does: Prompt(FirstAid)),
            (on: Grid, key: "-", does: ClearPart),
            (on: Import, key: "=", does: ToggleParty),
            (on: Prompt, key: "ctrl-x", does: Edit(DeleteLine)),
        ])"#,
    );
    gm.keys("?older").sees("f1 finds an older mistake").keys("⎋+Zed 9").sees("added, f9 opens");
    press(&mut gm, KeyCode::Char('x'), KeyModifiers::CONTROL).sees("type to search");
    gm.keys("⎋1g⏎").sees("- clear the part");
    assert_eq!(gm.creature("Mira")["wounds"].as_array().unwrap().len(), 1);
    assert!(gm.keys("-").creature("Mira")["wounds"].as_array().unwrap().is_empty());
    gm.paste("Imp\nAC 12\nhp 11").sees("= party").keys("=⏎⏎");
    assert_eq!(gm.creature("Imp")["side"], "party");
    gm.keys(":wound Mira torso mild slashing⏎zt").sees("x: first aid").sees("x first aid");
    gm.keys("?").sees("x a            First aid").keys("⎋x").sees("First aid for");
    gm.keys("⎋2w").sees("nothing that a healer can treat");
    gm.keys("⎋⎋?until everybody").sees("is fit (recovery)");
    gm.keys("⎋o")
        .sees("+ new")
        .keys("?")
        .sees("+ n            Start")
        .keys("+")
        .sees("Name the new");
}

#[test]
fn a_screens_own_key_beats_one_that_works_everywhere_and_alt_is_kept_where_it_is_bound() {
    let mut gm = with(
        r#"(keys: [(key: "ctrl-z", does: Run("undo")), (key: "alt-d", does: Run("damage {} 5"))])"#,
    );
    assert_eq!(press(&mut gm, KeyCode::Char('d'), KeyModifiers::ALT).creature("Mira")["hp"], 35);
    press(&mut gm, KeyCode::Char('z'), KeyModifiers::CONTROL);
    assert_eq!(gm.creature("Mira")["hp"], 40);
    assert_eq!(gm.keys("h").view.keys().action("ctrl-z"), Some(&KeyAction::Suspend));
    press(&mut gm, KeyCode::Char('d'), KeyModifiers::ALT).sees("Damage 1 Mira");
}

#[test]
fn braces_in_a_name_stay_text() {
    Gm::after(&format!("{SKIRMISH}set Idol name={{Accept}}")).keys("5d").sees("Damage 5 {Accept}");
}
