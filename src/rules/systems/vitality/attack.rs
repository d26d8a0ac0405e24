//! The open-ended attack roll, and the feint.

use super::{Vitality, d05s, log};
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, CreatureId, Fact, Figure, Label, Shift, Size, Switch, ToHit, VitalityFact,
};
use crate::rules::combat::attack::{Attempt, Roll, Throw};
use crate::rules::combat::system::AttackRules;
use crate::rules::figures::{AttackFigures, Derived, Figures, Source};
use crate::rules::{Ruling, Table};

impl AttackFigures for Vitality {
    fn cmb<'a>(&self, figures: &Figures<'a>, usual: Derived<'a>) -> Derived<'a> {
        let sheet = &figures.creature.sheet;
        let loses_dex =
            figures.is("flat-footed") && (sheet.size <= Size::Tiny || sheet.has("agile-maneuvers"));
        usual.with(
            Source::Named("flat-footed"),
            if loses_dex { -figures.modifier(Ability::Dex).max(0) } else { 0 },
        )
    }
}

impl AttackRules for Vitality {
    fn throw(&self, table: &mut Table, attempt: &Attempt, roll: Roll) -> Ruling<Throw> {
        let ac = attempt.ac(table)?;
        let mut throw = attempt.throw(table, roll, Some(ac))?;
        if throw.face() == Some(20) {
            throw.sure = None;
        }
        let (first, dice) = (throw.total, threat_dice(table, attempt, &throw));
        for (index, dice) in dice.iter().enumerate() {
            let label = if index == 0 { Label::Threat } else { Label::Damage };
            throw.total =
                throw.total.saturating_add(table.roll(Some(attempt.roller()), label, dice)?);
        }
        attempt.tell(table, &throw);
        if !dice.is_empty() {
            log(
                table,
                attempt.roller(),
                VitalityFact::Threat { dice, total: Shift(first, throw.total) },
            );
        }
        Ok(throw)
    }

    fn confirm(&self, table: &mut Table, attempt: &Attempt, throw: &mut Throw) -> Ruling<bool> {
        let critical = throw.total >= 2 * throw.against && attempt.can_wound(table);
        if critical {
            log(table, attempt.roller(), VitalityFact::Critical);
        }
        Ok(critical)
    }

    fn threatens_by_total(&self) -> bool {
        true
    }

    /// A sneak attack's dice go to the attack roll.
    fn sneak_dice_wound(&self) -> bool {
        false
    }

    fn feint(&self, table: &mut Table, id: CreatureId, target: CreatureId) -> Ruling<bool> {
        for side in [id, target] {
            if table[side].sheet.cmb.is_none() {
                table.need(side, Figure::Bab)?;
            }
        }
        let [bonus, guard] = [id, target].map(|side| armed_cmb(&table.figures(side)));
        let roll = table.d20(id, Label::Attack, bonus, 10 + guard)?;
        table.log(
            id,
            Fact::Maneuver { source: "feint".into(), roll: ToHit::Rolled(roll), cmd: 10 + guard },
        );
        Ok(roll.beats(10 + guard))
    }
}

/// What a threat adds to the total: a d05 for each step of the multiplier, then any sneak attack.
fn threat_dice(table: &Table, attempt: &Attempt, throw: &Throw) -> Vec<Dice> {
    let threat = attempt.threat(table);
    if throw.sure.is_some() {
        Vec::new()
    } else if throw.total >= threat + throw.against - 10 {
        std::iter::once(d05s(attempt.multiplier(table))).chain(attempt.precision(table)).collect()
    } else {
        let near = table.encounter.rules.near_threat == Switch::On && throw.face() >= Some(threat);
        near.then(|| d05s(1)).into_iter().collect()
    }
}

/// Its CMB with its first weapon's own bonus.
fn armed_cmb(figures: &Figures) -> i32 {
    cmb(figures) + figures.creature.sheet.attacks.first().map_or(0, Attack::enhancement)
}

/// The sheet's, or else Pathfinder's formula.
pub(super) fn cmb(figures: &Figures) -> i32 {
    let sheet = &figures.creature.sheet;
    let strength = sheet.modifier(Ability::Str);
    let usual = sheet.figure(Figure::Bab) + strength - sheet.size.modifier();
    figures.cmb_from(sheet.cmb.unwrap_or(usual)).value()
}
