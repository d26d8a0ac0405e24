//! A creature in a few words: what the screen and `show` both say of it.

use itertools::Itertools;
use strum::VariantArray;

pub use super::status::{StatusLine, conditions, status_lines, until};
use super::{bracketed, led};
use super::{capitalized, effects, systems};
use crate::model::{
    AfflictionKind, Duration, Encounter, Lasting, Ruleset, Sheet, Skill, State, Trigger,
};
use crate::rules::combat::timers;
use crate::rules::engine::catalog::{self, Category};
use crate::rules::figures::Figures;

pub fn skill_name(skill: Skill) -> String {
    let word = |word| if word == "of" { "of".into() } else { capitalized(word) };
    <&str>::from(skill).split('-').map(word).join(" ")
}

/// What a condition or a modifier does, in one line.
pub fn definition(definition: &catalog::Definition) -> String {
    let is_rolled = |it: &Lasting| matches!(it, Lasting::When(Trigger::TurnBegins, _));
    let each_turn = definition.effects.iter().any(is_rolled);
    let each_turn = each_turn.then(|| "rolled at the start of each turn".to_owned());
    definition.effects.iter().filter_map(effects::standing).chain(each_turn).join("; ")
}

/// A time left, rounded up to the unit that a GM would count it in.
pub fn left(time: Duration) -> String {
    let units = [(Duration::DAY, "d"), (Duration::HOUR, "h"), (Duration::MINUTE, "min")];
    // Rounding 100 minutes up to 2 hours would mislead, so a few of a unit must be whole ones.
    let suits = |unit: Duration| {
        let count = time.covering(unit);
        let is_whole = unit.times(count) == time && (count > 1 || unit > Duration::MINUTE);
        time > unit.times(3) || (count > 0 && is_whole)
    };
    let unit = units.into_iter().find(|it| suits(it.0));
    let (unit, letters) = unit.unwrap_or((Duration::ROUND, "rd"));
    format!("{} {letters}", time.covering(unit))
}

/// What is wrong with it, the most urgent first, in a word or two each.
pub fn badges(encounter: &Encounter, figures: &Figures) -> Vec<String> {
    let status = &figures.creature.status;
    if status.dead {
        return vec![State::Dead.to_string()];
    }
    let state = Some(figures.state())
        .filter(|&state| state != State::Ok && !figures.is("shock") || state == State::Dying);
    let unaware = status.turn.surprised && encounter.fight.is_none_or(|fight| fight.surprise);
    let words = [
        timers::dies_in(encounter, status).map(|rounds| format!("dies {rounds}")),
        state.map(|state| state.to_string()),
        status.out.map(|out| out.to_string()),
        status.turn.waiting.map(|waiting| waiting.to_string()),
        figures.is("shock").then(|| "shock".into()),
        figures.is_bleeding().then(|| "bleed".into()),
        unaware.then(|| "unaware".into()),
    ];
    let named =
        figures.conditions().filter(|&name| !matches!(&**name, "shock" | "bleed" | "flat-footed"));
    // A spell or a modifier of the GM's is more often a help than a harm.
    let (conditions, modifiers): (Vec<_>, Vec<_>) =
        named.partition(|name| Category::Condition.has(name) || Category::Aftermath.has(name));
    let afflicted =
        AfflictionKind::VARIANTS.iter().filter(|&&it| !figures.creature.afflictions(it).is_empty());
    let last = [
        (!status.prosthetics.is_empty(), "prosthetic"),
        (is_tended(encounter, figures), "tended"),
        (figures.is("flat-footed"), "flat"),
    ];
    let last = last.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned());
    let own = systems::ALL.iter().find_map(|it| it.badge(figures));
    let is_wounded = own.is_none() && figures.creature.is_wounded();
    let [doomed, state, others @ ..] = words;
    [doomed, state, own]
        .into_iter()
        .chain(others)
        .flatten()
        .chain(conditions.into_iter().map(ToString::to_string))
        .chain(afflicted.map(ToString::to_string))
        .chain(status.hidden.then(|| "hidden".into()))
        .chain(is_wounded.then(|| "wound".into()))
        .chain(modifiers.into_iter().map(ToString::to_string))
        .chain(last)
        .unique()
        .collect()
}

/// Long-term care stays arranged, but is worth a word only while it has something to heal.
pub(super) fn is_tended(encounter: &Encounter, figures: &Figures) -> bool {
    let status = &figures.creature.status;
    let is_hurt =
        figures.creature.is_wounded() || status.is_weakened() || status.hp < figures.whole_hp();
    status.tending.is_some() && encounter.fight.is_none() && is_hurt
}

/// `Large humanoid (giant)`.
pub fn kind(sheet: &Sheet) -> String {
    let creature_type = led(" ", sheet.creature_type.as_ref().map(|it| it.spoken()));
    bracketed(
        capitalized(sheet.size.into()) + &creature_type,
        sheet.subtypes.iter().map(|it| it.to_string()),
    )
}

/// The figures of a critical that a player gives, with an example.
pub fn announced_critical(rules: &Ruleset) -> String {
    match (rules.criticals().multiplies(), rules.criticals().weapon_kinds()) {
        (false, _) => "attack total, then normal damage, not multiplied: 20 7s".into(),
        (true, []) => "attack total, then final damage: 27 17s".into(),
        (true, kinds) => format!("total, then final damage: 27 17s · {}", kinds.join(" · ")),
    }
}

/// `Round 3`, `Surprise Round`, or nothing between fights.
pub fn round(encounter: &Encounter) -> Option<String> {
    encounter.fight.map(|fight| {
        if fight.surprise { "Surprise Round".into() } else { format!("Round {}", fight.round) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_left_is_not_rounded_far() {
        let rounds = [10, 20, 23, 31, 600, 1000, 2000, 14_400, 21_600];
        let told = rounds.map(|it| left(Duration::ROUND.times(it))).join(", ");
        assert_eq!(told, "10 rd, 2 min, 23 rd, 4 min, 1 h, 100 min, 4 h, 1 d, 36 h");
    }
}
