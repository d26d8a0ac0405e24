//! The GM's own keys and colours.

use std::fs;

use ratatui::style::Color;
use woundbook::store::Home;

use super::gm::{Gm, SKIRMISH};

pub fn with(settings: &str) -> Gm {
    let gm = Gm::after(SKIRMISH);
    let path = Home::under(gm.folder.path()).settings();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, settings).unwrap();
    gm.returning()
}

#[test]
fn own_keys_patch_the_defaults_and_help_follows() {
    let mut gm = with(
        "\u{feff}(keys: [\r\n(key: \"]\", when: Fight, does: Run(\"next\")),\r\n(key: \"n\", does: Nothing),\r\n\
         (key: \"[\", does: Run(\"damage {} 3 type=fire\"))])",
    );
    assert_eq!(gm.keys("n").state()["active"], "Mira");
    gm.keys("][").sees("] next");
    assert_eq!(gm.creature("Troll-kin")["hp"], 57);
    gm.keys("?type=fire").sees("[            :damage {} 3 type=fire");
}

#[test]
fn a_mistake_is_shown_with_its_place_and_the_defaults_stand() {
    for (settings, reason) in [
        ("(keys: [\n(key: \"[\", does: Run(\"nxt\"))])", "did you mean `next`"),
        ("(keys: [\n(key: \"K\", does: Help)])", "tag"),
        ("(keys: [\n(key: \"shift\", does: Help)])", "no key"),
        ("(keys: [\n(on: Rewind, key: \"z\", does: Run(\"end\"))])", "cannot be bound on `Rewind`"),
        ("(keys: [\n(on: Window, key: \"z\", does: Close)])", "could not be typed"),
        ("(keys: [\n(on: Pickr, key: \"z\", does: Close)])", "Pickr"),
        ("(\ncolors: {Harm: \"blod\"})", "no colour"),
        ("(\nasci: true)", "asci"),
    ] {
        let mut gm = with(settings);
        gm.size = (300, 24);
        assert_eq!(gm.sees("line 2").sees(reason).keys("n").state()["active"], "Troll-kin");
    }
}

#[test]
fn colours_are_replaced_and_ascii_is_plain_on_every_screen() {
    let mut gm = with("(ascii: true, colors: {Accent: \"#102030\"})");
    gm.size = (160, 50);
    assert!(gm.buffer().content.iter().any(|cell| cell.fg == Color::Rgb(0x10, 0x20, 0x30)));
    for keys in ["5x30 9s⏎", "g", "⎋d4", "⎋?", "⎋+", "⎋e", "⎋,", "⎋v", "⎋:", "⎋o"]
    {
        let screen = gm.keys(keys).screen();
        assert!(screen.is_ascii(), "{screen}");
    }
}
