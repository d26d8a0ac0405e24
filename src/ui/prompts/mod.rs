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

use serde::Deserialize;

use super::frame::ScreenFrame;
use super::list::ListCursor;
use super::modals::{Modal, Next};
use super::preview::Preview;
use super::state::UiState;
use super::text_field::TextField;
use crate::command::{Candidate, fields};
use crate::text::recovery::Care;
use crate::text::reference::{self, Article};
use crate::text::summary::announced_critical;
use crate::ui::{KeyAction, text, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
    let rules = &ui.encounter().rules;
    match kind {
        PromptKind::Attack => attack::open(false, ui),
        PromptKind::CalledShot => attack::open(true, ui),
        PromptKind::Cast => prompt(magic::CastPrompt, ui),
        PromptKind::Critical => prompt(attack::CriticalPrompt(announced_critical(rules)), ui),
        PromptKind::Damage => prompt(health::DamagePrompt, ui),
        PromptKind::Heal => prompt(health::HealPrompt, ui),
        PromptKind::Condition => prompt(condition::ConditionPrompt, ui),
        PromptKind::Save => prompt(condition::SavePrompt, ui),
        PromptKind::FirstAid => prompt(care::HealCheckPrompt::new(Care::FirstAid, ui), ui),
        PromptKind::Care => prompt(care::HealCheckPrompt::new(Care::ShortTerm, ui), ui),
        PromptKind::Tend => prompt(care::HealCheckPrompt::new(Care::LongTerm, ui), ui),
        PromptKind::Treat => prompt(care::TreatPrompt, ui),
        PromptKind::Party => prompt(creature::PartyPrompt, ui),
        PromptKind::Body => prompt(creature::BodyPrompt, ui),
        PromptKind::Other => prompt(other::OtherPrompt, ui),
        PromptKind::Find => prompt(creature::FindPrompt, ui),
        PromptKind::Export => prompt(export::ExportPrompt, ui),
        PromptKind::Import => prompt(import::ImportPrompt, ui),
        PromptKind::Rest => prompt(rest::RestPrompt { in_bed: false }, ui),
        PromptKind::BedRest => prompt(rest::RestPrompt { in_bed: true }, ui),
    }
}

pub fn edit(field: &'static fields::Field, value: String, ui: &UiState) -> Box<dyn Modal> {
    prompt(creature::EditPrompt { field, value }, ui)
}

pub fn name_rules(ui: &UiState) -> Box<dyn Modal> {
    prompt(rules::NameRulesPrompt, ui)
}

pub fn who_acts(ui: &UiState) -> Box<dyn Modal> {
    prompt(creature::ActPrompt, ui)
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
        let shown = Candidate { text: text.to_string(), detail: detail.to_string() };
        Self { shown, value: value.to_string() }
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
    let ends_name = |c: char| c.is_ascii_digit() || c.is_whitespace();
    text.split_at(text.find(ends_name).unwrap_or(text.len()))
}

fn starting_with(text: &str, choices: impl Iterator<Item = Choice>) -> Vec<Choice> {
    choices.filter(|choice| choice.shown.text.starts_with(&text.to_lowercase())).collect()
}

/// One kind of prompt: what it shows, and how its text becomes a command.
trait Grammar: Send + 'static {
    fn label(&self, ui: &UiState) -> String;

    /// Shown in the empty prompt. It names a key as [`Keys::fill`] reads it.
    fn example(&self) -> &str {
        ""
    }

    /// Heads the choices, where there is more to say than the example.
    fn title(&self, _ui: &UiState) -> Option<String> {
        None
    }

    fn choices(&self, _text: &str, _ui: &UiState) -> Vec<Choice> {
        Vec::new()
    }

    /// The command so far. Empty for a prompt that does something else in [`Self::submit`].
    fn line(&self, _typed: Typed, _ui: &UiState) -> Result<String, String> {
        Ok(String::new())
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        self.line(typed, ui).map(Next::run)
    }

    /// What it opens with.
    fn field(&self) -> TextField {
        TextField::default()
    }

    /// It stays open for another entry, until an empty one.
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

fn prompt(grammar: impl Grammar, ui: &UiState) -> Box<dyn Modal> {
    let (choices, cursor, preview) = Default::default();
    let mut prompt = Prompt { field: grammar.field(), grammar, choices, cursor, preview };
    prompt.retyped(ui);
    Box::new(prompt)
}

impl<G: Grammar> Prompt<G> {
    fn typed(&self) -> Typed<'_> {
        let choice = self.choices.get(self.cursor.index).map(|it| &*it.value);
        Typed { text: self.field.text().trim(), choice }
    }

    fn retyped(&mut self, ui: &UiState) {
        let choices = self.grammar.choices(self.field.text().trim(), ui);
        // A choice that was picked with the arrows stays picked while the rest is typed.
        let picked = self.choices.get(self.cursor.index).filter(|_| self.cursor.index > 0);
        let is_picked = |it: &Choice| picked.is_some_and(|old| old.value == it.value);
        self.cursor.index = choices.iter().position(is_picked).unwrap_or(0);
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
    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let (label, example) = (self.grammar.label(ui), &*frame.keys.fill(self.grammar.example()));
        let shown: Vec<_> = self.choices.iter().map(|choice| choice.shown.clone()).collect();
        let fits =
            text::width(&label) + text::width(example) + 4 <= frame.areas.bottom.width.into();
        // The example goes wherever it can be read whole.
        let (title, above, beside) = match self.grammar.title(ui) {
            Some(title) if shown.is_empty() && example.is_empty() => (String::new(), title, ""),
            None if !shown.is_empty() => (example.to_owned(), String::new(), ""),
            title if fits => (title.unwrap_or_default(), String::new(), example),
            title => (title.unwrap_or_default(), example.to_owned(), ""),
        };
        let mut area = frame.preview(&self.preview, ui);
        if self.field.text().is_empty() {
            area = frame.remark_over(area, &above, theme::FAINT);
        }
        frame.choices(area, &title, &shown, Some(&mut self.cursor));
        frame.input(&label, &self.field, beside);
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::Accept if self.grammar.repeats() && self.field.text().trim().is_empty() => {
                return Next::Close;
            }
            KeyAction::Accept => {
                ui.entered.insert(TypeId::of::<G>(), self.field.text().to_owned());
                match self.grammar.submit(self.typed(), ui) {
                    Ok(next) => return next,
                    Err(mistake) => ui.refuse(mistake),
                }
            }
            KeyAction::Move(-1) if self.choices.is_empty() && !self.field.takes_lines => {
                let last = ui.entered.get(&TypeId::of::<G>());
                self.field = TextField::new(last.cloned().unwrap_or_default());
                self.retyped(ui);
            }
            KeyAction::Move(by) => {
                self.cursor.move_by(*by, self.choices.len());
                self.refresh(ui);
            }
            _ => {}
        }
        Next::Stay
    }

    fn preview(&mut self) -> Option<&mut Preview> {
        Some(&mut self.preview)
    }

    fn edited(&mut self, ui: &mut UiState) {
        self.retyped(ui);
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
