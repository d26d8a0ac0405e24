//! A spreadsheet of spells: a header, and a spell on each row.

use csv::StringRecord;
use itertools::Itertools;

use super::record::column::key;
use super::spreadsheet::{self, DELIMITERS};
use crate::import::findings::Findings;
use crate::import::sheet::spell_name;
use crate::import::text::{clip, tidy};
use crate::import::{ImportError, LONGEST_TEXT, MOST_COLUMNS};
use crate::model::{ImportedSpell, Save, Slug, Span};

/// Each is the titles that one column goes by, as [`key`] spells them.
const NAME: &[&str] = &["name", "spell", "spellname"];
const TEXT: &[&str] = &["description", "text", "fulltext", "shortdescription"];
const SAVE: &[&str] = &["savingthrow", "save"];
const RESISTANCE: &[&str] = &["spellresistance", "spellresistence", "sr"];
const DURATION: &[&str] = &["duration"];
const SCHOOL: &[&str] = &["school"];
const TARGETS: &[&str] = &["targets", "target"];
/// The first of these that has the spell gives its level.
const LEVELS: &[&str] = &["wizard", "wiz", "cleric", "druid", "slalevel", "level", "spelllevel"];
const HEADINGS: [(&str, &[&str]); 9] = [
    ("Casting time", &["castingtime"]),
    ("Range", &["range"]),
    ("Area", &["area"]),
    ("Effect", &["effect"]),
    ("Targets", TARGETS),
    ("Duration", DURATION),
    ("Saving throw", SAVE),
    ("Spell resistance", RESISTANCE),
    ("Source", &["source"]),
];

struct SpellColumns {
    keys: Vec<String>,
    /// The columns that mark a descriptor, as `[fire]` does.
    descriptors: Vec<(usize, Slug)>,
}

/// `None` if the text is no such spreadsheet.
pub fn read(text: &str) -> Option<Result<Findings, ImportError>> {
    let mut starts = spreadsheet::header_starts(text).cartesian_product(DELIMITERS);
    let (offset, delimiter, columns) = starts.find_map(|(offset, &delimiter)| {
        let line = clip(&text[offset..], 4 * MOST_COLUMNS).lines().next()?;
        Some((offset, delimiter, SpellColumns::of(line, delimiter)?))
    })?;
    Some(spreadsheet::each_row(text, offset, delimiter, |findings, line, row| {
        findings.add_spell(line, columns.spell(row))
    }))
}

impl SpellColumns {
    fn of(line: &str, delimiter: u8) -> Option<Self> {
        // Every text is tried, and few have the word.
        let is_near =
            line.contains(char::from(delimiter)) && line.to_lowercase().contains("duration");
        let titles =
            is_near.then(|| spreadsheet::reader(line, delimiter).into_records().next())??.ok()?;
        let bracketed = |(at, title): (usize, &str)| {
            Some((at, Slug::new(title.trim().strip_prefix('[')?.strip_suffix(']')?)))
        };
        let descriptors = titles.iter().enumerate().filter_map(bracketed).collect();
        let columns = Self { keys: titles.iter().map(key).collect(), descriptors };
        let has = |titles: &[&str]| columns.keys.iter().any(|it| titles.contains(&&**it));
        (has(NAME) && has(DURATION) && (has(SAVE) || has(SCHOOL)) && !has(&["hp"]))
            .then_some(columns)
    }

    /// The first of these columns that the row fills.
    fn cell<'r>(&self, row: &'r StringRecord, titles: &[&str]) -> &'r str {
        let columns = titles.iter().filter_map(|title| self.keys.iter().position(|it| it == title));
        let mut cells = columns.filter_map(|at| row.get(at)).map(str::trim);
        cells.find(|it| !it.is_empty() && *it != "NULL").unwrap_or_default()
    }

    fn spell(&self, row: &StringRecord) -> Result<ImportedSpell, String> {
        if row.iter().skip(self.keys.len()).any(|it| !it.trim().is_empty()) {
            let (cells, columns) = (row.len(), self.keys.len());
            return Err(format!("the row has {cells} cells and the header {columns}"));
        }
        let cell = |titles: &[&str]| self.cell(row, titles);
        let lower = |titles: &[&str]| clip(cell(titles), 200).to_lowercase();
        // `Cure Light Wounds, Mass` is `mass-cure-light-wounds`.
        let name = spell_name(&lower(NAME).rsplit(", ").join(" "));
        let name = name.filter(|it| it.len() < 100).ok_or("the row has no spell's name")?;
        let (saving, resistance, targets) = (lower(SAVE), lower(RESISTANCE), lower(TARGETS));
        let save = saving.split(|c: char| !c.is_alphabetic()).find_map(|word| match word {
            "fortitude" | "fort" => Some(Save::Fort),
            "reflex" | "ref" => Some(Save::Ref),
            "will" => Some(Save::Will),
            _ => None,
        });
        let is_own = lower(&["range"]).starts_with("personal") || targets == "you";
        let is_willing = saving.contains("harmless") || resistance.contains("harmless");
        let is_marked = |at: usize| row.get(at).is_some_and(|it| !["", "0"].contains(&it.trim()));
        let marked = self.descriptors.iter().filter(|it| is_marked(it.0));
        let listed = [lower(SCHOOL), lower(&["subschool"]), lower(&["descriptor", "descriptors"])];
        let listed = listed.iter().flat_map(|it| it.split([',', ';', '(', '['])).map(Slug::new);
        let objects = saving.contains("object").then(|| "objects".into());
        let tags = listed.chain(marked.map(|it| it.1.clone())).chain(objects);
        let headings = HEADINGS.iter().filter(|it| !cell(it.1).is_empty());
        let headings =
            headings.map(|(label, titles)| format!("{label}: {}", tidy(clip(cell(titles), 500))));
        Ok(ImportedSpell {
            name,
            level: cell(LEVELS).chars().find_map(|it| it.to_digit(10)).unwrap_or(1) as u8,
            tags: tags.filter(|it| !it.is_empty() && it != "see-text").unique().collect(),
            save,
            sr: resistance.contains("yes"),
            harmless: is_willing || save.is_none() && (is_own || targets.contains("willing")),
            area: !cell(&["area"]).is_empty(),
            lasts: duration(&lower(DURATION)),
            text: headings.chain([tidy(clip(cell(TEXT), LONGEST_TEXT))]).collect(),
        })
    }
}

/// The first length of time that is printed: `1 min./level (D)`, `concentration + 2 rounds`.
fn duration(printed: &str) -> Option<Span> {
    let printed = printed.replace('/', " per ").replace(" caster ", " ");
    let words =
        printed.split(|c: char| !c.is_alphanumeric() && c != '+').filter(|it| !it.is_empty());
    let words = words.map(|it| if it == "min" { "minutes" } else { it }).collect_vec();
    let is_permanent = words.first() == Some(&"permanent");
    let start = words.iter().position(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let Some(words) = start.filter(|_| !is_permanent).map(|at| &words[at..]) else {
        // One that needs only concentration lasts until it is dismissed.
        return (is_permanent || words == ["concentration"]).then_some(Span::Permanent);
    };
    let ends = (2..=words.len().min(9)).rev();
    // In `1 round per level up to 1 minute`, the 1 is no number of rounds.
    ends.filter(|&end| words[end - 1].starts_with(char::is_alphabetic))
        .find_map(|end| words[..end].join(" ").parse().ok())
}
