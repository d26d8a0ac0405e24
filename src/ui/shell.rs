//! The whole interface, apart from the terminal: an open encounter, or the picker, or both.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use color_eyre::eyre::Result;
use crossterm::event::{Event, KeyEventKind};

use super::canvas::{Canvas, Picture};
use super::modals::{Attempt, Next};
use super::picker::{Picked, Picker};
use super::progress::Progress;
use super::settings::{Look, Settings};
use super::terminal::View;
use super::tracker::{Leave, Tracker};
use crate::app::{Session, examples, saves};
use crate::command::quote;
use crate::model::Encounter;
use crate::store::{self, Home, StoreError};

pub struct Shell {
    home: Home,
    seed: Option<u64>,
    on_news: Arc<dyn Fn() + Send + Sync>,
    progress: Progress,
    tracker: Option<Tracker>,
    picker: Option<Picker>,
    /// The last key was a `q` that could not save, so another one is meant.
    insists: bool,
    pub settings: Settings,
}

impl Shell {
    /// As [`Self::start`], for a caller that shows no progress.
    pub fn new(
        home: Home,
        file: Option<PathBuf>,
        seed: Option<u64>,
        on_news: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self> {
        let settings = Settings::read(&home);
        Self::start(home, settings, file, seed, on_news, Progress::default())
    }

    /// Opens `file`, or the last encounter, or the picker. `on_news` asks for a call to [`Self::hear`].
    pub fn start(
        home: Home,
        settings: Settings,
        file: Option<PathBuf>,
        seed: Option<u64>,
        on_news: impl Fn() + Send + Sync + 'static,
        progress: Progress,
    ) -> Result<Self> {
        let (on_news, tracker, picker) = (Arc::new(on_news), None, None);
        let mut shell =
            Self { home, seed, on_news, progress, tracker, picker, insists: false, settings };
        if let Some(file) = file {
            shell.open(&file)?;
        } else {
            let failure = shell.home.last().and_then(|last| shell.open(&last).err());
            if shell.tracker.is_none() {
                shell.picker = Some(Picker::new(
                    &shell.home,
                    None,
                    failure.map(|it| it.to_string()).or(shell.settings.mistake.clone()),
                ));
            }
        }
        Ok(shell)
    }

    pub fn encounter(&self) -> Option<&Encounter> {
        self.tracker.as_ref().map(|tracker| tracker.desk.session.encounter())
    }

    fn path(&self) -> Option<PathBuf> {
        self.tracker.as_ref().map(|tracker| tracker.desk.session.save.path().to_owned())
    }

    fn is_open(&self, path: &Path) -> bool {
        self.path().is_some_and(|open| open.canonicalize().ok() == path.canonicalize().ok())
    }

    fn flush(&mut self) -> Result<(), StoreError> {
        self.tracker.as_mut().map_or(Ok(()), |tracker| tracker.desk.session.save.flush())
    }

    /// The open encounter stays open unless it is saved and the new one opens.
    fn open(&mut self, path: &Path) -> Result<()> {
        self.open_showing(path, &self.progress.clone())
    }

    fn open_showing(&mut self, path: &Path, progress: &Progress) -> Result<()> {
        if !self.is_open(path) {
            self.flush()?;
            let (file, home, seed) = (path.to_owned(), self.home.clone(), self.seed);
            let on_news = self.on_news.clone();
            let open = move || Session::open(&file, home, seed, move || on_news());
            let session = progress.wait_for("Opening", open)??;
            self.tracker = Some(Tracker::new(session, &self.settings, self.progress.clone()));
            self.home.remember(path);
        }
        self.picker = None;
        Ok(())
    }

    pub fn hear(&mut self) {
        self.tracker.iter_mut().for_each(Tracker::hear);
    }

    /// Returns false when it is time to quit.
    pub fn handle(&mut self, event: Event) -> bool {
        let pressed = event.as_key_press_event();
        if let Some(keys) = pressed.and_then(|key| self.settings.keymap.split_escape(key)) {
            return keys.into_iter().all(|key| self.handle(Event::Key(key)));
        }
        let leave = match (event, &mut self.picker, &mut self.tracker) {
            (Event::Key(key), ..) if key.kind == KeyEventKind::Release => return true,
            (Event::Key(key), Some(picker), _) => {
                picker.key(key).and_then(|picked| self.pick(picked))
            }
            (Event::Key(key), None, Some(tracker)) => tracker.key(key),
            (Event::Paste(text), Some(picker), _) => {
                picker.paste(&text);
                None
            }
            (Event::Paste(text), None, Some(tracker)) => {
                tracker.paste(&text);
                None
            }
            _ => return true,
        };
        if self.tracker.as_mut().is_some_and(Tracker::has_work) {
            (self.on_news)();
        }
        let insisted = std::mem::take(&mut self.insists);
        match leave {
            None => {}
            Some(Leave::Picker) => self.picker = Some(Picker::new(&self.home, self.path(), None)),
            Some(Leave::Quit) if insisted || self.flush().is_ok() => return false,
            Some(Leave::Quit) => {
                (self.insists, self.picker) = (true, None);
                let warning =
                    "this is not saved: q again quits, and leaves a rescue copy elsewhere";
                self.tracker.iter_mut().for_each(|tracker| tracker.desk.refuse(warning));
            }
        }
        true
    }

    fn pick(&mut self, picked: Picked) -> Option<Leave> {
        if picked == Picked::Quit || (picked == Picked::Back && self.tracker.is_none()) {
            return Some(Leave::Quit);
        }
        let failure = self.carry_out(picked).err().map(|error| error.to_string());
        if let Some(picker) = &mut self.picker {
            picker.report(
                &self.home,
                self.tracker.as_ref().map(|it| it.desk.session.save.path()),
                failure,
            );
        }
        None
    }

    fn carry_out(&mut self, picked: Picked) -> Result<()> {
        let home = self.home.clone();
        match picked {
            Picked::Back | Picked::Quit => self.picker = None,
            Picked::Open(path) => self.open(&path)?,
            Picked::Example(index) => {
                let example = &examples::EXAMPLES[index];
                self.open(&home.add_save(example.name, &example.encounter()?)?)?;
            }
            Picked::New(name) => self.open(&home.add_save(&name, &Encounter::default())?)?,
            Picked::Duplicate(path, name) => {
                // From memory if it is open, which is the way out when its own disk is failing.
                let open = self.encounter().filter(|_| self.is_open(&path)).cloned();
                let read = move || open.map_or_else(|| store::read(&path), Ok);
                let encounter = self.progress.wait_for("Reading", read)??;
                store::write_new(&home.save_named(&name)?, &encounter)?;
            }
            Picked::SaveParty(name) => {
                let party = self.encounter().map(saves::party_of).unwrap_or_default();
                store::write_new(&home.save_named(&name)?, &party)?;
            }
            Picked::Rename(path, name) => {
                self.rename(&path, &path.with_file_name(store::file_name(&name)))?
            }
            Picked::Bring(path, side) => {
                self.picker = None;
                let line = format!("bring {} side={side}", quote(&path.to_string_lossy()));
                self.tracker.as_mut().map(|tracker| tracker.go(Next::Run(Attempt::staying(line))));
            }
        }
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        if !self.is_open(from) {
            return Ok(store::rename(from, to)?);
        }
        self.flush()?;
        self.tracker = None;
        let renamed = store::rename(from, to);
        let picker = self.picker.take();
        // It is too late to abandon this: the old encounter is closed.
        let path = if renamed.is_ok() { to } else { from };
        let opened = self.open_showing(path, &Progress::default());
        self.picker = picker;
        renamed?;
        opened
    }

    /// Saves for the last time. If that fails, the encounter is written wherever it can be.
    pub fn close(mut self) -> Result<(), String> {
        let (Err(error), Some(path), Some(encounter)) =
            (self.flush(), self.path(), self.encounter())
        else {
            return Ok(());
        };
        Err(match saves::rescue(encounter, &path, &self.home) {
            Some(copy) => format!("{error}\nThe encounter as it stood is in {}", copy.display()),
            None => format!(
                "{error}\nNo copy could be written. It stood at:\n{}",
                crate::export::text::encounter(encounter)
            ),
        })
    }
}

impl Picture for Shell {
    fn draw(&mut self, canvas: &mut Canvas) {
        match (&mut self.picker, &mut self.tracker) {
            (Some(picker), _) => picker.draw(canvas),
            (None, Some(tracker)) => tracker.draw(canvas),
            (None, None) => {}
        }
    }

    fn look(&self) -> &Look {
        &self.settings.look
    }
}

impl View for Shell {
    fn handle(&mut self, event: Event) -> bool {
        self.handle(event)
    }

    fn hear(&mut self) {
        self.hear();
    }

    fn close(self) -> Result<(), String> {
        self.close()
    }
}
