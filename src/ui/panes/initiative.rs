//! The initiative list. Only the rows in sight are derived.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use crate::export::summary;
use crate::model::State;
use crate::rules::figures::Figures;
use crate::ui::canvas::Canvas;
use crate::ui::desk::Desk;
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

/// Room for a usual word of status.
const BADGE: usize = 7;

struct Row<'a> {
    figures: Figures<'a>,
    initiative: String,
    hp: String,
}

pub fn draw(canvas: &mut Canvas, area: Rect, desk: &Desk, first: &mut usize) {
    let (encounter, lineup) = (desk.encounter(), desk.encounter().lineup());
    let title = if encounter.fight.is_some() { "Initiative" } else { "Creatures" };
    pen::pane(canvas, area, title, theme::STRONG);
    let mut pen = Pen::new(canvas, area.inner(Margin::new(1, 1)));
    let (height, cursor) =
        (pen.height(), lineup.iter().position(|&(id, _)| Some(id) == desk.selected).unwrap_or(0));
    // A page at a time: scrolling at every turn would move every row under the GM's eye.
    if cursor + pen::SCROLL_MARGIN >= *first + height {
        *first = cursor.saturating_sub(height / 4);
    }
    *first = pen::scroll_to(*first, cursor, height, lineup.len());

    let rows: Vec<_> = (lineup.iter().skip(*first).take(height))
        .map(|&(id, initiative)| {
            let figures = desk.figures(&encounter[id]);
            let hp = format!("{}/{}", figures.hp(), figures.max_hp().value());
            Row { figures, initiative: initiative.map(|it| it.to_string()).unwrap_or_default(), hp }
        })
        .collect();
    let widest = |width: fn(&Row) -> usize| rows.iter().map(width).max().unwrap_or(0);
    let (initiative_width, hp_width) =
        (widest(|row| row.initiative.len()).max(2), widest(|row| row.hp.len()).max(5));
    let spare = pen.width().saturating_sub(initiative_width + hp_width + 6);
    // Names come first, then a word of status, and the bar has what they leave.
    let longest = widest(|row| pen::width(row.figures.creature.name()));
    let bar_width = spare.saturating_sub(longest + BADGE).max(spare / 6).min(spare / 4).min(10);
    let name_width = longest.min((spare - bar_width).saturating_sub(BADGE).max(spare / 3));

    for Row { figures, initiative, hp } in &rows {
        let (creature, gone) =
            (figures.creature, !crate::rules::turns::takes_turns(figures.creature));
        let active = encounter.active() == Some(creature.id);
        let mut style = if gone {
            theme::FAINT
        } else if creature.in_party() {
            theme::PARTY
        } else {
            theme::PLAIN
        };
        style = if active { style.bold() } else { style };
        style =
            if desk.selected == Some(creature.id) { style.patch(theme::SELECTED) } else { style };
        let marked = desk.marked.contains(&creature.id);
        pen.repeat(if active { '▶' } else { ' ' }, 1, theme::KEY);
        pen.put(
            &format!("{}{}", creature.status.tag.unwrap_or(' '), if marked { '*' } else { ' ' }),
            theme::KEY,
        );
        pen.put(&format!("{initiative:>initiative_width$} "), theme::PLAIN).cell(
            &pen::fit_name(creature.name(), name_width),
            name_width,
            style,
        );
        pen.put(" ", theme::PLAIN);
        let badges = summary::badges(encounter, figures);
        if figures.state() != State::Dead {
            pen.put(&format!("{hp:>hp_width$} "), theme::PLAIN);
            // The bar repeats the figures, so it gives way to a word that would be cut.
            let wanted =
                badges.first().map_or(0, |it| pen::width(it)) + usize::from(badges.len() > 1);
            if pen.column() + bar_width + wanted < pen.width() {
                let (left, whole) = (figures.hp().max(0), figures.max_hp().value().max(1));
                pen.bar(left as usize, whole as usize, bar_width).put(" ", theme::PLAIN);
            }
        }
        draw_badges(&mut pen, &badges, badge_style(figures));
        pen.down();
    }
    let (above, below) = (*first, lineup.len() - *first - rows.len());
    for (top, count, arrow) in [(true, above, '↑'), (false, below, '↓')] {
        if count > 0 {
            pen::border_note(canvas, area, top, &format!("{arrow} {count}"), theme::FAINT);
        }
    }
}

fn badge_style(figures: &Figures) -> Style {
    let status = &figures.creature.status;
    match figures.state() {
        State::Dead => theme::FAINT,
        State::Ok if status.bleeding.is_none() && status.wounds.is_empty() => theme::NOTICE,
        _ => theme::HARM,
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
