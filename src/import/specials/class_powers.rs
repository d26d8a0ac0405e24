//! The powers of a class that a block only names, such as a barbarian's rage powers or a witch's hexes.

use super::class_features::in_class;
use super::mentions::Mentions;
use super::terms::{self, Lexeme};
use super::words::{Text, has};
use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::model::{Slug, Special};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::classes::{CLASSES, Printed};

const POOLS: [&str; 2] = ["ki-pool", "grit"];

/// Gives it each power that its block only names, by itself or inside another feature.
pub fn fill(specials: &mut Vec<Special>, all: &[Mentions], block: &StatBlock) {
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
