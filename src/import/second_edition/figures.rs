//! Reads the figures of an entry: Hit Dice, movement rates, size and Intelligence.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{Movement, Size, feet_of_rate};

const MOVEMENTS: [(&str, Movement); 6] = [
    ("fl", Movement::Fly),
    ("sw", Movement::Swim),
    ("cl", Movement::Climb),
    ("br", Movement::Burrow),
    ("bu", Movement::Burrow),
    ("", Movement::Land),
];

/// The middle of each rating's range.
const INTELLIGENCE: [(&str, i32); 12] = [
    ("non", 0),
    ("nil", 0),
    ("ani", 1),
    ("semi", 3),
    ("low", 6),
    ("av", 9),
    ("very", 11),
    ("high", 13),
    ("exc", 15),
    ("gen", 17),
    ("supra", 19),
    ("god", 21),
];

/// The number that the text begins with, and the rest. `1,400` has its comma.
pub fn leading(text: &str) -> Option<(i32, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with(['-', '+']));
    let mut end = sign + digits(&text[sign..]);
    while text[end..].strip_prefix(',').is_some_and(|group| digits(group) == 3) {
        end += 4;
    }
    let number: i32 = text[..end].replace(',', "").parse().ok()?;
    (-LARGEST_FIGURE..=LARGEST_FIGURE).contains(&number).then_some((number, &text[end..]))
}

pub fn numbers(text: &str) -> impl Iterator<Item = i32> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| Some(leading(digits)?.0))
}

/// The roll that the text begins with, `2-8` or `1d6 + 1`, and the rest.
pub fn roll(text: &str) -> Option<(Dice, &str)> {
    let is_in_roll = |byte: &u8| byte.is_ascii_digit() || b"dD+- ".contains(byte);
    let longest = text.bytes().take(24).take_while(is_in_roll).count();
    let mut ends = (1..=longest).rev().filter(|&end| {
        text.as_bytes()[end - 1].is_ascii_digit() && !text[end..].starts_with(char::is_numeric)
    });
    ends.find_map(|end| Some((text[..end].parse().ok()?, &text[end..])))
}

pub struct HitDice {
    pub dice: Dice,
    pub level: i32,
    /// It gave a choice, as `7-10` does, and the least was taken.
    pub is_least: bool,
}

/// `4+1`, `1-1`, `1/2`, `7-10` or `1-4 hp`. A Hit Die is a d8.
pub fn hit_dice(text: &str) -> Option<HitDice> {
    let text = text.replace(' ', "").to_lowercase();
    let (count, rest) = leading(&text).filter(|it| it.0 > 0)?;
    let stated = roll(&text).filter(|(_, after)| rest.starts_with('d') || after.starts_with('h'));
    if let Some((dice, _)) = stated.filter(|(_, after)| !after.starts_with("hd")) {
        let level =
            if rest.starts_with('d') { dice.count() as i32 } else { dice.average() * 2 / 9 };
        return Some(HitDice { dice, level: level.max(1), is_least: false });
    }
    if let Some((share @ 2..=8, _)) =
        rest.strip_prefix('/').and_then(leading).filter(|_| count == 1)
    {
        return Some(HitDice { dice: Dice::d(8 / share as u16), level: 1, is_least: false });
    }
    let (bonus, rest) = leading(rest).unwrap_or((0, rest));
    let is_range = -bonus > count;
    let dice: Dice = format!("{count}d8").parse().ok()?;
    let is_least = is_range || ["to", "or", "-", ","].iter().any(|word| rest.starts_with(word));
    Some(HitDice { dice: dice.plus(if is_range { 0 } else { bonus }), level: count, is_least })
}

impl HitDice {
    /// Two better for each two dice, to 5. Three points on top count as a die.
    pub fn thac0(&self) -> i32 {
        let level = self.level + i32::from(self.dice.count() > 0 && self.dice.bonus() >= 3);
        if self.dice.max() < 8 { 20 } else { (21 - (level + 1) / 2 * 2).max(5) }
    }
}

/// `9, Fl 24 (C), Sw 6`, in feet. A rate in feet, `120'`, is ten times the usual one.
pub fn speeds(text: &str) -> BTreeMap<Movement, i32> {
    let mut speeds = BTreeMap::new();
    for item in text.to_lowercase().split([',', '/']).map(str::trim) {
        let (word, figure) = item.split_at(item.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let Some((rate, after)) = leading(figure) else { continue };
        let is_named = |start: &str| word.starts_with(start) && word.is_empty() == start.is_empty();
        if let Some(&(_, movement)) = MOVEMENTS.iter().find(|it| is_named(it.0)) {
            let is_feet = after.starts_with(['\'', '’']) && rate >= 30;
            speeds.entry(movement).or_insert(feet_of_rate(if is_feet { rate / 10 } else { rate }));
        }
    }
    speeds
}

/// `L (8' long)`, or the word in full.
pub fn size(text: &str) -> Option<Size> {
    let word = text.split(|c: char| !c.is_alphabetic()).next()?.to_lowercase();
    let sizes = [Size::Tiny, Size::Small, Size::Medium, Size::Large, Size::Huge, Size::Gargantuan];
    sizes.into_iter().find(|size| !word.is_empty() && size.to_string().starts_with(&word))
}

/// `17`, `18/76`, `Low (5-7)` or `average`. A lone number outweighs its rating.
pub fn score(text: &str) -> Option<i32> {
    let text = text.to_lowercase();
    let rating = INTELLIGENCE.iter().find(|it| text.starts_with(it.0));
    numbers(&text).exactly_one().ok().or(rating.map(|it| it.1)).or_else(|| numbers(&text).next())
}
