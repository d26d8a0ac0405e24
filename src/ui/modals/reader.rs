//! What is too long for a pane, given the whole screen: the log, a creature, a rule.

use super::{Modal, Next};
use crate::model::Creature;
use crate::text::{self, reference::Article};
use crate::ui::frame::ScreenFrame;
use crate::ui::panes::log::LogLines;
use crate::ui::panes::{creature, diagram, stat_block};
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, Keys, Screen, layout, theme};

#[derive(Default)]
struct Scroll {
    rows: usize,
    page: usize,
}

impl Scroll {
    /// `down` is +1 where scrolling down adds to `rows`, and -1 where it takes from them.
    fn act(&mut self, action: &KeyAction, down: isize) -> Next {
        let by = match action {
            KeyAction::Move(rows) => *rows,
            KeyAction::Page(pages) => {
                pages.saturating_mul(self.page.saturating_sub(1).max(1) as isize)
            }
            other => return Next::Do(other.clone()),
        };
        self.rows = self.rows.saturating_add_signed(by.saturating_mul(down));
        Next::Stay
    }

    /// Draws text that is read from the top.
    fn draw(&mut self, frame: &mut ScreenFrame, title: &str, write: impl Fn(&mut Writer)) {
        let mut draw = |rows| {
            let mut out = layout::popup(frame.canvas, frame.areas.body, title).scrolled(rows);
            out.area.width = out.area.width.min(100);
            write(&mut out);
            (out.height(), out.rows_left())
        };
        let blank;
        (self.page, blank) = draw(self.rows);
        // Its length is known only now. If that was past the end, scroll back and draw it again.
        if blank > 0 && self.rows > 0 {
            self.rows = self.rows.saturating_sub(blank);
            draw(self.rows);
        }
        frame.hints();
    }
}

struct LogReader(Scroll);

pub fn log() -> Box<dyn Modal> {
    Box::new(LogReader(Scroll::default()))
}

impl Modal for LogReader {
    fn screen(&self) -> Screen {
        Screen::Log
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let (Self(scroll), mut out) = (self, layout::popup(frame.canvas, frame.areas.body, "Log"));
        scroll.page = out.height();
        let wanted = scroll.rows + scroll.page;
        let lines = LogLines::whole(ui, out.width(), wanted);
        scroll.rows = scroll.rows.min(lines.lines.len().saturating_sub(scroll.page));
        lines.write(&mut out, scroll.rows);
        frame.hints();
    }

    fn act(&mut self, action: &KeyAction, _: &mut UiState) -> Next {
        self.0.act(action, -1)
    }
}

struct CreatureReader(Scroll);

pub fn view() -> Box<dyn Modal> {
    Box::new(CreatureReader(Scroll::default()))
}

impl Modal for CreatureReader {
    fn screen(&self) -> Screen {
        Screen::Creature
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Some(selected) = ui.creature() else { return };
        self.0.draw(frame, &creature::title(selected), |out| {
            let figures = ui.figures(selected);
            creature::write_state(out, ui.encounter(), &figures);
            stat_block::write_heading(out, "Stat block");
            stat_block::write_figures(out, &figures);
            diagram::write(out.down(), selected, &ui.encounter().rules);
        });
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        let KeyAction::Sideways(by) = action else { return self.0.act(action, 1) };
        self.0.rows = 0;
        ui.move_selection(*by);
        Next::Stay
    }
}

struct TextReader {
    title: String,
    lines: Vec<String>,
    scroll: Scroll,
}

pub fn article(article: &Article) -> Box<dyn Modal> {
    let title = format!("{} · {}", article.name, article.kind);
    Box::new(TextReader { title, lines: article.lines.clone(), scroll: Scroll::default() })
}

/// The selected creature's block as it was imported, or else all that its sheet says.
pub fn full_text(ui: &UiState) -> Box<dyn Modal> {
    let lines = |it: &Creature| match &*it.sheet.text {
        "" => {
            let worded = it.sheet.specials.iter().filter(|it| !it.text.is_empty());
            let specials =
                worded.map(|it| format!("{}: {}", text::capitalized(&it.name.spoken()), it.text));
            text::stat_block::lines(&ui.encounter().rules, it).into_iter().chain(specials).collect()
        }
        printed => vec![printed.to_owned()],
    };
    let (title, lines) = ui
        .creature()
        .map(|it| (format!("{} · full text", it.name()), lines(it)))
        .unwrap_or_default();
    Box::new(TextReader { title, lines, scroll: Scroll::default() })
}

pub fn key_list(keys: &Keys) -> Box<dyn Modal> {
    let (title, lines) = keys.describe();
    Box::new(TextReader { title: title + " · keys", lines, scroll: Scroll::default() })
}

impl Modal for TextReader {
    fn screen(&self) -> Screen {
        Screen::Reader
    }

    fn draw(&mut self, frame: &mut ScreenFrame, _: &mut UiState) {
        self.scroll.draw(frame, &self.title, |out| {
            self.lines.iter().for_each(|line| _ = out.paragraph(line, theme::PLAIN));
        });
    }

    fn act(&mut self, action: &KeyAction, _: &mut UiState) -> Next {
        self.scroll.act(action, 1)
    }
}
