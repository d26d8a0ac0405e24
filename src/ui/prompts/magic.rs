//! The prompt for a spell or an item, on the selected or marked creatures.

use itertools::Itertools;

use super::shorthand::{self, Meaning};
use super::{Choice, Next, Prompt, Read, UiState};
use crate::command::{Call, call};
use crate::model::{Creature, Slug};
use crate::rules::combat::presumed;
use crate::rules::engine::catalog::{self, Category};
use crate::text::reference;
use crate::ui::list::fuzzy;

pub fn prompt(selected: &Creature, ui: &UiState) -> Next {
    let is_wounded = !selected.status.wounds.is_empty();
    Prompt::listing(format!("On {}", ui.subjects_label()), choices)
        .example("a few letters, the caster level, dc15, a wounded part · {Rule} the rule")
        .title(is_wounded.then(|| "A cure that closes a wound may restore fewer hit points".into()))
        .runs(ui, read)
}

/// Each name, and whether it is a spell's.
fn all() -> impl Iterator<Item = (bool, &'static Slug)> {
    let spells = Category::Spell.entries().map(|(name, _)| (true, name));
    spells.chain(catalog::usable().map(|(name, _)| (false, name)))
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

fn choices(text: &str, _: &UiState) -> Vec<Choice<Call>> {
    // What a fight calls for most often heads the list.
    let all = all().sorted_by_key(|(_, name)| !name.starts_with("cure-"));
    let choice = |(is_spell, name): (bool, &Slug)| {
        let about = reference::find(name, &[]).map(|it| it.lines.iter().take(2).join("; "));
        let call = if is_spell {
            call!("cast").with("spell", name)
        } else {
            call!("use").with("item", name)
        };
        Choice::named(name, about.unwrap_or_default(), call)
    };
    fuzzy(split(text).0, all, |(_, name)| name).into_iter().map(choice).collect()
}

fn read(text: &str, choice: Option<&Call>, ui: &UiState) -> Read<Call> {
    let call = choice.ok_or("no spell or item is called that")?.clone().on(ui.subjects());
    let wounds = ui.creature().into_iter().flat_map(shorthand::wounds);
    let words = wounds.chain([("dc".into(), Meaning::Dc(None))]);
    let (call, levels) = shorthand::read(call, split(text).1, words)?;
    let caster =
        presumed::actor(ui.encounter(), &ui.subjects().iter().map(|it| it.id).collect_vec());
    let call = call.with_each("cl", levels).or("by", caster.map(|id| ui.encounter()[id].name()));
    if call.is_finished() { Ok(call) } else { Err("type the caster level after the name".into()) }
}
