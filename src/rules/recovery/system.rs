//! What a rule system may decide about getting better. The defaults are Pathfinder's.

use super::heal_check::{self, Treatment};
use super::tending::{self, Gain, Terms};
use super::{Pause, Stretch};
use crate::model::{Clock, Creature, CreatureId, Duration, FactorLevel, Healer, Slug};
use crate::rules::combat::harm::HarmRules;
use crate::rules::combat::health;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// How hit points come back: by magic, by a healer's hands and by time.
pub trait RecoveryRules: Sync {
    fn magic(&self, table: &mut Table, id: CreatureId, amount: i32) {
        health::heal(table, id, amount, Healer::Magic);
    }

    /// Care on the spot, which may be for one wound.
    fn care(
        &self,
        table: &mut Table,
        treatment: Treatment,
        wound: Option<&Slug>,
        anyway: bool,
    ) -> Ruling;

    fn tend(&self, table: &mut Table, treatment: Treatment) -> Ruling {
        tending::begin(table, treatment)
    }

    /// Whether [`Self::care`] ever does anything.
    fn has_care(&self) -> bool {
        true
    }

    /// Whether hit points come back by the night. Otherwise [`Self::natural`] restores them.
    fn is_nightly(&self) -> bool {
        true
    }

    fn natural(&self, _: &mut Table, _: CreatureId, _: Stretch) -> Ruling {
        Ok(())
    }

    /// Whether the hit points that a night heals can close one of its wounds.
    fn closes_by_hit_points(&self, _: &Figures) -> bool {
        false
    }

    /// Whether this healer's care uses up something that all of its patients share.
    fn rations(&self, _healer: &Creature) -> bool {
        false
    }

    fn after_fight(&self, _: &mut Table, _: CreatureId) -> Ruling {
        Ok(())
    }
}

pub trait FirstAidRules: Sync {
    fn first_aid(&self, table: &mut Table, treatment: Treatment) -> Ruling;

    /// Whether it is given at a declared level.
    fn has_levels(&self) -> bool {
        false
    }
}

/// What a healer does over days, and against a poison or a disease.
pub trait NursingRules: Sync {
    /// Whether care is given at a declared level.
    fn is_graded(&self) -> bool {
        false
    }

    /// The kit of which each day's check takes a use, where the healer's are counted.
    fn kit(&self) -> Option<Slug> {
        None
    }

    /// The daily check of long-term care, where hit points come back by the night.
    fn terms(&self, _patient: &Figures, _healer: Option<&Figures>, _: FactorLevel) -> Terms {
        Terms { dc: 15, bonus: 0, gain: Gain::Double }
    }

    fn treat_affliction(&self, table: &mut Table, treatment: Treatment, name: &Slug) -> Ruling {
        heal_check::treat_affliction(table, treatment, name, 0)
    }
}

/// How time and a healer reach one system's injuries. Every system is asked, in force or not, so
/// that an injury keeps its own healing and treatments through a change of rules.
pub trait MendingRules: HarmRules {
    /// A stretch of time has just passed for the creature.
    fn passed(&self, _: &mut Table, _: CreatureId, _: Stretch) -> Ruling {
        Ok(())
    }

    /// Whether rest has something to heal that is neither hit points nor timed.
    fn lingers(&self, _: &Figures) -> bool {
        false
    }

    /// How much more rest it takes for something to heal, where that is not the next morning.
    fn next_gain(&self, _: &Figures, _: Pause) -> Option<Duration> {
        None
    }

    /// A place that is lost for good unless a healer sees to it by then.
    fn deadline<'a>(&self, _: &'a Creature, _now: Clock) -> Option<(&'a Slug, Clock)> {
        None
    }

    /// Gives care on the spot, if it is for an injury of this system's, and says whether it was.
    fn care_for(
        &self,
        _: &mut Table,
        _: Treatment,
        _wound: Option<&Slug>,
        _anyway: bool,
    ) -> Ruling<bool> {
        Ok(false)
    }

    /// Care has dressed this place.
    fn dress(&self, _: &mut Table, _: CreatureId, _place: &Slug) {}

    /// Treats the injury to this place, or the disease of this name, if it is this system's, and says whether it was.
    fn treat(&self, _: &mut Table, _: Treatment, _place: &Slug) -> Ruling<bool> {
        Ok(false)
    }

    /// The kits and doses that its treatments use up.
    fn supplies(&self) -> Vec<&'static Slug> {
        Vec::new()
    }
}
