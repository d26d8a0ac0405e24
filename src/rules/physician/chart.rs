//! Reading a medical chart: its lasting effects, its grid, and whether it is sound.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use strum::VariantNames;

use super::tables::{ENTRIES, MEDICINE, STAND_INS};
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::physician::{Gap, Lesion, Sequel, Symptom, Trauma};
use crate::model::{Creature, CreatureId, Duration, Effect, Fact, Slug};
use crate::rules::anatomy::Anatomy;
use crate::rules::figures::Source;
use crate::rules::grid::{Band, Column, Grid};
use crate::rules::pathfinder::health;
use crate::rules::soundness::Flaw;
use crate::rules::{Table, catalog};

/// The grid's bands, each with the columns of the tables that it holds.
pub const BANDS: [(&str, std::ops::Range<usize>); 3] =
    [("melee", 0..3), ("surface", 3..5), ("shot", 5..8)];

/// What each stand-in condition is called in the explanation of a figure.
static MARKED: LazyLock<BTreeMap<&Slug, String>> = LazyLock::new(|| {
    STAND_INS.conditions.keys().map(|name| (name, format!("stand-in {name}"))).collect()
});

/// The handbook's own conditions and ours, each with its source. Pathfinder's are not among them.
fn defined(name: &str) -> Option<(Source<'static>, &'static [Effect])> {
    match STAND_INS.conditions.get_key_value(name) {
        Some((name, effects)) => Some((Source::Named(MARKED.get(name)?), effects)),
        None => {
            MEDICINE.conditions.get_key_value(name).map(|(name, it)| (Source::Named(name), &**it))
        }
    }
}

fn condition(sequel: &Sequel) -> Option<&str> {
    match &sequel.symptom {
        Symptom::Condition(name) => Some(name),
        Symptom::Fatigue(_) => Some("fatigue-points"),
        _ => None,
    }
}

/// The Pathfinder conditions that its wounds keep it under.
pub fn conditions(creature: &Creature) -> impl Iterator<Item = &str> {
    let all = creature.status.chart.sequels().filter_map(|(_, it)| condition(it));
    all.filter(|name| defined(name).is_none())
}

/// Every other lasting effect of its wounds. Losses add up, and a condition counts once.
pub fn lasting(creature: &Creature) -> Vec<(Source<'_>, &Effect)> {
    let chart = &creature.status.chart;
    if chart.lesions.is_empty() {
        return Vec::new();
    }
    let named = chart.sequels().filter_map(|(_, it)| condition(it)).unique().filter_map(defined);
    let named = named.flat_map(|(source, effects)| effects.iter().map(move |it| (source, it)));
    named.chain(chart.sequels().flat_map(|(lesion, it)| losses(lesion, it))).collect()
}

fn losses<'a>(lesion: &'a Lesion, sequel: &'a Sequel) -> Vec<(Source<'a>, &'a Effect)> {
    let is_ours =
        sequel.stand_ins.iter().any(|it| matches!(it, Gap::Amount | Gap::Entry | Gap::Table));
    match &sequel.symptom {
        Symptom::Penalty(effect) if is_ours => vec![(Source::Named("stand-in wound"), effect)],
        Symptom::Penalty(effect) => vec![(Source::Named(&lesion.site), effect)],
        Symptom::Severed(kind, _) => {
            // An attack finds that its limb is useless by the part's name.
            let source = |effect: &Effect| match effect {
                Effect::Useless => Source::Wound(&lesion.part),
                _ => Source::Named("stand-in lost limb"),
            };
            STAND_INS.severed.get(kind).into_iter().flatten().map(|it| (source(it), it)).collect()
        }
        _ => Vec::new(),
    }
}

/// The creature's parts against the tables' eight columns. A part shows its latest wound.
pub fn grid(creature: &Creature) -> Grid<'_> {
    let status = &creature.status;
    let mark = |trauma: Trauma| {
        let band = BANDS.iter().position(|(_, columns)| columns.contains(&(trauma as usize)))?;
        Some((band, trauma as usize - BANDS[band].1.start))
    };
    let columns = Anatomy::of(&creature.sheet.body).parts.into_iter().map(|part| {
        let latest = status.chart.lesions.iter().rfind(|it| it.part == *part.name);
        Column {
            mark: latest.and_then(|it| mark(it.trauma)),
            lost: status.has_lost(part.name) || status.chart.has_lost(part.name),
            ..Column::new(part.name, part.kind)
        }
    });
    let names = Trauma::VARIANTS;
    let bands = BANDS.map(|(name, columns)| Band { name, rows: &names[columns] });
    Grid { columns: columns.collect(), bands: bands.into() }
}

/// The GM's eraser: takes every wound off the part, and says whether it had one.
pub fn mend(table: &mut Table, id: CreatureId, part: &Slug) -> bool {
    let is_wounded = table[id].status.chart.lesions.iter().any(|it| it.part == *part);
    if is_wounded {
        table.status(id).chart.lesions.retain(|it| it.part != *part);
        table.log(id, Fact::Mended { part: part.clone() });
        health::settle(table, id);
    }
    is_wounded
}

/// Finds the mistakes of a hand edit in a chart.
pub fn check(creature: &Creature) -> Result<(), Flaw> {
    let chart = &creature.status.chart;
    if chart.is_empty() {
        return Ok(());
    }
    let anatomy = Anatomy::of(&creature.sheet.body);
    let wounds = chart.lesions.iter().find_map(|Lesion { part, entry, sequels, .. }| {
        let message = if anatomy.part(part).is_none() {
            format!("its {part} is wounded, and this body has no such part: mend that first")
        } else if !ENTRIES.contains_key(entry) {
            format!("there is no wound entry `{entry}`")
        } else {
            sequels.iter().find_map(|it| symptom_flaw(&it.symptom))?
        };
        Some((part, message))
    });
    let illnesses = || {
        chart.illnesses.iter().find_map(|it| {
            let in_range = [it.dc].into_iter().chain(it.nurse).all(is_figure);
            let message = (!in_range).then(|| format!("{} has a figure out of range", it.name));
            Some((
                &it.name,
                message.or_else(|| toll_flaw(&it.toll.dice, it.toll.every, Duration::HOUR))?,
            ))
        })
    };
    wounds.or_else(illnesses).map_or(Ok(()), |(name, message)| {
        Err(Flaw { message, trail: vec!["chart".into(), name.to_string()] })
    })
}

fn is_figure(figure: i32) -> bool {
    (-LARGEST_FIGURE..=LARGEST_FIGURE).contains(&figure)
}

fn symptom_flaw(symptom: &Symptom) -> Option<String> {
    match symptom {
        Symptom::Bleeds(toll) | Symptom::Burns(toll) => {
            toll_flaw(&toll.dice, toll.every, Duration::MINUTE)
        }
        Symptom::Penalty(Effect::Modify(by, _)) if is_figure(*by) => None,
        Symptom::Penalty(Effect::Remind(_)) | Symptom::Fatigue(_) | Symptom::Severed(..) => None,
        Symptom::Penalty(_) => {
            Some("a wound's penalty is a Remind, or a Modify of up to a million".into())
        }
        Symptom::Condition(name) => (defined(name).is_none() && catalog::ongoing(name).is_none())
            .then(|| format!("there is no condition `{name}`")),
    }
}

/// A toll that cost nothing, or came every round, would make a long wait endless.
pub(super) fn toll_flaw(dice: &Dice, every: Duration, least: Duration) -> Option<String> {
    (dice.min() < 1 || every < least)
        .then(|| format!("damage must be at least 1, and at least {} apart", least.spoken()))
}
