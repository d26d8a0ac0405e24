//! What one sentence does to a victim. A figure counts only after a verb that puts it on somebody
//! other than the creature itself, so that neither its healing nor its weaknesses are taken for harm.

use super::Sentence;
use crate::import::specials::bracket::{self, give_time};
use crate::import::specials::owner::Owner;
use crate::import::specials::phrases::{Cue, Speech};
use crate::import::specials::reading::{Branch, Effect, Finding};
use crate::import::specials::terms::{Loss, Term};
use crate::import::specials::words::has;
use crate::model::{Circumstance, Span};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Subject {
    #[default]
    Unknown,
    /// The creature itself, or a thing.
    Owner,
    Victim,
}

/// What is known of the clause so far.
#[derive(Default)]
struct Clause {
    subject: Subject,
    /// The last verb that can govern a figure.
    verb: Option<Cue>,
    branch: Branch,
    /// It only says when something happens: `if the target is stunned,`.
    is_premise: bool,
    /// A save has been called for, and the `or` that leads to its outcome has yet to come.
    awaits_or: bool,
    only: Option<Circumstance>,
    found: Vec<Finding>,
}

/// Until the paragraph `has_victim`, its `it` is the creature itself.
pub fn read(sentence: &Sentence, has_save: bool, has_victim: bool, owner: &Owner) -> Vec<Finding> {
    let terms = &sentence.terms[..];
    if is_terse(terms) {
        return bracket::findings(terms, false);
    }
    let mut clause = Clause::default();
    if !has_victim && has("it|he|she must|is|takes|can|becomes", sentence.words) {
        clause.subject = Subject::Owner;
    }
    for (at, term) in terms.iter().enumerate() {
        let (before, later) = (&terms[..at], &terms[at + 1..]);
        let is_save = |it: &Term| matches!(it, Term::Save(_));
        let is_second_save =
            is_save(term) && clause.branch == Branch::Fail && before.iter().any(is_save);
        if *term == Term::Cue(Cue::Immune) && clause.subject == Subject::Owner
            || is_second_save && !clause.found.is_empty()
        {
            break;
        }
        clause.follow(term, before, later, has_save, owner);
        if let Some(effect) = clause.effect(term, before, later, owner) {
            clause.add(effect, before);
        }
    }
    clause.found
}

/// A gaze is printed as `Staggered 1d6 rounds, 30 feet, Will DC 22 negates`.
fn is_terse(terms: &[Term]) -> bool {
    let begins =
        matches!(terms.first(), Some(Term::Condition(..) | Term::Loss(_) | Term::Word("death")));
    let is_clause = |it: &Term| matches!(it, Term::Cue(Cue::Victim | Cue::Must));
    let outside = terms.split(|it| *it == Term::Word("(")).next().unwrap_or_default();
    begins
        && terms.iter().any(|it| matches!(it, Term::Dc(_)))
        && !outside.iter().any(is_clause)
        && !terms.contains(&Term::Cue(Cue::Must))
}

pub fn is_about_success(sentence: &Sentence) -> bool {
    let terms = &sentence.terms;
    (0..terms.len()).any(|at| is_success(&terms[at], &terms[..at], &terms[at + 1..]))
}

/// `On a successful save`, `those who succeed`, `a creature that saves`, but no `successful hit`.
fn is_success(term: &Term, before: &[Term], later: &[Term]) -> bool {
    let is_relative = matches!(before.last(), Some(Term::Word("that" | "who")));
    let is_save = |it: &Term| matches!(it, Term::Save(_) | Term::Cue(Cue::Saving));
    match term {
        Term::Cue(Cue::Succeeds) => {
            let is_bare = matches!(later.first(), Some(Term::Word("," | "means") | Term::Cue(_)));
            later.iter().take(4).any(is_save)
                || before.last().is_some_and(is_save)
                || is_bare
                    && !matches!(
                        later[0],
                        Term::Cue(
                            Cue::Hits
                                | Cue::Critical
                                | Cue::MeleeTouch
                                | Cue::RangedTouch
                                | Cue::Grapples
                                | Cue::Sometimes
                        )
                    )
        }
        Term::Cue(Cue::Saving) => is_relative,
        _ => false,
    }
}

/// `This effect lasts for 1d6 rounds.`
pub fn lasting<'s>(sentence: &'s Sentence) -> Option<&'s Span> {
    let at = sentence.terms.iter().position(|it| *it == Term::Cue(Cue::Lasts))?;
    let is_effect = |it: &Term| {
        matches!(it, Term::Condition(..) | Term::Word("effect" | "effects" | "condition" | "this"))
    };
    let time = sentence.terms[at..]
        .iter()
        .find_map(|it| if let Term::Time(it) = it { Some(it) } else { None });
    time.filter(|_| sentence.terms[..at].iter().any(is_effect) && !has("immunity", sentence.words))
}

/// The last term that is more than an article or an adverb.
fn last_telling<'t, 'a>(
    before: &'t [Term<'a>],
    is_slight: impl Fn(&Term) -> bool,
) -> &'t [Term<'a>] {
    let is_filler =
        |it: &Term| matches!(it, Term::Cue(Cue::Filler) | Term::Word("a" | "an" | "the"));
    &before[..before.iter().rposition(|it| !is_filler(it) && !is_slight(it)).map_or(0, |at| at + 1)]
}

impl Clause {
    fn follow(
        &mut self,
        term: &Term,
        before: &[Term],
        later: &[Term],
        has_save: bool,
        owner: &Owner,
    ) {
        let is_denied = before.last() == Some(&Term::Cue(Cue::Not));
        match term {
            _ if has_save && is_success(term, before, later) => {
                let is_needed = before
                    .iter()
                    .rev()
                    .take(4)
                    .any(|it| matches!(it, Term::Cue(Cue::Must | Cue::Negates | Cue::Fails)));
                if !is_needed {
                    self.branch = if is_denied { Branch::Fail } else { Branch::Pass };
                    (self.subject, self.is_premise) = (Subject::Victim, false);
                }
            }
            Term::Cue(Cue::Fails) if has_save => {
                (self.branch, self.is_premise, self.awaits_or) = (Branch::Fail, false, false);
                self.take_victim_unless_owner();
            }
            Term::Save(_) | Term::Cue(Cue::Saving) if has_save && self.branch != Branch::Fail => {
                self.awaits_or = true;
            }
            Term::Word("or") | Term::Cue(Cue::Negates)
                if self.awaits_or && self.leads_on(term, before) =>
            {
                (self.branch, self.is_premise, self.awaits_or) = (Branch::Fail, false, false);
                self.take_victim_unless_owner();
            }
            Term::Cue(Cue::Victim) => self.subject = Subject::Victim,
            Term::Cue(Cue::If) => self.is_premise = true,
            Term::Cue(Cue::Must) | Term::Word("," | ";" | ")") => self.is_premise = false,
            Term::Cue(verb @ (Cue::Deals | Cue::Drains | Cue::Takes | Cue::Gains | Cue::Heals)) => {
                self.verb = Some(*verb).filter(|_| !is_denied);
            }
            Term::HitDice(only) if self.found.is_empty() || before.contains(&Term::Word(";")) => {
                self.only = Some(only.clone())
            }
            Term::Time(span)
                if !matches!(
                    before.last(),
                    Some(Term::Cue(Cue::If) | Term::Word("within" | "in"))
                ) =>
            {
                give_time(&mut self.found, span);
            }
            Term::Word(word)
                if owner.is_called(word) && later.first() != Some(&Term::Word("'s")) =>
            {
                let is_name = |it: &Term| matches!(it, Term::Word(word) if owner.is_called(word));
                let begins_clause = matches!(
                    last_telling(before, is_name).last(),
                    None | Some(
                        Term::Word("," | ";" | "and" | "but" | "(")
                            | Term::Cue(Cue::If | Cue::Deals)
                    )
                );
                let goes_on = later.first().is_some_and(is_name);
                // `Those who are near when a banshee wails must save` is still about those.
                let is_aside = self.is_premise && self.subject == Subject::Victim;
                if begins_clause && !goes_on && !is_aside {
                    self.subject = Subject::Owner;
                }
            }
            Term::Cue(Cue::Thing)
                if matches!(
                    later.first(),
                    Some(Term::Cue(Cue::Takes | Cue::Must | Cue::Becomes))
                ) =>
            {
                let is_means = before.iter().rev().take(6).any(|it| {
                    matches!(
                        it,
                        Term::Word("with" | "by" | "using" | "wearing" | "from" | "or" | "'s")
                    )
                });
                if !is_means {
                    self.subject = Subject::Owner;
                }
            }
            _ => {}
        }
    }

    /// `Save or be stunned` and `save to avoid being stunned` lead on to the outcome, and `a save
    /// negates` does not.
    fn leads_on(&self, term: &Term, before: &[Term]) -> bool {
        let is_result = self.branch == Branch::Pass
            && !before.iter().any(|it| matches!(it, Term::Cue(Cue::Must | Cue::Sometimes)));
        !is_result && (*term == Term::Word("or") || before.last() == Some(&Term::Word("to")))
    }

    fn take_victim_unless_owner(&mut self) {
        if self.subject == Subject::Unknown {
            self.subject = Subject::Victim;
        }
    }

    fn effect(
        &self,
        term: &Term,
        before: &[Term],
        later: &[Term],
        owner: &Owner,
    ) -> Option<Effect> {
        let on_victim = self.subject == Subject::Victim && !self.is_premise;
        match term {
            Term::Loss(loss) => self.loss(loss, later, owner).map(Effect::Loss),
            Term::Dice(dice) if dice.count() > 0 => {
                let is_damage = matches!(
                    before.last(),
                    Some(Term::Word("damage") | Term::Cue(Cue::Deals | Cue::Takes))
                );
                let is_count = matches!(later.first(), Some(Term::Word(word)) if word.len() > 4)
                    || later.first() == Some(&Term::Cue(Cue::Hits));
                (is_damage && !is_count && self.verb != Some(Cue::Heals))
                    .then(|| bracket::damage(dice))
            }
            Term::Condition(name, speech) => self
                .is_caused(*speech, before, later, on_victim)
                .then_some(Effect::Condition(name, None)),
            Term::Cue(Cue::Dies) => {
                let is_outcome = matches!(
                    last_telling(before, |_| false).last(),
                    Some(Term::Word("or") | Term::Cue(Cue::Saving | Cue::Fails))
                );
                let is_delayed = later.iter().take(3).any(|it| matches!(it, Term::Time(_)));
                (on_victim && self.branch == Branch::Fail && is_outcome && !is_delayed)
                    .then_some(Effect::Death)
            }
            _ => None,
        }
    }

    fn loss(&self, loss: &Loss, later: &[Term], owner: &Owner) -> Option<Loss> {
        let is_rolled = match loss {
            Loss::Damage(harm) => harm.amount.fixed().is_some_and(|it| it.count() > 0),
            Loss::Abilities { dice, .. } | Loss::Levels(dice) | Loss::Bleed(dice) => {
                dice.count() > 0
            }
        };
        let is_on_owner = match later {
            [Term::Word("to"), Term::Word("itself" | "himself" | "herself"), ..] => true,
            [Term::Word("to"), Term::Cue(Cue::Thing), ..]
            | [Term::Word("to"), Term::Word(_), Term::Cue(Cue::Thing), ..] => true,
            [Term::Word("to"), Term::Word("the" | "a" | "an"), Term::Word(noun), rest @ ..] => {
                owner.is_called(noun) && rest.first() != Some(&Term::Word("'s"))
            }
            _ => false,
        };
        let is_harm = match self.verb? {
            Cue::Takes => self.subject == Subject::Victim,
            Cue::Gains => {
                self.subject == Subject::Victim && matches!(loss, Loss::Levels(_) | Loss::Bleed(_))
            }
            // A few points more are in the attack's own figures.
            Cue::Deals | Cue::Drains => {
                !is_on_owner
                    && (is_rolled
                        || !matches!(loss, Loss::Damage(_))
                        || self.branch == Branch::Fail)
            }
            _ => false,
        };
        let mut loss = loss.clone();
        if let Loss::Abilities { drains, .. } = &mut loss {
            *drains |= self.verb == Some(Cue::Drains)
                && later.iter().all(|it| *it != Term::Word("damage"));
        }
        // A premise may quote a number of points, but it never rolls them.
        (is_harm && (is_rolled || !self.is_premise)).then_some(loss)
    }

    /// Whether the sentence gives the condition, and does not only mention it.
    fn is_caused(&self, speech: Speech, before: &[Term], later: &[Term], on_victim: bool) -> bool {
        let is_object = |it: &Term| {
            matches!(it, Term::Cue(Cue::Victim) | Term::Word("it" | "them" | "him" | "her" | "its"))
        };
        let lead = last_telling(before, is_object);
        if lead.iter().rev().take(2).any(|it| matches!(it, Term::Cue(Cue::Not | Cue::Immune))) {
            return false;
        }
        let is_timed =
            matches!(later, [Term::Word("for"), Term::Time(_), ..] | [Term::Time(_), ..]);
        let is_joined = || {
            let run = last_telling(lead, |it| {
                matches!(it, Term::Word("and" | "," | "for") | Term::Time(_))
            });
            run.len() < lead.len()
                && matches!(run.last(), Some(Term::Condition(..)))
                && !self.found.is_empty()
        };
        match (speech, lead) {
            (
                Speech::Adjective,
                [.., Term::Word("that" | "who" | "which" | "can" | "as"), Term::Cue(Cue::Becomes)],
            ) => false,
            (Speech::Adjective, [.., Term::Cue(Cue::Becomes)]) => on_victim,
            (_, [.., Term::Word("or")]) => {
                on_victim && self.branch == Branch::Fail && speech != Speech::Noun
            }
            (Speech::Adjective, _) => on_victim && (is_timed || is_joined()),
            (Speech::Verb, _) => {
                let has_object =
                    later.iter().take(3).any(|it| is_object(it) && *it != Term::Word("its"));
                let is_named = matches!(
                    before.last(),
                    Some(Term::Word("a" | "an" | "the" | "its" | "this" | "'s"))
                );
                !self.is_premise && !is_named && (has_object || on_victim && is_timed)
            }
            (Speech::Noun, [.., Term::Cue(Cue::Deals | Cue::Takes)]) => {
                !self.is_premise && (is_timed || self.branch == Branch::Fail)
            }
            (Speech::Noun, _) => false,
        }
    }

    /// Of several choices it takes the first.
    fn add(&mut self, effect: Effect, before: &[Term]) {
        let is_verb = |it: &Term| matches!(it, Term::Cue(Cue::Takes | Cue::Deals | Cue::Becomes));
        let has_rival =
            self.found.last().is_some_and(|it| it.branch == self.branch && it.only == self.only);
        let is_choice = has_rival
            && matches!(last_telling(before, is_verb).last(), Some(Term::Word("or" | "(")));
        let finding = Finding { effect, branch: self.branch, only: self.only.clone() };
        if !is_choice && !self.found.contains(&finding) {
            self.found.push(finding);
        }
    }
}
