//! What is too long for a pane, given the whole screen: the log, a creature, a rule.

use crossterm::event::KeyEvent;

use super::{Modal, Next, Stage};
use crate::text::reference::Article;
use crate::ui::desk::Desk;
use crate::ui::panes::log::Lines;
use crate::ui::panes::{creature, diagram, stat_block};
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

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
    fn draw(&mut self, stage: &mut Stage, title: &str, write: impl Fn(&mut Pen)) {
        let mut draw = |rows| {
            let mut inside = pen::popup(stage.canvas, stage.areas.body, title);
            inside.width = inside.width.min(100);
            let mut pen = Pen::new(stage.canvas, inside).scrolled(rows);
            write(&mut pen);
            (pen.height(), pen.rows_left())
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

struct Log(Scroll);

pub fn log() -> Box<dyn Modal> {
    Box::new(Log(Scroll::default()))
}

impl Modal for Log {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let inside = pen::popup(stage.canvas, stage.areas.body, "Log");
        let (Self(scroll), mut pen) = (self, Pen::new(stage.canvas, inside));
        scroll.page = pen.height();
        let wanted = scroll.rows + scroll.page;
        let lines = Lines::latest(desk, pen.width(), wanted, wanted);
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
        self.scroll.draw(stage, &creature::title(selected), |pen| {
            creature::write(pen, desk.encounter(), &desk.figures(selected), false);
            creature::write_history(pen, selected);
            stat_block::write(pen.down(), desk.encounter(), selected);
            diagram::write(pen.down(), selected, &desk.encounter().rules);
        });
        stage.hints(&[
            ("↑↓", "scroll"),
            ("space", "page"),
            ("←→", "another creature"),
            (".", "its rules"),
            ("esc", "back"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, desk: &mut Desk) -> Next {
        match name {
            "left" | "right" => {
                desk.move_selection(if name == "left" { -1 } else { 1 });
                self.scroll.rows = 0;
            }
            "." | "?" => return Next::Open(super::reference(desk)),
            "v" | "q" | "tab" | "enter" => return Next::Close,
            _ => _ = self.scroll.key(name, 1),
        }
        Next::Stay
    }
}

struct Reading(&'static Article, Scroll);

pub fn article(article: &'static Article) -> Box<dyn Modal> {
    Box::new(Reading(article, Scroll::default()))
}

impl Modal for Reading {
    fn draw(&mut self, stage: &mut Stage, _: &mut Desk) {
        let Self(article, scroll) = self;
        scroll.draw(stage, &format!("{} · {}", article.name, article.kind), |pen| {
            article.lines.iter().for_each(|line| _ = pen.paragraph(line, theme::PLAIN));
        });
        stage.hints(&[("↑↓", "scroll"), ("esc", "back")]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, _: &mut Desk) -> Next {
        if self.1.key(name, 1) { Next::Stay } else { Next::Close }
    }
}
