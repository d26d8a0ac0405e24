//! Reads `23 11s` and `8d6 fire ref15`: amounts, and the first letters of words.

use strum::VariantNames;

use crate::command;
use crate::dice::Dice;
use crate::model::{Creature, DamageType};

/// A word that a prompt knows, and the command text that it stands for.
pub type Keyword = (String, String);

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Shorthand {
    pub amounts: Vec<String>,
    pub words: Vec<String>,
}

pub fn flags<'a>(names: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Keyword> {
    names.into_iter().map(|name| (name.to_owned(), name.to_owned()))
}

fn options<'a>(
    key: &'a str,
    names: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = Keyword> {
    names.into_iter().map(move |name| (name.to_owned(), format!("{key}={name}")))
}

pub fn physical_types() -> impl Iterator<Item = Keyword> {
    options("type", DamageType::VARIANTS[..3].iter().copied())
}

pub fn damage_types() -> impl Iterator<Item = Keyword> {
    options("type", DamageType::VARIANTS.iter().copied())
}

pub fn materials() -> impl Iterator<Item = Keyword> {
    options("material", command::choices("damage", "material"))
}

/// A wounded part, by its whole name or its last word.
pub fn wounds(creature: &Creature) -> impl Iterator<Item = Keyword> {
    creature.status.wounds.iter().flat_map(|wound| {
        let names = [&*wound.part, wound.part.rsplit('-').next().unwrap_or_default()];
        names.map(|name| (name.to_owned(), format!("wound={}", wound.part)))
    })
}

/// The three saves. Each takes the number after it as its DC.
pub fn saves() -> impl Iterator<Item = Keyword> {
    ["reflex", "fortitude", "will"]
        .into_iter()
        .map(|save| (save.to_owned(), format!("save={save} dc=")))
}

/// A few letters mean the first word of `vocabulary` that they begin. Text with `=` in it is
/// already a command's, and passes through.
pub fn read(text: &str, vocabulary: &[Keyword]) -> Result<Shorthand, String> {
    let mut read = Shorthand::default();
    for mut rest in text.split_whitespace() {
        if rest.contains('=') {
            read.push(rest);
            continue;
        }
        while !rest.is_empty() {
            let (piece, is_amount) = first_piece(rest);
            rest = &rest[piece.len()..];
            match read.words.last_mut().filter(|word| word.ends_with('=')) {
                Some(waiting) => waiting.push_str(piece),
                None if is_amount => read.amounts.push(piece.to_owned()),
                None => {
                    let typed = piece.to_lowercase();
                    let word = vocabulary.iter().find(|(name, _)| name.starts_with(&typed));
                    let word = &word.ok_or_else(|| format!("`{piece}` means nothing here"))?.1;
                    // After a total and its damage, `4 fire` is damage of another type.
                    let more = word.strip_prefix("type=").filter(|_| read.amounts.len() > 2);
                    let more = more.map(|kind| {
                        format!("plus={}:{kind}", read.amounts.remove(2).trim_start_matches('+'))
                    });
                    read.push(more.as_ref().unwrap_or(word));
                }
            }
        }
    }
    Ok(read)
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

impl Shorthand {
    /// Two materials, types or further damages make one list.
    fn push(&mut self, word: &str) {
        let listed =
            word.split_once('=').filter(|(key, _)| matches!(*key, "type" | "material" | "plus"));
        let earlier =
            listed.and_then(|(key, _)| self.words.iter().position(|it| it.starts_with(key)));
        match listed.zip(earlier) {
            Some(((_, value), index)) => self.words[index] += &format!(",{value}"),
            None => self.words.push(word.to_owned()),
        }
    }

    pub fn has(&self, start: &str) -> bool {
        self.words.iter().any(|word| word.starts_with(start))
    }

    /// Removes the option with this key, and returns its value.
    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self
            .words
            .iter()
            .position(|word| word.split_once('=').is_some_and(|it| it.0 == key))?;
        Some(self.words.remove(index).split_off(key.len() + 1))
    }

    pub fn after(&self, start: String) -> String {
        self.words.iter().fold(start, |line, word| line + " " + word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_amounts_and_the_first_letters_of_words() {
        let vocabulary: Vec<_> = damage_types().chain(materials()).chain(saves()).collect();
        for (text, amounts, line) in [
            ("7", vec!["7"], ""),
            ("23 11s", vec!["23", "11"], " type=slashing"),
            ("8d6+2f r15", vec!["8d6+2"], " type=fire save=reflex dc=15"),
            ("d6 so w 12 @save=3", vec!["d6"], " type=sonic save=will dc=12 @save=3"),
            ("23 9s 4 fire +1d6cold", vec!["23", "9"], " type=slashing plus=4:fire,1d6:cold"),
            ("9p sil m", vec!["9"], " type=piercing material=silver,magic"),
        ] {
            let read = read(text, &vocabulary).unwrap();
            assert_eq!(
                (read.after(String::new()), read.amounts),
                (line.into(), amounts.into_iter().map(String::from).collect())
            );
        }
        assert_eq!(read("7z", &vocabulary), Err("`z` means nothing here".into()));
    }
}
