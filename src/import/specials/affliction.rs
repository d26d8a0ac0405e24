//! The line of a poison, a disease or a curse: `Sting—injury; save Fort DC 14; frequency 1/round for
//! 4 rounds; effect 1d3 Str; cure 2 saves`, or the 3.5 SRD's `Injury, Fortitude DC 11, initial and
//! secondary damage 1d4 Con`.

use itertools::Itertools;

use super::bracket;
use super::phrases::PHRASES;
use super::reading::Consequence;
use super::terms::{self, Lexeme, terms};
use super::words::{has, matched, skip};
use crate::dice::Dice;
use crate::model::{AfflictionKind, Course, Duration, Instant, Save, Slug};

#[derive(Clone, Copy, PartialEq, Eq)]
enum CourseField {
    Onset,
    Frequency,
    Effect,
    Initial,
    Secondary,
    /// The 3.5 SRD's poison, which strikes at once and after a minute.
    Twice,
    Cure,
}

const FIELDS: [(&str, CourseField); 8] = [
    ("onset", CourseField::Onset),
    ("incubation period?", CourseField::Onset),
    ("frequency|freq", CourseField::Frequency),
    ("initial and secondary damage|effect", CourseField::Twice),
    ("initial effect|damage", CourseField::Initial),
    ("secondary effect|damage", CourseField::Secondary),
    ("effect|effects", CourseField::Effect),
    ("cure", CourseField::Cure),
];
const DELIVERIES: &str = "injury|contact|inhaled|ingested|type";

pub struct AfflictionLine<'w, 'a> {
    pub course: Course,
    pub called: Option<Slug>,
    /// The words that say how it is caught: `bite or sting—injury`.
    pub lead: &'w [&'a str],
}

/// `name` is that of its special. Hero Lab has the DC in that one's bracket, and names no save.
pub fn read<'w, 'a>(
    name: &[&str],
    sentence: &'w [&'a str],
    printed_dc: Option<i32>,
) -> Option<AfflictionLine<'w, 'a>> {
    let (head, fields) = fields(sentence);
    let field = |wanted| fields.iter().find(|it| it.0 == wanted).map(|it| it.1);
    let has_course =
        fields.iter().any(|it| !matches!(it.0, CourseField::Effect | CourseField::Secondary));
    let figures = terms(has_course.then_some(sentence)?);
    let is_brief = matched("poison|disease deals", sentence).is_some();
    let (dc, save) = (figures.iter().find_map(Lexeme::dc), figures.iter().find_map(Lexeme::save));
    let (dc, save) = dc.zip(save).or(printed_dc.filter(|_| is_brief).map(|dc| (dc, Save::Fort)))?;

    let lead = head.split(|it| matched("save|fort|fortitude|will|dc", &[it]).is_some()).next()?;
    let onset = field(CourseField::Onset).and_then(time);
    let first =
        [CourseField::Effect, CourseField::Initial, CourseField::Twice].into_iter().find_map(field);
    // The 3.5 SRD's disease has its damage after its incubation.
    let first = first
        .or_else(|| field(CourseField::Onset).filter(|_| field(CourseField::Frequency).is_none()));
    let later = field(CourseField::Secondary).map(effects).unwrap_or_default();
    let (every, times, usual_cure) = match field(CourseField::Frequency).and_then(frequency) {
        Some((every, times)) => (every, times, None),
        None if field(CourseField::Frequency).is_some() => {
            (Duration::ROUND, Some(1 + u16::from(!later.is_empty())), None)
        }
        None if onset.is_some() || has("disease", name) => (Duration::DAY, None, Some(2)),
        None => (Duration::MINUTE, Some(2), None),
    };
    let usual = Course::new(save, dc, every);
    let course = Course {
        kind: kind(name).or_else(|| kind(lead)).unwrap_or(usual.kind),
        onset,
        times: times.or((every < Duration::DAY).then_some(Course::MOST_TIMES)),
        cure: field(CourseField::Cure).map_or(usual_cure, cure),

        effects: first.map(effects).unwrap_or_default(),
        later,
        ..usual
    };
    Some(AfflictionLine { course, called: called(lead), lead })
}

/// The words before the first field, and each field's own. A label follows a mark or a figure, and
/// one that comes a second time begins another affliction.
fn fields<'w, 'a>(words: &'w [&'a str]) -> (&'w [&'a str], Vec<(CourseField, &'w [&'a str])>) {
    let label = |at: usize| {
        let follows = words[at - 1];
        if at == 1 && words[at] == "deals" {
            return Some((at, at + 1, CourseField::Effect));
        } else if follows == "," && matched("1 / round|minute|hour|day", &words[at..]).is_some() {
            return Some((at, at, CourseField::Frequency));
        }
        let is_placed = [";", ","].contains(&follows) || follows.parse::<u8>().is_ok();
        let mut all = FIELDS
            .iter()
            .filter(|it| is_placed || it.1 == CourseField::Frequency || follows.ends_with('s'));
        all.find_map(|(phrase, field)| Some((at, at + matched(phrase, &words[at..])?, *field)))
    };
    let labels = (1..words.len()).filter_map(label).collect_vec();
    let ends = labels.iter().skip(1).map(|it| it.0).chain([words.len()]);
    let fields = labels.iter().zip(ends).map(|(&(_, start, field), end)| {
        let value = &words[start..end.max(start)];
        (field, value.strip_prefix(&[":"]).unwrap_or(value))
    });
    (&words[..labels.first().map_or(0, |it| it.0)], fields.collect())
}

fn time(mut words: &[&str]) -> Option<(Dice, Duration)> {
    let dice = terms::dice(&mut words).filter(|it| it.max() > 0)?;
    Some((dice, terms::unit(&mut words)?))
}

/// `1/round for 6 rounds`, `1 day`, `1/2 hours`.
fn frequency(mut words: &[&str]) -> Option<(Duration, Option<u16>)> {
    let words = &mut words;
    _ = skip("1|once /|per|a|every", words) || skip("every", words);
    let count = terms::number(words).unwrap_or(1);
    let every = terms::unit(words)?.several(count);
    let total = skip("for", words).then(|| time(words)).flatten();
    let times = total.map(|(dice, unit)| unit.several(dice.average()).whole(every));
    Some((every, times.map(|it| it.clamp(1, Course::MOST_TIMES.into()) as u16)))
}

fn cure(mut words: &[&str]) -> Option<u16> {
    let count = terms::number(&mut words).filter(|&it| it > 0)?;
    u16::try_from(count)
        .ok()
        .filter(|_| matches!(words, [] | [";"]) || has("save|saves|consecutive|cons", words))
}

/// A bracket in it is a special case, which is left to the GM.
fn effects(words: &[&str]) -> Vec<Instant> {
    let mut depth = 0;
    let outside = words.iter().copied().filter(|&word| {
        depth += i32::from(word == "(") - i32::from(word == ")");
        depth <= 0
    });
    let outside = outside.take_while(|it| !["if", "when"].contains(it)).collect_vec();
    bracket::findings(&terms(&outside), true).iter().flat_map(Consequence::instants).collect()
}

pub fn kind(words: &[&str]) -> Option<AfflictionKind> {
    PHRASES.afflictions.iter().find(|(_, phrase)| has(phrase, words)).map(|it| it.0)
}

/// `Filth fever: bite—injury`, or `Drow poison—injury`.
fn called(lead: &[&str]) -> Option<Slug> {
    const MOST_WORDS: usize = 5;
    let end = lead.iter().position(|it| [":", "—"].contains(it))?;
    let name = &lead[..end];
    let is_name = (lead[end] == ":"
        || name.len() > 1 && kind(name).is_some() && !has("and|or", name))
        && (1..=MOST_WORDS).contains(&name.len())
        && !has(DELIVERIES, name);
    is_name.then(|| Slug::new(&name.join(" ").replace(" 's", "s")))
}
