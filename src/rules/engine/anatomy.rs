//! The parts that a body has, and which face of the location die strikes each.

use super::validate::PERCENT;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::assets::rows;
use super::validate::{ensure, within};
use crate::model::{Attack, BloodLoss, Body, Creature, PartKind, Slug, Wielded};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    faces: Vec<Face>,
    #[serde(default)]
    entries: BTreeMap<PartKind, Slug>,
    pub stump: BloodLoss,
    pub limb_percent: u8,
    #[serde(default)]
    moves_by_tail: bool,
    /// Only the worst leg wound counts until this many legs are hurt.
    #[serde(default)]
    pub legs_to_stack: usize,
    /// Added parts never share a face with their own kind.
    #[serde(default)]
    all_extras_spare: bool,
}

#[derive(Deserialize)]
enum Face {
    Part(Slug, PartKind),
    Optional(Slug, PartKind),
    Same,
    Spare,
}

rows!(pub static PROFILES: Profile = "bodies", |name, profile| {
    within("limb_percent", PERCENT, [profile.limb_percent.into()])?;
    let body = Body::new(name);
    ensure(!Anatomy::of(&body).parts.is_empty(), &[], || "a body needs at least one part".into())
});

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub name: &'a Slug,
    pub kind: PartKind,
    /// The half of the body that it belongs to.
    pub profile: &'static Profile,
}

impl Part<'_> {
    /// The entry of the wound table for this part.
    pub fn entry(&self) -> Slug {
        let own = || Slug::new(self.kind.into());
        self.profile.entries.get(&self.kind).cloned().unwrap_or_else(own)
    }
}

/// For each face of a location die, the parts that it strikes. None means "roll again".
pub type LocationDie = Vec<Vec<usize>>;

pub struct Anatomy<'a> {
    /// In the order of the tracker sheet.
    pub parts: Vec<Part<'a>>,
    /// One die, or one for each half of a combined body.
    pub dice: Vec<LocationDie>,
    body: &'a Body,
}

impl<'a> Anatomy<'a> {
    pub fn of(body: &'a Body) -> Self {
        let mut anatomy = Self { parts: Vec::new(), dice: Vec::new(), body };
        let Some(upper) = PROFILES.get(&body.profile) else { return anatomy };
        match body.lower.as_ref().and_then(|lower| PROFILES.get(lower)) {
            None => anatomy.add_half(upper, &[]),
            Some(lower) => {
                anatomy.add_half(upper, &[PartKind::Leg, PartKind::Tail]);
                anatomy.add_half(lower, &[PartKind::Head]);
            }
        }
        for (name, &kind) in &body.parts {
            if anatomy.part(name).is_none() && !body.lacks.contains(name) {
                anatomy.add_extra(Part { name, kind, profile: upper });
            }
        }
        anatomy
    }

    fn add_half(&mut self, profile: &'static Profile, without: &[PartKind]) {
        let mut die = LocationDie::new();
        for face in &profile.faces {
            let struck = match face {
                Face::Same => die.last().cloned().unwrap_or_default(),
                Face::Spare => Vec::new(),
                Face::Optional(name, _) if !self.body.parts.contains_key(name) => Vec::new(),
                Face::Part(name, kind) | Face::Optional(name, kind) => {
                    let absent = without.contains(kind) || self.body.lacks.contains(name);
                    let kind = *self.body.parts.get(name).unwrap_or(kind);
                    if absent { Vec::new() } else { vec![self.index(Part { name, kind, profile })] }
                }
            };
            die.push(struck);
        }
        self.dice.push(die);
    }

    /// An added part shares a face with one of its kind, as the book does for a second head, and
    /// otherwise takes the face that would be rolled again.
    fn add_extra(&mut self, part: Part<'a>) {
        let index = self.index(part);
        let die = &self.dice[0];
        let alike =
            |face: &usize| die[*face].first().is_some_and(|&i| self.parts[i].kind == part.kind);
        let shared = (0..die.len()).filter(alike).min_by_key(|&face| die[face].len());
        let face = shared.filter(|_| !part.profile.all_extras_spare).unwrap_or(die.len() - 1);
        self.dice[0][face].push(index);
    }

    fn index(&mut self, part: Part<'a>) -> usize {
        self.parts.iter().position(|known| known.name == part.name).unwrap_or_else(|| {
            self.parts.push(part);
            self.parts.len() - 1
        })
    }

    pub fn part(&self, name: &str) -> Option<Part<'a>> {
        self.parts.iter().find(|part| part.name == name).copied()
    }

    fn of_kind(&self, kind: PartKind) -> Vec<&'a Slug> {
        self.parts.iter().filter(|part| part.kind == kind).map(|part| part.name).collect()
    }

    /// The parts that the `nth` of an attack's repeats is made with.
    pub fn limbs(&self, attack: &Attack, nth: usize) -> Vec<&'a Slug> {
        use PartKind::*;
        let kinds: &[PartKind] = match attack.wielded {
            Wielded::OneHanded | Wielded::TwoHanded => &[Arm],
            // A beast claws with its forelegs, and an abomination bites with its mouth.
            Wielded::Natural(Arm) => &[Arm, Leg],
            Wielded::Natural(Head | Mouth) => &[Mouth, Head],
            Wielded::Natural(ref kind) => std::slice::from_ref(kind),
        };
        let usual = kinds.iter().map(|&kind| self.of_kind(kind)).find(|parts| !parts.is_empty());
        let chosen = attack.limb.as_ref().and_then(|limb| self.part(limb)).map(|part| part.name);
        let limbs = chosen.into_iter().chain(usual.into_iter().flatten()).unique().collect_vec();
        let hands = if attack.wielded == Wielded::TwoHanded { 2 } else { 1 };
        limbs.iter().cycle().skip(nth * hands).take(hands.min(limbs.len())).copied().collect()
    }
}

pub fn moves_by_tail(body: &Body) -> bool {
    let ground = body.lower.as_ref().unwrap_or(&body.profile);
    body.moves_by_tail.unwrap_or_else(|| PROFILES.get(ground).is_some_and(|p| p.moves_by_tail))
}

/// In melee, the head and wings of a creature two sizes larger are too high to strike.
pub fn in_reach(attacker: &Creature, target: &Creature, kind: PartKind) -> bool {
    let towers = target.sheet.size as i32 - attacker.sheet.size as i32 >= 2;
    !(towers && matches!(kind, PartKind::Head | PartKind::Wing))
}
