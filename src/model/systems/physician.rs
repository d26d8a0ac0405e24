//! A creature's medical chart under the Physician's Handbook: its critical wounds and diseases.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use crate::dice::Dice;
use crate::model::diff::{by_field, macro_rules_derive};
use crate::model::{
    Clock, D20, Duration, Lasting, Moment, PartKind, Shift, Slug, WoundCare, is_default, words,
};

words! {
    /// Which critical table a creature rolls on.
    pub enum Genotype { Humanoid, Animal, Legless, Avian, Insect, Arachnoid, Woody, Spongy }
}

words! {
    /// A damage column of the critical tables.
    pub enum Trauma { Slashing, Piercing, Crushing, Abrasion, Burn, Laser, Firearm, Disintegrate }
}

words! {
    pub enum Tissue { Flesh, Bone, Organ, Feathers }
}

words! {
    /// How much of a limb is lost.
    pub enum Cut { Limb, Elbow, Knee, Hand, Foot }
}

words! {
    /// What the handbook's text has lost, so that a stand-in of ours took its place.
    pub enum Gap { Table, Range, Entry, Outcome, Chance, Amount, Interval, Duration, Condition, Effects, Dc }
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MedicalChart {
    pub lesions: Vec<Lesion>,
    pub diseases: Vec<Disease>,
    /// An android's quirk points.
    pub quirks: i32,
}

/// One critical wound, which stays on the chart for as long as any of its consequences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesion {
    /// The part of the creature's body.
    pub part: Slug,
    /// The table's location on it: `upper left arm`.
    pub site: String,
    pub tissue: Tissue,
    pub trauma: Trauma,
    /// The entry in `assets/physician/entries.ron`.
    pub entry: Slug,
    pub consequences: Vec<Consequence>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub care: WoundCare,
}

/// One thing that a wound does, as it was rolled.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Consequence {
    #[serde_with(skip_apply)]
    pub symptom: Symptom,
    pub term: Term,
    pub stand_ins: Vec<Gap>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    #[default]
    UntilTreated,
    Until(Moment),
    Permanent,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Symptom {
    Bleeds(RecurringLoss),
    Burns(RecurringLoss),
    /// A loss of ability or speed, or a reminder of one that no figure carries.
    Penalty(Lasting),
    Condition(Slug),
    Fatigue(i32),
    Severed(PartKind, Cut),
}

/// Hit points lost at intervals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecurringLoss {
    pub dice: Dice,
    pub every: Duration,
    pub next: Moment,
}

words! {
    /// A major ailment can kill outright. All but the first two are of plants.
    pub enum Pathogen { Minor, Major, Fungus, Insects, Borers, PlantVirus }
}

#[apply(
    bool => #[serde(default, skip_serializing_if = "is_default")],
    Option => #[serde(default, skip_serializing_if = "is_default")],
    Vec => #[serde(default, skip_serializing_if = "is_default")],
)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disease {
    pub name: Slug,
    pub cause: Pathogen,
    pub dc: i32,
    pub toll: RecurringLoss,
    /// The next daily save to throw it off.
    pub rally: Moment,
    /// That save was a natural 1, and until the next the damage is twice its maximum.
    pub crisis: bool,
    /// A remedy that could not cure it still helps the saves.
    pub dosed: bool,
    /// The distinct plant remedies that it has had.
    pub sprays: Vec<Slug>,
    /// The Medical bonus of whoever nurses it.
    pub nurse: Option<i32>,
    /// Some of its figures are ours, and neither the handbook's nor the GM's.
    pub stand_in: bool,
}

words! {
    /// What a roll in the sickroom is for.
    pub enum Trial { UseObject, FirstAid, Revive, Heal, Surgery, Remedy, Susceptibility, Death, Infection, Quirk }
}

words! {
    /// What a save in the course of a disease is for.
    pub enum Stake { Damage, Cure, Life }
}

/// What the log says of a chart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Finding {
    Struck {
        site: String,
        tissue: Tissue,
        trauma: Trauma,
        roll: Option<u8>,
        stand_ins: Vec<Gap>,
    },
    /// How far the entry can be trusted.
    Basis {
        inferred: bool,
        partial: bool,
    },
    /// The entry, or what is left of it, puts nothing on the chart.
    Harmless,
    /// The wound reaches the heart, a lung or the like.
    Reaches(String),
    Suffers {
        symptom: Symptom,
        time: Option<Duration>,
        stand_ins: Vec<Gap>,
    },
    Permanent {
        symptom: Symptom,
        stand_ins: Vec<Gap>,
    },
    Relieved {
        site: String,
        symptom: Symptom,
        at: Option<Clock>,
        stand_in: bool,
    },
    Tried {
        trial: Trial,
        roll: D20,
        dc: i32,
        passed: bool,
        stand_in: bool,
    },
    Exposure {
        roll: u8,
        chance: u8,
    },
    Contracted(Box<Disease>),
    /// A save against a disease that it has, or the check of its nurse.
    Fought {
        name: Slug,
        stake: Stake,
        roll: D20,
        dc: i32,
        nursed: bool,
        at: Clock,
    },
    /// Magic has left this much of a loss.
    Lessened {
        site: String,
        symptom: Symptom,
    },
    /// The effects of this condition are a stand-in.
    StoodIn(Slug),
    Quirks(Shift),
    Crisis(Slug),
    Succumbed(Slug),
    /// The bonus that its saves against the disease now have.
    Eased {
        name: Slug,
        bonus: i32,
    },
    Nursed(Option<i32>),
    Cured {
        name: Slug,
        at: Clock,
    },
    Broken,
}

impl Pathogen {
    pub fn is_of_plants(self) -> bool {
        self > Self::Major
    }
}

impl Consequence {
    pub fn toll(&self) -> Option<&RecurringLoss> {
        match &self.symptom {
            Symptom::Bleeds(toll) | Symptom::Burns(toll) => Some(toll),
            _ => None,
        }
    }

    pub fn condition(&self) -> Option<&Slug> {
        if let Symptom::Condition(name) = &self.symptom { Some(name) } else { None }
    }

    pub fn cut(&self) -> Option<Cut> {
        if let Symptom::Severed(_, cut) = self.symptom { Some(cut) } else { None }
    }

    pub fn until(&self) -> Option<Moment> {
        if let Term::Until(moment) = self.term { Some(moment) } else { None }
    }
}

impl MedicalChart {
    pub fn is_empty(&self) -> bool {
        self.lesions.is_empty() && self.diseases.is_empty() && self.quirks == 0
    }

    pub fn consequences(&self) -> impl Iterator<Item = (&Lesion, &Consequence)> {
        self.lesions
            .iter()
            .flat_map(|lesion| lesion.consequences.iter().map(move |it| (lesion, it)))
    }

    pub fn moments(&self) -> impl Iterator<Item = Moment> {
        let wounds =
            self.consequences().flat_map(|(_, it)| [it.toll().map(|it| it.next), it.until()]);
        wounds.flatten().chain(self.diseases.iter().flat_map(|it| [it.toll.next, it.rally]))
    }

    pub fn moments_mut(&mut self) -> impl Iterator<Item = &mut Moment> {
        let consequences = self.lesions.iter_mut().flat_map(|lesion| &mut lesion.consequences);
        let wounds = consequences.flat_map(|Consequence { symptom, term, .. }| {
            let next = match symptom {
                Symptom::Bleeds(toll) | Symptom::Burns(toll) => Some(&mut toll.next),
                _ => None,
            };
            [next, if let Term::Until(moment) = term { Some(moment) } else { None }]
        });
        let diseases = self.diseases.iter_mut().flat_map(|it| [&mut it.toll.next, &mut it.rally]);
        wounds.flatten().chain(diseases)
    }
}
