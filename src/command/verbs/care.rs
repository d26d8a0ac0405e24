//! Verbs of the Heal skill, of prosthetics and supplies, and of the time that heals.

use itertools::Itertools;

use super::{BONUS, BY, NAME, NAMES, PART};
use crate::command::args::Args;
use crate::command::signature::{Kind, Need, Param, Verb};
use crate::command::{Suggestion, call};
use crate::model::{
    AfflictionKind, Creature, CreatureId, Encounter, FactorLevel, Figure, Medic, Ruleset, Slug,
};
use crate::rules::combat::supplies;
use crate::rules::engine::catalog::{self, Category};
use crate::rules::recovery::heal_check::{self, Treatment};
use crate::rules::recovery::{Activity, convalescence, downtime, prosthetics, tending};
use crate::rules::{Ruling, Table, refuse};

const TIME: Param = Param("time", Kind::Time);
const LEVEL: Param = Param("level", Kind::Number);

pub const AID: Param = Param("aid", Kind::Creatures);
pub const WOUND: Param = Param("wound", Kind::Part);

pub const VERBS: &[Verb] = &[
    Verb::new("first-aid", "A DC 15 Heal check that stabilises, and stops bleeding and shock", first_aid)
        .words(&[NAME])
        .options(&[LEVEL, BY, BONUS]),
    Verb::new("care", "Short-term care: five minutes, once a day; it can dress a wound", short_term)
        .words(&[NAME])
        .options(&[LEVEL, WOUND, BY, BONUS, AID])
        .flags(&["anyway"]),
    Verb::new("tend", "Arrange long-term care for each later day of rest", tend)
        .words(&[NAMES])
        .options(&[LEVEL, BY, BONUS])
        .flags(&["off"]),
    Verb::new("treat", "Set or stitch one wound, or treat by its name a poison, a disease or what is lodged", treat)
        .words(&[NAME, PART])
        .options(&[BY, BONUS])
        .flags(&["anyway"])
        .treats(treatable),
    Verb::new("prosthetic", "Fit a prosthetic in place of a lost part, or `none`", prosthetic)
        .words(&[NAME, PART, Param("prosthetic", Kind::Among(|| fittings().map(|it| it.0).collect()))]).offered(Need::Nothing),
    Verb::new("supply", "Give doses for `use` to count down; a negative number takes them", supply)
        .words(&[NAME, Param("item", Kind::Among(|| stock().map(|it| &**it).collect())), Param("doses", Kind::Number)]).offered(Need::Nothing),
    Verb::new("wait", "Let time pass outside a fight", wait).words(&[TIME]).flags(&["anyway"]).needs(Need::NoFight),
    Verb::new("rest", "Regain hit points, double in bed: for a time, to the `next` wound's closing, or until `fit`", rest)
        .words(&[TIME])
        .flags(&["bed", "anyway"]).needs(Need::NoFight),
];

pub fn treatment(args: &Args, patient: CreatureId) -> Ruling<Treatment> {
    let level = FactorLevel::try_from(args.at_least("level", 0)?.unwrap_or(0))?;
    let bonus = args.signed("bonus")?;
    let medic = match (args.creature("by")?, bonus) {
        (Some(_), Some(_)) => return refuse("give the healer or a bonus, not both"),
        (Some(healer), None) => Medic::Creature(healer),
        (None, bonus) => Medic::Other(bonus),
    };
    Ok(Treatment { patient, medic, level, aid: 0 })
}

/// As [`treatment`], after each helper that `aid=` names has tried to help.
pub fn aided(table: &mut Table, args: &Args, patient: CreatureId) -> Ruling<Treatment> {
    let helpers = args.group("aid")?;
    treatment(args, patient)?.aided(table, &helpers)
}

fn first_aid(table: &mut Table, args: &Args) -> Ruling {
    heal_check::first_aid(table, treatment(args, args.subject()?)?)
}

fn short_term(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject()?;
    let part = args.maybe("wound", |it| it.wounded_part(&table[id]))?;
    let treatment = aided(table, args, id)?;
    heal_check::care(table, treatment, part.as_ref(), args.flag("anyway"))
}

fn tend(table: &mut Table, args: &Args) -> Ruling {
    let mut ids = args.subjects()?;
    if args.flag("off") {
        ids.retain(|&id| table[id].status.tending.is_some());
        if ids.is_empty() {
            return refuse("nobody is being tended there");
        }
        ids.into_iter().for_each(|id| tending::end(table, id));
        return Ok(());
    }
    let healer = args.creature("by")?;
    // A group means those of it for whom the command makes sense.
    if ids.len() > 1 {
        ids.retain(|&id| Some(id) != healer && !table[id].status.dead);
    }
    if ids.is_empty() {
        return refuse("that changes the care of none of them");
    }
    ids.into_iter()
        .try_for_each(|id| table.encounter.rules.recovery().tend(table, treatment(args, id)?))
}

fn treat(table: &mut Table, args: &Args) -> Ruling {
    let (id, what) = (args.subject()?, args.get("part")?);
    let treatment = treatment(args, id)?;
    let name = what.wounded_part(&table[id]).or_else(|no_part| {
        let kinds = [AfflictionKind::Poison, AfflictionKind::Disease];
        let afflictions = kinds.map(|it| table[id].afflictions(it)).concat();
        let conditions = heal_check::treatable(&table[id]).map(|it| it.0);
        let named = afflictions.iter().map(|it| &it.0).chain(conditions).unique().collect_vec();
        let of_kind = named.iter().copied().find(|it| it.ends_with(&format!("-{}", what.slug())));
        what.pick("affliction", named).ok().or(of_kind).cloned().ok_or(no_part)
    })?;
    let condition = heal_check::treatable(&table[id]).find(|it| *it.0 == name);
    match condition {
        Some(entry) => heal_check::treat_condition(table, treatment, entry, args.flag("anyway")),
        None => heal_check::treat(table, treatment, &name),
    }
}

fn treatable(_: &Encounter, patient: &Creature) -> Vec<Suggestion> {
    let wounds = patient.status.wounds.iter().map(|it| (it.part.clone(), "set or stitch it"));
    // A disease that has verbs of its own is suggested by those.
    let own = |name: &Slug| patient.status.chart.diseases.iter().any(|it| it.name == *name);
    let kinds = [
        (AfflictionKind::Poison, "treat the poison"),
        (AfflictionKind::Disease, "treat the disease"),
    ];
    let afflictions = kinds.into_iter().flat_map(|(kind, about)| {
        patient.afflictions(kind).into_iter().map(move |(name, _)| (name, about))
    });
    let conditions = heal_check::treatable(patient).map(|(name, it)| (name.clone(), &*it.note));
    let all = wounds
        .chain(conditions)
        .chain(afflictions.filter(|it| !own(&it.0)))
        .unique_by(|it| it.0.clone());
    all.map(|(name, about)| call!("treat").with("part", &name).suggested(name.spoken(), about))
        .collect()
}

fn fittings() -> impl Iterator<Item = (&'static str, Option<catalog::Entry>)> + Clone {
    Category::Prosthetic.entries().map(|entry| (&**entry.0, Some(entry))).chain([("none", None)])
}

fn prosthetic(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject()?;
    let part = args.get("part")?.wounded_part(&table[id])?;
    let prosthetic = args.get("prosthetic")?.choose("prosthetic", fittings())?;
    prosthetics::fit(table, id, &part, prosthetic)
}

fn stock() -> impl Iterator<Item = &'static Slug> {
    let listed = Category::Item.entries().chain(Category::Remedy.entries()).map(|(name, _)| name);
    listed.chain(Ruleset::HARMS.iter().flat_map(|it| it.supplies()))
}

fn supply(table: &mut Table, args: &Args) -> Ruling {
    let item = args.get("item")?.pick("item", stock())?;
    supplies::add(table, args.subject()?, item, args.get("doses")?.signed()?);
    Ok(())
}

fn wait(table: &mut Table, args: &Args) -> Ruling {
    let time = args.get("time")?.time()?;
    downtime::ensure_calm(table, args.flag("anyway"))?;
    downtime::pass_calmly(table, time, Activity::Waiting, args.flag("anyway"))
}

fn rest(table: &mut Table, args: &Args) -> Ruling {
    let time = args.get("time")?;
    let activity = if args.flag("bed") { Activity::BedRest } else { Activity::Resting };
    downtime::ensure_calm(table, args.flag("anyway"))?;
    for id in table.encounter.ids() {
        if table[id].in_party() && !table[id].status.dead && table.figures(id).is_hurt() {
            table.need(id, Figure::Level)?;
        }
    }
    match &*time.text().to_lowercase() {
        "next" => convalescence::rest_until_closing(table, activity, args.flag("anyway")),
        "fit" => convalescence::rest_until_fit(table, activity, args.flag("anyway")),
        _ => downtime::pass_calmly(table, time.time()?, activity, args.flag("anyway")),
    }
}
