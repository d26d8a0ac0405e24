//! A call's words and options, read as the types that rules take.

use std::str::FromStr;

use itertools::Itertools;
use strum::{VariantArray, VariantNames};

use super::{Call, Context, Kind, Need, Shelf, names};
use crate::model::{Creature, CreatureId, Duration, Encounter, Out, Slug};
use crate::rules::combat::grid::Grid;
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::figures::Figures;
use crate::rules::{Ruling, refuse};

pub struct Args<'a> {
    pub(super) call: &'a Call,
    pub(super) context: Context<'a>,
}

/// One word or option that the line gave.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    name: &'a str,
    items: &'a [String],
}

impl<'a> Args<'a> {
    /// Refuses a verb or a flag that is not available here and now.
    pub(super) fn ensure_available(&self, encounter: &Encounter) -> Ruling {
        let verb = self.call.verb;
        let flags = verb.flag_needs.iter().copied().filter(|(flag, _)| self.flag(flag));
        for (name, need) in [(verb.name, verb.needs)].into_iter().chain(flags) {
            let subjects = match (need, verb.words.first().map(|word| word.1)) {
                (Need::Nothing, _) => continue,
                (_, Some(Kind::Creature)) => vec![self.subject(encounter)?],
                (_, Some(Kind::Creatures)) => self.subjects(encounter)?,
                _ => Vec::new(),
            };
            need.check(name, encounter, &subjects.iter().map(|&id| &encounter[id]).collect_vec())?;
        }
        Ok(())
    }

    pub fn shelf(&self) -> &'a dyn Shelf {
        self.context.shelf
    }

    pub fn flag(&self, name: &str) -> bool {
        self.call.flags.contains(name)
    }

    pub fn option(&self, name: &str) -> Option<Value<'_>> {
        self.call.values.get_key_value(name).map(|(name, items)| Value { name, items })
    }

    /// A word, or an option that the verb cannot do without.
    pub fn get(&self, name: &str) -> Ruling<Value<'_>> {
        Ok(self.option(name).ok_or_else(|| self.call.verb.misses(name))?)
    }

    /// Reads an option if it is there.
    pub fn maybe<T>(&self, name: &str, read: impl FnOnce(Value) -> Ruling<T>) -> Ruling<Option<T>> {
        self.option(name).map(read).transpose()
    }

    pub fn subject(&self, encounter: &Encounter) -> Ruling<CreatureId> {
        self.option(self.call.verb.words[0].0)
            .map_or_else(|| self.selected(encounter), |it| it.creature(encounter))
    }

    pub fn subjects(&self, encounter: &Encounter) -> Ruling<Vec<CreatureId>> {
        match self.option(self.call.verb.words[0].0) {
            Some(value) => Ok(names::creatures(encounter, value.items)?),
            None => Ok(vec![self.selected(encounter)?]),
        }
    }

    /// As [`Self::subjects`], but a group passes over the dead and those who have left.
    pub fn present(&self, encounter: &Encounter) -> Ruling<Vec<CreatureId>> {
        match self.option(self.call.verb.words[0].0) {
            Some(value) => value.present(encounter),
            None => self.subjects(encounter),
        }
    }

    /// The subject, for something that it has to be awake to do.
    pub fn actor(&self, encounter: &Encounter) -> Ruling<CreatureId> {
        let id = self.subject(encounter)?;
        let figures = Figures::of(&encounter[id], &encounter.rules);
        match figures.is_conscious() {
            true => Ok(id),
            false => refuse(format!("{} is {}", encounter[id].name(), figures.state())),
        }
    }

    /// Those of `names` who are present and not dead, of whom there must be one.
    pub fn living(&self, encounter: &Encounter) -> Ruling<Vec<CreatureId>> {
        let mut ids = match self.call.verb.has_subject() {
            true => self.present(encounter)?,
            false => self.get("names")?.present(encounter)?,
        };
        ids.retain(|&id| !encounter[id].status.dead);
        if ids.is_empty() { refuse("that does nothing for the dead") } else { Ok(ids) }
    }

    fn selected(&self, encounter: &Encounter) -> Ruling<CreatureId> {
        let selected = self.context.subject.filter(|&id| encounter.creature(id).is_some());
        Ok(selected.ok_or_else(|| self.call.verb.misses(self.call.verb.words[0].0))?)
    }
}

impl<'a> Value<'a> {
    pub fn text(self) -> String {
        self.items.join(",")
    }

    pub fn items(self) -> impl Iterator<Item = &'a str> {
        self.items.iter().map(|item| item.trim()).filter(|item| !item.is_empty())
    }

    pub fn signed(self) -> Ruling<i32> {
        self.at_least(i32::MIN)
    }

    pub fn at_least(self, least: i32) -> Ruling<i32> {
        Ok(names::number(self.name, &self.text(), least)?)
    }

    /// A count from 1 to `most`.
    pub fn count<T: TryFrom<i32> + Into<i32> + Copy>(self, most: T) -> Ruling<T> {
        let count = names::number_within(self.name, &self.text(), 1..=most.into())?;
        Ok(T::try_from(count).unwrap_or(most))
    }

    /// A time, in which a round is as long as the rules in force make it.
    pub fn time(self, encounter: &Encounter) -> Ruling<Duration> {
        Ok(Duration::read(&self.text(), encounter.rules.round())?)
    }

    /// Dice, or anything else with a notation of its own.
    pub fn parsed<T: FromStr<Err: ToString>>(self) -> Ruling<T> {
        Ok(self.text().parse().map_err(|error: T::Err| error.to_string())?)
    }

    pub fn word<T: VariantNames + VariantArray + Copy>(self) -> Ruling<T> {
        Ok(names::word(self.name, &self.text())?)
    }

    pub fn entry<T>(
        self,
        table: impl Iterator<Item = (&'static Slug, &'static T)> + Clone,
    ) -> Ruling<(&'static Slug, &'static T)> {
        Ok(names::choose(self.name, &self.text(), table.map(|entry| (&**entry.0, entry)))?)
    }

    pub fn creature(self, encounter: &Encounter) -> Ruling<CreatureId> {
        Ok(names::creature(encounter, &self.text())?)
    }

    pub fn present(self, encounter: &Encounter) -> Ruling<Vec<CreatureId>> {
        let is_here = |it: &Creature| {
            !it.status.dead && !matches!(it.status.out, Some(Out::Fled | Out::Away))
        };
        Ok(names::creatures_among(encounter, self.items, is_here)?)
    }

    pub fn part(self, creature: &Creature) -> Ruling<Slug> {
        self.among_parts(Anatomy::of(&creature.sheet.body).parts.iter().map(|it| it.name).collect())
    }

    /// The chest is the torso, where it is not a place of its own.
    fn among_parts(self, parts: Vec<&Slug>) -> Ruling<Slug> {
        let choose =
            |typed: &str| names::choose("part", typed, parts.iter().map(|&it| (&**it, it)));
        let found =
            choose(&self.text()).or_else(|error| match self.text().eq_ignore_ascii_case("chest") {
                true => choose("torso").map_err(|_| error),
                false => Err(error),
            });
        Ok(found?.clone())
    }

    /// A column of the creature's grid.
    pub fn place(self, encounter: &Encounter, id: CreatureId) -> Ruling<Slug> {
        let columns = Grid::under(&encounter.rules, &encounter[id]).columns;
        self.among_parts(columns.iter().map(|it| it.part).collect())
    }

    /// A part, or any other place that is injured.
    pub fn wounded_part(self, creature: &Creature) -> Ruling<Slug> {
        let spots = creature.injuries().map(|(place, _)| (&**place, place)).unique().collect_vec();
        // A place of its own, such as `chest`, may also be another name for a part.
        if let Some(&(_, place)) = spots.iter().find(|it| *it.1 == Slug::new(&self.text())) {
            return Ok(place.clone());
        }
        self.part(creature)
            .or_else(|error| names::choose("part", &self.text(), spots).cloned().map_err(|_| error))
    }

    /// An index into the creature's attacks: by number, by name, or by any word of the name.
    pub fn weapon(self, creature: &Creature) -> Ruling<usize> {
        let (attacks, typed) = (&creature.sheet.attacks, self.text());
        if let Some(index) = typed.parse::<usize>().ok().filter(|n| (1..=attacks.len()).contains(n))
        {
            return Ok(index - 1);
        }
        let named = attacks.iter().map(|attack| attack.name.as_str()).zip(0..);
        let by_word =
            named.clone().flat_map(|(name, index)| name.split(' ').map(move |word| (word, index)));
        // A weapon that is both swung and thrown is listed twice, and its name means the first.
        let whole =
            names::choose("attack", &typed, named.unique_by(|(name, _)| *name).collect_vec());
        let by_word =
            || names::choose("attack", &typed, by_word.unique_by(|(word, _)| *word).collect_vec());
        Ok(whole.or_else(|error| by_word().map_err(|_| error))?)
    }
}
