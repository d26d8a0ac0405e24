//! A menu of the commands that are too rare to have keys of their own.

use itertools::Itertools;

use super::{Choice, Grammar, Typed};
use crate::command::{self, Verb};
use crate::rules::Stop;
use crate::text::reference;
use crate::ui::Screen;
use crate::ui::modals::{self, Next};
use crate::ui::state::UiState;

const IN_A_FIGHT: &[&str] = &["flee", "surrender", "fumble"];
const ALWAYS: &[&str] = &[
    "afflict",
    "sit-out",
    "rejoin",
    "hide",
    "reveal",
    "kill",
    "stabilize",
    "prosthetic",
    "supply",
];
const BETWEEN_FIGHTS: &[&str] = &["surprise"];

pub struct OtherPrompt;

/// A line that takes more words ends in a space, and is finished at the `:` prompt.
fn is_unfinished(line: &str) -> bool {
    line.ends_with(' ')
}

impl Grammar for OtherPrompt {
    fn label(&self, ui: &UiState) -> String {
        ui.subjects_label()
    }

    /// Matches by name, then by description. Within each, what would be refused comes last.
    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let (encounter, subjects) = (ui.encounter(), ui.subjects_word());
        let usual = match encounter.fight {
            Some(_) => [IN_A_FIGHT, ALWAYS],
            None => [ALWAYS, BETWEEN_FIGHTS],
        };
        let names = command::situational(&encounter.rules).into_iter().chain(usual.concat());
        let verbs = names.filter_map(|name| command::verb(name).ok()).map(|verb: &Verb| {
            let more = if verb.words.len() > 1 { " " } else { "" };
            Choice::new(verb.name, verb.doc, format!("{} {subjects}{more}", verb.name))
        });
        let templates = command::choices("template", "template").into_iter().map(|name| {
            let about = reference::find(name, &["template"]).and_then(|it| it.lines.first());
            let about = format!("Template: {}", about.map_or("", String::as_str));
            Choice::new(name, about, format!("template {subjects} {name}"))
        });

        let typed = text.to_lowercase();
        let is_named = |choice: &Choice| choice.shown.text.starts_with(&typed);
        let is_described = |choice: &Choice| {
            choice.shown.detail.to_lowercase().split(' ').any(|word| word.starts_with(&typed))
        };
        let is_refused = |line: &str| {
            !is_unfinished(line)
                && matches!(ui.session.preview(line, ui.selected).1, Err(Stop::Refused(_)))
        };
        let found = verbs.chain(templates).filter(|it| is_named(it) || is_described(it));
        found.sorted_by_cached_key(|it| (!is_named(it), is_refused(&it.value))).collect()
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let unknown = "nothing here is called that: on the main screen, {Help} searches everything";
        let line = typed.choice.ok_or_else(|| ui.keys(Screen::Main).fill(unknown))?;
        Ok(if is_unfinished(line) { String::new() } else { line.to_owned() })
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        match typed.choice.filter(|line| is_unfinished(line)) {
            Some(start) => Ok(Next::Open(modals::command_line(start.into(), ui)).instead()),
            None => self.line(typed, ui).map(Next::run),
        }
    }
}
