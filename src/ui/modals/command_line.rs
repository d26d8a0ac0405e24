//! The `:` prompt, with completion, history and a preview.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::{Modal, Next};
use crate::command::{self, Completion, Verb};
use crate::ui::{ListCursor, Preview, ScreenFrame, TextField, UiState};

/// How many of the encounter's own steps the history reaches back through.
const RECALLED: usize = 200;

struct CommandLine {
    field: TextField,
    completion: Completion,
    /// The candidate that Tab last put on the line.
    cycling: Option<ListCursor>,
    preview: Preview,
    /// While ↑ and ↓ browse: the typed text, then the earlier lines that begin with it.
    recall: Option<(Vec<String>, usize)>,
}

pub fn command_line(text: String, ui: &UiState) -> Box<dyn Modal> {
    let completion = Completion { start: 0, candidates: Vec::new() };
    let mut line = CommandLine {
        field: TextField::new(text),
        completion,
        cycling: None,
        preview: Preview::default(),
        recall: None,
    };
    line.refresh(ui);
    // A line that was begun for the GM is unfinished, and no mistake of theirs.
    if let Some(verb) = line.verb().filter(|_| line.preview.is_refusal()) {
        line.preview = Preview::hint(format!("{}. {}", verb.usage(), verb.doc));
    }
    Box::new(line)
}

impl CommandLine {
    fn verb(&self) -> Option<&'static Verb> {
        command::verb(self.field.text().split_whitespace().next()?).ok()
    }

    fn refresh(&mut self, ui: &UiState) {
        self.completion =
            command::complete(self.field.text(), ui.encounter(), ui.session.context(ui.selected));
        self.cycling = None;
        self.refresh_preview(ui);
    }

    fn refresh_preview(&mut self, ui: &UiState) {
        let text = self.field.text();
        self.preview = match text.contains(' ') || command::verb(text).is_ok() {
            true => Preview::of(Ok(text.to_owned()), ui),
            false => Preview::default(),
        };
    }

    fn complete(&mut self, key: &str, ui: &UiState) {
        let candidates = &self.completion.candidates;
        let mut cursor = self.cycling.unwrap_or_default();
        if self.cycling.is_some() || key == "backtab" {
            cursor.key(key, candidates.len());
        }
        let Some(candidate) = candidates.get(cursor.index) else { return };
        let mut text = format!("{}{}", &self.field.text()[..self.completion.start], candidate.text);
        if candidates.len() > 1 {
            (self.field, self.cycling) = (TextField::new(text), Some(cursor));
            return self.refresh_preview(ui);
        }
        text.extend((!text.ends_with('=')).then_some(' '));
        self.field = TextField::new(text);
        self.refresh(ui);
    }

    fn recall(&mut self, older: bool, ui: &mut UiState) {
        let typed = self.field.text().to_owned();
        let (lines, index) = self.recall.get_or_insert_with(|| {
            let steps = ui.session.save.log(RECALLED).iter().map(|step| &step.line);
            let earlier =
                ui.history.iter().rev().chain(steps).filter(|line| line.starts_with(&typed));
            (std::iter::once(&typed).chain(earlier).unique().cloned().collect(), 0)
        });
        *index = if older { (*index + 1).min(lines.len() - 1) } else { index.saturating_sub(1) };
        self.field = TextField::new(lines[*index].clone());
        self.refresh(ui);
    }
}

impl Modal for CommandLine {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let above = frame.preview(&self.preview, ui);
        let title =
            self.verb().map_or_else(|| "Tab completes · ↑ recalls".into(), |verb| verb.usage());
        frame.choices(above, &title, &self.completion.candidates, self.cycling.as_mut());
        frame.input(":", &self.field, "");
    }

    fn key(&mut self, name: &str, event: KeyEvent, ui: &mut UiState) -> Next {
        match name {
            "enter" => {
                ui.history.push(self.field.text().to_owned());
                return Next::run(self.field.text().to_owned());
            }
            "backspace" if self.field.text().is_empty() => return Next::Close,
            "tab" | "backtab" => self.complete(name, ui),
            "up" | "down" => self.recall(name == "up", ui),
            _ if self.field.key(event) => {
                self.recall = None;
                self.refresh(ui);
            }
            _ => {}
        }
        Next::Stay
    }

    fn preview(&mut self) -> Option<&mut Preview> {
        Some(&mut self.preview)
    }

    fn paste(&mut self, text: &str, ui: &UiState) -> bool {
        let taken = self.field.paste(text);
        self.refresh(ui);
        taken
    }
}
