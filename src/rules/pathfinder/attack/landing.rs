//! A hit lands: its damage, its wound, and all that they set off.

use super::clash::{Clash, Outcome};
use super::riders;
use crate::model::{AttackKind, DamageType, Effect, Fact, Label, Physical, State, Trigger};
use crate::rules::effects::Verdict;
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::torn_asunder::called_shots::Aim;
use crate::rules::torn_asunder::{self, Base, Critical, Edge, Force};
use crate::rules::{Ruling, Table};

#[derive(Clone, Copy)]
pub enum Grade<'a> {
    Normal,
    Critical { margin: i32, twenty: bool },
    Called(&'a Aim),
}

impl Grade<'_> {
    /// A hit on a specific target wounds, but is no critical.
    fn is_critical(self) -> bool {
        match self {
            Self::Normal => false,
            Self::Critical { .. } => true,
            Self::Called(aim) => aim.spot.is_none(),
        }
    }
}

pub enum Damage {
    /// From the attack's dice.
    Rolled,
    /// A player's, as for a normal hit.
    Normal(Blow),
    /// A player's, with the critical's multiplier already in it.
    Multiplied(Blow),
}

impl Clash<'_> {
    pub(super) fn land(
        &self,
        table: &mut Table,
        mut grade: Grade,
        damage: Damage,
    ) -> Ruling<Outcome> {
        let verdict = if grade.is_critical() { self.contest(table)? } else { Verdict::Stands };
        match verdict {
            Verdict::Deflected => return Ok(Outcome::Missed),
            Verdict::Foiled => grade = Grade::Normal,
            Verdict::Stands => {}
        }
        let multiplies = grade.is_critical() && !self.shrugs_criticals(table);
        let multiplier =
            self.wielder(table).map_or(self.attack.multiplier(), |it| it.multiplier(self.attack));
        let sneaks = self.situation.is_sneak_attack()
            && !table.figures(self.target).is_immune("precision")
            && self.fire(table, Trigger::Sneaked, 0)? == Verdict::Stands;
        let is_down = |table: &Table| {
            matches!(table.figures(self.target).state(), State::Dying | State::Stable | State::Dead)
        };
        let was_down = is_down(table);

        let times = if multiplies { multiplier } else { 1 };
        // A GM who types no damage at all still wants the wound.
        let has_force = match &damage {
            Damage::Rolled => self.attack.damage.is_some() && !riders::only_saps(self.attack),
            Damage::Normal(told) | Damage::Multiplied(told) => told.amount > 0,
        };
        let mut blow = self.blow(table, !matches!(grade, Grade::Normal));
        let damage_type = self.wounds_as(&blow);
        let dealt = match damage {
            Damage::Rolled => self.roll_damage(table, blow, times, sneaks)?,
            Damage::Normal(ref told) | Damage::Multiplied(ref told) => {
                (blow.amount, blow.nonlethal) = (told.amount, blow.nonlethal || told.nonlethal);
                match damage {
                    Damage::Normal(_) if multiplies => {
                        blow.scale(multiplier, 1, &format!("x{multiplier}"))
                    }
                    Damage::Multiplied(_) if verdict == Verdict::Foiled => {
                        blow.scale(1, multiplier, "as a normal hit");
                    }
                    _ => {}
                }
                damage::deal(table, self.target, blow)?
            }
        };
        let stopped = has_force && dealt == 0;
        match damage_type.filter(|_| !matches!(grade, Grade::Normal)) {
            Some(_) if stopped => table.log(self.target, Fact::Absorbed),
            Some(damage_type) => self.wound(table, grade, damage_type, dealt)?,
            None => {}
        }

        let moments = [
            (Trigger::Hits, dealt > 0),
            (Trigger::Sneaks, sneaks && dealt > 0),
            (Trigger::Crits, multiplies && !stopped),
            (
                Trigger::CritsOnTwenty,
                multiplies && !stopped && matches!(grade, Grade::Critical { twenty: true, .. }),
            ),
            (Trigger::Fells, !was_down && is_down(table)),
            (Trigger::Critted, multiplies && !stopped),
            (Trigger::Touched, self.attack.kind == AttackKind::Melee && self.attack.is_natural()),
        ];
        for (trigger, _) in moments.into_iter().filter(|(_, came)| *came) {
            self.fire(table, trigger, dealt)?;
        }
        self.follow_riders(table, times, stopped)?;
        Ok(Outcome::Hit)
    }

    /// What the target's defences, and then the weapon, make of a critical.
    fn contest(&self, table: &mut Table) -> Ruling<Verdict> {
        let crushes = self.attack.wounds_as() == Some(Physical::Bludgeoning);
        let triggers = [
            Some(Trigger::Threatened),
            crushes.then_some(Trigger::Crushed),
            Some(Trigger::Confirms),
        ];
        for trigger in triggers.into_iter().flatten() {
            let verdict = self.fire(table, trigger, 0)?;
            if verdict != Verdict::Stands {
                return Ok(verdict);
            }
        }
        Ok(Verdict::Stands)
    }

    /// All of the blow but its amount.
    fn blow(&self, table: &Table, wounds: bool) -> Blow {
        let (attack, from, armor) = (self.attack, self.attacker, self.armor(table));
        let (types, qualities) = (attack.types.clone(), attack.qualities.clone());
        let mut blow = Blow {
            types,
            qualities,
            nonlethal: attack.nonlethal,
            from,
            armor,
            wounds,
            ..Blow::default()
        };
        if let Some(wielder) = self.wielder(table) {
            blow.qualities = damage::qualities(&wielder, attack);
            blow.nonlethal |= wielder.has(&Effect::Subdues);
            let recast =
                wielder.pick(|it| if let Effect::Deals(to) = it { Some(*to) } else { None }).next();
            blow.types = recast.map_or(blow.types, |to| vec![to]);
        }
        blow
    }

    fn wounds_as(&self, blow: &Blow) -> Option<Physical> {
        if blow.types == self.attack.types {
            return self.attack.wounds_as();
        }
        blow.types.iter().copied().find_map(DamageType::physical)
    }

    /// Rolls and deals the attack's damage, and returns what the weapon itself got through.
    fn roll_damage(
        &self,
        table: &mut Table,
        mut blow: Blow,
        times: i32,
        sneaks: bool,
    ) -> Ruling<i32> {
        let (attack, roller, mut dealt) = (self.attack, Some(self.roller()), 0);
        if let Some(dice) = self
            .wielder(table)
            .and_then(|it| it.damage(attack))
            .filter(|_| !riders::only_saps(attack))
        {
            let dice = dice.times(times);
            blow.amount = table.roll(roller, Label::Damage, &dice)?;
            blow.notes.push(dice.to_string());
            if blow.amount < 1 {
                (blow.amount, blow.nonlethal) = (1, true);
            }
            // Untyped dice join the blow, so that damage reduction is taken off once.
            let precise = self.situation.precision.as_ref().filter(|_| sneaks);
            let untyped =
                attack.extra.iter().filter(|it| it.damage_type.is_none()).map(|it| &it.dice);
            for dice in precise.into_iter().chain(untyped) {
                blow.amount =
                    blow.amount.saturating_add(table.roll(roller, Label::Damage, dice)?.max(0));
                blow.notes.push(format!("plus {dice}"));
            }
            dealt = damage::deal(table, self.target, blow.clone())?;
        }
        for extra in
            attack.extra.iter().filter(|it| it.damage_type.is_some() || attack.damage.is_none())
        {
            let amount = table.roll(roller, Label::Damage, &extra.dice)?.max(0);
            let (types, notes) =
                (extra.damage_type.into_iter().collect(), vec![extra.dice.to_string()]);
            damage::deal(
                table,
                self.target,
                Blow { amount, types, notes, nonlethal: false, ..blow.clone() },
            )?;
        }
        Ok(dealt)
    }

    fn wound(&self, table: &mut Table, grade: Grade, damage_type: Physical, dealt: i32) -> Ruling {
        let force = match grade {
            Grade::Normal => return Ok(()),
            Grade::Critical { margin, .. } => Force::Margin(margin, self.situation.part.clone()),
            Grade::Called(aim) => Force::Called(aim.clone()),
        };
        // The immune are spared the extra damage of shock as well.
        let base = if self.shrugs_criticals(table) { Base::Known(0) } else { self.base };
        let from = self.attacker.filter(|_| self.attack.kind == AttackKind::Melee);
        let edge = self.wielder(table).as_ref().map(Edge::of).unwrap_or_default();
        torn_asunder::critical(
            table,
            self.target,
            &Critical { force, edge, damage_type, dealt, base, from },
        )
    }
}
