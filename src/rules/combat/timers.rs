//! When timed things are due, and what happens when they are.

use std::collections::HashMap;

use itertools::Itertools;

use super::effects::{self, Cause};
use super::{afflictions, deferred, health, summons};
use crate::model::{
    Clock, CreatureId, Duration, Encounter, Fact, Instant, Lasting, Moment, Ongoing, PlaceId,
    Ruleset, Shift, Slug, Status,
};
use crate::rules::engine::catalog::{self, Definition};
use crate::rules::engine::{Ruling, Table};

/// The moment this long from now. In a fight it belongs to the present place in the order.
pub fn after(encounter: &Encounter, time: Duration) -> Moment {
    Moment { clock: encounter.clock + time, place: encounter.fight.map(|fight| fight.place) }
}

/// The time until a moment, counting a round for each time that its place has still to come.
pub fn until(encounter: &Encounter, moment: Moment) -> Duration {
    let position = |place| encounter.position_of(place);
    let here = encounter.fight.and_then(|fight| position(fight.place));
    let later = moment.place.and_then(position) > here;
    let left = (moment.clock + encounter.rules.round().times(later.into())) - encounter.clock;
    left.max(encounter.rules.round())
}

/// Rounds until the creature's most urgent wound kills it.
pub fn dies_in(encounter: &Encounter, status: &Status) -> Option<u64> {
    let deaths = status.wounds.iter().filter_map(|wound| wound.kills);
    deaths.map(|moment| until(encounter, moment).covering(encounter.rules.round())).min()
}

pub fn is_due(moment: Moment, clock: Clock, place: Option<PlaceId>) -> bool {
    let reached = moment.place.is_none() || moment.place == place;
    moment.clock < clock || (moment.clock == clock && reached)
}

/// Who has something due at each place, found in one pass however many places a turn skips.
#[derive(Default)]
pub struct Due {
    at_once: Vec<CreatureId>,
    by_place: HashMap<PlaceId, Vec<CreatureId>>,
}

impl Due {
    pub fn this_round(encounter: &Encounter) -> Self {
        let (mut due, now) = (Self::default(), encounter.clock);
        for creature in encounter.creatures.due_by(now) {
            for moment in creature.status.pending().filter(|it| it.clock <= now) {
                match moment.place.filter(|_| moment.clock == now) {
                    Some(place) => due.by_place.entry(place).or_default().push(creature.id),
                    None => due.at_once.push(creature.id),
                }
            }
        }
        due
    }

    /// Those to [`fire`] as the round reaches this place.
    pub fn take(&mut self, place: PlaceId) -> Vec<CreatureId> {
        let here = self.by_place.remove(&place).unwrap_or_default();
        self.at_once.drain(..).merge(here).dedup().collect()
    }
}

/// Ends, kills and closes whatever of the creature's is due just before `place`.
pub fn fire(table: &mut Table, id: CreatureId, place: Option<PlaceId>) -> Ruling {
    let clock = table.encounter.clock;
    let due = |moment: Option<Moment>| moment.is_some_and(|moment| is_due(moment, clock, place));
    if !table[id].status.pending().any(|moment| due(Some(moment))) {
        return Ok(());
    }
    let status = table.status(id);
    let ended: Vec<_> = status.ongoing.extract_if(.., |ongoing| due(ongoing.until)).collect();
    let before = status.temp_hp();
    status.temp_hp.retain(|pool| !due(pool.until));
    let temp_hp = Shift(before, status.temp_hp());
    status.wards.retain(|ward| !due(Some(ward.until)));
    let is_dismissed = due(status.summoned.map(|it| it.until));
    let is_dead = status.dead;
    let back = status.spent.extract_if(.., |spent| due(Some(spent.back)));
    for spent in back.filter(|it| it.recharge && !is_dead).collect_vec() {
        table.log(id, Fact::Recharged { name: spent.name });
    }
    if is_dismissed {
        summons::vanish(table, id);
    }
    for ongoing in ended {
        let fact = Fact::Ended { name: ongoing.name.clone(), secret: ongoing.secret };
        let is_news = table.events.last().is_none_or(|last| {
            last.what != fact || last.who.as_ref().is_none_or(|who| who.id != id)
        });
        if is_news && catalog::is_listed(&ongoing.name) && !renews_itself(&ongoing.name) {
            table.log(id, fact);
        }
        let has_ends = ongoing.effects.is_none() && !ongoing.origin().lingers;
        if let Some((_, definition)) = catalog::ongoing(&ongoing.name).filter(|_| has_ends) {
            run_out(table, id, &ongoing, definition)?;
        }
        deferred::ended(table, id, &ongoing)?;
    }
    if temp_hp.0 != temp_hp.1 {
        table.log(id, Fact::TempHp(temp_hp));
    }
    Ruleset::HARMS.iter().try_for_each(|harm| harm.fire(table, id, place))?;
    afflictions::strike(table, id, |moment| due(Some(moment)))?;
    health::settle(table, id);
    Ok(())
}

/// Whether its time is only the wait until it next does something, as a weeping wound's is.
fn renews_itself(name: &Slug) -> bool {
    let renews = |it: &Instant| matches!(it, Instant::For(_, again) if again == name);
    catalog::ongoing(name).is_some_and(|it| it.1.ends.iter().any(renews))
}

/// What a condition does when its time is up. One that renews itself is as old as it was.
fn run_out(
    table: &mut Table,
    id: CreatureId,
    ongoing: &Ongoing,
    definition: &Definition,
) -> Ruling {
    for effect in &definition.effects {
        if let Lasting::Unhealed(ability, points) = *effect
            && table[id].status.ability_damage.contains_key(&ability)
        {
            health::weaken(table, id, ability, -points, false)?;
        }
    }
    let known = table[id].status.ongoing.len();
    let cause = Cause { until: None, ..Cause::default().under(&table.encounter, ongoing) };
    effects::happen(table, id, &definition.ends, &cause)?;
    let renewed =
        table.status(id).ongoing.iter_mut().skip(known).filter(|it| it.name == ongoing.name);
    renewed.flat_map(|it| &mut it.origin).for_each(|it| it.began = ongoing.origin().began);
    Ok(())
}
