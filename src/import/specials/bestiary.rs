//! The abilities of well-known monsters, for a block that leaves out their paragraphs or words them
//! in a way that cannot be read.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::mentions::Mentions;
use crate::model::{Sheet, Slug, Special};
use crate::rules::combat::powers::Power;
use crate::rules::engine::assets::rows;
use crate::rules::engine::validate::check_special;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Monster {
    /// By these a block is known for the very creature, and not a variant or a namesake.
    hp: i32,
    specials: Vec<Special>,
}

rows!(static BESTIARY: Monster = "pathfinder/bestiary", |_, it| {
    it.specials.iter().try_for_each(check_special)
});

/// The monster with the most words that all stand in this name: `Naga, Spirit` is a spirit naga.
fn monster(name: &str) -> Option<&'static Monster> {
    // A spreadsheet asks this of thousands of creatures, so the keys are sorted and split once.
    static KEYS: LazyLock<Vec<(&Slug, Vec<&str>)>> =
        LazyLock::new(|| BESTIARY.keys().map(|key| (key, key.split('-').collect())).collect());
    let name = Slug::new(name);
    let words = name.split('-').collect_vec();
    let fitting = KEYS.iter().filter(|(_, own)| own.iter().all(|it| words.contains(it)));
    BESTIARY.get(fitting.max_by_key(|(_, own)| own.len())?.0)
}

/// The very creature has all of its monster's abilities. A variant has those that it names and
/// does not describe, as guesses for the GM to confirm.
pub fn fill(specials: &mut Vec<Special>, all: &[Mentions], sheet: &Sheet) {
    let Some(monster) = monster(&sheet.name) else { return };
    let is_same = monster.hp == sheet.max_hp;
    for usual in &monster.specials {
        let known = Special { guessed: !is_same && usual.has_effect(), ..usual.clone() };
        let is_named =
            sheet.has(&usual.name) || sheet.attacks.iter().any(|it| it.has_rider(&usual.name));
        match specials.iter_mut().find(|it| it.name == usual.name) {
            Some(own) if is_same || !Power::of_special(own).is_played() => {
                let has_paragraph = all.iter().any(|it| it.name == own.name && it.has_heading);
                *own = with_printed(known, own, has_paragraph);
            }
            None if is_same || is_named => specials.push(known),
            _ => {}
        }
    }
}

/// What the block does print stands.
fn with_printed(mut known: Special, printed: &Special, has_paragraph: bool) -> Special {
    match (&mut known.course, &printed.course) {
        (Some(course), Some(own)) if !own.effects.is_empty() && !printed.guessed => {
            course.clone_from(own)
        }
        (Some(course), own) => {
            course.dc = own.as_ref().map(|it| it.dc).or(printed.dc).unwrap_or(course.dc)
        }
        (None, _) => known.dc = printed.dc.or(known.dc),
    }
    for (harm, own) in known.damage.iter_mut().zip(&printed.damage).filter(|_| !printed.guessed) {
        harm.amount.clone_from(&own.amount);
    }
    // An entry has its own dice, and the block's are kept to be shown.
    if known.like.is_some() && !known.has_effect() && !printed.guessed {
        known.damage.clone_from(&printed.damage);
    }
    known.daily = printed.daily.or(known.daily);
    if (has_paragraph && !printed.text.is_empty()) || printed.text.len() > known.text.len() {
        known.text.clone_from(&printed.text);
    }
    known
}
