//! Who treats a patient, and the checks that stand between a treatment and its effect.

use super::location::genotype;
use super::note;
use super::tables::{MEDICINE, STAND_INS};
use crate::model::{
    CreatureId, D20, Finding, Genotype, Label, Medic, Save, Sheet, Slug, Test, Trial,
};
use crate::rules::combat::checks;
use crate::rules::recovery::heal_check;
use crate::rules::{Ruling, Table, refuse};

const SELF_TREATMENT: i32 = -2;

/// Whoever makes the Medical check, which is Pathfinder's Heal.
#[derive(Clone, Copy, Default)]
pub struct Surgeon {
    /// Without one, somebody who is not in the encounter, and who has whatever feat is called for.
    pub creature: Option<CreatureId>,
    /// In place of the creature's own.
    pub bonus: Option<i32>,
    /// The tech level of a healer with no Medical ranks, who must first work the device.
    pub tech: Option<i32>,
    /// They have used this device before.
    pub familiar: bool,
}

/// How a body takes to modern medicine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stock {
    Human,
    /// Mutants, animals and every other people.
    Other,
    Plant,
    Android,
}

impl Stock {
    pub fn of(sheet: &Sheet) -> Self {
        let is =
            |name: &str| sheet.creature_type.iter().chain(&sheet.subtypes).any(|it| it == name);
        // A player character is often no more than a name and hit points.
        let unsaid = sheet.subtypes.is_empty()
            && sheet.creature_type.as_deref().is_none_or(|it| it == "humanoid");
        match genotype(sheet) {
            _ if is("android") => Self::Android,
            Genotype::Woody | Genotype::Spongy => Self::Plant,
            Genotype::Humanoid if unsaid || (is("human") && !is("mutant")) => Self::Human,
            _ => Self::Other,
        }
    }

    /// What the DC of a modern treatment rises by.
    pub fn penalty(self) -> i32 {
        if self == Self::Other { STAND_INS.penalty } else { 0 }
    }
}

/// The patient's stock, if this kind of medicine can do anything for it.
pub(super) fn admit(table: &Table, patient: CreatureId, modern: bool) -> Ruling<Stock> {
    let (name, stock) = (table[patient].name(), Stock::of(&table[patient].sheet));
    match stock {
        _ if table[patient].status.dead => refuse(format!("{name} is dead")),
        Stock::Android => refuse(format!("{name} is an android, and needs the android kit")),
        Stock::Plant if modern => {
            refuse(format!("{name} is a plant, and modern medicine does nothing for it"))
        }
        _ => Ok(stock),
    }
}

/// A check as it was rolled.
#[derive(Clone, Copy)]
pub(super) struct MedicalCheck {
    pub face: i32,
    pub passed: bool,
}

impl MedicalCheck {
    pub fn is_botched(self) -> bool {
        self.face == 1
    }
}

/// A DC, and whether any of it is a stand-in.
#[derive(Clone, Copy)]
pub(super) struct MedicalDc {
    pub dc: i32,
    pub stand_in: bool,
}

impl MedicalDc {
    pub fn new(dc: i32, penalty: i32) -> Self {
        Self { dc: dc + penalty, stand_in: penalty != 0 }
    }
}

impl From<Medic> for Surgeon {
    fn from(medic: Medic) -> Self {
        let bonus = if let Medic::Other(bonus) = medic { bonus } else { None };
        Self { creature: medic.creature(), bonus, ..Self::default() }
    }
}

impl Surgeon {
    pub(super) fn on_self(&self, patient: CreatureId) -> i32 {
        if self.creature == Some(patient) { SELF_TREATMENT } else { 0 }
    }

    /// What a kit that the healer carries adds to the treatment of a disease.
    pub(super) fn kit_bonus(&self, table: &Table) -> i32 {
        self.creature.map_or(0, |id| super::stores::kit_bonus(&table[id]))
    }

    pub(super) fn skill(&self, table: &mut Table, patient: CreatureId) -> Ruling<i32> {
        let own = self.on_self(patient);
        let healer = self.creature.map_or(Medic::Other(None), Medic::Creature);
        Ok(own
            + match self.bonus {
                Some(bonus) => heal_check::ensure_able(table, healer).map(|()| bonus)?,
                None => heal_check::skill(table, patient, healer)?,
            })
    }

    pub(super) fn ensure_feat(&self, table: &Table, feat: &str) -> Ruling {
        match self.creature.filter(|&id| !table[id].sheet.has(feat)) {
            Some(id) => refuse(format!("{} lacks {feat} among its features", table[id].name())),
            None => Ok(()),
        }
    }

    /// The Medical check, with a kit's bonus.
    pub(super) fn check(
        &self,
        table: &mut Table,
        patient: CreatureId,
        trial: Trial,
        kit: i32,
        difficulty: MedicalDc,
    ) -> Ruling<MedicalCheck> {
        let bonus = self.skill(table, patient)? + kit;
        let roll =
            table.d20(self.creature.unwrap_or(patient), Label::Check, bonus, difficulty.dc)?;
        Ok(judge(table, patient, trial, roll, difficulty))
    }

    /// The Use Object check of a healer with no Medical ranks. A kit guides its user; a drug does not.
    pub(super) fn work_device(
        &self,
        table: &mut Table,
        patient: CreatureId,
        feat: &str,
        self_diagnosing: bool,
    ) -> Ruling<Option<MedicalCheck>> {
        let Some(tech) = self.tech else { return Ok(None) };
        let (rules, sheet) = (&MEDICINE.use_object, self.creature.map(|id| &table[id].sheet));
        let eases = [
            (self.familiar, rules.familiar),
            (sheet.is_none_or(|it| it.has(feat)), rules.feat),
            (self_diagnosing, rules.self_diagnosing),
        ];
        let eased: i32 = eases.into_iter().filter_map(|(holds, by)| holds.then_some(by)).sum();
        let dc = rules.dc + rules.per_level * (rules.tech - tech).max(0) - eased;
        let bonus = sheet.and_then(|it| it.skills.get("use-object")).copied().unwrap_or(0);
        let roll = table.d20(self.creature.unwrap_or(patient), Label::Contest, bonus, dc)?;
        Ok(Some(judge(table, patient, Trial::UseObject, roll, MedicalDc::new(dc, 0))))
    }
}

/// A natural 1 is a critical failure, whatever the total.
fn judge(
    table: &mut Table,
    patient: CreatureId,
    trial: Trial,
    roll: D20,
    to: MedicalDc,
) -> MedicalCheck {
    let (MedicalDc { dc, stand_in }, passed) = (to, roll.face != 1 && roll.total() >= to.dc);
    note(table, patient, Finding::Tried { trial, roll, dc, passed, stand_in });
    MedicalCheck { face: roll.face, passed }
}

/// A Fortitude save, with `more` added.
pub(super) fn save(
    table: &mut Table,
    id: CreatureId,
    trial: Trial,
    more: i32,
    dc: i32,
    stand_in: bool,
) -> Ruling<bool> {
    let tags = (trial == Trial::Infection).then(|| Slug::new("disease"));
    let bonus =
        checks::bonus_against(table, id, Test::Save(Save::Fort), None, tags.as_slice())? + more;
    let roll = table.d20(id, Label::Save, bonus, dc)?;
    note(table, id, Finding::Tried { trial, roll, dc, passed: roll.beats(dc), stand_in });
    Ok(roll.beats(dc))
}
