//! The prompt for a spell or an item, on the selected or marked creatures.

use itertools::Itertools;

use super::{Choice, Grammar, Typed, shorthand};
use crate::command::quote;
use crate::model::Slug;
use crate::rules::engine::catalog::{self, Category};
use crate::text::reference;
use crate::ui::list::fuzzy;
use crate::ui::state::UiState;

pub struct CastPrompt;

fn all() -> impl Iterator<Item = (&'static str, &'static Slug)> {
    Category::Spell
        .entries()
        .map(|(name, _)| ("cast", name))
        .chain(catalog::usable().map(|(name, _)| ("use", name)))
}

/// `cure mod 5 leg` as `cure mod` and `5 leg`. The name is as many words as still match something.
fn split(text: &str) -> (&str, &str) {
    let letters =
        &text[..text.find(|c: char| c.is_ascii_digit() || c == '=').unwrap_or(text.len())];
    let ends = letters.match_indices(' ').map(|(at, _)| at).chain([letters.len()]);
    let matches = |end: &usize| {
        !letters[..*end].ends_with(" dc")
            && !fuzzy(&letters[..*end], all(), |(_, name)| name).is_empty()
    };
    text.split_at(ends.clone().take_while(matches).last().or(ends.min()).unwrap_or(0))
}

impl Grammar for CastPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("On {}", ui.subjects_label())
    }

    fn example(&self) -> &str {
        "a few letters, the caster level, dc15, a wounded part · {Rule} the rule"
    }

    fn title(&self, ui: &UiState) -> Option<String> {
        let is_wounded = ui.creature().is_some_and(|it| !it.status.wounds.is_empty());
        is_wounded.then(|| "A cure that closes a wound may restore fewer hit points".into())
    }

    fn choices(&self, text: &str, _: &UiState) -> Vec<Choice> {
        // What a fight calls for most often heads the list.
        let all = all().sorted_by_key(|(_, name)| !name.starts_with("cure-"));
        let choice = |(verb, name): (&str, &Slug)| {
            let about = reference::find(name, &[]).map(|it| it.lines.iter().take(2).join("; "));
            Choice::new(name, about.unwrap_or_default(), format!("{verb} {name}"))
        };
        fuzzy(split(text).0, all, |(_, name)| name).into_iter().map(choice).collect()
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let start = typed.choice.ok_or("no spell or item is called that")?;
        let wounds = ui.creature().into_iter().flat_map(shorthand::wounds);
        let vocabulary = wounds.chain([("dc".into(), "dc=".into())]).collect_vec();
        let mut read = shorthand::read(split(typed.text).1, &vocabulary)?;
        if start.starts_with("cast") && read.amounts.is_empty() && !read.has("cl=") {
            return Err("type the caster level after the name".into());
        }
        read.words.extend(read.amounts.iter().map(|level| format!("cl={level}")));
        if let Some(caster) = ui
            .encounter()
            .active()
            .filter(|&id| !read.has("by=") && ui.subjects().iter().all(|it| it.id != id))
        {
            read.words.push(format!("by={}", quote(ui.encounter()[caster].name())));
        }
        Ok(read.after(format!("{start} {}", ui.subjects_word())))
    }
}
