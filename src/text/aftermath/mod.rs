//! What a fight has left: who is hurt, what the party spent, and what the beaten foes carry.

mod gear;
mod spent;

use itertools::Itertools;

use super::{bracketed, summary};
use crate::model::{Creature, Encounter, Event};
use crate::rules::engine::catalog::Category;
use crate::rules::figures::Figures;
use gear::gear;
use spent::spent;

/// No list names more than so many creatures.
const MOST_NAMED: usize = 12;

/// Each line has a label. `steps` are the fight's, oldest first.
pub fn lines(encounter: &Encounter, steps: &[Vec<Event>]) -> Vec<(&'static str, String)> {
    let or = |text: String, none: &str| if text.is_empty() { none.into() } else { text };
    let mut lines =
        vec![("Hurt", or(hurt(encounter), "nobody")), ("Spent", or(spent(steps), "nothing"))];
    let labels = ["Gear"].into_iter().chain(std::iter::repeat(""));
    lines.extend(labels.zip(gear(encounter, steps)));
    lines
}

fn some_of(mut all: impl Iterator<Item = String>) -> Vec<String> {
    let mut named = all.by_ref().take(MOST_NAMED).collect_vec();
    named.extend(Some(all.count()).filter(|&it| it > 0).map(|it| format!("and {it} more")));
    named
}

/// `Olivia 23/44 (bleed, wound) · Wren 14/27`.
fn hurt(encounter: &Encounter) -> String {
    let told = |creature: &Creature| {
        let figures = Figures::of(creature, &encounter.rules);
        let status = &creature.status;
        let is_hurt = figures.is_hurt()
            || figures.is_bleeding()
            || creature.is_wounded()
            || status.dead
            || status.is_weakened()
            || !status.afflictions.is_empty();
        let hp = format!("{} {}/{}", creature.name(), figures.hp(), figures.max_hp().value());
        let weakened = status.is_weakened().then(|| "weakened".into());
        let badges = summary::badges(encounter, &figures).into_iter();
        let harms = badges.filter(|it| !is_help(it)).chain(weakened).collect_vec();
        let is_bespelled = harms.iter().any(|it| Category::Spell.has(it));
        (is_hurt || is_bespelled).then(|| bracketed(hp, harms))
    };
    some_of(encounter.creatures.iter().filter(|it| it.in_party()).filter_map(told)).join(" · ")
}

/// Whether a word of status is a buff, or a spell that its caster keeps going.
fn is_help(word: &str) -> bool {
    let is_kind = Category::Spell.get(word).is_some_and(|it| it.1.harmless || it.1.lingers);
    is_kind
        || Category::Modifier.has(word)
        || Category::Aftermath.get(word).is_some_and(|it| it.1.harmless)
}
