//! XML with a record for each creature and an element for each figure, as Combat Manager writes.

use std::collections::HashMap;

use itertools::Itertools;
use roxmltree::{Document, Node};

use super::LineCounter;
use super::record::{self, RecordColumn};
use crate::import::{Import, ImportError, MOST_COLUMNS, MOST_TAGS};

/// A note can begin with a comment or a tag too, but does not end with one as well.
pub fn is_xml(text: &str) -> bool {
    let text = text.trim();
    text.starts_with("<?xml") || text.starts_with('<') && text.ends_with('>')
}

pub fn parse(text: &str) -> Result<Document<'_>, ImportError> {
    // The parser sets room aside for each of these before it reads any.
    if text.bytes().filter(|byte| matches!(byte, b'<' | b'=')).count() > MOST_TAGS {
        return Err(ImportError::TooManyTags);
    }
    Ok(Document::parse(text)?)
}

pub fn read(text: &str) -> Result<Import, ImportError> {
    let mut counter = LineCounter::new(text);
    let blank = text.len() - text.trim_start().len();
    let document = parse(&text[blank..])?;
    let tags = document.descendants().map(|node| node.tag_name().name()).unique();
    let columns: HashMap<_, _> =
        tags.take(MOST_COLUMNS + 1).map(|tag| (tag, RecordColumn::new(tag))).collect();
    if columns.len() > MOST_COLUMNS {
        return Err(ImportError::TooManyColumns);
    }

    let mut import = Import::default();
    for node in document.descendants() {
        let cells = node
            .children()
            .filter_map(|child| Some((columns.get(child.tag_name().name())?, value(child)?)));
        let cells = cells.collect_vec();
        // A creature's weapons and spells are records with names too, but have no AC or saves.
        let known = cells.iter().filter(|(column, _)| column.is_known()).count();
        if known >= 8 || known >= 2 && cells.iter().any(|(column, _)| column.is_hit_points()) {
            let cells = cells.iter().map(|(column, value)| (*column, &**value));
            import.add(Some(counter.line_at(blank + node.range().start)), record::read(cells))?;
        }
    }
    Ok(import)
}

/// The text of an element that holds no others.
fn value(node: Node<'_, '_>) -> Option<String> {
    let is_leaf = node.is_element() && node.first_element_child().is_none();
    is_leaf.then(|| node.children().filter(Node::is_text).filter_map(|text| text.text()).collect())
}
