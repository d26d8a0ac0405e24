//! The rogue talents that answer a blow or a failed save.

use super::uses::Limit;
use crate::model::{Creature, CreatureId, Duration, Fact, Flag, Label, Note, Ongoing, Save, Test};
use crate::rules::combat::damage::Blow;
use crate::rules::combat::effects::Cause;
use crate::rules::combat::{agenda, checks, conditions, turns};
use crate::rules::engine::{Ruling, Table};

const DEFENSIVE_ROLL: &str = "defensive-roll";
const OPPORTUNIST: &str = "opportunist";
const SLIPPERY_MIND: &str = "slippery-mind";

/// Once a day, a Reflex save against the damage halves an attack that would take its last hit point.
pub fn roll_with(table: &mut Table, id: CreatureId, blow: &mut Blow) -> Ruling {
    let is_attack =
        blow.tags.iter().any(|it| it == "melee" || it == "ranged") && !blow.has("spell");
    if !is_attack
        || blow.nonlethal
        || table.weighing.is_some()
        || !table[id].sheet.has(DEFENSIVE_ROLL)
    {
        return Ok(());
    }
    let limit =
        Limit { pool: DEFENSIVE_ROLL.into(), most: Some(1), every: Duration::DAY, recharge: None };
    let (figures, status) = (table.figures(id), &table[id].status);
    let would_fall = (1..=blow.amount - status.temp_hp()).contains(&figures.hp());
    if !would_fall || figures.has(Flag::NoDex) || !limit.is_ready(status) {
        return Ok(());
    }
    limit.spend(table, id, false)?;
    let save = table.follow((&limit.pool, None), |table| {
        let test = Test::Save(Save::Ref);
        let bonus = checks::bonus_against(table, id, test, blow.from, &[])?;
        checks::check_with(table, id, Label::Save, test, bonus, blow.amount)
    })?;
    if save.passed {
        blow.adjust(blow.amount / 2, Note::Met(blow.amount, DEFENSIVE_ROLL.into()));
    }
    Ok(())
}

/// Once a round, tells an opportunist of a foe whom another has hurt in melee. Whether that one is
/// in reach is for the GM to see.
pub fn offer_opening(table: &mut Table, id: CreatureId, blow: &Blow) {
    let is_wound = blow.amount > 0 && blow.tags.iter().any(|it| it == "melee");
    if !is_wound || table.weighing.is_some() || blow.amount > table.figures(id).hp() {
        return;
    }
    let is_waiting = |it: &&Creature| {
        it.status.side != table[id].status.side
            && Some(it.id) != blow.from
            && it.sheet.has(OPPORTUNIST)
            && turns::takes_turns(it)
            && !agenda::is_done_this_round(&table.encounter, it, OPPORTUNIST)
            && table.figures(it.id).can_act()
    };
    for rogue in
        table.encounter.creatures.iter().filter(is_waiting).map(|it| it.id).collect::<Vec<_>>()
    {
        let text = format!("has an attack of opportunity on {}, if in reach", table[id].name());
        agenda::note(table, rogue, OPPORTUNIST);
        table.log(rogue, Fact::Reminder { source: OPPORTUNIST.into(), text });
    }
}

/// It has failed the save of `cause`. If an enchantment has just taken hold, a slippery mind tries
/// once more a round later.
pub fn wriggle(table: &mut Table, id: CreatureId, cause: &Cause) {
    let is_new = cause.name == cause.origin.source
        && !cause.origin.source.is_empty()
        && (cause.until.is_none() || cause.origin.lingers);
    let has_hold = || table[id].status.ongoing.iter().any(|it| it.origin().source == cause.name);
    if is_new
        && cause.tags.iter().any(|it| it == "enchantment")
        && table[id].sheet.has(SLIPPERY_MIND)
        && has_hold()
    {
        let mut marked = cause.clone();
        marked.origin.choice = Some(cause.name.clone());
        let retry: Ongoing = marked.ongoing(&SLIPPERY_MIND.into(), &table.encounter);
        conditions::impose(table, id, retry, Some(table.encounter.rules.round()));
    }
}
