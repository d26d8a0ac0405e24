//! Whom a bane weapon is meant for, by its name: `undead-bane`, `evil outsider bane`, `bane (elves)`.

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
