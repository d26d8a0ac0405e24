//! What a summons can call: by its spell's list, or by the words of a stat block.

use std::iter;

use serde::Deserialize;

use crate::dice::Dice;
use crate::model::{Slug, short_name};
use crate::rules::engine::assets::rows;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SummoningList {
    lesser: Option<Slug>,
    plain: Vec<Slug>,
    aligned: Vec<Slug>,
}

rows!(static LISTS: SummoningList = "pathfinder/summons", |_, _| Ok(()));

/// One of the things that a summons can call.
#[derive(Debug, PartialEq, Eq)]
pub struct Calling {
    pub count: Dice,
    /// As printed, which may be in the plural.
    pub creature: Slug,
    /// In percent.
    pub chance: i32,
    pub listing: Listing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// By a stat block, in its own words.
    Printed,
    Plain,
    /// It comes celestial or fiendish.
    Aligned,
}

impl Calling {
    /// Those of the spell's list, the strongest first. A stat block's `note` on it may allow fewer.
    pub fn of(spell: &str, note: &str) -> Vec<Self> {
        let printed = Self::all_in(note);
        if !printed.is_empty() {
            return printed;
        }
        let lists = iter::successors(LISTS.get(spell), |it| LISTS.get(it.lesser.as_ref()?));
        let counts = [Dice::flat(1), Dice::d(3)].into_iter();
        // No spell has more than nine levels, so a house rule cannot send this round for ever.
        let counts = counts.chain(iter::repeat_n(Dice::d(4).plus(1), 7));
        let all = lists.zip(counts).flat_map(|(list, count)| {
            let aligned = list.aligned.iter().zip(iter::repeat(Listing::Aligned));
            let names = aligned.chain(list.plain.iter().zip(iter::repeat(Listing::Plain)));
            names.map(move |(name, listing)| Self {
                count: count.clone(),
                creature: name.clone(),
                chance: 100,
                listing,
            })
        });
        all.collect()
    }

    /// From `level 3, 1d10 dretches or 1 vrock 35%`. A chance counts for those before it that have none.
    fn all_in(note: &str) -> Vec<Self> {
        let mut chance = 100;
        let parts: Vec<_> = note.split([',', ';']).flat_map(|it| it.split(" or ")).collect();
        let read = |part: &str| {
            let mut words: Vec<_> = part.split_whitespace().filter(|it| *it != "or").collect();
            let percent = words.pop_if(|it| it.ends_with('%'));
            words.pop_if(|it| *it == "at");
            chance = percent.and_then(|it| it.trim_end_matches('%').parse().ok()).unwrap_or(chance);
            let (count, name) = words.split_first()?;
            let count = count.parse().ok().filter(|it: &Dice| it.min() > 0 && !name.is_empty())?;
            Some(Self {
                count,
                creature: Slug::new(&name.join(" ")),
                chance,
                listing: Listing::Printed,
            })
        };
        let mut all: Vec<_> = parts.into_iter().rev().filter_map(read).collect();
        all.reverse();
        all
    }

    /// Whether it is of the creature that has this name.
    pub fn is_of(&self, name: &str) -> bool {
        // A catalogue has `Demon, Dretch` and `Bear, Dire`.
        let names = [name, &short_name(name), name.rsplit(", ").next().unwrap_or(name)];
        names.into_iter().map(Slug::new).any(|name| match self.creature.strip_prefix(&*name) {
            Some(rest) if self.listing == Listing::Printed => {
                matches!(rest, "" | "s" | "es") || rest.starts_with('-')
            }
            rest => rest == Some(""),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_a_summons_calls() {
        let read = |note| {
            let all = Calling::all_in(note).into_iter();
            all.map(|it| format!("{} {} {}", it.count, it.creature, it.chance)).collect::<Vec<_>>()
        };
        assert_eq!(read("level 3, 1d10 imps or 1 pit hag 35%"), ["1d10 imps 35", "1 pit-hag 35"]);
        assert_eq!(read("level 5, 2 ghouls 20%, or 1d4 rats 60%"), ["2 ghouls 20", "1d4 rats 60"]);
        assert_eq!(read("1 imp 20%, or 1d4 rats at 60%"), ["1 imp 20", "1d4 rats 60"]);
        assert_eq!(read("level 2, 1 wolf"), ["1 wolf 100"]);
        assert!(read("self only").is_empty());
    }
}
