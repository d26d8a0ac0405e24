//! Starting and stopping a bleed, and what it costs each round.

use super::{damage, harm, health};
use crate::dice::{Dice, LARGEST_FIGURE, MOST_DICE};
use crate::model::{Ability, BleedRate, CreatureId, Fact, Label, Lasting, Ongoing, Slug};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// Starts a bleed that comes from no wound. Of several, only the worst counts.
pub fn start(table: &mut Table, id: CreatureId, dice: Dice) {
    if !table.figures(id).can_bleed() {
        return table.log(id, Fact::Immune { to: Slug::new("bleed") });
    }
    let bleed =
        Ongoing { effects: Some(vec![Lasting::Bleed(dice)]), ..Ongoing::named(Slug::new("bleed")) };
    if !table[id].status.ongoing.contains(&bleed) {
        table.status(id).ongoing.push(bleed);
    }
    tell_rate(table, id);
}

/// Adds to a bleed of the same sort: flat points to flat points, and dice to dice like them.
pub fn deepen(table: &mut Table, id: CreatureId, more: &Dice) {
    let alike = |ongoing: &Ongoing| match ongoing.effects.as_deref() {
        Some([Lasting::Bleed(dice)])
            if ongoing.name == *"bleed" && dice.sides() == more.sides() =>
        {
            Some(dice.clone())
        }
        _ => None,
    };
    let old = table.status(id).ongoing.extract_if(.., |ongoing| alike(ongoing).is_some());
    let before =
        old.filter_map(|ongoing| alike(&ongoing)).max_by_key(Dice::max).unwrap_or_default();
    let sum = before.clone().and(more);
    start(table, id, if sum.max() > LARGEST_FIGURE { before } else { sum });
}

pub fn tell_rate(table: &mut Table, id: CreatureId) {
    if let Some(rate) = table.figures(id).bleed_rate() {
        table.log(id, Fact::Bleeds(rate));
    }
}

/// Stops every system's bleeding, and says whether there was any.
pub fn stop(table: &mut Table, id: CreatureId) -> bool {
    stop_by_the_round(table, id) | harm::each(|it| it.staunch(table, id))
}

fn stop_by_the_round(table: &mut Table, id: CreatureId) -> bool {
    let bleeds = |ongoing: &Ongoing| ongoing.name == *"bleed";
    let status = &table[id].status;
    if status.bleeding.is_none() && !status.ongoing.iter().any(bleeds) {
        return false;
    }
    let status = table.status(id);
    status.bleeding = None;
    status.ongoing.retain(|ongoing| !bleeds(ongoing));
    table.log(id, Fact::BleedingStopped);
    true
}

/// How many rounds can be bled in one go, each with `more` on top, with no chance of using up
/// `room` hit points or of passing a Con loss.
pub fn safe_rounds(figures: &Figures, room: i32, more: i32) -> u64 {
    let dice = figures.bleed_dice().unwrap_or_default().plus(more);
    let by_hp = (room - 1).checked_div(dice.max()).map(|lasts| {
        u64::try_from(lasts).unwrap_or(0).min((MOST_DICE / dice.count().max(1)).into())
    });
    let bled = figures.creature.status.bleeding.map_or(0, |it| it.rounds);
    let by_con = figures.con_loss().map(|(_, rounds)| rounds.saturating_sub(bled).into());
    by_hp.into_iter().chain(by_con).min().unwrap_or(1).max(1)
}

/// Bleeds for `rounds`, and says whether the creature is bleeding at all.
pub fn tick(table: &mut Table, id: CreatureId, rounds: i32) -> Ruling<bool> {
    let Some(BleedRate { hp: dice, con }) = table.figures(id).bleed_rate() else {
        return Ok(false);
    };
    if let Some(dice) = dice {
        let amount = table.roll(Some(id), Label::Bleed, &dice.times(rounds))?.max(0);
        let left = amount - damage::spend_temp_hp(table, id, amount);
        let hp = health::lose(table, id, left)?;
        table.log(id, Fact::Bled { dice, amount, hp });
        health::settle(table, id);
    }
    if let (Some((points, every)), Some(bleeding)) = (con, &mut table.status(id).bleeding) {
        bleeding.rounds = bleeding.rounds.saturating_add(rounds.unsigned_abs());
        if bleeding.rounds >= every {
            bleeding.rounds = 0;
            health::weaken(table, id, Ability::Con, points, false)?;
        }
    }
    Ok(true)
}
