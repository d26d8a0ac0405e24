//! What a player's character is, where its sheet is silent: its alignment, its race, its class.
//!
//! The GM is asked once, when it first matters, and the sheet remembers. A script has nobody to
//! ask, so there the character is neutral and has none of these.

use strum::VariantArray;

use crate::model::{
    Alignment, Attack, Creature, CreatureId, Decision, Fact, Figure, Lasting, Slug, Test,
};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::classes::{self, CLASSES, Class};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// The races that a monster's ability may spare or seek out.
pub const RACES: [&str; 6] = ["dwarf", "elf", "gnome", "halfling", "human", "orc"];

/// Whether the GM gave it no stat block, and can be asked now. Odds ask nothing.
pub(super) fn is_open(table: &Table, id: CreatureId) -> bool {
    table[id].in_party() && !table[id].sheet.is_published() && table.weighing.is_none()
}

/// Makes sure of whether it is or has this, if that is an alignment, a race or a class's option.
pub fn need_word(table: &mut Table, id: CreatureId, word: &Slug) -> Ruling {
    if Alignment::is_word(word) {
        return need_alignment(table, id);
    }
    let sheet = &table[id].sheet;
    if !is_open(table, id) || sheet.denied.contains(word) || sheet.has(word) {
        return Ok(());
    }
    if RACES.contains(&&**word) {
        return need_race(table, id);
    }
    if !CLASSES.values().any(|it| it.options.contains(word)) {
        return Ok(());
    }
    let choices = vec![format!("no {}", word.spoken()), word.spoken()];
    match table.offer(Decision::Feature(table[id].name().to_owned()), choices)? {
        None => {}
        Some(0) => table[id].sheet_mut().denied.push(word.clone()),
        Some(_) => table[id].sheet_mut().features.push(word.clone()),
    }
    Ok(())
}

/// The subtypes of a character of this race.
pub fn subtypes_of(race: &str) -> Option<Vec<&'static str>> {
    match race {
        "half-elf" => Some(vec!["elf", "human"]),
        "half-orc" => Some(vec!["human", "orc"]),
        _ => RACES.into_iter().find(|it| *it == race).map(|it| vec![it]),
    }
}

/// The races that it may yet turn out to be of.
fn possible_races(table: &Table, id: CreatureId) -> Vec<&'static str> {
    let sheet = &table[id].sheet;
    if !is_open(table, id) || sheet.subtypes.iter().any(|it| RACES.contains(&&**it)) {
        return Vec::new();
    }
    RACES.into_iter().filter(|race| sheet.denied.iter().all(|it| it != *race)).collect()
}

/// One answer settles every race.
fn need_race(table: &mut Table, id: CreatureId) -> Ruling {
    let races = possible_races(table, id);
    let halves = ["half-elf", "half-orc"].into_iter().filter(|_| !races.is_empty());
    let names: Vec<_> = [classes::OTHER].into_iter().chain(races.clone()).chain(halves).collect();
    let choices = names.iter().map(|&it| it.into()).collect();
    if let Some(index) = table.offer(Decision::Race(table[id].name().to_owned()), choices)? {
        let sheet = table[id].sheet_mut();
        match subtypes_of(names[index]) {
            Some(subtypes) => sheet.subtypes.extend(subtypes.into_iter().map(Slug::new)),
            None => sheet.denied.extend(races.into_iter().map(Slug::new)),
        }
    }
    Ok(())
}

/// Makes sure of its race, if some race has a bonus on this save against these tags.
pub fn need_race_for(table: &mut Table, id: CreatureId, save: Test, tags: &[Slug]) -> Ruling {
    if tags.is_empty() {
        return Ok(());
    }
    let bonus =
        |it: &Creature| Figures::against(it, &table.encounter.rules, None, tags).test(save).value();
    let helps = |race: &str| {
        let mut member: Creature = table[id].clone();
        member.sheet_mut().subtypes.push(race.into());
        bonus(&member) != bonus(&table[id])
    };
    if possible_races(table, id).into_iter().any(helps) { need_race(table, id) } else { Ok(()) }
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

/// Makes sure of the race and the class features that matter for these tags or moments, such as `fear` or `flat-footed`.
///
/// A character's class is asked for along with its defences. A GM who has typed those wants no questions.
pub fn need_features(table: &mut Table, id: CreatureId, words: &[&str]) -> Ruling {
    let sheet = &table[id].sheet;
    if !table[id].in_party() && sheet.class.is_none() {
        return Ok(());
    }
    if sheet.ac.is_none() || sheet.saves.is_empty() {
        need_class(table, id)?;
    }
    for (race, traits) in RACES.into_iter().filter_map(|it| Category::Trait.get(it)) {
        let spares = |it: &Lasting| matches!(it, Lasting::Immune(to) if to.iter().any(|it| words.contains(&&**it)));
        if traits.effects.iter().any(spares) {
            need_word(table, id, race)?;
        }
    }
    let bearing =
        |class: &'static Class| class.features.iter().filter(|it| words.contains(&&*it.2));
    let own = classes::of(&table[id].sheet).into_iter().flat_map(bearing).map(|it| it.0).min();
    if let Some(least) = own.filter(|_| is_open(table, id)) {
        table.learn(id, Figure::Level, least)?;
    }
    let due = classes::due(&table[id].sheet);
    if !due.is_empty() {
        table[id].sheet_mut().features.extend(due);
    }
    Ok(())
}

/// Makes sure of whether it has evasion, which no character has at level 1.
pub fn need_evasion(table: &mut Table, id: CreatureId) -> Ruling {
    let sheet = &table[id].sheet;
    if sheet.level != Some(1) && !sheet.has("evasion") && !sheet.has("improved-evasion") {
        need_class(table, id)?;
    }
    need_features(table, id, &["reflex"])
}

/// The level of this spell for a character's class, where that is not the usual one.
pub fn spell_level(table: &mut Table, id: CreatureId, spell: &Slug) -> Ruling<Option<i32>> {
    if CLASSES.values().any(|it| it.spells.contains_key(spell)) {
        need_class(table, id)?;
    }
    Ok(classes::of(&table[id].sheet).and_then(|it| it.spells.get(spell)).map(|&it| it.into()))
}

/// Makes sure of its class, and if it is of this one, of its level too.
pub fn need_level_as(table: &mut Table, id: CreatureId, class: &str) -> Ruling {
    need_class(table, id)?;
    if table[id].sheet.class.as_deref() == Some(class) && table.weighing.is_none() {
        table.learn(id, Figure::Level, Figure::Level.usual())?;
    }
    Ok(())
}

fn need_class(table: &mut Table, id: CreatureId) -> Ruling {
    if table[id].sheet.class.is_some() || !is_open(table, id) || table.encounter.rules.descends() {
        return Ok(());
    }
    let (names, decision) = (classes::names(), Decision::Class(table[id].name().to_owned()));
    let choices = names.iter().map(|&it| it.into()).collect();
    if let Some((index, level)) = table.offer_with_number(decision, choices)? {
        if let Some(value) = level.map(i32::from) {
            table[id].sheet_mut().learn(Figure::Level, value);
            table.log(id, Fact::Learned { figure: Figure::Level, value });
        }
        classes::assign(table[id].sheet_mut(), Some(names[index].into()));
    }
    Ok(())
}
