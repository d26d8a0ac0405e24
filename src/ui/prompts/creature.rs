//! Prompts that find, add and change creatures.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Choice, Grammar, Typed, starting_with};
use crate::command::fields::Field;
use crate::command::{Kind, quote};
use crate::export::summary;
use crate::model::{self, Creature, CreatureId};
use crate::rules::anatomy::{Anatomy, PROFILES};

use crate::ui::desk::{self, Desk};
use crate::ui::finder::fuzzy;
use crate::ui::modals::{self, Next};

/// More creatures than anyone scrolls through before typing another letter.
const MOST_FOUND: usize = 40;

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

pub struct Party;

impl Grammar for Party {
    fn label(&self, _: &Desk) -> String {
        "Character".into()
    }

    fn example(&self) -> &str {
        "name and hit points: Olivia 44 · ⏎ when done"
    }

    fn line(&self, typed: Typed, _: &Desk) -> Result<String, String> {
        let (fields, words): (Vec<_>, Vec<_>) =
            typed.text.split_whitespace().partition(|word| word.contains('='));
        match words.split_last() {
            Some((hp, name)) if !name.is_empty() && hp.parse::<u64>().is_ok() => Ok(format!(
                "add {} hp={hp} side=party new {}",
                quote(&name.join(" ")),
                fields.join(" ")
            )),
            _ => Err("type a name, then hit points; ac=17 and other fields can follow".into()),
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

/// What is done too seldom to have a key of its own.
pub struct Other;

impl Grammar for Other {
    fn label(&self, desk: &Desk) -> String {
        desk.subjects_label()
    }

    fn choices(&self, text: &str, desk: &Desk) -> Vec<Choice> {
        let first: &[_] = if desk.encounter().fight.is_some() {
            &["flee", "surrender", "fumble"]
        } else {
            &["surprise"]
        };
        let names = first.iter().chain(&[
            "afflict",
            "sit-out",
            "rejoin",
            "hide",
            "reveal",
            "kill",
            "stabilize",
            "prosthetic",
            "supply",
        ]);
        let (subjects, own) =
            (desk.subjects_word(), crate::command::situational(&desk.encounter().rules));
        let verbs = own.iter().chain(names).filter_map(|name| crate::command::verb(name).ok());
        // One that takes more words ends in a space, and is finished at the `:` prompt.
        let more = |verb: &crate::command::Verb| if verb.words.len() > 1 { " " } else { "" };
        let verbs = verbs.map(|verb| {
            Choice::new(verb.name, verb.doc, format!("{} {subjects}{}", verb.name, more(verb)))
        });
        let templates = crate::command::choices("template", "template").into_iter().map(|name| {
            let about =
                modals::look_up(name, &["template"]).and_then(|it| it.lines.first().cloned());
            Choice::new(name, about.unwrap_or_default(), format!("template {subjects} {name}"))
        });
        starting_with(text, verbs.chain(templates))
    }

    fn line(&self, typed: Typed, _: &Desk) -> Result<String, String> {
        Ok(typed.choice.ok_or("nothing begins like that")?.to_owned())
    }

    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        let line = self.line(typed, desk)?;
        Ok(if line.ends_with(' ') {
            Next::Open(modals::command_line(line, desk)).instead()
        } else {
            Next::run(line)
        })
    }
}

pub struct Edit {
    pub field: &'static Field,
    pub value: String,
}

impl Grammar for Edit {
    fn label(&self, _: &Desk) -> String {
        self.field.name.into()
    }

    fn example(&self) -> &str {
        if matches!(self.field.kind, Kind::Text) { "" } else { &self.value }
    }

    fn choices(&self, text: &str, _: &Desk) -> Vec<Choice> {
        let Kind::Among(names) = self.field.kind else { return Vec::new() };
        let names = names().into_iter().sorted_by_key(|&name| name != self.value);
        starting_with(text, names.map(|name| Choice::new(name, "", name)))
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let name = desk.creature().map(|it| quote(it.name())).unwrap_or_default();
        Ok(format!("set {name} {}={}", self.field.name, quote(typed.choice.unwrap_or(typed.text))))
    }

    /// Enter on an untouched field leaves it alone.
    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        let text = typed.choice.unwrap_or(typed.text);
        let untouched =
            text == self.value || (text.is_empty() && !matches!(self.field.kind, Kind::Text));
        if untouched { Ok(Next::Close) } else { self.line(typed, desk).map(Next::run) }
    }
}

pub struct Import;

/// A path as it is typed, or dropped on the terminal in quotes.
fn path(text: &str) -> PathBuf {
    let text = text.trim_matches(['\'', '"']);
    text.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

impl Grammar for Import {
    fn label(&self, _: &Desk) -> String {
        "Import".into()
    }

    fn example(&self) -> &str {
        "the path of a file or a folder"
    }

    fn busy(&self) -> Option<&str> {
        Some("reading…")
    }

    /// What the typed path could go on to. One that is already whole comes first.
    fn choices(&self, text: &str, _: &Desk) -> Vec<Choice> {
        let (folder, start) =
            text.split_at(text.rfind(std::path::is_separator).map_or(0, |at| at + 1));
        let entries = path(if folder.is_empty() { "." } else { folder })
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let names = names.filter(|name| name.starts_with(start) && !name.starts_with('.')).sorted();
        let whole = (start.is_empty() && !folder.is_empty())
            .then(|| Choice::new(folder, "the whole folder", folder));
        whole
            .into_iter()
            .chain(
                names
                    .take(MOST_FOUND)
                    .map(|name| Choice::new(&name, "", format!("{folder}{name}"))),
            )
            .collect()
    }

    fn line(&self, _: Typed, _: &Desk) -> Result<String, String> {
        Ok(String::new())
    }

    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        let read = crate::import::read_path(&path(typed.choice.unwrap_or(typed.text)));
        let worked = read.is_ok();
        let next = modals::import::preview(read, desk);
        Ok(if worked { next.instead() } else { next })
    }
}
