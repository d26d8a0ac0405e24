//! What a critical does.

use crate::model::{Attack, Criticals, Fact, Physical, Ruleset};
use crate::rules::pathfinder::attack::{Clash, Grade, Impact, Sequel};
use crate::rules::pathfinder::damage::{Blow, Depth};
use crate::rules::pathfinder::health;
use crate::rules::torn_asunder::{self, Base, Critical, Edge, Force};
use crate::rules::{Ruling, Table, old_school, opposed, physician};

/// Decides what the critical's damage will be.
pub fn shape(table: &mut Table, clash: &Clash, impact: &mut Impact) -> Ruling {
    match table.encounter.rules.criticals {
        Criticals::TornAsunder | Criticals::Plain | Criticals::Physician => {
            impact.times = clash.multiplier(table)
        }
        Criticals::Vitality => impact.depth = impact.depth.max(Depth::Critical),
        Criticals::Opposed => opposed::criticals::shape(table, clash, impact)?,
        Criticals::OldSchool => old_school::charts::shape(table, clash, impact)?,
    }
    Ok(())
}

/// Whether enough is known of a player's weapon to say what wound it leaves.
pub fn is_typed_enough(rules: &Ruleset, attack: &Attack) -> bool {
    match rules.criticals {
        Criticals::TornAsunder => attack.wounds_as().is_some(),
        Criticals::Physician => physician::trauma(rules, attack).is_some(),
        Criticals::Plain | Criticals::Vitality | Criticals::Opposed | Criticals::OldSchool => true,
    }
}

/// Makes a normal hit of the damage that a player gave for a critical.
pub fn undo_multiplier(table: &Table, clash: &Clash, told: &mut Blow) {
    if !matches!(table.encounter.rules.criticals, Criticals::Vitality | Criticals::OldSchool) {
        told.scale(1, clash.multiplier(table), "as a normal hit");
    }
}

/// Whether it is the confirmed natural 20 on which a vorpal edge beheads. Opposed criticals have
/// a vorpal rule of their own.
pub fn heeds_twenty(table: &Table, grade: Grade) -> bool {
    matches!(grade, Grade::Critical { twenty: true, .. })
        && table.encounter.rules.criticals != Criticals::Opposed
}

/// A hit whose damage has been dealt.
pub struct Landed<'a> {
    pub grade: Grade<'a>,
    pub impact: &'a Impact,
    pub damage_type: Option<Physical>,
    /// What got through, or nothing when defences stopped it all.
    pub dealt: Option<i32>,
}

/// All that it does besides its damage.
pub fn follow(table: &mut Table, clash: &Clash, landed: &Landed) -> Ruling {
    match table.encounter.rules.criticals {
        Criticals::TornAsunder => wound(table, clash, landed),
        Criticals::Physician if landed.grade.is_critical() && landed.dealt.is_some() => {
            let aimed = if let Grade::Called(aim) = landed.grade { Some(&aim.part) } else { None };
            physician::critical(
                table,
                clash.target,
                clash.attack,
                aimed.or(clash.situation.part.as_ref()),
            )
        }
        Criticals::Plain | Criticals::Physician | Criticals::Vitality => Ok(()),
        Criticals::Opposed | Criticals::OldSchool => match &landed.impact.sequel {
            Some(Sequel::Sever(part)) => {
                opposed::parts::sever(table, clash.target, part);
                health::settle(table, clash.target);
                Ok(())
            }
            Some(Sequel::KnockOut) if !table[clash.target].status.dead => {
                old_school::charts::knock_out(table, clash.target)
            }
            _ => Ok(()),
        },
    }
}

fn wound(table: &mut Table, clash: &Clash, landed: &Landed) -> Ruling {
    let force = match landed.grade {
        Grade::Normal => return Ok(()),
        Grade::Critical { margin, .. } => Force::Margin(margin, clash.situation.part.clone()),
        Grade::Called(aim) => Force::Called(aim.clone()),
    };
    let Some(damage_type) = landed.damage_type else { return Ok(()) };
    let Some(dealt) = landed.dealt else {
        table.log(clash.target, Fact::Absorbed);
        return Ok(());
    };
    // The immune are spared the extra damage of shock as well.
    let base = if clash.shrugs_criticals(table) { Base::Known(0) } else { clash.base };
    let edge = clash.wielder(table).as_ref().map(Edge::of).unwrap_or_default();
    let critical = Critical { force, edge, damage_type, dealt, base, from: clash.melee_attacker() };
    torn_asunder::critical(table, clash.target, &critical)
}
