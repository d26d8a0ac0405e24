//! All that the GM sees: an open encounter's main screen, or the encounter picker over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::main_screen::{Exit, MainScreen};
use super::modals::Next;
use super::picker::{Naming, Picker, PickerChoice};
use super::serving::Serving;
use crate::app::{Session, examples, saves};
use crate::command::call;
use crate::model::Encounter;
use crate::store::{self, Home, SaveFile, StoreError};
use crate::ui::{Appearance, Canvas, Drawable, Keys, Progress, Screen, Settings, View};

pub struct GmView {
    home: Home,
    seed: Option<u64>,
    on_news: Arc<dyn Fn() + Send + Sync>,
    progress: Progress,
    serving: Serving,
    main: Option<MainScreen>,
    picker: Option<Picker>,
    /// The last key was a quit that could not save. A second one quits all the same.
    quit_was_refused: bool,
    pub settings: Settings,
}

impl GmView {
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

    /// Opens `file`, or the last encounter, or the picker. `on_news` asks for a call to [`Self::catch_up`].
    pub fn start(
        home: Home,
        settings: Settings,
        file: Option<PathBuf>,
        seed: Option<u64>,
        on_news: impl Fn() + Send + Sync + 'static,
        progress: Progress,
    ) -> Result<Self> {
        let (on_news, main, picker) = (Arc::new(on_news), None, None);
        let mut view = Self {
            home,
            seed,
            on_news,
            progress,
            serving: Serving::default(),
            main,
            picker,
            quit_was_refused: false,
            settings,
        };
        if let Some(file) = file {
            view.open(&file)?;
        } else {
            let failure = view.home.last().and_then(|last| view.open(&last).err());
            if view.main.is_none() {
                let failure = failure.map(|it| it.to_string()).or(view.settings.mistake.clone());
                view.picker = Some(Picker::new(&view.home, None, failure));
            }
        }
        Ok(view)
    }

    pub fn encounter(&self) -> Option<&Encounter> {
        self.main.as_ref().map(|main| main.ui.session.encounter())
    }

    /// The command that the latest step ran.
    pub fn latest_command(&mut self) -> Option<&str> {
        Some(&self.main.as_mut()?.ui.session.save.log(1).first()?.line)
    }

    fn path(&self) -> Option<PathBuf> {
        self.main.as_ref().map(|main| main.ui.session.save.path().to_owned())
    }

    fn is_open(&self, path: &Path) -> bool {
        self.path().is_some_and(|open| open.canonicalize().ok() == path.canonicalize().ok())
    }

    fn flush(&mut self) -> Result<(), StoreError> {
        self.main.as_mut().map_or(Ok(()), |main| main.ui.session.save.flush())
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
            // Starting a thread would take a tenth of the time to the first frame.
            let is_starting = self.main.is_none() && self.picker.is_none();
            let session = match is_starting && SaveFile::opens_at_once(path) {
                true => open()?,
                false => progress.wait_for("Opening", open)??,
            };
            let mut main = MainScreen::new(session, &self.settings, self.progress.clone());
            main.ui.serving = self.serving.clone();
            self.main = Some(main);
            self.serving.turn_to(path);
            self.home.remember(path);
        }
        self.picker = None;
        Ok(())
    }

    fn pick(&mut self, picked: PickerChoice) -> Option<Exit> {
        if picked == PickerChoice::Quit || (picked == PickerChoice::Back && self.main.is_none()) {
            return Some(Exit::Quit);
        }
        let failure = self.carry_out(picked).err().map(|error| error.to_string());
        if let (open, Some(picker)) = (self.path(), &mut self.picker) {
            picker.report(&self.home, open.as_deref(), failure);
        }
        None
    }

    fn carry_out(&mut self, picked: PickerChoice) -> Result<()> {
        let home = self.home.clone();
        match picked {
            PickerChoice::Back | PickerChoice::Quit => self.picker = None,
            PickerChoice::Open(path) => self.open(&path)?,
            PickerChoice::Example(index) => {
                self.open(&examples::EXAMPLES[index].copy_to(&home)?)?
            }
            PickerChoice::Named(Naming::New, name) => {
                self.open(&home.add_save(&name, &Encounter::default())?)?
            }
            PickerChoice::Named(Naming::Duplicate(path), name) => {
                // From memory if it is open, which is the way out when its own disk is failing.
                let open = self.encounter().filter(|_| self.is_open(&path)).cloned();
                let read = move || open.map_or_else(|| store::read(&path), Ok);
                let encounter = self.progress.wait_for("Reading", read)??;
                store::write_new(&home.save_named(&name)?, &encounter)?;
            }
            PickerChoice::Named(Naming::SaveParty, name) => {
                let party = self.encounter().map(saves::party_of).unwrap_or_default();
                store::write_new(&home.save_named(&name)?, &party)?;
            }
            PickerChoice::Named(Naming::Rename(path), name) => {
                self.rename(&path, &path.with_file_name(store::file_name(&name)))?
            }
            PickerChoice::Bring(path, side) => {
                self.picker = None;
                let call = call!("bring").with("file", path.display()).with("side", side);
                self.main.as_mut().map(|main| main.go(Next::run_and_stay(call)));
            }
        }
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        if !self.is_open(from) {
            return Ok(store::rename(from, to)?);
        }
        self.flush()?;
        self.main = None;
        let renamed = store::rename(from, to);
        let picker = self.picker.take();
        // It is too late to abandon this: the old encounter is closed.
        let path = if renamed.is_ok() { to } else { from };
        let opened = self.open_showing(path, &Progress::default());
        self.picker = picker;
        renamed?;
        opened
    }
}

impl Drawable for GmView {
    fn draw(&mut self, canvas: &mut Canvas) {
        match (&mut self.picker, &mut self.main) {
            (Some(picker), _) => picker.draw(
                canvas,
                self.settings.keymap.keys(picker.screen(), false),
                &self.serving,
            ),
            (None, Some(main)) => {
                main.draw(canvas);
                if main.has_pending_odds() {
                    (self.on_news)();
                }
            }
            (None, None) => {}
        }
    }

    fn appearance(&self) -> &Appearance {
        &self.settings.appearance
    }
}

impl View for GmView {
    fn keys(&self) -> Keys {
        match (&self.picker, &self.main) {
            (None, Some(main)) => main.keys(),
            (picker, _) => self
                .settings
                .keymap
                .keys(picker.as_ref().map_or(Screen::Picker, Picker::screen), false),
        }
    }

    fn key(&mut self, key: &str) -> bool {
        let keys = self.keys();
        let exit = match &mut self.picker {
            Some(picker) => picker.key(key, keys.action(key)).and_then(|it| self.pick(it)),
            None => self.main.as_mut().and_then(|main| main.key(key)),
        };
        let is_second_quit = std::mem::take(&mut self.quit_was_refused);
        match exit {
            None => {}
            Some(Exit::Picker) => self.picker = Some(Picker::new(&self.home, self.path(), None)),
            Some(Exit::Quit) if is_second_quit || self.flush().is_ok() => return false,
            Some(Exit::Quit) => {
                (self.quit_was_refused, self.picker) = (true, None);
                let warning =
                    "this is not saved: {Quit} again quits, and leaves a rescue copy elsewhere";
                self.main.iter_mut().for_each(|it| it.ui.refuse(it.keys().fill(warning)));
            }
        }
        true
    }

    fn paste(&mut self, text: &str) {
        match &mut self.picker {
            Some(picker) => picker.paste(text),
            None => self.main.iter_mut().for_each(|main| main.paste(text)),
        }
        self.quit_was_refused = false;
    }

    fn catch_up(&mut self) {
        self.main.iter_mut().for_each(MainScreen::catch_up);
    }

    /// Saves for the last time. If that fails, the encounter is written wherever it can be.
    fn close(mut self) -> Result<(), String> {
        let (Err(error), Some(path), Some(encounter)) =
            (self.flush(), self.path(), self.encounter())
        else {
            return Ok(());
        };
        Err(match saves::rescue(encounter, &path, &self.home) {
            Some(copy) => format!("{error}\nThe encounter as it stood is in {}", copy.display()),
            None => format!(
                "{error}\nNo copy could be written. It stood at:\n{}",
                crate::export::plain::encounter(encounter)
            ),
        })
    }
}
