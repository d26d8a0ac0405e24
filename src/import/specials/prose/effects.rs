//! What one sentence does to a victim: whom each clause is about, and on which result of the save.

use super::{Statement, times};
use crate::import::specials::bracket::{self, give_time};
use crate::import::specials::owner::Owner;
use crate::import::specials::phrases::Cue;
use crate::import::specials::reading::{Branch, Consequence, Effect};
use crate::import::specials::terms::Lexeme;
use crate::import::specials::terms::Lexeme::Word;
use crate::model::{Circumstance, Span};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sufferer {
    #[default]
    Unknown,
    /// The creature itself, or a thing.
    Owner,
    Victim,
}

/// What is known of the clause so far.
#[derive(Default)]
pub struct Scan {
    pub subject: Sufferer,
    /// The last verb that can govern a figure.
    pub verb: Option<Cue>,
    pub branch: Branch,
    /// It only says when something happens: `if the target is stunned,`.
    pub is_premise: bool,
    /// A save has been called for, and the `or` that leads to its outcome has yet to come.
    awaits_or: bool,
    only: Option<Circumstance>,
    pub found: Vec<Consequence>,
}

/// Until the paragraph has named a victim, the word `it` means the creature itself.
pub fn read(
    sentence: &Statement,
    has_save: bool,
    has_victim: bool,
    owner: &Owner,
) -> Vec<Consequence> {
    let terms = &sentence.terms[..];
    if is_terse(terms) {
        return bracket::findings(terms, false);
    }
    let mut clause = Scan::default();
    if !has_victim && sentence.says("it|he|she must|is|takes|can|becomes") {
        clause.subject = Sufferer::Owner;
    }
    for (at, term) in terms.iter().enumerate() {
        let (before, later) = (&terms[..at], &terms[at + 1..]);
        let is_save = |it: &Lexeme| matches!(it, Lexeme::Save(_));
        let is_second_save =
            is_save(term) && clause.branch == Branch::Fail && before.iter().any(is_save);
        if *term == Lexeme::Cue(Cue::Immune) && clause.subject == Sufferer::Owner
            || is_second_save && !clause.found.is_empty()
        {
            break;
        }
        clause.follow(term, before, later, has_save, owner);
        let is_further =
            clause.found.iter().any(|it| it.harm().is_some()) && is_apart(term, before, later);
        let effect = clause.effect(term, before, later, owner);
        let recurring = effect.as_ref().and_then(|it| times::recurring(it, later));
        if let Some(effect) = recurring.or(effect.filter(|_| !is_further)) {
            clause.add(effect, before);
        }
    }
    clause.found
}

/// Whether it is for a later round or for other creatures than the damage before it: `1d8 now and 1d4
/// each round`, `6d6 to the target and 3d6 to any creature near it`.
fn is_apart(term: &Lexeme, before: &[Lexeme], later: &[Lexeme]) -> bool {
    let since_last = before.rsplit(|it| matches!(it, Lexeme::Loss(_))).next().unwrap_or_default();
    match (term, later) {
        (_, [Word("per" | "each"), Word("round"), ..]) => true,
        (Lexeme::Loss(_), [Word("to"), ..]) => since_last.contains(&Lexeme::Cue(Cue::Victim)),
        _ => false,
    }
}

/// A gaze is printed as `Staggered 1d6 rounds, 30 feet, Will DC 22 negates`.
fn is_terse(terms: &[Lexeme]) -> bool {
    let begins =
        matches!(terms.first(), Some(Lexeme::Condition(..) | Lexeme::Loss(_) | Word("death")));
    let is_clause = |it: &Lexeme| matches!(it, Lexeme::Cue(Cue::Victim | Cue::Must));
    let outside = terms.split(|it| *it == Word("(")).next().unwrap_or_default();
    begins
        && terms.iter().any(|it| matches!(it, Lexeme::Dc(_)))
        && !outside.iter().any(is_clause)
        && !terms.contains(&Lexeme::Cue(Cue::Must))
}

pub fn is_about_success(sentence: &Statement) -> bool {
    let terms = &sentence.terms;
    (0..terms.len()).any(|at| is_success(&terms[at], &terms[..at], &terms[at + 1..]))
}

/// After `successful`, these are about an attack and not a save.
const OF_ATTACKS: [Cue; 6] =
    [Cue::Hits, Cue::Critical, Cue::MeleeTouch, Cue::RangedTouch, Cue::Grapples, Cue::Sometimes];

/// `On a successful save`, `those who succeed`, `a creature that saves`, but no `successful hit`.
fn is_success(term: &Lexeme, before: &[Lexeme], later: &[Lexeme]) -> bool {
    let is_relative = matches!(before.last(), Some(Word("that" | "who")));
    let is_save = |it: &Lexeme| matches!(it, Lexeme::Save(_) | Lexeme::Cue(Cue::Saving));
    match term {
        Lexeme::Cue(Cue::Succeeds) => {
            let is_bare = matches!(later.first(), Some(Word("," | "means") | Lexeme::Cue(_)))
                && !later.iter().any(|it| matches!(it, Lexeme::Save(_)));
            later.iter().take(4).any(is_save)
                || before.last().is_some_and(is_save)
                || is_bare && !matches!(later[0], Lexeme::Cue(cue) if OF_ATTACKS.contains(&cue))
        }
        Lexeme::Cue(Cue::Saving) => is_relative,
        _ => false,
    }
}

/// `This effect lasts for 1d6 rounds.`
pub fn lasting<'s>(sentence: &'s Statement) -> Option<&'s Span> {
    let at = sentence.terms.iter().position(|it| *it == Lexeme::Cue(Cue::Lasts))?;
    let is_effect = |it: &Lexeme| {
        matches!(it, Lexeme::Condition(..) | Word("effect" | "effects" | "condition" | "this"))
    };
    let time = sentence.terms[at..].iter().find_map(Lexeme::time);
    time.filter(|_| sentence.terms[..at].iter().any(is_effect) && !sentence.says("immunity"))
}

/// The last term that is more than an article or an adverb.
pub fn last_telling<'t, 'a>(
    before: &'t [Lexeme<'a>],
    is_slight: impl Fn(&Lexeme) -> bool,
) -> &'t [Lexeme<'a>] {
    let is_filler = |it: &Lexeme| {
        matches!(it, Lexeme::Cue(Cue::Filler | Cue::Forever) | Word("a" | "an" | "the"))
    };
    &before[..before.iter().rposition(|it| !is_filler(it) && !is_slight(it)).map_or(0, |at| at + 1)]
}

impl Scan {
    fn follow(
        &mut self,
        term: &Lexeme,
        before: &[Lexeme],
        later: &[Lexeme],
        has_save: bool,
        owner: &Owner,
    ) {
        let is_denied = before.last() == Some(&Lexeme::Cue(Cue::Not));
        match term {
            _ if has_save && is_success(term, before, later) => {
                let is_needed = before
                    .iter()
                    .rev()
                    .take(4)
                    .any(|it| matches!(it, Lexeme::Cue(Cue::Must | Cue::Negates | Cue::Fails)));
                if !is_needed {
                    self.branch = if is_denied { Branch::Fail } else { Branch::Pass };
                    (self.subject, self.is_premise) = (Sufferer::Victim, false);
                }
            }
            Lexeme::Cue(Cue::Fails) if has_save => self.turn_to_failure(),
            Lexeme::Save(_) | Lexeme::Cue(Cue::Saving)
                if has_save && self.branch != Branch::Fail =>
            {
                self.awaits_or = true;
            }
            Word("or") | Lexeme::Cue(Cue::Negates)
                if self.awaits_or && self.leads_on(term, before) =>
            {
                self.turn_to_failure()
            }
            Lexeme::Cue(Cue::Victim) => self.subject = Sufferer::Victim,
            Lexeme::Cue(Cue::If) => self.is_premise = true,
            Lexeme::Cue(Cue::Must) | Word("," | ";" | ")") => self.is_premise = false,
            Lexeme::Cue(
                verb @ (Cue::Deals | Cue::Drains | Cue::Takes | Cue::Gains | Cue::Heals),
            ) => {
                self.verb = Some(*verb).filter(|_| !is_denied);
            }
            Lexeme::HitDice(only) if self.found.is_empty() || before.contains(&Word(";")) => {
                self.only = Some(only.clone())
            }
            // `Until 1d6 minutes after it leaves` is at least that long.
            Lexeme::Time(span)
                if !matches!(before.last(), Some(Lexeme::Cue(Cue::If) | Word("within" | "in")))
                    || later.first() == Some(&Lexeme::Cue(Cue::If)) =>
            {
                give_time(&mut self.found, span);
            }
            Word(word) if owner.is_called(word) && later.first() != Some(&Word("'s")) => {
                let is_name = |it: &Lexeme| matches!(it, Word(word) if owner.is_called(word));
                let begins_clause = matches!(
                    last_telling(before, is_name).last(),
                    None | Some(
                        Word("," | ";" | "and" | "but" | "(") | Lexeme::Cue(Cue::If | Cue::Deals)
                    )
                );
                let goes_on = later.first().is_some_and(is_name);
                // `Those who are near when a banshee wails must save` is still about those.
                let is_aside = self.is_premise && self.subject == Sufferer::Victim;
                if begins_clause && !goes_on && !is_aside {
                    self.subject = Sufferer::Owner;
                }
            }
            Lexeme::Cue(Cue::Thing)
                if matches!(
                    later.first(),
                    Some(Lexeme::Cue(Cue::Takes | Cue::Must | Cue::Becomes))
                ) =>
            {
                let clause = before.iter().rev().take_while(|it| **it != Word(","));
                let is_means = clause.take(6).any(|it| {
                    matches!(it, Word("with" | "by" | "using" | "wearing" | "from" | "or" | "'s"))
                });
                if !is_means {
                    self.subject = Sufferer::Owner;
                }
            }
            _ => {}
        }
    }

    /// `Save or be stunned` and `save to avoid being stunned` lead on to the outcome, and `a save
    /// negates` does not.
    fn leads_on(&self, term: &Lexeme, before: &[Lexeme]) -> bool {
        let is_result = self.branch == Branch::Pass
            && !before.iter().any(|it| matches!(it, Lexeme::Cue(Cue::Must | Cue::Sometimes)));
        !is_result && (*term == Word("or") || before.last() == Some(&Word("to")))
    }

    /// What follows is the outcome of a failed save.
    fn turn_to_failure(&mut self) {
        (self.branch, self.is_premise, self.awaits_or) = (Branch::Fail, false, false);
        if self.subject == Sufferer::Unknown {
            self.subject = Sufferer::Victim;
        }
    }

    /// Of several choices it takes the first.
    fn add(&mut self, effect: Effect, before: &[Lexeme]) {
        let is_verb =
            |it: &Lexeme| matches!(it, Lexeme::Cue(Cue::Takes | Cue::Deals | Cue::Becomes));
        let has_rival =
            self.found.last().is_some_and(|it| it.branch == self.branch && it.only == self.only);
        let is_choice =
            has_rival && matches!(last_telling(before, is_verb).last(), Some(Word("or" | "(")));
        let finding = Consequence { effect, branch: self.branch, only: self.only.clone() };
        if !is_choice && !self.found.contains(&finding) {
            self.found.push(finding);
        }
    }
}
