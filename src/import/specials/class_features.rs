//! The level that a class feature goes by, and the features that a block names inside others.

use std::ops::RangeInclusive;

use super::mentions::{self, Mentions};
use super::phrases::PHRASES;
use super::terms::{self, Lexeme};
use super::words::{Text, after, has, matched};
use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::model::{Slug, Special};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::classes::{CLASSES, Printed};

const INSPIRE_COURAGE: &str = "inspire-courage";
const POOLS: [&str; 2] = ["ki-pool", "grit"];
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
fn in_class(classes: &str, block: &StatBlock) -> Option<i32> {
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

/// Gives it each power that its block only names, by itself or inside another feature.
pub fn add_inspire_courage(specials: &mut Vec<Special>, all: &[Mentions], block: &StatBlock) {
    add_courage(specials, all, block);
    add_pools(specials, all);
    for (name, class) in CLASSES.iter() {
        let level = in_class(&format!("{name}|{}", class.block.also), block);
        add_listed(specials, all, &class.block, level);
        if let Some(level) = level {
            add_named(specials, all, &class.block, level);
        }
    }
    // Its printed bonus against spells is this one.
    if block.text(BlockLabel::SaveNotes).contains("spells") {
        specials.retain(|it| it.name != *"superstition");
    }
}

/// The points of `ki pool (7 points, magic)` are its uses a day, on which other powers draw.
fn add_pools(specials: &mut Vec<Special>, all: &[Mentions]) {
    for pool in all.iter().filter(|it| POOLS.contains(&&*it.name)) {
        let printed = pool.figures.join(" ");
        let mut numbers = printed.split(|c: char| !c.is_ascii_digit());
        let Some(points) = numbers.find_map(|it| it.parse::<u8>().ok()) else { continue };
        let (daily, text) = (Some(points.into()), pool.text());
        specials.retain(|it| it.name != pool.name);
        specials.push(Special { daily, text, ..Special::named(&pool.name) });
    }
}

/// The powers in the brackets of `rage powers (knockback, powerful blow +2)`. A monster may have
/// such a list without the class.
fn add_listed(specials: &mut Vec<Special>, all: &[Mentions], class: &Printed, level: Option<i32>) {
    for list in all.iter().filter(|it| class.lists.contains(&it.name)) {
        let own = specials.iter().find(|it| it.name == list.name);
        let level = own.and_then(|it| Some(it.points.as_ref()?.fixed()?.bonus())).or(level);
        for printed in &list.figures {
            // The brackets of an item may be square or round, and have commas of their own.
            let printed = printed.replace('[', "(").replace(']', ")");
            for item in lists::parentheses(&printed).flat_map(|it| lists::items(it.1)) {
                let Some(entry) = lists::name(item).and_then(|it| class.entry(&it)) else {
                    continue;
                };
                add(specials, power(entry, item, level));
            }
        }
    }
}

/// The powers that stand by themselves, and those that they bring.
fn add_named(specials: &mut Vec<Special>, all: &[Mentions], class: &Printed, level: i32) {
    for mentions in all {
        let Some(entry) = class.entry(&mentions.name) else { continue };
        let printed = mentions.figures.join(" ");
        let is_other =
            class.words.get(entry).is_some_and(|it| !has(it, &Text::new(&printed).words()));
        // A paragraph that could be read outweighs the entry.
        let is_described = mentions.has_heading
            && specials.iter().any(|it| it.name == mentions.name && it.has_effect());
        if is_other || is_described {
            continue;
        }
        let mut special = power(entry, &printed, Some(level));
        special.text = mentions.text();
        special.aura =
            mentions.is_aura && Category::Spell.get(entry).is_some_and(|it| !it.1.harmless);
        if let Some(at) = specials.iter().position(|it| it.name == mentions.name) {
            let read = specials.remove(at);
            special.daily = special.daily.or(read.daily);
        }
        add(specials, special);
    }
    for (least, source, entry) in &class.brings {
        if level >= *least && specials.iter().any(|it| it.name == *source) {
            add(specials, power(entry, "", Some(level)));
        }
    }
}

/// The special that this entry plays, with the DC and the uses that are printed beside its name.
fn power(entry: &Slug, printed: &str, level: Option<i32>) -> Special {
    let like = Category::Spell.has(entry).then(|| entry.clone());
    // A bare name says less than the entry's note, which the menu finds for all but a trait.
    let text = match printed.contains(|c: char| c.is_ascii_digit()) {
        true => printed.to_owned(),
        false => Category::Trait.get(entry).map(|it| it.1.note.clone()).unwrap_or_default(),
    };
    let points = level.map(Into::into);
    let mut special = Special { like, points, text, ..Special::named(entry) };
    for term in terms::terms(&Text::new(printed).words()) {
        match term {
            Lexeme::Dc(dc) => special.dc = special.dc.or(Some(dc)),
            Lexeme::Daily(uses) => special.daily = special.daily.or(Some(uses)),
            _ => {}
        }
    }
    special
}

fn add(specials: &mut Vec<Special>, special: Special) {
    if specials.iter().all(|it| it.name != special.name) {
        specials.push(special);
    }
}

/// A block names inspire courage only in the bracket of its performance, and the rules play it as a
/// feature of its own. A printed bonus outweighs the bard's level, to which other classes may add.
fn add_courage(specials: &mut Vec<Special>, all: &[Mentions], block: &StatBlock) {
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

/// A paladin's mercies, as the features that its laying on of hands looks for.
pub fn mercies(block: &StatBlock) -> Vec<Slug> {
    let all = mentions::gather(block);
    let printed = all.iter().filter(|it| ["mercy", "mercies"].contains(&&*it.name));
    let words =
        printed.flat_map(|it| &it.figures).flat_map(|it| it.split(|c: char| !c.is_alphabetic()));
    words
        .filter(|it| it.ends_with("ed") || *it == "shaken")
        .map(|it| Slug::new(&format!("mercy {it}")))
        .collect()
}

/// Each hex that a house rule has added, as a special of its own. The witch's class has the rest.
pub fn hexes(all: &[Mentions]) -> Vec<Special> {
    let printed = all.iter().filter(|it| it.name == *"hexes").flat_map(|it| &it.figures);
    let names =
        printed.flat_map(|it| it.split([',', '(', ')'])).filter_map(|it| it.split('[').next());
    let is_added =
        |name: &&str| CLASSES.values().all(|it| it.block.entry(&Slug::new(name)).is_none());
    let hexes = names
        .filter(is_added)
        .filter_map(|it| Category::Spell.get(&Slug::new(&format!("{it} hex"))));
    hexes.map(|(name, _)| Special { like: Some(name.clone()), ..Special::named(name) }).collect()
}
