//! What is too long for a pane, given the whole screen: the log, a creature, a rule.

use crossterm::event::KeyEvent;

use super::{Modal, Next};
use crate::export::reference::Article;
use crate::ui::panes::log::LogLines;
use crate::ui::panes::{creature, diagram, stat_block};
use crate::ui::{ScreenFrame, UiState, Writer, layout, theme};

#[derive(Default)]
struct Scroll {
    rows: usize,
    page: usize,
}

impl Scroll {
    /// `down` is +1 where scrolling down adds to `rows`, and -1 where it takes from them.
    fn key(&mut self, name: &str, down: isize) -> bool {
        let page = self.page.saturating_sub(1).max(1) as isize;
        let by = match name {
            "down" | "j" => 1,
            "up" | "k" => -1,
            "pagedown" | "space" | "f" => page,
            "pageup" | "b" => -page,
            _ => return false,
        };
        self.rows = self.rows.saturating_add_signed(by * down);
        true
    }

    /// Draws text that is read from the top.
    fn draw(&mut self, frame: &mut ScreenFrame, title: &str, write: impl Fn(&mut Writer)) {
        let mut draw = |rows| {
            let mut inside = layout::popup(frame.canvas, frame.areas.body, title);
            inside.width = inside.width.min(100);
            let mut out = Writer::new(frame.canvas, inside).scrolled(rows);
            write(&mut out);
            (out.height(), out.rows_left())
        };
        let blank;
        (self.page, blank) = draw(self.rows);
        // Only writing it shows how long it is.
        if blank > 0 && self.rows > 0 {
            self.rows = self.rows.saturating_sub(blank);
            draw(self.rows);
        }
    }
}

struct LogReader(Scroll);

pub fn log() -> Box<dyn Modal> {
    Box::new(LogReader(Scroll::default()))
}

impl Modal for LogReader {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let inside = layout::popup(frame.canvas, frame.areas.body, "Log");
        let (Self(scroll), mut out) = (self, Writer::new(frame.canvas, inside));
        scroll.page = out.height();
        let wanted = scroll.rows + scroll.page;
        let lines = LogLines::latest(ui, out.width(), wanted, wanted);
        scroll.rows = scroll.rows.min(lines.lines.len().saturating_sub(scroll.page));
        lines.write(&mut out, scroll.rows);
        frame.hints(&[("↑↓", "scroll"), ("b", "page back"), ("space", "page on"), ("esc", "back")]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, _: &mut UiState) -> Next {
        if !self.0.key(name, -1) && matches!(name, "l" | "q" | "enter") {
            Next::Close
        } else {
            Next::Stay
        }
    }
}

struct CreatureReader {
    scroll: Scroll,
}

pub fn view() -> Box<dyn Modal> {
    Box::new(CreatureReader { scroll: Scroll::default() })
}

impl Modal for CreatureReader {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Some(selected) = ui.creature() else { return };
        self.scroll.draw(frame, &creature::title(selected), |out| {
            creature::write(out, ui.encounter(), &ui.figures(selected), false);
            creature::write_history(out, selected);
            stat_block::write(out.down(), ui.encounter(), selected);
            diagram::write(out.down(), selected, &ui.encounter().rules);
        });
        frame.hints(&[
            ("↑↓", "scroll"),
            ("space", "page"),
            ("←→", "another creature"),
            (".", "its rules"),
            ("esc", "back"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, ui: &mut UiState) -> Next {
        match name {
            "left" | "right" => {
                ui.move_selection(if name == "left" { -1 } else { 1 });
                self.scroll.rows = 0;
            }
            "." | "?" => return Next::Open(super::reference(ui)),
            "v" | "q" | "tab" | "enter" => return Next::Close,
            _ => _ = self.scroll.key(name, 1),
        }
        Next::Stay
    }
}

struct ArticleReader(&'static Article, Scroll);

pub fn article(article: &'static Article) -> Box<dyn Modal> {
    Box::new(ArticleReader(article, Scroll::default()))
}

impl Modal for ArticleReader {
    fn draw(&mut self, frame: &mut ScreenFrame, _: &mut UiState) {
        let Self(article, scroll) = self;
        scroll.draw(frame, &format!("{} · {}", article.name, article.kind), |out| {
            article.lines.iter().for_each(|line| _ = out.paragraph(line, theme::PLAIN));
        });
        frame.hints(&[("↑↓", "scroll"), ("esc", "back")]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, _: &mut UiState) -> Next {
        if self.1.key(name, 1) { Next::Stay } else { Next::Close }
    }
}
