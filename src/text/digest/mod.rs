//! One step of the log in the rows that a pane has for it. Detail folds away, and outcomes stay.
//!
//! A step is first cut into [`Item`]s, which is cheap. Only those that get a row are put into words.

mod area;
mod attacks;

use std::cmp::Reverse;

use itertools::Itertools;

use super::log::{self, Sentence, Tone, say};
use crate::model::{Event, Fact, State};
use area::Victim;

/// The lines of a step that a pane shows.
#[derive(Default)]
pub struct Digest {
    pub sentences: Vec<Sentence>,
    /// The whole log says more.
    pub is_folded: bool,
    /// So many outcomes had no row, however the rest was folded.
    pub left_out: usize,
}

/// What makes one sentence.
enum Item<'a> {
    One(&'a Event),
    /// Several attacks on one target, with the damage of each.
    Attacks(Vec<&'a Event>),
    /// What heads an area's table.
    Heading(String),
    /// A row of that table, and the width of its column of names.
    Victim(Victim<'a>, usize),
}

/// How much a line matters. Where there is too little room, the lightest are left out first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// How an outcome came about.
    Detail,
    Outcome,
    /// A wound, a fall or a death.
    Grave,
    /// It says what the step is.
    Heading,
}

/// The step whole if that takes at most `usual` rows, and otherwise folded into at most `utmost`.
/// `rows` says how many a text takes.
pub fn digest(
    events: &[Event],
    (usual, utmost): (usize, usize),
    rows: impl Fn(&str) -> usize,
) -> Digest {
    let table = area::table(events);
    let is_folded = table.is_some();
    let items = table.unwrap_or_else(|| events.iter().map(Item::One).collect());
    let fitting = |items: &[Item], room: usize| {
        let told = (items.len() <= room).then(|| sentences(items))?;
        (told.iter().map(|it| rows(&it.text)).sum::<usize>() <= room).then_some(told)
    };
    if let Some(sentences) = fitting(&items, usual) {
        return Digest { sentences, is_folded, left_out: 0 };
    }
    let items = without_detail(items);
    if let Some(sentences) = fitting(&items, usual) {
        return Digest { sentences, is_folded: true, left_out: 0 };
    }
    let items = attacks::joined(items);
    let (count, kept) = (items.len(), weightiest(items, utmost, &rows));
    Digest { left_out: count - kept.len(), sentences: sentences(&kept), is_folded: true }
}

fn without_detail(mut items: Vec<Item>) -> Vec<Item> {
    // Of turns that pass in one step, one in which nothing happened needs no line.
    let begins_turn = |it: &Item| matches!(it, Item::One(event) if event.begins_turn());
    if items.iter().any(|it| it.weight() > Weight::Detail) {
        items.retain(|it| it.weight() > Weight::Detail);
    }
    items.reverse();
    items.dedup_by(|earlier, later| begins_turn(earlier) && begins_turn(later));
    items.reverse();
    items
}

/// As many as have room, in their order. The first and the latest heading are always among them.
fn weightiest(items: Vec<Item>, mut room: usize, rows: impl Fn(&str) -> usize) -> Vec<Item> {
    let last_heading = items.iter().rposition(|it| it.weight() == Weight::Heading);
    let weight = |index: usize| match items[index].weight() {
        _ if index == 0 || Some(index) == last_heading => Weight::Heading,
        Weight::Heading => Weight::Outcome,
        weight => weight,
    };
    let mut is_kept = vec![false; items.len()];
    for index in (0..items.len()).sorted_by_cached_key(|&it| Reverse(weight(it))) {
        let Some(left) = room.checked_sub(rows(&format!("  {}", items[index].tell().text))) else {
            break;
        };
        (room, is_kept[index]) = (left, true);
    }
    items.into_iter().zip(is_kept).filter_map(|(item, is_kept)| is_kept.then_some(item)).collect()
}

fn sentences(items: &[Item]) -> Vec<Sentence> {
    let leads = |item: &Item| match item {
        Item::One(event) => log::leads(event),
        Item::Attacks(_) | Item::Heading(_) => true,
        Item::Victim(..) => false,
    };
    log::indented(items.iter().map(|item| (item.tell(), leads(item))))
}

impl Item<'_> {
    fn tell(&self) -> Sentence {
        match self {
            Self::One(event) => log::tell(event),
            Self::Attacks(events) => attacks::tell(events),
            Self::Heading(text) => say!(Tone::Plain, "{text}"),
            Self::Victim(victim, name_width) => victim.tell(*name_width),
        }
    }

    fn weight(&self) -> Weight {
        match self {
            Self::One(event) => weight(&event.what),
            Self::Attacks(_) | Self::Heading(_) => Weight::Heading,
            Self::Victim(victim, _) => victim.weight(),
        }
    }
}

/// A fact that is not named here is an outcome, so a new one is never folded by mistake.
fn weight(fact: &Fact) -> Weight {
    match fact {
        Fact::Learned { .. }
        | Fact::Assumed { .. }
        | Fact::Defaulted { .. }
        | Fact::Rerolled { .. }
        | Fact::Regraded { .. }
        | Fact::Critical { wounds: true, .. }
        | Fact::Threat { confirmed: false, .. }
        | Fact::Concealed { missed: false, .. } => Weight::Detail,
        Fact::CasterChecked { roll, dc, .. } if roll.total() >= *dc => Weight::Detail,
        Fact::Wounded { .. }
        | Fact::LostPart { .. }
        | Fact::Doomed { .. }
        | Fact::Bleeds(_)
        | Fact::Holds(_)
        | Fact::Became(State::Dead | State::Dying | State::Unconscious | State::Disabled) => {
            Weight::Grave
        }
        _ if fact.belongs_to_a_system() => Weight::Grave,
        Fact::TurnBegan { .. } | Fact::TimePassed { .. } | Fact::FightEnded { .. } => {
            Weight::Heading
        }
        _ => Weight::Outcome,
    }
}
