//! The effects that put a creature under something for a time, and that use it up.

use itertools::Itertools;

use super::{Cause, amounts, branches};
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Amount, Attack, Circumstance, CreatureId, Decision, Duration, Fact, Label, Lasting, Ongoing,
    Origin, Slug, Span,
};
use crate::rules::combat::{conditions, timers};
use crate::rules::engine::catalog::{Category, Definition};
use crate::rules::engine::{Ruling, Table};

/// No weapon has a greater enhancement bonus.
const MOST_ENHANCEMENT: i32 = 5;

fn aftermath(name: &str) -> &'static Definition {
    Category::Aftermath.get(name).map_or(Definition::unknown(), |it| it.1)
}

/// The condition as this cause leaves it, with the points, the DC and the weapon that its own
/// entry asks for. One that `extends` takes the place of the same condition, and has its points too.
pub fn made(table: &mut Table, id: CreatureId, name: &Slug, cause: &Cause) -> Ruling<Ongoing> {
    let mut ongoing = cause.ongoing(name, &table.encounter);
    let (name, entry) = (ongoing.name.clone(), aftermath(&ongoing.name));
    if entry.points.is_none() && entry.dc.is_none() && entry.weapon.is_none() {
        return Ok(ongoing);
    }
    let mut figure = |amount: &Option<Amount>| {
        amount.as_ref().map(|it| amounts::roll(table, id, it, Label::Chance, cause)).transpose()
    };
    let (points, dc) =
        (figure(&entry.points)?.unwrap_or(0), figure(&entry.dc)?.unwrap_or(cause.origin.dc));
    let weapon = entry
        .weapon
        .as_ref()
        .map(|it| befallen(table, id, (&name, it), cause))
        .transpose()?
        .flatten();
    let (source, from, began) = (name.clone(), cause.origin.from, table.encounter.clock);
    let mut origin = Origin { source, from, points, dc, weapon, began, ..Origin::default() };
    if entry.extends && !entry.stacks {
        for old in table.status(id).ongoing.extract_if(.., |it| it.name == name) {
            origin.points = (origin.points + old.origin().points).min(LARGEST_FIGURE);
            origin.began = old.origin.map_or(began, |it| it.began);
        }
    }
    ongoing.origin = Some(Box::new(origin));
    Ok(ongoing)
}

/// The weapon that a condition befalls: the one in use, or else the GM's choice of those that fit.
fn befallen(
    table: &mut Table,
    id: CreatureId,
    (name, fits): (&Slug, &Circumstance),
    cause: &Cause,
) -> Ruling<Option<Slug>> {
    let own = table[id].sheet.attacks.iter();
    let own = own.filter(|it| {
        branches::holds(table, id, fits, &Cause { attack: Some(it), ..Cause::default() })
    });
    let names = own.map(|it| it.name.clone()).unique().collect_vec();
    let index = match names.iter().position(|it| cause.attack.is_some_and(|used| used.name == *it))
    {
        None if names.len() > 1 => table.choose(Decision::Weapon(name.clone()), names.clone())?,
        used => used.unwrap_or(0),
    };
    Ok(names.get(index).map(|it| Slug::new(it)))
}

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
    let same = table[id].status.ongoing.iter().filter(|it| it.name == *cause.origin.resolve(name));
    let end = same.filter_map(|it| it.until).max_by_key(|it| it.clock);
    let mut ongoing = made(table, id, name, cause)?;
    let mut time = amounts::time(table, id, span, Label::Duration, cause)?;
    if let Some(end) = end
        && (cause.rules().extends || aftermath(&ongoing.name).extends)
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

/// Plays [`Instant::Prolong`](crate::model::Instant::Prolong).
pub fn prolong(
    table: &mut Table,
    id: CreatureId,
    span: &Span,
    names: &[Slug],
    cause: &Cause,
) -> Ruling {
    let Some(more) = amounts::time(table, id, span, Label::Duration, cause)? else { return Ok(()) };
    let is_meant = |it: &&mut Ongoing| names.contains(&it.name) && it.origin().from == cause.other;
    let mut longer = Vec::new();
    for ongoing in table.status(id).ongoing.iter_mut().filter(is_meant) {
        if let Some(end) = &mut ongoing.until {
            end.clock = end.clock + more;
            longer.push((ongoing.name.clone(), *end, ongoing.secret));
        }
    }
    if longer.is_empty() {
        table.log(id, Fact::Unaffected { by: cause.name.clone() });
    }
    for (name, end, secret) in longer {
        let time = Some(timers::until(&table.encounter, end));
        table.log(id, Fact::Gained { name, time, secret });
    }
    Ok(())
}

/// Gives it effects that no entry has, in place of any earlier ones from the same cause.
pub fn under(
    table: &mut Table,
    id: CreatureId,
    span: &Span,
    effects: &[Lasting],
    cause: &Cause,
) -> Ruling {
    let time = amounts::time(table, id, span, Label::Duration, cause)?;
    let named = cause.ongoing(&cause.name, &table.encounter);
    let ongoing = Ongoing { effects: Some(effects.to_vec()), ..named };
    conditions::impose(table, id, ongoing, time);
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
        own.origin.points = amounts::points(table, id, points, cause)?;
    }
    if cause.rules().enhances {
        let is_meant = |it: &&Attack| cause.origin.weapon == Some(Slug::new(&it.name));
        let has = table[id].sheet.attacks.iter().find(is_meant).map_or(0, Attack::enhancement);
        own.origin.points = own.origin.points.min(MOST_ENHANCEMENT - has).max(0);
    }
    // A save for half has halved its points, and leaves its time whole.
    own.halvings = 0;
    let name = cause.power.as_ref().map_or(&cause.name, |it| &it.name);
    timed(table, id, name, lasts.unwrap_or(&Span::Remainder), None, &mut own)?;
    cause.time = own.time;
    Ok(())
}

/// Uses up a point of this form of the condition, or else one of it, or else the piece of gear.
pub fn spend(table: &mut Table, id: CreatureId, name: &Slug, origin: &Origin) {
    let is_meant = |it: &Ongoing| {
        it.name == *name && (&it.origin().choice, it.origin().vs) == (&origin.choice, origin.vs)
    };
    let Some(index) = table[id].status.ongoing.iter().rposition(is_meant) else {
        if table[id].sheet.gear.contains(name) {
            table[id].sheet_mut().gear.retain(|it| it != name);
            table.log(id, Fact::Spent { name: name.clone(), left: 0 });
        }
        return;
    };
    conditions::draw_on(table, id, index, 1);
}
