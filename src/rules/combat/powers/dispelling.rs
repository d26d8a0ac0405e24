//! Ending spells before their time.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{charges, concentration};
use crate::model::{CreatureId, Decision, Fact, Figure, Label, Obstacle, Ongoing, Origin, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::{conditions, summons};
use crate::rules::engine::catalog::{self, Category, Definition, UNYIELDING};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::DISPELLED;

/// What the log calls the spell that keeps a summoned creature here.
const SUMMONING: &str = "summoning";

/// Ends everything that this caster's spell has left on anyone, and says whether there was any.
pub fn dismiss(table: &mut Table, caster: CreatureId, spell: &Slug) -> bool {
    let is_its = |it: &Ongoing| it.origin().source == *spell && it.origin().from == Some(caster);
    let bearers =
        table.encounter.creatures.iter().filter(|it| it.status.ongoing.iter().any(is_its));
    let bearers = bearers.map(|it| it.id).collect_vec();
    bearers.iter().for_each(|&id| _ = conditions::end_those(table, id, is_its));
    if table.encounter.creature(caster).is_some() {
        concentration::review(table, caster);
        charges::review(table, caster);
    }
    !bearers.is_empty()
}

/// Whether the spell is one that a remedy for this tag is meant for. That spares a spell that helps.
fn answers_to(origin: &Origin, tag: &str) -> bool {
    Category::Spell.get(&origin.source).is_some_and(|(name, spell)| {
        !spell.harmless && !origin.lingers && catalog::goes_by(name, tag)
    })
}

/// Ends each harmful spell with this tag, without a check. `"spell"` ends every one that lasts.
pub fn unravel(table: &mut Table, id: CreatureId, tag: &str) {
    if tag != "spell" {
        conditions::end_those(table, id, |it| answers_to(it.origin(), tag));
        return;
    }
    for spell in running(table, id, |_, spell| spell.lasts.is_some()) {
        end(table, id, &spell);
    }
    summons::vanish(table, id);
}

/// Each spell on the creature that is `wanted`, once however many conditions it has left.
fn running(
    table: &Table,
    id: CreatureId,
    wanted: impl Fn(&Origin, &Definition) -> bool,
) -> Vec<Origin> {
    let cast = table[id].status.ongoing.iter().filter(|it| !Category::Modifier.has(&it.name));
    let origins = cast.map(Ongoing::origin).filter(|origin| {
        Category::Spell.get(&origin.source).is_some_and(|(_, spell)| wanted(origin, spell))
    });
    origins.unique_by(|it| (&it.source, it.level, it.from)).cloned().collect()
}

fn end(table: &mut Table, id: CreatureId, spell: &Origin) {
    let is_its =
        |it: &Ongoing| it.origin().source == spell.source && it.origin().level == spell.level;
    match spell.from {
        Some(_) if spell.source == *SUMMONING => summons::vanish(table, id),
        Some(from) if spell.lingers => _ = dismiss(table, from, &spell.source),
        _ if conditions::end_those(table, id, is_its) => {}
        _ => {
            let (choice, level) = (Some(spell.source.clone()), spell.level);
            let origin = Origin { source: DISPELLED.into(), choice, level, ..Origin::default() };
            let lapse = Ongoing { origin: Some(origin.into()), ..Ongoing::named(DISPELLED.into()) };
            conditions::impose(table, id, lapse, Some(table.encounter.rules.round()));
        }
    }
}

/// What dispel magic can end. A curse, or what an instantaneous spell has left, gives way only to
/// what is meant for it.
fn dispellable(table: &Table, id: CreatureId) -> Vec<Origin> {
    let mut spells = running(table, id, |_, spell| {
        spell.lasts.is_some()
            && spell.tags.iter().all(|it| !["curse", "supernatural", UNYIELDING].contains(&&**it))
    });
    spells.extend(table.figures(id).constant_spells().into_iter().cloned());
    if let Some(summoned) = table[id].status.summoned {
        let summoner = table.encounter.creature(summoned.by);
        let level = summoner.map_or(1, |it| it.sheet.figure(Figure::CasterLevel));
        let (source, from) = (SUMMONING.into(), Some(summoned.by));
        spells.push(Origin { source, level, from, ..Origin::default() });
    }
    spells
}

/// Whether it is a foe's spell on one of the dispeller's own side.
fn is_hostile(table: &Table, id: CreatureId, spell: &Origin, cause: &Cause) -> bool {
    let side = |id: Option<CreatureId>| Some(table.encounter.creature(id?)?.status.side);
    let own = side(cause.other);
    side(Some(id)) == own && side(spell.from).is_some_and(|it| Some(it) != own)
}

/// Lets the GM name the one spell that is meant. On a friend, a foe's spell is the likeliest.
fn aim(table: &mut Table, id: CreatureId, spells: &mut Vec<Origin>, cause: &Cause) -> Ruling {
    if spells.len() < 2 {
        return Ok(());
    }
    let named = |it: &Origin| Some(it.source.clone());
    let hostile = spells.iter().filter(|it| is_hostile(table, id, it, cause)).map(named);
    let aims = hostile.chain([None]).chain(spells.iter().map(named)).unique().collect_vec();
    let choices =
        aims.iter().map(|it| it.as_ref().map_or("the strongest that it can".into(), Slug::spoken));
    if let Some(name) =
        table.offer(Decision::Dispelled, choices.collect())?.and_then(|it| aims[it].as_ref())
    {
        spells.retain(|it| it.source == *name);
    }
    Ok(())
}

/// Plays an [`Instant::Break`](crate::model::Instant::Break), on the strongest spell first.
pub fn dispel(
    table: &mut Table,
    id: CreatureId,
    most: i32,
    tags: &[Slug],
    cause: &Cause,
) -> Ruling {
    let mut spells = match tags {
        [] => dispellable(table, id),
        _ => running(table, id, |origin, _| tags.iter().any(|tag| answers_to(origin, tag))),
    };
    if spells.is_empty() {
        table.log(id, Fact::Unaffected { by: cause.name.clone() });
    }
    // One spell is the one of the highest caster level, and several go by their own level first.
    let own_level = |it: &Origin| Category::Spell.get(&it.source).map_or(0, |it| it.1.level);
    spells
        .sort_by_key(|it| Reverse((own_level(it) * i32::from(most > 1), it.level, own_level(it))));
    if most == 1 && tags.is_empty() {
        aim(table, id, &mut spells, cause)?;
    } else if tags.is_empty() && spells.iter().any(|it| is_hostile(table, id, it, cause)) {
        spells.retain(|it| is_hostile(table, id, it, cause));
    }
    let bonus = Some(cause.origin.points).filter(|&it| it > 0).unwrap_or(cause.origin.level);
    let (caster, mut left, mut shared) = (cause.other.unwrap_or(id), most, None);
    for spell in spells {
        if left <= 0 {
            break;
        }
        // A caster ends its own spells without a check.
        if spell.from.is_some() && spell.from == cause.other {
            left -= 1;
            end(table, id, &spell);
            continue;
        }
        let dc = match tags {
            [only] if only == "curse" && spell.dc > 0 => spell.dc,
            _ => 11 + spell.level,
        };
        let check = |table: &mut Table| table.d20(caster, Label::Resistance, bonus, dc);
        let roll = shared.map_or_else(|| table.aiming(("", Some(id)), check), Ok)?;
        shared = tags.is_empty().then_some(roll);
        let against = Obstacle::Spell(spell.source.clone());
        table.log(caster, Fact::CasterChecked { against, roll, dc });
        if roll.total() >= dc {
            left -= 1;
            end(table, id, &spell);
        }
    }
    Ok(())
}
