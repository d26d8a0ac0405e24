//! A medical chart in words. Whatever rests on a stand-in says so, wherever it shows.

mod reference;

use super::Wording;
use crate::model::{
    Consequence, Creature, Cut, Disease, Duration, Encounter, Finding, Gap, Lesion, RecurringLoss,
    Stake, Symptom, Term, Trial,
};
use crate::rules::combat::timers;
use crate::rules::figures::Figures;
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::systems::physician::{Physician, location, surgery, tables::Procedure};
use crate::text::between;
use crate::text::recovery::{Danger, Forecast, Outlook};
use crate::text::reference::Article;
use crate::text::summary::{StatusLine, left};
use crate::text::{capitalized, effects, log};
use itertools::Itertools;
use serde_json::{Value, json};

use log::{Sentence, Tone, say};

fn marked(stand_ins: &[Gap]) -> String {
    between(" (stand-in ", &stand_ins.iter().join(", "), ")")
}

fn rate(toll: &RecurringLoss) -> String {
    let every = toll.every.spoken();
    format!("{} every {}", toll.dice, every.strip_prefix("1 ").unwrap_or(&every))
}

fn condition(name: &str) -> String {
    match name {
        "bone" => "bone injury".into(),
        "breathing" => "trouble breathing".into(),
        spinal if spinal.ends_with("spinal") => format!("{} injury", spinal.replace('-', " ")),
        name => name.replace('-', " "),
    }
}

fn severed(cut: Cut) -> String {
    match cut {
        Cut::Elbow | Cut::Knee => format!("limb lost at the {cut}"),
        _ => format!("{cut} lost"),
    }
}

fn symptom(symptom: &Symptom) -> String {
    match symptom {
        Symptom::Bleeds(toll) => format!("bleeding {}", rate(toll)),
        Symptom::Burns(toll) => format!("burn of {}", rate(toll)),
        Symptom::Penalty(effect) => effects::lasting(effect),
        Symptom::Condition(name) => condition(name),
        Symptom::Fatigue(points) => format!("{points} Fatigue Points"),
        Symptom::Severed(_, cut) => severed(*cut),
    }
}

fn disease(caught: &Disease) -> String {
    format!("{}, DC {}, {}", caught.name.spoken(), caught.dc, rate(&caught.toll))
}

fn trial(who: &str, trial: Trial) -> String {
    match trial {
        Trial::UseObject => format!("Use Object check, for {who}"),
        Trial::FirstAid => format!("First aid for {who}"),
        Trial::Revive => format!("Medical check to revive {who}"),
        Trial::Heal => format!("Medical check to heal {who}"),
        Trial::Surgery => format!("Surgery on {who}"),
        Trial::Remedy => format!("Medical check for {who}'s remedy"),
        Trial::Susceptibility => format!("{who}'s susceptibility check"),
        Trial::Death => format!("{who}'s check for death"),
        Trial::Infection => format!("{who}'s save against infection"),
        Trial::Quirk => format!("{who}'s save to shed a quirk point"),
    }
}

pub fn tell(who: &str, finding: &Finding) -> Sentence {
    use Tone::*;
    let ours = |is: bool| if is { " (stand-in)" } else { "" };
    match finding {
        Finding::Struck { site, tissue, trauma, roll, stand_ins } => {
            let roll = roll.map(|roll| format!(", d100 {roll}")).unwrap_or_default();
            say!(Harm, "{who}'s {site}, {tissue}: {trauma} wound{roll}{}", marked(stand_ins))
        }
        Finding::Basis { inferred, partial } => {
            let doubts = [(*inferred, "inferred"), (*partial, "partly lost")];
            let doubts = doubts.into_iter().filter(|(holds, _)| *holds).map(|(_, doubt)| doubt);
            let rest = if *partial { ": what is left of it applies" } else { "" };
            say!(Aside, "This entry is {}{rest}", doubts.format(", and "))
        }
        Finding::Harmless => say!(Plain, "Nothing more comes of the wound"),
        Finding::Reaches(organ) => say!(Harm, "It reaches the {organ}"),
        Finding::Suffers { symptom: what, time, stand_ins } => {
            let time = match (what, time) {
                (Symptom::Severed(..), _) => String::new(),
                (_, Some(time)) => format!(" for {}", time.spoken()),
                (_, None) => " until treated".into(),
            };
            say!(Harm, "{who}: {}{time}{}", symptom(what), marked(stand_ins))
        }
        Finding::Permanent { symptom: what, stand_ins } => {
            say!(Harm, "{who}: {} is permanent{}", symptom(what), marked(stand_ins))
        }
        Finding::Relieved { site, symptom: what, at, stand_in } => {
            let what = match what {
                Symptom::Bleeds(_) => "the bleeding".into(),
                Symptom::Burns(_) => "the burn".into(),
                Symptom::Fatigue(_) => "the fatigue".into(),
                what => symptom(what),
            };
            let at = at.map(|at| format!(" on day {}", at.day())).unwrap_or_default();
            say!(Relief, "{who}'s {site}: {what} ends{at}{}", ours(*stand_in))
        }
        Finding::Tried { trial: what, roll, dc, passed, stand_in } => {
            let (sum, verdict) = (log::sum(*roll), log::verdict(*passed));
            say!(Plain, "{}: {sum} vs DC {dc}{}, {verdict}", trial(who, *what), ours(*stand_in))
        }
        Finding::Exposure { roll, chance } => {
            let met = if roll <= chance { "meets a" } else { "meets no" };
            say!(Plain, "{who} {met} disease: {chance}% chance, rolled {roll}")
        }
        Finding::Contracted(it) => {
            say!(Harm, "{who} catches {}{}", disease(it), ours(it.stand_in))
        }
        Finding::Fought { name, stake, roll, dc, nursed, at } => {
            let whose =
                if *nursed { format!("Nurse's check for {who}") } else { format!("{who}'s save") };
            let stake = match stake {
                Stake::Damage => format!("against {}", name.spoken()),
                Stake::Cure => format!("to throw off {}", name.spoken()),
                Stake::Life => format!("to live through {}", name.spoken()),
            };
            say!(
                Plain,
                "Day {}: {whose} {stake}: {}",
                at.day(),
                log::against_dc(*roll, *dc, roll.beats(*dc))
            )
        }
        Finding::Lessened { site, symptom: what } => {
            say!(Relief, "{who}'s {site} now costs {}", symptom(what))
        }
        Finding::StoodIn(name) => say!(Aside, "What {} does is a stand-in", condition(name)),
        Finding::Quirks(points) => say!(Relief, "{who}: {} quirk points", log::shift(*points)),
        Finding::Crisis(name) => {
            say!(Harm, "{who}'s {} does twice its maximum for a day", name.spoken())
        }
        Finding::Succumbed(name) => say!(Harm, "{who} succumbs to {}", name.spoken()),
        Finding::Eased { name, bonus } => {
            say!(Plain, "{who} is not cured, and saves at {bonus:+} against {}", name.spoken())
        }
        Finding::Nursed(Some(bonus)) => say!(Plain, "{who} is nursed, at {bonus:+}"),
        Finding::Nursed(None) => say!(Plain, "{who} is no longer nursed"),
        Finding::Cured { name, at } => {
            say!(Relief, "{who} is cured of {} on day {}", name.spoken(), at.day())
        }
        Finding::Broken => say!(Notice, "A natural 1: the kit or the remedy is broken"),
    }
}

/// A stand-in says so first, because a narrow screen cuts the end off.
fn flagged(what: String, stand_in: bool) -> String {
    if stand_in { format!("Stand-in: {what}") } else { capitalized(&what) }
}

/// The site has a line of its own, which leaves each symptom room on a narrow screen.
fn wound_forecasts(prognosis: &Prognosis, lesion: &Lesion) -> Vec<Forecast> {
    let is_fitted = prognosis.figures.creature.status.prosthetics.contains_key(&lesion.part);
    let symptoms = lesion.consequences.iter().filter_map(|it| {
        let what = format!("· {}", flagged(symptom(&it.symptom), !it.stand_ins.is_empty()));
        let line =
            Forecast::new(what, it.until().map_or(Outlook::Never, |at| prognosis.timed(at.clock)));
        match surgery::treatment(lesion, it) {
            None if it.cut().is_some() && !is_fitted => Some(line.by("prosthetic")),
            // What first aid stops is among the dangers.
            None | Some(Procedure::FirstAid) => None,
            Some(Procedure::Revival) => Some(line.by("medkit")),
            Some(_) => Some(line.by("operate")),
        }
    });
    let symptoms = symptoms.collect_vec();
    let last = symptoms.iter().max_by_key(|it| (it.ends.clock().is_none(), it.ends.clock()));
    let site = last.map(|it| Forecast::new(capitalized(&lesion.site), it.ends));
    site.into_iter().chain(symptoms).collect()
}

impl Wording for Physician {
    /// Each wound with its symptoms under it, then each disease. The mark of a stand-in goes with the
    /// timer, which a narrow pane keeps whole.
    fn status_lines(&self, encounter: &Encounter, figures: &Figures) -> Vec<StatusLine> {
        let status = &figures.creature.status;
        let timer = |text: String, stand_in: bool| match (status.dead, stand_in) {
            (true, true) => "stand-in".into(),
            (true, false) => String::new(),
            (false, true) => format!("{text}, stand-in"),
            (false, false) => text,
        };
        let until = |moment| left(timers::until(encounter, moment));
        let line = |consequence: &Consequence| {
            let term = match consequence.term {
                Term::UntilTreated => "untreated".into(),
                Term::Until(moment) => until(moment),
                Term::Permanent => "for good".into(),
            };
            StatusLine {
                what: format!("· {}", symptom(&consequence.symptom)),
                timer: timer(term, !consequence.stand_ins.is_empty()),
                urgent: consequence.toll().is_some(),
            }
        };
        let wounds = status.chart.lesions.iter().flat_map(|it| {
            let what = format!("{}, {}", capitalized(&it.site), it.tissue);
            let heading = StatusLine { what, timer: it.trauma.to_string(), urgent: false };
            std::iter::once(heading).chain(it.consequences.iter().map(line))
        });
        let diseases = status.chart.diseases.iter().map(|it| StatusLine {
            what: capitalized(&disease(it)),
            timer: timer(format!("save in {}", until(it.rally)), it.stand_in),
            urgent: it.crisis,
        });
        let quirks = Some(status.chart.quirks).filter(|&points| points > 0);
        let quirks = quirks.map(|points| StatusLine::plain(format!("{points} quirk points"), ""));
        wounds.chain(diseases).chain(quirks).collect()
    }

    /// Each symptom that can still end, and each disease, for the recovery screen.
    fn forecasts(&self, prognosis: &Prognosis) -> Vec<Forecast> {
        let status = &prognosis.figures.creature.status;
        let wounds =
            status.chart.lesions.iter().flat_map(|lesion| wound_forecasts(prognosis, lesion));
        let diseases = status.chart.diseases.iter().map(|it| {
            let has_it = |later: &Figures| {
                later.creature.status.chart.diseases.iter().any(|own| own.name == it.name)
            };
            Forecast::new(flagged(it.name.spoken(), it.stand_in), prognosis.rid_of(has_it))
                .by("remedy")
        });
        wounds.chain(diseases).collect()
    }

    fn dangers(&self, _: &Encounter, figures: &Figures) -> Vec<Danger> {
        let all =
            figures.creature.status.chart.consequences().filter(|(_, it)| it.toll().is_some());
        let what = |it: &Consequence| flagged(symptom(&it.symptom), !it.stand_ins.is_empty());
        all.map(|(_, it)| Danger { what: what(it), remedy: "first-aid" }).collect()
    }

    /// The articles that bear on a creature with anything on its chart.
    fn about(&self, creature: &Creature) -> Vec<String> {
        let names =
            || [format!("{}-criticals", location::genotype(&creature.sheet)), "stand-ins".into()];
        (!creature.status.chart.is_empty()).then(names).into_iter().flatten().collect()
    }

    /// Adds the chart to a creature's JSON.
    fn describe(&self, value: &mut Value, encounter: &Encounter, creature: &Creature) {
        let chart = &creature.status.chart;
        if chart.is_empty() {
            return;
        }
        let days = |it: &Consequence| {
            it.until().map(|at| (at.clock - encounter.clock).covering(Duration::DAY))
        };
        let wounds = chart.lesions.iter().map(|it| {
            let symptoms = it.consequences.iter().map(|it| {
                json!({
                    "what": symptom(&it.symptom),
                    "days_left": days(it),
                    "permanent": it.term == Term::Permanent,
                    "stand_ins": it.stand_ins.iter().map(Gap::to_string).collect_vec(),
                })
            });
            let all_days: Option<Vec<_>> = it.consequences.iter().map(days).collect();
            json!({
                "location": it.part,
                "site": it.site,
                "tissue": it.tissue.to_string(),
                "severity": null,
                "type": it.trauma.to_string(),
                "days_left": all_days.and_then(|days| days.into_iter().max()),
                "symptoms": symptoms.collect_vec(),
            })
        });
        let diseases = chart.diseases.iter().map(|it| {
        json!({"name": it.name, "dc": it.dc, "damage": rate(&it.toll), "stand_in": it.stand_in})
    });
        value["wounds"].as_array_mut().into_iter().for_each(|list| list.extend(wounds.clone()));
        value["illnesses"] = diseases.collect();
        value["quirks"] = chart.quirks.into();
    }

    fn articles(&self) -> Vec<Article> {
        reference::articles()
    }
}
