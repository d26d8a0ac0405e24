//! Where something that a creature is under has come from.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{Clock, CreatureId, Harm, Moment, Save, Slug, is_default};

/// The figures of the spell, special or class feature behind a condition, which its effects go by.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub source: Slug,
    /// The caster or the user, who may since have left.
    pub from: Option<CreatureId>,
    /// The caster level, or the level of the class feature.
    pub level: i32,
    pub save: Option<Save>,
    pub dc: i32,
    pub damage: Vec<Harm>,
    /// What it counts: mirror images, a rolled penalty, or the damage that it can still stop.
    pub points: i32,
    /// Which form it takes: `fire`, for resist energy.
    pub choice: Option<Slug>,
    /// The attack that it was cast on.
    pub weapon: Option<Slug>,
    /// It counts only against this foe.
    pub vs: Option<CreatureId>,
    pub began: Clock,
    /// It does nothing to this creature, who has cast it and can turn it on others while it lasts.
    pub lingers: bool,
}

impl Origin {
    pub const NONE: &Self = &Self {
        source: Slug::EMPTY,
        from: None,
        level: 0,
        save: None,
        dc: 0,
        damage: Vec::new(),
        points: 0,
        choice: None,
        weapon: None,
        vs: None,
        began: Clock(0),
        lingers: false,
    };

    /// The name, or the choice that was made if the name is `chosen`.
    pub fn resolve<'a>(&'a self, name: &'a Slug) -> &'a Slug {
        self.choice.as_ref().filter(|_| name == "chosen").unwrap_or(name)
    }
}

/// Safety from one creature's aura or gaze, earned by a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ward {
    pub name: Slug,
    pub from: CreatureId,
    pub until: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summoned {
    pub by: CreatureId,
    pub until: Moment,
}
