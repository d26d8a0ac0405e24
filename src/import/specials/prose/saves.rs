//! The save that a paragraph calls for, and what it does to the paragraph's effects.

use itertools::Itertools;

use super::{Statement, effects};
use crate::import::specials::phrases::Cue;
use crate::import::specials::reading::{Account, Branch, Consequence, Effect};
use crate::import::specials::terms::{self, Detriment, Lexeme};
use crate::import::specials::words::{after, has};
use crate::model::{Ability, Span};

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
        || sentences[at].words.first() == Some(&"if")
            && sentences[at].has(Cue::Fails)
            && !says(Cue::Negates)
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
    let halves = says(Cue::Half) && !sentences[at].says("half its|their|normal|speed");
    for finding in reading.findings.iter_mut().filter(|it| it.branch == Branch::Either) {
        let is_damage = finding.harm().is_some();
        if halves && (is_damage || !has_own) || !(looks_ahead || is_damage && leaves_damage) {
            finding.branch = Branch::Fail;
        }
    }
    let is_negated = says(Cue::Negates) || has_own;

    reading.halves = (halves || is_negated && reading.has_damage()).then_some(halves);
    if let Some(less) =
        about_save.iter().find_map(|it| lessened(it, &reading.findings)).filter(|_| !halves)
    {
        reading.findings.push(less);
        reading.halves = Some(false);
    }
}

/// `A save reduces the damage to 3d6`: the first loss, with those dice.
fn lessened(sentence: &Statement, findings: &[Consequence]) -> Option<Consequence> {
    let mut rests = after("reduces|reduce|reduced the|this? damage|drain? to", sentence.words);
    let less = terms::dice(&mut rests.next()?).filter(|it| it.max() > 0)?;
    let mut finding = findings
        .iter()
        .find(|it| matches!(it.effect, Effect::Loss(_)) && it.branch == Branch::Fail)?
        .clone();
    match &mut finding.effect {
        Effect::Loss(Detriment::Damage(harm)) => harm.amount = less.into(),
        Effect::Loss(Detriment::Abilities { dice, .. } | Detriment::Levels(dice)) => *dice = less,
        _ => return None,
    }
    Some(Consequence { branch: Branch::Pass, ..finding }).filter(|it| !findings.contains(it))
}

/// How long the save comes again: `for the next 5 rounds, it must save as its turn starts`.
pub fn repeats(sentence: &Statement) -> Option<Span> {
    let is_each_round =
        ["each|every round", "start|beginning of each? of? its|their|his|her turn|turns"];
    let is_of_a_place = sentence.says("within|area|remains|inside|enters|adjacent");
    let is_outcome =
        |it: &Lexeme| matches!(it, Lexeme::Loss(_) | Lexeme::Condition(..) | Lexeme::Word("or"));
    let call = sentence.terms.split(is_outcome).next()?;
    let is_called =
        call.contains(&Lexeme::Cue(Cue::Must)) && call.iter().any(|it| it.save().is_some());
    let is_repeated =
        is_called && !is_of_a_place && is_each_round.iter().any(|it| sentence.says(it));
    // A time before the call is that of something else, unless it says `for the next`.
    let skipped = |it: &&Lexeme| **it != Lexeme::Cue(Cue::Must) && !sentence.says("for the next");
    call.iter().skip_while(skipped).find_map(Lexeme::time).filter(|_| is_repeated).cloned()
}
