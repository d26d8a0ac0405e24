//! The entries of the catalog that a sheet names: its traits, feats, gear, specials and constant spells.
//!
//! Exact odds derive one creature's figures thousands of times, so those of the last few sheets are kept.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::constant;
use crate::model::{Origin, Sheet};
use crate::rules::engine::catalog::{self, Category, Definition, Entry};

const SHEETS_KEPT: usize = 8;

pub(super) struct Innate {
    /// Its traits, features and gear.
    pub named: Vec<Entry>,
    /// Each special that has an entry, by its place on the sheet.
    pub specials: Vec<(usize, &'static Definition)>,
    pub constant_spells: Vec<(Entry, &'static Origin)>,
}

impl Innate {
    pub fn of(sheet: &Arc<Sheet>) -> Rc<Self> {
        thread_local! {
            // `Arc::make_mut` moves a sheet that has a weak pointer, so a changed one is never found here.
            static KEPT: RefCell<VecDeque<(Weak<Sheet>, Rc<Innate>)>> = RefCell::default();
        }
        KEPT.with_borrow_mut(|kept| {
            if let Some((_, known)) = kept.iter().find(|it| it.0.as_ptr() == Arc::as_ptr(sheet)) {
                return known.clone();
            }
            let innate = Rc::new(Self::looked_up(sheet));
            kept.truncate(SHEETS_KEPT - 1);
            kept.push_front((Arc::downgrade(sheet), innate.clone()));
            innate
        })
    }

    fn looked_up(sheet: &Sheet) -> Self {
        let borrowed = sheet.defenses.immune.iter().filter_map(|it| it.strip_suffix("-traits"));
        let traits = sheet.traits().map(|it| &**it).chain(borrowed);
        let traits = traits.filter_map(|name| Category::Trait.get(name));
        // One that is taken for a weapon counts only with that weapon in hand.
        let features = sheet.features.iter().filter_map(|name| catalog::feature(name));
        let features = features.filter(|(name, it)| !it.chosen && sheet.special(name).is_none());
        let gear = sheet.gear.iter().filter_map(|name| catalog::gear(name));

        // A special that says when it happens has no use for its entry's moments.
        let specials = sheet.specials.iter().enumerate().filter(|(_, it)| it.when.is_none());
        let specials = specials.filter_map(|(index, special)| {
            let is_new = |it: &Entry| sheet.traits().all(|own| own != it.0);
            let as_trait = || Category::Trait.get(&special.name).filter(is_new);
            Some((index, catalog::feature(special.entry()).or_else(as_trait)?.1))
        });
        Self {
            named: traits
                .chain(features)
                .chain(gear)
                .filter(|it| !it.1.effects.is_empty())
                .collect(),
            specials: specials.collect(),
            constant_spells: constant::spells(sheet),
        }
    }
}
