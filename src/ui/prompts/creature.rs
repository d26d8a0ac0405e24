//! Prompts that find, add and change creatures.

use itertools::Itertools;

use super::{Choice, Grammar, MOST_FOUND, Typed, starting_with};
use crate::command::fields::Field;
use crate::command::{Kind, quote};
use crate::model::{self, Creature, CreatureId};
use crate::rules::engine::anatomy::{Anatomy, PROFILES};
use crate::text::summary;
use crate::ui::Screen;
use crate::ui::list::fuzzy;
use crate::ui::modals::Next;
use crate::ui::state::{self, UiState};
use crate::ui::text_field::TextField;

/// The creature with the typed tag, then those whose names match.
pub fn found<'a>(
    text: &str,
    creatures: impl Iterator<Item = &'a Creature> + Clone,
    ui: &UiState,
) -> Vec<Choice> {
    let tagged =
        creatures.clone().find(|it| it.status.tag.is_some() && it.status.tag == text.parse().ok());
    let found =
        tagged.into_iter().chain(fuzzy(text, creatures, |it| it.name())).unique_by(|it| it.id);
    let choice = |creature| {
        let figures = ui.figures(creature);
        let detail =
            format!("{} hp  {}", figures.hp(), summary::badges(ui.encounter(), &figures).join(" "));
        Choice::new(state::label(creature), detail, creature.name())
    };
    found.take(MOST_FOUND).map(choice).collect()
}

pub fn chosen(typed: Typed, ui: &UiState) -> Result<CreatureId, String> {
    crate::command::names::creature(ui.encounter(), typed.choice.ok_or("nobody matches")?)
}

pub struct FindPrompt;

impl Grammar for FindPrompt {
    fn label(&self, _: &UiState) -> String {
        "Find".into()
    }

    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        found(text, ui.encounter().creatures.iter(), ui)
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        ui.selected = Some(chosen(typed, ui)?);
        Ok(Next::Close)
    }
}

/// Which of several waiting creatures acts now.
pub struct ActPrompt;

impl Grammar for ActPrompt {
    fn label(&self, _: &UiState) -> String {
        "Who acts now".into()
    }

    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let waiting = ui.encounter().creatures.waiting().collect_vec();
        found(text, waiting.into_iter(), ui)
    }

    fn line(&self, typed: Typed, _: &UiState) -> Result<String, String> {
        Ok(format!("act {}", quote(typed.choice.ok_or("nobody who is waiting matches")?)))
    }
}

pub struct PartyPrompt;

/// `ac18` as `ac=18`.
fn as_field(word: &str) -> Option<String> {
    let (name, figure) =
        word.split_at(word.find(|c: char| c.is_ascii_digit() || "+-".contains(c))?);
    (!name.is_empty() && figure.parse::<i64>().is_ok()).then(|| format!("{name}={figure}"))
}

impl Grammar for PartyPrompt {
    fn label(&self, _: &UiState) -> String {
        "Character".into()
    }

    fn example(&self) -> &str {
        "Olivia 44, or Olivia 44 ac18 con14 fort5 level4 · {Accept} when done"
    }

    fn line(&self, typed: Typed, _: &UiState) -> Result<String, String> {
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

pub struct BodyPrompt;

impl Grammar for BodyPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("Body of {}", ui.subjects_label())
    }

    fn example(&self) -> &str {
        "{Move(-1)}{Move(1)} choose · humanoid+four-legged combines two"
    }

    /// Its present body comes first, so that Enter confirms a guess.
    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let own = ui.creature().map(|it| it.sheet.body.clone());
        let bodies = own
            .into_iter()
            .chain(PROFILES.keys().map(|name| model::Body::new(name)))
            .unique_by(model::Body::name);
        let parts =
            |body: &model::Body| Anatomy::of(body).parts.iter().map(|part| part.name).join(" ");
        starting_with(text, bodies.map(|body| Choice::new(body.name(), parts(&body), body.name())))
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        Ok(format!("set {} body={}", ui.subjects_word(), quote(typed.choice.unwrap_or(typed.text))))
    }
}

pub struct EditPrompt {
    pub field: &'static Field,
    pub value: String,
}

impl Grammar for EditPrompt {
    fn label(&self, ui: &UiState) -> String {
        let breaks = ui.keys(Screen::Prompt).fill(r" ({Edit(InsertChar('\n'))} breaks a line)");
        format!("{}{}", self.field.name, if self.field().takes_lines { &breaks } else { "" })
    }

    /// A number is retyped whole, and text is edited in place.
    fn field(&self) -> TextField {
        let kept = if matches!(self.field.kind, Kind::Text) { &self.value } else { "" };
        let mut field = TextField::new(kept.to_owned());
        field.takes_lines = self.field.name == "notes";
        field
    }

    fn example(&self) -> &str {
        if matches!(self.field.kind, Kind::Text) { "" } else { &self.value }
    }

    fn choices(&self, text: &str, _: &UiState) -> Vec<Choice> {
        let Kind::Among(names) = self.field.kind else { return Vec::new() };
        // The present value comes first even if it is a list or nothing, so that Enter keeps it.
        let names = std::iter::once(&*self.value)
            .chain(names().into_iter().map(|it| -> &str { it }))
            .unique();
        starting_with(text, names.map(|name| Choice::new(name, "", name)))
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let name = ui.creature().map(|it| quote(it.name())).unwrap_or_default();
        Ok(format!("set {name} {}={}", self.field.name, quote(typed.choice.unwrap_or(typed.text))))
    }

    /// Enter on an untouched field leaves it alone.
    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        let text = typed.choice.unwrap_or(typed.text);
        let untouched = text == self.value.trim()
            || (text.is_empty() && !matches!(self.field.kind, Kind::Text));
        if untouched { Ok(Next::Close) } else { self.line(typed, ui).map(Next::run) }
    }
}
