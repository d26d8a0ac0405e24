//! Whom a deed falls on, so that the GM is asked only when there is a choice.

use super::{Deed, Possibility};
use crate::model::{Circumstance, Creature, CreatureId, Encounter, Instant};
use crate::rules::combat::powers::{Power, spell_lists};
use crate::rules::combat::{agenda, presumed};
use crate::rules::engine::catalog::{Category, Taken};
use crate::rules::figures::Figures;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nobody,
    /// Only this one, as in a hold.
    At(CreatureId),
    /// Its user, unless another is named.
    Itself,
    /// One of its user's side, but not its user.
    Friend,
    Foe,
    /// As a rule, several.
    Foes,
    Allies,
}

impl Possibility {
    pub fn aim(&self, encounter: &Encounter) -> Aim {
        use Deed::*;
        let user = &encounter[self.by];
        let Some(power) = self.deed.power(user) else {
            return match self.deed {
                Opportunity(id) | Maintain(_, id) => Aim::At(id),
                Release | Escape | Reverse | Summon | BeforeCombat | PickUp => Aim::Nobody,
                DazzlingDisplay => Aim::Foes,
                _ => Aim::Foe,
            };
        };
        match &self.deed {
            Dismiss(_) => Aim::Nobody,
            Special(_) if self.is_due && power.figures.is_gaze() => {
                encounter.active().map_or(Aim::Foes, Aim::At)
            }
            Special(name) if name == agenda::STAND_UP => Aim::At(self.by),
            Modifier(_) => match power.rules.taken {
                Some(Taken::OnAllies) => Aim::Allies,
                Some(Taken::AgainstFoe) => Aim::Foe,
                _ => Aim::At(self.by),
            },
            Ongoing(name)
                if !user
                    .status
                    .ongoing
                    .iter()
                    .any(|it| it.name == *name && it.origin().lingers) =>
            {
                match Category::Aftermath.get(name) {
                    Some((_, it)) if it.again.iter().any(Instant::attacks) => Aim::Foe,
                    Some(_) => Aim::At(self.by),
                    None => Aim::Itself,
                }
            }
            Spell(_) if presumed::is_personal(&power.name) => Aim::At(self.by),
            Item(_) if power.is_helpful_item() => Aim::Itself,
            Carried(name) if name.starts_with("potion") || name.starts_with("oil") => Aim::Itself,
            Spell(name) if !Category::Spell.has(&power.name) => {
                let ways = spell_lists::ways(&user.sheet, name);
                if ways.iter().any(|it| it.spell.dc.is_some()) { Aim::Foe } else { Aim::Nobody }
            }
            _ => of_power(&power, user),
        }
    }

    /// Whether it is meant for this creature, who is merely the one in view. A harmless spell is
    /// not for a foe, unless that one is down, or it hurts that one as a cure hurts the undead.
    pub fn suits(&self, encounter: &Encounter, other: &Creature) -> bool {
        let user = &encounter[self.by];
        let hurts = || {
            let harms =
                self.deed.power(user).is_some_and(|it| it.rules.used.iter().any(|it| it.harms()));
            harms && !Figures::of(other, &encounter.rules).has_con()
        };
        match self.aim(encounter) {
            Aim::Nobody | Aim::At(_) => false,
            Aim::Itself if other.status.hp < 0 && !other.status.dead => true,
            Aim::Itself | Aim::Allies => other.status.side == user.status.side || hurts(),
            Aim::Friend => other.status.side == user.status.side && other.id != self.by,
            Aim::Foe | Aim::Foes => other.id != self.by,
        }
    }
}

fn of_power(power: &Power, user: &Creature) -> Aim {
    let Power { rules, figures, .. } = power;
    let is_wide =
        ["cone", "line", "radius", "burst", "spread"].iter().any(|it| figures.area.contains(it));
    let is_wide = is_wide || rules.area || figures.aura || figures.when.is_some();
    let is_several =
        is_wide || rules.most.is_some() || rules.hit_dice.is_some() || rules.hit_points.is_some();
    match &user.status.holding[..] {
        [hold] if rules.only == Some(Circumstance::Held) => Aim::At(hold.other),
        _ if rules.summons => Aim::Nobody,
        _ if rules.for_another => Aim::Friend,
        _ if rules.harmless && is_wide && !power.is_spell => Aim::Allies,
        _ if rules.harmless && !rules.lingers && (rules.area || rules.most.is_some()) => {
            Aim::Allies
        }
        _ if rules.harmless => Aim::Itself,
        _ if !power.is_played() && figures.save.is_none() => Aim::Nobody,
        _ if is_several => Aim::Foes,
        _ => Aim::Foe,
    }
}
