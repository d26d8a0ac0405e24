//! Finds what is well-formed RON and still no encounter: the mistakes of a hand edit. Whatever
//! passes here, the rules can run on without overflow or a missing creature.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::engine::catalog;
use crate::dice::LARGEST_FIGURE;
use crate::model::{Creature, Encounter, Medic, Origin, Ruleset, TAGS, Tending, folded};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::validate::{
    ANY, Checked, Flaw, NATURAL, check_course, check_name, check_sheet, check_stored, ensure,
    of_creature, within,
};

/// Far beyond any campaign, and far below where counting on could overflow.
const HIGHEST_COUNT: u32 = u32::MAX / 2;

pub fn check(encounter: &Encounter) -> Checked {
    check_since(&Encounter::default(), encounter)
}

/// As [`check`], without looking again into the creatures that it shares with a `sound` one.
pub fn check_since(sound: &Encounter, encounter: &Encounter) -> Checked {
    let (objection, creatures) = (encounter.rules.objection(), &encounter.creatures);
    ensure(objection.is_none(), &[&"rules"], || objection.unwrap_or_default().into())?;
    ensure(creatures.len() <= Encounter::MOST_CREATURES, &[&"creatures"], || {
        format!("an encounter holds at most {} creatures", Encounter::MOST_CREATURES)
    })?;
    let issued = &encounter.issued;
    let ids = creatures.iter().map(|it| it.id.0).chain(encounter.order.iter().map(|it| it.id.0));
    for count in ids.chain(issued.numbers.values().copied()).chain([issued.id]) {
        ensure(count <= HIGHEST_COUNT, &[&count], || {
            format!("{count} is too large for an id or a number")
        })?;
    }
    for (earlier, later) in creatures.iter().tuple_windows() {
        let id = format_args!("id: {},", later.id);
        ensure(earlier.id < later.id, &[&"creatures", &id, &id], || {
            format!("{} and {} have the same id", earlier.name(), later.name())
        })?;
    }
    check_change(sound, encounter)?;
    let mut tags = FxHashSet::default();
    for creature in creatures.iter() {
        let free = creature.status.tag.is_none_or(|tag| TAGS.contains(tag) && tags.insert(tag));
        of_creature(
            creature.name(),
            ensure(free, &[&"tag"], || "a tag is a digit or a capital that nobody else has".into()),
        )?;
    }
    check_order(encounter)
}

/// Checks only the creatures that have changed, which is all that a command can make unsound.
pub fn check_change(before: &Encounter, after: &Encounter) -> Checked {
    let mut named = false;
    for pair in after.creatures.since(&before.creatures) {
        if let (was, Some(is)) = pair.left_and_right() {
            if was.is_none_or(|was| !Arc::ptr_eq(&was.sheet, &is.sheet)) {
                check_sheet(&is.sheet)?;
            }
            check_harm(is)?;
            named |= was.is_none_or(|was| was.name() != is.name());
        }
    }
    if named { check_names(after) } else { Ok(()) }
}

fn check_names(encounter: &Encounter) -> Checked {
    let mut names = HashSet::new();
    encounter.creatures.iter().map(Creature::name).try_for_each(|name| {
        let free = names.insert(folded(name));
        free.then_some(()).ok_or_else(|| Flaw {
            message: format!("two creatures are called {name}: each needs a name of its own"),
            trail: vec!["creatures".into(), format!("{name:?}")],
        })
    })
}

fn check_order(encounter: &Encounter) -> Checked {
    let (mut places, mut seated) = (FxHashSet::default(), FxHashSet::default());
    for place in encounter.order.iter() {
        within("initiative", ANY, [place.initiative])?;
        ensure(places.insert(place.id), &[&"order", &format_args!("id: {},", place.id.0)], || {
            format!("two places in the order have the id {}", place.id.0)
        })?;
        let Some(id) = place.creature else { continue };
        let sound = encounter.creature(id).is_some() && seated.insert(id);
        ensure(sound, &[&"order", &format_args!("creature: {id}")], || {
            format!(
                "the order names creature {id}, which is missing or already has a place: delete that `creature`"
            )
        })?;
    }
    for (earlier, later) in encounter.order.iter().tuple_windows() {
        let (first, second) = (earlier.initiative, later.initiative);
        let in_order = encounter.rules.precedence(first) >= encounter.rules.precedence(second);
        ensure(in_order, &[&"order", &format_args!("initiative: {second}")], || {
            format!("initiative {second} stands below {first}: move its line up the order")
        })?;
    }
    let Some(fight) = encounter.fight else { return Ok(()) };
    ensure(fight.round > 0, &[&"fight", &"round"], || "a fight's rounds count from 1".into())?;
    ensure(places.contains(&fight.place), &[&"fight", &"place"], || {
        "the fight's place is not in the order".into()
    })?;
    ensure(encounter.creature(fight.active).is_some(), &[&"fight", &"active"], || {
        format!("the active creature, {}, is not in the encounter", fight.active)
    })
}

fn check_harm(creature: &Creature) -> Checked {
    of_creature(
        creature.name(),
        check_status(creature)
            .and_then(|()| Ruleset::HARMS.iter().try_for_each(|it| it.check(creature))),
    )
}

fn check_status(creature: &Creature) -> Checked {
    let status = &creature.status;
    let max_hp = creature.sheet.max_hp;
    ensure((-LARGEST_FIGURE..=max_hp).contains(&status.hp), &[&"status", &"hp"], || {
        format!("hp is {}, and must be from -{LARGEST_FIGURE} to its max_hp, {max_hp}", status.hp)
    })?;
    status.alias.as_deref().map_or(Ok(()), check_name)?;
    within("nonlethal", NATURAL, [status.nonlethal])?;
    within("negative_levels", NATURAL, [status.negative_levels])?;
    within(
        "temp_hp",
        NATURAL,
        status.temp_hp.iter().map(|pool| pool.amount).chain([status.temp_hp()]),
    )?;
    within("ability_damage", NATURAL, status.ability_damage.values().copied())?;
    within("ability_drain", NATURAL, status.ability_drain.values().copied())?;
    within("lag", ANY, [status.turn.lag])?;
    within("con_offset", ANY, [status.con_offset])?;
    for ongoing in &status.ongoing {
        let name = &ongoing.name;
        ensure(
            ongoing.effects.is_some() || catalog::ongoing(name).is_some(),
            &[&"ongoing", name],
            || format!("there is no condition `{name}`"),
        )?;
        let Origin { level, dc, points, .. } = *ongoing.origin();
        within("origin", ANY, [level, dc, points])?;
        check_stored(ongoing.effects.as_deref().unwrap_or_default())?;
    }
    within("supplies", NATURAL, status.supplies.values().copied())?;
    if let Some(Tending { by: Medic::Other(bonus), .. }) = status.tending {
        within("tending", ANY, bonus)?;
    }
    for name in status.prosthetics.values() {
        ensure(Category::Prosthetic.has(name), &[&"prosthetic", name], || {
            format!("there is no prosthetic `{name}`")
        })?;
    }
    let distinct =
        status.afflictions.len() < 2 || status.afflictions.iter().map(|it| &it.name).all_unique();
    ensure(distinct, &[&"afflictions"], || "two afflictions have the same name".into())?;
    status.afflictions.iter().try_for_each(|it| check_course(&it.course))
}
