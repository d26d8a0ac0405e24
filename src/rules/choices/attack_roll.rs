//! Whether an attack hits, and whether the hit is a critical.

use crate::model::{AttackRoll, Fact, Label, OpposedFact, Stat, ToHit};
use crate::rules::pathfinder::attack::{Clash, Roll, Throw};
use crate::rules::{Ruling, Table, old_school, opposed, vitality};

/// Rolls the attack and logs it.
pub fn throw(table: &mut Table, clash: &Clash, roll: Roll) -> Ruling<Throw> {
    match table.encounter.rules.attack_roll {
        _ if matches!(roll, Roll::Automatic) => clash.throw_and_tell(table, roll, 0),
        AttackRoll::D20 => {
            let ac = clash.ac(table)?;
            clash.throw_and_tell(table, roll, ac)
        }
        AttackRoll::OpenEnded => vitality::attack::throw(table, clash, roll),
        AttackRoll::Opposed => opposed::attack::throw(table, clash, roll),
        AttackRoll::Thac0 => old_school::attack::throw(table, clash, roll),
    }
}

/// Whether a throw that has hit is a critical.
pub fn confirm(table: &mut Table, clash: &Clash, throw: &mut Throw) -> Ruling<bool> {
    match table.encounter.rules.attack_roll {
        _ if throw.roll == ToHit::Automatic => Ok(false),
        AttackRoll::D20 => roll_again(table, clash, throw),
        AttackRoll::OpenEnded => Ok(vitality::attack::confirm(table, clash, throw)),
        AttackRoll::Opposed => opposed::attack::confirm(table, clash, throw),
        AttackRoll::Thac0 => Ok(throw.face() == Some(20) && clash.can_wound(table)),
    }
}

/// Whether the critical that a player has confirmed is one against this target.
pub fn grant(table: &mut Table, clash: &Clash) -> bool {
    let critical = clash.can_wound(table);
    if critical && table.encounter.rules.attack_roll == AttackRoll::Opposed {
        table.log(clash.roller(), Fact::Opposed(OpposedFact::Critical));
    }
    critical
}

/// Under an open-ended roll a sneak attack's dice go to the attack, and not to its damage.
pub fn sneak_dice_wound(table: &Table) -> bool {
    table.encounter.rules.attack_roll != AttackRoll::OpenEnded
}

fn roll_again(table: &mut Table, clash: &Clash, throw: &Throw) -> Ruling<bool> {
    let (ToHit::Rolled(first), ac) = (throw.roll, throw.against) else { return Ok(false) };
    if !clash.threatens(table, first.face) || !clash.can_wound(table) {
        return Ok(false);
    }
    let sure = clash.wielder(table).map_or(0, |it| it.bonus_to(Stat::Confirm).value());
    let roll = table.d20(clash.roller(), Label::Confirm, first.bonus + sure, ac)?;
    table.log(clash.roller(), Fact::Threat { roll, confirmed: roll.beats(ac) });
    Ok(roll.beats(ac))
}
