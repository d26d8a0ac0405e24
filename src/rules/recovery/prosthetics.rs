//! Making up for a lost part with a prosthetic.

use crate::model::{CreatureId, Fact, Nursing, Ruleset, Slug};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::catalog::Entry;
use crate::rules::{Hint, Ruling, Table, refuse};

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
    let prosthetic = prosthetic.map(|(name, _)| name.clone());
    let worn = &mut table.status(id).prosthetics;
    worn.remove(part);
    worn.extend(prosthetic.clone().map(|it| (part.clone(), it)));
    table.log(id, Fact::Nursed(Nursing::Fitted { part: part.clone(), prosthetic }));
    Ok(())
}
