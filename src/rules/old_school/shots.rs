//! Called shots: at a place, for a sure critical, and the four that wrestle for advantage.

use super::ability_check;
use super::strikes::LOCATIONS;
use crate::dice::Dice;
use crate::model::{Ability, Fact, Label, Ongoing, Slug};
use crate::rules::pathfinder::attack::Clash;
use crate::rules::pathfinder::conditions;
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::{Ruling, Table};

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Shot {
    #[strum(to_string = "{0}")]
    Place(&'static Slug),
    Critical,
    Disarm,
    Pin,
    Grab,
    ShieldRush,
}

pub fn all() -> impl Iterator<Item = Shot> {
    use Shot::*;
    let places = LOCATIONS.iter().map(|place| Place(&place.name));
    places.chain([Critical, Disarm, Pin, Grab, ShieldRush])
}

impl Shot {
    pub fn penalty(self) -> i32 {
        match self {
            Self::ShieldRush => 0,
            Self::Critical => -8,
            Self::Place(_) | Self::Disarm | Self::Pin | Self::Grab => -4,
        }
    }

    /// Does what a shot that hits does in place of the weapon's damage, and says whether it is one.
    pub fn wrestle(self, table: &mut Table, clash: &Clash) -> Ruling<bool> {
        let (target, roller) = (clash.target, Some(clash.roller()));
        let gained = match self {
            Self::Place(_) | Self::Critical => return Ok(false),
            Self::Pin => "weapon-pinned",
            Self::Grab => "weapon-grabbed",
            Self::Disarm if ability_check(table, target, Ability::Str)? => return Ok(true),
            Self::Disarm => {
                let feet = table.roll(roller, Label::Chance, &Dice::new(2, 6))?;
                let text = format!("its weapon flies {feet} ft.");
                table.log(target, Fact::Reminder { source: "disarm".into(), text });
                "disarmed"
            }
            Self::ShieldRush => {
                let strength =
                    clash.attacker.map_or(0, |id| table.figures(id).modifier(Ability::Str));
                let dice = Dice::d(3).plus(strength);
                let amount = table.roll(roller, Label::Damage, &dice)?.max(1);
                damage::deal(table, target, Blow::exactly(amount, &dice.to_string()))?;
                if table[target].status.dead || ability_check(table, target, Ability::Str)? {
                    return Ok(true);
                }
                "prone"
            }
        };
        conditions::inflict(table, target, Ongoing::named(Slug::new(gained)), None);
        Ok(true)
    }
}
