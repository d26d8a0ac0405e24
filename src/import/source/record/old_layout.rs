//! The text that 0.2.0 kept of a row: its figures, a blank line, and then each column that it did not
//! know, as `SpellsPrepared: ...`.

use itertools::Itertools;

use super::{ColumnRole, RecordColumn, SourceRecord};
use crate::import::stat_block::StatBlock;

/// The text without its columns of spells and special abilities, and a block that has only those.
/// A text in any other layout comes back whole.
pub fn split_off_powers(text: &str) -> (String, StatBlock) {
    let is_column = |line: &str| line.contains(": ");
    let parts = text.split_once("\n\n").filter(|(_, columns)| columns.lines().all(is_column));
    let Some((figures, columns)) = parts else { return (text.to_owned(), StatBlock::default()) };
    let mut record = SourceRecord::default();
    let mut others = columns.lines().filter(|line| {
        let (title, value) = line.split_once(": ").unwrap_or_default();
        let column = RecordColumn::new(title);
        let is_power = matches!(column.role, ColumnRole::Magic(_) | ColumnRole::Specials);
        if is_power {
            record.cell(&column, value);
        }
        !is_power
    });
    (format!("{figures}\n\n{}", others.join("\n")), record.block)
}
