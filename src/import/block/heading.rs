//! The lines at the head of a block: its name, and its size and type.

use itertools::Itertools;

use super::label::{self, BlockLabel};
use super::{figure, near};
use crate::model::{Sheet, Size, Slug};

/// The longer first. The last four are types in the 3.5 SRD only.
const TYPES: [&str; 17] = [
    "monstrous humanoid",
    "magical beast",
    "aberration",
    "animal",
    "construct",
    "dragon",
    "fey",
    "humanoid",
    "ooze",
    "outsider",
    "plant",
    "undead",
    "vermin",
    "beast",
    "elemental",
    "giant",
    "shapechanger",
];

/// `CE Large humanoid (giant)`.
pub struct CreatureKind {
    /// Pathfinder prints the alignment here, and the 3.5 SRD does not.
    pub aligned: bool,
    pub size: Option<Size>,
    pub creature_type: Option<Slug>,
    pub subtypes: Vec<Slug>,
    /// Nothing else is on the line, as there would be in a sentence.
    pub whole: bool,
}

/// The kind that the text begins with.
pub fn kind(text: &str) -> Option<CreatureKind> {
    let text = near(text, 300);
    let first = text.split([' ', '\n']).next()?;
    if !is_alignment(first) && first.parse::<Size>().is_err() && type_at(text).is_none() {
        return None;
    }
    let mut rest = text;
    while let Some((_, after)) = rest.split_once(' ').filter(|(word, _)| is_alignment(word)) {
        rest = after;
    }
    let aligned = rest.len() < text.len();
    let (word, after) = rest.split_once([' ', '\n']).unwrap_or((rest, ""));
    let size = word.trim_end_matches("-size").trim_end_matches("-Size").parse().ok();
    let rest = if size.is_some() { after } else { rest };

    let (creature_type, rest) = match type_at(rest) {
        Some(name) => (Some(Slug::new(name)), rest[name.len()..].trim_start_matches(' ')),
        None if aligned && size.is_some() => (None, rest),
        None => return None,
    };
    let listed = rest.trim_start().strip_prefix('(').map(|list| list.split(')').next());
    let subtypes = listed.flatten().unwrap_or_default().split([',', ';']).map(Slug::new);
    let subtypes = subtypes.filter(|subtype| !subtype.is_empty()).collect();
    let ends = rest.is_empty() || rest.starts_with(['\n', '(']);
    let whole = size.is_some() && (ends || aligned && first.len() <= 2 || is_race_line(rest));
    Some(CreatureKind { aligned, size, creature_type, subtypes, whole })
}

fn type_at(text: &str) -> Option<&'static str> {
    TYPES.into_iter().find(|name| {
        text.split_at_checked(name.len()).is_some_and(|(word, rest)| {
            let is_same = |(a, b): (u8, u8)| a.eq_ignore_ascii_case(&b) || (a, b) == (b'\n', b' ');
            word.bytes().zip(name.bytes()).all(is_same) && !rest.starts_with(char::is_alphabetic)
        })
    })
}

fn is_alignment(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', ',']);
    let axes = matches!(word.as_bytes(), [b'L' | b'N' | b'C' | b'T', b'G' | b'N' | b'E'] | b"N");
    let spelled = ["lawful", "chaotic", "neutral", "true", "good", "evil", "any", "alignment"];
    let hedges = ["always", "usually", "often"];
    axes || spelled.iter().chain(&hedges).any(|known| word.eq_ignore_ascii_case(known))
}

/// The kind in the lines above a block's figures: on a line of its own if possible.
pub fn find_kind(head: &str) -> Option<CreatureKind> {
    let head = near(head, 4_000);
    let after = |mark| head.match_indices(mark).map(|(at, _)| &head[at + 1..]);
    let lines = || std::iter::once(head).chain(after('\n')).filter_map(kind);
    let inside = || after(' ').filter_map(kind).find(|kind| kind.size.is_some());
    lines().find(|kind| kind.whole).or_else(inside).or_else(|| lines().next_back())
}

/// Splits `Goblin CR 1/3` into the name and the rest of the line.
pub fn title(line: &str) -> Option<(&str, &str)> {
    let head = near(line, 2 * Sheet::LONGEST_NAME);
    head.match_indices("CR").chain(head.match_indices("cr ")).find_map(|(at, _)| {
        let (name, rest) = line.split_at(at);
        let (_, rating) = label::at(rest)?;
        let after =
            rating.trim_start_matches(|c: char| c.is_ascii_digit() || "/-—.MR) ".contains(c));
        let ends = after.is_empty() && !rating.ends_with('.')
            || matches!(
                label::at(after.trim_start_matches([',', ';', '(', ' '])),
                Some((BlockLabel::Xp, _))
            )
            || kind(after).is_some_and(|kind| kind.whole)
            || after.contains(" hp ");
        let name = name.trim_end_matches([' ', '(', ',', ':', '-', '—', '|']);
        let is_rating = figure::begins(rating) && !rating.starts_with('+');
        (ends && is_rating && name.contains(char::is_alphanumeric)).then_some((name, rest))
    })
}

/// `Female dwarf rogue 1`.
pub fn is_race_line(line: &str) -> bool {
    let line = line.lines().next().unwrap_or_default().trim_end_matches([';', ' ']);
    let before_notes = line.rsplit_once(" (").filter(|_| line.ends_with(')'));
    let last = before_notes.map_or(line, |(before, _)| before).rsplit(' ').next();
    line.starts_with("Male ")
        || line.starts_with("Female ")
        || line.split(' ').count() >= 3 && last.is_some_and(|level| level.parse::<u8>().is_ok())
}

/// Whether a line could be a name: short, and neither a sentence nor a field.
pub fn is_short(line: &str) -> bool {
    let is_field = label::at(line).is_some_and(|(label, value)| {
        label.is_figure() || value.is_empty() || value.contains(|c: char| c.is_ascii_digit())
    });
    line.split(' ').nth(12).is_none()
        && line.contains(char::is_alphabetic)
        && !line.ends_with(['.', ',', ';', '!', '?'])
        && !is_field
}

/// Whether a line is written as a name is: short, and with capitals.
pub fn is_name(line: &str) -> bool {
    let small =
        line.split(' ').filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase));
    is_short(line)
        && !line.starts_with(char::is_lowercase)
        && !line.contains(';')
        && small.count() <= 1
}

/// `GIANT OF THE MOOR` as `Giant of the Moor`. Any other name stays as it is.
pub fn proper_name(name: &str) -> String {
    if name.contains(char::is_lowercase) {
        return name.to_owned();
    }
    let word = |(index, word): (usize, &str)| {
        let is_numeral = word.len() <= 4 && word.chars().all(|c| "IVX".contains(c));
        if is_numeral || word.contains(|c: char| c.is_ascii_digit()) {
            word.to_owned()
        } else if index > 0 && ["OF", "THE", "AND", "IN"].contains(&word) {
            word.to_lowercase()
        } else {
            word.split_inclusive('-').map(capitalised).collect()
        }
    };
    name.split(' ').enumerate().map(word).join(" ")
}

fn capitalised(word: &str) -> String {
    let first = word.char_indices().find(|(_, c)| c.is_alphabetic());
    let (initial, rest) = word.split_at(first.map_or(0, |(at, c)| at + c.len_utf8()));
    format!("{initial}{}", rest.to_lowercase())
}
