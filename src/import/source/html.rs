//! Web pages and HTML exports, as the text that they show.
//!
//! No tree is built, so a page costs the same however deeply its tags nest.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::import::page::RawLine;

/// Tags that no XML export uses, and that any HTML has early on.
const TELLING: [&str; 15] = [
    "html", "body", "meta", "div", "p", "span", "table", "br", "b", "strong", "h1", "h2", "h3",
    "pre", "font",
];

/// What a tag does to the text round it.
#[derive(PartialEq)]
enum TextLayout {
    Inline,
    Break,
    Cell,
    Line,
    Paragraph,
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
            b"div" | b"li" | b"dt" | b"dd" | b"tr" | b"caption" | b"center" => Self::Line,
            b"article" | b"aside" | b"footer" | b"header" | b"nav" | b"section" => Self::Line,
            b"p" | b"hr" | b"blockquote" | b"table" | b"ul" | b"ol" | b"dl" => Self::Paragraph,
            [b'h', b'1'..=b'6'] => Self::Paragraph,
            b"pre" => Self::Preformatted,
            b"script" | b"style" | b"title" | b"svg" | b"noscript" | b"iframe" => Self::Unseen,
            b"sup" | b"s" | b"del" | b"strike" => Self::Aside,
            _ => Self::Inline,
        }
    }
}

pub fn is_html(text: &str) -> bool {
    let first = scan(text, |event| match event {
        CallbackEvent::OpenStartTag { name } => {
            Some(TELLING.iter().any(|it| it.as_bytes() == name))
        }
        _ => None,
    });
    text.trim_start().starts_with('<') && first.take(3).any(|tells| tells)
}

pub fn shown(html: &str) -> String {
    let (mut shown, mut opening) = (Shown::default(), Vec::new());
    let events = scan(html, |event| {
        match event {
            CallbackEvent::OpenStartTag { name } => name.clone_into(&mut opening),
            CallbackEvent::CloseStartTag { self_closing } => shown.tag(&opening, !self_closing),
            CallbackEvent::EndTag { name } => shown.tag(name, false),
            CallbackEvent::String { value } => shown.write(&String::from_utf8_lossy(value)),
            _ => {}
        }
        None::<()>
    });
    events.for_each(drop);
    shown.text
}

/// The lines of what is [`shown`], which are not those of the file and so have no numbers.
pub fn lines(shown: &str) -> impl Iterator<Item = RawLine> {
    shown.lines().map(|line| RawLine { text: line.into(), ..RawLine::default() })
}

/// With a callback, the tokenizer keeps no list of a tag's attributes or of a page's errors.
fn scan<T>(
    html: &str,
    mut pick: impl FnMut(CallbackEvent<'_>) -> Option<T>,
) -> impl Iterator<Item = T> {
    let mut emitter =
        CallbackEmitter::new(move |event: CallbackEvent<'_>, _: Span<()>| pick(event));
    // So that a `<` in a script opens no tag.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

#[derive(Default)]
struct Shown {
    text: String,
    /// The tag whose end is awaited before anything more is shown.
    unseen: Option<Vec<u8>>,
    aside: bool,
    preformatted: bool,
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
            TextLayout::Cell => self.text.extend((!opens && self.is_in_line()).then_some('\t')),
            TextLayout::Line => self.end_with("\n"),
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
            if self.preformatted || !c.is_ascii_whitespace() {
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
