//! Surgery: one check treats as much of one wound as the kit in hand can.

use itertools::Itertools;

use super::medic::{self, MedicalDc, Surgeon};
use super::tables::{Kit, MEDICINE, Procedure};
use super::{course, kits};
use crate::model::{Consequence, Creature, CreatureId, Lesion, Slug, Symptom, Term, Trial};
use crate::rules::combat::conditions;
use crate::rules::{Ruling, Table, refuse};

#[derive(Clone, Copy)]
pub struct Theatre {
    pub kit: Option<(&'static Slug, &'static Kit)>,
    pub method: Method,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Primitive,
    /// Modern surgery in the field.
    Modern,
    /// Modern surgery in a medical facility.
    Facility,
}

/// What it takes to end this early, if anything can.
pub fn treatment(lesion: &Lesion, consequence: &Consequence) -> Option<Procedure> {
    let is_severed =
        lesion.consequences.iter().any(|it| matches!(it.symptom, Symptom::Severed(..)));
    let is_broken =
        lesion.consequences.iter().filter_map(Consequence::condition).any(|it| it == "bone");
    Some(match &consequence.symptom {
        _ if consequence.term == Term::Permanent => return None,
        Symptom::Bleeds(_) | Symptom::Burns(_) => Procedure::FirstAid,
        // Nothing regrows a limb, nor gives back what went with it.
        _ if is_severed && consequence.term == Term::UntilTreated => return None,
        Symptom::Condition(name) => treatment_of(name),
        Symptom::Penalty(_) if is_broken => Procedure::Bone,
        _ => Procedure::Surgical,
    })
}

fn treatment_of(condition: &Slug) -> Procedure {
    *MEDICINE.treatments.get(condition).unwrap_or(&Procedure::Surgical)
}

/// The handbook's conditions that the GM has imposed, which are on no part, and what each takes.
pub fn by_hand(patient: &Creature) -> impl Iterator<Item = (&Slug, Procedure)> {
    let names = patient.status.ongoing.iter().filter(|it| it.effects.is_none()).map(|it| &it.name);
    names.filter(|it| super::chart::is_condition(it)).unique().map(|it| (it, treatment_of(it)))
}

impl Theatre {
    fn gives(self, treatment: Procedure) -> bool {
        let has_kit = self.kit.is_some_and(|(_, kit)| kit.mends == Some(treatment));
        match treatment {
            Procedure::FirstAid | Procedure::Revival => true,
            Procedure::Surgical => has_kit || self.method == Method::Facility,
            Procedure::Bone => has_kit,
            Procedure::Spinal => has_kit && self.method != Method::Primitive,
        }
    }

    fn treats(self, lesion: &Lesion, consequence: &Consequence) -> bool {
        treatment(lesion, consequence).is_some_and(|it| self.gives(it))
    }
}

/// Operates on the oldest wound of the part that this kit or facility can help, or on the
/// condition of that name.
pub fn operate(
    table: &mut Table,
    patient: CreatureId,
    medic: Surgeon,
    part: &Slug,
    theatre: Theatre,
) -> Ruling {
    let modern = theatre.method != Method::Primitive;
    let stock = medic::admit(table, patient, modern)?;
    medic.ensure_feat(table, if modern { "modern-surgery" } else { "primitive-surgery" })?;
    if theatre.method == Method::Modern && theatre.kit.is_none_or(|(_, kit)| kit.mends.is_none()) {
        return refuse("modern surgery needs `facility`, or kit=surgical, bone or spinal");
    }
    let chart = table[patient].status.chart.clone();
    let on_part = || chart.consequences().filter(|(lesion, _)| lesion.part == *part);
    let helps =
        |on: &Lesion| on.part == *part && on.consequences.iter().any(|it| theatre.treats(on, it));
    let imposed = by_hand(&table[patient]).find(|it| it.0 == part).map(|it| it.1);
    let wound = chart.lesions.iter().position(helps);
    if wound.is_none() && !imposed.is_some_and(|it| theatre.gives(it)) {
        let needs = on_part()
            .filter_map(|(lesion, it)| treatment(lesion, it))
            .chain(imposed)
            .sorted()
            .dedup();
        let needs = needs.map(|it| match it {
            Procedure::Bone => "kit=bone",
            Procedure::Spinal => "modern surgery with kit=spinal",
            _ => "kit=surgical or `facility`",
        });
        let (name, part) = (table[patient].name(), part.spoken());
        return refuse(match needs.collect_vec().join(", and ") {
            needs if needs.is_empty() => {
                format!("{name}'s {part} has nothing that surgery can treat")
            }
            needs => format!("{name}'s {part} needs {needs}"),
        });
    }

    let kit = theatre.kit.map(|it| it.0);
    kit.map_or(Ok(()), |kit| medic.open_kit(table, kit))?;
    if modern && !kits::works(table, patient, medic, kit)? {
        return Ok(());
    }
    let dc =
        if theatre.method == Method::Facility { MEDICINE.facility_dc } else { MEDICINE.surgery_dc };
    let difficulty = MedicalDc::new(dc, if modern { stock.penalty() } else { 0 });
    let bonus = theatre.kit.map_or(0, |(_, kit)| if modern { kit.modern } else { kit.primitive });
    let attempt = medic.check(table, patient, Trial::Surgery, bonus, difficulty)?;
    if kit.is_some() && attempt.is_botched() {
        medic.break_kit(table, patient, kit);
    }
    if attempt.passed && (!modern || kits::responds(table, patient)?) {
        match wound {
            Some(wound) => {
                _ = course::relieve_wound(table, patient, wound, |on, it| theatre.treats(on, it))
            }
            None => _ = conditions::end_those(table, patient, |it| it.name == *part),
        }
    }
    Ok(())
}
