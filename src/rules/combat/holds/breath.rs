//! Holding one's breath inside an ooze, under a smothering hold or with a pierced lung, and suffocating.

use crate::dice::Dice;
use crate::model::{Ability, CreatureId, Figure, Flag, Label, Maneuver, Ongoing, Remark, Test};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::maneuvers::Bid;
use crate::rules::combat::{checks, conditions, health};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// The DC of the first Con check once the breath is gone. Each later one is 1 harder.
const FIRST_DC: i32 = 10;

/// With this many rounds left or fewer, the log counts them down.
const SHORT: i32 = 3;
const LAST_ROUNDS: i32 = 3;

const SUFFOCATING: &str = "suffocating";

pub fn is_breathless(figures: &Figures) -> bool {
    figures.has(Flag::Breathless) && figures.has_con() && !figures.is_immune("suffocation")
}

/// Uses up so many rounds, and returns how many are left: two for each point of Con at first.
fn use_up(table: &mut Table, id: CreatureId, rounds: i32) -> Ruling<i32> {
    table.need(id, Figure::Score(Ability::Con))?;
    let whole = 2 * table.figures(id).score(Ability::Con).map_or(0, |it| it.value());
    let breath = &mut table.status(id).breath;
    *breath = breath.saturating_add(rounds);
    Ok(whole.saturating_sub(*breath))
}

/// A round with or without air, as the creature's turn begins or a wait goes by.
pub fn breathe(table: &mut Table, id: CreatureId) -> Ruling {
    let status = &table[id].status;
    if status.dead || (status.held_by.is_empty() && status.ongoing.is_empty() && status.breath == 0)
    {
        return Ok(());
    }
    if !is_breathless(&table.figures(id)) {
        table.status(id).breath = 0;
        conditions::end_those(table, id, |it| it.name == *SUFFOCATING);
        return Ok(());
    }
    if status.breath < 0 {
        return suffocate(table, id);
    }
    let left = use_up(table, id, 1)?;
    if left >= 0 {
        if left <= SHORT {
            table.remark(id, Remark::Breath(left));
        }
        return Ok(());
    }
    let (test, dc) = (Test::Ability(Ability::Con), (FIRST_DC - 1).saturating_sub(left));
    let holds = |table: &mut Table| checks::check(table, id, Label::Check, test, dc);
    if !table.follow((&"suffocation".into(), None), holds)? {
        conditions::impose(table, id, Ongoing::named(SUFFOCATING.into()), None);
        suffocate(table, id)?;
    }
    Ok(())
}

/// In three rounds it goes to 0 hit points, then to -1, and then dies.
fn suffocate(table: &mut Table, id: CreatureId) -> Ruling {
    let breath = &mut table.status(id).breath;
    *breath = (*breath).min(0).saturating_sub(1);
    let is_over = *breath <= -LAST_ROUNDS;
    match table.figures(id).hp() {
        hp if hp < 0 || is_over => health::kill(table, id),
        0 if !table.encounter.rules.health().goes_below_zero() => {}
        hp => {
            let amount = hp.max(1).saturating_add(table[id].status.temp_hp());
            damage::deal(table, id, Blow::exactly(amount, "suffocation"))?;
        }
    }
    Ok(())
}

/// A smotherer's free check as its turn ends, which squeezes out 1d6 rounds of breath.
pub fn smother(table: &mut Table, holder: CreatureId, held: CreatureId) -> Ruling {
    if !table[holder].sheet.has("smother")
        || !is_breathless(&table.figures(held))
        || table[held].status.breath < 0
    {
        return Ok(());
    }
    let bid = Bid { source: "smother".into(), ..Bid::new(holder, held, Some(Maneuver::Grapple)) };
    if bid.roll(table)?.passed {
        let rounds = table.roll(Some(holder), Label::Duration, &Dice::d(6))?;
        // It can take away no more breath than there is.
        let left = use_up(table, held, 0)?.max(0);
        let left = use_up(table, held, rounds.min(left))?;
        table.remark(held, Remark::Breath(left));
    }
    Ok(())
}
