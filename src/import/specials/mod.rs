//! A block's special abilities, as figures that the rules can play.
//!
//! A special may be mentioned in a list, with a bracket, and again as a heading, with a paragraph.
//! `words` and `terms` turn both into figures, `bracket`, `affliction` and `prose` say what those
//! figures mean, and `entries` and `riding` fit the result to the rules and to the creature's attacks.

mod affliction;
mod bestiary;
mod borrowed;
mod bracket;
mod class_features;
mod class_powers;
mod dragons;
mod entries;
mod exceptions;
mod in_force;
mod losses;
mod mentions;
mod own_attack;
mod owner;
mod phrases;
mod prose;
mod qualities;
mod reading;
mod riding;
mod save_bonuses;
mod signatures;
mod sizes;
mod terms;
mod words;

use itertools::Itertools;

use super::stat_block::StatBlock;
use crate::model::{Sheet, Special};
use crate::rules::engine::catalog::Category;
pub use entries::AS_PRINTED;
pub use in_force::{before_combat, read as printed_with};
use mentions::Mentions;
use owner::Owner;
use phrases::PHRASES;
pub use phrases::as_tag;
use reading::Account;
pub use save_bonuses::read as save_bonuses;
use words::{Text, has};

/// `sheet` has the block's other figures already.
pub fn read(block: &StatBlock, sheet: &Sheet) -> Vec<Special> {
    let owner = Owner::new(sheet);
    let all = mentions::gather(block);
    let mut specials = all.iter().filter_map(|it| special(it, block, &owner)).collect_vec();
    class_features::add_inspire_courage(&mut specials, &all, block);
    class_powers::fill(&mut specials, &all, block);
    signatures::fill(&mut specials, &all, sheet);
    dragons::fill(&mut specials, sheet);
    riding::link(&mut specials, &all, sheet);
    for special in specials.iter_mut().filter(|it| it.like.is_none()) {
        let is_own = all.iter().any(|it| it.name == special.name && entries::is_own(it));
        special.like = is_own.then(|| AS_PRINTED.into());
    }
    borrowed::fill(&mut specials, sheet);
    riding::add_constriction(&mut specials, sheet);
    bestiary::fill(&mut specials, &all, sheet);
    riding::add_grapple_backlash(&mut specials);
    riding::add_bare_riders(&mut specials, sheet);
    specials
}

fn special(mentions: &Mentions, block: &StatBlock, owner: &Owner) -> Option<Special> {
    if let Some(quality) = qualities::read(mentions, owner) {
        return Some(quality);
    }
    let name = mentions.name.split('-').collect_vec();
    let mut reading = Account { special: Special::named(&mentions.name), ..Account::default() };
    let as_printed = || entries::is_own(mentions).then(|| AS_PRINTED.into());
    reading.special.like = entries::like(&name, owner.sheet).or_else(as_printed);
    let is_attack = mentions.is_offensive || Category::Ability.has(reading.special.entry());
    for figures in &mentions.figures {
        reading.take_in(bracket::read(&Text::new(figures).words(), is_attack, owner));
    }
    let printed = &reading.special;
    let has_figures = printed.dc.is_some()
        || printed.daily.is_some()
        || printed.points.is_some()
        || is_attack && printed.size.is_some()
        || !reading.findings.is_empty();
    let level = class_features::level(&name, mentions, block);
    let is_known = level.is_some()
        || printed.like.is_some()
        || signatures::usual(&mentions.name, owner.sheet).is_some();
    if !(mentions.is_offensive || mentions.has_heading || has_figures || is_known) {
        return None;
    }
    reading.special.aura = mentions.is_aura;
    reading.special.text = mentions.text();

    let is_weakness = mentions.is_weakness || PHRASES.weaknesses.iter().any(|it| has(it, &name));

    let paragraph = Text::new(&mentions.paragraph);
    if mentions.name == *Special::IMMUNITY_TO_MAGIC {
        let exceptions = exceptions::read(&paragraph.words());
        return Some(Special { exceptions, ..reading.special });
    }
    let mut prose = prose::read(&name, &paragraph.words(), &reading.special, owner);
    if is_weakness {
        let Special { save, dc, .. } = prose.special;
        let special = Special { save, dc, ..Special::default() };
        prose = Account { special, ..Account::default() };
    }
    Some(entries::fit(reading, prose, level, mentions, owner))
}
