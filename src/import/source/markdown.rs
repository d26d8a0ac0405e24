//! Markdown notes, without their links, emphasis and front matter.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{LineCounter, html};

use crate::import::page::RawLine;

/// Plain text is kept from the Markdown parser, which would take a wrapped `+ 2` for a list.
pub fn is_markdown(text: &str) -> bool {
    let marked = |line: &str| ["#", "|", "> ", "* ", "```"].iter().any(|m| line.starts_with(m));
    without_front_matter(text).len() < text.len()
        || ["**", "](", "[[", "__", "<br", "<td"].iter().any(|mark| text.contains(mark))
        || text.lines().any(marked)
}

pub fn lines(text: &str) -> Vec<RawLine> {
    let body = without_front_matter(text);
    let skipped = text.len() - body.len();
    let mut counter = LineCounter::new(text);
    let mut note = Note::default();
    let mut embedded = String::new();

    let options = Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS;
    for (event, span) in Parser::new_ext(body, options).into_offset_iter() {
        match event {
            Event::Text(text) | Event::Code(text) => {
                note.write(&text, counter.line_at(skipped + span.start));
            }
            // A ruled line makes a "heading" of any paragraph above it, so only `#` counts.
            Event::Start(Tag::Heading { .. }) => note.line.heading = body[span].starts_with('#'),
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
                note.lines.extend(html::lines(&std::mem::take(&mut embedded)));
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
struct Note {
    lines: Vec<RawLine>,
    line: RawLine,
}

impl Note {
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
