//! Naming the mix of rules that is in force.

use std::collections::BTreeMap;

use super::{Next, Prompt, Read, UiState};
use crate::model::Slug;
use crate::rules::systems::presets::{SYSTEMS, System};
use crate::store::house_rules;

pub fn name_rules(ui: &UiState) -> Next {
    Prompt::new("Save these rules as").does(ui, save)
}

fn save(title: &str, _: Option<&()>, ui: &mut UiState) -> Read<Next> {
    let name = Slug::new(title);
    if name.is_empty() || SYSTEMS.contains_key(&name) {
        return Err("give a name that no rule system has".into());
    }
    let mix = BTreeMap::from([(&name, System::of(title, &ui.encounter().rules))]);
    house_rules::add(&ui.session.shelves.home, "systems", &name, &mix)
        .map_err(|it| it.to_string())?;
    ui.say(format!("saved: from the next start, `rules {name}` sets all of these"));
    Ok(Next::Close)
}
