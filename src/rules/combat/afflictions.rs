//! Poisons and diseases: exposure, onset, a save at each interval, and the cure.

use std::collections::BTreeMap;

use super::effects::{self, Cause};
use super::{checks, conditions, harm, timers};
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Ability, Affliction, AfflictionKind, Course, CreatureId, Fact, Flag, Label, Moment, Nursing,
    Ongoing, Slug, Test,
};
use crate::rules::engine::catalog::{AFFLICTIONS, Category};
use crate::rules::{Ruling, Table};

/// What each further dose of a poison adds to its DC.
const DOSE: i32 = 2;

/// An attack's rider that names an affliction and its DC: `filth fever DC 11`.
pub fn named(text: &str) -> Option<(Slug, Course)> {
    let slug = Slug::new(text);
    let (name, dc) = slug.rsplit_once("-dc-")?;
    let dc = dc.parse::<u8>().ok()?.into();
    AFFLICTIONS
        .get_key_value(name)
        .map(|(name, course)| (name.clone(), Course { dc, ..course.clone() }))
}

fn position(table: &Table, id: CreatureId, name: &Slug) -> Option<usize> {
    table[id].status.afflictions.iter().position(|it| it.name == *name)
}

/// Whether it can catch this, and will feel nothing of it for now.
pub fn is_delayed(table: &Table, id: CreatureId, kind: AfflictionKind) -> bool {
    kind == AfflictionKind::Poison && table.figures(id).has(Flag::DelaysPoison)
}

fn is_immune(table: &mut Table, id: CreatureId, kind: AfflictionKind) -> bool {
    let immune = table.figures(id).is_immune(kind.into()) && !is_delayed(table, id, kind);
    if immune {
        table.log(id, Fact::Immune { to: Slug::new(kind.into()) });
    }
    immune
}

pub fn saves(
    table: &mut Table,
    id: CreatureId,
    name: &Slug,
    course: &Course,
    help: i32,
) -> Ruling<bool> {
    let test = Test::Save(course.save);
    table.follow((name, None), |table| {
        let tags = [Slug::new(course.kind.into())];
        let bonus = checks::bonus_against(table, id, test, None, &tags)? + help;
        Ok(checks::check_with(table, id, Label::Save, test, bonus, course.dc)?.passed)
    })
}

/// The creature saves, or is infected.
pub fn expose(table: &mut Table, id: CreatureId, name: &Slug, course: Course) -> Ruling {
    let running = position(table, id, name).filter(|_| course.kind == AfflictionKind::Poison);
    let dc =
        running.map_or(course.dc, |index| table[id].status.afflictions[index].course.dc + DOSE);
    super::unknowns::need_features(table, id, &[<&str>::from(course.kind)])?;
    if is_immune(table, id, course.kind)
        || saves(table, id, name, &Course { dc, ..course.clone() }, 0)?
    {
        return Ok(());
    }
    infect(table, id, name, course)
}

pub fn infect(table: &mut Table, id: CreatureId, name: &Slug, course: Course) -> Ruling {
    if is_immune(table, id, course.kind) {
        return Ok(());
    }
    if let Some(index) = position(table, id, name) {
        let running = &mut table.status(id).afflictions[index].course;
        if course.kind == AfflictionKind::Poison {
            let longer = |left: u16| {
                left.saturating_add(course.times.unwrap_or(0) / 2).min(Course::MOST_TIMES)
            };
            (running.dc, running.times) =
                ((running.dc + DOSE).min(LARGEST_FIGURE), running.times.map(longer));
        }
        let dc = running.dc;
        table.log(id, Fact::Nursed(Nursing::Dosed { name: name.clone(), dc }));
        return Ok(());
    }
    let mut onset = None;
    if let Some((dice, unit)) = &course.onset {
        onset = Some(unit.several(table.roll(Some(id), Label::Duration, dice)?));
    }
    let (began, next) =
        (table.encounter.clock, timers::after(&table.encounter, onset.unwrap_or(course.every)));
    let (saves, treated, dealt) = (0, false, Some(BTreeMap::new()));
    let affliction = Affliction { name: name.clone(), course, began, next, saves, treated, dealt };
    table.status(id).afflictions.push(affliction.clone());
    table.log(id, Fact::Nursed(Nursing::Afflicted { name: name.clone(), onset }));
    // A condition of the same name is its first stage, in which it can still be headed off.
    if Category::Aftermath.has(name) {
        conditions::impose(table, id, Ongoing::named(name.clone()), None);
    }
    let is_prompt = onset.is_none() && !is_delayed(table, id, affliction.course.kind);
    if is_prompt { take_course(table, id, affliction, false) } else { Ok(()) }
}

/// One interval of each affliction that is due.
pub fn strike(table: &mut Table, id: CreatureId, due: impl Fn(Moment) -> bool) -> Ruling {
    let due: Vec<_> =
        table[id].status.afflictions.iter().filter(|it| due(it.next)).cloned().collect();
    for mut affliction in due {
        if table[id].status.dead {
            break;
        }
        if is_delayed(table, id, affliction.course.kind) {
            let next = table.encounter.clock + affliction.course.every;
            let same =
                table.status(id).afflictions.iter_mut().filter(|it| it.name == affliction.name);
            same.for_each(|it| it.next.clock = next);
            continue;
        }
        let (bonus, _) = table.encounter.rules.health().treatment();
        let (course, help) = (&affliction.course, if affliction.treated { bonus } else { 0 });
        let saved = table.figures(id).is_immune(course.kind.into())
            || (!course.relentless && saves(table, id, &affliction.name, course, help)?);
        affliction.next.clock = table.encounter.clock + course.every;
        take_course(table, id, affliction, saved)?;
    }
    Ok(())
}

fn take_course(
    table: &mut Table,
    id: CreatureId,
    mut affliction: Affliction,
    saved: bool,
) -> Ruling {
    if !saved {
        // Its conditions are renewed, or a long disease would pile them up without end.
        let name = &affliction.name;
        table.status(id).ongoing.retain(|it| it.affliction.as_ref() != Some(name));
        let cause = Cause { affliction: Some(name.clone()), ..Cause::named(name) };
        let before = table[id].status.ability_damage.clone();
        let drained = table[id].status.ability_drain.clone();
        effects::happen(table, id, &affliction.course.effects, &cause)?;
        if table.is_quiet() {
            log_dealt(table, id, name, &before, false);
            log_dealt(table, id, name, &drained, true);
        }
        for (&ability, &now) in &table[id].status.ability_damage {
            let more = now - before.get(&ability).unwrap_or(&0);
            if let Some(dealt) = affliction.dealt.as_mut().filter(|_| more > 0) {
                let sum = dealt.entry(ability).or_default();
                *sum = sum.saturating_add(more).min(now);
            }
        }
        let course = &mut affliction.course;
        if !course.later.is_empty() {
            course.effects = std::mem::take(&mut course.later);
        }
    }
    let Some(index) = position(table, id, &affliction.name) else { return Ok(()) };
    affliction.saves = if saved { affliction.saves.saturating_add(1) } else { 0 };
    affliction.treated &= table.encounter.rules.health().treatment().1;
    let course = &mut affliction.course;
    course.times = course.times.map(|left| left.saturating_sub(1));
    if course.times == Some(0) || course.cure.is_some_and(|needed| affliction.saves >= needed) {
        end(table, id, &affliction.name);
    } else {
        table.status(id).afflictions[index] = affliction;
    }
    Ok(())
}

/// A wait's log has only net changes, in which a night's healing would hide what was dealt.
fn log_dealt(
    table: &mut Table,
    id: CreatureId,
    by: &Slug,
    before: &BTreeMap<Ability, i32>,
    drain: bool,
) {
    let status = &table[id].status;
    for (ability, now) in if drain { &status.ability_drain } else { &status.ability_damage }.clone()
    {
        let amount = now - before.get(&ability).unwrap_or(&0);
        if amount > 0 {
            table.log(id, Fact::AfflictionDealt { by: by.clone(), amount, ability, drain });
        }
    }
}

/// Ends the affliction, and says whether the creature had it. The harm that it did stays.
pub fn end(table: &mut Table, id: CreatureId, name: &Slug) -> bool {
    let Some(index) = position(table, id, name) else {
        return harm::each(|it| it.lift(table, id, name));
    };
    table.status(id).afflictions.remove(index);
    conditions::end_those(table, id, |it| it.name == *name);
    let at = table.encounter.clock;
    table.log(id, Fact::Nursed(Nursing::Rid { name: name.clone(), at }));
    true
}

/// Ends every affliction of a kind: outright, or on the caster level check of `spell`.
pub fn purge(
    table: &mut Table,
    id: CreatureId,
    kind: AfflictionKind,
    spell: Option<&Cause>,
) -> Ruling {
    conditions::end_tagged(table, id, kind.into());
    for (name, dc) in table[id].afflictions(kind) {
        // One without a DC gives way to any magic.
        if let Some(spell) = spell.filter(|_| dc > 0) {
            let roll =
                table.d20(spell.other.unwrap_or(id), Label::Contest, spell.origin.level, dc)?;
            table.log(id, Fact::Nursed(Nursing::Dispelled { name: name.clone(), roll, dc }));
            if roll.total() < dc {
                continue;
            }
        }
        end(table, id, &name);
    }
    Ok(())
}
