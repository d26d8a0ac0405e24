//! Which of its weapons a creature has in hand, and which lie on the ground.

use super::Figures;
use crate::model::{Attack, Slug};

impl<'a> Figures<'a> {
    fn weapons(&self) -> impl Iterator<Item = &'a Attack> + Clone + use<'a> {
        self.creature.sheet.attacks.iter().filter(|it| !it.is_natural() && !it.touch)
    }

    /// The weapons that it has been disarmed of. A disarming that names none is of its first.
    pub fn dropped(&self) -> impl Iterator<Item = &'a Attack> {
        let disarmings = self.creature.status.ongoing.iter().filter(|it| it.name == *"disarmed");
        disarmings.filter_map(|it| {
            let is_named = |own: &&Attack| it.origin().weapon == Some(Slug::new(&own.name));
            self.weapons().find(is_named).or_else(|| self.weapons().next())
        })
    }

    /// Whether the attack is made with one of those. A spear may be on several lines of a block.
    pub fn has_dropped(&self, attack: &Attack) -> bool {
        self.dropped().any(|it| it.name == attack.name)
    }

    /// The weapons that it could still be disarmed of.
    pub fn in_hand(&self) -> impl Iterator<Item = &'a Attack> {
        self.weapons().filter(|it| !self.has_dropped(it) && !self.weapon_is("ruined-weapon", it))
    }
}
