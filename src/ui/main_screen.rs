//! The main screen: routes keys to the keymap or to the top modal, and runs what they ask for.

use std::collections::HashSet;

use itertools::Itertools;

use super::frame::ScreenFrame;
use super::modals::{self, Modal, Next, PendingCommands};
use super::panes::Panes;
use super::state::{Message, UiState};
use crate::app::{Reply, Session, Voice};
use crate::command::{call, quote};
use crate::import;
use crate::model::{Event, Fact, TAGS};
use crate::rules::{Gm, Stop};
use crate::store::SaveFile;
use crate::ui::{Canvas, KeyAction, Keys, Progress, Screen, Settings, prompts, theme};

const NOBODY: &str = "there is nobody here yet";

pub struct MainScreen {
    pub ui: UiState,
    panes: Panes,
    modals: Vec<Box<dyn Modal>>,
}

/// Why the GM is leaving the main screen.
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
        let behind = self.modals.iter().nth_back(1).map_or(Screen::Main, |modal| modal.screen());
        let (keys, behind) = (self.ui.keys(Screen::Main), self.ui.keys(behind));
        let mut frame = ScreenFrame { canvas, areas, keys, behind };
        let (top, under) = self.modals.split_last_mut().unzip();
        if let Some(backdrop) = under.into_iter().flatten().rfind(|modal| modal.is_backdrop()) {
            frame.keys = self.ui.keys(backdrop.screen());
            backdrop.draw(&mut frame, &mut self.ui);
            frame.canvas.cursor = None;
        }
        match top {
            Some(modal) => {
                frame.keys = self.ui.keys(modal.screen());
                modal.draw(&mut frame, &mut self.ui);
            }
            None => self.panes.draw_foot(&mut frame, &self.ui),
        }
        if let Some(Message { text, is_refusal, hint }) = &self.ui.message {
            let style = if *is_refusal { theme::GRAVE } else { theme::NOTICE };
            frame.remark(&crate::text::capitalized(&frame.hinted(text, *hint)), style);
        }
    }

    /// Whether it wants [`Self::catch_up`] called once this frame is out.
    pub fn has_pending_odds(&mut self) -> bool {
        self.modal_is_behind() || self.panes.has_pending_odds()
    }

    fn modal_is_behind(&mut self) -> bool {
        self.modals.last_mut().is_some_and(|modal| modal.is_behind())
    }

    pub fn keys(&self) -> Keys {
        self.ui.keys(self.modals.last().map_or(Screen::Main, |modal| modal.screen()))
    }

    pub fn key(&mut self, key: &str) -> Option<Exit> {
        self.ui.message = None;
        let next = match self.modals.last_mut() {
            Some(modal) => modals::press(&mut **modal, key, &mut self.ui),
            None => {
                self.absorb(SaveFile::absorb_fresh_edit);
                self.press(key)
            }
        };
        self.go(next)
    }

    /// It goes into the open prompt if it fits there. Anything else is taken for stat blocks.
    pub fn paste(&mut self, text: &str) {
        self.ui.message = None;
        if let Some(modal) = self.modals.last_mut()
            && modal.field().is_some_and(|field| field.paste(text))
        {
            return modal.edited(&mut self.ui);
        }
        if self.modals.last().is_some_and(|it| it.holds_a_command()) {
            return self.ui.refuse("answer the question or close it, and then paste again");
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
        self.panes.allow_odds();
        // If the save has news as well, this is called a second time.
        if self.modal_is_behind() {
            return self.modals.last_mut().into_iter().for_each(|it| it.catch_up(&self.ui));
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
        let keys = self.keys();
        if let Some(action) = keys.action(key) {
            return Next::Do(action.clone());
        }
        match self.ui.tagged(key) {
            Some(id) => self.ui.selected = Some(id),
            None if key.len() == 1 && TAGS.contains(key) => {
                self.ui.refuse(format!("nobody has the tag {key}"));
            }
            None => {
                let help = keys.key_for(&KeyAction::Help);
                self.ui.say(format!("`{key}` does nothing here: {help} lists the keys"));
            }
        }
        Next::Stay
    }

    fn act(&mut self, action: &KeyAction) -> Next {
        use KeyAction::*;
        let ui = &mut self.ui;
        let needs_creature = match action {
            Run(text) | Type(text) => text.contains("{}"),
            _ => matches!(
                action,
                Grid | Form | View | FullText | Mark | Act | ScrollCreature(_) | ScrollBlock(_)
            ),
        };
        let filled = |text: &str| match needs_creature {
            true => text.replace("{}", &ui.subjects().iter().map(|it| quote(it.name())).join(",")),
            false => text.into(),
        };
        match action {
            _ if needs_creature && ui.selected.is_none() => ui.refuse(NOBODY),
            // Whichever key passes the turn spares the GM those of fallen foes. Typed, `next` does not.
            Run(text) if text == "next" => return Next::run_and_stay(call!("next-up")),
            Run(text) => return ui.unless_refused(ui.parse(&filled(text)).map(Next::run_and_stay)),
            Type(text) => return Next::Open(modals::command_line(filled(text), ui)),
            Prompt(kind) => {
                return ui.unless_refused(prompts::open(*kind, ui).ok_or(NOBODY.into()));
            }
            Act => return ui.unless_refused(prompts::who_acts(ui)),
            Library => return Next::Open(modals::library(ui)),
            Grid => return Next::Open(modals::grid(ui)),
            Form => return Next::Open(modals::form()),
            ScrollCreature(by) if self.panes.creature_scroll.turn(*by) => {}
            ScrollBlock(by) if self.panes.block_scroll.turn(*by) => {}
            // A pane that this screen is too small for is shown by itself.
            View | ScrollCreature(_) | ScrollBlock(_) => return Next::Open(modals::view()),
            FullText => return Next::Open(modals::full_text(ui)),
            Log => return Next::Open(modals::log()),
            Options => return Next::Open(modals::options()),
            Help => return Next::Open(modals::help(ui)),
            Reference => return Next::Open(modals::reference(ui)),
            Recovery => return Next::Open(modals::recovery(ui)),
            Rewind => return Next::Open(modals::rewind(ui)),
            Serve => return modals::address(ui),
            Picker => return Next::Exit(Exit::Picker),
            Quit => return Next::Exit(Exit::Quit),
            Move(by) => ui.move_selection(*by),
            Mark => ui.toggle_mark(),
            MarkSide => ui.mark_side(),
            Unmark => {
                ui.marked.clear();
                ui.update_selection(None);
            }
            // The rest mean something only on other screens.
            _ => {}
        }
        Next::Stay
    }

    /// Carries out `next` and all that it leads to.
    pub fn go(&mut self, mut next: Next) -> Option<Exit> {
        loop {
            next = match next {
                Next::Stay if self.modals.is_empty() && !self.ui.past.is_empty() => {
                    self.ui.past.clear();
                    self.ui.update_selection(None);
                    return None;
                }
                Next::Stay => {
                    // A creature that has left must not stay selected or marked.
                    self.ui.update_selection(self.ui.encounter().active());
                    return None;
                }
                Next::Exit(leave) => return Some(leave),
                Next::Close => {
                    self.modals.pop();
                    self.modals.last_mut().into_iter().for_each(|it| it.resumed(&self.ui));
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
                Next::Finish(call) => {
                    Next::Open(modals::command_line(format!("{call} "), &self.ui))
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
        let named: HashSet<_> = line.creature_names().collect();
        pending.used_marks |= ui.subjects().iter().all(|it| named.contains(it.name()));
        let latest = line.has_verb("undo").then(|| ui.step_summary(0)).flatten();
        if line.has_verb("undo") {
            ui.keep_answers();
        }
        let voice = Voice {
            gm: Some(Gm { asks: ui.asks, answers: &pending.answers }),
            subject: ui.selected,
        };
        match ui.session.perform(line, voice) {
            Ok(Reply::Done(events)) => {
                let joined = events.iter().find(|event| matches!(event.what, Fact::Joined { .. }));
                let joined = joined.and_then(|it| ui.encounter().creature(it.who.as_ref()?.id));
                // A summoner's turn goes on, and its next act is not on what it has called.
                let joined = joined.filter(|it| it.status.summoned.is_none());
                ui.selected = joined.map(|it| it.id).or(ui.selected);
                if events.iter().any(Event::begins_turn) {
                    ui.selected = ui.encounter().active().or(ui.selected);
                    // Marks that were left from the last turn would take this one's first action.
                    ui.marked.clear();
                }
            }
            Ok(Reply::Odds(odds)) => ui.say(crate::text::odds::line(&odds)),
            Ok(Reply::Undone(line)) => ui.say(format!("undid: {}", latest.unwrap_or(line))),
            Ok(Reply::Redone(line)) => {
                let told = ui.step_summary(0).unwrap_or(line);
                ui.say(format!("redid: {told}"));
            }
            Err(halt) => match halt.stop {
                Stop::Asks(question) => {
                    return Next::Open(modals::question(*question, halt.so_far, pending, ui));
                }
                Stop::Refused(reason) => {
                    ui.report(reason);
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
