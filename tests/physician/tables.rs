//! The tables themselves, and the marks on what stands in for their gaps.

use itertools::{Itertools, iproduct};
use strum::VariantArray;
use woundbook::export::plain;
use woundbook::model::{Genotype, Trauma};
use woundbook::rules::systems::physician::location;
use woundbook::rules::systems::physician::tables::{Clause, ENTRIES, LOCATIONS, Row};
use woundbook::text::reference;

use super::ward;
use crate::support::Game;

fn body(genotype: Genotype) -> &'static str {
    match genotype {
        Genotype::Humanoid | Genotype::Woody => "humanoid",
        Genotype::Animal => "four-legged",
        Genotype::Legless | Genotype::Spongy => "serpentine",
        Genotype::Avian => "draconic",
        Genotype::Insect => "six-legged",
        Genotype::Arachnoid => "eight-legged",
    }
}

#[test]
fn every_cell_of_every_table_resolves_and_runs_its_course() {
    let mut seed = 0;
    for &genotype in Genotype::VARIANTS {
        let add =
            format!("rules physician\nadd Ox hp=60 genotype={genotype} body={}", body(genotype));
        for row in location::rows(genotype) {
            for trauma in Trauma::VARIANTS {
                // The lowest rolls take every chance, and the dice's own take the other bands.
                for chance in ["@chance=1,1,1,1,1,1,1,1", ""] {
                    seed += 1;
                    let mut game = Game::seeded(seed);
                    game.play(&format!(
                        "{add}\ninjure Ox {trauma} @location={} {chance}\n~ {}: {trauma} wound\nwait 1y",
                        row.up_to, row.tissue
                    ));
                    let status = &game.encounter.creatures.iter().next().unwrap().status;
                    assert!(status.dead || status.chart.moments().count() == 0, "{}", row.name());
                }
            }
        }
    }
}

/// What the entry does with these faces for its d100s and amounts, and 1s for its times.
fn figures(genotype: Genotype, row: &Row, trauma: Trauma, first: u8) -> String {
    let ones = ["1"; 12].join(",");
    let log = crate::support::game(&format!(
        "rules physician
        add Ox hp=60 fort=0 genotype={genotype} body={}
        injure Ox {trauma} @location={} @chance={first},{ones} @duration={ones} @save=10",
        body(genotype),
        row.up_to
    ))
    .log();
    let told =
        log.lines().skip(1).filter(|it| !it.contains("This entry") && !it.contains("is not known"));
    told.map(|line| line.trim().replace("Ox: ", "").replace("Ox's ", "")).join("; ")
}

/// `figures.txt` has each entry with the lowest rolls, and with each further band of its first d100.
#[test]
fn every_entry_gives_its_figures() {
    let cells = LOCATIONS.iter().flat_map(|(&genotype, rows)| {
        iproduct!(rows, Trauma::VARIANTS)
            .filter_map(move |(row, &trauma)| Some((row.entry(trauma)?, genotype, row, trauma)))
    });
    let mut found = Vec::new();
    for ((name, entry), genotype, row, trauma) in cells.unique_by(|it| it.0.0) {
        let later = match entry.2.first() {
            Some(Clause::Chance(bands)) => bands.iter().skip(1).filter_map(|it| it.0).collect(),
            _ => Vec::new(),
        };
        for first in [1].into_iter().chain(later) {
            found.push(format!("{name} {first}: {}", figures(genotype, row, trauma, first)));
        }
    }
    let wanted = include_str!("figures.txt").lines().collect_vec();
    let wrong = found.iter().filter(|line| !wanted.contains(&line.as_str())).join("\n");
    assert!(wrong.is_empty() && found.len() == wanted.len(), "not in figures.txt:\n{wrong}");
}

#[test]
fn every_table_covers_the_die_and_every_entry_is_used() {
    for &genotype in Genotype::VARIANTS {
        let ends: Vec<_> = location::rows(genotype).map(|row| row.up_to).collect();
        assert!(ends.is_sorted_by(|a, b| a < b) && ends.last() == Some(&100), "{genotype}");
    }
    let cells = LOCATIONS
        .values()
        .flatten()
        .flat_map(|row| Trauma::VARIANTS.iter().map(|&it| row.entry(it)));
    let (found, lost): (Vec<_>, Vec<_>) = cells.partition(Option::is_some);
    assert_eq!((found.len(), lost.len()), (537, 39));
    for name in ENTRIES.keys() {
        assert!(found.iter().flatten().any(|(used, _)| *used == name), "{name}");
    }
}

#[test]
fn a_stand_in_is_marked_in_the_log_the_summary_and_the_json() {
    let mut game = ward(
        "injure Ann slashing at=left-hand-bone @duration=2,1 @chance=3,100
        ~ bleeding 1d4 every hour for 2 hours (stand-in amount, interval)
        ~ This entry is inferred
        = Ann: wounds.0.symptoms.0.stand_ins amount|interval, wounds.0.symptoms.1.stand_ins -",
    );
    assert!(game.log().contains("-3 Dex for 2 weeks\n"));
    game.play("injure Ann crushing at=left-hand-bone\n~ (stand-in effects)");
    let shown = plain::encounter(&game.encounter);
    assert!(shown.contains("bleeding 1d4 every hour  2 h, stand-in"), "{shown}");
    assert!(shown.contains("stand-in bone -2") && shown.contains("(left hand -3)"), "{shown}");
}

#[test]
fn what_is_lost_borrows_an_entry_or_a_table_and_says_so() {
    ward(
        "injure Ann burn @location=1
        ~ Ann's skull, bone: burn wound, d100 1 (stand-in range, entry)
        add Hawk hp=50 body=bipedal fly=60 parts=left-wing,right-wing
        injure Hawk crushing @location=10
        ~ right upper arm (right wing), feathers: crushing wound, d100 10
        !~ stand-in table
        = Hawk: wounds.0.location right-wing
        injure Hawk crushing @location=91
        ~ upper right leg, flesh: crushing wound, d100 91 (stand-in table)
        add Ant hp=50 body=six-legged
        injure Ant crushing @location=12
        ~ shoulder (leg",
    );
}

#[test]
fn the_reference_credits_the_tables_and_lists_the_stand_ins() {
    let lines = |name: &str| {
        let article = reference::articles().into_iter().find(|it| it.name == name);
        article.map(|it| it.lines.join("\n")).unwrap_or_default()
    };
    assert!(lines("humanoid-criticals").contains("model-made reconstruction"));
    assert!(lines("humanoid-criticals").contains("slashing: bleeds ? for 1d8 hours"));
    assert!(lines("stand-ins").contains("A check for death: Fortitude DC 15"));
    assert!(lines("personal-kit").contains("Heals 1d10+10"));
}
