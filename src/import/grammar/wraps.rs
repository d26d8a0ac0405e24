//! Values that run over several lines, as text from a PDF or Hero Lab has them.

use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{lists, magic};
use crate::import::text::clip;
use crate::rules::engine::catalog::Category;

/// Capitalised words that belong to the line above, though that holds a figure.
const SEQUELS: [&str; 3] = ["Perception", "Fast Healing", "Regeneration"];

/// Whether the unlabelled line at the start of `rest` belongs to the value read so far.
pub fn continues(label: BlockLabel, value: &str, in_parentheses: bool, rest: &str) -> bool {
    let line = clip(rest, 300).lines().next().unwrap_or_default();
    let capital = line.starts_with(char::is_uppercase);
    let last = value.trim_end().rsplit([' ', '\n']).next().unwrap_or_default();
    let dangles =
        last.is_empty() || last.ends_with([',', '/', '+']) || ["and", "or", "plus"].contains(&last);
    let mut words = line.match_indices(' ').take(6).map(|(space, _)| &rest[space + 1..]);
    let names_magic = words.any(label::is_magic);
    let is_spells = || line.starts_with(char::is_lowercase) || magic::rate(line, true).is_some();

    if line.starts_with('|') {
        false
    } else if label == BlockLabel::Magic && is_spells() {
        true
    } else if capital && names_magic && label != BlockLabel::Feats {
        false
    } else if dangles || line.starts_with('(') {
        true
    } else if value.ends_with("\n\n") {
        // A note made from a page can have a blank line wherever the page had a wrap.
        let is_list = matches!(label, BlockLabel::SpecialAttacks | BlockLabel::Aura);
        is_list && !capital && (in_parentheses || line.contains('('))
    } else if in_parentheses || !capital || SEQUELS.iter().any(|word| line.starts_with(word)) {
        true
    } else if label.is_figure() || is_sentence(line) {
        false
    } else if label.is_attack() {
        line.contains(['+', '('])
    } else {
        // Feats, skills and all of Hero Lab's lists have capitals throughout.
        matches!(label, BlockLabel::Feats | BlockLabel::Skills) || line.contains([',', '+'])
    }
}

/// The value on one line. A line that ends in the middle of `19-20` or `+9/+4` needs no space.
pub fn join(label: BlockLabel, value: &str) -> String {
    use BlockLabel::{Aura, Defensive, Feats, Qualities, SpecialAttacks};
    let value = match label {
        Feats => &lists::with_commas(value, are_two_feats),
        SpecialAttacks | Aura | Defensive | Qualities => &lists::with_commas(value, |_, _| false),
        _ => value,
    };
    let lines = value.lines().filter(|line| !line.is_empty());
    let pieces = lines.flat_map(|line| {
        let stem = line.strip_suffix(['-', '/']).unwrap_or_default();
        [line, if stem.ends_with(char::is_alphanumeric) { "" } else { " " }]
    });
    pieces.collect()
}

/// The rules know only some feats, so beside one of those any two words are taken for another.
fn are_two_feats(one: &str, other: &str) -> bool {
    let is_feat =
        |it: &str| [Category::Feat, Category::Tactic].iter().any(|&kind| lists::is_known(kind, it));
    let could_be = |it: &str| is_feat(it) || it.starts_with(char::is_uppercase) && it.contains(' ');
    let is_either = is_feat(one) || is_feat(other);
    is_either
        && could_be(one)
        && could_be(other)
        && !one.ends_with('-')
        && !is_feat(&format!("{one} {other}"))
}

/// Whether most words outside parentheses lack a capital.
fn is_sentence(line: &str) -> bool {
    let count = |case: fn(char) -> bool| {
        lists::split(line, &[' ']).filter(|word| word.starts_with(case)).count()
    };
    count(char::is_lowercase) > count(char::is_uppercase) + 2
}
