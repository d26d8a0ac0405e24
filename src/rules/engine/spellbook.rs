//! The spells that the GM has imported, which stand behind the built-in ones and the house rules.
//!
//! There may be thousands, so each is fetched only when it is first named.

use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::catalog::{Definition, Entry};
use crate::model::{ImportedSpell, Slug};

/// A list has room for no more of a description.
const LONGEST_NOTE: usize = 200;

/// Wherever the spells are kept.
pub trait SpellSource: Send + Sync {
    fn names(&self) -> Vec<Slug>;
    fn spell(&self, name: &str) -> Option<ImportedSpell>;
}

pub struct Spellbook {
    source: Box<dyn SpellSource>,
    names: OnceLock<Vec<Slug>>,
    pages: Mutex<FxHashMap<Box<str>, Option<&'static SpellPage>>>,
}

struct SpellPage {
    spell: ImportedSpell,
    definition: Definition,
}

static OPEN: RwLock<Option<&'static Spellbook>> = RwLock::new(None);

/// Puts these spells in force. Like every rule table, a book lasts as long as the program.
pub fn open(source: impl SpellSource + 'static) {
    let (names, pages) = Default::default();
    let book = Box::leak(Box::new(Spellbook { source: Box::new(source), names, pages }));
    *OPEN.write().unwrap_or_else(PoisonError::into_inner) = Some(book);
}

pub fn current() -> Option<&'static Spellbook> {
    *OPEN.read().unwrap_or_else(PoisonError::into_inner)
}

impl Spellbook {
    pub fn names(&'static self) -> impl Iterator<Item = &'static str> {
        self.names.get_or_init(|| self.source.names()).iter().map(|it| &**it)
    }

    fn page(&self, name: &str) -> Option<&'static SpellPage> {
        let mut pages = self.pages.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = pages.get(name) {
            return known;
        }
        let page = self.source.spell(name).map(|spell| {
            &*Box::leak(Box::new(SpellPage { definition: definition(&spell), spell }))
        });
        *pages.entry(name.into()).or_insert(page)
    }

    pub fn entry(&self, name: &str) -> Option<Entry> {
        self.page(name).map(|it| (&it.spell.name, &it.definition))
    }

    /// The printed text of a spell, built in or not.
    pub fn text(&self, name: &str) -> &'static [String] {
        self.page(name).map_or(&[], |it| &it.spell.text)
    }
}

fn definition(spell: &ImportedSpell) -> Definition {
    let description = spell.text.last().map_or("", String::as_str);
    let sentence = description.split_inclusive(". ").next().unwrap_or_default().trim_end();
    let cut = sentence.floor_char_boundary(LONGEST_NOTE);
    Definition {
        told: true,
        level: spell.level.min(9).into(),
        tags: spell.tags.clone(),
        save: spell.save,
        sr: spell.sr,
        harmless: spell.harmless,
        area: spell.area,
        lasts: spell.lasts.clone(),
        note: format!("{}{}", &sentence[..cut], if cut < sentence.len() { "…" } else { "" }),
        ..Definition::default()
    }
}
