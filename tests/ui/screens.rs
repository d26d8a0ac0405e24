//! How the screen looks. `cargo insta review` shows a change.

use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::gm::{Gm, SKIRMISH};

/// The example with four kinds of body, and Olivia selected.
pub fn at_the_mill() -> Gm {
    let mut gm = Gm::arriving();
    gm.keys("j⏎1");
    gm
}

/// The first example, on the dragon's turn.
pub fn at_ash_hollow() -> Gm {
    let mut gm = Gm::arriving();
    gm.keys("⏎").settles();
    gm
}

#[test]
fn at_each_size() {
    let mut gm = at_the_mill();
    for size in [(80, 24), (160, 50), (44, 14)] {
        gm.size = size;
        assert_snapshot!(format!("mill_{}x{}", size.0, size.1), gm.screen());
    }
}

#[test]
fn a_monsters_turn_at_each_size() {
    for size in [(80, 24), (100, 30), (160, 50), (60, 40)] {
        let mut gm = at_ash_hollow();
        gm.size = size;
        assert_snapshot!(format!("dragon_{}x{}", size.0, size.1), gm.settles().screen());
    }
}

#[test]
fn help_opens_with_a_handful_of_keys() {
    let mut gm = at_ash_hollow();
    assert_snapshot!("help", gm.keys("?").screen());
    gm.keys("↑⏎").sees("First aid").keys("⎋?retr").sees(":retract");
}

#[test]
fn a_beasts_eleven_parts_fit_folded_and_open() {
    let mut gm = at_the_mill();
    assert_snapshot!("spider_folded", gm.keys("8").screen());
    assert_snapshot!("spider_open", gm.keys("g").screen());
}

#[test]
fn first_use() {
    let mut gm = Gm::arriving();
    assert_snapshot!("picker", gm.screen());
    assert_snapshot!("empty", gm.keys("n⏎").screen());
}

#[test]
fn wide_and_combining_characters_keep_the_columns_straight() {
    let mut gm =
        Gm::after("add 赤鬼赤鬼赤鬼赤鬼赤鬼 hp=33\nadd \"E\u{301}lodie 🔥\" hp=33\nadd Bo hp=33");
    let screen = gm.screen();
    let columns: Vec<_> =
        screen.lines().filter_map(|line| Some(line[..line.find("33/33")?].width())).collect();
    assert_eq!(columns, [columns[0]; 3]);
    assert!(screen.lines().filter(|line| line.starts_with('│')).all(|line| line.width() == 80));
}

#[test]
fn without_colour_the_selection_still_shows() {
    let mut gm = at_the_mill();
    gm.view.settings.appearance.colorless = true;
    let buffer = gm.buffer();
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    let reversed = buffer.content.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert!(reversed.map(|cell| cell.symbol()).collect::<String>().starts_with("Olivia"));
}

#[test]
fn an_escape_sequence_in_users_text_never_reaches_a_cell() {
    let mut gm = Gm::after("add Ann hp=5 notes=\"\u{1b}[2J\u{9b}31m boo\"");
    gm.size = (160, 50);
    gm.sees("boo");
    assert!(!gm.buffer().content.iter().any(|cell| cell.symbol().contains(char::is_control)));
}

#[test]
fn a_long_turn_summary_is_seen_whole() {
    let burdens = ["entangled", "prone", "staggered", "deafened", "fatigued"]
        .map(|it| format!("condition Troll-kin {it}\n"));
    let mut gm = Gm::after(&format!("{SKIRMISH}bleed Troll-kin 1\n{}", burdens.concat()));
    gm.keys("n").sees("Troll-kin's turn").sees("Troll-kin (fatigued)");
}
