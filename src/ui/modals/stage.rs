//! Where a modal draws, and the furniture that they share.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::app;
use crate::command::Candidate;
use crate::model::Fact;
use crate::rules::{Question, Stop};
use crate::text::capitalized;
use crate::text::log;
use crate::text::odds;
use crate::ui::canvas::Canvas;
use crate::ui::desk::Desk;
use crate::ui::finder::{Cursor, Field};
use crate::ui::panes::{Areas, split_columns, split_rows};
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

pub struct Stage<'a> {
    pub canvas: &'a mut Canvas,
    pub areas: Areas,
}

/// What a line would do, or what is wrong with it so far.
#[derive(Default)]
pub struct Preview {
    text: String,
    style: Style,
    /// An attack whose odds take the place of the text, once the key has been drawn.
    unweighed: Option<String>,
}

impl Preview {
    pub fn of(line: Result<String, String>, desk: &Desk) -> Self {
        let mut unweighed = line.as_ref().ok().filter(|line| app::has_odds(line)).cloned();
        let (mut events, ruling) = match line {
            Ok(line) => desk.session.preview(&line, desk.selected),
            Err(mistake) => (Vec::new(), Err(mistake.into())),
        };
        events.retain(|event| !matches!(event.what, Fact::Assumed { .. }));
        events.truncate(8);
        let told = log::sentences(&events).into_iter().map(|it| it.text.trim().to_owned());
        let (text, style) = match ruling {
            Ok(()) => (told.collect_vec().join(" · "), theme::STRONG),
            Err(Stop::Asks(question)) => {
                // Odds from a figure that is yet to be given would be a guess.
                unweighed.take_if(|_| matches!(*question, Question::Figure { .. }));
                let next = format!("then {}", super::question::wording(&question));
                (told.chain([next]).join(" · "), theme::STRONG)
            }
            // Not yet an error: the GM may only be halfway through the line.
            Err(Stop::Refused(reason)) => return Self::saying(capitalized(&reason.to_string())),
        };
        Self { text: capitalized(&text), style, unweighed }
    }

    /// For a key that has yet to be pressed, where the text might be taken for its result.
    #[must_use]
    pub fn if_entered(self) -> Self {
        Self { text: format!("⏎ would mean: {}", self.text), ..self }
    }

    pub fn is_refusal(&self) -> bool {
        self.style == theme::FAINT
    }

    pub fn is_unweighed(&self) -> bool {
        self.unweighed.is_some()
    }

    pub fn weigh(&mut self, desk: &Desk) {
        if let Some(odds) =
            self.unweighed.take().and_then(|line| desk.session.odds(&line, desk.selected))
        {
            // What stands in the way, such as a check to aim, says more than a row of zeros.
            self.text = if odds.hit > 0.0 {
                odds::line(&odds)
            } else {
                format!("It cannot hit: {}", self.text)
            };
        }
    }

    pub fn saying(text: String) -> Self {
        Self { text, style: theme::FAINT, unweighed: None }
    }
}

impl Stage<'_> {
    fn bottom(&mut self) -> Pen<'_> {
        Pen::cleared(self.canvas, self.areas.bottom);
        Pen::new(self.canvas, self.areas.bottom.inner(Margin::new(1, 0)))
    }

    pub fn hints(&mut self, hints: &[(&str, &str)]) {
        self.bottom().hints(hints.iter().copied());
    }

    /// A prompt on the bottom line.
    pub fn input(&mut self, label: &str, field: &Field, example: &str) {
        let mut pen = self.bottom();
        pen.put(&pen::fit(label, pen.width() * 2 / 3), theme::KEY);
        if label != ":" {
            pen.put(": ", theme::KEY);
        }
        self.canvas.cursor = field.draw(&mut pen, example);
    }

    /// Text just above the bottom line. Returns what is left of the body above it.
    pub fn remark(&mut self, text: &str, style: Style) -> Rect {
        self.remark_over(self.areas.body, text, style)
    }

    /// Text at the foot of `body`. Returns what is left above it.
    pub fn remark_over(&mut self, body: Rect, text: &str, style: Style) -> Rect {
        let width = usize::from(body.width.saturating_sub(2));
        let rows = text.lines().map(|line| pen::wrap(line, width).len()).sum::<usize>().min(4);
        // One line takes the place of a border. More would run into the text behind them.
        let area = pen::foot(body, rows + usize::from(rows > 1));
        Pen::cleared(self.canvas, area).repeat(
            '─',
            if rows > 1 { area.width.into() } else { 0 },
            theme::FAINT,
        );
        Pen::new(self.canvas, pen::foot(area, rows).inner(Margin::new(1, 0)))
            .paragraph(text, style);
        split_rows(body, body.height - area.height).0
    }

    /// A refusal of the same line takes the preview's place.
    pub fn preview(&mut self, preview: &Preview, desk: &Desk) -> Rect {
        match &desk.message {
            Some(message) => self.remark(message.text(), theme::PLAIN),
            None => self.remark(&preview.text, preview.style),
        }
    }

    /// A list of choices at the foot of `area`, with the highlighted one if there is a cursor.
    pub fn choices(
        &mut self,
        area: Rect,
        title: &str,
        choices: &[Candidate],
        cursor: Option<&mut Cursor>,
    ) {
        if choices.is_empty() {
            return;
        }
        let rows = choices.len().min((usize::from(area.height) / 3).max(5));
        let frame = pen::foot(area, rows + 2);
        let inside = pen::popup(self.canvas, frame, title);
        let name_width = choices
            .iter()
            .map(|it| it.text.width() + 1)
            .max()
            .unwrap_or(0)
            .min(usize::from(inside.width) * 2 / 3);
        let mut pen = Pen::new(self.canvas, inside);
        let row = |index: usize| (choices[index].text.clone(), choices[index].detail.clone());
        match cursor {
            Some(cursor) => cursor.draw(&mut pen, choices.len(), name_width, row),
            None => (0..rows).map(row).for_each(|(name, detail)| {
                pen.cell(&name, name_width + 1, theme::PLAIN).put(&detail, theme::FAINT).down();
            }),
        }
        if choices.len() > rows && title.width() + 18 < frame.width.into() {
            pen::border_note(
                self.canvas,
                frame,
                true,
                &format!("{} in all", choices.len()),
                theme::FAINT,
            );
        }
    }

    /// A list beside the details of its highlighted row, over the whole body. Returns both insides.
    pub fn two_panes(&mut self, list_title: &str, detail_title: &str) -> (Rect, Rect) {
        let body = self.areas.body;
        let (list, detail) = if body.width >= 60 {
            split_columns(body, (body.width * 2 / 5).clamp(32, 50))
        } else {
            split_rows(body, body.height / 2)
        };
        (pen::popup(self.canvas, list, list_title), pen::popup(self.canvas, detail, detail_title))
    }
}
