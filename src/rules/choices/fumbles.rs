//! What a natural 1 costs.

use crate::model::{Attack, CreatureId, Effect, Fact, Fumbles, Ruleset, Trigger};
use crate::rules::effects::{self, Cause};
use crate::rules::{Ruling, Table, old_school, torn_asunder, vitality};

/// What the log says that the fumbler does, and what comes of it.
pub type Mishap = (String, Vec<Effect>);

/// The table of the rules in force, in the order in which a GM numbers its results.
pub fn mishaps(rules: &Ruleset, attack: Option<&Attack>) -> Vec<&'static Mishap> {
    match rules.fumbles {
        Fumbles::Off => Vec::new(),
        Fumbles::TornAsunder => torn_asunder::fumbles::CHART.results.iter().collect(),
        Fumbles::Vitality => vitality::misses::MISHAPS.iter().collect(),
        Fumbles::OldSchool => old_school::charts::mishaps(attack),
    }
}

/// Follows up a natural 1 on an attack roll, and says whether it became a fumble.
pub fn natural_one(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<bool> {
    effects::fire(table, id, Trigger::Misfires, cause)?;
    let mishap = match table.encounter.rules.fumbles {
        _ if !table.figures(id).is_conscious() => None,
        Fumbles::Off => None,
        Fumbles::TornAsunder => return torn_asunder::fumbles::roll(table, id, cause),
        Fumbles::Vitality => vitality::misses::roll(table, id, cause.foe)?,
        Fumbles::OldSchool => old_school::charts::miss(table, id, cause.attack)?,
    };
    mishap.map_or(Ok(()), |mishap| suffer(table, id, mishap, cause))?;
    Ok(mishap.is_some_and(|(_, effects)| !effects.is_empty()))
}

pub fn suffer(table: &mut Table, id: CreatureId, mishap: &Mishap, cause: &Cause) -> Ruling {
    table.log(id, Fact::Fumbled { result: mishap.0.clone() });
    effects::happen(table, id, &mishap.1, &Cause { name: "fumble".into(), ..cause.clone() })
        .map(drop)
}
