//! The `:` prompt, with completion, history and a preview.

use itertools::Itertools;
use tui_input::InputRequest;

use super::{Modal, Next};
use crate::command::{self, Completion, Verb};
use crate::ui::frame::ScreenFrame;
use crate::ui::list::ListCursor;
use crate::ui::preview::Preview;
use crate::ui::state::UiState;
use crate::ui::text_field::TextField;
use crate::ui::{KeyAction, Screen};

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
    let (cycling, preview, recall) = Default::default();
    let mut line =
        CommandLine { field: TextField::new(text), completion, cycling, preview, recall };
    line.refresh(ui);
    // A line that a key began is only unfinished, so show its usage and not a refusal.
    if let Some(verb) = line.verb().filter(|_| line.preview.is_advice) {
        (line.preview.text, line.preview.hint) = (format!("{}. {}", verb.usage(), verb.doc), None);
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
            true => ui.parse(text).map_or_else(|it| Preview::advice(&it), |it| Preview::of(it, ui)),
            false => Preview::default(),
        };
    }

    fn complete(&mut self, by: isize, ui: &UiState) {
        let candidates = &self.completion.candidates;
        let mut cursor = self.cycling.unwrap_or_default();
        if self.cycling.is_some() || by < 0 {
            cursor.move_by(by, candidates.len());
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
    fn screen(&self) -> Screen {
        Screen::CommandLine
    }

    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let above = frame.preview(&self.preview, ui);
        let title = self.verb().map_or_else(
            || frame.keys.fill("{Complete(1)} completes · {Move(-1)} recalls"),
            |verb| verb.usage(),
        );
        frame.choices(above, &title, &self.completion.candidates, self.cycling.as_mut());
        frame.input(":", &self.field, "");
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::Accept => {
                ui.history.push(self.field.text().to_owned());
                return ui.unless_refused(ui.parse(self.field.text()).map(Next::from));
            }
            KeyAction::Edit(InputRequest::DeletePrevChar) if self.field.text().is_empty() => {
                return Next::Close;
            }
            KeyAction::Complete(by) => self.complete(*by, ui),
            KeyAction::Move(by) => self.recall(*by < 0, ui),
            _ => {}
        }
        Next::Stay
    }

    fn edited(&mut self, ui: &mut UiState) {
        self.recall = None;
        self.refresh(ui);
    }

    fn preview(&mut self) -> Option<&mut Preview> {
        Some(&mut self.preview)
    }
}
