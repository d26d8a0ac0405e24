//! The main screen's panes, and where each goes.

pub mod creature;
pub mod diagram;
pub mod due;
pub mod grid;
mod initiative;
pub mod log;
mod row_cache;
pub mod stat_block;

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use super::frame::ScreenFrame;
use super::layout::Areas;
use super::prompts::PromptKind;
use super::state::UiState;
use super::theme;
use super::writer::Writer;
use crate::command;
use crate::rules::combat::experience;
use crate::rules::systems::presets;
use crate::store;
use crate::text::summary;
use crate::ui::canvas::Canvas;
use crate::ui::{KeyAction, Keys, Screen, layout, text};

/// Below this the screen folds to one column, and from the second it gains a third.
const TWO_COLUMNS: u16 = 72;
const THREE_COLUMNS: u16 = 120;

#[derive(Default)]
pub struct Panes {
    first_row: usize,
    cache: row_cache::RowCache,
}

impl Panes {
    pub fn draw(&mut self, canvas: &mut Canvas, ui: &mut UiState) -> Areas {
        let (mut areas, keys) = (Areas::whole(canvas.area), ui.keys(Screen::Main));
        let trouble = ui.session.save.trouble();
        draw_header(&mut Writer::new(canvas, areas.header), ui, trouble.is_none());
        if let Some(trouble) = trouble {
            let mut out =
                Writer::new(canvas, layout::split_rows(areas.body, 4).0.inner(Margin::new(1, 0)));
            let rows = out.paragraph(&trouble, theme::GRAVE).row().min(4);
            areas.body = layout::split_rows(areas.body, rows as u16).1;
        }

        // The log grows, up to half the screen, so that the latest step is seen whole.
        let (usual, most) = ((areas.body.height * 4 / 11).min(16), areas.body.height / 2);
        let (width, wanted) = (areas.body.width.saturating_sub(4), usual.saturating_sub(2));
        let lines = log::LogLines::latest(ui, width.into(), wanted.into(), most.into());
        let log_height = usual.max((lines.newest as u16).saturating_add(2).min(most));
        let log_height = if usual < 3 { 0 } else { log_height };
        let (top, log) = layout::split_rows(areas.body, areas.body.height - log_height);
        lines.draw(canvas, log, keys.key_for(&KeyAction::Log));

        areas.top = if top.height >= 10 { top } else { areas.body };
        let list_width = match top.width {
            ..TWO_COLUMNS => top.width,
            TWO_COLUMNS..THREE_COLUMNS => top.width / 2 - 1,
            _ => (top.width / 3).min(60),
        };
        let (list, rest) = layout::split_columns(top, list_width);
        initiative::draw(canvas, list, ui, &mut self.cache, &mut self.first_row);
        let most =
            if top.width < THREE_COLUMNS { rest.width } else { (rest.width * 6 / 11).min(64) };
        let (middle, side) = layout::split_columns(rest, most);
        areas.creature = if middle.width > 0 && middle.height >= 14 { middle } else { areas.body };
        match ui.creature() {
            Some(creature) => {
                let figures = ui.figures(creature);
                let cut = [
                    (middle, creature::draw(canvas, middle, ui.encounter(), &figures)),
                    (side, stat_block::draw(canvas, side, ui.encounter(), creature)),
                ];
                for (area, _) in cut.into_iter().filter(|&(_, is_cut)| is_cut) {
                    let more = format!("{} more", keys.key_for(&KeyAction::View));
                    layout::border_note(canvas, area, false, &more, theme::KEY);
                }
            }
            None => draw_welcome(canvas, rest, &keys),
        }
        areas
    }
}

fn draw_header(out: &mut Writer, ui: &UiState, saved: bool) {
    let encounter = ui.encounter();
    let name = store::name_of(ui.session.save.path());
    let name = text::fit(&name, out.width() / 4);
    out.put(" ", theme::PLAIN).put(&name, theme::STRONG);
    if let Some(round) = summary::round(encounter) {
        out.put("   ", theme::PLAIN).put(&round, theme::KEY);
    }
    ui.serving.write_sign(out);
    let (state, style) =
        if saved { (" saved ", theme::FAINT) } else { (" NOT SAVED ", theme::ALARM) };
    let difficulty = encounter.fight.is_none().then(|| experience::difficulty(encounter)).flatten();
    let (clock, system) = (encounter.clock.to_string(), presets::title(&encounter.rules));
    for detail in [Some(&*clock), difficulty.as_deref(), Some(system)].into_iter().flatten() {
        if out.column() + detail.len() + 3 + state.len() <= out.width() {
            out.put("   ", theme::PLAIN).put(detail, theme::PLAIN);
        }
    }
    out.right(state, style);
}

fn draw_welcome(canvas: &mut Canvas, area: Rect, keys: &Keys) {
    let mut out = layout::pane(canvas, area, "Getting started");
    let steps = [
        (keys.key_for(&KeyAction::Prompt(PromptKind::Party)), "adds the party: Olivia 44"),
        (keys.key_for(&KeyAction::Library), "adds monsters: 4gob"),
        (" ", "or paste a stat block"),
        (keys.key_for(&KeyAction::Run("initiatives".into())), "takes the initiatives"),
        (keys.key_for(&KeyAction::Run("start".into())), "starts, then passes each turn"),
        (keys.key_for(&KeyAction::Help), "finds everything else"),
    ];
    steps.into_iter().for_each(|step| _ = out.hints([step]).down());
}

pub fn draw_hints(frame: &mut ScreenFrame, ui: &UiState) {
    let always = [(KeyAction::Type(String::new()), "cmd"), (KeyAction::Help, "help")];
    let always = always.map(|(action, hint)| (frame.keys.key_for(&action), hint));
    let kept = 11 + always.iter().map(|(key, _)| text::width(key) as u16).sum::<u16>();
    let line = frame.areas.bottom.inner(Margin::new(1, 0));
    let (left, right) = layout::split_columns(line, line.width.saturating_sub(kept));
    let subjects = ui.subjects();
    let live = frame.keys.shortcuts().iter().filter(|it| !it.hint.is_empty()).filter(|it| {
        let verb = it.does.command().and_then(|name| command::verbs().find(|it| it.name == name));
        verb.is_none_or(|it| it.needs.is_met(ui.encounter(), &subjects))
    });
    let waiting = ui.encounter().creatures.waiting().next().is_some();
    // The hints run out at 80 columns, so what cannot be done without comes first.
    let rank = |does: &KeyAction| match does {
        KeyAction::Run(line) if line == "next" => 0,
        KeyAction::Act if waiting => 0,
        KeyAction::Prompt(PromptKind::Heal) if waiting => 2,
        _ => 1,
    };
    let hints = live.sorted_by_key(|it| rank(&it.does)).map(|it| (it.label(), &*it.hint));
    Writer::new(frame.canvas, layout::split_columns(left, left.width.saturating_sub(1)).0)
        .hints(hints);
    Writer::new(frame.canvas, right).hints(always);
}
