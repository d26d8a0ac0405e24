//! Vitality and Wound Points in words.

use itertools::Itertools;
use serde_json::Value;

use super::Wording;
use crate::model::{Creature, Encounter, Health, Spent, VitalityFact};
use crate::rules::combat::system::FumbleRules;
use crate::rules::figures::Figures;
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::vitality::{Vitality, wound_points};
use crate::text::log::{Sentence, Tone, say, shift};
use crate::text::recovery::{Danger, Forecast};
use crate::text::reference::{self, Article};
use crate::text::remarks;
use crate::text::summary::StatusLine;

pub fn tell(who: &str, fact: &VitalityFact) -> Sentence {
    use Tone::*;
    match fact {
        VitalityFact::Threat { dice, total } => {
            let dice = dice.iter().join(" and ");
            say!(Plain, "A threat: {dice} on the attack, {}", shift(*total))
        }
        VitalityFact::Critical => say!(Harm, "Critical: the total is twice the AC"),
        VitalityFact::Wild { dice, total, ac } => {
            let verdict = if total < ac { "a critical miss" } else { "only a miss" };
            say!(Plain, "{who}'s skill, {dice}: {total} vs AC {ac}, {verdict}")
        }
        VitalityFact::Pierced { notes, total } => {
            let (amount, notes) = (total.1 - total.0, remarks::notes(notes));
            say!(Harm, "{who} is wounded for {amount}{notes}, {} WP", shift(*total))
        }
        VitalityFact::WoundPoints(total) => {
            let tone = if total.1 > total.0 { Harm } else { Relief };
            say!(tone, "{who}: {} WP", shift(*total))
        }
        VitalityFact::Hindered { wound_points, exertion } => {
            let roll = if *exertion { "save against exertion" } else { "treatment" };
            say!(Aside, "{who}'s {roll} is at -{wound_points} for its Wound Points")
        }
        VitalityFact::Breather => say!(Plain, "{who} takes the round to breathe"),
        VitalityFact::Touched => say!(Notice, "A touch is scored on {who}"),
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
        let lost =
            || StatusLine::plain(format!("{} lost to advantage", harm.advantage), "until a touch");
        [wounds, reeling, (harm.advantage > 0).then(lost)].into_iter().flatten().collect()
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
