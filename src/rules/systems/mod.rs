//! The rule systems, and the one place that says which of them each choice of a [`Ruleset`] means.
//!
//! The rest of the rules calls these methods and knows the result only by its trait.

#[cfg(test)]
mod brutal;
mod mixes;
pub mod old_school;
pub mod opposed;
pub mod physician;
pub mod presets;
pub mod torn_asunder;
pub mod vitality;

use super::figures::{AttackFigures, HealthFigures};
use crate::model::{
    AttackRoll, CalledShots, Criticals, FactorLevel, Fumbles, Health, Recovery, Ruleset, Slug,
};
use crate::rules::combat::grid::GridRules;
use crate::rules::combat::system::{
    AttackRules, CriticalRules, FumbleRules, HealthRules, ShotRules,
};
use crate::rules::engine::catalog::Category;
use crate::rules::recovery::system::{FirstAidRules, MendingRules, NursingRules, RecoveryRules};
use old_school::OldSchool;
use opposed::Opposed;
use physician::Physician;
use torn_asunder::TornAsunder;
use vitality::Vitality;

/// Plain Pathfinder, which is every default.
struct Pathfinder;

impl AttackFigures for Pathfinder {}
impl AttackRules for Pathfinder {}
impl HealthFigures for Pathfinder {}
impl HealthRules for Pathfinder {}
impl CriticalRules for Pathfinder {}
impl FumbleRules for Pathfinder {}
impl ShotRules for Pathfinder {}
impl NursingRules for Pathfinder {}

impl Ruleset {
    /// Every system that keeps a record of harm.
    pub const HARMS: [&'static dyn MendingRules; 5] =
        [&TornAsunder, &Physician, &Vitality, &Opposed, &OldSchool];

    /// The words that some system reads among a weapon's materials, such as `laser`.
    pub fn materials() -> impl Iterator<Item = Slug> {
        physician::tables::SIGNS.weapons.iter().flat_map(|it| it.1.iter().cloned())
    }

    pub fn attack_roll(&self) -> &'static dyn AttackRules {
        match self.attack_roll {
            AttackRoll::D20 => &Pathfinder,
            AttackRoll::OpenEnded => &Vitality,
            AttackRoll::Opposed => &Opposed,
            AttackRoll::Thac0 => &OldSchool,
        }
    }

    pub fn health(&self) -> &'static dyn HealthRules {
        match self.health {
            Health::HitPoints => &Pathfinder,
            Health::Vitality => &Vitality,
            Health::Parts => &Opposed,
            Health::OldSchool => &OldSchool,
        }
    }

    pub fn criticals(&self) -> &'static dyn CriticalRules {
        match self.criticals {
            Criticals::Plain => &Pathfinder,
            Criticals::TornAsunder => &TornAsunder,
            Criticals::Physician => &Physician,
            Criticals::Vitality => &Vitality,
            Criticals::Opposed => &Opposed,
            Criticals::OldSchool => &OldSchool,
            #[cfg(test)]
            Criticals::Brutal => &brutal::Brutal,
        }
    }

    pub fn fumbles(&self) -> &'static dyn FumbleRules {
        match self.fumbles {
            Fumbles::Off => &Pathfinder,
            Fumbles::TornAsunder => &TornAsunder,
            Fumbles::Vitality => &Vitality,
            Fumbles::OldSchool => &OldSchool,
        }
    }

    pub fn called_shots(&self) -> &'static dyn ShotRules {
        match self.called_shots {
            CalledShots::Off => &Pathfinder,
            CalledShots::TornAsunder => &TornAsunder,
            CalledShots::Opposed => &Opposed,
            CalledShots::OldSchool => &OldSchool,
        }
    }

    pub fn recovery(&self) -> &'static dyn RecoveryRules {
        match self.recovery {
            Recovery::Timed | Recovery::Simple => &TornAsunder,
            Recovery::Vitality => &Vitality,
            Recovery::OldSchool => &OldSchool,
        }
    }

    pub fn first_aid(&self) -> &'static dyn FirstAidRules {
        match (self.criticals, self.recovery) {
            (Criticals::Physician, _) => &Physician,
            (_, Recovery::OldSchool) => &OldSchool,
            _ => &TornAsunder,
        }
    }

    /// Whose care it is. Only Torn Asunder's has levels, so declaring one asks for that.
    pub fn nursing(&self, level: FactorLevel) -> &'static dyn NursingRules {
        match (self.criticals, self.recovery) {
            (_, Recovery::OldSchool) => &OldSchool,
            _ if level != FactorLevel::default() => &TornAsunder,
            (Criticals::TornAsunder, _) => &TornAsunder,
            (Criticals::Physician, _) => &Physician,
            _ => &Pathfinder,
        }
    }

    /// Every condition that the GM can impose.
    pub fn conditions(&self) -> impl Iterator<Item = &'static Slug> + Clone + use<> {
        Category::Condition.entries().map(|it| it.0).chain(self.criticals().own_conditions())
    }

    pub fn grid(&self) -> &'static dyn GridRules {
        self.grids()[0]
    }

    /// The grid in force, and then any other whose boxes can be marked under these rules.
    pub fn grids(&self) -> &'static [&'static dyn GridRules] {
        match self.health {
            Health::HitPoints if self.criticals == Criticals::Physician => {
                &[&Physician, &TornAsunder]
            }
            Health::HitPoints => &[&TornAsunder, &Physician],
            Health::Vitality => &[&Vitality],
            Health::Parts => &[&Opposed],
            Health::OldSchool => &[&OldSchool],
        }
    }
}
