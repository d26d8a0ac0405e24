//! Verbs that cast a spell, end one, and summon creatures.

use itertools::Itertools;

use super::care::WOUND;
use super::creatures::near_in_library;
use super::specials::cause;
use super::{BY, CHOICE, DC, FOR, NAMES, TOTAL, WITH};
use crate::command::args::Args;
use crate::command::names;
use crate::command::signature::{Kind, Param, Verb};
use crate::dice::Dice;
use crate::model::{CreatureId, Instant, Label, Ongoing, Sheet, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::powers::casting::{self, Declared};
use crate::rules::combat::powers::{self, Power, spell_lists};
use crate::rules::combat::{presumed, summons};
use crate::rules::engine::catalog::{Category, Definition};
use crate::rules::{Hint, Ruling, Table, refuse};

const SPELL: Param = Param("spell", Kind::Power(|| Category::Spell.names()));

pub const CL: Param = Param("cl", Kind::Number);
pub const SUMMONS: Param = Param("summons", Kind::Library);
pub const COUNT: Param = Param("count", Kind::Dice);

pub const VERBS: &[Verb] = &[
    Verb::new("cast", "Cast a spell, from the caster's block where that has it", cast)
        .words(&[SPELL, NAMES])
        .last_optional()
        .options(&[
            BY,
            CL,
            DC,
            CHOICE,
            WITH,
            Param("hurt", Kind::Number),
            WOUND,
            SUMMONS,
            COUNT,
            TOTAL,
        ])
        .flags(&["defensively", "held", "spellstrike", "touch", "in-spell-combat", "anyway"]),
    Verb::new("dismiss", "A caster ends its spell, on everyone who is under it", dismiss)
        .words(&[SPELL])
        .options(&[BY]),
    Verb::new(
        "summon",
        "Add creatures from the library that act with their summoner, and vanish",
        summon,
    )
    .words(&[Param("creature", Kind::Library)])
    .options(&[BY, COUNT, FOR]),
];

/// Whoever `by=` names, or else the active creature.
fn doer(table: &Table, args: &Args) -> Ruling<CreatureId> {
    let by = args.creature("by")?.or(table.encounter.active());
    by.map_or_else(|| Hint::Add("by=", "names the caster").refuse("it is nobody's turn"), Ok)
}

/// One of the caster's own spells, or else any that the rules know, with or without metamagic.
fn spell(typed: &str, caster: Option<&Sheet>) -> Ruling<Slug> {
    let own = caster.into_iter().flat_map(spell_lists::names).map(|it| &**it).collect_vec();
    let among = |names: Vec<&str>| names::pick("spell", typed, names).map(Slug::new);
    let exact = Slug::new(typed);
    if own.contains(&&*exact) || Category::Spell.has(&Power::spell(&exact).name) {
        return Ok(exact);
    }
    // Without its number, a spell such as beast shape is the first of its series.
    let first = Some(Slug::new(&format!("{exact}-i"))).filter(|it| Category::Spell.has(it));
    let any = || among(own.iter().copied().chain(Category::Spell.names()).unique().collect());
    Ok(among(own.clone()).or_else(|_| first.map_or_else(any, Ok))?)
}

fn cast(table: &mut Table, args: &Args) -> Ruling {
    let by = args.creature("by")?;
    let likely = by.or(table.encounter.active());
    let name = spell(&args.get("spell")?.text(), likely.map(|it| &*table[it].sheet))?;
    let is_own = likely.is_some_and(|id| spell_lists::names(&table[id].sheet).contains(&name));
    let rules = Power::spell(&name).rules;
    let takes_the_dead = is_own || rules.used.iter().any(Instant::raises);
    let targets =
        if takes_the_dead || !args.has("names") { args.group("names")? } else { args.living()? };
    let presumed = || presumed::caster(&table.encounter, rules, &targets);
    let caster = likely.filter(|_| by.is_some() || is_own).or_else(presumed);
    if caster.is_none() && targets.is_empty() {
        return refuse("name those whom it is cast on, or its caster with by=");
    }
    let (declared, cause) = declare(table, args, name, caster, targets)?;
    announce_total(table, args, caster, rules)?;
    casting::cast(table, &declared, &cause)
}

/// Keeps a player's `total=` for the first skill check, attack roll or healing that this entry calls for.
pub fn announce_total(
    table: &mut Table,
    args: &Args,
    by: Option<CreatureId>,
    rules: &Definition,
) -> Ruling {
    if args.has("total") && !(by.is_some() && rules.takes_total()) {
        return refuse("total= is for a user's skill check or attack roll");
    }
    table.announced_total = by.zip(args.signed("total")?);
    Ok(())
}

/// All that the line says about one casting of this spell.
pub fn declare(
    table: &Table,
    args: &Args,
    name: Slug,
    caster: Option<CreatureId>,
    targets: Vec<CreatureId>,
) -> Ruling<(Declared, Cause<'static>)> {
    let mut cause = cause(table, args, caster, &targets, Power::spell(&name).rules)?;
    // A touch spell is cast on no weapon, so the one that is named is that of a spellstrike.
    let bearer = targets.first().copied().filter(|_| !Power::spell(&name).rules.is_touch());
    if let Some(bearer) = bearer.or(caster).map(|id| &table[id]) {
        let with = args.maybe("with", |it| it.weapon(bearer))?;
        cause.origin.weapon = with.map(|index| Slug::new(&bearer.sheet.attacks[index].name));
    }
    let declared = Declared {
        name,
        targets,
        cl: args.at_least("cl", 1)?,
        dc: args.signed("dc")?,
        defensively: args.flag("defensively"),
        held: args.flag("held"),
        spellstrike: match args.flag("spellstrike") {
            true if args.has("total") => {
                return refuse(
                    "a player's spellstrike is cast on nobody, and its total goes with `hit`",
                );
            }
            true => Some(true),
            false => (args.flag("touch") || args.has("total")).then_some(false),
        },
        spell_combat: args.flag("in-spell-combat"),
        hurt: args.at_least("hurt", 0)?,
        anyway: args.flag("anyway"),
        item: None,
        summons: args.maybe("summons", |it| called(args, &it.text()))?,
    };
    Ok((declared, cause))
}

fn dismiss(table: &mut Table, args: &Args) -> Ruling {
    let caster = doer(table, args)?;
    let ongoing = args.encounter.creatures.iter().flat_map(|it| &it.status.ongoing);
    let own = ongoing.map(Ongoing::origin).filter(|it| it.from == Some(caster));
    let name = args.get("spell")?.pick("running spell", own.map(|it| &it.source).unique())?;
    let timers = table[caster].status.ongoing.iter().filter(|it| it.name == *name);
    let ends = timers.filter_map(|it| it.until).filter(|_| Power::spell(name).rules.summons);
    ends.collect_vec().into_iter().for_each(|until| summons::dismiss(table, caster, until));
    powers::dismiss(table, caster, name);
    Ok(())
}

/// The library's creature of this name, and how many of it `count=` asks for.
fn called(args: &Args, name: &str) -> Ruling<(Sheet, Option<Dice>)> {
    let Some(sheet) = args.shelf().sheet(name.trim())? else {
        return refuse(format!("`{name}` is not in the library{}", near_in_library(args, name)));
    };
    match args.maybe("count", |it| it.parsed::<Dice>())? {
        Some(count) if count.min() < 1 => refuse("count must be at least 1"),
        count => Ok((sheet, count)),
    }
}

fn summon(table: &mut Table, args: &Args) -> Ruling {
    let (by, (sheet, count)) = (doer(table, args)?, called(args, &args.get("creature")?.text())?);
    let count = table.roll(Some(by), Label::Chance, &count.unwrap_or(Dice::flat(1)))?;
    let time = args.time("for")?;
    let sheet = summons::augmented(&table[by].sheet, sheet)?;
    summons::summon(table, by, sheet, count as usize, time).map(drop)
}
