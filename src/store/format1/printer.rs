//! A migrated tree as text again, for ron to read.

use serde::de::DeserializeOwned;

use super::tree::{Node, Word};
use crate::store::{Mistake, text};

pub struct Printed {
    text: String,
    /// For each word that the old text had: where it is now, and where it was.
    origins: Vec<(usize, usize)>,
}

impl Printed {
    pub(super) fn new(attributes: &str, root: &Node) -> Self {
        let mut printed = Self { text: attributes.to_owned(), origins: Vec::new() };
        printed.node(root);
        printed
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A mistake is placed in `source`, the text from which this was migrated.
    pub fn read<T: DeserializeOwned>(&self, source: &str) -> Result<T, Mistake> {
        text::parse_str(&self.text).map_err(|mistake| self.place_in(source, mistake))
    }

    /// Moves a mistake in this text to the word of `source` that it came from.
    pub fn place_in(&self, source: &str, mistake: Mistake) -> Mistake {
        let offset = mistake.offset_in(&self.text);
        let origin = self.origins.iter().rfind(|&&(now, _)| now <= offset);
        Mistake::at(source, origin.map_or(0, |&(_, then)| then), mistake.message)
    }

    fn node(&mut self, node: &Node) {
        self.word(&node.word);
        if let Some([opening, closing]) = &node.brackets {
            self.word(opening);
            for member in &node.members {
                if !member.key.text.is_empty() {
                    self.word(&member.key);
                    self.text.push_str(": ");
                }
                self.node(member);
                self.text.push_str(", ");
            }
            self.word(closing);
        }
    }

    fn word(&mut self, word: &Word) {
        self.origins.extend(word.at.map(|at| (self.text.len(), at)));
        self.text.push_str(&word.text);
    }
}
