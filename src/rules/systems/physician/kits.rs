//! First aid, and what the medical kits add to it.

use super::medic::{self, MedicalCheck, MedicalDc, Stock, Surgeon};
use super::tables::{Kit, MEDICINE, Procedure, STAND_INS};
use super::{Physician, note};
use crate::dice::Dice;
use crate::model::{CreatureId, FactorLevel, Finding, Healer, Label, Shift, Slug, Trial, words};
use crate::rules::combat::{conditions, health};
use crate::rules::engine::Hint;
use crate::rules::recovery::heal_check::{self, Treatment};
use crate::rules::recovery::system::FirstAidRules;
use crate::rules::{Ruling, Table, refuse};

/// The Use Object feat that a kit calls for.
pub(super) const DEVICE_FEAT: &str = "general-simple";

words! {
    pub enum Task { FirstAid, Revive, Heal }
}

/// Stabilises, and stops bleeding and burns, with bare hands.
impl FirstAidRules for Physician {
    fn first_aid(
        &self,
        table: &mut Table,
        Treatment { patient, medic, level, .. }: Treatment,
    ) -> Ruling {
        if level != FactorLevel::default() {
            return Hint::Run("medkit", "restores hit points")
                .refuse("first aid has no levels under these rules");
        }
        let medic = Surgeon::from(medic);
        medic::admit(table, patient, false)?;
        ensure_need(table, patient, Task::FirstAid)?;
        let difficulty = MedicalDc::new(MEDICINE.first_aid_dc, 0);
        if medic.check(table, patient, Trial::FirstAid, 0, difficulty)?.passed {
            health::staunch(table, patient);
        }
        Ok(())
    }
}

pub fn apply(
    table: &mut Table,
    patient: CreatureId,
    medic: Surgeon,
    (name, kit): (&Slug, &Kit),
    task: Task,
) -> Ruling {
    let serves = match task {
        Task::FirstAid => kit.aid > 0,
        Task::Revive => kit.revives,
        Task::Heal => kit.heals.is_some(),
    };
    if !serves {
        return refuse(format!("the {name} kit is not for `{task}`"));
    }
    medic.open_kit(table, name)?;
    if let Some(dice) = kit.heals.as_ref().filter(|_| kit.android) {
        return repair(table, patient, medic, name, dice);
    }
    let penalty = medic::admit(table, patient, true)?.penalty();
    ensure_need(table, patient, task)?;
    if !works(table, patient, medic, Some(name))? {
        return Ok(());
    }
    if kit.stabilizes && task == Task::FirstAid {
        health::stabilize(table, patient, true);
        health::settle(table, patient);
    }
    let usual = MedicalDc::new(MEDICINE.first_aid_dc, penalty);
    let (trial, bonus, difficulty) = match task {
        Task::FirstAid => (Trial::FirstAid, kit.aid, usual),
        Task::Heal => (Trial::Heal, kit.care, usual),
        Task::Revive => (
            Trial::Revive,
            kit.care,
            MedicalDc { dc: STAND_INS.revive_dc + penalty, stand_in: true },
        ),
    };
    let attempt = medic.check(table, patient, trial, bonus, difficulty)?;
    if attempt.is_botched() {
        medic.break_kit(table, patient, Some(name));
        return Ok(());
    }
    if !(attempt.passed || task == Task::Heal) || !responds(table, patient)? {
        return Ok(());
    }
    match (task, &kit.heals) {
        (Task::Heal, Some(dice)) => {
            let amount = table.roll(medic.creature, Label::Healing, dice)?;
            health::heal(
                table,
                patient,
                if attempt.passed { amount } else { amount / 2 },
                Healer::Care,
            );
        }
        (Task::Revive, _) => {
            revivable().for_each(|name| _ = conditions::lift(table, patient, name))
        }
        _ => health::staunch(table, patient),
    }
    Ok(())
}

fn revivable() -> impl Iterator<Item = &'static Slug> {
    MEDICINE.treatments.iter().filter(|(_, it)| **it == Procedure::Revival).map(|(name, _)| name)
}

fn ensure_need(table: &Table, patient: CreatureId, task: Task) -> Ruling {
    let figures = table.figures(patient);
    let status = &figures.creature.status;
    let (in_need, otherwise) = match task {
        Task::FirstAid => return heal_check::ensure_urgent(&figures),
        Task::Revive => {
            let wounds = status.chart.consequences().filter_map(|(_, it)| it.condition());
            let mut under = status.ongoing.iter().map(|it| &it.name).chain(wounds);
            (
                under.any(|name| revivable().any(|it| it == name)),
                "under nothing that a kit revives from",
            )
        }
        Task::Heal => (figures.is_hurt(), "unhurt"),
    };
    if in_need { Ok(()) } else { refuse(format!("{} is {otherwise}", figures.creature.name())) }
}

/// Whether the healer gets the kit to work, as anyone with Medical ranks does.
pub(super) fn works(
    table: &mut Table,
    patient: CreatureId,
    medic: Surgeon,
    kit: Option<&Slug>,
) -> Ruling<bool> {
    let attempt = medic.work_device(table, patient, DEVICE_FEAT, true)?;
    if attempt.is_some_and(MedicalCheck::is_botched) {
        medic.break_kit(table, patient, kit);
    }
    Ok(attempt.is_none_or(|it| it.passed))
}

/// The susceptibility check. A kit is benign, so failing it does no harm.
pub(super) fn responds(table: &mut Table, patient: CreatureId) -> Ruling<bool> {
    let dc = STAND_INS.kit_susceptibility_dc;
    Ok(Stock::of(&table[patient].sheet) == Stock::Human
        || medic::save(table, patient, Trial::Susceptibility, 0, dc, true)?)
}

fn repair(
    table: &mut Table,
    patient: CreatureId,
    medic: Surgeon,
    kit: &Slug,
    dice: &Dice,
) -> Ruling {
    if Stock::of(&table[patient].sheet) != Stock::Android || table[patient].status.dead {
        return Hint::Run("set subtypes=", "corrects that")
            .refuse(format!("{} is no working android", table[patient].name()));
    }
    if works(table, patient, medic, Some(kit))? {
        let amount = table.roll(medic.creature, Label::Healing, dice)?;
        health::heal(table, patient, amount, Healer::Care);
        health::staunch(table, patient);
        let quirks = table[patient].status.chart.quirks;
        if medic::save(table, patient, Trial::Quirk, 0, MEDICINE.quirk_dc, false)? && quirks > 0 {
            table.status(patient).chart.quirks -= 1;
            note(table, patient, Finding::Quirks(Shift(quirks, quirks - 1)));
        }
    }
    Ok(())
}
