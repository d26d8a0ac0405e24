//! A creature's stat block: its figures before anything has happened to it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::diff::{by_field, macro_rules_derive};
use super::{
    Ability, Alignment, Attack, Body, BonusType, Carried, Challenge, Defenses, Figure, Genotype,
    Maneuver, Movement, Peril, Save, Side, Size, Slug, Special, SpellList, flip_ac, is_default,
    modifier,
};
use crate::dice::Dice;

/// An absent figure is unknown: the rules ask for it when they first need it.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    #[serde_with(skip_apply)]
    pub name: String,
    #[serde_with(skip_apply)]
    pub max_hp: i32,
    /// The side that it joins an encounter on. Once it is in one, its status has its side.
    pub side: Side,
    pub hit_dice: Option<Dice>,
    /// Character level, or the number of Hit Dice.
    pub level: Option<i32>,
    /// That of a player's character, which brings some of its features.
    pub class: Option<Slug>,
    pub cr: Option<Challenge>,
    pub xp: Option<i32>,
    pub size: Size,
    /// `humanoid`, `magical-beast`, `undead`...
    pub creature_type: Option<Slug>,
    pub subtypes: Vec<Slug>,
    pub alignment: Option<Alignment>,
    /// With their ranges in feet, or 0 for one that has none: `darkvision`, `scent`.
    pub senses: BTreeMap<Slug, i32>,
    /// In feet.
    pub reach: Option<i32>,
    pub body: Body,
    /// Its d100 critical table, where that is not the one that its body suggests.
    pub genotype: Option<Genotype>,
    pub init: Option<i32>,
    pub ac: Option<i32>,
    pub touch: Option<i32>,
    pub flat_footed: Option<i32>,
    /// The worn armour's share of `ac`.
    pub armor: i32,
    /// The other typed bonuses that `ac` includes.
    pub ac_parts: BTreeMap<BonusType, i32>,
    /// How heavy its armour is to an exploding die, where its bonus does not tell.
    pub armor_category: Option<i32>,
    /// The places that a partial suit covers. A whole one covers all but the head.
    pub covers: Option<Vec<Slug>>,
    pub saves: BTreeMap<Save, i32>,
    /// Bonuses on saves against what has one of these tags: `poison`, `fear`, `channel`.
    pub saves_against: BTreeMap<Slug, i32>,
    /// The rolls that make the 2nd edition's saving throws.
    pub throws: BTreeMap<Peril, i32>,
    /// `None` is a score that the creature does not have, as a golem has no Con.
    pub scores: BTreeMap<Ability, Option<i32>>,
    /// In feet.
    #[serde_with(skip_apply)]
    #[serde(default = "walking")]
    pub speeds: BTreeMap<Movement, i32>,
    pub bab: Option<i32>,
    pub thac0: Option<i32>,
    pub cmb: Option<i32>,
    pub cmd: Option<i32>,
    /// The bracketed totals that stand in for those two.
    pub cmb_for: BTreeMap<Maneuver, i32>,
    pub cmd_against: BTreeMap<Maneuver, i32>,
    /// Melee attacks come first.
    pub attacks: Vec<Attack>,
    /// The most that its weapon's dice can show, for a character whose player rolls the attacks.
    pub base_damage: Option<i32>,
    /// Of that weapon: the lowest roll that threatens, and the critical multiplier.
    pub threat: Option<i32>,
    pub multiplier: Option<i32>,
    /// What its player's weapons count as, each by how it is used: `slashing`, `ranged-piercing`.
    pub weapons: BTreeMap<Slug, PlayersWeapon>,
    pub defenses: Defenses,
    pub specials: Vec<Special>,
    /// A ranger's bonus against each kind of creature: `undead`, `evil-outsider`.
    pub favored: BTreeMap<Slug, i32>,
    pub spell_lists: Vec<SpellList>,
    /// Its potions, oils, scrolls and wands.
    pub carried: Vec<Carried>,
    /// For the spells that it casts from no list: its caster level, its concentration bonus, and
    /// the DC of a spell of level 0.
    pub cl: Option<i32>,
    pub concentration: Option<i32>,
    pub spell_dc: Option<i32>,
    /// Totals, by name: `heal`, `knowledge-nature`.
    pub skills: BTreeMap<Slug, i32>,
    /// Feats, special attacks and qualities, and defensive abilities, by name: `ferocity`,
    /// `weapon-focus-longsword`. The rules apply those that they know.
    pub features: Vec<Slug>,
    /// The features and races that the GM has said it lacks, so that nobody asks again.
    pub denied: Vec<Slug>,
    /// The armour and items that it wears, by their names in the rules.
    pub gear: Vec<Slug>,
    /// How many it brings to an encounter, of the gear that is used up.
    pub supplies: BTreeMap<Slug, i32>,
    /// The bonuses from other gear that its printed figures hold, with which no like bonus stacks.
    pub included: Vec<Included>,
    /// The spells and the rage whose plain bonuses its printed figures hold.
    pub printed_with: Vec<Slug>,
    /// The spells that its tactics have it cast, drink or read before a fight.
    pub before_combat: Vec<Slug>,
    pub notes: String,
    /// The stat block as it was imported, for the GM to read.
    pub text: String,
}

/// What the GM has said of a weapon whose attacks a player rolls.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayersWeapon {
    pub qualities: Vec<Slug>,
    /// What it is not, so that nobody asks again. It may be each part of `good-and-silver`, but not both.
    pub lacks: Vec<Slug>,
    /// Its qualities were typed with a hit, and so are all that it has.
    pub typed: bool,
}

/// A bonus of this type, to this figure, of so much.
pub type Included = (BonusType, super::Stat, u8);

fn walking() -> BTreeMap<Movement, i32> {
    [(Movement::Land, 30)].into()
}

impl Sheet {
    pub const LONGEST_NAME: usize = 200;

    pub fn new(name: &str, max_hp: i32) -> Self {
        Self { name: name.to_owned(), max_hp, speeds: walking(), ..Self::default() }
    }

    /// The figure, if the sheet knows it. A score that the creature lacks is known, and counts as 10.
    pub fn known(&self, figure: Figure) -> Option<i32> {
        match figure {
            Figure::Ac => self.ac,
            Figure::TouchAc => self.touch,
            Figure::Init => self.init,
            Figure::Save(save) => self.saves.get(&save).copied(),
            Figure::Score(ability) => self.stated(ability).map(|score| score.unwrap_or(10)),
            Figure::Level => self.level,
            Figure::Skill(skill) => self.skills.get(<&str>::from(skill)).copied(),
            Figure::BaseDamage => self.base_damage,
            Figure::Bab => self.bab,
            Figure::DescendingAc => self.ac.map(flip_ac),
            Figure::Thac0 => self.thac0,
            Figure::Cmb => self.cmb,
            Figure::Cmd => self.cmd,
            Figure::CasterLevel => {
                self.cl.or_else(|| self.spell_lists.iter().filter_map(|it| it.cl).max())
            }
            Figure::Concentration => self.concentration,
            Figure::SpellDc(level) => self.spell_dc.map(|dc| dc + i32::from(level)),
            Figure::Against(peril) => self.throws.get(&peril).copied(),
            Figure::Threat => self.threat,
            Figure::Multiplier => self.multiplier,
        }
    }

    pub fn figure(&self, figure: Figure) -> i32 {
        self.known(figure).unwrap_or(figure.usual())
    }

    pub fn learn(&mut self, figure: Figure, value: i32) {
        match figure {
            Figure::Ac => self.ac = Some(value),
            Figure::TouchAc => self.touch = Some(value),
            Figure::Init => self.init = Some(value),
            Figure::Save(save) => _ = self.saves.insert(save, value),
            Figure::Score(ability) => _ = self.scores.insert(ability, Some(value)),
            Figure::Level => self.level = Some(value),
            Figure::Skill(skill) => _ = self.skills.insert(Slug::new(skill.into()), value),
            Figure::BaseDamage => self.base_damage = Some(value),
            Figure::Bab => self.bab = Some(value),
            Figure::DescendingAc => self.ac = Some(flip_ac(value)),
            Figure::Thac0 => self.thac0 = Some(value),
            Figure::Cmb => self.cmb = Some(value),
            Figure::Cmd => self.cmd = Some(value),
            Figure::CasterLevel => self.cl = Some(value),
            Figure::Concentration => self.concentration = Some(value),
            Figure::SpellDc(level) => self.spell_dc = Some(value - i32::from(level)),
            Figure::Against(peril) => _ = self.throws.insert(peril, value),
            Figure::Threat => self.threat = Some(value),
            Figure::Multiplier => self.multiplier = Some(value),
        }
    }

    /// The ability score, or `None` for a creature without one.
    pub fn score(&self, ability: Ability) -> Option<i32> {
        self.stated(ability).unwrap_or(Some(Figure::Score(ability).usual()))
    }

    /// The score as far as it is known. An undead or a construct has no Con unless it is given one.
    fn stated(&self, ability: Ability) -> Option<Option<i32>> {
        let lifeless = || {
            ability == Ability::Con
                && matches!(self.creature_type.as_deref(), Some("undead" | "construct"))
        };
        self.scores.get(&ability).copied().or_else(|| lifeless().then_some(None))
    }

    /// The score's modifier, or 0 for a creature without the score.
    pub fn modifier(&self, ability: Ability) -> i32 {
        self.score(ability).map_or(0, modifier)
    }

    /// About how many bytes a save needs for the parts of it that have no limit of their own.
    pub fn bulk(&self) -> usize {
        /// The quotes, the comma and the indent of one item in a list.
        const FRAME: usize = 16;
        let names = self.traits().chain(self.skills.keys()).chain(&self.defenses.immune);
        let names = names.chain(&self.body.lacks).chain(self.body.sizes.keys());
        let arms = self.attacks.iter().flat_map(|it| it.riders.iter().chain([&it.name]));
        let spells = self.spell_lists.iter().flat_map(|it| &it.spells);
        let spells = spells.map(|it| it.name.len() + it.note.len() + FRAME);
        let carried = self.carried.iter().map(|it| it.spell.len() + it.note.len() + 2 * FRAME);
        let spells = spells.chain(carried);
        let specials = self.specials.iter().map(|it| it.text.len() + 8 * FRAME);
        let items =
            names.map(|it| it.len()).chain(arms.map(String::len)).chain(spells).chain(specials);
        self.text.len() + self.notes.len() + items.map(|bytes| bytes + FRAME).sum::<usize>()
    }

    /// Whether it comes from a stat block or the library, and so tells all that the creature has.
    pub fn is_published(&self) -> bool {
        !self.text.is_empty() || self.cr.is_some()
    }

    pub fn has(&self, feature: &str) -> bool {
        self.features.iter().any(|own| own == feature) || self.special(feature).is_some()
    }

    /// The special of this name, or else one that is played by this entry.
    pub fn special(&self, name: &str) -> Option<&Special> {
        let mut all = self.specials.iter();
        all.clone().find(|it| it.name == *name).or_else(|| all.find(|it| it.entry() == name))
    }

    /// Its type, subtypes and features: every name under which the rules may know a trait of it.
    pub fn traits(&self) -> impl Iterator<Item = &Slug> {
        self.creature_type.iter().chain(&self.subtypes).chain(&self.features)
    }
}
