//! YAML as notes have it, as a tree.
//!
//! Much of it was written by scripts that quote nothing, so a colon in a sentence or a second
//! paragraph makes it invalid, or worse, valid with keys that nobody meant. Each value is therefore
//! quoted before the parser sees it.

use std::collections::HashSet;

use saphyr_parser::{Event, Parser};

use super::record::ColumnRole;
use super::tree::{Element, Tree};
use crate::import::text::small_words;

/// No creature needs more, and the parser's tokens are many times their text.
const LARGEST: usize = 256 << 10;

pub fn parse(text: &str) -> Result<Element, String> {
    if text.len() > LARGEST {
        return Err(format!("its YAML is longer than {} KB", LARGEST >> 10));
    }
    let mut tree = Tree::default();
    // For each open node, whether it is a map. A map's scalars are keys and values by turns.
    let (mut are_maps, mut key) = (Vec::new(), None);
    for event in Parser::new_from_str(&mended(text)) {
        let (event, _) =
            event.map_err(|error| format!("its YAML cannot be read: {}", error.info()))?;
        let built = match event {
            Event::Scalar(text, ..) if are_maps.last() == Some(&true) && key.is_none() => {
                key = Some(text.into_owned());
                Ok(())
            }
            Event::Scalar(text, ..) => {
                tree.leaf(&key.take().unwrap_or_default(), if text == "~" { "" } else { &text })
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                are_maps.push(matches!(event, Event::MappingStart(..)));
                tree.open(&key.take().unwrap_or_default(), None)
            }
            Event::MappingEnd | Event::SequenceEnd => {
                are_maps.pop();
                tree.close()
            }
            Event::Alias(_) => tree.leaf(&key.take().unwrap_or_default(), ""),
            _ => Ok(()),
        };
        built.map_err(|error| error.to_string())?;
    }
    Ok(tree.into_root().children.into_iter().next().unwrap_or_default())
}

/// A key or an item, with all the lines of its value.
struct YamlEntry<'a> {
    /// The indent, any dashes and any key.
    head: &'a str,
    value: String,
}

fn mended(text: &str) -> String {
    let (mut entries, mut seen) = (Vec::<YamlEntry<'_>>::new(), HashSet::new());
    let text = text.replace('\t', "  ");
    let mut after_blank = false;
    for line in text.lines() {
        let head = head(line).filter(|head| {
            let is_new = seen.insert(*head);
            entries.last().is_none_or(|last| !last.takes(line, head, is_new, after_blank))
        });
        match (head, entries.last_mut()) {
            (Some(head), _) => {
                entries.push(YamlEntry { head, value: line[head.len()..].trim().into() })
            }
            _ if line.trim_start().starts_with('#') => {}
            (None, Some(last)) => last.value.extend(["\n", line.trim()]),
            (None, None) => {}
        }
        after_blank = line.trim().is_empty();
    }
    entries.iter().map(|entry| format!("{} {}\n", entry.head, entry.quoted())).collect()
}

/// The line up to its value, if it begins with a dash or a key.
fn head(line: &str) -> Option<&str> {
    let mut rest = line.trim_start_matches(' ');
    let indent = line.len() - rest.len();
    while let Some(after) = rest.strip_prefix("- ").or((rest == "-").then_some("")) {
        rest = after.trim_start_matches(' ');
    }
    let key = rest.split_once(':').filter(|(key, value)| {
        let bare = key.trim_matches(['"', '\'']);
        let is_word = |c: char| c.is_alphanumeric() || " _-/()".contains(c);
        (value.is_empty() || value.starts_with(' '))
            && bare.starts_with(char::is_alphanumeric)
            && bare.len() <= 40
            && bare.chars().all(is_word)
    });
    let end = line.len() - rest.len() + key.map_or(0, |(key, _)| key.len() + 1);
    (end > indent).then(|| &line[..end])
}

impl YamlEntry<'_> {
    /// Whether a line that looks like an entry is more of this one's value.
    fn takes(&self, line: &str, head: &str, is_new: bool, after_blank: bool) -> bool {
        let indent = |text: &str| text.len() - text.trim_start_matches([' ', '-']).len();
        let value = self.value.trim();
        if value.is_empty() || value.starts_with('#') {
            return false;
        }
        let (own, margin) = (indent(self.head), line.len() - line.trim_start().len());
        let is_inside = margin > own || margin == own && head.trim_start().starts_with('-');
        if is_inside || !self.head.contains("desc") {
            return is_inside;
        }
        // A further paragraph is set at the margin, and may begin `Fear: All creatures...`.
        let words = line[head.len()..].trim();

        let is_sentence = [head, words].iter().all(|it| it.starts_with(char::is_uppercase))
            && small_words(words, 1) > 1;
        match ColumnRole::of(head) {
            _ if head.starts_with([' ', '-']) => indent(head) != own || !head.ends_with(':'),
            ColumnRole::Unknown => !head.starts_with(char::is_lowercase) || head.contains(' '),
            role => {
                let is_doubtful = after_blank && head.starts_with(char::is_uppercase);
                is_sentence || is_doubtful && !(is_new && role.is_telling())
            }
        }
    }

    fn quoted(&self) -> String {
        let value = self.value.trim();
        let (first, below) = value.split_once('\n').unwrap_or((value, ""));
        if value.is_empty() || first.starts_with("# ") && below.is_empty() {
            return String::new();
        }
        let is_marked = value.starts_with(['"', '\'', '{', '[']) && !value.starts_with("[[");
        let one_line = value.replace('\n', " ");
        if is_marked && Parser::new_from_str(&format!("a: {one_line}")).all(|event| event.is_ok()) {
            return one_line;
        }
        let text = match value.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            Some(items) if is_marked => items,
            _ if ["|", ">"].contains(&first.trim_end_matches(['-', '+'])) => below,
            _ => value.split_once(" # ").filter(|_| below.is_empty()).map_or(value, |it| it.0),
        };
        // A string in JSON is one in YAML too.
        serde_json::Value::from(text).to_string()
    }
}
