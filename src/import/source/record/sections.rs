//! The `sections` of the PSRD's JSON: special abilities, afflictions, tactics and description.

use itertools::Itertools;

use super::SourceRecord;
use crate::import::source::tree::Element;
use crate::import::stat_block::{Chapter, SpecialAbility, SpecialKind, label, specials};

/// An affliction's keys, in the order in which a stat block prints them.
const COURSE: [&str; 7] =
    ["save", "onset", "frequency", "effect", "initial_effect", "secondary_effect", "cure"];

pub fn read(record: &mut SourceRecord, sections: &Element) {
    sections.children.iter().for_each(|it| section(record, it, Chapter::Description));
}

fn inner(section: &Element) -> &[Element] {
    section.child("sections").map_or(&[], |sections| &sections.children)
}

fn section(record: &mut SourceRecord, node: &Element, chapter: Chapter) {
    let name = record.plain(node.text_at("name"));
    if node.text_at("subtype") == "special_abilities" || name == "Special Abilities" {
        let loose = record.plain(node.text_at("body"));
        record.block.specials.extend(specials::read(&loose));
        return inner(node).iter().for_each(|ability| special(record, ability));
    }
    // A template's rules have "abilities" with names such as Special Attacks.
    if ["ability", "affliction"].contains(&node.text_at("type")) && label::alone(&name).is_none() {
        return special(record, node);
    }
    let (chapter, title) =
        if name == "Tactics" { (Chapter::Tactics, "") } else { (chapter, &*name) };
    let body = record.plain(node.text_at("body"));
    match body.is_empty() {
        true => record.passage(chapter, "", title),
        false => record.passage(chapter, title, &body),
    }
    inner(node).iter().for_each(|it| section(record, it, chapter));
}

fn special(record: &mut SourceRecord, node: &Element) {
    let kinds = node.at("ability_types/ability_type");
    let kind = kinds.and_then(|it| SpecialKind::named(&it.children.first().unwrap_or(it).text));
    let (name, paragraph) = (record.plain(node.text_at("name")), paragraph(record, node));
    record.block.specials.push(SpecialAbility::new(&name, kind, &paragraph));
}

/// All that is in it and below it.
fn paragraph(record: &SourceRecord, node: &Element) -> String {
    let value = |key| record.plain(node.text_at(key));
    let course = COURSE.iter().filter(|key| !node.text_at(key).is_empty()).map(|key| {
        format!("{} {}", key.replace('_', " "), value(key).trim_end_matches(['.', ' ']))
    });
    let how =
        [value("subtype"), value("contracted")].into_iter().filter(|it| !it.is_empty()).join("—");
    let is_affliction = node.text_at("type") == "affliction";
    let course = is_affliction.then(|| [how].into_iter().chain(course).join("; ") + ".");
    let below = inner(node).iter().map(|it| match record.plain(it.text_at("name")) {
        name if name.is_empty() => paragraph(record, it),
        name => format!("{name}: {}", paragraph(record, it)),
    });
    course.into_iter().chain([value("body")]).chain(below).join(" ")
}
