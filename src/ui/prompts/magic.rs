//! `'`: a spell or an item, on the selected or marked creatures.

use itertools::Itertools;

use super::{Choice, Grammar, Typed, name_and_rest, shorthand};
use crate::command::quote;
use crate::rules::catalog::{self, SPELLS};
use crate::ui::desk::Desk;
use crate::ui::finder::fuzzy;
use crate::ui::modals;

pub struct Cast;

impl Grammar for Cast {
    fn label(&self, desk: &Desk) -> String {
        format!("On {}", desk.subjects_label())
    }

    fn example(&self) -> &str {
        "a few letters, the caster level, dc15, a wounded part · ? the rule"
    }

    fn choices(&self, text: &str, _: &Desk) -> Vec<Choice> {
        let all = SPELLS
            .keys()
            .map(|name| ("cast", name))
            .chain(catalog::usable().map(|(name, _)| ("use", name)));
        // What a fight calls for most often heads the list.
        let all = all.sorted_by_key(|(_, name)| !name.starts_with("cure-"));
        let choice = |(verb, name): (&str, &crate::model::Slug)| {
            let about = modals::look_up(name, &[]).map(|it| it.lines.iter().take(2).join("; "));
            Choice::new(name, about.unwrap_or_default(), format!("{verb} {name}"))
        };
        fuzzy(name_and_rest(text).0, all, |(_, name)| name).into_iter().map(choice).collect()
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let start = typed.choice.ok_or("no spell or item is called that")?;
        let wounds = desk.creature().into_iter().flat_map(shorthand::wounds);
        let vocabulary = wounds.chain([("dc".into(), "dc=".into())]).collect_vec();
        let mut read = shorthand::read(name_and_rest(typed.text).1, &vocabulary)?;
        if start.starts_with("cast") && read.amounts.is_empty() && !read.has("cl=") {
            return Err("type the caster level after the name".into());
        }
        read.words.extend(read.amounts.iter().map(|level| format!("cl={level}")));
        if let Some(caster) = desk
            .encounter()
            .active()
            .filter(|&id| !read.has("by=") && desk.subjects().iter().all(|it| it.id != id))
        {
            read.words.push(format!("by={}", quote(desk.encounter()[caster].name())));
        }
        Ok(read.after(format!("{start} {}", desk.subjects_word())))
    }
}
