//! The Heal skill.

use super::bleeding;
use crate::dice::Dice;
use crate::model::{CreatureId, Figure, Healer, Label, Skill, Test};
use crate::rules::pathfinder::{checks, health};
use crate::rules::{Ruling, Table, refuse};

/// Who makes a Heal check.
#[derive(Clone, Copy)]
pub enum Medic {
    Creature(CreatureId),
    /// Somebody who is not in the encounter, with their bonus if it was given.
    Other(Option<i32>),
}

/// How far above the least DC the healer declares that they aim: 0 to 3, in steps of 5.
#[derive(Clone, Copy, Default)]
pub struct Level(usize);

impl Level {
    pub fn new(level: i32) -> Option<Self> {
        usize::try_from(level).ok().filter(|&level| level <= 3).map(Self)
    }

    fn dc(self) -> i32 {
        LEAST_DC + 5 * self.0 as i32
    }
}

const LEAST_DC: i32 = 15;

pub fn first_aid(table: &mut Table, patient: CreatureId, medic: Medic, level: Level) -> Ruling {
    let figures = table.figures(patient);
    let in_need = figures.is_sinking() || figures.is("shock") || bleeding::is_bleeding(&figures);
    if table[patient].status.dead || !in_need {
        let why =
            if table[patient].status.dead { "dead" } else { "not dying, bleeding or in shock" };
        return refuse(format!("{} is {why}", table[patient].name()));
    }
    let test = Test::Skill(Skill::Heal);
    let (roller, bonus) = match medic {
        Medic::Other(Some(bonus)) => (patient, bonus),
        Medic::Other(None) => (patient, table.ask_once(patient, Figure::Skill(Skill::Heal))?),
        Medic::Creature(id) if !table.figures(id).is_conscious() => {
            return refuse(format!(
                "{} is {}: name a healer with by=",
                table[id].name(),
                table.figures(id).state()
            ));
        }
        Medic::Creature(id) => (id, checks::bonus(table, id, test)?),
    };
    let checked = checks::check_with(table, roller, Label::Check, test, bonus, level.dc())?;
    if checked.roll.total() >= LEAST_DC {
        health::staunch(table, patient);
    }
    if checked.passed && level.0 > 0 {
        let healed = table.roll(Some(roller), Label::Healing, &Dice::d(2 * level.0 as u16))?;
        let deficit = (-table.figures(patient).hp()).max(0);
        health::heal(table, patient, deficit + healed, Healer::Care);
    }
    Ok(())
}
