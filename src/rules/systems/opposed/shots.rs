//! Called shots: basic, at a weak point, and to maim.

use super::Opposed;
use super::parts;
use crate::model::{Attack, Creature, PartKind, Physical, Remark, Slug};
use crate::rules::combat::attack::called_shots::{Manner, Shot, Style};
use crate::rules::combat::attack::{Attempt, Extremity, Impact};
use crate::rules::combat::system::ShotRules;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// What a basic shot adds to its damage.
const EXTRA_DAMAGE: i32 = 4;
const WEAK_POINT_DC: i32 = 15;
/// Piercing weapons are this much easier to place, and blunt ones this much harder.
const PLACING: i32 = 2;

struct PlacedShot {
    name: Slug,
    /// The part that takes the damage. Something that the target holds has none.
    part: Option<Slug>,
    difficult: bool,
    style: Style,
}

impl ShotRules for Opposed {
    /// At each part that the creature still has, at each hand, and at an item.
    fn shots(
        &self,
        creature: &Creature,
        Manner { style, .. }: Manner,
    ) -> Vec<(Slug, Box<dyn Shot>)> {
        use PartKind::*;
        let shot = |name: Slug, part, difficult| {
            let shot: Box<dyn Shot> =
                Box::new(PlacedShot { name: name.clone(), part, difficult, style });
            (name, shot)
        };
        let parts = parts::attached(creature).map(|it| {
            shot(
                it.name.clone(),
                Some(it.name.clone()),
                matches!(it.kind, Head | Mouth | SensoryOrgan),
            )
        });
        let hands = parts::attached(creature).filter(|it| it.kind == Arm).filter_map(|arm| {
            let name = Slug::new(&format!("{}hand", arm.name.strip_suffix("arm")?));
            Some(shot(name, Some(arm.name.clone()), true))
        });
        let chest = parts::attached(creature)
            .find(|it| it.name == "torso")
            .map(|it| (Slug::new("chest"), shot(it.name.clone(), Some(it.name.clone()), false).1));
        parts.chain(hands).chain(chest).chain([shot(Slug::new("item"), None, true)]).collect()
    }
}

impl Shot for PlacedShot {
    fn name(&self) -> Slug {
        self.name.clone()
    }

    fn penalty(&self, _: Option<&Figures>, attack: Option<&Attack>, _: &Figures) -> i32 {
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

    fn against_armor(&self, rating: i32) -> (Option<i32>, i32) {
        let place = if self.difficult { 6 } else { 3 };
        match self.style {
            Style::Basic => (None, 0),
            Style::WeakPoint => (Some(WEAK_POINT_DC + place + (rating + 1) / 2), 0),
            Style::Maim => (None, (rating + 2) / 3),
        }
    }

    /// The chest is only the text's word for the torso.
    fn is_listed_as(&self, name: &Slug) -> bool {
        *name == self.name
    }

    fn can_threaten(&self) -> bool {
        self.style != Style::Maim
    }

    fn replace_blow(&self, table: &mut Table, attempt: &Attempt) -> Ruling<bool> {
        Ok(self.part.is_none().then(|| table.remark(attempt.target, Remark::ItemStruck)).is_some())
    }

    fn shape(&self, impact: &mut Impact) {
        impact.part.clone_from(&self.part);
        impact.bypasses_armor = self.style != Style::Basic;
        match self.style {
            Style::Basic => impact.bonus += EXTRA_DAMAGE,
            Style::WeakPoint => {}
            Style::Maim => (impact.measure, impact.halves) = (Extremity::Maximum, 4),
        }
    }
}
