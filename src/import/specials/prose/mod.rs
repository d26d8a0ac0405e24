//! The one grammar of a special ability's paragraph.
//!
//! It takes the first save that the paragraph calls for and what hangs on that, and leaves further
//! saves and special cases to the GM, who is shown the words. A missing effect costs a few keys, but
//! an invented one changes a fight, so whatever is unclear is left out.

mod effects;
pub mod limits;
mod occasion;
mod saves;
mod sequels;
mod times;
mod verbs;

use itertools::Itertools;

use super::bracket::give_time;
use super::owner::Owner;
use super::phrases::{Cue, PHRASES};
use super::reading::{Account, Branch, Consequence, Effect};
use super::terms::{Lexeme, terms};
use super::words::{STOP, after, has, matched};
use super::{affliction, entries};
use crate::model::{Harm, Lasting, Save, Special};

/// A limit for malformed input: no real paragraph has so many.
const MOST_SENTENCES: usize = 40;
const MOST_WORDS: usize = 200;
/// In sentences.
const NEAR: usize = 3;
/// A save that comes after so many sentences is for some special case of the ability.
const DEEPEST: usize = 7;

pub struct Statement<'w, 'a> {
    words: &'w [&'a str],
    terms: Vec<Lexeme<'a>>,
}

impl Statement<'_, '_> {
    fn has(&self, cue: Cue) -> bool {
        self.terms.contains(&Lexeme::Cue(cue))
    }

    fn says(&self, phrase: &str) -> bool {
        has(phrase, self.words)
    }

    /// Each save that it names, with the DC that stands beside it.
    fn saves(&self) -> impl Iterator<Item = (Save, Option<i32>)> {
        const REACH: usize = 8;
        self.terms.iter().enumerate().filter_map(|(at, term)| {
            let Lexeme::Save(save) = term else { return None };
            let before = self.terms[at.saturating_sub(2)..at].iter().rev();
            let later = self.terms[at + 1..].iter().take(REACH);
            let mut near = before.chain(later.take_while(|it| !matches!(it, Lexeme::Save(_))));
            Some((*save, near.find_map(Lexeme::dc)))
        })
    }

    /// `The Fortitude save to remove these negative levels is DC 25` comes long after the harm.
    fn is_on_removal(&self) -> bool {
        let call = self.words.split(|&it| it == "dc").next().unwrap_or_default();
        self.says("save|throw to remove") || has("can remove", call) && has("with a", call)
    }

    /// `A +4 bonus on its Will save` asks for none.
    fn calls_for_save(&self) -> bool {
        self.saves().next().is_some() && !self.says("bonus|penalty")
    }
}

/// The words of each sentence.
pub fn split<'w, 'a>(words: &'w [&'a str]) -> impl Iterator<Item = &'w [&'a str]> {
    let all = words.split(|&it| it == STOP).take(MOST_SENTENCES);
    all.map(|words| &words[..words.len().min(MOST_WORDS)])
}

/// `printed` is what the special's brackets say.
pub fn read(name: &[&str], words: &[&str], printed: &Special, owner: &Owner) -> Account {
    let all = split(words).collect_vec();
    let line = all
        .iter()
        .enumerate()
        .find_map(|(at, it)| Some((at, affliction::read(name, it, printed.dc)?)));
    let prose = &all[..line.as_ref().map_or(all.len(), |it| it.0)];
    let mut sentences =
        prose.iter().map(|words| Statement { words, terms: terms(words) }).collect_vec();
    set_aside(&mut sentences);

    let mut reading = Account::default();
    let save_at = saves::read_save(&sentences, &mut reading);
    let is_implied = printed.dc.is_some() || entries::rules(printed).save.is_some();
    let is_unnamed = sentences.iter().any(|it| it.has(Cue::Must) && it.has(Cue::Saving));
    let has_save = save_at.is_some() || is_implied || is_unnamed;
    let first_at = read_effects(&sentences, save_at, has_save, owner, &mut reading);
    let lead = &sentences
        [..save_at.into_iter().chain(first_at).min().map_or(sentences.len(), |it| it + 1)];
    saves::settle_branches(&sentences, save_at, &mut reading);
    // The bracket's DC is for something, though the paragraph names no save.
    let is_idle = reading.findings.iter().all(|it| it.branch == Branch::Either);
    if printed.dc.is_some() && save_at.is_none() && line.is_none() && is_idle {
        reading.findings.iter_mut().for_each(|it| it.branch = Branch::Fail);
    }
    // A penalty that no save decides is more often a rule about its owner's foes at large, and such
    // a death has terms that were not read.
    reading.findings.retain(|it| match it.effect {
        Effect::Penalty(Lasting::When(..), _) => true,
        Effect::Penalty(..) | Effect::Death => it.branch != Branch::Either,
        Effect::Loss(_) | Effect::Condition(..) => true,
    });
    reading.special.repeats = save_at.and_then(|at| saves::repeats(&sentences[at]));
    let removal = sentences.iter().filter(|it| it.is_on_removal());
    reading.removal_dc = removal.flat_map(|it| &it.terms).find_map(Lexeme::dc);
    occasion::read(name, lead, owner, &mut reading);
    occasion::read_backlash(&sentences[lead.len()..], owner, &mut reading);
    limits::read(&sentences, lead.len(), owner, &mut reading);
    times::imply(name, &sentences, &mut reading);
    sequels::read(&sentences, lead.len(), owner, &mut reading);
    if !owner.has_rider(name) {
        occasion::read_harm_to_weapons(&sentences, &mut reading);
    }

    if let Some((_, line)) = line {
        let special = &mut reading.special;
        // The prose before an affliction's line often only leads up to that line's save.
        if special.dc.is_none_or(|dc| dc == line.course.dc) {
            reading.findings.retain(|it| it.branch == Branch::Either);
            (special.save, special.dc) = (None, None);
        }
        let carriers = owner.attacks_among(line.lead);
        if !carriers.is_empty() {
            special.rides = carriers;
        }
        (special.course, special.called) = (Some(line.course), line.called);
    }
    reading
}

/// The damage in `a creature that grapples it takes 2d4 piercing damage`.
pub fn harm_to_grapplers(words: &[&str]) -> Option<Harm> {
    let is_on_it = |it: &&[&str]| has("that|who grapple|grapples", it);
    split(words).filter(is_on_it).find_map(|it| occasion::damage_taken(&terms(it)).cloned())
}

/// Where the damage comes first, and the save only with a critical, in another use or for a thing,
/// that save and all after it are left to the GM.
fn set_aside(sentences: &mut Vec<Statement>) {
    let has_loss = |it: &Statement| it.terms.iter().any(|it| matches!(it, Lexeme::Loss(_)));
    let has_save = |it: &Statement| it.saves().next().is_some();
    let Some(first) = sentences.iter().position(has_loss) else { return };
    let Some(save) = sentences.iter().position(has_save).filter(|&it| it > first) else { return };
    let is_other_case = |&at: &usize| {
        let opening =
            sentences[at].terms.split(|it| *it == Lexeme::Word(",")).next().unwrap_or_default();
        sentences[at].words.first() == Some(&"alternatively")
            || at == save && opening.first() == Some(&Lexeme::Cue(Cue::Thing))
            || at == save
                && opening.contains(&Lexeme::Cue(Cue::Critical))
                && !sentences[first].has(Cue::Critical)
    };
    let end = (first + 1..=save).find(is_other_case);
    sentences.truncate(end.unwrap_or(sentences.len()));
}

/// Gives back the place of the first sentence that has any.
fn read_effects(
    sentences: &[Statement],
    save_at: Option<usize>,
    has_save: bool,
    owner: &Owner,
    reading: &mut Account,
) -> Option<usize> {
    let (mut first_at, found) = (None, &mut reading.findings);
    let is_other = |(save, dc): (Save, Option<i32>)| {
        Some(save) != reading.special.save || dc.is_some_and(|it| Some(it) != reading.special.dc)
    };
    let has_victim = |at: usize| sentences[..=at].iter().any(|it| it.has(Cue::Victim));
    // What is said far from the save, or deep in a paragraph without one, is about something else.
    let start =
        save_at.filter(|&it| !sentences[it].is_on_removal()).unwrap_or(0).saturating_sub(NEAR);
    let end = save_at.map_or(NEAR, |at| if at < DEEPEST { sentences.len() } else { 0 });
    for (at, sentence) in sentences.iter().enumerate().take(end).skip(start) {
        if found.is_empty() && sentences[..at].iter().any(|it| it.has(Cue::Listing)) {
            break;
        }
        let is_past = save_at.map_or(first_at.is_some(), |it| at > it);
        let is_graded = sentence.terms.iter().any(|it| matches!(it, Lexeme::HitDice(_)));
        // A further save has effects of its own, and all that follows may be about those.
        if is_past && (sentence.saves().any(is_other) || sentence.has(Cue::Must) && !is_graded) {
            break;
        }
        if let Some(span) = effects::lasting(sentence).filter(|_| !found.is_empty()) {
            give_time(found, span);
        }
        let is_for_some = matches!(
            sentence.terms[..],
            [Lexeme::Cue(Cue::Victim), Lexeme::Word("within"), Lexeme::Area(_), ..]
        ) && !found.is_empty();
        let is_aside =
            sentence.has(Cue::Aside) || sentence.has(Cue::Critical) || is_for_some && is_past;
        let is_outcome =
            has_save && (sentence.has(Cue::Fails) || effects::is_about_success(sentence));
        let is_next = found.is_empty()
            && save_at.is_some_and(|it| at < it + NEAR && has_victim(it))
            && !sentence.terms.iter().any(|it| it.dc().is_some());
        let is_passed_over = match is_past {
            true => {
                !(is_outcome || is_next || is_graded)
                    || is_aside && !sentence.has(Cue::Succeeds) && !is_graded
            }
            false => is_aside && !found.is_empty() && Some(at) != save_at,
        };
        if is_passed_over {
            continue;
        }

        let mut new = effects::read(sentence, has_save, has_victim(at), owner);
        // `Its smoke chokes and blinds` only sets the scene for what the save decides.
        if new.iter().any(|it| it.branch == Branch::Fail) {
            found.retain(|it| {
                it.branch != Branch::Either || !matches!(it.effect, Effect::Condition(_, None))
            });
        }
        if new.is_empty() && found.is_empty() && has_save {
            new.extend(as_spell(sentence));
        }
        new.iter_mut()
            .filter(|it| is_past && it.branch == Branch::Either)
            .for_each(|it| it.branch = Branch::Fail);
        if sentence.says("during this|that time") {
            let earlier = sentences[..at].iter().rev().take(1).flat_map(|it| &it.terms);
            earlier.filter_map(Lexeme::time).take(1).for_each(|span| give_time(&mut new, span));
        }
        first_at = first_at.or((!new.is_empty()).then_some(at));
        add(found, new);
    }
    first_at
}

/// A later sentence may say more exactly what an earlier one said, but it adds no second damage.
fn add(found: &mut Vec<Consequence>, new: Vec<Consequence>) {
    let earlier = found.len();
    for finding in new {
        let same = found[..earlier].iter_mut().find(|it| {
            let is_same = match (&it.effect, &finding.effect) {
                (Effect::Condition(one, _), Effect::Condition(other, _)) => one == other,
                (one, other) => one.is_like(other),
            };
            is_same
                && it.only == finding.only
                && (it.branch == Branch::Pass) == (finding.branch == Branch::Pass)
        });
        match same {
            Some(old) if matches!(old.effect, Effect::Condition(_, None)) => *old = finding,
            Some(_) => {}
            None => found.push(finding),
        }
    }
}

/// `As per the spell slow`, `as if by a fear spell`.
fn as_spell(sentence: &Statement) -> Option<Consequence> {
    let leads = "as|like|to per|if|though? affected|targeted? by|under? the? effects|effect? of? a|the? spell?";
    let condition = after(leads, sentence.words).find_map(|rest| {
        PHRASES.spells.iter().find_map(|(spell, condition)| {
            let is_spell = sentence.says("spell|functions|per|cl|caster");
            let sequel = rest.get(matched(spell, rest)?).copied().unwrap_or(STOP);
            (is_spell && !["effect", "effects"].contains(&sequel)).then_some(condition)
        })
    })?;
    let mut found = [Consequence::on_failure(Effect::Condition(condition, None))];
    let time = sentence.terms.iter().find_map(Lexeme::time);
    time.into_iter().for_each(|span| give_time(&mut found, span));
    found.into_iter().next()
}
