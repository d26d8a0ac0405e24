//! Makes instant effects happen. Lasting ones are read by [`figures`](super::figures).

use super::pathfinder::damage::{self, Blow};
use super::pathfinder::{checks, conditions};
use super::torn_asunder::{self, Base};
use super::{Ruling, Table};
use crate::model::{Ability, CreatureId, Effect, Fact, Label, Ongoing, Slug};

/// What an effect is happening because of.
pub struct Cause {
    /// As the log names it.
    pub name: String,
    /// The wounded part.
    pub part: Option<Slug>,
    pub base: Base,
}

pub fn happen<'e>(
    table: &mut Table,
    id: CreatureId,
    effects: impl IntoIterator<Item = &'e Effect>,
    cause: &Cause,
) -> Ruling {
    for effect in effects {
        if table[id].status.dead {
            break;
        }
        happen_once(table, id, effect, cause)?;
    }
    Ok(())
}

fn happen_once(table: &mut Table, id: CreatureId, effect: &Effect, cause: &Cause) -> Ruling {
    match effect {
        Effect::If(circumstance, effects) if table.figures(id).holds(*circumstance) => {
            happen(table, id, effects, cause)?;
        }
        // Without a Con score there is no body to go into shock or to struggle on.
        Effect::Check { roll: Label::Shock | Label::Act, .. } if !table.figures(id).has_con() => {}
        Effect::Check { roll, test, dc, fail } if !checks::check(table, id, *roll, *test, *dc)? => {
            happen(table, id, fail, cause)?;
        }
        Effect::Chance(bands) => {
            let roll = table.face(id, Label::Chance, 100)?;
            if let Some((_, effects)) = bands.iter().find(|(up_to, _)| roll <= usize::from(*up_to))
            {
                happen(table, id, effects, cause)?;
            }
        }
        Effect::Gain(name) => {
            let ongoing = Ongoing { part: cause.part.clone(), ..Ongoing::named(name.clone()) };
            conditions::inflict(table, id, ongoing, None);
        }
        Effect::Damage(dice) | Effect::OwnBlow(dice) => {
            let own = matches!(effect, Effect::OwnBlow(_));
            let dice =
                dice.clone().plus(if own { table.figures(id).modifier(Ability::Str) } else { 0 });
            let amount = table.roll(Some(id), Label::Damage, &dice)?.max(1);
            damage::deal(table, id, Blow::exactly(amount, &format!("{}, {dice}", cause.name)))?;
        }
        Effect::BaseDamage => {
            let amount = cause.base.resolve(table, id)?;
            damage::deal(table, id, Blow::exactly(amount, "the weapon's base damage"))?;
        }
        Effect::Tell(text) => {
            table.log(id, Fact::Reminder { source: cause.name.clone(), text: text.clone() });
        }
        Effect::Countdown | Effect::Lose(..) => {
            if let Some(part) = &cause.part {
                torn_asunder::afflict(table, id, part, effect)?;
            }
        }
        _ => {}
    }
    Ok(())
}
