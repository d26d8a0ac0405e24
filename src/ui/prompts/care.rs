//! Heal checks: a healer picked from a list, with the DC and each one's chance at each level.

use itertools::Itertools;

use super::choice::Choice;
use super::prompt::Prompt;
use super::{shorthand, suggested};
use crate::command::{Call, call};
use crate::model::{Creature, CreatureId, Figure, Skill};
use crate::text::recovery::{self, Care, Prospects};
use crate::ui::modals::Next;
use crate::ui::state::UiState;

/// A longer list would be no help in choosing.
const MOST_HEALERS: usize = 30;
const UNGRADED: &str = "{Move(-1)}{Move(1)} the healer";

#[derive(Clone, Copy, PartialEq)]
pub enum Carer {
    Creature(CreatureId),
    /// Somebody outside the encounter.
    Another,
    /// Ends long-term care.
    Nobody,
}

pub fn heal_check(care: Care, patient: &Creature, ui: &UiState) -> Next {
    let (call, label, levels) = match care {
        Care::FirstAid => (
            call!("first-aid").on([patient]),
            format!("First aid for {}", patient.label()),
            "{Accept} stops bleeding · 1, 2 or 3 also heals, at a higher DC",
        ),
        Care::ShortTerm | Care::Specific => (
            call!("care").on([patient]),
            format!("Short-term care for {}", patient.label()),
            "1, 2 or 3 heals more, at a higher DC · name a part to dress it",
        ),
        Care::LongTerm => (
            call!("tend").on(ui.subjects()),
            format!("Long-term care for {}", ui.subjects_label()),
            "{Accept} hastens wounds, unrolled · 1, 2 or 3 also rolls each day for more hp",
        ),
    };
    let is_graded = recovery::is_graded(&ui.encounter().rules, care, patient, None);
    prompt(care, call, (label, if is_graded { levels } else { UNGRADED }), patient, ui)
}

/// `call` has the wound or the affliction that the treatment is for.
pub fn specific(call: Call, patient: &Creature, ui: &UiState) -> Next {
    let of = call.clone().take("part").unwrap_or_default();
    let label = format!("Treatment for {} {of}", patient.label());
    prompt(Care::Specific, call, (label, UNGRADED), patient, ui)
}

fn prompt(
    care: Care,
    call: Call,
    (label, example): (String, &str),
    patient: &Creature,
    ui: &UiState,
) -> Next {
    let (id, of) = (patient.id, call.clone().take("part"));
    let prospects = |healer| recovery::prospects(ui.encounter(), care, id, healer, of.as_deref());
    let mut rows = healers(patient, &call, ui, |healer| match prospects(healer.map(|it| it.id)) {
        it if it.levels.is_empty() && !ui.encounter().rules.descends() => skill(healer),
        it => chances(it, care),
    });
    if care == Care::LongTerm {
        rows.retain(|it| it.value != Carer::Creature(id));
        rows.extend(
            patient.status.tending.map(|_| Choice::new("Nobody", "end the care", Carer::Nobody)),
        );
    }
    let reasons = Some(prospects(None).reasons).filter(|it| !it.is_empty());
    Prompt::listing(label, move |_, _| rows.clone())
        .example(example)
        .title(reasons.map_or("Who makes the check".into(), |it| format!("DC: {it}")))
        .runs(ui, move |text, healer, ui| {
            let words = shorthand::wounds(&ui.encounter()[id]).chain(shorthand::flags(["anyway"]));
            let (call, levels) = shorthand::read(call.clone(), text, words)?;
            Ok(by(call.with_each("level", levels), healer, ui))
        })
}

/// Names the healer, unless the GM has typed one or a bonus.
pub fn by(call: Call, healer: Option<&Carer>, ui: &UiState) -> Call {
    match healer.filter(|_| !call.has("by") && !call.has("bonus")) {
        Some(&Carer::Creature(id)) => call.with("by", ui.encounter()[id].name()),
        Some(Carer::Nobody) => call.with_flags(["off"]),
        Some(Carer::Another) | None => call,
    }
}

/// `Heal +9`, if it is known.
pub fn skill(healer: Option<&Creature>) -> String {
    let bonus = healer.and_then(|it| it.sheet.known(Figure::Skill(Skill::Heal)));
    bonus.map(|it| format!("Heal {it:+}")).unwrap_or_default()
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

/// Whoever's turn it is, then the patient's own side, the best healer first. Those whom the rules
/// would refuse where they accept a stranger come last, with the reason.
pub fn healers(
    patient: &Creature,
    call: &Call,
    ui: &UiState,
    detail: impl Fn(Option<&Creature>) -> String,
) -> Vec<Choice<Carer>> {
    let is_ally = |it: &Creature| it.status.side == patient.status.side;
    let is_active = |it: &Creature| ui.encounter().active() == Some(it.id);
    let heal = |it: &Creature| it.sheet.figure(Figure::Skill(Skill::Heal));
    let near =
        ui.encounter().creatures.iter().filter(|it| is_ally(it) || is_active(it) || it.in_party());
    let able = near.filter(|it| it.status.out.is_none() && ui.figures(it).is_conscious());
    let able = able.sorted_by_cached_key(|it| {
        (!is_ally(it), !ui.figures(it).can_act(), !is_active(it), it.id == patient.id, -heal(it))
    });

    let is_possible = suggested::refusal(call, ui).is_none();
    let rows = able.take(MOST_HEALERS).map(|it| {
        let row = |detail| Choice::new(it.label(), detail, Carer::Creature(it.id));
        let refusal =
            is_possible.then(|| suggested::refusal(&call.clone().with("by", it.name()), ui));
        refusal.flatten().map(row).map_or_else(|| Ok(row(detail(Some(it)))), Err)
    });
    let (allowed, refused): (Vec<_>, Vec<_>) = rows.partition_result();
    [allowed, vec![Choice::new("Another", detail(None), Carer::Another)], refused].concat()
}
