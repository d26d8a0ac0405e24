//! Finds the creatures that a name, a tag or a list means.

use std::cell::OnceCell;
use std::str::FromStr;

use itertools::Itertools;

use super::{ambiguous, unknown};
use crate::model::{Creature, CreatureId, Encounter, folded};

/// The creatures by name. Folding a thousand names costs a frame, so it is done once at most.
struct Directory<'a> {
    encounter: &'a Encounter,
    sorted: OnceCell<Vec<(String, &'a Creature)>>,
}

impl<'a> Directory<'a> {
    fn of(encounter: &'a Encounter) -> Self {
        Self { encounter, sorted: OnceCell::new() }
    }

    /// Those whose folded names begin with `key`. One that is no more than that comes first.
    fn beginning(&self, key: &str) -> &[(String, &'a Creature)] {
        let sorted = self.sorted.get_or_init(|| {
            let all = self.encounter.creatures.iter().map(|it| (folded(it.name()), it));
            all.sorted_unstable_by(|a, b| a.0.cmp(&b.0)).collect()
        });
        let from = &sorted[sorted.partition_point(|(name, _)| name.as_str() < key)..];
        &from[..from.partition_point(|(name, _)| name.starts_with(key))]
    }

    fn called(&self, typed: &str) -> Option<&'a Creature> {
        let key = folded(typed);
        self.beginning(&key).first().filter(|(name, _)| *name == key).map(|it| it.1)
    }

    /// Keys send names exactly, which needs no folding.
    fn spelled(&self, typed: &str) -> Option<&'a Creature> {
        match self.sorted.get() {
            None => self.encounter.creatures.iter().find(|it| it.name() == typed),
            Some(_) => self.called(typed).filter(|it| it.name() == typed),
        }
    }

    fn tagged(&self, typed: &str) -> Option<&'a Creature> {
        let tag = char::from_str(typed).ok()?.to_ascii_uppercase();
        self.encounter.creatures.iter().find(|it| it.status.tag == Some(tag))
    }

    /// Those with a later word that begins so. A lone letter or a number is more likely a slip for
    /// a tag or an amount.
    fn with_word(&self, key: &str) -> Vec<&'a Creature> {
        if !key.starts_with(char::is_alphabetic) || key.chars().count() < 2 {
            return Vec::new();
        }
        let fits = |it: &&Creature| {
            let mut words = it.name().match_indices([' ', '-']).map(|(at, _)| &it.name()[at..]);
            words.any(|rest| folded(rest).starts_with(key))
        };
        self.encounter.creatures.iter().filter(fits).collect()
    }

    fn find(&self, typed: &str) -> Result<CreatureId, String> {
        let tag = typed.strip_prefix('#').filter(|tag| tag.chars().count() == 1);
        let sure = self.spelled(typed).or_else(|| match tag {
            Some(tag) => self.tagged(tag),
            None => self.called(typed),
        });
        if let Some(creature) = sure {
            return Ok(creature.id);
        }
        if let Some(tag) = tag {
            return Err(format!("there is no creature with the tag {tag}"));
        }
        let key = folded(typed);
        let mut fitting = self.beginning(&key).iter().map(|it| it.1).collect_vec();
        if fitting.is_empty() {
            fitting = self.tagged(typed).map_or_else(|| self.with_word(&key), |it| vec![it]);
        }
        fitting.sort_by_key(|it| it.id);
        match fitting[..] {
            [only] if !key.is_empty() => Ok(only.id),
            [_, _, ..] if !key.is_empty() => {
                Err(ambiguous(typed, &fitting.iter().map(|it| it.name()).collect_vec()))
            }
            _ => {
                Err(unknown("creature", typed, self.encounter.creatures.iter().map(Creature::name)))
            }
        }
    }
}

/// By its name, the start of that, its tag, or else a later word of its name.
pub fn creature(encounter: &Encounter, typed: &str) -> Result<CreatureId, String> {
    Directory::of(encounter).find(typed)
}

/// A list of names, in which `party`, `foes`, `all` and `goblin*` each stand for several.
pub fn creatures(encounter: &Encounter, items: &[String]) -> Result<Vec<CreatureId>, String> {
    creatures_among(encounter, items, |_| true)
}

/// As [`creatures`], with each group cut down to those that `counts` picks.
pub fn creatures_among(
    encounter: &Encounter,
    items: &[String],
    counts: fn(&Creature) -> bool,
) -> Result<Vec<CreatureId>, String> {
    let directory = Directory::of(encounter);
    if let Some(whole) = (items.len() > 1).then(|| directory.called(&items.join(","))).flatten() {
        return Ok(vec![whole.id]);
    }
    let mut ids = Vec::new();
    for item in items.iter().unique() {
        let key = folded(item);
        let is_group = matches!(&*key, "party" | "foes" | "all") || key.ends_with('*');
        if !is_group || directory.called(item).is_some() {
            ids.push(directory.find(item)?);
            continue;
        }
        let group = match key.strip_suffix('*') {
            Some(start) => {
                let named = directory.beginning(start).iter().map(|it| it.1);
                named.sorted_by_key(|it| it.id).collect_vec()
            }
            None => {
                let belongs = |it: &&Creature| key == "all" || it.in_party() == (key == "party");
                encounter.creatures.iter().filter(belongs).collect()
            }
        };
        let before = ids.len();
        ids.extend(group.into_iter().filter(|it| counts(it)).map(|it| it.id));
        if ids.len() == before {
            return Err(format!("`{item}` matches nobody"));
        }
    }
    Ok(ids.into_iter().unique().collect())
}
