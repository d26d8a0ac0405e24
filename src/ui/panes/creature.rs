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
use crate::ui::writer::Writer;
use crate::ui::{layout, state, text, theme};

/// In a pane this tall, the grid shows every row and not one for each band.
const ROOMY: usize = 24;

pub fn title(creature: &Creature) -> String {
    let body = &creature.sheet.body;
    format!("{} · {}{}", state::label(creature), body.name(), if body.guessed { "?" } else { "" })
}

/// Says whether there was more than fits.
pub fn draw(canvas: &mut Canvas, area: Rect, encounter: &Encounter, figures: &Figures) -> bool {
    if area.is_empty() {
        return false;
    }
    let mut out = layout::pane(canvas, area, &title(figures.creature));
    let roomy = out.height() >= ROOMY;
    write(&mut out, encounter, figures, roomy);
    out.overflowed()
}

pub fn write(out: &mut Writer, encounter: &Encounter, figures: &Figures, roomy: bool) {
    let listed = summary::listed(figures);
    let gap = |out: &mut Writer| _ = roomy.then(|| out.down());
    listed.iter().filter(|it| it.main).for_each(|it| write_figure(out, it));
    out.down();
    gap(out);
    grid::write(out, &Grid::under(figures.rules, figures.creature), roomy, None);
    gap(out);

    for line in summary::status_lines(encounter, figures) {
        let style = if line.urgent { theme::GRAVE } else { theme::PLAIN };
        let room = out.width().saturating_sub(line.timer.width() + 1);
        match line.what.width() > room && line.urgent {
            true => out.paragraph(&line.what, style),
            false => out.put(&text::fit(&line.what, room), style),
        };
        out.right(&line.timer, style).down();
    }
    gap(out);
    if figures.creature.status.dead {
        return;
    }
    for changed in listed.iter().filter(|it| !it.figure.changes.is_empty()) {
        let value = changed.known.then(|| format!(" {}", changed.show(changed.figure.value())));
        let value = value.unwrap_or_default();
        out.paragraph(&format!("{}{value}: {}", changed.name, changed.reasons()), theme::FAINT);
    }
    for skills in summary::skill_changes(figures) {
        out.paragraph(&skills, theme::FAINT);
    }
    for (source, text) in figures.reminders() {
        out.paragraph(
            &format!("{}: {text}", crate::text::capitalized(&source.to_string())),
            theme::NOTICE,
        );
    }
}

/// A figure, with its usual value if that differs: `AC 15 (17)`.
fn write_figure(out: &mut Writer, listed: &Listed) {
    let (now, change) = (listed.now(), listed.figure.change());
    let was =
        (listed.known && change != 0).then(|| format!(" ({})", listed.show(listed.figure.base)));
    let was = was.unwrap_or_default();
    let style = match change {
        ..0 => theme::GRAVE,
        0 => theme::STRONG,
        1.. => theme::RELIEF.bold(),
    };
    let name = text::fit(&listed.name, (out.width() / 2).max(16));
    out.make_room(name.width() + 1 + now.len() + was.len());
    out.put(&name, theme::PLAIN)
        .put(" ", theme::PLAIN)
        .put(&now, style)
        .put(&was, theme::FAINT)
        .put("  ", theme::PLAIN);
}

/// Its wounds past and present, and its supplies.
pub fn write_history(out: &mut Writer, creature: &Creature) {
    recovery::history(creature).iter().for_each(|line| _ = out.paragraph(line, theme::PLAIN));
    let supplies = recovery::supplies(creature);
    if !supplies.is_empty() {
        out.paragraph(&format!("Supplies: {}", supplies.join(", ")), theme::PLAIN);
    }
}
