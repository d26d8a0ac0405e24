//! Makes a sheet of an entry's values.

use itertools::Itertools;
use strum::VariantArray;

use super::figures::{self, HitDice, leading, numbers};
use super::labels::Field;
use super::{Values, attacks};
use crate::import::draft::{DraftSheet, Lack};
use crate::import::grammar::checked_name;
use crate::import::sheet::propose_body;
use crate::import::text::excerpt;
use crate::model::{Ability, Peril, Sheet, Side, flip_ac};
use crate::rules::engine::validate::check_sheet;

/// What the GM plays, and so needs to see.
const NOTED: [(Field, &str); 3] = [
    (Field::SpecialAttacks, "Special attacks"),
    (Field::SpecialDefenses, "Special defences"),
    (Field::MagicResistance, "Magic resistance"),
];

struct Reader<'a> {
    values: &'a Values,
    draft: DraftSheet,
}

/// `read` is what another reader made of the same creature. It fills the gaps.
pub fn draft(name: &str, values: &Values, read: Option<&Sheet>) -> Result<DraftSheet, String> {
    let mut sheet = Sheet::new(&checked_name(name)?, read.map_or(0, |it| it.max_hp));
    // This edition rolls initiative without a modifier.
    sheet.init = Some(0);
    if let Some(read) = read {
        (sheet.side, sheet.level, sheet.ac) = (read.side, read.level, read.ac.map(flip_ac));
        (sheet.scores, sheet.attacks) = (read.scores.clone(), read.attacks.clone());
        sheet.size = read.size;
    }
    let mut reader =
        Reader { values, draft: DraftSheet { sheet, doubts: Vec::new(), lacks: Vec::new() } };
    reader.figures().map_err(|cause| format!("{}: {cause}", excerpt(name)))?;
    reader.traits();
    let mut draft = reader.draft;
    draft.sheet.body = propose_body(&draft.sheet);
    check_sheet(&draft.sheet).map_err(|flaw| flaw.message)?;
    Ok(draft)
}

impl<'a> Reader<'a> {
    fn text(&self, field: Field) -> &'a str {
        self.values.get(&field).map_or("", String::as_str)
    }

    /// The first of several is taken, and the GM is told.
    fn number(&mut self, field: Field, name: &str) -> Option<i32> {
        let text = self.text(field);
        // `7-8 HD: 13` gives one for each size of the creature.
        let (number, rest) = leading(text.split_once("HD: ").map_or(text, |it| it.1))?;
        if numbers(rest.trim_start_matches(".0")).next().is_some()
            && !rest.trim_start().starts_with("(+")
        {
            self.draft.doubts.push(format!("{name} is `{}`: {number} was taken.", excerpt(text)));
        }
        Some(number)
    }

    fn figures(&mut self) -> Result<(), String> {
        let hit_dice = figures::hit_dice(self.text(Field::HitDice));
        self.hit_points(hit_dice.as_ref())?;
        let ac = self.number(Field::Ac, "AC").map(flip_ac);
        let thac0 = self.number(Field::Thac0, "THAC0");
        let level = leading(self.text(Field::Level)).map(|it| it.0).filter(|&level| level > 0);
        let speeds = figures::speeds(self.text(Field::Movement));
        let (number, damage) = (self.text(Field::Attacks), self.text(Field::Damage));

        let DraftSheet { sheet, doubts, lacks } = &mut self.draft;
        sheet.ac = ac.or(sheet.ac);
        sheet.thac0 = thac0.or(hit_dice.as_ref().map(HitDice::thac0));
        if let (None, Some(thac0)) = (thac0, sheet.thac0) {
            doubts.push(format!("THAC0 {thac0} is worked out from its Hit Dice."));
        }
        sheet.level = hit_dice.as_ref().map(|it| it.level).or(level).or(sheet.level);
        sheet.hit_dice = hit_dice.map(|it| it.dice);
        if !damage.is_empty() {
            sheet.attacks = attacks::read(number, damage, doubts);
        }
        let is_played = sheet.side == Side::Party || self.values.contains_key(&Field::Player);
        let found = [
            ("AC", sheet.ac.is_some()),
            ("THAC0", sheet.thac0.is_some()),
            ("movement", !speeds.is_empty()),
            ("damage", is_played || !damage.is_empty() || !sheet.attacks.is_empty()),
        ];
        lacks.extend(found.iter().filter(|it| !it.1).map(|it| Lack::Figure(it.0)));
        if !speeds.is_empty() {
            sheet.speeds = speeds;
        }
        Ok(())
    }

    fn hit_points(&mut self, hit_dice: Option<&HitDice>) -> Result<(), String> {
        let dice = self.text(Field::HitDice);
        let beside =
            dice.split_once('(').filter(|it| it.1.contains('h')).and_then(|it| leading(it.1));
        let stated = self.number(Field::HitPoints, "hp").or(beside.map(|it| it.0));
        let DraftSheet { sheet, doubts, lacks } = &mut self.draft;
        match (stated, hit_dice) {
            _ if sheet.max_hp > 0 => {}
            (Some(..=0), _) => return Err("hit points must be at least 1".into()),
            (Some(points), _) => sheet.max_hp = points,
            (None, Some(hit_dice)) => {
                sheet.max_hp = hit_dice.dice.average().max(1);
                lacks.extend((hit_dice.dice.count() > 0).then_some(Lack::HitPoints));
            }
            (None, None) => {
                return Err("no Hit Dice or hit points were found, such as `HD 4+1`".into());
            }
        }
        if let Some(least) = hit_dice.filter(|it| it.is_least) {
            doubts.push(format!("Hit Dice are `{}`: {} was taken.", excerpt(dice), least.dice));
        }
        Ok(())
    }

    fn traits(&mut self) {
        let values = self.values;
        let text = |field| values.get(&field).map_or("", String::as_str);
        let sheet = &mut self.draft.sheet;
        sheet.size = figures::size(text(Field::Size)).unwrap_or(sheet.size);
        sheet.xp = leading(text(Field::Xp)).map(|it| it.0).filter(|&xp| xp >= 0);
        for &ability in Ability::VARIANTS {
            let score = figures::score(text(Field::Score(ability)));
            sheet.scores.extend(score.map(|score| (ability, Some(score).filter(|&it| it > 0))));
        }
        let throws = numbers(text(Field::Saves)).collect_vec();
        if throws.len() == Peril::VARIANTS.len() {
            sheet.throws = Peril::VARIANTS.iter().copied().zip(throws).collect();
        }
        if !["", "gm", "dm"].contains(&&*text(Field::Player).to_lowercase()) {
            sheet.side = Side::Party;
        }
        let is_nothing =
            |text: &str| ["", "nil", "none", "-", "—", "standard"].contains(&&*text.to_lowercase());
        let noted = NOTED.iter().filter(|(field, _)| !is_nothing(text(*field)));
        sheet.notes = noted.map(|(field, title)| format!("{title}: {}.", text(*field))).join(" ");
    }
}
