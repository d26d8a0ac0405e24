//! Makes attacks of `#AT 3` and `Dmg 1-4/1-4/2-12`. THAC0 holds their bonus, so each is at +0.

use itertools::Itertools;

use super::figures::{leading, roll};
use crate::dice::Dice;
use crate::import::stat_block::lists;
use crate::import::text::excerpt;
use crate::model::{Attack, AttackKind};
use crate::rules::engine::attack_notation;
use crate::text::between;

/// For those that the entry leaves without a name. A creature has no more kinds of attack.
const UNNAMED: [&str; 8] =
    ["", "second ", "third ", "fourth ", "fifth ", "sixth ", "seventh ", "eighth "];

#[derive(Clone, PartialEq)]
struct Blow {
    dice: Dice,
    count: i32,
    name: String,
    /// `poison` of `1-4 + poison`.
    rider: String,
}

pub fn read(number: &str, damage: &str, doubts: &mut Vec<String>) -> Vec<Attack> {
    let damage = unbracketed(&damage.to_lowercase()).replace(" or ", "|").replace(" and ", "/");
    let numbers = number.split(" or ").collect_vec();
    let mut routines = Vec::new();
    for (index, choice) in lists::split(&damage, &['|']).take(UNNAMED.len()).enumerate() {
        let blows = lists::split(choice, &['/', ',']).take(Attack::MOST_REPEATS.into());
        let (blows, unread): (Vec<_>, Vec<_>) =
            blows.map(|it| blow(it).ok_or(it)).partition_result();
        if let Some(text) = unread.iter().find(|text| !["nil", "none", "0"].contains(text)) {
            doubts.push(format!("The damage `{}` has no dice, so it is no attack.", excerpt(text)));
        }
        routines.extend(counted(blows, numbers.get(index).unwrap_or(&numbers[0])));
    }
    if leading(number).is_some_and(|(_, rest)| rest.starts_with("/2")) {
        let number = excerpt(number);
        doubts.push(format!("Of {number} attacks a round, the extra one is yours to call."));
    }

    let mut unnamed = UNNAMED.iter().cycle();
    let mut attacks: Vec<Attack> = Vec::new();
    for blows in &routines {
        let routine =
            |kind| attacks.iter().rfind(|it| it.kind == kind).map_or(0, |it| it.routine + 1);
        let routines = [routine(AttackKind::Melee), routine(AttackKind::Ranged)];
        let is_beast = matches!(&blows[..], [Blow { count: 2, .. }, Blow { count: 1, .. }]);
        for (index, blow) in blows.iter().enumerate() {
            let name = match blow.name.is_empty() {
                false => blow.name.clone(),
                true if is_beast => ["claws", "bite"][index].into(),
                true => format!("{}attack", unnamed.next().unwrap_or(&"")),
            };
            let line = format!("{} {name} +0 ({}{})", blow.count, blow.dice, blow.rider);
            match attack_notation::read(&line, None).map(|read| read.into_iter().next()) {
                Ok(read) => attacks.extend(read.map(|attack| Attack {
                    routine: routines[attack.kind as usize],
                    guessed: attack.guessed || blow.name.is_empty(),
                    ..attack
                })),
                Err(cause) => doubts.push(format!("An attack could not be read: {cause}.")),
            }
        }
    }
    let guessed = attacks.iter().filter(|it| it.guessed).map(|it| &it.name).unique().join(", ");
    if !guessed.is_empty() {
        doubts.push(format!("The kind of damage is a guess for: {guessed}."));
    }
    attacks.sort_by_key(|attack| attack.kind as usize);
    attacks
}

/// `1-10 (or by weapon)` is a choice, and no name.
fn unbracketed(damage: &str) -> String {
    let mut pieces = damage.split("(or ");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |whole, it| format!("{} or {}", whole.trim_end(), it.replacen(')', "", 1)))
}

/// `1-6`, `1d8+1 (long sword +1)`, `bite 2-8`, `1-3 (x4)` or `1-4 + poison`.
fn blow(text: &str) -> Option<Blow> {
    let (before, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let before = before
        .strip_suffix('d')
        .filter(|it| it.is_empty() || it.ends_with([' ', '(']))
        .unwrap_or(before);
    let (dice, after) = roll(&text[before.len()..]).or_else(|| roll(rest))?;
    if before.ends_with('+') || dice.max() < 1 {
        return None;
    }
    let after = after.replace(['(', ')'], " ");
    let after = after.trim();
    let times = after.strip_prefix(['x', '×']).and_then(|it| leading(it.trim_start()));
    let (count, after) = times.unwrap_or((1, after));
    let after = after.replace("+ ", "plus ");
    let (name, rider) = after.split_once("plus ").unwrap_or((&after, ""));
    let (name, rider) =
        match name.strip_prefix('+').filter(|it| it.starts_with(char::is_alphabetic)) {
            Some(rider) => ("", rider),
            None => (name, rider),
        };
    let rider = between(" plus ", &words(rider), "");
    Some(Blow { dice, count, name: weapon(&format!("{before} {name}")), rider })
}

fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphabetic() && c != '-');
    let is_idle =
        |word: &&str| word.len() < 2 || ["by", "each", "or", "and", "with", "type"].contains(word);
    words.filter(|word| !is_idle(word)).take(5).join(" ")
}

/// `long sword +1` is written `+1 long sword`.
fn weapon(text: &str) -> String {
    let plus = text.find('+').and_then(|at| leading(&text[at..])).map(|it| it.0);
    match (words(text), plus) {
        (name, Some(plus)) if !name.is_empty() => format!("+{plus} {name}"),
        (name, _) => name,
    }
}

/// The routines that these blows make, given the number of attacks.
fn counted(mut blows: Vec<Blow>, number: &str) -> Vec<Vec<Blow>> {
    let stated = match leading(number) {
        Some((count, rest)) if rest.starts_with("/2") => Some(count / 2),
        stated => stated.map(|it| it.0),
    };
    // One attack with several damages is a choice between them.
    if stated == Some(1) && !number.contains([',', '+', '/']) && !number.contains("and") {
        return blows.into_iter().map(|blow| vec![blow]).collect();
    }
    let is_like = |one: &Blow, next: &Blow| Blow { count: one.count, ..next.clone() } == *one;
    blows.dedup_by(|next, one| {
        let merges = is_like(one, next);
        one.count += if merges { next.count } else { 0 };
        merges
    });
    // The first damage is the one that is printed once for several attacks.
    let missing = stated.unwrap_or(0) - blows.iter().map(|blow| blow.count).sum::<i32>();
    if let Some(first) = blows.first_mut() {
        first.count += missing.max(0);
    }
    vec![blows]
}
