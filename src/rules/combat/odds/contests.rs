//! The chances of a maneuver, of keeping a hold and of breaking one, which need no dice followed.

use rand::SeedableRng;

use crate::dice::Generator;
use crate::model::{AttackKind, CreatureId, D20, Encounter, Hold, Maneuver};
use crate::rules::combat::attack::situation::{Sides, Situation};
use crate::rules::combat::holds;
use crate::rules::combat::maneuvers::{self, Bid};
use crate::rules::engine::{Roller, Table};
use crate::rules::figures::Figures;

/// A d20 and `bonus` against a CMD.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contest {
    pub bonus: i32,
    pub against: i32,
    /// From 0 to 1.
    pub chance: f64,
    /// One of the two figures is on no sheet, and has been worked out from what is.
    pub is_guess: bool,
}

impl Contest {
    fn of(encounter: &Encounter, bid: &Bid) -> Self {
        let (bonus, against) = (bid.bonus_in(encounter), bid.against_in(encounter));
        let chance = if bid.is_sure(encounter) { 1.0 } else { D20::chance(bonus, against, true) };
        let is_guess =
            encounter[bid.by].sheet.cmb.is_none() || encounter[bid.target].sheet.cmd.is_none();
        Self { bonus, against, chance, is_guess }
    }
}

/// The chance of a maneuver, with any miss chance, or else why it cannot be tried.
pub fn maneuver(
    encounter: &Encounter,
    by: CreatureId,
    target: CreatureId,
    kind: Maneuver,
) -> Result<Contest, String> {
    maneuvers::bar(encounter, by, target, kind).map_or(Ok(()), Err)?;
    let contest = Contest::of(encounter, &maneuvers::bid(encounter, by, target, kind));
    let table = Table::new(encounter, Roller::new(&mut Generator::seed_from_u64(0), None));
    let sides = Sides { attacker: Some(by), target, kind: AttackKind::Melee };
    let misses = f64::from(Situation::default().miss_chance(&table, sides, None).min(100)) / 100.0;
    let tries = 1 + i32::from(encounter[by].sheet.has("blind-fight"));
    Ok(Contest { chance: contest.chance * (1.0 - misses.powi(tries)), ..contest })
}

/// The chance of one check to keep this hold of the holder's.
pub fn maintain(encounter: &Encounter, holder: CreatureId, hold: &Hold) -> Option<Contest> {
    encounter.creature(hold.other).filter(|_| !hold.grip.is_inside())?;
    Some(Contest::of(encounter, &holds::keeping_bid(holder, hold)))
}

/// The chance of breaking this hold on the creature, by the better of CMB and Escape Artist.
pub fn escape(encounter: &Encounter, id: CreatureId, hold: &Hold) -> Option<Contest> {
    encounter.creature(hold.other)?;
    let contest = Contest::of(encounter, &holds::escape_bid(id, hold.other));
    let skill = holds::escape_skill(&Figures::of(&encounter[id], &encounter.rules));
    Some(match skill.filter(|&it| it > contest.bonus && contest.chance < 1.0) {
        Some(bonus) => {
            Contest { bonus, chance: D20::chance(bonus, contest.against, false), ..contest }
        }
        None => contest,
    })
}
