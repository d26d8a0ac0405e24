//! What the GM picks for a power: its form, the weapon that it is cast on, the wound that it goes on.

use itertools::Itertools;

use crate::model::{Attack, CreatureId, Decision, Slug};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::{Ruling, Table, catalog, refuse};
use crate::rules::figures::Occasion;

/// Asks which form the power of `cause` takes, unless it has only one or that is settled.
pub fn choose_form(table: &mut Table, cause: &mut Cause) -> Ruling {
    let forms = cause.power.as_ref().map_or(&[][..], |it| &it.rules.choices);
    if cause.origin.choice.is_none() && !forms.is_empty() && catalog::is_class_power(&cause.name) {
        let own = cause.other.and_then(|id| table[id].sheet.special(&cause.name));
        cause.origin.choice =
            own.and_then(|it| catalog::energy_in(cause.rules(), &it.text)).cloned();
    }
    if cause.origin.choice.is_none() && !forms.is_empty() && cause.rules().either.is_none() {
        let index = table
            .choose(Decision::Form(cause.name.clone()), forms.iter().map(Slug::spoken).collect())?;
        cause.origin.choice = Some(forms[index].clone());
    }
    Ok(())
}

/// Asks which of the creature's attacks the power of `cause` is cast on. If the program knows of
/// none that will do, it counts for any that the creature turns out to have.
pub fn choose_weapon(table: &mut Table, id: CreatureId, cause: &mut Cause) -> Ruling {
    let kind = cause.power.as_ref().and_then(|it| it.rules.weapon.as_ref());
    let Some(kind) = kind.filter(|_| cause.origin.weapon.is_none()) else { return Ok(()) };
    let figures = table.figures(id);
    let suits =
        |it: &&Attack| figures.holds(kind, &Occasion { attack: Some(it), ..cause.occasion() });
    let attacks = table[id].sheet.attacks.iter().filter(suits);
    let names = attacks.map(|it| it.name.clone()).unique().collect_vec();
    let index = match names.len() {
        0 | 1 => 0,
        _ => table.choose(Decision::Weapon(cause.name.clone()), names.clone())?,
    };
    cause.origin.weapon = names.get(index).map(|it| Slug::new(it));
    Ok(())
}

/// Settles which injury a remedy goes on, where its entry needs one.
pub fn choose_wound(table: &mut Table, id: CreatureId, cause: &mut Cause) -> Ruling {
    let Some(fits) = &cause.rules().wound else { return Ok(()) };
    let places = table[id].injuries().map(|it| it.0.clone()).unique();
    let suits = |part: &Slug| {
        cause.part.as_ref().is_none_or(|it| it == part)
            && effects::holds(
                table,
                id,
                fits,
                &Cause { part: Some(part.clone()), ..Cause::default() },
            )
    };
    let mut places = places.filter(suits).collect_vec();
    let index = match places.len() {
        0 => {
            return refuse(format!(
                "{} has no wound that {} can help",
                table[id].name(),
                cause.name
            ));
        }
        1 => 0,
        _ => table.choose(
            Decision::Form(cause.name.clone()),
            places.iter().map(Slug::spoken).collect(),
        )?,
    };
    cause.part = Some(places.swap_remove(index));
    Ok(())
}
