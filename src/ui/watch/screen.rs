//! The layout of the players' screen. It is read from across a room, so it says little.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::order;
use crate::players::Scene;
use crate::text::log::Sentence;
use crate::ui::canvas::Canvas;
use crate::ui::writer::Writer;
use crate::ui::{Keys, layout, text, theme};

/// From this width the log stands beside the order.
const WIDE: u16 = 120;
/// When the log is under the order, it shrinks to make room, but only to this height.
const LEAST_LOG: u16 = 5;

/// `waiting` says that the scene, if there is one, may be out of date.
pub fn draw(canvas: &mut Canvas, scene: Option<&Scene>, waiting: bool, keys: &Keys) {
    let area = canvas.area;
    let banner_height = if area.height >= 30 { 3 } else { 1 };
    let [top, body] =
        Layout::vertical([Constraint::Length(banner_height), Constraint::Fill(1)]).areas(area);
    if let Some(scene) = scene {
        draw_banner(Writer::new(canvas, top.inner(Margin::new(1, banner_height / 2))), scene);
        let [order_area, log_area] = divide(body, scene);
        order::draw(canvas, order_area, scene);
        draw_log(canvas, log_area, &scene.log);
    }
    let quits = keys.fill("{Quit} quits");
    let (note, style) =
        if waiting { ("Waiting for the GM", theme::ALARM) } else { (&*quits, theme::FAINT) };
    layout::border_note(canvas, area, scene.is_none(), note, style);
}

fn divide(body: Rect, scene: &Scene) -> [Rect; 2] {
    if body.width >= WIDE {
        return Layout::horizontal([Constraint::Fill(2), Constraint::Fill(1)]).areas(body);
    }
    let least_log = if body.height >= 3 * LEAST_LOG { LEAST_LOG } else { 0 };
    let order = Constraint::Length(order::height(scene, body.width, body.height - least_log));
    Layout::vertical([order, Constraint::Fill(1)]).areas(body)
}

fn draw_banner(mut out: Writer, scene: &Scene) {
    // A long name must not push the other out of sight.
    let room = (out.width().saturating_sub(scene.when.len() + 19) / 2).max(6);
    out.put(&scene.when, theme::STRONG);
    if let Some(name) = scene.name_at(scene.up) {
        out.put("   Up: ", theme::PLAIN);
        out.put(&format!(" {} ", text::fit(name, room)), theme::SELECTED.bold());
    }
    if let Some(name) = scene.name_at(scene.next) {
        out.put("   Next: ", theme::PLAIN).put(&text::fit(name, room), theme::STRONG);
    }
}

fn draw_log(canvas: &mut Canvas, area: Rect, log: &[Sentence]) {
    if area.height < 3 {
        return;
    }
    let mut out = layout::pane(canvas, area, "Log");
    let width = out.width();
    let newest_first = log.iter().rev().flat_map(|sentence| {
        text::wrap(&sentence.text, width).into_iter().rev().map(|line| (line, sentence.tone))
    });
    let lines: Vec<_> = newest_first.take(out.height()).collect();
    for (line, tone) in lines.iter().rev() {
        out.put(line, theme::tone(*tone)).down();
    }
}
