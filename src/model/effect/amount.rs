//! How much and how long, as the rule tables write it: `1d6 per level max 10`, `1d4 rounds`.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer, de};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::dice::Dice;
use crate::model::words;
use crate::model::{Ability, DamageType, Duration, Slug};

/// A sum of dice, some of which may depend on a level or another figure.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    fixed: Dice,
    terms: Vec<Addend>,
    /// The sum is rolled once and multiplied by this.
    pub times: Option<Factor>,
    /// The most that a roll of it comes to: `1d4 + 1 per 3 levels up to 8`.
    pub ceiling: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Addend {
    /// The figure itself, which may be negative.
    Plain(Measure),
    /// `dice` for every so much of the figure that is `above` a start, `most` times at most.
    Per { dice: Dice, every: u16, measure: Measure, above: u16, most: Option<u16> },
    /// The `attack dice`, a special's `printed dice`, or those of the other creature's attack of this name.
    DiceOf(Slug),
}

words! {
    /// A figure that an amount can depend on.
    pub enum Gauge {
        /// The caster level, or the level of the class feature.
        Level,
        /// What was last dealt or healed.
        Damage,
        /// As `Damage`, but no more than it took to kill the creature.
        Life,
        /// The most that the weapon's dice can show.
        Weapon,
        /// The number that the spell or the special counts.
        Points,
        /// The DC of the spell or the special.
        Dc,
        /// By how much the last check was made.
        Margin,
        /// In rounds: the last time that was rolled, or else how long the condition has lasted.
        Time,
        /// Its hit points now, and at their most.
        Hp, MaxHp,
        /// The best of its Int, Wis and Cha modifiers, which is a caster's own.
        Mind,
        /// Its AC without Dex and dodge.
        FlatFooted,
        AttackBonus,
        /// The critical multiplier of the attack.
        Multiplier,
        /// Its ranks in Heal, as far as its total, its Wis and its level show them.
        Ranks,
        /// The highest DC of its poisons and diseases.
        Toxin,
        /// The highest DC of the energy drains that it is under, or else 15.
        DrainDc,
        /// How far it is below 0 hit points.
        Deficit,
        MinutesDead,
        ConScore,
        /// What the modifier would lose, as a negative number, if the score were halved.
        HalvedStr, HalvedDex,
        HitDice, Bab, Cmb,
        /// The ability's modifier.
        Str, Dex, Con, Int, Wis, Cha,
    }
}

/// A figure of the creature's own, or of the other creature's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    pub gauge: Gauge,
    pub of_other: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Number(u16),
    Figure(Measure),
}

/// An amount of damage with its types and what it counts as: `2d6 slashing magic`.
#[derive(Clone, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Harm {
    pub amount: Amount,
    pub types: Vec<DamageType>,
    pub qualities: Vec<Slug>,
}

/// A length of time.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Span {
    /// So many of this unit.
    Of(Amount, Duration),
    /// The duration of the spell or the special, or what is left of the condition that causes it.
    Remainder,
    /// Until it is dismissed, dispelled or cleared.
    Permanent,
}

impl Gauge {
    pub fn ability(self) -> Option<Ability> {
        <&str>::from(self).parse().ok()
    }
}

impl Amount {
    /// The dice to roll, given each figure that it depends on and each attack's dice.
    pub fn dice<E>(
        &self,
        mut figure: impl FnMut(Measure) -> Result<i32, E>,
        dice_of: impl Fn(&Slug) -> Option<Dice>,
    ) -> Result<Dice, E> {
        self.terms.iter().try_fold(self.fixed.clone(), |sum, term| {
            Ok(match term {
                Addend::Plain(measure) => sum.plus(figure(*measure)?),
                Addend::Per { dice, every, measure, above, most } => {
                    let steps = (figure(*measure)? - i32::from(*above)) / i32::from(*every);
                    sum.and(&dice.times(steps.clamp(0, most.map_or(i32::MAX, i32::from))))
                }
                Addend::DiceOf(attack) => sum.and(&dice_of(attack).unwrap_or_default()),
            })
        })
    }

    /// As it is with its dice going on rising for so many more levels.
    #[must_use]
    pub fn with_higher_cap(mut self, levels: u16) -> Self {
        for term in &mut self.terms {
            if let Addend::Per { dice, every, measure, most: Some(most), .. } = term
                && dice.count() > 0
                && measure.gauge == Gauge::Level
            {
                *most = most.saturating_add(levels / *every);
            }
        }
        self
    }

    /// Whether it is a special's `printed dice`, and nothing more.
    pub fn is_printed(&self) -> bool {
        matches!(&self.terms[..], [Addend::DiceOf(name)] if name == "printed")
            && self.fixed == Dice::default()
    }

    /// The first ability whose modifier it adds.
    pub fn ability(&self) -> Option<Ability> {
        self.terms.iter().find_map(|term| match term {
            Addend::Plain(measure) => measure.gauge.ability(),
            _ => None,
        })
    }

    /// Its dice, if it depends on nothing.
    pub fn fixed(&self) -> Option<&Dice> {
        (self.terms.is_empty() && self.times.is_none() && self.ceiling.is_none())
            .then_some(&self.fixed)
    }

    /// Reads an amount off the front of `words`.
    fn read(words: &mut &[&str]) -> Result<Self, String> {
        let mut amount = Self::default();
        loop {
            if let [attack, "dice", rest @ ..] = *words {
                amount.terms.push(Addend::DiceOf(Slug::new(attack)));
                *words = rest;
            } else if let Some(measure) = Measure::read(words) {
                amount.terms.push(Addend::Plain(measure));
            } else {
                let dice = words.split_off_first().ok_or("an amount is missing")?;
                let dice = dice.parse::<Dice>().map_err(|error| error.to_string())?;
                if skip(words, "per") {
                    let every = number(words).unwrap_or(1).max(1);
                    let measure = Measure::needed(words)?;
                    let mut after = |word| skip(words, word).then(|| number(words)).flatten();
                    let (above, most) = (after("above").unwrap_or(0), after("max"));
                    amount.terms.push(Addend::Per { dice, every, measure, above, most });
                } else {
                    amount.fixed = amount.fixed.and(&dice);
                }
            }
            if !skip(words, "+") {
                let factor = |words: &mut &[&str]| {
                    number(words)
                        .map(Factor::Number)
                        .map_or_else(|| Measure::needed(words).map(Factor::Figure), Ok)
                };
                amount.times = skip(words, "times").then(|| factor(words)).transpose()?;
                if skip(words, "up") && skip(words, "to") {
                    amount.ceiling = Some(number(words).ok_or("`up to` needs a number")?);
                }
                return Ok(amount);
            }
        }
    }
}

fn skip(words: &mut &[&str], word: &str) -> bool {
    words.first() == Some(&word) && words.split_off_first().is_some()
}

fn number(words: &mut &[&str]) -> Option<u16> {
    words.first()?.parse().ok().inspect(|_| _ = words.split_off_first())
}

impl Measure {
    fn read(words: &mut &[&str]) -> Option<Self> {
        let mut rest = *words;
        let (of_other, word) = (skip(&mut rest, "other"), rest.split_off_first()?);
        let gauge = word.parse().ok().or((*word == "levels").then_some(Gauge::Level))?;
        *words = rest;
        Some(Self { gauge, of_other })
    }

    fn needed(words: &mut &[&str]) -> Result<Self, String> {
        let all = || <Gauge as strum::VariantNames>::VARIANTS.join(", ");
        Self::read(words).ok_or_else(|| format!("an amount goes by one of {}", all()))
    }
}

impl<T: Into<Dice>> From<T> for Amount {
    fn from(dice: T) -> Self {
        Self { fixed: dice.into(), ..Self::default() }
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = &mut &text.split_whitespace().collect_vec()[..];
        let amount = Self::read(words)?;
        words.first().map_or(Ok(amount), |word| Err(format!("`{word}` has no place in an amount")))
    }
}

impl FromStr for Harm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let words = &mut &text.split_whitespace().collect_vec()[..];
        let amount = Amount::read(words)?;
        if let Some(word) = words.iter().find(|word| !word.starts_with(char::is_alphabetic)) {
            return Err(format!(
                "`{word}` is no type of damage: write dice as 1d6-1, without spaces"
            ));
        }
        let kinds =
            words.iter().map(|word| word.parse::<DamageType>().map_err(|_| Slug::new(word)));
        let (types, qualities) = kinds.partition_result();
        Ok(Self { amount, types, qualities })
    }
}

impl FromStr for Span {
    type Err = String;

    /// The unit may stand anywhere: `1d4 rounds`, `10 minutes per level`.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split_whitespace().collect_vec();
        let unit = words.iter().find_map(|word| Duration::unit(word));
        words.retain(|word| unit.is_none() || Duration::unit(word) != unit);
        match unit {
            Some(unit) => Ok(Self::Of(words.join(" ").parse::<Amount>()?, unit)),
            None if text == "the remainder" => Ok(Self::Remainder),
            None if text == "permanent" => Ok(Self::Permanent),
            // As a command gives it: `2`, `10m`.
            None => text.parse().map(Duration::span).map_err(|_| {
                format!("`{text}` is not a time such as 1d4 rounds or 1 hour per level")
            }),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.of_other { "other " } else { "" }, self.gauge)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.terms.iter().map(|term| match term {
            Addend::Plain(measure) => measure.to_string(),
            Addend::DiceOf(attack) => format!("{attack} dice"),
            Addend::Per { dice, every, measure, above, most } => {
                let step = match (every, measure.gauge) {
                    (1, _) => measure.to_string(),
                    (_, Gauge::Level) => format!("{every} levels"),
                    _ => format!("{every} {measure}"),
                };
                let above = if *above > 0 { format!(" above {above}") } else { String::new() };
                format!(
                    "{dice} per {step}{above}{}",
                    most.map(|it| format!(" max {it}")).unwrap_or_default()
                )
            }
        });
        let fixed = Some(&self.fixed).filter(|it| self.terms.is_empty() || **it != Dice::default());
        write!(f, "{}", fixed.map(Dice::to_string).into_iter().chain(terms).format(" + "))?;
        match self.times {
            None => Ok(()),
            Some(Factor::Number(number)) => write!(f, " times {number}"),
            Some(Factor::Figure(measure)) => write!(f, " times {measure}"),
        }?;
        self.ceiling.map_or(Ok(()), |most| write!(f, " up to {most}"))
    }
}

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            self.types.iter().map(|&it| it.into()).chain(self.qualities.iter().map(|it| &**it));
        write!(f, "{}", self.amount)?;
        words.into_iter().try_for_each(|word: &str| write!(f, " {word}"))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (amount, unit) = match self {
            Self::Of(amount, unit) => (amount, unit),
            Self::Remainder => return f.write_str("the remainder"),
            Self::Permanent => return f.write_str("permanent"),
        };
        let amount = amount.to_string();
        let (first, rest) = amount.split_at(amount.find(" per ").unwrap_or(amount.len()));
        let plural = if first == "1" { "" } else { "s" };
        write!(f, "{first} {}{plural}{rest}", unit.unit_name())
    }
}

/// A bare number needs no quotes.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.fixed().filter(|dice| dice.count() == 0) {
            Some(dice) => serializer.serialize_i32(dice.bonus()),
            None => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_untagged::UntaggedEnumVisitor::new()
            .i64(|number| number.to_string().parse().map_err(de::Error::custom))
            .string(|text| text.parse().map_err(de::Error::custom))
            .deserialize(deserializer)
    }
}
