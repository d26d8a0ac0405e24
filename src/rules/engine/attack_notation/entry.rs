//! Splits a line of attacks into its entries, and each entry into its parts.

use winnow::ascii::{Caseless, alpha1, digit1, space0, space1};
use winnow::combinator::{
    alt, delimited, eof, not, opt, peek, preceded, repeat, repeat_till, separated, terminated,
};
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_while};

use crate::model::AttackKind;

/// One attack as printed: `2 slams +10 melee (1d8+6 plus grab)`.
#[derive(Clone, Debug, Default)]
pub struct PrintedAttack<'a> {
    pub text: &'a str,
    /// It follows an `or`.
    pub alternative: bool,
    pub count: Option<&'a str>,
    pub name: &'a str,
    pub bonuses: Vec<&'a str>,
    pub kind: Option<AttackKind>,
    pub touch: bool,
    /// What stands between the parentheses.
    pub blow: &'a str,
    /// What strayed outside them: the end of `bite +4 (1d6) plus trip`.
    pub afterword: &'a str,
}

/// The line's entries, and whatever is left that is no attack.
pub fn split(mut line: &str) -> (Vec<PrintedAttack<'_>>, &str) {
    let mut entries = Vec::new();
    let mut alternative = false;
    while let Ok(Some((entry, text))) = opt(entry.with_taken()).parse_next(&mut line) {
        entries.push(PrintedAttack { text: text.trim(), alternative, ..entry });
        alternative = joint(&mut line).unwrap_or(false);
    }
    (entries, line.trim())
}

/// The `+2` of `+2 longsword` or `Large +2 longsword`, but not that of `longbow (+2 Str)`.
pub fn enhancement(name: &str) -> Option<&str> {
    let mut words = name.split([' ', '/']).take_while(|word| !word.starts_with('('));
    words.find_map(|word| ('+', digit1::<_, ()>).take().parse(word).ok())
}

/// A name can hold nearly anything, so it ends only where the figures begin.
fn entry<'a>(input: &mut &'a str) -> ModalResult<PrintedAttack<'a>> {
    let count = opt(terminated(digit1, (opt(one_of(['x', '×'])), space1))).parse_next(input)?;
    let name = repeat_till(0.., name_word, peek(figures)).map(|((), _)| ()).take();
    let (name, figures) = (name, figures).parse_next(input)?;
    Ok(PrintedAttack {
        count: count.or(figures.count),
        name: name.trim_matches([' ', ',', ':']),
        ..figures
    })
}

fn name_word(input: &mut &str) -> ModalResult<()> {
    // A bonus can run on from the name, but `+1/+1` is one word.
    let letter = alt(("/+".void(), none_of([' ', '(', '+']).void()));
    let word = (any, repeat::<_, _, (), _, _>(0.., letter)).void();
    terminated(alt((parenthesis.void(), word)), space0).parse_next(input)
}

fn figures<'a>(input: &mut &'a str) -> ModalResult<PrintedAttack<'a>> {
    let first = alt((bonus, terminated(digit1, peek((space0, one_of(['(', '/']))))));
    let bonuses = opt((first, opt(preceded(slash, separated(1.., alt((bonus, digit1)), slash)))));
    let mut bonuses = bonuses.map(|read: Option<(_, Option<Vec<_>>)>| {
        read.into_iter().flat_map(|(first, rest)| [vec![first], rest.unwrap_or_default()].concat())
    });
    let mut entry =
        PrintedAttack { bonuses: bonuses.parse_next(input)?.collect(), ..PrintedAttack::default() };

    if !entry.bonuses.is_empty() {
        // Hero Lab counts after the bonus: `tentacle +6 x2`.
        entry.count = opt(preceded((space1, one_of(['x', '×'])), digit1)).parse_next(input)?;
        let manner: Vec<_> = repeat(0..=4, manner).parse_next(input)?;
        entry.kind = manner.iter().find_map(|word| word.parse().ok());
        entry.touch = manner.iter().any(|word| word.eq_ignore_ascii_case("touch"));
    }
    let blow = opt(preceded(space0, parenthesis)).parse_next(input)?;
    entry.blow = blow.unwrap_or_default();

    if blow.is_some() && !entry.bonuses.is_empty() {
        let word = preceded(not(end), alt((parenthesis.void(), any.void())));
        let afterword = (space0, alt((keyword("plus"), "(")));
        let words = preceded(peek(afterword), repeat::<_, _, (), _, _>(1.., word).take());
        entry.afterword = opt(words).parse_next(input)?.unwrap_or_default();
        // With both its bonus and its damage an entry is complete, even if a comma was lost.
        if entry.blow.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(entry);
        }
    }
    let has_figures = blow.is_some() || !entry.bonuses.is_empty();
    peek(end).verify(|()| has_figures).value(entry).parse_next(input)
}

fn bonus<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    (one_of(['+', '-']), space0, digit1).take().parse_next(input)
}

fn slash(input: &mut &str) -> ModalResult<()> {
    (space0, '/', space0).void().parse_next(input)
}

/// A word between the bonus and the damage, or a footnote's mark.
fn manner<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let word = alt((keyword("melee"), keyword("ranged"), keyword("touch"), keyword("incorporeal")));
    preceded(space0, alt((word, keyword("attack"), keyword("each"), take_while(1.., '*'))))
        .parse_next(input)
}

/// What stands inside a pair of parentheses. One left open closes at the end of the line.
pub fn parenthesis<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    '('.parse_next(input)?;
    let mut depth = 1;
    let closing = input.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    let (inside, rest) = input.split_at(closing.unwrap_or(input.len()));
    *input = rest.strip_prefix(')').unwrap_or(rest);
    Ok(inside.trim())
}

pub fn keyword<'a>(
    word: &'static str,
) -> impl ModalParser<&'a str, &'a str, winnow::error::ContextError> {
    terminated(Caseless(word), not(alpha1))
}

fn end(input: &mut &str) -> ModalResult<()> {
    let conjunction = preceded(space1, alt((keyword("and"), keyword("or"))));
    let stop = preceded(take_while(0.., [' ', '.', '*']), alt((eof, ",", ";")));
    alt((conjunction, stop)).void().parse_next(input)
}

/// What joins two entries, and whether it is an `or`.
fn joint(input: &mut &str) -> ModalResult<bool> {
    let marks = || take_while(0.., [' ', ',', ';', '.', '*']);
    let conjunction =
        alt((alt(("and/or", keyword("and"))).value(false), keyword("or").value(true)));
    delimited(marks(), opt(conjunction), marks()).map(|or| or == Some(true)).parse_next(input)
}
