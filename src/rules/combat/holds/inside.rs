//! Being inside another creature: swallowed, or engulfed.

use itertools::Itertools;

use super::{end, held_end};
use crate::model::{Attack, BonusType, CreatureId, Grip, Ongoing, Origin, Physical, Remark};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::{conditions, powers};
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::Figures;

/// A gullet's AC without any natural armour.
pub const BARE_GULLET: i32 = 10;

/// The condition of a creature that has been cut open, whose points are the damage still to heal.
const CUT_OPEN: &str = "cut-open";

pub struct Gullet {
    pub ac: i32,
    /// The damage that cuts a way out.
    pub hp: i32,
}

/// Whether the holder could swallow this creature.
pub fn swallows(holder: &Figures, held: &Figures) -> bool {
    let sheet = &holder.creature.sheet;
    let printed = sheet.special("swallow-whole").and_then(|it| it.size);
    sheet.has("swallow-whole")
        && !holder.is(CUT_OPEN)
        && printed.map_or(held.size() < holder.size(), |most| held.size() <= most)
}

pub(super) fn ensure_swallows(table: &Table, id: CreatureId, held: CreatureId) -> Ruling {
    let (holder, name) = (table.figures(id), table[id].name());
    match swallows(&holder, &table.figures(held)) {
        true => Ok(()),
        false if holder.is(CUT_OPEN) => {
            refuse(format!("{name} cannot swallow until the cut has healed"))
        }
        false => refuse(format!("{name} cannot swallow {}", table[held].name())),
    }
}

/// What the creature finds around it, if the holder has swallowed it.
pub fn gullet(table: &Table, id: CreatureId, holder: CreatureId) -> Option<Gullet> {
    table[id].status.held_by.iter().find(|it| it.other == holder && it.grip == Grip::Swallowed)?;
    let (sheet, figures) = (&table[holder].sheet, table.figures(holder));
    let printed = sheet.special("swallow-whole");
    let usual = BARE_GULLET + figures.own_bonus(BonusType::Natural) / 2;
    Some(Gullet {
        ac: printed.and_then(|it| it.ac).unwrap_or(usual),
        hp: printed.and_then(|it| it.hp).unwrap_or(sheet.max_hp / 10).max(1),
    })
}

/// Counts a hit from inside towards cutting a way out, which frees all who are swallowed.
pub fn cut(table: &mut Table, id: CreatureId, holder: CreatureId, attack: &Attack, dealt: i32) {
    let Some(Gullet { hp, .. }) = gullet(table, id, holder) else { return };
    // A player's total with no type is taken on trust.
    let is_edged = attack.types.is_empty() || attack.wounds_as() > Some(Physical::Bludgeoning);
    if dealt == 0 || !is_edged || !table.figures(id).wielding(attack).is_light(attack) {
        return;
    }
    let Some(hold) = held_end(table, holder, id) else { return };
    hold.cut = hold.cut.saturating_add(dealt);
    let done = hold.cut;
    table.remark(id, Remark::Cuts(done, hp));
    if done >= hp {
        let swallowed = table[holder].status.holding.iter().filter(|it| it.grip == Grip::Swallowed);
        swallowed
            .map(|it| it.other)
            .collect_vec()
            .into_iter()
            .for_each(|it| end(table, holder, it));
        let origin = Origin { source: "swallow-whole".into(), points: hp, ..Origin::default() };
        let wound = Ongoing { origin: Some(Box::new(origin)), ..Ongoing::named(CUT_OPEN.into()) };
        conditions::impose(table, holder, wound, None);
    }
}

/// Healing closes the way that was cut out of it.
pub fn knit(table: &mut Table, id: CreatureId, healed: i32) {
    let ongoing = table[id].status.ongoing.iter();
    if let Some(index) =
        ongoing.into_iter().position(|it| it.name == *CUT_OPEN).filter(|_| healed > 0)
    {
        conditions::draw_on(table, id, index, healed);
    }
}

/// The specials that follow an engulfing's damage, such as a cube's paralysis, also come with it.
pub(super) fn steep(table: &mut Table, holder: CreatureId, held: CreatureId) -> Ruling {
    let (sheet, cause) =
        (table[holder].sheet.clone(), Cause { other: Some(held), ..Cause::default() });
    let mut riders = sheet.specials.iter().filter(|it| it.rides.iter().any(|it| it == "engulf"));
    riders.try_for_each(|it| powers::set_off(table, holder, it, &cause))
}
