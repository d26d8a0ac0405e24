//! The level that a class feature goes by.

use super::mentions::Mentions;
use super::phrases::PHRASES;
use super::terms;
use super::words::{Text, after, has, matched};
use crate::import::stat_block::{BlockLabel, StatBlock};

/// For a class feature, its level if the block gives that.
pub fn level(name: &[&str], mentions: &Mentions, block: &StatBlock) -> Option<Option<i32>> {
    let is_named = |phrase: &str| match matched(&format!("greater|mighty? {phrase}"), name) {
        Some(count) => count == name.len() || name[0] == "smite",
        None => false,
    };
    let (_, classes) = PHRASES.class_features.iter().find(|it| is_named(&it.0))?;
    let standing = format!("{} {}", block.text(BlockLabel::Race), block.text(BlockLabel::Class));
    let (standing, figures) = (Text::new(&standing), mentions.figures.join(" "));
    let (standing, figures) = (standing.words(), Text::new(&figures));
    let own =
        after(classes, &standing).find_map(|rest| rest.iter().find_map(|it| it.parse::<u8>().ok()));
    let alone = || block.class_level().filter(|_| has(classes, &standing));
    // `As a 5th-level paladin`.
    let figures = figures.words();
    let stated = figures
        .windows(2)
        .find(|it| it[1] == "level")
        .and_then(|it| it[0].trim_end_matches(char::is_alphabetic).parse::<u8>().ok());
    let by_dice = || {
        let dice = (0..figures.len())
            .filter_map(|at| terms::dice(&mut &figures[at..]))
            .find(|it| it.count() > 0);
        dice.filter(|_| has("hands|corruption", name)).map(|it| 2 * it.count() as i32)
    };
    Some(stated.or(own).map(i32::from).or_else(alone).or_else(by_dice))
}
