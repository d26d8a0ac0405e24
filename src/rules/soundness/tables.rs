//! The mistakes that a well-formed house rule can hold: a die without sides, a division by nothing,
//! a figure that would overflow, or a name that leads nowhere.

use std::ops::RangeInclusive;

use super::effects::{check_condition, check_figures, check_stated};
use super::sheet::check_attack;
use super::{Checked, Flaw, NATURAL, POSITIVE, check_malady, ensure, within};
use crate::model::{Attack, Body, Slug};
use crate::rules::anatomy::{Anatomy, PROFILES};
use crate::rules::choices::fumbles::Mishap;
use crate::rules::healing::{afflictions, difficulty};
use crate::rules::pathfinder::situation::CIRCUMSTANCES;
use crate::rules::physician::tables::{Clause, ENTRIES, MEDICINE, STAND_INS};
use crate::rules::torn_asunder::{self, botches, called_shots, fumbles, templates};
use crate::rules::{catalog, figures, old_school, opposed, vitality};

const SIDES: RangeInclusive<i32> = 1..=u16::MAX as i32;
/// For a figure that is multiplied by one of a creature's.
const FACTOR: RangeInclusive<i32> = -1_000..=1_000;
const PERCENT: RangeInclusive<i32> = 0..=100;

/// The first flaw, with the start of the path under `assets/` of the table that has it.
pub fn check_tables() -> Result<(), (&'static str, Flaw)> {
    let checks: [(_, fn() -> Checked); _] = [
        ("", catalogs),
        ("old-school/charts", old_school_charts),
        ("old-school/locations", strikes),
        ("opposed/parts", parts),
        ("pathfinder/afflictions", maladies),
        ("pathfinder/criticals", criticals),
        ("pathfinder/situations", situations),
        ("physician/entries", entries),
        ("physician/medicine", medicine),
        ("physician/stand-ins", stand_ins),
        ("torn-asunder/bodies", bodies),
        ("torn-asunder/botches", botches),
        ("torn-asunder/called-shots", called_shots),
        ("torn-asunder/care", care),
        ("torn-asunder/fumbles", fumbles),
        ("torn-asunder/templates", templates),
        ("torn-asunder/wounds", wounds),
        ("vitality/misses", misses),
    ];
    checks.into_iter().try_for_each(|(table, check)| check().map_err(|flaw| (table, flaw)))
}

/// Checks each row of a table, and puts its name before a flaw in it.
fn rows<N: ToString, T>(
    rows: impl IntoIterator<Item = (N, T)>,
    check: impl Fn(T) -> Checked,
) -> Checked {
    rows.into_iter().try_for_each(|(name, row)| {
        check(row).map_err(|Flaw { message, trail }| {
            let name = name.to_string();
            Flaw { message: format!("{name}: {message}"), trail: [vec![name], trail].concat() }
        })
    })
}

/// A list with a row for each face of a die.
fn rolled_on<T>(field: &str, rows: &[T]) -> Checked {
    ensure(SIDES.contains(&count(rows.len())), &[&field], || {
        format!("a table that is rolled on needs from 1 to {} rows", SIDES.end())
    })
}

fn count(count: usize) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

fn mishaps<'m>(mishaps: impl IntoIterator<Item = &'m Mishap>) -> Checked {
    rows(mishaps.into_iter().map(|(name, effects)| (name, effects)), check_stated)
}

fn wound_entry(entry: &Slug) -> Checked {
    ensure(torn_asunder::is_entry(entry), &[], || format!("there is no wound entry `{entry}`"))
}

fn catalogs() -> Checked {
    rows(catalog::all(), |it| {
        check_figures([it.level])?;
        check_stated(it.effects.iter().chain(&it.used).chain(&it.ends))
    })
}

fn old_school_charts() -> Checked {
    let charts = &*old_school::charts::CHARTS;
    within("critical", SIDES, charts.critical.iter().map(|row| count(row.0)))?;
    for (field, chart) in [("armed", &charts.armed), ("unarmed", &charts.unarmed)] {
        within(field, SIDES, chart.iter().map(|row| count(row.0)))?;
        mishaps(chart.iter().map(|row| &row.1))?;
    }
    check_figures([charts.breakage.1])
}

fn strikes() -> Checked {
    let locations = &*old_school::strikes::LOCATIONS;
    rolled_on("[", locations)?;
    rows(locations.iter().map(|it| (&it.name, &it.effects)), check_stated)
}

fn parts() -> Checked {
    opposed::parts::KINDS.values().try_for_each(|it| check_stated(&it.disabled))
}

fn maladies() -> Checked {
    rows(&*afflictions::MALADIES, |it| check_stated(&it.effects).and_then(|()| check_malady(it)))
}

fn criticals() -> Checked {
    figures::PLAIN.values().try_for_each(|&(threat, times)| {
        within("a threat", 2..=20, [threat])?;
        within("a multiplier", 1..=Attack::LARGEST_MULTIPLIER.into(), [times])
    })
}

fn situations() -> Checked {
    rows(&*CIRCUMSTANCES, |it| {
        check_figures([it.attack, it.cover, it.miss])?;
        it.gains.iter().try_for_each(check_condition)
    })
}

fn entries() -> Checked {
    fn check(clauses: &[Clause]) -> Checked {
        clauses.iter().try_for_each(|clause| match clause {
            Clause::DeathCheck(figure) | Clause::Fatigue(Some(figure)) => check_figures([*figure]),
            Clause::Chance(bands) => bands.iter().try_for_each(|(_, clauses)| check(clauses)),
            _ => Ok(()),
        })
    }
    rows(&*ENTRIES, |entry| check(&entry.2))
}

fn medicine() -> Checked {
    let (it, device) = (&*MEDICINE, &MEDICINE.use_object);
    check_figures([it.first_aid_dc, it.surgery_dc, it.facility_dc, it.infection_dc, it.quirk_dc])?;
    check_figures([device.tech, device.dc, device.familiar, device.feat, device.self_diagnosing])?;
    within("per_level", FACTOR, [device.per_level])?;
    rows(&it.kits, |kit| check_figures([kit.aid, kit.care, kit.primitive, kit.modern]))?;
    rows(&it.conditions, check_stated)
}

fn stand_ins() -> Checked {
    let it = &*STAND_INS;
    check_figures([it.fatigue, it.death_dc, it.penalty, it.kit_susceptibility_dc, it.revive_dc])?;
    rows(&it.diseases, |disease| check_figures([disease.dc]))?;
    check_stated(it.severed.values().flatten())?;
    rows(&it.conditions, check_stated)
}

fn bodies() -> Checked {
    rows(PROFILES.iter().map(|row| (row.0, row)), |(name, profile)| {
        within("limb_percent", PERCENT, [profile.limb_percent.into()])?;
        let body = Body::new(name);
        let parts = Anatomy::of(&body).parts;
        ensure(!parts.is_empty(), &[], || "a body needs at least one part".into())?;
        parts.iter().try_for_each(|part| wound_entry(&part.entry()))
    })
}

fn botches() -> Checked {
    let chart = &*botches::CHART;
    within("step", POSITIVE, [chart.step])?;
    within("most_steps", FACTOR, [chart.most_steps])?;
    rolled_on("falls", &chart.falls)?;
    check_stated(chart.falls.iter().flatten())
}

fn called_shots() -> Checked {
    let chart = &*called_shots::CHART;
    check_figures([chart.aim_dc, chart.focused_dc, chart.moved])?;
    check_figures(chart.parts.values().copied())?;
    rows(chart.spots.iter().map(|row| (row.0, row)), |(name, spot)| {
        check_figures(spot.penalty)?;
        wound_entry(spot.entry.as_ref().unwrap_or(name))
    })
}

fn care() -> Checked {
    let it = &*difficulty::CHART;
    let traumas =
        [&it.broken_bone, &it.compound_fracture, &it.concussion, &it.laceration, &it.severed_limb];
    check_figures([it.least_dc, it.step, it.treated].into_iter().chain(it.loss).chain(it.wounds))?;
    check_figures(traumas.map(|trauma| trauma.dc))?;
    for (field, scars) in
        [("scar_by_blow", &it.scar_by_blow[..]), ("scar_by_severity", &it.scar_by_severity)]
    {
        check_figures(scars.iter().map(|scar| scar.0))?;
        within(field, PERCENT, scars.iter().map(|scar| scar.1.into()))?;
    }
    Ok(())
}

fn fumbles() -> Checked {
    let chart = &*fumbles::CHART;
    check_figures([chart.dc])?;
    within("die", SIDES, [count(chart.die)])?;
    within("most_dex", NATURAL, [chart.most_dex])?;
    mishaps(&chart.results)
}

fn templates() -> Checked {
    rows(&*templates::TEMPLATES, |it| {
        within("hit_dice", FACTOR, [it.hit_dice])?;
        within("scores", FACTOR, it.scores.values().copied())?;
        check_figures(it.reduction.iter().map(|row| row.1).chain([it.natural_armor]))?;
        it.attacks.iter().try_for_each(|gained| {
            within("more_per_bab", POSITIVE, gained.more_per_bab)?;
            check_attack(&gained.attack)
        })
    })
}

fn wounds() -> Checked {
    rows(torn_asunder::entry_names().map(|name| (name, torn_asunder::boxes(name))), |boxes| {
        check_stated(boxes.into_iter().flatten().flatten().flat_map(|cell| &cell.effects))
    })
}

fn misses() -> Checked {
    rolled_on("[", &vitality::misses::MISHAPS)?;
    mishaps(&*vitality::misses::MISHAPS)
}
