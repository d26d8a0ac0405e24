//! New saves made from an encounter: its party by itself, and a copy when its own disk fails.

use std::path::{Path, PathBuf};

use rand::SeedableRng;

use crate::dice::Generator;
use crate::model::{Creature, Encounter};
use crate::rules::combat::turns;
use crate::rules::{Roller, Table};
use crate::store::{self, Home};

/// The party alone, with no fight under way and no initiatives given.
pub fn party_of(encounter: &Encounter) -> Encounter {
    let creatures = encounter.creatures.only(Creature::in_party);
    let party = Encounter { creatures, ..encounter.clone() };
    let mut generator = Generator::seed_from_u64(0);
    let mut table = Table::new(&party, Roller::new(&mut generator, None));
    turns::end(&mut table).map_or_else(|_| party.clone(), |()| table.finish().0)
}

/// Writes the encounter that `save` could not take wherever it can be, and says where.
pub fn rescue(encounter: &Encounter, save: &Path, home: &Home) -> Option<PathBuf> {
    let name = format!("{} rescued", store::name_of(save));
    let temporary = Home::under(&std::env::temp_dir().join("woundbook"));
    [home, &temporary].iter().find_map(|home| home.add_save(&name, encounter).ok())
}
