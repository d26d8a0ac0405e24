//! From a confirmed critical to a wound: how grave, and where.

use super::{Wounding, wound};
use crate::model::{
    CreatureId, Criticals, Fact, Figure, Label, PartKind, Physical, Severity, Slug,
};
use crate::rules::anatomy::Anatomy;
use crate::rules::{Ruling, Table};

/// The most that the weapon's dice can show, which shock costs. Few wounds ever need it.
#[derive(Clone, Copy)]
pub enum Base {
    Known(i32),
    /// To be found from this attacker, if there is one.
    Unknown(Option<CreatureId>),
}

impl Base {
    pub fn resolve(self, table: &mut Table, victim: CreatureId) -> Ruling<i32> {
        let attacker = match self {
            Self::Known(base) => return Ok(base),
            Self::Unknown(None) => return table.ask_once(victim, Figure::BaseDamage),
            Self::Unknown(Some(attacker)) => attacker,
        };
        let sheet = &table[attacker].sheet;
        let weapon = sheet.attacks.iter().find_map(|attack| attack.damage.as_ref());
        if let Some(base) = sheet.base_damage.or(weapon.map(|dice| dice.max_dice())) {
            return Ok(base);
        }
        table.need(attacker, Figure::BaseDamage)?;
        Ok(table[attacker].sheet.figure(Figure::BaseDamage))
    }
}

pub struct Critical {
    /// By how much the first attack roll beat the AC.
    pub margin: i32,
    pub damage_type: Physical,
    pub dealt: i32,
    pub base: Base,
    /// A melee attacker, whose size may put some parts out of reach.
    pub from: Option<CreatureId>,
    /// The GM's choice, in place of the location roll.
    pub part: Option<Slug>,
}

pub fn critical(table: &mut Table, id: CreatureId, critical: &Critical) -> Ruling {
    if table.encounter.rules.criticals != Criticals::TornAsunder || table[id].status.dead {
        return Ok(());
    }
    let &Critical { margin, damage_type, dealt, base, .. } = critical;
    let severity = match margin {
        ..5 => None,
        5..10 => Some(Severity::Mild),
        10..15 => Some(Severity::Moderate),
        15.. => Some(Severity::Serious),
    };
    table.log(id, Fact::Critical { margin, wounds: severity.is_some() });
    let Some(severity) = severity else { return Ok(()) };
    let part = match critical.part.clone() {
        Some(part) => Some(part),
        None => locate(table, id, critical.from)?,
    };
    match part {
        Some(part) => {
            wound(table, id, &Wounding { part, severity, damage_type, blow: dealt, base })
        }
        None => Ok(()),
    }
}

/// Rolls the body's location die until it gives a part that is there and within reach.
fn locate(table: &mut Table, id: CreatureId, from: Option<CreatureId>) -> Ruling<Option<Slug>> {
    let sheet = table[id].sheet.clone();
    let anatomy = Anatomy::of(&sheet.body);
    let towers = from.is_some_and(|from| sheet.size as i32 - table[from].sheet.size as i32 >= 2);
    let in_reach = |kind| !(towers && matches!(kind, PartKind::Head | PartKind::Wing));
    if !anatomy.parts.iter().any(|part| in_reach(part.kind)) {
        return Ok(None);
    }
    loop {
        let struck = pick(table, id, &anatomy.dice)?.map(|die| pick(table, id, die)).transpose()?;
        let Some(struck) = struck.flatten() else { continue };
        match pick(table, id, struck)?.map(|&index| anatomy.parts[index]) {
            Some(part) if in_reach(part.kind) => return Ok(Some(part.name.clone())),
            _ => {}
        }
    }
}

/// One of the choices, by a die with as many sides. There is no roll for fewer than two.
fn pick<'a, T>(table: &mut Table, id: CreatureId, choices: &'a [T]) -> Ruling<Option<&'a T>> {
    match choices.len() {
        0 | 1 => Ok(choices.first()),
        sides => Ok(choices.get(table.face(id, Label::Location, sides)? - 1)),
    }
}
