//! A creature's body: a profile from the rules, and how this creature differs from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::diff::{by_field, macro_rules_derive};
use super::{Slug, is_default, words};

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    #[serde_with(skip_apply)]
    pub profile: Slug,
    /// The lower half of a combined body, such as a centaur's `four-legged`.
    pub lower: Option<Slug>,
    /// Parts by name. A name of the profile's changes what that part is; any other adds a part.
    pub parts: BTreeMap<Slug, PartKind>,
    pub lacks: Vec<Slug>,
    /// Limbs whose loss costs more or fewer hit points than usual.
    pub sizes: BTreeMap<Slug, LimbSize>,
    /// Whether it moves by its tail, where that differs from the profile.
    pub moves_by_tail: Option<bool>,
    /// An import proposed this body, and the GM has not yet chosen one.
    pub guessed: bool,
}

words! {
    pub enum PartKind { Arm, Leg, Wing, Tail, Fin, Torso, Head, Mouth, SensoryOrgan }
}

words! {
    pub enum LimbSize { Small, Normal, Large }
}

impl Body {
    pub fn new(profile: &str) -> Self {
        Self {
            profile: Slug::new(profile),
            lower: None,
            parts: BTreeMap::new(),
            lacks: Vec::new(),
            sizes: BTreeMap::new(),
            moves_by_tail: None,
            guessed: false,
        }
    }

    /// As the `body` field spells it: `humanoid` or `humanoid+four-legged`.
    pub fn name(&self) -> String {
        match &self.lower {
            Some(lower) => format!("{}+{lower}", self.profile),
            None => self.profile.to_string(),
        }
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::new("humanoid")
    }
}
