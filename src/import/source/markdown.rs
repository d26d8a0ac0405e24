//! Markdown notes, without their links, emphasis and front matter.

use std::collections::HashSet;

use itertools::Itertools;
use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};

use super::{LineCounter, html};
use crate::import::page::{LineMark, RawLine};
use crate::import::text::unlinked;

/// The most that is parsed at once. The parser's tree can be thousands of times its text.
const LARGEST_PIECE: usize = 64 << 10;

/// Plain text is kept from the Markdown parser, which would take a wrapped `+ 2` for a list.
pub fn is_markdown(text: &str) -> bool {
    let marked = |line: &str| ["#", "|", "> ", "* ", "```"].iter().any(|m| line.starts_with(m));
    let is_struck = |line: &str| line.contains("~~") && line.contains(char::is_alphanumeric);
    front_matter(text).is_some()
        || ["**", "](", "[[", "__", "<br", "<td", "<div", "</s>", "</del>", "</strike>"]
            .iter()
            .any(|mark| text.contains(mark))
        || text.lines().any(|line| marked(line) || is_struck(line))
}

/// Whether it has marks that HTML and XML have no use for.
pub fn has_own_marks(text: &str) -> bool {
    let marks = ["# ", "## ", "### ", "#### ", "**", "- **", "```"];
    text.lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)))
}

pub fn has_inline_marks(value: &str) -> bool {
    ["*", "](", "[[", "_", "~~"].iter().any(|mark| value.contains(mark))
}

/// A value without its links and emphasis. An `a` is put before it, so that `- 2` is no list.
pub fn shown(value: &str) -> String {
    let shown = lines(&format!("a {value}")).map(|line| line.text).join("\n");
    shown.strip_prefix('a').unwrap_or(&shown).to_owned()
}

pub fn lines(text: &str) -> impl Iterator<Item = RawLine> {
    let mut rest = front_matter(text).map_or(text, |(_, body)| body);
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
        let (above, piece) = (counter.line_at(start) - 1, unlinked(piece));
        let mut own = LineCounter::new(&piece);
        lines_of(&piece, &labels, |offset| above + own.line_at(offset))
    })
}

/// Where to cut: before the first block that does not fit, or at a line end if that block is too
/// long.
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
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_WIKILINKS | Options::ENABLE_STRIKETHROUGH;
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
            Event::Start(Tag::Heading { level, .. }) if piece[span.clone()].starts_with('#') => {
                note.line.mark = LineMark::Heading(level as u8);
            }
            Event::Start(Tag::Item | Tag::TableRow | Tag::TableHead) => {
                note.line.mark = LineMark::Item
            }
            Event::Start(Tag::Strong) => note.strong += 1,
            Event::End(TagEnd::Strong) => note.strong -= 1,
            // One tilde is more likely to mean "about".
            Event::Start(Tag::Strikethrough) => note.struck = piece[span].starts_with("~~"),
            Event::End(TagEnd::Strikethrough) => note.struck = false,
            Event::End(TagEnd::TableCell) => note.line.text.push('\t'),
            Event::InlineHtml(tag) => note.tag(&tag.to_lowercase()),
            Event::SoftBreak | Event::HardBreak | Event::Start(Tag::List(_)) => note.end_line(),
            Event::End(TagEnd::TableHead | TagEnd::TableRow | TagEnd::Item) => note.end_line(),
            Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Table | TagEnd::CodeBlock,
            ) => {
                note.end_line();
                note.end_line();
                note.struck = false;
            }
            Event::Html(html) => embedded += &html,
            Event::End(TagEnd::HtmlBlock) => {
                // Markdown that follows a tag with no blank line between is part of its block.
                let shown = html::shown(&embedded, !embedded.contains("<td"));
                for line in html::lines(&shown) {
                    note.line.mark = line.mark;
                    note.write(&line.text, line_at(span.start));
                    note.end_line();
                }
                embedded.clear();
            }
            _ => {}
        }
    }
    note.lines
}

/// The front matter and the rest. It begins with a `key:` line.
pub fn front_matter(text: &str) -> Option<(&str, &str)> {
    let (matter, body) = text.trim_start().strip_prefix("---")?.split_once("\n---")?;
    matter.trim().lines().next()?.contains(':').then_some((matter, body))
}

#[derive(Default)]
struct MarkdownNote {
    lines: Vec<RawLine>,
    line: RawLine,
    /// How many spans of bold are open, and whether the line has words outside them.
    strong: usize,
    has_plain: bool,
    struck: bool,
}

impl MarkdownNote {
    fn write(&mut self, text: &str, number: usize) {
        if self.struck {
            return;
        }
        for (below, piece) in text.split('\n').enumerate() {
            if below > 0 {
                self.end_line();
            }
            self.line.number.get_or_insert(number + below);
            self.has_plain |= self.strong == 0 && piece.contains(char::is_alphanumeric);
            // Converters leave emphasis that does not pair up, such as `_ wish_`.
            self.line.text.extend(piece.chars().filter(|c| !"*_".contains(*c)));
        }
    }

    fn tag(&mut self, tag: &str) {
        match tag.trim_matches(['<', '>']).split([' ', '=']).next().unwrap_or_default() {
            "br" | "br/" => self.end_line(),
            "s" | "del" | "strike" => self.struck = true,
            "span" if tag.contains("line-through") => self.struck = true,
            "/s" | "/del" | "/strike" | "/span" => self.struck = false,
            _ => {}
        }
    }

    fn end_line(&mut self) {
        let mut line = std::mem::take(&mut self.line);
        if !std::mem::take(&mut self.has_plain) && line.mark == LineMark::Plain {
            line.mark = LineMark::Bold;
        }
        self.lines.push(without_marks(line));
    }
}

/// The parser leaves the marks in a fence, and in a table that has no rule below its first row.
fn without_marks(mut line: RawLine) -> RawLine {
    if line.text.matches("~~").count() > 1 {
        line.text = line.text.split("~~").step_by(2).collect();
    }
    let words = line.text.trim_start_matches('#');
    let level = line.text.len() - words.len();
    if (1..=6).contains(&level) && words.starts_with(' ') {
        (line.mark, line.text) = (LineMark::Heading(level as u8), words.to_owned());
    } else if let Some(cells) = line.text.strip_prefix('|') {
        let is_rule = cells.contains("--") && !cells.contains(char::is_alphanumeric);
        (line.mark, line.text) =
            (LineMark::Item, if is_rule { "\t".into() } else { cells.replace('|', "\t") });
    }
    line
}
