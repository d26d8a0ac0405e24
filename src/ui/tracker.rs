//! The main screen: routes keys to the keymap or to the top modal, and runs what they ask for.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::canvas::Canvas;
use super::desk::{Desk, Message};
use super::keymap::{self, Action};
use super::modals::{self, Attempt, Modal, Next, Stage};
use super::panes::{self, Panes};
use super::progress::Progress;
use super::prompts;
use super::settings::Settings;
use crate::app::{Outcome, Session, Voice};
use crate::command::quote;
use crate::import;
use crate::model::{Event, Fact, TAGS};
use crate::rules::{Gm, Stop};
use crate::store::SaveFile;

pub struct Tracker {
    pub desk: Desk,
    panes: Panes,
    modals: Vec<Box<dyn Modal>>,
}

/// What only the shell around the tracker can do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leave {
    Picker,
    Quit,
}

impl Tracker {
    pub fn new(session: Session, settings: &Settings, progress: Progress) -> Self {
        Self {
            desk: Desk::new(session, settings, progress),
            panes: Panes::default(),
            modals: Vec::new(),
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let areas = self.panes.draw(canvas, &mut self.desk);
        let mut stage = Stage { canvas, areas };
        let (top, under) = self.modals.split_last_mut().unzip();
        if let Some(backdrop) = under.into_iter().flatten().rfind(|modal| modal.is_backdrop()) {
            backdrop.draw(&mut stage, &mut self.desk);
            stage.canvas.cursor = None;
        }
        match top {
            Some(modal) => modal.draw(&mut stage, &mut self.desk),
            None => panes::draw_hints(&mut stage, &self.desk),
        }
        if let Some(message) = &self.desk.message {
            let (text, style) = match message {
                Message::Said(text) => (text, super::theme::NOTICE),
                Message::Refused(text) => (text, super::theme::GRAVE),
            };
            stage.remark(&crate::export::capitalized(text), style);
        }
    }

    /// Whether it wants [`Self::hear`] called once this frame is out.
    pub fn has_work(&mut self) -> bool {
        self.modals.last_mut().and_then(|modal| modal.preview()).is_some_and(|it| it.is_unweighed())
    }

    pub fn key(&mut self, key: KeyEvent) -> Option<Leave> {
        self.desk.message = None;
        let name = keymap::name(key);
        let next = match self.modals.last_mut() {
            Some(_) if name == "esc" || name == "ctrl-c" => Next::Close,
            Some(modal) => match (name == "?").then(|| modal.article(&self.desk)).flatten() {
                Some(article) => Next::Open(modals::article(article)),
                None => modal.key(&name, key, &mut self.desk),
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
        self.desk.message = None;
        let one_line = !text.trim().contains(['\n', '\r']);
        let modal = self.modals.last_mut().filter(|modal| one_line || modal.takes_lines());
        if modal.is_some_and(|modal| modal.paste(text.trim(), &self.desk)) {
            return;
        }
        let text = text.to_owned();
        let next = match self.desk.progress.wait_for("Reading", move || import::read_text(&text)) {
            Ok(read) => modals::import::preview(read, &mut self.desk),
            Err(abandoned) => return self.desk.refuse(abandoned),
        };
        if matches!(next, Next::Open(_)) {
            self.modals.clear();
            self.desk.past.clear();
        }
        self.go(next);
    }

    /// There are odds to work out, or the save has news: it failed, recovered, or was edited outside.
    pub fn hear(&mut self) {
        // News of the save comes with a call of its own.
        if self.has_work() {
            let preview = self.modals.last_mut().and_then(|modal| modal.preview());
            return preview.into_iter().for_each(|preview| preview.weigh(&self.desk));
        }
        self.absorb(SaveFile::absorb_edit);
    }

    fn absorb(&mut self, edit: fn(&mut SaveFile) -> bool) {
        let was_active = self.desk.encounter().active();
        if edit(&mut self.desk.session.save) {
            // Whatever was half typed may name a creature that is no longer there.
            self.modals.clear();
            self.desk.past.clear();
            self.desk.follow(was_active);
        }
    }

    fn press(&mut self, key: &str) -> Next {
        let encounter = self.desk.encounter();
        if let Some(binding) =
            self.desk.keymap.live(encounter.fight.is_some()).find(|binding| binding.key == key)
        {
            return Next::Do(binding.does.clone());
        }
        match self.desk.tagged(key) {
            Some(id) => self.desk.selected = Some(id),
            None if key.len() == 1 && TAGS.contains(key) => {
                self.desk.refuse(format!("nobody has the tag {key}"));
            }
            None => {
                let help = self.desk.keymap.key_for(&Action::Help);
                self.desk.say(format!("`{key}` does nothing here: {help} lists the keys"));
            }
        }
        Next::Stay
    }

    fn act(&mut self, action: &Action) -> Next {
        let desk = &mut self.desk;
        let needs_creature = match action {
            Action::Run(text) | Action::Type(text) => text.contains("{}"),
            Action::Prompt(quick) => quick.needs_creature(),
            Action::Grid | Action::Form | Action::View | Action::Mark | Action::Act => true,
            _ => false,
        };
        if needs_creature && desk.selected.is_none() {
            desk.refuse("there is nobody here yet");
            return Next::Stay;
        }
        let filled = |text: &str| {
            if needs_creature { text.replace("{}", &desk.subjects_word()) } else { text.into() }
        };
        match action {
            Action::Run(text) => return Next::Run(Attempt::staying(filled(text))),
            Action::Type(text) => return Next::Open(modals::command_line(filled(text), desk)),
            Action::Prompt(quick) => return Next::Open(prompts::open(*quick, desk)),
            Action::Act => {
                let waiting = desk.encounter().creatures.waiting().collect_vec();
                let selected = waiting.iter().find(|it| Some(it.id) == desk.selected);
                match (selected, &waiting[..]) {
                    (Some(one), _) | (_, [one]) => {
                        return Next::Run(Attempt::staying(format!("act {}", quote(one.name()))));
                    }
                    (_, []) => desk.refuse("nobody is delaying or readied"),
                    _ => return Next::Open(prompts::who_acts(desk)),
                }
            }
            Action::Library => return Next::Open(modals::library(desk)),
            Action::Grid => return Next::Open(modals::grid(desk)),
            Action::Form => return Next::Open(modals::form()),
            Action::View => return Next::Open(modals::view()),
            Action::Log => return Next::Open(modals::log()),
            Action::Options => return Next::Open(modals::options()),
            Action::Help => return Next::Open(modals::help(desk)),
            Action::Reference => return Next::Open(modals::reference(desk)),
            Action::Picker => return Next::Leave(Leave::Picker),
            Action::Quit => return Next::Leave(Leave::Quit),
            Action::Recovery => return Next::Open(modals::recovery(desk)),
            Action::Rewind => return Next::Open(modals::rewind(desk)),
            Action::Nothing => {}
            Action::Move(by) => desk.move_selection(*by),
            Action::Mark => desk.toggle_mark(),
            Action::MarkSide => desk.mark_side(),
            Action::Unmark => {
                desk.marked.clear();
                desk.follow(None);
            }
        }
        Next::Stay
    }

    pub fn go(&mut self, mut next: Next) -> Option<Leave> {
        loop {
            next = match next {
                Next::Stay if self.modals.is_empty() && !self.desk.past.is_empty() => {
                    self.desk.past.clear();
                    self.desk.follow(None);
                    return None;
                }
                Next::Stay => {
                    // However it came to this, nobody who has left stays selected or marked.
                    self.desk.follow(self.desk.encounter().active());
                    return None;
                }
                Next::Leave(leave) => return Some(leave),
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
                Next::Run(attempt) => self.attempt(attempt),
            };
        }
    }

    fn attempt(&mut self, mut attempt: Attempt) -> Next {
        let desk = &mut self.desk;
        let Some(line) = attempt.lines.front() else {
            desk.marked.retain(|_| !attempt.used_marks);
            return self
                .modals
                .last_mut()
                .filter(|_| attempt.from_modal)
                .map_or(Next::Stay, |modal| modal.done(desk));
        };
        let was_active = desk.encounter().active();
        attempt.used_marks |= !desk.marked.is_empty() && line.contains(&desk.subjects_word());
        let latest = (line == "undo").then(|| desk.step_told(0)).flatten();
        let voice = Voice {
            gm: Some(Gm { asks: desk.asks, answers: &attempt.answers }),
            subject: desk.selected,
        };
        match desk.session.run(line, voice) {
            Ok(Outcome::Done(events)) => {
                let joined = events.iter().find(|event| matches!(event.what, Fact::Joined { .. }));
                desk.selected =
                    joined.and_then(|event| event.who.as_ref()).map(|who| who.id).or(desk.selected);
                if events.iter().any(Event::begins_turn) {
                    desk.selected = desk.encounter().active().or(desk.selected);
                }
            }
            Ok(Outcome::Odds(odds)) => desk.say(crate::export::odds::line(&odds)),
            Ok(Outcome::Undone(line)) => desk.say(format!("undid: {}", latest.unwrap_or(line))),
            Ok(Outcome::Redone(line)) => {
                let told = desk.step_told(0).unwrap_or(line);
                desk.say(format!("redid: {told}"));
            }
            Err(halt) => match halt.stop {
                Stop::Asks(question) => {
                    return Next::Open(modals::question(*question, halt.so_far, attempt));
                }
                Stop::Refused(reason) => {
                    desk.refuse(reason);
                    return Next::Stay;
                }
            },
        }
        desk.follow(was_active);
        attempt.lines.pop_front();
        attempt.answers.clear();
        Next::Run(attempt)
    }
}
