//! Taking back one earlier step, and keeping the play since.

use itertools::Itertools;

use super::figures::Figures;
use super::pathfinder::health;
use super::{Ruling, Table, soundness};
use crate::model::{Clash, Encounter, Fact, Shift};

/// A step as the history has it.
pub struct Mistaken {
    /// 1 for the latest.
    pub back: usize,
    pub line: String,
    pub before: Encounter,
    pub after: Encounter,
}

pub fn retract(table: &mut Table, step: &Mistaken) -> Ruling {
    let now = table.before();
    let mut merged = now.merged(&step.after, &step.before).map_err(objection)?;
    // An id or a copy's number is never given out twice.
    merged.issued = now.issued.clone();
    soundness::check(&merged).map_err(|flaw| format!("without that step, {}", flaw.message))?;
    let changed = merged.creatures.since(&now.creatures).filter_map(|pair| pair.both());
    let changed = changed.map(|(was, _)| (was.id, Figures::of(was, &now.rules).hp())).collect_vec();
    table.encounter = merged;
    table.announce(Fact::Retracted { back: step.back, line: step.line.clone() });
    for (id, was) in changed {
        let hp = Shift(was, table.figures(id).hp());
        if hp.0 != hp.1 {
            table.log(id, Fact::Recovered { hp });
        }
        health::settle(table, id);
    }
    Ok(())
}

fn objection(Clash { creature, field }: Clash) -> String {
    let whose = creature.map_or("the".into(), |name| name + "'s");
    format!("a later step changed {whose} {field} too: correct it by hand, or undo back to there")
}
