//! What a rule system may decide about getting better. The defaults are Pathfinder's.

use super::heal_check::Treatment;
use super::{Stretch, tending};
use crate::model::{CreatureId, FactorLevel, Healer, Slug};
use crate::rules::combat::health;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// How a creature gets better: by magic, by a healer's hands and by time.
pub trait RecoveryRules: Sync {
    /// Restores what a spell that rolled this many `dice` has come to.
    fn magic(&self, table: &mut Table, id: CreatureId, amount: i32, _dice: u32) {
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

    /// The DC of a day's long-term care, where hit points come back by the night.
    fn tending_dc(&self, _patient: &Figures, _healer: Option<&Figures>, _: FactorLevel) -> i32 {
        15
    }

    /// Whether hit points come back by the night, and care is given at a declared level.
    fn is_nightly(&self) -> bool {
        true
    }

    /// What else a stretch of time heals.
    fn natural(&self, _: &mut Table, _: CreatureId, _: Stretch) -> Ruling {
        Ok(())
    }

    /// The hit points that a day's ordinary rest restores, without a healer.
    fn daily_hp(&self, figures: &Figures) -> i32 {
        figures.level()
    }

    /// Whether rest has something to heal that full hit points do not show.
    fn lingers(&self, figures: &Figures) -> bool {
        figures.creature.wants_healing()
    }

    /// Whether the hit points that a night heals can close one of its wounds.
    fn closes_by_hit_points(&self, _: &Figures) -> bool {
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
