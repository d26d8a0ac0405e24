//! Carries more Hit Dice, a larger size and changed scores through a stat block's totals.

use std::collections::BTreeMap;

use strum::VariantArray;

use crate::dice::Dice;
use crate::model::{Ability, Attack, AttackKind, Figure, Share, Sheet, Size, Skill, Wielded};

pub struct Advance<'a> {
    pub hit_dice: i32,
    pub size: Size,
    pub scores: &'a BTreeMap<Ability, i32>,
    pub natural_armor: i32,
}

/// A template takes no score below this.
const LEAST_SCORE: i32 = 3;

/// Damage dice, and those of the same weapon one size larger.
#[rustfmt::skip]
const LARGER: [(&str, &str); 11] = [
    ("1d2", "1d3"), ("1d3", "1d4"), ("1d4", "1d6"), ("1d6", "1d8"), ("1d8", "2d6"), ("1d10", "2d8"),
    ("1d12", "3d6"), ("2d4", "2d6"), ("2d6", "3d6"), ("2d8", "3d8"), ("3d6", "4d6"),
];

impl Advance<'_> {
    pub fn apply(&self, sheet: &mut Sheet) {
        let old = sheet.clone();
        for (&ability, &by) in self.scores {
            if let Some(score) = sheet.score(ability) {
                sheet.learn(Figure::Score(ability), (score + by).max(LEAST_SCORE.min(score)));
            }
        }
        let shifts = Ability::VARIANTS.iter().map(|&it| sheet.modifier(it) - old.modifier(it));
        let shifts: Vec<_> = shifts.collect();
        let shift = |ability: Ability| shifts[ability as usize];
        let (bulk, bab) = (
            self.size.modifier() - old.size.modifier(),
            self.add_hit_dice(sheet, &old, shift(Ability::Con)),
        );
        sheet.size = self.size;

        sheet.ac = Some(old.figure(Figure::Ac) + bulk + self.natural_armor);
        for (figure, by) in [
            (&mut sheet.touch, bulk),
            (&mut sheet.flat_footed, bulk + self.natural_armor),
            (&mut sheet.bab, bab),
            (&mut sheet.cmb, bab + shift(Ability::Str) - bulk),
            (&mut sheet.cmd, bab + shift(Ability::Str) - bulk),
        ] {
            *figure = figure.map(|figure| figure + by);
        }
        let (before, after) = (old.figure(Figure::Level), sheet.figure(Figure::Level));
        for (&save, total) in &mut sheet.saves {
            // The sheet does not say which saves are good ones, but its totals do.
            let is_good = *total - old.modifier(save.ability()) >= 2 + before / 2;
            let every = if is_good { 2 } else { 3 };
            *total += after / every - before / every + shift(save.ability());
        }
        for (name, total) in &mut sheet.skills {
            *total += name.parse().map_or(0, |skill: Skill| shift(skill.ability()));
        }
        let heft = Share::HalfAgain.of(sheet.modifier(Ability::Str))
            - Share::HalfAgain.of(old.modifier(Ability::Str));
        for attack in &mut sheet.attacks {
            let aim = if attack.kind == AttackKind::Melee { shift(Ability::Str) } else { 0 };
            attack.bonuses.iter_mut().for_each(|bonus| *bonus += bab + bulk + aim);
            let force = match attack.wielded {
                Wielded::TwoHanded if attack.kind == AttackKind::Melee => heft,
                _ => aim,
            };
            attack.damage = damage(attack, force, self.size > old.size);
        }
    }

    /// Returns what they add to the base attack bonus, which follows from the size of the die.
    fn add_hit_dice(&self, sheet: &mut Sheet, old: &Sheet, con: i32) -> i32 {
        if self.hit_dice == 0 {
            return 0;
        }
        let before = old.figure(Figure::Level);
        let after = before + self.hit_dice;
        let sides = old.hit_dice.as_ref().and_then(Dice::sides).unwrap_or(8);
        let bonus = before * con + self.hit_dice * sheet.modifier(Ability::Con);
        sheet.level = Some(after);
        sheet.max_hp = (old.max_hp + self.hit_dice * (sides + 1) / 2 + bonus).max(1);
        // Through the notation, which refuses more dice than one roll can hold.
        sheet.hit_dice = old.hit_dice.as_ref().and_then(|dice| {
            let more = dice.clone().with_more(self.hit_dice).plus(bonus);
            more.to_string().parse().ok()
        });
        let quarters = match sides {
            ..=6 => 2,
            7..=8 => 3,
            _ => 4,
        };
        after * quarters / 4 - before * quarters / 4
    }
}

fn damage(attack: &Attack, strength: i32, larger: bool) -> Option<Dice> {
    let own = attack.damage.clone()?;
    let dice = own.clone().unmodified().to_string();
    let grown = LARGER.iter().find(|(from, _)| larger && *from == dice);
    let grown = grown.and_then(|(_, to)| to.parse::<Dice>().ok()).map(|it| it.plus(own.bonus()));

    Some(grown.unwrap_or(own).plus(strength))
}
