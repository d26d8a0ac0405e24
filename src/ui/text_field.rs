//! A line of text that is being typed.

use crossterm::event::{Event, KeyEvent, KeyModifiers};
use ratatui::layout::Position;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::ui::{Writer, text, theme};

#[derive(Default)]
pub struct TextField(Input);

impl TextField {
    /// Longer than any stat-block line, and short enough to redraw at every key.
    const LONGEST_PASTE: usize = 4_000;

    pub fn new(text: String) -> Self {
        Self(Input::new(text))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Says whether the text changed.
    pub fn key(&mut self, mut key: KeyEvent) -> bool {
        // Shift is in the character already, and with AltGr it would keep the character out.
        if key.code.as_char().is_some() {
            key.modifiers -= KeyModifiers::SHIFT;
        }
        self.0.handle_event(&Event::Key(key)).is_some_and(|changed| changed.value)
    }

    /// Says whether it was short enough to take.
    pub fn paste(&mut self, text: &str) -> bool {
        let fits = self.text().len() + text.len() <= Self::LONGEST_PASTE;
        for c in text.replace("\r\n", "\n").replace('\r', "\n").chars().filter(|_| fits) {
            self.0.handle(InputRequest::InsertChar(if c.is_control() && c != '\n' {
                ' '
            } else {
                c
            }));
        }
        fits
    }

    /// Draws the part around the cursor, or `example` while it is empty, and returns the cursor.
    pub fn draw(&self, out: &mut Writer, example: &str) -> Option<Position> {
        let (start, cursor) = (out.column(), self.0.visual_cursor());
        let room = out.width().saturating_sub(start + 1);
        let mut hidden = 0;
        let shown: String = (self.text().graphemes(true))
            .skip_while(|grapheme| {
                let before = hidden + room < cursor;
                hidden += if before { grapheme.width() } else { 0 };
                before
            })
            .collect();
        if shown.is_empty() {
            out.put(example, theme::FAINT)
        } else {
            out.put(&text::on_one_line(&shown), theme::PLAIN)
        };
        out.at(start + cursor.saturating_sub(hidden)).position()
    }
}
