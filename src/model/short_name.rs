//! A catalogue's name for a creature, as a GM would say it.

use std::borrow::Cow;

use super::{Slug, stem};

/// Words that make what follows a comma a title or a person's, and not a kind: `Tam, the Bold`.
const TITLES: [&str; 7] = ["the", "of", "jr", "sr", "ii", "iii", "iv"];

/// `Kobold Sniper` for `Kobold, Kobold Sniper`, and `Iron Golem` for `Golem, Iron`. So what tells it
/// from its kin comes first, where a narrow list still shows it. A copy keeps its number.
pub fn short_name(name: &str) -> Cow<'_, str> {
    let (stem, number) = name.split_at(stem(name).len());
    let is_outside = |&(at, _): &(usize, &str)| {
        stem[..at].matches('(').count() == stem[..at].matches(')').count()
    };
    let Some((at, comma)) = stem.match_indices(", ").find(is_outside) else { return name.into() };
    let (group, own) = (&stem[..at], &stem[at + comma.len()..]);
    let family = group.split(" (").next().unwrap_or(group);
    let (family_words, own_words) = (Slug::new(family), Slug::new(own));
    let has = |word: &str| own_words.split('-').any(|it| it == word);

    let is_kin = |word| has(word) || own_words.ends_with(word);
    if family != group || family_words.split('-').any(is_kin) {
        name[at + comma.len()..].into()
    } else if TITLES.into_iter().any(has) || family.split(' ').count() > 2 {
        name.into()
    } else {
        format!("{own} {family}{number}").into()
    }
}
