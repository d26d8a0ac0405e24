//! The main screen's panes, and where each goes.
//!
//! A pane's content is kept until the encounter changes, so a key in a prompt works out none of it.

mod actions;

pub mod creature;
pub mod diagram;
mod due;
pub mod grid;
mod initiative;
pub mod log;
mod row_cache;
mod scroll;
pub mod stat_block;
mod surround;
mod wounds;

use ratatui::layout::{Margin, Rect};

use super::frame::ScreenFrame;
use super::layout::Areas;
use super::page::{Memo, Page};
use super::state::{Revision, UiState};
use super::writer::Writer;
use crate::model::CreatureId;
use crate::rules::combat::repertoire::{self, Possibility};
use crate::ui::{Canvas, KeyAction, Screen, layout, theme};
use creature::Fit;
use due::DueLine;
use log::LogLines;
use scroll::Scroll;

/// Below this the panes are one above another, and from the second the stat block has a column.
const TWO_COLUMNS: u16 = 72;
const THREE_COLUMNS: u16 = 120;
/// The list and the creature have so many rows wherever the log can spare them.
const USUAL_TOP: u16 = 14;

/// What a page about a creature is made from: the encounter, the creature, and the page's size.
type Source = (Revision, CreatureId, u16, usize);

#[derive(Default)]
pub struct Panes {
    list: initiative::List,
    log: Memo<(Revision, Rect), LogLines>,
    due: Memo<Revision, Vec<Possibility>>,
    due_line: Memo<Revision, DueLine>,
    creature: Memo<(Source, Fit), Page>,
    block: Memo<Source, Page>,
    pub creature_scroll: Scroll,
    pub block_scroll: Scroll,
    /// The creature whose pages are scrolled.
    shown: Option<CreatureId>,
    /// The state whose odds the last frame lacked. They are slow, so the key is drawn first.
    odds_wanted: Option<Revision>,
    odds_allowed: Option<Revision>,
}

impl Panes {
    pub fn draw(&mut self, canvas: &mut Canvas, ui: &mut UiState) -> Areas {
        let (mut areas, keys) = (Areas::whole(canvas.area), ui.keys(Screen::Main));
        areas.body = surround::draw_header(canvas, areas, ui);
        if std::mem::replace(&mut self.shown, ui.selected) != ui.selected {
            (self.creature_scroll, self.block_scroll) = Default::default();
        }
        let body = areas.body;
        let has_block = body.width >= THREE_COLUMNS && ui.selected.is_some();
        let block_width = if has_block { (body.width / 3).min(70) } else { 0 };
        let (main, block) = layout::split_columns(body, body.width - block_width);

        let revision = ui.revision();
        let lines = self.log.get((revision, main), || LogLines::for_pane(ui, main));
        // The log grows so that the latest step is seen whole.
        let usual = (main.height * 4 / 11).min(12);
        let least_log = if usual < 3 { 0 } else { usual.max(lines.newest as u16 + 2) };
        let (top, _) = layout::split_rows(main, main.height.saturating_sub(least_log));
        let log = self.draw_top(canvas, top, main, ui, &mut areas);
        let lines = self.log.get((revision, main), || LogLines::for_pane(ui, main));
        lines.draw(canvas, log, keys.key_for(&KeyAction::Log));
        self.draw_block(canvas, block, ui);

        let top = Rect { height: log.y - body.y, ..body };
        areas.top = if top.height >= 10 { top } else { body };
        areas
    }

    /// Draws the list and the creature in as much of `room` as they need. Returns the rest of `main`.
    fn draw_top(
        &mut self,
        canvas: &mut Canvas,
        room: Rect,
        main: Rect,
        ui: &UiState,
        areas: &mut Areas,
    ) -> Rect {
        let (encounter, revision) = (ui.encounter(), ui.revision());
        let count = encounter.creatures.len().min(1000) as u16;
        let (mut list, mut pane) = match room.width {
            TWO_COLUMNS.. => layout::split_columns(room, (room.width / 2).min(70)),
            _ if room.height < USUAL_TOP => layout::split_rows(room, room.height),
            _ => layout::split_rows(room, (count + 2).min(room.height / 2)),
        };
        let inside = pane.inner(Margin::new(2, 1));
        let due = self.due.get(revision, || {
            encounter.active().map(|id| repertoire::due(encounter, id)).unwrap_or_default()
        });
        let selected = ui.creature().filter(|_| !inside.is_empty());
        let fit = Fit {
            is_roomy: inside.width >= 44 && inside.height >= 24,
            has_block: areas.body.width < THREE_COLUMNS,
            has_odds: self.odds_allowed == Some(revision),
        };
        let page = selected.map(|it| {
            let most = self.creature_scroll.rows_wanted(inside.height);
            let write = |out: &mut Writer| creature::write(out, encounter, it, due, fit);
            let source = (revision, it.id, inside.width, most);
            self.creature.get((source, fit), || Page::written(inside.width, most, write))
        });
        let lacks_odds = selected.is_some_and(|it| actions::has_slow_odds(it.id, due));
        self.odds_wanted = Some(revision).filter(|_| lacks_odds && !fit.has_odds);

        let mut height = room.height;
        if room.width >= TWO_COLUMNS && room.height < main.height {
            // Half as many rows again as creatures leaves room for their conditions.
            let wanted = page.map_or(0, |it| it.rows.min(1000) as u16).max(count + count / 2) + 2;
            height = wanted.max(USUAL_TOP).max(main.height / 5 * 3).min(room.height);
            (list.height, pane.height) = (height, height);
        }
        self.list.draw(canvas, list, ui);
        let keys = ui.keys(Screen::Main);
        match selected.zip(page) {
            Some((creature, page)) => {
                let keys = [-1, 1].map(|by| keys.key_for(&KeyAction::ScrollCreature(by)));
                self.creature_scroll.draw(canvas, pane, &creature::title(creature), page, keys);
            }
            None if ui.selected.is_none() => surround::draw_welcome(canvas, pane, &keys),
            None => self.creature_scroll = Scroll::default(),
        }
        areas.creature = if pane.x > 0 && pane.height >= USUAL_TOP { pane } else { areas.body };
        layout::split_rows(main, height).1
    }

    fn draw_block(&mut self, canvas: &mut Canvas, area: Rect, ui: &UiState) {
        let Some(creature) = ui.creature().filter(|_| !area.is_empty()) else {
            return self.block_scroll = Scroll::default();
        };
        let (inside, keys) = (area.inner(Margin::new(2, 1)), ui.keys(Screen::Main));
        let most = self.block_scroll.rows_wanted(inside.height);
        let write = |out: &mut Writer| {
            stat_block::write_figures(out, &ui.figures(creature));
            if creature.is_wounded() && !out.overflowed() {
                diagram::write(out.down(), creature, &ui.encounter().rules);
            }
        };
        let source = (ui.revision(), creature.id, inside.width, most);
        let page = self.block.get(source, || Page::written(inside.width, most, write));
        let scroll_keys = [-1, 1].map(|by| keys.key_for(&KeyAction::ScrollBlock(by)));
        self.block_scroll.draw(canvas, area, "Stat block", page, scroll_keys);
        if !creature.sheet.text.is_empty() {
            let hint = format!(" {} full text ", keys.key_for(&KeyAction::FullText));
            Writer::new(canvas, layout::foot(area, 1)).skip(2).put(&hint, theme::KEY);
        }
    }

    /// What is due on this turn, and the hints. A prompt takes the place of both.
    pub fn draw_foot(&mut self, frame: &mut ScreenFrame, ui: &UiState) {
        let due = self.due.get(ui.revision(), Vec::new);
        let line = self.due_line.get(ui.revision(), || due::line(ui.encounter(), due));
        due::draw(frame, line);
        surround::draw_hints(frame, ui, *line == DueLine::End);
    }

    /// Whether the last frame lacked odds, which the next has once [`Self::allow_odds`] is called.
    pub fn has_pending_odds(&self) -> bool {
        self.odds_wanted.is_some()
    }

    pub fn allow_odds(&mut self) {
        self.odds_allowed = self.odds_wanted.take().or(self.odds_allowed);
    }
}
