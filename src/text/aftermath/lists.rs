//! Printed lists, whose brackets may have commas of their own. `import` reads them in the same way.

/// The pieces between the marks that stand outside any parentheses.
pub fn split<'a>(list: &'a str, marks: &'a [char]) -> impl Iterator<Item = &'a str> {
    let mut depth = 0_usize;
    let pieces = list.split(move |c| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0 && marks.contains(&c)
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}
