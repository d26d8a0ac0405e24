//! One answer to each question about a body, whichever rule system has harmed it.

use super::Figures;
use crate::model::{Ability, AfflictionKind, Clock, Creature, Ruleset, Slug};
use crate::rules::engine::validate::Checked;

/// What one system's record of a creature says. Every system is asked, in force or not, because
/// an injury outlasts a change of rules.
pub trait HarmFigures: Sync {
    /// Adds the lasting effects of its injuries.
    fn influence(&self, _: &mut Figures) {}

    /// Each place that is injured.
    fn injuries<'a>(&self, creature: &'a Creature) -> Vec<(&'a Slug, Extent)>;

    /// Whether a prosthetic could stand in for this part.
    fn is_maimed_in(&self, creature: &Creature, part: &str) -> bool {
        self.injuries(creature)
            .iter()
            .any(|&(place, extent)| place == part && extent >= Extent::Maimed)
    }

    /// When it last lost a part, if the record says.
    fn last_loss(&self, _: &Creature) -> Option<Clock> {
        None
    }

    /// What its injuries take off its abilities, for a time or `for_good`.
    fn weakness(&self, _: &Creature, _for_good: bool) -> Vec<(Ability, i32)> {
        Vec::new()
    }

    /// The part of the body that one of its own places is on, as a hand is on an arm.
    fn part_at(&self, _place: &Slug) -> Option<&'static Slug> {
        None
    }

    /// Whether it loses blood in some other way than by the round.
    fn bleeds(&self, _: &Creature) -> bool {
        false
    }

    /// Whether it has something else for first aid to stop.
    fn needs_first_aid(&self, _: &Creature) -> bool {
        false
    }

    /// The diseases that are not among its afflictions, each with its DC.
    fn diseases(&self, _: &Creature) -> Vec<(Slug, i32)> {
        Vec::new()
    }

    /// The conditions that `clear` can take off its injuries.
    fn conditions(&self, _: &Creature) -> Vec<Slug> {
        Vec::new()
    }

    /// When each injury that time heals will close, if it is `tended` from that moment on.
    fn closings(&self, _: &Creature, _tended: Option<Clock>) -> Vec<Clock> {
        Vec::new()
    }

    /// Whether healing would help an injury, even at full hit points.
    fn wants_healing(&self, _: &Creature) -> bool {
        false
    }

    fn bars_rest(&self, _: &Creature) -> bool {
        false
    }

    /// Finds the mistakes of a hand edit in its record.
    fn check(&self, creature: &Creature) -> Checked;
}

/// How much of a place an injury has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Hurt,
    /// Some of it is gone or ruined for good, as an arm is without its hand.
    Maimed,
    Lost,
}

impl Creature {
    pub fn injuries(&self) -> impl Iterator<Item = (&Slug, Extent)> {
        Ruleset::HARMS.iter().flat_map(|it| it.injuries(self))
    }

    /// It has an injury that no prosthetic makes up for.
    pub fn is_wounded(&self) -> bool {
        self.injuries().any(|(place, _)| !self.status.prosthetics.contains_key(place))
    }

    pub fn lost_parts(&self) -> impl Iterator<Item = &Slug> {
        self.injuries().filter(|it| it.1 == Extent::Lost).map(|it| it.0)
    }

    pub fn has_lost(&self, part: &str) -> bool {
        self.lost_parts().any(|lost| lost == part)
    }

    /// An eye that has been wounded counts, healed or not, for what can take its place.
    pub fn has_lost_an_eye(&self) -> bool {
        let is_gone = |(place, extent): (&Slug, Extent)| {
            place == "eye" || (place.ends_with("eye") && extent >= Extent::Maimed)
        };
        self.injuries().any(is_gone) || self.status.history.iter().any(|it| it.part == *"eye")
    }

    /// The part of its body that an injured place is, or is on.
    pub fn part_at<'a>(&self, place: &'a Slug) -> &'a Slug {
        Ruleset::HARMS.iter().find_map(|it| it.part_at(place)).unwrap_or(place)
    }

    /// Whether a prosthetic could stand in for this part.
    pub fn is_maimed_in(&self, part: &str) -> bool {
        Ruleset::HARMS.iter().any(|it| it.is_maimed_in(self, part))
    }

    /// Its poisons or its diseases, each with its DC.
    pub fn afflictions(&self, kind: AfflictionKind) -> Vec<(Slug, i32)> {
        let own = self.status.afflictions.iter().filter(|it| it.course.kind == kind);
        let others = Ruleset::HARMS.iter().filter(|_| kind == AfflictionKind::Disease);
        own.map(|it| (it.name.clone(), it.course.dc))
            .chain(others.flat_map(|it| it.diseases(self)))
            .collect()
    }

    pub fn closings(&self, tended: Option<Clock>) -> impl Iterator<Item = Clock> {
        Ruleset::HARMS.iter().flat_map(move |it| it.closings(self, tended))
    }

    pub fn wants_healing(&self) -> bool {
        Ruleset::HARMS.iter().any(|it| it.wants_healing(self))
    }

    pub fn bars_rest(&self) -> bool {
        Ruleset::HARMS.iter().any(|it| it.bars_rest(self))
    }
}
