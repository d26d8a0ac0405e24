//! Verbs that add, change and remove creatures.

use itertools::Itertools;

use super::health::{damage_types, qualities};
use super::{NAME, NAMES, WITH, among};
use crate::command::args::Args;
use crate::command::fields::{self, FIELDS};
use crate::command::names;
use crate::command::signature::{Kind, Need, Open, Param, Verb};
use crate::model::{
    Ability, Attack, AttackKind, Creature, CreatureId, DamageType, Fact, Out, Ruleset, Share,
    Sheet, Side, Slug, Wielded,
};
use crate::rules::combat::roster::{self, Joining, Room};
use crate::rules::combat::{health, order, templates};
use crate::rules::engine::attack_notation;
use crate::rules::engine::validate::check_sheet;
use crate::rules::{Hint, Ruling, Table, refuse};

const WITH_FIELDS: Open =
    Open { shown: "FIELD=VALUE…", options: fields::params, flags: Vec::new };
const HOW_WIELDED: &[Param] = &[
    Param("type", among::<DamageType>()),
    Param("limb", Kind::Part),
    Param("material", Kind::Text),
    Param("hands", Kind::Among(|| vec!["1", "2"])),
    Param("kind", among::<AttackKind>()),
];
const HAS_ALIAS: Need = Need::Creature("has no alias", |_, it| it.status.alias.is_some());

pub const VERBS: &[Verb] = &[
    Verb::new("add", "Add a creature from the library, or from scratch with hp=", add)
        .words(&[Param("creature", Kind::Library)])
        .options(&[Param("count", Kind::Number)])
        .flags(&["hidden", "rolled", "together", "new"])
        .open(WITH_FIELDS),
    Verb::new("set", "Correct any figure, leaving the rest as they are", set)
        .words(&[NAMES])
        .open(WITH_FIELDS),
    Verb::new("weapon", "Add an attack, in stat-block notation", weapon)
        .words(&[NAME, Param("attack", Kind::Text)])
        .options(HOW_WIELDED),
    Verb::new("wield", "Change an attack's damage type, limb, material or hands", wield)
        .words(&[NAME, Param("weapon", Kind::Weapon)])
        .options(HOW_WIELDED),
    Verb::new("template", "Make creatures primal, spined or vicious", template)
        .words(&[
            NAMES,
            Param("template", Kind::Among(|| templates::all().map(|it| &**it.0).collect())),
        ])
        .options(&[WITH]),
    Verb::new("remove", "Take creatures out of the encounter", remove).words(&[NAMES]),
    Verb::new("clear-foes", "Remove every foe, after a fight", clear_foes),
    Verb::new("bring", "Copy in another save's foes, or its party, wounds and all", bring)
        .words(&[Param("file", Kind::Save)])
        .options(&[Param("side", among::<Side>())]),
    Verb::new("hide", "Mark creatures as unseen by the players", |t, a| hide(t, a, true))
        .words(&[NAMES])
        .offered(Need::Nothing),
    Verb::new("reveal", "Mark creatures as seen", |t, a| hide(t, a, false))
        .words(&[NAMES])
        .offered(Need::Nothing),
    Verb::new("identify", "Let the players know creatures by their true names", identify)
        .words(&[NAMES])
        .needs(HAS_ALIAS)
        .offered(HAS_ALIAS),
    Verb::new("flee", "Run from the fight: no more turns", |t, a| withdraw(t, a, Some(Out::Fled)))
        .words(&[NAMES])
        .offered(Need::Fight),
    Verb::new("surrender", "Give up the fight: no more turns", |t, a| {
        withdraw(t, a, Some(Out::Surrendered))
    })
    .words(&[NAMES])
    .offered(Need::Fight),
    Verb::new("sit-out", "Stay out of fights, and go on healing", |t, a| {
        withdraw(t, a, Some(Out::Away))
    })
    .words(&[NAMES])
    .offered(Need::Nothing),
    Verb::new("rejoin", "Come back after fleeing, surrendering or sitting out", |t, a| {
        withdraw(t, a, None)
    })
    .words(&[NAMES])
    .offered(Need::Nothing),
];

/// Applies the fields that the line names, and returns them as the log shows them.
fn fill(creature: &mut Creature, args: &Args, rules: &Ruleset) -> Ruling<Vec<(Slug, String)>> {
    let given = FIELDS.iter().filter_map(|field| Some((field, args.option(field.name)?.text())));
    let old_name = creature.name().to_owned();
    let set = |(field, text): (&fields::Field, String)| {
        field.write(creature, &text, rules)?;
        Ok(match field.name {
            // The line already begins with the new name.
            "name" if creature.name() != old_name => (Slug::new("renamed from"), old_name.clone()),
            name => (Slug::new(name), text),
        })
    };
    given.map(set).collect()
}

/// The end of a message about a name that the library lacks.
pub fn near_in_library(args: &Args, name: &str) -> String {
    names::suggestion(name, args.shelf().sheet_names().iter().map(String::as_str))
}

fn add(table: &mut Table, args: &Args) -> Ruling {
    let name = args.get("creature")?.text().trim().to_owned();
    let known = if args.flag("new") { None } else { args.shelf().sheet(&name)? };
    let sheet = match (known, args.option("hp")) {
        (Some(sheet), _) => sheet,
        (None, Some(_)) => Sheet::new(&name, 1),
        (None, None) if args.flag("new") => return refuse("a new creature needs hp="),
        (None, None) => {
            let hint = near_in_library(args, &name);
            return refuse(format!("`{name}` is not in the library, so it needs hp={hint}"));
        }
    };
    let mut model = roster::unhurt(sheet);
    fill(&mut model, args, &table.encounter.rules)?;
    model.status.hidden = args.flag("hidden");
    let count = args.at_least("count", 1)?.unwrap_or(1) as usize;
    let rolled_hp = args.flag("rolled") && !args.has("hp");
    let tag = model.status.tag;
    let ids =
        roster::join(table, &Joining { model, count, rolled_hp, together: args.flag("together") })?;
    if let (Some(tag), Some(&first)) = (tag, ids.first()) {
        let own = table.status(first).tag.replace(tag);
        trade_tags(table, first, own);
    }
    ids.into_iter().for_each(|id| health::settle(table, id));
    Ok(())
}

/// Whoever already had the tag that `id` has just taken gets `id`'s old one.
fn trade_tags(table: &mut Table, id: CreatureId, old: Option<char>) {
    let tag = table[id].status.tag;
    let holder = table.encounter.creatures.iter().find(|it| it.id != id && it.status.tag == tag);
    if let Some(holder) = holder.map(|it| it.id) {
        table.status(holder).tag = old;
    }
}

fn set(table: &mut Table, args: &Args) -> Ruling {
    let (rules, mut room) = (table.encounter.rules.clone(), Room::left_in(&table.encounter));
    for id in args.subjects()? {
        let (tag, bulk, init) =
            (table[id].status.tag, table[id].sheet.bulk(), table[id].sheet.init);
        let fields = fill(&mut table[id], args, &rules)?;
        room.write(table[id].sheet.bulk().saturating_sub(bulk))?;
        if fields.is_empty() {
            return refuse("name a field to set, as in ac=17");
        }

        if table[id].status.tag != tag {
            trade_tags(table, id, tag);
        }
        if table[id].sheet.init != init {
            order::retie(table, id);
        }
        // Correcting the hit points of a creature that was killed by mistake brings it back.
        if args.has("hp") || args.has("current") {
            table.status(id).dead = false;
        }
        table.log(id, Fact::Edited { fields });
        check_sheet(&table[id].sheet).map_err(|flaw| flaw.message)?;
        health::settle(table, id);
    }
    Ok(())
}

fn adjust(attack: &mut Attack, owner: &Creature, args: &Args) -> Ruling {
    if args.has("type") {
        attack.types = damage_types(args)?;
        attack.guessed = false;
    }
    let qualities = qualities(args)?;
    attack.qualities = attack.qualities.drain(..).chain(qualities).unique().collect();
    if let Some(hands) = args.option("hands") {
        let grips = [("1", Wielded::OneHanded), ("2", Wielded::TwoHanded)];
        attack.wielded = hands.choose("hands", grips)?;
    }
    attack.limb = args.maybe("limb", |it| it.part(owner))?.or(attack.limb.take());
    attack.kind = args.maybe("kind", |it| it.word())?.unwrap_or(attack.kind);
    Ok(())
}

fn rearm(
    table: &mut Table,
    id: CreatureId,
    mut attacks: Vec<Attack>,
    told: (Slug, String),
) -> Ruling {
    attacks.sort_by_key(|attack| attack.kind);
    table[id].sheet_mut().attacks = attacks;
    table.log(id, Fact::Edited { fields: vec![told] });
    Ok(())
}

fn weapon(table: &mut Table, args: &Args) -> Ruling {
    let (id, text) = (args.subject()?, args.get("attack")?.text());
    let mut attacks = table[id].sheet.attacks.clone();
    // A new weapon is an alternative to the others, not one more swing of a full attack.
    let routine = attacks.iter().map(|attack| attack.routine.saturating_add(1)).max().unwrap_or(0);
    let written = attack_notation::as_written(&text, &table.encounter.rules);
    for mut attack in attack_notation::read(&written, None)? {
        adjust(&mut attack, &table[id], args)?;
        attack.routine = attack.routine.saturating_add(routine);
        attacks.push(attack);
    }
    rearm(table, id, attacks, (Slug::new("attack"), text))
}

fn wield(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject()?;
    let (mut attacks, index) =
        (table[id].sheet.attacks.clone(), args.get("weapon")?.weapon(&table[id])?);
    let (held, attack) = (attacks[index].wielded, &mut attacks[index]);
    adjust(attack, &table[id], args)?;
    // The printed damage has the Str of the old grip in it.
    let strength = |grip| {
        let share = if grip == Wielded::TwoHanded { Share::HalfAgain } else { Share::Whole };
        share.of(table[id].sheet.modifier(Ability::Str))
    };
    if attack.kind == AttackKind::Melee && !table.encounter.rules.descends() {
        let more = strength(attack.wielded) - strength(held);
        attack.damage = attack.damage.take().map(|it| it.plus(more));
    }
    let changes =
        HOW_WIELDED.iter().filter_map(|it| Some(format!("{} {}", it.0, args.option(it.0)?.text())));
    let told = (Slug::new(&attacks[index].name), changes.collect_vec().join(", "));
    rearm(table, id, attacks, told)
}

fn template(table: &mut Table, args: &Args) -> Ruling {
    let template = args.get("template")?.entry(templates::all())?;
    for id in args.subjects()? {
        let with = args.maybe("with", |it| it.weapon(&table[id]))?;
        templates::apply(table, id, template, with)?;
    }
    Ok(())
}

fn remove(table: &mut Table, args: &Args) -> Ruling {
    roster::remove(table, &args.subjects()?)
}

fn clear_foes(table: &mut Table, _: &Args) -> Ruling {
    let foes =
        table.encounter.creatures.iter().filter(|it| !it.in_party()).map(|it| it.id).collect_vec();
    if foes.is_empty() {
        refuse("there are no foes to clear")
    } else {
        roster::remove(table, &foes)
    }
}

fn bring(table: &mut Table, args: &Args) -> Ruling {
    let (file, side) =
        (args.get("file")?.text(), args.maybe("side", |it| it.word())?.unwrap_or_default());
    let other = args.shelf().encounter(&file)?;
    if !other.creatures.iter().any(|creature| creature.status.side == side) {
        return Hint::Add("side=", "brings the other")
            .refuse(format!("{file} has nobody on the {side} side"));
    }
    roster::bring(table, &other, side)
}

fn hide(table: &mut Table, args: &Args, hidden: bool) -> Ruling {
    for id in args.subjects()? {
        table.status(id).hidden = hidden;
        table.log(id, Fact::Hidden(hidden));
    }
    Ok(())
}

fn identify(table: &mut Table, args: &Args) -> Ruling {
    for id in args.subjects()? {
        if table.status(id).alias.take().is_some() {
            table.log(id, Fact::Edited { fields: vec![(Slug::new("alias"), String::new())] });
        }
    }
    Ok(())
}

fn withdraw(table: &mut Table, args: &Args, out: Option<Out>) -> Ruling {
    roster::withdraw(table, &args.subjects()?, out);
    Ok(())
}
