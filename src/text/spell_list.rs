//! A creature's spells and magic items, as a stat block lists them.

use itertools::Itertools;

use super::{bracketed, capitalized};
use crate::model::{Carried, Casting, ItemForm, KnownSpell, SpellList};

/// A heading, and a line for each level or rate.
pub fn lines(list: &SpellList) -> Vec<String> {
    let kind = match list.casting {
        Casting::Prepared => "spells prepared",
        Casting::Spontaneous => "spells known",
        Casting::SpellLike => "spell-like abilities",
        Casting::Extracts => "extracts",
    };
    let class = list.name.trim_end_matches(<&str>::from(list.casting)).replace('-', " ");
    let title = capitalized(format!("{} {kind}", class.trim()).trim());
    let casting = [
        list.cl.map(|it| format!("CL {it}")),
        list.concentration.map(|it| format!("concentration {it:+}")),
    ];
    let by_rate = list.spells.iter().chunk_by(|it| rate(list, it));
    let lines = by_rate
        .into_iter()
        .map(|(rate, spells)| format!("{rate}: {}", spells.map(spell).format(", ")));
    [bracketed(title, casting.into_iter().flatten())].into_iter().chain(lines).collect()
}

fn rate(list: &SpellList, spell: &KnownSpell) -> String {
    match (spell.level, spell.uses, spell.every) {
        (Some(level), ..) => bracketed(
            format!("Level {level}"),
            list.slots.get(&level).map(|it| format!("{it}/day")),
        ),
        _ if spell.constant => "Constant".into(),
        (_, None, _) => "At will".into(),
        (_, Some(uses), None) => format!("{uses}/day"),
        (_, Some(uses), Some(every)) => {
            format!("{uses}/{}", every.spoken().trim_start_matches("1 "))
        }
    }
}

fn spell(spell: &KnownSpell) -> String {
    let copies = spell.level.and(spell.uses).filter(|&it| it > 1).map(|it| it.to_string());
    let figures =
        [copies, spell.dc.map(|it| format!("DC {it}")), spell.cl.map(|it| format!("CL {it}"))];
    bracketed(spell.name.spoken(), figures.into_iter().flatten().chain([spell.note.clone()]))
}

/// `wand of sleep (CL 3, 20 charges)`.
pub fn carried(item: &Carried) -> String {
    let count = match item.form {
        ItemForm::Wand => Some(format!("{} charges", item.count)),
        _ => (item.count != 1).then(|| item.count.to_string()),
    };
    let figures = [Some(item.note.clone()), item.cl.map(|it| format!("CL {it}")), count];
    bracketed(format!("{} of {}", item.form, item.spell.spoken()), figures.into_iter().flatten())
}
