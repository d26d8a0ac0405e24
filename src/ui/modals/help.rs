//! Searchable help, made from the live keymap, the command table and the rules' own assets.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::{Modal, Next, command_line};
use crate::command::fields::FIELDS;
use crate::command::{self, Verb};
use crate::export::log;
use crate::export::reference::{self, Article};
use crate::model::Slug;
use crate::ui::{KeyAction, ListCursor, ScreenFrame, TextField, UiState, Writer, layout, theme};

struct Topic {
    name: String,
    summary: String,
    detail: String,
    does: TopicAction,
}

#[derive(Clone)]
enum TopicAction {
    Key(KeyAction),
    Verb(&'static Verb),
    Article(&'static Article),
    Nothing,
}

struct Help {
    title: &'static str,
    topics: Vec<Topic>,
    field: TextField,
    cursor: ListCursor,
}

pub fn help(ui: &UiState) -> Box<dyn Modal> {
    let topic = |name: &str, summary: &str, detail: String, does| Topic {
        name: name.into(),
        summary: summary.into(),
        detail,
        does,
    };
    let tags = topic(
        "1-9 0 A-Z",
        "Select the creature with that tag",
        String::new(),
        TopicAction::Nothing,
    );
    let in_fight = ui.encounter().fight.is_some();
    let idle = ui.keymap.all().filter(|it| !it.holds(in_fight) && !it.hint.is_empty());
    let keys = ui.keymap.live(in_fight).chain(idle).filter(|it| !it.doc.is_empty()).map(|it| {
        match it.holds(in_fight) {
            true => topic(&it.key, &it.doc, String::new(), TopicAction::Key(it.does.clone())),
            false => topic(
                &it.key,
                &format!("{} ({})", it.doc, it.occasion()),
                String::new(),
                TopicAction::Nothing,
            ),
        }
    });
    let verbs = command::verbs()
        .map(|it| topic(&format!(":{}", it.name), it.doc, it.usage(), TopicAction::Verb(it)));
    let fields = FIELDS.iter().map(|it| {
        topic(
            &format!("{}=", it.name),
            it.doc,
            "A field of add and set".into(),
            TopicAction::Nothing,
        )
    });
    let rules = reference::articles().iter().map(Topic::of);
    open("Help", std::iter::once(tags).chain(keys).chain(verbs).chain(rules).chain(fields))
}

/// The rules that the latest step names, and those that bear on the selected creature.
pub fn reference(ui: &mut UiState) -> Box<dyn Modal> {
    let latest = ui.session.save.log(1).iter().flat_map(|step| step.events.rchunks(20).next());
    let said =
        format!("-{}-", Slug::new(&latest.flat_map(log::sentences).map(|it| it.text).join(" ")));
    let is_said = |name: &str| said.contains(&format!("-{name}-"));
    let named = reference::articles().iter().filter(|it| it.kind != "wound");
    let named = named.filter(|it| is_said(&it.name) || is_said(it.name.trim_end_matches('s')));
    let own = ui.creature().map(|creature| reference::about(ui.encounter(), creature));
    let articles = own.into_iter().flatten().chain(named).unique_by(|it| (&it.name, it.kind));
    open("Rules in play", articles.map(Topic::of))
}

fn open(title: &'static str, topics: impl Iterator<Item = Topic>) -> Box<dyn Modal> {
    Box::new(Help {
        title,
        topics: topics.collect(),
        field: TextField::default(),
        cursor: ListCursor::default(),
    })
}

impl Topic {
    fn of(article: &'static Article) -> Self {
        let summary = format!("{}: {}", article.kind, article.lines.iter().take(3).join("; "));
        Self {
            name: article.name.clone(),
            summary,
            detail: article.lines.join("\n"),
            does: TopicAction::Article(article),
        }
    }
}

impl Help {
    /// The topics that have every typed word, the nearest name first.
    fn found(&self) -> Vec<&Topic> {
        let typed = self.field.text().to_lowercase();
        let has = |topic: &&Topic| {
            let text = format!("{} {} {}", topic.name, topic.summary, topic.detail).to_lowercase();
            typed.split_whitespace().all(|word| text.contains(word))
        };
        let mut found: Vec<_> = self.topics.iter().filter(has).collect();
        let begun = Slug::new(&typed);
        found.sort_by_key(|topic| match topic.name.trim_start_matches(':') {
            _ if typed.is_empty() => 0,
            name if name == typed.trim() || begun == *name => 0,
            _ if matches!(topic.does, TopicAction::Key(_)) => 1,
            name if name.starts_with(&*begun) => 2,
            name if name.contains(&*begun) => 3,
            _ => 4,
        });
        found
    }
}

impl Modal for Help {
    fn draw(&mut self, frame: &mut ScreenFrame, _: &mut UiState) {
        let (mut cursor, found) = (self.cursor, self.found());
        let (body, topic) = (frame.areas.body, found.get(cursor.index));
        let is_rule = topic.is_some_and(|it| matches!(it.does, TopicAction::Article(_)));
        let (list, detail) = layout::split_rows(
            body,
            if is_rule { body.height * 2 / 5 } else { body.height.saturating_sub(5) },
        );
        let inside = layout::popup(frame.canvas, list, self.title);
        let name_width =
            found.iter().skip(cursor.index).take(20).map(|it| it.name.len()).max().unwrap_or(0);
        cursor.draw(
            &mut Writer::new(frame.canvas, inside),
            found.len(),
            if name_width > 12 { 24 } else { 12 },
            |index| (found[index].name.clone(), found[index].summary.clone()),
        );
        let inside =
            layout::popup(frame.canvas, detail, topic.map_or("Nothing matches", |it| &it.name));
        let mut out = Writer::new(frame.canvas, inside);
        match topic {
            Some(topic) if is_rule => _ = out.paragraph(&topic.detail, theme::PLAIN),
            Some(topic) => {
                _ = out
                    .paragraph(&topic.detail, theme::STRONG)
                    .paragraph(&topic.summary, theme::PLAIN)
            }
            None => {}
        }
        if out.overflowed() && is_rule {
            layout::border_note(frame.canvas, detail, false, "⏎ more", theme::KEY);
        }
        self.cursor = cursor;
        frame.input("Search", &self.field, "type to search · ↑↓ choose · ⏎ use it · esc back");
    }

    fn key(&mut self, name: &str, event: KeyEvent, ui: &mut UiState) -> Next {
        let found = self.found();
        let (rows, does) =
            (found.len(), found.get(self.cursor.index).map(|topic| topic.does.clone()));
        match (name, does) {
            ("enter", Some(TopicAction::Key(action))) => return Next::Do(action).instead(),
            ("enter", Some(TopicAction::Verb(verb))) => {
                return Next::Open(command_line(format!("{} ", verb.name), ui)).instead();
            }
            ("enter", Some(TopicAction::Article(article))) => {
                return Next::Open(super::article(article));
            }
            _ if self.cursor.key(name, rows) => {}
            _ if self.field.key(event) => self.cursor = ListCursor::default(),
            _ => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &UiState) -> bool {
        self.field.paste(text)
    }
}
