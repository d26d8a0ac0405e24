//! A sheet as a GM reads it: the figures that the rules use, then the notes and the imported text.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::diagram;
use crate::model::{Creature, Encounter};
use crate::text::{stat_block, summary};
use crate::ui::canvas::Canvas;
use crate::ui::writer::Writer;
use crate::ui::{layout, theme};

/// Says whether there was more than fits.
pub fn draw(canvas: &mut Canvas, area: Rect, encounter: &Encounter, creature: &Creature) -> bool {
    if area.is_empty() {
        return false;
    }
    let mut out = layout::pane(canvas, area, "Stat block");
    diagram::write(&mut out, creature, &encounter.rules);
    write(out.down(), encounter, creature);
    out.overflowed()
}

pub fn write(out: &mut Writer, encounter: &Encounter, creature: &Creature) {
    let sheet = &creature.sheet;
    out.paragraph(&summary::kind(creature), theme::STRONG);
    for line in stat_block::lines(&encounter.rules, creature) {
        out.paragraph(&line, theme::PLAIN);
    }
    for attack in sheet.attacks.iter().filter(|attack| attack.guessed) {
        out.paragraph(
            &format!("{}: {}?", attack.name, attack.types.iter().join(", ")),
            theme::NOTICE,
        );
    }
    for (text, style) in [(&sheet.notes, theme::PLAIN), (&sheet.text, theme::FAINT)] {
        if !text.is_empty() {
            out.down().paragraph(text, style);
        }
    }
}
