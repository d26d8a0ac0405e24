//! Lasting effects in words.

use itertools::Itertools;

use super::names::{flag_name, stat_name};
use super::{after, circumstance, instants, moment, places};
use crate::model::{Amount, Gauge, Lasting, Measure, Pace, Rating, Stat, Trigger};

/// Any lasting effect, in a phrase.
pub fn lasting(effect: &Lasting) -> String {
    let stats = |stats: &[Stat]| stats.iter().map(|&stat| stat_name(stat)).join(", ");
    let signed = |by: &Amount| match by.fixed() {
        Some(dice) => format!("{:+}", dice.bonus()),
        None => by_level(by).unwrap_or_else(|| format!("({by})")),
    };
    match effect {
        Lasting::Modify(by, to) if *to == [Stat::Reduction] => format!("DR {by}/-"),
        Lasting::Modify(by, to) => format!("{} {}", signed(by), stats(to)),
        Lasting::Bonus(kind, by, to) => format!("{} {kind} to {}", signed(by), stats(to)),
        Lasting::Has(flag) => flag_name(*flag).into(),
        Lasting::Rated(Rating::Concealment | Rating::Obscured, chance) => {
            format!("{chance}% of attacks on it miss")
        }
        Lasting::Rated(Rating::MissChance, chance) => format!("{chance}% of its attacks miss"),
        Lasting::Rated(Rating::AvoidsGazes, chance) => format!("{chance}% of gazes miss it"),
        Lasting::Rated(Rating::FastHealing, points) => format!("fast healing {points}"),
        Lasting::Rated(Rating::ThreatTimes, times) => format!("{times} times the threat range"),
        Lasting::Rated(Rating::Suit, by) => format!("{} armour", signed(by)),
        Lasting::Rated(Rating::SpellResistance, sr) => format!("SR {sr}"),
        Lasting::Rated(Rating::Globe, level) => format!("spells below level {level} do nothing"),
        Lasting::Rated(Rating::SpellFailure, chance) if *chance == 100.into() => {
            "no verbal spells".into()
        }
        Lasting::Rated(Rating::SpellFailure, chance) => {
            format!("verbal spells fail {chance}% of the time")
        }
        Lasting::Rated(Rating::ExtraAttacks, count) => format!("{count} more in a full attack"),
        Lasting::Rated(Rating::TopSpeed, feet) => format!("at most {feet} ft. on foot"),
        Lasting::Rated(Rating::WeaponSize, steps) => format!("damage as if {steps} sizes larger"),
        Lasting::Rated(Rating::SpellsMiss, chance) => {
            format!("{chance}% of spells aimed at it fail")
        }
        Lasting::Rated(Rating::ExtraDice, times) => format!("{times} more of the weapon's dice"),
        Lasting::Rated(Rating::ExtraDamage, times) => format!("{times} more of its whole damage"),
        Lasting::Rated(Rating::Enhancement, by) => format!("{} enhancement against DR", signed(by)),
        Lasting::Rated(Rating::Cleaves, foes) => format!("hits carry on to up to {foes} more"),
        Lasting::Rated(Rating::Escape, dc) => format!("escape DC {dc}"),
        Lasting::Rated(Rating::Fortification, chance) => {
            format!("{chance}% of criticals and sneak attacks fail")
        }
        Lasting::Rated(Rating::Hardness, points) => format!("hardness {points}"),
        Lasting::Rated(Rating::Endures, hp) => format!("stays up down to -{hp} hp"),
        Lasting::Rated(Rating::GestureFailure, chance) if *chance == 100.into() => {
            "no spells with gestures".into()
        }
        Lasting::Rated(Rating::GestureFailure, chance) => {
            format!("spells with gestures fail {chance}% of the time")
        }
        Lasting::Rated(Rating::Incurable, dc) => {
            format!("a cure needs a DC {dc} caster level check")
        }
        Lasting::Rated(Rating::Distraction, dc) => format!("concentration DC {dc} to cast"),
        Lasting::Rated(Rating::Pierces, foes) => {
            format!("a shot that fells goes on to up to {foes} more")
        }
        Lasting::Unhealed(ability, points) => format!("{points} {ability:?} damage does not heal"),
        Lasting::Slow(Pace::Swim, kept, of) => format!("{kept}/{of} swim speed"),
        Lasting::Resist(to, amount) => format!("resist {to} {amount}"),
        Lasting::Reduce(amount, unless) if unless.is_empty() => format!("DR {amount}/-"),
        Lasting::Reduce(amount, unless) => format!("DR {amount}/{}", unless.iter().format(" or ")),
        Lasting::Grow(steps) => format!("{steps:+} size"),
        Lasting::Moves(how, feet) => format!("{how} {feet} ft."),
        Lasting::Natural(line) => format!("attacks with {}", line.replace(" +0", "")),
        Lasting::Extra(harm) => format!("attacks add {harm}"),
        Lasting::Counts(all) => format!("attacks count as {}", places(all)),
        Lasting::Score(ability, 0, _) => format!("{ability:?} 0"),
        Lasting::Score(ability, 1, 100..) => format!("{ability:?} 1"),
        Lasting::Score(ability, kept, of) => format!("{kept}/{of} {ability:?}"),
        Lasting::Slow(Pace::Flight, 0, _) => "cannot fly".into(),
        Lasting::Slow(_, 0, _) => "cannot move".into(),
        Lasting::Slow(Pace::Flight, kept, of) => format!("{kept}/{of} fly speed"),
        Lasting::Slow(_, kept, of) => format!("{kept}/{of} speed"),
        Lasting::Immune(to) => format!("immune to {}", to.iter().join(", ")),
        Lasting::Quell(all) => format!("suppresses earlier {}", places(all)),
        Lasting::Suppress(all) => format!("suppresses {}", places(all)),
        Lasting::Vulnerable(to) => format!("vulnerable to {to}"),
        Lasting::Bleed(dice) => format!("bleeds {dice}"),
        Lasting::As(condition) => condition.to_string(),
        Lasting::Remind(text) => text.clone(),
        Lasting::When(Trigger::Inflicted, effects) => instants(effects),
        Lasting::When(trigger, effects) => after(moment(*trigger), effects),
        Lasting::If(when, effects) => format!("if {}: {}", circumstance(when), lastings(effects)),
        Lasting::Brittle(blunt, edged) => format!(
            "{blunt} bludgeoning or {edged} slashing in one blow breaks a bone, or worsens its wound a step"
        ),
        Lasting::Critical(threat, times) => format!("threatens from {threat}, for x{times}"),
        Lasting::Deals(damage_type) => format!("deals {damage_type} damage"),
        Lasting::Covers(by, at) => {
            format!("{by:+} armour against called shots at the {}", places(at))
        }
        Lasting::Screens(by, at) => {
            format!("a further {} to called shots at the {}", -by, places(at))
        }
    }
}

/// `+4 (+6 at level 11, +8 at 20)`, for a number that goes by level alone and takes few steps.
fn by_level(amount: &Amount) -> Option<String> {
    let at = |level| {
        let figure = |it: Measure| if it.gauge == Gauge::Level { Ok(level) } else { Err(()) };
        let dice = amount.dice(figure, |_| None).ok().filter(|it| it.count() == 0)?;
        Some((level, dice.bonus()))
    };
    let all = (1..=20).map(at).collect::<Option<Vec<_>>>()?;
    let steps = all.into_iter().dedup_by(|a, b| a.1 == b.1).collect_vec();
    let is_plain = amount.times.is_none() && amount.ceiling.is_none() && steps.len() <= 5;
    let ([(_, first), (level, second)], later) = steps.split_first_chunk().filter(|_| is_plain)?;
    let later = later.iter().map(|(level, by)| format!(", {by:+} at {level}")).join("");
    Some(format!("{first:+} ({second:+} at level {level}{later})"))
}

/// A lasting effect that changes a figure, as one that waits for a moment does not.
pub fn standing(effect: &Lasting) -> Option<String> {
    (!matches!(effect, Lasting::When(..) | Lasting::If(..))).then(|| lasting(effect))
}

pub fn lastings(effects: &[Lasting]) -> String {
    effects.iter().map(lasting).join(", ")
}
