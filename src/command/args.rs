//! A line's words bound to its verb's signature, and read as the types that rules take.

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;
use strum::{VariantArray, VariantNames};

use super::lexer::Token;
use super::signature::{Kind, Need, Param};
use super::{Context, Shelf, Verb, names};
use crate::model::{Creature, CreatureId, Duration, Encounter, Label, Out, Ruleset, Slug};
use crate::rules::combat::grid::Grid;
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::figures::Figures;
use crate::rules::{Ruling, refuse};

pub struct Args<'a> {
    verb: &'static Verb,
    context: Context<'a>,
    /// Words and options alike, by name. The subject is absent when the selection stands in.
    values: BTreeMap<&'static str, Vec<String>>,
    flags: Vec<&'static str>,
    faces: Vec<(Label, Vec<i32>)>,
}

/// One word or option that the line gave.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    name: &'static str,
    items: &'a [String],
}

/// How many of the first tokens are an unquoted name, in which `Hidden` or `New` is no flag. The
/// name is at least one word, and runs to the last that is not a flag. A flag in small letters is
/// one even there, so that `add hidden Orc` shows the players nothing.
fn name_length(verb: &Verb, tokens: &[Token]) -> usize {
    if !matches!(verb.words, [Param(_, Kind::Library)]) {
        return 0;
    }
    let is_word = |token: &Token| token.key.is_none() && verb.flag(token.source).is_none();
    let leading = tokens.iter().take_while(|token| token.key.is_none()).count();
    match tokens[..leading].iter().rposition(is_word) {
        Some(last) => last + 1,
        None => usize::from(!tokens.iter().any(is_word)),
    }
}

impl<'a> Args<'a> {
    pub fn bind<'t>(
        verb: &'static Verb,
        tokens: impl Iterator<Item = Token<'t>>,
        context: Context<'a>,
    ) -> Ruling<Self> {
        let mut args =
            Self { verb, context, values: BTreeMap::new(), flags: Vec::new(), faces: Vec::new() };
        let mut words = Vec::new();
        let tokens = tokens.collect_vec();
        let name = name_length(verb, &tokens);
        for (index, token) in tokens.into_iter().enumerate() {
            match (
                &token.key,
                verb.flag(token.source).filter(|flag| index >= name || *flag == token.source),
            ) {
                (Some(key), _) => args.bind_option(key, &token.items)?,
                (None, Some(flag)) => args.flags.push(flag),
                (None, None) if token.source.starts_with('@') => {
                    return refuse(format!("{0} needs its faces, as in {0}=12", token.source));
                }
                (None, None) => words.push(token),
            }
        }

        let stand_in =
            verb.has_subject() && context.subject.is_some() && words.len() < verb.words.len();
        let mut words = words.into_iter();
        for &Param(name, kind) in &verb.words[usize::from(stand_in)..] {
            let Some(word) = words.next() else { return Err(args.missing(name).into()) };
            let items = match kind {
                Kind::Rest | Kind::Library | Kind::Time => {
                    vec![std::iter::once(word).chain(&mut words).map(|word| word.text()).join(" ")]
                }
                _ => word.items,
            };
            args.values.insert(name, items);
        }
        match words.next() {
            Some(extra) => refuse(format!(
                "`{}` is one word too many (quote a name with spaces): {}",
                extra.source,
                verb.usage()
            )),
            None => Ok(args),
        }
    }

    fn bind_option(&mut self, key: &str, items: &[String]) -> Ruling {
        if let Some(label) = key.strip_prefix('@') {
            let label = Label::from_str(label).map_err(|_| {
                let known = <Label as VariantNames>::VARIANTS.iter().copied();
                format!("there is no roll `@{label}`{}", names::suggestion(label, known))
            })?;
            let faces = items.iter().map(|face| names::number(key, face, 0)).try_collect()?;
            self.faces.push((label, faces));
            return Ok(());
        }
        let Some(Param(name, _)) = self.verb.all_options().find(|option| option.0 == key) else {
            let hint = names::suggestion(key, self.verb.all_options().map(|option| option.0));
            let hint = if hint.is_empty() { format!(": {}", self.verb.usage()) } else { hint };
            return refuse(format!("`{}` has no option `{key}`{hint}", self.verb.name));
        };
        match self.values.insert(name, items.to_vec()) {
            Some(_) => refuse(format!("`{key}` is given twice")),
            None => Ok(()),
        }
    }

    fn missing(&self, name: &str) -> String {
        let is_word = self.verb.words.iter().any(|word| word.0 == name);
        let name = if is_word { name.to_uppercase() } else { format!("{name}=") };
        format!("{name} is missing: {}", self.verb.usage())
    }

    /// Refuses a verb or a flag that the rules in force lack, or a line that leaves out an option.
    pub fn ensure_usable(&self, rules: &Ruleset) -> Ruling {
        let flags = self.verb.flag_needs.iter().copied().filter(|(flag, _)| self.flag(flag));
        let mut used = self.verb.needs.map(|need| (self.verb.name, need)).into_iter().chain(flags);
        if let Some((name, Need(need, _))) = used.find(|(_, need)| !need.1(rules)) {
            return refuse(format!("these rules have no {name}: it comes with {need}"));
        }
        self.verb.required.iter().try_for_each(|name| self.get(name).map(drop))
    }

    pub fn creature_names(&self) -> impl Iterator<Item = &str> {
        let params = self.verb.words.iter().chain(self.verb.options);
        let naming = params.filter(|it| matches!(it.1, Kind::Creature | Kind::Creatures));
        naming.filter_map(|it| self.values.get(it.0)).flatten().map(String::as_str)
    }

    pub fn faces(&self) -> &[(Label, Vec<i32>)] {
        &self.faces
    }

    pub fn shelf(&self) -> &'a dyn Shelf {
        self.context.shelf
    }

    pub fn flag(&self, name: &str) -> bool {
        self.flags.contains(&name)
    }

    pub fn option(&self, name: &str) -> Option<Value<'_>> {
        self.values.get_key_value(name).map(|(&name, items)| Value { name, items })
    }

    /// A word, or an option that the verb cannot do without.
    pub fn get(&self, name: &str) -> Ruling<Value<'_>> {
        Ok(self.option(name).ok_or_else(|| self.missing(name))?)
    }

    /// Reads an option if it is there.
    pub fn maybe<T>(&self, name: &str, read: impl FnOnce(Value) -> Ruling<T>) -> Ruling<Option<T>> {
        self.option(name).map(read).transpose()
    }

    pub fn subject(&self, encounter: &Encounter) -> Ruling<CreatureId> {
        self.option(self.verb.words[0].0)
            .map_or_else(|| self.selected(encounter), |it| it.creature(encounter))
    }

    pub fn subjects(&self, encounter: &Encounter) -> Ruling<Vec<CreatureId>> {
        match self.option(self.verb.words[0].0) {
            Some(value) => Ok(names::creatures(encounter, value.items)?),
            None => Ok(vec![self.selected(encounter)?]),
        }
    }

    /// As [`Self::subjects`], but a group passes over the dead and those who have left.
    pub fn present(&self, encounter: &Encounter) -> Ruling<Vec<CreatureId>> {
        match self.option(self.verb.words[0].0) {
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
        let mut ids = match self.verb.has_subject() {
            true => self.present(encounter)?,
            false => self.get("names")?.present(encounter)?,
        };
        ids.retain(|&id| !encounter[id].status.dead);
        if ids.is_empty() { refuse("that does nothing for the dead") } else { Ok(ids) }
    }

    fn selected(&self, encounter: &Encounter) -> Ruling<CreatureId> {
        let selected = self.context.subject.filter(|&id| encounter.creature(id).is_some());
        Ok(selected.ok_or_else(|| self.missing(self.verb.words[0].0))?)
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
