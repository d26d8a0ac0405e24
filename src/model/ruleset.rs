//! The rules in force: independent choices, of which a rule system is a preset.

use serde::{Deserialize, Serialize};

use super::{Slug, words};

/// Every choice is written out, so that a save does not change with a later release's defaults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ruleset {
    /// The preset that these choices started from.
    pub system: Slug,
    pub criticals: Criticals,
    pub bleeding: BleedingMethod,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self {
            system: Slug::new("torn-asunder"),
            criticals: Criticals::TornAsunder,
            bleeding: BleedingMethod::Hp,
        }
    }
}

words! {
    /// What a confirmed critical does beyond its damage.
    pub enum Criticals { TornAsunder, Plain }
}

words! {
    pub enum BleedingMethod { Hp, Con, Off }
}
