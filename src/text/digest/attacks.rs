//! A full attack in one sentence: `Troll attacks Ann: bite 9, claw misses, claw 7; 44 → 28 hp`.

use itertools::Itertools;

use super::Item;
use crate::model::{Event, Fact, Shift, Who};
use crate::text::log::{self, Sentence, Tone, say};

/// Gathers the attacks of one creature on another. All else that came of them follows, in order.
pub fn joined(items: Vec<Item>) -> Vec<Item> {
    let is_attack = |it: &Event| matches!(it.what, Fact::Attacked { .. });
    if items.iter().filter(|it| matches!(it, Item::One(event) if is_attack(event))).count() < 2 {
        return items;
    }
    let (mut all, mut run) = (Vec::new(), None);
    for item in items {
        let Item::One(event) = item else {
            all.push(item);
            continue;
        };
        match run.and_then(|index| all.get_mut(index)) {
            Some(Item::Attacks(events)) if belongs(event, events) => events.push(event),
            _ if is_attack(event) => {
                run = Some(all.len());
                all.push(Item::Attacks(vec![event]));
            }
            _ => all.push(item),
        }
    }
    all
}

fn belongs(event: &Event, run: &[&Event]) -> bool {
    let id = |who: &Option<Who>| who.as_ref().map(|it| it.id);
    let latest = run.iter().rfind(|it| matches!(it.what, Fact::Attacked { .. }));
    let has_hit = latest.is_some_and(|it| matches!(it.what, Fact::Attacked { hit: true, .. }));
    match event.what {
        Fact::Attacked { .. } => {
            (id(&event.who), id(&event.whom)) == (id(&run[0].who), id(&run[0].whom))
        }
        Fact::Threat { .. } => has_hit,
        Fact::Damaged { .. } => has_hit && id(&event.who) == id(&run[0].whom),
        _ => false,
    }
}

pub fn tell(events: &[&Event]) -> Sentence {
    let blows = events.chunk_by(|_, next| !matches!(next.what, Fact::Attacked { .. })).map(blow);
    let shifts = events.iter().filter_map(|it| damage(it)).map(|it| it.1);
    let hp = shifts.reduce(|first, last| Shift(first.0, last.1));
    let name = |who: &Option<Who>| who.as_ref().map_or("Somebody", |it| &it.name).to_owned();
    let (who, whom) = (name(&events[0].who), name(&events[0].whom));
    let told = format!("{who} attacks {whom}: {}", blows.format(", "));
    match hp {
        Some(hp) => say!(Tone::Harm, "{told}; {} hp", log::shift(hp)),
        None => say!(Tone::Plain, "{told}"),
    }
}

/// One attack, from its roll on: `bite 9`, `claw critical 19`, `wing misses`.
fn blow(events: &[&Event]) -> String {
    let Fact::Attacked { weapon, hit, .. } = &events[0].what else { return String::new() };
    let is_critical = events.iter().any(|it| matches!(it.what, Fact::Threat { .. }));
    let dealt =
        events.iter().filter_map(|it| damage(it)).map(|it| it.0).reduce(i32::saturating_add);
    let result = dealt.map_or(if *hit { "hits" } else { "misses" }.into(), |it| it.to_string());
    itertools::chain!(weapon.as_deref(), is_critical.then_some("critical"), [&*result]).join(" ")
}

fn damage(event: &Event) -> Option<(i32, Shift)> {
    if let Fact::Damaged { amount, hp, .. } = event.what { Some((amount, hp)) } else { None }
}
