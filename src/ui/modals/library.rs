//! Adding from the library: `4gob`, `cr:1-3 type:undead`, or a new creature as `Cultist 14`.

use std::ops::RangeInclusive;

use super::{Modal, Next};
use crate::command::quote;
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
const FLAGS: [(&str, &str); 4] =
    [("rolled", "rolled"), ("together", "together"), ("hidden", "hidden"), ("party", "side=party")];

#[derive(Default)]
struct Query {
    count: Option<String>,
    name: String,
    /// A last number, which makes a new creature with so many hit points.
    hp: Option<String>,
    ranks: Option<RangeInclusive<i32>>,
    kind: Option<String>,
    options: Vec<String>,
}

impl Query {
    fn read(text: &str) -> Self {
        let text = text.trim_start();
        let (count, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let mut query =
            Self { count: Some(count.to_owned()).filter(|it| !it.is_empty()), ..Self::default() };
        let mut words = Vec::new();
        for word in rest.split_whitespace() {
            let lower = word.to_lowercase();
            let flag = lower
                .strip_prefix('+')
                .and_then(|it| FLAGS.iter().find(|(name, _)| name.starts_with(it)));
            match (lower.split_once(':'), flag) {
                (Some(("cr", range)), _) => {
                    let (low, high) = range.split_once('-').unwrap_or((range, range));
                    let rank = |text: &str, open| text.parse().map_or(open, Challenge::rank);
                    query.ranks = Some(rank(low, i32::MIN)..=rank(high, i32::MAX));
                }
                (Some(("type", kind)), _) => query.kind = Some(kind.to_owned()),
                (_, Some((_, flag))) => query.options.push((*flag).to_owned()),
                _ if word.contains('=') => query.options.push(word.to_owned()),
                _ => words.push(word),
            }
        }
        let is_hp = words.len() > 1 && words.last().is_some_and(|last| last.parse::<u32>().is_ok());
        query.hp = is_hp.then(|| words.pop()).flatten().map(str::to_owned);
        query.name = words.join(" ");
        query
    }

    fn admits(&self, sheet: &Sheet) -> bool {
        let mut kinds = sheet.creature_type.iter().chain(&sheet.subtypes);
        self.ranks
            .as_ref()
            .is_none_or(|ranks| sheet.cr.is_some_and(|cr| ranks.contains(&cr.rank())))
            && self.kind.as_ref().is_none_or(|kind| kinds.any(|it| it.contains(kind)))
    }
}

#[derive(Default)]
struct LibraryBrowser {
    field: TextField,
    query: Query,
    names: Vec<String>,
    cursor: ListCursor,
}

pub fn library(ui: &mut UiState) -> Box<dyn Modal> {
    ui.session.storage.library.refresh();
    let mut browser = Box::<LibraryBrowser>::default();
    _ = browser.search(ui);
    browser
}

impl LibraryBrowser {
    fn search(&mut self, ui: &UiState) -> Result<(), Abandoned> {
        let query = Query::read(self.field.text());
        let mut found =
            fuzzy(&query.name, ui.session.storage.library.entries(), |entry| &entry.name);
        // Only a filter needs the files read, which each entry does once.
        if query.ranks.is_some() || query.kind.is_some() {
            for (done, entry) in found.iter().enumerate() {
                ui.progress.count("Searching", done, found.len())?;
                _ = entry.sheet();
            }
            found.retain(|entry| entry.sheet().is_ok_and(|sheet| query.admits(&sheet)));
        }
        let found = found.into_iter().map(|entry| entry.name.clone());
        self.names = query.hp.iter().map(|_| query.name.clone()).chain(found).collect();
        (self.query, self.cursor) = (query, ListCursor::default());
        Ok(())
    }

    fn line(&self) -> Result<String, String> {
        let name = self
            .names
            .get(self.cursor.index)
            .ok_or("nothing matches: end with its hit points to make it new")?;
        let count = self.query.count.iter().map(|count| format!("count={count}"));
        let hp = self.query.hp.iter().map(|hp| format!("hp={hp}"));
        let words = ["add".into(), quote(name).into_owned()].into_iter().chain(count).chain(hp);
        Ok(itertools::join(words.chain(self.query.options.iter().cloned()), " "))
    }
}

impl Modal for LibraryBrowser {
    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let sheet = |name: &str| ui.session.storage.library.entry(name).map(|entry| entry.sheet());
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
        match self.line().unwrap_or_else(|mistake| mistake) {
            _ if self.field.text().is_empty() => frame.remark(HOW, theme::FAINT),
            line => frame.remark(&line, theme::STRONG),
        };
        frame.search("Add", &self.field, "add");
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match (action, self.line()) {
            (KeyAction::Accept, Ok(line)) => return Next::run(line),
            (KeyAction::Accept, Err(mistake)) => ui.refuse(mistake),
            (KeyAction::Move(by), _) => self.cursor.move_by(*by, self.names.len()),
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
