//! The difference between two values, field by field.
//!
//! One mechanism gives the journal its changes, merges an outside edit with the play since, and
//! says what such an edit changed. A struct takes part through [`by_field`], so that a new field
//! needs only to be declared.

mod collections;
mod creatures;

use std::fmt::Debug;
use std::sync::Arc;

pub(super) use macro_rules_attribute::macro_rules_derive;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Alteration, Clock, CreatureId, Slug};

#[diagnostic::on_unimplemented(
    note = "give `{Self}` a `#[macro_rules_derive(by_field)]`, or `impl Whole` if it is small"
)]
pub trait Diff: Clone {
    /// Holds both what was there and what took its place, so that it can be applied either way.
    type Change: Debug + Serialize + DeserializeOwned;

    /// `None` if they are equal.
    fn diff(&self, after: &Self) -> Option<Self::Change>;

    /// A misfit may leave the value half changed.
    fn patch(&mut self, change: &Self::Change, way: Way) -> Result<(), Misfit>;

    /// Takes in what `theirs` has changed since `base`. Where this value has changed the same thing
    /// otherwise, theirs wins. The merge is then still completed, and the first conflict is returned.
    fn merge(&mut self, base: &Self, theirs: &Self) -> Result<(), Conflict>;

    /// Adds a line to `list` for each thing changed. `field` is this value's name in a save.
    fn describe(change: &Self::Change, field: &str, list: &mut Vec<Alteration>);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

impl Way {
    /// What has to be there, and what takes its place.
    pub fn ends<T>(self, before: T, after: T) -> (T, T) {
        if self == Self::Forward { (before, after) } else { (after, before) }
    }
}

/// The value is not the one that the change started from.
#[derive(Debug, PartialEq, Eq)]
pub struct Misfit;

/// Something that both sides of a merge have changed, and not alike.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Conflict {
    /// The innermost field that holds it, by its name in a save.
    pub field: &'static str,
}

impl Conflict {
    pub(super) fn within(self, field: &'static str) -> Self {
        if self.field.is_empty() { Self { field } } else { self }
    }
}

/// Anything that a save can hold.
pub trait Stored: Clone + Eq + Debug + Serialize + DeserializeOwned {}
impl<T: Clone + Eq + Debug + Serialize + DeserializeOwned> Stored for T {}

/// A value that changes as one piece, so that its change holds all of it twice.
pub trait Whole: Stored {}
impl<T: Stored> Whole for Option<T> {}
impl Whole for bool {}
impl Whole for u8 {}
impl Whole for i32 {}
impl Whole for u32 {}
impl Whole for String {}
impl Whole for Slug {}
impl Whole for Clock {}
impl Whole for CreatureId {}

/// A value before and after.
#[derive(Debug, Serialize, Deserialize)]
pub struct Swap<T>(T, T);

impl<T: Whole> Diff for T {
    type Change = Swap<T>;

    fn diff(&self, after: &Self) -> Option<Swap<T>> {
        (self != after).then(|| Swap(self.clone(), after.clone()))
    }

    fn patch(&mut self, Swap(before, after): &Swap<T>, way: Way) -> Result<(), Misfit> {
        let (from, to) = way.ends(before, after);
        (self == from).then(|| self.clone_from(to)).ok_or(Misfit)
    }

    fn merge(&mut self, base: &Self, theirs: &Self) -> Result<(), Conflict> {
        if theirs == base || theirs == self {
            return Ok(());
        }
        let ours = std::mem::replace(self, theirs.clone());
        if ours == *base { Ok(()) } else { Err(Conflict::default()) }
    }

    fn describe(Swap(before, after): &Swap<T>, field: &str, list: &mut Vec<Alteration>) {
        list.push(Alteration::new(field, Some(before), Some(after)));
    }
}

/// What is still shared is not walked, so a large value costs nothing until it changes.
impl<T: Diff> Diff for Arc<T> {
    type Change = Box<T::Change>;

    fn diff(&self, after: &Self) -> Option<Self::Change> {
        if Self::ptr_eq(self, after) { None } else { T::diff(self, after).map(Box::new) }
    }

    fn patch(&mut self, change: &Self::Change, way: Way) -> Result<(), Misfit> {
        Self::make_mut(self).patch(change, way)
    }

    fn merge(&mut self, base: &Self, theirs: &Self) -> Result<(), Conflict> {
        if Self::ptr_eq(base, theirs) { Ok(()) } else { Self::make_mut(self).merge(base, theirs) }
    }

    fn describe(change: &Self::Change, field: &str, list: &mut Vec<Alteration>) {
        T::describe(change, field, list);
    }
}

/// The name of something inside `outer`, such as `saves.Fort`.
pub(super) fn path(outer: &str, inner: &str) -> String {
    if outer.is_empty() { inner.to_owned() } else { format!("{outer}.{inner}") }
}

/// Implements [`Diff`] for a struct. Its change is a struct of the fields that differ.
macro_rules! by_field {
    (
        $(#[$_outer:meta])*
        pub struct $name:ident { $($(#[$_inner:meta])* $_vis:vis $field:ident: $kind:ty,)* }
    ) => {
        const _: () = {
            use $crate::model::{Alteration, Conflict, Diff, Misfit, Way};

            #[derive(Debug, serde::Serialize, serde::Deserialize)]
            #[serde(deny_unknown_fields)]
            pub struct Change {
                $(
                    #[serde(default, skip_serializing_if = "Option::is_none")]
                    $field: Option<<$kind as Diff>::Change>,
                )*
            }

            impl Diff for $name {
                type Change = Change;

                fn diff(&self, after: &Self) -> Option<Change> {
                    let change = Change { $($field: self.$field.diff(&after.$field),)* };
                    ($(change.$field.is_some())||*).then_some(change)
                }

                fn patch(&mut self, change: &Change, way: Way) -> Result<(), Misfit> {
                    $(if let Some(change) = &change.$field {
                        self.$field.patch(change, way)?;
                    })*
                    Ok(())
                }

                fn merge(&mut self, base: &Self, theirs: &Self) -> Result<(), Conflict> {
                    let outcomes = [$(
                        Diff::merge(&mut self.$field, &base.$field, &theirs.$field)
                            .map_err(|conflict| conflict.within(stringify!($field))),
                    )*];
                    outcomes.into_iter().collect()
                }

                fn describe(change: &Change, outer: &str, list: &mut Vec<Alteration>) {
                    $(if let Some(change) = &change.$field {
                        let field = $crate::model::diff::path(outer, stringify!($field));
                        <$kind as Diff>::describe(change, &field, list);
                    })*
                }
            }
        };
    };
}
pub(super) use by_field;
