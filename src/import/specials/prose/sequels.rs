//! What a paragraph adds to its main effect: worse on a critical, death by a loss, a gain for its owner.

use super::Statement;
use crate::import::specials::owner::Owner;
use crate::import::specials::phrases::Cue;
use crate::import::specials::reading::{Account, Branch, Consequence, Effect};
use crate::import::specials::terms::{self, Lexeme};
use crate::import::specials::words::{position, skip};
use crate::model::{Ability, Circumstance, Duration, Instant};

/// The first `lead` sentences are those up to the save or the first effect.
pub fn read(sentences: &[Statement], lead: usize, owner: &Owner, reading: &mut Account) {
    reading.special.effects.extend(sentences.iter().find_map(fatal_loss));
    if reading.findings.is_empty() {
        return;
    }
    reading.special.effects.extend(sentences.iter().find_map(|it| feeding(it, owner)));
    if reading.special.save.is_some() && reading.special.when.is_none() {
        reading.findings.extend(sentences[lead..].iter().find_map(on_a_critical));
    }
}

/// A shadow's victim `dies if this Strength damage equals or exceeds its score`.
fn fatal_loss(sentence: &Statement) -> Option<Instant> {
    let is_total =
        ["equals|equal or|to exceeds|exceed|or", "reduced to 0|zero", "reduced to strength|str 0"];
    let is_total = is_total.iter().any(|it| sentence.says(it));
    let ability = sentence.words.iter().find_map(|it| Ability::from_word(it));
    let ability = ability.filter(|&it| it != Ability::Con)?;
    (is_total && sentence.has(Cue::Dies) && sentence.has(Cue::Victim))
        .then(|| Instant::If(Circumstance::Spent(ability), vec![Instant::Die]))
}

/// `With each such hit, the wraith gains 5 temporary hit points`. They last an hour, as those of an
/// energy drain do, unless it gives a time.
fn feeding(sentence: &Statement, owner: &Owner) -> Option<Instant> {
    let (before, mut rest) = sentence.words.split_at(position("gains", sentence.words)?);
    rest = &rest[1..];
    let points = terms::dice(&mut rest).filter(|_| skip("temporary hit points", &mut rest))?;
    let has_terms = sentence.says("if|kills|slays|per|every") || sentence.has(Cue::Critical);
    let lasts = sentence.terms.iter().find_map(Lexeme::time).cloned();
    let gain = Instant::Temporary(points.into(), lasts.or(Some(Duration::HOUR.span())));
    (owner.is_called(before.last()?) && !has_terms).then(|| Instant::Other(vec![gain]))
}

/// `On a critical hit, a foe that fails is stunned for 1d4 rounds instead`.
fn on_a_critical(sentence: &Statement) -> Option<Consequence> {
    let is_worse = sentence.has(Cue::Fails) || sentence.says("instead");
    if !sentence.has(Cue::Critical) || !is_worse || sentence.has(Cue::Must) {
        return None;
    }
    let mut rest = sentence.terms.iter();
    let name = rest.find_map(|it| match it {
        Lexeme::Condition(name, _) => Some(*name),
        _ => None,
    })?;
    let effect = Effect::Condition(name, Some(rest.find_map(Lexeme::time)?.clone()));
    Some(Consequence { effect, branch: Branch::Fail, only: Some(Circumstance::Critical) })
}
