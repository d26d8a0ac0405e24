//! Concentration checks: what calls for one, and the caster's bonus.

use itertools::Itertools;

use super::casting::{Declared, check, mind_shift};
use super::spell_lists::Way;
use crate::model::{
    Ability, CreatureId, Figure, Grip, Label, Maneuver, Obstacle, Rating, Slug, Stat,
};
use crate::rules::combat::maneuvers;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// Makes each concentration check that the casting calls for, and says whether all were made.
pub(super) fn concentrates(
    table: &mut Table,
    id: CreatureId,
    declared: &Declared,
    way: Option<&Way>,
    (level, cl): (i32, i32),
) -> Ruling<bool> {
    let status = &table[id].status;
    let holds = status.held_by.iter().filter(|it| it.grip != Grip::Attached).chain(&status.holding);
    let holders = holds.filter_map(|it| Some(table.encounter.creature(it.other)?.id));
    let holders = holders.filter(|&it| table.figures(it).can_act()).collect_vec();
    for &holder in &holders {
        let usual = table.figures(holder).unprinted(Figure::Cmb);
        table.aiming(("concentration", None), |table| table.need_or(holder, Figure::Cmb, usual))?;
    }
    let (figures, encounter, status) = (table.figures(id), &table.encounter, &table[id].status);
    let holders = holders
        .into_iter()
        .map(|it| maneuvers::cmb(encounter, it, Some(id), Some(Maneuver::Grapple)));
    let is_bound = figures.is("grappled") || figures.is("pinned");
    // A spell that grapples has no CMB on any sheet, but it has a DC to escape.
    let grip = holders.map(|cmb| 10 + cmb).chain([figures.rating(Rating::Escape)]).max();
    let distractions = [
        ("defensively", declared.defensively.then_some(15 + 2 * level)),
        ("hurt", declared.hurt.map(|damage| 10 + damage + level)),
        (
            "grappled",
            is_bound.then(|| {
                grip.filter(|&dc| dc > 0).unwrap_or(if status.holding.is_empty() { 15 } else { 10 })
                    + level
            }),
        ),
        ("whirled", figures.is("whirled").then_some(15 + level)),
        ("entangled", figures.is("entangled").then_some(15 + level)),
        ("in-pain", Some(figures.rating(Rating::Distraction)).filter(|&dc| dc > 0)),
    ];
    for (why, dc) in distractions.into_iter().filter_map(|(why, dc)| Some((why, dc?))) {
        if !withstands(table, id, (&declared.name, way, cl), why, dc)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// One concentration check for this spell, which the caster has in this way and at this level.
pub(super) fn withstands(
    table: &mut Table,
    id: CreatureId,
    (spell, way, cl): (&Slug, Option<&Way>, i32),
    why: &str,
    dc: i32,
) -> Ruling<bool> {
    let why = Slug::new(why);
    let sheet = &table[id].sheet;
    let base = match way {
        // A stat block has all that the bonus is made of.
        Some(Way { list, .. }) => {
            let made = list.cl.unwrap_or(cl) + sheet.modifier(list.ability());
            list.concentration.or(sheet.concentration).unwrap_or(made)
        }
        None => {
            let mind = Ability::MENTAL.map(|it| sheet.modifier(it)).into_iter().max();
            let ask =
                |it: &mut Table| it.need_or(id, Figure::Concentration, cl + mind.unwrap_or(0));
            table.aiming((spell, None), ask)?
        }
    };
    let tags = [why.clone()];
    let figures = Figures::against(&table[id], &table.encounter.rules, None, &tags);
    let bonus = base + figures.bonus_to(Stat::Concentration).value() + mind_shift(&figures, way)
        - figures.negative_levels();
    let joint = if why == *"defensively" { "" } else { "while" };
    let purpose = format!("casting {spell} {joint} {why}");
    let against = Obstacle::Distraction(why);
    table.aiming((&purpose, None), |it| check(it, id, Label::Concentration, against, bonus, dc))
}
