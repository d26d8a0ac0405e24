//! CMB and CMD, which a 3.5 block does not print.

use crate::import::stat_block::{Label, StatBlock};
use crate::model::{Ability, Sheet, Size, modifier};

/// A printed figure or dash stands. Pathfinder's formulas give the rest.
pub fn fill(sheet: &mut Sheet, block: &StatBlock) {
    let worked_out = worked_out(sheet);
    let printed = |label| block.figures.get(&label).map(|figure| figure.value);
    sheet.cmb = printed(Label::Cmb).unwrap_or(worked_out.map(|(cmb, _)| cmb));
    sheet.cmd = printed(Label::Cmd).unwrap_or(worked_out.map(|(_, cmd)| cmd));
}

fn worked_out(sheet: &Sheet) -> Option<(i32, i32)> {
    let bab = sheet.bab.filter(|_| !sheet.subtypes.iter().any(|subtype| subtype == "swarm"))?;
    let strength = sheet.scores.get(&Ability::Str)?.map(modifier);
    let dexterity = sheet.scores.get(&Ability::Dex)?.map_or(0, modifier);
    let size = -sheet.size.modifier();

    let force = match strength {
        Some(strength) if sheet.has("agile-maneuvers") => strength.max(dexterity),
        Some(strength) if sheet.size > Size::Tiny => strength,
        _ => dexterity,
    };
    // Whatever counts towards touch AC counts towards CMD, but size counts the other way.
    let guard = sheet.touch.map_or(10 + dexterity, |touch| touch + size);
    Some((bab + force + size, guard + bab + strength.unwrap_or(0) + size))
}
