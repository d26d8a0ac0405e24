//! The prompt that imposes a condition or a modifier, or clears one.

use super::choice::{Choice, Commentary};
use super::prompt::{Parsed, Prompt};
use super::shorthand;
use crate::command::{self, Call, call};
use crate::model::Duration;
use crate::rules::engine::catalog::{self, Category, Definition};
use crate::text::summary;
use crate::ui::Screen;
use crate::ui::list::Row;
use crate::ui::modals::Next;
use crate::ui::state::UiState;
use itertools::Itertools;

pub fn impose(ui: &UiState) -> Next {
    Prompt::listing(format!("Condition on {}", ui.subjects_label()), choices)
        .example("sh3 · bless 10m · bark level9 · stun 1 fort14 poison · -sh clears")
        .commentary(Effects)
        .runs(ui, read)
}

/// The words that may be a name, and where each ends: `mage armor 1h` has two, and `sh3` one.
fn name_ends(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let letters =
        &text[..text.find(|c: char| c.is_ascii_digit() || c == '=').unwrap_or(text.len())];
    letters.match_indices(' ').map(|(at, _)| at).chain([letters.len()])
}

/// What follows the longest start of the text that begins this name.
fn after_name<'t>(name: &str, text: &'t str) -> Option<&'t str> {
    let begins =
        |&end: &usize| name.starts_with(&text[..end].trim_end().to_lowercase().replace(' ', "-"));
    name_ends(text).rfind(begins).map(|end| &text[end..])
}

/// With nothing typed, what can be cleared comes first. A name alone always imposes.
fn choices(text: &str, ui: &UiState) -> Vec<Choice<Call>> {
    let present = ui.subjects().into_iter().flat_map(|it| command::clearable(ui.encounter(), it));
    let clear = present.unique().map(|name| {
        let call = call!("clear").with("condition", &name);
        Choice::new(format!("-{name}"), "clear it", call).about(&name)
    });
    let conditions = Category::Condition.names().into_iter();
    let conditions = conditions.map(|it| (it, call!("condition").with("condition", it)));
    let buffs = catalog::buffs().into_iter().map(|it| (it, call!("buff").with("modifier", it)));
    let known = conditions.chain(buffs).map(|(name, call)| Choice::named(name, "", call));
    let own = ui.encounter().rules.criticals().own_conditions().into_iter().map(|name| {
        Choice::named(
            name,
            "a condition of these rules",
            call!("condition").with("condition", name),
        )
    });
    let known = known.chain(own);
    let bleed = Choice::named("bleed", "so many hit points a round: bleed 1d6", call!("bleed"));
    let all = clear.chain(known).chain([bleed]).chain(feats(text, ui));
    let found =
        all.filter_map(|it| Some((after_name(&it.shown.text, text)?.trim_start().len(), it)));
    // The more words of a name are typed the better, and best if that is all of it.
    let rank = |(rest, it): &(usize, Choice<Call>)| {
        (*rest, it.shown.text.len() != text[..text.len() - rest].trim_end().len())
    };
    found.sorted_by_key(rank).map(|it| it.1).collect()
}

/// A player mentions a feat such as uncanny dodge when it first matters, and this is where a GM looks.
fn feats(text: &str, ui: &UiState) -> Vec<Choice<Call>> {
    let [creature] = ui.subjects()[..] else { return Vec::new() };
    let lacking = Category::Feat
        .own_names()
        .into_iter()
        .filter(|it| text.len() > 2 && !creature.sheet.has(it));
    let given =
        |name| call!("set").with_each("features", &creature.sheet.features).with("features", name);
    lacking.map(|name| Choice::named(name, "a feat, which it keeps", given(name))).collect()
}

/// Words a row's effects once it is in sight, since most of the rows are spells.
struct Effects;

impl Commentary<Call> for Effects {
    fn row(&self, Choice { shown, .. }: &Choice<Call>, _: &UiState) -> Row {
        let effects = catalog::ongoing(&shown.text).map(|(_, it)| summary::definition(it));
        let effects = effects.filter(|_| shown.detail.is_empty());
        (shown.text.clone(), effects.unwrap_or_else(|| shown.detail.clone())).into()
    }
}

fn read(text: &str, choice: Option<&Call>, ui: &UiState) -> Parsed<Call> {
    let Some(call) = choice else {
        let keys = ui.keys(Screen::Main);
        let key = keys.key_to_run("buff").unwrap_or("the command `buff`");
        return Err(format!(
            "no condition begins like that. For a spell, name what it causes; {key} makes a modifier"
        ));
    };
    if call.verb.name == "set" {
        return Ok(call.clone().on(ui.subjects()));
    }
    let name = call.get("condition").or(call.get("modifier")).unwrap_or("bleed");
    let sign = if call.verb.name == "clear" { "-" } else { "" };
    let rest = after_name(&format!("{sign}{name}"), text).unwrap_or_default().trim();
    let call = call.clone().on(ui.subjects());
    // A bleed takes its dice where the others take a time.
    if !call.is_finished() {
        return Ok(call.with_options_in(rest)?.with_each("dice", command::bare_words(rest)));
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
    let rules = call.get("modifier").and_then(catalog::ongoing);
    let rules = rules.map_or(Definition::unknown(), |it| it.1);
    let words =
        shorthand::saves(&ui.encounter().rules).chain(shorthand::flags(call.verb.all_flags()));
    let words = words.chain([shorthand::number("level")]).chain(shorthand::forms(rules));
    let words = words.chain(shorthand::tags());
    let (call, amounts) = shorthand::read(call, rest, words)?;
    if !amounts.is_empty() {
        return Err("the time comes straight after the name, as in sh3 or sh 10m".into());
    }
    // With neither a time nor a level, a spell is most likely the work of the party's best caster.
    let is_spell = call.get("modifier").is_some_and(|it| !Category::Modifier.has(it));
    let party = ui.encounter().creatures.iter().filter(|it| it.in_party());
    let level = party
        .filter_map(|it| it.sheet.cl)
        .max()
        .filter(|_| is_spell && time.is_empty() && !call.has("by"));
    Ok(call.or("level", level).with_each("for", Some(time).filter(|it| !it.is_empty())))
}
