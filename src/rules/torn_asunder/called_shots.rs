//! Called shots: what can be aimed at, at what cost, and the check to hold the aim.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use crate::model::{
    Ability, AttackKind, Creature, CreatureId, Fact, Label, PartKind, Slug, Stat, Test,
};
use crate::rules::anatomy::{Anatomy, Part};
use crate::rules::assets::asset;
use crate::rules::figures::Figures;
use crate::rules::pathfinder::checks;
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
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

pub static CHART: LazyLock<Chart> = LazyLock::new(|| asset!("torn-asunder/called-shots.ron"));

/// A place on one creature's body.
#[derive(Clone)]
pub struct Aim {
    /// The name under which its wound is kept: `torso`, `left-knee`.
    pub name: Slug,
    pub part: Slug,
    pub spot: Option<&'static Slug>,
    penalty: i32,
}

impl Aim {
    /// A specific target's entry in the table of wounds.
    pub(super) fn entry(&self) -> Option<&'static Slug> {
        CHART.spots.get(self.spot?)?.entry.as_ref().or(self.spot)
    }

    fn measure(&self, target: &Figures, of: impl Fn(Part) -> i32) -> i32 {
        Anatomy::of(&target.creature.sheet.body).part(&self.part).map_or(0, of)
    }

    pub fn armor(&self, target: &Figures) -> i32 {
        self.measure(target, |part| target.armor_on(part, self.spot))
    }

    fn penalty(&self, attacker: Option<&Figures>, target: &Figures) -> i32 {
        let skill = attacker.map_or(0, |it| it.bonus_to(Stat::CalledShots).value());
        self.penalty - self.measure(target, |part| target.screen_on(part, self.spot)) + skill
    }
}

/// Each place where the creature has this specific target, the unhurt ones first.
pub fn spots(creature: &Creature, spot: &str) -> Vec<Aim> {
    let Some((spot, &Spot { on, penalty, .. })) = CHART.spots.get_key_value(spot) else {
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
        Aim { name, part: host.name.clone(), spot: Some(spot), penalty: penalty.unwrap_or(0) }
    };
    let there =
        |aim: &Aim| !creature.status.has_lost(&aim.part) && anatomy.part(&aim.name).is_none();
    let aims = hosts.iter().map(aim).filter(there);
    aims.sorted_by_key(|aim| creature.status.wound(&aim.name).is_some()).collect()
}

/// Every name that `at=` takes. Those that pick one of several, as `left-knee` does, come last.
pub fn aims(creature: &Creature) -> Vec<(Slug, Aim)> {
    let parts = Anatomy::of(&creature.sheet.body).parts;
    let parts = parts.iter().filter(|part| !creature.status.has_lost(part.name)).map(|part| {
        let penalty = CHART.parts.get(&part.kind).copied().unwrap_or(0);
        (
            part.name.clone(),
            Aim { name: part.name.clone(), part: part.name.clone(), spot: None, penalty },
        )
    });
    let callable = CHART.spots.iter().filter(|(_, spot)| spot.penalty.is_some());
    let places = callable.map(|(name, _)| (name, spots(creature, name))).collect_vec();
    let first =
        places.iter().filter_map(|(name, aims)| Some(((*name).clone(), aims.first()?.clone())));
    let each = places.iter().flat_map(|(_, aims)| aims).map(|aim| (aim.name.clone(), aim.clone()));
    parts.chain(first).chain(each).unique_by(|(name, _)| name.clone()).collect()
}

/// A called shot as it was declared.
#[derive(Clone)]
pub struct Shot {
    pub aim: Aim,
    /// The attacker has Weapon Focus, whatever its sheet says.
    pub focus: bool,
    /// The target has moved more than 5 feet this round.
    pub moved: bool,
    /// The player has already made the Dex check.
    pub aimed: bool,
}

impl Shot {
    pub fn at(aim: Aim) -> Self {
        Self { aim, focus: false, moved: false, aimed: false }
    }

    pub fn penalty(&self, attacker: Option<&Figures>, target: &Figures) -> i32 {
        self.aim.penalty(attacker, target) + if self.moved { CHART.moved } else { 0 }
    }

    /// Declares the shot, and says whether the attacker holds its aim.
    pub fn take(
        &self,
        table: &mut Table,
        attacker: Option<CreatureId>,
        target: CreatureId,
        kind: AttackKind,
        penalty: i32,
        focused: bool,
    ) -> Ruling<bool> {
        table.log_between(attacker, target, Fact::Aimed { at: self.aim.name.clone(), penalty });
        let Some(id) = attacker else { return Ok(true) };
        let part = Anatomy::of(&table[target].sheet.body).part(&self.aim.part).map(|it| it.kind);
        let caveat = match kind {
            AttackKind::Ranged => self.aim.spot.map(|_| "only within the first range increment"),
            AttackKind::Melee => part
                .filter(|&kind| !super::in_reach(&table[id], &table[target], kind))
                .map(|_| "out of reach, unless it has attacked with that part this round"),
        };
        if let Some(text) = caveat {
            table.log(id, Fact::Reminder { source: "called shot".into(), text: text.into() });
        }
        let dc = if focused || self.focus { CHART.focused_dc } else { CHART.aim_dc };
        let steady =
            self.aimed || checks::check(table, id, Label::Aim, Test::Ability(Ability::Dex), dc)?;
        if !steady {
            table.log(
                id,
                Fact::Reminder {
                    source: "called shot".into(),
                    text: "loses its aim, and with it the attack".into(),
                },
            );
        }
        Ok(steady)
    }
}
