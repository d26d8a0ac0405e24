//! Attack lines as people and programs write them, brought into a stat block's notation.

use itertools::Itertools;

use crate::import::stat_block::{figure, lists};
use crate::import::text::clip;

/// What people put between a bonus and its damage.
const FILLER: [&str; 7] = ["to", "hit", "for", "damage", "dmg", "dealing", ""];
const MANNERS: [&str; 3] = ["melee", "ranged", "touch"];

/// Hero Lab once added these to every full attack, and PCGen puts a remark before the dice.
const HABITS: [(&str, &str); 3] = [
    (" and Unarmed Strike", " or Unarmed Strike"),
    (" and Gauntlet (from Armor)", " or Gauntlet (from Armor)"),
    ("((two handed) ", "("),
];

/// `poker +3 1d6+1` or `poker: +3 to hit, 1d6+1, x3` as `poker +3 (1d6+1, x3)`.
pub fn standard(line: &str) -> String {
    let line = HABITS.iter().fold(line.to_owned(), |line, (from, to)| line.replace(from, to));
    let words = with_counts_first(lists::split(&line, &[' ']).collect());
    let (mut rest, mut written) = (&words[..], Vec::<String>::new());
    while let [word, after @ ..] = rest {
        rest = after;
        let manners = after.iter().take_while(|it| MANNERS.contains(&bare(it))).count();
        let filler = after[manners..].iter().take_while(|it| FILLER.contains(&bare(it))).count();
        let blow = blow_in(&after[manners + filler..]);
        if !figure::is_signed(word) || blow.is_empty() {
            written.push((*word).to_owned());
            continue;
        }
        written.extend([word].into_iter().chain(&after[..manners]).map(|it| bare(it).to_owned()));
        rest = &after[manners + filler + blow.len()..];
        let blow = blow.join(" ").replace(['(', ')'], "");
        let inside = blow.trim_end_matches([',', ';', '.']);
        written.push(format!("({inside}){}", &blow[inside.len()..]));
    }
    written.join(" ")
}

/// Hero Lab's `Slam x2 (Bog Heap) +11 x2` as `2 Slam +11`.
fn with_counts_first(all: Vec<&str>) -> Vec<&str> {
    fn count(word: &str) -> Option<&str> {
        word.strip_prefix('x').filter(|it| it.parse::<u8>().is_ok())
    }
    let (mut rest, mut written, mut name_at) = (&all[..], Vec::new(), 0);
    while let [word, after @ ..] = rest {
        rest = after;
        let unsourced = match after {
            [source, more @ ..] if source.starts_with('(') => more,
            _ => after,
        };
        match (count(word), unsourced) {
            (Some(number), [bonus, more @ ..])
                if figure::is_signed(bonus) && name_at < written.len() =>
            {
                written.insert(name_at, number);
                written.push(*bonus);
                rest = more.strip_prefix(&[*word]).unwrap_or(more);
            }
            _ => written.push(*word),
        }
        if word.ends_with([',', ';']) || ["and", "or"].contains(word) {
            name_at = written.len();
        }
    }
    written
}

fn bare(word: &str) -> &str {
    word.trim_matches([',', ':', ';', '-', '|'])
}

fn is_critical(word: &str) -> bool {
    let word = word.trim_start_matches(['(', 'x', '×']);
    word == "crit" || word.starts_with(char::is_numeric) && !word.contains('d') && word.len() > 1
}

/// The words of the damage that these begin with, if it stands outside brackets.
fn blow_in<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let is_dice = |word: &&str| !word.starts_with('(') && figure::first_dice(word).is_some();
    if !words.first().is_some_and(is_dice) {
        return &[];
    }
    let is_multiplier = |word: &str| {
        matches!(word.trim_start_matches(['x', '×']).as_bytes(), [b'2'..=b'4']) && word.len() > 1
    };
    let goes_on = |(last, next): &(&&str, &&str)| {
        let is_parted = last.ends_with([',', ';']) || ["or", "and"].contains(next);
        !is_parted || is_critical(next) || is_multiplier(next)
    };
    let blow = &words[..1 + words.iter().tuple_windows().take_while(goes_on).count()];
    // In `1d4 rays +11` the dice count the attacks.
    if blow.iter().any(|word| figure::is_signed(word) && !word.contains('d')) && blow.len() > 2 {
        &[]
    } else {
        blow
    }
}

/// An attack's share of a line such as `Bite 1d8+3, claw 1d4+1`. A lone attack needs no name there.
pub fn damage_of<'a>(name: &str, is_alone: bool, line: &'a str) -> Option<&'a str> {
    let singular = |name: &str| {
        name.trim_start_matches(['*', ' ']).trim_end_matches([' ', 's']).to_lowercase()
    };
    let marks: &[char] = if line.contains(';') { &[';'] } else { &[','] };
    let items = lists::split(line, marks).flat_map(|item| item.split(" or "));
    let mut named = items.filter_map(|item| {
        let mut starts =
            [0].into_iter().chain(clip(item, 200).match_indices(' ').map(|it| it.0 + 1));
        let is_dice =
            |at: &usize| item[*at..].split(' ').next().and_then(figure::first_dice).is_some();
        Some(item.split_at(starts.find(is_dice)?))
    });
    let is_own = |(own, _): &(&str, &str)| is_alone || singular(own) == singular(name);
    named.find(is_own).map(|(_, damage)| damage)
}
