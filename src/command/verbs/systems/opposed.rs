//! Verbs of defence rolls, and of limbs that have hit points of their own.

use crate::command::args::Args;
use crate::command::signature::{Need, Verb};
use crate::command::verbs::care::{AID, aided};
use crate::command::verbs::{BONUS, BY, NAME, PART};
use crate::command::{Call, Suggestion, call};
use crate::model::{AttackRoll, CalledShots, Slug};
use crate::rules::recovery::heal_check::Treatment;
use crate::rules::systems::opposed::{attack, surgery};
use crate::rules::{Ruling, Table};

pub const ROLLS: Need =
    Need::Rules("attack-roll opposed", |it| it.attack_roll == AttackRoll::Opposed);
pub const SHOTS: Need =
    Need::Rules("called-shots opposed", |it| it.called_shots == CalledShots::Opposed);

/// A limb can still be seen to after a change of rules.
const DISABLED: Need =
    Need::Creature("has no disabled limb to mend", |_, it| surgery::disabled(it).next().is_some());
const SEVERED: Need =
    Need::Creature("has no severed limb", |_, it| surgery::severed(it).next().is_some());

pub const VERBS: &[Verb] = &[
    Verb::new("aim", "Spend the round aiming a ranged attack", |t, a| {
        a.actor().map(|id| attack::aim(t, id))
    })
    .words(&[NAME])
    .needs(ROLLS),
    Verb::new("splint", "A DC 20 Heal check to mend a disabled limb", |t, a| {
        operate(t, a, surgery::splint)
    })
    .words(&[NAME])
    .options(&[PART, BY, BONUS, AID])
    .needs(DISABLED)
    .offered(DISABLED)
    .treats(|_, it| limbs(surgery::disabled(it), call!("splint"), "splint it, DC 20")),
    Verb::new("reattach", "A DC 22 Heal check to put a severed limb back", |t, a| {
        operate(t, a, surgery::reattach)
    })
    .words(&[NAME])
    .options(&[PART, BY, BONUS, AID])
    .needs(SEVERED)
    .offered(SEVERED)
    .treats(|_, it| {
        limbs(surgery::severed(it).map(|it| it.0), call!("reattach"), "reattach it, DC 22")
    }),
    Verb::new("ice", "Keep a severed limb for twelve hours more", |t, a| {
        operate(t, a, |t, it, part| surgery::ice(t, it.patient, part))
    })
    .words(&[NAME])
    .options(&[PART])
    .needs(SEVERED)
    .offered(SEVERED)
    .treats(|_, it| {
        limbs(surgery::severed(it).map(|it| it.0), call!("ice"), "put it on ice, for 12 hours more")
    }),
];

fn limbs<'a>(parts: impl Iterator<Item = &'a Slug>, call: Call, about: &str) -> Vec<Suggestion> {
    parts.map(|part| call.clone().with("part", part).suggested(part.spoken(), about)).collect()
}

fn operate(
    table: &mut Table,
    args: &Args,
    surgery: fn(&mut Table, Treatment, Option<&Slug>) -> Ruling,
) -> Ruling {
    let id = args.subject()?;
    let part = args.maybe("part", |it| it.part(&table[id]))?;
    let treatment = aided(table, args, id)?;
    surgery(table, treatment, part.as_ref())
}
