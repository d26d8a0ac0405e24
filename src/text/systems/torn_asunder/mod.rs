//! Wounds, scars and the graded Heal check in words.

mod reference;

use itertools::Itertools;
use serde_json::{Value, json};

use super::Wording;
use crate::model::{
    Creature, CreatureId, Duration, Encounter, FactorLevel, Figure, Injury, Lasting, Ruleset,
    Skill, Slug, Wound,
};
use crate::rules::figures::Figures;
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::recovery::{Activity, heal_check};
use crate::rules::systems::torn_asunder::difficulty::Difficulty;
use crate::rules::systems::torn_asunder::{TornAsunder, entries, scars};
use crate::text::between;
use crate::text::log::{Sentence, Tone, say};
use crate::text::recovery::{Danger, Forecast, Outlook};
use crate::text::reference::Article;
use crate::text::status::{self, StatusLine};
use crate::text::summary::left;
use crate::text::tracker_sheet::WoundLine;
use crate::text::{capitalized, effects, remarks};

pub use crate::rules::systems::torn_asunder::difficulty::Care;

pub fn tell(who: &str, part: &Slug, injury: &Injury, worsened: bool) -> Sentence {
    let verb = if worsened { "worsens to" } else { "takes" };
    let (grade, called) = (injury.severity, entries::called(injury));
    let penalties = between(". ", &capitalized(&penalties(injury).join("; ")), "");
    say!(Tone::Harm, "{who}'s {} {verb} a {grade} wound: {called}{penalties}", part.spoken())
}

/// What a wound does to the figures that matter in a fight.
fn penalties(injury: &Injury) -> Vec<String> {
    let brief = |effect: &Lasting| match effect {
        Lasting::Modify(by, to) if to.len() > 2 && to.iter().all(|it| it.skill().is_some()) => {
            Some(format!("{by} on {} skills", to.len()))
        }
        effect => effects::standing(effect),
    };
    entries::effects(injury).filter_map(brief).unique().collect()
}

impl Wording for TornAsunder {
    fn status_lines(&self, encounter: &Encounter, figures: &Figures) -> Vec<StatusLine> {
        let status = &figures.creature.status;
        let wounds = status.wounds.iter().sorted_by_key(|it| it.kills.is_none()).map(|it| {
            let timer = match (it.kills, it.heals) {
                _ if status.dead => String::new(),
                (Some(moment), _) => format!("dies in {}", status::until(encounter, moment)),
                (None, Some(heals)) => format!("heals in {}", left(heals - encounter.clock)),
                (None, None) => "will not heal".into(),
            };
            StatusLine { what: wound(it), timer, urgent: it.kills.is_some() }
        });
        let lost = status.lost.iter().map(|lost| {
            let when = if lost.fresh { " after the fight" } else { "" };
            let cost = format!("-{}% hp{when}", lost.percent);
            StatusLine::plain(format!("{} lost", lost.part.titled()), cost)
        });
        let scarred = Some(scars::penalty(status)).filter(|&penalty| penalty > 0);
        let scarred = scarred.map(|it| StatusLine::plain("Scarred", format!("-{it} Cha skills")));
        wounds.chain(lost).chain(scarred).collect()
    }

    fn forecasts(&self, prognosis: &Prognosis) -> Vec<Forecast> {
        let wounds = prognosis.figures.creature.status.wounds.iter();
        let ends = |wound: &Wound| match wound.heals {
            Some(_)
                if prognosis.figures.rules.recovery().closes_by_hit_points(&prognosis.figures) =>
            {
                prognosis.rid_of(|later| later.creature.status.wound(&wound.part).is_some())
            }
            Some(at) => prognosis.timed(at),
            None => Outlook::Never,
        };
        wounds.map(|it| Forecast::new(wound(it), ends(it)).by("cast")).collect()
    }

    fn dangers(&self, _: &Encounter, figures: &Figures) -> Vec<Danger> {
        let mortal = figures.creature.status.wounds.iter().filter(|it| it.kills.is_some());
        mortal.map(|it| Danger { what: wound(it), remedy: "cast" }).collect()
    }

    fn articles(&self) -> Vec<Article> {
        reference::articles()
    }

    fn about(&self, Creature { status, .. }: &Creature) -> Vec<String> {
        let lost = status.lost.iter().map(|it| &it.injury);
        let injuries = status.wounds.iter().map(|it| &it.injury).chain(lost);
        injuries.map(|it| it.entry.to_string()).collect()
    }

    fn describe(&self, value: &mut Value, encounter: &Encounter, creature: &Creature) {
        value["scars"] = scars::count(&creature.status).into();
        let wounds = creature.status.wounds.iter().map(|it| json!({
            "location": it.part,
            "severity": it.injury.severity.to_string(),
            "type": it.injury.damage_type.to_string(),
            "days_left": it.heals.map(|heals| (heals - encounter.clock).covering(Duration::DAY)),
        }));
        value["wounds"] = wounds.collect();
    }
}

/// `Left leg broken, dressed`.
fn wound(wound: &Wound) -> String {
    let care = [(wound.care.dressed, "dressed"), (wound.care.treated == Some(true), "treated")];
    let care = care.into_iter().filter_map(|(given, word)| given.then_some(word));
    let remarks = wound.detail.as_deref().into_iter().chain(care);
    remarks.fold(hurt(&wound.part, &wound.injury), |text, remark| text + ", " + remark)
}

fn hurt(part: &Slug, injury: &Injury) -> String {
    format!("{} {}", part.titled(), entries::called(injury))
}

/// Its wounds in the order in which it took them, and then what it has lost.
pub fn history(creature: &Creature) -> Vec<String> {
    let status = &creature.status;
    let past = status.history.iter().map(|old| {
        let scar = if old.scar > 0 { format!(", scarred (-{})", old.scar) } else { String::new() };
        let what = hurt(&old.part, &old.injury);
        (old.taken, format!("{what}; closed on day {}{scar}", old.closed.day()))
    });
    let open = status.wounds.iter().map(|it| (it.taken, wound(it) + "; still open"));
    let wounds = past.chain(open).sorted_by_key(|(taken, _)| *taken);
    let lost = creature.lost_parts().map(|part| {
        let fitted = status.prosthetics.get(part).map(|it| format!("; wears a {}", it.spoken()));
        format!("{} lost{}", part.titled(), fitted.unwrap_or_default())
    });
    wounds.map(|(taken, text)| format!("Day {}: {text}", taken.day())).chain(lost).collect()
}

/// Whether this care follows Torn Asunder's levels and DCs. Its wounds keep them under other rules.
pub fn is_graded(rules: &Ruleset, care: Care, patient: &Creature, part: Option<&str>) -> bool {
    let is_wounded = !patient.status.wounds.is_empty();
    match care {
        Care::FirstAid => rules.first_aid().has_levels(),
        Care::ShortTerm => is_wounded || rules.recovery().is_nightly(),
        Care::LongTerm => {
            rules.recovery().is_nightly()
                && (is_wounded || rules.nursing(FactorLevel::default()).is_graded())
        }
        Care::Specific => part.map_or(is_wounded, |it| patient.status.wound_on(it).is_some()),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospects {
    /// What changes the DC: `hit points lost +3, left leg +8`. Empty when nothing does.
    pub reasons: String,
    /// From level 0: the DC, and the chance in percent if the healer's bonus is known.
    pub levels: Vec<(i32, Option<u8>)>,
}

/// Specific treatment has one level, and is for `part`, or else the worst wound still to be tried.
pub fn prospects(
    encounter: &Encounter,
    care: Care,
    patient: CreatureId,
    healer: Option<CreatureId>,
    part: Option<&str>,
) -> Prospects {
    if !is_graded(&encounter.rules, care, &encounter[patient], part) {
        return Prospects { reasons: String::new(), levels: Vec::new() };
    }
    let figures = |id| Figures::of(&encounter[id], &encounter.rules);
    let (wound, healer) =
        (part.and_then(|it| encounter[patient].status.wound_on(it)), healer.map(figures));
    let difficulty = Difficulty::of(care, &figures(patient), healer.as_ref(), wound);
    let known = healer.filter(|it| it.creature.sheet.known(Figure::Skill(Skill::Heal)).is_some());
    let bonus = known.map(|it| it.skill(Skill::Heal).value());
    let levels =
        FactorLevel::ALL.into_iter().take(if care == Care::Specific { 1 } else { usize::MAX });
    let levels = levels.map(|level| {
        (difficulty.dc(level), bonus.map(|it| heal_check::chance(it, difficulty.dc(level))))
    });
    let eased =
        (difficulty.eased > 0).then(|| ("critical-healing levels".into(), -difficulty.eased));
    let reasons = remarks::changes(&difficulty.changes.iter().cloned().chain(eased).collect_vec());
    Prospects { reasons, levels: levels.collect() }
}

/// Each wound, for a tracker sheet.
pub fn wound_entries(encounter: &Encounter, creature: &Creature) -> Vec<WoundLine> {
    let (status, prognosis) =
        (&creature.status, || Prognosis::of(encounter, creature.id, Activity::Resting));
    let lines = status.wounds.iter().map(|it| WoundLine {
        what: wound(it),
        grade: it.injury.severity.to_string(),
        penalties: penalties(&it.injury).join("; "),
        taken: format!("Day {}", it.taken.day()),
        heals: match it.heals.filter(|_| !status.dead) {
            Some(heals) => format!("Day {}", prognosis().closing(heals).day()),
            None => "Not by itself".into(),
        },
    });
    lines.collect()
}
