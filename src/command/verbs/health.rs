//! Verbs of damage and healing.

use itertools::Itertools;

use super::conditions::{SAVE, saving_throw};
use super::{DC, FOR, NAMES, among};
use crate::command::args::Args;
use crate::command::names;
use crate::command::signature::{Kind, Need, Param, Verb};
use crate::dice::Dice;
use crate::model::{
    Ability, CreatureId, DamageType, Fact, Harm, Instant, Label, Ruleset, Save, Slug, Test,
};
use crate::rules::combat::botched_saves::Hazard;
use crate::rules::combat::damage::Blow;
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::system::Places;
use crate::rules::combat::{health, materials};
use crate::rules::{Hint, Ruling, Table, refuse};

const AMOUNT: Param = Param("amount", Kind::Dice);
pub const TYPE: Param = Param("type", among::<DamageType>());
pub const MATERIAL: Param = Param("material", Kind::Among(|| materials::COMMON.to_vec()));

pub const VERBS: &[Verb] = &[
    Verb::new(
        "damage",
        "Deal damage: exactly, or with a type against defences; a save halves it",
        damage,
    )
    .words(&[NAMES, AMOUNT])
    .options(&[
        TYPE,
        MATERIAL,
        SAVE,
        DC,
        Param("dice", Kind::Number),
        Param("at", Kind::Part),
        super::TAGS,
    ])
    .flags(&["nonlethal", "half", "area", "trap", "pit"]),
    Verb::new("heal", "Heal by magic, which also stops bleeding, stabilises and ends shock", heal)
        .words(&[NAMES, AMOUNT]),
    Verb::new(
        "channel",
        "Channel positive energy: one roll heals all the living among them",
        channel,
    )
    .words(&[NAMES, AMOUNT]),
    Verb::new("temp", "Grant temporary hit points; 0 takes them away", temp)
        .words(&[NAMES, AMOUNT])
        .options(&[Param("from", Kind::Text), FOR]),
    Verb::new("ability", "Damage or drain an ability; a negative amount restores it", ability)
        .words(&[NAMES, Param("ability", among::<Ability>()), AMOUNT])
        .flags(&["drain"]),
    Verb::new(
        "negative-levels",
        "Bestow negative levels; a negative amount removes them",
        negative_levels,
    )
    .words(&[NAMES, AMOUNT]),
    Verb::new("stabilize", "Stop creatures dying, without a check", stabilize)
        .words(&[NAMES])
        .offered(Need::Nothing),
    Verb::new("kill", "Slay creatures outright; `set current=` brings one back", kill)
        .words(&[NAMES])
        .offered(Need::Nothing),
];

/// The amount, rolled once for everyone if it is dice.
fn signed_amount(table: &mut Table, args: &Args, label: Label) -> Ruling<i32> {
    let dice: Dice = args.get("amount")?.parsed()?;
    let total = table.roll(None, label, &dice)?;
    if dice.count() > 0 {
        table.announce(Fact::Rolled { dice, total });
    }
    Ok(total)
}

fn amount(table: &mut Table, args: &Args, label: Label) -> Ruling<i32> {
    if args.get("amount")?.parsed::<Dice>()?.max() < 0 {
        return refuse("the amount cannot be negative");
    }
    Ok(signed_amount(table, args, label)?.max(0))
}

/// The qualities that `material=` names. Each must be one that a rule or a creature knows.
pub fn qualities(args: &Args) -> Ruling<Vec<Slug>> {
    let read = |typed: &str| {
        let (exact, mut in_rules) = (Slug::new(typed), materials::in_rules());
        in_rules.extend(Ruleset::materials());
        if typed.parse::<u8>().is_ok() || exact.ends_with("-bane") || in_rules.contains(&exact) {
            return Ok(exact);
        }
        let known = in_rules.into_iter().chain(materials::in_play(args.encounter)).collect_vec();
        names::pick("material", typed, known.iter().unique()).cloned()
    };
    let named: Vec<_> = args.items("material").map(read).try_collect()?;
    Ok(named.into_iter().flat_map(materials::with_implied).unique().collect())
}

pub fn damage_types(args: &Args) -> Ruling<Vec<DamageType>> {
    Ok(args.items("type").map(|it| names::word("damage type", it)).try_collect()?)
}

pub fn blow(args: &Args, amount: i32) -> Ruling<Blow> {
    Ok(Blow {
        amount,
        types: damage_types(args)?,
        qualities: qualities(args)?,
        nonlethal: args.flag("nonlethal"),
        ..Blow::default()
    })
}

fn damage(table: &mut Table, args: &Args) -> Ruling {
    let ids = args.present()?;
    let Blow { types, mut qualities, nonlethal, .. } = blow(args, 0)?;
    let amount = amount(table, args, Label::Damage)?;
    let purpose = format!("{amount} {} damage", types.iter().format(" "));
    qualities.extend(nonlethal.then(|| Slug::new("nonlethal")));
    let rolled = args.get("amount")?.parsed::<Dice>()?.count() as i32;
    let hazard = match (args.flag("pit"), args.flag("trap")) {
        (true, _) => Hazard::Pit,
        (_, true) => Hazard::Trap,
        _ => Hazard::SpellOf(args.at_least("dice", 1)?.unwrap_or(rolled)),
    };
    if args.has("at") && table.encounter.rules.health().places() == Places::None {
        return Hint::Run("wound", "marks one")
            .refuse("these rules do not count damage by the part");
    }
    let harm = Instant::Damage(Harm { amount: amount.into(), types, qualities });
    let save = saving_throw(args)?;
    let saved = save.map(|(save, dc)| match hazard {
        Hazard::Pit => Instant::unless(save, Some(dc.into()), vec![harm.clone()]),
        _ => Instant::half(save, Some(dc.into()), harm.clone()),
    });
    for id in ids {
        let place = args.maybe("at", |it| it.place(&table[id]))?;
        let tags = super::conditions::tags(args);
        if let Some(to) = table.figures(id).immunity_among(&tags).cloned() {
            table.log(id, Fact::Immune { to });
            continue;
        }
        let cause = Cause {
            tags,
            area: args.flag("area") || save.is_some_and(|it| it.0 == Test::Save(Save::Ref)),
            hazard,
            place,
            halvings: args.flag("half").into(),
            posthumous: true,
            ..Cause::default()
        };
        let effect = saved.as_ref().filter(|_| !table[id].status.dead).unwrap_or(&harm);
        table.aiming((&purpose, None), |table| effects::happen(table, id, [effect], &cause))?;
    }
    Ok(())
}

fn heal(table: &mut Table, args: &Args) -> Ruling {
    let ids = args.subjects()?;
    let (dead, living): (Vec<_>, Vec<_>) = ids.into_iter().partition(|&id| table[id].status.dead);
    if let (Some(&id), []) = (dead.first(), &living[..]) {
        return Hint::Run("set current=", "corrects that")
            .refuse(format!("{} is dead", table[id].name()));
    }
    heal_all(table, args, living)
}

fn channel(table: &mut Table, args: &Args) -> Ruling {
    let mut ids = args.living()?;
    ids.retain(|&id| table.figures(id).has_con() && !table.figures(id).counts_as("undead"));
    if ids.is_empty() {
        return refuse("positive energy heals only the living");
    }
    heal_all(table, args, ids)
}

fn heal_all(table: &mut Table, args: &Args, ids: Vec<CreatureId>) -> Ruling {
    let dice = args.get("amount")?.parsed::<Dice>()?.count();
    let amount = amount(table, args, Label::Healing)?;
    ids.into_iter().for_each(|id| health::heal_magically(table, id, amount, dice));
    Ok(())
}

fn temp(table: &mut Table, args: &Args) -> Ruling {
    let (source, time) = (args.option("from").map(|it| it.slug()), args.time("for")?);
    let amount = amount(table, args, Label::Healing)?;
    for id in args.subjects()? {
        health::grant_temp_hp(table, id, amount, source.clone(), time);
    }
    Ok(())
}

fn ability(table: &mut Table, args: &Args) -> Ruling {
    let (ability, amount) =
        (args.get("ability")?.word()?, signed_amount(table, args, Label::Damage)?);
    let ids = args.subjects()?;
    ids.into_iter()
        .try_for_each(|id| health::weaken(table, id, ability, amount, args.flag("drain")))
}

fn negative_levels(table: &mut Table, args: &Args) -> Ruling {
    let amount = signed_amount(table, args, Label::Damage)?;
    args.subjects()?.into_iter().try_for_each(|id| health::drain_levels(table, id, amount))
}

fn stabilize(table: &mut Table, args: &Args) -> Ruling {
    let mut ids = args.subjects()?;
    ids.retain(|&id| table.figures(id).is_sinking());
    if ids.is_empty() {
        return refuse("only the dying can be stabilised");
    }
    for id in ids {
        health::stabilize(table, id, true);
        health::settle(table, id);
    }
    Ok(())
}

fn kill(table: &mut Table, args: &Args) -> Ruling {
    args.subjects()?.into_iter().for_each(|id| health::kill(table, id));
    Ok(())
}
