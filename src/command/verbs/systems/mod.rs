//! Verbs that only some rule systems have: here those that several share.

pub mod old_school;
pub mod opposed;
pub mod physician;
pub mod vitality;

use super::NAME;
use crate::command::args::Args;
use crate::command::signature::{Kind, Need, Param, Verb};
use crate::model::{AttackRoll, CalledShots};
use crate::rules::combat::stance;
use crate::rules::{Ruling, Table, refuse};

const OPENINGS: Need = Need::Rules("attack-roll thac0", |it| {
    it.descends() || it.called_shots == CalledShots::OldSchool
});

pub const VERBS: &[Verb] = &[
    Verb::new("feint", "Set up the next attack on a target (vitality, old-school)", feint)
        .words(&[NAME, Param("target", Kind::Creature)]),
    Verb::new("riposte", "Make the free attack that a dodge or a parry has earned", riposte)
        .words(&[NAME])
        .options(&[Param("with", Kind::Weapon)])
        .needs(Need::Either(&opposed::ROLLS, &OPENINGS)),
];

/// The flags of an attack that only some rules have.
pub const ATTACK_FLAGS: &[(&str, Need)] = &[
    ("weak-point", opposed::SHOTS),
    ("maim", opposed::SHOTS),
    (
        "feint",
        Need::Rules("attack-roll open-ended", |it| {
            it.attack_roll == AttackRoll::OpenEnded || it.descends()
        }),
    ),
    ("coup", vitality::HEALTH),
    ("follow-through", vitality::FULL_CONTACT),
];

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
