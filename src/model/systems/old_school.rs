//! What the old-school rules keep of a creature, and what they log.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use crate::model::diff::{by_field, macro_rules_derive};
use crate::model::{Ability, Clock, D20, Duration, Moment, Shift, Slug, is_default, words};

/// An ascending AC as a descending one, or the other way: 10 is 10 on both scales. Sheets hold the
/// ascending figure, so that a creature is as hard to hit under any rules.
pub fn flip_ac(ac: i32) -> i32 {
    20 - ac
}

/// An incapacitating strike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    /// The row of `assets/old-school/locations.ron`.
    pub location: Slug,
    /// Otherwise it passes when the creature is back at full hit points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub permanent: bool,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sickbed {
    /// It is dying slowly, and last lost a hit point at this time.
    pub bandaged: Option<Clock>,
    /// A healer or magic has seen to it since the last battle began.
    pub treated: bool,
    /// A wound has begun to fester, and first aid has yet to clean it.
    pub dirty: bool,
    /// The doses of herbs that it carries.
    pub herbs: i32,
    /// Those of them that it has gathered itself, which do not keep.
    pub gathered: Vec<Batch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    pub doses: i32,
    pub spoils: Moment,
    pub dried: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum OldSchoolFact {
    Critical {
        face: usize,
        result: ChartResult,
    },
    Struck(Strike),
    /// An ability or proficiency check, which is made by rolling the score or under.
    RolledUnder {
        /// Without one, it is the healing proficiency.
        ability: Option<Ability>,
        face: i32,
        score: i32,
    },
    Parry {
        roll: D20,
        ac: i32,
        blocked: bool,
    },
    Bandaged,
    /// How many blocks it now holds ready.
    Parries {
        ready: u8,
        ripostes: bool,
    },
    /// A magic weapon made its save against breaking.
    WeaponHolds,
    Herbs(Shift),
    /// Herbs have been gathered or dried, and keep for this long.
    HerbsKeep(Duration),
    HerbsSpoiled(i32),
    /// A healer has brought the disease to its mildest form.
    Eased(Slug),
}

words! {
    pub enum ChartResult { Normal, Doubled, KnockOut, Incapacitating }
}
