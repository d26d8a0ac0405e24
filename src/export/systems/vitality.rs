//! Vitality and Wound Points in words.

use itertools::Itertools;

use crate::export::log::{Tone, noted, shift};
use crate::export::summary::Ailment;
use crate::model::{Health, Spent, VitalityFact};
use crate::rules::figures::Figures;
use crate::rules::vitality::health;

pub fn tell(who: &str, fact: &VitalityFact) -> (String, Tone) {
    match fact {
        VitalityFact::Threat { dice, total } => {
            let dice = dice.iter().join(" and ");
            (format!("A threat: {dice} on the attack, {}", shift(*total)), Tone::Plain)
        }
        VitalityFact::Critical => ("Critical: the total is twice the AC".into(), Tone::Harm),
        VitalityFact::Wild { dice, total, ac } => {
            let verdict = if total < ac { "a critical miss" } else { "only a miss" };
            (format!("{who}'s skill, {dice}: {total} vs AC {ac}, {verdict}"), Tone::Plain)
        }
        VitalityFact::Pierced { notes, total } => {
            let amount = total.1 - total.0;
            (
                format!("{who} is wounded for {amount}{}, {} WP", noted(notes), shift(*total)),
                Tone::Harm,
            )
        }
        VitalityFact::WoundPoints(total) => {
            let tone = if total.1 > total.0 { Tone::Harm } else { Tone::Relief };
            (format!("{who}: {} WP", shift(*total)), tone)
        }
        VitalityFact::Hindered { wound_points, exertion } => {
            let roll = if *exertion { "save against exertion" } else { "treatment" };
            (format!("{who}'s {roll} is at -{wound_points} for its Wound Points"), Tone::Aside)
        }
        VitalityFact::Touched => (format!("A touch is scored on {who}"), Tone::Notice),
    }
}

pub fn ailments(figures: &Figures) -> Vec<Ailment> {
    let (status, limit) = (&figures.creature.status, health::limit(figures));
    let (toll, counts) = (status.vitality, figures.rules.health == Health::Vitality && !status.dead);
    let failing = health::is_failing(figures);
    let wounds = (toll.wound_points > 0).then(|| Ailment {
        what: format!("{} Wound Points", toll.wound_points),
        timer: match (failing, counts) {
            (true, _) => "saves or dies".into(),
            (_, true) => format!("dies past {limit}"),
            _ => String::new(),
        },
        urgent: failing,
    });
    let reeling = (counts && toll.spent == Some(Spent::Reeling)).then(|| Ailment {
        what: "Out of Vitality".into(),
        timer: "saves or falls".into(),
        urgent: true,
    });
    let advantage = (toll.advantage > 0).then(|| Ailment {
        what: format!("{} lost to advantage", toll.advantage),
        timer: "until a touch".into(),
        urgent: false,
    });
    [wounds, reeling, advantage].into_iter().flatten().collect()
}
