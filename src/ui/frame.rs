//! The frame that is being drawn, and the parts that every prompt and window draws on it.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::layout::Areas;
use super::list::ListCursor;
use super::preview::Preview;
use super::state::UiState;
use super::text_field::TextField;
use super::writer::Writer;
use crate::command::Candidate;
use crate::rules::Hint;
use crate::ui::keymap::Shortcut;
use crate::ui::{Canvas, KeyAction, Keys, layout, text, theme};

pub struct ScreenFrame<'a> {
    pub canvas: &'a mut Canvas,
    pub areas: Areas,
    /// The keys of the screen that is being drawn.
    pub keys: Keys,
    /// The keys of the screen that closing it leads back to.
    pub behind: Keys,
}

impl ScreenFrame<'_> {
    fn bottom(&mut self) -> Writer<'_> {
        Writer::cleared(self.canvas, self.areas.bottom);
        Writer::new(self.canvas, self.areas.bottom.inner(Margin::new(1, 0)))
    }

    pub fn hints(&mut self) {
        self.reworded_hints(|_, hint| hint.to_owned());
    }

    /// The screen's hints on the bottom line. One that `reword` makes empty is left out.
    pub fn reworded_hints(&mut self, reword: impl Fn(&KeyAction, &str) -> String) {
        let mut joined: Vec<(String, String)> = Vec::new();
        let closes = |it: &&Shortcut| it.does == KeyAction::Close;
        for shortcut in self.keys.shortcuts().iter().sorted_by_key(closes) {
            let (key, hint) = (shortcut.label(), reword(&shortcut.does, &shortcut.hint));
            match joined.last_mut() {
                _ if hint.is_empty() => {}
                // Neighbours with the same hint share it: `↑↓ scroll`, `b f ten`.
                Some((keys, last)) if *last == hint => {
                    let are_arrows = "←↑↓→".contains(key) && keys.ends_with(['←', '↑', '↓', '→']);
                    *keys += &format!("{}{key}", if are_arrows { "" } else { " " });
                }
                _ => joined.push((key.to_owned(), hint)),
            }
        }
        self.bottom().hints(joined.iter().map(|(keys, hint)| (&**keys, &**hint)));
    }

    /// A prompt that narrows a list, with the keys in place of an example.
    pub fn search(&mut self, label: &str, field: &TextField, accept: &str) {
        let how = "type to search · {Move(-1)}{Move(1)} choose · {Accept} ".to_owned() + accept;
        self.input(label, field, &self.keys.fill(&(how + " · {Close} back")));
    }

    /// A prompt on the bottom line.
    pub fn input(&mut self, label: &str, field: &TextField, example: &str) {
        let mut out = self.bottom();
        out.put(&text::fit(label, out.width() * 2 / 3), theme::KEY);
        if label != ":" {
            out.put(": ", theme::KEY);
        }
        self.canvas.cursor = field.draw(&mut out, example);
    }

    /// Text just above the bottom line. Returns what is left of the body above it.
    pub fn remark(&mut self, text: &str, style: Style) -> Rect {
        self.remark_over(self.areas.body, text, style)
    }

    /// Text at the foot of `body`. Returns what is left above it.
    pub fn remark_over(&mut self, body: Rect, text: &str, style: Style) -> Rect {
        let width = usize::from(body.width.saturating_sub(2));
        let rows = text.lines().map(|line| text::wrap(line, width).len()).sum::<usize>().min(4);
        // One line takes the place of a border. More would run into the text behind them.
        let area = layout::foot(body, rows + usize::from(rows > 1));
        let rule = if rows > 1 { area.width.into() } else { 0 };
        Writer::cleared(self.canvas, area).repeat('─', rule, theme::FAINT);
        Writer::new(self.canvas, layout::foot(area, rows).inner(Margin::new(1, 0)))
            .paragraph(text, style);
        layout::split_rows(body, body.height - area.height).0
    }

    /// Shows the preview, or the message instead if entering the line has given one.
    pub fn preview(&mut self, preview: &Preview, ui: &UiState) -> Rect {
        match &ui.message {
            Some(it) => self.remark(&self.hinted(&it.text, it.hint), theme::PLAIN),
            None => self.remark(&self.hinted(&preview.text, preview.hint), preview.style()),
        }
    }

    /// A message with its hint, which names the key for a command that has one.
    pub fn hinted(&self, message: &str, hint: Option<Hint>) -> String {
        match hint {
            None => message.into(),
            Some(Hint::Add(words, does)) => format!("{message}: `{words}` {does}"),
            Some(Hint::Run(command, does)) => {
                let behind =
                    || Some(format!("{{Close}}, then {}", self.behind.key_to_run(command)?));
                let key = self.keys.key_to_run(command).map(String::from).or_else(behind);
                let way = key.map_or(format!("the command `{command}`"), |it| self.keys.fill(&it));
                format!("{message}: {way} {does}")
            }
        }
    }

    /// A list of choices at the foot of `area`, with the highlighted one if there is a cursor.
    pub fn choices(
        &mut self,
        area: Rect,
        title: &str,
        choices: &[Candidate],
        cursor: Option<&mut ListCursor>,
    ) {
        if choices.is_empty() {
            return;
        }
        let rows = choices.len().min((usize::from(area.height) / 3).max(5));
        let outline = layout::foot(area, rows + 2);
        let mut out = layout::popup(self.canvas, outline, title);
        let widest = choices.iter().map(|it| it.text.width() + 1).max().unwrap_or(0);
        let name_width = widest.min(out.width() * 2 / 3);
        let row = |index: usize| (choices[index].text.clone(), choices[index].detail.clone());
        match cursor {
            Some(cursor) => cursor.draw(&mut out, choices.len(), name_width, row),
            None => (0..rows).map(row).for_each(|(name, detail)| {
                out.cell(&name, name_width + 1, theme::PLAIN).put(&detail, theme::FAINT).down();
            }),
        }
        if choices.len() > rows && title.width() + 18 < outline.width.into() {
            let count = format!("{} in all", choices.len());
            layout::border_note(self.canvas, outline, true, &count, theme::FAINT);
        }
    }

    /// A list beside the details of its highlighted row, over the whole body. Returns both insides.
    pub fn two_panes(&mut self, list_title: &str, detail_title: &str) -> (Rect, Rect) {
        let body = self.areas.body;
        let (list, detail) = if body.width >= 60 {
            layout::split_columns(body, (body.width * 2 / 5).clamp(32, 50))
        } else {
            layout::split_rows(body, body.height / 2)
        };
        let list = layout::popup(self.canvas, list, list_title).area;
        (list, layout::popup(self.canvas, detail, detail_title).area)
    }
}
