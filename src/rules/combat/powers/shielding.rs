//! What keeps a power off a creature before any attack roll or save.

use itertools::Itertools;

use super::{Power, exceptions, resistance};
use crate::model::{
    Ability, Circumstance, CreatureId, Duration, Fact, Instant, Rating, Trigger, Ward,
};
use crate::rules::combat::effects::{self, Cause, Verdict};
use crate::rules::combat::{afflictions, checks, timers, unknowns};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// How often, in percent, what does no damage fails against the incorporeal.
const INCORPOREAL: i32 = 50;

/// The immunity or the like that keeps the power off a creature, as the log would tell it.
pub(super) fn shield(table: &Table, id: CreatureId, power: &Power, cause: &Cause) -> Option<Fact> {
    // Stone to flesh is for the petrified, and still does what a stone golem's block says.
    if exceptions::is_replaced(&table[id].sheet, cause) {
        return None;
    }
    let (user, name) = (cause.other.map(|it| &table[it]), power.name.clone());
    let figures = Figures::against(&table[id], &table.encounter.rules, user, &cause.tags);
    let is_warded = |it: &Ward| it.name == name && Some(it.from) == cause.origin.from;
    let limits = power.rules.only.iter().chain(&power.figures.only);
    let mut limits = limits.flat_map(|it| match it {
        Circumstance::All(all) => &all[..],
        one => std::slice::from_ref(one),
    });
    let own = Some(&name).filter(|_| !power.rules.ignores_immunity);
    let waits =
        power.figures.course.as_ref().is_some_and(|it| afflictions::is_delayed(table, id, it.kind));
    if let Some(to) = figures.immunity_among(cause.tags.iter().chain(own)).filter(|_| !waits) {
        Some(Fact::Immune { to: to.clone() })
    } else if power.rules.area && figures.is_absent() {
        Some(Fact::Unaffected { by: name })
    } else if scatters(&figures, power, cause) {
        Some(Fact::Immune { to: "spells-that-pick-their-targets".into() })
    } else if table[id].status.wards.iter().any(is_warded) {
        Some(Fact::Warded { from: name })
    } else {
        let unmet = limits.find(|it| !effects::holds(table, id, it, cause));
        unmet.map(|it| Fact::Unsuited { to: name, needs: it.clone() })
    }
}

/// Whether it is a spell for so many creatures, which is lost on a swarm that has no one mind.
fn scatters(target: &Figures, power: &Power, cause: &Cause) -> bool {
    let has_mind = target.creature.sheet.scores.get(&Ability::Int).is_some_and(Option::is_some);
    let picks = !power.rules.area && !power.rules.harmless && Category::Spell.has(&power.name);
    power.is_spell
        && picks
        && target.is_swarm()
        && !(has_mind && cause.tags.iter().any(|it| it == "mind-affecting"))
}

/// Whether it is light, darkness, fog or the like, which is there for all and works on no creature.
fn changes_the_place(power: &Power) -> bool {
    let rules = power.rules;
    let is_lighting = rules.tags.iter().any(|it| it == "light" || it == "darkness");
    rules.area && rules.save.is_none() && !rules.sr && (rules.lingers || is_lighting)
}

/// How often, in percent, the power passes through the creature: one that does no damage may,
/// where a corporeal user turns it on the incorporeal.
pub(super) fn passes_through(table: &Table, id: CreatureId, power: &Power, cause: &Cause) -> i32 {
    let is_ghost = |id: CreatureId| table.figures(id).is("incorporeal");
    let harms = || {
        !power.figures.damage.is_empty()
            || power.rules.used.iter().any(|it| it.harms() || it.attacks())
    };
    let is_spared = || {
        power.rules.harmless
            || changes_the_place(power)
            || cause.attack.is_some()
            || cause.tags.iter().any(|it| it == "force" || it == "channel")
            || cause.other.is_some_and(is_ghost)
    };
    if is_ghost(id) && !harms() && !is_spared() { INCORPOREAL } else { 0 }
}

/// How often, in percent, the creature does not meet the gaze that `cause` is.
pub(super) fn looks_away(table: &Table, id: CreatureId, cause: &Cause) -> i32 {
    let is_gaze = cause.tags.iter().any(|it| it == "gaze");
    if is_gaze { table.figures(id).rating(Rating::AvoidsGazes) } else { 0 }
}

/// Whether the power gets as far as its attack roll or its save. The log says why not.
pub(super) fn reaches(
    table: &mut Table,
    id: CreatureId,
    is_within: bool,
    cause: &Cause,
) -> Ruling<bool> {
    let Some(power) = &cause.power else { return Ok(true) };
    for limit in power.rules.only.iter().chain(&power.figures.only) {
        effects::prepare(table, id, limit, cause)?;
    }
    if !power.rules.harmless && cause.other != Some(id) {
        cause.other.map_or(Ok(()), |by| unknowns::need_alignment_for(table, by, id, None))?;
        unknowns::need_features(table, id, &cause.tags.iter().map(|it| &**it).collect_vec())?;
    }
    let spared = (!is_within).then(|| Fact::Unaffected { by: power.name.clone() });
    if let Some(fact) = shield(table, id, power, cause).or(spared) {
        table.log(id, fact);
        return Ok(false);
    }
    let is_aimed = power.is_spell && !power.rules.area && !power.rules.harmless;
    if is_aimed
        && cause.other.is_some_and(|it| it != id)
        && !power.rules.used.iter().any(Instant::attacks)
    {
        let aimed = Cause { other: cause.other, ..Cause::default() };
        if effects::fire(table, id, Trigger::Bespelled, &aimed)? == Verdict::Deflected {
            return Ok(false);
        }
    }
    if checks::holds_by_chance(table, id, "averted-eyes", looks_away(table, id, cause))? {
        return Ok(false);
    }
    let chance = passes_through(table, id, power, cause);
    if checks::holds_by_chance(table, id, "magic-passes-through", chance)? {
        return Ok(false);
    }
    // A shadow has met spell resistance already, as the illusion that it is.
    Ok(!power.is_spell || cause.share.is_some() || resistance::overcomes(table, id, power, cause)?)
}

/// A creature has saved against the power of `cause`, which may keep it safe for a day.
pub fn ward(table: &mut Table, id: CreatureId, cause: &Cause) {
    if let Some((power, from)) =
        cause.power.as_ref().filter(|it| it.figures.wards).zip(cause.origin.from)
    {
        let until = timers::after(&table.encounter, Duration::DAY);
        table.status(id).wards.push(Ward { name: power.name.clone(), from, until });
    }
}
