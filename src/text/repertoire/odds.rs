//! The odds of something that a creature can do, in the few letters that a row has room for.

use crate::model::{CreatureId, Encounter, Figure};
use crate::rules::combat::odds::{self, Contest, Odds, Outlook};
use crate::rules::combat::powers;
use crate::rules::combat::repertoire::{Deed, Possibility};

/// The odds against a crowd are those against so many of it.
const MOST_WEIGHED: usize = 8;

fn percent(chance: f64) -> String {
    format!("{:.0}%", chance * 100.0)
}

/// `hit 85%`, or for a full attack `31 damage`.
pub fn of_attack(odds: &Odds) -> String {
    if odds.rolls > 1 {
        format!("{:.0} damage", odds.damage)
    } else {
        format!("hit {}", percent(odds.hit))
    }
}

/// `+24 vs 19, 80%`, `55% fail`. An attack's are slower to work out, and come from [`of_attack`].
pub fn odds(encounter: &Encounter, what: &Possibility, targets: &[CreatureId]) -> Option<String> {
    let (by, status) = (what.by, &encounter[what.by].status);
    let contest = |it: Contest| crate::text::odds::contest(&it);
    let others = targets.iter().copied().filter(|&id| id != by).take(MOST_WEIGHED);
    let save = || what.deed.power(&encounter[by])?.figures.save;
    // The odds against one whose save is not known are a guess.
    let is_unknown =
        |save| targets.iter().any(|&id| !encounter[id].sheet.saves.contains_key(&save));
    let mark = || if save().is_some_and(is_unknown) { "?" } else { "" };
    match &what.deed {
        Deed::Maneuver(kind) => {
            let odds = odds::maneuver(encounter, by, *targets.first()?, *kind);
            Some(odds.map_or("cannot".into(), contest))
        }
        Deed::Maintain(_, held) => {
            odds::maintain(encounter, by, status.holding.iter().find(|it| it.other == *held)?)
                .map(contest)
        }
        Deed::Escape => odds::escape(encounter, by, status.held_by.first()?).map(contest),
        Deed::Special(name) | Deed::Item(name) => outlook(
            others.filter_map(|id| odds::outlook_of_special(encounter, by, name, id)),
            mark(),
        ),
        Deed::Spell(name) => {
            // Its DC and its caster level may have yet to be asked for.
            let has_dc = powers::terms_of_spell(encounter, by, name).dc.is_some();
            let level = encounter[by].sheet.known(Figure::CasterLevel);
            level.filter(|_| has_dc || save().is_none())?;
            outlook(others.filter_map(|id| odds::outlook_of_spell(encounter, by, name, id)), mark())
        }
        _ => None,
    }
}

/// The share of them that will fail their saves, or else that it will get through to.
fn outlook(each: impl Iterator<Item = Outlook>, mark: &str) -> Option<String> {
    let each: Vec<_> = each.collect();
    let mean =
        |chance: fn(&Outlook) -> f64| each.iter().map(chance).sum::<f64>() / each.len() as f64;
    let reaches = Some(mean(|it| it.reaches)).filter(|_| !each.is_empty())?;
    if reaches == 0.0 {
        Some("no effect".into())
    } else if each.iter().any(|it| it.fails.is_some()) {
        Some(format!("{}{mark} fail", percent(mean(|it| it.fails.unwrap_or(0.0)))))
    } else {
        (reaches < 1.0).then(|| format!("works {}", percent(reaches)))
    }
}
