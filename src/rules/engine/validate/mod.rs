//! Finds what is well-formed RON and still cannot be played: a die without sides, a figure that
//! would overflow, or a name that leads nowhere.

mod effects;
mod sheet;

use std::ops::RangeInclusive;

pub use effects::{check_condition, check_course, check_instant, check_lasting, check_stored};
pub use sheet::{check_attack, check_name, check_sheet, check_special};

use super::anatomy::Anatomy;
use crate::dice::LARGEST_FIGURE;
use crate::model::{Creature, Slug};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Flaw {
    pub message: String,
    /// Pieces of text that lead to the mistake in a file, each found after the one before.
    pub trail: Vec<String>,
}

pub type Checked = Result<(), Flaw>;

pub const ANY: RangeInclusive<i32> = -LARGEST_FIGURE..=LARGEST_FIGURE;
pub const NATURAL: RangeInclusive<i32> = 0..=LARGEST_FIGURE;
pub const POSITIVE: RangeInclusive<i32> = 1..=LARGEST_FIGURE;
pub const PERCENT: RangeInclusive<i32> = 0..=100;
/// For a figure that is multiplied by one of a creature's.
pub const FACTOR: RangeInclusive<i32> = -1_000..=1_000;

pub fn ensure(holds: bool, trail: &[&dyn ToString], message: impl FnOnce() -> String) -> Checked {
    let trail = || trail.iter().map(|piece| piece.to_string()).collect();
    if holds { Ok(()) } else { Err(Flaw { message: message(), trail: trail() }) }
}

pub fn within(
    field: &str,
    range: RangeInclusive<i32>,
    values: impl IntoIterator<Item = i32>,
) -> Checked {
    values.into_iter().try_for_each(|value| {
        ensure(range.contains(&value), &[&field], || {
            format!("{field} is {value}, and must be from {} to {}", range.start(), range.end())
        })
    })
}

/// Puts a creature's name before a flaw in it.
pub fn of_creature(name: &str, checked: Checked) -> Checked {
    checked.map_err(|flaw| Flaw {
        message: format!("{name}: {}", flaw.message),
        trail: [vec![format!("{name:?}")], flaw.trail].concat(),
    })
}

pub fn check_figures(figures: impl IntoIterator<Item = i32>) -> Checked {
    figures.into_iter().try_for_each(|figure| {
        ensure(ANY.contains(&figure), &[&figure], || {
            format!("{figure} is over the limit of {LARGEST_FIGURE}")
        })
    })
}

/// Checks each row of a table, and puts its name before a flaw in it.
pub fn each_row<N: ToString + Copy, T>(
    rows: impl IntoIterator<Item = (N, T)>,
    check: impl Fn(N, T) -> Checked,
) -> Checked {
    rows.into_iter().try_for_each(|(name, row)| {
        check(name, row).map_err(|Flaw { message, trail }| {
            let name = name.to_string();
            Flaw { message: format!("{name}: {message}"), trail: [vec![name], trail].concat() }
        })
    })
}

/// For the sides of the die that a table is rolled on.
pub fn check_sides(field: &str, sides: usize) -> Checked {
    ensure((1..=u16::MAX.into()).contains(&sides), &[&field], || {
        format!("{field} is rolled on with a d{sides}, and needs from 1 to {} rows", u16::MAX)
    })
}

/// For a place that the creature is hurt in.
pub fn check_part(creature: &Creature, part: &Slug) -> Checked {
    ensure(Anatomy::of(&creature.sheet.body).part(part).is_some(), &[&"status", part], || {
        format!("its {part} is wounded, and this body has no such part: mend that first")
    })
}
