//! One way to put each kind of harm right, whichever rule system dealt it.

use itertools::Itertools;

use super::effects::Cause;
use super::health;
use crate::model::{
    Ability, Amount, Creature, CreatureId, Duration, Fact, Mending, Nursing, PlaceId, Ruleset,
    Slug, Status,
};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::{Extent, HarmFigures};

/// What can be done to one system's record of a creature. As with [`HarmFigures`], every system
/// is asked, in force or not. Those that return `bool` say whether they found anything to do.
pub trait HarmRules: HarmFigures {
    /// Stops its bleeding.
    fn staunch(&self, _: &mut Table, _: CreatureId) -> bool {
        false
    }

    /// Ends the disease of this name, or a condition that an injury has caused.
    fn lift(&self, _: &mut Table, _: CreatureId, _name: &str) -> bool {
        false
    }

    /// The GM's eraser: the injury to this place was never there.
    fn erase(&self, table: &mut Table, id: CreatureId, place: &Slug) -> bool;

    /// Makes a part that is maimed or lost whole again, or if it is `reattached` puts it back to heal.
    fn restore(&self, _: &mut Table, _: CreatureId, _part: &Slug, _reattached: bool) -> Ruling {
        Ok(())
    }

    /// Whether what is left of this part is still too raw to take a prosthetic.
    fn is_stump_open(&self, _: &Creature, _part: &Slug) -> bool {
        false
    }

    /// Plays a cure spell that has a wound to close.
    fn cure(
        &self,
        _: &mut Table,
        _: CreatureId,
        _usual: &Amount,
        _closing: &[Amount],
        _: &Cause,
    ) -> Ruling<bool> {
        Ok(false)
    }

    /// Any mending, short of giving back a lost part.
    fn mend(&self, _: &mut Table, _: CreatureId, _: &Mending, _: &Cause) -> Ruling<bool> {
        Ok(false)
    }

    /// The creature has regained this many hit points.
    fn healed(&self, _: &mut Table, _: CreatureId, _amount: i32) {}

    /// Magic has rolled this many `dice` for the hit points that it has just restored.
    fn healed_by_magic(&self, _: &mut Table, _: CreatureId, _amount: i32, _dice: u32) {}

    /// Gives back this many points of what its injuries take off an ability, for a time or `for_good`.
    fn strengthen(&self, _: &mut Table, _: CreatureId, _: Ability, _points: i32, _for_good: bool) {}

    /// It has been under long-term care for this long.
    fn tended(&self, _: &mut Table, _: CreatureId, _: Duration) {}

    /// Runs whatever of its own is due just before `place`.
    fn fire(&self, _: &mut Table, _: CreatureId, _: Option<PlaceId>) -> Ruling {
        Ok(())
    }

    fn fight_begins(&self, _: &mut Status) {}

    fn fight_ends(&self, _: &mut Table, _: CreatureId) {}

    fn died(&self, _: &mut Status) {}
}

/// Has every system do `what`, and says whether any found something to do.
pub fn each(mut what: impl FnMut(&dyn HarmRules) -> bool) -> bool {
    Ruleset::HARMS.iter().fold(false, |any, harm| what(*harm) | any)
}

/// Has the systems try `what` until one does it, and says whether one did.
pub fn first(mut what: impl FnMut(&dyn HarmRules) -> Ruling<bool>) -> Ruling<bool> {
    Ruleset::HARMS.iter().try_fold(false, |done, harm| Ok(done || what(*harm)?))
}

/// The GM's eraser: the injury, and every condition that it caused, were never there.
pub fn erase(table: &mut Table, id: CreatureId, place: &Slug) -> Ruling {
    let place = &table[id].status.wound_on(place).map_or(place, |wound| &wound.part).clone();
    let logged = table.events.len();
    table.log(id, Fact::Mended { part: place.clone() });
    if !each(|harm| harm.erase(table, id, place)) {
        table.events.truncate(logged);
        return refuse(format!("{}'s {} is not wounded", table[id].name(), place.spoken()));
    }
    unfit(table, id, place);
    table.status(id).ongoing.retain(|it| it.part.as_ref() != Some(place));
    health::settle(table, id);
    Ok(())
}

/// Takes off what is worn in place of this part, and the attack that came with it.
pub fn unfit(table: &mut Table, id: CreatureId, part: &Slug) {
    let worn = table.status(id).prosthetics.remove(part);
    if let Some(own) = worn.and_then(|it| Category::Prosthetic.get(&it)?.1.attack.as_ref()) {
        let limb = Some(table[id].part_at(part).clone());
        table[id].sheet_mut().attacks.retain(|it| it.name != own.name || it.limb != limb);
    }
}

pub fn mend(table: &mut Table, id: CreatureId, mending: &Mending, cause: &Cause) -> Ruling {
    let gone = table[id].injuries().filter(|it| it.1 >= Extent::Maimed).map(|it| it.0.clone());
    let mut gone = gone.unique().collect_vec();
    match mending {
        Mending::Regrow => _ = first(|harm| harm.mend(table, id, mending, cause).map(|_| false))?,
        // The named part, or else the last to be lost.
        Mending::Reattach => {
            match gone.into_iter().rfind(|it| cause.part.as_ref().is_none_or(|part| it == part)) {
                Some(part) => gone = vec![part],
                None => return refuse(format!("{} has lost no such part", table[id].name())),
            }
        }
        _ if first(|harm| harm.mend(table, id, mending, cause))? => return Ok(()),
        _ => {
            return refuse(format!(
                "{} has no wound that {} can help",
                table[id].name(),
                cause.name
            ));
        }
    }
    for part in gone {
        unfit(table, id, &part);
        table.log(id, Fact::Nursed(Nursing::PartRestored { part: part.clone() }));
        Ruleset::HARMS
            .iter()
            .try_for_each(|it| it.restore(table, id, &part, *mending == Mending::Reattach))?;
    }
    health::settle(table, id);
    Ok(())
}
