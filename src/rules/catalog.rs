//! Conditions, modifiers and traits: named bundles of effects.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::assets::asset;
use crate::model::{Duration, Effect, Slug};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definition {
    pub effects: Vec<Effect>,
    /// The conditions, from the least, through which repeats of this one escalate.
    pub ladder: Vec<Slug>,
    /// A condition that does not count while this one does.
    pub replaces: Option<Slug>,
    /// Immunities that keep it off, besides one to its own name.
    pub immunity: Vec<Slug>,
    /// How long it lasts unless the GM says otherwise.
    pub lasts: Option<Duration>,
}

pub type Catalog = BTreeMap<Slug, Definition>;

pub static CONDITIONS: LazyLock<Catalog> = LazyLock::new(|| asset!("pathfinder/conditions.ron"));
pub static MODIFIERS: LazyLock<Catalog> = LazyLock::new(|| asset!("pathfinder/modifiers.ron"));
pub static TRAITS: LazyLock<Catalog> = LazyLock::new(|| asset!("pathfinder/traits.ron"));

/// The condition or modifier of this name.
pub fn ongoing(name: &str) -> Option<(&'static Slug, &'static Definition)> {
    CONDITIONS.get_key_value(name).or_else(|| MODIFIERS.get_key_value(name))
}

impl Definition {
    /// How many steps up its ladder the condition `name` takes a creature.
    pub fn rungs(&self, name: &Slug) -> usize {
        self.ladder.iter().position(|rung| rung == name).map_or(0, |index| index + 1)
    }
}
