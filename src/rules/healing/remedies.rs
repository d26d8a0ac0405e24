//! Makes a [`Remedy`] happen.

use itertools::Itertools;

use super::difficulty::is_fracture;
use super::{afflictions, care, cures, note, prosthetics, scars};
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{CreatureId, Duration, Healer, Label, Nursing, Ongoing, Remedy, Slug};
use crate::rules::choices;
use crate::rules::effects::{self, Cause};
use crate::rules::pathfinder::{conditions, health};
use crate::rules::{Ruling, Table, catalog};

pub fn apply(table: &mut Table, id: CreatureId, remedy: &Remedy, cause: &Cause) -> Ruling {
    match remedy {
        Remedy::Cure(usual, closing) => cures::cure(table, id, usual, closing, cause)?,
        Remedy::Restore(amount) => {
            let amount = cures::roll(table, id, amount, cause)?;
            health::heal(table, id, amount, Healer::Care);
        }
        Remedy::Borrow(dice, span, debt) => {
            let amount = table.roll(Some(id), Label::Healing, dice)?;
            health::heal(table, id, amount, Healer::Care);
            let time = effects::time(table, id, span, cause)?;
            // An earlier debt still falls due.
            let owed = table[id]
                .status
                .ongoing
                .iter()
                .filter(|it| it.name == *debt)
                .cloned()
                .collect_vec();
            conditions::impose_several(table, id, debt, amount.unsigned_abs() as usize, time);
            table.status(id).ongoing.extend(owed);
        }
        Remedy::Soothe(dice) => {
            let amount = or_all(table, id, dice.as_ref())?;
            let nonlethal = (table[id].status.nonlethal - amount).max(0);
            table.status(id).nonlethal = nonlethal;
            note(table, id, Nursing::Soothed { nonlethal });
            health::settle(table, id);
        }
        Remedy::Temporary(amount, time) => {
            health::grant_temp_hp(table, id, *amount, Some(Slug::new(&cause.name)), Some(*time));
        }
        Remedy::Knit(amount) => {
            let wound = cures::needed(table, id, cause, |_| true)?;
            let amount = cures::roll(table, id, amount, cause)?;
            cures::knit(table, id, &wound.part, amount)?;
        }
        Remedy::KnitBone(amount) => {
            let wound = cures::needed(table, id, cause, is_fracture)?;
            let amount = amount.as_ref().map(|it| cures::roll(table, id, it, cause)).transpose()?;
            cures::knit(table, id, &wound.part, amount.unwrap_or(wound.blow))?;
        }
        Remedy::Hasten => {
            let part =
                cures::needed(table, id, cause, |it| it.heals.is_some() && !it.care.hastened)?.part;
            table.status(id).wound_mut(&part).into_iter().for_each(|it| it.care.hastened = true);
            care::shorten(table, id, &part, |left| Duration(left.0 / 2));
        }
        Remedy::Scarless => {
            let part = cures::needed(table, id, cause, |it| !it.care.scarless)?.part;
            table.status(id).wound_mut(&part).into_iter().for_each(|it| it.care.scarless = true);
        }
        Remedy::FadeScars => {
            scars::fade(table, id, (cause.caster_level / 2).try_into().unwrap_or(u8::MAX))
        }
        Remedy::Reattach => prosthetics::reattach(table, id, cause.part.as_ref())?,
        Remedy::Regrow => {
            choices::health::regrow(table, id);
            prosthetics::regrow(table, id)?
        }
        Remedy::Lift(names) => names.iter().for_each(|name| _ = conditions::lift(table, id, name)),
        Remedy::Refresh => {
            if conditions::lift(table, id, "exhausted") {
                conditions::impose(table, id, Ongoing::named(Slug::new("fatigued")), None);
            } else {
                conditions::lift(table, id, "fatigued");
            }
        }
        Remedy::Strengthen(dice) => {
            let count = if dice.is_some() { 1 } else { usize::MAX };
            restore_abilities(table, id, count, dice.as_ref(), false)?;
        }
        Remedy::Undrain(count) => {
            restore_abilities(table, id, (*count).into(), None, true)?;
            if table[id].status.negative_levels > 0 {
                health::drain_levels(table, id, -LARGEST_FIGURE)?;
            }
        }
        Remedy::Purge(kind) => afflictions::purge(table, id, *kind, None)?,
        Remedy::Dispel(kind) => afflictions::purge(table, id, *kind, Some(cause))?,
        Remedy::Infect(name) => {
            if let Some(malady) = afflictions::MALADIES.get(name) {
                afflictions::infect(table, id, name, malady.clone())?;
            }
        }
        Remedy::Cast(spell, level) => {
            // An item's magic is its own: whoever hands it over adds nothing.
            let cause = Cause { caster_level: *level, foe: None, ..cause.clone() };
            effects::happen(
                table,
                id,
                catalog::SPELLS.get(spell).into_iter().flat_map(|it| &it.used),
                &cause,
            )?;
        }
    }
    Ok(())
}

fn or_all(table: &mut Table, id: CreatureId, dice: Option<&Dice>) -> Ruling<i32> {
    dice.map_or(Ok(LARGEST_FIGURE), |dice| table.roll(Some(id), Label::Healing, dice))
}

/// Restores the `count` abilities that have lost the most.
fn restore_abilities(
    table: &mut Table,
    id: CreatureId,
    count: usize,
    dice: Option<&Dice>,
    drain: bool,
) -> Ruling {
    let status = &table[id].status;
    let lost = if drain { &status.ability_drain } else { &status.ability_damage };
    for (ability, _) in lost.clone().into_iter().sorted_by_key(|(_, points)| -points).take(count) {
        let amount = or_all(table, id, dice)?;
        health::weaken(table, id, ability, -amount, drain)?;
    }
    Ok(())
}
