//! Breaking a hold or a snare.

use super::{end, take};
use crate::model::{
    Ability, CreatureId, Figure, Flag, Grip, Hold, Label, Lasting, Maneuver, Movement, Rating,
    Skill, Slug, Test,
};
use crate::rules::combat::maneuvers::{self, Bid};
use crate::rules::combat::{checks, conditions};
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::Figures;

const ESCAPE_ARTIST: Test = Test::Skill(Skill::EscapeArtist);

/// The conditions that `escape` can end, such as a web's, each with its DC.
pub fn snares(figures: &Figures) -> Vec<(Slug, i32)> {
    // Freedom of movement slips all but what has hold of a weapon.
    let is_free = || figures.is_immune("grapple") && figures.is_immune("entangled");
    let snares = figures.influences().iter().filter_map(|it| match it.effect {
        Lasting::Rated(Rating::Escape, dc) if it.origin.weapon.is_some() || !is_free() => {
            Some((it.source.key(), figures.measure(dc, it.origin)))
        }
        _ => None,
    });
    snares.collect()
}

/// The check of CMB that breaks this creature's hold.
pub fn escape_bid(id: CreatureId, holder: CreatureId) -> Bid {
    Bid { source: "escape".into(), escapes: true, ..Bid::new(id, holder, Some(Maneuver::Grapple)) }
}

/// Its Escape Artist, if it has the skill.
pub fn escape_skill(figures: &Figures) -> Option<i32> {
    let printed = figures.creature.sheet.known(Figure::Skill(Skill::EscapeArtist));
    printed.map(|_| figures.test(ESCAPE_ARTIST).value())
}

/// A try against each holder and each snare. To `reverse` a hold is to become its holder.
pub fn escape(table: &mut Table, id: CreatureId, reverse: bool, total: Option<i32>) -> Ruling {
    let (holds, snares) = (table[id].status.held_by.clone(), snares(&table.figures(id)));
    if snares.is_empty() && holds.iter().all(|it| it.grip == Grip::Whirled) {
        let flies = table.figures(id).speed(Movement::Fly).is_some();
        let how = if flies { "by its save as each turn begins" } else { "unless it is let go" };
        let can = if flies { "can leave the whirlwind only" } else { "cannot leave the whirlwind" };
        return refuse(format!("{} {can} {how}", table[id].name()));
    }
    for Hold { other: holder, grip, .. } in holds.into_iter().filter(|it| it.grip != Grip::Whirled)
    {
        let is_there = table.encounter.creature(holder).is_some();
        let reverses = reverse && is_there && !grip.is_inside();
        if is_there && !break_free(table, Bid { total, ..escape_bid(id, holder) }, reverses)? {
            continue;
        }
        match grip {
            // It is back in the mouth.
            Grip::Swallowed if is_there => take(table, holder, id, Grip::Grappled, None),
            _ => end(table, holder, id),
        }
        if reverses && maneuvers::bar(&table.encounter, id, holder, Maneuver::Grapple).is_none() {
            take(table, id, holder, Grip::Grappled, None);
        }
    }
    for (name, dc) in snares {
        let figures = table.figures(id);
        let mut own = figures.influences().iter().filter(|it| it.source.key() == name);
        let is_free = match total {
            None if own.any(|it| *it.effect == Lasting::Has(Flag::Bound)) => {
                burst_free(table, id, &name, dc)?
            }
            _ => break_free(table, Bid { total, against: Some(dc), ..escape_bid(id, id) }, false)?,
        };
        if is_free {
            conditions::end_those(table, id, |it| it.name == name && !it.origin().lingers);
        }
    }
    Ok(())
}

/// By the better of its CMB and Escape Artist, though only the first can reverse a hold.
fn break_free(table: &mut Table, bid: Bid, reverse: bool) -> Ruling<bool> {
    if reverse {
        return Ok(Bid { source: "reversal".into(), ..bid }.roll(table)?.passed);
    }
    if let Some(skill) = escape_skill(&table.figures(bid.by))
        && bid.total.is_none()
        && !bid.is_sure(&table.encounter)
        && skill > bid.cmb(table)?
    {
        let dc = bid.cmd(table)?;
        let check = |table: &mut Table| {
            checks::check_with(table, bid.by, Label::Check, ESCAPE_ARTIST, skill, dc)
        };
        return Ok(table.aiming((&bid.source, Some(bid.target)), check)?.passed);
    }
    Ok(bid.roll(table)?.passed)
}

/// By the better of its Strength and Escape Artist.
fn burst_free(table: &mut Table, id: CreatureId, snare: &Slug, dc: i32) -> Ruling<bool> {
    let strength = Test::Ability(Ability::Str);
    let own = checks::bonus_against(table, id, strength, None, std::slice::from_ref(snare))?;
    let (test, bonus) = match escape_skill(&table.figures(id)) {
        Some(skill) if skill > own => (ESCAPE_ARTIST, skill),
        _ => (strength, own),
    };
    let check = |table: &mut Table| checks::check_with(table, id, Label::Check, test, bonus, dc);
    Ok(table.aiming((snare, None), check)?.passed)
}
