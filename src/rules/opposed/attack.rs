//! An attack roll against a defence roll, the confirmation of a threat, and extra aim.

use super::log;
use super::shots::{Shot, Style};
use crate::model::{
    Aiming, Attack, AttackKind, CreatureId, Criticals, Effect, Label, OpposedFact, Physical, Stat,
    ToHit, Versus,
};
use crate::rules::choices::called_shots;
use crate::rules::figures::Figures;
use crate::rules::pathfinder::attack::{Clash, Roll, Throw};
use crate::rules::{Ruling, Table, catalog, stance};

/// What an AC assumes of the die that the defender now rolls.
pub const AVERAGE: i32 = 10;
/// A touch attack is this much harder to avoid.
pub const TOUCH: i32 = -8;
const SLASHING: i32 = 2;
const KEEN: i32 = 2;
const AIM_STEP: i32 = 2;
const LONGEST_AIM: u8 = 3;

fn shot<'a>(clash: &Clash<'a>) -> Option<&'a Shot> {
    match &clash.situation.shot {
        Some(called_shots::Shot::Opposed(shot)) => Some(shot),
        _ => None,
    }
}

pub fn throw(table: &mut Table, clash: &Clash, roll: Roll) -> Ruling<Throw> {
    let (target, rating) = (clash.target, table.figures(clash.target).overall_armor());
    let unopposed = |table: &mut Table, against, versus| {
        let throw = Throw { versus, ..clash.throw(table, roll, Some(against))? };
        clash.tell(table, &throw);
        Ok(throw)
    };
    // A settled critical needs a defence roll only where its margin grades a wound.
    if matches!(roll, Roll::Confirmed(_))
        && table.encounter.rules.criticals != Criticals::TornAsunder
    {
        return unopposed(table, 0, Versus::Nothing);
    }
    if let Some(dc) = shot(clash).and_then(|shot| shot.dc(rating)) {
        return unopposed(table, dc, Versus::Dc);
    }
    let ac = clash.ac(table)? + shot(clash).map_or(0, |shot| shot.hindrance(rating));
    if table.figures(target).is("helpless") {
        return unopposed(table, ac, Versus::Defense);
    }
    let defense = ac - AVERAGE;
    let (mut throw, dodge) = loop {
        let throw = clash.throw(table, roll, None)?;
        let dodge = table.d20(target, Label::Defense, defense, throw.total + 1)?;
        if throw.face() != Some(20) || dodge.face != 20 {
            break (throw, dodge);
        }
        log(table, target, OpposedFact::TwoTwenties);
    };
    (throw.against, throw.versus) = (dodge.total(), Versus::Defense);
    match dodge.face {
        1 => (throw.sure, throw.maximal) = (throw.sure.or(Some(true)), true),
        20 => throw.sure = throw.sure.or(Some(false)),
        _ => {}
    }
    clash.tell(table, &throw);
    log(table, target, OpposedFact::Defended(dodge));
    if throw.maximal && throw.lands() {
        log(table, target, OpposedFact::Maximal);
    }
    if dodge.face == 20 && !throw.lands() && clash.attack.kind == AttackKind::Melee {
        stance::open(table, target, clash.attacker, false);
    }
    Ok(throw)
}

fn confirmation_bonus(table: &Table, clash: &Clash) -> i32 {
    let attack = clash.attack;
    let has = |name| catalog::is_or_has(attack, name);
    let keen = if has("improved-keen") { 2 * KEEN } else { KEEN * i32::from(has("keen")) };
    let slashing = SLASHING * i32::from(attack.wounds_as() == Some(Physical::Slashing));
    keen + slashing + clash.wielder(table).map_or(0, |it| it.bonus_to(Stat::Confirm).value())
}

/// Each thing that would double the threat range widens it by one, and they add up.
pub fn threat(wielder: &Figures, attack: &Attack) -> Option<i32> {
    let edges = wielder.pick(|it| matches!(it, Effect::ThreatTimes(_)).then_some(())).count();
    let widened = edges as i32 + wielder.bonus_to(Stat::Threat).value();
    (edges > 0).then(|| (wielder.plain_critical(attack).0 - widened).clamp(2, 20))
}

/// A threat is confirmed against the defence roll that it beat. One that is not does its most.
pub fn confirm(table: &mut Table, clash: &Clash, throw: &mut Throw) -> Ruling<bool> {
    let threatens = match throw.roll {
        _ if shot(clash).is_some_and(|shot| shot.style == Style::Maim) => false,
        ToHit::Rolled(d20) => clash.threatens(table, d20.face),
        _ => clash.situation.confirmation.is_some(),
    };
    if !threatens || !clash.can_wound(table) {
        return Ok(false);
    }
    let (bonus, against) = (confirmation_bonus(table, clash), throw.against);
    let (roll, confirmed) = match throw.roll {
        ToHit::Rolled(first) => {
            let d20 = table.d20(clash.roller(), Label::Confirm, first.bonus + bonus, against)?;
            (ToHit::Rolled(d20), d20.beats(against))
        }
        _ => {
            let total = clash.situation.confirmation.unwrap_or(0) + bonus;
            (ToHit::Announced(total), total >= against)
        }
    };
    log(table, clash.roller(), OpposedFact::Confirmation { roll, against, confirmed });
    if !confirmed && !std::mem::replace(&mut throw.maximal, true) {
        log(table, clash.target, OpposedFact::Maximal);
    }
    Ok(confirmed)
}

/// The rounds of aim that it holds. A round without aiming loses them.
fn rounds_of_aim(table: &Table, id: CreatureId) -> u8 {
    let unbroken = |aim: &Aiming| table.encounter.clock - aim.last <= table.encounter.rules.round();
    table[id].status.turn.stance.aim.filter(unbroken).map_or(0, |aim| aim.rounds.min(LONGEST_AIM))
}

/// What its aim adds to the attack roll and to the damage of a ranged attack.
pub fn aim_bonus(table: &Table, id: CreatureId) -> i32 {
    AIM_STEP * i32::from(rounds_of_aim(table, id))
}

pub fn aim(table: &mut Table, id: CreatureId) {
    let rounds = (rounds_of_aim(table, id) + 1).min(LONGEST_AIM);
    table.status(id).turn.stance.aim = Some(Aiming { rounds, last: table.encounter.clock });
    log(table, id, OpposedFact::Aims { bonus: aim_bonus(table, id) });
}
