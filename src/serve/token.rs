//! The secret part of the players' address.

use std::{fmt, io};

use super::ServeError;
use crate::store::Home;

/// No two look alike, for whoever has to type them on a TV.
const LETTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
/// At five bits a letter, 130 bits.
const LENGTH: usize = 26;

#[derive(Clone)]
pub struct Token(String);

impl Token {
    /// The one that was used last. One that has been cut short or edited is no secret, and is replaced.
    pub fn kept(home: &Home) -> Result<Self, ServeError> {
        let is_whole =
            |it: &String| it.len() == LENGTH && it.bytes().all(|it| LETTERS.contains(&it));
        let kept = home.token()?.map(|it| it.trim().to_owned()).filter(is_whole);
        kept.map_or_else(|| Self::renewed(home), |it| Ok(Self(it)))
    }

    /// A new one, which is kept in place of the old.
    pub fn renewed(home: &Home) -> Result<Self, ServeError> {
        let mut random = [0; LENGTH];
        getrandom::fill(&mut random).map_err(io::Error::other)?;
        let letter = |byte: &u8| char::from(LETTERS[usize::from(*byte) % LETTERS.len()]);
        let token: String = random.iter().map(letter).collect();
        home.set_token(&token)?;
        Ok(Self(token))
    }

    /// Takes as long for a near miss as for any other.
    pub(super) fn is(&self, given: &str) -> bool {
        constant_time_eq::constant_time_eq(self.0.as_bytes(), given.as_bytes())
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
