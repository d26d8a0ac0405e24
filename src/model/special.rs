//! What a stat block gives a creature beyond its attacks, skills and spells.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{
    Ability, Amount, Attack, Circumstance, Course, Harm, Instant, Save, Size, Slug, Span, Trigger,
    is_default, words,
};
use crate::dice::Dice;

/// The figures of a breath weapon, a poison, an aura or the like. The rules' entry of the same name
/// says how they are played and fills in those that are absent. Without an entry, they are a save
/// and what follows from failing it.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Special {
    #[serde_with(skip_apply)]
    pub name: Slug,
    /// The entry that it is played by, where that is not its name: `gaze`, for a petrifying gaze.
    pub like: Option<Slug>,
    pub save: Option<Save>,
    pub dc: Option<i32>,
    pub damage: Vec<Harm>,
    /// A save negates the damage, which it otherwise halves.
    pub negates: bool,
    /// Ability damage, or drain if it `drains`.
    pub abilities: BTreeMap<Ability, Dice>,
    pub drains: bool,
    /// The one other number that its entry goes by, such as negative levels or a class level.
    pub points: Option<Amount>,
    pub condition: Option<Slug>,
    pub lasts: Option<Span>,
    /// A poison, a disease or a curse, and its own name if it has one.
    pub course: Option<Course>,
    pub called: Option<Slug>,
    /// The attack that it makes, as a rake does, or that it changes, as a powerful charge does.
    pub attack: Option<Attack>,
    /// What it does after all of the above, for what those cannot say.
    pub effects: Vec<Instant>,
    /// What a creature that saves suffers all the same.
    pub saved: Vec<Instant>,
    /// What follows the effects of its entry, such as a further save against an energy drain's kiss.
    pub then: Vec<Instant>,
    /// Its save comes as each of the victim's turns begins, for this long, and not at once.
    pub repeats: Option<Span>,
    /// Of an immunity to magic: the spells, by name or tag, that do this to its owner in place of
    /// what they would. One with no effects works as usual.
    pub exceptions: BTreeMap<Slug, Vec<Instant>>,
    /// It affects only creatures of whom this is true.
    pub only: Option<Circumstance>,
    /// The largest creature that it works on, where the block says so.
    pub size: Option<Size>,
    pub tags: Vec<Slug>,
    pub daily: Option<u16>,
    pub recharge: Option<Span>,
    /// The other special whose recharge is also this one's, as a dragon's two breaths have one.
    pub shares: Option<Slug>,
    /// It takes no action: an aura, or a gaze, which is met on its victim's turn.
    pub aura: bool,
    /// A creature that saves is safe from it for a day.
    pub wards: bool,
    /// So is one that fails.
    pub once: bool,
    /// The attacks that carry it, besides those that name it: by a word, `melee` or `ranged`. Another
    /// special's name has it follow that one's damage, as an ooze's paralysis follows its engulf.
    pub rides: Vec<Slug>,
    /// It happens by itself to the other creature at this moment, as barbs do. At a moment of the
    /// creature's own attack, it is only with the attacks that it `rides`, if it names any.
    pub when: Option<Trigger>,
    /// How far it reaches, as printed: `30-ft. cone`.
    pub area: String,
    /// The AC and hit points of a gullet or a web.
    pub ac: Option<i32>,
    pub hp: Option<i32>,
    /// Its effect was read from prose, and the GM has yet to correct or confirm it.
    pub guessed: bool,
    /// The words that it was read from.
    pub text: String,
}

impl Special {
    /// The name of the special that lists the exceptions to an immunity to magic.
    pub const IMMUNITY_TO_MAGIC: &str = "immunity-to-magic";

    pub fn named(name: &str) -> Self {
        Self { name: Slug::new(name), ..Self::default() }
    }

    /// Whether its own figures do anything to a creature, beyond asking it for a save.
    pub fn has_effect(&self) -> bool {
        !(self.damage.is_empty() && self.abilities.is_empty() && self.effects.is_empty())
            || self.condition.is_some()
            || self.course.is_some()
            || self.attack.is_some()
    }

    /// Whether it is a gaze that is always on.
    pub fn is_gaze(&self) -> bool {
        self.entry() == "gaze"
            && self.when.is_none()
            && self.daily.is_none()
            && self.recharge.is_none()
    }

    /// The name of the rules' entry for it.
    pub fn entry(&self) -> &Slug {
        self.like.as_ref().unwrap_or(&self.name)
    }
}

words! {
    pub enum Alignment { Lg, Ng, Cg, Ln, N, Cn, Le, Ne, Ce }
}

impl Alignment {
    /// Whether the word is `good`, `evil`, `lawful` or `chaotic`.
    pub fn is_word(word: &str) -> bool {
        Self::Lg.is(word) || Self::Ce.is(word)
    }

    /// Whether it is `good`, `evil`, `lawful` or `chaotic`.
    pub fn is(self, word: &str) -> bool {
        let (morals, order) = (self as usize / 3, self as usize % 3);
        [["good", "", "evil"][morals], ["lawful", "", "chaotic"][order]].contains(&word)
    }
}
