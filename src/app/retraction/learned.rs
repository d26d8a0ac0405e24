//! What the GM told the program about a creature during a mistake. It is still true afterwards.

use crate::model::{Decision, Encounter, Fact, Sheet, Slug, Topic};
use crate::rules::engine::classes;
use crate::store::Step;

/// Whether the answer says what a creature is, and not what it does.
pub fn lasts(topic: &Topic) -> bool {
    matches!(topic, Topic::Figure(..) | Topic::Weapon(_)) || character(topic).is_some()
}

/// The name of the character whose class, race, alignment or feature was asked for.
fn character(topic: &Topic) -> Option<&str> {
    use Decision::{Alignment, Class, Feature, Race};
    match topic {
        Topic::Choice(Alignment(name) | Class(name) | Feature(name) | Race(name)) => Some(name),
        _ => None,
    }
}

/// Puts it into `encounter`. The mistake changed the encounter that `was` into the one that it `became`.
pub fn keep(encounter: &mut Encounter, mistake: &Step, (was, became): (&Encounter, &Encounter)) {
    for event in &mistake.events {
        if let (Some(who), &Fact::Learned { figure, value }) = (&event.who, &event.what)
            && encounter.creature(who.id).is_some_and(|it| it.sheet.known(figure).is_none())
        {
            encounter[who.id].sheet_mut().learn(figure, value);
        }
    }
    let answers = mistake.inputs.iter().flat_map(|it| &it.answers);
    for name in answers.filter_map(|it| character(&it.0)) {
        if let Some(before) = was.creatures.iter().find(|it| it.name() == name)
            && let Some(after) = became.creature(before.id)
            && encounter.creature(before.id).is_some()
        {
            keep_character(encounter[before.id].sheet_mut(), &before.sheet, &after.sheet);
        }
    }
}

fn keep_character(sheet: &mut Sheet, before: &Sheet, after: &Sheet) {
    let add_new = |own: &mut Vec<Slug>, before: &[Slug], after: &[Slug]| {
        for word in after.iter().filter(|it| !before.contains(it)) {
            if !own.contains(word) {
                own.push(word.clone());
            }
        }
    };
    add_new(&mut sheet.subtypes, &before.subtypes, &after.subtypes);
    add_new(&mut sheet.denied, &before.denied, &after.denied);
    sheet.alignment = sheet.alignment.or(after.alignment);
    if sheet.class.is_none() {
        classes::assign(sheet, after.class.clone());
    }
    // A later step may have given it another class, whose features these are not.
    if sheet.class == after.class {
        add_new(&mut sheet.features, &before.features, &after.features);
    }
}
