//! A touch spell that has been cast and has yet to land. Its caster holds the charge, and delivers it
//! by a later touch, by a hit with its own body or, with spellstrike, by a hit with a weapon.

use std::rc::Rc;

use super::casting::Declared;
use super::specials::use_lingering;
use super::spell_lists::Way;
use super::{Power, activate, choose_form, spend_charges};
use crate::model::{Attack, AttackKind, CreatureId, Fact, Ongoing, Origin, Remark, Sheet, Slug};
use crate::rules::combat::attack::situation::Situation;
use crate::rules::combat::attack::{self, Attacking};
use crate::rules::combat::conditions;
use crate::rules::combat::effects::Cause;
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table, refuse};

/// The unlisted condition that keeps the casting's figures. Its source is the spell, with any metamagic.
const HELD: &str = "held-charge";
const SPELLSTRIKE: &str = "spellstrike";

fn is_held(ongoing: &Ongoing) -> bool {
    ongoing.name == *HELD
}

/// Whether it is a spell of several touches, such as chill touch, with some of them left.
fn has_touches(ongoing: &Ongoing) -> bool {
    ongoing.origin().lingers && Category::Spell.get(&ongoing.name).is_some_and(|it| it.1.touches)
}

/// Keeps the spell of `cause` in its caster's hand.
pub fn hold(table: &mut Table, id: CreatureId, cause: &Cause) {
    let metamagic = cause.power.iter().flat_map(|it| &it.metamagic).map(|&it| <&str>::from(it));
    let source = Slug::new(&metamagic.chain([&*cause.name]).collect::<Vec<_>>().join(" "));
    let began = cause.cast.unwrap_or(table.encounter.clock);
    let origin = Some(Origin { source, began, ..cause.origin.clone() }.into());
    let status = table.status(id);
    status.turn.charge = Some(cause.name.clone());
    status.ongoing.retain(|it| !is_held(it));
    status.ongoing.push(Ongoing { origin, secret: true, ..Ongoing::named(HELD.into()) });
}

/// Takes the charge out of its hand, as the cause of what it does.
fn take(table: &mut Table, id: CreatureId) -> Option<Cause<'static>> {
    let status = &table[id].status;
    if status.turn.charge.is_none() && !status.ongoing.iter().any(is_held) {
        return None;
    }
    let status = table.status(id);
    status.turn.charge = None;
    let held = status.ongoing.extract_if(.., |it| is_held(it)).last()?;
    let Origin { ref source, level, dc, began, .. } = *held.origin();
    let outer = Cause { other: Some(id), origin: held.origin().clone(), ..Cause::default() };
    let cause = outer.playing(Rc::new(Power::spell(source)), Some(id), level, dc);
    Some(Cause { cast: Some(began), lenient: true, ..cause })
}

/// Any other spell makes it lose the charge.
pub(super) fn lose(table: &mut Table, id: CreatureId) {
    take(table, id);
    conditions::end_those(table, id, has_touches);
}

/// A charge whose spell has been dismissed is no longer due.
pub(super) fn review(table: &mut Table, id: CreatureId) {
    if !table[id].status.ongoing.iter().any(is_held) {
        take(table, id);
    }
}

/// A touch has landed, which takes one from a spell that has several.
pub fn use_up_touch(table: &mut Table, id: CreatureId, cause: &Cause) {
    if let Some(power) = cause.power.as_ref().filter(|it| it.rules.touches) {
        spend_charges(table, id, power, 1);
    }
}

/// Tries to land the charge that the caster holds, which is no new casting.
pub(super) fn try_again(table: &mut Table, declared: &Declared, outer: &Cause) -> Ruling {
    let name = Power::spell(&declared.name).name;
    let holder = outer.other.filter(|&id| table[id].status.turn.charge.as_ref() == Some(&name));
    let Some((id, mut cause)) = holder.and_then(|id| Some((id, take(table, id)?))) else {
        return refuse(format!("no charge of {} is held", name.spoken()));
    };
    cause.origin.weapon = outer.origin.weapon.clone().or(cause.origin.weapon);
    cause.part.clone_from(&outer.part);
    let sheet = table[id].sheet.clone();
    let ways = super::spell_lists::ways(&sheet, &declared.name);
    match striker(table, declared, ways.first(), &cause)? {
        Some(id) => strike(table, id, declared.targets.first().copied(), &cause),
        None => activate(table, &declared.targets, &cause),
    }
}

/// The index of the weapon that the GM has named, or else of its first in melee.
fn weapon(sheet: &Sheet, named: Option<&Slug>) -> Option<usize> {
    let melee = sheet.attacks.iter().enumerate().filter(|it| it.1.kind == AttackKind::Melee);
    let rank = |it: &Attack| (named != Some(&Slug::new(&it.name)), it.is_natural());
    melee.min_by_key(|it| rank(it.1)).map(|it| it.0)
}

/// The caster, if it delivers this spell by spellstrike. Unless the GM says otherwise, a stat block's
/// magus does so with each touch spell of its class that it casts at a foe.
pub(super) fn striker(
    table: &Table,
    declared: &Declared,
    way: Option<&Way>,
    cause: &Cause,
) -> Ruling<Option<CreatureId>> {
    let rules = cause.rules();
    // A blade of flame is a weapon of its own, and no charge.
    let caster = cause.other.filter(|_| rules.is_touch() && (rules.touches || !rules.lingers));
    let is_usual = |&id: &CreatureId| {
        let (sheet, side) = (&table[id].sheet, table[id].status.side);
        sheet.has(SPELLSTRIKE)
            && way.is_some_and(|it| it.list.is_of(&["magus", "prepared", "spontaneous"]))
            && weapon(sheet, None).is_some()
            && matches!(declared.targets[..], [foe] if table[foe].status.side != side)
    };
    match declared.spellstrike {
        Some(true) if caster.is_none() => {
            refuse("spellstrike is for a touch spell, with its caster")
        }
        Some(true) if declared.targets.len() > 1 => {
            refuse("spellstrike is one attack, on one creature")
        }
        Some(wanted) => Ok(caster.filter(|_| wanted)),
        None => Ok(caster.filter(is_usual)),
    }
}

/// Casts the spell of `cause` into the caster's weapon, and makes the free attack if there is a target.
pub(super) fn spellstrike(
    table: &mut Table,
    id: CreatureId,
    target: Option<CreatureId>,
    cause: &Cause,
) -> Ruling {
    let mut cause = cause.clone();
    choose_form(table, &mut cause)?;
    if cause.rules().touches {
        activate(table, &[], &cause)?;
    } else {
        table.log(id, Fact::Used { name: cause.name.clone(), secret: false });
    }
    strike(table, id, target, &cause)
}

fn strike(table: &mut Table, id: CreatureId, target: Option<CreatureId>, cause: &Cause) -> Ruling {
    // A player's character has few features written down, so the GM's word is taken for this one.
    if !table[id].sheet.has(SPELLSTRIKE) {
        table[id].sheet_mut().features.push(SPELLSTRIKE.into());
    }
    if !cause.rules().touches {
        hold(table, id, cause);
    }
    let with = weapon(&table[id].sheet, cause.origin.weapon.as_ref());
    if let Some(target) = target.filter(|&it| it != id && with.is_some()) {
        let situation = &Situation::default();
        attack::attack(
            table,
            &Attacking { attacker: id, target, with, full: false, after: 0, situation },
        )?;
    }
    if table[id].status.turn.charge.is_some() {
        table.remark(id, Remark::HoldsCharge(cause.name.clone()));
    }
    Ok(())
}

/// The creature has been hit in melee by the other of `hit`, whose charge goes off if that attack
/// can carry it.
pub fn discharge(table: &mut Table, target: CreatureId, hit: &Cause) -> Ruling {
    let Some((id, attack)) = hit.other.zip(hit.attack) else { return Ok(()) };
    let is_charged = table[id].status.ongoing.iter().any(|it| is_held(it) || has_touches(it));
    // A spell's own touch has delivered it already.
    if !is_charged
        || attack.has("spell")
        || !(attack.is_natural() || table[id].sheet.has(SPELLSTRIKE))
    {
        return Ok(());
    }
    let landed = |cause| Cause { delivered: true, critical: hit.critical, ..cause };
    if let Some(cause) = take(table, id) {
        return activate(table, &[target], &landed(cause));
    }
    let Some(spell) = table[id].status.ongoing.iter().rfind(|it| has_touches(it)) else {
        return Ok(());
    };
    let cause = Cause { other: Some(id), lenient: true, ..Cause::default() };
    let cause = landed(cause.under(&table.encounter, spell));
    use_lingering(table, id, &[target], cause, true)
}
