//! The main screen's panes, and where each goes.

pub mod creature;
pub mod diagram;
pub mod grid;
mod initiative;
pub mod log;
mod standings;
pub mod stat_block;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::desk::Desk;
use super::keymap::{Action, Keymap};
use super::modals::Stage;
use super::pen::{self, Pen};
use super::prompts::Quick;
use super::theme;
use crate::rules::combat::experience;
use crate::rules::systems::presets;
use crate::store;
use crate::text::summary;
use crate::ui::canvas::Canvas;

/// Below this the screen folds to one column, and from the second it gains a third.
const TWO_COLUMNS: u16 = 72;
const THREE_COLUMNS: u16 = 120;

#[derive(Clone, Copy)]
pub struct Areas {
    pub header: Rect,
    /// Everything between the header and the bottom line.
    pub body: Rect,
    /// The body above the log.
    pub top: Rect,
    /// The selected creature's pane, or the whole body where there is no room for one.
    pub creature: Rect,
    pub bottom: Rect,
}

impl Areas {
    pub fn whole(screen: Rect) -> Self {
        let (rest, bottom) = split_rows(screen, screen.height.saturating_sub(1));
        let (header, body) = split_rows(rest, 1);
        Self { header, body, top: body, creature: body, bottom }
    }
}

pub fn split_rows(area: Rect, top: u16) -> (Rect, Rect) {
    let top = top.min(area.height);
    (Rect { height: top, ..area }, Rect { y: area.y + top, height: area.height - top, ..area })
}

pub fn split_columns(area: Rect, left: u16) -> (Rect, Rect) {
    let left = left.min(area.width);
    (Rect { width: left, ..area }, Rect { x: area.x + left, width: area.width - left, ..area })
}

#[derive(Default)]
pub struct Panes {
    first_row: usize,
    standings: standings::Standings,
}

impl Panes {
    pub fn draw(&mut self, canvas: &mut Canvas, desk: &mut Desk) -> Areas {
        let mut areas = Areas::whole(canvas.area);
        let trouble = desk.session.save.trouble();
        draw_header(&mut Pen::new(canvas, areas.header), desk, trouble.is_none());
        if let Some(trouble) = trouble {
            let mut pen = Pen::new(canvas, split_rows(areas.body, 4).0.inner(Margin::new(1, 0)));
            let rows = pen.paragraph(&trouble, theme::GRAVE).row().min(4);
            areas.body = split_rows(areas.body, rows as u16).1;
        }

        // The log grows, up to half the screen, so that the latest step is seen whole.
        let (usual, most) = ((areas.body.height * 4 / 11).min(16), areas.body.height / 2);
        let lines = log::Lines::latest(
            desk,
            areas.body.width.saturating_sub(4).into(),
            usual.saturating_sub(2).into(),
            most.into(),
        );
        let log_height = usual.max((lines.newest as u16).saturating_add(2).min(most));
        let (top, log) =
            split_rows(areas.body, areas.body.height - if usual < 3 { 0 } else { log_height });
        lines.draw(canvas, log, desk.keymap.key_for(&Action::Log));

        areas.top = if top.height >= 10 { top } else { areas.body };
        let (list, rest) = split_columns(
            top,
            match top.width {
                ..TWO_COLUMNS => top.width,
                TWO_COLUMNS..THREE_COLUMNS => top.width / 2 - 1,
                _ => (top.width / 3).min(60),
            },
        );
        initiative::draw(canvas, list, desk, &mut self.standings, &mut self.first_row);
        let (middle, side) = split_columns(
            rest,
            if top.width < THREE_COLUMNS { rest.width } else { (rest.width * 6 / 11).min(64) },
        );
        areas.creature = if middle.width > 0 && middle.height >= 14 { middle } else { areas.body };
        match desk.creature() {
            Some(creature) => {
                let figures = desk.figures(creature);
                let cut = [
                    (middle, creature::draw(canvas, middle, desk.encounter(), &figures)),
                    (side, stat_block::draw(canvas, side, desk.encounter(), creature)),
                ];
                for (area, _) in cut.into_iter().filter(|&(_, is_cut)| is_cut) {
                    let more = format!("{} more", desk.keymap.key_for(&Action::View));
                    pen::border_note(canvas, area, false, &more, theme::KEY);
                }
            }
            None => draw_welcome(canvas, rest, &desk.keymap),
        }
        areas
    }
}

fn draw_header(pen: &mut Pen, desk: &Desk, saved: bool) {
    let encounter = desk.encounter();
    let name = store::name_of(desk.session.save.path());
    let name = pen::fit(&name, pen.width() / 4);
    pen.put(" ", theme::PLAIN).put(&name, theme::STRONG);
    if let Some(round) = summary::round(encounter) {
        pen.put("   ", theme::PLAIN).put(&round, theme::KEY);
    }
    let (state, style) =
        if saved { (" saved ", theme::FAINT) } else { (" NOT SAVED ", theme::ALARM) };
    let difficulty = encounter.fight.is_none().then(|| experience::difficulty(encounter)).flatten();
    for detail in [encounter.clock.to_string()]
        .into_iter()
        .chain(difficulty)
        .chain([presets::title(&encounter.rules).to_owned()])
    {
        if pen.column() + detail.len() + 3 + state.len() <= pen.width() {
            pen.put("   ", theme::PLAIN).put(&detail, theme::PLAIN);
        }
    }
    pen.right(state, style);
}

fn draw_welcome(canvas: &mut Canvas, area: Rect, keymap: &Keymap) {
    let inside = pen::pane(canvas, area, "Getting started", theme::STRONG);
    let mut pen = Pen::new(canvas, inside);
    let steps = [
        (keymap.key_for(&Action::Prompt(Quick::Party)), "adds the party: Olivia 44"),
        (keymap.key_for(&Action::Library), "adds monsters: 4gob"),
        (" ", "or paste a stat block"),
        (keymap.key_for(&Action::Run("initiatives".into())), "takes the initiatives"),
        (keymap.key_for(&Action::Run("start".into())), "starts, then passes each turn"),
        (keymap.key_for(&Action::Help), "finds everything else"),
    ];
    steps.into_iter().for_each(|step| _ = pen.hints([step]).down());
}

pub fn draw_hints(stage: &mut Stage, desk: &Desk) {
    let always = [(Action::Type(String::new()), "cmd"), (Action::Help, "help")];
    let line = stage.areas.bottom.inner(Margin::new(1, 0));
    let (left, right) = split_columns(line, line.width.saturating_sub(13));
    let live = desk
        .keymap
        .live(desk.encounter().fight.is_some())
        .filter(|binding| !binding.hint.is_empty());
    let waiting = desk.encounter().creatures.waiting().next().is_some();
    // The hints run out at 80 columns, so what cannot be done without comes first.
    let rank = |does: &Action| match does {
        Action::Run(line) if line == "next" => 0,
        Action::Act if waiting => 0,
        Action::Prompt(Quick::Heal) if waiting => 2,
        _ => 1,
    };
    let hints = live.sorted_by_key(|it| rank(&it.does)).map(|it| (&*it.key, &*it.hint));
    Pen::new(stage.canvas, split_columns(left, left.width.saturating_sub(1)).0).hints(hints);
    Pen::new(stage.canvas, right)
        .hints(always.iter().map(|(action, hint)| (desk.keymap.key_for(action), *hint)));
}
