//! Heal checks: a healer picked from a list, with the DC and each one's chance at each level.

use itertools::Itertools;

use super::{Choice, Next, Prompt, UiState, shorthand};
use crate::command::call;
use crate::model::{Creature, CreatureId, Figure, Skill, Slug};
use crate::text::recovery::{self, Care, Prospects};
use crate::ui::Screen;
use crate::ui::state;

/// A longer list would be no help in choosing.
const MOST_HEALERS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum Healer {
    Creature(CreatureId),
    /// Somebody outside the encounter.
    Another,
    /// Ends long-term care.
    Nobody,
}

/// `of` is the wound or the affliction that a specific treatment is for.
pub fn heal_check(care: Care, patient: &Creature, of: Option<&Slug>, ui: &UiState) -> Next {
    let (call, label, example) = match care {
        Care::FirstAid => (
            call!("first-aid").on([patient]),
            format!("First aid for {}", state::label(patient)),
            Some("{Accept} stops bleeding · 1, 2 or 3 also heals, at a higher DC"),
        ),
        Care::ShortTerm => (
            call!("care").on([patient]),
            format!("Short-term care for {}", state::label(patient)),
            Some("1, 2 or 3 heals more, at a higher DC · name a part to dress it"),
        ),
        Care::LongTerm => (
            call!("tend").on(ui.subjects()),
            format!("Long-term care for {}", ui.subjects_label()),
            Some("{Accept} hastens wounds, unrolled · 1, 2 or 3 also rolls each day for more hp"),
        ),
        Care::Specific => (
            call!("treat").on([patient]).with_each("part", of),
            format!("Treatment for {} {}", state::label(patient), of.iter().format("")),
            None,
        ),
    };
    let example = example.filter(|_| recovery::is_graded(&ui.encounter().rules, care));
    let (id, of) = (patient.id, of.map(|it| &**it));
    let prospects = |healer| recovery::prospects(ui.encounter(), care, id, healer, of);
    let row = |name, healer, value| Choice::new(name, chances(prospects(healer), care), value);
    let healers = healers(care, patient, ui);
    let mut rows =
        healers.map(|it| row(state::label(it), Some(it.id), Healer::Creature(it.id))).collect_vec();
    rows.push(row("Another".into(), None, Healer::Another));
    if care == Care::LongTerm && patient.status.tending.is_some() {
        rows.push(Choice::new("Nobody", "end the care", Healer::Nobody));
    }
    let reasons = Some(prospects(None).reasons).filter(|it| !it.is_empty());
    Prompt::listing(label, move |_, _| rows.clone())
        .example(example.unwrap_or("{Move(-1)}{Move(1)} the healer"))
        .title(reasons.map_or("Who makes the check".into(), |it| format!("DC: {it}")))
        .runs(ui, move |text, healer, ui| {
            let words = shorthand::wounds(&ui.encounter()[id]).chain(shorthand::flags(["anyway"]));
            let (call, levels) = shorthand::read(call.clone(), text, words)?;
            let call = call.with_each("level", levels);
            Ok(match healer.filter(|_| !call.has("by") && !call.has("bonus")) {
                Some(&Healer::Creature(id)) => call.with("by", ui.encounter()[id].name()),
                Some(Healer::Nobody) => call.with_flags(["off"]),
                Some(Healer::Another) | None => call,
            })
        })
}

/// `0: DC 15 85%  1: DC 20 60%`.
fn chances(prospects: Prospects, care: Care) -> String {
    let level = |(level, (dc, chance)): (usize, (i32, Option<u8>))| {
        format!("{level}: DC {dc}{}", chance.map(|it| format!(" {it}%")).unwrap_or_default())
    };
    // Level 0 of long-term care needs no check.
    let unrolled = usize::from(care == Care::LongTerm);
    prospects.levels.into_iter().enumerate().skip(unrolled).map(level).join("  ")
}

/// Whoever's turn it is, then the patient's own side, the best healer first.
fn healers<'a>(
    care: Care,
    patient: &Creature,
    ui: &'a UiState,
) -> impl Iterator<Item = &'a Creature> {
    let is_ally = |it: &Creature| it.status.side == patient.status.side;
    let is_active = |it: &Creature| ui.encounter().active() == Some(it.id);
    let heal = |it: &Creature| it.sheet.figure(Figure::Skill(Skill::Heal));
    let near =
        ui.encounter().creatures.iter().filter(|it| is_ally(it) || is_active(it) || it.in_party());
    near.filter(|it| it.id != patient.id || care != Care::LongTerm)
        .sorted_by_key(|it| (!is_ally(it), !is_active(it), it.id == patient.id, -heal(it)))
        .filter(|it| it.status.out.is_none() && ui.figures(it).is_conscious())
        .take(MOST_HEALERS)
}

/// Which wound or affliction to treat, before the healer is chosen.
pub fn treat(patient: &Creature, ui: &UiState) -> Next {
    let (id, status) = (patient.id, &patient.status);
    let names = status.wounds.iter().map(|it| &it.part);
    let names = names.chain(status.afflictions.iter().map(|it| &it.name));
    let others = "{Prompt(Other)} has the other rule systems' surgery and medicine";
    let label = format!("Treat {} for", state::label(patient));
    Prompt::among(label, names.map(|name| Choice::named(name, "", name.clone())))
        .title(ui.keys(Screen::Recovery).fill(others))
        .does(ui, move |_, of, ui| {
            let of = of.ok_or("it has no such wound or affliction")?;
            Ok(heal_check(Care::Specific, &ui.encounter()[id], Some(of), ui).instead())
        })
}
