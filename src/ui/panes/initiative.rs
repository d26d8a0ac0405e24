//! The initiative list. Only the rows in sight are derived.

use compact_str::ToCompactString;
use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::row_cache::RowCache;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{Canvas, layout, text, theme};

/// The columns kept for a word of status, such as `shaken`.
const BADGE: usize = 7;

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    ui: &UiState,
    cache: &mut RowCache,
    first: &mut usize,
) {
    let encounter = ui.encounter();
    cache.update(encounter);
    let (lineup, total) = (&cache.lineup, cache.lineup.len());
    let title = if encounter.fight.is_some() { "Initiative" } else { "Creatures" };
    layout::pane(canvas, area, title);
    let mut out = Writer::new(canvas, area.inner(Margin::new(1, 1)));
    let (height, cursor) =
        (out.height(), lineup.iter().position(|&(id, _)| Some(id) == ui.selected).unwrap_or(0));
    // A page at a time: scrolling at every turn would move every row under the GM's eye.
    if cursor + layout::SCROLL_MARGIN >= *first + height {
        *first = cursor.saturating_sub(height / 4);
    }
    *first = layout::scroll_to(*first, cursor, height, total);

    let rows = cache.rows(*first, height);
    let initiatives = rows
        .iter()
        .map(|row| row.1.map(|it| it.to_compact_string()).unwrap_or_default())
        .collect_vec();
    let initiative_width = initiatives.iter().map(|it| it.len()).fold(2, usize::max);
    let hp_width = rows.iter().map(|row| row.2.hp_text.len()).fold(5, usize::max);
    let spare = out.width().saturating_sub(initiative_width + hp_width + 6);
    // Names come first, then a word of status, and the bar has what they leave.
    let longest = rows.iter().map(|row| text::width(&row.2.name)).fold(0, usize::max);
    let bar_width = spare.saturating_sub(longest + BADGE).max(spare / 6).min(spare / 4).min(10);
    let name_width = longest.min((spare - bar_width).saturating_sub(BADGE).max(spare / 3));

    for (&(id, _, row), initiative) in rows.iter().zip(&initiatives) {
        let (active, badges) = (encounter.active() == Some(id), &row.badges);
        let style = if active { row.name_style.bold() } else { row.name_style };
        let style = if ui.selected == Some(id) { style.patch(theme::SELECTED) } else { style };
        let mark = if ui.marked.contains(&id) { '*' } else { ' ' };
        let signs = [if active { '▶' } else { ' ' }, row.tag, mark];
        signs.into_iter().for_each(|sign| _ = out.repeat(sign, 1, theme::KEY));
        out.aligned(initiative, initiative_width, theme::PLAIN).skip(1);
        out.cell(&text::fit_name(&row.name, name_width), name_width, style).skip(1);
        if let Some((left, whole)) = row.hp {
            out.aligned(&row.hp_text, hp_width, theme::PLAIN).skip(1);
            // The bar repeats the figures, so leave it out rather than cut a word of status.
            let wanted =
                badges.first().map_or(0, |it| text::width(it)) + usize::from(badges.len() > 1);
            if out.column() + bar_width + wanted < out.width() {
                out.bar(left.max(0) as usize, whole.max(1) as usize, bar_width).skip(1);
            }
        }
        draw_badges(&mut out, badges, row.badge_style);
        out.down();
    }
    let (above, below) = (*first, total - *first - rows.len());
    for (top, count, arrow) in [(true, above, '↑'), (false, below, '↓')] {
        if count > 0 {
            layout::border_note(canvas, area, top, &format!("{arrow} {count}"), theme::FAINT);
        }
    }
}

/// As many as fit, and a `+` for the rest.
fn draw_badges(out: &mut Writer, badges: &[String], style: Style) {
    for (index, badge) in badges.iter().enumerate() {
        let (room, gap) = (out.width().saturating_sub(out.column()), usize::from(index > 0));
        let more = usize::from(index + 1 < badges.len());
        if index > 0 && gap + text::width(badge) + more > room {
            out.put("+", style);
            return;
        }
        out.repeat(' ', gap, style).put(&text::fit(badge, room.saturating_sub(more)), style);
    }
}
