//! The handbook's tables for the reference, with a `?` wherever a value is lost.

use itertools::Itertools;
use strum::VariantArray;

use super::{condition, severed};
use crate::dice::Dice;
use crate::model::{Genotype, Trauma};
use crate::rules::systems::physician::tables::{
    Basis, Clause, Kit, LOCATIONS, Lasts, MEDICINE, Range, Row, STAND_INS, Survival, WoundEntry,
};
use crate::text::effects::lastings;
use crate::text::reference::Article;

const CAVEAT: &str = "From the Physician's Handbook: a model-made reconstruction, unchecked by \
    the author. A ? is a lost value, for which a stand-in is used.";

pub fn articles() -> Vec<Article> {
    let article = |name: String, kind, lines| Article { name, kind, lines };
    let tables = LOCATIONS.iter().map(|(genotype, rows)| {
        let lines = std::iter::once(CAVEAT.to_owned()).chain(table(rows));
        article(format!("{genotype}-criticals"), "table", lines.collect())
    });
    let kits =
        MEDICINE.kits.iter().map(|(name, it)| article(format!("{name}-kit"), "kit", kit(it)));
    tables.chain(kits).chain([article("stand-ins".into(), "table", stand_ins())]).collect()
}

fn table(rows: &[Row]) -> Vec<String> {
    let starts = std::iter::once(0).chain(rows.iter().map(|row| row.up_to));
    let lines = rows.iter().zip(starts).flat_map(|(row, before)| {
        let ours = if row.range == Range::Guessed { " (stand-in range)" } else { "" };
        let heading = format!("{}-{}{ours}: {}", before.saturating_add(1), row.up_to, row.name());
        let columns = Trauma::VARIANTS.iter().map(|&trauma| {
            format!("  {trauma}: {}", row.entry(trauma).map_or("?".into(), |(_, it)| entry(it)))
        });
        std::iter::once(heading).chain(columns)
    });
    lines.collect()
}

fn entry(WoundEntry(basis, survival, clauses): &WoundEntry) -> String {
    let partial = if *survival == Survival::Partial { "; partly lost" } else { "" };
    let inferred = if *basis == Basis::Inferred { " (inferred)" } else { "" };
    format!("{}{partial}{inferred}", clauses.iter().map(clause).join("; "))
}

fn known<T: ToString>(value: &Option<T>) -> String {
    value.as_ref().map_or("?".into(), T::to_string)
}

fn time(lasts: &Lasts) -> String {
    let counted = |dice: &Dice, unit| format!("for {dice} {unit}");
    match lasts {
        Lasts::Untreated => "until treated".into(),
        Lasts::Hours(dice) => counted(dice, "hours"),
        Lasts::Days(dice) => counted(dice, "days"),
        Lasts::Weeks(dice) => counted(dice, "weeks"),
        Lasts::Months(dice) => counted(dice, "months"),
        Lasts::Lost => "for ?".into(),
    }
}

fn clause(it: &Clause) -> String {
    let listed = |all: &[_]| all.iter().map(|it| format!("{it:?}")).join(" and ");
    match it {
        Clause::Bleed(dice, lasts) => format!("bleeds {} {}", known(dice), time(lasts)),
        Clause::BleedEvery(dice, every) => format!("bleeds {dice} every {}", every.spoken()),
        Clause::Burn(dice, lasts) => format!("burns for {} hp {}", known(dice), time(lasts)),
        Clause::Lose(what, dice, lasts) => {
            format!("-{} {} {}", known(dice), listed(what), time(lasts))
        }
        Clause::Suffer(name, lasts) => format!("{} {}", condition(&known(name)), time(lasts)),
        Clause::Permanent(what) => format!("the loss of {} is permanent", listed(what)),
        Clause::Incurable(name) => format!("{} is permanent", condition(name)),
        Clause::Fatigue(points) => format!("{} Fatigue Points", known(points)),
        Clause::Death => "dies".into(),
        Clause::DeathCheck(0) => "a check for death".into(),
        Clause::DeathCheck(by) => format!("a check for death at {by:+}"),
        Clause::Sever(cut) => severed(*cut),
        Clause::Hits(organ) => organ.clone(),
        Clause::Chance(bands) => {
            let band = |(end, all): &(_, Vec<_>)| {
                format!("up to {}: {}", known(end), all.iter().map(clause).join(", "))
            };
            format!("d% ({})", bands.iter().map(band).join("; "))
        }
        Clause::Lost => "?".into(),
    }
}

fn kit(kit: &Kit) -> Vec<String> {
    let bonuses = [
        (kit.aid, "first aid"),
        (kit.care, "reviving and healing"),
        (kit.primitive, "primitive surgery"),
        (kit.modern, "modern surgery"),
    ];
    let bonuses =
        bonuses.into_iter().filter(|(by, _)| *by != 0).map(|(by, to)| format!("{by:+} to {to}"));
    let uses = [
        kit.revives.then(|| "Revives the dazed, dizzy, stunned, shocked and unconscious".into()),
        kit.stabilizes.then(|| "Stabilises without a check".into()),
        kit.heals.as_ref().map(|dice| match kit.android {
            true => format!("Repairs {dice} hit points of an android, without a check"),
            false => format!("Heals {dice} hit points, or half on a failed check"),
        }),
    ];
    bonuses.chain(uses.into_iter().flatten()).collect()
}

fn stand_ins() -> Vec<String> {
    let ours = &*STAND_INS;
    let figures = [
        "None of these is the Physician's Handbook's. Each stands in for something that it has lost.".into(),
        format!("A chance: {}%", ours.chance),
        format!("Bleeding: {} every {}, {}", ours.bleeding, ours.interval.spoken(), time(&ours.bleeds_for)),
        format!("A loss: {} of an ability or {} ft., {}", ours.ability_loss, ours.feet_lost, time(&ours.lasts)),
        format!("A condition or an outcome: {}, the latter {}", ours.condition, time(&ours.outcome_lasts)),
        format!("Fatigue Points: {}, each lasting {}", ours.fatigue, ours.fatigue_point_lasts.spoken()),
        format!("A check for death: Fortitude DC {}", ours.death_dc),
        format!("Long-term care or treating a poison without its feat: {:+}", ours.untrained),
        format!("Reviving: DC {}", ours.revive_dc),
        format!("Not human: {:+} to modern DCs, and Fortitude DC {} for a kit", ours.penalty, ours.kit_susceptibility_dc),
    ];
    let columns =
        ours.columns.iter().map(|(lost, used)| format!("A lost {lost} entry: the {used} one"));
    let tables = ours.tables.iter().map(|(lost, used): (&Genotype, _)| {
        format!("What is lost of the {lost} table: the {used} one")
    });
    let conditions = ours.conditions.iter().map(|(name, effects)| match &effects[..] {
        [] => format!("{}: no penalty of its own", condition(name)),
        effects => format!("{}: {}", condition(name), lastings(effects)),
    });
    let limbs =
        ours.severed.iter().map(|(kind, effects)| format!("A lost {kind}: {}", lastings(effects)));
    let diseases = ours.diseases.iter().map(|(name, it)| {
        format!("{name} ({}): DC {}, {} every {}", it.cause, it.dc, it.damage, it.every.spoken())
    });
    let all = figures.into_iter().chain(columns).chain(tables).chain(conditions).chain(limbs);
    all.chain(diseases).map(|line| crate::text::capitalized(&line)).collect()
}
