//! The selected creature: its figures, its wounds, its timers, what it can do, and why.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{actions, stat_block, wounds};
use crate::model::{Creature, Encounter, Figure};
use crate::rules::combat::grid::Grid;
use crate::rules::combat::repertoire::Possibility;
use crate::rules::figures::{Derived, Figures};
use crate::text::figure::{self, Listed};
use crate::text::summary;
use crate::text::{capitalized, recovery};
use crate::ui::writer::Writer;
use crate::ui::{text, theme};

/// How much the pane says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fit {
    /// There is room for every attack, longer figures and blank lines.
    pub is_roomy: bool,
    /// The stat block has no pane of its own, so the rest of it follows here.
    pub has_block: bool,
    pub has_odds: bool,
}

pub fn title(creature: &Creature) -> String {
    let body = &creature.sheet.body;
    format!("{} · {}{}", creature.label(), body.name(), if body.guessed { "?" } else { "" })
}

/// What matters most comes first: on its own turn what it can do, and otherwise how it is hurt.
pub fn write(
    out: &mut Writer,
    encounter: &Encounter,
    creature: &Creature,
    due: &[Possibility],
    fit: Fit,
) {
    let figures = &Figures::of(creature, &encounter.rules);
    let (listed, grid) = (figure::listed(figures), figures.rules.grid().grid(figures));
    let due = due.iter().filter(|it| it.by == creature.id).collect_vec();
    let gap = |out: &mut Writer, since: usize| {
        if fit.is_roomy && out.row() > since {
            out.down();
        }
        out.row()
    };
    let acts_first =
        encounter.active() == Some(creature.id) && !creature.in_party() && !wounds::is_empty(&grid);
    let write_harm = |out: &mut Writer| {
        wounds::write(out, &grid, fit.is_roomy);
        summary::conditions(encounter, figures).iter().for_each(|it| write_status(out, it));
    };
    let write_actions = |out: &mut Writer| {
        actions::write_due(out, encounter, &due, fit);
        if figures.is_conscious() && !out.overflowed() {
            actions::write(out, encounter, creature, &due, fit);
        }
    };
    let sections: [&dyn Fn(&mut Writer); 2] =
        if acts_first { [&write_actions, &write_harm] } else { [&write_harm, &write_actions] };

    write_headline(out, figures, &listed);
    let mut row = gap(out, 0);
    for write in sections {
        write(out);
        row = gap(out, row);
    }
    if !out.overflowed() {
        write_reasons(out, figures, &listed);
    }
    if fit.has_block && !out.overflowed() {
        gap(out, row);
        stat_block::write_rest(out, figures);
    }
}

/// All that has happened to it, for a screen that has its stat block too.
pub fn write_state(out: &mut Writer, encounter: &Encounter, figures: &Figures) {
    wounds::write(out, &Grid::under(figures.rules, figures.creature), true);
    for line in summary::status_lines(encounter, figures) {
        write_status(out, &line);
    }
    write_reasons(out, figures, &figure::listed(figures));
    write_history(out, figures.creature);
}

/// The figures that others roll against, and how fast it is.
fn write_headline(out: &mut Writer, figures: &Figures, listed: &[Listed]) {
    let is_attack = |it: &&Listed| it.signed && it.of.is_none();
    let is_save = |it: &&Listed| matches!(it.of, Some(Figure::Save(_) | Figure::Against(_)));
    let main = listed.iter().filter(|it| it.main && !is_attack(it));
    let (saves, others): (Vec<_>, Vec<_>) = main.partition(is_save);
    let cmd = listed.iter().find(|it| it.name == "CMD");
    let resistance = figures.spell_resistance().map(|it| Listed::new("SR", Derived::new(it)));
    let all = others.into_iter().chain(cmd).chain(&resistance).chain(saves);
    all.for_each(|it| write_figure(out, it));
    out.down();
}

/// The name is whole, and its timer ends its last line.
fn write_status(out: &mut Writer, line: &summary::StatusLine) {
    let style = if line.urgent { theme::GRAVE } else { theme::PLAIN };
    for (index, words) in text::wrap(&line.what, out.width()).iter().enumerate() {
        if index > 0 {
            out.down();
        }
        out.put(words, style);
    }
    if !line.timer.is_empty() {
        out.make_room(line.timer.width() + 1).right(&line.timer, style);
    }
    out.down();
}

fn write_reasons(out: &mut Writer, figures: &Figures, listed: &[Listed]) {
    if figures.creature.status.dead {
        return;
    }
    for (source, text) in figures.reminders() {
        out.paragraph(&format!("{}: {text}", capitalized(&source.to_string())), theme::NOTICE);
    }
    // Figures that have changed for the same reasons share a line.
    let changed = listed.iter().filter(|it| !it.figure.changes.is_empty());
    let changed = changed.map(|it| (it.reasons(), it)).collect_vec();
    for reasons in changed.iter().map(|it| &it.0).unique() {
        let names = changed.iter().filter(|it| it.0 == *reasons).map(|(_, it)| match it.known {
            true => format!("{} {}", it.name, it.now()),
            false => it.name.clone(),
        });
        out.paragraph(&format!("{}: {reasons}", names.unique().format(", ")), theme::FAINT);
    }
    if !out.overflowed() {
        figure::skill_changes(figures).iter().for_each(|it| _ = out.paragraph(it, theme::FAINT));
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
