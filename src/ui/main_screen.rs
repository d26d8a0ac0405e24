//! The main screen: routes keys to the keymap or to the top modal, and runs what they ask for.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::modals::{self, Modal, Next, PendingCommands};
use super::panes::{self, Panes};
use super::state::Message;
use crate::app::{Outcome, Session, Voice};
use crate::command::quote;
use crate::import;
use crate::model::{Event, Fact, TAGS};
use crate::rules::{Gm, Stop};
use crate::store::SaveFile;
use crate::ui::{
    Canvas, KeyAction, Progress, ScreenFrame, Settings, UiState, keymap, prompts, theme,
};

pub struct MainScreen {
    pub ui: UiState,
    panes: Panes,
    modals: Vec<Box<dyn Modal>>,
}

/// What only the shell around the tracker can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Picker,
    Quit,
}

impl MainScreen {
    pub fn new(session: Session, settings: &Settings, progress: Progress) -> Self {
        Self {
            ui: UiState::new(session, settings, progress),
            panes: Panes::default(),
            modals: Vec::new(),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let areas = self.panes.draw(canvas, &mut self.ui);
        let mut frame = ScreenFrame { canvas, areas };
        let (top, under) = self.modals.split_last_mut().unzip();
        if let Some(backdrop) = under.into_iter().flatten().rfind(|modal| modal.is_backdrop()) {
            backdrop.draw(&mut frame, &mut self.ui);
            frame.canvas.cursor = None;
        }
        match top {
            Some(modal) => modal.draw(&mut frame, &mut self.ui),
            None => panes::draw_hints(&mut frame, &self.ui),
        }
        if let Some(message) = &self.ui.message {
            let (text, style) = match message {
                Message::Said(text) => (text, theme::NOTICE),
                Message::Refused(text) => (text, theme::GRAVE),
            };
            frame.remark(&crate::export::capitalized(text), style);
        }
    }

    /// Whether it wants [`Self::catch_up`] called once this frame is out.
    pub fn has_pending_odds(&mut self) -> bool {
        self.modals
            .last_mut()
            .and_then(|modal| modal.preview())
            .is_some_and(|it| it.has_pending_odds())
    }

    pub fn key(&mut self, key: KeyEvent) -> Option<Exit> {
        self.ui.message = None;
        let name = keymap::name(key);
        let next = match self.modals.last_mut() {
            Some(_) if name == "esc" || name == "ctrl-c" => Next::Close,
            Some(modal) => match (name == "?").then(|| modal.article(&self.ui)).flatten() {
                Some(article) => Next::Open(modals::article(article)),
                None => modal.key(&name, key, &mut self.ui),
            },
            None => {
                self.absorb(SaveFile::absorb_fresh_edit);
                self.press(&name)
            }
        };
        self.go(next)
    }

    /// One line goes into the open prompt. Anything else is taken for stat blocks.
    pub fn paste(&mut self, text: &str) {
        self.ui.message = None;
        let one_line = !text.trim().contains(['\n', '\r']);
        let modal = self.modals.last_mut().filter(|modal| one_line || modal.takes_lines());
        if modal.is_some_and(|modal| modal.paste(text.trim(), &self.ui)) {
            return;
        }
        let text = text.to_owned();
        let next = match self.ui.progress.wait_for("Reading", move || import::read_text(&text)) {
            Ok(read) => modals::import::preview(read, &mut self.ui),
            Err(abandoned) => return self.ui.refuse(abandoned),
        };
        if matches!(next, Next::Open(_)) {
            self.modals.clear();
            self.ui.past.clear();
        }
        self.go(next);
    }

    /// There are odds to work out, or the save has news: it failed, recovered, or was edited outside.
    pub fn catch_up(&mut self) {
        // News of the save comes with a call of its own.
        if self.has_pending_odds() {
            let preview = self.modals.last_mut().and_then(|modal| modal.preview());
            return preview.into_iter().for_each(|preview| preview.work_out_odds(&self.ui));
        }
        self.absorb(SaveFile::absorb_edit);
    }

    fn absorb(&mut self, edit: fn(&mut SaveFile) -> bool) {
        let was_active = self.ui.encounter().active();
        if edit(&mut self.ui.session.save) {
            // Whatever was half typed may name a creature that is no longer there.
            self.modals.clear();
            self.ui.past.clear();
            self.ui.update_selection(was_active);
        }
    }

    fn press(&mut self, key: &str) -> Next {
        let encounter = self.ui.encounter();
        if let Some(binding) =
            self.ui.keymap.live(encounter.fight.is_some()).find(|binding| binding.key == key)
        {
            return Next::Do(binding.does.clone());
        }
        match self.ui.tagged(key) {
            Some(id) => self.ui.selected = Some(id),
            None if key.len() == 1 && TAGS.contains(key) => {
                self.ui.refuse(format!("nobody has the tag {key}"));
            }
            None => {
                let help = self.ui.keymap.key_for(&KeyAction::Help);
                self.ui.say(format!("`{key}` does nothing here: {help} lists the keys"));
            }
        }
        Next::Stay
    }

    fn act(&mut self, action: &KeyAction) -> Next {
        let ui = &mut self.ui;
        let needs_creature = match action {
            KeyAction::Run(text) | KeyAction::Type(text) => text.contains("{}"),
            KeyAction::Prompt(kind) => kind.needs_creature(),
            KeyAction::Grid
            | KeyAction::Form
            | KeyAction::View
            | KeyAction::Mark
            | KeyAction::Act => true,
            _ => false,
        };
        if needs_creature && ui.selected.is_none() {
            ui.refuse("there is nobody here yet");
            return Next::Stay;
        }
        let filled = |text: &str| {
            if needs_creature { text.replace("{}", &ui.subjects_word()) } else { text.into() }
        };
        match action {
            KeyAction::Run(text) => return Next::Run(PendingCommands::staying(filled(text))),
            KeyAction::Type(text) => return Next::Open(modals::command_line(filled(text), ui)),
            KeyAction::Prompt(kind) => return Next::Open(prompts::open(*kind, ui)),
            KeyAction::Act => {
                let waiting = ui.encounter().creatures.waiting().collect_vec();
                let selected = waiting.iter().find(|it| Some(it.id) == ui.selected);
                match (selected, &waiting[..]) {
                    (Some(one), _) | (_, [one]) => {
                        return Next::Run(PendingCommands::staying(format!(
                            "act {}",
                            quote(one.name())
                        )));
                    }
                    (_, []) => ui.refuse("nobody is delaying or readied"),
                    _ => return Next::Open(prompts::who_acts(ui)),
                }
            }
            KeyAction::Library => return Next::Open(modals::library(ui)),
            KeyAction::Grid => return Next::Open(modals::grid(ui)),
            KeyAction::Form => return Next::Open(modals::form()),
            KeyAction::View => return Next::Open(modals::view()),
            KeyAction::Log => return Next::Open(modals::log()),
            KeyAction::Options => return Next::Open(modals::options()),
            KeyAction::Help => return Next::Open(modals::help(ui)),
            KeyAction::Reference => return Next::Open(modals::reference(ui)),
            KeyAction::Picker => return Next::Exit(Exit::Picker),
            KeyAction::Quit => return Next::Exit(Exit::Quit),
            KeyAction::Recovery => return Next::Open(modals::recovery(ui)),
            KeyAction::Rewind => return Next::Open(modals::rewind(ui)),
            KeyAction::Nothing => {}
            KeyAction::Move(by) => ui.move_selection(*by),
            KeyAction::Mark => ui.toggle_mark(),
            KeyAction::MarkSide => ui.mark_side(),
            KeyAction::Unmark => {
                ui.marked.clear();
                ui.update_selection(None);
            }
        }
        Next::Stay
    }

    pub fn go(&mut self, mut next: Next) -> Option<Exit> {
        loop {
            next = match next {
                Next::Stay if self.modals.is_empty() && !self.ui.past.is_empty() => {
                    self.ui.past.clear();
                    self.ui.update_selection(None);
                    return None;
                }
                Next::Stay => {
                    // However it came to this, nobody who has left stays selected or marked.
                    self.ui.update_selection(self.ui.encounter().active());
                    return None;
                }
                Next::Exit(leave) => return Some(leave),
                Next::Close => {
                    self.modals.pop();
                    Next::Stay
                }
                Next::CloseThen(next) => {
                    self.modals.pop();
                    *next
                }
                Next::Open(modal) => {
                    self.modals.push(modal);
                    Next::Stay
                }
                Next::Do(action) => self.act(&action),
                Next::Run(pending) => self.run_next(pending),
            };
        }
    }

    fn run_next(&mut self, mut pending: PendingCommands) -> Next {
        let ui = &mut self.ui;
        let Some(line) = pending.lines.front() else {
            ui.marked.retain(|_| !pending.used_marks);
            return self
                .modals
                .last_mut()
                .filter(|_| pending.from_modal)
                .map_or(Next::Stay, |modal| modal.done(ui));
        };
        let was_active = ui.encounter().active();
        pending.used_marks |= !ui.marked.is_empty() && line.contains(&ui.subjects_word());
        let latest = (line == "undo").then(|| ui.step_summary(0)).flatten();
        let voice = Voice {
            gm: Some(Gm { asks: ui.asks, answers: &pending.answers }),
            subject: ui.selected,
        };
        match ui.session.run(line, voice) {
            Ok(Outcome::Done(events)) => {
                let joined = events.iter().find(|event| matches!(event.what, Fact::Joined { .. }));
                ui.selected =
                    joined.and_then(|event| event.who.as_ref()).map(|who| who.id).or(ui.selected);
                if events.iter().any(Event::begins_turn) {
                    ui.selected = ui.encounter().active().or(ui.selected);
                }
            }
            Ok(Outcome::Odds(odds)) => ui.say(crate::export::odds::line(&odds)),
            Ok(Outcome::Undone(line)) => ui.say(format!("undid: {}", latest.unwrap_or(line))),
            Ok(Outcome::Redone(line)) => {
                let told = ui.step_summary(0).unwrap_or(line);
                ui.say(format!("redid: {told}"));
            }
            Err(halt) => match halt.stop {
                Stop::Asks(question) => {
                    return Next::Open(modals::question(*question, halt.so_far, pending));
                }
                Stop::Refused(reason) => {
                    ui.refuse(reason);
                    return Next::Stay;
                }
            },
        }
        ui.update_selection(was_active);
        pending.lines.pop_front();
        pending.answers.clear();
        Next::Run(pending)
    }
}
