//! What one action sets up for a later attack: a feint, a steady aim, an opening.

use super::attack::{self, Attempt};
use super::{checks, conditions};
use crate::model::{
    Ability, CreatureId, Fact, Figure, Label, Ongoing, Opening, Remark, Skill, Stance, Test,
};
use crate::rules::engine::{Ruling, Table, refuse};

/// What an attack gains from its attacker's stance.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub attack: i32,
    pub damage: i32,
    /// The target counts as flat-footed.
    pub catches: bool,
}

/// Uses up the attacker's feint and aim on this attack, and notes the strain of it.
pub fn spend(table: &mut Table, attacker: CreatureId, attempt: &Attempt) -> Edge {
    table.encounter.rules.health().attacks(table, attacker, attempt.attack);
    if table[attacker].status.repose.is_some() {
        table.status(attacker).repose = None;
    }
    let stance = table[attacker].status.turn.stance;
    if stance.feinted.is_none() && stance.aim.is_none() {
        return Edge::default();
    }
    let edge = table.encounter.rules.attack_roll().edge(
        table,
        attacker,
        attempt,
        stance.feinted == Some(attempt.target),
    );
    table.status(attacker).turn.stance = Stance { feinted: None, aim: None, ..stance };
    edge
}

/// As its turn begins: parries, openings and Power Attack are past, and so is a feint that is good for one round.
pub fn lapse(table: &mut Table, id: CreatureId) {
    table.status(id).turn.tactics.clear();
    let lasts = table.encounter.rules.attack_roll().feint_outlasts_round();
    let stance = &mut table.status(id).turn.stance;
    *stance =
        Stance { feinted: stance.feinted.filter(|_| lasts), aim: stance.aim, ..Stance::default() };
}

pub fn feint(table: &mut Table, id: CreatureId, target: CreatureId) -> Ruling {
    if table.encounter.rules.attack_roll().feint(table, id, target)? {
        table.status(id).turn.stance.feinted = Some(target);
        table.log_between(Some(id), target, Fact::Remarked(Remark::Feinted));
        if table[id].sheet.has("greater-feint") {
            conditions::impose(table, target, Ongoing::named("feinted".into()), None);
        }
    }
    Ok(())
}

/// Pathfinder's feint: Bluff against the target's fighting sense, or its Sense Motive if better.
pub fn bluff(table: &mut Table, id: CreatureId, target: CreatureId) -> Ruling<bool> {
    table.need(target, Figure::Bab)?;
    let (foe, sheet) = (table.figures(target), &table[target].sheet);
    let (penalty, against) = match sheet.score(Ability::Int) {
        None => return refuse(format!("{} has no mind to be misled", sheet.name)),
        Some(..=2) => (8, "an animal mind"),
        _ if foe.counts_as("humanoid") => (0, "a humanoid"),
        _ => (4, "a creature that is not humanoid"),
    };
    let trained = sheet.known(Figure::Skill(Skill::SenseMotive));
    let wary = trained.map(|_| foe.skill(Skill::SenseMotive).value());
    let sense = sheet.figure(Figure::Bab) + foe.modifier(Ability::Wis);
    let (test, dc) = (Test::Skill(Skill::Bluff), 10 + wary.map_or(sense, |it| it.max(sense)));
    let bonus = checks::bonus(table, id, test)? - penalty;
    if penalty > 0 {
        let total = table.announced_total.filter(|it| it.0 == id).map(|it| it.1);
        table.log(id, Fact::Adjusted { total, by: -penalty, against: against.into() });
    }
    Ok(checks::check_with(table, id, Label::Check, test, bonus, dc)?.passed)
}

/// Gives a creature a free attack on another. Making it is left to a command of its own.
pub fn open(table: &mut Table, id: CreatureId, on: Option<CreatureId>, sure: bool) {
    if table.figures(id).is_conscious() {
        table.status(id).turn.stance.opening = on.map(|on| Opening { on, sure });
        table.remark(id, Remark::Opening(sure));
    }
}

pub fn riposte(table: &mut Table, id: CreatureId, with: Option<usize>) -> Ruling {
    let opening = table.status(id).turn.stance.opening.take();
    match opening.filter(|it| it.on != id && table.encounter.creature(it.on).is_some()) {
        Some(opening) => attack::counter(table, id, opening, with),
        None => refuse(format!("{} has no opening for a riposte", table[id].name())),
    }
}
