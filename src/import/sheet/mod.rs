//! Makes a sheet of a stat block, and notes whatever the GM should check.

mod attack_lines;
mod attacks;
mod body;
mod carried;
mod defenses;
mod details;
mod favored;
mod magus;
mod maneuvers;
mod mercies;
mod speed;
mod spells;
mod talents;
mod weaknesses;
mod worn;

pub use spells::name as spell_name;

use itertools::Itertools;
use strum::VariantArray;

use super::draft::{DraftSheet, Lack};
use super::specials;
use super::stat_block::{BlockLabel, StatBlock, figure, lists};
use super::text::excerpt;
use crate::dice::Dice;
use crate::model::{Ability, Save, Sheet, Side, Slug, modifier};
use crate::rules::engine::validate::check_sheet;
pub use body::propose_body;
pub use defenses::immunities;
pub use details::includes_power_attack;

/// The feature of a creature whose printed attacks have Power Attack in them.
pub const POWER_ATTACK_INCLUDED: &str = "power-attack-included";

/// A player rolls a character's attacks, and nobody is awarded XP for it.
const NEEDLESS_IN_PARTY: [&str; 4] = ["CR", "size", "type", "attacks"];

struct SheetReader<'a> {
    block: &'a StatBlock,
    sheet: Sheet,
    doubts: Vec<String>,
    lacks: Vec<Lack>,
}

/// The one way from any source to a sheet. Its text is left for the caller to fill.
pub fn draft(mut block: StatBlock) -> Result<DraftSheet, String> {
    let sheet = Sheet { side: block.side, ..Sheet::new(&block.name, 0) };
    let doubts = std::mem::take(&mut block.doubts);
    let mut reader = SheetReader { block: &block, sheet, doubts, lacks: Vec::new() };
    reader.hit_points().map_err(|cause| format!("{}: {cause}", excerpt(&block.name)))?;
    reader.standing();
    reader.armor_class();
    reader.statistics();
    reader.abilities();
    reader.initiative();
    reader.speeds();
    reader.attacks();

    let SheetReader { mut sheet, doubts, lacks, .. } = reader;
    maneuvers::fill(&mut sheet, &block);
    details::fill(&mut sheet, &block);
    for (tag, bonus) in specials::save_bonuses(&block, &sheet) {
        sheet.saves_against.entry(tag).or_insert(bonus);
    }
    sheet.spell_lists = spells::read(&block);
    sheet.favored = favored::read(&block);
    sheet.carried = carried::read(&block);
    (sheet.included, sheet.supplies) = (worn::included(&block), worn::thrown(&block));
    sheet.gear = sheet.supplies.keys().cloned().chain(worn::wondrous(&block)).unique().collect();
    let is_fortified = sheet.features.iter().any(|it| it.contains("fortification"));
    sheet.features.extend(worn::fortification(&block).filter(|_| !is_fortified));
    sheet.specials = specials::read(&block, &sheet);
    magus::fill(&mut sheet, &block);
    if sheet.has("lay-on-hands") {
        sheet.features.extend(mercies::read(&block));
    }
    let talents = talents::read(&block).filter(|it| !sheet.has(it)).unique().collect_vec();
    sheet.features.extend(talents);
    sheet.body = propose_body(&sheet);
    check_sheet(&sheet).map_err(|flaw| flaw.message)?;
    Ok(DraftSheet { sheet, doubts, lacks })
}

/// Its feats, and the items of its lists of abilities.
pub fn listed_features(block: &StatBlock) -> Vec<Slug> {
    features(block, defenses::read(block).features).collect()
}

fn features(block: &StatBlock, abilities: Vec<Slug>) -> impl Iterator<Item = Slug> {
    lists::feats(block.text(BlockLabel::Feats)).chain(abilities)
}

impl SheetReader<'_> {
    fn expect(&mut self, is_there: bool, name: &'static str) {
        let is_needless = self.block.side == Side::Party && NEEDLESS_IN_PARTY.contains(&name);
        self.lacks.extend((!is_there && !is_needless).then_some(Lack::Figure(name)));
    }

    /// A figure that every block should have.
    fn expected(&mut self, label: BlockLabel, name: &'static str) -> Option<i32> {
        self.expect(self.block.number(label).is_some(), name);
        self.block.number(label)
    }

    fn hit_points(&mut self) -> Result<(), String> {
        let hit_dice = self.block.text(BlockLabel::HitDice);
        let dice = figure::first_dice(hit_dice);
        self.sheet.max_hp = match (self.block.number(BlockLabel::Hp), &dice) {
            (Some(..=0), _) => return Err("hit points must be at least 1".into()),
            (Some(points), _) => points,
            (None, Some(dice)) => {
                self.lacks.push(Lack::HitPoints);
                dice.average().max(1)
            }
            (None, None) => return Err("no hit points were found, such as `hp 22`".into()),
        };
        // Every Hit Die gives at least one point, whatever the penalty.
        let is_possible = |dice: &Dice| {
            (dice.min()..=dice.max().max(dice.count() as i32)).contains(&self.sheet.max_hp)
        };
        if let Some(dice) = dice.as_ref().filter(|dice| !is_possible(dice)) {
            self.doubts.push(format!("{dice} cannot give {} hit points.", self.sheet.max_hp));
        }

        let bare = figure::leading(hit_dice).filter(|(_, rest)| rest.is_empty()).map(|it| it.0);
        let level = figure::before(hit_dice, "hd").or(dice.as_ref().map(|it| it.count() as i32));
        self.sheet.level = level.or(bare).or(self.block.class_level()).filter(|&level| level > 0);
        self.sheet.hit_dice = dice;
        Ok(())
    }

    /// Challenge, size and type.
    fn standing(&mut self) {
        let kind = self.block.kind.clone();
        self.sheet.xp = self.block.number(BlockLabel::Xp);
        self.sheet.cr = self.block.cr.or_else(|| figure::challenge_worth(self.sheet.xp?));
        self.expect(self.sheet.cr.is_some(), "CR");
        self.expect(kind.size.is_some(), "size");
        self.expect(kind.creature_type.is_some(), "type");
        self.sheet.size = kind.size.unwrap_or_default();
        (self.sheet.creature_type, self.sheet.subtypes) = (kind.creature_type, kind.subtypes);
    }

    fn armor_class(&mut self) {
        self.sheet.ac = self.expected(BlockLabel::Ac, "AC");
        self.sheet.touch = self.expected(BlockLabel::Touch, "touch AC");
        self.sheet.flat_footed = self.expected(BlockLabel::FlatFooted, "flat-footed AC");
        let mut parts = self.block.armor_parts.iter();
        let worn = parts.find(|part| is_worn_armor(&part.source.to_lowercase()));
        self.sheet.armor = worn.map_or(0, |part| part.bonus.max(0));
    }

    fn statistics(&mut self) {
        for &save in Save::VARIANTS {
            let bonus = self.expected(BlockLabel::Save(save), BlockLabel::Save(save).title());
            self.sheet.saves.extend(bonus.map(|bonus| (save, bonus)));
        }
        for &ability in Ability::VARIANTS {
            let score = self.block.figures.get(&BlockLabel::Score(ability));
            self.expect(score.is_some(), BlockLabel::Score(ability).title());
            self.sheet.scores.extend(score.map(|score| (ability, score.value)));
        }
        self.sheet.bab = self.block.number(BlockLabel::Bab);
    }

    fn abilities(&mut self) {
        let mut read = defenses::read(self.block);
        let features = features(self.block, read.features);
        let weaknesses = weaknesses::read(self.block, &self.sheet);
        self.sheet.features = features.chain(weaknesses).unique().collect();
        self.sheet.defenses = read.defenses;
        self.doubts.append(&mut read.doubts);

        self.sheet.skills = lists::skills(self.block.text(BlockLabel::Skills));
        if let Some(bonus) = self.block.number(BlockLabel::Perception) {
            self.sheet.skills.entry("perception".into()).or_insert(bonus);
        }
    }

    fn initiative(&mut self) {
        self.sheet.init = self.block.number(BlockLabel::Init);
        match (self.sheet.init, self.sheet.scores.get(&Ability::Dex)) {
            (Some(_), _) => {}
            (None, Some(&Some(dex))) => {
                let init = modifier(dex) + 4 * i32::from(self.sheet.has("improved-initiative"));
                self.sheet.init = Some(init);
                self.lacks.push(Lack::Initiative);
            }
            (None, _) => self.expect(false, "initiative"),
        }
    }

    fn speeds(&mut self) {
        let text = self.block.text(BlockLabel::Speed);
        if text.is_empty() {
            return self.expect(false, "speed");
        }
        self.sheet.speeds = speed::read(text);
        if self.sheet.speeds.is_empty() && !figure::begins(text) {
            self.doubts.push(format!("Speed `{}` could not be read.", excerpt(text)));
        }
    }

    fn attacks(&mut self) {
        self.sheet.attacks = attacks::read(self.block, &mut self.doubts);
        self.expect(!self.sheet.attacks.is_empty(), "attacks");
    }
}

/// Pathfinder prints `+4 armor`; the 3.5 SRD names the suit.
fn is_worn_armor(part: &str) -> bool {
    let suits = ["armor", "armour", "mail", "plate", "leather", "hide", "chain shirt", "padded"];
    suits.iter().any(|suit| part.contains(suit))
        && !part.contains("natural")
        && !part.contains("shield")
}
