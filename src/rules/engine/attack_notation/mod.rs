//! Attacks in stat-block notation, and what their names imply.

mod blow;
mod entry;
mod weapon_names;
mod write;

use itertools::Itertools;

use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{Attack, AttackKind, Ruleset};
pub use blow::names_an_effect;
use entry::PrintedAttack;
pub(crate) use entry::parenthesis;
pub(crate) use weapon_names::last_noun;
pub use weapon_names::{
    implied_qualities, is_finesse, is_one_handed, quality_names, share_at_range,
};
pub use write::{line, notation};

/// The longest Melee or Ranged line, in bytes.
pub const LONGEST_LINE: usize = 4_000;

/// Reads a whole Melee or Ranged line. Without a `kind`, each attack's follows from its name.
pub fn read(text: &str, kind: Option<AttackKind>) -> Result<Vec<Attack>, String> {
    read_each(text, kind).into_iter().collect()
}

/// Like [`read`], but an attack that cannot be read does not cost the line its others.
pub fn read_each(text: &str, kind: Option<AttackKind>) -> Vec<Result<Attack, String>> {
    if text.len() > LONGEST_LINE {
        return vec![Err(format!("a line of attacks can be at most {LONGEST_LINE} letters long"))];
    }
    let text = text.replace(['‐', '‑', '‒', '–', '—', '−'], "-").split_whitespace().join(" ");
    let (entries, unread) = entry::split(&text);

    // Melee and ranged routines are numbered apart, even where one line holds both.
    let mut routines: [Option<(u8, usize)>; 2] = [None; 2];
    let mut alternative = 0;
    let mut attacks = Vec::new();
    for entry in &entries {
        alternative += usize::from(entry.alternative);
        let attack = attack(entry, kind).map_err(|cause| format!("`{}`: {cause}", entry.text));
        attacks.push(attack.map(|attack| {
            let latest = &mut routines[attack.kind as usize];
            let routine = latest.map_or(0, |(routine, since)| {
                routine.saturating_add((since != alternative).into())
            });
            *latest = Some((routine, alternative));
            Attack { routine, ..attack }
        }));
    }
    if !unread.is_empty() || attacks.is_empty() {
        attacks.push(Err(format!("`{unread}` is not an attack such as longsword +5 (1d8+3)")));
    }
    attacks
}

/// A line as these rules take it. Against a THAC0, an attack needs no bonus but its enhancement.
pub fn as_written(text: &str, rules: &Ruleset) -> String {
    if !rules.descends() || text.len() > LONGEST_LINE {
        return text.to_owned();
    }
    let (mut line, mut rest) = (String::new(), text);
    for entry in entry::split(text).0 {
        let Some((before, after)) = rest.split_once(entry.text) else { break };
        line += before;
        match entry.text.rfind(&format!("({})", entry.blow)).filter(|_| entry.bonuses.is_empty()) {
            Some(at) => {
                let bonus = entry::enhancement(entry.name).unwrap_or("+0");
                line += &format!("{} {bonus} {}", entry.text[..at].trim_end(), &entry.text[at..]);
            }
            None => line += entry.text,
        }
        rest = after;
    }
    line + rest
}

fn attack(entry: &PrintedAttack<'_>, kind: Option<AttackKind>) -> Result<Attack, String> {
    let most = Attack::MOST_REPEATS;
    let count = entry.count.map_or(Some(1), |digits| digits.parse().ok());
    let count = count
        .filter(|count| (1..=most).contains(count))
        .ok_or_else(|| format!("the number of attacks must be from 1 to {most}"))?;
    if entry.bonuses.len() > most.into() {
        return Err(format!("an attack can have at most {most} iteratives"));
    }
    if entry.name.contains(char::is_control) {
        return Err("the name holds a control character".into());
    }

    if entry.name.parse::<Dice>().is_ok_and(|dice| dice.count() > 0) {
        return Err("dice belong in parentheses, as in longsword +5 (1d8+3)".into());
    }

    let name = if entry.name.is_empty() { "attack" } else { entry.name };
    let mut attack = Attack {
        name: name.to_owned(),
        count: (count > 1).then_some(count),
        bonuses: entry.bonuses.iter().map(|bonus| figure(bonus)).try_collect()?,
        enhancement: entry::enhancement(name).map_or(Ok(0), figure)?,
        ..Attack::default()
    };
    weapon_names::identify(&mut attack, entry.kind.or(kind))?;
    attack.touch |= entry.touch;
    blow::read(entry.blow, &mut attack)?;
    blow::read_riders(entry.afterword, &mut attack)?;
    Ok(attack)
}

fn figure(signed: &str) -> Result<i32, String> {
    let figure = signed.replace(' ', "").parse().ok();
    figure
        .filter(|figure| (-LARGEST_FIGURE..=LARGEST_FIGURE).contains(figure))
        .ok_or_else(|| format!("a bonus can be at most {LARGEST_FIGURE}"))
}

#[cfg(test)]
mod tests;
