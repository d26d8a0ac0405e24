//! The figures in a run of words: `DC 15`, `2d6 points of fire damage`, `for 1d4 rounds`.
//!
//! Brackets, afflictions and prose are all read as these terms.

use super::losses::{loss, penalty};
use super::phrases::{self, Cue, PhraseMeaning, Speech};
use super::sizes::{self, SizeLimit};
use super::words::{matched, skip};
use crate::dice::Dice;
use crate::model::{Ability, Circumstance, Duration, Harm, Lasting, Save, Slug, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Lexeme<'a> {
    Dc(i32),
    Save(Save),
    Loss(Detriment),
    /// Dice or a number, with nothing to say of what.
    Dice(Dice),
    Bonus(i32),
    /// `-2 penalty on attack rolls and saves`.
    Penalty(Lasting),
    /// A lasting harm that has no figure: `unable to speak`.
    Hindrance(&'static Lasting),
    Percent(i32),
    Time(Span),
    Daily(u16),
    Recharge(Span),
    Area(String),
    Ac(i32),
    Hp(i32),
    /// `4 or fewer Hit Dice`.
    HitDice(Circumstance),
    /// `Large or smaller`.
    UpTo(SizeLimit),
    Condition(&'static Slug, Speech),
    Cue(Cue),
    Word(&'a str),
}

impl Lexeme<'_> {
    pub fn dc(&self) -> Option<i32> {
        if let Self::Dc(dc) = self { Some(*dc) } else { None }
    }

    pub fn save(&self) -> Option<Save> {
        if let Self::Save(save) = self { Some(*save) } else { None }
    }

    pub fn time(&self) -> Option<&Span> {
        if let Self::Time(span) = self { Some(span) } else { None }
    }
}

/// What a creature can lose so much of.
#[derive(Clone, Debug, PartialEq)]
pub enum Detriment {
    Damage(Harm),
    Abilities { abilities: Vec<Ability>, dice: Dice, drains: bool },
    Levels(Dice),
    Bleed(Dice),
}

const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];
const A_DAY: [&str; 2] = ["times? per|a|each day", "/ day"];

pub type Words<'w, 'a> = &'w [&'a str];

pub fn terms<'a>(mut words: Words<'_, 'a>) -> Vec<Lexeme<'a>> {
    let (mut terms, mut last) = (Vec::new(), "");
    while let [first, others @ ..] = words {
        let read = |reader: fn(&mut Words) -> Option<Lexeme<'static>>| {
            let mut rest = words;
            reader(&mut rest).map(|term| (term, rest))
        };
        let known = || {
            let (count, meaning) = phrases::meaning(words)?;
            let term = match meaning {
                PhraseMeaning::Cue(cue) => Lexeme::Cue(cue),
                PhraseMeaning::Condition(name, speech) => Lexeme::Condition(name, speech),
                PhraseMeaning::Hindrance(effect) => Lexeme::Hindrance(effect),
            };
            Some((term, &words[count..]))
        };
        let after_dc = matches!(terms.last(), Some(Lexeme::Dc(_)));
        let save = || Some((Lexeme::Save(save(words, last, after_dc)?), others));
        let figure = || read(counted).or_else(|| read(labelled));
        let size = read(|words| sizes::limit(words).map(Lexeme::UpTo));
        let found = size.or_else(figure).or_else(save).or_else(known);
        let (term, rest) = found.unwrap_or((Lexeme::Word(first), others));
        terms.push(term);
        (last, words) = (first, rest);
    }
    terms
}

/// `Will` is a common word, and a bonus on `Fortitude saves` is no call for one.
fn save(words: Words, last: &str, after_dc: bool) -> Option<Save> {
    let save = match *words.first()? {
        "fort" | "fortitude" => Save::Fort,
        "ref" | "reflex" => Save::Ref,
        "will" if last != "at" => Save::Will,
        _ => return None,
    };
    let sequels = ["save|dc|negates|half|halves|partial|for", "saving throw", "(|,|: dc"];
    let is_called_for = sequels.iter().any(|it| matched(it, &words[1..]).is_some());
    (after_dc || is_called_for || last == "save").then_some(save)
}

pub fn number(words: &mut Words) -> Option<i32> {
    let word = words.first()?;
    let spelled = || NUMBERS.iter().position(|it| it == word).map(|it| it as u16);
    let thousands = || word.contains(',').then(|| word.replace(',', "").parse().ok())?;
    let number = word.parse::<u16>().ok().or_else(spelled).or_else(thousands)?;
    *words = &words[1..];
    Some(number.into())
}

pub fn dice(words: &mut Words) -> Option<Dice> {
    number(words).map(Dice::flat).or_else(|| {
        let word = words.first().filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))?;
        word.parse().ok().inspect(|_| *words = &words[1..])
    })
}

pub fn unit(words: &mut Words) -> Option<Duration> {
    let unit = match *words.first()? {
        "r" | "rd" | "rds" => Duration::ROUND,
        "min" | "mins" => Duration::MINUTE,
        "hr" | "hrs" => Duration::HOUR,
        "month" | "months" => Duration::MONTH,
        "year" | "years" => Duration::DAY.times(365),
        word => Duration::unit(word)?,
    };
    *words = &words[1..];
    Some(unit)
}

/// A span's unit is a week at most.
fn span(dice: Dice, unit: Duration) -> Span {
    match unit > Duration::WEEK {
        true => unit.several(dice.average()).span(),
        false => Span::Of(dice.into(), unit),
    }
}

/// The terms that begin with a word.
fn labelled(words: &mut Words) -> Option<Lexeme<'static>> {
    let first = *words.split_off_first()?;
    Some(match first {
        // `DC 10 + its Hit Dice` is a formula.
        "dc" => {
            skip("is|of|:|=", words);
            Lexeme::Dc(number(words).filter(|_| words.first() != Some(&"+"))?)
        }
        "ac" => Lexeme::Ac(skip("of?", words).then(|| number(words))??),
        "hp" => Lexeme::Hp(number(words)?),
        "+" | "-" => {
            let bonus = number(words)?;
            let bonus = if first == "-" { -bonus } else { bonus };
            penalty(bonus, words).map_or(Lexeme::Bonus(bonus), Lexeme::Penalty)
        }
        "once" | "twice" | "thrice" if A_DAY.iter().any(|it| skip(it, words)) => {
            Lexeme::Daily(1 + u16::from(first != "once") + u16::from(first == "thrice"))
        }
        "once" if skip("every|per|each|a|an", words) => wait(dice(words), unit(words)?)?,
        "every" => wait(Some(dice(words)?), unit(words)?)?,
        "again" if skip("for|until|in another?", words) => wait(Some(dice(words)?), unit(words)?)?,
        "must" if skip("wait for|at? least?", words) => wait(Some(dice(words)?), unit(words)?)?,
        "for" if skip("a|an", words) || skip("the next", words) => {
            Lexeme::Time(span(dice(words).unwrap_or(1.into()), unit(words)?))
        }
        "until"
            if skip("the end|start|beginning of", words) || skip("its|their next turn", words) =>
        {
            Lexeme::Time(Duration::ROUND.span())
        }
        "a" if skip("permanent? negative level", words) => {
            Lexeme::Loss(Detriment::Levels(1.into()))
        }
        "less" | "fewer" | "more" if skip("than", words) => {
            let count = number(words).filter(|_| skip("hd|hit dice|die?", words))?;
            if first == "more" { hit_dice(count, false) } else { hit_dice(count - 1, true) }
        }
        _ => return None,
    })
}

/// The wait between two uses. One round is none.
fn wait(count: Option<Dice>, unit: Duration) -> Option<Lexeme<'static>> {
    let count = count.unwrap_or(1.into());
    match (count.count(), unit.several(count.max())) {
        (0, Duration::ROUND) => None,
        (0, Duration::DAY) => Some(Lexeme::Daily(1)),
        _ => Some(Lexeme::Recharge(span(count, unit))),
    }
}

/// Up to so many Hit Dice, or else more than that.
fn hit_dice(count: i32, is_most: bool) -> Lexeme<'static> {
    let few = Circumstance::AtMost("hit-dice".parse().unwrap_or_default(), count.into());
    Lexeme::HitDice(if is_most { few } else { Circumstance::Not(few.into()) })
}

/// The terms that begin with a number or dice.
fn counted(words: &mut Words) -> Option<Lexeme<'static>> {
    let is_spelled = !words.first()?.starts_with(|c: char| c.is_ascii_digit());
    let dice = dice(words)?;
    let (number, mut ahead) = (dice.bonus(), *words);
    skip("additional|more|full|extra", &mut ahead);
    let unit = unit(&mut ahead);
    if A_DAY.iter().any(|it| skip(it, &mut ahead)) && dice.count() == 0 {
        *words = ahead;
        return u16::try_from(number).ok().map(Lexeme::Daily);
    }
    if let Some(unit) = unit {
        *words = ahead;
        return Some(Lexeme::Time(span(dice, unit)));
    }
    if let Some((loss, rest)) = loss(&dice, words) {
        *words = rest;
        return Some(Lexeme::Loss(loss));
    }
    let mut any = |phrases: &[&str]| phrases.iter().any(|it| skip(it, words));
    Some(match () {
        () if dice.count() > 0 => Lexeme::Dice(dice),
        () if any(&["%"]) => Lexeme::Percent(number),
        () if any(&["hp"]) => Lexeme::Hp(number),
        () if any(&["or fewer|less hd|hit dice?", "hd|hit dice? or fewer|less"]) => {
            hit_dice(number, true)
        }
        () if any(&["or more hd|hit dice?", "hd|hit dice? or more"]) => hit_dice(number - 1, false),
        () if any(&["ft|foot|feet"]) => Lexeme::Area(area(number, words)),
        () if number == 1 && any(&["/ week"]) => Lexeme::Recharge(Duration::WEEK.span()),
        // `two or more` is a phrase.
        () if is_spelled || any(&["or more"]) => return None,
        () => Lexeme::Dice(dice),
    })
}

fn area(feet: i32, words: &mut Words) -> String {
    skip("long|wide", words);
    let shape = words.first().copied().filter(|_| skip("cone|line|radius|burst|spread", words));
    shape.map_or_else(|| format!("{feet} ft."), |shape| format!("{feet}-ft. {shape}"))
}
