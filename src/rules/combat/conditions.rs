//! Putting a creature under a condition or a modifier, and lifting it.

use itertools::Itertools;

use super::{deferred, harm, health, holds, timers};
use crate::model::{
    Circumstance, Clock, CreatureId, Duration, Fact, Lasting, Ongoing, Origin, Slug, Span,
};
use crate::rules::engine::Deferred;
use crate::rules::engine::catalog::{self, Category};
use crate::rules::{Ruling, Table};

/// The most of one condition that count together.
const MOST_STACKED: usize = 100;

/// A creature is under one spell with this tag at a time.
const POLYMORPH: &str = "polymorph";

/// The immunity that keeps this condition off the creature.
pub fn immunity(table: &Table, id: CreatureId, name: &Slug) -> Option<Slug> {
    table.figures(id).immunity_to(name).cloned()
}

/// Whether the players are not to hear of this name, among these conditions.
pub fn is_secret(among: &[Ongoing], name: &Slug) -> bool {
    among.iter().any(|it| it.secret && it.name == *name)
}

/// Imposes it unless the creature is immune.
pub fn inflict(table: &mut Table, id: CreatureId, ongoing: Ongoing, time: Option<Duration>) {
    match immunity(table, id, &ongoing.name) {
        Some(to) => table.log(id, Fact::Immune { to }),
        None => impose(table, id, ongoing, time),
    }
}

pub fn impose(table: &mut Table, id: CreatureId, mut ongoing: Ongoing, time: Option<Duration>) {
    let definition = catalog::ongoing(&ongoing.name).map(|(_, definition)| definition);
    let countered = definition.into_iter().flat_map(|it| &it.counters);
    if countered.fold(false, |any, name| lift(table, id, name) | any) {
        return;
    }
    if catalog::goes_by(&ongoing.name, POLYMORPH) && !ongoing.origin().lingers {
        // What lingers of the spell itself is its caster's means to breathe or to change again.
        let is_kept = |it: &Ongoing| it.origin().lingers && it.name == ongoing.name;
        end_those(table, id, |it| catalog::goes_by(&it.name, POLYMORPH) && !is_kept(it));
    }
    // A spell's own duration has been rolled by its caster, or is for the GM to give.
    let usual = definition.filter(|_| !Category::Spell.has(&ongoing.name)).and_then(|it| match it
        .lasts
        .as_ref()?
    {
        Span::Of(count, unit) => {
            Some(table.encounter.rules.paced(*unit).several(count.fixed()?.max()))
        }
        _ => None,
    });
    let time = time.or(usual);
    ongoing.until = ongoing.until.or(time.map(|time| timers::after(&table.encounter, time)));
    let (name, secret) = (ongoing.name.clone(), ongoing.secret);

    let all = &mut table.status(id).ongoing;
    // Each cause of a condition runs its own time, but a modifier of the GM's is restated, and
    // past the top of a ladder a repeat adds nothing.
    let restated = |old: &Ongoing| old.effects.is_some() || ongoing.effects.is_some();
    all.retain(|old| old.name != name || (name == *"bleed" || !restated(old)));
    let useful =
        definition.map_or(1, |it| if it.stacks { MOST_STACKED } else { it.ladder.len().max(1) });
    // The same again changes nothing, however much later it comes.
    let undated = |it: &Ongoing| {
        it.origin.as_ref().map(|it| Origin { began: Clock::default(), ..(**it).clone() })
    };
    let is_twin = |old: &&Ongoing| {
        (&old.name, old.until, &old.part, &old.affliction)
            == (&name, ongoing.until, &ongoing.part, &ongoing.affliction)
            && undated(old) == undated(&ongoing)
    };
    // A caster who stands in its own globe is told of it once.
    let is_told = all.iter().any(|old| {
        old.name == name
            && old.until == ongoing.until
            && old.origin().lingers
            && !ongoing.origin().lingers
    });
    if all.iter().filter(is_twin).count() < useful {
        all.push(ongoing);
    }
    if catalog::is_listed(&name) && !is_told {
        table.log(id, Fact::Gained { name, time, secret });
    }
    health::settle(table, id);
}

/// Imposes this many of a condition that stacks. They replace any that the creature has, unless
/// each of those has yet to cost it something as it ends.
pub fn impose_several(
    table: &mut Table,
    id: CreatureId,
    ongoing: Ongoing,
    count: usize,
    time: Option<Duration>,
) {
    let name = &ongoing.name.clone();
    if catalog::ongoing(name).is_none_or(|(_, it)| it.ends.is_empty()) {
        table.status(id).ongoing.retain(|old| old.name != *name);
    }
    impose(table, id, ongoing, time);
    let all = &mut table.status(id).ongoing;
    if let Some(first) = all.last().cloned() {
        all.extend(std::iter::repeat_n(first, count.clamp(1, MOST_STACKED) - 1));
    }
}

/// Lifts the condition, and says whether the creature had it.
pub fn lift(table: &mut Table, id: CreatureId, name: &str) -> bool {
    let injured = harm::each(|it| it.lift(table, id, name));
    // A creature may be frightened only by being shaken twice.
    let escalated = table.figures(id).is(name);
    let ladder = catalog::ongoing(name).filter(|_| escalated).map_or(&[][..], |(_, it)| &it.ladder);
    let causes = |it: &Ongoing| {
        let effects =
            catalog::ongoing(&it.name).filter(|_| escalated && !Category::Condition.has(&it.name));
        it.origin.as_ref().is_some_and(|origin| {
            effects.is_some_and(|(_, entry)| gives(&entry.effects, origin, name))
        })
    };
    let ended =
        end_those(table, id, |it| it.name == *name || ladder.contains(&it.name) || causes(it));
    let freed = holds::lift(table, id, name);
    let caught = name == "flat-footed" && std::mem::take(&mut table.status(id).turn.flat_footed);
    if caught && !ended {
        table.log(id, Fact::Ended { name: Slug::new(name), secret: false });
    }
    injured || ended || freed || caught
}

/// Whether these effects, in the form that was chosen, put a creature under the condition.
fn gives(effects: &[Lasting], origin: &Origin, condition: &str) -> bool {
    effects.iter().any(|effect| match effect {
        Lasting::As(name) => origin.resolve(name) == condition,
        Lasting::If(Circumstance::Chosen(form), _) if origin.choice.as_ref() != Some(form) => false,
        Lasting::If(_, effects) => gives(effects, origin, condition),
        _ => false,
    })
}

/// Ends each of its conditions that `goes`, and says whether there was one.
pub fn end_those(table: &mut Table, id: CreatureId, goes: impl Fn(&Ongoing) -> bool) -> bool {
    if !table[id].status.ongoing.iter().any(&goes) {
        return false;
    }
    let hp = table.figures(id).hp();
    let ended = table.status(id).ongoing.extract_if(.., |it| goes(it)).collect_vec();
    for name in ended.iter().map(|it| it.name.clone()).filter(|it| catalog::is_listed(it)).unique()
    {
        table.log(id, Fact::Ended { secret: is_secret(&ended, &name), name });
    }
    ended.into_iter().for_each(|it| after_end(table, id, it));
    health::settle_from(table, id, hp);
    true
}

/// Ends what remedies, weapons and specials have left on it with this tag.
pub fn end_tagged(table: &mut Table, id: CreatureId, tag: &str) {
    end_those(table, id, |it| has_tag(it, tag));
}

pub fn has_tag(ongoing: &Ongoing, tag: &str) -> bool {
    Category::Aftermath.get(&ongoing.name).is_some_and(|(_, it)| it.tags.iter().any(|it| it == tag))
}

/// What follows from the end of any condition: its temporary hit points go, and it has its last word.
pub fn after_end(table: &mut Table, id: CreatureId, ended: Ongoing) {
    let (status, name) = (&table[id].status, Some(&ended.name));
    if status.temp_hp.iter().any(|it| it.source.as_ref() == name)
        && status.ongoing.iter().all(|it| Some(&it.name) != name)
    {
        health::grant_temp_hp(table, id, 0, name.cloned(), None);
    }
    if deferred::last_words(&ended).next().is_some() {
        table.deferred.push(Deferred::Ended(id, Box::new(ended)));
    }
}

/// Takes so many points from the condition at `index`. It ends with its last, or if it has none.
pub fn draw_on(table: &mut Table, id: CreatureId, index: usize, points: i32) {
    let all = &mut table.status(id).ongoing;
    let name = all[index].name.clone();
    if let Some(origin) = all[index].origin.as_mut().filter(|it| it.points > points) {
        origin.points -= points;
        let left = origin.points as usize;
        if catalog::is_counted(&name) {
            table.log(id, Fact::Spent { name, left });
        }
        return;
    }
    let spent = all.remove(index);
    let left = all.iter().filter(|it| it.name == name).count();
    match catalog::ongoing(&name).is_some_and(|it| it.1.stacks)
        || (spent.origin().points > 0 && catalog::is_counted(&name))
    {
        _ if !catalog::is_listed(&name) => {}
        true => table.log(id, Fact::Spent { name, left }),
        false => table.log(
            id,
            Fact::Ended {
                name: spent.origin().choice.clone().filter(|_| left > 0).unwrap_or(name),
                secret: spent.secret,
            },
        ),
    }
    after_end(table, id, spent);
    health::settle(table, id);
}

/// Works something out as if the creature were under these as well. Nothing is logged.
pub fn briefly<T>(
    table: &mut Table,
    id: CreatureId,
    more: Vec<Ongoing>,
    rule: impl FnOnce(&mut Table) -> Ruling<T>,
) -> Ruling<T> {
    if more.is_empty() {
        return rule(table);
    }
    let own = table[id].status.ongoing.len();
    table.status(id).ongoing.extend(more);
    let result = rule(table);
    table.status(id).ongoing.truncate(own);
    result
}
