//! What each of the handbook's verbs could do for a creature, from what is on its chart.

use itertools::Itertools;
use strum::VariantArray;

use crate::command::{Call, Suggestion, call};
use crate::model::{Creature, Encounter, Lesion, Slug, Trauma};
use crate::rules::systems::physician::kits::Task;
use crate::rules::systems::physician::medic::Stock;
use crate::rules::systems::physician::stores;
use crate::rules::systems::physician::surgery::{self, treatment};
use crate::rules::systems::physician::tables::{Kit, MEDICINE, Procedure, STAND_INS};

pub fn injuries(_: &Encounter, _: &Creature) -> Vec<Suggestion> {
    let roll = |it| call!("injure").with("column", it).suggested(it, "roll on this column");
    Trauma::VARIANTS.iter().map(roll).collect()
}

pub fn exposures(_: &Encounter, _: &Creature) -> Vec<Suggestion> {
    let named = STAND_INS.diseases.keys().map(|name| {
        call!("expose").with("disease", name).suggested(name.spoken(), "roll for contact with it")
    });
    let sure = call!("expose")
        .with_flags(["infected"])
        .suggested("infected", "contact is sure: roll the save");
    [call!("expose").suggested("any", "roll for contact, and for the disease"), sure]
        .into_iter()
        .chain(named)
        .collect()
}

/// Once anybody's kits are counted, only those are at hand.
fn kits(encounter: &Encounter) -> impl Iterator<Item = (&'static Slug, &'static Kit)> {
    let counted = |kit| encounter.creatures.iter().filter_map(move |it| stores::uses(it, kit));
    let any = MEDICINE.kits.keys().any(|kit| counted(kit).next().is_some());
    MEDICINE.kits.iter().filter(move |(kit, _)| !any || counted(kit).any(|uses| uses > 0))
}

pub fn kit_uses(encounter: &Encounter, patient: &Creature) -> Vec<Suggestion> {
    if !super::physician::MEDICAL.is_met(encounter, &[patient]) {
        return Vec::new();
    }
    let uses = Task::VARIANTS.iter().cartesian_product(kits(encounter).collect_vec());
    let uses = uses.map(|(task, (name, kit))| {
        let gives = match (task, &kit.heals) {
            (Task::Heal, Some(dice)) => format!("{dice} hp"),
            (Task::FirstAid, _) => format!("{:+}", kit.aid),
            _ => format!("{:+}", kit.care),
        };
        let call = call!("medkit").with("kit", name).with("task", task);
        call.suggested(Slug::new(task.into()).spoken(), format!("{name} kit, {gives}"))
    });
    uses.collect()
}

/// For each wounded part, each way to give it what it needs, the likeliest to succeed first.
pub fn operations(encounter: &Encounter, patient: &Creature) -> Vec<Suggestion> {
    let needs = |lesion: &Lesion| {
        let needs = lesion.consequences.iter().filter_map(|it| treatment(lesion, it));
        needs.map(|need| (lesion.part.clone(), need.max(Procedure::Surgical))).collect_vec()
    };
    let imposed =
        surgery::by_hand(patient).map(|(name, need)| (name.clone(), need.max(Procedure::Surgical)));
    let needs = patient.status.chart.lesions.iter().flat_map(needs).chain(imposed).sorted().dedup();
    let ways = needs.flat_map(|(part, need)| {
        let kit = kits(encounter).find(|(_, kit)| kit.mends == Some(need)).map(|it| it.0);
        let operate = call!("operate").with("part", &part).with_each("kit", kit);
        let with = kit.map_or("no kit".into(), |kit| format!("{kit} kit"));
        let (field, facility) = (MEDICINE.surgery_dc, MEDICINE.facility_dc);
        let ways = [
            (None, format!("surgery here, {with}, DC {field}")),
            (Some("facility"), format!("surgery in a facility, {with}, DC {facility}")),
            (Some("primitive"), format!("primitive surgery, {with}, DC {field}")),
        ];
        ways.map(|(flag, about)| operate.clone().with_flags(flag).suggested(part.spoken(), about))
    });
    ways.collect()
}

fn for_each_disease(patient: &Creature, ways: &[(Call, &str)]) -> Vec<Suggestion> {
    let all = patient.status.chart.diseases.iter().cartesian_product(ways);
    let all = all.map(|(it, (call, about))| {
        let about = format!("{about}; DC {} or more cures it", it.dc);
        call.clone().with("disease", &it.name).suggested(it.name.spoken(), about)
    });
    all.collect()
}

pub fn doses(_: &Encounter, patient: &Creature) -> Vec<Suggestion> {
    let ways = [(call!("remedy"), "a drug"), (call!("remedy").with_flags(["herbal"]), "a herb")];
    for_each_disease(patient, if Stock::of(&patient.sheet) == Stock::Plant { &[] } else { &ways })
}

pub fn nursing(_: &Encounter, patient: &Creature) -> Vec<Suggestion> {
    let names = patient.status.chart.diseases.iter().map(|it| it.name.spoken()).join(", ");
    let ways = [
        call!("nurse").suggested(&names, "nurse it: a Medical check replaces a worse save"),
        call!("nurse").with_flags(["off"]).suggested(&names, "stop nursing it"),
    ];
    let is_nursed = patient.status.chart.diseases.iter().any(|it| it.nurse.is_some());
    ways.into_iter().take(usize::from(!names.is_empty()) + usize::from(is_nursed)).collect()
}

pub fn sprays(_: &Encounter, patient: &Creature) -> Vec<Suggestion> {
    let all = patient.status.chart.diseases.iter().cartesian_product(&MEDICINE.plant_remedies);
    let suited = all.filter(|(it, (_, suits))| {
        Stock::of(&patient.sheet) == Stock::Plant && suits.contains(&it.cause)
    });
    let sprays = suited.map(|(it, (name, _))| {
        let about = format!("spray with {}", name.spoken());
        call!("spray").with("remedy", name).suggested(it.name.spoken(), about)
    });
    sprays.collect()
}
