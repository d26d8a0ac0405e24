//! How the log writes a roll, and a figure that changes.

use crate::model::{D20, Shift, ToHit};

pub fn sum(roll: D20) -> String {
    format!("{}{:+} = {}", roll.face, roll.bonus, roll.total())
}

/// `14+3 = 17 vs AC 15`. What it is `against` is left out where there was no roll.
pub fn to_hit(roll: ToHit, against: &str) -> String {
    match roll {
        ToHit::Rolled(roll) => sum(roll) + against,
        ToHit::Announced(total) => format!("{total}{against}"),
        ToHit::Automatic => "no roll".into(),
    }
}

/// `14+3 = 17 vs DC 15, made`.
pub fn against_dc(roll: D20, dc: i32, passed: bool) -> String {
    format!("{} vs DC {dc}, {}", sum(roll), verdict(passed))
}

pub fn shift(Shift(before, after): Shift) -> String {
    format!("{before} → {after}")
}

pub fn verdict(passed: bool) -> &'static str {
    if passed { "made" } else { "failed" }
}
