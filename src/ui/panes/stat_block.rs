//! A sheet as a GM reads it: the figures that the rules use, then the notes and the imported text.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::diagram;
use crate::model::{Creature, Encounter};
use crate::text::stat_block;
use crate::text::summary;

use crate::ui::canvas::Canvas;
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

/// Says whether there was more than fits.
pub fn draw(canvas: &mut Canvas, area: Rect, encounter: &Encounter, creature: &Creature) -> bool {
    if area.is_empty() {
        return false;
    }
    let inside = pen::pane(canvas, area, "Stat block", theme::STRONG);
    let mut pen = Pen::new(canvas, inside);
    diagram::write(&mut pen, creature, &encounter.rules);
    write(pen.down(), encounter, creature);
    pen.overflowed()
}

pub fn write(pen: &mut Pen, encounter: &Encounter, creature: &Creature) {
    let sheet = &creature.sheet;
    pen.paragraph(&summary::kind(creature), theme::STRONG);
    for line in stat_block::lines(&encounter.rules, creature) {
        pen.paragraph(&line, theme::PLAIN);
    }
    for attack in sheet.attacks.iter().filter(|attack| attack.guessed) {
        pen.paragraph(
            &format!("{}: {}?", attack.name, attack.types.iter().join(", ")),
            theme::NOTICE,
        );
    }
    for (text, style) in [(&sheet.notes, theme::PLAIN), (&sheet.text, theme::FAINT)] {
        if !text.is_empty() {
            pen.down().paragraph(text, style);
        }
    }
}
