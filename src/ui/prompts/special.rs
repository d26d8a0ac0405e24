//! The prompts that correct a special: a list of its figures, and a line for the one that is chosen.

use itertools::Itertools;

use super::{Choice, Commentary, Next, Parsed, Prompt, UiState};
use crate::command::special_fields::{SPECIAL_FIELDS, SpecialField};
use crate::command::{Call, Kind, call};
use crate::model::{CreatureId, Slug, Special};
use crate::rules::combat::powers::{Power, guesses};
use crate::rules::combat::repertoire::{Deed, Possibility, Supply};
use crate::text::reference::Article;
use crate::text::repertoire as words;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Confirm,
    Field(usize),
    Uses,
    Remove,
}

fn special<'u>(owner: CreatureId, name: &str, ui: &'u UiState) -> Option<&'u Special> {
    ui.encounter().creature(owner)?.sheet.special(name)
}

/// A `special` command for this creature and for every copy that has the same one.
fn command(owner: CreatureId, name: &str, ui: &UiState) -> Parsed<Call> {
    let special = special(owner, name, ui).ok_or("it no longer has that special")?;
    Ok(call!("special").on(guesses::owners(ui.encounter(), special)).with("special", name))
}

fn parts(owner: CreatureId, name: &Slug, text: &str, ui: &UiState) -> Vec<Choice<Part>> {
    let Some(special) = special(owner, name, ui) else { return Vec::new() };
    let supply = Possibility::new(ui.encounter(), owner, Deed::Special(name.clone())).supply;
    let power = Power::of_special(special);
    let confirm =
        special.guessed.then(|| Choice::new("confirm", "it was read rightly", Part::Confirm));
    let fields = SPECIAL_FIELDS.iter().enumerate().filter_map(|(index, field)| {
        let value = (field.get)(&power.figures)?;
        Some(Choice::new(field.name, format!("{value:<18} {}", field.doc), Part::Field(index)))
    });
    // What was read comes before what was not.
    let fields = fields.sorted_by_key(|it| it.shown.detail.starts_with(' '));
    let uses = (supply != Supply::default())
        .then(|| Choice::new("left", words::supply(supply), Part::Uses));
    let remove = Choice::new("remove", "take the special off the sheet", Part::Remove);
    confirm
        .into_iter()
        .chain(fields)
        .chain(uses)
        .chain([remove])
        .filter(|it| it.starts_with(text))
        .collect()
}

/// Opens the special's whole text.
struct Whole(CreatureId, Slug);

impl Commentary<Part> for Whole {
    fn article(&self, _: &Choice<Part>, ui: &UiState) -> Option<Article> {
        let what = Possibility::new(ui.encounter(), self.0, Deed::Special(self.1.clone()));
        Some(words::article(ui.encounter(), &what))
    }
}

/// It stays open for one correction after another, with the special's own words in sight.
pub fn correct_special(owner: CreatureId, name: Slug, ui: &UiState) -> Next {
    let label = format!("Correct {}'s {}", ui.encounter()[owner].name(), name.spoken());
    let [listed, quoted, whole] = [(); 3].map(|()| name.clone());
    Prompt::listing(label, move |text, ui| parts(owner, &listed, text, ui))
        .example("a figure · {Rule} its whole text · {Close} when done")
        .form()
        .commentary(Whole(owner, whole))
        .on_accept(move |_, part, ui| {
            let call = command(owner, &name, ui)?;
            Ok(match part.ok_or("it has no such figure")? {
                Part::Confirm => call.into(),
                Part::Remove => call.with_flags(["off"]).into(),
                Part::Uses => correct_uses(owner, name.clone(), ui),
                &Part::Field(index) => figure(owner, &name, &SPECIAL_FIELDS[index], ui)?,
            })
        })
        .runs(ui, move |_, _, ui| Err::<Next, _>(quotation(owner, &quoted, ui)))
}

fn quotation(owner: CreatureId, name: &str, ui: &UiState) -> String {
    special(owner, name, ui).map(|it| it.text.clone()).unwrap_or_default()
}

fn figure(
    owner: CreatureId,
    name: &Slug,
    field: &'static SpecialField,
    ui: &UiState,
) -> Parsed<Next> {
    let (call, quotation) = (command(owner, name, ui)?, quotation(owner, name, ui));
    let now = special(owner, name, ui).and_then(|it| (field.get)(&Power::of_special(it).figures));
    let now = now.unwrap_or_default();
    // The present value comes first, so that Enter keeps it.
    let names = match field.kind {
        Kind::Among(names) => [vec![&*now], names(), vec!["none"]].concat(),
        _ => Vec::new(),
    };
    let choices = names.into_iter().filter(|it| !it.is_empty()).unique();
    let choices = choices.map(|it| Choice::named(it, "", it.to_owned())).collect_vec();
    let label = match now.is_empty() {
        true => format!("{} ({})", field.name, field.doc),
        false => format!("{} ({now}, or none)", field.name),
    };
    let prompt = Prompt::among(label, choices).title(Some(quotation));
    Ok(prompt.runs(ui, move |text, choice, _| match choice.map_or(text, |it| it) {
        "" => Ok(Next::Close),
        text => Ok(call.clone().with_each(field.name, text.split(',').map(str::trim)).into()),
    }))
}

pub fn correct_uses(owner: CreatureId, name: Slug, ui: &UiState) -> Next {
    Prompt::new(format!("Uses of {} left", name.spoken()))
        .example("a number, which also ends any recharge")
        .runs(ui, move |text, _, ui| {
            Ok(call!("uses").on([&ui.encounter()[owner]]).with("power", &name).with("left", text))
        })
}

pub fn new_special(owner: CreatureId, ui: &UiState) -> Next {
    Prompt::new("New special").example("breath-weapon damage=6d6:fire dc=17").runs(
        ui,
        move |text, _, ui| {
            let name = Slug::new(&crate::command::bare_words(text).join(" "));
            call!("special")
                .on([&ui.encounter()[owner]])
                .with("special", name)
                .with_options_in(text)
        },
    )
}
