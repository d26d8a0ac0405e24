//! A garrote: a grapple that deals a weapon's damage, and with a pin cuts off the air.

use super::attack::cmb;
use crate::model::ToHit;
use crate::model::{
    Ability, Attack, CreatureId, Fact, Figure, Label, Note, Ongoing, Slug, Spent, Test,
};
use crate::rules::combat::damage::{self, Blow, Depth};
use crate::rules::combat::{checks, conditions, health};
use crate::rules::engine::catalog;
use crate::rules::figures::{Figures, Guard};
use crate::rules::{Ruling, Table, refuse};

const STRANGLED: &str = "strangled";
/// To the pin that follows the first hold, and to each check for damage while the pin lasts.
const TO_PIN: i32 = 2;
const WHILE_PINNED: i32 = 4;
/// Pathfinder's suffocation: rounds of breath for a point of Con, the first check's DC, and the
/// rounds from passing out to death.
const BREATH: i32 = 2;
const GASP_DC: i32 = 10;
const LAST_ROUNDS: i32 = 2;

pub fn weapon(attacks: &[Attack]) -> Option<&Attack> {
    attacks
        .iter()
        .find(|it| ["garrote", "garrotte"].iter().any(|name| catalog::is_or_has(it, name)))
}

fn cmd(figures: &Figures) -> i32 {
    let sheet = &figures.creature.sheet;
    let touch = figures.ac(Guard { touch: true, ..Guard::default() }).value();
    let usual = touch + sheet.figure(Figure::Bab) + figures.modifier(Ability::Str);
    figures.cmd().map_or(usual - 2 * sheet.size.modifier(), |it| it.value())
}

/// The total of the check, if it succeeds, with the CMD that it beat.
fn contest(
    table: &mut Table,
    (id, target): (CreatureId, CreatureId),
    source: &str,
    more: i32,
) -> Ruling<Option<(i32, i32)>> {
    let (bonus, cmd) = (cmb(&table.figures(id)) + more, cmd(&table.figures(target)));
    let roll = table.d20(id, Label::Attack, bonus, cmd)?;
    table.log(id, Fact::Maneuver { source: source.into(), roll: ToHit::Rolled(roll), cmd });
    Ok(roll.beats(cmd).then_some((roll.total(), cmd)))
}

/// Throws the loop, or tightens it. Leather wounds only if its wielder `follows_through`.
pub fn attack(
    table: &mut Table,
    id: CreatureId,
    target: CreatureId,
    follows_through: bool,
) -> Ruling {
    let Some(garrote) = weapon(&table[id].sheet.attacks).cloned() else {
        return refuse(format!("{} has no garrote among its weapons", table[id].name()));
    };
    if id == target || table[target].status.dead {
        return refuse(format!(
            "{} cannot be strangled by {}",
            table[target].name(),
            table[id].name()
        ));
    }
    for (side, stated) in [(id, table[id].sheet.cmb), (target, table[target].sheet.cmd)] {
        if stated.is_none() {
            table.need(side, Figure::Bab)?;
        }
    }
    let is_tight = is_strangled(&table.figures(target));
    let more = garrote.enhancement + if is_tight { WHILE_PINNED } else { 0 };
    let Some((total, cmd)) = contest(table, (id, target), "garrote", more)? else { return Ok(()) };
    let impose = |table: &mut Table, name| {
        conditions::inflict(table, target, Ongoing::named(Slug::new(name)), None)
    };
    if !is_tight {
        impose(table, "grappled");
    }
    if table[target].sheet.has("gorget") || !table.figures(target).is("grappled") && !is_tight {
        return Ok(());
    }

    let is_leather = catalog::is_or_has(&garrote, "leather");
    if let Some(dice) = table.figures(id).damage(&garrote) {
        let rolled = table.roll(Some(id), Label::Damage, &dice)?.max(1);
        let vitality = table.figures(target).hp().max(0);
        let blow = Blow {
            amount: if is_leather && !follows_through { rolled.min(vitality) } else { rolled },
            types: garrote.types.clone(),
            from: Some(id),
            depth: if !is_leather && total >= 2 * cmd { Depth::Critical } else { Depth::Surface },
            notes: vec![Note::Rolled(dice)],
            ..Blow::default()
        };
        damage::deal(table, target, blow)?;
    }
    let can_pin = !is_tight && !table[target].status.dead;
    if can_pin && contest(table, (id, target), "pin", garrote.enhancement + TO_PIN)?.is_some() {
        table.status(target).vitality.breathless = 0;
        impose(table, "pinned");
        impose(table, STRANGLED);
    }
    Ok(())
}

pub(super) fn is_strangled(figures: &Figures) -> bool {
    figures.is(STRANGLED) && figures.is("pinned")
}

/// A round without air. It all ends once the creature is no longer pinned.
pub(super) fn upkeep(table: &mut Table, id: CreatureId) -> Ruling {
    let figures = table.figures(id);
    if !figures.is(STRANGLED) || figures.creature.status.dead {
        return Ok(());
    }
    if !figures.is("pinned") || !figures.has_con() {
        conditions::lift(table, id, STRANGLED);
        return Ok(());
    }
    table.need(id, Figure::Score(Ability::Con))?;
    let con = table.figures(id).score(Ability::Con).map_or(0, |it| it.value());
    let harm = &mut table.status(id).vitality;
    // Once it has passed out, the count runs down from 0.
    harm.breathless += if harm.breathless < 0 { -1 } else { 1 };
    let (rounds, gasps) = (harm.breathless, harm.breathless - BREATH * con);
    if rounds < -LAST_ROUNDS {
        health::kill(table, id);
    } else if rounds > 0
        && gasps > 0
        && !checks::check(table, id, Label::Save, Test::Ability(Ability::Con), GASP_DC + gasps - 1)?
    {
        let vitality = table.figures(id).hp().max(0);
        damage::tally(table, id, &Blow::exactly(vitality, "suffocation"), vitality)?;
        let harm = &mut table.status(id).vitality;
        (harm.breathless, harm.spent) = (-1, Some(Spent::Fallen));
        health::settle(table, id);
    }
    Ok(())
}
