//! Bouts in which nobody is meant to be hurt: full contact, medium contact and first touch.

use super::log;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Ability, CreatureId, Figure, Healer, Label, Ongoing, Slug, Sparring, Test, VitalityFact,
};
use crate::rules::combat::attack::{Attempt, Impact};
use crate::rules::combat::damage::{self, Blow, Depth};
use crate::rules::combat::{checks, conditions, health};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table, refuse};

/// Of the check to win back a point of advantage.
const RECOVERY_DC: i32 = 10;

/// Pulled blows do less.
pub fn shape(table: &Table, attempt: &Attempt, impact: &mut Impact) {
    impact.dice = match table.encounter.rules.sparring {
        Sparring::Off | Sparring::Full => return,
        Sparring::Medium => Some(Dice::d(4)),
        Sparring::Touch => attempt.attack.damage.clone().map(Dice::unmodified),
    };
}

pub fn take(table: &mut Table, id: CreatureId, blow: &Blow, left: i32) -> Ruling {
    let (hp, rules) = (table.figures(id).hp().max(0), &table.encounter.rules);
    let (bout, round, lost) = (rules.sparring, rules.round(), left.min(hp));
    damage::tally(table, id, blow, lost)?;
    let lasting = |table: &mut Table, name, rounds: i32| {
        let time = round.times(rounds.unsigned_abs().into());
        conditions::impose(table, id, Ongoing::named(Slug::new(name)), Some(time));
    };
    match bout {
        Sparring::Full if left > hp => lasting(table, "unconscious", left - hp),
        Sparring::Medium if left >= hp.max(1) => lasting(table, "staggered", 1),
        Sparring::Touch => {
            let toll = &mut table.status(id).vitality;
            toll.advantage = (toll.advantage + lost).min(LARGEST_FIGURE);
            if left >= hp.max(1) || blow.depth != Depth::Surface {
                log(table, id, VitalityFact::Touched);
                end_bout(table, id);
            }
        }
        _ => {}
    }
    Ok(())
}

fn win_back(table: &mut Table, id: CreatureId, points: i32) {
    let points = points.min(table[id].status.vitality.advantage);
    if points > 0 && !table[id].status.dead {
        table.status(id).vitality.advantage -= points;
        health::heal(table, id, points, Healer::Rest);
    }
}

/// Advantage is no real damage, and goes with the bout.
pub fn end_bout(table: &mut Table, id: CreatureId) {
    win_back(table, id, i32::MAX);
}

/// Medium contact has worn it out, and it is about to get a point back.
pub fn is_catching_breath(figures: &Figures) -> bool {
    let mut ongoing = figures.creature.status.ongoing.iter();
    figures.rules.sparring == Sparring::Medium
        && !ongoing.any(|it| it.name == *"staggered" && it.until.is_some())
        && figures.hp() == 0
        && figures.max_hp().value() > 0
        && figures.is_conscious()
}

pub fn upkeep(table: &mut Table, id: CreatureId) -> Ruling {
    if is_catching_breath(&table.figures(id)) {
        health::heal(table, id, 1, Healer::Rest);
    }
    if table[id].status.vitality.advantage == 0 {
        return Ok(());
    }
    // Taking 10 is never worse than the roll for one with a bonus.
    let test = Test::Ability(Ability::Con);
    let points = match checks::bonus(table, id, test)? {
        bonus @ 1.. => bonus,
        _ => checks::check(table, id, Label::Contest, test, RECOVERY_DC)?.into(),
    };
    win_back(table, id, points);
    Ok(())
}

/// A full round spent on winning back advantage.
pub fn breathe(table: &mut Table, id: CreatureId) -> Ruling {
    if table[id].status.vitality.advantage == 0 {
        return refuse(format!("nobody has any advantage over {}", table[id].name()));
    }
    table.need(id, Figure::Level)?;
    let points = super::recovery::with_con(table, id, table.figures(id).level())?;
    log(table, id, VitalityFact::Breather);
    win_back(table, id, points);
    Ok(())
}
