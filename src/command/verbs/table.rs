//! Verbs about the game itself: its rules, its dice and its history.

use super::keys;
use crate::command::args::Args;
use crate::command::signature::{Action, Kind, Param, Verb};
use crate::dice::Dice;
use crate::model::{Fact, Label};
use crate::rules::systems::presets::{self, OPTIONS, SYSTEMS};
use crate::rules::{Ruling, Table};

pub const VERBS: &[Verb] = &[
    Verb::new("rules", "Change the rule system; no wound is lost", rules)
        .words(&[Param("system", keys!(SYSTEMS))]),
    Verb::new("option", "Change an optional rule", option).words(&[
        Param("option", Kind::Among(|| OPTIONS.iter().map(|option| option.name).collect())),
        Param("value", Kind::OptionValue),
    ]),
    Verb::new("roll", "Roll any dice", roll).words(&[Param("dice", Kind::Rest)]),
    Verb::acting("undo", "Take back the last step, however long ago", Action::Undo),
    Verb::acting("redo", "Take back the last undo, with the same rolls", Action::Redo),
    Verb::acting(
        "retract",
        "Take back a mistake so many steps ago, and keep the play since",
        Action::Retract,
    )
    .words(&[Param("steps", Kind::Number)]),
];

fn rules(table: &mut Table, args: &Args) -> Ruling {
    let (name, system) = args.get("system")?.entry(SYSTEMS.iter())?;
    presets::adopt(table, name, system)
}

fn option(table: &mut Table, args: &Args) -> Ruling {
    let option = args.get("option")?.choose("option", OPTIONS.iter().map(|it| (it.name, it)))?;
    option
        .choose(table, args.get("value")?.choose("value", option.values.iter().copied().zip(0..))?)
}

fn roll(table: &mut Table, args: &Args) -> Ruling {
    let dice: Dice = args.get("dice")?.parsed()?;
    let total = table.roll(None, Label::Roll, &dice)?;
    table.announce(Fact::Rolled { dice, total });
    Ok(())
}
