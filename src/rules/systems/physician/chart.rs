//! A medical chart, as the rest of the rules asks about it.

use crate::rules::combat::effects::Cause;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::tables::{MEDICINE, STAND_INS};
use super::{Physician, care, course, disease, magic, validate};
use crate::model::{
    Ability, Amount, Clock, Consequence, Creature, CreatureId, Cut, Duration, Flag, Gap, Lasting,
    Lesion, Mending, PlaceId, Slug, Status, Symptom,
};
use crate::rules::combat::harm::HarmRules;
use crate::rules::engine::validate::Checked;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::{Extent, Figures, HarmFigures, Source};

/// What each stand-in condition is called in the explanation of a figure.
static MARKED: LazyLock<BTreeMap<&Slug, String>> = LazyLock::new(|| {
    STAND_INS.conditions.keys().map(|name| (name, format!("stand-in {name}"))).collect()
});

/// The handbook's own conditions and ours, each with its source. Pathfinder's are not among them.
fn defined(name: &str) -> Option<(Source<'static>, &'static [Lasting])> {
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

fn condition(consequence: &Consequence) -> Option<&str> {
    match &consequence.symptom {
        Symptom::Condition(name) => Some(name),
        Symptom::Fatigue(_) => Some("fatigue-points"),
        _ => None,
    }
}

impl HarmFigures for Physician {
    /// Losses add up, and a condition counts once.
    fn influence(&self, figures: &mut Figures) {
        let status = &figures.creature.status;
        let by_hand =
            status.ongoing.iter().filter(|it| it.effects.is_none() && is_condition(&it.name));
        let wounds = status.chart.consequences().filter_map(|(_, it)| condition(it));
        for name in wounds.chain(by_hand.map(|it| &*it.name)).unique() {
            match defined(name) {
                Some((source, effects)) => figures.take(source, effects),
                None => figures.enter(name, true),
            }
        }
        for (lesion, consequence) in status.chart.consequences() {
            if !(consequence.cut().is_some() && status.prosthetics.contains_key(&lesion.part)) {
                losses(lesion, consequence)
                    .into_iter()
                    .for_each(|(source, it)| figures.take(source, [it]));
            }
        }
    }

    fn injuries<'a>(&self, creature: &'a Creature) -> Vec<(&'a Slug, Extent)> {
        let extent = |lesion: &Lesion| match lesion.consequences.iter().find_map(Consequence::cut) {
            Some(Cut::Limb) => Extent::Lost,
            Some(_) => Extent::Maimed,
            None => Extent::Hurt,
        };
        creature.status.chart.lesions.iter().map(|it| (&it.part, extent(it))).collect()
    }

    fn bleeds(&self, creature: &Creature) -> bool {
        creature.status.chart.consequences().any(|(_, it)| matches!(it.symptom, Symptom::Bleeds(_)))
    }

    fn needs_first_aid(&self, creature: &Creature) -> bool {
        creature.status.chart.consequences().any(|(_, it)| it.toll().is_some())
    }

    fn diseases(&self, creature: &Creature) -> Vec<(Slug, i32)> {
        creature.status.chart.diseases.iter().map(|it| (it.name.clone(), it.dc)).collect()
    }

    fn conditions(&self, creature: &Creature) -> Vec<Slug> {
        creature.status.chart.consequences().filter_map(|(_, it)| it.condition().cloned()).collect()
    }

    /// Each wound has then mended as far as it will by itself.
    fn closings(&self, creature: &Creature, tended: Option<Clock>) -> Vec<Clock> {
        let last =
            |it: &Lesion| it.consequences.iter().filter_map(|it| care::ends(it, tended)).max();
        creature.status.chart.lesions.iter().filter_map(last).collect()
    }

    fn weakness(&self, creature: &Creature, for_good: bool) -> Vec<(Ability, i32)> {
        creature
            .status
            .chart
            .consequences()
            .filter_map(|(_, it)| magic::weakness(it, for_good))
            .collect()
    }

    /// Neither the sick nor the bleeding regain anything by rest.
    fn bars_rest(&self, creature: &Creature) -> bool {
        !creature.status.chart.diseases.is_empty() || self.bleeds(creature)
    }

    fn check(&self, creature: &Creature) -> Checked {
        validate::check_chart(creature)
    }
}

impl HarmRules for Physician {
    /// First aid and magic stop every burn as well.
    fn staunch(&self, table: &mut Table, id: CreatureId) -> bool {
        course::relieve(table, id, |_, it| it.toll().is_some())
    }

    fn lift(&self, table: &mut Table, id: CreatureId, name: &str) -> bool {
        course::relieve(table, id, |_, it| it.condition().is_some_and(|own| own == name))
            | disease::cure(table, id, name)
    }

    fn erase(&self, table: &mut Table, id: CreatureId, place: &Slug) -> bool {
        table.status(id).chart.lesions.extract_if(.., |it| it.part == *place).count() > 0
    }

    /// What went with the limb comes back with it. A reattached one has its other symptoms to run.
    fn restore(&self, table: &mut Table, id: CreatureId, part: &Slug, reattached: bool) -> Ruling {
        let lesions = &mut table.status(id).chart.lesions;
        for lesion in lesions
            .iter_mut()
            .filter(|it| it.part == *part && it.consequences.iter().any(|it| it.cut().is_some()))
        {
            lesion.consequences.retain(|it| reattached && it.until().is_some());
        }
        lesions.retain(|it| !it.consequences.is_empty());
        Ok(())
    }

    fn is_stump_open(&self, creature: &Creature, part: &Slug) -> bool {
        creature
            .status
            .chart
            .consequences()
            .any(|(lesion, it)| lesion.part == *part && it.toll().is_some())
    }

    fn cure(
        &self,
        table: &mut Table,
        id: CreatureId,
        usual: &Amount,
        closing: &[Amount],
        cause: &Cause,
    ) -> Ruling<bool> {
        magic::cure(table, id, usual, closing.len(), cause)
    }

    fn mend(
        &self,
        table: &mut Table,
        id: CreatureId,
        mending: &Mending,
        cause: &Cause,
    ) -> Ruling<bool> {
        magic::mend(table, id, mending, cause)
    }

    fn strengthen(
        &self,
        table: &mut Table,
        id: CreatureId,
        ability: Ability,
        points: i32,
        for_good: bool,
    ) {
        magic::strengthen(table, id, ability, points, for_good);
    }

    /// Half of the time counts again towards the end of each timed symptom.
    fn tended(&self, table: &mut Table, id: CreatureId, time: Duration) {
        for lesion in &mut table.status(id).chart.lesions {
            care::shorten(lesion, |at| Clock(at.0.saturating_sub(time.0 / 2)));
        }
    }

    fn fire(&self, table: &mut Table, id: CreatureId, place: Option<PlaceId>) -> Ruling {
        course::fire(table, id, place)
    }

    /// The dead neither bleed nor sicken.
    fn died(&self, Status { chart, .. }: &mut Status) {
        chart.diseases.clear();
        chart.lesions.iter_mut().for_each(|it| it.consequences.retain(|it| it.toll().is_none()));
    }
}

fn losses<'a>(lesion: &'a Lesion, consequence: &'a Consequence) -> Vec<(Source<'a>, &'a Lasting)> {
    let is_ours =
        consequence.stand_ins.iter().any(|it| matches!(it, Gap::Amount | Gap::Entry | Gap::Table));
    match &consequence.symptom {
        Symptom::Penalty(effect) if is_ours => vec![(Source::Named("stand-in wound"), effect)],
        Symptom::Penalty(effect) => vec![(Source::Named(&lesion.site), effect)],
        Symptom::Severed(kind, _) => {
            // An attack finds that its limb is useless by the part's name.
            let source = |effect: &Lasting| match effect {
                Lasting::Has(Flag::Useless) => Source::Wound(&lesion.part),
                _ => Source::Named("stand-in lost limb"),
            };
            STAND_INS.severed.get(kind).into_iter().flatten().map(|it| (source(it), it)).collect()
        }
        _ => Vec::new(),
    }
}
