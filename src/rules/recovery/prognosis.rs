//! When a creature's wounds and afflictions should end, if it rests under the care that is arranged.

use super::Activity;
use super::tending::{self, Nurse};
use crate::model::{Ability, Affliction, Clock, CreatureId, Duration, Encounter, Flag, Instant};
use crate::rules::combat::upkeep;
use crate::rules::figures::Figures;

pub struct Prognosis<'a> {
    pub figures: Figures<'a>,
    pub now: Clock,
    nurse: Option<Nurse<'a>>,
    activity: Activity,
}

/// How many times the usual rate the creature heals at when it rests.
pub fn vigor(figures: &Figures) -> u64 {
    if figures.has(Flag::RapidHealing) { 2 } else { 1 }
}

/// The damage that an affliction deals does not heal while it lasts.
pub fn festers(afflictions: &[Affliction], ability: Ability) -> bool {
    let mut effects = afflictions.iter().flat_map(|it| &it.course.effects);
    effects.any(|effect| matches!(effect, Instant::Weaken(weakened, _) if *weakened == ability))
}

/// The latest that an affliction can end, where its course is limited.
pub fn runs_until(affliction: &Affliction) -> Option<Clock> {
    let more = affliction.course.times?.saturating_sub(1);
    Some(affliction.next.clock + affliction.course.every.times(more.into()))
}

impl<'a> Prognosis<'a> {
    pub fn of(encounter: &'a Encounter, id: CreatureId, activity: Activity) -> Self {
        let figures = Figures::of(&encounter[id], &encounter.rules);
        Self { figures, now: encounter.clock, nurse: Nurse::of(encounter, id), activity }
    }

    /// Of each living member of the party.
    pub fn party(encounter: &'a Encounter, activity: Activity) -> impl Iterator<Item = Self> {
        let living = encounter.creatures.iter().filter(|it| it.in_party() && !it.status.dead);
        living.map(move |it| Self::of(encounter, it.id, activity))
    }

    /// When something that would heal by itself at `heals` does so under its present care.
    pub fn closing(&self, heals: Clock) -> Clock {
        if self.nurse.is_some() { tending::closing(self.now, heals) } else { heals }
    }

    pub fn closings(&self) -> impl Iterator<Item = Clock> {
        self.figures.creature.closings(self.nurse.map(|_| self.now))
    }

    pub fn missing_hp(&self) -> i32 {
        self.figures.whole_hp() - self.figures.creature.status.hp
    }

    pub fn hit_points(&self) -> Option<Clock> {
        let missing = u64::try_from(self.missing_hp()).ok().filter(|&it| it > 0)?;
        match upkeep::mending(&self.figures) {
            Some((amount, _)) => Some(
                self.now
                    + self
                        .figures
                        .rules
                        .round()
                        .times(missing.div_ceil(amount.unsigned_abs().into())),
            ),
            None => self.after_nights(missing.div_ceil(
                self.figures.rules.recovery().daily_hp(&self.figures).unsigned_abs().into(),
            )),
        }
    }

    pub fn ability(&self, ability: Ability) -> Option<Clock> {
        let status = &self.figures.creature.status;
        let damage = status
            .ability_damage
            .get(&ability)
            .filter(|_| !festers(&status.afflictions, ability))?;
        self.after_nights(damage.unsigned_abs().into())
    }

    /// The morning by which it has had this many nights' healing, at the healer's present odds.
    fn after_nights(&self, nights: u64) -> Option<Clock> {
        let usual = if self.activity == Activity::BedRest { 2 } else { 1 };
        let gain =
            |it: Nurse| it.nights().saturating_sub(usual) * u64::from(it.chance(&self.figures));
        let percent = (100 * usual + self.nurse.map_or(0, gain)) * vigor(&self.figures);
        (self.figures.heals_by_rest() && !self.figures.creature.bars_rest())
            .then(|| self.now + Duration::DAY.times((100 * nights).div_ceil(percent)))
    }

    /// How long it can rest before it may be fit: a day while dice decide that, and otherwise all
    /// that it needs. `None` when rest has nothing more to give.
    pub fn rest_needed(&self) -> Option<Duration> {
        let status = &self.figures.creature.status;
        let abilities = status.ability_damage.keys().filter_map(|&it| self.ability(it));
        let strength = self.hit_points().into_iter().chain(abilities).max();
        let passing = |it: &Affliction| it.course.cure.or(it.course.times).is_some();
        let tired = status.ongoing.iter().any(|it| matches!(&*it.name, "fatigued" | "exhausted"));
        let weary = tired || status.nonlethal > 0;
        if status.afflictions.iter().any(passing)
            || weary
            || self.figures.creature.bars_rest()
            || (status.tending.is_some() && strength.is_some())
            || (self.figures.heals_by_rest()
                && self.figures.rules.recovery().lingers(&self.figures))
        {
            return Some(Duration::DAY);
        }
        let time = self.closings().chain(strength).max()? - self.now;
        Some(Duration::DAY.times(time.covering(Duration::DAY).max(1)))
    }
}
