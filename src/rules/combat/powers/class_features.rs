//! Class features, which go by their owner's level in one class.

use itertools::Itertools;

use super::uses::Limit;
use super::{Power, bestow};
use crate::model::{
    Amount, CreatureId, Decision, Fact, Figure, Lasting, Measure, Ongoing, Origin, Sheet, Slug,
};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::{agenda, conditions, turns};
use crate::rules::engine::catalog::{Category, Entry, Taken};
use crate::rules::engine::{Ruling, Table, classes, refuse};

/// The level that its stat block gives for this feature, which may be less than its Hit Dice.
pub fn printed_level(sheet: &Sheet, name: &str) -> Option<i32> {
    Some(sheet.special(name)?.points.as_ref()?.fixed()?.bonus())
}

/// The level that the sheet points to, without a question.
pub fn likely_level(sheet: &Sheet, name: &str) -> i32 {
    let by_spells = sheet.known(Figure::CasterLevel).map(|it| it + classes::caster_lag(sheet));
    let known = printed_level(sheet, name).or(sheet.level).or(by_spells);
    known.unwrap_or(Figure::Level.usual())
}

/// Its owner's level. Where there is no owner, the answer is kept on nobody's sheet.
pub fn level(
    table: &mut Table,
    name: &str,
    owner: Option<CreatureId>,
    recipient: CreatureId,
) -> Ruling<i32> {
    table.aiming((name, None), |table| match owner.map(|id| (id, table[id].sheet.clone())) {
        None => table.ask_once(recipient, "Its user", Figure::Level),
        Some((_, sheet)) if let Some(level) = printed_level(&sheet, name) => Ok(level),
        // A paladin's caster level says what her level is.
        Some((_, sheet)) if classes::caster_lag(&sheet) > 0 && sheet.cl.is_some() => {
            Ok(likely_level(&sheet, name))
        }
        Some((id, sheet)) => table.need_or(id, Figure::Level, likely_level(&sheet, name)),
    })
}

/// The DC of its owner's power: the printed one, or else what the formula makes it at this level.
/// A character is asked for its score only if somebody has to save.
pub fn dc(
    table: &mut Table,
    id: CreatureId,
    (name, formula): (&str, &Amount),
    level: i32,
    is_wanted: bool,
) -> Ruling<i32> {
    if let Some(special) = table[id].sheet.special(name).filter(|it| it.dc.is_some()) {
        return Ok(Power::of_special(special).dc(&table.figures(id)));
    }
    if is_wanted {
        need_scores(table, id, formula)?;
    }
    let figures = table.figures(id);
    let shift = formula.ability().map_or(0, |it| figures.shift(it));
    Ok(figures.measure(formula, &Origin { level, ..Origin::default() }) + shift)
}

/// Makes sure of the scores that a character's own figure rests on, such as a cleric's Cha.
pub fn need_scores(table: &mut Table, id: CreatureId, amount: &Amount) -> Ruling {
    let need = |it: Measure| match it.gauge.ability() {
        Some(ability) if !it.of_other && table[id].in_party() => {
            table.need(id, Figure::Score(ability)).map(|()| 0)
        }
        _ => Ok(0),
    };
    amount.dice(need, |_| None).map(drop)
}

/// As [`need_scores`], for each bonus among these effects.
pub fn need_scores_for(table: &mut Table, id: CreatureId, effects: &[Lasting]) -> Ruling {
    effects.iter().try_for_each(|effect| match effect {
        Lasting::If(_, inner) => need_scores_for(table, id, inner),
        Lasting::Modify(amount, _) | Lasting::Bonus(_, amount, _) => need_scores(table, id, amount),
        _ => Ok(()),
    })
}

/// The feature of this name that is a modifier, as rage is and a channel is not.
pub fn modifier(name: &str) -> Option<Entry> {
    Category::Modifier.get(name).filter(|it| it.1.taken.is_some_and(|it| it != Taken::Stance))
}

/// The special whose rounds keep it up, if it is a rage or a performance.
fn upkeep(name: &str) -> Option<&'static Slug> {
    modifier(name).or_else(|| Category::Spell.get(name))?.1.upkeep.as_ref()
}

fn has_upkeep(name: &str) -> bool {
    upkeep(name).is_some()
}

/// That modifier as this creature has it: a celestial beast's smite is less than a paladin's.
pub fn as_owned(sheet: &Sheet, entry: Entry) -> Entry {
    sheet.special(entry.0).and_then(|it| modifier(it.entry())).unwrap_or(entry)
}

/// Whose feature it is, where nobody has said: its recipient's own, unless it is for allies. Then
/// it is that of an ally who has it, and first of the one whose turn it is.
pub fn presumed_owner(table: &Table, (name, rules): Entry, id: CreatureId) -> Option<CreatureId> {
    if rules.taken != Some(Taken::OnAllies) {
        return Some(id);
    }
    let all = table.encounter.creatures.iter();
    let able = all.filter(|it| it.status.side == table[id].status.side && it.sheet.has(name));
    let able = able.filter(|it| !it.status.dead).map(|it| it.id).collect_vec();
    table.encounter.active().filter(|it| able.contains(it)).or(able.first().copied())
}

/// The foe of a feature that is against one, if there is somebody to ask.
pub fn ask_foe(
    table: &mut Table,
    (name, rules): Entry,
    id: CreatureId,
) -> Ruling<Option<CreatureId>> {
    if rules.taken != Some(Taken::AgainstFoe) {
        return Ok(None);
    }
    let foes = table.encounter.creatures.iter();
    let foes = foes.filter(|it| it.status.side != table[id].status.side && turns::takes_turns(it));
    let (ids, mut names): (Vec<_>, Vec<_>) = foes.map(|it| (it.id, it.label())).unzip();
    names.push("every foe".into());
    Ok(table.offer(Decision::Foe(name.clone()), names)?.and_then(|index| ids.get(index).copied()))
}

/// Its uses, or its rounds, where the stat block counts them.
pub fn limit(sheet: &Sheet, name: &str) -> Option<Limit> {
    let pool = upkeep(name).or_else(|| Some(modifier(name)?.0))?;
    sheet.special(pool).map(|it| Power::of_special(it).limit())
}

/// Takes a use, or the first of its rounds.
pub fn spend(table: &mut Table, owner: CreatureId, name: &str, anyway: bool) -> Ruling {
    if let Some((_, rules)) = modifier(name).filter(|_| !anyway) {
        super::specials::ensure_needs(table, rules, [owner], &Cause::default())?;
    }
    give_way_to(table, owner, name);
    pay(table, owner, name, anyway)
}

fn pay(table: &mut Table, owner: CreatureId, name: &str, anyway: bool) -> Ruling {
    let Some(limit) = limit(&table[owner].sheet, name) else { return Ok(()) };
    if has_upkeep(name) && agenda::is_done_this_round(&table.encounter, &table[owner], name) {
        return Ok(());
    }
    agenda::note(table, owner, name);
    limit.spend(table, owner, anyway)
}

/// A bard keeps up one performance at a time, so a new one ends the last.
pub(super) fn give_way_to(table: &mut Table, owner: CreatureId, name: &str) {
    for (id, old) in kept_up(table, owner) {
        if old != *name && upkeep(&old) == upkeep(name) {
            end(table, id, &old, owner);
        }
    }
}

/// Plays a modifier by `use`. Those named are its foe or its recipients, as its kind has it.
pub fn take(
    table: &mut Table,
    entry: Entry,
    user: Option<CreatureId>,
    named: &[CreatureId],
    anyway: bool,
) -> Ruling {
    let name = entry.0;
    let (bearers, vs) = match (entry.1.taken, user, named) {
        (Some(Taken::AgainstFoe), Some(user), &[foe]) if foe != user => (vec![user], Some(foe)),
        (Some(Taken::AgainstFoe), ..) => {
            return refuse(format!("{} needs one foe, and its user with by=", name.spoken()));
        }
        (Some(Taken::OnItself), None, _) => {
            return named.iter().try_for_each(|&id| take(table, entry, Some(id), &[], anyway));
        }
        (Some(Taken::OnItself), Some(user), _) | (_, Some(user), []) => (vec![user], None),
        _ => (named.to_vec(), None),
    };
    let Some(&first) = bearers.first() else { return Ok(()) };
    let owner = user.or_else(|| presumed_owner(table, entry, first));
    let origin =
        Origin { level: level(table, name, owner, first)?, from: owner, vs, ..Origin::default() };
    owner.map_or(Ok(()), |id| spend(table, id, name, anyway))?;
    let entry = owner.map_or(entry, |id| as_owned(&table[id].sheet, entry));
    for id in bearers {
        match conditions::immunity(table, id, entry.0) {
            Some(to) => table.log(id, Fact::Immune { to }),
            None => bestow(table, id, entry, origin.clone(), None)?,
        }
    }
    Ok(())
}

/// As its turn begins: each rage or performance that it keeps up takes a round, or ends for want of one.
pub fn keep_up(table: &mut Table, owner: CreatureId) -> Ruling {
    break_off(table, owner);
    super::concentration::keep_up(table, owner);
    if table[owner].sheet.specials.iter().all(|it| it.daily.is_none()) {
        return Ok(());
    }
    for (id, name) in kept_up(table, owner) {
        let is_paid = agenda::is_done_this_round(&table.encounter, &table[owner], &name);
        match limit(&table[owner].sheet, &name) {
            Some(limit) if !is_paid && !limit.is_ready(&table[owner].status) => {
                end(table, id, &name, owner);
            }
            _ => pay(table, owner, &name, true)?,
        }
    }
    Ok(())
}

/// Ends the performance or the concentration of one who cannot act. A rage outlasts all but
/// unconsciousness.
pub fn break_off(table: &mut Table, owner: CreatureId) {
    super::concentration::review(table, owner);
    if table.figures(owner).can_act() {
        return;
    }
    for (id, name) in kept_up(table, owner) {
        if modifier(&name).is_none_or(|it| it.1.taken == Some(Taken::OnAllies)) {
            end(table, id, &name, owner);
        }
    }
}

/// Ends each rage or performance that it is under and that has no time set, since nobody keeps one
/// up for long.
pub fn wind_down(table: &mut Table, id: CreatureId) {
    conditions::end_those(table, id, |it| {
        it.until.is_none() && it.origin().source == it.name && has_upkeep(&it.name)
    });
}

/// Ends what lasts until a night's rest.
pub fn rest(table: &mut Table, id: CreatureId) {
    conditions::end_those(table, id, |it| modifier(&it.name).is_some_and(|it| it.1.until_rest));
    // One whom a spell kept on the ground at bedtime has got up since.
    if table.figures(id).can_act() {
        conditions::end_those(table, id, |it| {
            it.name == *"prone" && it.until.is_none() && it.part.is_none()
        });
    }
}

/// Each rage or performance of this owner's, with the creature that is under it.
fn kept_up(table: &Table, owner: CreatureId) -> Vec<(CreatureId, Slug)> {
    let is_kept = |it: &&Ongoing| is_owned_by(it, owner) && has_upkeep(&it.name);
    let all = table.encounter.creatures.iter().flat_map(|bearer| {
        bearer.status.ongoing.iter().filter(is_kept).map(|it| (bearer.id, it.name.clone()))
    });
    all.collect()
}

fn end(table: &mut Table, id: CreatureId, name: &Slug, owner: CreatureId) {
    conditions::end_those(table, id, |it| it.name == *name && is_owned_by(it, owner));
}

fn is_owned_by(ongoing: &Ongoing, owner: CreatureId) -> bool {
    ongoing.origin().from == Some(owner) && ongoing.origin().source == ongoing.name
}
