//! A gaze is met by each of its owner's foes as that one's turn begins.

use super::Deed;
use crate::model::{Creature, CreatureId, Encounter, Special, Ward};
use crate::rules::combat::powers::Power;
use crate::rules::combat::{agenda, turns};
use crate::rules::figures::Figures;

/// The gazes that the creature has yet to meet in this round, each with its owner.
pub fn facing(encounter: &Encounter, victim: &Creature) -> Vec<(CreatureId, Deed)> {
    let is_facing = |it: &Creature, unless: &str| {
        let figures = Figures::of(it, &encounter.rules);
        turns::takes_turns(it)
            && figures.is_conscious()
            && !figures.is_absent()
            && !figures.is(unless)
    };
    let owners = encounter.creatures.gazers().filter(|it| it.status.side != victim.status.side);
    // It is the victim who has to see. The owner only has to be seen.
    let owners = owners.filter(|it| {
        !it.status.hidden && is_facing(it, "invisible") && is_facing(victim, "blinded")
    });
    let gazes = owners.flat_map(|owner| {
        let is_to_come = move |gaze: &&Special| {
            let is_warded = |it: &Ward| it.from == owner.id && it.name == gaze.name;
            let (power, figures) = (Power::of_special(gaze), Figures::of(victim, &encounter.rules));
            power.is_played()
                && figures.immunity_among(power.figures.tags.iter()).is_none()
                && gaze.condition.as_ref().is_none_or(|it| !figures.is(it))
                && !victim.status.wards.iter().any(is_warded)
                && !agenda::is_done_this_round(
                    encounter,
                    victim,
                    &agenda::meeting(&gaze.name, owner.id),
                )
        };
        owner
            .sheet
            .specials
            .iter()
            .filter(|it| it.is_gaze())
            .filter(is_to_come)
            .map(|it| (owner.id, Deed::Special(it.name.clone())))
    });
    gazes.collect()
}
