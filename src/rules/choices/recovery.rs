//! How a creature gets better: by magic, by a healer's hands and by time.

use crate::model::{CreatureId, Criticals, Healer, Recovery, Ruleset, Slug};
use crate::rules::downtime::{self, Stretch};
use crate::rules::figures::Figures;
use crate::rules::healing::care::{self, Attempt};
use crate::rules::healing::difficulty::Care;
use crate::rules::healing::tending;
use crate::rules::opposed;
use crate::rules::pathfinder::health;
use crate::rules::{Ruling, Table, old_school, refuse, vitality};

/// Restores what a spell that rolled this many `dice` has come to.
pub fn magic(table: &mut Table, id: CreatureId, amount: i32, dice: u32) {
    match table.encounter.rules.recovery {
        Recovery::Timed | Recovery::Simple => health::heal(table, id, amount, Healer::Magic),
        Recovery::Vitality => vitality::recovery::magic(table, id, amount, dice),
        Recovery::OldSchool => old_school::recovery::magic(table, id, amount),
    }
}

pub fn first_aid(table: &mut Table, attempt: Attempt) -> Ruling {
    match table.encounter.rules.recovery {
        Recovery::Timed | Recovery::Simple | Recovery::Vitality => care::first_aid(table, attempt),
        Recovery::OldSchool => {
            old_school::recovery::first_aid(table, attempt.patient, attempt.medic)
        }
    }
}

pub fn care(table: &mut Table, attempt: Attempt, wound: Option<&Slug>, anyway: bool) -> Ruling {
    match table.encounter.rules.recovery {
        Recovery::Timed | Recovery::Simple => {
            downtime::ensure_calm(table, anyway)?;
            care::short_term(table, attempt, wound)
        }
        Recovery::Vitality => vitality::care::treat(table, attempt),
        Recovery::OldSchool => refuse("a healer gives `first-aid` after a battle, and can `tend`"),
    }
}

pub fn tend(table: &mut Table, attempt: Attempt) -> Ruling {
    match table.encounter.rules.recovery {
        Recovery::Timed | Recovery::Simple | Recovery::Vitality => tending::begin(table, attempt),
        Recovery::OldSchool => old_school::recovery::tend(table, attempt.patient, attempt.medic),
    }
}

/// Whether this care is a Heal check at a declared level, with the healing chapter's DCs.
pub fn is_graded(rules: &Ruleset, care: Care) -> bool {
    match rules.recovery {
        _ if rules.criticals == Criticals::Physician && care == Care::FirstAid => false,
        Recovery::Timed | Recovery::Simple => true,
        Recovery::Vitality => care == Care::FirstAid,
        Recovery::OldSchool => false,
    }
}

/// Whether hit points come back by the night, as Pathfinder's do.
pub fn is_nightly(rules: &Ruleset) -> bool {
    matches!(rules.recovery, Recovery::Timed | Recovery::Simple)
}

/// What time heals where it is not [nightly](is_nightly).
pub fn natural(table: &mut Table, id: CreatureId, stretch: Stretch) -> Ruling {
    match table.encounter.rules.recovery {
        Recovery::Timed | Recovery::Simple => Ok(()),
        Recovery::Vitality => vitality::recovery::natural(table, id, stretch),
        Recovery::OldSchool => old_school::recovery::natural(table, id, stretch),
    }
}

/// As a fight ends.
pub fn after_fight(table: &mut Table, id: CreatureId) -> Ruling {
    match table.encounter.rules.recovery {
        Recovery::Vitality => vitality::recovery::after_fight(table, id),
        _ => Ok(()),
    }
}

/// Whether rest has something to heal that full hit points do not show.
pub fn lingers(figures: &Figures) -> bool {
    let wounded = figures.creature.status.toll.wound_points > 0;
    (wounded && figures.rules.recovery == Recovery::Vitality)
        || opposed::parts::can_heal(figures.creature)
}

/// The hit points that a day's ordinary rest restores, without a healer.
pub fn daily_hp(figures: &Figures) -> i32 {
    match figures.rules.recovery {
        Recovery::Vitality => vitality::recovery::daily_vitality(figures),
        _ => figures.level(),
    }
}
