//! Poisons and diseases: exposure, onset, a save at each interval, and the cure.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::note;
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Affliction, CreatureId, Fact, Label, Malady, MaladyKind, Moment, Nursing, Slug, Stat, Status,
    Test,
};
use crate::rules::assets::asset;
use crate::rules::effects::{self, Cause};
use crate::rules::old_school::strikes;
use crate::rules::pathfinder::checks;
use crate::rules::{Ruling, Table, timers};

pub static MALADIES: LazyLock<BTreeMap<Slug, Malady>> =
    LazyLock::new(|| asset!("pathfinder/afflictions.ron"));

/// What a healer's treatment adds to a save.
const TREATED: i32 = 4;
/// What each further dose of a poison adds to its DC.
const DOSE: i32 = 2;

/// An attack's rider that names an affliction and its DC: `filth fever DC 11`.
pub fn named(text: &str) -> Option<(Slug, Malady)> {
    let slug = Slug::new(text);
    let (name, dc) = slug.rsplit_once("-dc-")?;
    let dc = dc.parse::<u8>().ok()?.into();
    MALADIES
        .get_key_value(name)
        .map(|(name, malady)| (name.clone(), Malady { dc, ..malady.clone() }))
}

fn position(table: &Table, id: CreatureId, name: &Slug) -> Option<usize> {
    table[id].status.afflictions.iter().position(|it| it.name == *name)
}

fn is_immune(table: &mut Table, id: CreatureId, kind: MaladyKind) -> bool {
    let immune = table.figures(id).is_immune(kind.into());
    if immune {
        table.log(id, Fact::Immune { to: Slug::new(kind.into()) });
    }
    immune
}

fn saves(table: &mut Table, id: CreatureId, malady: &Malady, help: i32) -> Ruling<bool> {
    let stat = match malady.kind {
        MaladyKind::Poison => Stat::VsPoison,
        MaladyKind::Disease => Stat::VsDisease,
    };
    let test = Test::Save(malady.save);
    let bonus = checks::bonus(table, id, test)? + table.figures(id).bonus_to(stat).value() + help;
    Ok(checks::check_with(table, id, Label::Save, test, bonus, malady.dc)?.passed)
}

/// The creature saves, or is infected.
pub fn expose(table: &mut Table, id: CreatureId, name: &Slug, malady: Malady) -> Ruling {
    if is_immune(table, id, malady.kind) || saves(table, id, &malady, 0)? {
        return Ok(());
    }
    infect(table, id, name, malady)
}

pub fn infect(table: &mut Table, id: CreatureId, name: &Slug, malady: Malady) -> Ruling {
    if is_immune(table, id, malady.kind) {
        return Ok(());
    }
    if let Some(index) = position(table, id, name) {
        let course = &mut table.status(id).afflictions[index].malady;
        if malady.kind == MaladyKind::Poison {
            let longer = |left: u16| {
                left.saturating_add(malady.times.unwrap_or(0) / 2).min(Malady::MOST_TIMES)
            };
            (course.dc, course.times) =
                ((course.dc + DOSE).min(LARGEST_FIGURE), course.times.map(longer));
        }
        let dc = course.dc;
        note(table, id, Nursing::Dosed { name: name.clone(), dc });
        return Ok(());
    }
    let mut onset = None;
    if let Some((dice, unit)) = &malady.onset {
        onset = Some(unit.several(table.roll(Some(id), Label::Duration, dice)?));
    }
    let (began, next) =
        (table.encounter.clock, timers::after(&table.encounter, onset.unwrap_or(malady.every)));
    let affliction =
        Affliction { name: name.clone(), malady, began, next, saves: 0, treated: false };
    table.status(id).afflictions.push(affliction.clone());
    note(table, id, Nursing::Afflicted { name: name.clone(), onset });
    if onset.is_none() { take_course(table, id, affliction, false) } else { Ok(()) }
}

/// One interval of each affliction that is due.
pub fn strike(table: &mut Table, id: CreatureId, due: impl Fn(Moment) -> bool) -> Ruling {
    let due: Vec<_> =
        table[id].status.afflictions.iter().filter(|it| due(it.next)).cloned().collect();
    for mut affliction in due {
        if table[id].status.dead {
            break;
        }
        let (malady, help) = (&affliction.malady, if affliction.treated { TREATED } else { 0 });
        let saved = table.figures(id).is_immune(malady.kind.into())
            || (!malady.relentless && saves(table, id, malady, help)?);
        affliction.next.clock = table.encounter.clock + malady.every;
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
        // Its conditions are renewed, or a long illness would pile them up without end.
        let name = &affliction.name;
        lift_conditions(table.status(id), name);
        let cause = Cause { affliction: Some(name.clone()), ..Cause::named(name) };
        effects::happen(table, id, &affliction.malady.effects, &cause)?;
    }
    let Some(index) = position(table, id, &affliction.name) else { return Ok(()) };
    affliction.saves = if saved { affliction.saves.saturating_add(1) } else { 0 };
    affliction.treated = false;
    let malady = &mut affliction.malady;
    malady.times = malady.times.map(|left| left.saturating_sub(1));
    if malady.times == Some(0) || malady.cure.is_some_and(|needed| affliction.saves >= needed) {
        end(table, id, &affliction.name);
    } else {
        table.status(id).afflictions[index] = affliction;
    }
    Ok(())
}

fn lift_conditions(status: &mut Status, name: &Slug) {
    // Where `part` has this name and no such place was ever hurt, it means the affliction.
    let is_place = status.wound(name).is_some()
        || status.history.iter().any(|old| old.part == *name)
        || strikes::location(name).is_some();
    status.ongoing.retain(|it| {
        it.affliction.as_ref().or(it.part.as_ref().filter(|_| !is_place)) != Some(name)
    });
}

/// Ends the affliction, and says whether the creature had it. The harm that it did stays.
pub fn end(table: &mut Table, id: CreatureId, name: &Slug) -> bool {
    let Some(index) = position(table, id, name) else { return false };
    table.status(id).afflictions.remove(index);
    let at = table.encounter.clock;
    note(table, id, Nursing::Rid { name: name.clone(), at });
    true
}

/// Ends every affliction of a kind: outright, or on the caster level check of `spell`.
pub(super) fn purge(
    table: &mut Table,
    id: CreatureId,
    kind: MaladyKind,
    spell: Option<&Cause>,
) -> Ruling {
    let status = &table[id].status;
    let own = status.afflictions.iter().filter(|it| it.malady.kind == kind);
    let charted = status.chart.illnesses.iter().filter(|_| kind == MaladyKind::Disease);
    let all = own.map(|it| (it.name.clone(), it.malady.dc));
    let all: Vec<_> = all.chain(charted.map(|it| (it.name.clone(), it.dc))).collect();
    for (name, dc) in all {
        if let Some(spell) = spell {
            let roll =
                table.d20(spell.foe.unwrap_or(id), Label::Contest, spell.caster_level, dc)?;
            note(table, id, Nursing::Dispelled { name: name.clone(), roll, dc });
            if roll.total() < dc {
                continue;
            }
        }
        _ = end(table, id, &name) || crate::rules::physician::disease::cure(table, id, &name);
    }
    Ok(())
}
