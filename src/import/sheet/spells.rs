//! Lists of spells and spell-like abilities, with their uses, slots and DCs.

use itertools::Itertools;

use crate::import::stat_block::magic::DEGREES;
use crate::import::stat_block::{self, StatBlock, figure, lists};
use crate::import::text::clip;
use crate::model::{Casting, Duration, KnownSpell, Metamagic, Slug, SpellList};

/// A limit for malformed input: no real creature has so many in one list.
const MOST_SPELLS: usize = 500;
/// The most words in a spell's name. Anything longer is a sentence.
const LONGEST_NAME: usize = 9;
const LONGEST_NOTE: usize = 200;

const NUMERALS: [&str; 9] = ["VIII", "VII", "III", "II", "IV", "VI", "IX", "I", "V"];
/// The words of a list's title that follow the class.
const TITLES: [&str; 8] =
    ["spell", "spells", "like", "abilities", "ability", "known", "prepared", "extracts"];

/// How often the spells of one line can be cast.
#[derive(Clone, Copy, Default)]
struct Rate {
    level: Option<u8>,
    uses: Option<u16>,
    every: Option<Duration>,
    at_will: bool,
    constant: bool,
}

pub fn read(block: &StatBlock) -> Vec<SpellList> {
    let mut all = block.magic.iter().filter_map(list).collect_vec();
    // A paladin has a list of each kind, and each list keeps count under its own name.
    for at in 0..all.len() {
        let is_taken =
            |all: &[SpellList], name: &Slug| all.iter().filter(|it| it.name == *name).count() > 1;
        let name = all[at].name.clone();
        if is_taken(&all, &name)
            && all[at].casting == Casting::SpellLike
            && !name.ends_with("spell-like")
        {
            all[at].name = Slug::new(&format!("{name} spell-like"));
        }
        if all[..at].iter().any(|it| it.name == all[at].name) {
            all[at].name = Slug::new(&format!("{} {}", all[at].name, at + 1));
        }
    }
    all
}

/// A spellbook's spells cannot be cast, and so make no list.
fn list(printed: &stat_block::PrintedList) -> Option<SpellList> {
    let title = Slug::new(lists::around_parenthesis(&printed.title).0);
    let whole = Slug::new(&printed.title);
    let has_slots =
        printed.lines.iter().map(|it| rate(&it.rate)).any(|it| it.level.and(it.uses).is_some());
    let casting = match () {
        () if whole.contains("spellbook") || whole.ends_with("spell-list") => return None,
        () if ["spell-like", "psychic-magic", "talents"].iter().any(|it| whole.contains(it)) => {
            Casting::SpellLike
        }
        () if whole.contains("extracts") => Casting::Extracts,
        () if whole.contains("known") || has_slots && !whole.contains("prepared") => {
            Casting::Spontaneous
        }
        () => Casting::Prepared,
    };
    let class = title.split('-').filter(|it| !TITLES.contains(it)).join("-");
    let about = [&printed.casting].into_iter().chain(&printed.notes).join("; ").to_lowercase();
    let mut list = SpellList {
        name: Slug::new(if class.is_empty() { casting.into() } else { &class }),
        casting,
        cl: caster_level(&about),
        concentration: number_after(&about, "concentration"),
        failure: failure(&about),
        ..SpellList::default()
    };
    // Older Hero Lab heads every class's list `Spells Known`, and is told by the touch attacks that
    // it prints there. Anywhere else those words are meant, as they are for an archetype.
    if casting == Casting::Spontaneous
        && list.is_of_preparing_class()
        && about.contains("melee touch")
    {
        list.casting = Casting::Prepared;
    }
    let casting = list.casting;
    for line in &printed.lines {
        let rate = rate(&line.rate);
        let slots = rate.level.zip(rate.uses).filter(|_| casting == Casting::Spontaneous);
        list.slots.extend(slots);
        let room = MOST_SPELLS - list.spells.len();
        list.spells.extend(line.spells.iter().filter_map(|it| spell(it, rate, casting)).take(room));
        list.cl = list
            .cl
            .or_else(|| caster_level(line.spells.last()?.to_lowercase().split_once(". ")?.1));
    }
    (!list.spells.is_empty()).then_some(list)
}

/// `15% spell failure`, or `arcane spell failure 15%`.
fn failure(text: &str) -> Option<i32> {
    let part = text.split([';', ',']).find(|it| it.contains("spell failure"))?;
    let percent = part.split_once('%')?.0.rsplit(|c: char| !c.is_ascii_digit()).next()?;
    percent.parse().ok().filter(|it| (1..=100).contains(it))
}

/// The number after a word, in lower-case text: the 7 of `cl 7th`.
pub fn number_after(text: &str, word: &str) -> Option<i32> {
    text.match_indices(word).filter(|(at, _)| !text[..*at].ends_with(char::is_alphabetic)).find_map(
        |(at, _)| {
            let rest = text[at + word.len()..].trim_start_matches([' ', ':', '.']);
            let end =
                rest.find(|c: char| !c.is_ascii_digit() && !"+-".contains(c)).unwrap_or(rest.len());
            figure::leading(&rest[..end]).map(|it| it.0)
        },
    )
}

pub fn caster_level(text: &str) -> Option<i32> {
    number_after(text, "cl").or_else(|| number_after(text, "caster level")).filter(|&it| it > 0)
}

/// `Constant`, `3/day`, `1/week`, `9 rounds/day`, `2nd`, `1st (7/day)`, `0 (at will)`.
fn rate(printed: &str) -> Rate {
    let printed = printed.to_lowercase();
    let (head, bracket, _) = lists::around_parenthesis(&printed);
    let head = head.trim_start_matches("level ");
    let digits = head.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let mut rate = Rate {
        constant: head == "constant",
        at_will: head.replace('-', " ").starts_with("at will"),
        ..Rate::default()
    };
    if let Some((_, period)) = head.split_once('/') {
        let (count, unit) = figure::leading(period.trim()).unwrap_or((1, period));
        let unit = unit.split_whitespace().next().unwrap_or_default();
        let every = format!("{count}{unit}").parse().ok().filter(|it| *it != Duration::DAY);
        (rate.uses, rate.every) = (digits.parse().ok(), every);
    } else if !head.ends_with(" pe") {
        rate.level = digits.parse().ok().or(["cantrips", "orisons"].contains(&head).then_some(0));
    }
    if rate.level.is_some() && !bracket.is_empty() {
        let inner = self::rate(bracket);
        (rate.uses, rate.at_will) = (inner.uses.or(bracket.parse().ok()), inner.at_will);
    }
    rate
}

/// `hold person (2, DC 15)`.
fn spell(printed: &str, line: Rate, casting: Casting) -> Option<KnownSpell> {
    let printed = lists::split(printed, &['.']).next()?;
    let (mut rate, mut copies, mut notes) = (line, None, Vec::new());
    let (words, remarks) = lists::with_remarks(printed);
    let mut spell = KnownSpell { name: name(words)?, level: line.level, ..KnownSpell::default() };
    for item in remarks {
        let lower = item.to_lowercase();
        let own = self::rate(&lower);
        let is_daily = own.uses.is_some() && lower.contains("/d");
        let is_periodic = own.every.is_some() && !lower.starts_with('+');
        let is_rate = is_daily || is_periodic || own.at_will || own.constant;
        if let Ok(count @ 1..) = lower.trim_matches(['x', '×']).parse::<u16>() {
            copies = Some(count);
        } else if let Some(dc) = number_after(&lower, "dc") {
            spell.dc.get_or_insert(dc);
            notes.extend((lower.split(' ').count() > 3).then_some(item));
        } else if let Some(level) = caster_level(&lower) {
            spell.cl = Some(level);
        } else if is_qualifier(&lower) {
            spell.name = Slug::new(&format!("{lower} {}", spell.name));
        } else if line.level.is_none() && line.uses.is_none() && is_rate {
            rate = Rate { level: None, ..own };
        } else {
            notes.push(item);
        }
    }
    let is_free = rate.at_will || rate.constant || rate.level == Some(0);
    spell.uses = match (casting, rate.level) {
        _ if is_free => None,
        (Casting::Spontaneous, Some(_)) => None,
        (Casting::SpellLike, _) => rate.uses.or(copies),
        (_, None) => rate.uses.or(copies).or((casting != Casting::Spontaneous).then_some(1)),
        (_, Some(_)) => copies.or(Some(1)),
    };
    (spell.every, spell.constant) = (rate.every, rate.constant);
    spell.note = clip(&notes.join(", "), LONGEST_NOTE).to_owned();
    Some(spell)
}

/// What a name begins with, though a catalogue puts it last.
pub fn is_qualifier(word: &str) -> bool {
    DEGREES.contains(&word) || word.parse::<Metamagic>().is_ok()
}

/// A spell's name without the marks for a domain, a book or a footnote: `aidD`, `summon monster IVD`.
pub fn name(printed: &str) -> Option<Slug> {
    let printed = printed.split('[').next()?.trim_end_matches([' ', '*', '†', '‡']);
    // A PDF may part a word's last letter from it, along with the raised mark: `divine powe rD`.
    let parted = printed.rsplit_once(' ').filter(
        |(_, last)| matches!(last.as_bytes(), [letter, b'D'] if letter.is_ascii_lowercase()),
    );
    let printed = &parted.map_or(printed.to_owned(), |(start, last)| format!("{start}{last}"));
    let is_shouted = !printed.contains(char::is_lowercase);
    let words = printed.split(' ').enumerate().map(|(at, word)| {
        let word = word.trim_end_matches(['*', '†', '‡', ',']);
        let is_marks =
            at > 0 && !is_shouted && word.chars().all(|c| c.is_ascii_uppercase() || c == ',');
        match is_marks {
            true => NUMERALS
                .into_iter()
                .find(|it| word.starts_with(it) && word != "ISWG" && word != "ISM")
                .unwrap_or_default(),
            false => lists::without_footnote(word),
        }
    });
    let name = Slug::new(&words.format(" ").to_string());
    let is_name = name.starts_with(char::is_alphabetic) && name.split('-').count() <= LONGEST_NAME;
    let name = Slug::new(name.strip_prefix("and-").or(name.strip_prefix("or-")).unwrap_or(&name));
    is_name.then_some(name).filter(|it| it != "none")
}
