//! Searchable help, made from the live keymap, the command table and the rules' own assets.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::{Modal, Next, Stage, command_line};
use crate::command::fields::FIELDS;
use crate::command::{self, Verb};
use crate::model::Slug;
use crate::text::log;
use crate::text::reference::{self, Article};
use crate::ui::desk::Desk;
use crate::ui::finder::{Cursor, Field};
use crate::ui::keymap::Action;
use crate::ui::panes::split_rows;
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

struct Topic {
    name: String,
    summary: String,
    detail: String,
    does: Does,
}

#[derive(Clone)]
enum Does {
    Key(Action),
    Verb(&'static Verb),
    Article(&'static Article),
    Nothing,
}

struct Help {
    title: &'static str,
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
    let in_fight = desk.encounter().fight.is_some();
    let idle = desk.keymap.all().filter(|it| !it.holds(in_fight) && !it.hint.is_empty());
    let keys = desk.keymap.live(in_fight).chain(idle).filter(|it| !it.doc.is_empty()).map(|it| {
        match it.holds(in_fight) {
            true => topic(&it.key, &it.doc, String::new(), Does::Key(it.does.clone())),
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
    let rules = reference::articles().iter().map(Topic::of);
    open("Help", std::iter::once(tags).chain(keys).chain(verbs).chain(rules).chain(fields))
}

/// The rules that the latest step names, and those that bear on the selected creature.
pub fn reference(desk: &mut Desk) -> Box<dyn Modal> {
    let latest = desk.session.save.log(1).iter().flat_map(|step| step.events.rchunks(20).next());
    let said =
        format!("-{}-", Slug::new(&latest.flat_map(log::sentences).map(|it| it.text).join(" ")));
    let is_said = |name: &str| said.contains(&format!("-{name}-"));
    let named = reference::articles().iter().filter(|it| it.kind != "wound");
    let named = named.filter(|it| is_said(&it.name) || is_said(it.name.trim_end_matches('s')));
    let own = desk.creature().map(|creature| reference::about(desk.encounter(), creature));
    let articles = own.into_iter().flatten().chain(named).unique_by(|it| (&it.name, it.kind));
    open("Rules in play", articles.map(Topic::of))
}

fn open(title: &'static str, topics: impl Iterator<Item = Topic>) -> Box<dyn Modal> {
    Box::new(Help {
        title,
        topics: topics.collect(),
        field: Field::default(),
        cursor: Cursor::default(),
    })
}

impl Topic {
    fn of(article: &'static Article) -> Self {
        let summary = format!("{}: {}", article.kind, article.lines.iter().take(3).join("; "));
        Self {
            name: article.name.clone(),
            summary,
            detail: article.lines.join("\n"),
            does: Does::Article(article),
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
            _ if matches!(topic.does, Does::Key(_)) => 1,
            name if name.starts_with(&*begun) => 2,
            name if name.contains(&*begun) => 3,
            _ => 4,
        });
        found
    }
}

impl Modal for Help {
    fn draw(&mut self, stage: &mut Stage, _: &mut Desk) {
        let (mut cursor, found) = (self.cursor, self.found());
        let (body, topic) = (stage.areas.body, found.get(cursor.index));
        let is_rule = topic.is_some_and(|it| matches!(it.does, Does::Article(_)));
        let (list, detail) = split_rows(
            body,
            if is_rule { body.height * 2 / 5 } else { body.height.saturating_sub(5) },
        );
        let inside = pen::popup(stage.canvas, list, self.title);
        let name_width =
            found.iter().skip(cursor.index).take(20).map(|it| it.name.len()).max().unwrap_or(0);
        cursor.draw(
            &mut Pen::new(stage.canvas, inside),
            found.len(),
            if name_width > 12 { 24 } else { 12 },
            |index| (found[index].name.clone(), found[index].summary.clone()),
        );
        let inside =
            pen::popup(stage.canvas, detail, topic.map_or("Nothing matches", |it| &it.name));
        let mut pen = Pen::new(stage.canvas, inside);
        match topic {
            Some(topic) if is_rule => _ = pen.paragraph(&topic.detail, theme::PLAIN),
            Some(topic) => {
                _ = pen
                    .paragraph(&topic.detail, theme::STRONG)
                    .paragraph(&topic.summary, theme::PLAIN)
            }
            None => {}
        }
        if pen.overflowed() && is_rule {
            pen::border_note(stage.canvas, detail, false, "⏎ more", theme::KEY);
        }
        self.cursor = cursor;
        stage.input("Search", &self.field, "type to search · ↑↓ choose · ⏎ use it · esc back");
    }

    fn key(&mut self, name: &str, event: KeyEvent, desk: &mut Desk) -> Next {
        let found = self.found();
        let (rows, does) =
            (found.len(), found.get(self.cursor.index).map(|topic| topic.does.clone()));
        match (name, does) {
            ("enter", Some(Does::Key(action))) => return Next::Do(action).instead(),
            ("enter", Some(Does::Verb(verb))) => {
                return Next::Open(command_line(format!("{} ", verb.name), desk)).instead();
            }
            ("enter", Some(Does::Article(article))) => return Next::Open(super::article(article)),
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
