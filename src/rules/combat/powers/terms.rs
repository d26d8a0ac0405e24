//! The figures that a spell would have in one caster's hands, worked out without casting it.

use rand::SeedableRng;

use super::casting::{self, Declared};
use super::spell_lists;
use crate::dice::{Dice, Generator};
use crate::model::{
    Amount, Circumstance, CreatureId, DamageType, Encounter, Figure, Instant, Slug,
};
use crate::rules::combat::effects;
use crate::rules::engine::{Roller, Table, catalog, classes};

/// Each is `None` while it rests on a figure that the GM has yet to give.
#[derive(Default)]
pub struct Terms {
    pub dc: Option<i32>,
    /// The first dice that it heals or harms by, with their type.
    pub dice: Option<(Dice, Option<DamageType>)>,
    /// How many rays or missiles roll those dice.
    pub shots: Option<Dice>,
}

pub fn terms_of_spell(encounter: &Encounter, caster: CreatureId, name: &Slug) -> Terms {
    let table = &mut Table::new(encounter, Roller::new(&mut Generator::seed_from_u64(0), None));
    let declared = Declared { name: name.clone(), ..Declared::default() };
    let Ok(cause) = casting::rehearse(table, caster, &declared) else { return Terms::default() };
    let (sheet, rules) = (&encounter[caster].sheet, cause.rules());
    let ways = spell_lists::ways(sheet, name);
    let goes_by_class = catalog::is_class_power(name) || classes::caster_lag(sheet) > 0;
    let has_level =
        sheet.known(Figure::CasterLevel).is_some() || (goes_by_class && sheet.level.is_some());
    let has_score =
        |it: &Amount| it.ability().is_none_or(|it| sheet.known(Figure::Score(it)).is_some());
    let dc = match rules.save {
        Some(_)
            if let Some(formula) = &rules.dc
                && catalog::is_class_power(name) =>
        {
            (has_level && has_score(formula)).then_some(cause.origin.dc)
        }
        None if rules.dc.is_some() => None,
        None => ways.iter().any(|it| it.spell.dc.is_some()).then_some(cause.origin.dc),
        Some(_) if !ways.is_empty() => Some(cause.origin.dc),
        Some(_) => casting::remembered_dc(&table.figures(caster), name, rules.level),
    };
    let mut dice =
        |it: &Amount| effects::dice(table, caster, it, &cause).ok().filter(|_| has_level);
    let first = rules.used.iter().chain(&rules.again).find_map(first_amount);
    let first = first.filter(|(it, _)| it.times.is_none());
    let first = first.map(|(it, kind)| (it, cause.deals(kind.as_slice()).pop()));
    Terms {
        dc,
        dice: first.and_then(|(it, kind)| Some((dice(it).filter(|it| it.max() > 0)?, kind))),
        shots: rules.shots.as_ref().and_then(dice),
    }
}

/// The last of several cases is the usual one: a cure comes after what it does to the undead. What a
/// failed save costs comes before what a made one does, and what only the weakest suffer is left out.
fn first_amount(effect: &Instant) -> Option<(&Amount, Option<DamageType>)> {
    match effect {
        Instant::Damage(harm) | Instant::Attack { damage: Some(harm), .. } => {
            Some((&harm.amount, harm.types.first().copied()))
        }
        Instant::Cure(amount, _) => Some((amount, None)),
        Instant::Cases(cases) => cases.iter().rev().flat_map(|it| &it.1).find_map(first_amount),
        Instant::Check { half, fail, pass, .. } => {
            half.iter().chain(fail).chain(pass).find_map(first_amount)
        }
        Instant::Other(_) | Instant::Chance(_) | Instant::If(Circumstance::AtMost(..), _) => None,
        _ => effect.inner().into_iter().find_map(first_amount),
    }
}
