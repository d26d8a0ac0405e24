//! Keys from a Unix terminal, which sends bytes.
//!
//! Esc is both a key and the first byte of other keys. crossterm loses what follows an Esc that
//! turns out to be the key, so the bytes are cut into keys here, and a library names each.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use filedescriptor::{POLLIN, poll, pollfd};

use super::input::EventSource;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How long to wait for the rest of a key, and for the rest of a bracketed paste.
const REST_OF_KEY: Duration = Duration::from_millis(50);
const REST_OF_PASTE: Duration = Duration::from_secs(10);

pub struct Tty {
    file: File,
    unread: VecDeque<u8>,
}

impl Tty {
    pub fn open() -> io::Result<Self> {
        let file = match io::stdin() {
            stdin if stdin.is_terminal() => stdin.as_fd().try_clone_to_owned()?.into(),
            _ => File::open("/dev/tty")?,
        };
        Ok(Self { file, unread: VecDeque::new() })
    }

    /// Adds to `unread` what comes in time, and says whether anything did.
    fn fill(&mut self, timeout: Option<Duration>) -> io::Result<bool> {
        let mut wanted = [pollfd { fd: self.file.as_raw_fd(), events: POLLIN, revents: 0 }];
        // This `poll` works on macOS too, where the system's own refuses terminals.
        match poll(&mut wanted, timeout) {
            Ok(0) => return Ok(false),
            Ok(_) => {}
            Err(filedescriptor::Error::Poll(cause) | filedescriptor::Error::Io(cause))
                if cause.kind() == ErrorKind::Interrupted =>
            {
                return self.fill(timeout);
            }
            Err(error) => return Err(io::Error::other(error)),
        }
        let mut bytes = [0; 4096];
        let count = self.file.read(&mut bytes)?;
        self.unread.extend(&bytes[..count]);
        if count == 0 { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(true) }
    }

    /// An unread byte, which may still be on its way.
    fn peek(&mut self, index: usize, timeout: Duration) -> Option<u8> {
        while self.unread.len() <= index && self.fill(Some(timeout)).unwrap_or(false) {}
        self.unread.get(index).copied()
    }

    /// Where the character that starts at `start` ends.
    fn end_of_character(&mut self, start: usize) -> usize {
        let end = start + self.unread[start].leading_ones().clamp(1, 4) as usize;
        let is_cut = |&index: &usize| !matches!(self.peek(index, REST_OF_KEY), Some(0x80..0xc0));
        (start + 1..end).find(is_cut).unwrap_or(end)
    }

    /// Where the sequence that starts with Esc and `[` or `O` ends, if a terminal might send it.
    fn end_of_sequence(&mut self) -> Option<usize> {
        let is_csi = self.unread[1] == b'[';
        for index in 2..16 {
            match self.peek(index, REST_OF_KEY)? {
                b'0'..=b'9' | b';' if is_csi => {}
                // The Linux console's F1 to F5.
                b'[' if is_csi && index == 2 => {}
                b'A'..=b'Z' => return Some(index + 1),
                b'~' | b'$' | b'^' | b'u' if index > 2 => return Some(index + 1),
                _ => break,
            }
        }
        None
    }

    /// How many of the unread bytes make the next key. Esc and a character make Alt and that
    /// character, which the keymap parts again unless Alt is meant.
    fn key_length(&mut self, follows_key: bool) -> usize {
        if self.unread[0] != ESC {
            return self.end_of_character(0);
        }
        // An Esc that comes by itself is the key, and is not kept waiting.
        let second =
            if follows_key { self.peek(1, REST_OF_KEY) } else { self.unread.get(1).copied() };
        match second {
            Some(b'[' | b'O') => self.end_of_sequence().unwrap_or(2),
            Some(b'\r' | b'\t' | b' '..) => self.end_of_character(1),
            _ => 1,
        }
    }

    fn rest_of_paste(&mut self) -> String {
        let mut bytes = Vec::new();
        while !bytes.ends_with(PASTE_END) && self.peek(0, REST_OF_PASTE).is_some() {
            bytes.extend(self.unread.pop_front());
        }
        String::from_utf8_lossy(bytes.strip_suffix(PASTE_END).unwrap_or(&bytes)).into_owned()
    }
}

impl EventSource for Tty {
    fn read(&mut self, timeout: Option<Duration>) -> io::Result<Vec<Event>> {
        let mut events = Vec::new();
        self.fill(timeout)?;
        while !self.unread.is_empty() {
            let length = self.key_length(!events.is_empty());
            let key: Vec<_> = self.unread.drain(..length).collect();
            events.extend(match key[..] {
                _ if key == PASTE_START => Some(Event::Paste(self.rest_of_paste())),
                // The library would wait for these to go on.
                [ESC, second @ (b'[' | b'O')] => {
                    Some(Event::Key(KeyEvent::new(KeyCode::Char(second.into()), KeyModifiers::ALT)))
                }
                _ => (terminput::Event::parse_from(&key).ok().flatten())
                    .and_then(|event| terminput_crossterm::to_crossterm(event).ok()),
            });
        }
        Ok(events)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::fd::OwnedFd;

    use itertools::Itertools;

    use super::*;
    use crate::ui::keymap;

    fn keys(bytes: &[u8]) -> String {
        let (reader, mut writer) = io::pipe().unwrap();
        writer.write_all(bytes).unwrap();
        drop(writer);
        let mut tty = Tty { file: OwnedFd::from(reader).into(), unread: VecDeque::new() };
        let name = |event| match event {
            Event::Key(key) => keymap::name(key),
            other => format!("{other:?}"),
        };
        std::iter::from_fn(|| tty.read(None).ok()).flatten().map(name).join(" ")
    }

    #[test]
    fn no_key_is_lost_beside_an_esc() {
        for (bytes, wanted) in [
            ("\x1b", "esc"),
            ("\x1bd7\r", "alt-d 7 enter"),
            ("\x1b\x1b\x1b", "esc esc esc"),
            ("\x1b[", "alt-["),
            ("\x1b[x", "alt-[ x"),
            ("\x1b[[[", "alt-[ [ ["),
            ("\x1b[3x", "alt-[ 3 x"),
            ("\x1b[\x1b[D", "alt-[ left"),
            ("\x1b\x1b[A", "esc up"),
            ("\x1b\x1bOB", "esc down"),
            ("\x1bOd7", "alt-O d 7"),
            ("\x1b\x03", "esc ctrl-c"),
            ("\x1bé赤", "alt-é 赤"),
            ("\x1b[6~\x1b[1;5D\x1b[Z\x1b[[A\x1b[15~", "pagedown ctrl-left backtab f1 f5"),
            // A key that has no name does not run as the characters that it is made of.
            ("\x1b[99~\x1b[En", "n"),
            ("\x1b\x1b[200~q\x1b[A\r\x1b[201~n", r#"esc Paste("q\u{1b}[A\r") n"#),
        ] {
            assert_eq!(keys(bytes.as_bytes()), wanted, "{bytes:?}");
        }
    }

    #[test]
    fn a_broken_character_costs_no_other() {
        assert_eq!(keys(b"a\xe9b\xff\x80c"), "a b c");
    }

    #[test]
    fn a_key_or_a_paste_that_is_cut_by_a_read_is_still_one() {
        for padding in 4070..4096 {
            let bytes = "n".repeat(padding) + "赤\x1b[6~\x1b[200~é\x1b[201~";
            assert_eq!(&keys(bytes.as_bytes())[padding * 2..], r#"赤 pagedown Paste("é")"#);
        }
    }
}
