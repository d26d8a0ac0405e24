//! The attack roll against THAC0, and the three parries.

use super::{OldSchool, ability_check, edition, initiative, log};
use crate::model::{
    Ability, AttackKind, CreatureId, D20, Figure, Label, OldSchoolFact, Ongoing, Peril, Sheet,
    Slug, Test, flip_ac,
};
use crate::rules::combat::attack::{Attempt, Roll, Throw};
use crate::rules::combat::conditions;
use crate::rules::combat::stance::{self, Edge};
use crate::rules::combat::system::AttackRules;
use crate::rules::figures::AttackFigures;
use crate::rules::{Hint, Ruling, Table, refuse};

/// What a feint that works adds to the next attack.
const FEINT: i32 = 4;
/// The AC of a specific parry between equals.
const EVEN_PARRY: i32 = 10;

fn thac0(table: &mut Table, id: CreatureId) -> Ruling<i32> {
    // A sheet with a base attack bonus has its skill in its attacks' bonuses already.
    if table[id].sheet.bab.is_none() {
        table.need(id, Figure::Thac0)?;
    }
    Ok(table[id].sheet.figure(Figure::Thac0))
}

impl AttackFigures for OldSchool {
    fn saves(&self) -> &'static [(&'static str, Test)] {
        &edition::SAVES
    }

    fn test(&self, sheet: &Sheet, test: Test) -> Test {
        match test {
            Test::Save(save) if !sheet.saves.contains_key(&save) => {
                Test::Against(edition::nearest(save))
            }
            test => test,
        }
    }

    /// Half of a movement rate is not counted in squares.
    fn stride(&self) -> i32 {
        1
    }
}

impl AttackRules for OldSchool {
    fn confirm(&self, table: &mut Table, attempt: &Attempt, throw: &mut Throw) -> Ruling<bool> {
        Ok(throw.face() == Some(20) && attempt.can_wound(table))
    }

    fn number_to_save(&self, table: &mut Table, id: CreatureId, peril: Peril) -> Ruling<i32> {
        edition::need_throw(table, id, peril)
    }

    fn feint(&self, table: &mut Table, _: CreatureId, target: CreatureId) -> Ruling<bool> {
        Ok(!ability_check(table, target, Ability::Int)?)
    }

    fn edge(&self, _: &Table, _: CreatureId, _: &Attempt, feinted: bool) -> Edge {
        Edge { attack: if feinted { FEINT } else { 0 }, ..Edge::default() }
    }

    fn feint_outlasts_round(&self) -> bool {
        false
    }

    fn initiative_die(&self) -> u16 {
        10
    }

    fn seated(&self, table: &mut Table, id: CreatureId) {
        table.status(id).turn.lag = initiative::lag(table, id);
    }

    fn round_begins(&self, table: &mut Table) -> Ruling {
        initiative::reorder(table)
    }

    fn throw(&self, table: &mut Table, attempt: &Attempt, roll: Roll) -> Ruling<Throw> {
        let thac0 = match (attempt.attacker, roll) {
            (Some(id), _) => thac0(table, id)?,
            (None, Roll::Confirmed(_)) => Figure::Thac0.usual(),
            (None, _) => {
                return Hint::Add("by=", "names the attacker")
                    .refuse("a hit depends on the attacker's THAC0");
            }
        };
        let needed = thac0 - flip_ac(attempt.ac(table)?);
        let mut throw = Throw { thac0: Some(thac0), ..attempt.throw(table, roll, Some(needed))? };
        let Some((roll, ac, blocked)) = block(table, attempt, &throw, thac0)? else {
            attempt.tell(table, &throw);
            return Ok(throw);
        };
        throw.sure = if blocked { Some(false) } else { throw.sure };
        attempt.tell(table, &throw);
        log(table, attempt.target, OldSchoolFact::Parry { roll, ac, blocked });
        if blocked
            && table[attempt.target].status.turn.stance.ripostes
            && ability_check(table, attempt.target, Ability::Dex)?
        {
            stance::open(table, attempt.target, attempt.attacker, false);
        }
        Ok(throw)
    }
}

/// Spends one of the target's parries on a melee attack that would hit: its roll, the AC that it
/// was against, and whether it blocks.
fn block(
    table: &mut Table,
    attempt: &Attempt,
    throw: &Throw,
    attackers: i32,
) -> Ruling<Option<(D20, i32, bool)>> {
    let id = attempt.target;
    let ready = table[id].status.turn.stance.parries > 0 && table.figures(id).is_conscious();
    if !ready || !throw.lands() || attempt.attack.kind != AttackKind::Melee {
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
    let attacks = &table[id].sheet.attacks;
    if ripostes && !attacks.is_empty() && !attacks.iter().any(edition::is_for_fencing) {
        return Hint::Run("wield material=fencing", "makes a weapon one")
            .refuse(format!("{} has no fencing weapon to riposte with", table[id].name()));
    }
    let stance = &mut table.status(id).turn.stance;
    stance.parries = stance.parries.saturating_add(1);
    stance.ripostes |= ripostes;
    let fact = OldSchoolFact::Parries { ready: stance.parries, ripostes: stance.ripostes };
    log(table, id, fact);
    Ok(())
}
