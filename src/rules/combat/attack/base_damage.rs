//! The most that a weapon's dice can show.

use crate::model::{CreatureId, Figure};
use crate::rules::engine::{Ruling, Table};

/// What shock and some fumbles cost. It is seldom needed, so it is asked for only then.
#[derive(Clone, Copy)]
pub enum Base {
    Known(i32),
    /// To be found from this attacker, if there is one.
    Unknown(Option<CreatureId>),
}

impl Default for Base {
    fn default() -> Self {
        Self::Known(0)
    }
}

impl Base {
    /// Whether it can be had without a question.
    pub fn is_known(self, table: &Table) -> bool {
        match self {
            Self::Known(_) => true,
            Self::Unknown(attacker) => {
                attacker.is_some_and(|id| table[id].sheet.base_damage.is_some())
            }
        }
    }

    pub fn resolve(self, table: &mut Table, victim: CreatureId) -> Ruling<i32> {
        let attacker = match self {
            Self::Known(base) => return Ok(base),
            Self::Unknown(None) => {
                return table.ask_once(victim, "The attacker", Figure::BaseDamage);
            }
            Self::Unknown(Some(attacker)) => attacker,
        };
        let sheet = &table[attacker].sheet;
        let weapon = sheet.attacks.iter().find_map(|attack| attack.damage.as_ref());
        if let Some(base) = sheet.base_damage.or(weapon.map(|dice| dice.max_dice())) {
            return Ok(base);
        }
        table.need(attacker, Figure::BaseDamage)?;
        Ok(table[attacker].sheet.figure(Figure::BaseDamage))
    }
}
