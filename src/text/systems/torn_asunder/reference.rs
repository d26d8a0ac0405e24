//! The book's tables, for the reference.

use itertools::Itertools;
use strum::VariantArray;

use crate::model::{FactorLevel, Injury, Lasting, Physical, Severity, Slug};
use crate::rules::engine::anatomy::{Anatomy, PROFILES};
use crate::rules::systems::torn_asunder::{MARGINS, called_shots, difficulty, entries, fumbles};
use crate::text::between;
use crate::text::effects::{instants, lasting};
use crate::text::reference::{Article, article, table};

pub fn articles() -> Vec<Article> {
    let wounds = entries::entry_names().map(|name| article(name, "wound", wound(name)));
    let bodies = PROFILES.keys().map(|name| article(name, "body", body(name)));
    let care = care_tables().map(|(name, lines)| article(name, "table", lines));
    wounds.chain(bodies).chain(shots()).chain(tables()).chain(care).collect()
}

/// Each grade, with what its three damage types share said once.
fn wound(entry: &Slug) -> Vec<String> {
    let mut lines = Vec::new();
    let grades = if entries::is_graded(entry) { Severity::VARIANTS } else { &[Severity::Moderate] };
    for &severity in grades {
        let cells = Physical::VARIANTS.iter().filter_map(|&damage_type| {
            let injury = Injury { entry: entry.clone(), severity, damage_type };
            Some((damage_type, entries::cell(&injury)?))
        });
        let cells = cells.collect_vec();
        let is_shared =
            |effect: &&Lasting| cells.iter().all(|(_, cell)| cell.effects.contains(effect));
        let shared =
            cells.iter().take(1).flat_map(|(_, cell)| &cell.effects).filter(is_shared).map(lasting);
        let kept = (severity == Severity::Serious).then(|| "the moderate penalties".to_owned());
        lines.push(format!(
            "{severity}:{}",
            between(" ", &kept.into_iter().chain(shared).join("; "), "")
        ));
        for (damage_type, cell) in &cells {
            let own = cell.effects.iter().filter(|effect| !is_shared(effect)).map(lasting);
            let losses = [
                cell.mortal.then(|| "dies in as many rounds as its Con modifier".into()),
                cell.severs.then(|| "the part is lost".into()),
                cell.bleeds.map(|loss| format!("{loss} bleeding")),
                cell.loses.map(|(dice, what)| format!("loses {dice} {what}")),
            ];
            let own = own.chain(losses.into_iter().flatten()).join("; ");
            lines.extend(
                (!own.is_empty()).then(|| format!("  {damage_type} ({}): {own}", cell.called)),
            );
        }
    }
    lines
}

fn body(profile: &Slug) -> Vec<String> {
    let body = crate::model::Body::new(profile);
    let anatomy = Anatomy::of(&body);
    let faces = anatomy.dice.iter().flatten().zip(1..).map(|(struck, face)| {
        let Some(part) = struck.first().map(|&index| anatomy.parts[index]) else {
            return format!("{face}: an added part, or roll again");
        };
        let penalty = called_shots::CHART.parts.get(&part.kind).unwrap_or(&0);
        let (name, entry) = (part.name.spoken(), part.entry());
        format!("{face}: {name} (called shot {penalty}; wounds as {entry})")
    });
    let stump = PROFILES.get(profile).map(|it| {
        format!("a lost limb: {} bleeding, and {}% of its hit points", it.stump, it.limb_percent)
    });
    faces.chain(stump).collect()
}

fn shots() -> impl Iterator<Item = Article> {
    called_shots::CHART.spots.iter().filter_map(|(name, spot)| {
        let (penalty, on) = (spot.penalty?, &spot.on);
        let lead = format!("{penalty} to hit, on the {on}: normal damage, and a wound of its own");
        let lines = std::iter::once(lead).chain(wound(spot.entry.as_ref().unwrap_or(name)));
        Some(article(name, "called shot", lines.collect()))
    })
}

fn tables() -> [Article; 3] {
    let (shots, fumbles) = (&*called_shots::CHART, &*fumbles::CHART);
    let margins = MARGINS.iter().zip(Severity::VARIANTS).map(|(by, it)| format!("by {by}: {it}"));
    let parts = shots.parts.iter().map(|(kind, penalty)| format!("{kind}: {penalty}"));
    let spots =
        shots.spots.iter().filter_map(|(name, spot)| Some(format!("{name}: {}", spot.penalty?)));
    let aiming = format!(
        "A standard action that provokes. Dex DC {} to aim, or {} with Weapon Focus; {} if the target has moved. \
         A hit is a critical with a moderate wound, and a miss within the penalty a normal hit.",
        shots.aim_dc, shots.focused_dc, shots.moved
    );
    let fumbling = format!(
        "On a natural 1, Dex DC {} or roll 1d{} + Dex (0 to {})",
        fumbles.dc, fumbles.die, fumbles.most_dex
    );
    let results = (1..)
        .zip(&fumbles.results)
        .map(|(n, (name, effects))| format!("{n}: {name}; {}", instants(effects)));
    let choice = format!("{}: the GM's choice", fumbles.results.len() + 1);
    [
        table(
            "severity",
            "A confirmed critical wounds when its first attack total beats the AC".into(),
            margins,
        ),
        table("called-shots", aiming, parts.chain(spots)),
        table("fumbles", fumbling, results.chain([choice])),
    ]
}

/// The chapter's tables, each with its name.
fn care_tables() -> [(&'static str, Vec<String>); 3] {
    let chart = &*difficulty::CHART;
    let levels = FactorLevel::ALL.into_iter().skip(1).zip(chart.first_aid).zip(chart.short_term);
    let levels = levels.map(|((level, aid), care)| {
        let (level, dc) = (level.get(), chart.least_dc + chart.step * i32::from(level));
        format!(
            "level {level}, DC {dc}: first-aid 1d{aid}; care 1d{care} + Con; tend x{}",
            level + 1
        )
    });
    let care = [
        format!(
            "care and tend add, by each fifth of the hit points lost: {}",
            chart.loss.iter().join(", ")
        ),
        format!("and for each wound, by severity: {}", chart.wounds.iter().join(", ")),
    ];
    let traumas = [
        &chart.broken_bone,
        &chart.compound_fracture,
        &chart.concussion,
        &chart.laceration,
        &chart.severed_limb,
    ];
    let traumas = traumas.map(|it| {
        let kits = it.kits.iter().map(|any| any.iter().join(" or ")).join(", ");
        format!("{}: DC {}, with {kits}", it.name, chart.least_dc + it.dc)
    });
    let pairs =
        |rows: &[(i32, u8)]| rows.iter().map(|(roll, cost)| format!("{roll:+}/-{cost}")).join(", ");
    let scars = vec![
        "a closing wound scars on a d20 total over 20, but not on a natural 20".into(),
        format!(
            "roll/penalty by the blow's fifth of the hit points: {}",
            pairs(&chart.scar_by_blow)
        ),
        format!("and by severity: {}", pairs(&chart.scar_by_severity)),
    ];
    [("care", levels.chain(care).collect()), ("treatment", traumas.into()), ("scars", scars)]
}
