//! How each part of format 1 becomes today's. Every rename, move or removal in `model` has its
//! lines here, and `tests/formats.rs` fails until it does.
//!
//! A hook gets one value as format 1 wrote it, in which a field at its default is absent. It first
//! hands the parts to their own hooks, and then reshapes the whole. [`Node`] has the helpers:
//!
//! ```text
//! status.rename("toll", "vitality");
//! status.relocate("bleeding", "body.bleeding");
//! if effect.name() == "Damage" {
//!     *effect = Node::build("Damage(amount: Roll(_))", effect.take_members());
//! }
//! ```
//!
//! A journal line holds a sheet, a status or the rules by themselves, so nothing can move from one
//! of those to another. Nor does `encounter` see a line: `journal.rs` applies those.

use super::Node;
use crate::model::Sheet;

pub fn encounter(encounter: &mut Node) {
    encounter.map("rules", rules);
    encounter.map("creatures.*", creature);
}

/// A named mix has no version, so this also gets today's rules, and must leave them as they are.
pub fn rules(_: &mut Node) {}

pub fn creature(creature: &mut Node) {
    creature.map("sheet", sheet);
    creature.map("status", status);
}

pub fn sheet(sheet: &mut Node) {
    sheet.map("attacks.*", attack);
}

/// Gets every sheet of format 1 once it has been read, for what only typed code can fill in.
pub fn complete_sheet(_: &mut Sheet) {}

fn attack(_: &mut Node) {}

pub fn status(status: &mut Node) {
    status.map("ongoing.*.effects.*", effect);
    status.map("afflictions.*.malady.effects.*", effect);
    status.map("chart.lesions.*.sequels.*.symptom", symptom);
}

fn symptom(symptom: &mut Node) {
    if symptom.name() == "Penalty" {
        symptom.map("0", effect);
    }
}

fn effect(node: &mut Node) {
    match node.name() {
        "EachTurn" | "Foe" | "Ally" | "Maneuver" => node.map("0.*", effect),
        "When" | "If" | "With" => node.map("1.*", effect),
        "Check" | "Contest" => ["pass.*", "fail.*"].iter().for_each(|it| node.map(it, effect)),
        "Chance" => node.map("0.*.1.*", effect),
        "Graded" => node.map("1.*.1.*", effect),
        "Ray" => node.map("0", attack),
        "Volley" => node.map("1", attack),
        _ => {}
    }
}

pub fn event(event: &mut Node) {
    event.map("what", fact);
}

fn fact(fact: &mut Node) {
    match fact.name() {
        "Retracted" => fact.map("events.*", event),
        "Unapplied" => fact.map("effect", effect),
        "Physician" => fact.map("0.symptom", symptom),
        _ => {}
    }
}
