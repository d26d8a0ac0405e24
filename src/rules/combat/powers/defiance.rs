//! A new save against a spell that already has hold of a creature.

use itertools::Itertools;

use crate::model::{
    BonusType, Circumstance, CreatureId, Fact, Instant, Label, Lasting, Ongoing, Slug, Span, Stat,
    Test,
};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::{checks, conditions};
use crate::rules::engine::{Ruling, Table, catalog};

/// Plays [`Instant::Defy`]. It takes a success against each such spell to be free.
pub fn defy(
    table: &mut Table,
    id: CreatureId,
    (bonus, caster, freedom): (i32, &Circumstance, &Slug),
    cause: &Cause,
) -> Ruling {
    let effects = catalog::ongoing(freedom).into_iter().flat_map(|it| &it.1.effects);
    let lists =
        effects.filter_map(|it| if let Lasting::Quell(words) = it { Some(words) } else { None });
    let words = lists.flatten().collect_vec();
    let is_held_off = |it: &&Ongoing| {
        !it.origin().lingers && words.iter().any(|word| catalog::yields_to(it, word))
    };
    let running = table[id].status.ongoing.iter().filter(is_held_off);
    let running = running.map(|it| Cause::default().under(&table.encounter, it));
    // A caster who has left is taken to have been of the kind.
    let is_foes =
        |it: &Cause| it.other.is_none_or(|by| effects::holds(table, by, caster, &Cause::default()));
    let mut saved = Vec::new();
    for spell in running.filter(is_foes).collect_vec() {
        let Some(test) = spell.origin.save.map(Test::Save) else { continue };
        let check = table.follow((&spell.name, spell.other), |table| {
            // It is a morale bonus, which a rage may give already.
            let heart = Lasting::Bonus(BonusType::Morale, bonus.into(), vec![Stat::Saves]);
            let heart = Ongoing { effects: Some(vec![heart]), ..Ongoing::named(freedom.clone()) };
            let own = |table: &mut Table| {
                checks::bonus_against(table, id, test, spell.other, &spell.tags)
            };
            let own = conditions::briefly(table, id, vec![heart], own)?;
            checks::check_with(table, id, Label::Save, test, own, spell.origin.dc)
        })?;
        saved.push((spell.name, check.passed));
    }
    if !saved.is_empty() && saved.iter().all(|it| it.1) {
        for (source, _) in saved {
            table.log(
                id,
                Fact::Reminder {
                    source,
                    text: format!("is suppressed while {} lasts", cause.name.spoken()),
                },
            );
        }
        effects::happen(table, id, [&Instant::For(Span::Remainder, freedom.clone())], cause)?;
    }
    Ok(())
}
