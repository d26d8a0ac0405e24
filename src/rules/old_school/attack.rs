//! The attack roll against THAC0, and the three parries.

use super::{ability_check, log};
use crate::model::{
    Ability, AttackKind, CreatureId, D20, Fact, Figure, Label, OldSchoolFact, Ongoing, Slug,
    flip_ac,
};
use crate::rules::pathfinder::attack::{Clash, Roll, Throw};
use crate::rules::pathfinder::conditions;
use crate::rules::{Ruling, Table, refuse, stance};

/// What a feint that works adds to the next attack.
pub const FEINT: i32 = 4;
/// The AC of a specific parry between equals.
const EVEN_PARRY: i32 = 10;

fn thac0(table: &mut Table, id: CreatureId) -> Ruling<i32> {
    // A sheet with a base attack bonus has its skill in its attacks' bonuses already.
    if table[id].sheet.bab.is_none() {
        table.need(id, Figure::Thac0)?;
    }
    Ok(table[id].sheet.figure(Figure::Thac0))
}

pub fn throw(table: &mut Table, clash: &Clash, roll: Roll) -> Ruling<Throw> {
    let thac0 = match (clash.attacker, roll) {
        (Some(id), _) => thac0(table, id)?,
        (None, Roll::Confirmed(_)) => Figure::Thac0.usual(),
        (None, _) => return refuse("a hit depends on the attacker's THAC0: name it with by="),
    };
    let needed = thac0 - flip_ac(clash.ac(table)?);
    let mut throw = Throw { thac0: Some(thac0), ..clash.throw(table, roll, Some(needed))? };
    let Some((roll, ac, blocked)) = block(table, clash, &throw, thac0)? else {
        clash.tell(table, &throw);
        return Ok(throw);
    };
    throw.sure = if blocked { Some(false) } else { throw.sure };
    clash.tell(table, &throw);
    log(table, clash.target, OldSchoolFact::Parry { roll, ac, blocked });
    if blocked
        && table[clash.target].status.turn.stance.ripostes
        && ability_check(table, clash.target, Ability::Dex)?
    {
        stance::open(table, clash.target, clash.attacker, false);
    }
    Ok(throw)
}

/// Spends one of the target's parries on a melee attack that would hit: its roll, the AC that it
/// was against, and whether it blocks.
fn block(
    table: &mut Table,
    clash: &Clash,
    throw: &Throw,
    attackers: i32,
) -> Ruling<Option<(D20, i32, bool)>> {
    let id = clash.target;
    let ready = table[id].status.turn.stance.parries > 0 && table.figures(id).is_conscious();
    if !ready || !throw.lands() || clash.attack.kind != AttackKind::Melee {
        return Ok(None);
    }
    table.status(id).turn.stance.parries -= 1;
    let own = thac0(table, id)?;
    let ac = EVEN_PARRY - (own - attackers);
    let weapon = table[id].sheet.attacks.first().cloned().unwrap_or_default();
    let base = weapon.bonuses.first().copied().unwrap_or(0);
    let bonus = table.figures(id).attack_bonus(&weapon, base, 0).value();
    let roll = table.d20(id, Label::Defense, bonus, own - ac)?;
    Ok(Some((roll, ac, roll.beats(own - ac))))
}

pub fn general_parry(table: &mut Table, id: CreatureId) {
    conditions::impose(table, id, Ongoing::named(Slug::new("parrying")), None);
}

/// Gives up an attack, to block one before its next turn.
pub fn parry(table: &mut Table, id: CreatureId, ripostes: bool) -> Ruling {
    if ripostes && !table[id].sheet.has("riposte") {
        let name = table[id].name();
        return refuse(format!("{name} lacks the proficiency: add riposte to its features"));
    }
    let stance = &mut table.status(id).turn.stance;
    stance.parries = stance.parries.saturating_add(1);
    stance.ripostes |= ripostes;
    let then = if stance.ripostes { ", and means to riposte" } else { "" };
    let text = format!("holds {} ready{then}", stance.parries);
    table.log(id, Fact::Reminder { source: "parry".into(), text });
    Ok(())
}

/// Whether the target is taken in.
pub fn feint(table: &mut Table, target: CreatureId) -> Ruling<bool> {
    Ok(!ability_check(table, target, Ability::Int)?)
}
