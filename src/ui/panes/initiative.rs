//! The initiative list. Only the rows in sight are derived.

use compact_str::ToCompactString;
use itertools::Itertools;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::standings::Standings;
use crate::ui::canvas::Canvas;
use crate::ui::desk::Desk;
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

/// Room for a usual word of status.
const BADGE: usize = 7;

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    desk: &Desk,
    standings: &mut Standings,
    first: &mut usize,
) {
    let encounter = desk.encounter();
    standings.follow(encounter);
    let (lineup, total) = (&standings.lineup, standings.lineup.len());
    let title = if encounter.fight.is_some() { "Initiative" } else { "Creatures" };
    pen::pane(canvas, area, title, theme::STRONG);
    let mut pen = Pen::new(canvas, area.inner(Margin::new(1, 1)));
    let (height, cursor) =
        (pen.height(), lineup.iter().position(|&(id, _)| Some(id) == desk.selected).unwrap_or(0));
    // A page at a time: scrolling at every turn would move every row under the GM's eye.
    if cursor + pen::SCROLL_MARGIN >= *first + height {
        *first = cursor.saturating_sub(height / 4);
    }
    *first = pen::scroll_to(*first, cursor, height, total);

    let rows = standings.rows(*first, height);
    let initiatives = rows
        .iter()
        .map(|row| row.1.map(|it| it.to_compact_string()).unwrap_or_default())
        .collect_vec();
    let initiative_width = initiatives.iter().map(|it| it.len()).fold(2, usize::max);
    let hp_width = rows.iter().map(|row| row.2.hp_text.len()).fold(5, usize::max);
    let spare = pen.width().saturating_sub(initiative_width + hp_width + 6);
    // Names come first, then a word of status, and the bar has what they leave.
    let longest = rows.iter().map(|row| pen::width(&row.2.name)).fold(0, usize::max);
    let bar_width = spare.saturating_sub(longest + BADGE).max(spare / 6).min(spare / 4).min(10);
    let name_width = longest.min((spare - bar_width).saturating_sub(BADGE).max(spare / 3));

    for (&(id, _, standing), initiative) in rows.iter().zip(&initiatives) {
        let (active, badges) = (encounter.active() == Some(id), &standing.badges);
        let style = if active { standing.name_style.bold() } else { standing.name_style };
        let style = if desk.selected == Some(id) { style.patch(theme::SELECTED) } else { style };
        let mark = if desk.marked.contains(&id) { '*' } else { ' ' };
        let signs = [if active { '▶' } else { ' ' }, standing.tag, mark];
        signs.into_iter().for_each(|sign| _ = pen.repeat(sign, 1, theme::KEY));
        pen.aligned(initiative, initiative_width, theme::PLAIN).skip(1);
        pen.cell(&pen::fit_name(&standing.name, name_width), name_width, style).skip(1);
        if let Some((left, whole)) = standing.hp {
            pen.aligned(&standing.hp_text, hp_width, theme::PLAIN).skip(1);
            // The bar repeats the figures, so it gives way to a word that would be cut.
            let wanted =
                badges.first().map_or(0, |it| pen::width(it)) + usize::from(badges.len() > 1);
            if pen.column() + bar_width + wanted < pen.width() {
                pen.bar(left.max(0) as usize, whole.max(1) as usize, bar_width).skip(1);
            }
        }
        draw_badges(&mut pen, badges, standing.badge_style);
        pen.down();
    }
    let (above, below) = (*first, total - *first - rows.len());
    for (top, count, arrow) in [(true, above, '↑'), (false, below, '↓')] {
        if count > 0 {
            pen::border_note(canvas, area, top, &format!("{arrow} {count}"), theme::FAINT);
        }
    }
}

/// As many as fit, and a `+` for the rest.
fn draw_badges(pen: &mut Pen, badges: &[String], style: Style) {
    for (index, badge) in badges.iter().enumerate() {
        let (room, gap) = (pen.width().saturating_sub(pen.column()), usize::from(index > 0));
        let more = usize::from(index + 1 < badges.len());
        if index > 0 && gap + pen::width(badge) + more > room {
            pen.put("+", style);
            return;
        }
        pen.repeat(' ', gap, style).put(&pen::fit(badge, room.saturating_sub(more)), style);
    }
}
