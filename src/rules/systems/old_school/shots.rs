//! Called shots: at a place, for a sure critical, and the four that wrestle for advantage.

use super::strikes::LOCATIONS;
use super::{OldSchool, ability_check, edition, score};
use crate::dice::Dice;
use crate::model::{Ability, Attack, Creature, Instant, Label, Note, Remark, Slug};
use crate::rules::combat::attack::called_shots::{Manner, Shot};
use crate::rules::combat::attack::{Attempt, Grade, Impact, Throw};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::stance;
use crate::rules::combat::system::ShotRules;
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum Stunt {
    #[strum(to_string = "{0}")]
    Place(&'static Slug),
    Critical,
    Disarm,
    Pin,
    Grab,
    ShieldRush,
}

impl ShotRules for OldSchool {
    fn shots(&self, _: &Creature, _: Manner) -> Vec<(Slug, Box<dyn Shot>)> {
        use Stunt::*;
        let all = LOCATIONS
            .iter()
            .map(|place| Place(&place.name))
            .chain([Critical, Disarm, Pin, Grab, ShieldRush]);
        all.map(|it| (it.name(), Box::new(it) as _)).collect()
    }
}

impl Shot for Stunt {
    fn name(&self) -> Slug {
        Slug::new(&self.to_string())
    }

    fn miss(&self, table: &mut Table, attempt: &Attempt) {
        if *self == Self::Grab {
            stance::open(table, attempt.target, attempt.attacker, true);
        }
    }

    fn grade(&self, table: &mut Table, attempt: &Attempt, throw: &Throw) -> Option<Grade<'_>> {
        Some(if *self == Self::Critical && attempt.can_wound(table) {
            throw.critical()
        } else {
            Grade::Normal
        })
    }

    fn shape(&self, impact: &mut Impact) {
        if let Self::Place(place) = self {
            impact.part = Some(Slug::clone(place));
        }
    }

    fn penalty(&self, _: Option<&Figures>, _: Option<&Attack>, _: &Figures) -> i32 {
        match self {
            Self::ShieldRush => 0,
            Self::Critical => -8,
            Self::Place(_) | Self::Disarm | Self::Pin | Self::Grab => -4,
        }
    }

    fn replace_blow(&self, table: &mut Table, attempt: &Attempt) -> Ruling<bool> {
        let (target, roller) = (attempt.target, Some(attempt.roller()));
        let gained = match self {
            Self::Place(_) | Self::Critical => return Ok(false),
            Self::Pin => "weapon-pinned",
            Self::Grab => "weapon-grabbed",
            Self::Disarm if ability_check(table, target, Ability::Str)? => return Ok(true),
            Self::Disarm => {
                let feet = table.roll(roller, Label::Chance, &Dice::new(2, 6))?;
                table.remark(target, Remark::WeaponLands(feet, None));
                "disarmed"
            }
            Self::ShieldRush => {
                let strength =
                    attempt.attacker.map(|id| score(table, id, Ability::Str)).transpose()?;
                let dice = Dice::d(3).plus(strength.flatten().map_or(0, edition::strength_damage));
                let amount = table.roll(roller, Label::Damage, &dice)?.max(1);
                damage::deal(
                    table,
                    target,
                    Blow { amount, notes: vec![Note::Rolled(dice)], ..Blow::default() },
                )?;
                if table[target].status.dead || ability_check(table, target, Ability::Str)? {
                    return Ok(true);
                }
                "prone"
            }
        };
        effects::happen(table, target, [&Instant::Gain(gained.into())], &Cause::default())?;
        Ok(true)
    }
}
