//! The open-ended attack roll, and the feint.

use super::{d05s, log};
use crate::dice::Dice;
use crate::model::{Ability, Attack, CreatureId, Fact, Figure, Label, Shift, Switch, VitalityFact};
use crate::rules::figures::Figures;
use crate::rules::pathfinder::attack::{Clash, Roll, Throw};
use crate::rules::{Ruling, Table};

pub fn throw(table: &mut Table, clash: &Clash, roll: Roll) -> Ruling<Throw> {
    let ac = clash.ac(table)?;
    let mut throw = clash.throw(table, roll, Some(ac))?;
    if throw.face() == Some(20) {
        throw.sure = None;
    }
    let (first, dice) = (throw.total, threat_dice(table, clash, &throw));
    for (index, dice) in dice.iter().enumerate() {
        let label = if index == 0 { Label::Threat } else { Label::Damage };
        throw.total = throw.total.saturating_add(table.roll(Some(clash.roller()), label, dice)?);
    }
    clash.tell(table, &throw);
    if !dice.is_empty() {
        log(table, clash.roller(), VitalityFact::Threat { dice, total: Shift(first, throw.total) });
    }
    Ok(throw)
}

/// What a threat adds to the total: a d05 for each step of the multiplier, then any sneak attack.
fn threat_dice(table: &Table, clash: &Clash, throw: &Throw) -> Vec<Dice> {
    let threat = clash.threat(table);
    if throw.sure.is_some() {
        Vec::new()
    } else if throw.total >= threat + throw.against - 10 {
        let exposed = !table.figures(clash.target).is_immune("precision");
        let sneak = clash.situation.precision.clone().filter(|_| exposed);
        std::iter::once(d05s(clash.multiplier(table))).chain(sneak).collect()
    } else {
        let near = table.encounter.rules.near_threat == Switch::On && throw.face() >= Some(threat);
        near.then(|| d05s(1)).into_iter().collect()
    }
}

pub fn confirm(table: &mut Table, clash: &Clash, throw: &Throw) -> bool {
    let critical = throw.total >= 2 * throw.against && clash.can_wound(table);
    if critical {
        log(table, clash.roller(), VitalityFact::Critical);
    }
    critical
}

/// Its CMB with its first weapon's own bonus.
fn armed_cmb(figures: &Figures) -> i32 {
    let sheet = &figures.creature.sheet;
    let strength = sheet.modifier(Ability::Str);
    let usual = sheet.figure(Figure::Bab) + strength - sheet.size.modifier();
    figures.cmb_from(sheet.cmb.unwrap_or(usual)).value()
        + sheet.attacks.first().map_or(0, Attack::enhancement)
}

/// Whether the target is taken in.
pub fn feint(table: &mut Table, id: CreatureId, target: CreatureId) -> Ruling<bool> {
    for side in [id, target] {
        if table[side].sheet.cmb.is_none() {
            table.need(side, Figure::Bab)?;
        }
    }
    let [bonus, guard] = [id, target].map(|side| armed_cmb(&table.figures(side)));
    let roll = table.d20(id, Label::Attack, bonus, 10 + guard)?;
    table.log(id, Fact::Maneuver { source: "feint".into(), roll, cmd: 10 + guard });
    Ok(roll.beats(10 + guard))
}
