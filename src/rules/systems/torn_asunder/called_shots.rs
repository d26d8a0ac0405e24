//! Called shots: what can be aimed at, at what cost, and the check to hold the aim.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::{TornAsunder, entries};
use crate::model::{
    Ability, Attack, AttackKind, Creature, Fact, Flag, Label, PartKind, Remark, Slug, Stat, Test,
};
use crate::rules::combat::attack::called_shots::{Aim, Handicap, Manner, Shot};
use crate::rules::combat::attack::{Attempt, Grade, Throw};
use crate::rules::combat::checks;
use crate::rules::combat::system::ShotRules;
use crate::rules::engine::anatomy::{self, Anatomy, Part};
use crate::rules::engine::assets::table;
use crate::rules::engine::validate::{check_figures, each_row};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShotChart {
    pub aim_dc: i32,
    pub focused_dc: i32,
    pub moved: i32,
    pub parts: BTreeMap<PartKind, i32>,
    pub spots: BTreeMap<Slug, Spot>,
}

/// A specific target: a small place on a part, which holds a wound of its own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub on: PartKind,
    /// Without one it cannot be aimed at.
    pub penalty: Option<i32>,
    /// Its entry in the table of wounds, where that is not its own name.
    pub entry: Option<Slug>,
}

table!(pub static CHART: ShotChart = "torn-asunder/called-shots", |it| {
    check_figures([it.aim_dc, it.focused_dc, it.moved].into_iter().chain(it.parts.values().copied()))?;
    each_row(&it.spots, |name, spot| check_figures(spot.penalty).and_then(|()| entries::check_entry(spot.entry.as_ref().unwrap_or(name))))
});

/// A specific target's entry in the table of wounds.
pub(super) fn entry(aim: &Aim) -> Option<&'static Slug> {
    CHART.spots.get(aim.spot?)?.entry.as_ref().or(aim.spot)
}

/// Each place where the creature has this specific target, the unhurt ones first.
pub fn spots(creature: &Creature, spot: &str) -> Vec<Aim> {
    let Some((spot, &Spot { on, .. })) = CHART.spots.get_key_value(spot) else {
        return Vec::new();
    };
    let anatomy = Anatomy::of(&creature.sheet.body);
    let hosts = anatomy.parts.iter().filter(|part| part.kind == on).collect_vec();
    let aim = |host: &&Part| {
        let name = match host.name.strip_suffix(<&str>::from(on)) {
            _ if hosts.len() == 1 => spot.clone(),
            Some(side) => Slug::new(&format!("{side}{spot}")),
            None => Slug::new(&format!("{}-{spot}", host.name)),
        };
        Aim { name, part: host.name.clone(), spot: Some(spot) }
    };
    let there = |aim: &Aim| !creature.has_lost(&aim.part) && anatomy.part(&aim.name).is_none();
    let aims = hosts.iter().map(aim).filter(there);
    aims.sorted_by_key(|aim| creature.status.wound(&aim.name).is_some()).collect()
}

/// Every name that `at=` takes. Those that pick one of several, as `left-knee` does, come last.
fn aims(creature: &Creature) -> Vec<(Slug, Aim)> {
    let parts = Anatomy::of(&creature.sheet.body).parts;
    let parts = parts.iter().filter(|part| !creature.has_lost(part.name)).map(|part| {
        (part.name.clone(), Aim { name: part.name.clone(), part: part.name.clone(), spot: None })
    });
    let callable = CHART.spots.iter().filter(|(_, spot)| spot.penalty.is_some());
    let places = callable.map(|(name, _)| (name, spots(creature, name))).collect_vec();
    let first =
        places.iter().filter_map(|(name, aims)| Some(((*name).clone(), aims.first()?.clone())));
    let each = places.iter().flat_map(|(_, aims)| aims).map(|aim| (aim.name.clone(), aim.clone()));
    parts.chain(first).chain(each).unique_by(|(name, _)| name.clone()).collect()
}

impl ShotRules for TornAsunder {
    fn shots(&self, target: &Creature, manner: Manner) -> Vec<(Slug, Box<dyn Shot>)> {
        aims(target)
            .into_iter()
            .map(|(name, aim)| (name, Box::new(AimedShot { aim, manner }) as _))
            .collect()
    }
}

struct AimedShot {
    aim: Aim,
    manner: Manner,
}

impl AimedShot {
    fn part<'a>(&self, target: &'a Creature) -> Option<Part<'a>> {
        Anatomy::of(&target.sheet.body).part(&self.aim.part)
    }
}

impl Shot for AimedShot {
    fn name(&self) -> Slug {
        self.aim.name.clone()
    }

    fn penalty(&self, attacker: Option<&Figures>, _: Option<&Attack>, target: &Figures) -> i32 {
        let Some(part) = self.part(target.creature) else { return 0 };
        let place = self
            .aim
            .spot
            .map_or(CHART.parts.get(&part.kind).copied(), |it| CHART.spots.get(it)?.penalty);
        let skill = attacker.map_or(0, |it| it.bonus_to(Stat::CalledShots).value());
        let moved = if self.manner.moved { CHART.moved } else { 0 };
        place.unwrap_or(0) - target.screen_on(part, self.aim.spot) + skill + moved
    }

    fn declare(&self, table: &mut Table, attempt: &Attempt) -> Ruling<Option<Handicap>> {
        let (wielder, target) = (attempt.wielder(table), attempt.target);
        let penalty = self.penalty(wielder.as_ref(), None, &table.figures(target));
        let focused = self.manner.focus || wielder.is_some_and(|it| it.has(Flag::Focus));
        let call = Handicap { penalty, leeway: -penalty.min(0) };
        table.log_between(attempt.attacker, target, Fact::Aimed { at: self.name(), penalty });
        let Some(id) = attempt.attacker else { return Ok(Some(call)) };
        let is_too_high = self
            .part(&table[target])
            .is_some_and(|it| !anatomy::in_reach(&table[id], &table[target], it.kind));
        match attempt.attack.kind {
            AttackKind::Ranged if self.aim.spot.is_some() => {
                table.remark(id, Remark::OnlyAtCloseRange)
            }
            AttackKind::Melee if is_too_high => table.remark(id, Remark::OutOfReach),
            _ => {}
        }
        let dc = if focused { CHART.focused_dc } else { CHART.aim_dc };
        let steady = self.manner.aimed
            || checks::check(table, id, Label::Aim, Test::Ability(Ability::Dex), dc)?;
        if !steady {
            table.remark(id, Remark::AimLost);
        }
        Ok(steady.then_some(call))
    }

    fn aim_dc(&self) -> Option<i32> {
        Some(CHART.aim_dc)
    }

    fn is_listed_as(&self, name: &Slug) -> bool {
        self.aim.spot.is_none_or(|spot| spot == name)
    }

    fn armor(&self, target: &Figures) -> Option<i32> {
        Some(self.part(target.creature).map_or(0, |part| target.armor_on(part, self.aim.spot)))
    }

    fn grade(&self, table: &mut Table, attempt: &Attempt, throw: &Throw) -> Option<Grade<'_>> {
        if throw.glances() {
            table.log(attempt.target, Fact::Glanced);
        }
        Some(if !throw.glances() && attempt.can_wound(table) {
            Grade::Called(&self.aim)
        } else {
            Grade::Normal
        })
    }
}
