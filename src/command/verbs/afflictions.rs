//! The verb of poisons and diseases.

use strum::VariantArray;

use super::conditions::SAVE;
use super::{DC, FOR, NAMES, among, entries, keys};
use crate::command::args::{Args, Value};
use crate::command::signature::{Kind, Need, Open, Param, Verb};
use crate::dice::Dice;
use crate::model::{Ability, AfflictionKind, Amount, Course, Duration, Harm, Instant, Save, Slug};
use crate::rules::combat::afflictions;
use crate::rules::engine::catalog::{AFFLICTIONS, Category};
use crate::rules::engine::validate::check_course;
use crate::rules::{Ruling, Table, refuse};

pub const VERBS: &[Verb] = &[Verb::new(
    "afflict",
    "Expose creatures to a poison or a disease: a known one, or your own such as dc=14 every=1d con=1d3 cure=2",
    afflict,
)
.words(&[NAMES, Param("affliction", keys!(AFFLICTIONS))])
.options(&[
    SAVE,
    DC,
    Param("kind", among::<AfflictionKind>()),
    Param("onset", Kind::Text),
    Param("every", Kind::Time),
    Param("times", Kind::Number),
    Param("cure", Kind::Number),
    Param("damage", Kind::Dice),
    Param("condition", entries!(Condition)),
    FOR,
])
.flags(&["failed"])
.open(Open {
    shown: "ABILITY=DICE…",
    options: || Ability::VARIANTS.iter().map(|&it| Param(it.into(), Kind::Dice)).collect(),
    flags: Vec::new,
}).offered(Need::Nothing)];

/// A time, or dice with a unit after them: `10m`, `1d3d`.
fn onset(value: Value, round: Duration) -> Ruling<(Dice, Duration)> {
    let text = value.text();
    let dice = text.trim_end_matches(char::is_alphabetic);
    let rolled = dice.parse().ok().filter(|it: &Dice| it.count() > 0);
    let unit = Duration::read(&format!("1{}", &text[dice.len()..]), round);
    match rolled.zip(unit.ok()) {
        Some(onset) => Ok(onset),
        None => Ok((Dice::flat(1), value.time()?)),
    }
}

fn effects(args: &Args) -> Ruling<Vec<Instant>> {
    let amount = |name| args.maybe(name, |it| it.parsed::<Dice>().map(Amount::from));
    let mut effects = Vec::new();
    for &ability in Ability::VARIANTS {
        effects.extend(amount(ability.into())?.map(|it| Instant::Weaken(ability, it)));
    }
    effects.extend(
        amount("damage")?.map(|amount| Instant::Damage(Harm { amount, ..Harm::default() })),
    );
    if let Some((name, _)) =
        args.maybe("condition", |it| it.entry(Category::Condition.entries()))?
    {
        effects.push(match args.time("for")? {
            Some(time) => Instant::For(time.span(), name.clone()),
            None => Instant::Gain(name.clone()),
        });
    } else if args.has("for") {
        return refuse(
            "for= is how long a condition lasts: give condition=, or limit the course with times=",
        );
    }
    Ok(effects)
}

/// Options change a known affliction. With effects and a name that is not exactly a known one,
/// they make the GM's own.
fn course(args: &Args) -> Ruling<(Slug, Course)> {
    let (typed, effects) = (args.get("affliction")?, effects(args)?);
    let own = typed.slug();
    let (name, base) = if effects.is_empty() || AFFLICTIONS.contains_key(&own) {
        typed.entry(AFFLICTIONS.iter()).map(|(name, course)| (name.clone(), course.clone()))?
    } else if own.is_empty() {
        return refuse("an affliction needs a name");
    } else {
        let every = args.get("every")?.time()?;
        (own, Course::new(Save::Fort, args.get("dc")?.signed()?, every))
    };

    let course = Course {
        kind: args.maybe("kind", |it| it.word())?.unwrap_or(base.kind),
        save: args.maybe("save", |it| it.word())?.unwrap_or(base.save),
        dc: args.signed("dc")?.unwrap_or(base.dc),
        onset: args.maybe("onset", |it| onset(it, args.encounter.rules.round()))?.or(base.onset),
        every: args.time("every")?.unwrap_or(base.every),
        times: args.maybe("times", |it| it.count(Course::MOST_TIMES))?.or(base.times),
        cure: args.maybe("cure", |it| it.count(u16::MAX))?.or(base.cure),
        relentless: base.relentless,
        later: if effects.is_empty() { base.later } else { Vec::new() },
        effects: if effects.is_empty() { base.effects } else { effects },
    };
    check_course(&course).map_err(|flaw| flaw.message)?;
    Ok((name, course))
}

fn afflict(table: &mut Table, args: &Args) -> Ruling {
    let (name, course) = course(args)?;
    let take = if args.flag("failed") { afflictions::infect } else { afflictions::expose };
    let ids = args.living()?;
    ids.into_iter().try_for_each(|id| take(table, id, &name, course.clone()))
}
