//! A creature's alignment, size and type.

use strum::VariantArray;

use crate::import::text::clip;
use crate::model::{Size, Slug};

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CreatureKind {
    /// `CE`, or words such as `Any alignment`.
    pub alignment: Option<String>,
    pub size: Option<Size>,
    pub creature_type: Option<Slug>,
    pub subtypes: Vec<Slug>,
}

pub struct KindLine {
    pub kind: CreatureKind,
    /// Nothing else is on the line, as there would be in a sentence.
    pub whole: bool,
}

/// The kind that the text begins with.
pub fn at(text: &str) -> Option<KindLine> {
    let text = clip(text, 300);
    let first = text.split([' ', '\n']).next()?;
    if !is_alignment(first) && first.parse::<Size>().is_err() && type_at(text).is_none() {
        return None;
    }
    let mut rest = text;
    while let Some((_, after)) = rest.split_once(' ').filter(|(word, _)| is_alignment(word)) {
        rest = after;
    }
    let aligned = rest.len() < text.len();
    let alignment = aligned.then(|| alignment(text[..text.len() - rest.len()].trim()));
    let (word, after) = rest.split_once([' ', '\n']).unwrap_or((rest, ""));
    let size = word.trim_end_matches("-size").trim_end_matches("-Size").parse().ok();
    let rest = if size.is_some() { after } else { rest };

    let (creature_type, rest) = match type_at(rest) {
        Some(name) => (Some(Slug::new(name)), rest[name.len()..].trim_start_matches(' ')),
        None if aligned && size.is_some() => (None, rest),
        None => return None,
    };
    let listed = rest.trim_start().strip_prefix('(').map(|list| list.split(')').next());
    let subtypes = subtypes(listed.flatten().unwrap_or_default()).collect();
    let ends = rest.is_empty() || rest.starts_with(['\n', '(']);
    let whole = size.is_some() && (ends || aligned && first.len() <= 2 || is_race_line(rest));
    Some(KindLine { kind: CreatureKind { alignment, size, creature_type, subtypes }, whole })
}

fn type_at(text: &str) -> Option<&'static str> {
    TYPES.into_iter().find(|name| {
        text.split_at_checked(name.len()).is_some_and(|(word, rest)| {
            let is_same = |(a, b): (u8, u8)| a.eq_ignore_ascii_case(&b) || (a, b) == (b'\n', b' ');
            word.bytes().zip(name.bytes()).all(is_same) && !rest.starts_with(char::is_alphabetic)
        })
    })
}

pub fn is_alignment(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', ',']);
    let axes = matches!(word.as_bytes(), [b'L' | b'N' | b'C' | b'T', b'G' | b'N' | b'E'] | b"N");
    let spelled = ["lawful", "chaotic", "neutral", "true", "good", "evil", "any", "alignment"];
    let hedges = ["always", "usually", "often"];
    axes || spelled.iter().chain(&hedges).any(|known| word.eq_ignore_ascii_case(known))
}

/// The kind in the lines above a block's figures: on a line of its own if possible.
pub fn find(head: &str) -> Option<CreatureKind> {
    let head = clip(head, 4_000);
    let after = |mark| head.match_indices(mark).map(|(start, _)| &head[start + 1..]);
    let lines = || std::iter::once(head).chain(after('\n')).filter_map(at);
    let inside = || after(' ').filter_map(at).find(|line| line.kind.size.is_some());
    let line = lines().find(|line| line.whole).or_else(inside).or_else(|| lines().next_back());
    line.map(|line| line.kind)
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

impl CreatureKind {
    /// Takes what it can from `humanoid (elf)`, `Large dragon` or `Half-Orc / Humanoid`.
    pub(in crate::import) fn read_type(&mut self, printed: &str) {
        let mut found = printed.split(['/', ',', ';']).filter_map(|it| at(it.trim()));
        if let Some(KindLine { kind, .. }) = at(printed).or_else(|| found.next()) {
            self.size = kind.size.or(self.size);
            self.creature_type = kind.creature_type;
            self.subtypes.extend(kind.subtypes);
        }
    }
}

pub fn subtypes(list: &str) -> impl Iterator<Item = Slug> {
    list.split([',', ';']).map(Slug::new).filter(|subtype| !subtype.is_empty())
}

/// From its first word, or its initial.
pub fn size(printed: &str) -> Option<Size> {
    let word = printed.split(|c: char| !c.is_alphabetic()).next()?.to_lowercase();
    let is_named = |size: &Size| !word.is_empty() && <&str>::from(*size).starts_with(&word);
    Size::VARIANTS.iter().copied().find(is_named)
}

/// `Lawful Good` as `LG`. What is not one of the nine stays as it is.
pub fn alignment(printed: &str) -> String {
    let words = Slug::new(printed);
    let initials = words.split('-').map(|word| match word {
        "lawful" => Some("L"),
        "chaotic" => Some("C"),
        "good" => Some("G"),
        "evil" => Some("E"),
        "neutral" | "tn" => Some("N"),
        "true" => Some(""),
        _ => None,
    });
    initials.collect::<Option<_>>().unwrap_or_else(|| printed.to_owned())
}
