//! Markdown notes, without their links, emphasis and front matter.

use std::collections::HashSet;

use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};

use super::{LineCounter, html};
use crate::import::page::RawLine;

/// The most that is parsed at once. The parser's tree can be thousands of times its text.
const LARGEST_PIECE: usize = 64 << 10;

/// Plain text is kept from the Markdown parser, which would take a wrapped `+ 2` for a list.
pub fn is_markdown(text: &str) -> bool {
    let marked = |line: &str| ["#", "|", "> ", "* ", "```"].iter().any(|m| line.starts_with(m));
    without_front_matter(text).len() < text.len()
        || ["**", "](", "[[", "__", "<br", "<td"].iter().any(|mark| text.contains(mark))
        || text.lines().any(marked)
}

pub fn lines(text: &str) -> impl Iterator<Item = RawLine> {
    let mut rest = without_front_matter(text);
    let (mut pieces, mut labels) = (Vec::new(), HashSet::new());
    while !rest.is_empty() {
        let (piece, later) = rest.split_at(end_of_piece(rest));
        // A link can be defined in another piece than the one that uses it.
        let parser = Parser::new(piece);
        labels.extend(parser.reference_definitions().iter().map(|(label, _)| label.to_lowercase()));
        pieces.push((text.len() - rest.len(), piece));
        rest = later;
    }
    let mut counter = LineCounter::new(text);
    pieces.into_iter().flat_map(move |(start, piece)| {
        lines_of(piece, &labels, |offset| counter.line_at(start + offset))
    })
}

/// Before the block that would not fit. One too long for any piece is cut at the end of a line.
fn end_of_piece(text: &str) -> usize {
    if text.len() <= LARGEST_PIECE {
        return text.len();
    }
    let most = &text[..text.floor_char_boundary(LARGEST_PIECE)];
    let spans = Parser::new(most).into_offset_iter().map(|(_, span)| span);
    let last_block = spans.reduce(|block, span| if span.start >= block.end { span } else { block });
    let line_start = |offset: usize| most[..offset].rfind('\n').map(|feed| feed + 1);
    let before_last = last_block.and_then(|block| line_start(block.start));
    before_last.or_else(|| line_start(most.len())).unwrap_or(most.len())
}

fn lines_of(
    piece: &str,
    labels: &HashSet<String>,
    mut line_at: impl FnMut(usize) -> usize,
) -> Vec<RawLine> {
    let (mut note, mut embedded) = (MarkdownNote::default(), String::new());
    let options = Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS;
    let defined = |link: BrokenLink<'_>| {
        labels.contains(&link.reference.to_lowercase()).then(|| ("".into(), "".into()))
    };
    let parser = Parser::new_with_broken_link_callback(piece, options, Some(defined));
    for (event, span) in parser.into_offset_iter() {
        match event {
            Event::Text(text) | Event::Code(text) => {
                note.write(&text, line_at(span.start));
            }
            // A ruled line makes a "heading" of any paragraph above it, so only `#` counts.
            Event::Start(Tag::Heading { .. }) => note.line.heading = piece[span].starts_with('#'),
            Event::End(TagEnd::TableCell) => note.line.text.push('\t'),
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => note.end_line(),
            Event::SoftBreak | Event::HardBreak | Event::Start(Tag::List(_)) => note.end_line(),
            Event::End(TagEnd::TableHead | TagEnd::TableRow | TagEnd::Item) => note.end_line(),
            Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Table | TagEnd::CodeBlock,
            ) => {
                note.end_line();
                note.end_line();
            }
            Event::Html(html) => embedded += &html,
            Event::End(TagEnd::HtmlBlock) => {
                note.lines.extend(html::lines(&html::shown(&std::mem::take(&mut embedded))));
            }
            _ => {}
        }
    }
    note.lines
}

/// Front matter repeats the figures under keys of its own. It begins with a `key:` line.
fn without_front_matter(text: &str) -> &str {
    let parts = text.trim_start().strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
    let has_key =
        |matter: &str| matter.trim().lines().next().is_some_and(|line| line.contains(':'));
    parts.filter(|(matter, _)| has_key(matter)).map_or(text, |(_, body)| body)
}

#[derive(Default)]
struct MarkdownNote {
    lines: Vec<RawLine>,
    line: RawLine,
}

impl MarkdownNote {
    fn write(&mut self, text: &str, number: usize) {
        for (below, piece) in text.split('\n').enumerate() {
            if below > 0 {
                self.end_line();
            }
            self.line.number.get_or_insert(number + below);
            // Converters leave emphasis that does not pair up, such as `_ wish_`.
            self.line.text.extend(piece.chars().filter(|c| !"*_".contains(*c)));
        }
    }

    fn end_line(&mut self) {
        self.lines.push(std::mem::take(&mut self.line));
    }
}
