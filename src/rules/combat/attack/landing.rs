//! A hit lands: its damage, its wound, and all that they set off.

use super::attempt::{Attempt, Outcome};
use super::called_shots::Aim;
use super::impact::{Extremity, Impact};
use super::riders;
use crate::model::{AttackKind, DamageType, Flag, Lasting, Physical, State, Trigger};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::effects::Verdict;
use crate::rules::combat::system::Landed;
use crate::rules::{Ruling, Table};

#[derive(Clone, Copy)]
pub enum Grade<'a> {
    Normal,
    Critical { margin: i32, twenty: bool },
    Called(&'a Aim),
}

impl Grade<'_> {
    /// A hit on a specific target wounds, but is no critical.
    pub fn is_critical(self) -> bool {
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

impl Attempt<'_> {
    pub(super) fn land(
        &self,
        table: &mut Table,
        mut grade: Grade,
        mut impact: Impact,
        mut damage: Damage,
    ) -> Ruling<Outcome> {
        let rules = &table.encounter.rules.clone();
        let verdict = if grade.is_critical() { self.contest(table)? } else { Verdict::Stands };
        match (verdict, &mut damage) {
            (Verdict::Deflected, _) => return Ok(Outcome::Missed),
            (Verdict::Foiled, Damage::Multiplied(told)) => {
                if rules.criticals().multiplies() {
                    told.scale(1, self.multiplier(table));
                }
                grade = Grade::Normal;
            }
            (Verdict::Foiled, _) => grade = Grade::Normal,
            (Verdict::Stands, _) => {}
        }
        impact.critical = grade.is_critical() && !self.shrugs_criticals(table);
        let sneaks = self.situation.is_sneak_attack()
            && !table.figures(self.target).is_immune("precision")
            && self.fire(table, Trigger::Sneaked, 0)? == Verdict::Stands;
        self.shape(table, &mut impact, sneaks)?;
        if matches!(damage, Damage::Rolled) {
            rules.attack_roll().shape_roll(table, self, &mut impact);
        }
        let is_down = |table: &Table| {
            matches!(table.figures(self.target).state(), State::Dying | State::Stable | State::Dead)
        };
        let (was_down, hp) = (is_down(table), table.figures(self.target).hp());

        // A GM who types no damage at all still wants the wound.
        let has_force = match &damage {
            Damage::Rolled => self.attack.damage.is_some() && !riders::only_saps(self.attack),
            Damage::Normal(told) | Damage::Multiplied(told) => told.amount > 0,
        };
        let blow = self.blow(table, &impact, !matches!(grade, Grade::Normal));
        let damage_type = self.wounds_as(&blow);
        let dealt = self.deal(table, blow, &impact, damage)?;
        let (stopped, lost) = (has_force && dealt == 0, hp - table.figures(self.target).hp());
        rules.health().land(table, self, &impact, dealt, lost.max(0))?;
        let through = (!stopped).then_some(dealt);
        rules.criticals().follow(
            table,
            self,
            &Landed { grade, impact: &impact, damage_type, dealt: through },
        )?;

        let (crits, on_twenty) = (
            impact.critical && !stopped,
            matches!(grade, Grade::Critical { twenty: true, .. })
                && rules.criticals().heeds_twenty(),
        );
        let moments = [
            (Trigger::Hits, dealt > 0),
            (Trigger::Sneaks, sneaks && dealt > 0),
            (Trigger::Crits, crits),
            (Trigger::CritsOnTwenty, crits && on_twenty),
            (Trigger::Fells, !was_down && is_down(table)),
            (Trigger::Critted, crits),
            (Trigger::Touched, self.attack.kind == AttackKind::Melee && self.attack.is_natural()),
        ];
        for (trigger, _) in moments.into_iter().filter(|(_, came)| *came) {
            self.fire(table, trigger, dealt)?;
        }
        self.follow_riders(table, impact.times, stopped)?;
        Ok(Outcome::Hit { dealt })
    }

    /// Lets each choice of the rules have its say in the damage.
    fn shape(&self, table: &mut Table, impact: &mut Impact, sneaks: bool) -> Ruling {
        if sneaks && table.encounter.rules.attack_roll().sneak_dice_wound() {
            impact.precision.clone_from(&self.situation.precision);
        }
        self.situation.shot.iter().for_each(|shot| shot.shape(impact));
        table.encounter.rules.health().shape(table, self, impact);
        if impact.critical {
            table.encounter.rules.criticals().shape(table, self, impact)
        } else {
            Ok(())
        }
    }

    fn deal(
        &self,
        table: &mut Table,
        mut blow: Blow,
        impact: &Impact,
        damage: Damage,
    ) -> Ruling<i32> {
        let (told, times) = match (impact.measure, damage) {
            (Extremity::Exactly(amount), _) => {
                return damage::deal(
                    table,
                    self.target,
                    Blow { amount, types: Vec::new(), ..blow },
                );
            }
            (_, Damage::Rolled) => return self.deal_rolled(table, blow, impact),
            (_, Damage::Normal(told)) => (told, impact.times),
            (_, Damage::Multiplied(told)) => (told, 1),
        };
        (blow.amount, blow.notes) = (told.amount, told.notes);
        blow.nonlethal |= told.nonlethal;
        blow.scale(times, 1);
        self.deal_told(table, blow, impact)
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
    fn blow(&self, table: &Table, impact: &Impact, wounds: bool) -> Blow {
        let attack = self.attack;
        let mut blow = Blow {
            types: attack.types.clone(),
            qualities: attack.qualities.clone(),
            nonlethal: attack.nonlethal,
            from: self.attacker,
            armor: if impact.bypasses_armor { Some(0) } else { self.armor(table) },
            wounds,
            depth: impact.depth,
            placed: impact.part.is_some(),
            ..Blow::default()
        };
        if let Some(wielder) = self.wielder(table) {
            blow.qualities = damage::qualities(&wielder, attack);
            blow.nonlethal |= wielder.has(Flag::Subdues);
            let recast = wielder
                .pick(|it| if let Lasting::Deals(to) = it { Some(*to) } else { None })
                .next();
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
}
