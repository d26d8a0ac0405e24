//! Verbs of conditions, the GM's own modifiers, and saving throws.

use super::{DC, FOR, NAMES, among, entries};
use crate::command::args::Args;
use crate::command::names;
use crate::command::signature::{Kind, Open, Param, Verb};
use crate::dice::Dice;
use crate::model::{
    AfflictionKind, BonusType, Fact, Label, Lasting, Ongoing, Ruleset, Slug, Stat, Test,
};
use crate::rules::combat::{afflictions, bleeding, checks, conditions};
use crate::rules::engine::catalog::Category;
use crate::rules::{Ruling, Table, refuse};
use itertools::Itertools;
use strum::{VariantArray, VariantNames};

pub const SAVE: Param = Param("save", Kind::SavingThrow);

pub const VERBS: &[Verb] = &[
    Verb::new("condition", "Impose a condition; a save negates it", condition)
        .words(&[NAMES, Param("condition", Kind::Condition)])
        .options(&[FOR, SAVE, DC])
        .flags(&["anyway"]),
    Verb::new("buff", "Impose a known modifier, or one of your own such as attack=+1 ac=-2", buff)
        .words(&[NAMES, Param("modifier", entries!(Modifier))])
        .options(&[FOR, Param("type", among::<BonusType>()), SAVE, DC])
        .open(Open { shown: "STAT=N…", options: stats, flags: Vec::new }),
    Verb::new("bleed", "Start a bleed that comes from no wound", bleed)
        .words(&[NAMES, Param("dice", Kind::Dice)]),
    Verb::new("clear", "Lift a condition, a modifier or an affliction, or stop a `bleed`", clear)
        .words(&[NAMES, Param("condition", Kind::Ongoing)]),
    Verb::new("save", "Roll a saving throw. The 2nd edition's five need no DC", save)
        .words(&[NAMES, SAVE, DC])
        .optional("dc"),
];

/// Every figure and skill that a modifier of the GM's can name.
fn stats() -> Vec<Param> {
    let stats = <Stat as VariantNames>::VARIANTS.iter().filter(|&&name| name != "part-attack");
    stats.map(|name| Param(name, Kind::Number)).collect()
}

/// The save that the line names, with its DC. One that has a number of its own needs none.
pub fn saving_throw(table: &Table, args: &Args) -> Ruling<Option<(Test, i32)>> {
    if args.option("save").or(args.option("dc")).is_none() {
        return Ok(None);
    }
    let saves = table.encounter.rules.attack_roll().saves().iter().copied();
    let test = names::choose("save", &args.get("save")?.text().to_lowercase(), saves)?;
    let dc = match test {
        Test::Against(_) => args.maybe("dc", |it| it.at_least(1))?.unwrap_or(checks::OWN_NUMBER),
        _ => args.get("dc")?.signed()?,
    };
    Ok(Some((test, dc)))
}

fn impose(table: &mut Table, args: &Args, ongoing: &Ongoing) -> Ruling {
    // `1d4` is no time, and is that many rounds.
    let rolled =
        args.option("for").and_then(|it| it.parsed::<Dice>().ok()).filter(|it| it.count() > 0);
    let fixed =
        if rolled.is_some() { None } else { args.maybe("for", |it| it.time(&table.encounter))? };
    let save = saving_throw(table, args)?;
    for id in args.present(&table.encounter)? {
        if let Some(to) =
            conditions::immunity(table, id, &ongoing.name).filter(|_| !args.flag("anyway"))
        {
            table.log(id, Fact::Immune { to });
            continue;
        }
        let saved = save.map(|(save, dc)| checks::check(table, id, Label::Save, save, dc));
        if saved.transpose()? != Some(true) {
            let rounds = rolled.as_ref().map(|dice| table.roll(Some(id), Label::Duration, dice));
            let time =
                rounds.transpose()?.map(|it| table.encounter.rules.round().several(it)).or(fixed);
            let criticals = table.encounter.rules.criticals();
            match ongoing.effects.is_none() && criticals.own_conditions().contains(&&ongoing.name) {
                true => criticals.impose(table, id, &ongoing.name, time)?,
                false => conditions::impose(table, id, ongoing.clone(), time),
            }
        }
    }
    Ok(())
}

fn condition(table: &mut Table, args: &Args) -> Ruling {
    let all = table.encounter.rules.conditions();
    let name =
        names::choose("condition", &args.get("condition")?.text(), all.map(|it| (&**it, it)))?;
    impose(table, args, &Ongoing::named(name.clone()))
}

fn buff(table: &mut Table, args: &Args) -> Ruling {
    let (name, bonus_type) = (args.get("modifier")?, args.maybe("type", |it| it.word())?);
    let mut effects = Vec::new();
    for &stat in <Stat as VariantArray>::VARIANTS {
        effects.extend(args.maybe(stat.into(), |it| it.signed())?.map(|by| match bonus_type {
            Some(bonus_type) => Lasting::Bonus(bonus_type, by.into(), vec![stat]),
            None => Lasting::Modify(by.into(), vec![stat]),
        }));
    }
    if bonus_type.is_some() && effects.is_empty() {
        return refuse(
            "type= is for figures of your own, such as attack=+1: a known modifier has its type",
        );
    }
    let own = Slug::new(&name.text());
    let ongoing = match name.entry(Category::Modifier.entries()) {
        Ok((known, _)) if effects.is_empty() => Ongoing::named(known.clone()),
        Err(ambiguous)
            if effects.is_empty()
                && Category::Modifier.names().iter().any(|it| it.starts_with(&*own)) =>
        {
            return Err(ambiguous);
        }
        _ if own.is_empty() || Category::Condition.has(&own) || own == *"bleed" => {
            return refuse("a modifier needs a name of its own, which no condition has");
        }
        // With no figures it is a named timer.
        _ => Ongoing { effects: Some(effects), ..Ongoing::named(own) },
    };
    impose(table, args, &ongoing)
}

fn bleed(table: &mut Table, args: &Args) -> Ruling {
    let dice: Dice = args.get("dice")?.parsed()?;
    if dice.min() < 1 {
        return refuse("a bleed must cost at least 1 hit point a round");
    }
    for id in args.present(&table.encounter)? {
        bleeding::start(table, id, dice.clone());
    }
    Ok(())
}

fn clear(table: &mut Table, args: &Args) -> Ruling {
    let (ids, typed) = (args.subjects(&table.encounter)?, args.get("condition")?.text());
    let present = ids.iter().flat_map(|&id| {
        let figures = table.figures(id);
        let stored = table[id].status.ongoing.iter().map(|ongoing| &ongoing.name);
        let bleed = figures.is_bleeding().then(|| Slug::new("bleed"));
        let afflictions = <AfflictionKind as VariantArray>::VARIANTS
            .iter()
            .flat_map(|&kind| table[id].afflictions(kind));
        figures
            .conditions()
            .chain(stored)
            .cloned()
            .chain(afflictions.map(|it| it.0))
            .chain(bleed)
            .chain(Ruleset::HARMS.iter().flat_map(|it| it.conditions(&table[id])))
            .collect_vec()
    });
    let present = present.unique().collect_vec();
    let typed = if typed.eq_ignore_ascii_case("bleeding") { "bleed" } else { &typed };
    let name =
        names::choose("such condition here as", typed, present.iter().map(|name| (&**name, name)))?;
    let mut lifted = false;
    for id in ids {
        lifted |= if name == "bleed" {
            bleeding::stop(table, id)
        } else {
            afflictions::end(table, id, name) || conditions::lift(table, id, name)
        };
    }
    if lifted {
        Ok(())
    } else {
        refuse(format!("{name} follows from something else, and ends with it"))
    }
}

fn save(table: &mut Table, args: &Args) -> Ruling {
    let ids = args.present(&table.encounter)?;
    for ((save, dc), id) in saving_throw(table, args)?.into_iter().cartesian_product(ids) {
        checks::check(table, id, Label::Save, save, dc)?;
    }
    Ok(())
}
