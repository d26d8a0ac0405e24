//! Spells that a creature carries as items.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{Slug, is_default, words};

#[apply(
    Option => #[serde(default, skip_serializing_if = "is_default")],
    String => #[serde(default, skip_serializing_if = "is_default")],
)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carried {
    pub form: ItemForm,
    /// With any metamagic first, as in a list of spells.
    pub spell: Slug,
    /// Where it is not the least at which the spell can be cast.
    pub cl: Option<i32>,
    /// How many of them there are, or a wand's charges.
    pub count: u16,
    /// What else its brackets say: `fire`, for resist energy.
    pub note: String,
}

words! {
    pub enum ItemForm { Potion, Oil, Scroll, Wand }
}

impl Carried {
    /// The charges of a new wand.
    pub const FULL_WAND: u16 = 50;

    /// What a command calls it: `wand-of-sleep`.
    pub fn name(&self) -> Slug {
        Slug::new(&format!("{} of {}", self.form, self.spell))
    }
}
