//! The encounter picker: new, open, rename, duplicate, bring, and the examples.

use std::path::{Path, PathBuf};

use super::frame::ScreenFrame;
use super::layout::Areas;
use super::list::ListCursor;
use super::serving::Serving;
use super::text_field::TextField;
use super::writer::Writer;
use crate::app::examples::EXAMPLES;
use crate::model::Side;
use crate::store::{self, Home};
use crate::ui::keymap::KeyAction::*;
use crate::ui::{Canvas, KeyAction, Keys, Screen, layout, theme};

const ABOUT: &str = "An encounter holds a party, its foes and all their history.";

#[derive(Default)]
pub struct Picker {
    rows: Vec<PickerRow>,
    open: Option<PathBuf>,
    cursor: ListCursor,
    naming: Option<(Naming, TextField)>,
    failure: Option<String>,
    is_helping: bool,
}

enum PickerRow {
    Save(PathBuf),
    New,
    Example(usize),
}

/// What a name is being typed for.
#[derive(Clone, PartialEq, Eq)]
pub enum Naming {
    New,
    Rename(PathBuf),
    Duplicate(PathBuf),
    SaveParty,
}

#[derive(PartialEq, Eq)]
pub enum PickerChoice {
    Back,
    Quit,
    Open(PathBuf),
    Example(usize),
    Named(Naming, String),
    Bring(PathBuf, Side),
}

impl Picker {
    pub fn new(home: &Home, open: Option<PathBuf>, failure: Option<String>) -> Self {
        let mut picker = Self::default();
        picker.report(home, open.as_deref(), failure);
        picker
    }

    /// Lists the saves again, and shows a failure. A name that failed stays, to be corrected.
    pub fn report(&mut self, home: &Home, open: Option<&Path>, failure: Option<String>) {
        let is_open =
            |path: &Path| path.canonicalize().ok() == open.and_then(|it| it.canonicalize().ok());
        let others = home.saves().into_iter().filter(|path| !is_open(path));
        let saves = open.map(Path::to_owned).into_iter().chain(others).map(PickerRow::Save);
        let examples = (0..EXAMPLES.len()).map(PickerRow::Example);
        self.rows = saves.chain(examples).chain([PickerRow::New]).collect();
        self.naming = self.naming.take().filter(|_| failure.is_some());
        (self.open, self.failure) = (open.map(Path::to_owned), failure);
    }

    pub fn paste(&mut self, text: &str) {
        if !self.naming.as_mut().is_some_and(|(_, field)| field.paste(text)) {
            self.failure = Some("Open an encounter first, and paste there".into());
        }
    }

    pub fn screen(&self) -> Screen {
        if self.naming.is_some() { Screen::Prompt } else { Screen::Picker }
    }

    pub fn key(&mut self, key: &str, action: Option<&KeyAction>) -> Option<PickerChoice> {
        self.failure = None;
        if std::mem::take(&mut self.is_helping) && matches!(action, Some(Close | Help)) {
            return None;
        }
        if let Some((naming, field)) = &mut self.naming {
            let name = match field.text().trim() {
                "" if *naming == Naming::New => "Encounter",
                name => name,
            };
            match action {
                Some(Close) => self.naming = None,
                Some(Accept) if name.is_empty() => self.failure = Some("Type a name".into()),
                Some(Accept) => return Some(PickerChoice::Named(naming.clone(), name.into())),
                _ => _ = field.key(key, action),
            }
            return None;
        }
        let mut ask = |naming, text| self.naming = Some((naming, TextField::new(text)));
        match (action?, self.rows.get(self.cursor.index)?) {
            (Close, _) => return Some(PickerChoice::Back),
            (Quit, _) => return Some(PickerChoice::Quit),
            (Accept, PickerRow::Save(path)) => return Some(PickerChoice::Open(path.clone())),
            (Accept, &PickerRow::Example(index)) => return Some(PickerChoice::Example(index)),
            (Accept, PickerRow::New) | (New, _) => ask(Naming::New, String::new()),
            (Rename, PickerRow::Save(it)) => ask(Naming::Rename(it.clone()), store::name_of(it)),
            (Duplicate, PickerRow::Save(path)) => {
                ask(Naming::Duplicate(path.clone()), store::name_of(path) + " copy")
            }
            (SaveParty, _) if self.open.is_some() => ask(Naming::SaveParty, "Party".into()),
            (BringFoes | BringParty, PickerRow::Save(path)) if self.open.is_some() => {
                let side = if action == Some(&BringParty) { Side::Party } else { Side::Foe };
                return Some(PickerChoice::Bring(path.clone(), side));
            }
            (Help, _) => self.is_helping = true,
            (Move(by), _) => self.cursor.move_by(*by, self.rows.len()),
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas, keys: Keys, serving: &Serving) {
        let areas = Areas::whole(canvas.area);
        let mut frame = ScreenFrame { canvas, areas, behind: keys.clone(), keys };
        serving
            .write_sign(Writer::new(frame.canvas, areas.header).put(" Woundbook", theme::STRONG));
        let row = |index| match &self.rows[index] {
            PickerRow::Save(path) => {
                let state = if self.open.as_ref() == Some(path) { "open now" } else { "" };
                (store::name_of(path), state.into())
            }
            PickerRow::New => ("New encounter".into(), String::new()),
            &PickerRow::Example(index) => {
                (format!("Example: {}", EXAMPLES[index].name), EXAMPLES[index].about.into())
            }
        };
        let mut out = layout::pane(frame.canvas, areas.body, "Encounters");
        self.cursor.draw(&mut out, self.rows.len(), 28, row);
        match &self.naming {
            Some((naming, field)) => {
                let label = match naming {
                    Naming::New => "Name the new encounter",
                    Naming::Rename(_) => "Rename to",
                    Naming::Duplicate(_) => "Name the copy",
                    Naming::SaveParty => "Save the party as",
                };
                frame.input(label, field, "");
            }
            None => frame.reworded_hints(|does, hint| match (does, &self.open) {
                (Move(_) | Quit, Some(_)) => String::new(),
                (BringFoes | BringParty | SaveParty | Close, None) => String::new(),
                _ => hint.into(),
            }),
        }
        if let Some(failure) = &self.failure {
            frame.remark(failure, theme::GRAVE);
        } else if self.is_helping {
            let lines = frame.keys.describe().1;
            let area = layout::foot(areas.body, lines.len() + 2);
            layout::popup(frame.canvas, area, ABOUT).paragraph(&lines.join("\n"), theme::PLAIN);
        }
    }
}
