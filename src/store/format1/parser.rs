//! Parses RON to a [`Node`]. It finds only where words and brackets begin and end: ron judges the
//! words themselves, when it reads the migrated text.

use winnow::Parser;
use winnow::combinator::{alt, opt, repeat};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_until, take_while};

use super::tree::{Node, Word};
use crate::store::Mistake;

/// As deep as ron itself reads.
const DEEPEST: usize = 128;

type Lexed<T> = Result<T, EmptyError>;

/// The `#![enable(..)]` attributes at the top, and the value.
pub fn parse(source: &str) -> Result<(&str, Node<'_>), Mistake> {
    let mut reading = Reading { source, rest: source };
    let attribute = (blank, '#', take_until(.., ']'), ']');
    let attributes = reading.lex(repeat::<_, _, (), _, _>(.., attribute).take());
    let root = reading.value(0)?;
    if !reading.rest.is_empty() {
        return Err(reading.mistake("Expected the end of the file"));
    }
    Ok((attributes.map_or("", |(text, _)| text), root))
}

struct Reading<'a> {
    source: &'a str,
    rest: &'a str,
}

impl<'a> Reading<'a> {
    /// Takes the blanks on both sides of it too.
    fn value(&mut self, depth: usize) -> Result<Node<'a>, Mistake> {
        if depth > DEEPEST {
            return Err(self.mistake("Exceeded the recursion limit"));
        }
        self.lex(blank.take());
        let (word, opening) = (self.word(word), self.word(one_of(['(', '[', '{']).take()));
        let Some(opening) = opening else {
            let word = word.ok_or_else(|| self.mistake("Expected a value"))?;
            return Ok(Node { word, ..Node::default() });
        };
        let closer = match &*opening.text {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        let mut members = Vec::new();
        let closing = loop {
            if let Some(closing) = self.word(closer) {
                break closing;
            }
            members.push(self.member(depth + 1)?);
            if !self.rest.starts_with(closer) && self.word(",").is_none() {
                return Err(self.mistake(&format!("Expected a comma or `{closer}`")));
            }
        };
        let word = word.unwrap_or_default();
        let is_implied = |it: &mut Node| !matches!(it.name(), "None" | "Some");
        if word.text == "Some"
            && members.len() == 1
            && let Some(inner) = members.pop_if(is_implied)
        {
            return Ok(inner);
        }
        Ok(Node { key: Word::default(), word, brackets: Some([opening, closing]), members })
    }

    fn member(&mut self, depth: usize) -> Result<Node<'a>, Mistake> {
        let first = self.value(depth)?;
        if first.brackets.is_some() || self.word(":").is_none() {
            return Ok(first);
        }
        Ok(Node { key: first.word, ..self.value(depth)? })
    }

    /// Takes the blanks after it too.
    fn word(&mut self, parser: impl Parser<&'a str, &'a str, EmptyError>) -> Option<Word<'a>> {
        let (text, at) = self.lex(parser)?;
        self.lex(blank.take());
        Some(Word { text: text.into(), at: Some(at) })
    }

    /// What `parser` takes and where that began, or nothing if it fails.
    fn lex(
        &mut self,
        parser: impl Parser<&'a str, &'a str, EmptyError>,
    ) -> Option<(&'a str, usize)> {
        let at = self.offset();
        Some((opt(parser).parse_next(&mut self.rest).ok()??, at))
    }

    fn offset(&self) -> usize {
        self.source.len() - self.rest.len()
    }

    fn mistake(&self, message: &str) -> Mistake {
        Mistake::at(self.source, self.offset(), message.to_owned())
    }
}

/// White space and comments.
fn blank(input: &mut &str) -> Lexed<()> {
    loop {
        *input = input.trim_start();
        let line_comment = ("//", take_till(.., '\n')).void();
        if !input.starts_with('/') || opt(alt((line_comment, comment))).parse_next(input)?.is_none()
        {
            return Ok(());
        }
    }
}

/// `/* They /* can */ nest. */`
fn comment(input: &mut &str) -> Lexed<()> {
    "/*".parse_next(input)?;
    let mut open = 1;
    while open > 0 {
        open += alt(("/*".value(1), "*/".value(-1), any.value(0))).parse_next(input)?;
    }
    Ok(())
}

/// A string, a character, a number or a name.
fn word<'a>(input: &mut &'a str) -> Lexed<&'a str> {
    let bare = take_while(1.., |c: char| c.is_alphanumeric() || "_+-.#".contains(c)).void();
    alt((quoted, raw_string, bare)).take().parse_next(input)
}

fn quoted(input: &mut &str) -> Lexed<()> {
    let quote = one_of(['"', '\'']).parse_next(input)?;
    while (take_till(.., [quote, '\\']), any).parse_next(input)?.1 != quote {
        any.parse_next(input)?;
    }
    Ok(())
}

fn raw_string(input: &mut &str) -> Lexed<()> {
    let (_, hashes, _) = ('r', take_while(.., '#'), '"').parse_next(input)?;
    let closer = format!("\"{hashes}");
    (take_until(.., closer.as_str()), closer.as_str()).void().parse_next(input)
}
