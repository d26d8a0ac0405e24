//! A line of text that is being typed.

use ratatui::layout::Position;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::writer::Writer;
use crate::ui::{KeyAction, keymap, text, theme};

#[derive(Default)]
pub struct TextField {
    input: Input,
    /// It may hold line breaks.
    pub takes_lines: bool,
}

impl TextField {
    /// Longer than any stat-block line, and short enough to redraw at every key.
    const LONGEST_PASTE: usize = 4_000;

    pub fn new(text: String) -> Self {
        Self { input: Input::new(text), takes_lines: false }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Edits the text, or types the key if it is a character. Says whether the text changed.
    pub fn key(&mut self, key: &str, action: Option<&KeyAction>) -> bool {
        let request = match action {
            Some(KeyAction::Edit(InputRequest::InsertChar('\n'))) if !self.takes_lines => None,
            Some(KeyAction::Edit(request)) => Some(*request),
            _ => keymap::character(key).map(InputRequest::InsertChar),
        };
        request.and_then(|it| self.input.handle(it)).is_some_and(|changed| changed.value)
    }

    /// Says whether it took the text, which it does not if that is too long or has too many lines.
    pub fn paste(&mut self, text: &str) -> bool {
        let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
        let fits = self.text().len() + text.len() <= Self::LONGEST_PASTE
            && (self.takes_lines || !text.contains('\n'));
        for c in text.chars().filter(|_| fits) {
            let c = if c.is_control() && c != '\n' { ' ' } else { c };
            self.input.handle(InputRequest::InsertChar(c));
        }
        fits
    }

    /// Draws the part around the cursor, or `example` while it is empty, and returns the cursor.
    pub fn draw(&self, out: &mut Writer, example: &str) -> Option<Position> {
        let (start, cursor) = (out.column(), self.input.visual_cursor());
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
