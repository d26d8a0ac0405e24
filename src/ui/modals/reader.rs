//! Two things too long for their panes, given the whole screen: the log, and one creature.

use crossterm::event::KeyEvent;

use super::{Modal, Next, Stage};
use crate::ui::desk::Desk;
use crate::ui::panes::log::Lines;
use crate::ui::panes::{creature, diagram, stat_block};
use crate::ui::pen::{self, Pen};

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
}

struct Log(Scroll);

pub fn log() -> Box<dyn Modal> {
    Box::new(Log(Scroll::default()))
}

impl Modal for Log {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let inside = pen::popup(stage.buffer, stage.areas.body, "Log");
        let (Self(scroll), mut pen) = (self, Pen::new(stage.buffer, inside));
        scroll.page = pen.height();
        let lines = Lines::latest(desk, pen.width(), scroll.rows + scroll.page);
        scroll.rows = scroll.rows.min(lines.lines.len().saturating_sub(scroll.page));
        lines.write(&mut pen, scroll.rows);
        stage.hints(&[("↑↓", "scroll"), ("b", "page back"), ("space", "page on"), ("esc", "back")]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, _: &mut Desk) -> Next {
        if !self.0.key(name, -1) && matches!(name, "l" | "q" | "enter") {
            Next::Close
        } else {
            Next::Stay
        }
    }
}

struct View {
    scroll: Scroll,
}

pub fn view() -> Box<dyn Modal> {
    Box::new(View { scroll: Scroll::default() })
}

impl Modal for View {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let Some(selected) = desk.creature() else { return };
        let mut write = |rows| {
            let mut inside = pen::popup(stage.buffer, stage.areas.body, &creature::title(selected));
            inside.width = inside.width.min(100);
            let mut pen = Pen::new(stage.buffer, inside).scrolled(rows);
            creature::write(&mut pen, desk.encounter(), &desk.figures(selected), false);
            stat_block::write(pen.down(), selected);
            diagram::write(pen.down(), selected);
            (pen.height(), pen.rows_left())
        };
        let (page, blank) = write(self.scroll.rows);
        self.scroll.page = page;
        // Only writing it shows how long it is.
        if blank > 0 && self.scroll.rows > 0 {
            self.scroll.rows = self.scroll.rows.saturating_sub(blank);
            write(self.scroll.rows);
        }
        stage.hints(&[
            ("↑↓", "scroll"),
            ("space", "page"),
            ("←→", "another creature"),
            ("esc", "back"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, desk: &mut Desk) -> Next {
        match name {
            "left" | "right" => {
                desk.move_selection(if name == "left" { -1 } else { 1 });
                self.scroll.rows = 0;
            }
            "v" | "q" | "tab" | "enter" => return Next::Close,
            _ => _ = self.scroll.key(name, 1),
        }
        Next::Stay
    }
}
