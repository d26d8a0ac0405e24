//! Making up for a lost part with a prosthetic.

use crate::model::{Ability, Attack, AttackKind, CreatureId, Fact, Figure, Nursing, Ruleset, Slug};
use crate::rules::combat::harm;
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::catalog::Entry;
use crate::rules::{Hint, Ruling, Table, refuse};

/// Each further attack with a weapon is this much worse.
const ITERATIVE: i32 = 5;

/// Fits a prosthetic, or with `None` takes it off.
pub fn fit(table: &mut Table, id: CreatureId, part: &Slug, prosthetic: Option<Entry>) -> Ruling {
    let name = table[id].name();
    if !table[id].is_maimed_in(part) {
        return refuse(format!("{name} has not lost the {}", part.spoken()));
    }
    if let Some((prosthetic, definition)) = prosthetic {
        let kind =
            Anatomy::of(&table[id].sheet.body).part(table[id].part_at(part)).map(|it| it.kind);
        if definition.fits.is_some_and(|fits| Some(fits) != kind) {
            return refuse(format!("a {prosthetic} does not replace the {}", part.spoken()));
        }
        if Ruleset::HARMS.iter().any(|it| it.is_stump_open(&table[id], part)) {
            return Hint::Run("treat", "closes it, as does a cure")
                .refuse(format!("{name}'s stump is open"));
        }
    }
    harm::unfit(table, id, part);
    if let Some(attack) = prosthetic.and_then(|it| it.1.attack.as_ref()) {
        arm(table, id, part, attack)?;
    }
    let prosthetic = prosthetic.map(|(name, _)| name.clone());
    table.status(id).prosthetics.extend(prosthetic.clone().map(|it| (part.clone(), it)));
    table.log(id, Fact::Nursed(Nursing::Fitted { part: part.clone(), prosthetic }));
    Ok(())
}

/// Writes a prosthetic's own attack into the sheet, as a choice apart from its other weapons.
fn arm(table: &mut Table, id: CreatureId, part: &Slug, attack: &Attack) -> Ruling {
    table.need(id, Figure::Bab)?;
    table.need(id, Figure::Score(Ability::Str))?;
    let limb = Some(table[id].part_at(part).clone());
    let sheet = table[id].sheet_mut();
    let (bab, strength) = (sheet.figure(Figure::Bab), sheet.modifier(Ability::Str));
    let melee =
        sheet.attacks.iter().take_while(|it| it.kind == AttackKind::Melee).collect::<Vec<_>>();
    let (index, routine) = (melee.len(), melee.last().map_or(0, |it| it.routine.saturating_add(1)));
    let iteratives = (0..=((bab - 1) / ITERATIVE).clamp(0, 3)).map(|nth| bab - ITERATIVE * nth);
    let bonuses = iteratives.map(|it| it + strength + sheet.size.modifier()).collect();
    let damage = attack.damage.clone().map(|it| it.plus(strength));
    sheet.attacks.insert(index, Attack { bonuses, damage, limb, routine, ..attack.clone() });
    Ok(())
}
