//! Keys from a Windows console, which reports presses and releases, and marks no paste.
//!
//! It is plain crossterm, so the tests compile it on every system.
#![cfg_attr(unix, expect(dead_code))]

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind};

use super::input::EventSource;

/// How long to look for more after a key that no finger pressed.
const REST_OF_PASTE: Duration = Duration::from_millis(5);

#[derive(Default)]
pub struct Console {
    last_pressed: Option<KeyCode>,
}

impl Console {
    pub fn open() -> io::Result<Self> {
        Ok(Self::default())
    }

    /// Leaves out the releases. A pasted character that the keyboard lacks, such as the dash in
    /// `–2`, is reported as a release alone, and that is kept.
    fn presses(&mut self, events: Vec<Event>) -> Vec<Event> {
        let is_burst = events.len() > 2;
        let press = |event| match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => {
                let was_pressed = self.last_pressed.take() == Some(key.code);
                let is_foreign = key.code.as_char().is_some_and(|c| !c.is_ascii());
                (is_burst && is_foreign && !was_pressed).then(|| Event::Key(key.code.into()))
            }
            Event::Key(key) => {
                self.last_pressed = Some(key.code);
                Some(event)
            }
            Event::Resize(..) | Event::Paste(_) => Some(event),
            _ => None,
        };
        events.into_iter().filter_map(press).collect()
    }
}

impl EventSource for Console {
    fn read(&mut self, timeout: Option<Duration>) -> io::Result<Vec<Event>> {
        while timeout.map_or(Ok(true), event::poll)? {
            let mut events = vec![event::read()?];
            // A typed key is released some time after its press, and a pasted one at once.
            let wait = |count| if count == 2 { REST_OF_PASTE } else { Duration::ZERO };
            while events.len() < 4096 && event::poll(wait(events.len()))? {
                events.push(event::read()?);
            }
            let presses = self.presses(events);
            if !presses.is_empty() {
                return Ok(presses);
            }
        }
        Ok(Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};

    use super::*;

    #[test]
    fn each_pasted_character_counts_once_and_a_dead_key_not_at_all() {
        let event = |c, kind| {
            Event::Key(KeyEvent::new_with_kind(KeyCode::Char(c), KeyModifiers::NONE, kind))
        };
        let (down, up) = (|c| event(c, KeyEventKind::Press), |c| event(c, KeyEventKind::Release));
        let mut console = Console::default();
        assert_eq!(console.presses(vec![up('´')]), []);
        assert_eq!(console.presses(vec![down('é')]), [down('é')]);
        let rest = vec![up('é'), up('–'), down('2'), up('2')];
        assert_eq!(console.presses(rest), [down('–'), down('2')]);
    }
}
