//! Whether a creature is in a state to do what the GM has it do. The GM keeps the limits on
//! actions, so the rules only remark on it.

use crate::model::{CreatureId, Flag, Lasting, Remark, Slug};
use crate::rules::engine::Table;
use crate::rules::figures::Figures;

/// What keeps it from acting at all.
fn bar_to_action(figures: &Figures) -> Option<Slug> {
    match figures.is_conscious() {
        true => figures.source_of(|it| *it == Lasting::Has(Flag::CannotAct)).map(|it| it.key()),
        false => Some(Slug::new(figures.state().into())),
    }
}

/// What denies an attack of opportunity to one who can act.
pub fn bar_to_opportunity(figures: &Figures) -> Option<&'static str> {
    let is_excused =
        |bar: &str| bar == "flat-footed" && figures.creature.sheet.has("combat-reflexes");
    let bars = ["flat-footed", "grappled", "pinned", "nauseated", "total-defense", "slow-to-react"];
    bars.into_iter().find(|it| figures.is(it) && !is_excused(it))
}

pub fn note_action(table: &mut Table, id: CreatureId) {
    if let Some(bar) = bar_to_action(&table.figures(id)) {
        table.remark(id, Remark::Unable(bar));
    }
}

/// An attack out of turn is most likely one of opportunity.
pub fn note_attack(table: &mut Table, id: CreatureId) {
    let figures = table.figures(id);
    let is_out_of_turn = table.encounter.active().is_some_and(|it| it != id);
    match bar_to_opportunity(&figures).filter(|_| is_out_of_turn && figures.can_act()) {
        Some(bar) => table.remark(id, Remark::Unready(bar.into())),
        None => note_action(table, id),
    }
}
