//! The mistakes that a medical chart can hold.

use super::chart;
use super::tables::ENTRIES;
use crate::dice::Dice;
use crate::model::{Creature, Duration, Lasting, Lesion, Symptom};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::catalog;
use crate::rules::engine::validate::{ANY, Checked, Flaw, NATURAL, within};

pub fn check_chart(creature: &Creature) -> Checked {
    let chart = &creature.status.chart;
    if chart.is_empty() {
        return Ok(());
    }
    within("quirks", NATURAL, [chart.quirks])?;
    let anatomy = Anatomy::of(&creature.sheet.body);
    let wounds = chart.lesions.iter().find_map(|Lesion { part, entry, consequences, .. }| {
        let message = if anatomy.part(part).is_none() {
            format!("its {part} is wounded, and this body has no such part: mend that first")
        } else if !ENTRIES.contains_key(entry) {
            format!("there is no wound entry `{entry}`")
        } else {
            consequences.iter().find_map(|it| symptom_flaw(&it.symptom))?
        };
        Some((part, message))
    });
    let diseases = || {
        chart.diseases.iter().find_map(|it| {
            let in_range = [it.dc].into_iter().chain(it.nurse).all(is_figure);
            let message = (!in_range).then(|| format!("{} has a figure out of range", it.name));
            Some((
                &it.name,
                message.or_else(|| toll_flaw(&it.toll.dice, it.toll.every, Duration::HOUR))?,
            ))
        })
    };
    wounds.or_else(diseases).map_or(Ok(()), |(name, message)| {
        Err(Flaw { message, trail: vec!["chart".into(), name.to_string()] })
    })
}

fn is_figure(figure: i32) -> bool {
    ANY.contains(&figure)
}

fn symptom_flaw(symptom: &Symptom) -> Option<String> {
    match symptom {
        Symptom::Bleeds(toll) | Symptom::Burns(toll) => {
            toll_flaw(&toll.dice, toll.every, Duration::MINUTE)
        }
        Symptom::Penalty(Lasting::Modify(by, _))
            if by.fixed().is_some_and(|it| it.count() == 0) =>
        {
            None
        }
        Symptom::Penalty(Lasting::Remind(_)) | Symptom::Fatigue(_) | Symptom::Severed(..) => None,
        Symptom::Penalty(_) => {
            Some("a wound's penalty is a Remind, or a Modify of up to a million".into())
        }
        Symptom::Condition(name) => (!chart::is_condition(name)
            && catalog::ongoing(name).is_none())
        .then(|| format!("there is no condition `{name}`")),
    }
}

/// A toll that cost nothing, or came every round, would make a long wait endless.
pub fn toll_flaw(dice: &Dice, every: Duration, least: Duration) -> Option<String> {
    (dice.min() < 1 || every < least)
        .then(|| format!("damage must be at least 1, and at least {} apart", least.spoken()))
}
