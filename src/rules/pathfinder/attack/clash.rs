//! One attack against one AC, as far as knowing what kind of hit it is.

use super::landing::{Damage, Grade};
use super::riders;
use crate::model::{
    Ability, Attack, AttackKind, CreatureId, Effect, Fact, Figure, Label, Slug, Stat, Switch,
    ToHit, Trigger,
};
use crate::rules::effects::{self, Cause, Verdict};
use crate::rules::figures::Figures;
use crate::rules::pathfinder::situation::Situation;
use crate::rules::torn_asunder::{Base, fumbles};
use crate::rules::{Ruling, Table};

#[derive(Clone, Copy)]
pub struct Clash<'a> {
    /// A player may announce an attack without the program knowing whose it is.
    pub attacker: Option<CreatureId>,
    pub target: CreatureId,
    pub attack: &'a Attack,
    pub base: Base,
    pub situation: &'a Situation,
}

#[derive(Clone, Copy)]
pub enum Roll {
    /// Rolled here, with this bonus.
    Bonus(i32),
    /// A player's total.
    Total(i32),
    /// A player's total for a critical that they have already confirmed.
    Confirmed(i32),
    /// A swarm needs no roll.
    Automatic,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Fumbled,
    Missed,
    Hit,
}

impl<'a> Clash<'a> {
    /// The attacker's figures with this weapon in hand.
    pub(super) fn wielder<'t>(&self, table: &'t Table) -> Option<Figures<'t>>
    where
        'a: 't,
    {
        let (rules, target) = (&table.encounter.rules, Some(&table[self.target]));
        Some(Figures::facing(&table[self.attacker?], rules, Some(self.attack), target))
    }

    /// The cause of what befalls the attacker, whose foe is the target.
    pub(super) fn cause(&self, dealt: i32) -> Cause<'a> {
        let (foe, ally, attack) = (Some(self.target), self.situation.ally, Some(self.attack));
        Cause { foe, ally, attack, base: self.base, dealt, ..Cause::default() }
    }

    /// Runs what the attacker or the target has waiting for this moment.
    pub(super) fn fire(&self, table: &mut Table, trigger: Trigger, dealt: i32) -> Ruling<Verdict> {
        let cause = self.cause(dealt);
        match self.attacker {
            foe if !trigger.is_attackers() => {
                effects::fire(table, self.target, trigger, &Cause { foe, ..cause })
            }
            Some(attacker) => effects::fire(table, attacker, trigger, &cause),
            None => Ok(Verdict::Stands),
        }
    }

    /// The armour in the attack's way, where that is not the target's armour as a whole.
    pub(super) fn armor(&self, table: &Table) -> Option<i32> {
        if self.wielder(table).is_some_and(|it| it.has(&Effect::IgnoresArmor)) {
            return Some(0);
        }
        self.situation.shot.as_ref().map(|shot| shot.aim.armor(&table.figures(self.target)))
    }

    /// The AC that the attack must meet, which may take a question or two.
    fn ac(&self, table: &mut Table) -> Ruling<i32> {
        let mut guard = self.situation.guard(table, self.attacker, self.target, self.attack.kind);
        (guard.touch, guard.armor) = (guard.touch || self.attack.touch, self.armor(table));
        table.need(self.target, Figure::Ac)?;
        if table.figures(self.target).ac_needs_dex(guard) {
            table.need(self.target, Figure::Score(Ability::Dex))?;
        }
        Ok(table.figures(self.target).ac(guard).value())
    }

    pub fn resolve(&self, table: &mut Table, roll: Roll, damage: Damage) -> Ruling<Outcome> {
        let Some(penalty) = self.take_aim(table)? else { return Ok(Outcome::Missed) };
        let shift = penalty + self.situation.attack_bonus(table, self.target, self.attack.kind);
        let ac = if matches!(roll, Roll::Automatic) { 0 } else { self.ac(table)? };
        let (to_hit, total, face) = match roll {
            Roll::Bonus(bonus) => {
                let d20 = table.d20(self.roller(), Label::Attack, bonus + shift, ac)?;
                (ToHit::Rolled(d20), d20.total(), Some(d20.face))
            }
            Roll::Total(total) | Roll::Confirmed(total) => {
                (ToHit::Announced(total + shift), total + shift, None)
            }
            Roll::Automatic => (ToHit::Automatic, 0, None),
        };
        let confirmed = matches!(roll, Roll::Confirmed(_));
        let meets = |total| confirmed || face == Some(20) || (face != Some(1) && total >= ac);
        let (true_hit, hit) = (meets(total), meets(total - penalty.min(0)));
        let weapon = Some(self.attack.name.clone()).filter(|name| !name.is_empty());
        table.log_between(
            self.attacker,
            self.target,
            Fact::Attacked { weapon, roll: to_hit, ac, hit },
        );
        if !hit {
            return self.miss(table, face == Some(1));
        }
        if matches!(roll, Roll::Bonus(_) | Roll::Total(_)) && self.slips_past(table)? {
            return Ok(Outcome::Missed);
        }
        if self.fire(table, Trigger::Targeted, 0)? == Verdict::Deflected {
            return Ok(Outcome::Missed);
        }

        let (margin, twenty) = (total - ac, face == Some(20));
        let grade = match (&self.situation.shot, to_hit) {
            (Some(_), _) if !true_hit => {
                table.log(self.target, Fact::Glanced);
                Grade::Normal
            }
            (Some(shot), _) if self.can_wound(table) => Grade::Called(&shot.aim),
            (None, ToHit::Rolled(d20))
                if self.threatens(table, d20.face) && self.can_wound(table) =>
            {
                let sure = self.wielder(table).map_or(0, |it| it.bonus_to(Stat::Confirm).value());
                let roll = table.d20(self.roller(), Label::Confirm, d20.bonus + sure, ac)?;
                table.log(self.roller(), Fact::Threat { roll, confirmed: roll.beats(ac) });
                if roll.beats(ac) { Grade::Critical { margin, twenty } } else { Grade::Normal }
            }
            _ if confirmed && self.can_wound(table) => Grade::Critical { margin, twenty },
            _ => Grade::Normal,
        };
        self.land(table, grade, damage)
    }

    /// Whose dice these are.
    pub(super) fn roller(&self) -> CreatureId {
        self.attacker.unwrap_or(self.target)
    }

    /// The called shot's penalty, 0 for any other attack, or nothing when the aim fails.
    fn take_aim(&self, table: &mut Table) -> Ruling<Option<i32>> {
        let Some(shot) = &self.situation.shot else { return Ok(Some(0)) };
        let wielder = self.wielder(table);
        let penalty = shot.penalty(wielder.as_ref(), &table.figures(self.target));
        let focused = wielder.is_some_and(|it| it.has(&Effect::Focus));
        let steady =
            shot.take(table, self.attacker, self.target, self.attack.kind, penalty, focused)?;
        Ok(steady.then_some(penalty))
    }

    fn miss(&self, table: &mut Table, natural_one: bool) -> Ruling<Outcome> {
        if self.attack.kind == AttackKind::Melee && !self.attack.is_natural() {
            self.fire(table, Trigger::Parries, 0)?;
        }
        match self.attacker.filter(|_| natural_one) {
            Some(id) if fumbles::natural_one(table, id, &self.cause(0))? => Ok(Outcome::Fumbled),
            _ => Ok(Outcome::Missed),
        }
    }

    fn slips_past(&self, table: &mut Table) -> Ruling<bool> {
        let chance = self.situation.miss_chance(table, self.attacker, self.target);
        if chance == 0 {
            return Ok(false);
        }
        let roll = table.face(self.target, Label::Chance, 100)? as i32;
        table.log(self.target, Fact::Concealed { roll, chance, missed: roll <= chance });
        Ok(roll <= chance)
    }

    fn threatens(&self, table: &Table, face: i32) -> bool {
        (self.attack.damage.is_some() || riders::saps(self.attack))
            && self.wielder(table).is_some_and(|it| face >= it.threat(self.attack))
    }

    pub(super) fn shrugs_criticals(&self, table: &Table) -> bool {
        let (target, ghostly) = (table.figures(self.target), Slug::new("ghost-touch"));
        target.is_immune("crit")
            || (target.is("incorporeal") && !self.attack.qualities.contains(&ghostly))
    }

    /// Whether a critical can do anything to the target. The log tells of an immunity.
    fn can_wound(&self, table: &mut Table) -> bool {
        if !self.shrugs_criticals(table) {
            return true;
        }
        let anyway = table.encounter.rules.wound_the_immune == Switch::On
            && !table.figures(self.target).is("incorporeal");
        let to = Slug::new(if anyway { "critical damage" } else { "critical hits" });
        table.log(self.target, Fact::Immune { to });
        anyway
    }
}
