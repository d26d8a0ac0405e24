//! Paragraphs that say what they do by naming something else: a spell, or their owner's poison.

use itertools::Itertools;

use super::entries::AS_PRINTED;
use super::exceptions::spell_at;
use super::prose;
use super::words::{Text, after, has};
use crate::model::{Instant, Sheet, Slug, Special};
use crate::rules::engine::catalog::{self, Category};

/// The words that lead up to a spell's name.
const LIKENESSES: [&str; 3] = [
    "as|like per|if|though? affected|targeted? by? a|an|the? spell?",
    "identical to that? of? a|an|the?",
    "effect|effects of a|an|the",
];
/// How many sentences are searched for a spell.
const OPENING: usize = 3;
/// The most words between `exposed to` and the affliction's name: `the giant marsh lurker's`.
const LONGEST_OWNER: usize = 6;

pub fn fill(specials: &mut [Special], sheet: &Sheet) {
    let afflictions = specials.iter().filter(|it| it.course.is_some());
    let afflictions = afflictions.map(|it| (it.name.clone(), it.called.clone())).collect_vec();
    let has_no_entry = |it: &&mut Special| {
        it.like.as_ref().map_or(catalog::feature(&it.name).is_none(), |it| it == AS_PRINTED)
    };
    for special in specials.iter_mut().filter(has_no_entry).filter(|it| it.course.is_none()) {
        let text = special.text.clone();
        let text = Text::new(&text);
        let words = text.words();
        // A hit has the affliction on its own line, and would bring it twice.
        let is_carried = !special.rides.is_empty()
            || sheet
                .attacks
                .iter()
                .flat_map(|it| &it.riders)
                .any(|it| Slug::new(it) == special.name);
        if let Some(name) = exposure(&words, &afflictions).filter(|_| !is_carried) {
            special.effects.push(Instant::Own(name.clone()));
            special.guessed = true;
        } else if special.dc.is_some()
            && !special.has_effect()
            && let Some(spell) = likeness(&words, special)
        {
            let level = after("cl|level", &words).find_map(|it| caster_level(it.first()?));
            (special.like, special.points, special.guessed) =
                (Some(spell), level.map(Into::into), true);
        }
    }
}

/// The special that is named in `exposed to the lurker's poison`, by its heading or its own name.
fn exposure<'a>(words: &[&str], afflictions: &'a [(Slug, Option<Slug>)]) -> Option<&'a Slug> {
    after("exposed|subjected to", words).find_map(|rest| {
        let owner = rest.iter().take(LONGEST_OWNER).position(|it| ["'s", "its"].contains(it))?;
        let named = Slug::new(&rest[owner + 1..].iter().take(3).join(" "));
        let is_named = |name: &Slug| named.starts_with(&**name);
        let mut all = afflictions.iter();
        all.find(|(name, called)| is_named(name) || called.iter().any(is_named)).map(|it| &it.0)
    })
}

/// The first harmful spell that the paragraph says it works as, if that has the paragraph's save.
fn likeness(words: &[&str], special: &Special) -> Option<Slug> {
    // The save against a disguise is for an onlooker, on whom nothing is cast.
    if has("disbelieve", words) || has("see through", words) {
        return None;
    }
    let fits = |name: &Slug| {
        let is_fit = Category::Spell.get(name).is_some_and(|(_, it)| {
            !it.harmless && !it.summons && special.save.is_none_or(|own| it.save == Some(own))
        });
        is_fit && catalog::feature(name).is_none()
    };
    // One that is named later, or in a list, is for some special case.
    let opening = prose::split(words).take(OPENING);
    opening.take_while(|it| !has("the following", it)).find_map(|sentence| {
        let rests = LIKENESSES.iter().flat_map(|it| after(it, sentence));
        rests.filter_map(spell_at).map(|it| it.1).find(fits)
    })
}

/// `9th`.
fn caster_level(word: &str) -> Option<i32> {
    word.trim_end_matches(char::is_alphabetic).parse::<u8>().ok().map(Into::into)
}
