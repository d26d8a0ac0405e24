//! The `:` prompt, with completion, history and a preview.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::{Modal, Next, Preview, Stage};
use crate::command::{self, Completion, Verb};
use crate::ui::desk::Desk;
use crate::ui::finder::{Cursor, Field};

/// How many of the encounter's own steps the history reaches back through.
const RECALLED: usize = 200;

struct CommandLine {
    field: Field,
    completion: Completion,
    /// The candidate that Tab last put on the line.
    cycling: Option<Cursor>,
    preview: Preview,
    /// While ↑ and ↓ browse: the typed text, then the earlier lines that begin with it.
    recall: Option<(Vec<String>, usize)>,
}

pub fn command_line(text: String, desk: &Desk) -> Box<dyn Modal> {
    let completion = Completion { start: 0, candidates: Vec::new() };
    let mut line = CommandLine {
        field: Field::new(text),
        completion,
        cycling: None,
        preview: Preview::default(),
        recall: None,
    };
    line.refresh(desk);
    // A line that was begun for the GM is unfinished, and no mistake of theirs.
    if let Some(verb) = line.verb().filter(|_| line.preview.is_refusal()) {
        line.preview = Preview::saying(format!("{}. {}", verb.usage(), verb.doc));
    }
    Box::new(line)
}

impl CommandLine {
    fn verb(&self) -> Option<&'static Verb> {
        command::verb(self.field.text().split_whitespace().next()?).ok()
    }

    fn refresh(&mut self, desk: &Desk) {
        self.completion = command::complete(
            self.field.text(),
            desk.encounter(),
            desk.session.context(desk.selected),
        );
        self.cycling = None;
        self.refresh_preview(desk);
    }

    fn refresh_preview(&mut self, desk: &Desk) {
        let text = self.field.text();
        self.preview = match text.contains(' ') || command::verb(text).is_ok() {
            true => Preview::of(Ok(text.to_owned()), desk),
            false => Preview::default(),
        };
    }

    fn complete(&mut self, key: &str, desk: &Desk) {
        let candidates = &self.completion.candidates;
        let mut cursor = self.cycling.unwrap_or_default();
        if self.cycling.is_some() || key == "backtab" {
            cursor.key(key, candidates.len());
        }
        let Some(candidate) = candidates.get(cursor.index) else { return };
        let mut text = format!("{}{}", &self.field.text()[..self.completion.start], candidate.text);
        if candidates.len() > 1 {
            (self.field, self.cycling) = (Field::new(text), Some(cursor));
            return self.refresh_preview(desk);
        }
        text.extend((!text.ends_with('=')).then_some(' '));
        self.field = Field::new(text);
        self.refresh(desk);
    }

    fn recall(&mut self, older: bool, desk: &mut Desk) {
        let typed = self.field.text().to_owned();
        let (lines, index) = self.recall.get_or_insert_with(|| {
            let steps = desk.session.save.log(RECALLED).iter().map(|step| &step.line);
            let earlier =
                desk.history.iter().rev().chain(steps).filter(|line| line.starts_with(&typed));
            (std::iter::once(&typed).chain(earlier).unique().cloned().collect(), 0)
        });
        *index = if older { (*index + 1).min(lines.len() - 1) } else { index.saturating_sub(1) };
        self.field = Field::new(lines[*index].clone());
        self.refresh(desk);
    }
}

impl Modal for CommandLine {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let above = stage.preview(&self.preview, desk);
        let title =
            self.verb().map_or_else(|| "Tab completes · ↑ recalls".into(), |verb| verb.usage());
        stage.choices(above, &title, &self.completion.candidates, self.cycling.as_mut());
        stage.input(":", &self.field, "");
    }

    fn key(&mut self, name: &str, event: KeyEvent, desk: &mut Desk) -> Next {
        match name {
            "enter" => {
                desk.history.push(self.field.text().to_owned());
                return Next::run(self.field.text().to_owned());
            }
            "backspace" if self.field.text().is_empty() => return Next::Close,
            "tab" | "backtab" => self.complete(name, desk),
            "up" | "down" => self.recall(name == "up", desk),
            _ if self.field.key(event) => {
                self.recall = None;
                self.refresh(desk);
            }
            _ => {}
        }
        Next::Stay
    }

    fn preview(&mut self) -> Option<&mut Preview> {
        Some(&mut self.preview)
    }

    fn paste(&mut self, text: &str, desk: &Desk) -> bool {
        let taken = self.field.paste(text);
        self.refresh(desk);
        taken
    }
}
