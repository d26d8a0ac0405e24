//! Dice notation and rolling.

mod notation;

use std::fmt;

use rand::{Rng, RngExt};
use serde_with::{DeserializeFromStr, SerializeDisplay};

pub use notation::DiceError;

/// The most dice that one roll may hold.
pub const MOST_DICE: u32 = 1_000;
/// The largest figure anywhere in the program. It keeps all arithmetic on figures inside `i32`.
pub const LARGEST_FIGURE: i32 = 1_000_000;

/// The generator behind every roll. Unlike `StdRng`, a seed gives the same dice in every release.
pub type Generator = rand_pcg::Pcg32;

/// A sum of dice and a flat bonus, such as `2d6+1d4-1`. A bare number is a roll of no dice.
#[derive(Clone, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Dice {
    pools: Vec<Pool>,
    bonus: i32,
}

/// `count` dice of one kind. A negative count subtracts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pool {
    count: i32,
    sides: i32,
}

impl Dice {
    pub fn new(count: u16, sides: u16) -> Self {
        let pool = Pool { count: count.into(), sides: sides.max(1).into() };
        Self { pools: vec![pool], bonus: 0 }
    }

    pub fn d(sides: u16) -> Self {
        Self::new(1, sides)
    }

    pub fn flat(bonus: i32) -> Self {
        Self { pools: Vec::new(), bonus }
    }

    #[must_use]
    pub fn plus(mut self, bonus: i32) -> Self {
        self.bonus = self.bonus.saturating_add(bonus);
        self
    }

    /// The whole roll made `times` over, bonus included, as a critical hit rolls it.
    #[must_use]
    pub fn times(&self, times: i32) -> Self {
        let pools = self.pools.iter().map(|pool| Pool { count: pool.count * times, ..*pool });
        Self { pools: pools.collect(), bonus: self.bonus.saturating_mul(times) }
    }

    /// The dice alone. A bare number has none, and stays as it is.
    #[must_use]
    pub fn unmodified(self) -> Self {
        if self.pools.is_empty() { self } else { Self { bonus: 0, ..self } }
    }

    /// With this many more of its first kind of die.
    #[must_use]
    pub fn with_more(mut self, count: i32) -> Self {
        self.pools.iter_mut().take(1).for_each(|pool| pool.count += count);
        self
    }

    /// The sides of its first kind of die.
    pub fn sides(&self) -> Option<i32> {
        self.pools.first().map(|pool| pool.sides)
    }

    pub fn bonus(&self) -> i32 {
        self.bonus
    }

    /// How many dice hit the table.
    pub fn count(&self) -> u32 {
        self.pools.iter().map(|pool| pool.count.unsigned_abs()).sum()
    }

    pub fn min(&self) -> i32 {
        self.bonus + self.pools.iter().map(|p| p.count.min(p.count * p.sides)).sum::<i32>()
    }

    pub fn max(&self) -> i32 {
        self.bonus + self.max_dice()
    }

    /// The most that the dice alone can show.
    pub fn max_dice(&self) -> i32 {
        self.pools.iter().map(|p| p.count.max(p.count * p.sides)).sum()
    }

    /// The mean, rounded down as stat blocks round it.
    pub fn average(&self) -> i32 {
        (self.min() + self.max()).div_euclid(2)
    }

    /// Adds up the roll, taking each die's face from `face`, which is told the die's sides.
    pub fn total<E>(&self, mut face: impl FnMut(i32) -> Result<i32, E>) -> Result<i32, E> {
        let mut total = self.bonus;
        for pool in &self.pools {
            for _ in 0..pool.count.abs() {
                total += pool.count.signum() * face(pool.sides)?;
            }
        }
        Ok(total)
    }
}

/// One throw of a die with this many sides.
pub fn throw(generator: &mut impl Rng, sides: i32) -> i32 {
    generator.random_range(1..=sides)
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.pools.split_first() else {
            return write!(f, "{}", self.bonus);
        };
        write!(f, "{}d{}", first.count, first.sides)?;
        for pool in rest {
            write!(f, "{:+}d{}", pool.count, pool.sides)?;
        }
        if self.bonus != 0 {
            write!(f, "{:+}", self.bonus)?;
        }
        Ok(())
    }
}
