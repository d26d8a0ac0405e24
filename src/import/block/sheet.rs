//! Fills a sheet from a block's fields, and notes whatever the GM should check.

use itertools::Itertools;
use strum::VariantArray;

use super::fields::Fields;
use super::label::BlockLabel;
use super::{attacks, defenses, excerpt, figure, heading, lists, speed};
use crate::dice::Dice;
use crate::import::Imported;
use crate::model::{Ability, Save, Sheet, modifier};

struct SheetReader<'a> {
    fields: &'a Fields<'a>,
    sheet: Sheet,
    doubts: Vec<String>,
    /// The usual figures that the block does not give.
    missing: Vec<String>,
}

pub fn read(name: &str, fields: &Fields<'_>) -> Result<Imported, String> {
    let sheet = Sheet::new(name, 0);
    let mut reader = SheetReader { fields, sheet, doubts: Vec::new(), missing: Vec::new() };
    reader.hit_points()?;
    reader.standing();
    reader.armor_class()?;
    reader.statistics()?;
    reader.abilities();
    reader.initiative()?;
    reader.speeds();
    reader.attacks();

    let SheetReader { sheet, mut doubts, missing, .. } = reader;
    if !missing.is_empty() {
        doubts.insert(0, format!("Not found: {}.", missing.join(", ")));
    }
    Ok(Imported { sheet, doubts })
}

impl SheetReader<'_> {
    fn figure(&self, label: BlockLabel, name: &str) -> Result<Option<i32>, String> {
        let read = self.fields.get(label).map_or(Ok(None), figure::read);
        read.map_err(|cause| format!("{name} {cause}"))
    }

    /// A figure that every block should have.
    fn expected(&mut self, label: BlockLabel, name: &str) -> Result<Option<i32>, String> {
        let figure = self.figure(label, name)?;
        self.missing.extend(figure.is_none().then(|| name.to_owned()));
        Ok(figure)
    }

    fn hit_points(&mut self) -> Result<(), String> {
        let (points, hit_dice) =
            (self.fields.text(BlockLabel::Hp), self.fields.text(BlockLabel::HitDice));
        if hit_dice.matches("hp)").count() > 1 {
            return Err("the table has a column for each of several creatures: copy it from the \
                        browser and paste it"
                .into());
        }
        // Dice after the first parenthesis belong to something else, such as regeneration.
        let (total, remark, _) = lists::around_parenthesis(points);
        let dice = [hit_dice, remark, total].into_iter().find_map(figure::first_dice);
        let printed = match figure::before(hit_dice, "hp") {
            _ if figure::begins(points) || !points.is_empty() && dice.is_none() => {
                figure::read_latter(points).map_err(|cause| format!("hp {cause}"))?
            }
            printed => printed,
        };

        self.sheet.max_hp = match (printed, &dice) {
            (Some(..=0), _) => return Err("hit points must be at least 1".into()),
            (Some(points), _) => points,
            (None, Some(dice)) => {
                self.doubts.push(format!("Hit points are the average of {dice}."));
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
        if self.fields.second_hit_points {
            self.doubts.push("A second hp line was not read: is it another creature's?".into());
        }

        let bare = |text| figure::leading(text).filter(|(_, rest)| rest.is_empty());
        let level = dice.as_ref().map(|dice| dice.count() as i32);
        let level = figure::before(remark, "hd").or(level);
        self.sheet.level = level.or(bare(hit_dice).or(bare(remark)).map(|(level, _)| level));
        self.sheet.level = self.sheet.level.filter(|&level| level > 0);
        self.sheet.hit_dice = dice;
        Ok(())
    }

    /// Challenge, size and type.
    fn standing(&mut self) {
        self.sheet.xp = figure::experience(self.fields.text(BlockLabel::Xp));
        let printed = figure::challenge(self.fields.text(BlockLabel::Cr));
        self.sheet.cr = printed.or_else(|| figure::challenge_worth(self.sheet.xp?));
        self.missing.extend(self.sheet.cr.is_none().then(|| "CR".into()));

        let kind = heading::find_kind(self.fields.head);
        let size = kind.as_ref().and_then(|kind| kind.size);
        self.sheet.size = size.unwrap_or_default();
        if let Some(kind) = kind {
            (self.sheet.creature_type, self.sheet.subtypes) = (kind.creature_type, kind.subtypes);
        }
        self.missing.extend(size.is_none().then(|| "size".into()));
        self.missing.extend(self.sheet.creature_type.is_none().then(|| "type".into()));
    }

    fn armor_class(&mut self) -> Result<(), String> {
        self.sheet.ac = self.expected(BlockLabel::Ac, "AC")?;
        self.sheet.touch = self.expected(BlockLabel::Touch, "touch AC")?;
        self.sheet.flat_footed = self.expected(BlockLabel::FlatFooted, "flat-footed AC")?;

        let line = [BlockLabel::Ac, BlockLabel::Touch, BlockLabel::FlatFooted]
            .map(|l| self.fields.text(l));
        let parts = line.iter().flat_map(|text| text.split(['(', ',', ';']).skip(1)).map(str::trim);
        let worn = parts.filter(|part| is_worn_armor(&part.to_lowercase()));
        self.sheet.armor = worn.filter_map(figure::leading).next().map_or(0, |(n, _)| n.max(0));
        Ok(())
    }

    fn statistics(&mut self) -> Result<(), String> {
        for &save in Save::VARIANTS {
            let bonus = self.expected(BlockLabel::Save(save), &format!("{save:?}"))?;
            self.sheet.saves.extend(bonus.map(|bonus| (save, bonus)));
        }
        for &ability in Ability::VARIANTS {
            match self.fields.get(BlockLabel::Score(ability)).map(figure::read_latter) {
                Some(score) => {
                    let score = score.map_err(|cause| format!("{ability:?} {cause}"))?;
                    self.sheet.scores.insert(ability, score);
                }
                None => self.missing.push(format!("{ability:?}")),
            }
        }
        self.sheet.bab = self.figure(BlockLabel::Bab, "Base Atk")?;
        self.sheet.cmb = self.figure(BlockLabel::Cmb, "CMB")?;
        self.sheet.cmd = self.figure(BlockLabel::Cmd, "CMD")?;
        Ok(())
    }

    fn abilities(&mut self) {
        let mut read = defenses::read(self.fields);
        let feats = lists::feats(self.fields.text(BlockLabel::Feats));
        self.sheet.features = feats.chain(read.features).unique().collect();
        self.sheet.defenses = read.defenses;
        self.doubts.append(&mut read.doubts);

        self.sheet.skills = lists::skills(self.fields.text(BlockLabel::Skills));
        let senses = [BlockLabel::Senses, BlockLabel::Init].map(|label| self.fields.text(label));
        let perception = senses.iter().find_map(|text| Some(&text[text.find("Perception")?..]));
        let perception = lists::skills(perception.unwrap_or_default()).remove("perception");
        if let Some(bonus) = perception {
            self.sheet.skills.entry("perception".into()).or_insert(bonus);
        }
    }

    fn initiative(&mut self) -> Result<(), String> {
        self.sheet.init = self.figure(BlockLabel::Init, "Init")?;
        match (self.sheet.init, self.sheet.scores.get(&Ability::Dex)) {
            (Some(_), _) => {}
            (None, Some(&Some(dex))) => {
                let init = modifier(dex) + 4 * i32::from(self.sheet.has("improved-initiative"));
                self.sheet.init = Some(init);
                self.doubts.push(format!("Initiative {init:+} is worked out from Dex and feats."));
            }
            (None, _) => self.missing.push("initiative".into()),
        }
        Ok(())
    }

    fn speeds(&mut self) {
        let Some(text) = self.fields.get(BlockLabel::Speed) else {
            return self.missing.push("speed".into());
        };
        self.sheet.speeds = speed::read(text);
        if self.sheet.speeds.is_empty() && !figure::begins(text) {
            self.doubts.push(format!("Speed `{}` could not be read.", excerpt(text)));
        }
    }

    fn attacks(&mut self) {
        self.sheet.attacks = attacks::read(self.fields, &mut self.doubts);
        self.missing.extend(self.sheet.attacks.is_empty().then(|| "attacks".into()));
    }
}

/// Pathfinder prints `+4 armor`; the 3.5 SRD names the suit.
fn is_worn_armor(part: &str) -> bool {
    let suits = ["armor", "armour", "mail", "plate", "leather", "hide", "chain shirt", "padded"];
    suits.iter().any(|suit| part.contains(suit))
        && !part.contains("natural")
        && !part.contains("shield")
}
