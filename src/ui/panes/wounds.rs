//! The wound grid as a pane shows it: a line while it is empty, and else a row for each hurt part.

use itertools::Itertools;

use super::grid::band_style;
use crate::rules::combat::grid::{Column, Grid};
use crate::text::capitalized;
use crate::ui::writer::Writer;
use crate::ui::{text, theme};

/// A body with more parts than this lists only those that are hurt, however large the pane.
const MOST_PARTS: usize = 12;

fn is_hurt(part: &Column) -> bool {
    part.mark.is_some() || part.lost
}

pub fn is_empty(grid: &Grid) -> bool {
    !grid.columns.iter().any(is_hurt)
}

pub fn write(out: &mut Writer, grid: &Grid, is_roomy: bool) {
    if is_empty(grid) {
        out.put("No wounds", theme::FAINT).down();
        return;
    }
    // A whole part's row would be only dots, unless it has hit points of its own to show.
    let has_figures = grid.columns.iter().any(|it| it.figure.is_some());
    let every_part = is_roomy && has_figures && grid.columns.len() <= MOST_PARTS;
    let parts = grid.columns.iter().filter(|it| every_part || is_hurt(it)).collect_vec();
    let figure_width = if has_figures { 5 } else { 0 };
    let longest = parts.iter().map(|it| text::width(it.part)).fold(0, usize::max);
    let name_width = (longest + 1).min(out.width() / 2);

    // A box says its row's name where all the names fit, and else its initial.
    let room = (out.width() + 1).saturating_sub(name_width + figure_width);
    let widths = |whole: bool| {
        let bands = grid.bands.iter().enumerate().map(move |(index, band)| {
            let marks = grid.columns.iter().filter_map(|it| it.mark).filter(|it| it.0 == index);
            let names = marks.filter(|_| whole).map(|(_, row)| band.rows[row].len());
            names.fold(band.name.len(), usize::max) + 1
        });
        bands.collect_vec()
    };
    let is_whole = widths(true).iter().sum::<usize>() <= room;
    let mut widths = widths(is_whole);
    if widths.iter().sum::<usize>() > room {
        widths.fill((room / grid.bands.len().max(1)).max(2));
    }
    let spare = usize::from(widths.iter().sum::<usize>() + widths.len() < room);

    out.at(name_width + spare).cell(
        if has_figures { "Left" } else { "" },
        figure_width,
        theme::FAINT,
    );
    for (band, width) in grid.bands.iter().zip(&widths) {
        out.cell(&capitalized(band.name), width - 1, theme::FAINT).skip(1 + spare);
    }
    out.down();
    for part in parts {
        let style = match is_hurt(part) {
            _ if part.lost => theme::HARM.crossed_out(),
            true => theme::STRONG,
            false => theme::FAINT,
        };
        let name = capitalized(&part.part.spoken());
        out.put(&text::fit(&name, name_width.saturating_sub(1)), style).at(name_width + spare);
        let figure = part.figure.map(|it| format!("{it:>3}")).unwrap_or_default();
        out.cell(
            &figure,
            figure_width,
            if part.figure <= Some(0) { theme::GRAVE } else { theme::PLAIN },
        );
        for (index, (band, width)) in grid.bands.iter().zip(&widths).enumerate() {
            let next = out.column() + width + spare;
            match part.mark.filter(|it| it.0 == index).map(|(_, row)| band.rows[row]) {
                Some(_) if band.rows.len() == 1 => out.put("■", band_style(index)),
                Some(row) if is_whole => out.put(row, band_style(index)),
                Some(row) => out.put(&row[..1].to_uppercase(), band_style(index)),
                None => out.put(if part.lost { "x" } else { "·" }, theme::FAINT),
            };
            out.at(next);
        }
        out.down();
    }
}
