//! The mistakes that a stat block can hold.

use itertools::Itertools;

use super::{ANY, Checked, NATURAL, POSITIVE, each_row, ensure, of_creature, within};
use crate::model::{Attack, Body, Sheet, Slug, Special, folded};
use crate::rules::engine::anatomy::{Anatomy, PROFILES};
use crate::rules::engine::catalog;

const MOST_PARTS: usize = 100;

pub fn check_name(name: &str) -> Checked {
    let fits = !folded(name).is_empty() && name.chars().count() <= Sheet::LONGEST_NAME;
    ensure(fits && !name.contains(char::is_control), &[&format_args!("{name:?}")], || {
        format!(
            "a name is 1 to {} characters, and none of them a control character",
            Sheet::LONGEST_NAME
        )
    })
}

pub fn check_sheet(sheet: &Sheet) -> Checked {
    let name = &sheet.name;
    check_name(name)?;
    for gear in &sheet.gear {
        let known = catalog::gear(gear).is_some();
        of_creature(
            name,
            ensure(known, &[&"gear", gear], || format!("there is no armour or item `{gear}`")),
        )?;
    }
    of_creature(name, check_figures(sheet).and_then(|()| check_body(&sheet.body)))
}

fn check_figures(sheet: &Sheet) -> Checked {
    within("max_hp", POSITIVE, [sheet.max_hp])?;
    within("level", POSITIVE, sheet.level)?;
    within("xp", 0..=i32::MAX, sheet.xp)?;
    within("armor", NATURAL, [sheet.armor])?;
    within("armor_category", NATURAL, sheet.armor_category)?;
    within("thac0", ANY, sheet.thac0)?;
    within("throws", POSITIVE, sheet.throws.values().copied())?;
    within("threat", 2..=20, sheet.threat)?;
    within("multiplier", 1..=Attack::LARGEST_MULTIPLIER.into(), sheet.multiplier)?;
    within("base_damage", NATURAL, sheet.base_damage)?;
    let Sheet { init, ac, touch, flat_footed, bab, cmb, cmd, .. } = *sheet;
    let fields = ["init", "ac", "touch", "flat_footed", "bab", "cmb", "cmd"];
    for (field, value) in fields.into_iter().zip([init, ac, touch, flat_footed, bab, cmb, cmd]) {
        within(field, ANY, value)?;
    }
    within("cmb_for", ANY, sheet.cmb_for.values().copied())?;
    within("cmd_against", ANY, sheet.cmd_against.values().copied())?;
    within("ac_parts", ANY, sheet.ac_parts.values().copied())?;
    within("saves_against", ANY, sheet.saves_against.values().copied())?;
    within("sr", NATURAL, sheet.defenses.sr)?;
    within("hardness", NATURAL, [sheet.defenses.hardness])?;
    check_spells(sheet)?;
    each_row(sheet.specials.iter().map(|it| (&it.name, it)), |_, it| check_special(it))?;
    within("saves", ANY, sheet.saves.values().copied())?;
    within("skills", ANY, sheet.skills.values().copied())?;
    within("scores", NATURAL, sheet.scores.values().flatten().copied())?;
    within("speeds", NATURAL, sheet.speeds.values().copied())?;
    let defenses = &sheet.defenses;
    within("dr", POSITIVE, defenses.dr.iter().map(|dr| dr.amount))?;
    within("resist", NATURAL, defenses.resist.values().copied())?;
    within("protection", POSITIVE, defenses.protection.values().copied())?;
    within("fast_healing", NATURAL, [defenses.fast_healing])?;
    within("regeneration", POSITIVE, defenses.regeneration.as_ref().map(|it| it.0.amount))?;
    sheet.attacks.iter().try_for_each(check_attack)
}

pub fn check_attack(attack: &Attack) -> Checked {
    within("bonuses", ANY, attack.bonuses.iter().copied())?;
    within("count", 1..=Attack::MOST_REPEATS.into(), attack.count.map(i32::from))?;
    within("threat", 2..=20, [attack.threat()])?;
    within("multiplier", 1..=Attack::LARGEST_MULTIPLIER.into(), [attack.multiplier()])
}

fn check_body(body: &Body) -> Checked {
    let known = |profile: &Slug| {
        ensure(PROFILES.contains_key(profile), &[&"body", profile], || {
            format!("there is no body `{profile}`: the bodies are {}", PROFILES.keys().join(", "))
        })
    };
    known(&body.profile)?;
    body.lower.iter().try_for_each(known)?;
    ensure(body.parts.len() <= MOST_PARTS, &[&"parts"], || {
        format!("a body has at most {MOST_PARTS} added parts")
    })?;
    ensure(body.lacks.is_empty() || !Anatomy::of(body).parts.is_empty(), &[&"lacks"], || {
        "a body needs at least one part".into()
    })
}

fn check_spells(sheet: &Sheet) -> Checked {
    let (lists, spells) =
        (sheet.spell_lists.iter(), sheet.spell_lists.iter().flat_map(|it| &it.spells));
    let levels = lists.clone().flat_map(|it| it.cl).chain(spells.clone().flat_map(|it| it.cl));
    within(
        "cl",
        POSITIVE,
        levels.chain(sheet.cl).chain(sheet.carried.iter().flat_map(|it| it.cl)),
    )?;
    within("favored", POSITIVE, sheet.favored.values().copied())?;
    within("concentration", ANY, lists.flat_map(|it| it.concentration).chain(sheet.concentration))?;
    within("dc", ANY, spells.flat_map(|it| it.dc).chain(sheet.spell_dc))
}

pub fn check_special(special: &Special) -> Checked {
    within("dc", ANY, special.dc)?;
    within("ac", ANY, special.ac)?;
    within("hp", NATURAL, special.hp)?;
    special.condition.iter().try_for_each(super::check_condition)?;
    special.course.iter().try_for_each(super::check_course)?;
    special.attack.iter().try_for_each(check_attack)?;
    let others = [&special.effects, &special.saved, &special.then];
    super::check_instant(others.into_iter().chain(special.exceptions.values()).flatten())
}
