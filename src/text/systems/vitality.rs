//! Vitality and Wound Points in words.

use super::Wording;
use crate::model::{Creature, Encounter, Health, Spent, VitalityFact};
use crate::rules::combat::system::FumbleRules;
use crate::rules::figures::Figures;
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::vitality::{Vitality, wound_points};
use crate::text::log::{Tone, shift};
use crate::text::recovery::{Danger, Forecast};
use crate::text::reference::{self, Article};
use crate::text::remarks;
use crate::text::summary::StatusLine;
use itertools::Itertools;
use serde_json::Value;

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
                format!(
                    "{who} is wounded for {amount}{}, {} WP",
                    remarks::notes(notes),
                    shift(*total)
                ),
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
        VitalityFact::Breather => (format!("{who} takes the round to breathe"), Tone::Plain),
        VitalityFact::Touched => (format!("A touch is scored on {who}"), Tone::Notice),
    }
}

impl Wording for Vitality {
    fn status_lines(&self, _: &Encounter, figures: &Figures) -> Vec<StatusLine> {
        let (status, limit) = (&figures.creature.status, wound_points::limit(figures));
        let (harm, counts) =
            (status.vitality, figures.rules.health == Health::Vitality && !status.dead);
        let failing = wound_points::is_failing(figures);
        let wounds = (harm.wound_points > 0).then(|| StatusLine {
            what: format!("{} Wound Points", harm.wound_points),
            timer: match (failing, counts) {
                (true, _) => "saves or dies".into(),
                (_, true) => format!("dies past {limit}"),
                _ => String::new(),
            },
            urgent: failing,
        });
        let reeling = (counts && harm.spent == Some(Spent::Reeling)).then(|| StatusLine {
            what: "Out of Vitality".into(),
            timer: "saves or falls".into(),
            urgent: true,
        });
        let advantage = (harm.advantage > 0).then(|| StatusLine {
            what: format!("{} lost to advantage", harm.advantage),
            timer: "until a touch".into(),
            urgent: false,
        });
        [wounds, reeling, advantage].into_iter().flatten().collect()
    }

    fn badge(&self, figures: &Figures) -> Option<String> {
        let points = figures.creature.status.vitality.wound_points;
        (points > 0).then(|| format!("{points}/{} WP", wound_points::limit(figures)))
    }

    fn forecasts(&self, prognosis: &Prognosis) -> Vec<Forecast> {
        let points = |figures: &Figures| figures.creature.status.vitality.wound_points;
        let line = |now| {
            let what = format!("{now} Wound Point{}", if now == 1 { "" } else { "s" });
            Forecast::new(what, prognosis.rid_of(|later| points(later) > 0)).by("care")
        };
        Vec::from_iter(Some(points(&prognosis.figures)).filter(|&now| now > 0).map(line))
    }

    fn dangers(&self, _: &Encounter, figures: &Figures) -> Vec<Danger> {
        let danger = || Danger { what: "More Wound Points than Con".into(), remedy: "cast" };
        Vec::from_iter(wound_points::is_failing(figures).then(danger))
    }

    fn describe(&self, value: &mut Value, encounter: &Encounter, creature: &Creature) {
        let points = creature.status.vitality.wound_points;
        if encounter.rules.health == Health::Vitality || points > 0 {
            value["wound_points"] = points.into();
        }
    }

    fn articles(&self) -> Vec<Article> {
        vec![reference::mishaps("vitality-misses", self.mishaps(None))]
    }
}
