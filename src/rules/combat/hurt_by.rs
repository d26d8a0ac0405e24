//! Lost hit points that heal in a way of their own: burns, a shapechanger's bane, and what festers.

use crate::model::{CreatureId, DamageType, Note, Slug};
use crate::rules::combat::damage::Blow;
use crate::rules::engine::Table;
use crate::rules::figures::Figures;

const BURNED: &str = "burned";
/// What gets through its damage reduction by its material, as silver does a werewolf's.
const BANE: &str = "hurt-by-its-bane";

/// The names under which the hit points that this blow takes are counted.
pub fn kinds(target: &Figures, blow: &Blow) -> Vec<Slug> {
    let mut banes = target.creature.sheet.defenses.dr.iter().flat_map(|it| it.qualities());
    let is_bane =
        banes.any(|it| it != *"magic" && it.parse::<DamageType>().is_err() && blow.has(&it));
    let source = blow
        .notes
        .iter()
        .find_map(|it| if let Note::From(name) = it { Some(name.clone()) } else { None });
    let festers = source.filter(|_| blow.has("festering"));
    [blow.has("fire").then(|| BURNED.into()), is_bane.then(|| BANE.into()), festers]
        .into_iter()
        .flatten()
        .collect()
}

/// How many of them nothing can heal for now.
pub fn festering(figures: &Figures) -> i32 {
    let all = figures.creature.status.hurt_by.iter();
    all.filter(|(name, _)| is_lasting(figures, name)).fold(0, |sum, it| sum.saturating_add(*it.1))
}

fn is_lasting(figures: &Figures, source: &Slug) -> bool {
    let status = &figures.creature.status;
    status
        .ongoing
        .iter()
        .map(|it| &it.name)
        .chain(status.afflictions.iter().map(|it| &it.name))
        .any(|it| it == source)
}

/// How many hit points a change of shape could give back.
pub fn left_to_shape(figures: &Figures) -> i32 {
    let status = &figures.creature.status;
    status
        .hurt_by
        .get(BANE)
        .map_or(i32::MAX, |&lost| (figures.whole_hp() - status.hp).saturating_sub(lost).max(0))
}

/// Forgets what has healed, which these are the last to do, and what no longer festers.
pub fn review(table: &mut Table, id: CreatureId) {
    let figures = table.figures(id);
    let (status, counts) = (&figures.creature.status, |name: &Slug| {
        name == BURNED || name == BANE || is_lasting(&figures, name)
    });
    let left = status
        .hurt_by
        .iter()
        .map(|(name, &lost)| (name.clone(), lost.min(figures.whole_hp() - status.hp)));
    let left = left.filter(|(name, lost)| *lost > 0 && counts(name)).collect();
    table.status(id).hurt_by = left;
}
