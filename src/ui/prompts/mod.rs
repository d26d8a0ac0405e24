//! The one-line prompts behind single keys. Each turns a few keystrokes into command text.

mod attack;
mod care;
mod condition;
mod creature;
mod export;
mod health;
mod import;
mod magic;
mod other;
mod rest;
mod rules;
mod shorthand;

use std::any::TypeId;

use crossterm::event::KeyEvent;
use serde::Deserialize;

use super::modals::{Modal, Next};
use crate::command::{Candidate, fields};
use crate::export::recovery::Care;
use crate::export::reference::{self, Article};
use crate::export::summary;
use crate::ui::{ListCursor, Preview, ScreenFrame, TextField, UiState, text, theme};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum PromptKind {
    Attack,
    CalledShot,
    Cast,
    Critical,
    Damage,
    Heal,
    Condition,
    Save,
    FirstAid,
    Care,
    Tend,
    Treat,
    Party,
    Body,
    Other,
    Find,
    Import,
    Export,
    Rest,
    BedRest,
}

impl PromptKind {
    pub fn needs_creature(self) -> bool {
        !matches!(self, Self::Party | Self::Import | Self::Export | Self::Rest | Self::BedRest)
    }
}

pub fn open(kind: PromptKind, ui: &UiState) -> Box<dyn Modal> {
    match kind {
        PromptKind::Attack => attack::open(false, ui),
        PromptKind::CalledShot => attack::open(true, ui),
        PromptKind::Cast => prompt(magic::CastPrompt, "", ui),
        PromptKind::Critical => prompt(
            attack::CriticalPrompt(summary::announced_critical(&ui.encounter().rules)),
            "",
            ui,
        ),
        PromptKind::Damage => prompt(health::DamagePrompt, "", ui),
        PromptKind::Heal => prompt(health::HealPrompt, "", ui),
        PromptKind::Condition => prompt(condition::ConditionPrompt, "", ui),
        PromptKind::Save => prompt(condition::SavePrompt, "", ui),
        PromptKind::FirstAid => prompt(care::HealCheckPrompt::new(Care::FirstAid, ui), "", ui),
        PromptKind::Care => prompt(care::HealCheckPrompt::new(Care::ShortTerm, ui), "", ui),
        PromptKind::Tend => prompt(care::HealCheckPrompt::new(Care::LongTerm, ui), "", ui),
        PromptKind::Treat => prompt(care::TreatPrompt, "", ui),
        PromptKind::Party => prompt(creature::PartyPrompt, "", ui),
        PromptKind::Body => prompt(creature::BodyPrompt, "", ui),
        PromptKind::Other => prompt(other::OtherPrompt, "", ui),
        PromptKind::Find => prompt(creature::FindPrompt, "", ui),
        PromptKind::Export => prompt(export::ExportPrompt, "", ui),
        PromptKind::Import => prompt(import::ImportPrompt, "", ui),
        PromptKind::Rest => prompt(rest::RestPrompt { in_bed: false }, "", ui),
        PromptKind::BedRest => prompt(rest::RestPrompt { in_bed: true }, "", ui),
    }
}

/// Edits one field of the selected creature. A number is retyped whole, and text is edited in place.
pub fn edit(field: &'static fields::Field, value: String, ui: &UiState) -> Box<dyn Modal> {
    let kept = if matches!(field.kind, crate::command::Kind::Text) {
        value.clone()
    } else {
        String::new()
    };
    prompt(creature::EditPrompt { field, value }, &kept, ui)
}

pub fn name_rules(ui: &UiState) -> Box<dyn Modal> {
    prompt(rules::NameRulesPrompt, "", ui)
}

pub fn who_acts(ui: &UiState) -> Box<dyn Modal> {
    prompt(creature::ActPrompt, "", ui)
}

/// More choices than anyone scrolls through before typing another letter.
const MOST_FOUND: usize = 40;

/// One of a prompt's choices: how it is listed, and what it stands for.
struct Choice {
    shown: Candidate,
    value: String,
}

impl Choice {
    fn new(text: impl ToString, detail: impl ToString, value: impl ToString) -> Self {
        Self {
            shown: Candidate { text: text.to_string(), detail: detail.to_string() },
            value: value.to_string(),
        }
    }
}

/// What has been typed, and the value of the highlighted choice.
#[derive(Clone, Copy)]
struct Typed<'a> {
    text: &'a str,
    choice: Option<&'a str>,
}

/// `sh3` as `sh` and `3`.
fn name_and_rest(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|c: char| c.is_ascii_digit() || c.is_whitespace()).unwrap_or(text.len()),
    )
}

fn starting_with(text: &str, choices: impl Iterator<Item = Choice>) -> Vec<Choice> {
    choices.filter(|choice| choice.shown.text.starts_with(&text.to_lowercase())).collect()
}

/// What one prompt understands.
trait Grammar: Send + 'static {
    fn label(&self, ui: &UiState) -> String;

    /// Shown in the empty prompt.
    fn example(&self) -> &str {
        ""
    }

    /// Heads the choices, where there is more to say than the example.
    fn title(&self, _desk: &UiState) -> Option<String> {
        None
    }

    fn choices(&self, _text: &str, _desk: &UiState) -> Vec<Choice> {
        Vec::new()
    }

    /// The command so far. Empty for a prompt that does something else in [`Self::submit`].
    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String>;

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        self.line(typed, ui).map(Next::run)
    }

    /// Its text may have line breaks.
    fn takes_lines(&self) -> bool {
        false
    }

    /// It stays open for another entry, until Enter is pressed on nothing.
    fn repeats(&self) -> bool {
        false
    }
}

struct Prompt<G> {
    grammar: G,
    field: TextField,
    choices: Vec<Choice>,
    cursor: ListCursor,
    preview: Preview,
}

fn prompt(grammar: impl Grammar, text: &str, ui: &UiState) -> Box<dyn Modal> {
    let field = TextField::new(text.to_owned());
    let mut prompt = Prompt {
        grammar,
        field,
        choices: Vec::new(),
        cursor: ListCursor::default(),
        preview: Preview::default(),
    };
    prompt.retyped(ui);
    Box::new(prompt)
}

impl<G: Grammar> Prompt<G> {
    fn typed(&self) -> Typed<'_> {
        Typed {
            text: self.field.text().trim(),
            choice: self.choices.get(self.cursor.index).map(|it| &*it.value),
        }
    }

    fn retyped(&mut self, ui: &UiState) {
        let choices = self.grammar.choices(self.field.text().trim(), ui);
        // A choice that was picked with the arrows stays picked while the rest is typed.
        let picked = self.choices.get(self.cursor.index).filter(|_| self.cursor.index > 0);
        self.cursor.index = choices
            .iter()
            .position(|it| picked.is_some_and(|old| old.value == it.value))
            .unwrap_or(0);
        self.choices = choices;
        self.refresh(ui);
    }

    fn refresh(&mut self, ui: &UiState) {
        let typed = self.typed();
        let blank = typed.text.is_empty() && typed.choice.is_none();
        self.preview =
            if blank { Preview::default() } else { Preview::of(self.grammar.line(typed, ui), ui) };
    }
}

impl<G: Grammar> Modal for Prompt<G> {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let (label, example) = (self.grammar.label(ui), self.grammar.example());
        let shown: Vec<_> = self.choices.iter().map(|choice| choice.shown.clone()).collect();
        let fits =
            text::width(&label) + text::width(example) + 4 <= frame.areas.bottom.width.into();
        // The example goes wherever it can be read whole.
        let (title, above, beside) = match self.grammar.title(ui) {
            None if !shown.is_empty() => (example.to_owned(), "", ""),
            title if fits => (title.unwrap_or_default(), "", example),
            title => (title.unwrap_or_default(), example, ""),
        };
        let mut area = frame.preview(&self.preview, ui);
        if self.field.text().is_empty() {
            area = frame.remark_over(area, above, theme::FAINT);
        }
        frame.choices(area, &title, &shown, Some(&mut self.cursor));
        frame.input(&label, &self.field, beside);
    }

    fn key(&mut self, name: &str, event: KeyEvent, ui: &mut UiState) -> Next {
        match name {
            "enter" if self.grammar.repeats() && self.field.text().trim().is_empty() => {
                return Next::Close;
            }
            "enter" => {
                ui.entered.insert(TypeId::of::<G>(), self.field.text().to_owned());
                match self.grammar.submit(self.typed(), ui) {
                    Ok(next) => return next,
                    Err(mistake) => ui.refuse(mistake),
                }
            }
            "ctrl-j" if self.takes_lines() => _ = self.paste("\n", ui),
            "up" if self.choices.is_empty() => {
                let last = ui.entered.get(&TypeId::of::<G>());
                self.field = TextField::new(last.cloned().unwrap_or_default());
                self.retyped(ui);
            }
            _ if self.cursor.key(name, self.choices.len()) => self.refresh(ui),
            _ if self.field.key(event) => self.retyped(ui),
            _ => {}
        }
        Next::Stay
    }

    fn preview(&mut self) -> Option<&mut Preview> {
        Some(&mut self.preview)
    }

    fn paste(&mut self, text: &str, ui: &UiState) -> bool {
        let taken = self.field.paste(text);
        self.retyped(ui);
        taken
    }

    fn takes_lines(&self) -> bool {
        self.grammar.takes_lines()
    }

    fn article(&self, _: &UiState) -> Option<&'static Article> {
        let name = self.choices.get(self.cursor.index)?.shown.text.trim_start_matches('-');
        reference::find(name, &[])
    }

    fn done(&mut self, ui: &UiState) -> Next {
        if !self.grammar.repeats() {
            return Next::Close;
        }
        self.field = TextField::default();
        self.retyped(ui);
        Next::Stay
    }
}
