//! What every pane and prompt works from: the open encounter, and where the GM is in it.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::keymap::Keymap;
use super::list::moved;
use super::modals::Next;
use super::progress::Abandoned;
use super::serving::Serving;
use super::settings::Settings;
use crate::app::Session;
use crate::command::Line;
use crate::model::{Answer, Creature, CreatureId, Encounter, Topic};
use crate::rules::combat::grid::Grid;
use crate::rules::combat::odds::Odds;
use crate::rules::combat::turns;
use crate::rules::figures::Figures;
use crate::rules::{Asks, Hint, Refusal};
use crate::store::Past;
use crate::text::log;
use crate::ui::{Keys, Progress, Screen};

pub struct UiState {
    pub session: Session,
    pub asks: Asks,
    pub keymap: Arc<Keymap>,
    pub progress: Progress,
    pub serving: Serving,
    pub selected: Option<CreatureId>,
    pub marked: Vec<CreatureId>,
    /// Shown until the next key.
    pub message: Option<Message>,
    /// Lines typed at the `:` prompt, oldest first.
    pub history: Vec<String>,
    /// What was last entered at each kind of prompt, for ↑ to bring back.
    pub entered: HashMap<TypeId, String>,
    /// What the GM answered in steps that were then undone, oldest first, to be offered again.
    pub undone_answers: Vec<(Topic, Answer)>,
    /// While rewinding: the earlier states, newest first. The last of them is on the screen.
    pub past: Vec<Past>,
}

/// Stands for the encounter and the log that are on the screen: while it is the same, they are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Revision {
    saved: u64,
    rewound: usize,
}

pub struct Message {
    pub text: String,
    pub is_refusal: bool,
    pub hint: Option<Hint>,
}

impl UiState {
    pub fn new(mut session: Session, settings: &Settings, progress: Progress) -> Self {
        let listener = progress.clone();
        session.progress = Box::new(move |done| listener.check("Working", Some(done)).is_ok());
        let asks = session.storage.home.asks();
        let notice = session.save.notice().map(str::to_owned);
        let message = notice
            .or(settings.mistake.clone())
            .or(asks.as_ref().err().map(ToString::to_string))
            .map(|text| Message { text, is_refusal: true, hint: None });
        let asks = asks.unwrap_or_default();
        let mut ui = Self {
            session,
            asks,
            keymap: settings.keymap.clone(),
            progress,
            serving: Serving::default(),
            selected: None,
            marked: Vec::new(),
            message,
            history: Vec::new(),
            entered: HashMap::new(),
            undone_answers: Vec::new(),
            past: Vec::new(),
        };
        ui.update_selection(None);
        ui
    }

    pub fn encounter(&self) -> &Encounter {
        self.past.last().map_or(self.session.encounter(), |past| &past.encounter)
    }

    /// The odds of an attack. They give way to a key, and are then to be tried again.
    pub fn odds(
        &self,
        line: &Line,
        subject: Option<CreatureId>,
    ) -> Result<Option<Odds>, Abandoned> {
        let goes_on = || !self.progress.key_waits.load(Ordering::Relaxed);
        let odds = self.session.odds(line, subject, goes_on);
        if odds.is_some() || goes_on() { Ok(odds) } else { Err(Abandoned) }
    }

    pub fn revision(&self) -> Revision {
        Revision { saved: self.session.save.revision(), rewound: self.past.len() }
    }

    pub fn keys(&self, screen: Screen) -> Keys {
        self.keymap.keys(screen, self.session.encounter().fight.is_some())
    }

    pub fn creature(&self) -> Option<&Creature> {
        self.encounter().creature(self.selected?)
    }

    /// The creature that this key selects.
    pub fn tagged(&self, key: &str) -> Option<CreatureId> {
        let tag = Some(key.parse().ok()?);
        self.encounter().creatures.iter().find(|it| it.status.tag == tag).map(|it| it.id)
    }

    /// The selected creature's wound grid.
    pub fn grid(&self) -> Option<Grid<'_>> {
        Some(Grid::under(&self.encounter().rules, self.creature()?))
    }

    pub fn figures<'a>(&'a self, creature: &'a Creature) -> Figures<'a> {
        Figures::of(creature, &self.encounter().rules)
    }

    pub fn say(&mut self, text: impl ToString) {
        self.message = Some(Message { text: text.to_string(), is_refusal: false, hint: None });
    }

    pub fn refuse(&mut self, reason: impl ToString) {
        self.report(reason.to_string().into());
    }

    pub fn report(&mut self, Refusal { message: text, hint }: Refusal) {
        self.message = Some(Message { text, is_refusal: true, hint });
    }

    /// After a mistake, shows it and stays.
    pub fn unless_refused(&mut self, next: Result<Next, String>) -> Next {
        next.inspect_err(|mistake| self.refuse(mistake)).unwrap_or(Next::Stay)
    }

    /// Reads what the GM has typed as a command, or bound to a key.
    pub fn parse(&self, text: &str) -> Result<Line, String> {
        Line::parse(text, self.selected.is_some())
    }

    /// After any change: selects whoever's turn has begun, and unselects those who have left.
    pub fn update_selection(&mut self, was_active: Option<CreatureId>) {
        let encounter = self.past.last().map_or(self.session.encounter(), |past| &past.encounter);
        self.marked.retain(|&id| encounter.creature(id).is_some());
        let began = encounter.active().filter(|&active| Some(active) != was_active);
        let kept = self.selected.filter(|&id| encounter.creature(id).is_some());
        let near = || {
            let next = encounter.creatures.iter().find(|it| Some(it.id) > self.selected);
            next.or(encounter.creatures.iter().next_back()).map(|it| it.id)
        };
        self.selected = began.or(kept).or(encounter.active()).or_else(near);
    }

    pub fn move_selection(&mut self, by: isize) {
        let lineup = self.encounter().lineup();
        if let Some(here) = lineup.iter().position(|&(id, _)| Some(id) == self.selected) {
            self.selected = Some(lineup[moved(here, by, lineup.len())].0);
        }
    }

    pub fn toggle_mark(&mut self) {
        match self.marked.iter().position(|&id| Some(id) == self.selected) {
            Some(index) => _ = self.marked.remove(index),
            None => self.marked.extend(self.selected),
        }
    }

    /// Marks everybody who still takes turns on the selected creature's side.
    pub fn mark_side(&mut self) {
        let side = self.creature().map(|it| it.status.side);
        let allies = self.encounter().creatures.iter().filter(|it| Some(it.status.side) == side);
        self.marked = allies.filter(|it| turns::takes_turns(it)).map(|it| it.id).collect();
    }

    /// One line about a step of the history, where 0 is the latest.
    pub fn step_summary(&mut self, back: usize) -> Option<String> {
        let step = self.session.save.log(back + 1).get(back)?;
        Some(log::gist(&step.events).unwrap_or_else(|| step.line.clone()))
    }

    /// Before an undo: keeps the latest step's answers, which its creatures are about to forget.
    pub fn keep_answers(&mut self) {
        let inputs = self.session.save.latest().and_then(|it| it.inputs.as_ref());
        let answers = inputs.into_iter().flat_map(|it| &it.answers);
        self.undone_answers.extend(answers.filter(|it| !matches!(it.0, Topic::Roll(..))).cloned());
    }

    /// The marked creatures, or else the selected one.
    pub fn subjects(&self) -> Vec<&Creature> {
        let ids = if self.marked.is_empty() { self.selected.as_slice() } else { &self.marked };
        ids.iter().filter_map(|&id| self.encounter().creature(id)).collect()
    }

    /// The subjects as a prompt names them.
    pub fn subjects_label(&self) -> String {
        match &self.subjects()[..] {
            [one] => one.label(),
            several => format!("{} marked", several.len()),
        }
    }
}
