//! Typing and pasting at every pace, on a clock that is only imagined.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use super::input::{EventSource, Input};
use crate::dice::Generator;
use crate::ui::{Keymap, Screen};

const BLOCK: &str = "Bog Imp CR 1\rTiny fey\rAC 14, touch 14, flat-footed 12\rhp 9 (2d6+2)\r\
    Fort +1, Ref +5, Will +3\rMelee bite +5 (1d3–1)\rIt quits the field when it is hurt.\r";

/// Pieces of input, each with the silence before it. After the last the terminal closes.
struct Script {
    pieces: VecDeque<(Duration, String)>,
    /// How long ago the latest piece came.
    waited: std::rc::Rc<std::cell::Cell<Duration>>,
}

fn event(key: char) -> Event {
    Event::Key(match key {
        '\r' => KeyCode::Enter.into(),
        '\t' => KeyCode::Tab.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
        '\x0c' => KeyEvent::new(KeyCode::Char('l'), KeyModifiers::CONTROL),
        'ð' => KeyEvent::new(KeyCode::Char('d'), KeyModifiers::ALT),
        key => KeyCode::Char(key).into(),
    })
}

impl EventSource for Script {
    fn read(&mut self, timeout: Option<Duration>) -> io::Result<Vec<Event>> {
        let (silence, text) = self.pieces.front_mut().ok_or(io::ErrorKind::UnexpectedEof)?;
        if let Some(timeout) = timeout.filter(|timeout| timeout < silence) {
            *silence -= timeout;
            self.waited.set(self.waited.get() + timeout);
            return Ok(Vec::new());
        }
        let events = text.chars().map(event).collect();
        self.pieces.pop_front();
        self.waited.take();
        Ok(events)
    }
}

fn script(pieces: impl IntoIterator<Item = (u64, String)>) -> Script {
    let pieces = pieces.into_iter().map(|(silence, text)| (Duration::from_millis(silence), text));
    Script { pieces: pieces.collect(), waited: Default::default() }
}

/// Each event, and how long it was held after the latest input.
fn played(pieces: impl IntoIterator<Item = (u64, String)>) -> (Vec<Event>, Vec<Duration>) {
    let script = script(pieces.into_iter().chain([(60_000, String::new())]));
    let (waited, mut input) = (script.waited.clone(), Input::new(script));
    std::iter::from_fn(|| Some((input.next_event().ok()?, waited.get()))).unzip()
}

/// After a pause, the text in pieces of `size` that are `gap` milliseconds apart.
fn paced(text: &str, size: usize, gap: u64) -> Vec<(u64, String)> {
    let pieces = text.chars().chunks(size).into_iter().map(String::from_iter).collect_vec();
    [5_000].into_iter().chain(std::iter::repeat(gap)).zip(pieces).collect()
}

fn keys(text: &str) -> Vec<Event> {
    text.chars().map(event).collect()
}

#[test]
fn typing_and_key_repeat_are_never_held() {
    let held_down = "j".repeat(500);
    for (text, gap) in [(BLOCK, 25), (&held_down, 10), ("nnnn5d7\rq", 3)] {
        let (events, waits) = played(paced(text, 1, gap));
        assert_eq!(events, keys(text));
        assert!(waits.iter().all(Duration::is_zero), "{text}");
    }
}

#[test]
fn typing_that_arrives_in_one_piece_is_still_typing() {
    for text in [
        "5d7\r",
        ":damage Brother Anselm 7 type=fire save=reflex dc=15\r",
        "n:set Ann notes=\"She owes the miller a great deal, and he has not forgotten it at all\"\r",
        ":add Orc hp=20 ac=15\r:add Imp hp=9 ac=12\r:start\r",
        "3af\rn5a23 11s, 18 9s 4 fire, 20 7s, 15 6s, 12 5s\rn2x27 17s\rcsh3\rnn1h2d8+3\r4d8d6 fire r15\r",
        "pOlivia 44 ac18 con14\rBrother Anselm 38\rWren 27\rAda 30\rBo 12\r\r",
        "enotes\r\x1b\x1b?how do I grapple\x1b",
        &"n".repeat(3_000),
        &"1d1\r".repeat(400),
    ] {
        assert_eq!(played(paced(text, 4096, 0)).0, keys(text), "{text}");
    }
}

#[test]
fn a_link_that_stalls_at_random_makes_no_paste_of_play() {
    let turns = ["n", "3af\r", "5a23 11s\r", "Ad7 fire\r", "csh3\r", ":wait 1h\r", "u", "h2d8\r"];
    let mut dice = Generator::seed_from_u64(12);
    let mut piece = |_| {
        let count = dice.random_range(1..8);
        let text: String = (0..count).map(|_| turns[dice.random_range(..turns.len())]).collect();
        // What was typed during the stall, at twelve keys a second.
        (text.len() as u64 * 83, text)
    };
    let pieces = (0..500).map(&mut piece).collect_vec();
    let typed: String = pieces.iter().map(|(_, text)| &**text).collect();
    assert_eq!(played(pieces).0, keys(&typed));
}

#[test]
fn text_is_one_paste_whatever_its_line_ends_and_however_it_is_cut() {
    let texts = [BLOCK.into(), BLOCK.replace('\r', "\n"), BLOCK.replace('\r', "\r\n")];
    for text in texts.into_iter().chain([format!("## {BLOCK}"), BLOCK.repeat(300)]) {
        for (size, gap) in [(4096, 0), (64, 1), (16, 60), (3, 10)] {
            assert_eq!(played(paced(&text, size, gap)).0, [Event::Paste(text.clone())], "{size}");
        }
        // The first character cannot be told from a key. The paste has it too.
        for gap in [0, 1, 12] {
            let first = event(text.chars().next().unwrap());
            assert_eq!(played(paced(&text, 1, gap)).0, [first, Event::Paste(text.clone())]);
        }
    }
}

#[test]
fn short_texts_are_pastes_too() {
    for text in [
        "Imp\rAC 12\rhp 11",
        "Name\tHP\tAC\rAsh\t5\t12",
        "The queen is not amused",
        "Str 11, Dex 15, Con 12, Int 10, Wis 9, Cha 6",
    ] {
        assert_eq!(played(paced(text, 4096, 0)).0, [Event::Paste(text.into())], "{text}");
    }
    let paged = format!("{BLOCK}\x0c{BLOCK}");
    assert_eq!(played(paced(&paged, 4096, 0)).0, [Event::Paste(BLOCK.repeat(2))]);
}

#[test]
fn the_stalled_end_of_a_paste_joins_it_and_the_next_key_does_not() {
    let after = |gap, text: &str| played([(5_000, BLOCK.into()), (gap, text.into())]).0;
    let paste = Event::Paste(BLOCK.into());
    let whole = Event::Paste(format!("{BLOCK}Speed 20\r"));
    assert_eq!(after(600, "Speed 20\r"), [paste.clone(), whole]);
    assert_eq!(after(300, "\r"), [paste.clone(), event('\r')]);
    assert_eq!(after(10, "\x1b"), [paste, event('\x1b')]);
}

#[test]
fn keys_typed_during_slow_work_wait_unless_esc_abandons_it() {
    let window = Arc::new(Keymap::default()).keys(Screen::Window, false);
    let during = |typed: &str| {
        let mut input = Input::new(script([(0, typed.into())]));
        (
            input.take_close(&window).unwrap(),
            std::iter::from_fn(|| input.next_event().ok()).collect_vec(),
        )
    };
    assert_eq!(during("nd7"), (false, keys("nd7")));
    assert_eq!(during("nn\x1bh"), (true, keys("h")));
    assert_eq!(during("nð7"), (true, keys("d7")));
    assert_eq!(during(BLOCK), (false, vec![Event::Paste(BLOCK.into())]));
}
