//! The encounter picker: new, open, rename, duplicate, bring, and the examples.

use std::path::{Path, PathBuf};

use crossterm::event::KeyEvent;

use crate::app::examples::EXAMPLES;
use crate::model::Side;
use crate::store::{self, Home};
use crate::ui::{Areas, Canvas, ListCursor, ScreenFrame, TextField, Writer, keymap, layout, theme};

const HELP: &str = "An encounter holds a party, its foes and all their history. ⏎ opens one, and an \
    example opens as a copy. n starts an empty one. Once one is open, ? lists every key.";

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

enum Naming {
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
    New(String),
    Rename(PathBuf, String),
    Duplicate(PathBuf, String),
    SaveParty(String),
    Bring(PathBuf, Side),
}

impl Picker {
    pub fn new(home: &Home, open: Option<PathBuf>, failure: Option<String>) -> Self {
        let mut picker = Self {
            rows: Vec::new(),
            open: None,
            cursor: ListCursor::default(),
            naming: None,
            failure: None,
            is_helping: false,
        };
        picker.report(home, open.as_deref(), failure);
        picker
    }

    /// After a pick that left it open. A name that failed stays, to be corrected.
    pub fn report(&mut self, home: &Home, open: Option<&Path>, failure: Option<String>) {
        let others = home
            .saves()
            .into_iter()
            .filter(|path| path.canonicalize().ok() != open.and_then(|it| it.canonicalize().ok()));
        let saves = open.map(Path::to_owned).into_iter().chain(others).map(PickerRow::Save);
        self.rows = saves
            .chain((0..EXAMPLES.len()).map(PickerRow::Example))
            .chain([PickerRow::New])
            .collect();
        self.naming = self.naming.take().filter(|_| failure.is_some());
        (self.open, self.failure) = (open.map(Path::to_owned), failure);
    }

    pub fn paste(&mut self, text: &str) {
        if !self.naming.as_mut().is_some_and(|(_, field)| field.paste(text.trim())) {
            self.failure = Some("Open an encounter first, and paste there".into());
        }
    }

    pub fn key(&mut self, event: KeyEvent) -> Option<PickerChoice> {
        (self.failure, self.is_helping) = (None, false);
        let key = keymap::name(event);
        if let Some((naming, field)) = &mut self.naming {
            let name = field.text().trim().to_owned();
            match (&*key, &*naming) {
                ("esc" | "ctrl-c", _) => self.naming = None,
                ("enter", Naming::New) => {
                    return Some(PickerChoice::New(if name.is_empty() {
                        "Encounter".into()
                    } else {
                        name
                    }));
                }
                ("enter", _) if name.is_empty() => self.failure = Some("Type a name".into()),
                ("enter", Naming::Rename(path)) => {
                    return Some(PickerChoice::Rename(path.clone(), name));
                }
                ("enter", Naming::Duplicate(path)) => {
                    return Some(PickerChoice::Duplicate(path.clone(), name));
                }
                ("enter", Naming::SaveParty) => return Some(PickerChoice::SaveParty(name)),
                _ => _ = field.key(event),
            }
            return None;
        }
        let mut ask = |naming, text| self.naming = Some((naming, TextField::new(text)));
        match (&*key, self.rows.get(self.cursor.index)?) {
            ("esc", _) => return Some(PickerChoice::Back),
            ("q" | "ctrl-c", _) => return Some(PickerChoice::Quit),
            ("enter", PickerRow::Save(path)) => return Some(PickerChoice::Open(path.clone())),
            ("enter", &PickerRow::Example(index)) => return Some(PickerChoice::Example(index)),
            ("enter", PickerRow::New) | ("n", _) => ask(Naming::New, String::new()),
            ("r", PickerRow::Save(path)) => ask(Naming::Rename(path.clone()), store::name_of(path)),
            ("d", PickerRow::Save(path)) => {
                ask(Naming::Duplicate(path.clone()), store::name_of(path) + " copy")
            }
            ("s", _) if self.open.is_some() => ask(Naming::SaveParty, "Party".into()),
            ("b" | "p", PickerRow::Save(path)) if self.open.is_some() => {
                return Some(PickerChoice::Bring(
                    path.clone(),
                    if key == "p" { Side::Party } else { Side::Foe },
                ));
            }
            ("?", _) => self.is_helping = true,
            _ => _ = self.cursor.plain_key(&key, self.rows.len()),
        }
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let areas = Areas::whole(canvas.area);
        let mut frame = ScreenFrame { canvas, areas };
        Writer::new(frame.canvas, areas.header).put(" Woundbook", theme::STRONG);
        let inside = layout::pane(frame.canvas, areas.body, "Encounters", theme::STRONG);
        self.cursor.draw(&mut Writer::new(frame.canvas, inside), self.rows.len(), 28, |index| {
            match &self.rows[index] {
                PickerRow::Save(path) if self.open.as_ref() == Some(path) => {
                    (store::name_of(path), "open now".into())
                }
                PickerRow::Save(path) => (store::name_of(path), String::new()),
                PickerRow::New => ("New encounter".into(), String::new()),
                &PickerRow::Example(index) => {
                    (format!("Example: {}", EXAMPLES[index].name), EXAMPLES[index].about.into())
                }
            }
        });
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
            None if self.open.is_some() => frame.hints(&[
                ("⏎", "open"),
                ("n", "new"),
                ("r", "rename"),
                ("d", "duplicate"),
                ("b", "bring foes"),
                ("p", "party"),
                ("s", "save party"),
                ("esc", "back"),
            ]),
            None => frame.hints(&[
                ("↑↓", "choose"),
                ("⏎", "open"),
                ("n", "new"),
                ("r", "rename"),
                ("d", "duplicate"),
                ("q", "quit"),
            ]),
        }
        if let Some(failure) = &self.failure {
            frame.remark(failure, theme::GRAVE);
        } else if self.is_helping {
            frame.remark(HELP, theme::NOTICE);
        }
    }
}
