//! Whom a ranger favours, and whom a bane weapon is meant for: `undead-bane`, `bane (elves)`.

use super::{Derived, Figures, Source};
use itertools::Itertools;

use crate::model::{Attack, Creature, Slug};

/// The words that can stand before the last one of a kind of creature, and narrow it.
const QUALIFIERS: [&str; 10] =
    ["good", "evil", "lawful", "chaotic", "air", "earth", "fire", "water", "native", "outsider"];

pub fn is_bane(attack: &Attack, foe: &Creature) -> bool {
    let name = attack.name.to_lowercase();
    let bracketed = name.split_once("bane (").and_then(|it| it.1.split(')').next()).map(Slug::new);
    let name = Slug::new(&name);
    let before = attack.qualities.iter().chain([&name]).filter_map(|it| it.split_once("-bane"));
    match bracketed {
        Some(kind) => is_of_kind(foe, &kind),
        None => before.into_iter().any(|(kind, _)| is_of_kind(foe, kind)),
    }
}

impl<'a> Figures<'a> {
    /// Adds its best bonus against a favoured enemy, unless the GM has given it one by hand.
    pub(super) fn with_favor(&self, figure: Derived<'a>) -> Derived<'a> {
        let favored = self.creature.sheet.favored.iter();
        let against = favored.filter(|it| self.foe.is_some_and(|foe| is_of_kind(foe, it.0)));
        let best = against.map(|it| *it.1).max().filter(|_| !self.is("favored-enemy"));
        figure.with(Source::Named("favored enemy"), best.unwrap_or(0))
    }
}

/// Whether the last two of these words name the creature's type or subtype.
fn is_of_kind(creature: &Creature, words: &str) -> bool {
    let sheet = &creature.sheet;
    let is = |kind: &str| {
        let singular = kind.strip_suffix("ves").map(|stem| format!("{stem}f"));
        let forms = [Some(kind), kind.strip_suffix('s'), singular.as_deref()];
        let mut own = sheet.creature_type.iter().chain(&sheet.subtypes);
        own.any(|it| forms.contains(&Some(it))) || sheet.alignment.is_some_and(|it| it.is(kind))
    };
    match words.rsplit('-').take(2).collect_vec()[..] {
        [last, first] if is(&format!("{first}-{last}")) => true,
        [_, "magical" | "monstrous"] => false,
        [last, first] => is(last) && (is(first) || !QUALIFIERS.contains(&first)),
        _ => is(words),
    }
}
