//! The charts for a natural 20 and a natural 1.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{TURN, ability_check, log, strikes};
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, CreatureId, Effect, Fact, Label, OldSchoolFact, Ongoing, Slug,
};
use crate::rules::assets::asset;
use crate::rules::choices::fumbles::Mishap;
use crate::rules::pathfinder::attack::{Clash, Impact, Measure, Sequel};
use crate::rules::pathfinder::conditions;
use crate::rules::{Ruling, Table, catalog};

#[derive(Clone, Copy, Deserialize)]
pub enum Critical {
    Normal,
    Doubled,
    KnockOut,
    Incapacitating,
}

/// Rows, each with the highest face that gives it.
type Chart<T> = Vec<(usize, T)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charts {
    pub critical: Chart<Critical>,
    pub armed: Chart<Mishap>,
    pub unarmed: Chart<Mishap>,
    pub breakage: (Slug, i32),
}

pub static CHARTS: LazyLock<Charts> = LazyLock::new(|| asset!("old-school/charts.ron"));

fn sides<T>(chart: &Chart<T>) -> usize {
    chart.last().map_or(1, |row| row.0)
}

fn row<T>(chart: &Chart<T>, face: usize) -> Option<&T> {
    chart.iter().find(|row| face <= row.0).map(|row| &row.1)
}

pub fn shape(table: &mut Table, clash: &Clash, impact: &mut Impact) -> Ruling {
    let face = table.face(clash.roller(), Label::Chart, sides(&CHARTS.critical))?;
    let critical = row(&CHARTS.critical, face).copied().unwrap_or(Critical::Normal);
    let result = match critical {
        Critical::Normal => "a normal hit",
        Critical::Doubled => "double damage",
        Critical::KnockOut => "a stunning blow",
        Critical::Incapacitating => "an incapacitating strike",
    };
    log(table, clash.roller(), OldSchoolFact::Critical { face, result: result.into() });
    match critical {
        Critical::Normal => {}
        Critical::Doubled => impact.halves = 4,
        Critical::KnockOut => impact.sequel = Some(Sequel::KnockOut),
        Critical::Incapacitating => {
            impact.measure = Measure::Exactly(table.figures(clash.target).hp().max(0) * 3 / 4);
            if impact.part.is_none() {
                impact.part = strikes::locate(table, clash.target)?;
            }
        }
    }
    Ok(())
}

pub fn knock_out(table: &mut Table, id: CreatureId) -> Ruling {
    if !ability_check(table, id, Ability::Con)? {
        let time = TURN.several(table.roll(Some(id), Label::Duration, &Dice::d(3))?);
        conditions::inflict(table, id, Ongoing::named(Slug::new("unconscious")), Some(time));
    }
    Ok(())
}

fn misses(attack: Option<&Attack>) -> &'static Chart<Mishap> {
    let bare = |it: &Attack| it.is_natural() || catalog::is_called(it, "unarmed");
    if attack.is_some_and(bare) { &CHARTS.unarmed } else { &CHARTS.armed }
}

/// The miss chart for this attack, face by face.
pub fn mishaps(attack: Option<&Attack>) -> Vec<&'static Mishap> {
    let chart = misses(attack);
    (1..=sides(chart)).filter_map(|face| row(chart, face)).collect()
}

pub fn miss(
    table: &mut Table,
    id: CreatureId,
    attack: Option<&Attack>,
) -> Ruling<Option<&'static Mishap>> {
    let (chart, (broken, save)) = (misses(attack), &CHARTS.breakage);
    let mishap = row(chart, table.face(id, Label::Fumble, sides(chart))?);
    let breaks = mishap.is_some_and(|it| it.1.contains(&Effect::Gain(broken.clone())));
    if let Some(magic) = attack.map(Attack::enhancement).filter(|&bonus| breaks && bonus > 0)
        && table.d20(id, Label::Save, magic, *save)?.beats(*save)
    {
        let text = "its magic weapon saves against a crushing blow".into();
        table.log(id, Fact::Reminder { source: "critical miss".into(), text });
        return Ok(None);
    }
    Ok(mishap)
}
