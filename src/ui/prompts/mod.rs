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

use super::desk::Desk;
use super::finder::{Cursor, Field};
use super::modals::{Modal, Next, Preview, Stage};
use super::{pen, theme};
use crate::command::{Candidate, fields};
use crate::export::recovery::Care;
use crate::export::reference::{self, Article};
use crate::export::summary;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Quick {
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

impl Quick {
    pub fn needs_creature(self) -> bool {
        !matches!(self, Self::Party | Self::Import | Self::Export | Self::Rest | Self::BedRest)
    }
}

pub fn open(quick: Quick, desk: &Desk) -> Box<dyn Modal> {
    match quick {
        Quick::Attack => attack::open(false, desk),
        Quick::CalledShot => attack::open(true, desk),
        Quick::Cast => prompt(magic::Cast, "", desk),
        Quick::Critical => {
            prompt(attack::Critical(summary::announced_critical(&desk.encounter().rules)), "", desk)
        }
        Quick::Damage => prompt(health::Damage, "", desk),
        Quick::Heal => prompt(health::Heal, "", desk),
        Quick::Condition => prompt(condition::Condition, "", desk),
        Quick::Save => prompt(condition::Save, "", desk),
        Quick::FirstAid => prompt(care::Check::new(Care::FirstAid, desk), "", desk),
        Quick::Care => prompt(care::Check::new(Care::ShortTerm, desk), "", desk),
        Quick::Tend => prompt(care::Check::new(Care::LongTerm, desk), "", desk),
        Quick::Treat => prompt(care::Ailment, "", desk),
        Quick::Party => prompt(creature::Party, "", desk),
        Quick::Body => prompt(creature::Body, "", desk),
        Quick::Other => prompt(other::Other, "", desk),
        Quick::Find => prompt(creature::Find, "", desk),
        Quick::Export => prompt(export::Export, "", desk),
        Quick::Import => prompt(import::Import, "", desk),
        Quick::Rest => prompt(rest::Rest { in_bed: false }, "", desk),
        Quick::BedRest => prompt(rest::Rest { in_bed: true }, "", desk),
    }
}

/// Edits one field of the selected creature. A number is retyped whole, and text is edited in place.
pub fn edit(field: &'static fields::Field, value: String, desk: &Desk) -> Box<dyn Modal> {
    let kept = if matches!(field.kind, crate::command::Kind::Text) {
        value.clone()
    } else {
        String::new()
    };
    prompt(creature::Edit { field, value }, &kept, desk)
}

pub fn name_rules(desk: &Desk) -> Box<dyn Modal> {
    prompt(rules::Name, "", desk)
}

pub fn who_acts(desk: &Desk) -> Box<dyn Modal> {
    prompt(creature::Act, "", desk)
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
    fn label(&self, desk: &Desk) -> String;

    /// Shown in the empty prompt.
    fn example(&self) -> &str {
        ""
    }

    /// Heads the choices, where there is more to say than the example.
    fn title(&self, _desk: &Desk) -> Option<String> {
        None
    }

    fn choices(&self, _text: &str, _desk: &Desk) -> Vec<Choice> {
        Vec::new()
    }

    /// The command so far. Empty for a prompt that does something else in [`Self::submit`].
    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String>;

    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        self.line(typed, desk).map(Next::run)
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
    field: Field,
    choices: Vec<Choice>,
    cursor: Cursor,
    preview: Preview,
}

fn prompt(grammar: impl Grammar, text: &str, desk: &Desk) -> Box<dyn Modal> {
    let field = Field::new(text.to_owned());
    let mut prompt = Prompt {
        grammar,
        field,
        choices: Vec::new(),
        cursor: Cursor::default(),
        preview: Preview::default(),
    };
    prompt.retyped(desk);
    Box::new(prompt)
}

impl<G: Grammar> Prompt<G> {
    fn typed(&self) -> Typed<'_> {
        Typed {
            text: self.field.text().trim(),
            choice: self.choices.get(self.cursor.index).map(|it| &*it.value),
        }
    }

    fn retyped(&mut self, desk: &Desk) {
        let choices = self.grammar.choices(self.field.text().trim(), desk);
        // A choice that was picked with the arrows stays picked while the rest is typed.
        let picked = self.choices.get(self.cursor.index).filter(|_| self.cursor.index > 0);
        self.cursor.index = choices
            .iter()
            .position(|it| picked.is_some_and(|old| old.value == it.value))
            .unwrap_or(0);
        self.choices = choices;
        self.refresh(desk);
    }

    fn refresh(&mut self, desk: &Desk) {
        let typed = self.typed();
        let blank = typed.text.is_empty() && typed.choice.is_none();
        self.preview = if blank {
            Preview::default()
        } else {
            Preview::of(self.grammar.line(typed, desk), desk)
        };
    }
}

impl<G: Grammar> Modal for Prompt<G> {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let (label, example) = (self.grammar.label(desk), self.grammar.example());
        let shown: Vec<_> = self.choices.iter().map(|choice| choice.shown.clone()).collect();
        let fits = pen::width(&label) + pen::width(example) + 4 <= stage.areas.bottom.width.into();
        // The example goes wherever it can be read whole.
        let (title, above, beside) = match self.grammar.title(desk) {
            None if !shown.is_empty() => (example.to_owned(), "", ""),
            title if fits => (title.unwrap_or_default(), "", example),
            title => (title.unwrap_or_default(), example, ""),
        };
        let mut area = stage.preview(&self.preview, desk);
        if self.field.text().is_empty() {
            area = stage.remark_over(area, above, theme::FAINT);
        }
        stage.choices(area, &title, &shown, Some(&mut self.cursor));
        stage.input(&label, &self.field, beside);
    }

    fn key(&mut self, name: &str, event: KeyEvent, desk: &mut Desk) -> Next {
        match name {
            "enter" if self.grammar.repeats() && self.field.text().trim().is_empty() => {
                return Next::Close;
            }
            "enter" => {
                desk.entered.insert(TypeId::of::<G>(), self.field.text().to_owned());
                match self.grammar.submit(self.typed(), desk) {
                    Ok(next) => return next,
                    Err(mistake) => desk.refuse(mistake),
                }
            }
            "ctrl-j" if self.takes_lines() => _ = self.paste("\n", desk),
            "up" if self.choices.is_empty() => {
                let last = desk.entered.get(&TypeId::of::<G>());
                self.field = Field::new(last.cloned().unwrap_or_default());
                self.retyped(desk);
            }
            _ if self.cursor.key(name, self.choices.len()) => self.refresh(desk),
            _ if self.field.key(event) => self.retyped(desk),
            _ => {}
        }
        Next::Stay
    }

    fn preview(&mut self) -> Option<&mut Preview> {
        Some(&mut self.preview)
    }

    fn paste(&mut self, text: &str, desk: &Desk) -> bool {
        let taken = self.field.paste(text);
        self.retyped(desk);
        taken
    }

    fn takes_lines(&self) -> bool {
        self.grammar.takes_lines()
    }

    fn article(&self, _: &Desk) -> Option<&'static Article> {
        let name = self.choices.get(self.cursor.index)?.shown.text.trim_start_matches('-');
        reference::find(name, &[])
    }

    fn done(&mut self, desk: &Desk) -> Next {
        if !self.grammar.repeats() {
            return Next::Close;
        }
        self.field = Field::default();
        self.retyped(desk);
        Next::Stay
    }
}
