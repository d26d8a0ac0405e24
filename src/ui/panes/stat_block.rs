//! A stat block as a GM reads it.

use itertools::Itertools;

use crate::model::{Creature, Encounter};
use crate::rules::figures::Figures;
use crate::text::stat_block::{self, LineKind};
use crate::ui::theme;
use crate::ui::writer::Writer;

/// Its figures, and under them the text that they were read from, to be held against it.
pub fn write(out: &mut Writer, encounter: &Encounter, creature: &Creature) {
    write_figures(out, &Figures::of(creature, &encounter.rules));
    if !creature.sheet.text.is_empty() {
        write_heading(out, "As it was read");
        out.paragraph(&creature.sheet.text, theme::FAINT);
    }
}

pub fn write_figures(out: &mut Writer, figures: &Figures) {
    for (kind, line) in stat_block::lines_by_kind(figures) {
        match kind {
            LineKind::Heading => write_heading(out, &line),
            _ => _ = out.paragraph(&line, theme::PLAIN),
        }
    }
    write_notes(out, figures.creature);
}

/// What the creature's pane has not already said.
pub fn write_rest(out: &mut Writer, figures: &Figures) {
    let creature = figures.creature;
    write_notes(out, creature);
    // A player's character has only the few figures that were asked for.
    if out.overflowed() || (creature.in_party() && creature.sheet.creature_type.is_none()) {
        return;
    }
    let rest = stat_block::lines_by_kind(figures).into_iter().filter(|it| it.0 == LineKind::Other);
    for (index, (_, line)) in rest.enumerate() {
        if index == 0 {
            write_heading(out, "Stat block");
        }
        out.paragraph(&line, theme::PLAIN);
    }
}

fn write_notes(out: &mut Writer, Creature { sheet, .. }: &Creature) {
    for attack in sheet.attacks.iter().filter(|attack| attack.guessed) {
        let guess = format!("{}: {}?", attack.name, attack.types.iter().join(", "));
        out.paragraph(&guess, theme::NOTICE);
    }
    if !sheet.notes.is_empty() {
        write_heading(out, "Notes");
        out.paragraph(&sheet.notes, theme::PLAIN);
    }
}

pub fn write_heading(out: &mut Writer, name: &str) {
    out.put(name, theme::STRONG).skip(1);
    out.repeat('─', out.width().saturating_sub(out.column()), theme::FAINT).down();
}
