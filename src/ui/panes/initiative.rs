//! The initiative list. Only the rows in sight are derived.

use compact_str::{CompactString, ToCompactString};
use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::row_cache::{CreatureRow, RowCache};
use crate::model::Encounter;
use crate::text::summary;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{Canvas, layout, text, theme};

/// The columns kept for a word of status, such as `shaken`.
const BADGE: usize = 7;
/// Where conditions go on when they have a line of their own: under the name.
const INDENT: usize = 8;

/// Everybody is so as a fight begins, which is not worth a second line each.
const FLAT: &str = "flat-footed";

#[derive(Default)]
pub struct List {
    first: usize,
    cache: RowCache,
}

impl List {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, ui: &UiState) {
        let (Self { first, cache }, encounter) = (self, ui.encounter());
        cache.update(encounter);
        let (lineup, total) = (&cache.lineup, cache.lineup.len());
        let title = if encounter.fight.is_some() { "Initiative" } else { "Creatures" };
        layout::pane(canvas, area, title);
        let mut out = Writer::new(canvas, area.inner(Margin::new(1, 1)));
        let height = out.height();
        let cursor = lineup.iter().position(|&(id, _)| Some(id) == ui.selected).unwrap_or(0);
        // A page at a time: scrolling at every turn would move every row under the GM's eye.
        if cursor + layout::SCROLL_MARGIN >= *first + height {
            *first = cursor.saturating_sub(height / 4);
        }
        *first = layout::scroll_to(*first, cursor, height, total);

        let rows = cache.rows(*first, height);
        let initiative = |it: Option<i32>| it.map(|it| it.to_compact_string()).unwrap_or_default();
        let initiatives: Vec<CompactString> = rows.iter().map(|row| initiative(row.1)).collect();
        let initiative_width = initiatives.iter().map(|it| it.len()).fold(2, usize::max);
        let hp_width = rows.iter().map(|row| row.2.hp_text.len()).fold(5, usize::max);
        let spare = out.width().saturating_sub(initiative_width + hp_width + 7);
        // The bar has its columns first, then the names, and a word of status has what they leave.
        let bar_width = (spare / 5).clamp(spare.min(12) / 3, 10);
        let longest = rows.iter().map(|row| text::width(&row.2.name)).fold(0, usize::max);
        let name_width = longest.min((spare - bar_width).saturating_sub(BADGE).max(spare / 2));

        let mut spare_rows = height.saturating_sub(total);
        for (&(id, _, row), initiative) in rows.iter().zip(&initiatives) {
            let active = encounter.active() == Some(id);
            let style = if active { row.name_style.bold() } else { row.name_style };
            let style = if ui.selected == Some(id) { style.patch(theme::SELECTED) } else { style };
            let mark = if ui.marked.contains(&id) { '*' } else { ' ' };
            let signs = [if active { '▶' } else { ' ' }, row.tag, mark];
            signs.into_iter().for_each(|sign| _ = out.repeat(sign, 1, theme::KEY));
            out.aligned(initiative, initiative_width, theme::PLAIN).skip(1);
            out.cell(&text::fit_name(&row.name, name_width), name_width, style).skip(1);
            if let Some((left, whole)) = row.hp {
                out.aligned(&row.hp_text, hp_width, theme::PLAIN).skip(1);
                out.bar(left.max(0) as usize, whole.max(1) as usize, bar_width).skip(1);
            }
            if !row.badges.is_empty() {
                spare_rows -= write_badges(&mut out, encounter, row, spare_rows);
            }
            out.down();
        }
        let (above, below) = (*first, total - *first - rows.len());
        for (top, count, arrow) in [(true, above, '↑'), (false, below, '↓')] {
            if count > 0 {
                layout::border_note(canvas, area, top, &format!("{arrow} {count}"), theme::FAINT);
            }
        }
    }
}

/// All of them with their time left, on further lines if it can have those. Returns how many it took.
fn write_badges(out: &mut Writer, encounter: &Encounter, row: &CreatureRow, spare: usize) -> usize {
    let timed = row.badges.iter().enumerate().map(|(index, (word, until))| {
        let mut badge = CompactString::from(word);
        if let Some(until) = *until {
            badge.extend([" ", &summary::until(encounter, until)]);
        }
        badge.extend((index + 1 < row.badges.len()).then_some(','));
        badge
    });
    let timed = timed.collect_vec();
    let (mut column, mut lines) = (out.column(), 0);
    for width in timed.iter().map(|it| text::width(it)) {
        if column + width > out.width() {
            (column, lines) = (INDENT, lines + 1);
        }
        column += width + 1;
    }
    if lines > spare {
        write_cut_badges(out, row);
        return 0;
    }
    for badge in timed {
        if out.column() + text::width(&badge) > out.width() {
            out.down().at(INDENT);
        }
        let room = out.width().saturating_sub(out.column());
        let badge = if badge == "flat" && room >= FLAT.len() { FLAT } else { &badge };
        out.put(&text::fit(badge, room), row.badge_style).skip(1);
    }
    lines
}

/// As many words as fit, and how many more there are.
fn write_cut_badges(out: &mut Writer, CreatureRow { badges, badge_style, .. }: &CreatureRow) {
    for (index, (word, _)) in badges.iter().enumerate() {
        let (room, gap) = (out.width().saturating_sub(out.column()), usize::from(index > 0));
        let more = if index + 1 < badges.len() { 2 } else { 0 };
        if index > 0 && gap + text::width(word) + more > room {
            out.put(&format!("+{}", badges.len() - index), *badge_style);
            return;
        }
        // A whole word says more than a count does.
        let room = if text::width(word) <= room { room } else { room.saturating_sub(more) };
        out.skip(gap).put(&text::fit(word, room), *badge_style);
    }
}
