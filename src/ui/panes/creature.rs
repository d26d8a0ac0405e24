//! The selected creature: its figures, its wound grid, its timers, and the reason for each change.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::grid;
use crate::model::{Creature, Encounter};
use crate::rules::combat::grid::Grid;
use crate::rules::figures::Figures;
use crate::text::recovery;
use crate::text::summary::{self, Listed};
use crate::ui::canvas::Canvas;
use crate::ui::pen::{self, Pen};
use crate::ui::{desk, theme};

/// With this many rows the grid opens to the book's nine.
const ROOMY: usize = 24;

pub fn title(creature: &Creature) -> String {
    let body = &creature.sheet.body;
    format!("{} · {}{}", desk::label(creature), body.name(), if body.guessed { "?" } else { "" })
}

/// Says whether there was more than fits.
pub fn draw(canvas: &mut Canvas, area: Rect, encounter: &Encounter, figures: &Figures) -> bool {
    if area.is_empty() {
        return false;
    }
    let inside = pen::pane(canvas, area, &title(figures.creature), theme::STRONG);
    let mut pen = Pen::new(canvas, inside);
    let roomy = pen.height() >= ROOMY;
    write(&mut pen, encounter, figures, roomy);
    pen.overflowed()
}

pub fn write(pen: &mut Pen, encounter: &Encounter, figures: &Figures, roomy: bool) {
    let listed = summary::listed(figures);
    let gap = |pen: &mut Pen| _ = roomy.then(|| pen.down());
    listed.iter().filter(|it| it.main).for_each(|it| write_figure(pen, it));
    pen.down();
    gap(pen);
    grid::write(pen, &Grid::under(figures.rules, figures.creature), roomy, None);
    gap(pen);

    for ailment in summary::status_lines(encounter, figures) {
        let style = if ailment.urgent { theme::GRAVE } else { theme::PLAIN };
        let room = pen.width().saturating_sub(ailment.timer.width() + 1);
        pen.put(&pen::fit(&ailment.what, room), style).right(&ailment.timer, style).down();
    }
    gap(pen);
    if figures.creature.status.dead {
        return;
    }
    for changed in listed.iter().filter(|it| !it.figure.changes.is_empty()) {
        let value = changed.known.then(|| format!(" {}", changed.show(changed.figure.value())));
        let value = value.unwrap_or_default();
        pen.paragraph(&format!("{}{value}: {}", changed.name, changed.reasons()), theme::FAINT);
    }
    for skills in summary::skill_changes(figures) {
        pen.paragraph(&skills, theme::FAINT);
    }
    for (source, text) in figures.reminders() {
        pen.paragraph(
            &format!("{}: {text}", crate::text::capitalized(&source.to_string())),
            theme::NOTICE,
        );
    }
}

/// `AC 15 (17)`.
fn write_figure(pen: &mut Pen, listed: &Listed) {
    let (now, change) = (listed.now(), listed.figure.change());
    let was =
        (listed.known && change != 0).then(|| format!(" ({})", listed.show(listed.figure.base)));
    let was = was.unwrap_or_default();
    let style = match change {
        ..0 => theme::GRAVE,
        0 => theme::STRONG,
        1.. => theme::RELIEF.bold(),
    };
    let name = pen::fit(&listed.name, (pen.width() / 2).max(16));
    pen.make_room(name.width() + 1 + now.len() + was.len());
    pen.put(&name, theme::PLAIN)
        .put(" ", theme::PLAIN)
        .put(&now, style)
        .put(&was, theme::FAINT)
        .put("  ", theme::PLAIN);
}

/// Its wounds past and present, and its supplies.
pub fn write_history(pen: &mut Pen, creature: &Creature) {
    recovery::history(creature).iter().for_each(|line| _ = pen.paragraph(line, theme::PLAIN));
    let supplies = recovery::supplies(creature);
    if !supplies.is_empty() {
        pen.paragraph(&format!("Supplies: {}", supplies.join(", ")), theme::PLAIN);
    }
}
