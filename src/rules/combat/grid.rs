//! A creature's wounds as a grid and a list, in terms that know no rule system.

use super::attack::Base;
use crate::model::{Creature, CreatureId, Fact, PartKind, Ruleset, Slug};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

pub struct Grid<'a> {
    pub columns: Vec<Column<'a>>,
    /// From the least grave. A folded grid shows one line for each band.
    pub bands: Vec<Band>,
}

pub struct Column<'a> {
    pub part: &'a Slug,
    pub kind: PartKind,
    /// The band and the row of its marked box.
    pub mark: Option<(usize, usize)>,
    pub lost: bool,
    /// What it has left, where that is counted.
    pub figure: Option<i32>,
    /// A heading, where none follows from the part's name.
    pub short: Option<&'a str>,
}

/// `wound NAME PART`, then a band's name and one of its rows' names, marks that box.
pub struct Band {
    pub name: &'static str,
    pub rows: &'static [&'static str],
}

/// The picture that a rule system keeps of a body.
pub trait GridRules: Sync {
    fn grid<'a>(&self, figures: &Figures<'a>) -> Grid<'a>;

    /// Marks the box of this band and row, with all that follows from it.
    fn mark(
        &self,
        table: &mut Table,
        id: CreatureId,
        place: &Slug,
        spot: (usize, usize),
        blow: (i32, Base),
    ) -> Ruling;

    /// What the odds call each degree of harm.
    fn degrees(&self) -> [&'static str; 3];

    /// Which of those degrees this fact tells of.
    fn degree(&self, fact: &Fact) -> Option<usize>;

    /// Whether this fact tells of a wound that a called shot leaves without being a critical.
    fn is_lesser(&self, _: &Fact) -> bool {
        false
    }

    /// How grave the marks in this band look from across the room, from 0, if they show at all.
    fn looks(&self, band: usize) -> Option<usize> {
        Some(band)
    }
}

impl<'a> Grid<'a> {
    /// The picture of a body that these rules keep.
    pub fn under(rules: &'a Ruleset, creature: &'a Creature) -> Self {
        rules.grid().grid(&Figures::of(creature, rules))
    }
}

impl<'a> Column<'a> {
    pub fn new(part: &'a Slug, kind: PartKind) -> Self {
        Self { part, kind, mark: None, lost: false, figure: None, short: None }
    }

    /// Three letters: `LgR`, `LgA`, `Tor`.
    pub fn heading(&self) -> String {
        use PartKind::*;
        if let Some(short) = self.short {
            return short.to_owned();
        }
        let (alone, stem) = match self.kind {
            Arm => ("Arm", "Ar"),
            Leg => ("Leg", "Lg"),
            Wing => ("Wng", "Wg"),
            Tail => ("Tal", "Tl"),
            Fin => ("Fin", "Fn"),
            Torso => ("Tor", "To"),
            Head => ("Hed", "Hd"),
            Mouth => ("Mth", "Mt"),
            SensoryOrgan => ("Sen", "Se"),
        };
        let kind: &str = self.kind.into();
        let own = self.part.split('-').find(|word| !kind.contains(word) || word.len() == 1);
        match own.and_then(|word| word.chars().next()).filter(char::is_ascii) {
            None => alone.to_owned(),
            Some(_) if self.part.len() > 2 && self.part.bytes().all(|b| b.is_ascii_lowercase()) => {
                self.part[..1].to_uppercase() + &self.part[1..3]
            }
            Some(letter) => format!("{stem}{}", letter.to_ascii_uppercase()),
        }
    }
}
