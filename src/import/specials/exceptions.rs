//! The spells that an immunity to magic lets through, or that do something else to its owner.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::phrases::{Cue, Speech};
use super::prose;
use super::terms::{self, Detriment, Lexeme, terms};
use super::words::{after, has, position};
use crate::model::{Amount, Circumstance, DamageType, Instant, Slug};
use crate::rules::engine::catalog::Category;

/// The first of these ends a sentence's subject.
const VERBS: &str = "slows|heals|affects|affect|causes|breaks|ends|drives|stops|dazes|staggers|stuns|\
    damages|confuses|hastens|inflicts|restores|removes|negates|does|is|are|has|makes|grants|can|spell|spells";
/// The most words in a spell's name.
const LONGEST_NAME: usize = 5;

pub fn read(words: &[&str]) -> BTreeMap<Slug, Vec<Instant>> {
    let mut all = BTreeMap::new();
    for sentence in prose::split(words) {
        let (causes, effects) = match after("except|exception", sentence).next() {
            Some(rest) if has("immune", sentence) => (causes(rest), Vec::new()),
            _ => match reaction(sentence) {
                Some(read) => read,
                None => continue,
            },
        };
        causes.into_iter().for_each(|it| _ = all.entry(it).or_insert_with(|| effects.clone()));
    }
    if has("excess", words) && has("temporary hit points", words) {
        all.values_mut().for_each(keep_excess);
    }
    all
}

/// Has healing beyond its full hit points give temporary ones.
fn keep_excess(effects: &mut Vec<Instant>) {
    let Some(at) = effects.iter().position(|it| matches!(it, Instant::Heal(_))) else { return };
    if let Instant::Heal(amount) = &effects[at]
        && let Ok(excess) = format!("{amount} + hp + -1 per max-hp").parse::<Amount>()
    {
        let is_some = Circumstance::AtMost(1.into(), excess.clone());
        effects.insert(at, Instant::If(is_some, vec![Instant::Temporary(excess, None)]));
    }
}

/// `A shatter spell slows it for 3 rounds`. One that allows a save is left to the GM.
fn reaction(sentence: &[&str]) -> Option<(Vec<Slug>, Vec<Instant>)> {
    let typed = position("that|which deals|deal|uses", sentence)
        .and_then(|at| Some(at + position("damage|energy", &sentence[at..])? + 1));
    let end = typed.or_else(|| {
        position(VERBS, sentence).into_iter().chain(position("deals", sentence)).min()
    })?;
    let (subject, rest) = sentence.split_at(end);
    let figures = terms(rest);
    if figures.iter().any(|it| it.save().is_some() || it.dc().is_some()) || has("if|when", subject)
    {
        return None;
    }
    let effects = [endings(rest), timed(rest, &figures), amounts(rest, &figures)].concat();
    let is_usual = has("normally", rest) || has("as if it were a? crystalline", rest);
    (is_usual || !effects.is_empty()).then(|| (causes(subject), effects))
}

/// The types of energy that the words name, or else the spells.
fn causes(words: &[&str]) -> Vec<Slug> {
    if has("damage|descriptor|descriptors|energy|based|effects", words) {
        let types = words.iter().filter(|it| it.parse::<DamageType>().is_ok());
        return types.map(|it| Slug::new(it)).collect();
    }
    spells_among(words)
}

pub fn spells_among(mut words: &[&str]) -> Vec<Slug> {
    let mut spells = Vec::new();
    while !words.is_empty() {
        let found = spell_at(words);
        words = &words[found.as_ref().map_or(1, |it| it.0)..];
        spells.extend(found.map(|it| it.1));
    }
    spells
}

/// The spell that the first words name, and how many of them it takes.
pub fn spell_at(words: &[&str]) -> Option<(usize, Slug)> {
    let mut names = (1..=LONGEST_NAME.min(words.len()))
        .rev()
        .map(|count| (count, Slug::new(&words[..count].join(" ").replace(" 's", "s"))));
    names.find(|it| Category::Spell.has(&it.1))
}

/// `breaks any slow effect`.
fn endings(words: &[&str]) -> Vec<Instant> {
    let named =
        after("breaks|ends|negates|removes|dispels any|a|the", words).filter_map(<[_]>::first);
    let spells = named.filter(|it| ["slow", "haste"].contains(it));
    spells.map(|it| Instant::Lift(vec![Slug::new(it)])).collect()
}

/// `slows it for 2d6 rounds`, `affects it as if it were haste for 1d6 rounds`.
fn timed(words: &[&str], figures: &[Lexeme]) -> Vec<Instant> {
    let leads = "as|like if? it? were|per|by? under? the? effects? of? a?";
    let spell =
        after(leads, words).filter_map(<[_]>::first).find(|it| ["slow", "haste"].contains(it));
    let verb = figures.iter().find_map(|it| match it {
        Lexeme::Condition(name, Speech::Verb) => Some((*name).clone()),
        _ => None,
    });
    let time = figures.iter().find_map(Lexeme::time).cloned();
    let condition = verb.or(spell.map(|it| Slug::new(it)));
    time.zip(condition).map(|(time, name)| Instant::For(time, name)).into_iter().collect()
}

/// `deals 3d12 points of damage`, `heals 1 point of damage for every 3`.
fn amounts(words: &[&str], figures: &[Lexeme]) -> Vec<Instant> {
    let dealt = figures.iter().tuple_windows().find_map(|pair| match pair {
        (Lexeme::Cue(Cue::Deals), Lexeme::Loss(Detriment::Damage(harm))) => Some(harm.clone()),
        _ => None,
    });
    let dealt = dealt.filter(|_| !has("per caster|spell? level", words)).map(Instant::Damage);
    let share = after("1 point|hit points|point? of? damage? for|per every|each?", words)
        .find_map(|mut it| terms::number(&mut it))
        .filter(|&it| it > 0)
        .map(|it| format!("1 per {it} damage"));
    let whole = has("all of? its? lost hit points", words).then(|| "max-hp".to_owned());
    let healed = share.or(whole).filter(|_| figures.contains(&Lexeme::Cue(Cue::Heals)));
    dealt.into_iter().chain(healed.and_then(|it| it.parse().ok()).map(Instant::Heal)).collect()
}
