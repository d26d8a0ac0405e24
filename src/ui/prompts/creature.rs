//! Prompts that find, add and change creatures.

use itertools::Itertools;

use super::{Choice, Grammar, MOST_FOUND, Typed, starting_with};
use crate::command::fields::Field;
use crate::command::{Kind, quote};
use crate::export::summary;
use crate::model::{self, Creature, CreatureId};
use crate::rules::anatomy::{Anatomy, PROFILES};

use crate::ui::desk::{self, Desk};
use crate::ui::finder::fuzzy;
use crate::ui::modals::Next;

/// The creature with the typed tag, then those whose names match.
pub fn found<'a>(
    text: &str,
    creatures: impl Iterator<Item = &'a Creature> + Clone,
    desk: &Desk,
) -> Vec<Choice> {
    let tagged =
        creatures.clone().find(|it| it.status.tag.is_some() && it.status.tag == text.parse().ok());
    let found =
        tagged.into_iter().chain(fuzzy(text, creatures, |it| it.name())).unique_by(|it| it.id);
    let choice = |creature| {
        let figures = desk.figures(creature);
        let detail = format!(
            "{} hp  {}",
            figures.hp(),
            summary::badges(desk.encounter(), &figures).join(" ")
        );
        Choice::new(desk::label(creature), detail, creature.name())
    };
    found.take(MOST_FOUND).map(choice).collect()
}

pub fn chosen(typed: Typed, desk: &Desk) -> Result<CreatureId, String> {
    crate::command::names::creature(desk.encounter(), typed.choice.ok_or("nobody matches")?)
}

pub struct Find;

impl Grammar for Find {
    fn label(&self, _: &Desk) -> String {
        "Find".into()
    }

    fn choices(&self, text: &str, desk: &Desk) -> Vec<Choice> {
        found(text, desk.encounter().creatures.iter(), desk)
    }

    fn line(&self, _: Typed, _: &Desk) -> Result<String, String> {
        Ok(String::new())
    }

    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        desk.selected = Some(chosen(typed, desk)?);
        Ok(Next::Close)
    }
}

/// Which of several waiting creatures acts now.
pub struct Act;

impl Grammar for Act {
    fn label(&self, _: &Desk) -> String {
        "Who acts now".into()
    }

    fn choices(&self, text: &str, desk: &Desk) -> Vec<Choice> {
        let waiting = desk.encounter().creatures.waiting().collect_vec();
        found(text, waiting.into_iter(), desk)
    }

    fn line(&self, typed: Typed, _: &Desk) -> Result<String, String> {
        Ok(format!("act {}", quote(typed.choice.ok_or("nobody who is waiting matches")?)))
    }
}

pub struct Party;

/// `ac18` as `ac=18`.
fn as_field(word: &str) -> Option<String> {
    let (name, figure) =
        word.split_at(word.find(|c: char| c.is_ascii_digit() || "+-".contains(c))?);
    (!name.is_empty() && figure.parse::<i64>().is_ok()).then(|| format!("{name}={figure}"))
}

impl Grammar for Party {
    fn label(&self, _: &Desk) -> String {
        "Character".into()
    }

    fn example(&self) -> &str {
        "Olivia 44, or Olivia 44 ac18 con14 fort5 level4 · ⏎ when done"
    }

    fn line(&self, typed: Typed, _: &Desk) -> Result<String, String> {
        let mut words = typed.text.split_whitespace().collect_vec();
        let mut fields =
            words.extract_if(.., |it| it.contains('=')).map(str::to_owned).collect_vec();
        while let Some(field) = words.last().and_then(|word| as_field(word)) {
            fields.push(field);
            words.pop();
        }
        match words.split_last() {
            Some((hp, name)) if !name.is_empty() && hp.parse::<u64>().is_ok() => Ok(format!(
                "add {} hp={hp} side=party new {}",
                quote(&name.join(" ")),
                fields.join(" ")
            )),
            _ => Err("type a name, then hit points; ac17 and other fields can follow".into()),
        }
    }

    fn repeats(&self) -> bool {
        true
    }
}

pub struct Body;

impl Grammar for Body {
    fn label(&self, desk: &Desk) -> String {
        format!("Body of {}", desk.subjects_label())
    }

    fn example(&self) -> &str {
        "↑↓ choose · humanoid+four-legged combines two"
    }

    /// Its own comes first, so that Enter confirms a guess.
    fn choices(&self, text: &str, desk: &Desk) -> Vec<Choice> {
        let own = desk.creature().map(|it| it.sheet.body.clone());
        let bodies = own
            .into_iter()
            .chain(PROFILES.keys().map(|name| model::Body::new(name)))
            .unique_by(model::Body::name);
        let parts =
            |body: &model::Body| Anatomy::of(body).parts.iter().map(|part| part.name).join(" ");
        starting_with(text, bodies.map(|body| Choice::new(body.name(), parts(&body), body.name())))
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        Ok(format!(
            "set {} body={}",
            desk.subjects_word(),
            quote(typed.choice.unwrap_or(typed.text))
        ))
    }
}

pub struct Edit {
    pub field: &'static Field,
    pub value: String,
}

impl Grammar for Edit {
    fn label(&self, _: &Desk) -> String {
        let breaks = if self.takes_lines() { " (ctrl-j breaks a line)" } else { "" };
        format!("{}{breaks}", self.field.name)
    }

    fn takes_lines(&self) -> bool {
        self.field.name == "notes"
    }

    fn example(&self) -> &str {
        if matches!(self.field.kind, Kind::Text) { "" } else { &self.value }
    }

    fn choices(&self, text: &str, _: &Desk) -> Vec<Choice> {
        let Kind::Among(names) = self.field.kind else { return Vec::new() };
        // The present value comes first even if it is a list or nothing, so that Enter keeps it.
        let names = std::iter::once(&*self.value)
            .chain(names().into_iter().map(|it| -> &str { it }))
            .unique();
        starting_with(text, names.map(|name| Choice::new(name, "", name)))
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let name = desk.creature().map(|it| quote(it.name())).unwrap_or_default();
        Ok(format!("set {name} {}={}", self.field.name, quote(typed.choice.unwrap_or(typed.text))))
    }

    /// Enter on an untouched field leaves it alone.
    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        let text = typed.choice.unwrap_or(typed.text);
        let untouched = text == self.value.trim()
            || (text.is_empty() && !matches!(self.field.kind, Kind::Text));
        if untouched { Ok(Next::Close) } else { self.line(typed, desk).map(Next::run) }
    }
}
