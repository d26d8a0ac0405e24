//! The attack roll itself, as every system starts from it.

use super::{Attempt, Grade};
use crate::model::{D20, Fact, Label, ToHit, Versus};
use crate::rules::{Ruling, Table};

#[derive(Clone, Copy)]
pub enum Roll {
    /// Rolled here, with this bonus.
    Bonus(i32),
    /// A player's total.
    Total(i32),
    /// A player's total for a critical that they have already confirmed.
    Confirmed(i32),
    /// A swarm needs no roll.
    Automatic,
}

impl Roll {
    pub(super) fn plus(self, more: i32) -> Self {
        match self {
            Self::Bonus(bonus) => Self::Bonus(bonus + more),
            Self::Total(total) => Self::Total(total + more),
            Self::Confirmed(total) => Self::Confirmed(total + more),
            Self::Automatic => Self::Automatic,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Throw {
    pub roll: ToHit,
    /// With all that was added after the roll.
    pub total: i32,
    /// The total that hits.
    pub against: i32,
    pub versus: Versus,
    /// Whether it hits, where the total does not decide that.
    pub sure: Option<bool>,
    /// It does its most damage, without a roll.
    pub maximal: bool,
    /// It would be a critical but for the target's immunity, so the weapon's magic still goes off.
    pub bursts: bool,
    /// The THAC0 that `against` was worked out from.
    pub thac0: Option<i32>,
    pub leeway: i32,
}

impl Throw {
    pub fn face(&self) -> Option<i32> {
        if let ToHit::Rolled(d20) = self.roll { Some(d20.face) } else { None }
    }

    pub fn lands(&self) -> bool {
        self.sure.unwrap_or(self.total.saturating_add(self.leeway) >= self.against)
    }

    /// It lands only by a called shot's leeway.
    pub fn glances(&self) -> bool {
        self.sure.is_none() && self.total < self.against
    }

    pub fn critical(&self) -> Grade<'static> {
        let margin = self.total.saturating_sub(self.against);
        Grade::Critical { margin, twenty: self.face() == Some(20) }
    }
}

impl Attempt<'_> {
    /// Rolls the d20, on which a 1 misses and a 20 hits. A defender may yet roll what it is `against`.
    pub fn throw(&self, table: &mut Table, roll: Roll, against: Option<i32>) -> Ruling<Throw> {
        let (roll, total, sure) = match roll {
            Roll::Bonus(bonus) => {
                let d20 = table.aiming(self.purpose(), |table| match against {
                    Some(against) => table.d20(self.roller(), Label::Attack, bonus, against),
                    None => Ok(D20 {
                        face: table.face(self.roller(), Label::Attack, 20)? as i32,
                        bonus,
                    }),
                })?;
                let sure = matches!(d20.face, 1 | 20).then_some(d20.face == 20);
                (ToHit::Rolled(d20), d20.total(), sure)
            }
            Roll::Total(total) => (ToHit::Announced(total), total, None),
            Roll::Confirmed(total) => (ToHit::Announced(total), total, Some(true)),
            Roll::Automatic => (ToHit::Automatic, 0, Some(true)),
        };
        let (against, leeway) = (against.unwrap_or(0), self.call.leeway);
        Ok(Throw {
            roll,
            total,
            against,
            versus: Versus::Ac,
            sure,
            maximal: false,
            bursts: false,
            thac0: None,
            leeway,
        })
    }

    pub fn tell(&self, table: &mut Table, throw: &Throw) {
        let &Throw { roll, against, thac0, versus, .. } = throw;
        let weapon = Some(self.attack.name.clone()).filter(|name| !name.is_empty());
        let ac = thac0.map_or(against, |thac0| thac0 - against);
        let fact = Fact::Attacked { weapon, roll, ac, hit: throw.lands(), thac0, versus };
        table.log_between(self.attacker, self.target, fact);
    }

    pub fn throw_and_tell(&self, table: &mut Table, roll: Roll, against: i32) -> Ruling<Throw> {
        let throw = self.throw(table, roll, Some(against))?;
        self.tell(table, &throw);
        Ok(throw)
    }
}
