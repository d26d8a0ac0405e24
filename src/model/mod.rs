//! What an encounter is made of: plain data, and the whole of the save format.
//!
//! Saves of every release must open, so whatever is renamed, moved or removed here needs its line
//! in `store/format1/hooks.rs`.

mod amendments;
mod attack;
mod body;
mod care;
mod carried;
mod creature;
mod damage;
mod diff;
mod effect;
mod encounter;
mod event;
mod hold;
mod inputs;
mod merge;
mod order;
mod origin;
mod outside;
mod remark;
mod roll;
mod roster;
mod ruleset;
mod sheet;
mod short_name;
mod slug;
mod special;
mod spell_list;
mod stance;
mod stat;
mod systems;
mod tally;
mod time;

pub use amendments::*;
pub use attack::*;
pub use body::*;
pub use care::*;
pub use carried::*;
pub use creature::*;
pub use damage::*;
pub use diff::{Conflict, Diff, Misfit, Way, Whole};
pub use effect::*;
pub use encounter::*;
pub use event::*;
pub use hold::*;
pub use inputs::*;
pub use order::*;
pub use origin::*;
pub use outside::*;
pub use remark::*;
pub use roll::*;
pub use roster::*;
pub use ruleset::*;
pub use sheet::*;
pub use short_name::*;
pub use slug::*;
pub use special::*;
pub use spell_list::*;
pub use stance::*;
pub use stat::*;
pub use systems::*;
pub use tally::*;
pub use time::*;

/// The RON dialect of saves, journals, assets and settings: `ac: 17`, not `ac: Some(17)`.
pub fn dialect() -> ron::Options {
    use ron::extensions::Extensions;
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Fields at their default are left out of a save, which keeps it short enough to edit by hand.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares an enum whose variants are words that a GM types and reads, such as `right-arm`.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident { $($body:tt)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr)]
        #[derive(strum::VariantArray, strum::VariantNames)]
        #[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
        $(#[$meta])*
        pub enum $name { $($body)* }

        impl $crate::model::Whole for $name {}
    };
}
pub(crate) use words;
