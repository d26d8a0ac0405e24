//! What an effect is happening because of.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Attack, Clock, CreatureId, DamageType, Encounter, Metamagic, Moment, Ongoing, Origin, Slug,
    Special,
};
use crate::rules::combat::attack::Base;
use crate::rules::combat::botched_saves::Hazard;
use crate::rules::combat::checks::Check;
use crate::rules::combat::damage::Blow;
use crate::rules::combat::powers::Power;
use crate::rules::engine::catalog::{Category, Definition};
use crate::rules::figures::Occasion;

/// Each set of dice, with the repeat that it was rolled for and its total.
type SharedRolls = Rc<RefCell<Vec<(Dice, i32, i32)>>>;

#[derive(Clone, Default)]
pub struct Cause<'a> {
    /// The spell, the condition, the wounded part or whatever else it is.
    pub name: Slug,
    pub tags: Vec<Slug>,
    /// The wounded part.
    pub part: Option<Slug>,
    pub affliction: Option<Slug>,
    /// The other creature in it: the target, the attacker or the caster.
    pub other: Option<CreatureId>,
    /// The Heal bonus of a healer who is not in the encounter.
    pub stranger: Option<i32>,
    /// The GM's choice for an effect that falls on an ally.
    pub ally: Option<CreatureId>,
    pub attack: Option<&'a Attack>,
    pub base: Base,
    /// What was last dealt or healed.
    pub dealt: i32,
    /// The spell or the special that is being played.
    pub power: Option<Rc<Power>>,
    /// Its figures, which go on into any condition that it leaves.
    pub origin: Origin,
    /// When the condition that is the cause will end.
    pub until: Option<Moment>,
    /// When its spell was cast, which tells one casting from another.
    pub cast: Option<Clock>,
    /// Of so many who divide its time, it is falling on this one: the index, and then the number.
    pub portion: Option<(usize, usize)>,
    /// A hit has delivered its touch, which so needs no roll.
    pub delivered: bool,
    /// In rounds: the last time that was rolled, or how long that condition has lasted.
    pub time: i32,
    /// By how much the last check or maneuver was made.
    pub margin: Option<i32>,
    /// What flanking or a charge has added to the hit that carries it, and adds to a maneuver too.
    pub situated: i32,
    /// The hit that carries it is a critical.
    pub critical: bool,
    /// Its damage is rolled twice over, for a critical.
    pub doubled: bool,
    /// So many more darts strike with this one, and are rolled with it.
    pub volley: i32,
    /// It is falling on another than the first of those named.
    pub secondary: bool,
    /// It is falling on the only one who is named.
    pub alone: bool,
    /// What cannot be done is passed over, and does not refuse the command.
    pub lenient: bool,
    pub area: bool,
    pub hazard: Hazard,
    /// The place that damage falls on, where the GM has named one.
    pub place: Option<Slug>,
    /// The check that the effect follows.
    pub check: Option<Check>,
    /// How many times over its amounts are halved.
    pub halvings: u8,
    /// It is a shadow of its spell, and deals so many percent of the damage.
    pub share: Option<u8>,
    /// The damage rolled so far, where one roll serves every target.
    pub shared: Option<SharedRolls>,
    /// Which time through a `Repeat` this is, and the damage that waits for the end of it.
    pub repeat: i32,
    pub pool: Option<Rc<RefCell<Option<Blow>>>>,
    /// What the next of its blows deals besides, as an evoker's spell does once.
    pub intensity: Option<Rc<Cell<i32>>>,
    /// Dying is what set it off, so death does not stop it.
    pub posthumous: bool,
}

impl<'a> Cause<'a> {
    pub fn named(name: &str) -> Self {
        Self { name: Slug::new(name), ..Self::default() }
    }

    /// As it bears on the other creature, to which `id` is then the other.
    #[must_use]
    pub fn turned(&self, id: CreatureId) -> Self {
        Self { other: Some(id), posthumous: false, halvings: 0, ..self.with_fresh_dice() }
    }

    #[must_use]
    pub fn with_fresh_dice(&self) -> Self {
        Self { shared: None, doubled: false, ..self.clone() }
    }

    /// With fresh dice, unless they are an area's.
    #[must_use]
    pub fn for_next_blow(&self) -> Self {
        Self { shared: self.shared.clone().filter(|_| self.area), ..self.with_fresh_dice() }
    }

    pub fn take_intensity(&self) -> i32 {
        self.intensity.as_ref().map_or(0, |it| it.take())
    }

    /// What these dice came to for an earlier target.
    pub fn recall(&self, dice: &Dice) -> Option<i32> {
        let rolls = self.shared.as_ref()?.borrow();
        rolls.iter().find(|it| it.0 == *dice && it.1 == self.repeat).map(|it| it.2)
    }

    /// Keeps a roll for the targets that follow.
    pub fn share(&self, dice: &Dice, total: i32) {
        if let Some(rolls) = self.shared.as_ref().filter(|_| self.recall(dice).is_none()) {
            rolls.borrow_mut().push((dice.clone(), self.repeat, total));
        }
    }

    /// As `power` is what happens next, at the hands of `user`.
    #[must_use]
    pub fn playing(&self, power: Rc<Power>, user: Option<CreatureId>, level: i32, dc: i32) -> Self {
        let Special { save, damage, tags, .. } = power.figures.clone();
        let (source, choice) = (power.name.clone(), self.origin.choice.clone());
        let origin = Origin {
            source,
            from: user,
            level,
            save,
            dc,
            damage,
            choice,
            weapon: self.origin.weapon.clone(),
            vs: self.origin.vs,
            ..Origin::default()
        };
        let (name, area) = (power.name.clone(), power.rules.area);
        let (until, cast, portion, delivered) = Default::default();
        let power = Some(power);
        Self { name, tags, area, origin, power, until, cast, portion, delivered, ..self.clone() }
    }

    /// As this condition is what happens next.
    #[must_use]
    pub fn under(&self, encounter: &Encounter, ongoing: &Ongoing) -> Self {
        let part = ongoing.part.clone().or(self.part.clone());
        let Some(origin) = ongoing.origin.as_deref().cloned() else {
            return Self { name: ongoing.name.clone(), part, until: ongoing.until, ..self.clone() };
        };
        // A barbarian's rage is not the spell of the same name.
        let feature = Category::Modifier.get(&ongoing.name).filter(|it| *it.0 == origin.source);
        let power = Rc::new(feature.map_or_else(|| Power::named(&origin.source), Power::of));
        Self {
            name: ongoing.name.clone(),
            tags: power.figures.tags.clone(),
            area: power.rules.area,
            other: self.other.or(origin.from.filter(|&it| encounter.creature(it).is_some())),
            time: (encounter.clock - origin.began)
                .whole(encounter.rules.round())
                .min(LARGEST_FIGURE as u64) as i32,
            part,
            until: ongoing.until,
            cast: Some(origin.began),
            power: Some(power),
            origin,
            ..self.clone()
        }
    }

    /// The entry of the spell or the special.
    pub fn rules(&self) -> &'static Definition {
        self.power.as_ref().map_or(Definition::unknown(), |it| it.rules)
    }

    pub fn is_spell(&self) -> bool {
        self.power.as_ref().is_some_and(|it| it.is_spell)
    }

    /// The types that it deals where its entry has these.
    pub fn deals(&self, usual: &[DamageType]) -> Vec<DamageType> {
        usual.iter().map(|&it| self.power.as_ref().map_or(it, |power| power.deals(it))).collect()
    }

    pub fn has(&self, metamagic: Metamagic) -> bool {
        self.power.as_ref().is_some_and(|it| it.metamagic.contains(&metamagic))
    }

    pub fn occasion(&self) -> Occasion<'_> {
        let Self { attack, ref origin, margin, critical, secondary, alone, dealt, .. } = *self;
        let size = self.power.as_ref().and_then(|it| it.figures.size);
        let (part, botched) = (self.part.as_ref(), self.check.is_some_and(|it| it.roll.face == 1));
        Occasion {
            attack,
            margin,
            size,
            critical,
            secondary,
            alone,
            dealt,
            part,
            botched,
            ..Occasion::of(origin)
        }
    }

    /// A condition that it causes. A plain one keeps an origin only so that it can be dispelled.
    pub fn ongoing(&self, name: &Slug, encounter: &Encounter) -> Ongoing {
        let (name, now) = (self.origin.resolve(name).clone(), encounter.clock);
        let origin = match self.power.as_deref() {
            Some(_) if !Category::Condition.has(&name) => {
                Some(Origin { began: now, lingers: false, ..self.origin.clone() })
            }
            Some(power) if power.is_spell && power.figures.lasts.is_some() => {
                let Origin { ref source, from, level, .. } = self.origin;
                Some(Origin { source: source.clone(), from, level, ..Origin::default() })
            }
            _ => None,
        };
        let (part, affliction) = (self.part.clone(), self.affliction.clone());
        // A spell's duration tells its caster level, even on a plain condition. A special's does not.
        let tells = origin.is_some() || self.power.as_ref().is_some_and(|it| it.is_spell);
        let secret = tells && self.is_an_enemys(encounter);
        Ongoing { part, affliction, origin: origin.map(Box::new), secret, ..Ongoing::named(name) }
    }

    /// It comes from a foe, from someone out of sight, or is a harmful spell without a caster.
    fn is_an_enemys(&self, encounter: &Encounter) -> bool {
        match self.origin.from {
            Some(id) => encounter.creature(id).is_none_or(|it| it.status.hidden || !it.in_party()),
            None => self.power.as_ref().is_some_and(|it| it.is_spell && !it.rules.harmless),
        }
    }
}
