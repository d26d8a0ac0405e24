//! Dice notation and rolling.

mod chances;
mod notation;

use std::fmt;
use std::ops::RangeInclusive;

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
    /// The highest face.
    sides: i32,
    die: DieKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DieKind {
    /// Numbered from 1.
    Plain,
    /// A d0N: numbered from 0, and its highest face adds another throw.
    Open,
    /// A d0N that is thrown once.
    Closed,
}

impl Pool {
    fn lowest_face(self) -> i32 {
        (self.die == DieKind::Plain).into()
    }

    /// What the pool adds with every die on its lowest face, and on its highest.
    fn ends(self) -> (i32, i32) {
        (self.count * self.lowest_face(), self.count * self.sides)
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)?;
        write!(f, "d{}{}", if self.die == DieKind::Plain { "" } else { "0" }, self.sides)
    }
}

impl Dice {
    pub fn new(count: u16, sides: u16) -> Self {
        let pool = Pool { count: count.into(), sides: sides.max(1).into(), die: DieKind::Plain };
        Self { pools: vec![pool], bonus: 0 }
    }

    /// Open-ended dice, numbered from 0 to `top`.
    pub fn open(count: u16, top: u16) -> Self {
        let pool = Pool { count: count.into(), sides: top.max(1).into(), die: DieKind::Open };
        Self { pools: vec![pool], bonus: 0 }
    }

    /// Whether it has a die that can explode, so that it can pass its [`Self::max`].
    pub fn is_open(&self) -> bool {
        self.pools.iter().any(|pool| pool.die == DieKind::Open)
    }

    /// The same dice, none of which explodes: for a rule that decides that itself.
    #[must_use]
    pub fn closed(mut self) -> Self {
        let open = self.pools.iter_mut().filter(|pool| pool.die == DieKind::Open);
        open.for_each(|pool| pool.die = DieKind::Closed);
        self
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
        let pools =
            self.pools.iter().map(|pool| Pool { count: pool.count.saturating_mul(times), ..*pool });
        Self { pools: pools.collect(), bonus: self.bonus.saturating_mul(times) }
    }

    /// Both rolls as one. Dice and figures beyond the limits are left out.
    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        for pool in &other.pools {
            let room =
                (MOST_DICE.saturating_sub(self.count()) as i32).min(LARGEST_FIGURE / pool.sides);
            let pool = Pool { count: pool.count.clamp(-room, room), ..*pool };
            let is_like = |own: &&mut Pool| {
                (own.sides, own.die, own.count < 0) == (pool.sides, pool.die, pool.count < 0)
            };
            match self.pools.iter_mut().find(is_like) {
                Some(own) => own.count += pool.count,
                None => self.pools.extend((pool.count != 0).then_some(pool)),
            }
        }
        self.plus(other.bonus.clamp(-LARGEST_FIGURE, LARGEST_FIGURE))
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
        self.bonus + self.pools.iter().map(|it| it.ends().0.min(it.ends().1)).sum::<i32>()
    }

    pub fn max(&self) -> i32 {
        self.bonus + self.max_dice()
    }

    /// The most that the dice alone can show, before any explodes.
    pub fn max_dice(&self) -> i32 {
        self.pools.iter().map(|it| it.ends().0.max(it.ends().1)).sum()
    }

    /// The mean, rounded down as stat blocks round it.
    pub fn average(&self) -> i32 {
        // Exploding adds half a point a die.
        let open = self.pools.iter().filter(|it| it.die == DieKind::Open).map(|it| it.count);
        (self.min() + self.max() + open.sum::<i32>()).div_euclid(2)
    }

    /// Adds up the roll, taking each throw from `face`, which is told what the die can show.
    pub fn total<E>(
        &self,
        mut face: impl FnMut(RangeInclusive<i32>) -> Result<i32, E>,
    ) -> Result<i32, E> {
        let (mut total, mut exploded) = (self.bonus, 0);
        for pool in &self.pools {
            let mut throws = pool.count.abs();
            while throws > 0 {
                let shown = face(pool.lowest_face()..=pool.sides)?;
                total += pool.count.signum() * shown;
                // The limit on figures ends a run of explosions before it can overflow.
                if pool.die == DieKind::Open && shown == pool.sides && exploded < LARGEST_FIGURE {
                    exploded += shown;
                } else {
                    throws -= 1;
                }
            }
        }
        Ok(total)
    }
}

/// One throw of a die with these faces.
pub fn throw(generator: &mut impl Rng, faces: RangeInclusive<i32>) -> i32 {
    generator.random_range(faces)
}

impl From<i32> for Dice {
    fn from(bonus: i32) -> Self {
        Self::flat(bonus)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.pools.split_first() else {
            return write!(f, "{}", self.bonus);
        };
        write!(f, "{first}")?;
        for pool in rest {
            write!(f, "{pool:+}")?;
        }
        if self.bonus != 0 {
            write!(f, "{:+}", self.bonus)?;
        }
        Ok(())
    }
}
