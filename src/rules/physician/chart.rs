//! The lasting effects of the wounds on a medical chart.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::tables::{MEDICINE, STAND_INS};
use crate::model::physician::{Gap, Lesion, Sequel, Symptom};
use crate::model::{Creature, Effect, Slug};
use crate::rules::figures::Source;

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

/// Whether the handbook or a stand-in defines this condition.
pub fn is_condition(name: &str) -> bool {
    defined(name).is_some()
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
