//! Experience points: what a creature is worth, how hard a fight is, and the award at its end.

use itertools::Itertools;

use crate::model::{Challenge, Creature, Encounter, Fact, Out, Sheet};
use crate::rules::engine::Table;

/// Every rating, from the least, with the experience that it is worth.
pub fn ratings() -> impl DoubleEndedIterator<Item = (Challenge, i32)> {
    let fractions = [(8, 50), (6, 65), (4, 100), (3, 135), (2, 200)];
    let fractions = fractions.map(|(under, worth)| (Challenge::Fraction(under), worth));
    // From 400 and 600, the award doubles every second rating.
    let wholes = (0..30)
        .map(|step| (Challenge::Whole(step + 1), (400 + 200 * i32::from(step % 2)) << (step / 2)));
    fractions.into_iter().chain(wholes)
}

pub fn experience(rating: Challenge) -> Option<i32> {
    ratings().find(|(known, _)| *known == rating).map(|(_, worth)| worth)
}

fn worth(sheet: &Sheet) -> Option<u64> {
    sheet.xp.or_else(|| experience(sheet.cr?)).and_then(|xp| xp.try_into().ok())
}

/// Its characters, without whatever they have summoned or raised.
fn party(encounter: &Encounter) -> impl Iterator<Item = &Creature> {
    let all = encounter.creatures.iter();
    all.filter(|it| it.in_party() && !it.status.awarded && it.status.out != Some(Out::Away))
}

/// The average party level, with its allowance for a small or a large party. A character whose
/// level has not been given counts toward the party's size, but not toward the average.
fn party_level(encounter: &Encounter) -> Option<i64> {
    let living = party(encounter).filter(|it| !it.status.dead).collect_vec();
    let levels = living.iter().filter_map(|it| it.sheet.level).map(i64::from).collect_vec();
    let known = levels.len() as i64;
    let average = (2 * levels.iter().sum::<i64>() + known).checked_div(2 * known)?;
    Some(average + i64::from(living.len() >= 6) - i64::from(living.len() <= 3))
}

/// The foes still to be beaten, against the party: `CR 6, hard for APL 4`. It is only the CR
/// while nobody in the party has a level, and nothing without a foe that has a rating, or
/// under the 2nd edition, which has none.
pub fn difficulty(encounter: &Encounter) -> Option<String> {
    if encounter.rules.descends() {
        return None;
    }
    let foes =
        encounter.creatures.iter().filter(|it| !it.in_party() && it.status.out != Some(Out::Away));
    let total =
        foes.filter(|it| !it.status.awarded).filter_map(|it| worth(&it.sheet)).sum1::<u64>()?;
    let (rating, _) =
        ratings().rev().min_by_key(|&(_, worth)| total.abs_diff(worth.unsigned_abs().into()))?;
    let Some(level) = party_level(encounter) else { return Some(format!("CR {rating}")) };
    let step = match rating {
        Challenge::Whole(rating) => rating.into(),
        Challenge::Fraction(under) => 2 - i64::from(under),
    };
    let verdict = match step - level {
        ..-1 => "trivial",
        -1 => "easy",
        0 => "average",
        1 => "challenging",
        2 => "hard",
        3 => "epic",
        4.. => "beyond epic",
    };
    Some(format!("CR {rating}, {verdict} for APL {}", level.max(0)))
}

/// Logs the experience for every foe that is beaten and has not been counted before.
pub fn award(table: &mut Table) {
    let is_beaten = |it: &Creature| {
        it.status.dead
            || matches!(it.status.out, Some(Out::Fled | Out::Surrendered))
            || table.figures(it.id).is("helpless")
    };
    let foes = table.encounter.creatures.iter().filter(|it| !it.in_party() && !it.status.awarded);
    let beaten = foes
        .filter(|it| is_beaten(it))
        .filter_map(|it| Some((it.id, worth(&it.sheet)?)))
        .collect_vec();
    if beaten.is_empty() {
        return;
    }
    beaten.iter().for_each(|&(id, _)| table.status(id).awarded = true);
    let (total, party) = (beaten.iter().map(|(_, xp)| xp).sum(), party(&table.encounter).count());
    table.announce(Fact::Experience { total, foes: beaten.len(), party });
}
