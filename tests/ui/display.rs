//! A terminal that is painted on and read back.

use itertools::Itertools;
use ratatui::backend::{Backend, TestBackend};
use ratatui::buffer::Buffer;
use woundbook::ui::{Drawable, Painter};

pub struct Display {
    painter: Painter<TestBackend>,
    pub buffer: Buffer,
}

impl Display {
    pub fn new((width, height): (u16, u16)) -> Self {
        let backend = TestBackend::new(width, height);
        Self { buffer: backend.buffer().clone(), painter: Painter::new(backend).unwrap() }
    }

    /// A terminal spreads each run of text over its columns, where `TestBackend` keeps it in one cell.
    pub fn paint(mut self, view: &mut impl Drawable) -> Self {
        let mut untouched = ratatui::buffer::Cell::EMPTY;
        untouched.set_symbol("");
        let cells = self.buffer.area.positions().collect_vec();
        self.painter.backend.draw(cells.iter().map(|it| (it.x, it.y, &untouched))).unwrap();
        self.painter.paint(view).unwrap();
        for at in cells {
            let run = &self.painter.backend.buffer()[at];
            assert!(!run.symbol().contains(char::is_control), "{:?} was sent", run.symbol());
            let style = ratatui::style::Style::reset().patch(run.style());
            self.buffer.set_string(at.x, at.y, run.symbol(), style);
        }
        self
    }
}
