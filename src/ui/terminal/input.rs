//! The keys in order, with a paste that the terminal did not mark gathered into one event.
//!
//! A key that comes by itself is never kept waiting. Keys that come faster than fingers move are
//! held until they stop, and [`paste::is_paste`] then says what they were.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::Event;
use itertools::Itertools;

use super::paste::{self, character};
use crate::import::LARGEST_FILE;
use crate::ui::{KeyAction, Keys, keymap};

/// Nobody types a key as soon as this after the last one was drawn.
const AT_ONCE: Duration = Duration::from_millis(2);
/// The silence that ends a burst of keys.
const PAUSE: Duration = Duration::from_millis(20);
/// The silence that ends a text, which a terminal or a link may deliver in pieces.
const LONG_PAUSE: Duration = Duration::from_millis(100);
/// How long after a paste a further piece is still part of it.
const STALL: Duration = Duration::from_secs(1);
/// The fewest keys in such a piece. Fewer are the GM's next keys.
const PIECE: usize = 8;
/// More keys than this that are no paste will not become one.
const MOST_HELD: usize = 256;

pub trait EventSource {
    /// All that has arrived, after waiting so long for any of it. `None` waits for ever.
    fn read(&mut self, timeout: Option<Duration>) -> io::Result<Vec<Event>>;
}

pub struct Input<S> {
    source: S,
    ready: VecDeque<Event>,
    /// Read during slow work, and not yet looked over for a paste.
    typed_ahead: Vec<Event>,
    previous: Previous,
}

/// What was handed out last, since what comes next may show that it was the start of a paste.
#[derive(Default)]
enum Previous {
    #[default]
    Other,
    Character(char),
    Paste(String),
}

impl<S: EventSource> Input<S> {
    pub fn new(source: S) -> Self {
        Self { source, ready: VecDeque::new(), typed_ahead: Vec::new(), previous: Previous::Other }
    }

    pub fn next_event(&mut self) -> io::Result<Event> {
        loop {
            match self.ready.pop_front() {
                Some(event) => return Ok(event),
                None => self.gather()?,
            }
        }
    }

    /// During slow work: whether the key that closes has been pressed. The keys before it are
    /// dropped, since they were typed for work that would finish. Otherwise they wait their turn.
    pub fn take_close(&mut self, keys: &Keys) -> io::Result<bool> {
        self.typed_ahead.extend(self.source.read(Some(Duration::ZERO))?);
        let closes = |event: &Event| {
            let key = event.as_key_press_event().map(keymap::name).unwrap_or_default();
            keys.action(keys.after_escape(&key).map_or(&key, |_| "esc")) == Some(&KeyAction::Close)
        };
        let Some(index) = self.ready.iter().chain(&self.typed_ahead).position(closes) else {
            return Ok(false);
        };
        self.ready.extend(self.typed_ahead.drain(..));
        // Esc and a key that arrive together are read as Alt and that key.
        let escape = self.ready.drain(..=index).next_back().and_then(|it| it.as_key_event());
        if let Some(key) = escape.filter(|&it| keys.after_escape(&keymap::name(it)).is_some()) {
            self.ready.push_front(Event::Key(key.code.into()));
        }
        Ok(true)
    }

    fn gather(&mut self) -> io::Result<()> {
        let mut previous = std::mem::take(&mut self.previous);
        let soon = match previous {
            Previous::Paste(_) => STALL,
            Previous::Character(first) if paste::is_opening(first) => PAUSE,
            _ => AT_ONCE,
        };
        let mut burst = std::mem::take(&mut self.typed_ahead);
        if burst.is_empty() {
            burst = self.source.read(Some(soon))?;
        }
        let came_at_once = !burst.is_empty();
        if !came_at_once {
            (burst, previous) = (self.source.read(None)?, Previous::Other);
        }
        if (came_at_once || burst.len() > 1) && self.grows_into_paste(&mut burst, &previous) {
            self.finish_paste(&burst, previous);
            return Ok(());
        }
        if let [only] = &burst[..] {
            self.previous = character(only).map_or(Previous::Other, Previous::Character);
        }
        self.ready.extend(burst);
        Ok(())
    }

    /// What comes in time. A terminal that has closed is noticed once the held keys are played.
    fn more(&mut self, timeout: Duration) -> Vec<Event> {
        self.source.read(Some(timeout)).unwrap_or_default()
    }

    /// Adds to the burst until it stops, or shows itself to be a paste.
    fn grows_into_paste(&mut self, burst: &mut Vec<Event>, previous: &Previous) -> bool {
        let lead = if let Previous::Character(lead) = previous { Some(*lead) } else { None };
        loop {
            let text = lead.into_iter().chain(burst.iter().filter_map(character)).collect_vec();
            if (matches!(previous, Previous::Paste(_)) && text.len() >= PIECE)
                || paste::is_paste(burst)
            {
                return true;
            }
            if burst.len() > MOST_HELD || burst.last().and_then(character).is_none() {
                return false;
            }
            // A key that is held down must not be kept until it is let go. Text can open with `###`.
            let is_opening = text.first().is_some_and(|&first| paste::is_opening(first));
            let is_repeat = text.len() > if is_opening { 4 } else { 1 } && text.iter().all_equal();
            let mut more = self.more(if is_repeat { AT_ONCE } else { PAUSE });
            let mut goes_on = !more.is_empty();
            if !goes_on && text.len() >= PIECE && is_opening {
                more = self.more(LONG_PAUSE - PAUSE);
                goes_on = more.len() >= PIECE;
            }
            burst.append(&mut more);
            if !goes_on {
                return false;
            }
        }
    }

    fn finish_paste(&mut self, start: &[Event], previous: Previous) {
        let mut text: String = start.iter().filter_map(character).collect();
        let mut more = self.more(LONG_PAUSE);
        while more.iter().any(|event| character(event).is_some()) {
            // The rest of one that is too large is still read, so that none of it runs as keys.
            let has_room = text.len() <= LARGEST_FILE;
            text.extend(more.iter().filter_map(character).filter(|_| has_room));
            more = self.more(LONG_PAUSE);
        }
        // Several lines are previewed afresh. One line goes into a prompt, which has its start.
        let has_lines = |text: &str| text.trim().contains(['\r', '\n']);
        match previous {
            Previous::Character(lead) if has_lines(&text) => text.insert(0, lead),
            Previous::Paste(earlier) if has_lines(&earlier) => text.insert_str(0, &earlier),
            _ => {}
        }
        self.ready.push_back(Event::Paste(text.clone()));
        self.previous = if more.is_empty() { Previous::Paste(text) } else { Previous::Other };
        self.ready.extend(more);
    }
}
