//! Care, remedies and afflictions in words, for the log and the reference.

use super::effects::instants;
use super::log::{Sentence, Tone, against_dc, say, sum};
use super::names::test_name;
use super::remarks;
use crate::model::{Course, Event, Nursing, Span, Test};

pub fn tell(event: &Event, who: &str, nursing: &Nursing) -> Sentence {
    use Tone::*;
    match nursing {
        Nursing::Difficulty(reasons) => {
            say!(Aside, "{who}'s DC: {}", remarks::changes(reasons))
        }
        Nursing::Tended(None) => say!(Plain, "{who} is no longer tended"),
        Nursing::Tended(Some(_)) | Nursing::InCare => {
            let [healer, patient] =
                [&event.who, &event.whom].map(|it| it.as_ref().map_or("A healer", |it| &it.name));
            let level = match nursing {
                Nursing::Tended(Some(level)) => format!(" at level {}", level.get()),
                _ => String::new(),
            };
            say!(Plain, "{healer} will tend {patient}{level}")
        }
        Nursing::Dressed { part } => say!(Relief, "{who}'s {} is dressed", part.spoken()),
        Nursing::Treated { name } => say!(Relief, "{who}'s {} is treated", name.spoken()),
        Nursing::Hastened { part, heals } => {
            say!(Relief, "{who}'s {} will heal by day {}", part.spoken(), heals.day())
        }
        Nursing::Knitting { part, knit, blow } => {
            say!(Relief, "{who}'s {} knits: {knit} of {blow}", part.spoken())
        }
        Nursing::Scarred { part, roll, penalty } => say!(
            Harm,
            "{who}'s {} scars ({}): -{penalty} to Charisma skills",
            part.spoken(),
            sum(*roll)
        ),
        Nursing::ScarsFaded { penalty: 0 } => say!(Relief, "{who} has no scars left"),
        Nursing::ScarsFaded { penalty } => say!(Relief, "{who}'s scars now cost -{penalty}"),
        Nursing::PartRestored { part } => say!(Relief, "{who} has the {} back", part.spoken()),
        Nursing::Fitted { part, prosthetic } => {
            let prosthetic =
                prosthetic.as_ref().map_or("nothing".into(), |it| format!("a {}", it.spoken()));
            say!(Plain, "{who} wears {prosthetic} for the {}", part.spoken())
        }
        Nursing::Soothed { nonlethal } => say!(Relief, "{who} has {nonlethal} nonlethal left"),
        Nursing::Supplied { name, doses } => {
            say!(Aside, "{who} has {doses} of {}", name.spoken())
        }
        Nursing::Afflicted { name, onset } => {
            let onset = onset.map(|it| format!(", which sets in after {}", it.spoken()));
            say!(Harm, "{who} has {}{}", name.spoken(), onset.unwrap_or_default())
        }
        Nursing::Dosed { name, dc } => {
            say!(Harm, "{who} already has {}: DC {dc}", name.spoken())
        }
        Nursing::Dispelled { name, roll, dc } => {
            let result = against_dc(*roll, *dc, roll.total() >= *dc);
            say!(Plain, "Caster level check on {who}'s {}: {result}", name.spoken())
        }
        Nursing::Rid { name, at } => {
            say!(Relief, "{who} is rid of {} on day {}", name.spoken(), at.day())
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
