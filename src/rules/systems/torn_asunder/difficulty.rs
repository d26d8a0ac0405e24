//! The DC of a Heal check, with its reasons. The rules and the prompts both read it here.

use serde::Deserialize;

use crate::model::{Creature, FactorLevel, Injury, Physical, Severity, Sheet, Slug, Stat, Wound};
use crate::rules::engine::assets::table;
use crate::rules::engine::validate::{PERCENT, check_figures, within};
use crate::rules::figures::Figures;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    FirstAid,
    ShortTerm,
    LongTerm,
    Specific,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CareChart {
    pub least_dc: i32,
    pub step: i32,
    /// By the fifth of its hit points that the patient has lost.
    pub loss: [i32; 5],
    /// By severity.
    pub wounds: [i32; 3],
    pub treated: i32,
    /// The sides of the die for each factor level from 1.
    pub first_aid: [u16; 3],
    pub short_term: [u16; 3],
    pub broken_bone: Operation,
    pub compound_fracture: Operation,
    pub concussion: Operation,
    pub laceration: Operation,
    pub severed_limb: Operation,
    /// To the scar roll and to its penalty: by the blow's fifth of the hit points, and by severity.
    pub scar_by_blow: [(i32, u8); 5],
    pub scar_by_severity: [(i32, u8); 3],
}

/// A kind of wound, as a surgeon sees it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Operation {
    pub name: String,
    pub dc: i32,
    /// It takes one kit from each of these lists.
    pub kits: Vec<Vec<Slug>>,
}

table!(pub static CHART: CareChart = "torn-asunder/care", |it| {
    let (dcs, scars) = (it.operations().map(|it| it.dc), it.scar_by_blow.iter().chain(&it.scar_by_severity));
    check_figures([it.least_dc, it.step, it.treated].into_iter().chain(it.loss).chain(it.wounds).chain(dcs))?;
    check_figures(scars.clone().map(|scar| scar.0))?;
    within("scar_by", PERCENT, scars.map(|scar| scar.1.into()))
});

impl CareChart {
    pub fn operations(&self) -> [&Operation; 5] {
        [
            &self.broken_bone,
            &self.compound_fracture,
            &self.concussion,
            &self.laceration,
            &self.severed_limb,
        ]
    }
}

/// Which fifth of `whole` a loss falls in, from 0. No loss is in none.
pub fn fifth(loss: i32, whole: i32) -> Option<usize> {
    let (loss, whole) = (u64::try_from(loss).ok()?, u64::from(whole.max(1).unsigned_abs()));
    (5 * loss).div_ceil(whole).min(5).checked_sub(1).map(|it| it as usize)
}

pub fn rank(wound: &Wound) -> usize {
    wound.injury.severity as usize
}

pub fn is_fracture(wound: &Wound) -> bool {
    let Injury { severity, damage_type, .. } = wound.injury;
    damage_type == Physical::Bludgeoning && severity > Severity::Mild
}

/// The tags under which a remedy helps with a check on this wound.
fn kinds(wound: &Wound) -> impl Iterator<Item = &'static str> {
    let Injury { ref entry, severity, damage_type } = wound.injury;
    let is_eye = entry == "eye"
        || (entry.ends_with("head")
            && (severity, damage_type) == (Severity::Moderate, Physical::Piercing));
    [(is_fracture(wound), "fracture"), (is_eye, "eye")]
        .into_iter()
        .filter_map(|(is, tag)| is.then_some(tag))
}

/// Whether it knows enough of herbs for that to help its Heal checks.
pub fn is_herbalist(sheet: &Sheet) -> bool {
    const LEAST: i32 = 5;
    ["profession-herbalist", "knowledge-herbalism"]
        .iter()
        .any(|&it| sheet.skills.get(it) >= Some(&LEAST))
}

pub fn trauma(patient: &Creature, wound: &Wound) -> &'static Operation {
    let Injury { ref entry, severity, damage_type } = wound.injury;
    match damage_type {
        _ if patient.has_lost(&wound.part) => &CHART.severed_limb,
        Physical::Piercing | Physical::Slashing => &CHART.laceration,
        Physical::Bludgeoning if entry.ends_with("head") => &CHART.concussion,
        Physical::Bludgeoning if severity == Severity::Serious => &CHART.compound_fracture,
        Physical::Bludgeoning => &CHART.broken_bone,
    }
}

pub struct Difficulty {
    pub changes: Vec<(Slug, i32)>,
    /// How many factor levels lower the healer's training makes the base.
    pub eased: i32,
}

impl Difficulty {
    /// Specific treatment is for `wound`, or else for the worst on which nobody has yet tried it.
    pub fn of(
        care: Care,
        patient: &Figures,
        healer: Option<&Figures>,
        wound: Option<&Wound>,
    ) -> Self {
        let wounds = &patient.creature.status.wounds;
        let mut changes = Vec::new();
        match care {
            Care::FirstAid => {}
            Care::ShortTerm | Care::LongTerm => {
                let max_hp = patient.max_hp().value();
                let loss = fifth(max_hp - patient.hp(), max_hp);
                changes.extend(loss.map(|fifth| ("hit points lost".into(), CHART.loss[fifth])));
                changes.extend(wounds.iter().map(|it| (it.part.clone(), CHART.wounds[rank(it)])));
            }
            Care::Specific => {
                let untried = wounds.iter().filter(|it| it.care.treated.is_none());
                if let Some(wound) = wound.or_else(|| untried.max_by_key(|it| rank(it))) {
                    let trauma = trauma(patient.creature, wound);
                    changes.push((Slug::new(&trauma.name), trauma.dc));
                    let kit = healer.filter(|_| is_fracture(wound));
                    changes.extend(kit.into_iter().flat_map(|it| helps(it, Stat::BoneSetting)));
                }
            }
        }
        if wounds.iter().any(|it| it.care.treated == Some(true)) {
            changes.push(("a treated wound".into(), -CHART.treated));
        }
        let tended = wounds
            .iter()
            .filter(|it| care != Care::FirstAid && wound.is_none_or(|wound| wound.part == it.part));
        let tags = tended.flat_map(kinds).chain((care == Care::FirstAid).then_some("first-aid"));
        let tags = tags.map(Slug::new).collect::<Vec<_>>();
        changes.extend(helps(
            &Figures::against(patient.creature, patient.rules, None, &tags),
            Stat::Treatment,
        ));
        changes.retain(|(_, by)| *by != 0);
        let trained = healer.filter(|_| !wounds.is_empty() && care != Care::Specific);
        let eased = trained.map_or(0, |it| it.bonus_to(Stat::CareLevels).value()).max(0);
        Self { changes, eased }
    }

    pub fn dc(&self, level: FactorLevel) -> i32 {
        let base = CHART.least_dc + CHART.step * (i32::from(level) - self.eased).max(0);
        self.changes.iter().fold(base, |dc, (_, by)| dc.saturating_add(*by))
    }
}

/// Bonuses to the check are shown as a lower DC, so that they hold for any healer.
fn helps(figures: &Figures, stat: Stat) -> Vec<(Slug, i32)> {
    figures.bonus_to(stat).changes.iter().map(|(source, by)| (source.key(), -by)).collect()
}
