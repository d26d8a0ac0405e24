//! CMB and CMD with their brackets. A 3.5 block prints neither.

use std::collections::BTreeMap;

use itertools::Itertools;
use strum::VariantArray;

use crate::import::stat_block::{BlockLabel, StatBlock, figure};
use crate::import::text::clip;
use crate::model::{Ability, Maneuver, Sheet, Size, Slug, modifier};

/// A printed figure or dash stands. Pathfinder's formulas give the rest.
pub fn fill(sheet: &mut Sheet, block: &StatBlock) {
    let worked_out = worked_out(sheet);
    let printed = |label| block.figures.get(&label).map(|figure| figure.value);
    sheet.cmb = printed(BlockLabel::Cmb).unwrap_or(worked_out.map(|(cmb, _)| cmb));
    sheet.cmd = printed(BlockLabel::Cmd).unwrap_or(worked_out.map(|(_, cmd)| cmd));

    let note =
        |label| block.figures.get(&label).map_or("", |it| clip(&it.note, 400)).to_lowercase();
    let defense = note(BlockLabel::Cmd).replace('’', "'").replace("cannot", "can't");
    let (defense, denied) =
        defense.split_once("can't be").or(defense.split_once("immune")).unwrap_or((&defense, ""));
    let denied = denied.split_at(denied.find(|c: char| c.is_ascii_digit()).unwrap_or(denied.len()));
    sheet.cmb_for = totals(&note(BlockLabel::Cmb));
    sheet.cmd_against = totals(&format!("{defense}, {}", denied.1));
    for kind in named(denied.0).map(|it| Slug::new(it.into())) {
        if !sheet.defenses.immune.contains(&kind) {
            sheet.defenses.immune.push(kind);
        }
    }
}

/// `(+9 bull rush or overrun, +11 grapple)`. Each figure is for the maneuvers that follow it.
fn totals(note: &str) -> BTreeMap<Maneuver, i32> {
    let starts = note.match_indices(['(', ' ']).map(|(at, _)| at + 1);
    let figures = starts.filter_map(|at| Some((at, figure::leading(&note[at..])?.0))).collect_vec();
    let ends = figures.iter().skip(1).map(|it| it.0).chain([note.len()]);
    let spans = figures.iter().zip(ends);
    let all = spans
        .flat_map(|(&(start, total), end)| named(&note[start..end]).map(move |kind| (kind, total)));
    all.unique_by(|it| it.0).collect()
}

/// The maneuvers that these words name, in any form: `tripped`, `grappling`.
fn named(words: &str) -> impl Iterator<Item = Maneuver> + use<> {
    let words = Slug::new(&words.replace("grab", "grapple").replace("attached", "grapple"));
    let all = Maneuver::VARIANTS.iter().copied();
    all.filter(move |&kind| words.contains(<&str>::from(kind).trim_end_matches('e')))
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
