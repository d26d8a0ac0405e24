//! What a player's character is, where its sheet is silent: its alignment, its race, its evasion.
//!
//! The GM is asked once, when it first matters, and the sheet remembers. A script has nobody to
//! ask, so there the character is neutral and has none of these.

use strum::VariantArray;

use crate::model::{Alignment, Attack, Creature, CreatureId, Decision, Slug};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// The races that a monster's ability may spare or seek out.
const RACES: [&str; 6] = ["dwarf", "elf", "gnome", "halfling", "human", "orc"];
const EVASIONS: [&str; 2] = ["evasion", "improved-evasion"];

/// Whether the GM gave it no stat block, and can be asked now. Odds ask nothing.
fn is_open(table: &Table, id: CreatureId) -> bool {
    table[id].in_party() && !table[id].sheet.is_published() && table.weighing.is_none()
}

/// Makes sure of whether it is this, if that is an alignment or a race.
pub fn need_word(table: &mut Table, id: CreatureId, word: &Slug) -> Ruling {
    if [Alignment::Lg, Alignment::Ce].iter().any(|it| it.is(word)) {
        return need_alignment(table, id);
    }
    let sheet = &table[id].sheet;
    let is_known =
        sheet.denied.contains(word) || sheet.subtypes.iter().any(|it| RACES.contains(&&**it));
    if !RACES.contains(&&**word) || is_known || !is_open(table, id) {
        return Ok(());
    }
    let decision = Decision::Race(table[id].name().to_owned());
    match table.offer(decision, vec![format!("not {word}"), word.to_string()])? {
        Some(0) => table[id].sheet_mut().denied.push(word.clone()),
        Some(_) => table[id].sheet_mut().subtypes.push(word.clone()),
        None => {}
    }
    Ok(())
}

fn need_alignment(table: &mut Table, id: CreatureId) -> Ruling {
    if table[id].sheet.alignment.is_some() || !is_open(table, id) {
        return Ok(());
    }
    let names = Alignment::VARIANTS.iter().map(|it| it.to_string().to_uppercase()).collect();
    if let Some(index) = table.offer(Decision::Alignment(table[id].name().to_owned()), names)? {
        table[id].sheet_mut().alignment = Some(Alignment::VARIANTS[index]);
    }
    Ok(())
}

/// Makes sure of its alignment if that changes the figures of `other`, as it does a smiter's.
pub fn need_alignment_for(
    table: &mut Table,
    id: CreatureId,
    other: CreatureId,
    weapon: Option<&Attack>,
) -> Ruling {
    if table[id].sheet.alignment.is_some() || !is_open(table, id) {
        return Ok(());
    }
    let effects_against = |alignment| {
        let mut foe: Creature = table[id].clone();
        foe.sheet_mut().alignment = Some(alignment);
        Figures::facing(&table[other], &table.encounter.rules, weapon, Some(&foe))
            .influences()
            .len()
    };
    let neutral = effects_against(Alignment::N);
    if [Alignment::Lg, Alignment::Ce].into_iter().any(|it| effects_against(it) != neutral) {
        need_alignment(table, id)?;
    }
    Ok(())
}

/// Makes sure of whether it has evasion, which no character has at level 1. A sheet that lists
/// features is taken to list them all.
pub fn need_evasion(table: &mut Table, id: CreatureId) -> Ruling {
    let sheet = &table[id].sheet;
    let is_known = !sheet.features.is_empty() || sheet.denied.iter().any(|it| it == EVASIONS[0]);
    if is_known || sheet.level == Some(1) || !is_open(table, id) || table.encounter.rules.descends()
    {
        return Ok(());
    }
    let choices = ["none"].iter().chain(&EVASIONS).map(|it| Slug::new(it).spoken()).collect();
    match table.offer(Decision::Evasion(table[id].name().to_owned()), choices)? {
        Some(0) => table[id].sheet_mut().denied.push(EVASIONS[0].into()),
        Some(index) => table[id].sheet_mut().features.push(EVASIONS[index - 1].into()),
        None => {}
    }
    Ok(())
}
