//! The labels of an entry, long as a monster's table has them and short as a module has.

use super::BAR;
use crate::model::Ability;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Ac,
    Movement,
    HitDice,
    HitPoints,
    Thac0,
    Attacks,
    Damage,
    SpecialAttacks,
    SpecialDefenses,
    MagicResistance,
    Size,
    Xp,
    Level,
    Saves,
    Score(Ability),
    Name,
    Player,
    /// It only ends the value before it.
    Other(&'static str),
}

/// A spelling comes before any that begins it.
const SPELLINGS: &[(Field, &[&str])] = &[
    (Field::Ac, &["armor class", "armour class", "AC"]),
    (Field::Movement, &["movement rate", "movement", "move", "speed", "MV"]),
    (Field::HitDice, &["hit dice", "hit die", "HD"]),
    (Field::HitPoints, &["hit points", "hp"]),
    (Field::Thac0, &["THAC0", "THACO", "THACØ"]),
    (Field::Attacks, &["no. of attacks", "no of attacks", "number of attacks", "# of attacks"]),
    (Field::Attacks, &["#attacks", "#att", "#AT", "# AT"]),
    (Field::Damage, &["damage/attacks", "damage/attack", "damage / attack", "damage per attack"]),
    (Field::Damage, &["damage", "Dmg", "dam", "D"]),
    (Field::SpecialAttacks, &["special attacks", "special attack", "SA"]),
    (Field::SpecialDefenses, &["special defenses", "special defences", "special defense", "SD"]),
    (Field::MagicResistance, &["magic resistance", "MR"]),
    (Field::Size, &["size", "SZ"]),
    (Field::Xp, &["xp value", "x.p. value", "level/xp value", "XP"]),
    (Field::Level, &["level", "lvl"]),
    (Field::Saves, &["saving throws", "saves"]),
    (Field::Score(Ability::Str), &["strength", "str"]),
    (Field::Score(Ability::Dex), &["dexterity", "dex"]),
    (Field::Score(Ability::Con), &["constitution", "con"]),
    (Field::Score(Ability::Int), &["intelligence", "int"]),
    (Field::Score(Ability::Wis), &["wisdom", "wis"]),
    (Field::Score(Ability::Cha), &["charisma", "cha"]),
    (Field::Name, &["name", "character"]),
    (Field::Player, &["player"]),
    (Field::Other("climate"), &["climate/terrain", "climate / terrain"]),
    (Field::Other("frequency"), &["frequency"]),
    (Field::Other("organization"), &["organization", "organisation"]),
    (Field::Other("cycle"), &["activity cycle", "active time"]),
    (Field::Other("diet"), &["diet"]),
    (Field::Other("treasure"), &["treasure type", "treasure"]),
    (Field::Other("alignment"), &["alignment", "AL"]),
    (Field::Other("appearing"), &["no. appearing", "number appearing"]),
    (Field::Other("morale"), &["morale", "ML"]),
    (Field::Other("weaknesses"), &["special weaknesses", "SW"]),
    (Field::Other("class"), &["class"]),
    (Field::Other("race"), &["race"]),
];

impl Field {
    /// No later edition has it.
    pub fn is_telling(self) -> bool {
        matches!(self, Self::Thac0 | Self::Attacks)
    }

    fn is_number(self) -> bool {
        use Field::*;
        matches!(self, Ac | HitDice | HitPoints | Thac0 | Attacks | Xp | Level | Saves)
    }
}

/// A label in a text, from its first letter to the start of its value.
#[derive(Clone, Copy)]
pub struct Label {
    pub field: Field,
    pub start: usize,
    pub value: usize,
}

pub fn all(text: &str) -> impl Iterator<Item = Label> {
    let mut free = 0;
    let starts = text.bytes().enumerate().filter(|&(at, byte)| {
        let is_joined = at > 0 && text.as_bytes()[at - 1].is_ascii_alphanumeric();
        (byte.is_ascii_alphabetic() || byte == b'#') && !is_joined
    });
    starts.filter_map(move |(start, _)| {
        let label = (start >= free).then(|| at(text, start))??;
        free = label.value;
        Some(label)
    })
}

fn at(text: &str, start: usize) -> Option<Label> {
    let (before, rest) = text.split_at(start);
    let mut spellings =
        SPELLINGS.iter().flat_map(|(field, all)| all.iter().map(move |&it| (*field, it)));
    let (field, spelling) = spellings.find(|(_, spelling)| {
        rest.split_at_checked(spelling.len()).is_some_and(|(word, after)| {
            word.eq_ignore_ascii_case(spelling) && !after.starts_with(char::is_alphabetic)
        })
    })?;
    let after = rest[spelling.len()..].trim_start_matches(['.', ' ']);
    let has_colon = after.starts_with([':', '=', BAR]);
    let value = after.trim_start_matches([':', '=', ' ']);
    let value = value.strip_prefix(BAR).unwrap_or(value).trim_start();

    let before = before.trim_end_matches(' ');
    let is_listed = before.trim_end().ends_with(';');
    let is_first = before.is_empty() || before.ends_with(['\n', '(', ':', ',', '.', '—', BAR]);
    let is_abbreviation = rest.starts_with(spelling) && !spelling.starts_with(char::is_lowercase);
    let has_figure = value.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
    let is_label = match spelling {
        // `D 12` is a Dexterity, and `Sw 15` a swimming rate.
        "D" => is_listed && (value.starts_with("by ") || is_roll(value)),
        "SW" => is_listed && !has_figure,
        _ if has_colon => is_listed || is_first || !rest.starts_with(char::is_lowercase),
        _ if has_figure => is_listed || is_first || is_abbreviation || spelling == "hp",
        _ if field.is_number() => is_listed && !value.is_empty(),
        _ if field == Field::Name => false,
        "int" => is_listed || is_first && rest.starts_with('I'),
        _ => {
            is_listed
                || is_first && (is_abbreviation || is_heading(before, &rest[..spelling.len()]))
        }
    };
    is_label.then_some(Label { field, start, value: text.len() - value.len() })
}

fn is_roll(value: &str) -> bool {
    value.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['-', 'd'])
}

/// A table that is copied from a page may lose its colons.
fn is_heading(before: &str, label: &str) -> bool {
    (before.is_empty() || before.ends_with('\n')) && label.starts_with(char::is_uppercase)
}
