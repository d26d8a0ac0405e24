//! The vocabulary of `assets/import/phrases.ron`.

use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::words::{Text, matched};
use crate::model::{AfflictionKind, Lasting, Slug, Stat};
use crate::rules::engine::assets::asset;

/// What a phrase tells of the figures around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Cue {
    Victim,
    Thing,
    Listing,
    Deals,
    Drains,
    Takes,
    Gains,
    Heals,
    Becomes,
    Filler,
    Forever,
    If,
    Must,
    Not,
    Immune,
    Saving,
    Fails,
    Succeeds,
    Half,
    Negates,
    Lasts,
    Aside,
    Sometimes,
    NextRound,
    Action,
    Hits,
    Critical,
    Grapples,
    Pins,
    Slain,
    Dies,
    Slays,
    Near,
    RangedTouch,
    MeleeTouch,
}

/// How a condition is named: `stunned`, `stuns` or `paralysis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speech {
    Adjective,
    Verb,
    Noun,
}

#[derive(Clone, Copy)]
pub enum PhraseMeaning {
    Cue(Cue),
    Condition(&'static Slug, Speech),
    Hindrance(&'static Lasting),
}

type Several = Vec<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phrases {
    cues: Vec<(Cue, Several)>,
    conditions: Vec<(Slug, Several, Several, Several)>,
    hindrances: Vec<(Lasting, Several)>,
    pub spells: Vec<(String, Slug)>,
    stats: Vec<(Vec<Stat>, Several)>,
    tags: Vec<(Slug, Several)>,
    pub implied: Vec<(Slug, Vec<Slug>)>,
    pub kinds: Vec<(Slug, String)>,
    pub no_specials: Several,
    pub weaknesses: Several,
    pub namesakes: Vec<Slug>,
    pub bare_riders: Vec<Slug>,
    pub likes: Vec<(String, Slug)>,
    pub qualities: Vec<(String, Slug)>,
    pub class_features: Vec<(String, String)>,
    pub afflictions: Vec<(AfflictionKind, String)>,
}

pub static PHRASES: LazyLock<Phrases> = LazyLock::new(|| asset!("import/phrases.ron"));

/// Phrases under each word that they can begin with, since every word of a text is looked up.
struct PhraseIndex<T>(FxHashMap<&'static str, Vec<(&'static str, T)>>);

impl<T: Copy> PhraseIndex<T> {
    fn new(rows: impl Iterator<Item = (&'static Several, T)>) -> Self {
        let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (phrases, meaning) in rows {
            for phrase in phrases {
                for first in phrase.split(' ').take(1).flat_map(|slot| slot.split('|')) {
                    index.entry(first).or_default().push((&**phrase, meaning));
                }
            }
        }
        Self(index)
    }

    fn longest(&self, words: &[&str]) -> Option<(usize, T)> {
        let all = self.0.get(*words.first()?)?.iter();
        all.filter_map(|(phrase, it)| Some((matched(phrase, words)?, *it))).max_by_key(|it| it.0)
    }
}

/// What the first words mean, and how many of them it takes.
pub fn meaning(words: &[&str]) -> Option<(usize, PhraseMeaning)> {
    static INDEX: LazyLock<PhraseIndex<PhraseMeaning>> = LazyLock::new(|| {
        let cues = PHRASES.cues.iter().map(|(cue, phrases)| (phrases, PhraseMeaning::Cue(*cue)));
        let conditions = PHRASES.conditions.iter().flat_map(|(name, adjectives, verbs, nouns)| {
            [(adjectives, Speech::Adjective), (verbs, Speech::Verb), (nouns, Speech::Noun)]
                .map(|(phrases, speech)| (phrases, PhraseMeaning::Condition(name, speech)))
        });
        let hindrances =
            PHRASES.hindrances.iter().map(|(it, phrases)| (phrases, PhraseMeaning::Hindrance(it)));
        PhraseIndex::new(cues.chain(conditions).chain(hindrances))
    });
    INDEX.longest(words)
}

/// The tag that the first words name, and how many of them it takes.
pub fn tag(words: &[&str]) -> Option<(usize, &'static Slug)> {
    static INDEX: LazyLock<PhraseIndex<&Slug>> = LazyLock::new(|| {
        PhraseIndex::new(PHRASES.tags.iter().map(|(tag, phrases)| (phrases, tag)))
    });
    INDEX.longest(words)
}

/// The figures that the first words name, and how many of them it takes.
pub fn stats(words: &[&str]) -> Option<(usize, &'static [Stat])> {
    let all = PHRASES.stats.iter().flat_map(|(stats, phrases)| {
        phrases.iter().filter_map(move |it| Some((matched(it, words)?, &stats[..])))
    });
    all.max_by_key(|it| it.0)
}

/// The rules' word for what a block lists as an immunity or after `vs.`: `death` for `death
/// effects`. What the rules have no word for stays as it is.
pub fn as_tag(printed: &str) -> Slug {
    const NOUNS: [&str; 9] = [
        "effects",
        "effect",
        "spells",
        "attacks",
        "damage",
        "condition",
        "abilities",
        "and",
        "magic",
    ];
    let text = Text::new(printed);
    let words = text.words().into_iter().skip_while(|it| ["all", "the"].contains(it)).collect_vec();
    let whole =
        tag(&words).filter(|(count, _)| words[*count..].iter().all(|it| NOUNS.contains(it)));
    whole.map_or_else(|| Slug::new(printed), |(_, tag)| tag.clone())
}
