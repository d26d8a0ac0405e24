//! JSON, as a tree. The values may follow one another, as in JSON Lines.

use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;

use super::tree::Tree;
use crate::import::ImportError;

/// A note can begin with a link in brackets, or a template's braces.
pub fn is_json(text: &str) -> bool {
    let mut marks =
        unwrapped(text).chars().filter(|c| !c.is_whitespace()).skip_while(|&c| c == '[');
    (marks.next(), marks.next()) == (Some('{'), Some('"'))
}

/// Without a fence round it, or a line of comment above it.
fn unwrapped(text: &str) -> &str {
    let trimmed = text.trim();
    let below = |text| str::find(text, '\n').map(|end| &text[end..]);
    let fenced = trimmed
        .strip_suffix("```")
        .filter(|it| it.starts_with("```json") || it.starts_with("```\n"));
    fenced.or(Some(trimmed).filter(|it| it.starts_with("//"))).and_then(below).unwrap_or(text)
}

pub fn parse(text: &str, tree: &mut Tree) -> Result<(), ImportError> {
    let text = unwrapped(text);
    // Passing over each value first finds its end, and any mistake with its line in the whole file.
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let mut start = 0;
    while let Some(value) = values.next() {
        value.map_err(ImportError::Json)?;
        let mut parser = Deserializer::from_str(&text[start..values.byte_offset()]);
        let mut refusal = None;
        let read = Value { name: "", tree, refusal: &mut refusal }.deserialize(&mut parser);
        read.map_err(|error| refusal.unwrap_or(ImportError::Json(error)))?;
        start = values.byte_offset();
    }
    Ok(())
}

struct Value<'a> {
    name: &'a str,
    tree: &'a mut Tree,
    /// Why the tree stopped the parser, whose own errors can only carry a message.
    refusal: &'a mut Option<ImportError>,
}

impl Value<'_> {
    fn with_tree<E: de::Error>(
        &mut self,
        change: impl FnOnce(&mut Tree, &str) -> Result<(), ImportError>,
    ) -> Result<(), E> {
        change(self.tree, self.name).map_err(|error| E::custom(self.refusal.insert(error)))
    }

    fn inner<'b>(&'b mut self, name: &'b str) -> Value<'b> {
        Value { name, tree: self.tree, refusal: self.refusal }
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        self.with_tree(|tree, name| tree.leaf(name, text))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.visit_str(&value.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.visit_str(&format!("{number:?}"))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.visit_str("null")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.with_tree(|tree, name| tree.open(name, None))?;
        while items.next_element_seed(self.inner(""))?.is_some() {}
        self.with_tree(|tree, _| tree.close())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut keys: A) -> Result<(), A::Error> {
        self.with_tree(|tree, name| tree.open(name, None))?;
        while let Some(key) = keys.next_key::<String>()? {
            keys.next_value_seed(self.inner(&key))?;
        }
        self.with_tree(|tree, _| tree.close())
    }
}
