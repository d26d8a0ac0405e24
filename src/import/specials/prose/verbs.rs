//! Whether a figure or a condition in a sentence falls on a victim. It does only after a verb that
//! puts it on somebody other than the creature itself, so that neither the creature's healing nor its
//! weaknesses are taken for harm.

use super::effects::{Scan, Sufferer, last_telling};
use crate::import::specials::bracket;
use crate::import::specials::owner::Owner;
use crate::import::specials::phrases::{Cue, Speech};
use crate::import::specials::reading::{Branch, Effect};
use crate::import::specials::terms::Lexeme::Word;
use crate::import::specials::terms::{Detriment, Lexeme};
use crate::model::Span;

impl Scan {
    pub fn effect(
        &self,
        term: &Lexeme,
        before: &[Lexeme],
        later: &[Lexeme],
        owner: &Owner,
    ) -> Option<Effect> {
        let on_victim = self.subject == Sufferer::Victim && !self.is_premise;
        match term {
            Lexeme::Loss(loss) => self.loss(loss, later, owner).map(Effect::Loss),
            Lexeme::Dice(dice) if dice.count() > 0 => {
                let is_damage = matches!(
                    before.last(),
                    Some(Word("damage") | Lexeme::Cue(Cue::Deals | Cue::Takes))
                );
                let is_count = matches!(later.first(), Some(Word(word)) if word.len() > 4)
                    || later.first() == Some(&Lexeme::Cue(Cue::Hits));
                (is_damage && !is_count && self.verb != Some(Cue::Heals))
                    .then(|| bracket::damage(dice))
            }
            Lexeme::Condition(name, speech) => {
                let is_permanent =
                    [before.last(), later.first()].contains(&Some(&Lexeme::Cue(Cue::Forever)));
                let condition = Effect::Condition(name, is_permanent.then_some(Span::Permanent));
                self.is_caused(*speech, before, later, on_victim).then_some(condition)
            }
            Lexeme::Penalty(penalty) => {
                let is_permanent = before.last() == Some(&Lexeme::Cue(Cue::Forever));
                let is_given = matches!(self.verb, Some(Cue::Takes | Cue::Gains | Cue::Deals));
                (on_victim && is_given).then(|| {
                    Effect::Penalty(penalty.clone(), is_permanent.then_some(Span::Permanent))
                })
            }
            Lexeme::Hindrance(effect) => {
                let is_denied = matches!(before.last(), Some(Lexeme::Cue(Cue::Not)));
                (on_victim && !is_denied).then(|| Effect::Penalty((*effect).clone(), None))
            }
            Lexeme::Cue(Cue::Slays) => (!self.is_premise).then_some(Effect::Death),
            Lexeme::Cue(Cue::Dies) => {
                let is_outcome = matches!(
                    last_telling(before, |_| false).last(),
                    Some(Word("or") | Lexeme::Cue(Cue::Saving | Cue::Fails))
                );
                let is_delayed = later.iter().take(3).any(|it| matches!(it, Lexeme::Time(_)));
                (on_victim && self.branch == Branch::Fail && is_outcome && !is_delayed)
                    .then_some(Effect::Death)
            }
            _ => None,
        }
    }

    fn loss(&self, loss: &Detriment, later: &[Lexeme], owner: &Owner) -> Option<Detriment> {
        let is_rolled = match loss {
            Detriment::Damage(harm) => harm.amount.fixed().is_some_and(|it| it.count() > 0),
            Detriment::Abilities { dice, .. }
            | Detriment::Levels(dice)
            | Detriment::Bleed(dice) => dice.count() > 0,
        };
        let is_on_owner = match later {
            [Word("to"), Word("itself" | "himself" | "herself"), ..] => true,
            [Word("to"), Lexeme::Cue(Cue::Thing), ..]
            | [Word("to"), Word(_), Lexeme::Cue(Cue::Thing), ..] => true,
            [Word("to"), Word("the" | "a" | "an"), Word(noun), rest @ ..] => {
                owner.is_called(noun) && rest.first() != Some(&Word("'s"))
            }
            _ => false,
        };
        let is_harm = match self.verb? {
            Cue::Takes => self.subject == Sufferer::Victim,
            Cue::Gains => {
                self.subject == Sufferer::Victim
                    && matches!(loss, Detriment::Levels(_) | Detriment::Bleed(_))
            }
            // A few points more are in the attack's own figures.
            Cue::Deals | Cue::Drains => {
                !is_on_owner
                    && (is_rolled
                        || !matches!(loss, Detriment::Damage(_))
                        || self.branch == Branch::Fail)
            }
            _ => false,
        };
        let mut loss = loss.clone();
        if let Detriment::Abilities { drains, .. } = &mut loss {
            *drains |=
                self.verb == Some(Cue::Drains) && later.iter().all(|it| *it != Word("damage"));
        }
        // A premise may quote a number of points, but it never rolls them.
        (is_harm && (is_rolled || !self.is_premise)).then_some(loss)
    }

    /// Whether the sentence gives the condition, and does not only mention it.
    fn is_caused(
        &self,
        speech: Speech,
        before: &[Lexeme],
        later: &[Lexeme],
        on_victim: bool,
    ) -> bool {
        let is_object = |it: &Lexeme| {
            matches!(it, Lexeme::Cue(Cue::Victim) | Word("it" | "them" | "him" | "her" | "its"))
        };
        let lead = last_telling(before, is_object);
        if lead.iter().rev().take(2).any(|it| matches!(it, Lexeme::Cue(Cue::Not | Cue::Immune))) {
            return false;
        }
        let is_timed = matches!(later, [Word("for"), Lexeme::Time(_), ..] | [Lexeme::Time(_), ..]);
        let is_joined = || {
            let run =
                last_telling(lead, |it| matches!(it, Word("and" | "," | "for") | Lexeme::Time(_)));
            run.len() < lead.len()
                && matches!(run.last(), Some(Lexeme::Condition(..)))
                && !self.found.is_empty()
        };
        match (speech, lead) {
            (
                Speech::Adjective,
                [.., Word("that" | "who" | "which" | "can" | "as"), Lexeme::Cue(Cue::Becomes)],
            ) => false,
            (Speech::Adjective, [.., Lexeme::Cue(Cue::Becomes)]) => on_victim,
            (_, [.., Word("or")]) => {
                on_victim && self.branch == Branch::Fail && speech != Speech::Noun
            }
            (Speech::Adjective, _) => on_victim && (is_timed || is_joined()),
            (Speech::Verb, _) => {
                let has_object = later.iter().take(3).any(|it| is_object(it) && *it != Word("its"));
                let is_named =
                    matches!(before.last(), Some(Word("a" | "an" | "the" | "its" | "this" | "'s")));
                !self.is_premise && !is_named && (has_object || on_victim && is_timed)
            }
            (Speech::Noun, [.., Lexeme::Cue(Cue::Deals | Cue::Takes)]) => {
                !self.is_premise && (is_timed || self.branch == Branch::Fail)
            }
            (Speech::Noun, _) => false,
        }
    }
}
