//! Hit points for each part of the body: losing them, regaining them, and losing the part.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::{Opposed, log};
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Ability, Creature, CreatureId, Fact, Figure, Lasting, OpposedFact, PartKind, Severed, Shift,
    Slug,
};
use crate::rules::combat::attack::{Attempt, Impact};
use crate::rules::combat::system::{HealthRules, Places};
use crate::rules::combat::{health, location};
use crate::rules::engine::anatomy::{Anatomy, Part};
use crate::rules::engine::assets::{self, table};
use crate::rules::engine::validate::check_lasting;
use crate::rules::figures::HealthFigures;
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Share {
    share: u8,
    /// The creature dies with the last part of this kind.
    #[serde(default)]
    vital: bool,
    #[serde(default)]
    pub disabled: Vec<Lasting>,
}

table!(static KINDS: BTreeMap<PartKind, Share> = "opposed/parts", |it| check_lasting(it.values().flat_map(|it| &it.disabled)), assets::extend);

impl HealthFigures for Opposed {}

impl HealthRules for Opposed {
    fn land(
        &self,
        table: &mut Table,
        attempt: &Attempt,
        impact: &Impact,
        _: i32,
        lost: i32,
    ) -> Ruling {
        let part = match &impact.part {
            None if lost > 0 => location::roll(table, attempt.target, attempt.melee_attacker())?,
            chosen => chosen.clone(),
        };
        part.map_or(Ok(()), |part| self.place(table, attempt.target, &part, lost))
    }

    fn places(&self) -> Places {
        Places::Counted
    }

    fn place(&self, table: &mut Table, id: CreatureId, part: &Slug, lost: i32) -> Ruling {
        strike(table, id, part, lost).map(|()| health::settle(table, id))
    }
}

pub fn max_hp(creature: &Creature, kind: PartKind) -> i32 {
    let share = KINDS.get(&kind).map_or(1, |it| it.share.max(1));
    (creature.sheet.max_hp / i32::from(share)).max(1)
}

pub fn hp(creature: &Creature, part: Part) -> i32 {
    max_hp(creature, part.kind) - creature.status.parts.get(part.name).map_or(0, |it| it.damage)
}

/// Its parts, less any that it has lost under these rules or others.
pub fn attached(creature: &Creature) -> impl Iterator<Item = Part<'_>> {
    let parts = Anatomy::of(&creature.sheet.body).parts.into_iter();
    parts.filter(|part| !creature.has_lost(part.name))
}

pub fn severed(creature: &Creature, part: &str) -> Option<Severed> {
    creature.status.parts.get(part)?.severed
}

/// The parts that have taken damage or been severed.
pub fn harmed(creature: &Creature) -> Vec<Part<'_>> {
    if creature.status.parts.is_empty() {
        return Vec::new();
    }
    let mut parts = Anatomy::of(&creature.sheet.body).parts;
    parts.retain(|part| creature.status.parts.contains_key(part.name));
    parts
}

fn is_disabled(creature: &Creature, part: Part) -> bool {
    hp(creature, part) <= 0 || severed(creature, part.name).is_some()
}

/// The effects of each part that is past use.
pub fn lasting(creature: &Creature) -> impl Iterator<Item = (&Slug, &[Lasting])> {
    let disabled = harmed(creature).into_iter().filter(|&part| {
        is_disabled(creature, part) && !creature.status.prosthetics.contains_key(part.name)
    });
    disabled.filter_map(|part| Some((part.name, &KINDS.get(&part.kind)?.disabled[..])))
}

/// Sets the hit points of a part, and returns them before and after.
pub(super) fn set_hp(table: &mut Table, id: CreatureId, name: &Slug, to: i32) -> Option<Shift> {
    let creature = &table[id];
    let part = Anatomy::of(&creature.sheet.body).part(name)?;
    let (before, whole) = (hp(creature, part), max_hp(creature, part.kind));
    let damage = whole.saturating_sub(to).clamp(0, LARGEST_FIGURE);
    let parts = &mut table.status(id).parts;
    parts.entry(name.clone()).or_default().damage = damage;
    parts.retain(|_, it| it.damage > 0 || it.severed.is_some());
    let hp = Shift(before, whole - damage);
    log(table, id, OpposedFact::Part { part: name.clone(), hp });
    Some(hp)
}

/// A blow to a part that is no longer there costs only the creature's total.
fn strike(table: &mut Table, id: CreatureId, name: &Slug, amount: i32) -> Ruling {
    let part = attached(&table[id]).find(|part| part.name == name && amount > 0);
    let Some(left) = part.map(|part| hp(&table[id], part).saturating_sub(amount)) else {
        return Ok(());
    };
    set_hp(table, id, name, left);
    if left <= 0 && !dies_without(table, id, name) && left < 0 {
        health::need_con(table, id)?;
        let con = Figure::Score(Ability::Con);
        if left <= -table.figures(id).score(Ability::Con).map_or(con.usual(), |it| it.value()) {
            sever(table, id, name);
        }
    }
    Ok(())
}

/// Kills the creature if this was its last working head or torso, and says whether it was.
pub(super) fn dies_without(table: &mut Table, id: CreatureId, name: &Slug) -> bool {
    let creature = &table[id];
    let kind = Anatomy::of(&creature.sheet.body).part(name).map(|part| part.kind);
    let vital = kind.and_then(|kind| KINDS.get(&kind)).is_some_and(|it| it.vital);
    let mut others = attached(creature).filter(|part| Some(part.kind) == kind);
    let dies = vital && others.all(|part| is_disabled(creature, part));
    drop(others);
    if dies {
        health::kill(table, id);
    }
    dies
}

pub fn sever(table: &mut Table, id: CreatureId, name: &Slug) {
    if attached(&table[id]).any(|part| part.name == name) {
        let severed = Severed { at: table.encounter.clock, iced: false, tried: None };
        table.status(id).parts.entry(name.clone()).or_default().severed = Some(severed);
        table.log(id, Fact::LostPart { part: name.clone() });
        dies_without(table, id, name);
    }
}

/// The parts that healing can help, the worst first, each with its hit points and its damage.
fn curable(creature: &Creature) -> Vec<(Slug, i32, i32)> {
    let hurt = harmed(creature).into_iter().filter(|it| severed(creature, it.name).is_none());
    let hurt = hurt.map(|part| {
        let left = hp(creature, part);
        (part.name.clone(), left, max_hp(creature, part.kind) - left)
    });
    hurt.sorted_by_key(|it| it.1).collect()
}

/// Healing counts for the parts as well as for the total, as damage does.
pub fn heal(table: &mut Table, id: CreatureId, mut amount: i32) {
    for (name, left, damage) in curable(&table[id]) {
        let share = damage.min(amount);
        if share > 0 {
            set_hp(table, id, &name, left + share);
        }
        amount -= share;
    }
}
