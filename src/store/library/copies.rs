//! Finds, among the creatures of one name, the one that an import would only repeat.

use std::collections::HashMap;
use std::sync::Arc;

use super::LibraryEntry;
use crate::import::likeness;
use crate::model::Sheet;

/// What has been read of `Name (2)`, `Name (3)` and so on.
#[derive(Default)]
pub struct Copies {
    pub count: usize,
    names_by_text: HashMap<String, String>,
    /// The names and sheets of those from an earlier release.
    old_by_figures: HashMap<String, (String, Arc<Sheet>)>,
}

impl Copies {
    pub fn add(&mut self, entry: &LibraryEntry) {
        let Ok(sheet) = entry.sheet() else { return };
        self.names_by_text.entry(sheet.text.clone()).or_insert(entry.name.clone());
        if let Some(figures) =
            entry.is_old.get().then(|| likeness::figures_of(&sheet.text)).flatten()
        {
            self.old_by_figures.entry(figures).or_insert((entry.name.clone(), sheet));
        }
    }

    /// The one that was imported from the same source. An earlier release laid out its text otherwise.
    pub fn name_of(&self, text: &str) -> Option<String> {
        let old = || {
            let all = Some(&self.old_by_figures).filter(|it| !it.is_empty())?;
            let (name, sheet) = all.get(&likeness::figures_of(text)?)?;
            likeness::adds_no_words(&sheet.text, text).then_some(name)
        };
        self.names_by_text.get(text).or_else(old).cloned()
    }
}
