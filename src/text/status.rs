//! What a creature is under, line by line, each with its timer.

use itertools::Itertools;

use super::summary::{is_tended, left};
use super::{capitalized, recovery, remarks, systems};
use crate::model::{Duration, Encounter, Moment};
use crate::rules::combat::timers;
use crate::rules::figures::Figures;

/// Something that a creature is under, and how long it has to run.
pub struct StatusLine {
    pub what: String,
    pub timer: String,
    pub urgent: bool,
}

impl StatusLine {
    pub fn plain(what: impl Into<String>, timer: impl Into<String>) -> Self {
        Self { what: what.into(), timer: timer.into(), urgent: false }
    }
}

/// The time until a moment. One round reads as that, however long the rules make it.
pub(super) fn until(encounter: &Encounter, moment: Moment) -> String {
    let time = timers::until(encounter, moment);
    left(if time == encounter.rules.round() { Duration::ROUND } else { time })
}

pub fn status_lines(encounter: &Encounter, figures: &Figures) -> Vec<StatusLine> {
    let status = &figures.creature.status;
    let until = |moment: Option<Moment>| moment.map(|it| until(encounter, it)).unwrap_or_default();
    let plain = StatusLine::plain;
    let mut all = Vec::new();
    if let Some(rate) = figures.bleed_rate() {
        all.push(StatusLine {
            what: format!("Bleeding {}", remarks::bleed_rate(&rate)),
            timer: "until treated".into(),
            urgent: true,
        });
    }
    all.extend(systems::ALL.iter().flat_map(|it| it.status_lines(encounter, figures)));
    for (part, worn) in &status.prosthetics {
        all.push(plain(
            format!("{}: {}", capitalized(&part.spoken()), worn.spoken()),
            String::new(),
        ));
    }
    for it in &status.afflictions {
        let what = format!("{}, DC {}", capitalized(&it.name.spoken()), it.course.dc);
        all.push(plain(what, format!("next in {}", until(Some(it.next)))));
    }
    let named = status.ongoing.iter().filter(|it| it.name != *"bleed");
    let counts = named.clone().counts_by(|it| (&it.name, until(it.until)));
    for ongoing in named.unique_by(|it| (&it.name, until(it.until))) {
        // Several wounds may each be a cause of the one condition.
        let count = counts[&(&ongoing.name, until(ongoing.until))];
        let count = if ongoing.part.is_some() { 1 } else { count };
        let times = if count > 1 { format!(" x{count}") } else { String::new() };
        all.push(plain(capitalized(&ongoing.name) + &times, until(ongoing.until)));
    }
    for (name, uses) in &status.spent.iter().sorted_by_key(|it| &it.name).chunk_by(|it| &it.name) {
        let back = uses.map(|it| it.back).collect_vec();
        let times = if back.len() > 1 { format!(" x{}", back.len()) } else { String::new() };
        let what = format!("{} used{times}", capitalized(&name.spoken()));
        all.push(plain(what, until(back.into_iter().min_by_key(|it| it.clock))));
    }
    let derived =
        figures.conditions().filter(|&name| status.ongoing.iter().all(|it| it.name != *name));
    all.extend(derived.map(|name| plain(capitalized(name), String::new())));
    all.extend(
        status
            .temp_hp
            .iter()
            .map(|pool| plain(format!("{} temporary hp", pool.amount), until(pool.until))),
    );
    let damage =
        status.ability_damage.iter().map(|(ability, &n)| (n, format!("{ability:?} damage")));
    let drain = status.ability_drain.iter().map(|(ability, &n)| (n, format!("{ability:?} drain")));
    let tallies = [
        (status.nonlethal, "nonlethal".into()),
        (status.negative_levels, "negative levels".into()),
    ];
    let tallies = damage.chain(drain).chain(tallies).filter(|(n, _)| *n > 0);
    all.extend(tallies.map(|(n, what)| plain(format!("{n} {what}"), String::new())));
    let carer =
        recovery::carer(encounter, figures.creature).filter(|_| is_tended(encounter, figures));
    all.extend(carer.map(|carer| plain(format!("Tended by {carer}"), String::new())));
    all
}
