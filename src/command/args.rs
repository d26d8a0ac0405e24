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
    /// As the call found it. Names and times are read against this.
    pub encounter: &'a Encounter,
}

/// One word or option that the line gave.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    name: &'a str,
    items: &'a [String],
    encounter: &'a Encounter,
}

impl<'a> Args<'a> {
    /// Refuses a verb or a flag that is not available here and now.
    pub(super) fn ensure_available(&self) -> Ruling {
        let verb = self.call.verb;
        let flags = verb.flag_needs.iter().copied().filter(|(flag, _)| self.flag(flag));
        for (name, need) in [(verb.name, verb.needs)].into_iter().chain(flags) {
            let subjects = match (need, verb.words.first().map(|word| word.1)) {
                (Need::Nothing, _) => continue,
                (_, Some(Kind::Creature)) => vec![self.subject()?],
                (_, Some(Kind::Creatures)) => self.subjects()?,
                _ => Vec::new(),
            };
            need.check(
                name,
                self.encounter,
                &subjects.iter().map(|&id| &self.encounter[id]).collect_vec(),
            )?;
        }
        Ok(())
    }

    pub fn shelf(&self) -> &'a dyn Shelf {
        self.context.shelf
    }

    pub fn flag(&self, name: &str) -> bool {
        self.call.flags.contains(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.call.has(name)
    }

    pub fn option(&self, name: &str) -> Option<Value<'a>> {
        let (name, items) = self.call.values.get_key_value(name)?;
        Some(Value { name, items, encounter: self.encounter })
    }

    /// A word, or an option that the verb cannot do without.
    pub fn get(&self, name: &str) -> Ruling<Value<'_>> {
        Ok(self.option(name).ok_or_else(|| self.call.verb.misses(name))?)
    }

    /// Reads an option if it is there.
    pub fn maybe<T>(&self, name: &str, read: impl FnOnce(Value) -> Ruling<T>) -> Ruling<Option<T>> {
        self.option(name).map(read).transpose()
    }

    pub fn signed(&self, name: &str) -> Ruling<Option<i32>> {
        self.maybe(name, |it| it.signed())
    }

    pub fn at_least(&self, name: &str, least: i32) -> Ruling<Option<i32>> {
        self.maybe(name, |it| it.at_least(least))
    }

    pub fn time(&self, name: &str) -> Ruling<Option<Duration>> {
        self.maybe(name, |it| it.time())
    }

    pub fn creature(&self, name: &str) -> Ruling<Option<CreatureId>> {
        self.maybe(name, |it| it.creature())
    }

    /// The creatures of a list that may be left out. A group passes over the dead and the absent.
    pub fn group(&self, name: &str) -> Ruling<Vec<CreatureId>> {
        let is_here = |it: &Creature| {
            !it.status.dead && !matches!(it.status.out, Some(Out::Fled | Out::Away))
        };
        let items = self.option(name).map_or(&[][..], |it| it.items);
        Ok(names::creatures_among(self.encounter, items, is_here)?)
    }

    /// The items of a list that may be left out.
    pub fn items(&self, name: &str) -> impl Iterator<Item = &str> {
        self.call.all(name).map(str::trim).filter(|item| !item.is_empty())
    }

    pub fn subject(&self) -> Ruling<CreatureId> {
        self.creature(self.first_word())?.map_or_else(|| self.selected(), Ok)
    }

    pub fn subjects(&self) -> Ruling<Vec<CreatureId>> {
        match self.option(self.first_word()) {
            Some(value) => Ok(names::creatures(self.encounter, value.items)?),
            None => Ok(vec![self.selected()?]),
        }
    }

    /// As [`Self::subjects`], but a group passes over the dead and those who have left.
    pub fn present(&self) -> Ruling<Vec<CreatureId>> {
        if self.has(self.first_word()) { self.group(self.first_word()) } else { self.subjects() }
    }

    /// The subject, for something that it has to be awake to do.
    pub fn actor(&self) -> Ruling<CreatureId> {
        let id = self.subject()?;
        let figures = Figures::of(&self.encounter[id], &self.encounter.rules);
        match figures.is_conscious() {
            true => Ok(id),
            false => refuse(format!("{} is {}", self.encounter[id].name(), figures.state())),
        }
    }

    /// Those of `names` who are present and not dead, of whom there must be one.
    pub fn living(&self) -> Ruling<Vec<CreatureId>> {
        let mut ids = match self.call.verb.has_subject() {
            true => self.present()?,
            false => self.get("names").and_then(|_| self.group("names"))?,
        };
        ids.retain(|&id| !self.encounter[id].status.dead);
        if ids.is_empty() { refuse("that does nothing for the dead") } else { Ok(ids) }
    }

    fn first_word(&self) -> &'static str {
        self.call.verb.words[0].0
    }

    fn selected(&self) -> Ruling<CreatureId> {
        let selected = self.context.subject.filter(|&id| self.encounter.creature(id).is_some());
        Ok(selected.ok_or_else(|| self.call.verb.misses(self.first_word()))?)
    }
}

impl Value<'_> {
    pub fn text(self) -> String {
        self.items.join(",")
    }

    pub fn slug(self) -> Slug {
        Slug::new(&self.text())
    }

    /// The choice that it names. `noun` is what the choices are, for the message.
    pub fn choose<'n, T>(
        self,
        noun: &str,
        choices: impl IntoIterator<Item = (&'n str, T), IntoIter: Clone>,
    ) -> Ruling<T> {
        Ok(names::choose(noun, &self.text(), choices)?)
    }

    /// As [`Self::choose`], where the choices are only names.
    pub fn pick<'n>(
        self,
        noun: &str,
        known: impl IntoIterator<Item = &'n Slug>,
    ) -> Ruling<&'n Slug> {
        Ok(names::pick(noun, &self.text(), known)?)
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
    pub fn time(self) -> Ruling<Duration> {
        Ok(Duration::read(&self.text(), self.encounter.rules.round())?)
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
        self.choose(self.name, table.map(|entry| (&**entry.0, entry)))
    }

    pub fn creature(self) -> Ruling<CreatureId> {
        Ok(names::creature(self.encounter, &self.text())?)
    }

    pub fn part(self, creature: &Creature) -> Ruling<Slug> {
        self.among_parts(Anatomy::of(&creature.sheet.body).parts.iter().map(|it| it.name).collect())
    }

    /// The chest is the torso, where it is not a place of its own.
    fn among_parts(self, parts: Vec<&Slug>) -> Ruling<Slug> {
        let pick = |typed: &str| names::pick("part", typed, parts.iter().copied());
        let is_chest = self.text().eq_ignore_ascii_case("chest");
        let torso = || pick("torso").ok().filter(|_| is_chest);
        Ok(pick(&self.text()).or_else(|error| torso().ok_or(error))?.clone())
    }

    /// A column of the creature's grid.
    pub fn place(self, creature: &Creature) -> Ruling<Slug> {
        let columns = Grid::under(&self.encounter.rules, creature).columns;
        self.among_parts(columns.iter().map(|it| it.part).collect())
    }

    /// A part, or any other place that is injured.
    pub fn wounded_part(self, creature: &Creature) -> Ruling<Slug> {
        let spots = creature.injuries().map(|(place, _)| place).unique().collect_vec();
        // A place of its own, such as `chest`, may also be another name for a part.
        if spots.contains(&&self.slug()) {
            return Ok(self.slug());
        }
        self.part(creature).or_else(|error| self.pick("part", spots).cloned().map_err(|_| error))
    }

    /// An index into the creature's attacks: by number, by name, or by any word of the name.
    pub fn weapon(self, creature: &Creature) -> Ruling<usize> {
        let (attacks, typed) = (&creature.sheet.attacks, self.text());
        if let Some(index) = typed.parse::<usize>().ok().filter(|n| (1..=attacks.len()).contains(n))
        {
            return Ok(index - 1);
        }
        let named = attacks.iter().map(|attack| attack.name.as_str()).zip(0..);
        let words = named.clone().flat_map(|(name, at)| name.split(' ').map(move |it| (it, at)));
        // A weapon that is both swung and thrown is listed twice, and its name means the first.
        let by_word = || self.choose("attack", words.unique_by(|it| it.0));
        self.choose("attack", named.unique_by(|it| it.0))
            .or_else(|error| by_word().map_err(|_| error))
    }
}
