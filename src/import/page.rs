//! Plain, tidy lines of text: what every format becomes before the grammar sees it.

use std::num::NonZeroU32;
use std::ops::Range;

use super::text::{has_digit, tidy, unlinked};
use super::{ImportError, LARGEST_FILE, MOST_LINES};

/// A line as its source had it. Tabs part the cells of a table.
#[derive(Clone, Debug, Default)]
pub struct RawLine {
    pub text: String,
    /// Its line in the file, where the format has lines that a GM could find.
    pub number: Option<usize>,
    pub mark: LineMark,
}

/// What the markup made of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineMark {
    #[default]
    Plain,
    /// An item of a list, or a row of a table.
    Item,
    Bold,
    /// Level 1 is the highest.
    Heading(u8),
}

pub struct Page {
    /// All the lines, so that a label and its value can be read across a hard wrap.
    text: String,
    pub lines: Vec<PageLine>,
}

/// A line with something on it. It is kept small, since a file may hold millions.
pub struct PageLine {
    /// It ends where the next begins, but for the line feeds between them.
    start: u32,
    number: Option<NonZeroU32>,
    pub mark: LineMark,
    pub after_blank: bool,
}

/// Tables grow as they are laid out, with their labels repeated and their empty cells filled in.
const LARGEST_PAGE: usize = 2 * LARGEST_FILE;

/// How the notices begin that programs and shops print on every page.
const FOOTERS: [&str; 4] = [
    "Hero Lab and the Hero Lab logo",
    "Hero Lab® and the Hero Lab logo",
    "Pathfinder® and associated marks",
    "paizo.com #",
];

/// Some copies of the 3.5 SRD label the line that every other source leaves bare.
const KIND_LABELS: [&str; 2] = ["Size/Type: ", "Size and Type: "];

pub fn plain_lines(text: &str) -> impl Iterator<Item = RawLine> {
    let line = |(text, number): (&str, _)| RawLine {
        text: unlinked(text).into_owned(),
        number: Some(number),
        mark: LineMark::Plain,
    };
    text.lines().zip(1..).map(line)
}

impl PageLine {
    pub fn is_heading(&self) -> bool {
        matches!(self.mark, LineMark::Heading(_))
    }

    /// It is a heading, or all in bold.
    pub fn stands_out(&self) -> bool {
        self.is_heading() || self.mark == LineMark::Bold
    }

    pub fn number(&self) -> Option<usize> {
        self.number.map(|number| number.get() as usize)
    }
}

impl Page {
    pub fn new(raw: impl Iterator<Item = RawLine>) -> Result<Self, ImportError> {
        let mut page = Self { text: String::new(), lines: Vec::new() };
        let (mut after_blank, mut after_footer) = (false, false);
        let (mut raw, mut size) = (raw.peekable(), 0);
        while let Some(line) = raw.next() {
            size += line.text.len() + 1;
            if size > LARGEST_PAGE {
                return Err(ImportError::TooLarge);
            }
            if page.lines.len() > MOST_LINES {
                return Err(ImportError::TooManyLines);
            }
            let tidy = tidy(&line.text);
            let text = tidy.strip_prefix("- ").filter(|item| item.starts_with(char::is_alphabetic));
            let is_item = text.is_some() || line.text.trim_start().starts_with('•');
            let mark = if is_item { LineMark::Item } else { line.mark };
            let text = text.unwrap_or(&tidy);
            let text = KIND_LABELS.iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
            let before_blank = raw.peek().is_none_or(|next| next.text.trim().is_empty());
            let is_page_number = after_blank && before_blank && page.is_page_number(text);
            if text.is_empty() {
                after_blank = !page.lines.is_empty();
            } else if is_page_number || FOOTERS.iter().any(|footer| text.starts_with(footer)) {
                after_footer = true;
            } else if !is_ruled(text) {
                // The gap at the end of a page does not end a sentence.
                after_blank &= !after_footer || text.starts_with(char::is_uppercase);
                page.text.extend(after_blank.then_some('\n'));
                let start = page.text.len() as u32;
                page.text.extend([text, "\n"]);
                let number = line.number.and_then(|number| NonZeroU32::new(number as u32));
                page.lines.push(PageLine { start, number, mark, after_blank });
                (after_blank, after_footer) = (false, false);
            }
        }
        Ok(page)
    }

    pub fn line(&self, index: usize) -> &str {
        self.text(index..index + 1)
    }

    pub fn text(&self, lines: Range<usize>) -> &str {
        let start = |index| {
            self.lines.get(index).map_or(self.text.len(), |it: &PageLine| it.start as usize)
        };
        self.text[start(lines.start)..start(lines.end)].trim_end_matches('\n')
    }

    /// The line that has this byte of the whole text.
    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start as usize <= offset).saturating_sub(1)
    }

    /// The line and all that follows it.
    pub fn from(&self, index: usize) -> &str {
        self.text(index..self.lines.len())
    }

    /// Whether a number standing alone is a page's, and not the value of a label above it.
    fn is_page_number(&self, text: &str) -> bool {
        let above = self.lines.len().checked_sub(1).map_or("", |last| self.line(last));
        text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit()) && has_digit(above)
    }
}

fn is_ruled(text: &str) -> bool {
    text.chars().nth(2).is_some() && text.chars().all(|c| "-—_=*~─━ ".contains(c))
}
