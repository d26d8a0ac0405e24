//! Effects in words, for the reference and the log.

mod instant;
mod lasting;
mod names;
mod occasions;

use itertools::Itertools;

use crate::model::{Instant, Slug};
pub use instant::{instant, instants};
pub use lasting::{lasting, lastings, standing};
pub(super) use occasions::moment;
pub use occasions::{circumstance, shortfall};

fn after(lead: &str, effects: &[Instant]) -> String {
    format!("{lead}: {}", instants(effects))
}

fn places(names: &[Slug]) -> String {
    names.iter().map(Slug::spoken).join(", ")
}
