//! The rules in force: independent choices, of which a rule system is a preset.

use serde::{Deserialize, Serialize};

use super::diff::{by_field, macro_rules_derive};
use super::{Duration, Slug, Sparring, flip_ac, words};

/// Every choice is written out, so that a save does not change with a later release's defaults.
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ruleset {
    /// The preset that these choices started from.
    pub system: Slug,
    pub attack_roll: AttackRoll,
    pub health: Health,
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
    pub high_lethality: Switch,
    pub near_threat: Switch,
    pub last_gasp_saves: Switch,
    pub sparring: Sparring,
    pub stacking: Switch,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self {
            system: Slug::new("torn-asunder"),
            attack_roll: AttackRoll::D20,
            health: Health::HitPoints,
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
            high_lethality: Switch::Off,
            near_threat: Switch::Off,
            last_gasp_saves: Switch::Off,
            sparring: Sparring::Off,
            stacking: Switch::Off,
        }
    }
}

impl Ruleset {
    /// AD&D is underneath: AC and initiative count down, and a round is a minute.
    pub fn descends(&self) -> bool {
        self.attack_roll == AttackRoll::Thac0
    }

    pub fn round(&self) -> Duration {
        if self.descends() { Duration::MINUTE } else { Duration::ROUND }
    }

    /// A time from the rule tables, in which anything under a minute is a number of rounds.
    pub fn paced(&self, time: Duration) -> Duration {
        if time < Duration::MINUTE {
            self.round().times(time.covering(Duration::ROUND))
        } else {
            time
        }
    }

    /// Of two initiatives, the one that this makes higher goes first.
    pub fn precedence(&self, initiative: i32) -> i32 {
        if self.descends() { -initiative } else { initiative }
    }

    /// An ascending AC as these rules write it.
    pub fn written_ac(&self, ac: i32) -> i32 {
        if self.descends() { flip_ac(ac) } else { ac }
    }

    /// Worn armour takes its bonus off damage, and adds nothing to the AC.
    pub fn armor_soaks(&self) -> bool {
        self.armor_as_dr == Switch::On || self.attack_roll == AttackRoll::Opposed
    }
}

words! {
    pub enum AttackRoll { D20, OpenEnded, Opposed, Thac0 }
}

words! {
    pub enum Health { HitPoints, Vitality, Parts, OldSchool }
}

words! {
    /// What a confirmed critical does.
    pub enum Criticals { TornAsunder, Plain, Physician, Vitality, Opposed, OldSchool, #[cfg(test)] Brutal }
}

words! {
    pub enum BleedingMethod { Hp, Con, Off }
}

words! {
    pub enum CalledShots { #[strum(serialize = "on")] TornAsunder, Off, Opposed, OldSchool }
}

words! {
    pub enum Fumbles { #[strum(serialize = "on")] TornAsunder, Off, Vitality, OldSchool }
}

words! {
    pub enum Recovery { Timed, Simple, Vitality, OldSchool }
}

words! {
    /// Where a cure spell's healing goes first.
    pub enum Magic { WoundsFirst, HpFirst }
}

words! {
    pub enum Switch { Off, On }
}
