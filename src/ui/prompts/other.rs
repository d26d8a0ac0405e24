//! A menu of the commands that are too rare to have keys of their own.

use itertools::Itertools;

use super::choice::Choice;
use super::prompt::Prompt;
use super::suggested;
use crate::command::{self, Call, call};
use crate::text::reference;
use crate::ui::Screen;
use crate::ui::modals::Next;
use crate::ui::state::UiState;

pub fn menu(ui: &UiState) -> Next {
    let unknown = "nothing here is called that: on the main screen, {Help} searches everything";
    Prompt::listing(ui.subjects_label(), choices).runs(ui, |_, call, ui| {
        Ok(suggested::verb(call.ok_or_else(|| ui.keys(Screen::Main).fill(unknown))?, ui))
    })
}

/// Matches by name, then by description. Within each, what would be refused comes last.
fn choices(text: &str, ui: &UiState) -> Vec<Choice<Call>> {
    let (subjects, typed) = (ui.subjects(), text.to_lowercase());
    let verbs = command::offered(ui.encounter(), &subjects).into_iter();
    let verbs = verbs.map(|it| Choice::named(it.name, it.doc, Call::new(it).on(subjects.clone())));
    let template = call!("template").on(subjects.clone());
    let templates = template.verb.choices("template").into_iter().map(|name| {
        let about = reference::find(name, &["template"]).and_then(|it| it.lines.first());
        let about = format!("Template: {}", about.map_or("", String::as_str));
        Choice::named(name, about, template.clone().with("template", name))
    });

    let is_described = |choice: &Choice<Call>| {
        choice.shown.detail.to_lowercase().split(' ').any(|word| word.starts_with(&typed))
    };
    let is_refused = |call: &Call| suggested::refusal(call, ui).is_some();
    let found = verbs.chain(templates).filter(|it| it.starts_with(text) || is_described(it));
    found.sorted_by_cached_key(|it| (!it.starts_with(text), is_refused(&it.value))).collect()
}
