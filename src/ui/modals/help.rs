//! Searchable help, made from the live keymap and the command table.

use crossterm::event::KeyEvent;

use super::{Modal, Next, Stage, command_line};
use crate::command::fields::FIELDS;
use crate::command::{self, Verb};
use crate::export::summary;
use crate::rules::catalog::{CONDITIONS, MODIFIERS};
use crate::ui::desk::Desk;
use crate::ui::finder::{Cursor, Field};
use crate::ui::keymap::{self, Binding};
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

struct Topic {
    name: String,
    summary: String,
    detail: String,
    does: Does,
}

#[derive(Clone, Copy)]
enum Does {
    Key(&'static Binding),
    Verb(&'static Verb),
    Nothing,
}

struct Help {
    topics: Vec<Topic>,
    field: Field,
    cursor: Cursor,
}

pub fn help(desk: &Desk) -> Box<dyn Modal> {
    let topic = |name: &str, summary: &str, detail: String, does| Topic {
        name: name.into(),
        summary: summary.into(),
        detail,
        does,
    };
    let tags =
        topic("1-9 0 A-Z", "Select the creature with that tag", String::new(), Does::Nothing);
    let live: Vec<_> = keymap::live(desk.encounter().fight.is_some()).collect();
    let is_live = |binding: &Binding| live.iter().any(|it| std::ptr::eq(*it, binding));
    let idle = keymap::KEYMAP.iter().filter(|it| !is_live(it) && !it.hint.is_empty());
    let keys = live.iter().copied().chain(idle).filter(|it| !it.doc.is_empty()).map(|it| {
        match is_live(it) {
            true => topic(&it.key, &it.doc, String::new(), Does::Key(it)),
            false => topic(
                &it.key,
                &format!("{} ({})", it.doc, it.occasion()),
                String::new(),
                Does::Nothing,
            ),
        }
    });
    let verbs = command::verbs()
        .map(|it| topic(&format!(":{}", it.name), it.doc, it.usage(), Does::Verb(it)));
    let fields = FIELDS.iter().map(|it| {
        topic(&format!("{}=", it.name), it.doc, "A field of add and set".into(), Does::Nothing)
    });
    let rules = CONDITIONS
        .iter()
        .chain(&*MODIFIERS)
        .map(|(name, it)| topic(name, &summary::definition(it), String::new(), Does::Nothing));
    let topics =
        std::iter::once(tags).chain(keys).chain(verbs).chain(rules).chain(fields).collect();
    Box::new(Help { topics, field: Field::default(), cursor: Cursor::default() })
}

impl Help {
    /// The topics that have every typed word, those with one in their name first.
    fn found(&self) -> Vec<&Topic> {
        let typed = self.field.text().to_lowercase();
        let has = |topic: &&Topic| {
            let text = format!("{} {} {}", topic.name, topic.summary, topic.detail).to_lowercase();
            typed.split_whitespace().all(|word| text.contains(word))
        };
        let mut found: Vec<_> = self.topics.iter().filter(has).collect();
        let is_key = |topic: &Topic| matches!(topic.does, Does::Key(_)) && typed.len() > 1;
        found.sort_by_key(|topic| !(is_key(topic) || topic.name.contains(typed.trim())));
        found
    }
}

impl Modal for Help {
    fn draw(&mut self, stage: &mut Stage, _: &mut Desk) {
        let (mut cursor, found) = (self.cursor, self.found());
        let (list, detail) = crate::ui::panes::split_rows(
            stage.areas.body,
            stage.areas.body.height.saturating_sub(5),
        );
        let inside = pen::popup(stage.buffer, list, "Help");
        cursor.draw(&mut Pen::new(stage.buffer, inside), found.len(), 14, |index| {
            (found[index].name.clone(), found[index].summary.clone())
        });
        let topic = found.get(cursor.index);
        let inside =
            pen::popup(stage.buffer, detail, topic.map_or("Nothing matches", |it| &it.name));
        if let Some(topic) = topic {
            Pen::new(stage.buffer, inside)
                .paragraph(&topic.detail, theme::STRONG)
                .paragraph(&topic.summary, theme::PLAIN);
        }
        self.cursor = cursor;
        stage.input("Search", &self.field, "type to search · ↑↓ choose · ⏎ use it · esc back");
    }

    fn key(&mut self, name: &str, event: KeyEvent, desk: &mut Desk) -> Next {
        let found = self.found();
        let (rows, does) = (found.len(), found.get(self.cursor.index).map(|topic| topic.does));
        match (name, does) {
            ("enter", Some(Does::Key(binding))) => return Next::Do(&binding.does).instead(),
            ("enter", Some(Does::Verb(verb))) => {
                return Next::Open(command_line(format!("{} ", verb.name), desk)).instead();
            }
            _ if self.cursor.key(name, rows) => {}
            _ if self.field.key(event) => self.cursor = Cursor::default(),
            _ => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &Desk) -> bool {
        self.field.paste(text)
    }
}
