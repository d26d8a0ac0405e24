//! The rolls that decide which way an effect goes.

use super::Cause;
use crate::dice::Dice;
use crate::model::{CreatureId, Dc, Effect, Fact, Figure, Label, Test};
use crate::rules::pathfinder::checks;
use crate::rules::{Ruling, Table};

fn label(test: Test) -> Label {
    if matches!(test, Test::Save(_)) { Label::Save } else { Label::Contest }
}

pub fn resists(
    table: &mut Table,
    id: CreatureId,
    test: Test,
    dc: Dc,
    cause: &Cause,
) -> Ruling<bool> {
    let dc = match (dc, cause.foe) {
        (Dc::Fixed(dc), _) => dc,
        (Dc::Spell, _) => cause.spell_dc,
        (Dc::AttackBonus, _) => 10 + cause.attack.and_then(|it| it.bonuses.first()).unwrap_or(&0),
        (Dc::HalfLevel(ability), Some(foe)) => {
            table.need(foe, Figure::Level)?;
            let foe = table.figures(foe);
            10 + foe.level() / 2 + ability.map_or(0, |ability| foe.modifier(ability))
        }
        (Dc::BaseAttack, Some(foe)) => {
            table.need(foe, Figure::Bab)?;
            10 + table[foe].sheet.figure(Figure::Bab)
        }
        (Dc::Opposed, Some(foe)) => {
            let dice = Dice::d(20).plus(checks::bonus(table, foe, test)?);
            table.roll(Some(foe), Label::Contest, &dice)?
        }
        (Dc::HalfLevel(_) | Dc::BaseAttack | Dc::Opposed, None) => {
            let text = "nobody is named with by=, so the DC is taken as 10".into();
            table.log(id, Fact::Reminder { source: cause.name.clone(), text });
            10
        }
    };
    checks::check(table, id, label(test), test, dc)
}

/// The effects of every grade that one roll reaches.
pub fn grade<'e>(
    table: &mut Table,
    id: CreatureId,
    test: Test,
    grades: &'e [(i32, Vec<Effect>)],
) -> Ruling<Vec<&'e Effect>> {
    let (bonus, least) = (checks::bonus(table, id, test)?, grades.first().map_or(0, |it| it.0));
    let total = checks::check_with(table, id, label(test), test, bonus, least)?.roll.total();
    Ok(grades.iter().filter(|(dc, _)| total >= *dc).flat_map(|(_, effects)| effects).collect())
}

/// Whether the foe's manoeuvre beats the creature's CMD, when both figures are known.
pub fn maneuver(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<Option<bool>> {
    let Some(foe) = cause.foe else { return Ok(None) };
    let (Some(cmb), Some(cmd)) = (table.figures(foe).cmb(), table.figures(id).cmd()) else {
        return Ok(None);
    };
    let (cmb, cmd) = (cmb.value(), cmd.value());
    let roll = table.d20(foe, Label::Contest, cmb, cmd)?;
    table.log(foe, Fact::Maneuver { source: cause.name.clone(), roll, cmd });
    Ok(Some(roll.beats(cmd)))
}
