//! A garrote: a hold that deals a weapon's damage, and with a pin cuts off the air.

use crate::model::{Attack, CreatureId, Grip, Label, Maneuver, Note, Remark};
use crate::rules::combat::damage::{self, Blow, Depth};
use crate::rules::combat::holds;
use crate::rules::combat::maneuvers::{self, Bid};
use crate::rules::engine::{Ruling, Table, catalog, refuse};

/// To the pin that follows the first hold, and to each check for damage while the pin lasts.
const TO_PIN: i32 = 2;
const WHILE_PINNED: i32 = 4;

pub fn weapon(attacks: &[Attack]) -> Option<&Attack> {
    attacks
        .iter()
        .find(|it| ["garrote", "garrotte"].iter().any(|name| catalog::is_or_has(it, name)))
}

/// Throws the loop, or tightens it. Leather wounds only if its wielder `follows_through`.
pub fn attack(
    table: &mut Table,
    id: CreatureId,
    target: CreatureId,
    follows_through: bool,
) -> Ruling {
    let Some(garrote) = weapon(&table[id].sheet.attacks).cloned() else {
        return refuse(format!("{} has no garrote among its weapons", table[id].name()));
    };
    if id == target {
        return refuse(format!("{} needs somebody else to strangle", table[id].name()));
    }
    let grip = table[id].status.holding.iter().find(|it| it.other == target).map(|it| it.grip);
    if grip.is_none() {
        maneuvers::bar(&table.encounter, id, target, Maneuver::Grapple).map_or(Ok(()), refuse)?;
        if maneuvers::provokes(&table.encounter, id, target, Maneuver::Grapple) {
            table.remark(id, Remark::Provokes);
        }
    }
    let bid = |source: &str, more| Bid {
        source: source.into(),
        bonus: garrote.enhancement() + more,
        ..Bid::new(id, target, Some(Maneuver::Grapple))
    };
    let is_tight = grip == Some(Grip::Pinned);
    let throw = bid("garrote", if is_tight { WHILE_PINNED } else { 0 });
    let thrown = throw.roll(table)?;
    if !thrown.passed {
        return Ok(());
    }
    let is_deep = thrown.margin >= throw.against_in(&table.encounter);
    holds::take(table, id, target, grip.unwrap_or(Grip::Grappled), Some(&garrote));
    if table[target].sheet.has("gorget") {
        return Ok(());
    }

    let is_leather = catalog::is_or_has(&garrote, "leather");
    if let Some(dice) = table.figures(id).damage(&garrote) {
        let rolled = table.roll(Some(id), Label::Damage, &dice)?.max(1);
        let vitality = table.figures(target).hp().max(0);
        let blow = Blow {
            amount: if is_leather && !follows_through { rolled.min(vitality) } else { rolled },
            types: garrote.types.clone(),
            from: Some(id),
            depth: if !is_leather && is_deep { Depth::Critical } else { Depth::Surface },
            notes: vec![Note::Rolled(dice)],
            ..Blow::default()
        };
        damage::deal(table, target, blow)?;
    }
    if !is_tight && !table[target].status.dead && bid("pin", TO_PIN).roll(table)?.passed {
        holds::take(table, id, target, Grip::Pinned, Some(&garrote));
    }
    Ok(())
}
