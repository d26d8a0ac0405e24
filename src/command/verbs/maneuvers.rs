//! Verbs of combat maneuvers, and of keeping and breaking a hold.

use strum::VariantArray;

use super::specials::form;
use super::{BONUS, BY, CHOICE, DAMAGE, NAME, NAMES, TARGET, TOTAL, WITH, among};
use crate::command::args::Args;
use crate::command::need::Need;
use crate::command::signature::{Kind, Open, Param, Verb};
use crate::model::{Maintain, Maneuver};
use crate::rules::combat::attack::situation::{FLAGS, Situation};
use crate::rules::combat::maneuvers::{self, Maneuvering, Smash};
use crate::rules::combat::{agenda, dazzling_display, holds};
use crate::rules::engine::catalog::{Category, Definition};
use crate::rules::figures::Figures;
use crate::rules::{Hint, Ruling, Table, refuse};

const HOLDING: Need = Need::Creature("is holding nobody", |_, it| !it.status.holding.is_empty());
const HELD: Need = Need::Creature("is not held", |encounter, it| {
    !it.status.held_by.is_empty() || !holds::snares(&Figures::of(it, &encounter.rules)).is_empty()
});

pub const VERBS: &[Verb] = &[
    Verb::new(
        "maneuver",
        "A trip, a grapple or the like: CMB, or a player's total, against CMD",
        maneuver,
    )
    .words(&[NAME, TARGET, Param("kind", among::<Maneuver>())])
    .options(&[
        TOTAL,
        BONUS,
        CHOICE,
        WITH,
        DAMAGE,
        Param("hardness", Kind::Number),
        Param("hp", Kind::Number),
    ])
    .open(Open { shown: "flanking, charge, power-attack…", options: Vec::new, flags }),
    Verb::new("maintain", "Keep a hold, by default to deal damage; a failure lets go", maintain)
        .words(&[NAME])
        .options(&[TOTAL, Param("on", Kind::Creature)])
        .flags(&["damage", "pin", "move", "swallow"])
        .needs(HOLDING),
    Verb::new("escape", "Try to break a hold or a snare, or to reverse a hold", escape)
        .words(&[NAME])
        .options(&[TOTAL])
        .flags(&["reverse"])
        .needs(HELD),
    Verb::new("release", "The holder lets go", |t, a| a.subject().map(|id| holds::release(t, id)))
        .words(&[NAME])
        .needs(HOLDING),
    Verb::new("dazzling-display", "One Intimidate check, to demoralize all those named", display)
        .words(&[NAMES])
        .options(&[BY, TOTAL]),
];

fn display(table: &mut Table, args: &Args) -> Ruling {
    let Some(by) = args.creature("by")?.or(table.encounter.active()) else {
        return Hint::Add("by=", "names its user").refuse("it is nobody's turn");
    };
    dazzling_display::perform(table, by, &args.living()?, args.signed("total")?)
}

fn maneuver(table: &mut Table, args: &Args) -> Ruling {
    let (by, target) = (args.actor()?, args.get("target")?.creature()?);
    if by == target {
        return refuse(format!("{} needs another creature for that", table[by].name()));
    }
    let kind: Maneuver = args.get("kind")?.word()?;
    let situation = &Situation {
        bonus: args.signed("bonus")?.unwrap_or(0),
        ..Situation::chosen(|name| args.flag(name))
    };
    let figure = |name| args.at_least(name, 0);
    let smash =
        Smash { damage: figure("damage")?, hardness: figure("hardness")?, hp: figure("hp")? };
    if kind != Maneuver::Sunder && smash.damage.or(smash.hardness).or(smash.hp).is_some() {
        return refuse("damage=, hardness= and hp= are for a sunder");
    }
    let (total, with) = (args.signed("total")?, args.maybe("with", |it| it.weapon(&table[by]))?);
    let rules = Category::Maneuver.get(kind.into()).map_or(Definition::unknown(), |it| it.1);
    let choice = form(args, rules)?;
    maneuvers::attempt(
        table,
        &Maneuvering { by, target, kind, total, with, choice, smash, situation },
    )
}

/// The flags of an attack that go with a maneuver too.
fn flags() -> Vec<&'static str> {
    let situations = FLAGS.iter().filter(|it| it.1.maneuvers).map(|it| it.0);
    let tactics = Category::Tactic.entries().filter(|it| it.1.tactic.maneuvers).map(|it| it.0);
    situations.chain(tactics).map(|it| &**it).collect()
}

fn maintain(table: &mut Table, args: &Args) -> Ruling {
    let mut aims = Maintain::VARIANTS.iter().filter(|&&it| args.flag(it.into()));
    let (to, None) = (aims.next(), aims.next()) else {
        return refuse("a hold is kept to do one thing: damage, pin, move or swallow");
    };
    let (id, on) = (args.subject()?, args.creature("on")?);
    holds::maintain(table, id, on, to.copied().unwrap_or(Maintain::Damage), args.signed("total")?)
}

fn escape(table: &mut Table, args: &Args) -> Ruling {
    let id = args.actor()?;
    agenda::note(table, id, agenda::ESCAPE);
    holds::escape(table, id, args.flag("reverse"), args.signed("total")?)
}
