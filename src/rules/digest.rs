//! The log of a long wait: a few lines for each creature, however long it was.

use std::collections::HashMap;

use itertools::Itertools;

use super::Table;
use super::figures::Figures;
use crate::model::{
    CreatureId, Encounter, Event, Fact, OldSchoolFact, OpposedFact, Shift, VitalityFact,
};

/// What has happened to each creature so far, each thing once.
#[derive(Default)]
pub struct Digest(HashMap<Option<CreatureId>, Vec<Event>>);

impl Digest {
    /// Of a thing that happens again and again, the last time stands.
    pub fn note(&mut self, mut event: Event) {
        if is_routine(&event.what) {
            return;
        }
        let kept = self.0.entry(event.who.as_ref().map(|who| who.id)).or_default();
        kept.retain(|earlier| {
            earlier.whom != event.whom || !absorb(&mut event.what, &earlier.what)
        });
        kept.push(event);
    }

    fn take(&mut self, id: Option<CreatureId>) -> Vec<Event> {
        self.0.remove(&id).unwrap_or_default()
    }
}

/// Round-by-round detail, which the net change sums up.
fn is_routine(fact: &Fact) -> bool {
    use Fact::*;
    matches!(
        fact,
        Bled { .. }
            | Healed { .. }
            | Damaged { .. }
            | Checked { .. }
            | AbilityDamage { .. }
            | Vitality(VitalityFact::WoundPoints(_) | VitalityFact::Hindered { .. })
    )
}

/// Makes `fact` tell of an `earlier` one too, and says whether it can.
fn absorb(fact: &mut Fact, earlier: &Fact) -> bool {
    let (now, then) = match (fact, earlier) {
        (
            Fact::Opposed(OpposedFact::Part { part, hp }),
            Fact::Opposed(OpposedFact::Part { part: same, hp: then }),
        ) if part == same => (hp, then),
        (
            Fact::OldSchool(OldSchoolFact::Herbs(now)),
            Fact::OldSchool(OldSchoolFact::Herbs(then)),
        )
        | (Fact::TempHp(now), Fact::TempHp(then)) => (now, then),
        (Fact::Gained { name, .. }, Fact::Gained { name: same, .. }) => return name == same,
        (fact, earlier) => return fact == earlier,
    };
    now.0 = then.0;
    true
}

/// Logs what happened to each creature since `before`, its net change, and the state it ends in.
pub fn write(table: &mut Table, before: &Encounter, mut digest: Digest) {
    table.events.extend(digest.take(None));
    // The party comes last, where a short log still shows it.
    for was in before.creatures.iter().sorted_by_key(|it| it.in_party()) {
        let id = was.id;
        table.events.extend(digest.take(Some(id)));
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
        table.log_state(id);
    }
}
