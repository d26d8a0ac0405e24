//! What an attack can be aimed at, and what aiming changes.

use super::{Attempt, Grade, Impact, Throw};
use crate::model::{Attack, CreatureId, Encounter, Fact, Slug};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::{Figures, Guard};

/// A called shot as it was declared, in the terms of the rules in force.
pub trait Shot {
    /// What is added to the attack roll: below 0, unless a marksman's skill outweighs it.
    fn penalty(&self, attacker: Option<&Figures>, attack: Option<&Attack>, target: &Figures)
    -> i32;

    fn name(&self) -> Slug;

    /// Logs the shot. It comes to nothing when the attacker cannot hold its aim.
    fn declare(&self, table: &mut Table, attempt: &Attempt) -> Ruling<Option<Handicap>> {
        let penalty = self.penalty(None, Some(attempt.attack), &table.figures(attempt.target));
        table.log_between(
            attempt.attacker,
            attempt.target,
            Fact::Called { at: self.name(), penalty },
        );
        Ok(Some(Handicap { penalty, leeway: 0 }))
    }

    /// The DC of a check that comes first, for an attacker with nothing to ease it.
    fn aim_dc(&self) -> Option<i32> {
        None
    }

    /// Whether a list of targets shows it under this name. Of a pair, one is enough.
    fn is_listed_as(&self, _name: &Slug) -> bool {
        true
    }

    /// The armour in its way, where that is not the target's armour as a whole.
    fn armor(&self, _target: &Figures) -> Option<i32> {
        None
    }

    /// What it must meet in place of a defence roll, and what that armour adds to one.
    fn against_armor(&self, _rating: i32) -> (Option<i32>, i32) {
        (None, 0)
    }

    fn can_threaten(&self) -> bool {
        true
    }

    fn miss(&self, _: &mut Table, _: &Attempt) {}

    /// Does what a hit does in place of the weapon's damage, and says whether it is such a shot.
    fn replace_blow(&self, _: &mut Table, _: &Attempt) -> Ruling<bool> {
        Ok(false)
    }

    /// What kind of hit it is, unless that is left to the attack roll.
    fn grade(&self, _: &mut Table, _: &Attempt, _: &Throw) -> Option<Grade<'_>> {
        None
    }

    fn shape(&self, _: &mut Impact) {}
}

/// What the GM has said of a shot besides its place.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub style: Style,
    /// The attacker has Weapon Focus, whatever its sheet says.
    pub focus: bool,
    /// The target has moved more than 5 feet this round.
    pub moved: bool,
    /// The player has already made the check to aim.
    pub aimed: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Basic,
    WeakPoint,
    Maim,
}

/// A place on one creature's body.
#[derive(Clone)]
pub struct Aim {
    /// The name under which its wound is kept: `torso`, `left-knee`.
    pub name: Slug,
    pub part: Slug,
    /// The specific target on that part, if it is one.
    pub spot: Option<&'static Slug>,
}

/// What calling a shot does to the attack roll.
#[derive(Clone, Copy, Default)]
pub struct Handicap {
    pub penalty: i32,
    /// A miss by no more than this is still a normal hit.
    pub leeway: i32,
}

/// Something to aim at, with its figures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub name: Slug,
    pub penalty: i32,
    /// As the rules in force write it.
    pub ac: i32,
    pub aim_dc: Option<i32>,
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
    let shots = rules.called_shots().shots(target.creature, Manner::default()).into_iter();
    let priced = shots.filter(|(name, shot)| shot.is_listed_as(name)).map(|(name, shot)| {
        let ac = target.ac(Guard { armor: shot.armor(&target), ..Guard::default() }).value();
        let penalty = shot.penalty(attacker.as_ref(), weapon, &target);
        Target { name, penalty, ac: rules.written_ac(ac), aim_dc: shot.aim_dc() }
    });
    priced.collect()
}
