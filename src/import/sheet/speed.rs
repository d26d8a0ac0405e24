//! The Speed field: `30 ft. (20 ft. in armor), fly 60 ft. (good)`.

use std::collections::BTreeMap;

use strum::VariantArray;

use crate::import::stat_block::figure;
use crate::import::stat_block::lists::{around_parenthesis, items, split};
use crate::model::Movement;

/// Where two sets of speeds are given, those in armour count.
pub fn read(text: &str) -> BTreeMap<Movement, i32> {
    let text = text.to_lowercase();
    let mut speeds = BTreeMap::new();
    for group in split(&text, &[';']) {
        let remarks = items(group).map(|item| (item, around_parenthesis(item).1));
        let outside = items(group).flat_map(|item| {
            let (before, _, after) = around_parenthesis(item);
            [before, after]
        });
        let overrides = outside.into_iter().any(is_in_armor);
        for (item, remark) in remarks {
            let Some((movement, feet)) = speed(item, Movement::Land) else { continue };
            if overrides || !speeds.contains_key(&movement) {
                speeds.insert(movement, feet);
            }
            if is_in_armor(remark) {
                speeds.extend(items(remark).filter_map(|item| speed(item, movement)));
            }
        }
    }
    speeds.retain(|_, feet| *feet > 0);
    speeds
}

fn is_in_armor(text: &str) -> bool {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    has(&["armor", "armour", "mail", "plate", "barding"])
        && !has(&["without", "unarmo", "out of", "no armo", "base"])
}

/// One speed. A number with no word before it is of the `usual` kind; `jet 200 ft.` is of none.
fn speed(item: &str, usual: Movement) -> Option<(Movement, i32)> {
    let (words, rest) = item.split_at(item.find(|c: char| c.is_ascii_digit())?);
    let (feet, unit) = figure::leading(rest)?;
    let words: String = words.chars().filter(|c| c.is_alphabetic()).collect();
    let named = |text: &str| {
        Movement::VARIANTS.iter().copied().find(|&movement| text.contains(<&str>::from(movement)))
    };
    let movement = match named(&words) {
        Some(movement) => movement,
        None if words.starts_with("flight") => Movement::Fly,
        None if ["", "base", "basespeed", "walk", "land", "speed"].contains(&&*words) => {
            named(around_parenthesis(unit).0).unwrap_or(usual)
        }
        None => return None,
    };
    Some((movement, feet))
}
