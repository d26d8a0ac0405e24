//! A critical wound: its entry is rolled out once, and the chart keeps what came of it.

use std::sync::LazyLock;

use super::clauses::Unfolding;
use super::disease::{self, Exposure};
use super::location::{self, Location, Within};
use super::tables::{Basis, MEDICINE, SIGNS, STAND_INS, Survival, WoundEntry};
use super::{Physician, note};
use crate::model::{
    Attack, CreatureId, DamageType, Duration, Finding, Gap, Lesion, Ongoing, PartKind, Physical,
    Slug, Tissue, Trauma, WoundCare,
};
use crate::rules::combat::attack::{Attempt, Grade};
use crate::rules::combat::system::{CriticalRules, Landed};
use crate::rules::combat::{conditions, health};
use crate::rules::engine::{catalog, refuse};
use crate::rules::{Ruling, Table};

/// The column that an attack wounds by, if it has a type of damage.
fn trauma(attack: &Attack) -> Option<Trauma> {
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

impl CriticalRules for Physician {
    fn is_typed_enough(&self, attack: &Attack) -> bool {
        trauma(attack).is_some()
    }

    fn weapon_kinds(&self) -> &'static [&'static str] {
        &["firearm", "laser", "abrasion", "disintegrate"]
    }

    fn own_conditions(&self) -> Vec<&'static Slug> {
        static INFECTED: LazyLock<Slug> = LazyLock::new(|| Slug::new("infected"));
        let defined = STAND_INS.conditions.keys().chain(MEDICINE.conditions.keys());
        defined.filter(|name| catalog::ongoing(name).is_some()).chain([&*INFECTED]).collect()
    }

    /// To be infected is to save against a disease, with no roll for contact.
    fn impose(
        &self,
        table: &mut Table,
        id: CreatureId,
        name: &Slug,
        time: Option<Duration>,
    ) -> Ruling {
        if name == "infected" {
            return disease::expose(table, id, &Exposure { infected: true, ..Exposure::default() });
        }
        conditions::impose(table, id, Ongoing::named(name.clone()), time);
        if STAND_INS.conditions.contains_key(name) {
            note(table, id, Finding::StoodIn(name.clone()));
        }
        Ok(())
    }

    /// Every confirmed critical is one wound, on the part that the GM chose if they chose one.
    fn follow(&self, table: &mut Table, attempt: &Attempt, landed: &Landed) -> Ruling {
        let aimed = if let Grade::Called(aim) = landed.grade { Some(&aim.part) } else { None };
        let (id, part) = (attempt.target, aimed.or(attempt.situation.part.as_ref()));
        let aim = part.map_or(Within::Anywhere, Within::Part);
        if let Some(trauma) =
            trauma(attempt.attack).filter(|_| landed.grade.is_critical() && landed.dealt.is_some())
            && !table[id].status.dead
            && !wound(table, id, trauma, aim)?
            && part.is_some()
        {
            // The tables have no row for a tail.
            wound(table, id, trauma, Within::Anywhere)?;
        }
        Ok(())
    }
}

/// A wound that the GM asks for.
pub fn injure(table: &mut Table, id: CreatureId, trauma: Trauma, aim: Within) -> Ruling {
    if table[id].status.dead {
        return refuse(format!("{} is dead", table[id].name()));
    }
    match wound(table, id, trauma, aim)? {
        true => Ok(()),
        false => refuse(format!("the tables have no location there on {}", table[id].name())),
    }
}

/// Deals the wound, unless the tables have no location within the aim.
fn wound(table: &mut Table, id: CreatureId, trauma: Trauma, aim: Within) -> Ruling<bool> {
    let Some(Location { row, part, roll, mut stand_ins }) = location::find(table, id, aim)? else {
        return Ok(false);
    };
    let found = row.entry(trauma).or_else(|| {
        stand_ins.push(Gap::Entry);
        row.entry(*STAND_INS.columns.get(&trauma)?)
    });
    let Some((entry, WoundEntry(basis, survival, clauses))) = found else { return Ok(false) };
    let site = match is_one_of_several(&part.name, &row.site) {
        false => row.site.clone(),
        true => format!("{} ({})", row.site, part.name.spoken()),
    };
    let tissue = row.tissue;
    // A guessed range of the d100 affects only where the blow lands, and not what it does there.
    let inherited = stand_ins.iter().copied().filter(|&gap| gap != Gap::Range).collect::<Vec<_>>();
    note(table, id, Finding::Struck { site: site.clone(), tissue, trauma, roll, stand_ins });
    let (inferred, partial) = (*basis == Basis::Inferred, *survival == Survival::Partial);
    if inferred || partial {
        note(table, id, Finding::Basis { inferred, partial });
    }

    let mut blow = Unfolding::new(table, id, part.kind);
    blow.follow(clauses, &inherited)?;
    if part.kind == PartKind::Wing && tissue != Tissue::Feathers {
        blow.ground(&inherited)?;
    }
    let consequences = blow.consequences;
    if !consequences.is_empty() {
        let lesion = Lesion {
            part: part.name,
            site,
            tissue,
            trauma,
            entry: entry.clone(),
            consequences,
            care: WoundCare::default(),
        };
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
