//! What a column, an element or a key holds, by its title.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::import::stat_block::label::{self, LABELS};
use crate::import::stat_block::{BlockLabel, Chapter};
use crate::import::text::{clip, excerpt, tidy};
use crate::model::Side;
use crate::rules::engine::assets::asset;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum ColumnRole {
    /// With its rank among the columns that may hold the name. The lowest counts.
    Name(usize),
    Side,
    Field(BlockLabel),
    /// It outweighs a plain `HP`, which is then what is left.
    MostHitPoints,
    /// All three, or all six, in one value.
    Saves,
    Scores,
    /// The title is the skill's name.
    Skill,
    /// With the title for a list that has none.
    Magic(String),
    MagicNote(String),
    Specials,
    /// The PSRD's tree of prose.
    Sections,
    Passage(Chapter, String),
    /// More keys, one level down.
    Group,
    Ignored,
    Unknown,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ColumnTable {
    names: Vec<String>,
    totals: Vec<String>,
    objects: HashSet<String>,
    party: HashSet<String>,
    foes: HashSet<String>,
    columns: Vec<(ColumnRole, Vec<String>)>,
}

static LAYOUT: LazyLock<ColumnTable> = LazyLock::new(|| asset!("import/columns.ron"));

static ROLES: LazyLock<HashMap<String, ColumnRole>> = LazyLock::new(|| {
    let is_field = |label: BlockLabel| label == BlockLabel::Gear || !label.recurs();
    let fields = LABELS.iter().filter(|(label, _)| is_field(*label));
    let fields = fields.map(|(label, titles)| (ColumnRole::Field(*label), &titles[..]));
    let names =
        LAYOUT.names.chunks(1).enumerate().map(|(rank, title)| (ColumnRole::Name(rank), title));
    let others = LAYOUT.columns.iter().map(|(role, titles)| (role.clone(), &titles[..]));
    let all = fields.chain(names).chain(others);
    all.flat_map(|(role, titles)| titles.iter().map(move |it| (key(it), role.clone()))).collect()
});

/// With only its letters and digits, in lower case.
pub fn key(title: &str) -> String {
    clip(title, 100).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl ColumnRole {
    pub fn of(title: &str) -> &'static Self {
        // `AC/Touch` has two figures, and `AC Touch` one.
        let is_several = title.contains('/')
            && title.split('/').all(|it| label::alone(it).is_some_and(BlockLabel::is_figure));
        ROLES.get(&key(title)).filter(|_| !is_several).unwrap_or(&Self::Unknown)
    }

    pub fn is_name(&self) -> bool {
        matches!(self, Self::Name(_))
    }

    pub fn is_hit_points(&self) -> bool {
        matches!(self, Self::Field(BlockLabel::Hp) | Self::MostHitPoints)
    }

    /// Whether it is a sign that the record is a creature's.
    pub fn is_telling(&self) -> bool {
        use ColumnRole::*;
        matches!(self, Name(_) | Field(_) | MostHitPoints | Saves | Scores)
    }
}

pub struct RecordColumn {
    /// Cut short, since every row's text repeats it.
    pub title: String,
    pub role: &'static ColumnRole,
}

impl RecordColumn {
    pub fn new(title: &str) -> Self {
        let title = tidy(clip(title, 400));
        Self { role: ColumnRole::of(&title), title: excerpt(&title) }
    }
}

pub fn is_total(name: &str) -> bool {
    LAYOUT.totals.iter().any(|total| total.eq_ignore_ascii_case(name.trim_end_matches(':')))
}

pub fn is_object(kind: &str) -> bool {
    LAYOUT.objects.contains(&key(kind))
}

/// The side that any of its words names. `Party foes` are foes.
pub fn side(text: &str) -> Option<Side> {
    let has = |list: &HashSet<String>| {
        clip(text, 200).split(|c: char| !c.is_alphabetic()).any(|word| list.contains(&key(word)))
    };
    has(&LAYOUT.foes).then_some(Side::Foe).or(has(&LAYOUT.party).then_some(Side::Party))
}
