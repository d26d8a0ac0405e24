//! What a confirmed critical does, and what a vorpal edge adds to it.

use itertools::Itertools;

use super::parts;
use crate::model::{Figure, Label, PartKind, Physical, Save, Slug, Test};
use crate::rules::pathfinder::attack::{Clash, Impact, Measure, Sequel};
use crate::rules::pathfinder::checks;
use crate::rules::{Ruling, Table, catalog};

pub fn shape(table: &mut Table, clash: &Clash, impact: &mut Impact) -> Ruling {
    let attack = clash.attack;
    let blunt = attack.wounds_as() == Some(Physical::Bludgeoning);
    impact.times = clash.multiplier(table) + i32::from(blunt);
    impact.measure = impact.measure.max(Measure::AtLeastMaximum);
    if catalog::is_or_has(attack, "vorpal") {
        vorpal(table, clash, impact)?;
    }
    Ok(())
}

/// The head or the limb that the edge is meant for.
fn quarry(table: &mut Table, clash: &Clash, aimed: Option<&Slug>) -> Ruling<Option<Slug>> {
    let open = parts::attached(&table[clash.target]).filter(|part| part.kind != PartKind::Torso);
    let open = open.sorted_by_key(|part| part.kind != PartKind::Head);
    let open = open.map(|part| part.name.clone()).collect_vec();
    if let Some(aimed) = aimed {
        return Ok(open.into_iter().find(|part| part == aimed));
    }
    let names = open.iter().map(Slug::spoken).collect();
    Ok(open.get(table.choose("The part that the vorpal edge strikes", names)?).cloned())
}

fn vorpal(table: &mut Table, clash: &Clash, impact: &mut Impact) -> Ruling {
    let Some(part) = quarry(table, clash, impact.part.as_ref())? else { return Ok(()) };
    let most = match clash.dice(table) {
        Some(dice) => dice.max(),
        None => clash.base.resolve(table, clash.target)?,
    };
    clash.attacker.map_or(Ok(()), |id| table.need(id, Figure::Bab))?;
    let skill = clash.attacker.map_or(0, |id| table[id].sheet.figure(Figure::Bab));
    if checks::check(table, clash.target, Label::Save, Test::Save(Save::Fort), most + skill / 2)? {
        (impact.times, impact.measure, impact.halves) = (1, Measure::Maximum, 3);
    } else {
        impact.sequel = Some(Sequel::Sever(part.clone()));
    }
    impact.part = Some(part);
    Ok(())
}
