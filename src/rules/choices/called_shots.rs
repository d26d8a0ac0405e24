//! What an attack can be aimed at, and what aiming changes.

use crate::model::{CalledShots, Creature, CreatureId, Effect, Encounter, Fact, Ruleset, Slug};
use crate::rules::figures::{Figures, Guard};
use crate::rules::old_school::shots as old_school;
use crate::rules::opposed::shots as opposed;
use crate::rules::pathfinder::attack::{Clash, Grade, Impact, Throw};
use crate::rules::torn_asunder::called_shots as torn_asunder;
use crate::rules::{Ruling, Table, stance};

#[derive(Clone)]
pub enum Shot {
    TornAsunder(torn_asunder::Shot),
    Opposed(opposed::Shot),
    OldSchool(old_school::Shot),
}

/// Something to aim at, with its figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub name: Slug,
    /// What is added to the attack roll: below 0, unless a marksman's skill outweighs it.
    pub penalty: i32,
    /// As the rules in force write it.
    pub ac: i32,
    /// Of the check that comes first, for an attacker with nothing to ease it.
    pub aim_dc: Option<i32>,
}

/// Every name that `at=` takes, with the plain shot at it.
pub fn all(rules: &Ruleset, target: &Creature) -> Vec<(Slug, Shot)> {
    match rules.called_shots {
        CalledShots::Off => Vec::new(),
        CalledShots::TornAsunder => {
            let shot = |(name, aim)| (name, Shot::TornAsunder(torn_asunder::Shot::at(aim)));
            torn_asunder::aims(target).into_iter().map(shot).collect()
        }
        CalledShots::Opposed => {
            let shots = opposed::all(target).into_iter();
            shots.map(|shot| (shot.name.clone(), Shot::Opposed(shot))).collect()
        }
        CalledShots::OldSchool => {
            old_school::all().map(|it| (Slug::new(&it.to_string()), Shot::OldSchool(it))).collect()
        }
    }
}

/// What a GM is offered. Empty under rules without called shots.
pub fn targets(
    encounter: &Encounter,
    attacker: Option<CreatureId>,
    target: CreatureId,
) -> Vec<Target> {
    let rules = &encounter.rules;
    let figures = |id| Some(Figures::of(encounter.creature(id)?, rules));
    let (attacker, Some(target)) = (attacker.and_then(figures), figures(target)) else {
        return Vec::new();
    };
    let weapon = attacker.as_ref().and_then(|it| it.creature.sheet.attacks.first());
    let priced = all(rules, target.creature).into_iter().filter_map(|(name, shot)| {
        let aim_dc = matches!(shot, Shot::TornAsunder(_))
            .then(|| crate::rules::torn_asunder::called_shots::CHART.aim_dc);
        let (penalty, armor) = match shot {
            // Of a specific target that comes in pairs, one is enough.
            Shot::TornAsunder(shot) if shot.aim.spot.is_some_and(|it| *it != name) => return None,
            Shot::TornAsunder(shot) => {
                (shot.penalty(attacker.as_ref(), &target), Some(shot.aim.armor(&target)))
            }
            Shot::Opposed(shot) => (shot.penalty(weapon), None),
            Shot::OldSchool(shot) => (shot.penalty(), None),
        };
        let ac = rules.written_ac(target.ac(Guard { armor, ..Guard::default() }).value());
        Some(Target { name, penalty, ac, aim_dc })
    });
    priced.collect()
}

/// What calling a shot does to the attack roll.
#[derive(Clone, Copy, Default)]
pub struct Call {
    pub penalty: i32,
    /// A miss by no more than this is still a normal hit.
    pub leeway: i32,
}

impl Shot {
    /// Logs the shot. It comes to nothing when the attacker cannot hold its aim.
    pub fn declare(&self, table: &mut Table, clash: &Clash) -> Ruling<Option<Call>> {
        let (at, penalty) = match self {
            Self::TornAsunder(shot) => {
                let (wielder, kind) = (clash.wielder(table), clash.attack.kind);
                let penalty = shot.penalty(wielder.as_ref(), &table.figures(clash.target));
                let focused = wielder.is_some_and(|it| it.has(&Effect::Focus));
                let steady =
                    shot.take(table, clash.attacker, clash.target, kind, penalty, focused)?;
                return Ok(steady.then_some(Call { penalty, leeway: -penalty.min(0) }));
            }
            Self::Opposed(shot) => (shot.name.clone(), shot.penalty(Some(clash.attack))),
            Self::OldSchool(shot) => (Slug::new(&shot.to_string()), shot.penalty()),
        };
        table.log_between(clash.attacker, clash.target, Fact::Called { at, penalty });
        Ok(Some(Call { penalty, leeway: 0 }))
    }

    /// The armour in its way, where that is not the target's armour as a whole.
    pub fn armor(&self, target: &Figures) -> Option<i32> {
        if let Self::TornAsunder(shot) = self { Some(shot.aim.armor(target)) } else { None }
    }

    pub fn miss(&self, table: &mut Table, clash: &Clash) {
        if matches!(self, Self::OldSchool(old_school::Shot::Grab)) {
            stance::open(table, clash.target, clash.attacker, true);
        }
    }

    /// Does what a hit does in place of the weapon's damage, and says whether it is such a shot.
    pub fn replace_blow(&self, table: &mut Table, clash: &Clash) -> Ruling<bool> {
        match self {
            Self::OldSchool(shot) => shot.wrestle(table, clash),
            Self::Opposed(shot) if shot.part.is_none() => {
                let text = "the item takes the weapon's damage".into();
                table.log(clash.target, Fact::Reminder { source: "called shot".into(), text });
                Ok(true)
            }
            Self::TornAsunder(_) | Self::Opposed(_) => Ok(false),
        }
    }

    /// What kind of hit it is, unless that is left to the attack roll.
    pub fn grade(&self, table: &mut Table, clash: &Clash, throw: &Throw) -> Option<Grade<'_>> {
        Some(match self {
            Self::Opposed(_) => return None,
            Self::TornAsunder(_) if throw.glances() => {
                table.log(clash.target, Fact::Glanced);
                Grade::Normal
            }
            Self::TornAsunder(shot) if clash.can_wound(table) => Grade::Called(&shot.aim),
            Self::OldSchool(old_school::Shot::Critical) if clash.can_wound(table) => {
                throw.critical()
            }
            Self::TornAsunder(_) | Self::OldSchool(_) => Grade::Normal,
        })
    }

    pub fn shape(&self, impact: &mut Impact) {
        match self {
            Self::Opposed(shot) => shot.shape(impact),
            Self::OldSchool(old_school::Shot::Place(place)) => {
                impact.part = Some(Slug::clone(place))
            }
            Self::TornAsunder(_) | Self::OldSchool(_) => {}
        }
    }
}
