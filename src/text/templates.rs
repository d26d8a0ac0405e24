//! What a template does, for the reference.

use itertools::Itertools;

use super::change;
use crate::rules::combat::templates::{Keen, Template};

pub fn lines(it: &Template) -> Vec<String> {
    let figures = [
        change(it.cr.into(), "CR"),
        change(it.hit_dice, "Hit Dice"),
        change(it.natural_armor, "natural armour"),
    ];
    let scores = it.scores.iter().map(|(ability, by)| format!("{by:+} {ability:?}"));
    let reduction =
        it.reduction.iter().map(|(least, dr)| format!("DR {dr}/- from {least} Hit Dice"));
    let reduction = reduction.chain(it.defenses.iter().map(|(least, gained)| {
        let resisted = gained.resist.iter().map(|(energy, amount)| format!("{energy} {amount}"));
        let dr = gained.dr.iter().map(|it| format!("DR {it}"));
        format!("from {} Hit Dice: resists {}", least.max(&1), resisted.chain(dr).format(", "))
    }));
    let attacks = it.attacks.iter().map(|it| {
        format!("{}, from Fine to Colossal: {}", it.attack.name, it.dice.iter().join(", "))
    });
    let keen = it.keen.map(|keen| if keen == Keen::Gained { "new" } else { "natural" });
    let rest = [
        it.grows_to.map(|most| format!("one size larger, up to {most}")),
        it.shrinks.then(|| "one size smaller".into()),
        (it.cr_from > 0).then(|| format!("its CR changes only from {} Hit Dice", it.cr_from)),
        it.resistance.map(|more| format!("spell resistance of its CR + {more}")),
        (!it.specials.is_empty()).then(|| it.specials.iter().map(|it| it.name.spoken()).join(", ")),
        it.becomes.as_ref().map(|kind| format!("becomes a {}", kind.spoken())),
        keen.map(|which| format!("Improved Critical for its {which} attacks")),
        it.enhanced.then(|| "one natural attack's multiplier rises by 1".into()),
        (!it.features.is_empty()).then(|| format!("gains {}", it.features.iter().join(", "))),
    ];
    let lead = [it.note.clone(), figures.into_iter().flatten().chain(scores).join(", ")];
    lead.into_iter().chain(reduction).chain(attacks).chain(rest.into_iter().flatten()).collect()
}
