//! Prints a spreadsheet's row or an XML record as a stat block, and reads that.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use crate::import::page::{legible, tidy};
use crate::import::{Imported, block};
use crate::rules::engine::assets::asset;

/// A column's name with only its letters and digits, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
struct Key(String);

impl From<String> for Key {
    fn from(name: String) -> Self {
        Self(name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    name: Vec<Key>,
    totals: Vec<Key>,
    lines: Vec<Vec<Piece>>,
    summaries: BTreeMap<Key, Key>,
    ignored: HashSet<Key>,
}

/// What comes before a value, the columns that hold it, and what follows it.
type Piece = (String, Vec<Key>, String);

static LAYOUT: LazyLock<Layout> = LazyLock::new(|| asset!("import/columns.ron"));

/// The piece of the layout that each known column fills.
static PIECES: LazyLock<HashMap<&Key, &Piece>> = LazyLock::new(|| {
    let keys = |piece: &'static Piece| piece.1.iter().map(move |key| (key, piece));
    LAYOUT.lines.iter().flatten().flat_map(keys).collect()
});

#[derive(Clone)]
pub struct RecordColumn {
    /// Cut short, since every row's text repeats it.
    title: String,
    key: Key,
}

impl RecordColumn {
    pub fn new(title: &str) -> Self {
        let title = tidy(title);
        Self { title: block::excerpt(&title), key: title.into() }
    }

    pub fn is_name(&self) -> bool {
        LAYOUT.name.contains(&self.key)
    }

    pub fn is_hit_points(&self) -> bool {
        PIECES.get(&self.key).is_some_and(|(label, ..)| label == "hp ")
    }

    pub fn is_known(&self) -> bool {
        self.is_name() || PIECES.contains_key(&self.key)
    }
}

type Cell<'a> = (&'a RecordColumn, String);

pub fn read<'a>(
    cells: impl Iterator<Item = (&'a RecordColumn, &'a str)>,
) -> Result<Imported, String> {
    let cells = cells.filter(|(column, _)| !LAYOUT.ignored.contains(&column.key));
    // The name stays spaced as the GM's own table has it.
    let cells = cells.map(|(column, value)| {
        (column, if column.is_name() { legible(value).trim().to_owned() } else { tidy(value) })
    });
    let cells = cells.filter(|(_, value)| !value.is_empty() && value != "NULL").collect_vec();
    let name = LAYOUT.name.iter().find_map(|key| values(&cells, key).next());
    let name = name.ok_or("the name is missing")?;

    if LAYOUT.totals.contains(&name.to_owned().into()) {
        return Err(format!("`{name}` is taken for a sum of the rows, not a creature"));
    }

    let lines = LAYOUT.lines.iter().map(|pieces| line(pieces, &cells));
    let mut lines: Vec<_> = lines.try_collect().map_err(|cause| format!("{name}: {cause}"))?;
    for (summary, detail) in &LAYOUT.summaries {
        if values(&cells, detail).next().is_none() {
            lines.extend(values(&cells, summary).map(str::to_owned));
        }
    }
    let figures = lines.iter().filter(|line| !line.is_empty()).join("\n");

    let others = cells
        .iter()
        .filter(|(column, _)| !column.is_known() && !LAYOUT.summaries.contains_key(&column.key));
    let others = others.map(|(column, value)| format!("{}: {value}", column.title)).join("\n");
    block::read(name, &figures, format!("{name}\n{figures}\n\n{others}").trim_end())
}

fn values<'a>(cells: &'a [Cell<'_>], key: &'a Key) -> impl Iterator<Item = &'a str> {
    cells.iter().filter(move |(column, _)| column.key == *key).map(|(_, value)| &**value)
}

fn line(pieces: &[Piece], cells: &[Cell<'_>]) -> Result<String, String> {
    let mut line = String::new();
    for (before, keys, after) in pieces {
        let filled = cells.iter().filter(|(column, _)| keys.contains(&column.key));
        let value = filled.map(|(_, value)| value).dedup().collect_vec();
        if value.is_empty() {
            continue;
        }
        block::check_cell(before.trim_matches([',', ' ']), &value)?;
        let value = value.iter().join(", ");
        if before.ends_with('(') && value.starts_with('(') {
            line.extend([before.trim_end_matches('('), &value]);
        } else {
            line.extend([before, &value, after].map(String::as_str));
        }
    }
    Ok(line.trim_matches([' ', ',', ';']).to_owned())
}
