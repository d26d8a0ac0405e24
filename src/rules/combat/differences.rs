//! Logs how the encounter differs from the one that the command found, without saying why.

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

use super::conditions::is_secret;
use crate::model::{Ability, Event, Fact, Shift, Who};
use crate::rules::engine::Table;
use crate::rules::figures::Figures;

pub fn log(table: &mut Table) {
    let (before, now) = (table.before(), table.encounter.clone());
    for pair in now.creatures.since(&before.creatures) {
        let facts = match pair {
            Left(_) => vec![Fact::Left],
            Right(new) => vec![Fact::Joined { hp: new.status.hp }],
            Both(was, is) => {
                between(&Figures::of(was, &before.rules), &Figures::of(is, &now.rules))
            }
        };
        let who = Some(Who::from(&**pair.into_right()));
        table.events.extend(facts.into_iter().map(|what| Event {
            who: who.clone(),
            whom: None,
            what,
        }));
    }
    let turn = |it: &crate::model::Encounter| it.fight.map(|fight| (fight.round, fight.active));
    if let Some((round, active)) = turn(&now).filter(|&it| Some(it) != turn(before)) {
        table.log(active, Fact::TurnStands { round });
    } else if now.clock != before.clock {
        table.announce(Fact::ClockStands(now.clock));
    }
}

/// How its hit points and its abilities have moved.
pub fn in_figures(was: &Figures, is: &Figures) -> Vec<Fact> {
    let mut facts = Vec::from_iter(shift(was.hp(), is.hp()).map(|hp| Fact::Recovered { hp }));
    for (&ability, drain) in
        <Ability as strum::VariantArray>::VARIANTS.iter().cartesian_product([false, true])
    {
        let [before, after] = [&was.creature.status, &is.creature.status].map(|it| {
            let lost = if drain { &it.ability_drain } else { &it.ability_damage };
            lost.get(&ability).copied().unwrap_or(0)
        });
        facts.extend(shift(before, after).map(|total| Fact::AbilityDamage {
            ability,
            drain,
            total,
        }));
    }
    facts
}

fn shift(before: i32, after: i32) -> Option<Shift> {
    (before != after).then_some(Shift(before, after))
}

pub fn between(was: &Figures, is: &Figures) -> Vec<Fact> {
    let (then, now, mut facts) = (&was.creature.status, &is.creature.status, in_figures(was, is));
    facts.extend(shift(then.temp_hp(), now.temp_hp()).map(Fact::TempHp));
    facts.extend(shift(then.nonlethal, now.nonlethal).map(Fact::NonlethalStands));
    facts.extend(shift(then.negative_levels, now.negative_levels).map(Fact::NegativeLevels));
    let places =
        |it: &Figures| it.creature.injuries().map(|it| it.0.clone()).unique().collect_vec();
    let (before, after) = (places(was), places(is));
    facts.extend(
        before.iter().filter(|it| !after.contains(it)).cloned().map(|part| Fact::Mended { part }),
    );
    facts.extend(
        after.iter().filter(|it| !before.contains(it)).cloned().map(|part| Fact::Injured { part }),
    );
    if was.bleed_rate() != is.bleed_rate() {
        facts.push(is.bleed_rate().map_or(Fact::BleedingStopped, Fact::Bleeds));
    }
    let only = |one: &Figures, other: &Figures| {
        let names =
            one.conditions().filter(|name| *name != "bleed" && !other.conditions().contains(name));
        names.unique().cloned().collect_vec()
    };
    for name in only(was, is) {
        facts.push(Fact::Ended { secret: is_secret(&then.ongoing, &name), name });
    }
    for name in only(is, was) {
        facts.push(Fact::Gained { secret: is_secret(&now.ongoing, &name), name, time: None });
    }
    facts.extend((was.state() != is.state()).then_some(Fact::Became(is.state())));
    facts
}
