//! The pieces that every list and prompt is made of: a line of text, a cursor, a fuzzy search.

use std::cell::RefCell;

use crossterm::event::{Event, KeyEvent, KeyModifiers};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui::layout::Position;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::pen::{Pen, scroll_to};
use super::theme;

#[derive(Default)]
pub struct Field(Input);

impl Field {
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
    pub fn draw(&self, pen: &mut Pen, example: &str) -> Option<Position> {
        let (start, cursor) = (pen.column(), self.0.visual_cursor());
        let room = pen.width().saturating_sub(start + 1);
        let mut hidden = 0;
        let shown: String = (self.text().graphemes(true))
            .skip_while(|grapheme| {
                let before = hidden + room < cursor;
                hidden += if before { grapheme.width() } else { 0 };
                before
            })
            .collect();
        if shown.is_empty() {
            pen.put(example, theme::FAINT)
        } else {
            pen.put(&on_one_line(&shown), theme::PLAIN)
        };
        pen.at(start + cursor.saturating_sub(hidden)).position()
    }
}

/// Text with a sign for each line break, in as many columns as a field counts for it.
pub fn on_one_line(text: &str) -> String {
    text.replace("\r\n", "⏎").replace('\n', "⏎").replace(char::is_control, " ")
}

/// The highlighted row of a list, and how far the list has scrolled.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub index: usize,
    first: usize,
}

impl Cursor {
    /// Says whether the key was one that moves it.
    pub fn key(&mut self, key: &str, rows: usize) -> bool {
        let rows = rows.max(1);
        self.index = match key {
            "down" | "tab" | "ctrl-n" => (self.index + 1) % rows,
            "up" | "backtab" | "ctrl-p" => (self.index + rows - 1) % rows,
            "pagedown" => (self.index + 10).min(rows - 1),
            "pageup" => self.index.saturating_sub(10),
            _ => return false,
        };
        true
    }

    /// As [`Self::key`], for a list that takes no typing and so can spare `j` and `k`.
    pub fn plain_key(&mut self, key: &str, rows: usize) -> bool {
        self.key(
            if key == "j" {
                "down"
            } else if key == "k" {
                "up"
            } else {
                key
            },
            rows,
        )
    }

    /// Draws the rows in sight, each as a name and a detail.
    pub fn draw(
        &mut self,
        pen: &mut Pen,
        rows: usize,
        name_width: usize,
        row: impl Fn(usize) -> (String, String),
    ) {
        self.index = self.index.min(rows.saturating_sub(1));
        self.first = scroll_to(self.first, self.index, pen.rows_left(), rows);
        let name_width = name_width.min(pen.width());
        let detail_width = pen.width() - name_width;
        for index in (self.first..rows).take(pen.rows_left()) {
            let (name, detail) = row(index);
            let [main, aside] = if index == self.index {
                [theme::SELECTED; 2]
            } else {
                [theme::PLAIN, theme::FAINT]
            };
            pen.cell(&name, name_width, main)
                .cell(&format!(" {detail}"), detail_width, aside)
                .down();
        }
    }
}

/// The items whose names match, the best and then the shortest first.
pub fn fuzzy<T>(
    query: &str,
    items: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &str,
) -> Vec<T> {
    thread_local! {
        // It holds a large scratch area, which is worth keeping between keys.
        static MATCHER: RefCell<Matcher> = {
            let mut config = Config::DEFAULT;
            config.prefer_prefix = true;
            RefCell::new(Matcher::new(config))
        };
    }
    if query.trim().is_empty() {
        return items.into_iter().collect();
    }
    let pattern = Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let mut scratch = Vec::new();
    let mut scored: Vec<_> = MATCHER.with_borrow_mut(|matcher| {
        let score = |item: T| {
            Some((pattern.score(Utf32Str::new(name(&item), &mut scratch), matcher)?, item))
        };
        items.into_iter().filter_map(score).collect()
    });
    scored.sort_by_key(|(score, item)| (std::cmp::Reverse(*score), name(item).len()));
    scored.into_iter().map(|(_, item)| item).collect()
}
