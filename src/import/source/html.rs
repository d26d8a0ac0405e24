//! Web pages and HTML exports, as the text that they show.
//!
//! No tree is built, so a page costs the same however deeply its tags nest.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, Span, State, StringReader, Tokenizer};

use crate::import::page::{LineMark, RawLine};
use crate::import::text::clip;

/// Tags that no XML export uses, and that any HTML has early on.
const TELLING: [&str; 15] = [
    "html", "body", "meta", "div", "p", "span", "table", "br", "b", "strong", "h1", "h2", "h3",
    "pre", "font",
];

/// Before a line, one of these for each level of its heading. No page shows one.
const HEADING: char = '\u{2}';

/// What a tag does to the text round it.
#[derive(PartialEq)]
enum TextLayout {
    Inline,
    Break,
    Cell,
    Line,
    Row,
    Paragraph,
    Heading(u8),
    Preformatted,
    /// Code and drawings.
    Unseen,
    /// Raised text marks a bonus feat or a source, and struck text has been corrected.
    Aside,
}

impl TextLayout {
    fn of(tag: &[u8]) -> Self {
        match tag {
            b"br" => Self::Break,
            b"td" | b"th" => Self::Cell,
            b"tr" => Self::Row,
            b"div" | b"li" | b"dt" | b"dd" | b"caption" | b"center" => Self::Line,
            b"article" | b"aside" | b"footer" | b"header" | b"nav" | b"section" => Self::Line,
            b"p" | b"hr" | b"blockquote" | b"table" | b"ul" | b"ol" | b"dl" => Self::Paragraph,
            [b'h', level @ b'1'..=b'6'] => Self::Heading(level - b'0'),
            b"pre" => Self::Preformatted,
            b"script" | b"style" | b"title" | b"svg" | b"noscript" | b"iframe" => Self::Unseen,
            b"sup" | b"s" | b"del" | b"strike" => Self::Aside,
            _ => Self::Inline,
        }
    }
}

pub fn is_html(text: &str) -> bool {
    let first = scan(clip(text, 1 << 20), |event| match event {
        CallbackEvent::OpenStartTag { name } => {
            Some(TELLING.iter().any(|it| it.as_bytes() == name))
        }
        _ => None,
    });
    text.trim_start().starts_with('<') && first.flatten().take(3).any(|tells| tells)
}

/// Whether it is a whole page, and not a few tags.
pub fn is_document(text: &str) -> bool {
    let head = clip(text, 2_000).to_lowercase();
    ["<!doctype", "<html", "<head", "<body"].iter().any(|tag| head.contains(tag))
}

/// Whether a record's value has tags or entities in it, and not only `a < b & c`.
pub fn has_markup(text: &str) -> bool {
    let has_entity = || {
        text.split('&')
            .skip(1)
            .any(|it| clip(it, 9).split(' ').next().is_some_and(|it| it.contains(';')))
    };
    text.contains("</") || text.contains("<br") || text.contains("<p>") || has_entity()
}

/// With `keeps_lines`, a line break in the source is one in the text too.
pub fn shown(html: &str, keeps_lines: bool) -> String {
    let (mut shown, mut opening) = (Shown { keeps_lines, ..Shown::default() }, Vec::new());
    let mut is_struck = false;
    let mut tokenizer = scan(html, |event| {
        match event {
            CallbackEvent::OpenStartTag { name } => name.clone_into(&mut opening),
            CallbackEvent::AttributeValue { value } => {
                is_struck |=
                    opening == b"span" && String::from_utf8_lossy(value).contains("line-through");
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                shown.tag(&opening, !self_closing);
                if std::mem::take(&mut is_struck) && !self_closing {
                    shown.unseen.get_or_insert_with(|| opening.clone());
                }
                return self_closing.then_some(());
            }
            CallbackEvent::EndTag { name } => shown.tag(name, false),
            CallbackEvent::String { value } => shown.write(&String::from_utf8_lossy(value)),
            _ => {}
        }
        None
    });
    // After `<title/>`, the tokenizer would take the rest of the page for the title.
    while tokenizer.next().is_some() {
        tokenizer.set_state(State::Data);
    }
    drop(tokenizer);
    shown.text
}

/// The lines of what is [`shown`], which are not those of the file and so have no numbers.
pub fn lines(shown: &str) -> impl Iterator<Item = RawLine> {
    shown.lines().map(|line| {
        let text = line.trim_start_matches(HEADING);
        let level = (line.len() - text.len()).min(6) as u8;
        let mark = if level > 0 { LineMark::Heading(level) } else { LineMark::Plain };
        RawLine { text: text.into(), number: None, mark }
    })
}

/// With a callback, the tokenizer keeps no list of a tag's attributes or of a page's errors.
fn scan<T>(
    html: &str,
    mut pick: impl FnMut(CallbackEvent<'_>) -> Option<T>,
) -> Tokenizer<StringReader<'_>, impl Emitter<Token = T>> {
    let mut emitter =
        CallbackEmitter::new(move |event: CallbackEvent<'_>, _: Span<()>| pick(event));
    // So that a `<` in a script opens no tag.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter)
}

#[derive(Default)]
struct Shown {
    text: String,
    /// The tag whose end is awaited before anything more is shown.
    unseen: Option<Vec<u8>>,
    aside: bool,
    preformatted: bool,
    keeps_lines: bool,
    in_row: bool,
    /// The level of a heading whose words have yet to begin.
    heading: u8,
}

impl Shown {
    fn tag(&mut self, name: &[u8], opens: bool) {
        if self.unseen.is_some() {
            self.unseen.take_if(|awaited| awaited == name && !opens);
            return;
        }
        let layout = TextLayout::of(name);
        // A `<sup>` that is never closed must not hide the rest of the page.
        self.aside &= layout == TextLayout::Inline;
        match layout {
            TextLayout::Inline => {}
            TextLayout::Break => self.text.push('\n'),
            // A cell need not be closed.
            TextLayout::Cell if opens => {
                self.text.extend(std::mem::replace(&mut self.in_row, true).then_some('\t'))
            }
            TextLayout::Cell => {}
            TextLayout::Row => {
                self.end_with("\n");
                self.in_row = false;
            }
            TextLayout::Line => self.end_with("\n"),
            TextLayout::Heading(level) => {
                self.end_with("\n\n");
                self.heading = if opens { level } else { 0 };
            }
            TextLayout::Paragraph => self.end_with("\n\n"),
            TextLayout::Preformatted => {
                self.end_with("\n\n");
                self.preformatted = opens;
            }
            TextLayout::Unseen => self.unseen = opens.then(|| name.to_vec()),
            TextLayout::Aside => self.aside = opens,
        }
    }

    fn write(&mut self, text: &str) {
        if self.unseen.is_some() || self.aside {
            return;
        }
        for c in text.chars().filter(|c| !matches!(c, '¹' | '²' | '³' | '⁰'..='⁹')) {
            if !c.is_whitespace() && self.heading > 0 {
                let level = std::mem::take(&mut self.heading);
                self.text.extend(std::iter::repeat_n(HEADING, level.into()));
            }
            if self.preformatted || self.keeps_lines && c == '\n' || !c.is_ascii_whitespace() {
                self.text.push(c);
            } else if self.is_in_line() && !self.text.ends_with([' ', '\t']) {
                self.text.push(' ');
            }
        }
    }

    fn is_in_line(&self) -> bool {
        !self.text.is_empty() && !self.text.ends_with('\n')
    }

    fn end_with(&mut self, ending: &str) {
        while !self.text.is_empty() && !self.text.ends_with(ending) {
            self.text.push('\n');
        }
    }
}
