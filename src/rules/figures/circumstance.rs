//! Whether a circumstance holds of a creature.

use strum::VariantArray;

use super::{Figures, Guard, bane};
use crate::model::{
    Ability, Attack, AttackKind, Circumstance, Clock, Figure, Grip, Movement, Origin, PartKind,
    Ruleset, Size, Slug, Span, SpellList,
};
use crate::rules::engine::anatomy::{self, Anatomy};
use crate::rules::engine::attack_notation;
use crate::rules::engine::catalog::{self, Definition};

/// What a circumstance can ask about besides the two creatures.
#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    /// It need not be the creature's own.
    pub attack: Option<&'a Attack>,
    pub origin: &'a Origin,
    /// By how much the last check was made.
    pub margin: Option<i32>,
    /// The largest creature that a special works on, where its block prints that.
    pub size: Option<Size>,
    pub critical: bool,
    pub secondary: bool,
    pub alone: bool,
    pub fighting: bool,
    /// What was last dealt.
    pub dealt: i32,
    /// The wounded part that is in question.
    pub part: Option<&'a Slug>,
    /// The last check was a natural 1.
    pub botched: bool,
    pub now: Clock,
}

impl<'a> Occasion<'a> {
    pub fn of(origin: &'a Origin) -> Self {
        Self {
            attack: None,
            origin,
            margin: None,
            size: None,
            critical: false,
            secondary: false,
            alone: false,
            fighting: false,
            dealt: 0,
            part: None,
            botched: false,
            now: Clock(0),
        }
    }
}

impl Figures<'_> {
    /// Whether it is of this type, subtype or alignment, or has this feature, sense, state or condition.
    pub fn counts_as(&self, what: &str) -> bool {
        let (sheet, status) = (&self.creature.sheet, &self.creature.status);
        // A player's character is given no type, and nearly always is one.
        let is_humanoid = what == "humanoid" && sheet.creature_type.is_none();
        is_humanoid
            || (what == "mindless" && sheet.score(Ability::Int).is_none())
            || (what == "arcane-caster" && sheet.spell_lists.iter().any(SpellList::is_arcane))
            || (what == "hurt" && self.is_hurt())
            || (what == "summoned" && status.summoned.is_some())
            || what == <&str>::from(self.state())
            || (what == "undead" && sheet.has("negative-energy-affinity"))
            || sheet.alignment.is_some_and(|it| it.is(what))
            || sheet.traits().any(|it| it == what)
            || what
                .strip_suffix("-subtype")
                .is_some_and(|it| sheet.subtypes.iter().any(|own| own == it))
            || sheet.special(what).is_some()
            || sheet.senses.contains_key(what)
            || self.is(what)
            || (what == "one-eyed" && self.creature.has_lost_an_eye())
            || (what == "engulfing" && status.holding.iter().any(|it| it.grip == Grip::Engulfed))
            || status.hurt_by.contains_key(what)
            || status
                .afflictions
                .iter()
                .any(|it| it.name == *what || it.course.kind.victim() == what)
            || sheet.gear.iter().chain(status.prosthetics.values()).any(|it| it == what)
    }

    /// The kind of part that a wounded or a missing place is, or is on.
    fn kind_of(&self, place: &Slug) -> Option<PartKind> {
        let host = self.creature.status.wound(place).and_then(|it| it.on.as_ref());
        let part = host.unwrap_or_else(|| self.creature.part_at(place));
        Anatomy::of(&self.creature.sheet.body).part(part).map(|it| it.kind)
    }

    /// When this last befell it. A loss that no rules have dated counts as fresh.
    fn date_of(&self, what: &str, now: Clock) -> Option<Clock> {
        let status = &self.creature.status;
        match what {
            "death" => status.died,
            "severed" => Ruleset::HARMS
                .iter()
                .filter_map(|it| it.last_loss(self.creature))
                .max()
                .or(Some(now)),
            _ => {
                let afflictions =
                    status.afflictions.iter().filter(|it| what == <&str>::from(it.course.kind));
                let conditions = status.ongoing.iter().filter(|it| it.name == *what);
                let conditions = conditions.map(|it| it.origin.as_ref().map_or(now, |it| it.began));
                afflictions.map(|it| it.began).chain(conditions).max()
            }
        }
    }

    /// Whether it can use this entry, in the midst of this attack.
    pub fn can_use(&self, entry: &Definition, attack: Option<&Attack>) -> bool {
        let occasion = Occasion { attack, ..Occasion::of(Origin::NONE) };
        entry.by.as_ref().is_none_or(|by| self.holds(by, &occasion))
    }

    pub fn holds(&self, circumstance: &Circumstance, occasion: &Occasion) -> bool {
        let (sheet, &Occasion { attack, origin, .. }) = (&self.creature.sheet, occasion);
        match circumstance {
            Circumstance::Not(inner) => !self.holds(inner, occasion),
            Circumstance::Other(inner) => {
                self.foe.is_some_and(|foe| Figures::of(foe, self.rules).holds(inner, occasion))
            }
            // Any weapon of a player's may be the one, since the sheet lists none.
            Circumstance::With(word) if word == "dropped" => attack.is_some_and(|it| {
                self.has_dropped(it) || (it.name.is_empty() && self.is("disarmed"))
            }),
            Circumstance::With(word) => attack.is_some_and(|it| catalog::describes(it, word)),
            Circumstance::Against(tag) => self.against.contains(tag),
            Circumstance::MadeBy(least) => occasion.margin.is_some_and(|it| it >= *least),
            Circumstance::Always => true,
            Circumstance::All(all) => all.iter().all(|it| self.holds(it, occasion)),
            Circumstance::Any(all) => all.iter().any(|it| self.holds(it, occasion)),
            Circumstance::Is(what) => self.counts_as(origin.resolve(what)),
            Circumstance::Has(flag) => self.has(*flag),
            Circumstance::AtMost(one, other) => {
                self.measure_on(one, occasion) <= self.measure_on(other, occasion)
            }
            Circumstance::Chosen(form) => origin.choice.as_ref() == Some(form),
            Circumstance::Secondary => occasion.secondary,
            Circumstance::Itself => origin.from.is_none_or(|it| it == self.creature.id),
            Circumstance::Alike(what) => self.foe.is_none_or(|foe| {
                Figures::of(foe, self.rules).counts_as(what) == self.counts_as(what)
            }),
            Circumstance::Critical => {
                occasion.critical || self.against.iter().any(|it| it == "critical")
            }
            Circumstance::Spent(ability) => self.is_spent(*ability),
            Circumstance::Bane => {
                attack.zip(self.foe).is_some_and(|(it, foe)| bane::is_bane(it, foe))
            }
            Circumstance::Flies => self.speed(Movement::Fly).is_some_and(|it| it.value() > 0),
            Circumstance::Friend => {
                self.foe.is_none_or(|it| it.status.side == self.creature.status.side)
            }
            Circumstance::Held => self
                .creature
                .status
                .held_by
                .iter()
                .any(|it| Some(it.other) == self.foe.map(|foe| foe.id)),
            Circumstance::Smaller(steps) => {
                let usual =
                    || Some(Figures::of(self.foe?, self.rules).size() as i32 - i32::from(*steps));
                occasion
                    .size
                    .map(|it| it as i32)
                    .or_else(usual)
                    .is_none_or(|most| self.size() as i32 <= most)
            }
            Circumstance::Conscious => self.is_conscious(),
            Circumstance::Living => self.has_con(),
            Circumstance::HasPart(kind) => {
                Anatomy::of(&sheet.body).parts.iter().any(|it| it.kind == *kind)
            }
            Circumstance::Immune(to) => self.is_immune(to),
            Circumstance::Imbued => {
                let kind = catalog::ongoing(&origin.source).and_then(|it| it.1.weapon.as_ref());
                attack.is_some_and(|attack| {
                    kind.is_some_and(|kind| self.holds(kind, occasion))
                        && origin.weapon.as_ref().is_none_or(|it| *it == Slug::new(&attack.name))
                })
            }
            Circumstance::Touching => attack.is_some_and(|it| it.touch),
            Circumstance::ScoreAtMost(ability, most) => {
                sheet.score(*ability).is_none_or(|it| it <= *most)
            }
            Circumstance::Kindred => self.foe.is_none_or(|foe| {
                self.counts_as(foe.sheet.creature_type.as_deref().unwrap_or("humanoid"))
            }),
            Circumstance::Dealt(least) => occasion.dealt >= *least,
            Circumstance::Fighting => occasion.fighting,
            Circumstance::Alone => occasion.alone,
            Circumstance::Bleeding => self.is_bleeding(),
            Circumstance::MovesByTail => anatomy::moves_by_tail(&sheet.body),
            Circumstance::Armed => {
                sheet.attacks.is_empty() || !sheet.attacks.iter().all(Attack::is_natural)
            }
            Circumstance::Unarmored => {
                let ac = |touch| self.ac(Guard { touch, ..Guard::default() }).value();
                self.worn_armor() == 0 && ac(false) <= ac(true)
            }
            Circumstance::Armor(least) => self.worn_armor() >= *least,
            Circumstance::SizeAtMost(size) => self.size() <= *size,
            Circumstance::Outranked => self
                .foe
                .is_none_or(|foe| sheet.figure(Figure::Level) < foe.sheet.figure(Figure::Level)),
            Circumstance::Shooting => attack.is_some_and(|it| it.kind == AttackKind::Ranged),
            Circumstance::Wielding => attack.is_some_and(|it| !it.is_natural()),
            Circumstance::Solid => attack
                .is_some_and(|it| it.types.is_empty() && !it.touch || it.wounds_as().is_some()),
            Circumstance::Wounds => self.rules.criticals().goes_by_margin(),
            Circumstance::On(kind) => occasion.part.and_then(|it| self.kind_of(it)) == Some(*kind),
            Circumstance::Fitted(kind) => {
                self.creature.status.prosthetics.keys().any(|it| self.kind_of(it) == Some(*kind))
            }
            Circumstance::Since(what, span) => {
                self.date_of(what, occasion.now).is_some_and(|then| match span {
                    Span::Of(count, unit) => {
                        let count = self.measure(count, origin).max(0).unsigned_abs();
                        occasion.now - then <= self.rules.paced(*unit).times(count.into())
                    }
                    Span::Remainder | Span::Permanent => true,
                })
            }
            Circumstance::Guarded(kind) => self.own_bonus(*kind) > 0,
            Circumstance::Light => attack.is_some_and(attack_notation::is_finesse),
            Circumstance::Best(ability) => {
                Ability::VARIANTS.iter().rev().max_by_key(|&&it| sheet.score(it)) == Some(ability)
            }
            Circumstance::Botched => occasion.botched,
        }
    }
}
