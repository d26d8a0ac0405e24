//! Turns an effect's amounts and times into figures.

use super::Cause;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Amount, CreatureId, Duration, Figure, Gauge, Label, Measure, Remark, Slug, Span,
};
use crate::rules::combat::timers;
use crate::rules::engine::{Ruling, Table, catalog};

fn measure(table: &mut Table, id: CreatureId, measure: Measure, cause: &Cause) -> Ruling<i32> {
    let whose = if measure.of_other { cause.other } else { Some(id) };
    let figure = match measure.gauge {
        Gauge::Level => return Ok(cause.level),
        Gauge::Damage => return Ok(cause.dealt),
        Gauge::Weapon => return cause.base.resolve(table, id),
        Gauge::AttackBonus => {
            return Ok(*cause.attack.and_then(|it| it.bonuses.first()).unwrap_or(&0));
        }
        Gauge::Bab => Figure::Bab,
        gauge => gauge.ability().map_or(Figure::Level, Figure::Score),
    };
    let Some(whose) = whose else {
        table.remark(id, Remark::NoOther);
        return Ok(0);
    };
    table.need(whose, figure)?;
    Ok(match figure {
        Figure::Level => table.figures(whose).level(),
        Figure::Score(ability) => table.figures(whose).modifier(ability),
        _ => table[whose].sheet.figure(figure),
    })
}

pub fn dice(table: &mut Table, id: CreatureId, amount: &Amount, cause: &Cause) -> Ruling<Dice> {
    let other = cause.other.map(|it| table[it].sheet.clone());
    let dice_of = |name: &Slug| {
        let named =
            || other.iter().flat_map(|it| &it.attacks).find(|it| catalog::is_called(it, name));
        let attack = if name == "attack" { cause.attack } else { named() };
        attack?.damage.clone().map(Dice::unmodified)
    };
    amount.dice(|it| measure(table, id, it, cause), dice_of)
}

/// The dice and their whole total, before any save has halved it.
pub fn roll_whole(
    table: &mut Table,
    id: CreatureId,
    amount: &Amount,
    label: Label,
    cause: &Cause,
) -> Ruling<(Dice, i32)> {
    let dice = dice(table, id, amount, cause)?;
    let shared = cause.shared.as_ref().filter(|_| label == Label::Damage);
    let known = shared.and_then(|it| Some(it.borrow().iter().find(|(same, _)| *same == dice)?.1));
    let total = known.map_or_else(|| table.roll(cause.other.or(Some(id)), label, &dice), Ok)?;
    shared.filter(|_| known.is_none()).inspect(|it| it.borrow_mut().push((dice.clone(), total)));
    let times = amount.times.map_or(Ok(1), |it| measure(table, id, it, cause))?;
    Ok((dice, total.saturating_mul(times).clamp(0, LARGEST_FIGURE)))
}

pub fn roll(
    table: &mut Table,
    id: CreatureId,
    amount: &Amount,
    label: Label,
    cause: &Cause,
) -> Ruling<i32> {
    Ok(roll_whole(table, id, amount, label, cause)?.1 >> cause.halvings.min(30))
}

pub fn time(
    table: &mut Table,
    id: CreatureId,
    span: &Span,
    label: Label,
    cause: &Cause,
) -> Ruling<Option<Duration>> {
    let Span::Of(amount, unit) = span else {
        let sources = table[id].status.ongoing.iter().filter(|it| it.name == cause.name);
        let ends = sources.filter_map(|it| it.until).max_by_key(|it| it.clock);
        // Timed from the present place in the order, which may cost or gain part of a round.
        return Ok(ends.map(|moment| timers::until(&table.encounter, moment)));
    };
    let count = roll_whole(table, id, amount, label, cause)?.1;
    Ok(Some(table.encounter.rules.paced(*unit).several(count)))
}
