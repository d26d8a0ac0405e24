//! Gives a sheet from an earlier release what today's reader finds in the text that it kept.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use itertools::Itertools;

use super::draft::DraftSheet;
use super::{grammar, sheet, source};
use crate::model::{Maneuver, Sheet, Slug};

/// How many texts are remembered. A save has many copies of a few creatures, and its journal has
/// each of those again.
const REMEMBERED: usize = 256;

/// What a kept text gives today.
pub(super) struct Reread {
    pub sheet: Sheet,
    /// Those of its features that an earlier release found as well.
    listed: Vec<Slug>,
}

pub(super) fn read_again(text: &str) -> Option<Rc<Reread>> {
    thread_local!(static READ: RefCell<HashMap<String, Option<Rc<Reread>>>> = RefCell::default());
    READ.with_borrow_mut(|known| {
        if let Some(fresh) = known.get(text) {
            return fresh.clone();
        }
        if known.len() == REMEMBERED {
            known.clear();
        }
        let fresh = read(text).ok().map(Rc::new);
        known.insert(text.to_owned(), fresh.clone());
        fresh
    })
}

fn read(text: &str) -> Result<Reread, String> {
    let (others, columns) = source::split_off_powers(text);
    let mut block = grammar::read_kept(None, &others)?;
    block.magic.extend(columns.magic);
    block.specials.extend(columns.specials);
    let listed = sheet::listed_features(&block);
    Ok(Reread { sheet: DraftSheet::with_text(block, text)?.sheet, listed })
}

/// Gives `own` the other's value, if it has none.
pub fn fill<T: Clone + Default + PartialEq>(own: &mut T, other: &T) {
    if *own == T::default() {
        own.clone_from(other);
    }
}

/// Fills the fields that an older or a thinner sheet has nothing in. The others stand as they are, and
/// a bracketed figure moves with the CMB or CMD that it belongs to.
pub fn complete(sheet: &mut Sheet, from: &Sheet) {
    let moved = |totals: &BTreeMap<Maneuver, i32>, own: Option<i32>, other: Option<i32>| {
        let by = own.zip(other).map_or(0, |(own, other)| own - other);
        let most = crate::dice::LARGEST_FIGURE;
        totals.iter().map(|(&kind, total)| (kind, (total + by).clamp(-most, most))).collect()
    };
    fill(&mut sheet.cmb_for, &moved(&from.cmb_for, sheet.cmb, from.cmb));
    fill(&mut sheet.cmd_against, &moved(&from.cmd_against, sheet.cmd, from.cmd));
    fill(&mut sheet.alignment, &from.alignment);
    fill(&mut sheet.senses, &from.senses);
    fill(&mut sheet.reach, &from.reach);
    fill(&mut sheet.ac_parts, &from.ac_parts);
    fill(&mut sheet.saves_against, &from.saves_against);
    fill(&mut sheet.defenses.sr, &from.defenses.sr);
    fill(&mut sheet.defenses.hardness, &from.defenses.hardness);
    fill(&mut sheet.spell_lists, &from.spell_lists);
    fill(&mut sheet.favored, &from.favored);
    fill(&mut sheet.carried, &from.carried);
    fill(&mut sheet.supplies, &from.supplies);
    fill(&mut sheet.included, &from.included);
    fill(&mut sheet.printed_with, &from.printed_with);
    fill(&mut sheet.before_combat, &from.before_combat);
    let new =
        from.specials.iter().filter(|it| sheet.specials.iter().all(|own| own.name != it.name));
    sheet.specials.extend(new.cloned().collect_vec());
}

/// Completes an imported sheet from its text. `inherit` gives that what an import would get today
/// of a built-in namesake.
pub fn upgrade_imported(sheet: &mut Sheet, inherit: fn(&mut Sheet) -> Option<String>) {
    let Some(read) = read_again(&sheet.text) else { return };
    let mut fresh = read.sheet.clone();
    inherit(&mut fresh);
    upgrade(sheet, &fresh, &read.listed);
    let is_new = |it: &&Slug| !read.listed.contains(it) && !sheet.features.contains(it);
    sheet.features.extend(read.sheet.features.iter().filter(is_new).cloned().collect_vec());
}

/// Completes a copy of a built-in creature from its entry.
pub fn upgrade_built_in(sheet: &mut Sheet, entry: &Sheet) {
    upgrade(sheet, entry, &entry.features);
}

/// As [`complete`], for a sheet that a GM may have edited since it had the features in `had`.
fn upgrade(sheet: &mut Sheet, from: &Sheet, had: &[Slug]) {
    /// These come of a bracket or a heading, which an earlier release did not read.
    const NEW_IMMUNITIES: [&str; 4] = ["trip", "disarm", "grapple", "magic"];
    complete(sheet, from);
    // An ability that the GM has taken off its features stays off.
    let is_removed = |name: &Slug| had.contains(name) && !sheet.features.contains(name);
    sheet.specials.retain(|it| !is_removed(&it.name));

    let own = sheet.defenses.immune.iter().flat_map(|it| sheet::immunities(&it.spoken()));
    let new = from.defenses.immune.iter().filter(|it| NEW_IMMUNITIES.contains(&&***it));
    sheet.defenses.immune = own.chain(new.cloned()).unique().collect();
}
