//! What a creature is under, line by line, each with its timer.

use itertools::Itertools;

use super::summary::{is_tended, left};
use super::systems;
use super::{capitalized, recovery};
use crate::model::{Duration, Encounter, Moment};
use crate::rules::figures::Figures;
use crate::rules::healing::scars;
use crate::rules::timers;
use crate::rules::torn_asunder::bleeding;

/// Something that a creature is under, and how long it has to run.
pub struct Ailment {
    pub what: String,
    pub timer: String,
    pub urgent: bool,
}

pub fn ailments(encounter: &Encounter, figures: &Figures) -> Vec<Ailment> {
    let status = &figures.creature.status;
    let until = |moment: Option<Moment>| match moment.map(|it| timers::until(encounter, it)) {
        Some(time) if time == encounter.rules.round() => left(Duration::ROUND),
        time => time.map(left).unwrap_or_default(),
    };
    let plain = |what, timer| Ailment { what, timer, urgent: false };
    let mut all = Vec::new();
    if let Some(rate) = bleeding::rate(figures) {
        all.push(Ailment {
            what: format!("Bleeding {rate}"),
            timer: "until treated".into(),
            urgent: true,
        });
    }
    for wound in status.wounds.iter().sorted_by_key(|wound| wound.kills.is_none()) {
        let timer = match (wound.kills, wound.heals) {
            _ if status.dead => String::new(),
            (Some(_), _) => format!("dies in {}", until(wound.kills)),
            (None, Some(heals)) => format!("heals in {}", left(heals - encounter.clock)),
            (None, None) => "will not heal".into(),
        };
        let what = recovery::wound(wound);
        all.push(Ailment { what, timer, urgent: wound.kills.is_some() });
    }
    all.extend(systems::ailments(encounter, figures));
    all.extend(super::physician::ailments(encounter, status));
    for lost in &status.lost {
        let when = if lost.fresh { " after the fight" } else { "" };
        let worn = lost.prosthetic.as_ref().map(|it| format!(", {}", it.spoken()));
        all.push(plain(
            format!("{} lost{}", capitalized(&lost.part.spoken()), worn.unwrap_or_default()),
            format!("-{}% hp{when}", lost.percent),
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
    let scarred = Some(scars::penalty(status)).filter(|&penalty| penalty > 0);
    all.extend(scarred.map(|penalty| plain("Scarred".into(), format!("-{penalty} Cha skills"))));
    let carer =
        recovery::carer(encounter, figures.creature).filter(|_| is_tended(encounter, figures));
    all.extend(carer.map(|carer| plain(format!("Tended by {carer}"), String::new())));
    all
}
