//! The prompts for a condition and for a saving throw.

use crate::rules::engine::catalog;
use itertools::Itertools;

use super::{Choice, Grammar, Typed, name_and_rest, shorthand};
use crate::command;
use crate::model::Duration;
use crate::rules::engine::catalog::Category;
use crate::text::summary;
use crate::ui::state::UiState;
use crate::ui::{KeyAction, Screen};

pub struct ConditionPrompt;

impl Grammar for ConditionPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("Condition on {}", ui.subjects_label())
    }

    fn example(&self) -> &str {
        "sh3 · bless 10m · stun 1 fort14 · -sh clears"
    }

    /// With nothing typed, what can be cleared comes first. A name alone always imposes.
    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let (typed, subjects) = (name_and_rest(text).0.to_lowercase(), ui.subjects_word());
        let present = ui.subjects().into_iter().flat_map(|creature| {
            let line = format!("clear {} ", command::quote(creature.name()));
            command::complete(&line, ui.encounter(), ui.session.context(None))
                .candidates
                .into_iter()
                .map(|it| it.text)
        });
        let clear = present.unique().map(|name| {
            Choice::new(format!("-{name}"), "clear it", format!("clear {subjects} {name}"))
        });
        let conditions = Category::Condition.entries().map(|it| ("condition", it));
        let known =
            conditions.chain(catalog::buffs().map(|it| ("buff", it))).map(|(verb, (name, it))| {
                Choice::new(name, summary::definition(it), format!("{verb} {subjects} {name}"))
            });
        let bleed = Choice::new(
            "bleed",
            "so many hit points a round: bleed 1d6",
            format!("bleed {subjects}"),
        );
        clear
            .chain(known)
            .chain([bleed])
            .filter(|choice| choice.shown.text.starts_with(&typed))
            .collect()
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let start = typed.choice.ok_or_else(|| {
            let keys = ui.keys(Screen::Main);
            let key = keys.key_for(&KeyAction::Type("buff {} ".into()));
            format!("no condition begins like that. For a spell, name what it causes; {key} makes a modifier")
        })?;
        let rest = name_and_rest(typed.text).1.trim();
        if start.starts_with("bleed") {
            return Ok(format!("{start} {rest}"));
        }
        let (time, rest) = match rest.starts_with(|c: char| c.is_ascii_digit()) {
            true => {
                // `3 rounds` is one time, and `1 f14` is a time and a save.
                let ends = rest.match_indices(' ').map(|(at, _)| at).chain([rest.len()]);
                let whole = ends.clone().rfind(|&end| rest[..end].parse::<Duration>().is_ok());
                rest.split_at(whole.or(ends.min()).unwrap_or(0))
            }
            false => ("", rest),
        };
        let read = shorthand::read(
            rest,
            &shorthand::saves().chain(shorthand::flags(["anyway"])).collect_vec(),
        )?;
        if !read.amounts.is_empty() {
            return Err("the time comes straight after the name, as in sh3 or sh 10m".into());
        }
        Ok(read.after(if time.is_empty() {
            start.to_owned()
        } else {
            format!("{start} for={}", command::quote(time))
        }))
    }
}

pub struct SavePrompt;

impl Grammar for SavePrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("Save for {}", ui.subjects_label())
    }

    fn example(&self) -> &str {
        "r15 · fort 18 · w12"
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let mut read = shorthand::read(typed.text, &shorthand::saves().collect_vec())?;
        let save = read.take("save").filter(|_| read.amounts.is_empty());
        let save = save.ok_or("type the save and then its DC, as in r15")?;
        Ok(read.after(format!("save {} {}", ui.subjects_word(), save.replace("dc=", ""))))
    }
}
