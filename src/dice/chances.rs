//! The chance of each total that a roll can make.

use std::iter::successors;

use super::{Dice, DieKind, Pool};

/// An open-ended roll is followed until less than this much of its chance lies beyond.
const TAIL: f64 = 1e-4;
/// A chance that is lost in the rounding of the others. Dropping these keeps a large pool quick.
const NEGLIGIBLE: f64 = 1e-15;

/// The chances of `lowest` and of each total above it in turn.
struct Spread {
    lowest: i32,
    chances: Vec<f64>,
}

impl Spread {
    fn negate(&mut self) {
        self.lowest = 1 - self.lowest - self.chances.len() as i32;
        self.chances.reverse();
    }

    /// Adds one die of the pool's kind.
    fn add(&mut self, pool: Pool) {
        let faces = (pool.sides - pool.lowest_face() + 1) as usize;
        // The highest face of an open die ends no throw.
        let ends = faces - usize::from(pool.die == DieKind::Open);
        let (old, mut window, mut new) = (&self.chances, 0.0, Vec::new());
        let at = |chances: &[f64], index: Option<usize>| {
            index.and_then(|index| chances.get(index)).copied().unwrap_or(0.0)
        };
        for index in 0..old.len() + ends - 1 {
            window += at(old, Some(index)) - at(old, index.checked_sub(ends));
            new.push(window / faces as f64);
        }
        if pool.die == DieKind::Open {
            let chances = successors(Some(1.0), |chance| Some(chance / faces as f64)).skip(1);
            let explosions = chances.take_while(|&chance| chance >= NEGLIGIBLE).count();
            new.resize(new.len() + explosions * ends, 0.0);
            for index in ends..new.len() {
                new[index] += new[index - ends] / faces as f64;
            }
        }
        let counts = |chance: &f64| *chance >= NEGLIGIBLE;
        new.truncate(new.iter().rposition(counts).map_or(0, |last| last + 1));
        let first = new.iter().position(counts).unwrap_or(0);
        self.lowest += pool.lowest_face() + first as i32;
        self.chances = new.split_off(first);
    }

    /// Folds the highest totals into one, while they are less likely together than [`TAIL`].
    fn cut_tail(&mut self) {
        let mut cut = 0.0;
        while let Some(chance) = self.chances.pop_if(|chance| cut + *chance < TAIL) {
            cut += chance;
        }
        self.chances.iter_mut().rev().take(1).for_each(|chance| *chance += cut);
    }
}

impl Dice {
    /// Each total, from the lowest, with its chance. The chances add up to 1.
    pub fn distribution(&self) -> Vec<(i32, f64)> {
        let mut spread = Spread { lowest: self.bonus, chances: vec![1.0] };
        for &pool in &self.pools {
            if pool.count < 0 {
                spread.negate();
            }
            (0..pool.count.abs()).for_each(|_| spread.add(pool));
            if pool.die == DieKind::Open {
                spread.cut_tail();
            }
            if pool.count < 0 {
                spread.negate();
            }
        }
        (spread.lowest..).zip(spread.chances).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(text: &str) -> Dice {
        text.parse().unwrap()
    }

    #[test]
    fn gives_each_total_its_chance() {
        for (roll, total, chance) in [
            (dice("7"), 7, 1.0),
            (dice("2d6+3"), 10, 6.0 / 36.0),
            (dice("1d8-1d4"), -3, 1.0 / 32.0),
            (dice("1d05"), 0, 1.0 / 6.0),
            (dice("1d05"), 5, 1.0 / 36.0),
            (dice("1d05").closed(), 5, 1.0 / 6.0),
            (dice("2-1d05"), -9, 1.0 / 216.0),
            (dice("2d05"), 5, 4.0 / 36.0 + 2.0 / 216.0),
        ] {
            let all = roll.distribution();
            let found = all.iter().find(|it| it.0 == total).unwrap().1;
            assert!((found - chance).abs() < 1e-9, "{roll} makes {total} with {found}");
            assert!((all.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9, "{roll}");
        }
    }

    #[test]
    fn cuts_an_open_tail_where_little_is_left() {
        assert_eq!(dice("1d05").distribution().last().map(|it| it.0), Some(26));
    }

    #[test]
    fn each_highest_face_adds_a_throw() {
        let add_up = |dice: Dice, faces: &[i32]| {
            let mut faces = faces.iter().copied();
            (dice.total(|_| faces.next().ok_or(())), faces.len())
        };
        assert_eq!(add_up(dice("3d05"), &[1, 2, 5, 5, 0]), (Ok(13), 0));
        assert_eq!(add_up(dice("3d05"), &[3, 5, 5, 1, 2]), (Ok(16), 0));
        assert_eq!(add_up(dice("1d05").closed(), &[5, 5]), (Ok(5), 1));
        assert!(dice("1d01").total(|faces| Ok::<_, ()>(*faces.end())).is_ok());
    }
}
