//! Tells a creature's name from a heading such as `Level 4 Attack and Defense`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::import::stat_block::BlockLabel;
use crate::import::text::clip;
use crate::model::numbered;
use crate::rules::engine::assets::asset;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Headings {
    topics: HashSet<String>,
    numbered: HashSet<String>,
    openers: HashSet<String>,
    papers: HashSet<String>,
    asides: HashSet<String>,
    companions: HashSet<String>,
    lists: HashMap<String, BlockLabel>,
}

static HEADINGS: LazyLock<Headings> = LazyLock::new(|| asset!("import/headings.ron"));

/// In lower case, without numbers such as `4` and `4th`.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = clip(text, 200).split(|c: char| !c.is_alphanumeric());
    words.filter(|word| word.starts_with(char::is_alphabetic)).map(str::to_lowercase)
}

fn is_among(word: &str, list: &HashSet<String>) -> bool {
    list.contains(word) || word.strip_suffix('s').is_some_and(|one| list.contains(one))
}

/// Whether all its words are those of a stat block or of a note about one.
pub fn is_topic(text: &str) -> bool {
    let lists = [&HEADINGS.topics, &HEADINGS.papers, &HEADINGS.asides];
    let is_numbered =
        numbered(text).is_some_and(|(it, _)| HEADINGS.numbered.contains(&it.to_lowercase()));
    let is_letter = text.len() == 1 && text.starts_with(char::is_uppercase);
    !is_numbered
        && !is_letter
        && words(text).all(|word| lists.iter().any(|list| is_among(&word, list)))
}

/// Whether it is a topic that speaks of a sheet, as `Level 5` does in `Level 5, CR 4`.
pub fn is_paper(text: &str) -> bool {
    is_topic(text) && words(text).any(|word| is_among(&word, &HEADINGS.papers))
}

pub fn is_aside(heading: &str) -> bool {
    let begins_so = words(heading).next().is_some_and(|word| word == "session");
    begins_so || is_topic(heading) && words(heading).any(|word| is_among(&word, &HEADINGS.asides))
}

/// For `Familiar` or `Familiar: Hoot`, what follows that word.
pub fn companion(heading: &str) -> Option<&str> {
    let (role, name) = heading.split_once([':', '(', '—', '-']).unwrap_or((heading, ""));
    let role = role.trim().to_lowercase();
    is_among(&role, &HEADINGS.companions).then(|| name.trim_matches([' ', ')']))
}

/// The `Corvin` of `NPC: Corvin`, `Corvin's Stats` or `Corvin - Level 5 Sheet`.
pub fn name_in(heading: &str) -> Option<&str> {
    let mut parts = heading.split(": ").flat_map(|it| it.split(" - ")).flat_map(|it| it.split('—'));
    let first = parts.clone().next()?;
    let named = if is_topic(first) { parts.find(|part| !is_topic(part))? } else { heading };
    let begins_paper = |&(at, _): &(usize, &str)| {
        words(&named[at..]).next().is_some_and(|word| is_among(&word, &HEADINGS.papers))
    };
    let name = match clip(named, 200).match_indices(' ').find(begins_paper) {
        Some((at, _)) => {
            let name = named[..at].trim_end_matches([' ', ',', ':', '-', '—']);
            name.trim_end_matches("'s").trim_end_matches("’s")
        }
        None => named.trim_matches([' ', ':']),
    };
    let first = name.split_once(' ').map(|(first, _)| first.to_lowercase());
    let is_phrase = first.is_some_and(|first| HEADINGS.openers.contains(&first));
    (!is_topic(name) && !is_phrase).then_some(name)
}

/// The field whose items stand under this heading.
pub fn list_under(heading: &str) -> Option<BlockLabel> {
    let words: Vec<_> = words(heading).collect();
    let endings = (words.len().saturating_sub(2)..words.len()).map(|at| words[at..].join(" "));
    let lists = &HEADINGS.lists;
    let mut found = endings.filter_map(|it| lists.get(&it).or(lists.get(it.strip_suffix('s')?)));
    found.next().copied()
}

pub fn share_a_word(one: &str, other: &str) -> bool {
    words(one).any(|word| word.len() > 2 && !is_topic(&word) && words(other).any(|it| it == word))
}
