//! What a round does to a creature's body: fast healing, bleeding and dying.

use super::damage::{self, Blow};
use super::{bleeding, checks, health};
use crate::model::{
    Ability, CreatureId, Flag, Healer, Label, Note, Rating, Regenerating, Save, Test,
};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

/// Hit points regained each round without help.
pub fn mending(figures: &Figures) -> Option<(i32, Healer)> {
    let (defenses, status) = (&figures.creature.sheet.defenses, &figures.creature.status);
    let regeneration = defenses.regeneration.as_ref().filter(|_| {
        status.regeneration == Regenerating::Working && !figures.has(Flag::NoRegeneration)
    });
    let regeneration = regeneration.map_or(0, |it| it.0.amount);
    let by = if regeneration > 0 { Healer::Regeneration } else { Healer::FastHealing };
    Some((regeneration + figures.rating(Rating::FastHealing).max(defenses.fast_healing), by))
        .filter(|&(amount, _)| amount > 0)
}

/// Runs `rounds` rounds at once. More than one is only for a creature that they cannot bring to 0,
/// or to death if it is past saving itself.
pub fn run(table: &mut Table, id: CreatureId, rounds: i32) -> Ruling {
    match table[id].status.regeneration {
        Regenerating::Working => {}
        Regenerating::Struck => table.status(id).regeneration = Regenerating::Suspended,
        Regenerating::Suspended => table.status(id).regeneration = Regenerating::Working,
    }
    let figures = table.figures(id);
    if let Some((amount, by)) = mending(&figures).filter(|_| figures.is_hurt()) {
        health::heal(table, id, amount.saturating_mul(rounds), by);
    }
    // The check to stabilise starts on the turn after the one that felled it.
    let was_sinking = table.figures(id).is_sinking();
    let bled = bleeding::tick(table, id, rounds)?;
    let sinks = was_sinking && table.figures(id).is_sinking();
    table.encounter.rules.health().upkeep(table, id, rounds, bled, sinks)
}

/// The dying stabilise, or else lose a hit point for each round.
pub fn sink(table: &mut Table, id: CreatureId, rounds: i32, bled: bool) -> Ruling {
    if !bled && !table.figures(id).is_ferocious() && rally(table, id, Label::Stabilize)? {
        health::stabilize(table, id, false);
        health::settle(table, id);
    } else {
        let why = if bled { Note::BleedingOut } else { Note::From("dying".into()) };
        damage::deal(table, id, Blow { amount: rounds, notes: vec![why], ..Blow::default() })?;
    }
    Ok(())
}

/// The Fortitude save against a coup de grace, which cannot kill what is regenerating.
pub fn save_or_die(table: &mut Table, id: CreatureId, dealt: i32) -> Ruling {
    let test = Test::Save(Save::Fort);
    if table.figures(id).regenerates() || checks::shrugs(table, id, test, &[]) {
        return Ok(());
    }
    let saves = |table: &mut Table| checks::check(table, id, Label::Save, test, 10 + dealt);
    if !table.follow((&"coup-de-grace".into(), None), saves)? {
        health::kill(table, id);
    }
    Ok(())
}

/// The Con check to stabilise, and later to wake or to recover: DC 10, less the negative hit points.
pub fn rally(table: &mut Table, id: CreatureId, purpose: Label) -> Ruling<bool> {
    let test = Test::Ability(Ability::Con);
    let bonus = checks::bonus(table, id, test)? + table.figures(id).hp().min(0);
    let check = |table: &mut Table| checks::check_with(table, id, purpose, test, bonus, 10);
    Ok(match purpose {
        Label::Stabilize => check(table)?.passed,
        _ => table.counting(&format!("Con check to {purpose}"), check)?.passed,
    })
}
