//! Rest, magic, and the cost of exertion with open wounds.

use super::Vitality;
use super::wound_points::{bleed, change};
use crate::model::{
    Ability, CreatureId, Duration, FactorLevel, Figure, Healer, Label, Recovery, Save, Slug, Test,
};
use crate::rules::combat::{checks, health};
use crate::rules::figures::Figures;
use crate::rules::recovery::heal_check::Treatment;
use crate::rules::recovery::system::{MendingRules, RecoveryRules};
use crate::rules::recovery::{Pause, Stretch, needs};
use crate::rules::{Ruling, Table, refuse};

const SHORT_REST: Duration = Duration::HOUR.times(3);
const LONG_REST: Duration = Duration::HOUR.times(6);
const EXERTION_DC: i32 = 20;
/// Failing the save against exertion by this much opens the wound.
const TEARS: i32 = 10;

/// Something that comes back after so much unbroken rest, or failing that after so much of any time.
#[derive(Clone, Copy)]
struct Cycle {
    resting: Duration,
    otherwise: Duration,
}

const VITALITY: Cycle = Cycle { resting: SHORT_REST, otherwise: LONG_REST };
const WOUNDS: Cycle = Cycle { resting: LONG_REST, otherwise: Duration::DAY };

impl Cycle {
    /// How often it comes round in each way. `kept` is the time since it last did.
    fn count(self, kept: &mut Option<Duration>, stretch: Stretch) -> (i32, i32) {
        let since = kept.unwrap_or_default();
        let (from, to) = (stretch.from.unbroken, stretch.to.unbroken);
        let rested =
            if stretch.is_rest() { to.whole(self.resting) - from.whole(self.resting) } else { 0 };
        // The slow way counts only up to the first quick one.
        let slow = match rested {
            0 => since + stretch.length(),
            _ => Duration((since + from.until_next(self.resting)).0 - 1),
        };
        let over = if rested == 0 { slow % self.otherwise } else { to % self.resting };
        *kept = Some(over).filter(|it| it.0 > 0);
        (rested as i32, slow.whole(self.otherwise) as i32)
    }

    fn next(self, since: Option<Duration>, pause: Pause) -> Duration {
        pause
            .unbroken
            .until_next(self.resting)
            .min(since.unwrap_or_default().until_next(self.otherwise))
    }
}

/// Every kind of healing takes the patient's Con modifier, and heals at least a point.
pub fn with_con(table: &mut Table, id: CreatureId, points: i32) -> Ruling<i32> {
    table.need(id, Figure::Score(Ability::Con))?;
    Ok((points + table.figures(id).modifier(Ability::Con)).max(1))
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

    fn natural(&self, table: &mut Table, id: CreatureId, stretch: Stretch) -> Ruling {
        if !needs::lacks_hit_points(&table.figures(id)) {
            return Ok(());
        }
        let (rested, waited) = VITALITY.count(&mut table.status(id).vitality.idle, stretch);
        if rested + waited > 0 {
            table.assume(id, Figure::Level);
            let each = with_con(table, id, table.figures(id).level())?;
            health::heal(table, id, each.saturating_mul(rested + waited), Healer::Rest);
        }
        if !needs::lacks_hit_points(&table.figures(id)) {
            table.status(id).vitality.idle = None;
        }
        Ok(())
    }

    /// Melee is strenuous, for one who went on with it while wounded.
    fn after_fight(&self, table: &mut Table, id: CreatureId) -> Ruling {
        super::sparring::end_bout(table, id);
        table.status(id).vitality.idle = None;
        if table[id].status.turn.exerted && is_spared(table, id).is_none() {
            exert(table, id)?;
        }
        Ok(())
    }
}

/// Wound Points heal, and are treated, in the same way under any rules.
impl MendingRules for Vitality {
    fn passed(&self, table: &mut Table, id: CreatureId, stretch: Stretch) -> Ruling {
        let wounded = table[id].status.vitality.wound_points > 0;
        if !stretch.heals || !(wounded || table.encounter.rules.recovery == Recovery::Vitality) {
            return Ok(());
        }
        if wounded {
            let (rested, waited) = WOUNDS.count(&mut table.status(id).vitality.unmended, stretch);
            let each = if rested > 0 { with_con(table, id, 1)? } else { 0 };
            change(table, id, -each.saturating_mul(rested).saturating_add(waited));
        }
        let unbroken = stretch.to.unbroken;
        if stretch.is_rest() && unbroken >= LONG_REST {
            table.status(id).vitality.rested = Some(table.encounter.clock);
            if unbroken % LONG_REST == Duration::default() {
                super::care::attend(table, id)?;
            }
        }
        Ok(())
    }

    fn lingers(&self, figures: &Figures) -> bool {
        figures.creature.status.vitality.wound_points > 0
    }

    fn next_gain(&self, figures: &Figures, pause: Pause) -> Option<Duration> {
        let harm = figures.creature.status.vitality;
        let worn = figures.rules.recovery == Recovery::Vitality && needs::lacks_hit_points(figures);
        let vitality = worn.then(|| VITALITY.next(harm.idle, pause));
        vitality
            .into_iter()
            .chain(self.lingers(figures).then(|| WOUNDS.next(harm.unmended, pause)))
            .min()
    }

    fn care_for(
        &self,
        table: &mut Table,
        treatment: Treatment,
        wound: Option<&Slug>,
        _: bool,
    ) -> Ruling<bool> {
        let is_ours = self.lingers(&table.figures(treatment.patient))
            && wound.is_none()
            && treatment.level == FactorLevel::default();
        if is_ours {
            super::care::treat(table, treatment)?;
        }
        Ok(is_ours)
    }
}
