//! Verbs of conditions, the GM's own modifiers, and saving throws.

use itertools::{Itertools, chain};
use strum::{VariantArray, VariantNames};

use super::{BY, CHOICE, DC, FOR, NAMES, TAGS, among};
use crate::command::args::Args;
use crate::command::names;
use crate::command::signature::{Kind, Open, Param, Verb};
use crate::dice::Dice;
use crate::model::{
    Ability, AfflictionKind, BonusType, CreatureId, Fact, Figure, Label, Lasting, Ongoing, Origin,
    Ruleset, Skill, Slug, Stat, Test,
};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::powers::class_features;
use crate::rules::combat::{afflictions, bleeding, checks, conditions, powers};
use crate::rules::engine::catalog::{self, Category, Entry, Taken};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table, refuse};

pub const SAVE: Param = Param("save", Kind::SavingThrow);

pub const VERBS: &[Verb] = &[
    Verb::new("condition", "Impose a condition; a save negates it", condition)
        .words(&[NAMES, Param("condition", Kind::Condition)])
        .options(&[FOR, SAVE, DC, TAGS])
        .flags(&["anyway"]),
    Verb::new("buff", "Impose a known modifier, or one of your own such as attack=+1 ac=-2", buff)
        .words(&[NAMES, Param("modifier", Kind::Among(catalog::buffs))])
        .options(&[
            FOR,
            Param("type", among::<BonusType>()),
            Param("level", Kind::Number),
            BY,
            Param("vs", Kind::Creature),
            CHOICE,
            SAVE,
            DC,
        ])
        .open(Open { shown: "STAT=N…", options: stats, flags: Vec::new })
        .flags(&["anyway"]),
    Verb::new("bleed", "Start a bleed that comes from no wound", bleed)
        .words(&[NAMES, Param("dice", Kind::Dice)]),
    Verb::new("clear", "Lift a condition, a modifier or an affliction, or stop a `bleed`", clear)
        .words(&[NAMES, Param("condition", Kind::Ongoing)]),
    Verb::new("save", "Roll a saving throw. The 2nd edition's five need no DC", save)
        .words(&[NAMES, SAVE, DC])
        .last_optional()
        .options(&[TAGS]),
    Verb::new("check", "Roll a skill or an ability check for each, and list the best first", check)
        .words(&[NAMES, Param("skill", Kind::Among(|| tests().map(|it| it.0).collect()))])
        .options(&[DC, TAGS]),
];

/// Every figure and skill that a modifier of the GM's can name.
fn stats() -> Vec<Param> {
    let stats = <Stat as VariantNames>::VARIANTS.iter().filter(|&&name| name != "part-attack");
    stats.map(|name| Param(name, Kind::Number)).collect()
}

/// The save that the line names, with its DC. One that has a number of its own needs none.
pub fn saving_throw(args: &Args) -> Ruling<Option<(Test, i32)>> {
    if !args.has("save") && !args.has("dc") {
        return Ok(None);
    }
    let saves = args.encounter.rules.attack_roll().saves().iter().copied();
    let test = names::choose("save", &args.get("save")?.text().to_lowercase(), saves)?;
    let dc = match test {
        Test::Against(_) => args.at_least("dc", 1)?.unwrap_or(checks::OWN_NUMBER),
        _ => args.get("dc")?.signed()?,
    };
    Ok(Some((test, dc)))
}

pub fn tags(args: &Args) -> Vec<Slug> {
    args.items("tags").map(Slug::new).collect()
}

/// Makes the save against something with these tags, and says whether it was made.
fn saves(
    table: &mut Table,
    id: CreatureId,
    (save, dc): (Test, i32),
    tags: &[Slug],
) -> Ruling<bool> {
    let bonus = checks::bonus_against(table, id, save, None, tags)?;
    Ok(checks::check_with(table, id, Label::Save, save, bonus, dc)?.passed)
}

/// A modifier or a spell as it comes to this creature, at the level that is given or else at its
/// owner's. A class feature spends a use.
fn given(table: &mut Table, args: &Args, id: CreatureId, entry: Entry) -> Ruling<(Entry, Origin)> {
    let (name, rules) = entry;
    let by = args.creature("by")?;
    let is_feature = class_features::modifier(name).is_some();
    let owner =
        by.or_else(|| class_features::presumed_owner(table, entry, id)).filter(|_| is_feature);
    let figure = if Category::Modifier.has(name) { Figure::Level } else { Figure::CasterLevel };
    let level = match (args.at_least("level", 1)?, by) {
        (Some(level), _) => level,
        _ if is_feature => class_features::level(table, name, owner, id)?,
        (_, Some(by)) => {
            table.aiming((name, None), |it| it.need_or(by, figure, rules.least_level()))?
        }
        _ => rules.least_level(),
    };
    let vs = match args.creature("vs")? {
        None => class_features::ask_foe(table, entry, id)?,
        named => named,
    };
    owner.map_or(Ok(()), |it| class_features::spend(table, it, name, args.flag("anyway")))?;
    let origin = Origin {
        level,
        from: owner,
        vs,
        choice: super::specials::form(args, rules)?,
        ..Origin::default()
    };
    Ok((owner.map_or(entry, |it| class_features::as_owned(&table[it].sheet, entry)), origin))
}

fn impose(table: &mut Table, args: &Args, ongoing: &Ongoing) -> Ruling {
    // Bare dice, as in `for=1d4`, are a number of rounds, rolled for each creature.
    let rolled =
        args.option("for").and_then(|it| it.parsed::<Dice>().ok()).filter(|it| it.count() > 0);
    let fixed = if rolled.is_some() { None } else { args.time("for")? };
    let save = saving_throw(args)?;
    let entry = catalog::ongoing(&ongoing.name).filter(|_| ongoing.effects.is_none());
    let tags = [tags(args), entry.map_or(Vec::new(), |it| it.1.tags.clone())].concat();
    let criticals = table.encounter.rules.criticals();
    let is_own = ongoing.effects.is_none() && criticals.own_conditions().contains(&&ongoing.name);
    // Each has a rage of its own, and one bard's song or one caster's spell serves all.
    let is_personal =
        entry.is_some_and(|it| matches!(it.1.taken, Some(Taken::OnItself | Taken::AgainstFoe)));
    let mut shared = None;
    for id in args.present()? {
        let immunity =
            table.figures(id).immunity_among(tags.iter().chain([&ongoing.name])).cloned();
        if let Some(to) = immunity.filter(|_| !args.flag("anyway")) {
            table.log(id, Fact::Immune { to });
            continue;
        }
        if save
            .is_some_and(|(save, _)| !args.flag("anyway") && checks::shrugs(table, id, save, &tags))
        {
            continue;
        }
        let resist = |save| table.aiming((&ongoing.name, None), |it| saves(it, id, save, &tags));
        if save.map(resist).transpose()? != Some(true) {
            let rounds = rolled.as_ref().map(|dice| table.roll(Some(id), Label::Duration, dice));
            let time =
                rounds.transpose()?.map(|it| table.encounter.rules.round().several(it)).or(fixed);
            match entry.filter(|it| !Category::Condition.has(it.0)) {
                Some(entry) => {
                    let (entry, origin) = match shared.clone().filter(|_| !is_personal) {
                        Some(known) => known,
                        None => shared.insert(given(table, args, id, entry)?).clone(),
                    };
                    let is_timed =
                        time.is_none() && args.has("level") && !Category::Modifier.has(entry.0);
                    let own = entry.1.lasts.as_ref().filter(|_| is_timed).map(|span| {
                        effects::time(
                            table,
                            id,
                            span,
                            Label::Duration,
                            &Cause { origin: origin.clone(), ..Cause::default() },
                        )
                    });
                    powers::bestow(table, id, entry, origin, own.transpose()?.flatten().or(time))?;
                }
                None if is_own => criticals.impose(table, id, &ongoing.name, time)?,
                None => conditions::impose(table, id, ongoing.clone(), time),
            }
        }
    }
    Ok(())
}

fn condition(table: &mut Table, args: &Args) -> Ruling {
    let name = args.get("condition")?.pick("condition", args.encounter.rules.conditions())?;
    impose(table, args, &Ongoing::named(name.clone()))
}

fn buff(table: &mut Table, args: &Args) -> Ruling {
    let (name, bonus_type) = (args.get("modifier")?, args.maybe("type", |it| it.word())?);
    let mut effects = Vec::new();
    for &stat in <Stat as VariantArray>::VARIANTS {
        effects.extend(args.signed(stat.into())?.map(|by| match bonus_type {
            Some(bonus_type) => Lasting::Bonus(bonus_type, by.into(), vec![stat]),
            None => Lasting::Modify(by.into(), vec![stat]),
        }));
    }
    if bonus_type.is_some() && effects.is_empty() {
        return refuse(
            "type= is for figures of your own, such as attack=+1: a known modifier has its type",
        );
    }
    let own = name.slug();
    let buffs = catalog::buffs();
    let ongoing = match names::pick("modifier", &name.text(), buffs.iter().copied()) {
        Ok(known) if effects.is_empty() => Ongoing::named(Slug::new(known)),
        Err(ambiguous) if effects.is_empty() && buffs.iter().any(|it| it.starts_with(&*own)) => {
            return refuse(ambiguous);
        }
        _ if own.is_empty() || Category::Condition.has(&own) || own == *"bleed" => {
            return refuse("a modifier needs a name of its own, which no condition has");
        }
        // Any other name is a modifier of the GM's own. With no figures it is only a timer.
        _ => {
            let vs = args.creature("vs")?;
            let origin = vs.map(|_| Box::new(Origin { vs, ..Origin::default() }));
            Ongoing { effects: Some(effects), origin, ..Ongoing::named(own) }
        }
    };
    impose(table, args, &ongoing)
}

fn bleed(table: &mut Table, args: &Args) -> Ruling {
    let dice: Dice = args.get("dice")?.parsed()?;
    if dice.min() < 1 {
        return refuse("a bleed must cost at least 1 hit point a round");
    }
    for id in args.present()? {
        bleeding::start(table, id, dice.clone());
    }
    Ok(())
}

/// The name of everything that the creature is under.
fn liftable(figures: &Figures) -> Vec<Slug> {
    let creature = figures.creature;
    let stored = creature.status.ongoing.iter().map(|ongoing| &ongoing.name);
    let afflictions = <AfflictionKind as VariantArray>::VARIANTS.iter();
    let afflictions = afflictions.flat_map(|&kind| creature.afflictions(kind)).map(|it| it.0);
    let bleed = figures.is_bleeding().then(|| Slug::new("bleed"));
    let harms = Ruleset::HARMS.iter().flat_map(|it| it.conditions(creature));
    chain!(figures.conditions().chain(stored).cloned(), afflictions, bleed, harms).collect()
}

fn clear(table: &mut Table, args: &Args) -> Ruling {
    let (ids, typed) = (args.subjects()?, args.get("condition")?.text());
    let present = ids.iter().flat_map(|&id| liftable(&table.figures(id))).unique().collect_vec();
    let typed = if typed.eq_ignore_ascii_case("bleeding") { "bleed" } else { &typed };
    let name = names::pick("such condition here as", typed, &present)?;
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
    let ids = args.present()?;
    for (save, id) in saving_throw(args)?.into_iter().cartesian_product(ids) {
        let tags = tags(args);
        table.aiming((&tags.iter().join(" "), None), |table| saves(table, id, save, &tags))?;
    }
    Ok(())
}

fn tests() -> impl Iterator<Item = (&'static str, Test)> + Clone {
    let skills = <Skill as VariantArray>::VARIANTS.iter().map(|&it| (it.into(), Test::Skill(it)));
    skills
        .chain(<Ability as VariantArray>::VARIANTS.iter().map(|&it| (it.into(), Test::Ability(it))))
}

fn check(table: &mut Table, args: &Args) -> Ruling {
    let (ids, typed) = (args.living()?, args.get("skill")?.slug());
    // `knowledge-nature` is Knowledge, with a total of its own.
    let field = tests().find(|(name, test)| {
        matches!(test, Test::Skill(_))
            && typed.strip_prefix(name).is_some_and(|it| it.starts_with('-'))
    });
    let test = match (field, Ability::from_word(&typed)) {
        (Some((_, test)), _) => test,
        (None, Some(ability)) => Test::Ability(ability),
        (None, None) => names::choose("skill or ability", &typed, tests())?,
    };
    checks::best_first(table, &ids, test, field.map(|_| &typed), args.signed("dc")?, &tags(args))
}
