//! An open encounter: runs a command, records it, undoes it.

pub mod examples;
mod retraction;
pub mod saves;
mod storage;

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use rand::SeedableRng;

use crate::command::{Command, Context, Line};
use crate::dice::Generator;
use crate::model::{CreatureId, Encounter, Event, Inputs};
use crate::rules::combat::odds::{self, Odds};
use crate::rules::{ABANDONED, Asks, Gm, Roller, Ruling, Stop, Table, refuse};
use crate::store::{Home, SaveFile, Step, StoreError};
use storage::Noting;
pub use storage::{Remembered, Storage};

pub struct Session {
    pub save: SaveFile,
    pub storage: Storage,
    /// Hears how far a long command has come, from 0 to 1. False abandons the command.
    pub progress: Box<dyn Fn(f64) -> bool + Send>,
    generator: Generator,
}

/// Who is giving a command: a GM with a selection and answers, or by default a script.
#[derive(Clone, Copy, Default)]
pub struct Voice<'a> {
    pub gm: Option<Gm<'a>>,
    pub subject: Option<CreatureId>,
}

#[derive(Debug)]
pub enum Reply {
    Done(Vec<Event>),
    /// With the line of the step concerned.
    Undone(String),
    Redone(String),
    Odds(Odds),
}

/// A command that did not finish and changed nothing, with what had happened up to there.
#[derive(Debug)]
pub struct Halt {
    pub stop: Stop,
    pub so_far: Vec<Event>,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self { stop, so_far: Vec::new() }
    }
}

impl Session {
    /// `on_news` is called from another thread when the save has something to tell the GM.
    pub fn open(
        path: &Path,
        home: Home,
        seed: Option<u64>,
        on_news: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, StoreError> {
        let save = SaveFile::open(path, on_news)?;
        // A hasher's keys are random already, so this saves asking the system for entropy again.
        let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(path));
        let generator = Generator::seed_from_u64(seed);
        let storage = Storage::new(home, path);
        Ok(Self { storage, save, progress: Box::new(|_| true), generator })
    }

    pub fn encounter(&self) -> &Encounter {
        self.save.encounter()
    }

    pub fn context(&self, subject: Option<CreatureId>) -> Context<'_> {
        Context { shelf: &self.storage, subject }
    }

    /// Performs a line of text.
    pub fn run(&mut self, text: &str, voice: Voice) -> Result<Reply, Halt> {
        self.perform(&Line::parse(text, voice.subject.is_some()).map_err(Stop::from)?, voice)
    }

    /// Performs one line as one undo step, which is in the journal when this returns.
    pub fn perform(&mut self, line: &Line, voice: Voice) -> Result<Reply, Halt> {
        let shelf = Noting { storage: &self.storage, taken: Default::default() };
        let command = line.command(Context { shelf: &shelf, subject: voice.subject })?;
        // A copy of the dice, so that a command that is run again with one more answer rolls the same.
        let mut generator = self.generator.clone();
        let mut table = Table::new(self.save.encounter(), Roller::new(&mut generator, voice.gm));
        table.progress = &self.progress;
        let ruling = match command {
            Command::Nothing => return Ok(Reply::Done(Vec::new())),
            Command::Undo => return Ok(Reply::Undone(line_of(self.save.undo(), "undo")?)),
            Command::Redo => return Ok(Reply::Redone(line_of(self.save.redo(), "redo")?)),
            Command::Odds(attack) => {
                return Ok(Reply::Odds(odds::of(self.encounter(), |table| attack.run(table))?));
            }
            Command::Retract(back) => retraction::retract(&mut table, &self.save, back),
            Command::Rule(invocation) => invocation.run(&mut table),
        };
        let (Inputs { sheets, saves, .. }, rolled) = (shelf.taken.take(), table.roller().inputs());
        let inputs = Some(Inputs { selected: voice.subject, sheets, saves, ..rolled.clone() });
        let (next, events) = table.finish();
        if let Err(stop) = ruling {
            return Err(Halt { stop, so_far: events });
        }
        self.generator = generator;
        self.save
            .record(Step { line: line.text().to_owned(), events: events.clone(), inputs }, next);
        Ok(Reply::Done(events))
    }

    /// The odds of the attack that this line makes or asks about, unless `goes_on` says to stop first.
    pub fn odds(
        &self,
        line: &Line,
        subject: Option<CreatureId>,
        goes_on: impl Fn() -> bool,
    ) -> Option<Odds> {
        let (Command::Rule(attack) | Command::Odds(attack)) =
            line.command(self.context(subject)).ok()?
        else {
            return None;
        };
        let rule =
            |table: &mut Table| if goes_on() { attack.run(table) } else { refuse(ABANDONED) };
        odds::of(self.encounter(), rule).ok()
    }

    /// What the line would do, as far as its first roll, which it does not give away. A preview is
    /// made at every key, so a line that is long to work out has none.
    pub fn preview(&self, line: &Line, subject: Option<CreatureId>) -> (Vec<Event>, Ruling) {
        let command = match line.command(self.context(subject)) {
            Ok(command) => command,
            Err(stop) => return (Vec::new(), Err(stop)),
        };
        // A retraction reports twice for each step, and a wait for each of its far cheaper jumps.
        let most = if matches!(command, Command::Retract(_)) { 100 } else { 3_000 };
        let reports = Cell::new(0);
        let is_brief = |_| reports.replace(reports.get() + 1) < most;
        let tried = self.try_out(command, &is_brief);
        if is_brief(1.0) { tried } else { (Vec::new(), Ok(())) }
    }

    /// What retracting a step would change, however long that takes to work out.
    pub fn preview_retraction(&self, back: usize) -> (Vec<Event>, Ruling) {
        self.try_out(Command::Retract(back), &self.progress)
    }

    fn try_out(&self, command: Command, progress: &dyn Fn(f64) -> bool) -> (Vec<Event>, Ruling) {
        let gm = Gm { asks: Asks::every(true), answers: &[] };
        let roller = Roller::new(&mut self.generator.clone(), Some(gm)).previewing();
        let mut table = Table::new(self.save.encounter(), roller);
        table.progress = progress;
        let ruling = match command {
            Command::Rule(invocation) | Command::Odds(invocation) => invocation.run(&mut table),
            Command::Retract(back) => retraction::retract(&mut table, &self.save, back),
            Command::Nothing | Command::Undo | Command::Redo => Ok(()),
        };
        (table.finish().1, ruling)
    }
}

/// The line of the step that was undone or redone.
fn line_of(step: Result<Option<String>, StoreError>, way: &str) -> Ruling<String> {
    let line = step.map_err(|error| error.to_string())?;
    Ok(line.ok_or_else(|| format!("there is nothing to {way}"))?)
}
