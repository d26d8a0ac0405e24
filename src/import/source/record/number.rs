//! Numbers as a spreadsheet's formats show them.

use crate::import::stat_block::{BlockLabel, figure};

/// The plain form of `'+5`, `3.8E+01`, a penalty of `(1)` or `1-`, and `1 200` or `1.200` points.
pub fn plain(label: BlockLabel, cell: &str) -> Option<String> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // An apostrophe keeps a spreadsheet from taking `+5` for a formula.
    if let Some(bare) = cell.strip_prefix('\'').filter(|it| figure::begins(it)) {
        return Some(bare.to_owned());
    }
    if cell.contains("E+") || cell.contains("E-") {
        return cell.replace(',', ".").parse::<f64>().ok().map(|number| number.to_string());
    }
    match label {
        BlockLabel::Init | BlockLabel::Perception | BlockLabel::Save(_) | BlockLabel::Cmb => {
            let bracketed = cell.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
            bracketed
                .or(cell.strip_suffix('-'))
                .filter(|it| is_digits(it))
                .map(|it| format!("-{it}"))
        }
        // Points are whole, so a point before three digits that are not all 0 is no decimal one.
        BlockLabel::Hp | BlockLabel::Xp if !cell.ends_with(".000") => {
            let (first, groups) = cell.split_once([' ', '.', '\''])?;
            let are_groups =
                groups.split([' ', '.', '\'']).all(|it| it.len() == 3 && is_digits(it));
            (is_digits(first) && are_groups).then(|| cell.replace([' ', '.', '\''], ""))
        }
        _ => None,
    }
}
