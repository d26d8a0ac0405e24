//! Whether keys that came all at once are a paste.
//!
//! Speed alone does not say: a stalled link, key repeat and `tmux send-keys` all deliver typing in
//! one piece. So a paste must also be longer than such typing, or read like text.

use crossterm::event::{Event, KeyCode, KeyModifiers};
use itertools::Itertools;

use crate::{command, import};

/// Ten seconds of very fast typing.
const MOST_TYPED: usize = 120;
/// However long they go on, so few different keys are keys held down or repeated.
const MOST_REPEATED: usize = 12;
const FEWEST_SIGNS_OF_TEXT: usize = 4;

/// The character that this key stands for in pasted text.
pub fn character(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Enter, _) => Some('\r'),
        (KeyCode::Tab, _) => Some('\t'),
        (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (_, KeyModifiers::CONTROL | KeyModifiers::ALT) => None,
        (code, _) => code.as_char(),
    }
}

/// Whether a text often begins with this, and typing seldom goes straight on from it.
pub fn is_opening(first: char) -> bool {
    first.is_uppercase() || "#*<".contains(first)
}

pub fn is_paste(events: &[Event]) -> bool {
    let text: String = events.iter().filter_map(character).collect();
    // Esc, Backspace and arrows come from a keyboard. Text has only a stray control character.
    if (events.len() - text.chars().count()) * 20 > events.len() {
        return false;
    }
    let lines = text.split(['\r', '\n']).map(before_command).collect_vec();
    let rest = lines.join("\n");
    let is_long =
        || rest.chars().count() > MOST_TYPED && rest.chars().unique().count() > MOST_REPEATED;
    is_long()
        || lines.iter().map(|line| signs_of_text(line)).sum::<usize>() >= FEWEST_SIGNS_OF_TEXT
        || (rest.trim().contains('\n') && import::read_text(&rest).is_ok())
}

/// A line without the `:` command that ends it. That is typing, whatever its length.
fn before_command(line: &str) -> &str {
    let is_command =
        |rest: &str| rest.split(' ').next().is_some_and(|it| command::verb(it).is_ok());
    line.split_once(':').filter(|(_, rest)| is_command(rest)).map_or(line, |(keys, _)| keys)
}

/// Words side by side, and commas before words. What is typed at a prompt has few of either.
fn signs_of_text(line: &str) -> usize {
    let is_word = |word: &str| {
        let word = word.trim_end_matches([',', '.', ';', ':', '!', '?']);
        !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || "'’".contains(c))
    };
    let pairs = line.split(' ').map(is_word).tuple_windows().filter(|&(one, next)| one && next);
    let items = line.split(',').skip(1).filter_map(|item| item.trim_start().chars().next());
    pairs.count() + items.filter(|first| !first.is_ascii_digit()).count()
}
