//! The words by which a paragraph speaks of its own creature and of that creature's attacks.

use itertools::Itertools;

use super::words::is_same_noun;
use crate::model::{Attack, Sheet, Slug};

/// In a name or an attack's name, these tell nothing apart.
const COMMON: [&str; 14] = [
    "the",
    "of",
    "and",
    "or",
    "with",
    "a",
    "an",
    "creature",
    "attack",
    "melee",
    "ranged",
    "mwk",
    "incorporeal",
    "humanoid",
];
/// The verbs that are not spelled as their attacks are.
const VERBS: [(&str, &str); 9] = [
    ("bitten", "bite"),
    ("biting", "bite"),
    ("stung", "sting"),
    ("stinger", "sting"),
    ("touched", "touch"),
    ("slammed", "slam"),
    ("clawed", "claw"),
    ("gored", "gore"),
    ("hoof", "hooves"),
];

pub struct Owner<'a> {
    pub sheet: &'a Sheet,
    name: Vec<String>,
    attacks: Vec<String>,
}

fn telling_words(name: &str) -> Vec<String> {
    let is_telling = |it: &&str| it.chars().all(char::is_alphabetic) && !COMMON.contains(it);
    Slug::new(name).split('-').filter(is_telling).map(str::to_owned).collect()
}

impl<'a> Owner<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        // `Flaming` of a flaming sword is no attack, but `tail` of a tail slap is.
        let nouns = |attack: &Attack| {
            let words = telling_words(attack.name.split('(').next().unwrap_or_default());
            let skipped = if attack.is_natural() { 0 } else { words.len().saturating_sub(1) };
            words.into_iter().skip(skipped)
        };
        let attacks = sheet.attacks.iter().flat_map(nouns).unique().collect();
        Self { sheet, name: telling_words(&sheet.name), attacks }
    }

    /// Whether the word is part of its name. A character builder's paragraphs say `you`.
    pub fn is_called(&self, word: &str) -> bool {
        word == "you" || self.name.iter().any(|it| is_same_noun(it, word))
    }

    /// Whether one of its attacks lists the special of this name after `plus`.
    pub fn has_rider(&self, name: &[&str]) -> bool {
        let name = name.join("-");
        self.sheet.attacks.iter().flat_map(|it| &it.riders).any(|it| *Slug::new(it) == name)
    }

    /// The attacks that these words name, each by a word of its own name.
    pub fn attacks_among(&self, words: &[&str]) -> Vec<Slug> {
        let named = words.iter().flat_map(|&word| {
            let noun = VERBS.iter().find(|it| it.0 == word).map_or(word, |it| it.1);
            self.attacks.iter().filter(move |it| is_same_noun(it, noun) || *it == word)
        });
        // The rules match a plural by themselves.
        let singular = |it: &String| Slug::new(it.strip_suffix('s').unwrap_or(it));
        named.map(singular).unique().collect()
    }
}
