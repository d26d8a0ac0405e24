//! Verbs that only some rule systems have.

use super::care::attempt;
use super::{BONUS, BY, NAME};
use crate::command::args::Args;
use crate::command::signature::{Kind, Param, Verb};
use crate::model::{AttackRoll, CalledShots, Criticals, Health, Recovery, Ruleset, Slug, Sparring};
use crate::rules::healing::care::Attempt;
use crate::rules::old_school::{attack as parries, recovery as herbs};
use crate::rules::opposed::{self, surgery};
use crate::rules::{Ruling, Table, refuse, stance, vitality};

const LIMB: Param = Param("part", Kind::Part);

#[rustfmt::skip]
pub const VERBS: &[Verb] = &[
    Verb::new("feint", "Set up the next attack on a target (vitality, old-school)", feint)
        .words(&[NAME, Param("target", Kind::Creature)]),
    Verb::new("breathe", "Spend the round winning back advantage in a bout (vitality)", breathe).words(&[NAME]),
    Verb::new("exert", "The save for strenuous activity with Wound Points (vitality)", exert).words(&[NAME]),
    Verb::new("resuscitate", "A DC 25 Heal check to bring back the newly dead (vitality)", resuscitate)
        .words(&[NAME]).options(&[BY, BONUS]),
    Verb::new("aim", "Spend the round aiming a ranged attack (opposed)", aim).words(&[NAME]),
    Verb::new("riposte", "Make the free attack that a dodge or a parry has earned (opposed, old-school)", riposte)
        .words(&[NAME]).options(&[Param("with", Kind::Weapon)]),
    Verb::new("splint", "A DC 20 Heal check to mend a disabled limb (opposed)", |t, a| operate(t, a, surgery::splint))
        .words(&[NAME]).options(&[LIMB, BY, BONUS]),
    Verb::new("reattach", "A DC 22 Heal check to put a severed limb back (opposed)", |t, a| operate(t, a, surgery::reattach))
        .words(&[NAME]).options(&[LIMB, BY, BONUS]),
    Verb::new("ice", "Keep a severed limb for twelve hours more (opposed)", ice).words(&[NAME]).options(&[LIMB]),
    Verb::new("general-parry", "Give up attacking for a better AC (old-school)", general_parry).words(&[NAME]),
    Verb::new("parry", "Give up one attack to block one (old-school)", |t, a| parry(t, a, false)).words(&[NAME]),
    Verb::new("riposte-parry", "Parry, meaning to strike back (old-school)", |t, a| parry(t, a, true)).words(&[NAME]),
    Verb::new("forage", "Add what eight hours' search finds to an herbalist's doses (old-school)", forage).words(&[NAME]),
];

/// A choice of the rules, as the `option` command spells it, and whether it is in force.
type Need = (&'static str, fn(&Ruleset) -> bool);

const OPPOSED: Need = ("attack-roll opposed", |it| it.attack_roll == AttackRoll::Opposed);
const THAC0: Need = ("attack-roll thac0", Ruleset::descends);
const PARTS: Need = ("health parts", |it| it.health == Health::Parts);
const VITALITY: Need = ("health vitality", |it| it.health == Health::Vitality);
const SHOTS: Need = ("called-shots opposed", |it| it.called_shots == CalledShots::Opposed);

/// The verbs above that take one creature, with what each needs.
const SITUATIONAL: &[(&str, Need)] = &[
    ("breathe", ("sparring touch", |it| VITALITY.1(it) && it.sparring == Sparring::Touch)),
    ("exert", VITALITY),
    ("resuscitate", VITALITY),
    ("aim", OPPOSED),
    (
        "riposte",
        ("attack-roll opposed", |it| {
            OPPOSED.1(it) || it.descends() || it.called_shots == CalledShots::OldSchool
        }),
    ),
    ("splint", PARTS),
    ("reattach", PARTS),
    ("ice", PARTS),
    ("general-parry", THAC0),
    ("parry", THAC0),
    ("riposte-parry", THAC0),
    ("forage", ("recovery old-school", |it| it.recovery == Recovery::OldSchool)),
];

/// The flags of `attack` that only some rules have, with what each needs.
const ATTACK_FLAGS: &[(&str, Need)] = &[
    ("weak-point", SHOTS),
    ("maim", SHOTS),
    (
        "feint",
        ("attack-roll open-ended", |it| it.attack_roll == AttackRoll::OpenEnded || it.descends()),
    ),
    ("coup", VITALITY),
    ("follow-through", ("sparring full", |it| VITALITY.1(it) && it.sparring == Sparring::Full)),
];

fn in_force(all: &[(&'static str, Need)], rules: &Ruleset) -> Vec<&'static str> {
    all.iter().filter(|(_, (_, holds))| holds(rules)).map(|(name, _)| *name).collect()
}

/// The verbs that begin with a creature and belong to these rules.
pub fn situational(rules: &Ruleset) -> Vec<&'static str> {
    // Any rules allow these, since a chart goes on being treated after a change of system.
    let medicine =
        super::physician::VERBS.iter().filter(|_| rules.criticals == Criticals::Physician);
    in_force(SITUATIONAL, rules).into_iter().chain(medicine.map(|verb| verb.name)).collect()
}

/// The flags that these rules add to `attack`.
pub fn attack_flags(rules: &Ruleset) -> Vec<&'static str> {
    in_force(ATTACK_FLAGS, rules)
}

/// Refuses a verb or a flag that the line uses and the rules in force lack.
pub fn ensure_in_force(table: &Table, args: &Args) -> Ruling {
    let verbs = SITUATIONAL.iter().filter(|(name, _)| *name == args.verb());
    let mut used = verbs.chain(ATTACK_FLAGS.iter().filter(|(name, _)| args.flag(name)));
    match used.find(|(_, (_, holds))| !holds(&table.encounter.rules)) {
        Some((name, (need, _))) => {
            refuse(format!("these rules have no {name}: it comes with {need}"))
        }
        None => Ok(()),
    }
}

pub fn feint(table: &mut Table, args: &Args) -> Ruling {
    let (id, target) =
        (args.actor(&table.encounter)?, args.get("target")?.creature(&table.encounter)?);
    if id == target {
        return refuse(format!("{} cannot feint at itself", table[id].name()));
    }
    stance::feint(table, id, target)
}

fn breathe(table: &mut Table, args: &Args) -> Ruling {
    vitality::sparring::breathe(table, args.actor(&table.encounter)?)
}

fn exert(table: &mut Table, args: &Args) -> Ruling {
    vitality::recovery::exert(table, args.subject(&table.encounter)?)
}

fn resuscitate(table: &mut Table, args: &Args) -> Ruling {
    vitality::care::resuscitate(table, attempt(table, args, args.subject(&table.encounter)?)?)
}

fn aim(table: &mut Table, args: &Args) -> Ruling {
    opposed::attack::aim(table, args.actor(&table.encounter)?);
    Ok(())
}

fn riposte(table: &mut Table, args: &Args) -> Ruling {
    let id = args.actor(&table.encounter)?;
    stance::riposte(table, id, args.maybe("with", |it| it.weapon(&table[id]))?)
}

fn operate(
    table: &mut Table,
    args: &Args,
    surgery: fn(&mut Table, Attempt, Option<&Slug>) -> Ruling,
) -> Ruling {
    let id = args.subject(&table.encounter)?;
    let part = args.maybe("part", |it| it.part(&table[id]))?;
    surgery(table, attempt(table, args, id)?, part.as_ref())
}

fn ice(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject(&table.encounter)?;
    let part = args.maybe("part", |it| it.part(&table[id]))?;
    surgery::ice(table, id, part.as_ref())
}

fn general_parry(table: &mut Table, args: &Args) -> Ruling {
    parries::general_parry(table, args.actor(&table.encounter)?);
    Ok(())
}

fn parry(table: &mut Table, args: &Args, ripostes: bool) -> Ruling {
    parries::parry(table, args.actor(&table.encounter)?, ripostes)
}

fn forage(table: &mut Table, args: &Args) -> Ruling {
    herbs::forage(table, args.actor(&table.encounter)?)
}
