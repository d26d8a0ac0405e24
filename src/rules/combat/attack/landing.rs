//! A hit lands: its damage, its wound, and all that they set off.

use super::attempt::{Attempt, Outcome};
use super::called_shots::Aim;
use super::impact::{Extremity, Impact};
use super::riders;
use crate::model::{
    AttackKind, CreatureId, DamageType, Fact, Flag, Label, Lasting, Physical, Rating, Save, Slug,
    State, Test, Trigger,
};
use crate::rules::combat::damage::{self, Blow, Depth};
use crate::rules::combat::effects::Verdict;
use crate::rules::combat::system::Landed;
use crate::rules::combat::{checks, holds, materials};
use crate::rules::engine::catalog;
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

/// How a hit went, for what follows from it.
struct Struck {
    /// By the weapon itself, and the hit points that the whole attack cost.
    dealt: i32,
    lost: i32,
    /// Defences stopped all of the weapon's damage.
    stopped: bool,
    sneaks: bool,
    /// It was a critical that the target did not foil, whatever the weapon made of that.
    confirmed: bool,
    twenty: bool,
    was_down: bool,
}

impl Attempt<'_> {
    pub(super) fn land(
        &self,
        table: &mut Table,
        mut grade: Grade,
        mut impact: Impact,
        mut damage: Damage,
    ) -> Ruling<Outcome> {
        if matches!(grade, Grade::Critical { .. })
            && let Some(target) = self.scapegoat(table)?
        {
            return Attempt { target, ..*self }.land(table, grade, impact, damage);
        }
        let rules = &table.encounter.rules.clone();
        let sneaks = self.sneaks(table);
        if self.is_blind_stab(table) {
            table.log(self.target, Fact::Immune { to: "sneak attacks while concealed".into() });
        } else if self.is_called_sneak() && self.is_splash(table) {
            table
                .log(self.target, Fact::Immune { to: "sneak attacks with a splash weapon".into() });
        } else if self.is_called_sneak() && !sneaks {
            table.log(self.target, Fact::Immune { to: "precision damage".into() });
        } else if sneaks && self.situation.is_sneak_attack() && self.precision(table).is_none() {
            table.log_between(self.attacker, self.target, Fact::SneakUncounted);
        }
        self.note_presumed_sneak(table);
        let is_fortified = (grade.is_critical() || sneaks) && self.is_fortified(table)?;
        let verdict = match grade.is_critical() {
            true if is_fortified => Verdict::Foiled,
            true => self.contest(table)?,
            false => Verdict::Stands,
        };
        let confirmed = grade.is_critical() && verdict == Verdict::Stands;
        let is_blunted =
            confirmed && self.wielder(table).is_some_and(|it| it.has(Flag::PlainCriticals));
        match (if is_blunted { Verdict::Foiled } else { verdict }, &mut damage) {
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
        impact.bursts |= grade.is_critical();
        let sneaks =
            sneaks && !is_fortified && self.fire(table, Trigger::Sneaked, 0)? == Verdict::Stands;
        self.shape(table, &mut impact, sneaks)?;
        if matches!(damage, Damage::Rolled) {
            rules.attack_roll().shape_roll(table, self, &mut impact);
        }
        let (was_down, hp) = (self.is_target_down(table), table.figures(self.target).hp());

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
        if !self.is_told && self.wielder(table).is_some_and(|it| it.has(Flag::TwoArrows)) {
            self.deal_bare(table)?;
        }
        if table.weighing.is_none() {
            let twenty = matches!(grade, Grade::Critical { twenty: true, .. });
            let hit = Struck { dealt, lost, stopped, sneaks, confirmed, twenty, was_down };
            self.follow(table, &impact, &hit)?;
        }
        Ok(Outcome::Hit { dealt, critical: impact.critical })
    }

    /// The creature to which the target has passed this critical, if it has.
    fn scapegoat(&self, table: &mut Table) -> Ruling<Option<CreatureId>> {
        if !table.figures(self.target).has(Flag::PassesCriticals) {
            return Ok(None);
        }
        let others = table
            .encounter
            .creatures
            .iter()
            .filter(|it| !it.status.dead && !it.status.ongoing.is_empty());
        let marked = others
            .map(|it| table.figures(it.id))
            .filter(|it| !it.has(Flag::PassesCriticals))
            .find_map(|figures| {
                let mut marks = figures
                    .influences()
                    .iter()
                    .filter(|it| *it.effect == Lasting::Has(Flag::Scapegoat));
                let mark = marks.find(|it| it.origin.from == Some(self.target))?;
                Some((figures.creature.id, mark.source.key(), mark.origin.dc))
            });
        let Some((id, source, dc)) = marked else { return Ok(None) };
        let resists =
            |table: &mut Table| checks::check(table, id, Label::Save, Test::Save(Save::Will), dc);
        Ok((!table.follow((&source, None), resists)?).then_some(id))
    }

    fn is_target_down(&self, table: &Table) -> bool {
        matches!(table.figures(self.target).state(), State::Dying | State::Stable | State::Dead)
    }

    /// All that the hit sets off, once its damage and its wound are dealt.
    fn follow(&self, table: &mut Table, impact: &Impact, hit: &Struck) -> Ruling {
        let (&Struck { dealt, stopped, .. }, target) = (hit, self.target);
        let crits = impact.critical && !stopped;
        if impact.depth == Depth::Coup && impact.critical && !table[target].status.dead {
            table.encounter.rules.health().finish_off(table, target, dealt.max(hit.lost))?;
        }
        if let Some(attacker) = self.attacker {
            holds::cut(table, attacker, target, self.attack, dealt);
        }
        let (is_melee, heeds_twenty) = (
            self.attack.kind == AttackKind::Melee,
            table.encounter.rules.criticals().heeds_twenty(),
        );
        let moments = [
            (Trigger::Confirms, hit.confirmed),
            (Trigger::Hits, dealt > 0),
            (Trigger::Sneaks, hit.sneaks && dealt > 0),
            (Trigger::Crits, crits),
            (Trigger::CritsOnTwenty, crits && hit.twenty && heeds_twenty),
            (Trigger::Fells, !hit.was_down && self.is_target_down(table)),
            (Trigger::Critted, crits),
            (Trigger::Struck, is_melee),
            (Trigger::Touched, is_melee && self.attack.is_natural()),
        ];
        for (trigger, _) in moments.into_iter().filter(|(_, came)| *came) {
            Attempt { is_critical: crits, ..*self }.fire(table, trigger, dealt)?;
        }
        if crits {
            self.follow_critical_feats(table)?;
        }
        if hit.sneaks && dealt > 0 {
            self.follow_talents(table)?;
        }
        self.follow_riders(table, impact, stopped)
    }

    /// The attack's damage alone, with no roll to hit and no rider.
    pub(super) fn deal_bare(&self, table: &mut Table) -> Ruling {
        let impact = self.impact(false);
        self.deal_rolled(table, self.blow(table, &impact, false), &impact).map(drop)
    }

    /// Lets each choice of the rules have its say in the damage.
    fn shape(&self, table: &mut Table, impact: &mut Impact, sneaks: bool) -> Ruling {
        if sneaks && table.encounter.rules.attack_roll().sneak_dice_wound() {
            impact.precision = self.precision(table);
        }
        self.situation.shot.iter().for_each(|shot| shot.shape(impact));
        table.encounter.rules.health().shape(table, self, impact);
        if impact.critical {
            table.encounter.rules.criticals().shape(table, self, impact)?;
        }
        impact.times += self.wielder(table).map_or(0, |it| it.rating(Rating::ExtraDamage).min(10));
        Ok(())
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

    /// What the target's defences make of a critical.
    fn contest(&self, table: &mut Table) -> Ruling<Verdict> {
        let crushes = self.attack.wounds_as() == Some(Physical::Bludgeoning);
        let triggers = [Some(Trigger::Threatened), crushes.then_some(Trigger::Crushed)];
        for trigger in triggers.into_iter().flatten() {
            let verdict = self.fire(table, trigger, 0)?;
            if verdict != Verdict::Stands {
                return Ok(verdict);
            }
        }
        Ok(Verdict::Stands)
    }

    /// All of the blow but its amount.
    pub(super) fn blow(&self, table: &Table, impact: &Impact, wounds: bool) -> Blow {
        let attack = self.attack;
        let mut blow = Blow {
            types: attack.types.clone(),
            qualities: attack.qualities.clone(),
            nonlethal: attack.nonlethal,
            solid: attack.types.is_empty()
                && !self.is_told
                && ["swarm", "troop"].iter().any(|it| catalog::is_called(attack, it)),
            area: attack.has("splash"),
            tags: vec![Slug::new(attack.kind.into())],
            from: self.attacker,
            armor: if impact.bypasses_armor { Some(0) } else { self.armor(table) },
            wounds,
            depth: impact.depth,
            placed: impact.part.is_some(),
            ..Blow::default()
        };
        if let Some(wielder) = self.wielder(table) {
            blow.qualities = materials::of_attack(&wielder, attack);
            blow.nonlethal =
                (blow.nonlethal || wielder.has(Flag::Subdues)) && !wielder.has(Flag::Lethal);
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
