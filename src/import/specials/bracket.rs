//! The universal formats: the figures after a name in a list, as in
//! `breath weapon (30-ft. cone, 4d6 fire damage, Reflex DC 16 for half, usable every 1d4 rounds)`.
//! They come in any order, so each is known by its own shape.

use super::owner::Owner;
use super::phrases::{Cue, Speech};
use super::prose::limits;
use super::reading::{Account, Consequence, Effect};
use super::terms::Lexeme::Word;
use super::terms::{Detriment, Lexeme, terms};
use crate::dice::Dice;
use crate::model::{Harm, Size, Span};

/// `words` are those after the name. Dice alone are damage only where the special `is_attack`.
pub fn read(words: &[&str], is_attack: bool, owner: &Owner) -> Account {
    let terms = terms(words);
    let mut reading = Account { findings: findings(&terms, is_attack), ..Account::default() };
    let special = &mut reading.special;
    for (at, term) in terms.iter().enumerate().rev() {
        let next = terms.get(at + 1);
        match term {
            Lexeme::Dc(dc) => special.dc = Some(*dc),
            Lexeme::Save(save) => special.save = Some(*save),
            Lexeme::Cue(Cue::Half) => reading.halves = Some(true),
            Lexeme::Cue(Cue::Negates) => _ = reading.halves.get_or_insert(false),
            Lexeme::Time(span) => special.lasts = Some(span.clone()),
            Lexeme::Daily(uses) => special.daily = Some(*uses),
            Lexeme::Recharge(span) => special.recharge = Some(span.clone()),
            Lexeme::Area(area) => special.area.clone_from(area),
            Lexeme::Ac(ac) => special.ac = Some(*ac),
            Lexeme::Hp(hp) => special.hp = Some(*hp),
            Lexeme::Percent(share) => special.points = Some((*share).into()),
            Lexeme::Bonus(bonus) => reading.bonus = Some(*bonus),
            Lexeme::UpTo(limit) => special.size = Some(limit.for_owner(owner.sheet.size)),
            // What an instant makes, such as a shell of stone, stays.
            Lexeme::Cue(Cue::Forever) | Word("instantaneous") => {
                special.lasts = Some(Span::Permanent)
            }
            Word(word) if word.len() > 3 => {
                special.size = word.parse::<Size>().ok().or(special.size)
            }
            Lexeme::Dice(dice) if matches!(next, Some(Word("level" | "levels"))) => {
                let levels = Effect::Loss(Detriment::Levels(dice.clone()));
                reading.findings.push(Consequence::on_failure(levels));
            }
            Lexeme::Dice(dice) if dice.count() == 0 && at <= 1 => {
                reading.count = u8::try_from(dice.bonus()).ok();
            }
            _ => {}
        }
    }
    special.only = limits::exempt(words, owner);
    // What follows `plus` comes with it, and does not carry it.
    special.rides = owner.attacks_among(words.split(|&it| it == "plus").next().unwrap_or(words));
    // Elsewhere such a word is the name of one of several powers: `(fascinate, inspire courage)`.
    if special.dc.is_none() && special.lasts.is_none() {
        reading.findings.retain(|it| !it.is_condition());
    }
    reading
}

/// The effects in a terse list, such as `1d4 Con damage and sickened for 1 minute`. Of several
/// choices it takes the first.
pub fn findings(terms: &[Lexeme], dice_are_damage: bool) -> Vec<Consequence> {
    let mut found: Vec<Consequence> = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        let (last, next) = (at.checked_sub(1).map(|it| &terms[it]), terms.get(at + 1));
        let is_of_levels = matches!(next, Some(Word("level" | "levels")));
        let effect = match term {
            Lexeme::Loss(loss) => Effect::Loss(loss.clone()),
            Lexeme::Dice(dice) if dice_are_damage && dice.count() > 0 && !is_of_levels => {
                damage(dice)
            }
            Lexeme::Condition(_, Speech::Noun) if last == Some(&Word("to")) => continue,
            Lexeme::Condition(name, _) => Effect::Condition(name, None),
            Lexeme::Cue(Cue::Dies) | Word("death") if at == 0 => Effect::Death,
            Lexeme::Time(span) => {
                give_time(&mut found, span);
                continue;
            }
            _ => continue,
        };
        if last != Some(&Word("or")) || found.is_empty() {
            found.push(Consequence::on_failure(effect));
        }
    }
    found
}

pub fn damage(dice: &Dice) -> Effect {
    Effect::Loss(Detriment::Damage(Harm { amount: dice.clone().into(), ..Harm::default() }))
}

/// A time is that of the conditions just before it.
pub fn give_time(found: &mut [Consequence], span: &Span) {
    for finding in found.iter_mut().rev() {
        match &mut finding.effect {
            Effect::Condition(name, _) if *name == "prone" => {}
            Effect::Condition(_, time @ None) | Effect::Penalty(_, time @ None) => {
                *time = Some(span.clone())
            }
            _ => break,
        }
    }
}
