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
    pub called_shots: CalledShots,
    pub fumbles: Fumbles,
    pub bleeding: BleedingMethod,
    pub recovery: Recovery,
    pub magic: Magic,
    pub armor_as_dr: Switch,
    pub wound_the_immune: Switch,
    pub spell_crits: Switch,
    pub trap_crits: Switch,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self {
            system: Slug::new("torn-asunder"),
            criticals: Criticals::TornAsunder,
            called_shots: CalledShots::TornAsunder,
            fumbles: Fumbles::TornAsunder,
            bleeding: BleedingMethod::Hp,
            recovery: Recovery::Timed,
            magic: Magic::WoundsFirst,
            armor_as_dr: Switch::Off,
            wound_the_immune: Switch::Off,
            spell_crits: Switch::Off,
            trap_crits: Switch::Off,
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

words! {
    pub enum CalledShots { #[strum(serialize = "on")] TornAsunder, Off }
}

words! {
    pub enum Fumbles { #[strum(serialize = "on")] TornAsunder, Off }
}

words! {
    pub enum Recovery { Timed, Simple }
}

words! {
    /// Where a cure spell's healing goes first.
    pub enum Magic { WoundsFirst, HpFirst }
}

words! {
    pub enum Switch { Off, On }
}
