//! When a special happens: as an action, with a hit, as an aura, or when something sets it off.

use super::Statement;
use crate::import::specials::owner::Owner;
use crate::import::specials::phrases::Cue;
use crate::import::specials::reading::{Account, Consequence, Effect};
use crate::import::specials::terms::Lexeme::Word;
use crate::import::specials::terms::{Detriment, Lexeme};
use crate::import::specials::words::{after, has};
use crate::model::{Circumstance, DamageType, Harm, Instant, Slug, Trigger};

/// `lead` is the paragraph up to the sentence of its save or its first effect.
pub fn read(name: &[&str], lead: &[Statement], owner: &Owner, reading: &mut Account) {
    let says = |cue| lead.iter().any(|it| it.has(cue));
    let is_limited = |it: &Lexeme| matches!(it, Lexeme::Daily(_) | Lexeme::Recharge(_));
    let takes_time = |it: &Statement| it.says("standard|move|swift|round action");
    let special = &mut reading.special;
    reading.is_action = says(Cue::Action) || lead.iter().flat_map(|it| &it.terms).any(is_limited);
    special.aura = (says(Cue::Near) || has("aura|gaze", name)) && !lead.iter().any(takes_time);

    if has("death throes|curse", name) || lead.first().is_some_and(|it| is_on_death(it, owner)) {
        special.when = Some(Trigger::Felled);
    } else if let Some(sentence) = lead.iter().find(|it| is_on_being_hit(it, owner)) {
        special.when = Some(blow(sentence)).filter(|_| !reading.is_action);
    } else if let Some(attack) = lead.iter().find_map(|it| paired_attack(it, owner)) {
        (special.when, special.rides) = (Some(Trigger::HitsWithAll), vec![attack]);
    } else if !reading.is_action && !says(Cue::Sometimes) && !special.aura {
        let hitting = lead.iter().rev().take(2).find(|it| {
            it.has(Cue::Hits)
                || it.has(Cue::Critical)
                || it.has(Cue::Grapples)
                || it.has(Cue::Pins)
                || it.has(Cue::MeleeTouch)
                || it.says("touch|attack")
        });
        let is_on_thing = |it: &Statement| {
            let mut nouns =
                it.terms.iter().filter(|it| matches!(it, Lexeme::Cue(Cue::Thing | Cue::Victim)));
            nouns.next() == Some(&Lexeme::Cue(Cue::Thing)) && !it.has(Cue::Victim)
        };
        if let Some(sentence) = hitting.filter(|it| !is_on_thing(it)) {
            special.rides = carriers(sentence, owner);
            special.when = trigger(sentence);
        }
    }
    special.aura &= special.when.is_none();
    let is_for_a_miss = lead.last().is_some_and(|it| it.says("missed|misses"));
    if special.rides.is_empty() && special.when.is_none() && !special.aura && !is_for_a_miss {
        let touch = [(Cue::RangedTouch, "ranged-touch"), (Cue::MeleeTouch, "melee-touch")];
        special.like = touch.into_iter().find(|it| says(it.0)).map(|it| it.1.into());
    }
}

/// A later sentence may turn plain damage on attackers: `those who bite it take the same cold damage`,
/// or dice of its own.
pub fn read_backlash(later: &[Statement], owner: &Owner, reading: &mut Account) {
    let Account { special, findings, is_action, .. } = reading;
    let is_plain = !*is_action && special.save.is_none() && special.when.is_none() && !special.aura;
    let [Consequence { effect: Effect::Loss(Detriment::Damage(harm)), .. }] = &mut findings[..]
    else {
        return;
    };
    let Some(sentence) = later.iter().find(|it| is_plain && is_on_being_hit(it, owner)) else {
        return;
    };
    match damage_taken(&sentence.terms) {
        Some(own) => harm.clone_from(own),
        None if sentence.says("take|takes this|the|that same") => {}
        None => return,
    }
    special.when = Some(blow(sentence));
    if harm.types.is_empty() {
        harm.types.extend(
            after("same", sentence.words).find_map(|it| it.first()?.parse::<DamageType>().ok()),
        );
    }
}

/// `A weapon that strikes it takes 2d6 acid damage unless its wielder saves`, where that is all it does.
pub fn read_harm_to_weapons(sentences: &[Statement], reading: &mut Account) {
    let on_weapon = |sentence: &Statement| {
        let takes = sentence.terms.iter().position(|it| *it == Lexeme::Cue(Cue::Takes))?;
        let is_subject = sentence.says("weapon|weapons that strike|strikes|hit|hits")
            || sentence.says("weapon takes") && sentence.has(Cue::Hits);
        damage_taken(&sentence.terms[takes..]).filter(|_| is_subject).cloned()
    };
    let special = &mut reading.special;
    let is_idle = reading.findings.is_empty() && !reading.is_action;
    if let Some(harm) = sentences.iter().find_map(on_weapon).filter(|_| is_idle) {
        special.effects.push(Instant::Smash("weapon".into(), harm));
        (special.when, special.only) = (Some(Trigger::Struck), Some(Circumstance::Armed));
        (special.like, special.aura) = (None, false);
    }
}

pub fn damage_taken<'t>(terms: &'t [Lexeme]) -> Option<&'t Harm> {
    terms.windows(2).find_map(|pair| match pair {
        [Lexeme::Cue(Cue::Takes), Lexeme::Loss(Detriment::Damage(harm))] => Some(harm),
        _ => None,
    })
}

/// The attack in `if it hits a foe with both claws`, where what follows needs no choice or further roll.
fn paired_attack(sentence: &Statement, owner: &Owner) -> Option<Slug> {
    let is_sure = sentence.has(Cue::Hits) && !sentence.says("can|may|grabs|grab");
    let rest =
        after("with both|two of? its|her|his?", sentence.words).next().filter(|_| is_sure)?;
    owner.attacks_among(&rest[..rest.len().min(2)]).into_iter().next()
}

/// Which blows a sentence on being hit is about.
fn blow(sentence: &Statement) -> Trigger {
    let is_bare = sentence.says("natural|unarmed")
        && !sentence.says("melee|manufactured|handheld weapon|weapons|attack|attacks");
    if is_bare { Trigger::Touched } else { Trigger::Struck }
}

/// The terms before the sentence's save or its first figure.
fn premise<'s, 'a>(sentence: &'s Statement<'_, 'a>) -> &'s [Lexeme<'a>] {
    let ends = |it: &Lexeme| matches!(it, Lexeme::Save(_) | Lexeme::Dc(_) | Lexeme::Loss(_));
    sentence.terms.split(ends).next().unwrap_or_default()
}

fn trigger(sentence: &Statement) -> Option<Trigger> {
    let threatens = sentence.says("threat|threatens|multiplier");
    let has_other_hit = sentence.terms.iter().any(|it| matches!(it, Lexeme::Save(_)))
        && !premise(sentence).contains(&Lexeme::Cue(Cue::Critical));
    if !sentence.has(Cue::Critical) {
        let holds = [(Cue::Grapples, Trigger::Grapples), (Cue::Pins, Trigger::Pins)];
        return holds.into_iter().find(|it| sentence.has(it.0)).map(|it| it.1);
    }
    (!has_other_hit && (!threatens || sentence.says("confirmed"))).then_some(Trigger::Crits)
}

fn carriers(sentence: &Statement, owner: &Owner) -> Vec<Slug> {
    let named = owner.attacks_among(sentence.words);
    let is_any =
        ["natural|melee attack|attacks|weapon|weapons", "'s|its|her|his attacks", "in melee"];
    if named.is_empty() && is_any.iter().any(|it| sentence.says(it)) {
        vec!["melee".into()]
    } else {
        named
    }
}

/// The terms after the creature's own name, if these begin with that: `a slimy demodand`.
fn after_owner<'t, 'a>(terms: &'t [Lexeme<'a>], owner: &Owner) -> Option<&'t [Lexeme<'a>]> {
    let is_slight = |it: &Lexeme| matches!(it, Word("a" | "an" | "the" | "against" | "this"));
    let is_name = |it: &Lexeme| matches!(it, Word(word) if owner.is_called(word));
    let terms = &terms[terms.iter().take_while(|it| is_slight(it)).count()..];
    let rest = &terms[terms.iter().take_while(|it| is_name(it)).count()..];
    (rest.len() < terms.len() && rest.first() != Some(&Word("'s"))).then_some(rest)
}

/// `When killed, a balor explodes`, `when a magma ooze dies`, `a mephit that is slain`.
fn is_on_death(sentence: &Statement, owner: &Owner) -> bool {
    let is_death = |terms: &[Lexeme]| {
        let is_slight =
            |it: &&Lexeme| matches!(it, Lexeme::Cue(Cue::Becomes | Cue::Filler) | Word("it"));
        let mut rest = terms.iter().skip_while(is_slight);
        matches!(rest.next(), Some(Lexeme::Cue(Cue::Slain | Cue::Dies)))
            && !matches!(rest.next(), Some(Word("a" | "an" | "any")))
    };
    let terms = premise(sentence);
    if let Some([Word("that"), rest @ ..]) = after_owner(terms, owner) {
        return is_death(rest);
    }
    (0..terms.len()).filter(|&at| terms[at] == Lexeme::Cue(Cue::If)).any(|at| {
        let rest = &terms[at + 1..];
        is_death(after_owner(rest, owner).unwrap_or(rest))
    })
}

/// `Any creature that strikes a barbed devil with a melee weapon`.
fn is_on_being_hit(sentence: &Statement, owner: &Owner) -> bool {
    let terms = premise(sentence);
    let victim = terms.iter().position(|it| *it == Lexeme::Cue(Cue::Victim)).unwrap_or(terms.len());
    let is_struck = (victim + 1..terms.len()).any(|at| {
        // A creature's paragraphs may call it by another name than its heading does.
        let is_armed =
            matches!(terms[at + 1..], [Word("a" | "an" | "the"), Word(_), Word("with"), ..]);
        terms[at] == Lexeme::Cue(Cue::Hits)
            && (is_armed || after_owner(&terms[at + 1..], owner).is_some())
    });
    let is_other_case =
        sentence.says("take|takes|taking any? damage from") || sentence.has(Cue::Critical);
    is_struck
        && !is_other_case
        && sentence.says("melee|natural|unarmed|weapon|weapons|touches|touching|strikes|striking")
}
