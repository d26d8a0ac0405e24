//! From a confirmed critical to a wound: how grave, and where.

use strum::VariantArray;

use super::called_shots::{self, Aim};
use super::wounds::wound_spot;
use super::{Wounding, location, wound};
use crate::model::{
    CreatureId, Criticals, Effect, Fact, Figure, Physical, Severity, Site, Slug, Stat,
};
use crate::rules::anatomy::Anatomy;
use crate::rules::effects::Cause;
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

/// By how much a critical must beat the AC for each severity.
pub const MARGINS: [i32; 3] = [5, 10, 15];

/// The most that the weapon's dice can show, which shock costs. Few wounds ever need it.
#[derive(Clone, Copy)]
pub enum Base {
    Known(i32),
    /// To be found from this attacker, if there is one.
    Unknown(Option<CreatureId>),
}

impl Default for Base {
    fn default() -> Self {
        Self::Known(0)
    }
}

impl Base {
    pub fn resolve(self, table: &mut Table, victim: CreatureId) -> Ruling<i32> {
        let attacker = match self {
            Self::Known(base) => return Ok(base),
            Self::Unknown(None) => {
                return table.ask_once(victim, "The attacker", Figure::BaseDamage);
            }
            Self::Unknown(Some(attacker)) => attacker,
        };
        let sheet = &table[attacker].sheet;
        let weapon = sheet.attacks.iter().find_map(|attack| attack.damage.as_ref());
        if let Some(base) = sheet.base_damage.or(weapon.map(|dice| dice.max_dice())) {
            return Ok(base);
        }
        table.need(attacker, Figure::BaseDamage)?;
        Ok(table[attacker].sheet.figure(Figure::BaseDamage))
    }
}

/// What decides how grave a critical's wound is, and where.
pub enum Force {
    /// By how much the first attack roll beat the AC, and the GM's choice in place of a location roll.
    Margin(i32, Option<Slug>),
    Called(Aim),
}

/// What a weapon and its wielder add to a wound.
#[derive(Default)]
pub struct Edge {
    margin: i32,
    always_wounds: bool,
    steps: i32,
    sources: Vec<String>,
}

impl Edge {
    pub fn of(wielder: &Figures) -> Self {
        let [margin, steps] = [Stat::Margin, Stat::Severity].map(|stat| wielder.bonus_to(stat));
        let sure = wielder.influences().iter().filter(|it| *it.effect == Effect::AlwaysWounds);
        let mut sources: Vec<_> = sure.map(|it| it.source.to_string()).collect();
        let always_wounds = !sources.is_empty();
        sources.extend(margin.changes.iter().chain(&steps.changes).map(|it| it.0.to_string()));
        sources.dedup();
        Self { margin: margin.value(), always_wounds, steps: steps.value(), sources }
    }
}

pub struct Critical {
    pub force: Force,
    pub edge: Edge,
    pub damage_type: Physical,
    pub dealt: i32,
    pub base: Base,
    /// A melee attacker, whose size may put some parts out of reach.
    pub from: Option<CreatureId>,
}

fn takes_wounds(table: &Table, id: CreatureId) -> bool {
    table.encounter.rules.criticals == Criticals::TornAsunder && !table[id].status.dead
}

fn by_margin(margin: i32) -> Option<Severity> {
    MARGINS.iter().rposition(|&least| margin >= least).map(|rank| Severity::VARIANTS[rank])
}

pub fn critical(table: &mut Table, id: CreatureId, critical: &Critical) -> Ruling {
    let &Critical { ref force, ref edge, damage_type, dealt: blow, base, from } = critical;
    if !takes_wounds(table, id) {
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
            let earned =
                by_margin(margin + edge.margin).or(edge.always_wounds.then_some(Severity::Mild));
            table.log(id, Fact::Critical { margin, wounds: earned.is_some() });
            (by_margin(margin), earned, part.clone())
        }
    };
    let Some(earned) = earned else { return shatter(table, id, damage_type, blow) };

    let target = table.figures(id);
    let (taken, brittle) =
        (target.bonus_to(Stat::SeverityTaken), breaks_bone(&target, damage_type, blow));
    let rank = earned as i32 + edge.steps + taken.value() + i32::from(brittle);
    let severity = Severity::VARIANTS[rank.clamp(0, Severity::Serious as i32) as usize];
    if Some(severity) != rolled {
        let own = taken
            .changes
            .iter()
            .map(|it| it.0.to_string())
            .chain(brittle.then(|| "brittle bones".into()));
        let by = edge.sources.iter().cloned().chain(own).collect();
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
        (Effect::Brittle(least, _), Physical::Bludgeoning)
        | (Effect::Brittle(_, least), Physical::Slashing) => Some(*least),
        _ => None,
    });
    limits.any(|least| dealt >= least)
}

/// A heavy blow breaks a brittle bone, though it leaves no wound of its own.
pub fn shatter(table: &mut Table, id: CreatureId, damage_type: Physical, blow: i32) -> Ruling {
    if !takes_wounds(table, id) || !breaks_bone(&table.figures(id), damage_type, blow) {
        return Ok(());
    }
    let Some(part) = location::roll(table, id, None)? else { return Ok(()) };
    let (severity, damage_type) = (Severity::Moderate, Physical::Bludgeoning);
    wound(table, id, &Wounding { part, severity, damage_type, blow, base: Base::Unknown(None) })
}

/// A wound that comes from an effect, and not from an attack roll.
pub fn wound_at(
    table: &mut Table,
    id: CreatureId,
    site: &Site,
    severity: Severity,
    damage_type: Physical,
    cause: &Cause,
) -> Ruling {
    if !takes_wounds(table, id) {
        return Ok(());
    }
    let (blow, base) = (cause.dealt, cause.base);
    let part = match site {
        Site::Part(part)
            if Anatomy::of(&table[id].sheet.body).part(part).is_some()
                && !table[id].status.has_lost(part) =>
        {
            Some(part.clone())
        }
        Site::Part(_) => location::roll(table, id, None)?,
        Site::Limb => location::limb(table, id)?,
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
