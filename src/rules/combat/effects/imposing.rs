//! The effects that put a creature under something for a time, and that use it up.

use super::{Cause, amounts};
use crate::dice::LARGEST_FIGURE;
use crate::model::{Amount, CreatureId, Duration, Fact, Label, Ongoing, Slug, Span};
use crate::rules::combat::{conditions, timers};
use crate::rules::engine::{Ruling, Table};

/// Gives a condition for a time, or so many of one that stacks.
pub fn timed(
    table: &mut Table,
    id: CreatureId,
    name: &Slug,
    span: &Span,
    count: Option<&Amount>,
    cause: &mut Cause,
) -> Ruling {
    let count = count.map(|it| amounts::roll(table, id, it, Label::Chance, cause)).transpose()?;
    let mut ongoing = cause.ongoing(name, &table.encounter);
    let mut time = amounts::time(table, id, span, Label::Duration, cause)?;
    let same = table[id].status.ongoing.iter().filter(|it| it.name == ongoing.name);
    if let Some(end) = same.filter_map(|it| it.until).max_by_key(|it| it.clock)
        && cause.rules().extends
    {
        time = time.map(|it| Duration(it.0 + timers::until(&table.encounter, end).0));
    }
    // What is left of a spell ends just as the spell does.
    ongoing.until = cause.until.filter(|_| *span == Span::Remainder);
    cause.time = time.map_or(0, |it| {
        it.covering(table.encounter.rules.round()).min(LARGEST_FIGURE as u64) as i32
    });
    match count {
        Some(count) => conditions::impose_several(table, id, ongoing, count as usize, time),
        None if cause.rules().ignores_immunity => conditions::impose(table, id, ongoing, time),
        None => conditions::inflict(table, id, ongoing, time),
    }
    Ok(())
}

pub fn begin(
    table: &mut Table,
    id: CreatureId,
    form: Option<&Slug>,
    lasts: Option<&Span>,
    points: Option<&Amount>,
    cause: &mut Cause,
) -> Ruling {
    let mut own = cause.clone();
    own.origin.choice = form.cloned().or(own.origin.choice);
    if let Some(points) = points {
        own.origin.points =
            amounts::roll(table, id, points, Label::Damage, &cause.with_fresh_dice())?;
    }
    // A save for half has halved its points, and leaves its time whole.
    own.halvings = 0;
    let name = cause.power.as_ref().map_or(&cause.name, |it| &it.name);
    timed(table, id, name, lasts.unwrap_or(&Span::Remainder), None, &mut own)?;
    cause.time = own.time;
    Ok(())
}

/// Uses up a point of this form of the condition, or else one of it, or else the piece of gear.
pub fn spend(table: &mut Table, id: CreatureId, name: &Slug, form: Option<&Slug>) {
    let is_meant = |it: &Ongoing| it.name == *name && it.origin().choice.as_ref() == form;
    let Some(index) = table[id].status.ongoing.iter().rposition(is_meant) else {
        if table[id].sheet.gear.contains(name) {
            table[id].sheet_mut().gear.retain(|it| it != name);
            table.log(id, Fact::Spent { name: name.clone(), left: 0 });
        }
        return;
    };
    conditions::draw_on(table, id, index, 1);
}
