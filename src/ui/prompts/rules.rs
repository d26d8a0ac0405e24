//! Naming the mix of rules that is in force.

use std::collections::BTreeMap;

use super::{Grammar, Typed};
use crate::model::Slug;
use crate::rules::systems::presets::{SYSTEMS, System};
use crate::store::house_rules;
use crate::ui::modals::Next;
use crate::ui::state::UiState;

pub struct NameRulesPrompt;

impl Grammar for NameRulesPrompt {
    fn label(&self, _: &UiState) -> String {
        "Save these rules as".into()
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        let name = Slug::new(typed.text);
        if name.is_empty() || SYSTEMS.contains_key(&name) {
            return Err("give a name that no rule system has".into());
        }
        let mix = BTreeMap::from([(&name, System::of(typed.text, &ui.encounter().rules))]);
        house_rules::add(&ui.session.storage.home, "systems", &name, &mix)
            .map_err(|it| it.to_string())?;
        ui.say(format!("saved: from the next start, `rules {name}` sets all of these"));
        Ok(Next::Close)
    }
}
