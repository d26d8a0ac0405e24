//! Reads what a hit does: the `1d8+6/19-20 plus 1d6 fire and grab` between an attack's parentheses.

use winnow::ascii::{alphanumeric1, digit0, digit1, space0};
use winnow::combinator::{alt, eof, not, opt, peek, preceded, repeat, repeat_till, terminated};
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::entry::{keyword, parenthesis};
use super::weapon_names;
use crate::dice::Dice;
use crate::model::{Attack, DamageType, ExtraDamage, Slug};

/// One term of a blow: `1d6 fire`, `1d8+6/19-20` or `grab`.
struct BlowTerm<'a> {
    dice: Option<&'a str>,
    words: &'a str,
    /// `dice` and `words` together, as printed.
    text: &'a str,
    /// Old books put these after any term, not only the first.
    critical: Vec<CriticalMark<'a>>,
}

#[derive(Clone, Copy)]
enum CriticalMark<'a> {
    Range(&'a str, &'a str),
    Times(&'a str),
    /// `/20` or `/3`: a range or a multiplier that lost its mark.
    Bare(&'a str),
}

pub fn read(mut text: &str, attack: &mut Attack) -> Result<(), String> {
    if let Ok(Some(first)) = opt(term.verify(|term| term.dice.is_some())).parse_next(&mut text) {
        damage(&first, attack)?;
    }
    read_riders(text, attack)
}

/// Reads the terms that follow the damage.
pub fn read_riders(mut text: &str, attack: &mut Attack) -> Result<(), String> {
    while let Ok(term) = preceded((opt(plus), not(eof)), term).parse_next(&mut text) {
        critical(&term, attack)?;
        let kind = kind(term.words);
        match (term.dice, kind.parse().ok()) {
            (Some(extra), damage_type)
                if damage_type.is_some() || weapon_names::is_untyped(&kind) =>
            {
                attack.extra.push(ExtraDamage { dice: dice(extra)?, damage_type });
            }
            _ if kind == *"nonlethal" && term.dice.is_none() => attack.nonlethal = true,
            _ if term.text.is_empty() => {}
            _ => attack.riders.push(term.text.to_owned()),
        }
    }
    Ok(())
}

/// Whether a rider is something that happens. The `DC 15` of `plus poison, DC 15` is kept among
/// the riders so that the line reads as printed, but it is only the figure of the one before it.
pub fn names_an_effect(rider: &str) -> bool {
    !rider.is_empty() && !rider.starts_with("DC ")
}

fn damage(term: &BlowTerm<'_>, attack: &mut Attack) -> Result<(), String> {
    let cut_short = term.words.starts_with(|c: char| c.is_ascii_digit() || "+-/".contains(c));
    if cut_short || keyword("d").parse_peek(term.words).is_ok() {
        return Err(format!("`{}` is not damage such as 1d8+3/19-20/x3", term.text));
    }
    attack.damage = term.dice.map(dice).transpose()?;
    critical(term, attack)?;

    let kind = kind(term.words);
    let types: Result<Vec<DamageType>, _> = kind.split('-').map(str::parse).collect();
    if let Ok(types) = types {
        attack.types = types;
    } else if kind == *"nonlethal" {
        attack.nonlethal = true;
    } else if !kind.is_empty() {
        if weapon_names::is_untyped(&kind) {
            attack.types.clear();
        }
        attack.riders.push(term.words.to_owned());
    }
    Ok(())
}

/// `fire` of `fire damage` or `points of fire damage`, and `negative` of `negative energy`.
fn kind(words: &str) -> Slug {
    let words = words.to_lowercase();
    let kind = Slug::new(words.trim_start_matches("points of").trim_end_matches("damage"));
    let energy = kind.strip_suffix("-energy").filter(|it| it.parse::<DamageType>().is_ok());
    energy.map_or_else(|| kind.clone(), Slug::new)
}

fn dice(text: &str) -> Result<Dice, String> {
    text.parse::<Dice>().map_err(|error| error.to_string())
}

fn critical(term: &BlowTerm<'_>, attack: &mut Attack) -> Result<(), String> {
    let within = |digits: &str, least, most| {
        digits.parse::<u8>().ok().filter(|number| (least..=most).contains(number))
    };
    let largest = Attack::LARGEST_MULTIPLIER;
    for &critical in &term.critical {
        match critical {
            CriticalMark::Bare("20") => {}
            CriticalMark::Range(least, most) => {
                let threat = within(least, 2, 20).filter(|_| most == "20");
                let threat =
                    threat.ok_or("a threat range must start from 2 to 20 and end at 20")?;
                attack.threat = (threat != 20).then_some(threat);
            }
            CriticalMark::Times(digits) | CriticalMark::Bare(digits) => {
                let multiplier = within(digits, 1, largest)
                    .ok_or_else(|| format!("a critical multiplier must be from 1 to {largest}"))?;
                attack.multiplier = (multiplier != 2).then_some(multiplier);
            }
        }
    }
    Ok(())
}

fn term<'a>(input: &mut &'a str) -> ModalResult<BlowTerm<'a>> {
    let end = || peek(alt((plus, eof.void())));
    let marks = || repeat::<_, _, Vec<_>, _, _>(0..=2, critical_mark);
    let start = *input;
    let dice = opt(roll).parse_next(input)?;
    let mut critical = if dice.is_some() { marks().parse_next(input)? } else { Vec::new() };

    let word = alt((parenthesis.void(), alphanumeric1.void(), any.void()));
    let mut words = repeat_till(0.., word, peek((marks(), end()))).map(|((), _)| ()).take();
    let words = words.parse_next(input)?.trim();
    let text = start[..start.len() - input.len()].trim();
    critical.extend(marks().parse_next(input)?);
    Ok(BlowTerm { dice, words, text, critical })
}

/// Dice and a bonus. Later dice with a type of their own, as in `1d8+1d6 fire`, are the next term.
fn roll<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    let pool = || (digit0, one_of(['d', 'D']), digit1).void();
    let typed = (pool(), space0, not(keyword("plus")), not(critical_mark), one_of('a'..='z'));
    let sign = (space0, one_of(['+', '-']), space0);
    let more = (sign, not(typed), alt((pool(), digit1.void())));
    let all = (alt((pool(), digit1.void())), repeat::<_, _, (), _, _>(0.., more));
    all.take().parse_next(input)
}

fn critical_mark<'a>(input: &mut &'a str) -> ModalResult<CriticalMark<'a>> {
    let range = (preceded(opt(one_of(['x', '×'])), digit1), (space0, '-', space0), digit1);
    let range = range.map(|(least, _, most)| CriticalMark::Range(least, most));
    let times = preceded((one_of(['x', 'X', '×', '*']), space0), digit1).map(CriticalMark::Times);
    let lead = (take_while(0..=3, [' ', '/', ',', ';']), opt((keyword("crit"), space0)));
    let bare = preceded((space0, '/', space0), digit1).map(CriticalMark::Bare);
    let mark = alt((preceded(lead, alt((range, times))), bare));
    terminated(mark, not(one_of(['d', 'D']))).parse_next(input)
}

/// What joins two terms.
fn plus(input: &mut &str) -> ModalResult<()> {
    let word = || alt((keyword("plus"), keyword("and")));
    let comma = (one_of([',', ';']), space0, opt(word())).void();
    let sign = ('+', peek(alt((" ", (digit1, 'd').take())))).void();
    (space0, alt((comma, word().void(), sign)), space0).void().parse_next(input)
}
