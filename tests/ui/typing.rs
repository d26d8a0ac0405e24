//! Keys as each kind of terminal reports them, and text with line breaks.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use woundbook::ui::View;

use super::gm::{Gm, SKIRMISH};

fn press(gm: &mut Gm, code: KeyCode, modifiers: KeyModifiers) -> &mut Gm {
    gm.view.handle(Event::Key(KeyEvent::new(code, modifiers)));
    gm
}

#[test]
fn esc_that_arrives_with_any_key_closes_the_prompt_and_the_key_counts() {
    let keys = (' '..='~').map(KeyCode::Char).chain([KeyCode::Enter, KeyCode::Tab]);
    let (mut together, mut apart) = (Gm::after(SKIRMISH), Gm::after(SKIRMISH));
    // The picker would list each one's own folder, and `#` would show its own address.
    for key in keys.filter(|&key| !matches!(key, KeyCode::Char('o' | '#'))) {
        press(together.keys("⎋⎋h5"), key, KeyModifiers::ALT);
        press(apart.keys("⎋⎋h5⎋"), key, KeyModifiers::NONE);
        assert_eq!(together.screen(), apart.screen(), "{key}");
    }
}

#[test]
fn altgr_types_its_letter_with_or_without_shift() {
    let (mut gm, altgr) = (Gm::after(""), KeyModifiers::CONTROL | KeyModifiers::ALT);
    press(gm.keys("p"), KeyCode::Char('Ł'), altgr | KeyModifiers::SHIFT);
    press(&mut gm, KeyCode::Char('ę'), altgr).keys("k 12⏎⏎");
    assert_eq!(gm.creature("Łęk")["hp"], 12);
    press(&mut gm, KeyCode::Char('@'), altgr | KeyModifiers::SHIFT).keys("d2⏎");
    assert_eq!(gm.creature("Łęk")["hp"], 10);
}

#[test]
fn notes_keep_their_line_breaks_and_take_new_ones() {
    let notes = |gm: &Gm| gm.encounter().creatures.iter().next().unwrap().sheet.notes.clone();
    let mut gm = Gm::after("add Ann hp=9");
    gm.keys("enotes⏎").paste("Owes the miller.\r\nFears \"dogs\" && geese.").keys("⏎");
    assert_eq!(notes(&gm), "Owes the miller.\nFears \"dogs\" && geese.");

    gm.keys("⏎").sees("miller.⏎Fears").keys("⌫!");
    press(&mut gm, KeyCode::Char('j'), KeyModifiers::CONTROL).keys("Left-handed⏎");
    let mut gm = gm.returning();
    assert_eq!(notes(&gm), "Owes the miller.\nFears \"dogs\" && geese!\nLeft-handed");
    gm.keys("u");
    assert_eq!(notes(&gm), "Owes the miller.\nFears \"dogs\" && geese.");
}
