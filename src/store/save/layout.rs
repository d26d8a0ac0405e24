//! Breaks one line of RON into lines that fit a page.
//!
//! ron's own printer breaks by depth alone, which gives either a line for every number or a whole
//! stat block on one line.

use std::iter;

const WIDTH: usize = 100;
const INDENT: usize = 2;

/// `ron` must be as ron prints it: no comments or raw strings.
pub fn lay_out(ron: &str, page: &mut String) {
    item(ron, 0, "\n", page);
}

fn item(text: &str, indent: usize, ending: &str, page: &mut String) {
    page.extend(iter::repeat_n(' ', indent));
    let too_long = indent + text.len() >= WIDTH;
    let mut rest = text;
    if too_long && let Some((opening, members, closing)) = group(text) {
        page.push_str(opening);
        page.push('\n');
        for member in members {
            item(member, indent + INDENT, ",\n", page);
        }
        page.extend(iter::repeat_n(' ', indent));
        rest = closing;
    }
    page.push_str(rest);
    page.push_str(ending);
}

/// Splits `name: (a, b)` into `name: (`, the members and `)`.
fn group(text: &str) -> Option<(&str, Vec<&str>, &str)> {
    let mut marks = outside_quotes(text);
    let (open, _) = marks.find(|(_, byte)| matches!(byte, b'(' | b'[' | b'{'))?;
    let (mut members, mut start, mut depth) = (Vec::new(), open + 1, 0);
    for (index, byte) in marks {
        match (byte, depth) {
            (b'(' | b'[' | b'{', _) => depth += 1,
            (b')' | b']' | b'}', 1..) => depth -= 1,
            (b',' | b')' | b']' | b'}', 0) => {
                members.extend(Some(text[start..index].trim()).filter(|it| !it.is_empty()));
                start = index + 1;
                if byte != b',' {
                    return Some((&text[..=open], members, &text[index..]));
                }
            }
            _ => {}
        }
    }
    None
}

/// The bytes that are in no string or character, with their places.
fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut quote, mut escaped) = (None, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            None => return true,
            Some(_) if escaped => escaped = false,
            Some(closing) if byte == closing => quote = None,
            Some(_) => escaped = byte == b'\\',
        }
        false
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_too_long_is_broken_and_never_inside_quotes() {
        let notes = r#"a \"(b, c)\" \\"#.repeat(8);
        let mut page = String::new();
        lay_out(&format!(r#"(tag: '(', tie: (1, 2), notes: ["{notes}"], none: [])"#), &mut page);
        let expected = format!(
            "(\n  tag: '(',\n  tie: (1, 2),\n  notes: [\n    \"{notes}\",\n  ],\n  none: [],\n)\n"
        );
        assert_eq!(page, expected);
    }
}
