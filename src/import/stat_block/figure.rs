//! Numbers as stat blocks print them: `+5`, `1,600`, `—`, `1/2`, `3d8+2d6+9`.

use winnow::ascii::{Caseless, alpha1, digit0, digit1, multispace0};
use winnow::combinator::{alt, not, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::BlockFigure;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::import::text::{clip, excerpt};
use crate::model::Challenge;

#[derive(Clone, Copy)]
enum PrintedFigure {
    Whole(i64),
    Fractional,
    /// A dash: the creature has no such figure.
    Lacking,
}

fn printed(input: &mut &str) -> ModalResult<PrintedFigure> {
    let signs = repeat(0..=2, terminated(one_of(['+', '-', '—']), opt(one_of([' ', '\n']))));
    let group = (',', take_while(3, '0'..='9'), not(digit1));
    let digits = (digit1, repeat::<_, _, (), _, _>(0..=3, group)).take();
    let fraction = opt(preceded(one_of(['.', ',']), digit1));
    // A word may run on, but these make it dice, a mistyped digit or an ordinal. The capitals
    // stand for mythic, touch and flat-footed.
    let letter = alpha1.verify(|word: &str| {
        word.len() == 1 && !["M", "T", "F"].contains(&word)
            || ["st", "nd", "rd", "th"].contains(&word)
    });
    let number = (signs, digits, fraction, not(letter)).map(
        |(signs, digits, fraction, ()): (String, &str, Option<&str>, ())| {
            if fraction.is_some_and(|digits| digits.contains(|digit| digit != '0')) {
                return PrintedFigure::Fractional;
            }
            let size = digits.replace(',', "").parse().unwrap_or(i64::MAX);
            PrintedFigure::Whole(if signs.contains(['-', '—']) { -size } else { size })
        },
    );
    let none = alt((take_while(1..=3, ['-', '—', 'Ø']), Caseless("none"), Caseless("n/a")));
    let lacking = (none, not(one_of(char::is_alphanumeric))).value(PrintedFigure::Lacking);
    alt((number, lacking)).parse_next(input)
}

/// Whether the text begins with a number, or with the dash that stands for none.
pub fn begins(text: &str) -> bool {
    printed.parse_peek(clip(text, 64)).is_ok()
}

/// Whether a spreadsheet's cell is a figure, with at most a remark after it: not `5-` or `1 200`.
pub fn fills_cell(cell: &str) -> bool {
    printed.parse_peek(cell).is_ok_and(|(rest, _)| {
        !rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "-+.%'".contains(c))
    })
}

pub fn is_signed(text: &str) -> bool {
    text.strip_prefix(['+', '-']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The number that the text begins with, if any, and the text after it.
pub fn leading(text: &str) -> Option<(i32, &str)> {
    match printed.parse_peek(text) {
        Ok((rest, PrintedFigure::Whole(number))) => Some((in_range(number)?, rest)),
        _ => None,
    }
}

fn in_range(number: i64) -> Option<i32> {
    (number.abs() <= LARGEST_FIGURE.into()).then_some(number as i32)
}

/// A field's figure, and what follows it.
pub fn with_note(text: &str) -> Result<BlockFigure, String> {
    let quoted = || excerpt(text.split([' ', ';']).next().unwrap_or(text).trim_end_matches(','));
    let (value, rest) = match printed.parse_peek(text) {
        Ok((rest, PrintedFigure::Lacking)) => (None, rest),
        Ok((rest, PrintedFigure::Whole(number))) if in_range(number).is_some() => {
            (in_range(number), rest)
        }
        Ok((_, PrintedFigure::Whole(_))) => {
            return Err(format!("`{}` is beyond the limit of {LARGEST_FIGURE}", quoted()));
        }
        _ => return Err(format!("`{}` is not a whole number", quoted())),
    };
    Ok(BlockFigure { value, note: rest.trim_start_matches([' ', ',', '.']).trim_end().to_owned() })
}

/// The second of a pair such as `20/26`: Hero Lab's score with magic, or the most hit points.
pub fn latter_with_note(text: &str) -> Result<BlockFigure, String> {
    let rest = leading(text).map(|(_, rest)| rest.trim_start());
    let latter = rest.and_then(|rest| rest.strip_prefix('/').or(rest.strip_prefix("of ")));
    let is_latter = |latter: &&str| begins(latter) && !latter.starts_with('+');
    with_note(latter.map(str::trim_start).filter(is_latter).unwrap_or(text))
}

/// Experience outgrows the limit on other figures from CR 24.
pub fn experience(text: &str) -> Option<i32> {
    match printed.parse_peek(text) {
        Ok((_, PrintedFigure::Whole(points @ 0..))) if fills_cell(clip(text, 16)) => {
            points.try_into().ok()
        }
        _ => None,
    }
}

/// `5`, `1/3`, or what a spreadsheet makes of that: `0.33`, `3-Jan`.
pub fn challenge(text: &str) -> Option<Challenge> {
    printed_challenge(text).or_else(|| challenge_in_date(text))
}

/// The day and the month are the 1 and the 2 of `1/2`, in whichever order the spreadsheet took them.
fn challenge_in_date(text: &str) -> Option<Challenge> {
    const MONTHS: [&str; 8] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug"];
    let date = clip(text, 32).to_lowercase();
    let parts = date.split(['-', '/', '.', ' ', ',']).filter(|it| !it.is_empty()).take(3);
    let numbers = parts.filter_map(|part| match part.parse::<usize>() {
        Ok(number) => (number <= 12).then_some(number),
        Err(_) => Some(MONTHS.iter().position(|month| part.starts_with(month))? + 1),
    });
    let numbers: Vec<usize> = numbers.collect();
    match numbers[..] {
        [1, under, ..] | [under, 1, ..] if [2, 3, 4, 6, 8].contains(&under) => {
            format!("1/{under}").parse().ok()
        }
        _ => None,
    }
}

fn printed_challenge(text: &str) -> Option<Challenge> {
    let rating = (digit1::<_, ()>, opt((one_of(['/', '.', ',']), digit1))).take();
    let date = (one_of(['-', '/', '.']), alt((digit1, alpha1.verify(|word: &str| word != "MR"))));
    let (_, rating) = terminated(rating, not(alt((date.void(), one_of(['e', 'E']).void()))))
        .parse_peek(text)
        .ok()?;
    rating.parse().ok().or_else(|| {
        let decimal: f64 = rating.replace(',', ".").parse().ok()?;
        let exact = match decimal {
            0.1..=0.5 => format!("1/{}", decimal.recip().round()),
            _ => decimal.to_string(),
        };
        exact.parse().ok()
    })
}

/// The rating that is worth this much experience.
pub fn challenge_worth(points: i32) -> Option<Challenge> {
    crate::rules::combat::experience::ratings()
        .find(|&(_, worth)| worth == points)
        .map(|(rating, _)| rating)
}

/// The first dice in the text, with all that is added to them.
pub fn first_dice(text: &str) -> Option<Dice> {
    let pool = || (digit0::<_, ()>, one_of(['d', 'D']), digit1).void();
    let sign = (multispace0, alt(("+", "-", "plus")), multispace0);
    let mut dice =
        (pool(), repeat::<_, _, (), _, _>(0.., (sign, alt((pool(), digit1.void()))))).take();
    let text = clip(text, 200);
    let mut starts =
        std::iter::once(0).chain(text.match_indices([' ', '(', ';']).map(|(at, _)| at + 1));
    let (_, dice) = starts.find_map(|start| dice.parse_peek(&text[start..]).ok())?;
    dice.replace("plus", "+").parse().ok()
}

/// The number just before a word: the 6 of `6 HD`, or of `+6 armor`.
pub fn before(text: &str, word: &str) -> Option<i32> {
    let text = clip(text, 200).to_lowercase();
    text.match_indices(word).find_map(|(at, _)| {
        let printed = text[..at].trim_end().rsplit([' ', '(', ';']).next()?;
        leading(printed).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number)
    })
}
