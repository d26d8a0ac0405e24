//! Gives a sheet from an earlier release what today's reader finds in the text that it kept.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use super::findings::DraftSheet;
use super::{grammar, sheet};
use crate::model::{Maneuver, Sheet, Slug};

/// How many texts are remembered. A save has many copies of a few creatures, and its journal has
/// each of those again.
const REMEMBERED: usize = 256;

/// The sheet that this one's text gives today.
pub fn read_again(sheet: &Sheet) -> Option<Rc<Sheet>> {
    thread_local!(static READ: RefCell<HashMap<String, Option<Rc<Sheet>>>> = RefCell::default());
    READ.with_borrow_mut(|read| {
        if let Some(fresh) = read.get(&sheet.text) {
            return fresh.clone();
        }
        if read.len() == REMEMBERED {
            read.clear();
        }
        let block = grammar::read_kept(None, &sheet.text);
        let fresh = block
            .and_then(|it| DraftSheet::with_text(it, &sheet.text))
            .ok()
            .map(|it| it.sheet.into());
        read.insert(sheet.text.clone(), fresh.clone());
        fresh
    })
}

/// Fills the fields that an older or a thinner sheet has nothing in. The others stand as they are, and
/// a bracketed figure moves with the CMB or CMD that it belongs to.
pub fn complete(sheet: &mut Sheet, from: &Sheet) {
    fn fill<T: Clone + Default + PartialEq>(own: &mut T, other: &T) {
        if *own == T::default() {
            own.clone_from(other);
        }
    }
    let moved = |totals: &std::collections::BTreeMap<Maneuver, i32>,
                 own: Option<i32>,
                 other: Option<i32>| {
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
    let new =
        from.specials.iter().filter(|it| sheet.specials.iter().all(|own| own.name != it.name));
    sheet.specials.extend(new.cloned().collect_vec());
}

/// As [`complete`], for a sheet that a GM may have edited since it was the same as `from`.
pub fn upgrade(sheet: &mut Sheet, from: &Sheet) {
    /// These come of a bracket, a heading or a footnote, which an earlier release did not read.
    const NEW_IMMUNITIES: [&str; 4] = ["trip", "disarm", "grapple", "magic"];
    complete(sheet, from);
    // An ability that the GM has taken off its features stays off.
    let is_removed = |name: &Slug| from.features.contains(name) && !sheet.features.contains(name);
    sheet.specials.retain(|it| !is_removed(&it.name));

    let own = sheet.defenses.immune.iter().flat_map(|it| sheet::immunities(&it.spoken()));
    let new = from.defenses.immune.iter().filter(|it| NEW_IMMUNITIES.contains(&&***it));
    sheet.defenses.immune = own.chain(new.cloned()).unique().collect();
    let included = Slug::new(sheet::POWER_ATTACK_INCLUDED);
    if from.features.contains(&included) && !sheet.features.contains(&included) {
        sheet.features.push(included);
    }
}
