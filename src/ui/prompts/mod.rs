//! The one-line prompts behind single keys. Each turns a few keystrokes into a command.

mod announced;
mod called_shot;
mod care;
mod checks;
mod choice;
mod condition;
mod creature;
mod export;
mod health;
mod import;
mod menu;
mod other;
mod prompt;
mod rest;
mod rules;
mod shorthand;
mod special;
mod suggested;
mod understood;

use serde::Deserialize;

pub use creature::{edit, who_acts};
pub use rules::name_rules;
pub use special::{correct_special, correct_uses, new_special};
pub use suggested::treatments;
pub use understood::understood;

use super::modals::Next;
use super::state::UiState;
use crate::text::recovery::Care;
use choice::{Choice, Commentary};
use prompt::{Parsed, Prompt};

/// More choices than anyone scrolls through before typing another letter.
const MOST_FOUND: usize = 40;

/// As a `str`, the verb that it runs, by which a hint finds its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum PromptKind {
    Attack,
    CalledShot,
    Cast,
    #[strum(serialize = "crit")]
    Critical,
    Damage,
    Heal,
    Condition,
    Save,
    FirstAid,
    Care,
    Tend,
    Treat,
    Party,
    Body,
    Other,
    Find,
    Import,
    Export,
    Rest,
    BedRest,
}

/// `None` if it is about a creature, and there is nobody.
pub fn open(kind: PromptKind, ui: &UiState) -> Option<Next> {
    Some(match (kind, ui.creature()) {
        (PromptKind::Party, _) => creature::party(ui),
        (PromptKind::Export, _) => export::prompt(ui),
        (PromptKind::Import, _) => import::prompt(ui),
        (PromptKind::Rest, _) => rest::prompt(false, ui),
        (PromptKind::BedRest, _) => rest::prompt(true, ui),
        (_, None) => return None,
        (PromptKind::Attack, Some(it)) => menu::actions(it, ui),
        (PromptKind::CalledShot, Some(it)) => called_shot::prompt(it, ui),
        (PromptKind::Critical, Some(it)) => announced::critical(it, ui),
        (PromptKind::Cast, Some(it)) => menu::magic(it, ui),
        (PromptKind::Damage, _) => health::damage(ui),
        (PromptKind::Heal, _) => health::heal(ui),
        (PromptKind::Condition, _) => condition::impose(ui),
        (PromptKind::Save, _) => checks::prompt(ui),
        (PromptKind::FirstAid, Some(it)) => care::heal_check(Care::FirstAid, it, ui),
        (PromptKind::Care, Some(it)) => care::heal_check(Care::ShortTerm, it, ui),
        (PromptKind::Tend, Some(it)) => care::heal_check(Care::LongTerm, it, ui),
        (PromptKind::Treat, Some(it)) => suggested::treat(it, ui),
        (PromptKind::Body, Some(it)) => creature::body(it, ui),
        (PromptKind::Other, _) => other::menu(ui),
        (PromptKind::Find, _) => creature::find(ui),
    })
}
