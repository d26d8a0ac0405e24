//! How each part of format 1 becomes today's. Every rename, move or removal in `model` has its
//! lines here or its row in `assets/format1.txt`, and `tests/formats.rs` fails until it does.
//!
//! A hook gets one value as format 1 wrote it, in which a field at its default is absent. It first
//! hands the parts to their own hooks, and then reshapes the whole with [`Node`]'s helpers.
//!
//! A journal line holds a sheet, a status or the rules by themselves, so nothing can move from one
//! of those to another. Nor does `encounter` see a line: `journal.rs` applies those.

use super::printer::Printed;
use super::{Node, rewrite};
use crate::import;
use crate::model::{Instant, Sheet, Slug, folded, stem};
use crate::rules::engine::catalog::AFFLICTIONS;
use crate::store::{BUILT_IN, Library};

pub fn encounter(encounter: &mut Node) {
    encounter.map("creatures.*", creature);
}

pub fn creature(creature: &mut Node) {
    creature.map("sheet", sheet);
    creature.map("status", status);
}

/// A sheet has only gained fields so far.
pub fn sheet(_: &mut Node) {}

/// Gets every sheet of format 1 once it has been read, for what only typed code can fill in.
/// Format 1 had no specials or spells. An imported creature gains them from its text, and a built-in
/// one from its entry, which it is known by under any name.
pub fn complete_sheet(sheet: &mut Sheet) {
    if !sheet.text.is_empty() {
        return import::upgrade_imported(sheet, Library::inherit);
    }
    let name = folded(stem(&sheet.name));
    let likeness = |it: &Sheet| {
        let figures =
            [it.hit_dice == sheet.hit_dice, it.scores == sheet.scores, it.skills == sheet.skills];
        figures.into_iter().filter(|&same| same).count() + usize::from(folded(&it.name) == name)
    };
    let likest = || BUILT_IN.iter().map(|it| (likeness(it), it)).max_by_key(|it| it.0);
    if sheet.hit_dice.is_some()
        && let Some((2.., entry)) = likest()
    {
        import::upgrade_built_in(sheet, entry);
    }
}

pub fn status(status: &mut Node) {
    status.map("ongoing.*.effects", rewrite::by("lasting"));
    status.map("afflictions.*.malady.effects", rewrite::by("instant"));
    rewrite::rename_fields(status, "status_fields");
    for list in ["wounds.*.injury", "history.*.injury", "lost.*.injury"] {
        status.map(list, injury);
    }
    move_prosthetics(status);
    move_spent_uses(status);
    name_afflictions(status);
    move_breath(status);
}

/// Only a garrote counted breath, and its condition was called `strangled`.
fn move_breath(status: &mut Node) {
    let mut breath = None;
    status.map("vitality", |it| breath = it.take("breathless"));
    breath.into_iter().for_each(|it| status.insert("breath", it));
    status.map("ongoing.*.name", |it| {
        if it.name() == "\"strangled\"" {
            it.set_name("\"garroted\"");
        }
    });
}

/// It was an enum of one variant.
fn injury(injury: &mut Node) {
    injury.set_name("");
}

/// Each was a field of its lost part.
fn move_prosthetics(status: &mut Node) {
    let mut worn = Node::build("{}", []);
    status.map("lost.*", |lost| {
        let prosthetic = lost.take("prosthetic").filter(|it| it.name() != "None");
        if let Some((prosthetic, part)) = prosthetic.zip(lost.get("part")) {
            worn.push(Node { key: part.word.clone(), ..prosthetic });
        }
    });
    status.insert("prosthetics", worn);
}

/// Each use of a daily power was a timed condition without effects, named as `corpsecloak-used`.
fn move_spent_uses(status: &mut Node) {
    let Some(mut ongoing) = status.take("ongoing") else { return };
    let mut spent = Node::build("[]", []);
    ongoing.members.retain(|it| {
        let as_use = || {
            it.get("effects").filter(|effects| effects.is_list() && effects.members.is_empty())?;
            let mut name = it.get("name")?.clone();
            name.set_name(format!("{}\"", name.name().strip_suffix("-used\"")?));
            Some(Node::build("(name: _, back: _)", [name, it.get("until")?.clone()]))
        };
        as_use().map(|it| spent.push(it)).is_none()
    });
    status.insert("ongoing", ongoing);
    status.insert("spent", spent);
}

/// A condition's `part` could be the name of the affliction that caused it.
fn name_afflictions(status: &mut Node) {
    let mut names = |path| {
        let mut names = Vec::new();
        status.map(path, |it| names.extend(it.read::<Slug>()));
        names
    };
    let places = [names("wounds.*.part"), names("history.*.part"), names("strikes.*.location")];
    let (places, own) = (places.concat(), names("afflictions.*.name"));
    let is_affliction =
        |it: Slug| !places.contains(&it) && (own.contains(&it) || AFFLICTIONS.contains_key(&it));
    status.map("ongoing.*", |it| {
        let part = it.get("part").and_then(Node::read);
        if it.get("affliction").is_none() && part.is_some_and(is_affliction) {
            it.rename("part", "affliction");
        }
    });
}

pub fn event(event: &mut Node) {
    event.map("what", fact);
}

fn fact(fact: &mut Node) {
    let old = fact.get("effect").map(|it| Printed::new("", it).text().to_owned());
    rewrite::by("fact")(fact);
    match fact.name() {
        "Retracted" => fact.map("events.*", event),
        "Wounded" => fact.map("injury", injury),
        "Damaged" | "Nonlethal" => fact.map("notes", rewrite::by("note")),
        // A house rule may have said what today's effects cannot. The log then quotes it.
        "Unapplied" if fact.get("effect").and_then(Node::read::<Instant>).is_none() => {
            fact.insert("effect", Node::build("Tell(_)", rewrite::written(&old)));
        }
        _ => {}
    }
}
