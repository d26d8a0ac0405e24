//! What a creature is under, line by line, each with its timer.

use itertools::Itertools;

use super::summary::{is_tended, left};
use super::{bracketed, capitalized, counted, recovery, remarks, systems};
use crate::model::{Duration, Encounter, Moment, Ongoing, Origin, Slug, short_name};
use crate::rules::combat::timers;
use crate::rules::engine::catalog;
use crate::rules::figures::Figures;

/// Something that a creature is under, and how long it has to run.
#[derive(PartialEq, Eq)]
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
pub fn until(encounter: &Encounter, moment: Moment) -> String {
    let time = timers::until(encounter, moment);
    left(if time == encounter.rules.round() { Duration::ROUND } else { time })
}

/// A condition keeps its hyphen, as `Flat-footed` does. Anything else is in words: `Shield of faith`.
fn title(name: &Slug) -> String {
    if catalog::Category::Condition.has(name) { capitalized(name) } else { name.titled() }
}

/// Its [`conditions`], and what it has used up.
pub fn status_lines(encounter: &Encounter, figures: &Figures) -> Vec<StatusLine> {
    let (mut all, status) = (conditions(encounter, figures), &figures.creature.status);
    for (name, uses) in &status.spent.iter().sorted_by_key(|it| &it.name).chunk_by(|it| &it.name) {
        let back = uses.map(|it| it.back).collect_vec();
        let what = counted(format!("{} used", name.titled()), back.len());
        let first = back.into_iter().min_by_key(|it| it.clock);
        all.push(StatusLine::plain(what, first.map(|it| until(encounter, it)).unwrap_or_default()));
    }
    all
}

pub fn conditions(encounter: &Encounter, figures: &Figures) -> Vec<StatusLine> {
    let status = &figures.creature.status;
    let until = |moment: Option<Moment>| moment.map(|it| until(encounter, it)).unwrap_or_default();
    let timed = |what: String, timer: String| StatusLine::plain(what, timer);
    let plain = |what: String| StatusLine::plain(what, "");
    let name_of = |id| encounter.creature(id).map_or("another".into(), |it| short_name(it.name()));
    let mut all = Vec::from_iter(figures.bleed_rate().map(|rate| StatusLine {
        what: format!("Bleeding {}", remarks::bleed_rate(&rate)),
        timer: "until treated".into(),
        urgent: true,
    }));
    all.extend(systems::ALL.iter().flat_map(|it| it.status_lines(encounter, figures)));
    all.extend(status.alias.iter().map(|it| plain(format!("Seen as {it}"))));
    for (part, worn) in &status.prosthetics {
        all.push(plain(format!("{}: {}", part.titled(), worn.spoken())));
    }
    for it in &status.afflictions {
        let what = format!("{}, DC {}", it.name.titled(), it.course.dc);
        all.push(timed(what, format!("next in {}", until(Some(it.next)))));
    }
    for it in &status.holding {
        all.push(plain(format!("Holds {} ({})", name_of(it.other), it.grip)));
    }
    for it in &status.held_by {
        all.push(plain(format!("{} by {}", capitalized(it.grip.into()), name_of(it.other))));
    }
    if let Some(it) = status.summoned {
        all.push(timed(format!("Summoned by {}", name_of(it.by)), until(Some(it.until))));
    }

    let suppressed = figures.suppressed();
    let titled = |it: &Ongoing| {
        let Origin { choice, points, vs, lingers, .. } = it.origin();
        let details = [
            choice.as_ref().map(Slug::spoken),
            (*points > 0 && catalog::is_counted(&it.name)).then(|| points.to_string()),
            vs.map(|id| format!("vs {}", name_of(id))),
            lingers.then(|| "cast".into()),
            suppressed.contains(&it).then(|| "suppressed".into()),
        ];
        bracketed(title(&it.name), details.into_iter().flatten())
    };
    let named = status.ongoing.iter().filter(|it| it.name != *"bleed");
    let named = named.filter(|it| catalog::is_listed(&it.name));
    let named = named.map(|it| ((titled(it), until(it.until)), it));
    let counts = named.clone().counts_by(|it| it.0);
    for (line, ongoing) in named.unique_by(|it| it.0.clone()) {
        // Several wounds or spells may each be a cause of the one condition.
        let stacks =
            catalog::ongoing(&ongoing.name).is_none_or(|it| it.1.stacks || !it.1.ladder.is_empty());
        let count = if stacks && ongoing.part.is_none() { counts[&line] } else { 1 };
        all.push(timed(counted(line.0, count), line.1));
    }
    let derived = figures.conditions().filter(|&name| {
        status.ongoing.iter().all(|it| it.name != *name)
            && status.held_by.iter().all(|it| name != <&str>::from(it.grip))
    });
    all.extend(derived.map(|name| plain(title(name))));
    for pool in &status.temp_hp {
        all.push(timed(format!("{} temporary hp", pool.amount), until(pool.until)));
    }
    let damage =
        status.ability_damage.iter().map(|(ability, &n)| (n, format!("{ability:?} damage")));
    let drain = status.ability_drain.iter().map(|(ability, &n)| (n, format!("{ability:?} drain")));
    let tallies = [
        (status.nonlethal, "nonlethal".into()),
        (
            status.negative_levels,
            format!("negative level{}", if status.negative_levels > 1 { "s" } else { "" }),
        ),
    ];
    let tallies = damage.chain(drain).chain(tallies).filter(|(n, _)| *n > 0);
    all.extend(tallies.map(|(n, what)| plain(format!("{n} {what}"))));
    let carer =
        recovery::carer(encounter, figures.creature).filter(|_| is_tended(encounter, figures));
    all.extend(carer.map(|carer| plain(format!("Tended by {carer}"))));
    all
}
