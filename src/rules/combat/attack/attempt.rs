//! One attack against one AC, as far as knowing what kind of hit it is.

use super::called_shots::Handicap;
use super::landing::{Damage, Grade};
use super::situation::{Sides, Situation};
use super::{Base, Impact, Roll, Throw, fumbles, riders};
use crate::model::{
    Ability, Attack, AttackKind, CreatureId, Fact, Figure, Flag, Label, Lasting, Remark, Slug,
    Stat, ToHit, Trigger,
};
use crate::rules::combat::damage::Depth;
use crate::rules::combat::effects::{self, Cause, Verdict};
use crate::rules::combat::stance::{self, Edge};
use crate::rules::combat::{conditions, holds, unknowns};
use crate::rules::figures::{Figures, Guard};
use crate::rules::{Ruling, Table};

/// A miss by no more than this strikes a mirror image.
const IMAGE_REACH: i32 = 5;

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    /// A player may announce an attack without the program knowing whose it is.
    pub attacker: Option<CreatureId>,
    pub target: CreatureId,
    pub attack: &'a Attack,
    pub base: Base,
    pub situation: &'a Situation,
    /// Its damage is a player's total.
    pub(super) is_told: bool,
    /// It has landed as a critical.
    pub(super) is_critical: bool,
    pub(super) edge: Edge,
    pub(super) call: Handicap,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Fumbled,
    Missed,
    Hit { dealt: i32, critical: bool },
}

impl<'a> Attempt<'a> {
    pub(super) fn new(
        attacker: Option<CreatureId>,
        target: CreatureId,
        attack: &'a Attack,
        base: Base,
        situation: &'a Situation,
    ) -> Self {
        Self {
            attacker,
            target,
            attack,
            base,
            situation,
            is_told: false,
            is_critical: false,
            edge: Edge::default(),
            call: Handicap::default(),
        }
    }

    /// The attacker's figures with this weapon in hand.
    pub fn wielder<'t>(&self, table: &'t Table) -> Option<Figures<'t>>
    where
        'a: 't,
    {
        let (rules, target) = (&table.encounter.rules, Some(&table[self.target]));
        Some(Figures::facing(&table[self.attacker?], rules, Some(self.attack), target))
    }

    /// The cause of what happens to the attacker, to which the target is the other creature.
    pub(super) fn cause(&self, dealt: i32) -> Cause<'a> {
        let (other, ally, attack) = (Some(self.target), self.situation.ally, Some(self.attack));
        let tags = self.situation.flags.iter().map(|it| it.0.clone()).collect();
        Cause {
            other,
            ally,
            attack,
            base: self.base,
            dealt,
            tags,
            critical: self.is_critical,
            ..Cause::default()
        }
    }

    /// Runs what the attacker or the target has waiting for this moment.
    pub(super) fn fire(&self, table: &mut Table, trigger: Trigger, dealt: i32) -> Ruling<Verdict> {
        let cause = self.cause(dealt);
        match self.attacker {
            other if !trigger.is_attackers() => {
                effects::fire(table, self.target, trigger, &Cause { other, ..cause })
            }
            Some(attacker) => effects::fire(table, attacker, trigger, &cause),
            None => Ok(Verdict::Stands),
        }
    }

    /// The armour in the attack's way, where that is not the target's armour as a whole.
    pub(super) fn armor(&self, table: &Table) -> Option<i32> {
        if self
            .wielder(table)
            .is_some_and(|it| it.has(Flag::IgnoresArmor) || it.has(Flag::PassesArmor))
        {
            return Some(0);
        }
        self.situation.shot.as_ref().and_then(|shot| shot.armor(&table.figures(self.target)))
    }

    pub(super) fn sides(&self) -> Sides {
        Sides { attacker: self.attacker, target: self.target, kind: self.attack.kind }
    }

    /// All that decides which of the target's ACs is in use, but for its armour.
    pub(super) fn guard(&self, table: &Table) -> Guard {
        let mut guard = self.situation.guard(table, self.sides());
        guard.touch |= self.attack.touch;
        guard.flat_footed |= self.edge.catches;
        if let Some(wielder) = self.wielder(table) {
            guard.ghostly = wielder.is("incorporeal") && self.is_bodily();
            guard.touch |= guard.ghostly;
            guard.brilliant = wielder.has(Flag::PassesArmor);
        }
        guard
    }

    /// Whether the attacker makes it with its own body, and not with a weapon or a spell.
    fn is_bodily(&self) -> bool {
        let attack = self.attack;
        attack.kind == AttackKind::Melee && attack.is_natural() && !attack.has("magic")
    }

    /// The AC that the attack must meet, which may take a question or two.
    pub fn ac(&self, table: &mut Table) -> Ruling<i32> {
        let guard = Guard { armor: self.armor(table), ..self.guard(table) };
        if let Some(gullet) = self.attacker.and_then(|id| holds::gullet(table, id, self.target)) {
            return Ok(if guard.touch { holds::BARE_GULLET } else { gullet.ac });
        }
        table.need(self.target, Figure::Ac)?;
        // A character's rings and feats are on no sheet, so 10 and its Dex is only a guess.
        let is_own_figure = table.encounter.rules.attack_roll().touch_modifier().is_none();
        if guard.touch && is_own_figure && table[self.target].in_party() {
            let usual = table.figures(self.target).bare_ac();
            table.learn(self.target, Figure::TouchAc, usual)?;
        }
        if table.figures(self.target).ac_needs_dex(guard) {
            table.need(self.target, Figure::Score(Ability::Dex))?;
        }
        let passing = self.situation.has("passing").then_some("passing");
        let tags: Vec<_> =
            [self.attack.kind.into()].into_iter().chain(passing).map(Slug::new).collect();
        let attacker = self.attacker.map(|it| &table[it]);
        Ok(Figures::against(&table[self.target], &table.encounter.rules, attacker, &tags)
            .ac(guard)
            .value())
    }

    pub(super) fn resolve(self, table: &mut Table, roll: Roll, damage: Damage) -> Ruling<Outcome> {
        let outcome = self.roll_and_land(table, roll, damage)?;
        if self.attacker.is_some_and(|it| !table[it].status.ongoing.is_empty()) {
            self.fire(table, Trigger::HasSwung, 0)?;
            self.fire(table, Trigger::HasAttacked, 0)?;
        }
        Ok(outcome)
    }

    fn roll_and_land(mut self, table: &mut Table, roll: Roll, damage: Damage) -> Ruling<Outcome> {
        self.is_told = !matches!(damage, Damage::Rolled);
        if let Some(shot) = &self.situation.shot {
            let Some(call) = shot.declare(table, &self)? else { return Ok(Outcome::Missed) };
            self.call = call;
        }
        if let Some(attacker) = self.attacker {
            unknowns::need_alignment_for(table, self.target, attacker, Some(self.attack))?;
            unknowns::need_alignment_for(table, attacker, self.target, None)?;
            self.edge = stance::spend(table, attacker, &self);
        }
        self.need_defenses(table)?;
        self.need_sneak_dice(table)?;
        let situated = self.situation.attack_bonus(table, self.sides());
        if let Some(attacker) = self.attacker.filter(|_| self.is_told && situated != 0) {
            table.remark(attacker, Remark::TotalGains(situated));
        }
        let roll = match self.situation.unerring {
            true => Roll::Automatic,
            false => roll.plus(self.call.penalty + self.edge.attack + situated),
        };
        let mut throw = match roll {
            Roll::Automatic => self.throw_and_tell(table, roll, 0)?,
            _ => table.encounter.rules.attack_roll().throw(table, &self, roll)?,
        };
        if !throw.lands() {
            if throw.sure.is_none() && throw.total + IMAGE_REACH >= throw.against {
                self.strikes_image(table, false)?;
            }
            return self.miss(table, throw.face() == Some(1));
        }
        let can_slip = !matches!(roll, Roll::Automatic);
        let slips =
            |table: &mut Table| self.situation.slips(table, self.sides(), Some(self.attack));
        if (can_slip && (slips(table)? || self.strikes_image(table, true)?))
            || self.fire(table, Trigger::Lands, 0)? == Verdict::Deflected
            || self.fire(table, Trigger::Targeted, 0)? == Verdict::Deflected
        {
            return Ok(Outcome::Missed);
        }
        if let Some(shot) = &self.situation.shot
            && shot.replace_blow(table, &self)?
        {
            return Ok(Outcome::Hit { dealt: 0, critical: false });
        }
        let grade = self.grade(table, roll, &mut throw)?;
        let impact = Impact { bursts: throw.bursts, ..self.impact(throw.maximal) };
        self.land(table, grade, impact, damage)
    }

    /// Makes sure of what the class of a player's character does against this attack.
    fn need_defenses(&self, table: &mut Table) -> Ruling {
        if !table[self.target].in_party() {
            return Ok(());
        }
        let moments = [
            ("damage", true),
            ("flat-footed", table[self.target].status.turn.flat_footed),
            ("flanking", self.situation.flanks(table, self.sides())),
        ];
        let moments: Vec<_> = moments.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        unknowns::need_features(table, self.target, &moments)
    }

    fn grade(&self, table: &mut Table, roll: Roll, throw: &mut Throw) -> Ruling<Grade<'a>> {
        if let Some(grade) =
            self.situation.shot.as_ref().and_then(|it| it.grade(table, self, throw))
        {
            return Ok(grade);
        }
        let critical = match roll {
            Roll::Confirmed(_) => table.encounter.rules.attack_roll().grant(table, self),
            _ if self.situation.depth == Depth::Coup => self.can_wound(table),
            Roll::Automatic => false,
            _ => table.encounter.rules.attack_roll().confirm(table, self, throw)?,
        };
        Ok(if critical { throw.critical() } else { Grade::Normal })
    }

    pub fn roll_to_confirm(&self, table: &mut Table, throw: &mut Throw) -> Ruling<bool> {
        let (ToHit::Rolled(first), ac) = (throw.roll, throw.against) else { return Ok(false) };
        if !self.threatens(table, first.face) {
            return Ok(false);
        }
        // A weapon bursts even on a creature that takes no other harm from a critical.
        let wounds = self.can_wound(table);
        if !wounds && !self.can_burst(table) {
            return Ok(false);
        }
        if self.wielder(table).is_some_and(|it| it.has(Flag::SureCriticals)) {
            throw.bursts = !wounds;
            return Ok(wounds);
        }
        let sure = self.wielder(table).map_or(0, |it| it.bonus_to(Stat::Confirm).value());
        let roll = table.aiming(self.purpose(), |table| {
            table.d20(self.roller(), Label::Confirm, first.bonus + sure, ac)
        })?;
        table.log(self.roller(), Fact::Threat { roll, confirmed: roll.beats(ac) });
        throw.bursts = !wounds && roll.beats(ac);
        Ok(wounds && roll.beats(ac))
    }

    /// Whose dice these are.
    pub fn roller(&self) -> CreatureId {
        self.attacker.unwrap_or(self.target)
    }

    /// What a question says that its rolls are for.
    pub fn purpose(&self) -> (&str, Option<CreatureId>) {
        (&self.attack.name, Some(self.target))
    }

    /// The attacker, when its reach bears on where the blow can fall.
    pub fn melee_attacker(&self) -> Option<CreatureId> {
        self.attacker.filter(|_| self.attack.kind == AttackKind::Melee)
    }

    pub fn multiplier(&self, table: &Table) -> i32 {
        self.wielder(table).map_or(self.attack.multiplier(), |it| it.multiplier(self.attack))
    }

    /// The lowest roll that threatens.
    pub fn threat(&self, table: &Table) -> i32 {
        self.wielder(table).map_or(self.attack.threat(), |it| it.threat(self.attack))
    }

    fn miss(&self, table: &mut Table, natural_one: bool) -> Ruling<Outcome> {
        self.situation.shot.iter().for_each(|shot| shot.miss(table, self));
        if self.attack.kind == AttackKind::Melee && !self.attack.is_natural() {
            self.fire(table, Trigger::Parries, 0)?;
        }
        match self.attacker.filter(|_| natural_one) {
            Some(id) if fumbles::natural_one(table, id, &self.cause(0))? => Ok(Outcome::Fumbled),
            _ => Ok(Outcome::Missed),
        }
    }

    /// Whether one of the target's images takes the blow, as it surely does one that was no `hit`.
    fn strikes_image(&self, table: &mut Table, hit: bool) -> Ruling<bool> {
        let target = table.figures(self.target);
        let images = target.influences().iter().find(|it| *it.effect == Lasting::Has(Flag::Images));
        let index = images.and_then(|it| {
            target
                .creature
                .status
                .ongoing
                .iter()
                .position(|ongoing| std::ptr::eq(ongoing.origin(), it.origin))
        });
        let is_fooled = |it: Figures| {
            !it.has(Flag::TrueSight)
                && !it.is("blinded")
                && !it.counts_as("blindsight")
                && (!target.is("invisible") || it.sees_invisible())
        };
        let Some(index) = index.filter(|_| self.wielder(table).is_none_or(is_fooled)) else {
            return Ok(false);
        };
        let images = target.creature.status.ongoing[index].origin().points.clamp(0, 99);
        // The lowest face is the creature itself.
        if hit && table.face(self.target, Label::Chance, images as usize + 1)? == 1 {
            table.remark(self.target, Remark::AmongImages(images));
            return Ok(false);
        }
        table.log(self.target, Fact::ImageStruck { left: images - 1 });
        conditions::draw_on(table, self.target, index, 1);
        Ok(true)
    }

    pub fn threatens(&self, table: &Table, face: i32) -> bool {
        let harms =
            || riders::saps(self.attack) || self.attack.qualities.iter().any(|it| it == "harmful");
        (self.attack.damage.is_some() || harms()) && face >= self.threat(table)
    }
}
