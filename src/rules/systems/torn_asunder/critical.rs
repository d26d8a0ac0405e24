//! From a confirmed critical to a wound: how grave, and where.

use strum::VariantArray;

use super::wounds::{self, Wounding, wound, wound_spot};
use super::{TornAsunder, called_shots};
use crate::model::{
    Attack, CreatureId, Fact, Flag, Label, Lasting, Physical, Save, Severity, Site, Slug, Stat,
    Test,
};
use crate::rules::combat::attack::called_shots::Aim;
use crate::rules::combat::attack::{Attempt, Base, Grade};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::system::{CriticalRules, Landed};
use crate::rules::combat::{checks, location};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

/// By how much a critical must beat the AC for each severity.
pub const MARGINS: [i32; 3] = [5, 10, 15];

/// What decides how grave a critical's wound is, and where.
enum Force {
    /// By how much the first attack roll beat the AC, and the GM's choice in place of a location roll.
    Margin(i32, Option<Slug>),
    Called(Aim),
}

/// What a weapon and its wielder add to a wound.
#[derive(Default)]
struct Keenness {
    margin: i32,
    always_wounds: bool,
    steps: i32,
    sources: Vec<Slug>,
}

impl Keenness {
    fn of(wielder: &Figures) -> Self {
        let [margin, steps] = [Stat::Margin, Stat::Severity].map(|stat| wielder.bonus_to(stat));
        let sure =
            wielder.influences().iter().filter(|it| *it.effect == Lasting::Has(Flag::AlwaysWounds));
        let mut sources: Vec<_> = sure.map(|it| it.source.key()).collect();
        let always_wounds = !sources.is_empty();
        sources.extend(margin.changes.iter().chain(&steps.changes).map(|it| it.0.key()));
        sources.dedup();
        Self { margin: margin.value(), always_wounds, steps: steps.value(), sources }
    }
}

struct Critical {
    force: Force,
    keenness: Keenness,
    damage_type: Physical,
    dealt: i32,
    base: Base,
    /// A melee attacker, whose size may put some parts out of reach.
    from: Option<CreatureId>,
}

impl CriticalRules for TornAsunder {
    fn goes_by_margin(&self) -> bool {
        true
    }

    fn is_typed_enough(&self, attack: &Attack) -> bool {
        attack.wounds_as().is_some()
    }

    fn follow(&self, table: &mut Table, attempt: &Attempt, landed: &Landed) -> Ruling {
        let force = match landed.grade {
            Grade::Normal => return Ok(()),
            Grade::Critical { margin, .. } => Force::Margin(margin, attempt.situation.part.clone()),
            Grade::Called(aim) => Force::Called(aim.clone()),
        };
        let Some(damage_type) = landed.damage_type else { return Ok(()) };
        let Some(dealt) = landed.dealt else {
            table.log(attempt.target, Fact::Absorbed);
            return Ok(());
        };
        // The immune are spared the extra damage of shock as well.
        let base = if attempt.shrugs_criticals(table) { Base::Known(0) } else { attempt.base };
        let keenness = attempt.wielder(table).as_ref().map(Keenness::of).unwrap_or_default();
        critical(
            table,
            attempt.target,
            &Critical { force, keenness, damage_type, dealt, base, from: attempt.melee_attacker() },
        )
    }

    fn plain_blow(
        &self,
        table: &mut Table,
        id: CreatureId,
        damage_type: Physical,
        dealt: i32,
    ) -> Ruling {
        shatter(table, id, damage_type, dealt)
    }

    fn wound(
        &self,
        table: &mut Table,
        id: CreatureId,
        (site, severity, damage_type): (&Site, Severity, Physical),
        cause: &Cause,
    ) -> Ruling {
        wound_at(table, id, site, severity, damage_type, cause)
    }
}

fn by_margin(margin: i32) -> Option<Severity> {
    MARGINS.iter().rposition(|&least| margin >= least).map(|rank| Severity::VARIANTS[rank])
}

fn critical(table: &mut Table, id: CreatureId, critical: &Critical) -> Ruling {
    let &Critical { ref force, ref keenness, damage_type, dealt: blow, base, from } = critical;
    if table[id].status.dead {
        return Ok(());
    }
    let (rolled, earned, part) = match force {
        Force::Called(aim) if aim.spot.is_some() => {
            return wound_spot(table, id, aim, damage_type, blow, base);
        }
        Force::Called(aim) => {
            (Some(Severity::Moderate), Some(Severity::Moderate), Some(aim.part.clone()))
        }
        &Force::Margin(margin, ref part) => {
            let earned = by_margin(margin + keenness.margin)
                .or(keenness.always_wounds.then_some(Severity::Mild));
            table.log(id, Fact::Critical { margin, wounds: earned.is_some() });
            (by_margin(margin), earned, part.clone())
        }
    };
    let Some(earned) = earned else { return shatter(table, id, damage_type, blow) };

    let target = table.figures(id);
    let (taken, brittle) =
        (target.bonus_to(Stat::SeverityTaken), breaks_bone(&target, damage_type, blow));
    let rank = earned as i32 + keenness.steps + taken.value() + i32::from(brittle);
    let severity = Severity::VARIANTS[rank.clamp(0, Severity::Serious as i32) as usize];
    if Some(severity) != rolled {
        let own = taken
            .changes
            .iter()
            .map(|it| it.0.key())
            .chain(brittle.then(|| "brittle bones".into()));
        let by = keenness.sources.iter().cloned().chain(own).collect();
        table.log(id, Fact::Regraded { severity, by });
    }
    let part = match part {
        None => location::roll(table, id, from)?,
        chosen => chosen,
    };
    part.map_or(Ok(()), |part| {
        wound(table, id, &Wounding { part, severity, damage_type, blow, base })
    })
}

fn breaks_bone(target: &Figures, damage_type: Physical, dealt: i32) -> bool {
    let mut limits = target.pick(|effect| match (effect, damage_type) {
        (Lasting::Brittle(least, _), Physical::Bludgeoning)
        | (Lasting::Brittle(_, least), Physical::Slashing) => Some(*least),
        _ => None,
    });
    limits.any(|least| dealt >= least)
}

/// A heavy blow breaks a brittle bone, though it leaves no wound of its own.
fn shatter(table: &mut Table, id: CreatureId, damage_type: Physical, blow: i32) -> Ruling {
    if table[id].status.dead || !breaks_bone(&table.figures(id), damage_type, blow) {
        return Ok(());
    }
    let Some(part) = location::roll(table, id, None)? else { return Ok(()) };
    let (severity, damage_type) = (Severity::Moderate, Physical::Bludgeoning);
    wound(table, id, &Wounding { part, severity, damage_type, blow, base: Base::Unknown(None) })
}

/// A wound that comes from an effect, and not from an attack roll.
fn wound_at(
    table: &mut Table,
    id: CreatureId,
    site: &Site,
    severity: Severity,
    damage_type: Physical,
    cause: &Cause,
) -> Ruling {
    if table[id].status.dead {
        return Ok(());
    }
    let (blow, base) = (cause.dealt, cause.base);
    let part = match site {
        Site::Part(part)
            if Anatomy::of(&table[id].sheet.body).part(part).is_some()
                && !table[id].has_lost(part) =>
        {
            Some(part.clone())
        }
        Site::Part(_) => location::roll(table, id, None)?,
        Site::Limb | Site::Held if !cause.critical && armor_holds(table, id, damage_type)? => None,
        Site::Limb => location::limb(table, id, None)?,
        Site::Held => {
            let holds = cause.other.iter().flat_map(|&it| &table[it].status.holding);
            let held = holds.filter(|it| it.other == id).find_map(|it| it.part.clone());
            let part = location::limb(table, id, held.as_ref())?;
            part.iter().for_each(|part| wounds::wear_down(table, id, part, severity, damage_type));
            None
        }
        Site::Spot(spot) => {
            let aims = called_shots::spots(&table[id], spot);
            return aims
                .first()
                .map_or(Ok(()), |aim| wound_spot(table, id, aim, damage_type, blow, base));
        }
    };
    part.map_or(Ok(()), |part| {
        wound(table, id, &Wounding { part, severity, damage_type, blow, base })
    })
}

/// Where armour is damage reduction, its save against a blow that would ruin a limb.
fn armor_holds(table: &mut Table, id: CreatureId, damage_type: Physical) -> Ruling<bool> {
    const DC: i32 = 15;
    let tags = [Slug::new(damage_type.into())];
    let wearer = Figures::against(&table[id], &table.encounter.rules, None, &tags);
    let armor = wearer.armor_reduction(wearer.overall_armor());
    if armor <= 0 {
        return Ok(false);
    }
    let bonus = armor + wearer.bonus_to(Stat::Fortified).value();
    let saves = |table: &mut Table| {
        checks::check_with(table, id, Label::Save, Test::Save(Save::Fort), bonus, DC)
    };
    Ok(table.follow((&"a-blow-to-its-armour".into(), None), saves)?.passed)
}
