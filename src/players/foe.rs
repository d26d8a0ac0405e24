//! A foe as it looks from across the room.

use itertools::Itertools;

use super::cast::Cast;
use crate::model::{Creature, Encounter, Grip, Hold, PartKind, Ruleset, State};
use crate::rules::combat::grid::{Column, Grid};
use crate::rules::figures::Figures;

/// The conditions that anyone can see. Any other stays with the GM.
pub const IN_PLAIN_SIGHT: [&str; 14] = [
    "blinded",
    "cowering",
    "dazed",
    "entangled",
    "exhausted",
    "frightened",
    "grappled",
    "nauseated",
    "panicked",
    "paralyzed",
    "petrified",
    "pinned",
    "prone",
    "stunned",
];

/// What the players see of a foe: only words, and never a figure.
#[derive(PartialEq, Eq)]
pub struct Foe {
    pub name: String,
    pub health: VisibleHealth,
    /// `left arm hanging`, `prone`.
    pub signs: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum VisibleHealth {
    Unhurt,
    Hurt,
    /// At half its hit points or fewer.
    Bloodied,
    /// At a quarter or fewer.
    Failing,
    /// Dying, stable or knocked out, which all look alike.
    Down,
    Dead,
}

impl Foe {
    pub(super) fn of(
        encounter: &Encounter,
        creature: &Creature,
        name: String,
        cast: &Cast,
    ) -> Self {
        let figures = Figures::of(creature, &encounter.rules);
        let health = VisibleHealth::of(&figures);
        let mut signs = if health == VisibleHealth::Dead { Vec::new() } else { signs(&figures) };
        signs.extend(holds(creature, cast));
        Self { name, health, signs }
    }

    /// `bloodied, left arm hanging`.
    pub fn looks(&self) -> String {
        [&self.health.to_string()].into_iter().chain(&self.signs).join(", ")
    }
}

impl VisibleHealth {
    /// A foe's bar moves by quarters, and so says no more than its word does.
    pub(super) fn quarters(self) -> usize {
        match self {
            Self::Unhurt => 4,
            Self::Hurt => 3,
            Self::Bloodied => 2,
            Self::Failing => 1,
            Self::Down | Self::Dead => 0,
        }
    }

    fn of(figures: &Figures) -> Self {
        let status = &figures.creature.status;
        let left = i64::from(figures.hp()) - i64::from(status.nonlethal);
        let whole = i64::from(figures.max_hp().value());
        match figures.state() {
            State::Dead => Self::Dead,
            _ if !figures.is_conscious() => Self::Down,
            _ if left * 4 <= whole => Self::Failing,
            _ if left * 2 <= whole => Self::Bloodied,
            _ if left < whole || figures.creature.is_wounded() => Self::Hurt,
            _ => Self::Unhurt,
        }
    }
}

fn signs(figures: &Figures) -> Vec<String> {
    let (creature, rules) = (figures.creature, figures.rules);
    let out = creature.status.out.map(|out| out.to_string());
    let grid = Grid::under(rules, creature);
    let wound = |it: &Column| Some(format!("{} {}", it.part.spoken(), look(it, rules)?));
    let wounds = grid.columns.iter().filter_map(wound).collect_vec();
    let unplaced = (wounds.is_empty() && creature.is_wounded()).then_some("wounded");
    let bleeding = unplaced.into_iter().chain(figures.is_bleeding().then_some("bleeding"));
    let conditions = IN_PLAIN_SIGHT.into_iter().filter(|name| figures.is(name));
    let words = bleeding.chain(conditions).map(String::from);
    out.into_iter().chain(wounds).chain(words).collect()
}

/// A hold on or by someone unseen shows only by its conditions.
fn holds(creature: &Creature, cast: &Cast) -> Vec<String> {
    let other = |hold: &Hold| cast.role(hold.other).map(|it| &it.name);
    let holding = creature.status.holding.iter().filter_map(|it| match it.grip {
        Grip::Swallowed | Grip::Engulfed => Some(format!("has {} {}", it.grip, other(it)?)),
        _ => Some(format!("holds {}", other(it)?)),
    });
    let held =
        creature.status.held_by.iter().filter_map(|it| Some(format!("held by {}", other(it)?)));
    holding.chain(held).collect()
}

fn look(column: &Column, rules: &Ruleset) -> Option<&'static str> {
    if column.lost {
        return Some("gone");
    }
    Some(match (rules.grid().looks(column.mark?.0)?, column.kind) {
        (0, _) => "hurt",
        (1, PartKind::Arm) => "hanging",
        (1, PartKind::Leg | PartKind::Tail) => "dragging",
        (1, PartKind::Wing | PartKind::Fin) => "drooping",
        (1, _) => "badly hurt",
        _ => "mangled",
    })
}
