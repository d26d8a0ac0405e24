//! The prompt for the creature that a summons calls.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::command::Call;
use crate::dice::Dice;
use crate::rules::combat::callings::{Calling, Listing};
use crate::rules::combat::powers::spell_lists;
use crate::rules::combat::repertoire::{Deed, Possibility};
use crate::ui::list::{Row, fuzzy};
use crate::ui::prompts::{Choice, Commentary, MOST_FOUND, Next, Prompt, UiState};

/// A creature of the library, and how many of it the summoner's stat block says.
type Called = (String, Option<Dice>);

/// `call` is a `summon` or a `cast`, which lacks only its creature.
pub fn ask(call: Call, what: &Possibility, ui: &UiState) -> Next {
    let summoner = &ui.encounter()[what.by];
    let (word, note) = match &what.deed {
        Deed::Spell(name) => {
            let ways = spell_lists::ways(&summoner.sheet, name);
            ("summons", ways.first().map(|it| it.spell.note.clone()).unwrap_or_default())
        }
        Deed::Carried(_) => ("summons", String::new()),
        _ => ("creature", String::new()),
    };
    let power = what.deed.power(summoner);
    let callings = Calling::of(power.as_ref().map_or("", |it| &it.name), &note);
    let entry = power.map(|it| it.rules.note.clone());
    Prompt::listing(format!("{} summons", summoner.label()), move |text, ui| {
        choices(&callings, text, ui)
    })
    .title(Some(note).filter(|it| !it.is_empty()).or(entry))
    .example("wolf · 3 wolf · 1d3 wolf")
    .following_up()
    .commentary(Creatures)
    .runs(ui, move |text, called, _| {
        let (name, printed) = called.ok_or("the library has nothing of that name")?;
        let count = count_and_name(text).0.or(printed.clone());
        Ok(call.clone().with(word, name).or("count", count))
    })
}

/// `1d3 wolf` as `1d3` and `wolf`.
fn count_and_name(text: &str) -> (Option<Dice>, &str) {
    let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let ends = [text.find(' ').unwrap_or(text.len()), digits];
    let counted = ends.into_iter().find_map(|end| Some((text[..end].parse().ok()?, &text[end..])));
    counted.filter(|_| digits > 0).map_or((None, text), |(count, name)| (Some(count), name))
}

/// Those that the spell or the stat block names come first, and of them the strongest.
fn choices(callings: &[Calling], text: &str, ui: &UiState) -> Vec<Choice<Called>> {
    let found = fuzzy(count_and_name(text).1, ui.session.storage.library.entries(), |it| &it.name);
    let (mut named, mut others) = (Vec::new(), Vec::new());
    let words: HashSet<_> = callings.iter().flat_map(|it| it.creature.split('-')).collect();
    for entry in found {
        // A library may have thousands, and most share no word with any of the list.
        let last = entry.name.rsplit(' ').next().unwrap_or_default().to_lowercase();
        let is_near = callings.len() < 10 || words.contains(&*last);
        let mut all = callings.iter().enumerate().filter(|_| is_near);
        match all.find(|it| it.1.is_of(&entry.name)) {
            Some((rank, Calling { count, chance, listing, .. })) => {
                let about = match listing {
                    Listing::Printed => format!("{count} of them, {chance}%"),
                    _ if count.max() == 1 => "one".into(),
                    _ => format!("{count} of them"),
                };
                let called = (entry.name.clone(), Some(count.clone()));
                // A shadow demon calls its own kind sooner than a shadow.
                let rank = (rank, Reverse(entry.name.len()));
                named.push((rank, Choice::new(&entry.name, about, called)));
            }
            None if others.len() < MOST_FOUND => {
                others.push(Choice::new(&entry.name, "", (entry.name.clone(), None)))
            }
            None => {}
        }
    }
    if text.is_empty() {
        named.sort_by_key(|it| it.0);
    }
    named.into_iter().map(|it| it.1).chain(others).collect()
}

/// Reads a creature's file only once its row is in sight.
struct Creatures;

impl Commentary<Called> for Creatures {
    fn row(&self, Choice { shown, .. }: &Choice<Called>, ui: &UiState) -> Row {
        let sheet = ui.session.storage.library.entry(&shown.text).and_then(|it| it.sheet().ok());
        let about = sheet.map(|it| {
            let rating = it.cr.map(|cr| format!("CR {cr}, ")).unwrap_or_default();
            format!("{rating}{} hp, {}", it.max_hp, it.size)
        });
        Row {
            aside: shown.detail.clone(),
            ..(shown.text.clone(), about.unwrap_or_default()).into()
        }
    }
}
