//! Spells that last while their caster concentrates.
//!
//! The caster is under the condition `concentrating`. Its choice is the spell, its DC is 10 and the
//! spell's level, and its points are the rounds by which the spell outlasts it. It ends at the same
//! moment as what the spell has left on anyone, which is how those are found.

use itertools::Itertools;

use super::{distractions, spell_lists};
use crate::dice::LARGEST_FIGURE;
use crate::model::{CreatureId, Fact, Label, Moment, Ongoing, Origin, Slug, Span};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::{conditions, timers};
use crate::rules::engine::catalog::{Category, Concentration};
use crate::rules::engine::{Ruling, Table};

const CONCENTRATING: &str = "concentrating";

fn is_mark(ongoing: &Ongoing) -> bool {
    ongoing.name == *CONCENTRATING
}

fn mark_on(table: &Table, id: CreatureId) -> Option<Ongoing> {
    table[id].status.ongoing.iter().find(|it| is_mark(it)).cloned()
}

/// Whether this is something that the concentration behind `mark` keeps going.
fn is_kept(ongoing: &Ongoing, mark: &Origin, until: Option<Moment>) -> bool {
    let Origin { source, from, .. } = ongoing.origin();
    (Some(source), *from, ongoing.until) == (mark.choice.as_ref(), mark.from, until)
}

fn bearers(table: &Table, mark: &Origin, until: Option<Moment>) -> Vec<CreatureId> {
    let all = table.encounter.creatures.iter();
    let all = all.filter(|it| it.status.ongoing.iter().any(|it| is_kept(it, mark, until)));
    all.map(|it| it.id).collect_vec()
}

/// Its caster goes on concentrating on the spell of `cause`, if that needs it and has taken hold.
pub(super) fn begin(table: &mut Table, id: CreatureId, spell_level: i32, cause: &Cause) -> Ruling {
    let Some(kind) = cause.rules().concentration else { return Ok(()) };
    stop(table, id);
    let time = effects::time(table, id, &Span::Remainder, Label::Duration, cause)?;
    let outlasts = time.filter(|_| kind == Concentration::First);
    let rounds = outlasts.map_or(0, |it| it.covering(table.encounter.rules.round()));
    let origin = Origin {
        source: CONCENTRATING.into(),
        choice: Some(cause.name.clone()),
        from: Some(id),
        level: cause.origin.level,
        dc: 10 + spell_level,
        points: rounds.min(LARGEST_FIGURE as u64) as i32,
        ..Origin::default()
    };
    let until = time.map(|it| timers::after(&table.encounter, it));
    if !bearers(table, &origin, until).is_empty() {
        let named = cause.ongoing(&CONCENTRATING.into(), &table.encounter);
        let mark = Ongoing { origin: Some(origin.into()), until, ..named };
        table.log(id, Fact::Gained { name: mark.name.clone(), time: None, secret: mark.secret });
        table.status(id).ongoing.push(mark);
        keep_up(table, id);
    }
    Ok(())
}

/// Has what the concentration keeps going, and the concentration itself, end so many rounds from now.
fn retime(table: &mut Table, id: CreatureId, mark: &Origin, until: Option<Moment>, rounds: i32) {
    let end = timers::after(&table.encounter, table.encounter.rules.round().several(rounds));
    for bearer in bearers(table, mark, until).into_iter().chain([id]) {
        let all = table.status(bearer).ongoing.iter_mut();
        all.filter(|it| it.origin() == mark || is_kept(it, mark, until))
            .for_each(|it| it.until = Some(end));
    }
}

/// On each of its caster's turns, a spell that outlasts concentration has all of its time ahead again.
/// Between fights nobody takes turns, so a wait lets that time run.
pub(super) fn keep_up(table: &mut Table, id: CreatureId) {
    let mark = mark_on(table, id).filter(|_| table.encounter.fight.is_some());
    if let Some(mark) = mark.filter(|it| it.origin().points > 0) {
        // A timer of one round would run out just before the turn that renews it.
        retime(table, id, mark.origin(), mark.until, mark.origin().points.max(2));
    }
}

/// Plays [`Instant::StopConcentrating`](crate::model::Instant::StopConcentrating), for a concentration that has ended.
pub fn let_go(table: &mut Table, id: CreatureId, mark: &Origin, until: Option<Moment>) {
    if until.is_some_and(|it| it.clock <= table.encounter.clock) && mark.points > 0 {
        // The spell is running out at this same moment.
        return;
    }
    if mark.points > 0 {
        return retime(table, id, mark, until, mark.points);
    }
    for bearer in bearers(table, mark, until) {
        conditions::end_those(table, bearer, |it| is_kept(it, mark, until));
    }
}

/// It stops at once, without waiting for the end of the command as a cleared condition does.
pub(super) fn stop(table: &mut Table, id: CreatureId) {
    let Some(mark) = mark_on(table, id) else { return };
    table.status(id).ongoing.retain(|it| !is_mark(it));
    if !bearers(table, mark.origin(), mark.until).is_empty() {
        table.log(id, Fact::Ended { name: mark.name.clone(), secret: mark.secret });
        let_go(table, id, mark.origin(), mark.until);
    }
}

/// Stops one who is in no state to go on, or whose spell has ended in some other way.
pub fn review(table: &mut Table, id: CreatureId) {
    let Some(mark) = mark_on(table, id) else { return };
    let entry = Category::Aftermath.get(CONCENTRATING);
    let is_able = entry.is_none_or(|it| table.figures(id).can_use(it.1, None));
    if !is_able || bearers(table, mark.origin(), mark.until).is_empty() {
        stop(table, id);
    }
}

/// Plays [`Instant::Concentrate`](crate::model::Instant::Concentrate).
pub fn test(table: &mut Table, id: CreatureId, damage: i32) -> Ruling {
    review(table, id);
    // The odds of a blow do not rest on what becomes of its target's spell.
    let Some(mark) = mark_on(table, id).filter(|_| table.weighing.is_none()) else { return Ok(()) };
    let Origin { choice, level, dc, .. } = mark.origin();
    let (spell, sheet) = (choice.clone().unwrap_or(Slug::EMPTY), table[id].sheet.clone());
    let ways = spell_lists::ways(&sheet, &spell);
    if !distractions::withstands(table, id, (&spell, ways.first(), *level), "hurt", dc + damage)? {
        stop(table, id);
    }
    Ok(())
}
