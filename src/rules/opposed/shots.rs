//! Called shots: basic, at a weak point, and to maim.

use super::parts;
use crate::model::{Attack, Creature, PartKind, Physical, Slug};
use crate::rules::pathfinder::attack::{Impact, Measure};

/// What a basic shot adds to its damage.
const EXTRA_DAMAGE: i32 = 4;
const WEAK_POINT_DC: i32 = 15;
/// Piercing weapons are this much easier to place, and blunt ones this much harder.
const PLACING: i32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Basic,
    WeakPoint,
    Maim,
}

#[derive(Clone)]
pub struct Shot {
    pub name: Slug,
    /// The part that takes the damage. Something that the target holds has none.
    pub part: Option<Slug>,
    difficult: bool,
    pub style: Style,
}

/// A basic shot at each part that the creature still has, at each hand, and at an item.
pub fn all(creature: &Creature) -> Vec<Shot> {
    use PartKind::*;
    let shot = |name, part, difficult| Shot { name, part, difficult, style: Style::Basic };
    let parts = parts::attached(creature).map(|it| {
        shot(it.name.clone(), Some(it.name.clone()), matches!(it.kind, Head | Mouth | SensoryOrgan))
    });
    let hands = parts::attached(creature).filter(|it| it.kind == Arm).filter_map(|arm| {
        let name = Slug::new(&format!("{}hand", arm.name.strip_suffix("arm")?));
        Some(shot(name, Some(arm.name.clone()), true))
    });
    parts.chain(hands).chain([shot(Slug::new("item"), None, true)]).collect()
}

impl Shot {
    #[must_use]
    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub fn penalty(&self, attack: Option<&Attack>) -> i32 {
        let weapon = match attack.and_then(Attack::wounds_as) {
            Some(Physical::Piercing) => PLACING,
            Some(Physical::Bludgeoning) => -PLACING,
            Some(Physical::Slashing) | None => 0,
        };
        match (self.style, self.difficult) {
            (Style::WeakPoint, _) => weapon,
            (_, false) => weapon - 4,
            (_, true) => weapon - 8,
        }
    }

    /// What a shot at a weak point must meet, in place of a defence roll.
    pub fn dc(&self, armor_rating: i32) -> Option<i32> {
        let place = if self.difficult { 6 } else { 3 };
        (self.style == Style::WeakPoint).then_some(WEAK_POINT_DC + place + (armor_rating + 1) / 2)
    }

    /// What armour adds to the defence roll.
    pub fn hindrance(&self, armor_rating: i32) -> i32 {
        if self.style == Style::Maim { (armor_rating + 2) / 3 } else { 0 }
    }

    pub fn shape(&self, impact: &mut Impact) {
        impact.part.clone_from(&self.part);
        impact.bypasses_armor = self.style != Style::Basic;
        match self.style {
            Style::Basic => impact.bonus += EXTRA_DAMAGE,
            Style::WeakPoint => {}
            Style::Maim => (impact.measure, impact.halves) = (Measure::Maximum, 4),
        }
    }
}
