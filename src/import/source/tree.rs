//! XML, JSON and YAML as one kind of tree, from which each creature is taken as soon as it is whole.
//!
//! So a bestiary is never held as a tree, which would be many times its size.

use compact_str::CompactString;

use super::record::{self, SourceRecord};
use super::{hero_lab, pcgen};
use crate::import::draft::DraftSheet;
use crate::import::findings::Findings;
use crate::import::stat_block::LONGEST_VALUE;
use crate::import::text::{clip, tidy};
use crate::import::{ImportError, MOST_TAGS};
use crate::model::Side;

/// What lies deeper inside a node than this is dropped, so that no reader recurses without end.
const TALLEST: u8 = 32;
/// Character builders' own elements. What is inside one may look like a record, and is not.
const BUILDERS: [&str; 2] = ["character", "hero"];

/// An element, an attribute, or a key with its value. An item of a list has no name.
#[derive(Debug, Default)]
pub struct Element {
    pub name: CompactString,
    pub text: CompactString,
    pub children: Vec<Element>,
}

impl Element {
    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Self> + Clone {
        self.children.iter().filter(move |child| child.name.eq_ignore_ascii_case(name))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    /// By a path such as `saves/save`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, Self::child)
    }

    /// Nothing, for a node that is absent.
    pub fn text_at(&self, path: &str) -> &str {
        self.at(path).map_or("", |node| node.text.trim())
    }

    /// As [`Self::text_at`], on one line and no longer than any field can be.
    pub fn value(&self, path: &str) -> String {
        tidy(clip(self.text_at(path), LONGEST_VALUE))
    }

    /// Every node with the path's last name, under the one that the rest of it leads to.
    pub fn all_at<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a Self> + Clone {
        let (parent, name) = path.rsplit_once('/').unwrap_or_default();
        self.at(parent).into_iter().flat_map(move |parent| parent.all(name))
    }

    /// Itself and all below it, in the file's order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|it| waiting.extend(it.children.iter().rev()))
        })
    }
}

struct OpenElement {
    node: Element,
    line: Option<usize>,
    height: u8,
    /// How many nodes were held before it.
    held: usize,
}

/// Builds a tree from a parser's events.
#[derive(Default)]
pub struct Tree {
    /// Without them, no creature is taken out and the tree stays whole.
    findings: Option<Findings>,
    open: Vec<OpenElement>,
    root: Element,
    held: usize,
    /// How many of [`BUILDERS`] are open.
    builders: usize,
}

impl Tree {
    pub fn of_creatures() -> Self {
        Self { findings: Some(Findings::default()), ..Self::default() }
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn open(&mut self, name: &str, line: Option<usize>) -> Result<(), ImportError> {
        let node = Element { name: name.into(), ..Element::default() };
        self.open.push(OpenElement { node, line, height: 0, held: self.held });
        self.builders += usize::from(BUILDERS.contains(&name));
        self.held += 1;
        if self.held > MOST_TAGS { Err(ImportError::TooManyTags) } else { Ok(()) }
    }

    pub fn write(&mut self, text: &str) {
        // The indents between elements would take more memory than all the values.
        let open =
            self.open.last_mut().filter(|it| !it.node.text.is_empty() || !text.trim().is_empty());
        open.into_iter().for_each(|open| open.node.text.push_str(text));
    }

    pub fn close(&mut self) -> Result<(), ImportError> {
        let Some(OpenElement { mut node, line, height, held }) = self.open.pop() else {
            return Ok(());
        };
        let is_builder = BUILDERS.contains(&&*node.name);
        self.builders -= usize::from(is_builder);
        let is_taken = match self.findings.as_mut().filter(|_| self.builders == 0) {
            Some(findings) => take(&node, line, is_builder, findings)?,
            None => false,
        };
        if is_taken || height >= TALLEST {
            self.held = held;
            return Ok(());
        }
        node.children.shrink_to_fit();
        match self.open.last_mut() {
            Some(parent) => {
                parent.height = parent.height.max(height + 1);
                parent.node.children.push(node);
            }
            None => self.root.children.push(node),
        }
        Ok(())
    }

    pub fn leaf(&mut self, name: &str, text: &str) -> Result<(), ImportError> {
        self.open(name, None)?;
        self.write(text);
        self.close()
    }

    /// A nameless node above all that is left.
    pub fn into_root(self) -> Element {
        self.root
    }

    pub fn into_findings(self) -> Findings {
        self.findings.unwrap_or_default()
    }
}

/// Says whether the node was a creature's. With `deep`, the nodes inside it have yet to be tried.
fn take(
    node: &Element,
    line: Option<usize>,
    deep: bool,
    findings: &mut Findings,
) -> Result<bool, ImportError> {
    if hero_lab::is_character(node) {
        hero_lab::read(node, line, findings)?;
    } else if hero_lab::portfolio::is_hero(node) {
        hero_lab::portfolio::read_hero(node, line, findings)?;
    } else if pcgen::is_character(node) {
        findings.add(line, pcgen::read(node).and_then(DraftSheet::printed))?;
    } else if record::is_creature(node) {
        let mut record = SourceRecord::default();
        record.map(node);
        findings.add(line, record.finish(None, Side::Foe).and_then(DraftSheet::printed))?;
    } else {
        let mut inner = node.children.iter().filter(|_| deep);
        return inner.try_fold(false, |any, child| Ok(take(child, line, deep, findings)? || any));
    }
    Ok(true)
}
