//! Finds what is well-formed RON and still no encounter: the mistakes of a hand edit. Whatever
//! passes here, the rules can run on without overflow or a missing creature.

mod chart;
mod effects;
mod sheet;
mod tables;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

pub use chart::toll_flaw;
pub use effects::check_effects;
pub use sheet::check_sheet;
pub use tables::check_tables;

use super::anatomy::Anatomy;
use super::choices::mixes;
use super::old_school::strikes;
use super::{catalog, torn_asunder};
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Creature, Duration, Encounter, Injury, Malady, Medic, Status, TAGS, Tending, folded,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Flaw {
    pub message: String,
    /// Pieces of text that lead to the mistake in a file, each found after the one before.
    pub trail: Vec<String>,
}

type Checked = Result<(), Flaw>;

const ANY: RangeInclusive<i32> = -LARGEST_FIGURE..=LARGEST_FIGURE;
const NATURAL: RangeInclusive<i32> = 0..=LARGEST_FIGURE;
const POSITIVE: RangeInclusive<i32> = 1..=LARGEST_FIGURE;
/// Far beyond any campaign, and far below where counting on could overflow.
const HIGHEST_COUNT: u32 = u32::MAX / 2;

fn ensure(holds: bool, trail: &[&dyn ToString], message: impl FnOnce() -> String) -> Checked {
    let trail = || trail.iter().map(|piece| piece.to_string()).collect();
    if holds { Ok(()) } else { Err(Flaw { message: message(), trail: trail() }) }
}

fn within(
    field: &str,
    range: RangeInclusive<i32>,
    values: impl IntoIterator<Item = i32>,
) -> Checked {
    values.into_iter().try_for_each(|value| {
        ensure(range.contains(&value), &[&field], || {
            format!("{field} is {value}, and must be from {} to {}", range.start(), range.end())
        })
    })
}

/// Puts a creature's name before a flaw in it.
fn of(name: &str, checked: Checked) -> Checked {
    checked.map_err(|flaw| Flaw {
        message: format!("{name}: {}", flaw.message),
        trail: [vec![format!("{name:?}")], flaw.trail].concat(),
    })
}

pub fn check(encounter: &Encounter) -> Checked {
    let (objection, creatures) = (mixes::objection(&encounter.rules), &encounter.creatures);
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
        let id = format!("id: {},", later.id);
        ensure(earlier.id < later.id, &[&"creatures", &id, &id], || {
            format!("{} and {} have the same id", earlier.name(), later.name())
        })?;
    }
    let mut tags = HashSet::new();
    for creature in creatures.iter() {
        let name = creature.name();
        check_creature(creature)?;

        let free = creature.status.tag.is_none_or(|tag| TAGS.contains(tag) && tags.insert(tag));
        of(
            name,
            ensure(free, &[&"tag"], || "a tag is a digit or a capital that nobody else has".into()),
        )?;
    }
    check_names(encounter)?;
    check_order(encounter)
}

/// As [`check`], at the cost of only the creatures that a command has changed.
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
    let (mut places, mut seated) = (HashSet::new(), HashSet::new());
    for place in encounter.order.iter() {
        within("initiative", ANY, [place.initiative])?;
        ensure(places.insert(place.id), &[&"order", &format!("id: {},", place.id.0)], || {
            format!("two places in the order have the id {}", place.id.0)
        })?;
        let Some(id) = place.creature else { continue };
        let sound = encounter.creature(id).is_some() && seated.insert(id);
        ensure(sound, &[&"order", &format!("creature: {id}")], || {
            format!(
                "the order names creature {id}, which is missing or already has a place: delete that `creature`"
            )
        })?;
    }
    for (earlier, later) in encounter.order.iter().tuple_windows() {
        let (first, second) = (earlier.initiative, later.initiative);
        let in_order = encounter.rules.precedence(first) >= encounter.rules.precedence(second);
        ensure(in_order, &[&"order", &format!("initiative: {second}")], || {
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

pub fn check_creature(creature: &Creature) -> Checked {
    check_sheet(&creature.sheet).and_then(|()| check_harm(creature))
}

fn check_harm(creature: &Creature) -> Checked {
    of(creature.name(), check_status(creature).and_then(|()| chart::check_chart(creature)))
}

fn check_status(creature: &Creature) -> Checked {
    let status = &creature.status;
    let max_hp = creature.sheet.max_hp;
    ensure((-LARGEST_FIGURE..=max_hp).contains(&status.hp), &[&"status", &"hp"], || {
        format!("hp is {}, and must be from -{LARGEST_FIGURE} to its max_hp, {max_hp}", status.hp)
    })?;
    within("nonlethal", NATURAL, [status.nonlethal])?;
    within("negative_levels", NATURAL, [status.negative_levels])?;
    within(
        "temp_hp",
        NATURAL,
        status.temp_hp.iter().map(|pool| pool.amount).chain([status.temp_hp()]),
    )?;
    within("ability_damage", NATURAL, status.ability_damage.values().copied())?;
    within("ability_drain", NATURAL, status.ability_drain.values().copied())?;
    check_tallies(creature)?;
    within("blow", NATURAL, status.wounds.iter().map(|wound| wound.blow))?;
    for ongoing in &status.ongoing {
        let name = &ongoing.name;
        ensure(
            ongoing.effects.is_some() || catalog::ongoing(name).is_some(),
            &[&"ongoing", name],
            || format!("there is no condition `{name}`"),
        )?;
        check_effects(ongoing.effects.as_deref().unwrap_or_default())?;
    }
    check_care(status)?;
    if status.wounds.is_empty() && status.lost.is_empty() {
        return Ok(());
    }
    let anatomy = Anatomy::of(&creature.sheet.body);
    let wounds =
        status.wounds.iter().map(|wound| (wound.on.as_ref().unwrap_or(&wound.part), &wound.injury));
    for (part, injury) in wounds.chain(status.lost.iter().map(|lost| (&lost.part, &lost.injury))) {
        ensure(anatomy.part(part).is_some(), &[&"status", part], || {
            format!("its {part} is wounded, and this body has no such part: mend that first")
        })?;
        let Injury::TornAsunder { entry, .. } = injury;
        ensure(torn_asunder::is_entry(entry), &[&"entry", entry], || {
            format!("there is no wound entry `{entry}`")
        })?;
    }
    let twice = status.wounds.iter().map(|wound| &wound.part).duplicates().next();
    ensure(twice.is_none(), &[&"wounds"], || "a part holds only one wound".into())
}

fn check_care(status: &Status) -> Checked {
    within("knit", NATURAL, status.wounds.iter().map(|wound| wound.care.knit))?;
    within("supplies", NATURAL, status.supplies.values().copied())?;
    if let Some(Tending { by: Medic::Other(bonus), .. }) = status.tending {
        within("tending", ANY, bonus)?;
    }
    for name in status.lost.iter().filter_map(|lost| lost.prosthetic.as_ref()) {
        ensure(catalog::PROSTHETICS.contains_key(name), &[&"prosthetic", name], || {
            format!("there is no prosthetic `{name}`")
        })?;
    }
    let distinct =
        status.afflictions.len() < 2 || status.afflictions.iter().map(|it| &it.name).all_unique();
    ensure(distinct, &[&"afflictions"], || "two afflictions have the same name".into())?;
    status.afflictions.iter().try_for_each(|it| check_malady(&it.malady))
}

pub fn check_malady(malady: &Malady) -> Checked {
    within("dc", ANY, [malady.dc])?;
    within("times", 1..=Malady::MOST_TIMES.into(), malady.times.map(i32::from))?;
    // Otherwise a long wait could be millions of saves.
    ensure(malady.times.is_some() || malady.every >= Duration::DAY, &[&"every"], || {
        "an affliction that strikes more than once a day needs a limit: give `times`".into()
    })?;
    check_effects(&malady.effects)
}

/// What the vitality, opposed and old-school rules keep.
fn check_tallies(creature: &Creature) -> Checked {
    let Status { toll, parts, strikes, sickbed, turn, .. } = &creature.status;
    within("wound_points", NATURAL, [toll.wound_points])?;
    within("advantage", NATURAL, [toll.advantage])?;
    within("recent", NATURAL, toll.recent.iter().flat_map(|it| [it.vitality, it.wound_points]))?;
    within("herbs", NATURAL, [sickbed.herbs])?;
    within("lag", ANY, [turn.lag])?;
    for (part, harm) in parts {
        within("damage", NATURAL, [harm.damage])?;
        ensure(Anatomy::of(&creature.sheet.body).part(part).is_some(), &[&"status", part], || {
            format!("its {part} is damaged, and this body has no such part: mend that first")
        })?;
    }
    strikes.iter().map(|it| &it.location).try_for_each(|place| {
        ensure(strikes::location(place).is_some(), &[&"strikes", place], || {
            format!("there is no location `{place}`")
        })
    })
}
