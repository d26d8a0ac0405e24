//! What an effect is happening because of.

use std::cell::RefCell;
use std::rc::Rc;

use crate::dice::Dice;
use crate::model::{Attack, CreatureId, Ongoing, Slug};
use crate::rules::combat::attack::Base;
use crate::rules::combat::botched_saves::Hazard;
use crate::rules::combat::checks::Check;

/// Each set of dice with its total.
type SharedRolls = Rc<RefCell<Vec<(Dice, i32)>>>;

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
    /// The GM's choice for an effect that falls on an ally.
    pub ally: Option<CreatureId>,
    pub attack: Option<&'a Attack>,
    pub base: Base,
    /// What was last dealt or healed.
    pub dealt: i32,
    /// The caster level, or the level of the class feature.
    pub level: i32,
    pub dc: i32,
    pub area: bool,
    pub hazard: Hazard,
    /// The place that damage falls on, where the GM has named one.
    pub place: Option<Slug>,
    /// The check that the effect follows.
    pub check: Option<Check>,
    /// How many times over its amounts are halved.
    pub halvings: u8,
    /// The damage rolled so far, where one roll serves every target.
    pub shared: Option<SharedRolls>,
    /// Dying is what set it off, so death does not stop it.
    pub posthumous: bool,
}

impl Cause<'_> {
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
        Self { shared: None, ..self.clone() }
    }

    /// A condition that it causes.
    pub fn ongoing(&self, name: &Slug) -> Ongoing {
        Ongoing {
            part: self.part.clone(),
            affliction: self.affliction.clone(),
            ..Ongoing::named(name.clone())
        }
    }
}
