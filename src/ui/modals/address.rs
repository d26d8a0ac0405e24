//! The players' address and its QR code, with the keys that renew it and stop serving.

use ratatui::style::{Color, Style};

use super::{Modal, Next};
use crate::serve::qr;
use crate::ui::frame::ScreenFrame;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, Screen, Settings, layout, text, theme};

/// The least room for the words beside the code.
const WORDS: usize = 24;

struct AddressWindow {
    url: String,
    code: Vec<String>,
    style: Style,
    is_local: bool,
}

/// Starts serving, if that has not begun, and shows where.
pub fn address(ui: &mut UiState) -> Next {
    serve(ui, false)
}

fn serve(ui: &mut UiState, renews: bool) -> Next {
    let (home, save) = (&ui.session.storage.home, ui.session.save.path());
    // Read afresh, so that a port that is in use can be changed without quitting.
    let Settings { serve: address, appearance, mistake, .. } = Settings::read(home);
    let started = match mistake {
        // The file may have asked for a narrower address than the default.
        Some(mistake) if renews || ui.serving.server().is_none() => Err(mistake),
        _ if renews => ui.serving.renew(address, home, save).map_err(|it| it.to_string()),
        _ => ui.serving.start(address, home, save).map_err(|it| it.to_string()),
    };
    if let Err(reason) = started {
        ui.refuse(reason);
        return Next::Stay;
    }
    let Some(server) = &*ui.serving.server() else { return Next::Stay };
    let white_on_black = Style::new().fg(Color::Indexed(qr::WHITE)).bg(Color::Indexed(qr::BLACK));
    Next::Open(Box::new(AddressWindow {
        url: server.url().to_owned(),
        code: if appearance.ascii { Vec::new() } else { qr::lines(server.url()) },
        style: if appearance.colorless { theme::PLAIN } else { white_on_black },
        is_local: server.is_local(),
    }))
}

impl AddressWindow {
    fn advice(&self, is_code_cut: bool) -> Vec<(&str, Style)> {
        let usual = [
            "Players on your network open this address, and choose their character.",
            "Anyone who has it sees the players' view of the encounter that you have open, and can change nothing.",
            "It stays the same until you renew it, and serving goes on when you close this window.",
        ];
        let local = "Only this computer can connect. For phones, join their network and start serving again.";
        let warnings = [
            self.is_local.then_some(local),
            is_code_cut.then_some("A larger terminal would show it as a QR code."),
        ];
        let warnings = warnings.into_iter().flatten().map(|it| (it, theme::NOTICE));
        warnings.chain(usual.map(|it| (it, theme::PLAIN))).collect()
    }
}

impl Modal for AddressWindow {
    fn screen(&self) -> Screen {
        Screen::Serving
    }

    fn draw(&mut self, frame: &mut ScreenFrame, _: &mut UiState) {
        let mut out = layout::popup(frame.canvas, frame.areas.body, "The players' pages");
        out.paragraph(&self.url, theme::KEY);
        let code_width = self.code.first().map_or(0, |line| text::width(line));
        let fits = self.code.len() <= out.rows_left() && code_width + WORDS <= out.width();
        if !fits || self.code.len() < out.rows_left() {
            out.down();
        }
        let below_url = layout::foot(out.area, out.rows_left());
        let shown = if fits { &self.code[..] } else { &[] };
        shown.iter().for_each(|line| _ = out.put(line, self.style).down());

        let indent = if shown.is_empty() { 0 } else { code_width as u16 + 2 };
        let beside = layout::split_columns(layout::split_columns(below_url, indent).1, 60).0;
        let mut out = Writer::new(frame.canvas, beside);
        for (words, style) in self.advice(!fits) {
            out.paragraph(words, style).down();
        }
        frame.hints();
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::Renew => {
                ui.say("the old address no longer works");
                serve(ui, true).instead()
            }
            KeyAction::StopServing => {
                ui.serving.stop();
                ui.say("no longer serving");
                Next::Close
            }
            _ => Next::Stay,
        }
    }
}
