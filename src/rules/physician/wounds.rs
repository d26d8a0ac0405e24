//! A critical wound: its entry is rolled out once, and the chart keeps what came of it.

use super::clauses::Wounding;
use super::location::{self, Aim, Location};
use super::note;
use super::tables::{Basis, Entry, SIGNS, STAND_INS, Survival};
use crate::model::physician::{Finding, Gap, Lesion, Tissue, Trauma};
use crate::model::{
    Attack, CreatureId, Criticals, DamageType, Fact, PartKind, Physical, Ruleset, Slug,
};
use crate::rules::pathfinder::health;
use crate::rules::{Ruling, Table, catalog};

/// The column that an attack wounds by: none under other criticals, or without a type of damage.
pub fn trauma(rules: &Ruleset, attack: &Attack) -> Option<Trauma> {
    if rules.criticals != Criticals::Physician {
        return None;
    }
    let is = |word: &Slug| catalog::is_or_has(attack, word);
    let named = SIGNS.weapons.iter().find(|(_, words)| words.iter().any(is));
    named.map(|(trauma, _)| *trauma).or_else(|| {
        Some(match (attack.wounds_as(), attack.types.first()?) {
            (Some(Physical::Slashing), _) => Trauma::Slashing,
            (Some(Physical::Piercing), _) => Trauma::Piercing,
            (Some(Physical::Bludgeoning), _) | (_, DamageType::Sonic) => Trauma::Crushing,
            _ => Trauma::Burn,
        })
    })
}

/// Under these rules every confirmed critical is one wound, on `part` if the GM chose one.
pub fn critical(table: &mut Table, id: CreatureId, attack: &Attack, part: Option<&Slug>) -> Ruling {
    let aim = part.map_or(Aim::Anywhere, Aim::Part);
    if let Some(trauma) = trauma(&table.encounter.rules, attack)
        && !table[id].status.dead
        && !wound(table, id, trauma, aim)?
        && part.is_some()
    {
        // The tables have no row for a tail.
        wound(table, id, trauma, Aim::Anywhere)?;
    }
    Ok(())
}

/// Deals the wound, unless the tables have no location within the aim.
pub fn wound(table: &mut Table, id: CreatureId, trauma: Trauma, aim: Aim) -> Ruling<bool> {
    let Some(Location { row, part, roll, mut stand_ins }) = location::find(table, id, aim)? else {
        return Ok(false);
    };
    let found = row.entry(trauma).or_else(|| {
        stand_ins.push(Gap::Entry);
        row.entry(*STAND_INS.columns.get(&trauma)?)
    });
    let Some((entry, Entry(basis, survival, clauses))) = found else { return Ok(false) };
    let site = match is_one_of_several(&part.name, &row.site) {
        false => row.site.clone(),
        true => format!("{} ({})", row.site, part.name.spoken()),
    };
    let tissue = row.tissue;
    // An arbitrary range decides where the blow lands, and nothing of what it does there.
    let inherited = stand_ins.iter().copied().filter(|&gap| gap != Gap::Range).collect::<Vec<_>>();
    note(table, id, Finding::Struck { site: site.clone(), tissue, trauma, roll, stand_ins });
    let (inferred, partial) = (*basis == Basis::Inferred, *survival == Survival::Partial);
    if inferred || partial {
        note(table, id, Finding::Basis { inferred, partial });
    }

    let mut blow = Wounding::new(table, id, part.kind);
    blow.follow(clauses, &inherited)?;
    if part.kind == PartKind::Wing && tissue != Tissue::Feathers {
        blow.ground(&inherited)?;
    }
    let sequels = blow.sequels;
    if !sequels.is_empty() {
        let lesion =
            Lesion { part: part.name, site, tissue, trauma, entry: entry.clone(), sequels };
        table.status(id).chart.lesions.push(lesion);
    } else if !table[id].status.dead {
        note(table, id, Finding::Harmless);
    }
    health::settle(table, id);
    Ok(true)
}

/// Whether the table's site leaves it unsaid which limb this is.
fn is_one_of_several(part: &Slug, site: &str) -> bool {
    let sided = |word| part.contains(word) && site.contains(word);
    let plain = matches!(&**part, "head" | "torso");
    let own = matches!(part.split_once('-'), Some((side, "arm" | "leg")) if sided(side));
    !plain && !own
}

/// The GM's eraser: takes every wound off the part, and says whether it had one.
pub fn mend(table: &mut Table, id: CreatureId, part: &Slug) -> bool {
    let is_wounded = table[id].status.chart.lesions.iter().any(|it| it.part == *part);
    if is_wounded {
        table.status(id).chart.lesions.retain(|it| it.part != *part);
        table.log(id, Fact::Mended { part: part.clone() });
        health::settle(table, id);
    }
    is_wounded
}
