//! Comma-separated values: feats, special abilities and skills.

use std::collections::BTreeMap;

use itertools::Itertools;
use winnow::Parser;

use super::figure;
use crate::import::text::clip;
use crate::model::Slug;
use crate::rules::engine::attack_notation::parenthesis;
use crate::rules::engine::catalog::Category;
pub use crate::text::lists::split;

/// No feat or ability has a longer name, in bytes.
const LONGEST_NAME: usize = 80;
/// The most choices in one bracket. There are ten kinds of Knowledge.
const MOST_CHOICES: usize = 16;

pub fn items(list: &str) -> impl Iterator<Item = &str> {
    split(list, &[',', ';'])
}

/// What stands before an item's first parenthesis, inside it, and after it.
pub fn around_parenthesis(item: &str) -> (&str, &str, &str) {
    let (before, rest) = item.split_at(item.find('(').unwrap_or(item.len()));
    let (after, inside) = parenthesis.parse_peek(rest).unwrap_or_default();
    (before.trim(), inside, after.trim())
}

/// What stands before each of the text's parentheses, and inside it.
pub fn parentheses(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (before, inside, after) = around_parenthesis(Some(text).filter(|it| !it.is_empty())?);
        text = after;
        Some((before, inside))
    })
}

/// The words before an item's first parenthesis, and the items in all of its parentheses.
pub fn with_remarks(item: &str) -> (&str, impl Iterator<Item = &str>) {
    let (words, rest) = item.split_at(item.find('(').unwrap_or(item.len()));
    (words, parentheses(rest).flat_map(|(_, inside)| items(inside)))
}

/// An item's name without its figures: `sneak-attack` of `sneak attack +2d6 (see below)`.
pub fn name(item: &str) -> Option<Slug> {
    // Hero Lab names the source: `Field Repair[UC]`.
    let item = item.split('[').next().unwrap_or(item);
    let words =
        clip(around_parenthesis(item).0, LONGEST_NAME).split(' ').skip_while(|word| *word == "and");
    let words = words
        .take_while(|word| !word.trim_start_matches(['+', '/', '-']).starts_with(char::is_numeric));
    let name = Slug::new(&words.map(without_footnote).join(" "));
    (!name.is_empty() && name != *"none").then_some(name)
}

/// Copying flattens the raised marks of `ToughnessB` and `Sap AdeptUC`.
pub fn without_footnote(word: &str) -> &str {
    let bare = word.trim_end_matches(|c: char| c.is_ascii_uppercase() || c == '*');
    if bare.ends_with(char::is_lowercase) {
        bare
    } else if word == "B" {
        ""
    } else {
        word
    }
}

/// `Weapon Focus (bite, claw)` is two feats.
pub fn feats(list: &str) -> impl Iterator<Item = Slug> {
    items(list).flat_map(|item| name(item).map_or_else(Vec::new, |feat| choices(&feat, item)))
}

/// The name with each choice in the item's parentheses, or alone where they hold none.
fn choices(name: &Slug, item: &str) -> Vec<Slug> {
    let inside = around_parenthesis(item).1;
    let is_remark = inside.contains(char::is_numeric) || ["Ex", "Su", "Sp", "B"].contains(&inside);
    if is_remark || inside.is_empty() {
        return vec![name.clone()];
    }
    let choices = items(inside).take(MOST_CHOICES).map(|choice| choice.trim_start_matches("and "));
    choices.map(|choice| Slug::new(&format!("{name} {choice}"))).collect()
}

/// Skills end at their bonus, not at a comma, which PDFs lose at the end of a line.
pub fn skills(list: &str) -> BTreeMap<Slug, i32> {
    let mut skills = BTreeMap::new();
    for item in items(list) {
        let mut words = Vec::new();
        for word in split(item, &[' ']) {
            let Some((bonus, _)) = figure::leading(word) else {
                // A parenthesis after a bonus is a circumstance: `+4 (+8 in snow)`.
                words.extend((!words.is_empty() || !word.starts_with('(')).then_some(word));
                continue;
            };
            let printed = words.drain(..).join(" ");
            for skill in name(&printed).iter().flat_map(|skill| choices(skill, &printed)) {
                skills.entry(skill).or_insert(bonus);
            }
        }
    }
    skills
}

/// Puts back the commas that a PDF has lost at the ends of lines: after a bracket, and wherever
/// `are_two` holds of the words on each side.
pub fn with_commas(list: &str, are_two: fn(&str, &str) -> bool) -> String {
    const JOINTS: [&str; 6] = ["plus", "and", "or", "with", "at", "as"];
    let (mut whole, mut depth) = (String::new(), 0_usize);
    for (line, next) in list.lines().chain([""]).tuple_windows() {
        depth = (depth + line.matches('(').count()).saturating_sub(line.matches(')').count());
        let last = line.rsplit([',', ';']).next().unwrap_or_default().trim();
        let first = next.split([',', ';', '(']).next().unwrap_or_default().trim();
        let begins = first.starts_with(char::is_alphabetic)
            && first.split(' ').next().is_some_and(|it| it.len() > 1 && !JOINTS.contains(&it));
        let is_lost = depth == 0 && begins && (last.ends_with(')') || are_two(last, first));
        whole.extend([line, if is_lost { ",\n" } else { "\n" }]);
    }
    whole
}

/// Whether the catalog has an entry of this printed name.
pub fn is_known(category: Category, printed: &str) -> bool {
    name(printed).is_some_and(|it| category.has(&it))
}
