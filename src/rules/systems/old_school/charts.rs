//! The charts for a natural 20 and a natural 1.

use crate::rules::combat::attack::fumbles::check_mishaps;
use serde::Deserialize;

use super::{OldSchool, TURN, ability_check, log, strikes};
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, ChartResult, CreatureId, Instant, Label, OldSchoolFact, Ongoing, Slug,
};
use crate::rules::combat::attack::fumbles::{self, Mishap};
use crate::rules::combat::attack::{Aftermath, Attempt, Extremity, Impact};
use crate::rules::combat::conditions;
use crate::rules::combat::effects::Cause;
use crate::rules::combat::system::{CriticalRules, FumbleRules, Landed};
use crate::rules::engine::assets::table;
use crate::rules::engine::catalog;
use crate::rules::engine::validate::{check_figures, check_sides};
use crate::rules::{Ruling, Table};

/// Rows, each with the highest face that gives it.
type RollChart<T> = Vec<(usize, T)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charts {
    pub critical: RollChart<ChartResult>,
    pub armed: RollChart<Mishap>,
    pub unarmed: RollChart<Mishap>,
    pub breakage: (Slug, i32),
}

table!(static CHARTS: Charts = "old-school/charts", |it| {
    it.critical.iter().try_for_each(|row| check_sides("critical", row.0))?;
    for (field, chart) in [("armed", &it.armed), ("unarmed", &it.unarmed)] {
        chart.iter().try_for_each(|row| check_sides(field, row.0))?;
        check_mishaps(chart.iter().map(|row| &row.1))?;
    }
    check_figures([it.breakage.1])
});

fn sides<T>(chart: &RollChart<T>) -> usize {
    chart.last().map_or(1, |row| row.0)
}

fn row<T>(chart: &RollChart<T>, face: usize) -> Option<&T> {
    chart.iter().find(|row| face <= row.0).map(|row| &row.1)
}

impl CriticalRules for OldSchool {
    fn multiplies(&self) -> bool {
        false
    }

    fn shape(&self, table: &mut Table, attempt: &Attempt, impact: &mut Impact) -> Ruling {
        let face = table.face(attempt.roller(), Label::Chart, sides(&CHARTS.critical))?;
        let critical = row(&CHARTS.critical, face).copied().unwrap_or(ChartResult::Normal);
        log(table, attempt.roller(), OldSchoolFact::Critical { face, result: critical });
        match critical {
            ChartResult::Normal => {}
            ChartResult::Doubled => impact.halves = 4,
            ChartResult::KnockOut => impact.aftermath = Some(Aftermath::KnockOut),
            ChartResult::Incapacitating => {
                impact.measure =
                    Extremity::Exactly(table.figures(attempt.target).hp().max(0) * 3 / 4);
                if impact.part.is_none() {
                    impact.part = strikes::locate(table, attempt.target)?;
                }
            }
        }
        Ok(())
    }

    fn follow(&self, table: &mut Table, attempt: &Attempt, landed: &Landed) -> Ruling {
        let id = attempt.target;
        if matches!(landed.impact.aftermath, Some(Aftermath::KnockOut))
            && !table[id].status.dead
            && !ability_check(table, id, Ability::Con)?
        {
            let time = TURN.several(table.roll(Some(id), Label::Duration, &Dice::d(3))?);
            conditions::inflict(table, id, Ongoing::named(Slug::new("unconscious")), Some(time));
        }
        Ok(())
    }
}

fn misses(attack: Option<&Attack>) -> &'static RollChart<Mishap> {
    let bare = |it: &Attack| it.is_natural() || catalog::is_called(it, "unarmed");
    if attack.is_some_and(bare) { &CHARTS.unarmed } else { &CHARTS.armed }
}

impl FumbleRules for OldSchool {
    fn mishaps(&self, attack: Option<&Attack>) -> Vec<&'static Mishap> {
        let chart = misses(attack);
        (1..=sides(chart)).filter_map(|face| row(chart, face)).collect()
    }

    fn roll(&self, table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<bool> {
        let attack = cause.attack;
        let (chart, (broken, save)) = (misses(attack), &CHARTS.breakage);
        let mishap = row(chart, table.face(id, Label::Fumble, sides(chart))?);
        let breaks = mishap.is_some_and(|it| it.1.contains(&Instant::Gain(broken.clone())));
        if let Some(magic) = attack.map(Attack::enhancement).filter(|&bonus| breaks && bonus > 0)
            && table.d20(id, Label::Save, magic, *save)?.beats(*save)
        {
            log(table, id, OldSchoolFact::WeaponHolds);
            return Ok(false);
        }
        fumbles::suffer(table, id, mishap, cause)
    }
}
