//! Web pages and HTML exports, as the text that they show.

use html2text::render::TrivialDecorator;

use crate::import::page::RawLine;
use crate::import::{DEEPEST_MARKUP, ImportError};

/// Tags that no XML export uses, and that any HTML has early on.
const TELLING: [&str; 15] = [
    "html", "body", "meta", "div", "p", "span", "table", "br", "b", "strong", "h1", "h2", "h3",
    "pre", "font",
];

/// Tags that need no closing tag, and so say nothing of depth.
const UNCLOSED: [&str; 19] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "option", "p",
    "param", "source", "td", "th", "tr", "track", "wbr",
];

/// Tags that the next of their kind closes.
const ITEMS: [&[&str]; 2] = [&["li"], &["dd", "dt"]];

/// Tags whose end closes everything inside them.
const BLOCKS: [&str; 5] = ["div", "dl", "ol", "table", "ul"];

/// Tags round code and drawings, where a `<` opens nothing that is shown.
const OPAQUE: [&str; 3] = ["script", "style", "svg"];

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
    Ok(text
        .lines()
        .map(|line| RawLine { text: without_raised(line), ..RawLine::default() })
        .collect())
}

/// Raised text marks a bonus feat or a source. html2text writes it as `^{B}`, or in raised digits.
fn without_raised(line: &str) -> String {
    let mut pieces = line.split("^{");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.split_once('}').map_or(piece, |(_, after)| after));
    let is_raised = |c: &char| matches!(c, '¹' | '²' | '³' | '⁰'..='⁹');
    first.into_iter().chain(rest).flat_map(str::chars).filter(|c| !is_raised(c)).collect()
}

/// An HTML parser takes time by the square of the depth, so this comes before parsing.
fn check_depth(html: &str) -> Result<(), ImportError> {
    let mut open: Vec<&str> = Vec::new();
    for (name, closes) in tags(html).filter(|(name, _)| !is_among(name, &UNCLOSED)) {
        if !closes {
            let outer = open.last().copied().unwrap_or_default();
            let is_sibling = ITEMS.iter().any(|kind| is_among(name, kind) && is_among(outer, kind));
            open.extend((!is_sibling && !is_among(outer, &OPAQUE)).then_some(name));
        } else if let Some(at) = open.iter().rposition(|open| open.eq_ignore_ascii_case(name)) {
            let end = if is_among(name, &BLOCKS) { open.len() } else { at + 1 };
            open.drain(at..end);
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
