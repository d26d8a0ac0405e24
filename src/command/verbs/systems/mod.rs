//! Verbs that only some rule systems have: here those that several share.

pub mod old_school;
pub mod opposed;
pub mod physician;
pub mod vitality;

use super::NAME;
use crate::command::args::Args;
use crate::command::signature::{Kind, Need, Param, Verb};
use crate::model::{AttackRoll, CalledShots, Criticals, Ruleset};
use crate::rules::combat::stance;
use crate::rules::{Ruling, Table, refuse};

pub const VERBS: &[Verb] = &[
    Verb::new("feint", "Set up the next attack on a target (vitality, old-school)", feint)
        .words(&[NAME, Param("target", Kind::Creature)]),
    Verb::new("riposte", "Make the free attack that a dodge or a parry has earned", riposte)
        .words(&[NAME])
        .options(&[Param("with", Kind::Weapon)])
        .needs(Need(opposed::ROLLS.0, |it| {
            opposed::ROLLS.1(it) || it.descends() || it.called_shots == CalledShots::OldSchool
        })),
];

/// The flags of an attack that only some rules have.
pub const ATTACK_FLAGS: &[(&str, Need)] = &[
    ("weak-point", opposed::SHOTS),
    ("maim", opposed::SHOTS),
    (
        "feint",
        Need("attack-roll open-ended", |it| {
            it.attack_roll == AttackRoll::OpenEnded || it.descends()
        }),
    ),
    ("coup", vitality::HEALTH),
    ("follow-through", vitality::FULL_CONTACT),
];

/// The verbs that these rules add to everyone's.
pub fn situational(rules: &Ruleset) -> Vec<&'static str> {
    let added = super::verbs().filter(|it| it.needs.is_some() && it.is_available(rules));
    // Any rules allow these, since a chart goes on being treated after a change of system.
    let medicine = physician::VERBS.iter().filter(|_| rules.criticals == Criticals::Physician);
    added.chain(medicine).map(|verb| verb.name).collect()
}

pub fn feint(table: &mut Table, args: &Args) -> Ruling {
    let (id, target) =
        (args.actor(&table.encounter)?, args.get("target")?.creature(&table.encounter)?);
    if id == target {
        return refuse(format!("{} cannot feint at itself", table[id].name()));
    }
    stance::feint(table, id, target)
}

fn riposte(table: &mut Table, args: &Args) -> Ruling {
    let id = args.actor(&table.encounter)?;
    stance::riposte(table, id, args.maybe("with", |it| it.weapon(&table[id]))?)
}
