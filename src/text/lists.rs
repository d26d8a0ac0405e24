//! Printed lists, whose brackets may have commas of their own. `import` reads them in the same way.

/// The pieces between the marks that stand outside any parentheses, and outside any number.
pub fn split<'a>(list: &'a str, marks: &'a [char]) -> impl Iterator<Item = &'a str> {
    let (mut depth, mut next) = (0_usize, 0);
    let pieces = list.split(move |c: char| {
        let at = next;
        next += c.len_utf8();
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0 && marks.contains(&c) && !(c == ',' && groups_thousands(list, at))
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

/// Whether the comma at this place is that of `5,838`.
fn groups_thousands(text: &str, at: usize) -> bool {
    let digits = text[at + 1..].bytes().take(4).take_while(u8::is_ascii_digit).count();
    digits == 3 && text[..at].ends_with(|c: char| c.is_ascii_digit())
}

#[test]
fn a_comma_inside_a_number_parts_nothing() {
    let pieces: Vec<_> = split("épée (1, 2), 5,838 gp,2 rings, 1,2", &[',']).collect();
    assert_eq!(pieces, ["épée (1, 2)", "5,838 gp", "2 rings", "1", "2"]);
}
