//! Adding from the library: `4gob`, `cr:1-3 type:undead`, or a new creature as `Cultist 14`.

use std::ops::RangeInclusive;

use super::{Modal, Next};
use crate::command::{self, Call, call};
use crate::model::{Challenge, Sheet};
use crate::rules::combat::roster;
use crate::ui::frame::ScreenFrame;
use crate::ui::list::{ListCursor, fuzzy};
use crate::ui::panes::stat_block;
use crate::ui::state::UiState;
use crate::ui::text_field::TextField;
use crate::ui::writer::Writer;
use crate::ui::{Abandoned, KeyAction, Screen, theme};

const HOW: &str =
    "4gob · cr:1-3 type:undead · +rolled +together +hidden +party · Cultist 14 is new";
const FLAGS: [&str; 4] = ["rolled", "together", "hidden", "party"];

struct Query {
    /// With all but the creature's name and the typed options. With `hp`, the creature is new.
    add: Call,
    name: String,
    ranks: Option<RangeInclusive<i32>>,
    kind: Option<String>,
}

impl Query {
    fn read(text: &str) -> Self {
        let text = text.trim_start();
        let (count, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let mut add = call!("add").with_each("count", Some(count).filter(|it| !it.is_empty()));
        let (mut ranks, mut kind) = (None, None);
        let mut words = Vec::new();
        for word in command::bare_words(rest) {
            let lower = word.to_lowercase();
            let flag = lower
                .strip_prefix('+')
                .and_then(|it| FLAGS.into_iter().find(|flag| flag.starts_with(it)));
            match (lower.split_once(':'), flag) {
                (Some(("cr", range)), _) => {
                    let (low, high) = range.split_once('-').unwrap_or((range, range));
                    let rank = |text: &str, open| text.parse().map_or(open, Challenge::rank);
                    ranks = Some(rank(low, i32::MIN)..=rank(high, i32::MAX));
                }
                (Some(("type", typed)), _) => kind = Some(typed.to_owned()),
                (_, Some("party")) => add = add.or("side", flag),
                (_, Some(_)) => add = add.with_flags(flag),
                _ => words.push(word),
            }
        }
        let is_hp = words.len() > 1 && words.last().is_some_and(|last| last.parse::<u32>().is_ok());
        let add = add.with_each("hp", words.pop_if(|_| is_hp));
        Self { add, name: words.join(" "), ranks, kind }
    }

    fn admits(&self, sheet: &Sheet) -> bool {
        let mut kinds = sheet.creature_type.iter().chain(&sheet.subtypes);
        self.ranks
            .as_ref()
            .is_none_or(|ranks| sheet.cr.is_some_and(|cr| ranks.contains(&cr.rank())))
            && self.kind.as_ref().is_none_or(|kind| kinds.any(|it| it.contains(kind)))
    }
}

struct LibraryBrowser {
    field: TextField,
    add: Call,
    names: Vec<String>,
    cursor: ListCursor,
}

pub fn library(ui: &mut UiState) -> Box<dyn Modal> {
    ui.session.shelves.library.refresh();
    let (field, names, cursor) = Default::default();
    let mut browser = Box::new(LibraryBrowser { field, add: call!("add"), names, cursor });
    _ = browser.search(ui);
    browser
}

impl LibraryBrowser {
    fn search(&mut self, ui: &UiState) -> Result<(), Abandoned> {
        let query = Query::read(self.field.text());
        let mut found =
            fuzzy(&query.name, ui.session.shelves.library.entries(), |entry| &entry.name);
        // Only a filter needs the files read, which each entry does once.
        if query.ranks.is_some() || query.kind.is_some() {
            for (done, entry) in found.iter().enumerate() {
                ui.progress.count("Searching", done, found.len())?;
                _ = entry.sheet();
            }
            found.retain(|entry| entry.sheet().is_ok_and(|sheet| query.admits(&sheet)));
        }
        let found = found.into_iter().map(|entry| entry.name.clone());
        self.names = query.add.has("hp").then_some(query.name).into_iter().chain(found).collect();
        (self.add, self.cursor) = (query.add, ListCursor::default());
        Ok(())
    }

    fn call(&self) -> Result<Call, String> {
        let name = self
            .names
            .get(self.cursor.index)
            .ok_or("nothing matches: end with its hit points to make it new")?;
        self.add.clone().with("creature", name).with_options_in(self.field.text())
    }
}

impl Modal for LibraryBrowser {
    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let sheet = |name: &str| ui.session.shelves.library.entry(name).map(|entry| entry.sheet());
        let chosen = self.names.get(self.cursor.index).map_or("", String::as_str);
        let (list, detail) = frame.two_panes(&format!("Library · {}", self.names.len()), chosen);
        let row = |index: usize| {
            let cr = match sheet(&self.names[index]) {
                Some(sheet) => sheet.ok().and_then(|it| it.cr).map(|cr| format!("CR {cr}")),
                None => Some("new".into()),
            };
            (self.names[index].clone(), cr.unwrap_or_default())
        };
        let name_width = usize::from(list.width).saturating_sub(7);
        self.cursor.draw(&mut Writer::new(frame.canvas, list), self.names.len(), name_width, row);
        let mut out = Writer::new(frame.canvas, detail);
        match sheet(chosen) {
            Some(Ok(sheet)) => {
                let guess = if sheet.body.guessed { "?" } else { "" };
                out.paragraph(&format!("Body: {}{guess}", sheet.body.name()), theme::FAINT);
                stat_block::write(&mut out, ui.encounter(), &roster::unhurt((*sheet).clone()));
            }
            Some(Err(error)) => _ = out.paragraph(&error.to_string(), theme::GRAVE),
            None if chosen.is_empty() => {}
            None => {
                let text = "A new creature. Once it is added, {Form} opens its form.";
                out.paragraph(&ui.keys(Screen::Main).fill(text), theme::PLAIN);
            }
        }
        match self.call().map_or_else(|mistake| mistake, |call| call.to_string()) {
            _ if self.field.text().is_empty() => frame.remark(HOW, theme::FAINT),
            line => frame.remark(&line, theme::STRONG),
        };
        frame.search("Add", &self.field, "add");
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::Accept => return ui.unless_refused(self.call().map(Next::from)),
            KeyAction::Move(by) => self.cursor.move_by(*by, self.names.len()),
            _ => {}
        }
        Next::Stay
    }

    fn edited(&mut self, ui: &mut UiState) {
        if let Err(abandoned) = self.search(ui) {
            self.names.clear();
            ui.refuse(abandoned);
        }
    }
}
