//! Reads `2d6+3`, `d%`, the range `2-8`, the open-ended `3d05` and the like.

use std::str::FromStr;

use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, not, opt, preceded, repeat, separated_pair, terminated};
use winnow::prelude::*;
use winnow::token::one_of;

use super::{Dice, DieKind, LARGEST_FIGURE, MOST_DICE, Pool};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("`{0}` is not a number or dice such as 2d6+3")]
    Notation(String),
    #[error("a die needs at least one side, and a roll at least one die")]
    Empty,
    #[error("a roll can hold at most {MOST_DICE} dice")]
    TooMany,
    #[error("a roll can reach at most {LARGEST_FIGURE}")]
    TooLarge,
}

/// A count of dice with their kind and sides, or a flat number.
type DiceTerm = (i64, Option<(DieKind, i64)>);

/// Saturates, so that an absurd number is refused for its size and not for its spelling.
fn number(input: &mut &str) -> ModalResult<i64> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(i32::MAX).into()).parse_next(input)
}

fn sign(input: &mut &str) -> ModalResult<i64> {
    let minus = one_of(['-', '–', '−']).value(-1);
    delimited(space0, alt(('+'.value(1), minus)), space0).parse_next(input)
}

fn term(input: &mut &str) -> ModalResult<DiceTerm> {
    let open = preceded('0', number).map(|top| (DieKind::Open, top));
    let plain = alt((number, '%'.value(100))).map(|sides| (DieKind::Plain, sides));
    let sides = preceded(one_of(['d', 'D']), alt((open, plain)));
    let dice = (opt(number), sides).map(|(count, sides)| (count.unwrap_or(1), Some(sides)));
    alt((dice, number.map(|flat| (flat, None)))).parse_next(input)
}

/// `2-8`, as older books give damage. Nobody subtracts a number from a smaller one.
fn range(input: &mut &str) -> ModalResult<Vec<(i64, DiceTerm)>> {
    let ends =
        terminated(separated_pair(number, one_of(['-', '–']), number), not(one_of(['d', 'D'])));
    let (low, high) = ends.verify(|(low, high)| low < high).parse_next(input)?;
    let span = high - low;
    let usual = [4, 6, 8, 10, 12, 20, 100];
    let plain = usual.into_iter().find(|sides| low * sides == high).map(|sides| (low, sides));
    // Otherwise the fewest dice that span it, with a bonus.
    let spanning = usual.into_iter().chain([3]).filter(|sides| span % (sides - 1) == 0);
    let spanning = spanning.map(|sides| (span / (sides - 1), sides)).filter(|it| it.0 <= low).min();
    let (count, sides) = plain.or(spanning).unwrap_or((1, span + 1));
    let bonus = low - count;
    Ok(vec![(1, (count, Some((DieKind::Plain, sides)))), (bonus.signum(), (bonus.abs(), None))])
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let first = (opt(sign).map(|sign| sign.unwrap_or(1)), term).map(|it| vec![it]);
        let (first, rest): (_, Vec<_>) = (alt((range, first)), repeat(0.., (sign, term)))
            .parse(text.trim())
            .map_err(|_| DiceError::Notation(text.to_owned()))?;

        let (mut dice, mut thrown, mut reach) = (Self::default(), 0, 0);
        for (sign, (count, sides)) in first.into_iter().chain(rest) {
            thrown += sides.map_or(0, |_| count);
            reach += count * sides.map_or(1, |(_, sides)| sides);
            if thrown > MOST_DICE.into() {
                return Err(DiceError::TooMany);
            }
            if reach > LARGEST_FIGURE.into() {
                return Err(DiceError::TooLarge);
            }
            let count = (sign * count) as i32;
            match sides {
                None => dice.bonus += count,
                Some((_, sides)) if sides == 0 || count == 0 => return Err(DiceError::Empty),
                Some((die, sides)) => dice.pools.push(Pool { count, sides: sides as i32, die }),
            }
        }
        Ok(dice)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn reads_dice_as_people_write_them() {
        for (text, shown, min, max) in [
            ("2d6+3", "2d6+3", 5, 15),
            ("D20", "1d20", 1, 20),
            ("d%", "1d100", 1, 100),
            (" 1d8 – 1 ", "1d8-1", 0, 7),
            ("3d8+2d6-1d4+9", "3d8+2d6-1d4+9", 10, 44),
            ("3d05-d09+1", "3d05-1d09+1", -8, 16),
            ("-4", "-4", -4, -4),
            ("1-6", "1d6", 1, 6),
            ("2-8", "2d4", 2, 8),
            ("3-12", "3d4", 3, 12),
            ("5-8", "1d4+4", 5, 8),
            ("2-7", "1d6+1", 2, 7),
            ("3-9", "2d4+1", 3, 9),
            ("2-4", "1d3+1", 2, 4),
            ("1-2", "1d2", 1, 2),
            ("0-3", "1d4-1", 0, 3),
            ("1-8+2", "1d8+2", 3, 10),
            ("9-4", "5", 5, 5),
            ("1-2d4", "-2d4+1", -7, -1),
        ] {
            let dice: Dice = text.parse().unwrap();
            assert_eq!((&*dice.to_string(), dice.min(), dice.max()), (shown, min, max));
        }
    }

    #[test]
    fn refuses_with_the_cause() {
        for (text, error) in [
            ("1d0", DiceError::Empty),
            ("d00", DiceError::Empty),
            ("0d6", DiceError::Empty),
            ("600d6+600d4", DiceError::TooMany),
            ("99999999999999999999", DiceError::TooLarge),
            ("2d600000", DiceError::TooLarge),
            ("2d", DiceError::Notation("2d".into())),
        ] {
            assert_eq!(text.parse::<Dice>(), Err(error));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_is_refused_or_reads_back_from_its_notation(
            text in r"([-+– ]{1,2}[0-9]{0,3}(d(%|[0-9]{1,3}))?){1,4}|(d|[-+%]|[0-9]{1,20}|\PC){0,8}",
        ) {
            if let Ok(dice) = text.parse::<Dice>() {
                prop_assert!(dice.min() <= dice.max());
                prop_assert_eq!(dice.to_string().parse(), Ok(dice));
            }
        }
    }
}
