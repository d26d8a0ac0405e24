//! The reference inside the program, generated from the assets that the rules run on.

use std::sync::LazyLock;

use itertools::Itertools;
use strum::VariantArray;

use super::effects::{phrase, phrases};
use super::{capitalized, healing};
use crate::model::{Creature, Criticals, Effect, Encounter, Injury, Physical, Severity, Slug};
use crate::rules::anatomy::{Anatomy, PROFILES};
use crate::rules::catalog::{self, Catalog, Definition};
use crate::rules::challenge;
use crate::rules::figures::Figures;
use crate::rules::healing::afflictions::AFFLICTIONS;
use crate::rules::torn_asunder::templates::{Keen, TEMPLATES, Template};
use crate::rules::torn_asunder::{self, MARGINS, botches, called_shots, fumbles};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Article {
    /// As it is typed in a command.
    pub name: String,
    pub kind: &'static str,
    /// Paragraphs, not yet wrapped.
    pub lines: Vec<String>,
}

static ARTICLES: LazyLock<Vec<Article>> = LazyLock::new(|| {
    let catalogs: [(&str, &Catalog); 13] = [
        ("condition", &catalog::CONDITIONS),
        ("condition", &catalog::AFTERMATHS),
        ("condition", &catalog::OLD_SCHOOL),
        ("modifier", &catalog::MODIFIERS),
        ("trait", &catalog::TRAITS),
        ("feat", &catalog::FEATS),
        ("ability", &catalog::ABILITIES),
        ("weapon", &catalog::WEAPONS),
        ("armour", &catalog::ARMOR),
        ("item", &catalog::ITEMS),
        ("remedy", &catalog::REMEDIES),
        ("prosthetic", &catalog::PROSTHETICS),
        ("spell", &catalog::SPELLS),
    ];
    let defined = catalogs.into_iter().flat_map(|(kind, catalog)| {
        catalog.iter().map(move |(name, it)| article(name, kind, definition(it)))
    });
    let wounds = torn_asunder::entry_names().map(|name| article(name, "wound", wound(name)));
    let bodies = PROFILES.keys().map(|name| article(name, "body", body(name)));
    let templates = TEMPLATES.iter().map(|(name, it)| article(name, "template", template(it)));
    let maladies =
        AFFLICTIONS.iter().map(|(name, it)| article(name, it.kind.into(), healing::course(it)));
    let care = healing::tables()
        .into_iter()
        .chain(super::systems::charts())
        .map(|(name, lines)| article(name, "table", lines));
    defined
        .chain(maladies)
        .chain(wounds)
        .chain(bodies)
        .chain(templates)
        .chain(shots())
        .chain(tables())
        .chain(care)
        .chain(super::physician::articles())
        .collect()
});

pub fn articles() -> &'static [Article] {
    &ARTICLES
}

/// The article of this name, of one of these kinds if any are given.
pub fn find(name: &str, kinds: &[&str]) -> Option<&'static Article> {
    articles().iter().find(|it| it.name == name && (kinds.is_empty() || kinds.contains(&it.kind)))
}

/// The table of wounds for one column of the creature's grid, where the rules in force have one.
pub fn for_part(
    encounter: &Encounter,
    creature: &Creature,
    part: &str,
) -> Option<&'static Article> {
    let entry = Anatomy::of(&creature.sheet.body).part(part)?.entry();
    let graded = encounter.rules.criticals == Criticals::TornAsunder;
    articles().iter().find(|it| graded && it.kind == "wound" && *it.name == *entry)
}

/// The articles that bear on this creature now, the most pressing first.
pub fn about(encounter: &Encounter, creature: &Creature) -> Vec<&'static Article> {
    let (sheet, status) = (&*creature.sheet, &creature.status);

    let injuries =
        status.wounds.iter().map(|it| &it.injury).chain(status.lost.iter().map(|it| &it.injury));
    let wounds = injuries.map(|Injury { entry, .. }| find(entry, &["wound"]));
    let figures = Figures::of(creature, &encounter.rules);
    let conditions = figures.conditions().map(|name| find(name, &["condition", "modifier"]));
    let traits = sheet.traits().map(|name| find(name, &["trait", "feat", "ability", "template"]));
    let wielded = sheet.attacks.iter().flat_map(|attack| catalog::of_attack(sheet, attack));
    let wielded = wielded.map(|(name, _)| find(name, &["weapon", "feat"]));
    let gear = sheet.gear.iter().map(|name| find(name, &["armour", "item"]));
    let bodies = std::iter::once(&sheet.body.profile)
        .chain(&sheet.body.lower)
        .map(|name| find(name, &["body"]));
    let afflictions = status.afflictions.iter().map(|it| find(&it.name, &["poison", "disease"]));
    let worn = status.lost.iter().map(|it| find(it.prosthetic.as_ref()?, &["prosthetic"]));
    let charted = super::physician::about(creature).map(|name| find(&name, &["table"]));
    let all = wounds
        .chain(charted)
        .chain(afflictions)
        .chain(worn)
        .chain(conditions)
        .chain(traits)
        .chain(wielded)
        .chain(gear)
        .chain(bodies);
    all.flatten().unique_by(|it| (&it.name, it.kind)).collect()
}

fn article(name: &str, kind: &'static str, lines: Vec<String>) -> Article {
    Article {
        name: name.to_owned(),
        kind,
        lines: lines.iter().map(|line| capitalized(line)).collect(),
    }
}

fn definition(it: &Definition) -> Vec<String> {
    let led = |lead, effects: &[Effect]| {
        (!effects.is_empty()).then(|| format!("{lead}: {}", phrases(effects)))
    };
    let listed = |lead, names: &[Slug]| {
        (!names.is_empty()).then(|| format!("{lead} {}", names.iter().join(", ")))
    };
    let facts = [
        it.like.as_ref().map(|like| format!("see also {like}")),
        led(if it.level > 0 { "each target" } else { "used on a creature" }, &it.used),
        led("when it ends", &it.ends),
        (it.level > 0).then(|| format!("level {}", it.level)),
        it.chosen.then(|| "taken for one weapon, whose name follows the feat's".into()),
        it.stacks.then(|| "each repeat counts in full".into()),
        it.daily.map(|uses| format!("{uses} a day")),
        it.lasts.map(|time| format!("lasts {}", time.spoken())),
        it.replaces.as_ref().map(|name| format!("replaces {name}")),
        listed("repeats escalate through", &it.ladder),
        listed("kept off by immunity to", &it.immunity),
        Some(it.note.clone()).filter(|note| !note.is_empty()),
    ];
    it.effects.iter().map(phrase).chain(facts.into_iter().flatten()).collect()
}

/// Each grade, with what its three damage types share said once.
fn wound(entry: &Slug) -> Vec<String> {
    let mut lines = Vec::new();
    let grades =
        if torn_asunder::is_graded(entry) { Severity::VARIANTS } else { &[Severity::Moderate] };
    for &severity in grades {
        let cells = Physical::VARIANTS.iter().filter_map(|&damage_type| {
            let injury = Injury { entry: entry.clone(), severity, damage_type };
            Some((damage_type, torn_asunder::cell(&injury)?))
        });
        let cells = cells.collect_vec();
        let is_shared =
            |effect: &&Effect| cells.iter().all(|(_, cell)| cell.effects.contains(effect));
        let shared =
            cells.iter().take(1).flat_map(|(_, cell)| &cell.effects).filter(is_shared).map(phrase);
        let kept = (severity == Severity::Serious).then(|| "the moderate penalties".to_owned());
        lines.push(
            format!("{severity}: {}", kept.into_iter().chain(shared).join("; "))
                .trim_end()
                .to_owned(),
        );
        for (damage_type, cell) in &cells {
            let own =
                cell.effects.iter().filter(|effect| !is_shared(effect)).map(phrase).join("; ");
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
        format!(
            "{face}: {} (called shot {penalty}; wounds as {})",
            part.name.spoken(),
            part.entry()
        )
    });
    let stump = PROFILES.get(profile).map(|it| {
        format!("a lost limb: {} bleeding, and {}% of its hit points", it.stump, it.limb_percent)
    });
    faces.chain(stump).collect()
}

fn template(it: &Template) -> Vec<String> {
    let nonzero = |by: i32, what: &str| (by != 0).then(|| format!("{by:+} {what}"));
    let figures = [
        nonzero(it.cr.into(), "CR"),
        nonzero(it.hit_dice, "Hit Dice"),
        nonzero(it.natural_armor, "natural armour"),
    ];
    let scores = it.scores.iter().map(|(ability, by)| format!("{by:+} {ability:?}"));
    let reduction =
        it.reduction.iter().map(|(least, dr)| format!("DR {dr}/- from {least} Hit Dice"));
    let attacks = it.attacks.iter().map(|it| {
        format!("{}, from Fine to Colossal: {}", it.attack.name, it.dice.iter().join(", "))
    });
    let rest = [
        it.grows_to.map(|most| format!("one size larger, up to {most}")),
        it.becomes.as_ref().map(|kind| format!("becomes a {}", kind.spoken())),
        it.keen.map(|keen| {
            format!(
                "Improved Critical for its {} attacks",
                if keen == Keen::Gained { "new" } else { "natural" }
            )
        }),
        it.enhanced.then(|| "one natural attack's multiplier rises by 1".into()),
        (!it.features.is_empty()).then(|| format!("gains {}", it.features.iter().join(", "))),
    ];
    let lead = [it.note.clone(), figures.into_iter().flatten().chain(scores).join(", ")];
    lead.into_iter().chain(reduction).chain(attacks).chain(rest.into_iter().flatten()).collect()
}

fn shots() -> impl Iterator<Item = Article> {
    called_shots::CHART.spots.iter().filter_map(|(name, spot)| {
        let lead = format!(
            "{} to hit, on the {}: normal damage, and a wound of its own",
            spot.penalty?, spot.on
        );
        let lines = std::iter::once(lead).chain(wound(spot.entry.as_ref().unwrap_or(name)));
        Some(article(name, "called shot", lines.collect()))
    })
}

fn tables() -> Vec<Article> {
    let (shots, fumbles, botches) = (&*called_shots::CHART, &*fumbles::CHART, &*botches::CHART);
    let table =
        |name, lead: String, rows: Vec<String>| article(name, "table", [vec![lead], rows].concat());
    let spots =
        shots.spots.iter().filter_map(|(name, spot)| Some(format!("{name}: {}", spot.penalty?)));
    let results = fumbles
        .results
        .iter()
        .zip(1..)
        .map(|((name, effects), n)| format!("{n}: {name}; {}", phrases(effects)));
    let steps =
        (1..=botches.most_steps).map(|n| format!("failed by {}: {n} more a die", n * botches.step));
    let worths = experience::ratings().map(|(rating, worth)| format!("CR {rating}: {worth}"));
    vec![
        table(
            "experience",
            "What a foe is worth, by its challenge rating".into(),
            worths.collect(),
        ),
        table(
            "severity",
            "A confirmed critical wounds when its first attack total beats the AC".into(),
            MARGINS
                .iter()
                .zip(Severity::VARIANTS)
                .map(|(by, severity)| format!("by {by}: {severity}"))
                .collect(),
        ),
        table(
            "called-shots",
            format!(
                "A standard action that provokes. Dex DC {} to aim, or {} with Weapon Focus; {} if the target has moved. \
                 A hit is a critical with a moderate wound, and a miss within the penalty a normal hit.",
                shots.aim_dc, shots.focused_dc, shots.moved
            ),
            shots
                .parts
                .iter()
                .map(|(kind, penalty)| format!("{kind}: {penalty}"))
                .chain(spots)
                .collect(),
        ),
        table(
            "fumbles",
            format!(
                "On a natural 1, Dex DC {} or roll 1d{} + Dex (0 to {})",
                fumbles.dc, fumbles.die, fumbles.most_dex
            ),
            results.chain([format!("{}: the GM's choice", fumbles.results.len() + 1)]).collect(),
        ),
        table(
            "spell-crits",
            "An option, for a Reflex save against a spell's damage".into(),
            steps.collect(),
        ),
        table(
            "trap-crits",
            format!(
                "An option. A natural 1 on the Reflex save costs half as much again. In a pit it costs {} more, \
                 and a second failed save rolls:",
                botches.pit
            ),
            botches
                .falls
                .iter()
                .zip(1..)
                .map(|(effects, n)| format!("{n}: {}", phrases(effects)))
                .collect(),
        ),
    ]
}
