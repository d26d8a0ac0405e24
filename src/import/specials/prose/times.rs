//! Harm that comes again in later rounds, and the times that a paragraph implies without a figure.

use super::Statement;
use crate::import::specials::affliction;
use crate::import::specials::bracket::give_time;
use crate::import::specials::phrases::Cue;
use crate::import::specials::reading::{Account, Consequence, Effect};
use crate::import::specials::terms::Lexeme::{self, Word};
use crate::model::{AfflictionKind, Duration, Lasting, Span, Trigger};

/// The loss as one that comes with each of its victim's turns, if the terms after it say for how
/// long: `each round for 1d4 rounds`, `on the following round`.
pub fn recurring(loss: &Effect, later: &[Lexeme]) -> Option<Effect> {
    let ends_clause = |it: &Lexeme| {
        matches!(
            it,
            Lexeme::Loss(_)
                | Lexeme::Condition(..)
                | Lexeme::Cue(Cue::Must | Cue::If)
                | Word("," | ";" | "(" | "and")
        )
    };
    let clause = later.split(ends_clause).next().filter(|_| matches!(loss, Effect::Loss(_)))?;
    let span = clause.windows(2).find_map(|pair| match pair {
        [_, Lexeme::Cue(Cue::NextRound)] => Some(Duration::ROUND.span()),
        [Word("each" | "per" | "every"), Word("round")] | [_, Word("turn")] => {
            clause.iter().find_map(Lexeme::time).cloned()
        }
        _ => None,
    })?;
    let harm = Consequence::on_failure(loss.clone()).instants();
    Some(Effect::Penalty(Lasting::When(Trigger::TurnBegins, harm), Some(span)))
}

/// A curse lasts until it is lifted. What lasts while its victim stays in an aura lasts a round, since
/// the aura falls again on whoever has stayed.
pub fn imply(name: &[&str], sentences: &[Statement], reading: &mut Account) {
    let stays = |it: &Statement| {
        (it.says("as long as") || it.says("while"))
            && it.says("remain|remains|stay|stays in|within|inside")
    };
    if reading.special.aura && sentences.iter().any(stays) {
        give_time(&mut reading.findings, &Duration::ROUND.span());
    }
    if affliction::kind(name) == Some(AfflictionKind::Curse) {
        for finding in &mut reading.findings {
            if let Effect::Penalty(_, time @ None) = &mut finding.effect {
                *time = Some(Span::Permanent);
            }
        }
    }
}
