//! Getting a spell past a creature's resistance or immunity to magic.

use super::Power;
use super::casting::check;
use crate::model::{
    CreatureId, D20, Duration, Fact, Flag, Instant, Label, Obstacle, Ongoing, Origin, Rating,
    Remark, Slug, Stat,
};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::timers;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// The unlisted condition that records a check. Its choice is the spell, and it has a point if that got through.
const CHECKED: &str = "resistance-checked";

/// What stands between a spell and a creature, besides a chance to go astray.
enum Resistance {
    Absent,
    Immune(Slug),
    /// The caster's bonus to its check, and the SR.
    Check(i32, i32),
}

fn is_welcome(table: &Table, id: CreatureId, spell: &Power, cause: &Cause) -> bool {
    cause.other.map_or(spell.rules.harmless, |it| {
        it == id || spell.rules.harmless && table[it].status.side == table[id].status.side
    })
}

fn resistance(table: &Table, id: CreatureId, spell: &Power, cause: &Cause) -> Resistance {
    let caster = cause.other.map(|it| &table[it]);
    let figures = Figures::against(&table[id], &table.encounter.rules, caster, &cause.tags);
    match figures.spell_resistance() {
        _ if is_welcome(table, id, spell, cause) => Resistance::Absent,
        _ if spell.rules.level < figures.rating(Rating::Globe) => {
            Resistance::Immune("spells of that level".into())
        }
        _ if !spell.rules.sr || spell.as_spell.is_some() => Resistance::Absent,
        _ if super::exceptions::has_one(&table[id].sheet, cause) => Resistance::Absent,
        _ if figures.is_immune("magic") && !figures.has(Flag::Exposed) => {
            // Silence stops only what is sonic, and the log should not say more.
            let stops = |tags| {
                Figures::against(&table[id], &table.encounter.rules, caster, tags)
                    .is_immune("magic")
            };
            let only =
                cause.tags.iter().find(|&tag| !stops(&[]) && stops(std::slice::from_ref(tag)));
            Resistance::Immune(only.map_or("magic".into(), Slug::clone))
        }
        None => Resistance::Absent,
        Some(sr) => {
            let feats = caster_of(table, cause)
                .map_or(0, |it| table.figures(it).bonus_to(Stat::Penetration).value());
            Resistance::Check(cause.origin.level + feats, sr)
        }
    }
}

/// Who cast it. A ward that strikes back does so from its bearer, who may be somebody else.
fn caster_of(table: &Table, cause: &Cause) -> Option<CreatureId> {
    cause.origin.from.filter(|&it| table.encounter.creature(it).is_some()).or(cause.other)
}

/// Whether the spell gets past the creature's resistance to magic.
pub fn overcomes(table: &mut Table, id: CreatureId, spell: &Power, cause: &Cause) -> Ruling<bool> {
    if !is_welcome(table, id, spell, cause) && !spell.rules.area && goes_astray(table, id, cause)? {
        return Ok(false);
    }
    match resistance(table, id, spell, cause) {
        Resistance::Absent => Ok(true),
        Resistance::Immune(to) => {
            table.log(id, Fact::Immune { to });
            super::exceptions::recall(table, id);
            Ok(false)
        }
        Resistance::Check(bonus, sr) => {
            if let Some(overcame) = earlier_check(table, id, cause) {
                if !overcame {
                    table.remark(id, Remark::StillResists(spell.name.clone()));
                }
                return Ok(overcame);
            }
            let overcame = table.follow((&spell.name, None), |table| {
                let caster = caster_of(table, cause).unwrap_or(id);
                table.aiming(("", Some(id)), |table| {
                    check(table, caster, Label::Resistance, Obstacle::SpellResistance, bonus, sr)
                })
            })?;
            // Only these can meet the same creature again.
            if spell.rules.lingers || spell.rules.is_touch() || cause.attack.is_some() {
                remember(table, id, cause, overcame);
            }
            if let Some(caster) =
                cause.origin.from.filter(|_| !overcame && spell.rules.ends_if_resisted)
            {
                super::dismiss(table, caster, &spell.name);
            }
            Ok(overcame)
        }
    }
}

/// Whether this is the record of a check for the casting behind `cause`.
fn is_record_of(record: &Ongoing, cause: &Cause) -> bool {
    let Origin { choice, from, began, .. } = record.origin();
    record.name == *CHECKED
        && (choice.as_ref(), *from, Some(*began))
            == (Some(&cause.name), cause.origin.from, cause.cast)
}

/// One check settles a casting for a creature, however often the two meet.
fn earlier_check(table: &Table, id: CreatureId, cause: &Cause) -> Option<bool> {
    let record = table[id].status.ongoing.iter().find(|it| is_record_of(it, cause))?;
    Some(record.origin().points > 0)
}

fn remember(table: &mut Table, id: CreatureId, cause: &Cause, overcame: bool) {
    let Some(began) = cause.cast else { return };
    let (choice, from, points) = (Some(cause.name.clone()), cause.origin.from, overcame.into());
    let origin =
        Origin { source: CHECKED.into(), choice, from, began, points, ..Origin::default() };
    // A constant spell has no end, and its records must not pile up for ever.
    let until = Some(timers::after(&table.encounter, Duration::DAY));
    let record = Ongoing { origin: Some(origin.into()), until, ..Ongoing::named(CHECKED.into()) };
    table.status(id).ongoing.push(Ongoing { secret: true, ..record });
}

/// A new casting is checked afresh, though the clock has not moved since the last.
pub(super) fn forget(table: &mut Table, cause: &Cause) {
    let all = table.encounter.creatures.iter();
    let checked = all.filter(|it| it.status.ongoing.iter().any(|it| is_record_of(it, cause)));
    for id in checked.map(|it| it.id).collect::<Vec<_>>() {
        table.status(id).ongoing.retain(|it| !is_record_of(it, cause));
    }
}

/// How likely it is to get past.
pub(super) fn chance_to_overcome(
    table: &Table,
    id: CreatureId,
    spell: &Power,
    cause: &Cause,
) -> f64 {
    match resistance(table, id, spell, cause) {
        Resistance::Absent => 1.0,
        Resistance::Immune(_) => 0.0,
        Resistance::Check(bonus, sr) => D20::chance(bonus, sr, false),
    }
}

/// Whether a spell misses one who is only partly there. One with an attack roll has that to miss by.
fn goes_astray(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<bool> {
    let caster = cause.other.map(|it| &table[it]);
    let figures = Figures::against(&table[id], &table.encounter.rules, caster, &cause.tags);
    let chance = figures.rating(Rating::SpellsMiss);
    if chance == 0 || cause.rules().used.iter().any(Instant::attacks) {
        return Ok(false);
    }
    let roll = table.face(id, Label::Chance, 100)? as i32;
    table.log(id, Fact::Concealed { roll, chance, missed: roll <= chance });
    Ok(roll <= chance)
}
