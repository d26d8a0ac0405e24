//! Care, remedies and afflictions in words, for the log and the reference.

use itertools::Itertools;
use strum::VariantArray;

use super::effects::{phrases, time};
use super::log::{Tone, sum, verdict};
use super::names::test_name;
use crate::model::{Amount, Event, FactorLevel, Course, Nursing, Remedy, Severity, Span, Test};
use crate::rules::healing::difficulty::CHART;

pub fn tell(event: &Event, who: &str, nursing: &Nursing) -> (String, Tone) {
    use Tone::*;
    match nursing {
        Nursing::Difficulty(reasons) => (format!("{who}'s DC: {reasons}"), Aside),
        Nursing::Tended(None) => (format!("{who} is no longer tended"), Plain),
        Nursing::Tended(Some(level)) => {
            let [healer, patient] =
                [&event.who, &event.whom].map(|it| it.as_ref().map_or("A healer", |it| &it.name));
            (format!("{healer} will tend {patient} at level {}", level.get()), Plain)
        }
        Nursing::Dressed { part } => (format!("{who}'s {} is dressed", part.spoken()), Relief),
        Nursing::Treated { name } => (format!("{who}'s {} is treated", name.spoken()), Relief),
        Nursing::Hastened { part, heals } => {
            (format!("{who}'s {} will heal by day {}", part.spoken(), heals.day()), Relief)
        }
        Nursing::Knitting { part, knit, blow } => {
            (format!("{who}'s {} knits: {knit} of {blow}", part.spoken()), Relief)
        }
        Nursing::Scarred { part, roll, penalty } => (
            format!(
                "{who}'s {} scars ({}): -{penalty} to Charisma skills",
                part.spoken(),
                sum(*roll)
            ),
            Harm,
        ),
        Nursing::ScarsFaded { penalty: 0 } => (format!("{who} has no scars left"), Relief),
        Nursing::ScarsFaded { penalty } => (format!("{who}'s scars now cost -{penalty}"), Relief),
        Nursing::PartRestored { part } => (format!("{who} has the {} back", part.spoken()), Relief),
        Nursing::Fitted { part, prosthetic } => {
            let prosthetic =
                prosthetic.as_ref().map_or("nothing".into(), |it| format!("a {}", it.spoken()));
            (format!("{who} wears {prosthetic} for the {}", part.spoken()), Plain)
        }
        Nursing::Soothed { nonlethal } => (format!("{who} has {nonlethal} nonlethal left"), Relief),
        Nursing::Supplied { name, doses } => {
            (format!("{who} has {doses} of {}", name.spoken()), Aside)
        }
        Nursing::Afflicted { name, onset } => {
            let onset = onset.map(|it| format!(", which sets in after {}", it.spoken()));
            (format!("{who} has {}{}", name.spoken(), onset.unwrap_or_default()), Harm)
        }
        Nursing::Dosed { name, dc } => {
            (format!("{who} already has {}: DC {dc}", name.spoken()), Harm)
        }
        Nursing::Dispelled { name, roll, dc } => {
            let verdict = verdict(roll.total() >= *dc);
            (
                format!(
                    "Caster level check on {who}'s {}: {} vs DC {dc}, {verdict}",
                    name.spoken(),
                    sum(*roll)
                ),
                Plain,
            )
        }
        Nursing::Rid { name, at } => {
            (format!("{who} is rid of {} on day {}", name.spoken(), at.day()), Relief)
        }
    }
}

fn amount(amount: &Amount) -> String {
    match amount {
        Amount::Roll(dice) => dice.to_string(),
        Amount::PlusLevel(dice, cap) => format!("{dice} + caster level (at most +{cap})"),
        Amount::PerLevel(each, cap) => format!("{each} per caster level (at most {cap})"),
        Amount::PerHitDie(dice) => format!("{dice} per Hit Die"),
        Amount::ConPerHitDie(times) => format!("{times} x its Con modifier per Hit Die"),
        Amount::Modifier(ability) => format!("its {ability:?} modifier"),
    }
}

pub fn remedy(remedy: &Remedy) -> String {
    let or_all =
        |dice: &Option<_>| dice.as_ref().map_or("all".into(), crate::dice::Dice::to_string);
    match remedy {
        Remedy::Cure(usual, closing) => {
            let closing = Severity::VARIANTS.iter().zip(closing);
            let closing = closing.map(|(severity, it)| match it {
                Amount::Roll(dice) if dice.max() == 0 => {
                    format!("; or only closes a {severity} wound")
                }
                it => format!("; or closes a {severity} wound and cures {}", amount(it)),
            });
            format!("cures {}{}", amount(usual), closing.format(""))
        }
        Remedy::Restore(it) => format!("regains {}", amount(it)),
        Remedy::Borrow(dice, span, debt) => {
            format!("regains {dice}, with one {debt} for each after {}", time(span))
        }
        Remedy::Soothe(dice) => format!("loses {} nonlethal damage", or_all(dice)),
        Remedy::Temporary(points, time) => format!("{points} temporary hp for {}", time.spoken()),
        Remedy::Knit(it) => format!("{} against a wound's blow", amount(it)),
        Remedy::KnitBone(Some(it)) => format!("{} against a broken bone's blow", amount(it)),
        Remedy::KnitBone(None) => "a broken bone closes".into(),
        Remedy::Hasten => "a wound heals in half the time".into(),
        Remedy::Scarless => "a wound will leave no scar".into(),
        Remedy::FadeScars => "scars cost 1 less per 2 caster levels".into(),
        Remedy::Reattach => "a lost part is back, with a moderate wound".into(),
        Remedy::Regrow => "every lost part grows back".into(),
        Remedy::Lift(names) => format!("is no longer {}", names.iter().join(", ")),
        Remedy::Refresh => "exhaustion becomes fatigue, or fatigue ends".into(),
        Remedy::Strengthen(dice) => format!("heals {} ability damage", or_all(dice)),
        Remedy::Undrain(count) => {
            format!("regains negative levels, and the drain of up to {count} of its abilities")
        }
        Remedy::Purge(kind) => format!("is rid of every {kind}"),
        Remedy::Dispel(kind) => format!("is rid of each {kind} on a caster level check"),
        Remedy::Infect(name) => format!("has {name}"),
        Remedy::Cast(spell, level) => format!("{spell} at caster level {level}"),
    }
}

pub fn course(it: &Course) -> Vec<String> {
    let limit = it.times.map(|times| format!(", {times} times")).unwrap_or_default();
    let lines = [
        Some(format!("{} DC {}", test_name(Test::Save(it.save)), it.dc)),
        it.onset.clone().map(|(dice, unit)| format!("onset {}", time(&Span::Of(dice, unit)))),
        Some(format!("every {}{limit}: {}", it.every.spoken(), phrases(&it.effects))),
        it.relentless.then(|| "no save after the first".into()),
        it.cure.map(|saves| format!("cure: {saves} saved in a row")),
    ];
    lines.into_iter().flatten().collect()
}

/// The chapter's tables, each with its name.
pub fn tables() -> [(&'static str, Vec<String>); 3] {
    let chart = &*CHART;
    let levels = FactorLevel::ALL.into_iter().skip(1).zip(chart.first_aid).zip(chart.short_term);
    let levels = levels.map(|((level, aid), care)| {
        let (level, dc) = (level.get(), chart.least_dc + chart.step * i32::from(level));
        format!(
            "level {level}, DC {dc}: first-aid 1d{aid}; care 1d{care} + Con; tend x{}",
            level + 1
        )
    });
    let care = [
        format!(
            "care and tend add, by each fifth of the hit points lost: {}",
            chart.loss.iter().join(", ")
        ),
        format!("and for each wound, by severity: {}", chart.wounds.iter().join(", ")),
    ];
    let traumas = [
        &chart.broken_bone,
        &chart.compound_fracture,
        &chart.concussion,
        &chart.laceration,
        &chart.severed_limb,
    ];
    let traumas = traumas.map(|it| {
        let kits = it.kits.iter().map(|any| any.iter().join(" or ")).join(", ");
        format!("{}: DC {}, with {kits}", it.name, chart.least_dc + it.dc)
    });
    let pairs =
        |rows: &[(i32, u8)]| rows.iter().map(|(roll, cost)| format!("{roll:+}/-{cost}")).join(", ");
    let scars = vec![
        "a closing wound scars on a d20 total over 20, but not on a natural 20".into(),
        format!(
            "roll/penalty by the blow's fifth of the hit points: {}",
            pairs(&chart.scar_by_blow)
        ),
        format!("and by severity: {}", pairs(&chart.scar_by_severity)),
    ];
    [("care", levels.chain(care).collect()), ("treatment", traumas.into()), ("scars", scars)]
}
