//! Verbs that use a special or an item, and that correct one.

use itertools::Itertools;

use super::care::WOUND;
use super::magic::{self, CL, COUNT, SUMMONS};
use super::{BY, CHOICE, NAME, NAMES, TOTAL, WITH};
use crate::command::args::Args;
use crate::command::names;
use crate::command::signature::{Kind, Open, Param, Verb};
use crate::command::special_fields::SPECIAL_FIELDS;
use crate::model::{Carried, CreatureId, Fact, Origin, Slug, Special};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::powers::{self, Power, class_features, items, spell_lists, uses};
use crate::rules::combat::presumed;
use crate::rules::engine::catalog::{self, Category, Definition};
use crate::rules::recovery::downtime;
use crate::rules::{Ruling, Table, refuse};
use crate::text;

fn usable() -> Vec<&'static str> {
    catalog::usable().map(|(name, _)| &**name).collect()
}

pub const VERBS: &[Verb] = &[
    Verb::new(
        "use",
        "Use a special, an item, a potion or wand, or a spell that lingers",
        use_power,
    )
    .words(&[Param("item", Kind::Power(usable)), NAMES])
    .last_optional()
    .options(&[BY, WOUND, CHOICE, CL, WITH, SUMMONS, COUNT, TOTAL])
    .flags(&["anyway", "until-healed"]),
    Verb::new(
        "uses",
        "Correct how many uses of a special, a spell or a wand are left, and end any recharge",
        correct_uses,
    )
    .words(&[NAME, Param("power", Kind::Power(Vec::new)), Param("left", Kind::Number)]),
    Verb::new(
        "special",
        "Add a special, or confirm or correct its figures; `none` clears one",
        correct,
    )
    .words(&[NAMES, Param("special", Kind::Power(Vec::new))])
    .open(Open {
        shown: "FIGURE=VALUE…",
        options: || SPECIAL_FIELDS.iter().map(|it| Param(it.name, it.kind)).collect(),
        flags: Vec::new,
    })
    .flags(&["half", "negates", "drain", "aura", "off"]),
];

/// The form of this entry that `choice=` names.
pub fn form(args: &Args, entry: &Definition) -> Ruling<Option<Slug>> {
    args.maybe("choice", |it| it.pick("choice", &entry.choices).cloned())
}

/// The cause of what this user does to these targets, with the wound that the line names.
pub fn cause(
    table: &Table,
    args: &Args,
    user: Option<CreatureId>,
    targets: &[CreatureId],
    entry: &Definition,
) -> Ruling<Cause<'static>> {
    let patient = targets.first().copied().or(user);
    let part = args.maybe("wound", |it| {
        it.wounded_part(&table[patient.ok_or_else(|| "wound= needs its creature".to_owned())?])
    })?;
    let origin = Origin { choice: form(args, entry)?, ..Origin::default() };
    Ok(Cause { other: user, part, origin, ..Cause::default() })
}

#[derive(Clone, Copy)]
enum Usable<'a> {
    Special(&'a Special),
    Ongoing(usize),
    Entry(catalog::Entry),
    Carried(&'a Carried),
}

fn use_power(table: &mut Table, args: &Args) -> Ruling {
    let by = args.creature("by")?;
    let named = args.group("names")?;
    // With nobody named as the user, it is the active creature's, or else the target's own.
    let likely = [args.encounter.active(), named.first().copied()];
    let owners = by.map_or(likely, |id| [Some(id), None]);
    let owners = owners.into_iter().flatten().map(|id| &args.encounter[id]).collect_vec();
    let own = owners.iter().flat_map(|owner| {
        let ongoing =
            owner.status.ongoing.iter().enumerate().rev().filter(|it| powers::ongoing_action(it.1));
        let ongoing = ongoing.map(|(index, it)| (&*it.name, Usable::Ongoing(index)));
        let specials = owner.sheet.specials.iter().map(|it| (&*it.name, Usable::Special(it)));
        specials.chain(ongoing).map(|(name, usable)| (name, (Some(owner.id), usable)))
    });
    // The party's wand may be in the pack of any of those named.
    let bearers =
        owners.iter().map(|it| it.id).chain(named.iter().copied().filter(|_| by.is_none()));

    let loose = items::named(&args.get("item")?.slug());
    let carried = bearers
        .flat_map(|id| args.encounter[id].sheet.carried.iter().map(move |it| (Some(id), it)));
    let carried = carried.chain(loose.iter().map(|it| (by, it)));
    let carried = carried.map(|(user, it)| (it.name(), user, it)).collect_vec();
    let own =
        own.chain(carried.iter().map(|(name, user, it)| (&**name, (*user, Usable::Carried(it)))));
    let entries = catalog::usable().map(|entry| (&**entry.0, (by, Usable::Entry(entry))));
    let (own, typed) = (own.unique_by(|it| it.0).collect_vec(), args.get("item")?.text());
    let all = own.iter().copied().chain(entries).unique_by(|it| it.0).collect_vec();
    // Where the letters fit several, what somebody here has is the one that is meant.
    let (user, usable) = names::choose("item or ability", &typed, all)
        .or_else(|unclear| names::choose("item or ability", &typed, own).map_err(|_| unclear))?;
    let user = match usable {
        Usable::Entry(entry) => user.or_else(|| presumed::user(&table.encounter, entry.1, &named)),
        _ => user,
    };
    let feature = match usable {
        // One to which the GM has given figures is played by those.
        Usable::Special(it) if !it.has_effect() => class_features::modifier(&it.name),
        Usable::Entry((name, _)) => class_features::modifier(name),
        _ => None,
    };
    if let Some(entry) = feature.filter(|_| user.is_some() || !named.is_empty()) {
        return class_features::take(table, entry, user, &named, args.flag("anyway"));
    }
    let power = match (usable, user) {
        (Usable::Ongoing(index), Some(id)) => {
            let choice = form(args, Power::named(&table[id].status.ongoing[index].name).rules)?;
            return powers::use_ongoing(table, id, index, &named, choice, args.flag("anyway"));
        }
        (Usable::Carried(item), _) if user.is_some() || !named.is_empty() => {
            return use_carried(table, args, item, user, named);
        }
        _ if args.flag("until-healed") => return refuse("until-healed is for a wand or potions"),
        (Usable::Special(special), _) => Power::of_special(special),
        (Usable::Entry(entry), _) if user.is_some() || !named.is_empty() => Power::of(entry),
        _ => return refuse("name those whom it is used on, or its user with by="),
    };
    let is_own = matches!(usable, Usable::Special(_));
    let targets =
        if is_own || named.is_empty() || power.is_for_the_dead() { named } else { args.living()? };
    let cause = Cause { lenient: is_own, ..cause(table, args, user, &targets, power.rules)? };
    downtime::work(table, power.rules.takes, args.flag("anyway"))?;
    magic::announce_total(table, args, user, power.rules)?;
    powers::use_power(table, power, &targets, args.flag("anyway"), &cause)
}

fn use_carried(
    table: &mut Table,
    args: &Args,
    item: &Carried,
    user: Option<CreatureId>,
    mut targets: Vec<CreatureId>,
) -> Ruling {
    let is_for_all = args.flag("until-healed");
    if let Some(side) =
        user.map(|id| table[id].status.side).filter(|_| is_for_all && targets.is_empty())
    {
        let allies = table.encounter.creatures.iter().filter(|it| it.status.side == side);
        targets = allies.map(|it| it.id).collect();
    }
    let (declared, cause) = magic::declare(table, args, item.spell.clone(), user, targets)?;
    let play = if is_for_all { items::until_healed } else { items::use_on };
    play(table, item, &declared, &cause)
}

fn correct_uses(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject()?;
    let (sheet, typed) = (&args.encounter[id].sheet, args.get("power")?);
    let loose = items::named(&typed.slug());
    let carried = sheet.carried.iter().chain(&loose).map(|it| (it.name(), it)).collect_vec();
    let limited = catalog::usable()
        .chain(sheet.gear.iter().filter_map(|it| catalog::gear(it)))
        .chain(sheet.features.iter().filter_map(|it| catalog::feature(it)))
        .filter(|it| it.1.daily.is_some() || it.1.recharge.is_some());
    let own = sheet.specials.iter().map(|it| &it.name).chain(spell_lists::names(sheet));
    let all = own.chain(limited.map(|it| it.0)).chain(carried.iter().map(|it| &it.0));
    let name = typed.pick("special or spell", all.unique())?;
    if let Some((_, item)) = carried.iter().find(|it| it.0 == *name) {
        let count = u16::try_from(args.get("left")?.at_least(0)?);
        items::correct(table, id, item, count.map_err(|_| "that is too many".to_owned())?);
        return Ok(());
    }
    let mut limits = spell_lists::ways(sheet, name).into_iter().map(|it| it.limit).collect_vec();
    if limits.is_empty() {
        let remedy = || Category::Remedy.get(name).map(Power::of);
        let own = || Power::owned(sheet, name).or_else(remedy).map(|it| it.limit());
        limits.extend(class_features::limit(sheet, name).or_else(own));
    }
    uses::correct(table, id, name, &limits, args.get("left")?.at_least(0)? as usize)
}

fn amend(special: &mut Special, args: &Args) -> Ruling {
    // Each flag is short for one of the figures.
    let flags = [
        ("half", "saving", "halves"),
        ("negates", "saving", "negates"),
        ("drain", "drains", "yes"),
        ("aura", "aura", "yes"),
    ];
    for field in SPECIAL_FIELDS {
        let flagged = flags.iter().find(|(flag, name, _)| *name == field.name && args.flag(flag));
        if let Some(text) =
            args.option(field.name).map(|it| it.text()).or(flagged.map(|it| it.2.into()))
        {
            (field.set)(special, &text)?;
        }
    }
    special.guessed = false;
    Ok(())
}

fn correct(table: &mut Table, args: &Args) -> Ruling {
    let name = args.get("special")?.slug();
    for id in args.subjects()? {
        let mut specials = table[id].sheet.specials.clone();
        let index = specials.iter().position(|it| it.name == name);
        match (index, args.flag("off")) {
            _ if name.is_empty() => return refuse("a special needs a name"),
            (Some(index), true) => _ = specials.remove(index),
            (None, true) => return refuse(format!("{} has no special `{name}`", table[id].name())),
            (Some(index), false) => amend(&mut specials[index], args)?,
            (None, false) => amend(specials.push_mut(Special::named(&name)), args)?,
        }
        let figures = specials
            .iter()
            .find(|it| it.name == name)
            .map(|it| text::powers::figures(&Power::of_special(it), &table.figures(id)));
        table[id].sheet_mut().specials = specials;
        let figures = figures.map(|it| if it.is_empty() { "added".into() } else { it });
        table.log(id, Fact::Edited { fields: vec![(name.clone(), figures.unwrap_or_default())] });
    }
    Ok(())
}
