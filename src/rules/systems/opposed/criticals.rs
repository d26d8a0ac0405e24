//! What a confirmed critical does, and what a vorpal edge adds to it.

use itertools::Itertools;

use super::{Opposed, parts};
use crate::model::{Decision, Figure, Label, PartKind, Physical, Save, Slug, Test};
use crate::rules::combat::attack::{Aftermath, Attempt, Extremity, Impact};
use crate::rules::combat::system::{CriticalRules, Landed};
use crate::rules::combat::{checks, health};
use crate::rules::engine::catalog;
use crate::rules::{Ruling, Table};

impl CriticalRules for Opposed {
    /// A vorpal edge has a rule of its own here.
    fn heeds_twenty(&self) -> bool {
        false
    }

    fn follow(&self, table: &mut Table, attempt: &Attempt, landed: &Landed) -> Ruling {
        if let Some(Aftermath::Sever(part)) = &landed.impact.aftermath {
            parts::sever(table, attempt.target, part);
            health::settle(table, attempt.target);
        }
        Ok(())
    }

    fn shape(&self, table: &mut Table, attempt: &Attempt, impact: &mut Impact) -> Ruling {
        let attack = attempt.attack;
        let blunt = attack.wounds_as() == Some(Physical::Bludgeoning);
        impact.times = attempt.multiplier(table) + i32::from(blunt);
        impact.measure = impact.measure.max(Extremity::AtLeastMaximum);
        if catalog::is_or_has(attack, "vorpal") {
            vorpal(table, attempt, impact)?;
        }
        Ok(())
    }
}

/// The head or the limb that the edge is meant for.
fn quarry(table: &mut Table, attempt: &Attempt, aimed: Option<&Slug>) -> Ruling<Option<Slug>> {
    let open = parts::attached(&table[attempt.target]).filter(|part| part.kind != PartKind::Torso);
    let open = open.sorted_by_key(|part| part.kind != PartKind::Head);
    let open = open.map(|part| part.name.clone()).collect_vec();
    if let Some(aimed) = aimed {
        return Ok(open.into_iter().find(|part| part == aimed));
    }
    let names = open.iter().map(Slug::spoken).collect();
    Ok(open.get(table.choose(Decision::VorpalPart, names)?).cloned())
}

fn vorpal(table: &mut Table, attempt: &Attempt, impact: &mut Impact) -> Ruling {
    let Some(part) = quarry(table, attempt, impact.part.as_ref())? else { return Ok(()) };
    let most = attempt.most(table)?.max();
    attempt.attacker.map_or(Ok(()), |id| table.need(id, Figure::Bab))?;
    let skill = attempt.attacker.map_or(0, |id| table[id].sheet.figure(Figure::Bab));
    if checks::check(table, attempt.target, Label::Save, Test::Save(Save::Fort), most + skill / 2)?
    {
        (impact.times, impact.measure, impact.halves) = (1, Extremity::Maximum, 3);
    } else {
        impact.aftermath = Some(Aftermath::Sever(part.clone()));
    }
    impact.part = Some(part);
    Ok(())
}
