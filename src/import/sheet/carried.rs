//! The potions, oils, scrolls and wands among a creature's gear.

use itertools::Itertools;

use super::spells;
use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::import::text::clip;
use crate::model::{Carried, ItemForm, Slug};

/// A limit for malformed input: no real creature has so many.
const MOST_ITEMS: usize = 200;
const LONGEST_NOTE: usize = 80;

#[expect(clippy::result_large_err, reason = "`coalesce` takes back both items as its error")]
pub fn read(block: &StatBlock) -> Vec<Carried> {
    let gear = [BlockLabel::CombatGear, BlockLabel::Gear].map(|it| block.text(it));
    let items = gear.into_iter().flat_map(lists::items);
    // Hero Lab's `Potion of Restoration, Lesser (2)`.
    let whole = items.map(str::to_owned).coalesce(|item, next| {
        match spells::is_qualifier(&lists::around_parenthesis(&next).0.to_lowercase()) {
            true => {
                let (qualifier, brackets) = next.split_at(next.find('(').unwrap_or(next.len()));
                Ok(format!("{item} ({qualifier}){brackets}"))
            }
            false => Err((item, next)),
        }
    });
    // Hero Lab lists each potion by itself.
    let all = whole.filter_map(|it| item(&it)).take(MOST_ITEMS).coalesce(|one, next| {
        match one.form != ItemForm::Wand && next == (Carried { count: next.count, ..one.clone() }) {
            true => Ok(Carried { count: one.count.saturating_add(next.count), ..one }),
            false => Err((one, next)),
        }
    });
    all.collect()
}

/// `potions of fly (2)`, `2 scrolls of shield`, `wand of sleep (CL 3rd, 20 charges)`.
fn item(printed: &str) -> Option<Carried> {
    let (head, name) = printed.split_once(" of ").or_else(|| printed.split_once(": "))?;
    let (before, noun) = head.rsplit_once(' ').unwrap_or(("", head));
    let form: ItemForm = noun.trim_end_matches('s').parse().ok()?;
    let mut count =
        before.split(' ').find_map(|it| it.trim_matches(['x', '×']).parse::<u16>().ok());

    let (name, remarks) = lists::with_remarks(name);
    let is_figure = |word: &&str| word.trim_start_matches(['+', 'x', '×']).parse::<u16>().is_ok();
    let (figures, words): (Vec<_>, Vec<_>) = name.split(' ').partition(is_figure);
    let mut spell = spells::name(words.join(" ").trim_end_matches('.'))?;
    let (mut cl, mut charges, mut notes) = (None, None, Vec::new());
    for part in figures.into_iter().chain(remarks) {
        let lower = part.to_lowercase();
        let digits =
            lower.trim_start_matches(['x', '×']).split([' ', '/']).next().unwrap_or_default();
        match digits.parse::<u16>().ok().filter(|_| !lower.starts_with('+')) {
            Some(number) if lower.contains("charge") => charges = Some(number),
            Some(number) if !lower.contains(' ') || lower.contains("dose") => count = Some(number),
            _ if spells::caster_level(&lower).is_some() => cl = spells::caster_level(&lower),
            _ if spells::is_qualifier(&lower) => spell = Slug::new(&format!("{lower} {spell}")),
            _ => notes.push(part),
        }
    }
    let count = match form {
        ItemForm::Wand => charges.or(count).unwrap_or(Carried::FULL_WAND),
        _ => count.unwrap_or(1),
    };
    Some(Carried { form, spell, cl, count, note: clip(&notes.join(", "), LONGEST_NOTE).to_owned() })
}
