//! The level that a class feature goes by, and the inspire courage that a block names inside a performance.

use std::ops::RangeInclusive;

use super::mentions::Mentions;
use super::phrases::PHRASES;
use super::terms;
use super::words::{Text, after, has, matched};
use crate::import::stat_block::{BlockLabel, StatBlock};
use crate::model::Special;

const INSPIRE_COURAGE: &str = "inspire-courage";
/// The bard levels at which it gives +1, +2, +3 and +4.
const COURAGE_LEVELS: [RangeInclusive<i32>; 4] = [1..=4, 5..=10, 11..=16, 17..=i32::MAX];

/// For a class feature, its level if the block gives that.
pub fn level(name: &[&str], mentions: &Mentions, block: &StatBlock) -> Option<Option<i32>> {
    let is_named = |phrase: &str| match matched(&format!("greater|mighty? {phrase}"), name) {
        Some(count) => count == name.len() || name[0] == "smite",
        None => false,
    };
    let (_, classes) = PHRASES.class_features.iter().find(|it| is_named(&it.0))?;
    let printed = format!("{} {}", mentions.figures.join(" "), mentions.paragraph);
    let printed = Text::new(&printed);
    let printed = printed.words();
    // `As a 5th-level paladin`.
    let stated = printed.windows(3).find(|it| it[1] == "level" && has(classes, &it[2..]));
    let stated = stated.and_then(|it| it[0].trim_end_matches(char::is_alphabetic).parse().ok());
    let worked_out = || match name {
        ["smite", ..] => smite_damage(&printed),
        [.., "hands" | "corruption"] => (0..printed.len())
            .filter_map(|at| terms::dice(&mut &printed[at..]))
            .find(|it| it.count() > 0)
            .map(|it| 2 * it.count() as i32),
        _ => None,
    };
    Some(stated.map(|it: u8| it.into()).or_else(|| in_class(classes, block)).or_else(worked_out))
}

/// Its level in the first of these classes that it has.
pub fn in_class(classes: &str, block: &StatBlock) -> Option<i32> {
    let standing = format!("{} {}", block.text(BlockLabel::Race), block.text(BlockLabel::Class));
    let standing = Text::new(&standing);
    let standing = standing.words();
    let own =
        after(classes, &standing).find_map(|rest| rest.iter().find_map(|it| it.parse::<u8>().ok()));
    own.map(i32::from).or_else(|| block.class_level().filter(|_| has(classes, &standing)))
}

/// The 5 of `+2 attack and AC, +5 damage`, which is the smiter's level.
fn smite_damage(words: &[&str]) -> Option<i32> {
    after("+", words).find_map(|mut rest| {
        terms::number(&mut rest).filter(|_| matched("to|on? damage", rest).is_some())
    })
}

/// A block names inspire courage only in the bracket of its performance, and the rules play it as a
/// feature of its own. A printed bonus outweighs the bard's level, to which other classes may add.
pub fn add_inspire_courage(specials: &mut Vec<Special>, all: &[Mentions], block: &StatBlock) {
    let bonus_in = |mentions: &Mentions| {
        let printed = format!("{} {}", mentions.name, mentions.figures.join(" "));
        let printed = Text::new(&printed);
        let words = printed.words();
        let mut rest = after("inspire courage (? +?", &words).next()?;
        Some(terms::number(&mut rest).filter(|_| !rest.starts_with(&["/"])))
    };
    let performance = specials.iter().find(|it| it.name == *"bardic-performance");
    // A list of performances that leaves it out is that of a bard who has traded it away.
    let is_implied = performance.is_some_and(|it| !it.text.to_lowercase().contains("fascinate"));
    let Some(bonus) = all.iter().find_map(bonus_in).or(is_implied.then_some(None)) else { return };

    let level = performance.and_then(|it| it.points.as_ref()?.fixed()).map(|it| it.bonus());
    let level = level.or_else(|| in_class("bard", block));
    let band = bonus.and_then(|it| COURAGE_LEVELS.get(usize::try_from(it - 1).ok()?));
    let level = band.map(|it| level.unwrap_or(0).clamp(*it.start(), *it.end())).or(level);
    specials.retain(|it| !it.name.ends_with(INSPIRE_COURAGE));
    specials.push(Special { points: level.map(Into::into), ..Special::named(INSPIRE_COURAGE) });
}
