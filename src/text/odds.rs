//! Odds, and what a flag does to an attack, each in a line.

use itertools::Itertools;

use super::change;
use crate::dice::Dice;
use crate::rules::combat::attack::offers::Offer;
use crate::rules::combat::odds::{Contest, Odds};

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
    let lead =
        if odds.rolls > 1 { format!("Of {} rolls, any hit", odds.rolls) } else { "Hit".into() };
    format!("{lead} {}{}; {:.1} damage expected", percent(odds.hit), rest.format(""), odds.damage)
}

/// `+24 vs 19, 95%`.
pub fn contest(contest: &Contest) -> String {
    let mark = if contest.is_guess { "?" } else { "" };
    format!("{:+} vs {}{mark}, {}", contest.bonus, contest.against, percent(contest.chance))
}

/// `-2 attack, +4 damage`.
pub fn offer(offer: &Offer) -> String {
    let sign = if offer.damage.max() < 0 { "" } else { "+" };
    let figures = [
        change(offer.attack, "attack"),
        (offer.damage != Dice::default()).then(|| format!("{sign}{} damage", offer.damage)),
        change(offer.ac, "AC"),
        change(offer.shots, "shot"),
        change(offer.cover, "to the target's AC"),
        (offer.miss > 0).then(|| format!("{}% miss chance", offer.miss)),
        (!offer.note.is_empty()).then(|| offer.note.to_owned()),
        offer.left.map(|it| format!("{it} left")),
    ];
    figures.into_iter().flatten().join(", ")
}
