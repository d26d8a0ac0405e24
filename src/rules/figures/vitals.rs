//! Hit points, and where they leave a creature between life and death.

use strum::VariantArray;

use super::{Derived, Figures, Source, bounded};
use crate::model::{Ability, Figure, Flag, Rating, Regenerating, Stat, State};

impl<'a> Figures<'a> {
    /// The sheet's maximum, less the share of each lost limb.
    pub fn whole_hp(&self) -> i32 {
        let (max_hp, lost) = (self.creature.sheet.max_hp, &self.creature.status.lost);
        let counted = lost.iter().filter(|lost| !lost.fresh);
        let percent: i64 = counted.map(|lost| i64::from(lost.percent)).sum();
        (max_hp - bounded(i64::from(max_hp) * percent / 100)).max(1)
    }

    /// The ability behind its hit points and its Fortitude: Con, or Cha for the undead.
    pub fn vigor(&self) -> Ability {
        let is_undead = self.creature.sheet.creature_type.as_deref() == Some("undead");
        if is_undead && !self.has_con() { Ability::Cha } else { Ability::Con }
    }

    /// Whether rest heals it, as it does the living and the undead that have a mind.
    pub fn heals_by_rest(&self) -> bool {
        let has_mind = self.creature.sheet.scores.get(&Ability::Int).is_some_and(Option::is_some);
        self.has_con() || (self.vigor() == Ability::Cha && has_mind)
    }

    pub fn is_swarm(&self) -> bool {
        self.creature.sheet.subtypes.iter().any(|subtype| subtype == "swarm")
    }

    /// The change in its Con modifier, as far as that moves its hit points.
    pub fn con_for_hit_points(&self) -> i32 {
        let counts = self.rules.health().fixed_death().is_none();
        self.con_offset() + if counts { self.shift(self.vigor()) } else { 0 }
    }

    /// The stored offset, which never outlasts the change of Con that it makes up for.
    pub fn con_offset(&self) -> i32 {
        match self.creature.status.con_offset {
            0 => 0,
            offset => offset.clamp(-self.shift(self.vigor()).abs(), self.shift(self.vigor()).abs()),
        }
    }

    /// Con and negative levels move the current and the maximum alike, and give back what they took.
    fn with_vigor(&self, hp: Derived<'a>) -> Derived<'a> {
        let level = i64::from(self.creature.sheet.figure(Figure::Level));
        let con = self.con_for_hit_points();
        let changes = self.modifiers(&[Stat::MaxHp]);
        changes
            .fold(hp, |hp, it| hp.with(it.source, it.by))
            .with(Source::Ability(self.vigor()), bounded(i64::from(con) * level))
            .with(Source::NegativeLevels, -5 * self.negative_levels())
    }

    pub fn hp(&self) -> i32 {
        self.with_vigor(Derived::new(self.creature.status.hp)).value()
    }

    /// With its temporary hit points, which keep it on its feet for as long as they last.
    fn standing_hp(&self) -> i32 {
        self.hp().saturating_add(self.creature.status.temp_hp())
    }

    pub fn max_hp(&self) -> Derived<'a> {
        let base = self.creature.sheet.max_hp;
        self.with_vigor(
            Derived::new(base).with(Source::Named("lost limbs"), self.whole_hp() - base),
        )
    }

    pub fn level(&self) -> i32 {
        (self.creature.sheet.figure(Figure::Level) - self.negative_levels()).max(1)
    }

    /// The negative levels whose penalties it takes.
    pub fn negative_levels(&self) -> i32 {
        let levels = self.creature.status.negative_levels;
        if levels == 0 || self.has(Flag::Undrained) { 0 } else { levels }
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn is_conscious(&self) -> bool {
        matches!(self.state, State::Ok | State::Disabled)
    }

    /// Whether healing would do anything for it.
    pub fn is_hurt(&self) -> bool {
        let status = &self.creature.status;
        status.hp < self.whole_hp() || status.nonlethal > 0 || self.creature.wants_healing()
    }

    pub fn has_con(&self) -> bool {
        self.creature.sheet.score(Ability::Con).is_some()
    }

    /// Below 0 and not stable, whether or not ferocity keeps it on its feet.
    pub fn is_sinking(&self) -> bool {
        !self.creature.status.dead
            && self.standing_hp() < 0
            && self.creature.status.stable.is_none()
            && self.rules.health().goes_below_zero()
    }

    pub fn is_dying(&self) -> bool {
        self.rules.health().is_dying(self)
    }

    pub fn is_ferocious(&self) -> bool {
        self.creature.sheet.has("ferocity")
    }

    /// Its regeneration is at work, and no damage can kill it.
    pub fn regenerates(&self) -> bool {
        self.creature.sheet.defenses.regeneration.is_some()
            && self.creature.status.regeneration == Regenerating::Working
            && !self.has(Flag::NoRegeneration)
    }

    /// Whether its figures now amount to death. Death itself is stored, because it is not undone
    /// when they change back.
    pub fn is_slain(&self) -> bool {
        let (sheet, status) = (&self.creature.sheet, &self.creature.status);
        if status.negative_levels >= sheet.figure(Figure::Level).max(1)
            || self.is_spent(Ability::Con)
        {
            return true;
        }
        !self.regenerates() && self.rules.health().is_slain(self)
    }

    /// The hit points at which it dies.
    pub fn dead_at(&self) -> i32 {
        match self.score(Ability::Con).filter(|_| !self.is_swarm()) {
            None => 0,
            Some(con) => self.rules.health().fixed_death().unwrap_or(-con.value()),
        }
    }

    /// Damage and drain have used the ability up.
    pub(super) fn is_spent(&self, ability: Ability) -> bool {
        let status = &self.creature.status;
        let lost = [&status.ability_damage, &status.ability_drain].map(|it| it.get(&ability));
        let lost: i32 = lost.into_iter().flatten().sum();
        lost > 0 && self.creature.sheet.score(ability).is_some_and(|score| lost >= score)
    }

    /// How far the nonlethal tally is past the hit points left, when there is a tally.
    fn nonlethal_excess(&self) -> Option<i32> {
        let status = &self.creature.status;
        (status.nonlethal > 0).then(|| status.nonlethal - self.standing_hp())
    }

    pub(super) fn derive_state(&self) -> State {
        let status = &self.creature.status;
        let knocked_out = self.is("unconscious")
            || self.nonlethal_excess().is_some_and(|excess| excess > 0)
            || status.is_weakened() && Ability::VARIANTS.iter().any(|&it| self.is_spent(it));
        if status.dead { State::Dead } else { self.rules.health().state(self, knocked_out) }
    }

    /// It stays on its feet at 0 hit points and below.
    pub fn fights_on(&self) -> bool {
        self.is_ferocious() || self.creature.status.stable.is_some_and(|stable| stable.awake)
    }

    /// Something keeps it from feeling that it is this far gone.
    fn endures(&self, hp: i32) -> bool {
        -hp <= self.rating(Rating::Endures) && self.rating(Rating::Endures) > 0
    }

    pub fn state_by_hit_points(&self, knocked_out: bool) -> State {
        let (hp, fights_on) = (self.standing_hp(), self.fights_on());
        match self.creature.status.stable {
            _ if hp <= 0 && !knocked_out && self.endures(hp) => State::Ok,
            None if hp < 0 && (knocked_out || !fights_on) => State::Dying,
            Some(_) if hp < 0 && !fights_on => State::Stable,
            _ if knocked_out => State::Unconscious,
            _ if hp <= 0 => State::Disabled,
            _ => State::Ok,
        }
    }

    pub(super) fn take_state(&mut self) {
        match self.state {
            State::Ok if self.is_swarm() => {}
            State::Ok
                if self.nonlethal_excess() == Some(0) || self.rules.health().is_staggered(self) =>
            {
                self.enter("staggered", true)
            }
            State::Ok | State::Dead => {}
            State::Disabled if self.is_ferocious() => self.enter("staggered", true),
            State::Disabled => self.enter("disabled", false),
            State::Dying | State::Stable | State::Unconscious => self.enter("unconscious", false),
        }
    }
}
