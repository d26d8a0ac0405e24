//! Web pages and HTML exports, as the text that they show.

use html2text::render::TrivialDecorator;

use crate::import::page::{RawLine, plain_lines};
use crate::import::{DEEPEST_MARKUP, ImportError};

/// Tags that no XML export uses, and that any HTML has early on.
const TELLING: [&str; 15] = [
    "html", "body", "meta", "div", "p", "span", "table", "br", "b", "strong", "h1", "h2", "h3",
    "pre", "font",
];

/// Tags that need no closing tag, and so say nothing of depth.
const UNCLOSED: [&str; 22] = [
    "area", "base", "br", "col", "dd", "dt", "embed", "hr", "img", "input", "li", "link", "meta",
    "option", "p", "param", "source", "td", "th", "tr", "track", "wbr",
];

/// Wide enough that only prose wraps.
const WIDTH: usize = 5_000;

pub fn is_html(text: &str) -> bool {
    let mut first = tags(text).take(3);
    text.trim_start().starts_with('<') && first.any(|(name, _)| is_among(name, &TELLING))
}

pub fn lines(html: &str) -> Result<Vec<RawLine>, ImportError> {
    check_depth(html)?;
    let config = html2text::config::with_decorator(TrivialDecorator::new());
    let text = config.raw_mode(true).string_from_read(html.as_bytes(), WIDTH)?;
    Ok(plain_lines(&text).into_iter().map(|line| RawLine { number: None, ..line }).collect())
}

/// An HTML parser takes time by the square of the depth, so this comes before parsing.
fn check_depth(html: &str) -> Result<(), ImportError> {
    let mut open = Vec::new();
    for (name, closes) in tags(html).filter(|(name, _)| !is_among(name, &UNCLOSED)) {
        if !closes {
            open.push(name);
        } else if let Some(at) = open.iter().rposition(|open| open.eq_ignore_ascii_case(name)) {
            open.truncate(at);
        }
        if open.len() > DEEPEST_MARKUP {
            return Err(ImportError::TooDeep);
        }
    }
    Ok(())
}

/// The name of each tag, and whether it is a closing one.
fn tags(html: &str) -> impl Iterator<Item = (&str, bool)> {
    html.split('<').skip(1).filter_map(|tag| {
        let name = tag.trim_start_matches('/').split(['>', '/', ' ', '\n', '\t']).next()?;
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic()) && tag.contains('>');
        is_name.then_some((name, tag.starts_with('/')))
    })
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}
