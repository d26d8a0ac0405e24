//! What becomes of a built-in creature's abilities when an import takes its name.

use itertools::Itertools;

use super::kept;
use super::specials::AS_PRINTED;
use crate::model::{Attack, Casting, Sheet, Special, folded};
use crate::text::between;

/// A block says only `plus poison`, where a built-in attack names the poison and its DC.
const AFFLICTIONS: [&str; 2] = ["poison", "disease"];

/// The same creature from a thinner source keeps all that the built-in one has. A different
/// creature takes only what it names and does not describe. Either way, the answer says what the GM would otherwise miss.
pub fn inherit(sheet: &mut Sheet, built_in: &Sheet) -> Option<String> {
    let is_same = match (&sheet.hit_dice, &built_in.hit_dice) {
        // An earlier edition's creature is another one, whatever its figures.
        _ if sheet.thac0.is_some() => false,
        (Some(own), Some(other)) if own == other => true,
        _ => sheet.max_hp == built_in.max_hp && sheet.ac.is_none_or(|ac| Some(ac) == built_in.ac),
    };
    let (kept, hidden) = match is_same {
        true => (fill(sheet, built_in), Vec::new()),
        false => (borrow(sheet, built_in), fill(&mut sheet.clone(), built_in)),
    };
    let name = &built_in.name;
    let remarks = [
        between(&format!("Kept from the built-in {name}: "), &kept.join(", "), "."),
        between(
            &format!("It hides the built-in {name}, which also has: "),
            &hidden.join(", "),
            ". To have both, import it under another name.",
        ),
    ];
    Some(remarks.iter().filter(|it| !it.is_empty()).join(" ")).filter(|it| !it.is_empty())
}

/// Takes the specials and the spell-like abilities that the sheet lists with no figures. They are
/// guesses, since they are another creature's.
fn borrow(sheet: &mut Sheet, from: &Sheet) -> Vec<String> {
    let mut gained = Vec::new();
    for own in sheet.specials.iter_mut().filter(|it| **it == Special::named(&it.name)) {
        if let Some(other) = from.special(&own.name).filter(|it| it.has_effect()) {
            *own = Special { guessed: true, ..other.clone() };
            gained.push(own.name.spoken());
        }
    }
    if sheet.has("spell-like-abilities") && sheet.spell_lists.is_empty() {
        let innate = from.spell_lists.iter().filter(|it| it.casting == Casting::SpellLike);
        sheet.spell_lists.extend(innate.cloned());
        gained.extend((!sheet.spell_lists.is_empty()).then(|| "its spells".into()));
    }
    gained
}

/// Adds what the sheet lacks, and names the abilities among that.
fn fill(sheet: &mut Sheet, from: &Sheet) -> Vec<String> {
    let mut gained = Vec::new();
    if sheet.attacks.is_empty() {
        sheet.attacks.clone_from(&from.attacks);
        gained.extend(from.attacks.iter().map(|attack| attack.name.clone()));
    }
    for attack in &mut sheet.attacks {
        let name = |attack: &Attack| folded(attack.name.trim_end_matches('s'));
        if let Some(same) = from.attacks.iter().find(|it| name(it) == name(attack)) {
            gained.extend(add_riders(attack, same));
        }
    }
    gained.extend(add_new(&mut sheet.features, &from.features).iter().map(|it| it.spoken()));

    // A special that is only a name, as a spreadsheet has it, gives way to one with figures.
    sheet
        .specials
        .retain(|own| *own != Special::named(&own.name) || from.special(&own.name).is_none());
    for own in &mut sheet.specials {
        // So does a paragraph of which nothing was read, and one that the built-in's entry plays.
        let is_unread = !own.has_effect() && own.save.is_none() && own.exceptions.is_empty();
        let is_entrys = own.entry() == AS_PRINTED && from.has(&own.name);
        let other = from.specials.iter().find(|it| it.name == own.name);
        let other = match other {
            Some(other) if is_unread && other.has_effect() || is_entrys => other.clone(),
            None if is_entrys => Special::named(&own.name),
            _ => continue,
        };
        if !own.has_effect() || !other.has_effect() {
            *own =
                Special { text: std::mem::take(&mut own.text), dc: own.dc.or(other.dc), ..other };
        }
    }
    let new = from.specials.iter().filter(|it| sheet.special(&it.name).is_none());
    gained.extend(new.map(|it| it.name.spoken()));
    gained.extend(
        (sheet.spell_lists.is_empty() && !from.spell_lists.is_empty()).then(|| "its spells".into()),
    );

    let (own, other) = (&mut sheet.defenses, &from.defenses);
    let before = own.clone();
    add_new(&mut own.immune, &other.immune);
    add_new(&mut own.vulnerable, &other.vulnerable);
    kept::fill(&mut own.dr, &other.dr);
    own.resist = other.resist.clone().into_iter().chain(before.resist.clone()).collect();
    own.fast_healing = if own.fast_healing > 0 { own.fast_healing } else { other.fast_healing };
    kept::fill(&mut own.regeneration, &other.regeneration);
    gained.extend((*own != before).then(|| "its defences".into()));

    gained.extend(add_new(&mut sheet.gear, &from.gear).iter().map(|it| it.spoken()));
    if sheet.notes.is_empty() && !from.notes.is_empty() {
        sheet.notes.clone_from(&from.notes);
        gained.push("its notes".into());
    }
    fill_figures(sheet, from);
    kept::complete(sheet, from);
    gained.into_iter().unique().collect()
}

fn fill_figures(sheet: &mut Sheet, from: &Sheet) {
    sheet.level = sheet.level.or(from.level);
    sheet.init = sheet.init.or(from.init);
    sheet.ac = sheet.ac.or(from.ac);
    sheet.touch = sheet.touch.or(from.touch);
    sheet.flat_footed = sheet.flat_footed.or(from.flat_footed);
    sheet.bab = sheet.bab.or(from.bab);
    sheet.cmb = sheet.cmb.or(from.cmb);
    sheet.cmd = sheet.cmd.or(from.cmd);
    if sheet.cr.is_none() {
        (sheet.cr, sheet.xp) = (from.cr, from.xp);
    }
    kept::fill(&mut sheet.hit_dice, &from.hit_dice);
    sheet.saves = from.saves.iter().chain(&sheet.saves).map(|(&k, &v)| (k, v)).collect();
    sheet.scores = from.scores.iter().chain(&sheet.scores).map(|(&k, &v)| (k, v)).collect();
    sheet.skills = from.skills.iter().chain(&sheet.skills).map(|(k, &v)| (k.clone(), v)).collect();
    if sheet.creature_type.is_none() {
        (sheet.creature_type, sheet.size) = (from.creature_type.clone(), from.size);
        sheet.subtypes.clone_from(&from.subtypes);
    }
    if sheet.speeds == Sheet::new("", 1).speeds {
        sheet.speeds.clone_from(&from.speeds);
    }
    if sheet.body.guessed {
        sheet.body = from.body.clone();
    }
}

fn add_riders(attack: &mut Attack, from: &Attack) -> Vec<String> {
    // An import keeps the dice of `1d6 Strength damage` apart from its words. The built-in one does not.
    let parts = attack.damage.as_ref().zip(attack.riders.first());
    let whole = parts.map(|(dice, rider)| format!("{dice} {rider}"));
    if from.damage.is_none() && whole.is_some_and(|whole| from.riders.contains(&whole)) {
        attack.damage = None;
        attack.riders.remove(0);
    }
    let added = add_new(&mut attack.riders, &from.riders);
    let is_named = added.iter().any(|rider| rider.contains("DC"));
    attack.riders.retain(|rider| {
        let is_outdone = added.iter().any(|new| new != rider && new.starts_with(rider));
        !(is_outdone || is_named && AFFLICTIONS.contains(&&**rider))
    });
    added
}

/// Gives back those that were new.
fn add_new<T: Clone + PartialEq>(own: &mut Vec<T>, others: &[T]) -> Vec<T> {
    let new = others.iter().filter(|it| !own.contains(it)).cloned().collect_vec();
    own.extend(new.iter().cloned());
    new
}
