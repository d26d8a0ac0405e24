//! Auras, defences and weaknesses that are always on, and that their name alone says.

use super::bracket;
use super::mentions::Mentions;
use super::owner::Owner;
use super::phrases::PHRASES;
use super::words::{Text, has, matched};
use crate::model::{Ability, Sheet, Size, Special};

/// The entry for a name that the block has among its constant spells too, where it is played.
const CONSTANT_SPELL: &str = "constant-spell";
/// One that is used, and so is not always on, has some of these words.
const LIMITS: [&str; 3] = ["standard|move|swift|immediate action", "per|/ day", "must"];

pub fn read(mentions: &Mentions, owner: &Owner) -> Option<Special> {
    let name: Vec<_> = mentions.name.split('-').collect();
    let (_, entry) =
        PHRASES.qualities.iter().find(|it| matched(&it.0, &name) == Some(name.len()))?;
    let (text, figures) = (mentions.text(), mentions.figures.join(" "));
    let is_used = LIMITS.iter().any(|it| has(it, &Text::new(&text).words()));
    if mentions.is_offensive && !mentions.is_aura || is_used && !mentions.is_weakness {
        return None;
    }
    let spells = owner.sheet.spell_lists.iter().flat_map(|it| &it.spells);
    let own: Vec<_> = spells.filter(|it| it.name == mentions.name).collect();
    let is_constant = own.iter().any(|it| it.constant);
    // A caster's block lists what it has cast before the fight, which runs out and can be dispelled.
    if !is_constant && !own.is_empty() {
        return None;
    }
    let like = Some(if is_constant { CONSTANT_SPELL.into() } else { entry.clone() });
    let Special { dc, area, .. } =
        bracket::read(&Text::new(&figures).words(), false, owner).special;
    // A creature that freezes takes 20 on Stealth.
    let dc = dc.or_else(|| (entry == "unnoticed").then(|| 20 + stealth(owner.sheet)));
    Some(Special { like, dc, area, text, ..Special::named(&mentions.name) })
}

fn stealth(sheet: &Sheet) -> i32 {
    let untrained = || sheet.modifier(Ability::Dex) + 4 * (Size::Medium as i32 - sheet.size as i32);
    sheet.skills.get("stealth").copied().unwrap_or_else(untrained)
}
