//! A list's highlighted row, and the fuzzy search that narrows a list.

use std::cell::RefCell;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use ratatui::style::Style;

use super::writer::Writer;
use crate::ui::{layout, text, theme};

/// The highlighted row of a list, and how far the list has scrolled.
#[derive(Clone, Copy, Default)]
pub struct ListCursor {
    pub index: usize,
    first: usize,
}

impl ListCursor {
    pub fn move_by(&mut self, by: isize, rows: usize) {
        self.index = moved(self.index, by, rows);
    }

    /// Draws the rows in sight, and asks for no others.
    pub fn draw<R: Into<Row>>(
        &mut self,
        out: &mut Writer,
        rows: usize,
        name_width: usize,
        row: impl Fn(usize) -> R,
    ) {
        self.index = self.index.min(rows.saturating_sub(1));
        self.first = layout::scroll_to(self.first, self.index, out.rows_left(), rows);
        for index in (self.first..rows).take(out.rows_left()) {
            row(index).into().write(out, name_width, index == self.index);
        }
    }
}

/// A line of a list.
#[derive(Default)]
pub struct Row {
    pub name: String,
    pub detail: String,
    /// At the right edge, where a long detail cannot push it out of sight.
    pub aside: String,
    /// Of the name and the aside.
    pub style: Style,
}

impl From<(String, String)> for Row {
    fn from((name, detail): (String, String)) -> Self {
        Self { name, detail, ..Self::default() }
    }
}

impl Row {
    pub fn write(&self, out: &mut Writer, name_width: usize, is_highlighted: bool) {
        let [main, faint] =
            if is_highlighted { [theme::SELECTED; 2] } else { [self.style, theme::FAINT] };
        let aside = if self.aside.is_empty() { String::new() } else { format!("  {}", self.aside) };
        let name_width = name_width.min(out.width());
        let aside_width = text::width(&aside).min(out.width() - name_width);
        let detail_width = out.width() - name_width - aside_width;
        out.cell(&self.name, name_width, main)
            .cell(&format!(" {}", self.detail), detail_width, faint)
            .cell(&aside, aside_width, main)
            .down();
    }
}

/// The row `by` further on. One step wraps round, and a longer one stops at the end.
pub fn moved(row: usize, by: isize, rows: usize) -> usize {
    match by {
        -1 | 1 => (row as isize + by).rem_euclid(rows.max(1) as isize) as usize,
        _ => row.saturating_add_signed(by).min(rows.saturating_sub(1)),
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
