//! What stands round the panes: the header, the hints, and the first steps in an empty encounter.

use itertools::Itertools;
use ratatui::layout::{Margin, Rect};

use crate::rules::combat::experience;
use crate::rules::systems::presets;
use crate::store;
use crate::text::summary;
use crate::ui::frame::ScreenFrame;
use crate::ui::layout::Areas;
use crate::ui::prompts::PromptKind;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{Canvas, KeyAction, Keys, layout, text, theme};

/// With any trouble in saving under it. Returns what is left of the body.
pub fn draw_header(canvas: &mut Canvas, areas: Areas, ui: &UiState) -> Rect {
    let trouble = ui.session.save.trouble();
    write_header(&mut Writer::new(canvas, areas.header), ui, trouble.is_none());
    let Some(trouble) = trouble else { return areas.body };
    let mut out = Writer::new(canvas, layout::split_rows(areas.body, 4).0.inner(Margin::new(1, 0)));
    let rows = out.paragraph(&trouble, theme::GRAVE).row().min(4);
    layout::split_rows(areas.body, rows as u16).1
}

fn write_header(out: &mut Writer, ui: &UiState, saved: bool) {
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

pub fn draw_welcome(canvas: &mut Canvas, area: Rect, keys: &Keys) {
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

pub fn draw_hints(frame: &mut ScreenFrame, ui: &UiState, is_won: bool) {
    let always = [(KeyAction::Type(String::new()), "cmd"), (KeyAction::Help, "help")];
    let always = always.map(|(action, hint)| (frame.keys.key_for(&action), hint));
    let kept = 11 + always.iter().map(|(key, _)| text::width(key) as u16).sum::<u16>();
    let line = frame.areas.bottom.inner(Margin::new(1, 0));
    let (left, right) = layout::split_columns(line, line.width.saturating_sub(kept));
    let subjects = ui.subjects();
    let hinted = frame.keys.shortcuts().iter().filter(|it| !it.hint.is_empty());
    let live = hinted.filter(|it| it.needs().is_met(ui.encounter(), &subjects));
    let waiting = ui.encounter().creatures.waiting().next().is_some();
    let is_littered = || ui.encounter().creatures.iter().any(|it| it.status.dead && !it.in_party());
    // The hints run out at 80 columns, so what cannot be done without comes first.
    let rank = |does: &KeyAction| match does {
        KeyAction::Run(line) if line == "next" => 0,
        KeyAction::Run(line) if line == "clear-foes" && is_littered() => 0,
        KeyAction::Run(line) if line == "end" && is_won => 0,
        KeyAction::Act if waiting => 0,
        KeyAction::Prompt(PromptKind::Heal) if waiting => 2,
        _ => 1,
    };
    let hints = live.sorted_by_cached_key(|it| rank(&it.does)).map(|it| (it.label(), &*it.hint));
    Writer::new(frame.canvas, layout::split_columns(left, left.width.saturating_sub(1)).0)
        .hints(hints);
    Writer::new(frame.canvas, right).hints(always);
}
