//! What could come next on a line that is being typed.

use itertools::Itertools;
use strum::VariantNames;

use super::signature::{Kind, Param};
use super::{Context, Verb, lexer, names, quote, verb, verbs};
use crate::model::{Creature, Encounter, Label, Slug, folded};
use crate::rules::combat::attack::called_shots;
use crate::rules::combat::grid::Grid;
use crate::rules::combat::powers::spell_lists;
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::figures::Figures;
use crate::rules::systems::presets::OPTIONS;

/// More than any screen can list.
const MOST: usize = 200;

#[derive(Default)]
pub struct Completion {
    /// The byte from which a candidate replaces the end of the line.
    pub start: usize,
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub text: String,
    pub detail: String,
}

fn detailed(text: impl ToString, detail: impl Into<String>) -> Candidate {
    Candidate { text: text.to_string(), detail: detail.into() }
}

fn plain(text: impl ToString) -> Candidate {
    detailed(text, "")
}

pub fn complete(line: &str, encounter: &Encounter, context: Context) -> Completion {
    let (mut tokens, inside) = lexer::scan(line);
    let open = (inside || !line.ends_with(char::is_whitespace)).then(|| tokens.pop()).flatten();
    let mut start = line.len() - open.as_ref().map_or(0, |token| token.source.len());
    let mut typed = open.as_ref().map(lexer::Token::text).unwrap_or_default();

    // The line has yet to say whom it is about, so whatever is available to anybody is listed.
    let anybody = encounter.creatures.iter().collect_vec();
    let candidates = match tokens.split_first().map(|(first, rest)| (verb(first.source), rest)) {
        None => verbs()
            .filter(|verb| verb.needs.is_met(encounter, &anybody))
            .map(|verb| detailed(verb.name, verb.doc))
            .collect(),
        Some((Err(_), _)) => Vec::new(),
        Some((Ok(verb), rest)) => {
            let words = rest.iter().filter(|it| it.key.is_none() && verb.flag(it.source).is_none());
            let site =
                Slot { verb, words: words.map(lexer::Token::text).collect(), encounter, context };
            if let Some(open) = &open {
                // Only the last item of a list, or an option's value, is being typed.
                let has_parts = open.key.is_some() || open.items.len() > 1;
                let cut = open.source.rfind([',', '=']).filter(|_| has_parts);
                start += cut.map_or(0, |cut| cut + 1);
                typed = open.items.last().cloned().unwrap_or_default();
            }
            site.candidates(open.as_ref().and_then(|open| open.key.as_deref()), &typed)
        }
    };
    let key = folded(&typed);
    let begins = |it: &Candidate| folded(it.text.trim_start_matches('"')).starts_with(&key);
    Completion { start, candidates: candidates.into_iter().filter(begins).take(MOST).collect() }
}

/// What `clear` could lift from this creature.
pub fn clearable(encounter: &Encounter, creature: &Creature) -> Vec<Slug> {
    let (figures, status) = (Figures::of(creature, &encounter.rules), &creature.status);
    let others = figures.is_bleeding().then(|| Slug::new("bleed")).into_iter();
    let others = others.chain(status.afflictions.iter().map(|it| it.name.clone()));
    figures.conditions().cloned().chain(others).unique().collect()
}

/// The place on the line where the next word goes.
struct Slot<'a> {
    verb: &'static Verb,
    words: Vec<String>,
    encounter: &'a Encounter,
    context: Context<'a>,
}

impl<'a> Slot<'a> {
    fn candidates(&self, key: Option<&str>, typed: &str) -> Vec<Candidate> {
        if let Some(key) = key {
            let option = self.verb.all_options().find(|option| option.0 == key);
            return option.map(|Param(_, kind)| self.of_kind(kind)).unwrap_or_default();
        }
        if typed.starts_with('@') {
            return Label::VARIANTS.iter().map(|label| plain(format!("@{label}="))).collect();
        }
        let first = self.words.first();
        let may_stand_in = self.verb.has_subject() && self.context.subject.is_some();
        let stands_in = may_stand_in
            && first.is_some_and(|word| {
                names::creatures(self.encounter, std::slice::from_ref(word)).is_err()
                    && !word.contains(',')
            });
        if first.is_none() && may_stand_in {
            // The first word may be the creature, or what follows it when the selection stands in.
            let following = self.verb.words.get(1).map(|_| self.of_word(1)).unwrap_or_default();
            let all = following.into_iter().chain(self.of_word(0));
            return all.unique_by(|it| it.text.clone()).collect();
        }
        self.of_word(self.words.len() + usize::from(stands_in))
    }

    /// For the verb's word at this index, or past the last, its options and flags.
    fn of_word(&self, index: usize) -> Vec<Candidate> {
        match self.verb.words.get(index) {
            Some(Param("severity" | "type", _)) if self.verb.name == "wound" => self.boxes(),
            Some(&Param(name, kind)) => [self.of_kind(kind), self.besides(name)].concat(),
            None => {
                let options = self.verb.all_options().map(|option| plain(format!("{}=", option.0)));
                let subject = self.named().into_iter().take(1).collect_vec();
                let flags = self.verb.available_flags(self.encounter, &subject);
                options.chain(flags.into_iter().map(plain)).collect()
            }
        }
    }

    /// What one verb's word can be, besides all that its kind can.
    fn besides(&self, word: &str) -> Vec<Candidate> {
        match (self.verb.name, word, self.named().pop()) {
            ("rest", "time", _) => ["next", "fit"].map(plain).into(),
            ("treat", "part", Some(creature)) => {
                creature.status.afflictions.iter().map(|it| plain(&it.name)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The bands of the creature's grid, or the rows of the band that the line has just named.
    fn boxes(&self) -> Vec<Candidate> {
        let Some(creature) = self.named().pop() else { return Vec::new() };
        let bands = Grid::under(&self.encounter.rules, creature).bands;
        let named =
            |word: &String| bands.iter().find(|it| it.name.starts_with(&word.to_lowercase()));
        match self.words.last().and_then(named) {
            Some(band) => band.rows.iter().map(plain).collect(),
            None => bands.iter().map(|band| plain(band.name)).collect(),
        }
    }

    /// The creatures that the line has named so far, or else the selected one.
    fn named(&self) -> Vec<&'a Creature> {
        let slots = self.verb.words.iter().zip(&self.words);
        let slots = slots.filter(|(param, _)| param.1.names_creatures());
        let ids =
            slots.filter_map(|(_, word)| names::creature(self.encounter, word).ok()).collect_vec();
        let ids = if ids.is_empty() { self.context.subject.into_iter().collect() } else { ids };
        ids.into_iter().filter_map(|id| self.encounter.creature(id)).collect()
    }

    fn of_kind(&self, kind: Kind) -> Vec<Candidate> {
        let quoted = |names: Vec<String>| names.iter().map(|name| plain(quote(name))).collect();
        let named = self.named();
        match (kind, named.first(), named.last()) {
            (Kind::Creature | Kind::Creatures, ..) => {
                let tag = |it: &Creature| it.status.tag.map(String::from).unwrap_or_default();
                let each =
                    self.encounter.creatures.iter().map(|it| detailed(quote(it.name()), tag(it)));
                let is_list = matches!(kind, Kind::Creatures);
                let groups = ["party", "foes", "all"].into_iter().filter(|_| is_list);
                each.chain(groups.map(plain)).collect()
            }
            (Kind::Library, ..) => quoted(self.context.shelf.sheet_names()),
            (Kind::Save, ..) => quoted(self.context.shelf.encounter_names()),
            (Kind::Part, _, Some(creature)) => {
                let columns = Grid::under(&self.encounter.rules, creature).columns.into_iter();
                let parts = Anatomy::of(&creature.sheet.body).parts.into_iter().map(|it| it.name);
                columns.map(|it| it.part).chain(parts).unique().map(plain).collect()
            }
            (Kind::Aim, _, Some(creature)) => {
                let targets = called_shots::targets(self.encounter, None, creature.id).into_iter();
                targets
                    .map(|it| detailed(it.name, format!("{:+}, AC {}", it.penalty, it.ac)))
                    .collect()
            }
            (Kind::Weapon, Some(creature), _) => {
                quoted(creature.sheet.attacks.iter().map(|it| it.name.clone()).unique().collect())
            }
            (Kind::Ongoing, Some(creature), _) => {
                clearable(self.encounter, creature).iter().map(plain).collect()
            }
            (Kind::Power(known), creature, _) => {
                let active = || self.encounter.creature(self.encounter.active()?);
                let own = creature.copied().or_else(active).into_iter().flat_map(
                    |Creature { sheet, .. }| {
                        sheet.specials.iter().map(|it| &it.name).chain(spell_lists::names(sheet))
                    },
                );
                own.map(|name| &**name).chain(known()).unique().map(plain).collect()
            }
            (Kind::SavingThrow, ..) => {
                self.encounter.rules.attack_roll().saves().iter().map(|it| plain(it.0)).collect()
            }
            (Kind::Condition, ..) => self.encounter.rules.conditions().map(plain).collect(),
            (Kind::OptionValue, ..) => {
                let option = OPTIONS
                    .iter()
                    .find(|it| self.words.last().is_some_and(|word| it.name.starts_with(word)));
                option.iter().flat_map(|it| it.values).map(plain).collect()
            }
            (Kind::Among(names), ..) => names().into_iter().map(plain).collect(),
            _ => Vec::new(),
        }
    }
}
