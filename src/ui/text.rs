//! Measuring, wrapping and cutting text by the columns that it takes.

use std::borrow::Cow;

use compact_str::CompactString;
use ratatui::buffer::CellWidth;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::model;

/// The columns that text takes on the screen, where control characters are left out.
pub fn width(text: &str) -> usize {
    if is_ascii_text(text) {
        return text.len();
    }
    if is_plain(text) {
        return text.chars().count();
    }
    shown(text).map(|(_, width)| width).sum()
}

/// Exactly `count` columns of the text, from column `from` on. Half of a wide character is a space.
/// It has no control characters, so users' text cannot reach the terminal as commands.
pub fn columns(text: &str, from: usize, count: usize) -> CompactString {
    if let Some(plain) = text.get(from..from + count).filter(|_| is_ascii_text(text)) {
        return plain.into();
    }
    if from == 0 && is_plain(text) && text.chars().count() == count {
        return text.into();
    }
    let (mut part, mut column) = (CompactString::default(), 0);
    for (grapheme, width) in shown(text).chain(std::iter::repeat((" ", 1))) {
        let inside = column.max(from)..(column + width).min(from + count);
        if inside.len() == width {
            part.push_str(grapheme);
        } else {
            part.extend(inside.map(|_| ' '));
        }
        column += width;
        if column >= from + count {
            break;
        }
    }
    part
}

/// The characters that take room on the screen, each with its width.
fn shown(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let printable = text.graphemes(true).filter(|grapheme| !grapheme.contains(char::is_control));
    printable.map(|grapheme| (grapheme, grapheme.cell_width().into())).filter(|it| it.1 > 0)
}

/// Nearly all text is, and its bytes are quicker to look at than its characters.
fn is_ascii_text(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// Every character is printable and one column wide, so no graphemes need be found.
fn is_plain(text: &str) -> bool {
    text.chars().all(|c| matches!(c, ' '..='~' | '·' | '…' | '→' | '─'))
}

/// One line as several, each later one indented a little more than the first.
pub fn wrap(line: &str, width: usize) -> Vec<Cow<'_, str>> {
    if line.len() <= width {
        return vec![line.into()];
    }
    let indent =
        if width < 12 { 0 } else { (line.len() - line.trim_start_matches(' ').len() + 2).min(6) };
    textwrap::wrap(
        line,
        textwrap::Options::new(width.max(1)).subsequent_indent(&"      "[..indent]),
    )
}

/// As many whole words as fit in `width`, and the rest.
pub fn break_at(text: &str, width: usize) -> (&str, &str) {
    let ends = text.match_indices(' ').map(|it| it.0).chain([text.len()]);
    let end = ends.take_while(|&end| end <= width || self::width(&text[..end]) <= width).last();
    let (line, rest) = text.split_at(end.unwrap_or(0));
    (line, rest.trim_start())
}

/// A name cut to `width`. A last number is kept, since it tells copies apart.
pub fn fit_name(name: &str, width: usize) -> Cow<'_, str> {
    let numbered = (name.len() > width && name.width() > width).then(|| model::numbered(name));
    let numbered = numbered.flatten().map(|(stem, _)| (stem, &name[stem.len() + 1..]));
    match numbered.filter(|(_, number)| number.len() + 2 <= width) {
        Some((stem, number)) => {
            (fit(&format!("{stem}  "), width - number.len()).into_owned() + number).into()
        }
        None => fit(name, width),
    }
}

/// Cut to `width` with an ellipsis.
pub fn fit(text: &str, width: usize) -> Cow<'_, str> {
    if text.len() <= width || text.width() <= width {
        return text.into();
    }
    let mut room = width.saturating_sub(1);
    let fits =
        |grapheme: &&str| room.checked_sub(grapheme.width()).map(|left| room = left).is_some();
    let kept: String = text.graphemes(true).take_while(fits).collect();
    if width == 0 { "".into() } else { format!("{kept}…").into() }
}

/// Text with a sign for each line break, in as many columns as a field counts for it.
pub fn on_one_line(text: &str) -> String {
    text.replace("\r\n", "⏎").replace('\n', "⏎").replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::fit_name;

    #[test]
    fn a_cut_name_keeps_its_number_and_its_width() {
        assert_eq!(fit_name("Bonecracker 12", 9), "Bonecr…12");
        assert_eq!(fit_name("赤鬼赤鬼赤鬼", 6), "赤鬼…");
        assert_eq!(fit_name("E\u{301}lodie", 6), "E\u{301}lodie");
        assert_eq!(fit_name("Olivia", 0), "");
    }
}
