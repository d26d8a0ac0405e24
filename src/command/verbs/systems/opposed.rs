//! Verbs of defence rolls, and of limbs that have hit points of their own.

use crate::command::args::Args;
use crate::command::signature::{Need, Verb};
use crate::command::verbs::care::{AID, aided};
use crate::command::verbs::{BONUS, BY, NAME, PART};
use crate::model::{AttackRoll, CalledShots, Slug};
use crate::rules::recovery::heal_check::Treatment;
use crate::rules::systems::opposed::{attack, surgery};
use crate::rules::{Ruling, Table};

pub const ROLLS: Need =
    Need::Rules("attack-roll opposed", |it| it.attack_roll == AttackRoll::Opposed);
pub const SHOTS: Need =
    Need::Rules("called-shots opposed", |it| it.called_shots == CalledShots::Opposed);

pub const VERBS: &[Verb] = &[
    Verb::new("aim", "Spend the round aiming a ranged attack", |t, a| {
        a.actor(&t.encounter).map(|id| attack::aim(t, id))
    })
    .words(&[NAME])
    .needs(ROLLS),
    Verb::new("splint", "A DC 20 Heal check to mend a disabled limb", |t, a| {
        operate(t, a, surgery::splint)
    })
    .words(&[NAME])
    .options(&[PART, BY, BONUS, AID]),
    Verb::new("reattach", "A DC 22 Heal check to put a severed limb back", |t, a| {
        operate(t, a, surgery::reattach)
    })
    .words(&[NAME])
    .options(&[PART, BY, BONUS, AID]),
    Verb::new("ice", "Keep a severed limb for twelve hours more", |t, a| {
        operate(t, a, |t, it, part| surgery::ice(t, it.patient, part))
    })
    .words(&[NAME])
    .options(&[PART]),
];

fn operate(
    table: &mut Table,
    args: &Args,
    surgery: fn(&mut Table, Treatment, Option<&Slug>) -> Ruling,
) -> Ruling {
    let id = args.subject(&table.encounter)?;
    let part = args.maybe("part", |it| it.part(&table[id]))?;
    let treatment = aided(table, args, id)?;
    surgery(table, treatment, part.as_ref())
}
