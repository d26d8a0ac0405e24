//! Prompts that find, add and change creatures.

use itertools::Itertools;
use strum::VariantArray;

use super::{Choice, MOST_FOUND, Next, Parsed, Prompt, UiState};
use crate::command::fields::Field;
use crate::command::{self, Call, Kind, Line, call};
use crate::model::{Alignment, Body, Creature, CreatureId, Slug};
use crate::rules::combat::unknowns::subtypes_of;
use crate::rules::engine::anatomy::{Anatomy, PROFILES};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{catalog, classes};
use crate::text::summary;
use crate::ui::Screen;
use crate::ui::list::fuzzy;
use crate::ui::text_field::TextField;

/// The creature with the typed tag, then those whose names match.
pub fn found(text: &str, creatures: Vec<&Creature>, ui: &UiState) -> Vec<Choice<CreatureId>> {
    let tagged = ui.tagged(text).and_then(|id| creatures.iter().copied().find(|it| it.id == id));
    let found =
        tagged.into_iter().chain(fuzzy(text, creatures, |it| it.name())).unique_by(|it| it.id);
    let choice = |creature| {
        let figures = ui.figures(creature);
        let detail =
            format!("{} hp  {}", figures.hp(), summary::badges(ui.encounter(), &figures).join(" "));
        Choice::new(creature.label(), detail, creature.id)
    };
    found.take(MOST_FOUND).map(choice).collect()
}

pub fn find(ui: &UiState) -> Next {
    Prompt::listing("Find", |text, ui| found(text, ui.encounter().creatures.iter().collect(), ui))
        .does(ui, |_, id, ui| {
            ui.selected = Some(*id.ok_or("nobody matches")?);
            Ok(Next::Close)
        })
}

/// The selected creature if it is waiting, or the only one that is. Among several, it asks.
pub fn who_acts(ui: &UiState) -> Parsed<Next> {
    let waiting = ui.encounter().creatures.waiting().collect_vec();
    let list =
        |text: &str, ui: &UiState| found(text, ui.encounter().creatures.waiting().collect(), ui);
    match (waiting.iter().find(|it| Some(it.id) == ui.selected), &waiting[..]) {
        (Some(&one), _) | (_, &[one]) => Ok(Next::run_and_stay(call!("act").on([one]))),
        (_, []) => Err("nobody is delaying or readied".into()),
        _ => Ok(Prompt::listing("Who acts now", list).runs(ui, |_, id, ui| {
            Ok(call!("act").on([&ui.encounter()[*id.ok_or("nobody who is waiting matches")?]]))
        })),
    }
}

pub fn party(ui: &UiState) -> Next {
    Prompt::new("Character")
        .example("Olivia 44, or with rogue level4 ac18 fort5 cmd17 · {Accept} when done")
        .repeating()
        .runs(ui, |text, _, _| characters(text))
}

/// `ac18` as `ac` and `18`.
fn as_field(word: &str) -> Option<(&str, &str)> {
    let field = word.split_at(word.find(|c: char| c.is_ascii_digit() || "+-".contains(c))?);
    Some(field).filter(|(name, figure)| !name.is_empty() && figure.parse::<i64>().is_ok())
}

fn is_feature(name: &Slug) -> bool {
    let is_needed = |it: catalog::Entry| it.1.tactic.needs.contains(name);
    catalog::feature(name).is_some() || Category::Tactic.entries().any(is_needed)
}

/// `Kara 84, Zed 46` is two of them. `Smith, John 30` is one, whose name has a comma.
fn characters(text: &str) -> Parsed<Line> {
    let each = text.split(',').filter(|it| !it.trim().is_empty()).map(character);
    let all = each.collect::<Parsed<Vec<_>>>().ok().filter(|it| !it.is_empty());
    all.map_or_else(|| character(text).map(Line::from), |all| Ok(Line::from_iter(all)))
}

fn character(text: &str) -> Parsed<Call> {
    let mut call = call!("add").with("side", "party").with_flags(["new"]).with_options_in(text)?;
    let mut words = command::bare_words(text).collect_vec();
    let has_hp = |words: &[&str]| words.iter().any(|it| it.parse::<u64>().is_ok());
    while let [before @ .., last] = &words[..] {
        // A feat may be typed as it is printed: `power attack`.
        let feat = (1..words.len())
            .map(|at| (at, Slug::new(&words[at..].join(" "))))
            .find(|(at, name)| has_hp(&words[..*at]) && is_feature(name));
        if let Some((at, name)) = feat {
            call = call.with("features", name);
            words.truncate(at);
            continue;
        }
        call = match as_field(last) {
            Some((name, figure)) => call.with(&name.to_lowercase(), figure),
            None if !has_hp(before) => break,
            None if last.parse::<Alignment>().is_ok() => call.with("alignment", last),
            None if classes::names().contains(&&*Slug::new(last)) => call.with("class", last),
            None if let Some(all) = subtypes_of(&Slug::new(last)) => {
                call.with_each("subtypes", all)
            }
            None => break,
        };
        words.pop();
    }
    match words.split_last() {
        Some((hp, name)) if !name.is_empty() && hp.parse::<u64>().is_ok() => {
            Ok(call.with("creature", name.join(" ")).with("hp", hp))
        }
        Some((last, [_, ..])) if has_hp(&words) => Err(format!(
            "`{last}` is no field, class, race, feat or alignment, such as ac17, rogue, diehard or NG"
        )),
        _ => Err("type a name, then hit points; ac17 and other fields can follow".into()),
    }
}

/// Its present body comes first, so that Enter confirms a guess.
pub fn body(selected: &Creature, ui: &UiState) -> Next {
    let bodies =
        [selected.sheet.body.clone()].into_iter().chain(PROFILES.keys().map(|it| Body::new(it)));
    let choices = bodies.unique_by(Body::name).map(|body| {
        let parts = Anatomy::of(&body).parts.iter().map(|part| part.name).join(" ");
        Choice::named(&body.name(), parts, body.name())
    });
    Prompt::among(format!("Body of {}", ui.subjects_label()), choices)
        .example("{Move(-1)}{Move(1)} choose · humanoid+four-legged combines two")
        .runs(ui, |text, body, ui| {
            Ok(call!("set").on(ui.subjects()).with("body", body.map_or(text, |it| it)))
        })
}

pub fn edit(field: &'static Field, value: String, ui: &UiState) -> Next {
    // A number is retyped whole, and text is edited in place.
    let is_text = matches!(field.kind, Kind::Text);
    let (kept, example) = if is_text { (&*value, "") } else { ("", &*value) };
    let is_list = LISTS.contains(&field.name);
    let separator = if is_list && !kept.is_empty() { ", " } else { "" };
    let mut start = TextField::new(format!("{kept}{separator}"));
    start.takes_lines = field.name == "notes";
    let breaks = ui.keys(Screen::Prompt).fill(r" ({Edit(InsertChar('\n'))} breaks a line)");
    let label = format!("{}{}", field.name, if start.takes_lines { &breaks } else { "" });
    // The present value comes first even if it is a list or nothing, so that Enter keeps it.
    let names = match field.kind {
        Kind::Among(names) => [vec![&*value], names()].concat(),
        _ => Vec::new(),
    };
    let choices = names.into_iter().unique().map(|name| Choice::named(name, "", name.to_owned()));
    let prompt = Prompt::among(label, choices).example(example).starting_from(start);
    prompt.runs(ui, move |text, choice, ui| {
        let text = choice.map_or(text, |it| it);
        let text = if field.name == "features" { checked_features(text, &value)? } else { text };
        match if is_list { text.trim_end_matches([',', ' ']) } else { text } {
            // Enter on an untouched field leaves it alone.
            text if text == value.trim() || (text.is_empty() && !is_text) => Ok(Next::Close),
            text => Ok(call!("set").on(ui.creature()).with(field.name, text).into()),
        }
    })
}

/// The fields that are lists, which the GM most often opens to add to.
const LISTS: [&str; 10] = [
    "features",
    "subtypes",
    "gear",
    "skills",
    "immune",
    "resist",
    "vulnerable",
    "favored",
    "lacks",
    "parts",
];

/// A mistyped feat would silently do nothing. One that no rule goes by is kept after a `!`.
fn checked_features<'t>(text: &'t str, before: &str) -> Parsed<&'t str> {
    if let Some(text) = text.strip_suffix('!') {
        return Ok(text);
    }
    let names = |text: &str| text.split([',', ';']).map(Slug::new).collect_vec();
    let is_known = |name: &Slug| {
        // A feat that is taken for one weapon has the weapon's name after its own.
        let mut stems = name.match_indices('-').filter_map(|it| Category::Feat.get(&name[..it.0]));
        is_feature(name)
            || Category::VARIANTS.iter().any(|it| it.has(name))
            || classes::CLASSES.values().any(|it| it.options.contains(name))
            || stems.any(|it| it.1.chosen)
    };
    let before = names(before);
    let mut added =
        names(text).into_iter().filter(|it| !it.is_empty() && it != "none" && !before.contains(it));
    match added.find(|it| !is_known(it)) {
        Some(name) => Err(format!(
            "no feat or ability is listed as `{name}`: a ! at the end keeps it all the same"
        )),
        None => Ok(text),
    }
}
