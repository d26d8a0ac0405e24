//! The encounters in `saves/`, which open as copies.

use std::path::Path;

use crate::model::Encounter;
use crate::store::{self, StoreError};

pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    text: &'static str,
}

pub const EXAMPLES: &[Example] = &[
    Example {
        name: "The Old Mill",
        about: "Round 3, with wounds on four kinds of body",
        text: include_str!("../../saves/the-old-mill.ron"),
    },
    Example {
        name: "Goblin Ambush",
        about: "Four heroes, five goblins and a wolf, ready to start",
        text: include_str!("../../saves/goblin-ambush.ron"),
    },
    Example {
        name: "Vitality",
        about: "Vitality and Wound Points, in round 1",
        text: include_str!("../../saves/vitality.ron"),
    },
    Example {
        name: "Opposed",
        about: "Defence rolls and hit points by part",
        text: include_str!("../../saves/opposed.ron"),
    },
    Example {
        name: "Old School",
        about: "AD&D 2nd edition, with THAC0",
        text: include_str!("../../saves/old-school.ron"),
    },
    Example {
        name: "Physician",
        about: "d100 wounds, a bleed by the hour and a fever",
        text: include_str!("../../saves/physician.ron"),
    },
];

impl Example {
    pub fn encounter(&self) -> Result<Encounter, StoreError> {
        store::parse(self.text).map_err(|mistake| mistake.in_file(Path::new(self.name)))
    }
}
