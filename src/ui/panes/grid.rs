//! The wound grid: folded to a line for each band, or open to every row.

use std::ops::Range;

use ratatui::style::Style;

use crate::rules::combat::grid::Grid;
use crate::text::capitalized;
use crate::ui::writer::Writer;
use crate::ui::{layout, text, theme};

/// A box: its column, band and row.
pub type GridBox = (usize, usize, usize);

pub fn band_style(band: usize) -> Style {
    [theme::NOTICE.bold(), theme::GRAVE, theme::ALARM][band.min(2)]
}

/// Which columns are written, and how wide.
struct Bank {
    columns: Range<usize>,
    label_width: usize,
    cell_width: usize,
}

pub fn write(out: &mut Writer, grid: &Grid, open: bool, cursor: Option<GridBox>) {
    let (columns, extra) = (grid.columns.len(), if open { 2 } else { 0 });
    let room = |out: &Writer, label: usize, cell: usize| {
        ((out.width() + 1).saturating_sub(label) / cell).max(1)
    };
    // Places with names of their own keep them whole, and take more lines instead.
    let longest = grid.columns.iter().filter_map(|it| Some(it.short?.len())).max();
    if let Some(longest) = longest.filter(|&it| it > 3) {
        if !open {
            return write_list(out, grid, longest);
        }
        let (label_width, cell_width) = (8, longest + 1);
        let each = columns.div_ceil(columns.div_ceil(room(out, label_width, cell_width)));
        for first in (0..columns).step_by(each) {
            let bank = Bank { columns: first..first + each, label_width, cell_width };
            write_bank(out, grid, open, cursor, bank);
        }
        return;
    }
    // To fit, first shorten the labels, then the headings, and only then scroll the columns.
    let sizes = [(9, 4), (4, 4), (4, 3)].map(|(label, cell)| (label + extra, cell));
    let fits = |&(label, cell): &(usize, usize)| label + columns * cell <= out.width() + 1;
    let (label_width, cell_width) = sizes.into_iter().find(fits).unwrap_or(sizes[2]);
    let room = room(out, label_width, cell_width);
    let focus = cursor.map(|spot| spot.0).or(grid.columns.iter().rposition(|it| it.mark.is_some()));
    let first = layout::scroll_to(0, focus.unwrap_or(0), room, columns);
    if room < columns {
        out.put(&format!("+{}", columns - room), theme::FAINT);
    }
    write_bank(
        out,
        grid,
        open,
        cursor,
        Bank { columns: first..first + room, label_width, cell_width },
    );
}

/// Each place after its box: `· Nose  ■ Chest`.
fn write_list(out: &mut Writer, grid: &Grid, longest: usize) {
    for line in grid.columns.chunks(((out.width() + 1) / (longest + 3)).max(1)) {
        for (x, column) in (0..).step_by(longest + 3).zip(line) {
            let (symbol, style) =
                column.mark.map_or(("·", theme::FAINT), |it| ("■", band_style(it.0 + it.1)));
            out.at(x).put(&format!("{symbol} {}", column.heading()), style);
        }
        out.down();
    }
}

fn write_bank(out: &mut Writer, grid: &Grid, open: bool, cursor: Option<GridBox>, bank: Bank) {
    let (Bank { columns, label_width, cell_width }, extra) = (bank, if open { 2 } else { 0 });
    let shown = || {
        let columns = grid.columns.iter().enumerate().take(columns.end).skip(columns.start);
        (label_width..).step_by(cell_width).zip(columns)
    };
    for (x, (index, column)) in shown() {
        let mut heading = column.heading();
        if cell_width < 4 {
            heading = heading.chars().step_by(2).take(2).collect();
        }
        let style = match column.mark {
            _ if cursor.is_some_and(|spot| spot.0 == index) => theme::KEY,
            _ if column.lost => theme::HARM.crossed_out(),
            Some(_) => theme::STRONG,
            None => theme::FAINT,
        };
        out.at(x).put(&heading, style);
    }
    out.down();

    if grid.columns.iter().any(|column| column.figure.is_some()) {
        out.put(&"Left"[..label_width.min(5) - 1], theme::PLAIN);
        for (x, (_, column)) in shown() {
            let figure = column.figure.map(|it| it.to_string()).unwrap_or_default();
            let style = if column.figure <= Some(0) { theme::GRAVE } else { theme::PLAIN };
            out.at(x).put(&text::fit(&format!("{figure:>2}"), cell_width - 1), style);
        }
        out.down();
    }

    for (band_index, band) in grid.bands.iter().enumerate() {
        let initial = |row: usize| {
            band.rows.get(row).and_then(|name| name.get(..1)).unwrap_or("?").to_uppercase()
        };
        for row in 0..if open { band.rows.len() } else { 1 } {
            if grid.bands.len() == 1 && band.rows.len() > 1 && open {
                out.put(&text::fit(&capitalized(band.rows[row]), label_width - 1), theme::PLAIN);
            } else if row == 0 {
                let name: String =
                    capitalized(band.name).chars().take(label_width - extra - 1).collect();
                out.put(&name, theme::PLAIN);
            }
            if open && band.rows.len() > 1 && grid.bands.len() > 1 {
                out.at(label_width - 2).put(&initial(row), theme::FAINT);
            }
            for (x, (index, column)) in shown() {
                let mark =
                    column.mark.filter(|&mark| mark.0 == band_index && (!open || mark.1 == row));
                let (symbol, style) = match mark {
                    // A band of one row needs no initial to say which row is marked.
                    Some(_) if band.rows.len() == 1 => ("■".into(), band_style(band_index)),
                    Some((_, row)) => (initial(row), band_style(band_index)),
                    None if column.lost => ("x".into(), theme::FAINT),
                    None => ("·".into(), theme::FAINT),
                };
                let middle = x + cell_width / 4;
                if cursor == Some((index, band_index, row)) {
                    out.at(middle - 1).put("[", theme::KEY).at(middle + 1).put("]", theme::KEY);
                }
                out.at(middle).put(&symbol, style);
            }
            out.down();
        }
    }
}
