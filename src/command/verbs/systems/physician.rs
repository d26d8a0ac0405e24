//! Verbs of the Physician's Handbook: its critical tables, its diseases and its medicine.

use itertools::Itertools;

use super::medicine;
use crate::command::args::Args;
use crate::command::signature::{Kind, Need, Param, Verb};
use crate::command::verbs::{BONUS, BY, DC, NAME, NAMES, PART, among, keys};
use crate::model::{CreatureId, Criticals, Label, Pathogen, Save, Test, Trauma};
use crate::rules::combat::checks;
use crate::rules::systems::physician::disease::{self, Exposure};
use crate::rules::systems::physician::kits::{self, Task};
use crate::rules::systems::physician::location::{self, Within};
use crate::rules::systems::physician::medic::Surgeon;
use crate::rules::systems::physician::remedies::{self, Drug};
use crate::rules::systems::physician::surgery::{self, Method, Theatre};
use crate::rules::systems::physician::tables::{MEDICINE, STAND_INS};
use crate::rules::systems::physician::wounds;
use crate::rules::{Ruling, Table, refuse};

/// Any rules allow these verbs, since a chart goes on being treated after a change of system.
const TABLES: Need = Need::Rules("criticals physician", |it| it.criticals == Criticals::Physician);
const CHARTED: Need =
    Need::Creature("has nothing on its chart", |_, it| !it.status.chart.is_empty());
pub const MEDICAL: Need = Need::Either(&TABLES, &CHARTED);
const ILL: Need = Need::Creature("has no disease", |_, it| !it.status.chart.diseases.is_empty());

const TECH: Param = Param("tech", Kind::Number);

const KIT: Param = Param("kit", keys!(MEDICINE.kits));
const DISEASE: Param = Param("disease", keys!(STAND_INS.diseases));

pub const VERBS: &[Verb] = &[
    Verb::new("injure", "Roll a wound on the d100 tables; dc= allows a Fortitude save", injure)
        .words(&[NAME, Param("column", among::<Trauma>())])
        .options(&[Param("at", Kind::Text), DC])
        .offered(TABLES)
        .suggests(medicine::injuries),
    Verb::new(
        "operate",
        "Surgery on a wound of this part, or on a condition, as far as the kit allows",
        operate,
    )
    .words(&[NAME, PART])
    .options(&[KIT, BY, BONUS, TECH])
    .flags(&["primitive", "facility", "familiar"])
    .offered(MEDICAL)
    .treats(medicine::operations)
    .needs(Need::NoFight),
    Verb::new("expose", "Roll for contact with a disease, and to catch it", expose)
        .words(&[NAMES])
        .options(&[
            DISEASE,
            Param("kind", among::<Pathogen>()),
            DC,
            Param("damage", Kind::Dice),
            Param("every", Kind::Time),
        ])
        .flags(&["infected", "cross-species"])
        .offered(TABLES)
        .suggests(medicine::exposures),
    Verb::new("nurse", "Let a medic's check replace each worse save against disease", nurse)
        .words(&[NAME])
        .options(&[BY, BONUS])
        .flags(&["off"])
        .offered(ILL)
        .treats(medicine::nursing),
    Verb::new("remedy", "Give a drug or a herb of this DC against a disease", remedy)
        .words(&[NAME, DC])
        .options(&[DISEASE, BY, BONUS, TECH])
        .flags(&["herbal", "old", "familiar"])
        .offered(ILL)
        .treats(medicine::doses),
    Verb::new("spray", "Treat a plant's fungus or insects with a gardener's remedy", spray)
        .words(&[NAME, Param("remedy", keys!(MEDICINE.plant_remedies))])
        .options(&[BY, BONUS])
        .flags(&["powder"])
        .offered(ILL)
        .treats(medicine::sprays),
    Verb::new("medkit", "Use a medical kit for first aid, to revive or to heal", medkit)
        .words(&[NAME, KIT, Param("task", among::<Task>())])
        .options(&[BY, BONUS, TECH])
        .flags(&["familiar"])
        .offered(MEDICAL)
        .treats(medicine::kit_uses),
];

fn injure(table: &mut Table, args: &Args) -> Ruling {
    let (id, trauma) = (args.subject()?, args.get("column")?.word()?);
    let part = args.option("at").map(|at| at.part(&table[id]));
    let aim = match (&part, args.option("at")) {
        (Some(Ok(part)), _) => Within::Part(part),
        (_, Some(at)) => {
            let rows = location::rows(location::genotype(&table[id].sheet));
            let rows = rows.map(|row| (row.name(), row)).collect_vec();
            Within::Row(at.choose("location", rows.iter().map(|(name, row)| (&**name, *row)))?)
        }
        _ => Within::Anywhere,
    };
    if let Some(dc) = args.at_least("dc", 1)?
        && checks::check(table, id, Label::Save, Test::Save(Save::Fort), dc)?
    {
        return Ok(());
    }
    wounds::injure(table, id, trauma, aim)
}

fn patient_and_medic(args: &Args) -> Ruling<(CreatureId, Surgeon)> {
    let medic = Surgeon {
        creature: args.creature("by")?,
        bonus: args.signed("bonus")?,
        tech: args.at_least("tech", 0)?,
        familiar: args.flag("familiar"),
    };
    Ok((args.subject()?, medic))
}

fn medkit(table: &mut Table, args: &Args) -> Ruling {
    let (patient, medic) = patient_and_medic(args)?;
    let kit = args.get("kit")?.entry(MEDICINE.kits.iter())?;
    kits::apply(table, patient, medic, kit, args.get("task")?.word()?)
}

fn operate(table: &mut Table, args: &Args) -> Ruling {
    let (patient, medic) = patient_and_medic(args)?;
    let method = match (args.flag("primitive"), args.flag("facility")) {
        (true, true) => return refuse("surgery in a facility is modern: drop one of the two"),
        (true, _) => Method::Primitive,
        (_, true) => Method::Facility,
        _ => Method::Modern,
    };
    let kit = args.maybe("kit", |it| it.entry(MEDICINE.kits.iter()))?;
    let what = args.get("part")?;
    let imposed = surgery::by_hand(&table[patient]).any(|it| *it.0 == what.slug());
    let part = if imposed { what.slug() } else { what.part(&table[patient])? };
    surgery::operate(table, patient, medic, &part, Theatre { kit, method })
}

fn expose(table: &mut Table, args: &Args) -> Ruling {
    let exposure = Exposure {
        infected: args.flag("infected"),
        cross_species: args.flag("cross-species"),
        name: args.option("disease").map(|it| it.slug()).filter(|it| !it.is_empty()),
        cause: args.maybe("kind", |it| it.word())?,
        dc: args.at_least("dc", 1)?,
        damage: args.maybe("damage", |it| it.parsed())?,
        every: args.time("every")?,
    };
    let ids = args.present()?;
    ids.into_iter().try_for_each(|id| disease::expose(table, id, &exposure))
}

fn nurse(table: &mut Table, args: &Args) -> Ruling {
    let (patient, medic) = patient_and_medic(args)?;
    disease::nurse(table, patient, Some(medic).filter(|_| !args.flag("off")))
}

fn remedy(table: &mut Table, args: &Args) -> Ruling {
    let (patient, medic) = patient_and_medic(args)?;
    let diseases = &args.encounter[patient].status.chart.diseases;
    let caught = match (args.option("disease"), diseases.first()) {
        (_, None) => return refuse(format!("{} has no disease", table[patient].name())),
        (None, Some(oldest)) => oldest,
        (Some(named), _) => named.choose("disease", diseases.iter().map(|it| (&*it.name, it)))?,
    };
    let dc = args.get("dc")?.at_least(1)?;
    let remedy = Drug { dc, herbal: args.flag("herbal"), old: args.flag("old") };
    remedies::dose(table, patient, medic, caught, remedy)
}

fn spray(table: &mut Table, args: &Args) -> Ruling {
    let (patient, medic) = patient_and_medic(args)?;
    let remedy = args.get("remedy")?.entry(MEDICINE.plant_remedies.iter())?;
    remedies::spray(table, patient, medic, remedy, args.flag("powder"))
}
