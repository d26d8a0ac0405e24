//! Remedies for disease: drugs, herbs, and a gardener's sprays for plants.

use super::medic::{self, MedicalCheck, MedicalDc, Stock, Surgeon};
use super::tables::MEDICINE;
use super::{disease, note, stores};
use crate::model::{CreatureId, Disease, Finding, Pathogen, Slug, Trial};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::{Hint, Ruling, Table, refuse};

/// Above this DC a drug calls for the greater Use Object feat.
const SIMPLE_DRUG: i32 = 30;

#[derive(Clone, Copy)]
pub struct Drug {
    pub dc: i32,
    /// It takes no device, no susceptibility check and no genotype penalty.
    pub herbal: bool,
    /// It may have gone bad.
    pub old: bool,
}

impl Drug {
    fn has_spoiled(self, face: i32) -> bool {
        self.old && MEDICINE.entropy.iter().any(|&(dc, bad)| self.dc >= dc && face <= bad)
    }

    fn harm(self, table: &mut Table, patient: CreatureId, why: &str) -> Ruling {
        damage::deal(table, patient, Blow::exactly(self.dc, why)).map(drop)
    }

    /// Whether the dose harms the patient. Only the `first` check tests whether an old one has spoiled.
    fn backfires(
        self,
        table: &mut Table,
        patient: CreatureId,
        attempt: MedicalCheck,
        first: bool,
    ) -> Ruling<bool> {
        let why = match attempt.is_botched() {
            true => {
                note(table, patient, Finding::Broken);
                "botched-remedy"
            }
            false if first && self.has_spoiled(attempt.face) => "spoiled-remedy",
            false => return Ok(false),
        };
        self.harm(table, patient, why).map(|()| true)
    }
}

/// Gives one dose against this disease.
pub fn dose(
    table: &mut Table,
    patient: CreatureId,
    medic: Surgeon,
    caught: &Disease,
    remedy: Drug,
) -> Ruling {
    let stock = medic::admit(table, patient, !remedy.herbal)?;
    if stock == Stock::Plant {
        return Hint::Run("spray", "treats it")
            .refuse(format!("{} is a plant", table[patient].name()));
    }
    medic.spend(table, stores::dose(remedy.herbal))?;
    let feat =
        if remedy.dc > SIMPLE_DRUG { "pharmaceutical-complex" } else { "pharmaceutical-simple" };
    let worked =
        if remedy.herbal { None } else { medic.work_device(table, patient, feat, false)? };
    if let Some(attempt) = worked
        && (remedy.backfires(table, patient, attempt, true)? || !attempt.passed)
    {
        return Ok(());
    }
    let mut difficulty = MedicalDc::new(caught.dc, if remedy.herbal { 0 } else { stock.penalty() });
    difficulty.stand_in |= caught.stand_in;
    let attempt = medic.check(table, patient, Trial::Remedy, medic.kit_bonus(table), difficulty)?;
    if remedy.backfires(table, patient, attempt, worked.is_none())? {
        return Ok(());
    }
    let is_tested = !remedy.herbal && stock != Stock::Human;
    if is_tested && !medic::save(table, patient, Trial::Susceptibility, 0, remedy.dc, false)? {
        return remedy.harm(table, patient, "adverse-reaction");
    }
    let cures = attempt.passed && remedy.dc >= difficulty.dc;
    settle(table, patient, &caught.name, cures, |it| it.dosed = true);
    Ok(())
}

/// Applies a plant remedy, which never does harm, to a disease that it suits.
pub fn spray(
    table: &mut Table,
    patient: CreatureId,
    medic: Surgeon,
    (name, suits): (&Slug, &Vec<Pathogen>),
    powder: bool,
) -> Ruling {
    medic::admit(table, patient, false)?;
    let diseases = &table[patient].status.chart.diseases;
    let Some(caught) = diseases.iter().find(|it| suits.contains(&it.cause)).cloned() else {
        return refuse(format!(
            "{} has nothing that {} treats",
            table[patient].name(),
            name.spoken()
        ));
    };
    medic.spend(table, name)?;
    let difficulty = MedicalDc { dc: caught.dc, stand_in: caught.stand_in };
    let passed = medic.check(table, patient, Trial::Remedy, 0, difficulty)?.passed;
    let strength = if powder { MEDICINE.powder_dc } else { MEDICINE.liquid_dc };
    settle(table, patient, &caught.name, passed && strength >= caught.dc, |it| {
        if !it.sprays.contains(name) {
            it.sprays.push(name.clone());
        }
    });
    Ok(())
}

/// The remedy cures the disease, or else eases it.
fn settle(
    table: &mut Table,
    patient: CreatureId,
    name: &Slug,
    cures: bool,
    ease: impl FnOnce(&mut Disease),
) {
    if cures {
        disease::cure(table, patient, name);
    } else if let Some(caught) = disease::find(table, patient, name) {
        ease(caught);
        let finding = Finding::Eased { name: name.clone(), bonus: disease::ease(caught) };
        note(table, patient, finding);
    }
}
