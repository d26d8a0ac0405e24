//! Reads `23 11s` and `8d6 fire ref15`: amounts, and the first letters of words.

use strum::VariantNames;

use super::prompt::Parsed;
use crate::command::{self, Call, Verb, call};
use crate::dice::Dice;
use crate::model::{Ability, Creature, DamageType, Ruleset};
use crate::rules::combat::materials;
use crate::rules::engine::catalog::Definition;

/// A word that a prompt knows, and what it does to the call.
pub type Keyword = (String, Meaning);

pub enum Meaning {
    Flag(&'static str),
    /// An option and its value.
    Value(&'static str, String),
    /// A damage type. After a total and its damage, `4 fire` is more damage, of that type.
    Type(&'static str),
    /// `holy` or the like: a material, whose own damage may stand before it as a type's does.
    Aligned(&'static str),
    /// A save, whose DC is the number after it.
    Save(&'static str),
    /// The number after it is this option's value, or else this one is.
    Number(&'static str, Option<i32>),
    /// A bleed or an ability, with its amount on either side.
    Rider(&'static str),
    /// Another verb, which takes the same words.
    Verb(&'static Verb),
}

fn keywords(
    names: impl IntoIterator<Item = &'static str>,
    meaning: fn(&'static str) -> Meaning,
) -> impl Iterator<Item = Keyword> {
    names.into_iter().map(move |name| (name.to_owned(), meaning(name)))
}

pub fn flags(names: impl IntoIterator<Item = &'static str>) -> impl Iterator<Item = Keyword> {
    keywords(names, Meaning::Flag)
}

/// The three physical ones come first.
pub fn damage_types() -> impl Iterator<Item = Keyword> {
    keywords(DamageType::VARIANTS.iter().copied(), Meaning::Type)
}

pub fn materials() -> impl Iterator<Item = Keyword> {
    keywords(call!("damage").verb.choices("material"), |it| Meaning::Value("material", it.into()))
        .chain(keywords(materials::aligned(), Meaning::Aligned))
}

/// What a player's hit may do besides its damage.
pub fn riders() -> impl Iterator<Item = Keyword> {
    keywords(["bleed"].into_iter().chain(Ability::VARIANTS.iter().copied()), Meaning::Rider)
}

/// What bonuses and immunities may depend on: `fear`, `poison`.
pub fn tags() -> impl Iterator<Item = Keyword> {
    keywords(call!("save").verb.choices("tags"), |it| Meaning::Value("tags", it.into()))
}

/// The forms that a spell or a maneuver can take.
pub fn forms(rules: &Definition) -> impl Iterator<Item = Keyword> {
    rules.choices.iter().map(|it| (it.to_string(), Meaning::Value("choice", it.to_string())))
}

/// A word that a number follows, as in `dc15`.
pub fn number(option: &'static str) -> Keyword {
    (option.into(), Meaning::Number(option, None))
}

/// What these rules' criticals ask about a weapon, such as that it is a firearm.
pub fn weapon_kinds(rules: &Ruleset) -> impl Iterator<Item = Keyword> + use<> {
    keywords(rules.criticals().weapon_kinds().iter().copied(), |it| {
        Meaning::Value("material", it.into())
    })
}

pub fn saves(rules: &Ruleset) -> impl Iterator<Item = Keyword> + use<> {
    keywords(rules.attack_roll().saves().iter().map(|it| it.0), Meaning::Save)
}

/// A wounded part, by its whole name or its last word.
pub fn wounds(creature: &Creature) -> impl Iterator<Item = Keyword> {
    creature.status.wounds.iter().flat_map(|wound| {
        let names = [&*wound.part, wound.part.rsplit('-').next().unwrap_or_default()];
        names.map(|name| (name.to_owned(), Meaning::Value("wound", wound.part.to_string())))
    })
}

/// Gives `call` what the text says, and returns it with the amounts. A few letters mean the first
/// word of `vocabulary` that they begin, and any `option=value` is as in a command.
pub fn read(
    call: Call,
    text: &str,
    vocabulary: impl IntoIterator<Item = Keyword>,
) -> Parsed<(Call, Vec<&str>)> {
    let (mut call, mut amounts) = (call.with_options_in(text)?, Vec::new());
    let vocabulary = Vec::from_iter(vocabulary);
    let mut pieces = command::bare_words(text).flat_map(pieces).peekable();
    while let Some((piece, is_amount)) = pieces.next() {
        if is_amount {
            amounts.push(piece);
            continue;
        }
        let begun = |typed: &str| vocabulary.iter().find(|(name, _)| name.starts_with(typed));
        let typed = piece.to_lowercase();
        // `cold iron` is one word, though `cold` is another.
        let longer =
            pieces.peek().and_then(|it| begun(&format!("{typed}-{}", it.0.to_lowercase())));
        let word = longer
            .inspect(|_| _ = pieces.next())
            .or_else(|| vocabulary.iter().find(|it| it.0 == typed))
            .or_else(|| begun(&typed));
        let (name, meaning) = word.ok_or_else(|| format!("`{piece}` means nothing here"))?;
        call = match *meaning {
            Meaning::Flag(flag) => call.with_flags([flag]),
            Meaning::Value(option, ref value) => call.with(option, value),
            Meaning::Type(name) | Meaning::Aligned(name) if amounts.len() > 2 => {
                call.with("plus", format!("{}:{name}", amounts.remove(2).trim_start_matches('+')))
            }
            Meaning::Type(name) => call.with("type", name),
            Meaning::Aligned(name) => call.with("material", name),
            Meaning::Save(save) => {
                call.with("save", save).with_each("dc", pieces.next_if(|it| it.1).map(|it| it.0))
            }
            Meaning::Number(option, usual) => {
                let typed = pieces.next_if(|it| it.1).map(|it| it.0.to_owned());
                let number = typed.or(usual.map(|it| it.to_string()));
                call.with(option, number.ok_or_else(|| format!("type a number after `{name}`"))?)
            }
            Meaning::Rider(word) => {
                // A player says `4 bleed` as readily as `bleed 4`.
                let after = pieces.next_if(|it| it.1).map(|it| it.0);
                let amount = after.or_else(|| (amounts.len() > 2).then(|| amounts.pop())?);
                call.with(
                    "rider",
                    format!(
                        "{}:{word}",
                        amount.ok_or_else(|| format!("type a number after `{name}`"))?
                    ),
                )
            }
            Meaning::Verb(verb) => call.with_verb(verb),
        };
    }
    Ok((call, amounts))
}

/// `8d6fire` as `8d6`, which is an amount, and `fire`, which is not.
fn pieces(mut word: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let piece = Some(word).filter(|it| !it.is_empty()).map(first_piece)?;
        word = &word[piece.0.len()..];
        Some(piece)
    })
}

/// The longest start of `text` that is dice or a number, or else its first word.
fn first_piece(text: &str) -> (&str, bool) {
    let end =
        text.find(|c: char| !c.is_ascii_digit() && !"dD+-%".contains(c)).unwrap_or(text.len());
    let notation = text[..end].trim_end_matches(['d', 'D', '+', '-']);
    // An amount that is too large is still an amount, for the command to refuse with its reason.
    if !matches!(notation.parse::<Dice>(), Err(crate::dice::DiceError::Notation(_))) {
        return (notation, true);
    }
    let ends = |&(at, c): &(usize, char)| at > 0 && (c.is_ascii_digit() || c == '+');
    (&text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)], false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_amounts_and_the_first_letters_of_words() {
        let read = |call, text| {
            let read = read(
                call,
                text,
                damage_types().chain(materials()).chain(saves(&Ruleset::default())),
            );
            read.map_or_else(|error| error, |(call, amounts)| format!("{amounts:?} {call}"))
        };
        for (text, wanted) in [
            ("8d6+2f r15", r#"["8d6+2"] damage type=fire save=reflex dc=15"#),
            ("d6 so w 12 @save=3", r#"["d6"] damage type=sonic save=will dc=12 @save=3"#),
            ("9p sil m", r#"["9"] damage type=piercing material=silver,magic"#),
            ("9p cold iron", r#"["9"] damage type=piercing material=cold-iron"#),
            ("7z", "`z` means nothing here"),
        ] {
            assert_eq!(read(call!("damage"), text), wanted);
        }
        let hit = read(call!("hit"), "23 9s 4 fire +1d6cold");
        assert_eq!(hit, r#"["23", "9"] hit type=slashing plus=4:fire,1d6:cold"#);
    }
}
