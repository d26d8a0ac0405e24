//! The wound grid with every box, in which the GM marks one.

use itertools::Itertools;
use ratatui::style::Style;

use crate::rules::combat::grid::{Column, Grid};
use crate::text::capitalized;
use crate::ui::writer::Writer;
use crate::ui::{layout, text, theme};

/// A box: its column, band and row.
pub type GridBox = (usize, usize, usize);

/// The columns for a band's name and its row's initial.
const LABEL: usize = 11;

pub fn band_style(band: usize) -> Style {
    [theme::NOTICE.bold(), theme::GRAVE, theme::ALARM][band.min(2)]
}

/// A column of the grid, with its heading in one line or two.
struct Headed {
    index: usize,
    words: [String; 2],
    width: usize,
}

impl Headed {
    fn new(index: usize, words: [String; 2]) -> Self {
        let width = words.iter().map(|it| text::width(it)).fold(3, usize::max) + 1;
        Self { index, words, width }
    }

    /// `Right` over `leg`.
    fn whole((index, column): (usize, &Column)) -> Self {
        let name = capitalized(&column.part.spoken());
        let (upper, lower) = name.rsplit_once(' ').unwrap_or(("", &name));
        Self::new(index, [upper.into(), lower.into()])
    }

    fn short((index, column): (usize, &Column)) -> Self {
        Self::new(index, [String::new(), column.heading()])
    }
}

fn width_of(columns: &[Headed]) -> usize {
    LABEL + columns.iter().map(|it| it.width).sum::<usize>() - 1
}

/// The columns that the grid takes with whole words for its parts.
pub fn width(grid: &Grid) -> usize {
    width_of(&grid.columns.iter().enumerate().map(Headed::whole).collect_vec())
}

pub fn write(out: &mut Writer, grid: &Grid, cursor: Option<GridBox>) {
    let headed = |how: fn((usize, &Column)) -> Headed| {
        grid.columns.iter().enumerate().map(how).collect_vec()
    };
    let whole = headed(Headed::whole);
    let rows: usize = grid.bands.iter().map(|it| it.rows.len()).sum();
    // A grid of few rows can go on below itself. Any other shortens its headings, and then scrolls.
    let may_wrap = rows <= 3;
    let columns =
        if may_wrap || width_of(&whole) <= out.width() { whole } else { headed(Headed::short) };
    if width_of(&columns) <= out.width() {
        return write_bank(out, grid, &columns, cursor);
    }
    let widest = columns.iter().map(|it| it.width).fold(1, usize::max);
    let room = ((out.width() + 1).saturating_sub(LABEL) / widest).max(1);
    if may_wrap && columns.len().div_ceil(room) * (rows + 2) < out.rows_left() {
        let each = columns.len().div_ceil(columns.len().div_ceil(room));
        return columns.chunks(each).for_each(|bank| write_bank(out, grid, bank, cursor));
    }
    let first = layout::scroll_to(0, cursor.map_or(0, |it| it.0), room, columns.len());
    out.put(&format!("+{}", columns.len().saturating_sub(room)), theme::FAINT);
    write_bank(out, grid, &columns[first..columns.len().min(first + room)], cursor);
}

fn write_bank(out: &mut Writer, grid: &Grid, columns: &[Headed], cursor: Option<GridBox>) {
    let shown = || {
        columns.iter().scan(LABEL, |next, it| {
            let x = std::mem::replace(next, *next + it.width);
            Some((x, it, &grid.columns[it.index]))
        })
    };
    for line in (0..2).filter(|&line| columns.iter().any(|it| !it.words[line].is_empty())) {
        for (x, headed, column) in shown() {
            let style = match column.mark {
                _ if cursor.is_some_and(|spot| spot.0 == headed.index) => theme::KEY,
                _ if column.lost => theme::HARM.crossed_out(),
                Some(_) => theme::STRONG,
                None => theme::FAINT,
            };
            out.at(x).put(&headed.words[line], style);
        }
        out.down();
    }

    if grid.columns.iter().any(|column| column.figure.is_some()) {
        out.put("Left", theme::PLAIN);
        for (x, headed, column) in shown() {
            let figure = column.figure.map(|it| it.to_string()).unwrap_or_default();
            let style = if column.figure <= Some(0) { theme::GRAVE } else { theme::PLAIN };
            out.at(x).put(&text::fit(&format!("{figure:>2}"), headed.width - 1), style);
        }
        out.down();
    }

    for (band_index, band) in grid.bands.iter().enumerate() {
        for (row, row_name) in band.rows.iter().enumerate() {
            let initial = row_name.get(..1).unwrap_or("?").to_uppercase();
            let has_rows = band.rows.len() > 1;
            if has_rows && grid.bands.len() == 1 {
                out.put(&text::fit(&capitalized(row_name), LABEL - 1), theme::PLAIN);
            } else if row == 0 {
                let room = if has_rows { LABEL - 3 } else { LABEL - 1 };
                out.put(&text::fit(&capitalized(band.name), room), theme::PLAIN);
            }
            if has_rows && grid.bands.len() > 1 {
                out.at(LABEL - 2).put(&initial, theme::FAINT);
            }
            for (x, headed, column) in shown() {
                let (symbol, style) = match column.mark == Some((band_index, row)) {
                    // A band of one row needs no initial to say which row is marked.
                    true => (if has_rows { &*initial } else { "■" }, band_style(band_index)),
                    false => (if column.lost { "x" } else { "·" }, theme::FAINT),
                };
                if cursor == Some((headed.index, band_index, row)) {
                    out.at(x).put("[", theme::KEY).at(x + 2).put("]", theme::KEY);
                }
                out.at(x + 1).put(symbol, style);
            }
            out.down();
        }
    }
}
