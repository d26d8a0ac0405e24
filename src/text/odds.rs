//! Odds in a line.

use itertools::Itertools;

use crate::rules::combat::odds::Odds;

/// `85%`, `8.5%`, `0.25%`.
fn percent(chance: f64) -> String {
    format!("{:.2}", chance * 100.0).trim_end_matches('0').trim_end_matches('.').to_owned() + "%"
}

/// The chance to hit, and whatever else can happen.
pub fn line(odds: &Odds) -> String {
    let wounds = odds.bands.into_iter().zip(odds.wounds);
    let rest =
        [("critical", odds.critical)].into_iter().chain(wounds).chain([("fumble", odds.fumble)]);
    let rest = rest
        .filter(|&(_, chance)| chance > 0.0)
        .map(|(name, chance)| format!(", {name} {}", percent(chance)));
    format!("Hit {}{}; {:.1} damage expected", percent(odds.hit), rest.format(""), odds.damage)
}
