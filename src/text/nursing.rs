//! Care, remedies and afflictions in words, for the log and the reference.

use super::effects::instants;

use super::log::{Tone, sum, verdict};
use super::names::test_name;
use super::remarks;
use crate::model::{Course, Event, Nursing, Span, Test};

pub fn tell(event: &Event, who: &str, nursing: &Nursing) -> (String, Tone) {
    use Tone::*;
    match nursing {
        Nursing::Difficulty(reasons) => {
            (format!("{who}'s DC: {}", remarks::changes(reasons)), Aside)
        }
        Nursing::Tended(None) => (format!("{who} is no longer tended"), Plain),
        Nursing::Tended(Some(_)) | Nursing::InCare => {
            let [healer, patient] =
                [&event.who, &event.whom].map(|it| it.as_ref().map_or("A healer", |it| &it.name));
            let level = match nursing {
                Nursing::Tended(Some(level)) => format!(" at level {}", level.get()),
                _ => String::new(),
            };
            (format!("{healer} will tend {patient}{level}"), Plain)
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

pub fn course(it: &Course) -> Vec<String> {
    let limit = it.times.map(|times| format!(", {times} times")).unwrap_or_default();
    let lines = [
        Some(format!("{} DC {}", test_name(Test::Save(it.save)), it.dc)),
        it.onset.clone().map(|(dice, unit)| format!("onset {}", Span::Of(dice.into(), unit))),
        Some(format!("every {}{limit}: {}", it.every.spoken(), instants(&it.effects))),
        it.relentless.then(|| "no save after the first".into()),
        it.cure.map(|saves| format!("cure: {saves} saved in a row")),
    ];
    lines.into_iter().flatten().collect()
}
