//! What one action sets up for a later attack: a feint, a steady aim, an opening.

use super::pathfinder::attack::{self, Clash};
use super::{Ruling, Table, old_school, opposed, refuse, vitality};
use crate::model::{AttackKind, AttackRoll, CreatureId, Fact, Opening, Stance};

/// What an attack gains from its attacker's stance.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub attack: i32,
    pub damage: i32,
    /// The target counts as flat-footed.
    pub catches: bool,
}

/// Uses up the attacker's feint and aim on this attack, and notes the strain of it.
pub fn spend(table: &mut Table, attacker: CreatureId, clash: &Clash) -> Edge {
    if clash.attack.kind == AttackKind::Melee && table[attacker].status.toll.wound_points > 0 {
        table.status(attacker).turn.exerted = table.encounter.fight.is_some();
    }
    let stance = table[attacker].status.turn.stance;
    if stance.feinted.is_none() && stance.aim.is_none() {
        return Edge::default();
    }
    let shoots = clash.attack.kind == AttackKind::Ranged;
    let aim = if shoots { opposed::attack::aim_bonus(table, attacker) } else { 0 };
    let feinted = stance.feinted == Some(clash.target);
    let flat = feinted && table.encounter.rules.attack_roll == AttackRoll::Thac0;
    table.status(attacker).turn.stance = Stance { feinted: None, aim: None, ..stance };
    Edge {
        attack: aim + if flat { old_school::attack::FEINT } else { 0 },
        damage: aim,
        catches: feinted && !flat,
    }
}

/// As its turn begins: parries and openings are past, and so is a feint that is good for one round.
pub fn lapse(table: &mut Table, id: CreatureId) {
    let lasts = table.encounter.rules.attack_roll != AttackRoll::Thac0;
    let stance = &mut table.status(id).turn.stance;
    *stance =
        Stance { feinted: stance.feinted.filter(|_| lasts), aim: stance.aim, ..Stance::default() };
}

pub fn feint(table: &mut Table, id: CreatureId, target: CreatureId) -> Ruling {
    let (works, text) = match table.encounter.rules.attack_roll {
        AttackRoll::OpenEnded => {
            (vitality::attack::feint(table, id, target)?, "is flat-footed against")
        }
        AttackRoll::Thac0 => (old_school::attack::feint(table, target)?, "is easier to hit with"),
        AttackRoll::D20 | AttackRoll::Opposed => {
            return refuse("a feint is a Bluff check here: if it works, attack with `flat-footed`");
        }
    };
    if works {
        table.status(id).turn.stance.feinted = Some(target);
        let text = format!("{text} {}'s next attack", table[id].name());
        table.log(target, Fact::Reminder { source: "feint".into(), text });
    }
    Ok(())
}

/// Gives a creature a free attack on another. Making it is left to a command of its own.
pub fn open(table: &mut Table, id: CreatureId, on: Option<CreatureId>, sure: bool) {
    if table.figures(id).is_conscious() {
        table.status(id).turn.stance.opening = on.map(|on| Opening { on, sure });
        let text = if sure { "has a sure hit: `riposte` lands it" } else { "may `riposte`" };
        table.log(id, Fact::Reminder { source: "opening".into(), text: text.into() });
    }
}

pub fn riposte(table: &mut Table, id: CreatureId, with: Option<usize>) -> Ruling {
    let opening = table.status(id).turn.stance.opening.take();
    match opening.filter(|it| it.on != id && table.encounter.creature(it.on).is_some()) {
        Some(opening) => attack::counter(table, id, opening, with),
        None => refuse(format!("{} has no opening for a riposte", table[id].name())),
    }
}
