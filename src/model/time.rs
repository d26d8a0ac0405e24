//! The one game clock: rounds, minutes and weeks are all seconds on it.

use std::fmt;
use std::ops::{Add, Rem, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{PlaceId, Span, is_default};

/// Seconds since the campaign began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Clock(pub u64);

/// A length of game time, written `3` (rounds), `10m`, `8h`, `3d`, `2w` or `1d12h`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    SerializeDisplay,
    DeserializeFromStr,
)]
pub struct Duration(pub u64);

/// When something timed is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moment {
    pub clock: Clock,
    /// It is due just before this place in that round's order, or else as the round begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub place: Option<PlaceId>,
}

impl Duration {
    pub const ROUND: Self = Self(6);
    pub const MINUTE: Self = Self(60);
    pub const HOUR: Self = Self(3_600);
    pub const DAY: Self = Self(86_400);
    pub const WEEK: Self = Self(7 * Self::DAY.0);
    pub const MONTH: Self = Self(30 * Self::DAY.0);
    const YEAR: Self = Self(365 * Self::DAY.0);
    /// A hundred years, leap days included.
    pub const LONGEST: Self = Self(36_525 * Self::DAY.0);

    const SPELLINGS: [(Self, &[&str]); 7] = [
        (Self::ROUND, &["r", "rd", "rds", "round", "rounds"]),
        (Self::MINUTE, &["m", "min", "mins", "minute", "minutes"]),
        (Self::HOUR, &["h", "hr", "hrs", "hour", "hours"]),
        (Self::DAY, &["d", "day", "days"]),
        (Self::WEEK, &["w", "wk", "wks", "week", "weeks"]),
        (Self::MONTH, &["mo", "month", "months"]),
        (Self::YEAR, &["y", "yr", "yrs", "year", "years"]),
    ];

    /// Those in which a time is written.
    const UNITS: [(Self, char, &str); 5] = [
        (Self::WEEK, 'w', "week"),
        (Self::DAY, 'd', "day"),
        (Self::HOUR, 'h', "hour"),
        (Self::MINUTE, 'm', "minute"),
        (Self::ROUND, 'r', "round"),
    ];

    #[must_use]
    pub const fn times(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }

    /// A rolled number of this unit: at least one, and no longer than any time can be.
    #[must_use]
    pub fn several(self, count: i32) -> Self {
        self.times(count.max(1).unsigned_abs().into()).min(Self::LONGEST)
    }

    /// How many of `unit` it takes to cover this time.
    pub fn covering(self, unit: Self) -> u64 {
        self.0.div_ceil(unit.0)
    }

    /// How many whole `unit`s fit in this time.
    pub fn whole(self, unit: Self) -> u64 {
        self.0 / unit.0
    }

    /// From this time to the next multiple of `period` after it.
    #[must_use]
    pub fn until_next(self, period: Self) -> Self {
        Self(period.0 - self.0 % period.0)
    }

    /// The unit that this word is the whole name of, in the singular or the plural.
    pub fn unit(word: &str) -> Option<Self> {
        let word = word.strip_suffix('s').unwrap_or(word);
        Self::UNITS.iter().find(|it| it.2 == word).map(|it| it.0)
    }

    pub fn unit_name(self) -> &'static str {
        self.measured().2
    }

    /// In the largest unit that measures it exactly.
    fn measured(self) -> (u64, char, &'static str) {
        let exact = |(unit, ..): &&(Self, char, &str)| self.0 > 0 && self.0.is_multiple_of(unit.0);
        let &(unit, letter, word) = Self::UNITS.iter().find(exact).unwrap_or(&Self::UNITS[4]);
        (self.covering(unit), letter, word)
    }

    /// As an effect states it.
    pub fn span(self) -> Span {
        let (count, _, word) = self.measured();
        Span::Of(i32::try_from(count).unwrap_or(i32::MAX).into(), Self::unit(word).unwrap_or(self))
    }

    /// As it reads in a sentence: `3 weeks`.
    pub fn spoken(self) -> String {
        let (count, _, word) = self.measured();
        format!("{count} {word}{}", if count == 1 { "" } else { "s" })
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, letter, _) = self.measured();
        write!(f, "{count}{letter}")
    }
}

impl FromStr for Duration {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text, Self::ROUND)
    }
}

impl Duration {
    /// Reads a time under rules whose round is this long.
    pub fn read(text: &str, round: Self) -> Result<Self, String> {
        let mistake = || format!("`{text}` is not a time such as 3 (rounds), 10m, 8h, 3d or 2w");
        let lower = text.trim().to_lowercase();
        let (mut rest, mut total) = (lower.as_str(), 0_u64);
        while !rest.is_empty() {
            let (digits, tail) = split_while(rest, |c| c.is_ascii_digit());
            let (word, tail) = split_while(tail.trim_start(), char::is_alphabetic);
            let spelled = Self::SPELLINGS.iter().find(|(_, words)| words.contains(&word));
            // A bare number is rounds only when it stands alone: `1h30` could mean minutes.
            let unit = spelled.map(|it| it.0).or((digits == lower).then_some(Self::ROUND));
            let unit = unit.filter(|_| !digits.is_empty()).ok_or_else(mistake)?;
            let unit = if unit == Self::ROUND { round } else { unit };
            total = total.saturating_add(unit.times(digits.parse().unwrap_or(u64::MAX)).0);
            rest = tail.trim_start();
        }
        match Self(total) {
            Self(0) => Err(mistake()),
            time if time > Self::LONGEST => Err(format!("`{text}` is over the limit of 100 years")),
            time => Ok(time),
        }
    }
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

impl Add for Duration {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self(self.0.saturating_add(more.0))
    }
}

impl Rem for Duration {
    type Output = Self;

    fn rem(self, period: Self) -> Self {
        Self(self.0 % period.0)
    }
}

impl Add<Duration> for Clock {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0.saturating_add(time.0))
    }
}

/// The time from the right-hand clock until the left-hand one, or none if that has passed.
impl Sub for Clock {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration(self.0.saturating_sub(earlier.0))
    }
}

impl Clock {
    /// The day of the campaign, counted from 1.
    pub fn day(self) -> u64 {
        self.0 / Duration::DAY.0 + 1
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Day {}, {:02}:{:02}", self.day(), self.0 / 3_600 % 24, self.0 / 60 % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_rounds_and_times() {
        for (text, seconds) in [("3", 18), ("10M", 600), ("1d12h", 129_600), ("2 weeks", 1_209_600)]
        {
            assert_eq!(text.parse(), Ok(Duration(seconds)), "{text}");
        }
        for (text, same) in
            [("2years", "730d"), ("1 month", "30d"), ("1mo", "30d"), ("1 h 5 mins", "65m")]
        {
            assert_eq!(text.parse::<Duration>().unwrap(), same.parse().unwrap(), "{text}");
        }
        for text in ["30ss", "5ms", "1 2", "0h30", "1 2h"] {
            assert!(text.parse::<Duration>().is_err(), "{text}");
        }
        for text in
            ["", "0", "-1", "h", "1h30", "3x", "1.5h", "30s", "101y", "99999999999999999999w"]
        {
            assert!(text.parse::<Duration>().is_err(), "{text}");
        }
    }
}
