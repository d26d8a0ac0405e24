//! Rest, magic, and the cost of exertion with open wounds.

use super::Vitality;
use super::wound_points::{bleed, change};
use crate::model::{Ability, CreatureId, Duration, Figure, Healer, Label, Save, Slug, Test};
use crate::rules::combat::{checks, health};
use crate::rules::figures::Figures;
use crate::rules::recovery::heal_check::Treatment;
use crate::rules::recovery::system::RecoveryRules;
use crate::rules::recovery::{Activity, Stretch};
use crate::rules::{Ruling, Table, refuse};

const SHORT_REST: Duration = Duration::HOUR.times(3);
const LONG_REST: Duration = Duration::HOUR.times(6);
const EXERTION_DC: i32 = 20;
/// Failing the save against exertion by this much opens the wound.
const TEARS: i32 = 10;

/// Every kind of healing takes the patient's Con modifier, and heals at least a point.
pub fn with_con(table: &mut Table, id: CreatureId, points: i32) -> Ruling<i32> {
    table.need(id, Figure::Score(Ability::Con))?;
    Ok((points + table.figures(id).modifier(Ability::Con)).max(1))
}

/// The unbroken rest that heals all of its Wound Points.
pub fn rest_for_wounds(figures: &Figures) -> Duration {
    let each = (1 + figures.modifier(Ability::Con)).max(1).unsigned_abs();
    LONG_REST
        .times(figures.creature.status.vitality.wound_points.unsigned_abs().div_ceil(each).into())
}

/// Why exertion calls for no save.
fn is_spared(table: &Table, id: CreatureId) -> Option<&'static str> {
    let status = &table[id].status;
    let lately = status.vitality.strained.is_some_and(|at| table.encounter.clock - at < LONG_REST);
    let reasons = [
        (status.dead, "is dead"),
        (status.vitality.wound_points == 0, "has no Wound Points"),
        (!table.figures(id).has_con(), "does not tire"),
        (lately, "has made that save within six hours"),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

/// The save for six hours that have had very strenuous activity in them.
pub fn exert(table: &mut Table, id: CreatureId) -> Ruling {
    if let Some(reason) = is_spared(table, id) {
        return refuse(format!("{} {reason}", table[id].name()));
    }
    table.status(id).vitality.strained = Some(table.encounter.clock);
    let test = Test::Save(Save::Fort);
    let bonus = checks::bonus(table, id, test)? + super::hindrance(table, id, true);
    let checked = checks::check_with(table, id, Label::Save, test, bonus, EXERTION_DC)?;
    if !checked.passed {
        let total = change(table, id, 1);
        if checked.roll.total() <= EXERTION_DC - TEARS {
            bleed(table, id, total);
        }
        health::settle(table, id);
    }
    Ok(())
}

impl RecoveryRules for Vitality {
    fn care(&self, table: &mut Table, treatment: Treatment, _: Option<&Slug>, _: bool) -> Ruling {
        super::care::treat(table, treatment)
    }

    fn is_nightly(&self) -> bool {
        false
    }

    fn lingers(&self, figures: &Figures) -> bool {
        figures.creature.status.vitality.wound_points > 0 || figures.creature.wants_healing()
    }

    fn daily_hp(&self, figures: &Figures) -> i32 {
        let each = (figures.level() + figures.modifier(Ability::Con)).max(1);
        each * Duration::DAY.whole(SHORT_REST) as i32
    }

    fn natural(&self, table: &mut Table, id: CreatureId, stretch: Stretch) -> Ruling {
        let resting = stretch.activity != Activity::Waiting;
        let (spells, nights) = match resting {
            true => (stretch.count(SHORT_REST), stretch.count(LONG_REST)),
            false => (stretch.count(LONG_REST), stretch.count(Duration::DAY)),
        };
        if spells > 0 && table[id].status.hp < table.figures(id).whole_hp() {
            table.assume(id, Figure::Level);
            let each = with_con(table, id, table.figures(id).level())?;
            health::heal(table, id, each.saturating_mul(spells), Healer::Rest);
        }
        if nights > 0 && table[id].status.vitality.wound_points > 0 {
            let each = if resting { with_con(table, id, 1)? } else { 1 };
            change(table, id, -each.saturating_mul(nights));
        }
        if resting && stretch.to >= LONG_REST {
            table.status(id).vitality.rested = Some(table.encounter.clock);
        }
        if resting && stretch.count(Duration::DAY) > 0 {
            super::care::attend(table, id)?;
        }
        Ok(())
    }

    /// A spell heals a Wound Point for each of its dice. A bare amount is taken for so many d8s.
    fn magic(&self, table: &mut Table, id: CreatureId, amount: i32, dice: u32) {
        health::heal(table, id, amount, Healer::Magic);
        if amount > 0 {
            let dice = if dice == 0 { (amount / 8).max(1) } else { dice as i32 };
            let points = dice + table.figures(id).modifier(Ability::Con);
            change(table, id, -points.max(1));
        }
    }

    /// Melee is strenuous, for one who went on with it while wounded.
    fn after_fight(&self, table: &mut Table, id: CreatureId) -> Ruling {
        super::sparring::end_bout(table, id);
        if table[id].status.turn.exerted && is_spared(table, id).is_none() {
            exert(table, id)?;
        }
        Ok(())
    }
}
