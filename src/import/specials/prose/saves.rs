//! The save that a paragraph calls for, and what it does to the paragraph's effects.

use itertools::Itertools;

use super::{Statement, effects};
use crate::import::specials::phrases::Cue;
use crate::import::specials::reading::{Account, Branch, Consequence};
use crate::import::specials::terms::Lexeme;
use crate::import::specials::words::{after, has};
use crate::model::Ability;

/// The first save with a DC, or else the first. Gives back its sentence's place.
pub fn read_save(sentences: &[Statement], reading: &mut Account) -> Option<usize> {
    let all =
        || sentences.iter().enumerate().flat_map(|(at, it)| it.saves().map(move |save| (at, save)));
    let with_dc = all().find(|(_, (_, dc))| dc.is_some());
    let called = all().find(|&(at, (save, _))| {
        sentences[at].calls_for_save() && with_dc.is_none_or(|it| it.1.0 == save)
    });
    let (at, (save, _)) = called.into_iter().chain(with_dc).min_by_key(|it| it.0)?;
    // `The save DC is 14.`
    let apart = sentences.iter().filter(|it| it.has(Cue::Saving) && !it.says("check|checks"));
    let apart = || apart.flat_map(|it| &it.terms).find_map(Lexeme::dc);
    (reading.special.save, reading.special.dc) =
        (Some(save), with_dc.and_then(|it| it.1.1).or_else(apart));
    Some(at)
}

/// Decides what the save does to that which was said before it.
pub fn settle_branches(sentences: &[Statement], save_at: Option<usize>, reading: &mut Account) {
    let Some(at) = save_at else { return };
    let later = sentences[at + 1..].iter().take(2).filter(|it| effects::is_about_success(it));
    let about_save = std::iter::once(&sentences[at]).chain(later).collect_vec();
    let says = |cue| about_save.iter().any(|it| it.has(cue));
    let has_own = reading.findings.iter().any(|it| it.branch == Branch::Fail);
    // `Takes 1d6 damage and must save or be stunned` looks ahead. `A save negates` looks back.
    let looks_ahead = has_own
        || sentences[at].is_on_removal()
        || sentences[at].says("save|throw or")
        || sentences[at].has(Cue::Must) && !says(Cue::Negates);
    let spares = |it: &&Statement| it.says("negates|negate|avoid|avoids|resist the|being|becoming");
    let mut spared =
        about_save.iter().flat_map(|it| after("negates|negate|avoid|avoids|resist", it.words));
    let spares_only_condition = reading.findings.iter().any(Consequence::is_condition)
        && about_save.iter().any(spares)
        && !spared.any(|it| has("damage|effects|both", it));
    let negated = about_save.iter().flat_map(|it| after("negates|negate the", it.words));
    let spares_only_ability =
        negated.filter_map(<[_]>::first).any(|it| Ability::from_word(it).is_some());
    let leaves_damage = spares_only_condition || spares_only_ability;
    let halves = says(Cue::Half);
    for finding in reading.findings.iter_mut().filter(|it| it.branch == Branch::Either) {
        let is_damage = finding.harm().is_some();
        if halves && (is_damage || !has_own) || !(looks_ahead || is_damage && leaves_damage) {
            finding.branch = Branch::Fail;
        }
    }
    let is_negated = says(Cue::Negates) || has_own;

    reading.halves = (halves || is_negated && reading.has_damage()).then_some(halves);
}
