//! The log of a long wait: a few lines for each creature, however long it was.

use itertools::Itertools;

use super::Table;
use super::figures::Figures;
use crate::model::{Encounter, Event, Fact, Shift, VitalityFact};

/// Logs what happened to each creature since `before`, each thing once, and then its net change.
pub fn write(table: &mut Table, before: &Encounter, events: Vec<Event>) {
    let mut by_creature =
        events.into_iter().into_group_map_by(|it| it.who.as_ref().map(|who| who.id));
    table.events.extend(distinct(by_creature.remove(&None).unwrap_or_default()));
    for was in before.creatures.iter() {
        let id = was.id;
        table.events.extend(distinct(by_creature.remove(&Some(id)).unwrap_or_default()));
        let hp = Shift(Figures::of(was, &before.rules).hp(), table.figures(id).hp());
        if hp.0 != hp.1 {
            table.log(id, Fact::Recovered { hp });
        }
        let points = Shift(was.status.toll.wound_points, table[id].status.toll.wound_points);
        if points.0 != points.1 {
            table.log(id, Fact::Vitality(VitalityFact::WoundPoints(points)));
        }
        let (then, now) = (&was.status.ability_damage, table[id].status.ability_damage.clone());
        for &ability in then.keys().merge(now.keys()).dedup() {
            let [then, now] = [then, &now].map(|it| it.get(&ability).copied().unwrap_or(0));
            if then != now {
                table.log(
                    id,
                    Fact::AbilityDamage { ability, drain: false, total: Shift(then, now) },
                );
            }
        }
    }
}

/// Of a thing that happened again and again, the last time stands.
fn distinct(events: Vec<Event>) -> impl Iterator<Item = Event> {
    let mut kept = Vec::new();
    for event in events.into_iter().rev() {
        if !kept.contains(&event) {
            kept.push(event);
        }
    }
    kept.into_iter().rev()
}
