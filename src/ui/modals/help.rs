//! Searchable help, made from the live keymap, the command table and the rules' own assets.

use itertools::Itertools;

use super::{Modal, Next, article};
use crate::command::fields::FIELDS;
use crate::command::{self, Call, Verb};
use crate::model::Slug;
use crate::rules::Stop;
use crate::text::log;
use crate::text::reference::{self, Article};
use crate::ui::frame::ScreenFrame;
use crate::ui::keymap::Shortcut;
use crate::ui::list::ListCursor;
use crate::ui::state::UiState;
use crate::ui::text_field::TextField;
use crate::ui::{KeyAction, Keys, Screen, layout, theme};

struct HelpTopic {
    name: String,
    summary: String,
    detail: String,
    /// All of those, in lower case.
    searched: String,
    does: Option<TopicAction>,
    /// It is among the few that help opens with.
    is_basic: bool,
}

#[derive(Clone)]
enum TopicAction {
    Key(KeyAction),
    Verb(&'static Verb),
    Article(&'static Article),
    ShowAll,
}

#[derive(Default)]
struct Help {
    title: &'static str,
    topics: Vec<HelpTopic>,
    /// While nothing is typed, it lists only the basic topics.
    is_brief: bool,
    /// The rules join the topics once the GM looks past the basic ones.
    lacks_rules: bool,
    field: TextField,
    cursor: ListCursor,
}

pub fn help(ui: &UiState) -> Box<dyn Modal> {
    let in_fight = ui.encounter().fight.is_some();
    let [now, later] = [in_fight, !in_fight].map(|it| ui.keymap.keys(Screen::Main, it));
    let live = now.shortcuts().iter().map(|it| HelpTopic::key(&now, it, None));
    let occasion = if in_fight { "between fights" } else { "in a fight" };
    let idle = later.shortcuts().iter().filter(|it| now.action(&it.keys[0]) != Some(&it.does));
    let idle = idle.map(|it| HelpTopic::key(&later, it, Some(occasion)));
    let screens =
        ui.keymap.all_sections().filter(|(it, _)| !matches!(it, Screen::Main | Screen::Everywhere));
    let elsewhere = screens.flat_map(|(screen, section)| {
        let keys = ui.keys(screen);
        let own = keys.shortcuts().iter().filter(|it| it.from == screen);
        own.map(|it| HelpTopic::key(&keys, it, Some(&section.title.to_lowercase()))).collect_vec()
    });
    let verbs = command::verbs().map(|it| {
        let detail = match it.needs.check(it.name, ui.encounter(), &ui.subjects()) {
            Err(Stop::Refused(why)) => format!("{}\nNot now: {}", it.usage(), why.message),
            _ => it.usage(),
        };
        HelpTopic::new(format!(":{}", it.name), it.doc, detail, Some(TopicAction::Verb(it)))
    });
    let fields = FIELDS.iter().map(|it| {
        HelpTopic::new(format!("{}=", it.name), it.doc, "A field of add and set".into(), None)
    });
    // Wording every rule takes a few frames, so it is done while the GM reads the first keys.
    std::thread::spawn(reference::articles);
    let detail = "Or type a word, such as grapple, fireball or bleed, to search them all.".into();
    let more = HelpTopic::new(
        "More".into(),
        "Every key, command and rule",
        detail,
        Some(TopicAction::ShowAll),
    );
    let all = live.chain(idle).chain(verbs).chain(fields).chain(elsewhere);
    open("Help", all.chain([HelpTopic { is_basic: true, ..more }]))
}

/// The rules that the latest step names, and those that bear on the selected creature.
pub fn reference(ui: &mut UiState) -> Box<dyn Modal> {
    let latest = ui.session.save.log(1).iter().flat_map(|step| step.events.rchunks(20).next());
    let said =
        format!("-{}-", Slug::new(&latest.flat_map(log::sentences).map(|it| it.text).join(" ")));
    let is_said = |name: &str| said.contains(&format!("-{name}-"));
    let named = reference::matching(|name, kind| {
        kind != "wound" && (is_said(name) || is_said(name.trim_end_matches('s')))
    });
    let own = ui.creature().map(|creature| reference::about(ui.encounter(), creature));
    let articles = own.into_iter().flatten().chain(named).unique_by(|it| (&it.name, it.kind));
    open("Rules in play", articles.map(HelpTopic::of))
}

fn open(title: &'static str, topics: impl Iterator<Item = HelpTopic>) -> Box<dyn Modal> {
    let topics = topics.collect_vec();
    let is_brief = topics.iter().any(|it| it.is_basic);
    Box::new(Help { title, topics, is_brief, lacks_rules: is_brief, ..Help::default() })
}

impl HelpTopic {
    fn new(name: String, summary: &str, detail: String, does: Option<TopicAction>) -> Self {
        let searched = format!("{name} {summary} {detail}").to_lowercase();
        Self { name, summary: summary.into(), detail, searched, does, is_basic: false }
    }

    fn of(article: &'static Article) -> Self {
        let summary = format!("{}: {}", article.kind, article.lines.iter().take(3).join("; "));
        let does = Some(TopicAction::Article(article));
        Self::new(article.name.clone(), &summary, article.lines.join("\n"), does)
    }

    /// `only` says where or when the key works, if that is not here and now.
    fn key(keys: &Keys, it: &Shortcut, only: Option<&str>) -> Self {
        let summary = keys.fill(&it.doc) + &only.map(|it| format!(" ({it})")).unwrap_or_default();
        let does = only.is_none().then(|| TopicAction::Key(it.does.clone()));
        let (first, others) =
            it.keys.split_at(if it.does == KeyAction::Fixed { it.keys.len() } else { 1 });
        let detail = others.iter().map(|key| format!("Also {key}")).join(". ");
        let is_basic = it.is_basic && only.is_none();
        Self { is_basic, ..Self::new(first.join(" "), &summary, detail, does) }
    }
}

impl Help {
    fn add_rules(&mut self) {
        if std::mem::take(&mut self.lacks_rules) {
            let is_verb = |it: &HelpTopic| matches!(it.does, Some(TopicAction::Verb(_)));
            let at = self.topics.iter().rposition(is_verb).map_or(0, |last| last + 1);
            self.topics.splice(at..at, reference::articles().into_iter().map(HelpTopic::of));
        }
    }

    /// The topics that have every typed word, the nearest name first.
    fn found(&self) -> Vec<&HelpTopic> {
        let typed = self.field.text().to_lowercase();
        if self.is_brief && typed.is_empty() {
            return self.topics.iter().filter(|it| it.is_basic).collect();
        }
        let has = |it: &&HelpTopic| typed.split_whitespace().all(|word| it.searched.contains(word));
        let mut found: Vec<_> = self.topics.iter().filter(has).collect();
        found.retain(|it| !matches!(it.does, Some(TopicAction::ShowAll)));
        let begun = Slug::new(&typed);
        found.sort_by_cached_key(|topic| match topic.name.trim_start_matches(':') {
            _ if typed.is_empty() => 0,
            name if name == typed.trim() || begun == *name => 0,
            _ if matches!(topic.does, Some(TopicAction::Key(_))) => 1,
            name if name.starts_with(&*begun) => 2,
            name if name.contains(&*begun) => 3,
            _ => 4,
        });
        found
    }
}

impl Modal for Help {
    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn draw(&mut self, frame: &mut ScreenFrame, _: &mut UiState) {
        let (mut cursor, found) = (self.cursor, self.found());
        let (body, topic) = (frame.areas.body, found.get(cursor.index));
        let is_rule = topic.is_some_and(|it| matches!(it.does, Some(TopicAction::Article(_))));
        let list_height = if is_rule { body.height * 2 / 5 } else { body.height.saturating_sub(5) };
        let (list, detail) = layout::split_rows(body, list_height);
        let is_wide = found.iter().skip(cursor.index).take(20).any(|it| it.name.len() > 12);
        let row = |index: usize| (found[index].name.clone(), found[index].summary.clone());
        let is_brief = self.is_brief && self.field.text().is_empty();
        let title = if is_brief { "The keys to begin with" } else { self.title };
        let mut out = layout::popup(frame.canvas, list, title);
        cursor.draw(&mut out, found.len(), if is_wide { 24 } else { 12 }, row);
        let title = topic.map_or("Nothing matches", |it| &it.name);
        let mut out = layout::popup(frame.canvas, detail, title);
        match topic {
            Some(it) if is_rule => out.paragraph(&it.detail, theme::PLAIN),
            Some(it) => {
                out.paragraph(&it.detail, theme::STRONG).paragraph(&it.summary, theme::PLAIN)
            }
            None => &mut out,
        };
        if out.overflowed() && is_rule {
            let more = frame.keys.fill("{Accept} more");
            layout::border_note(frame.canvas, detail, false, &more, theme::KEY);
        }
        self.cursor = cursor;
        frame.search("Search", &self.field, "use it");
    }

    fn act(&mut self, action: &KeyAction, _: &mut UiState) -> Next {
        let found = self.found();
        let (rows, does) =
            (found.len(), found.get(self.cursor.index).and_then(|it| it.does.clone()));
        match (action, does) {
            (KeyAction::Move(by), _) => self.cursor.move_by(*by, rows),
            (KeyAction::Accept, Some(TopicAction::Key(it))) => return Next::Do(it).instead(),
            (KeyAction::Accept, Some(TopicAction::Verb(verb))) => {
                return Next::Finish(Call::new(verb)).instead();
            }
            (KeyAction::Accept, Some(TopicAction::Article(it))) => return Next::Open(article(it)),
            (KeyAction::Accept, Some(TopicAction::ShowAll)) => {
                (self.is_brief, self.cursor) = Default::default();
                self.add_rules();
            }
            _ => {}
        }
        Next::Stay
    }

    fn edited(&mut self, _: &mut UiState) {
        self.cursor = ListCursor::default();
        self.add_rules();
    }
}
