//! Exact odds, against figures worked by hand and against simulated attacks.
#![cfg(test)]

use rand::SeedableRng;
use tempfile::TempDir;
use woundbook::app::{Reply, Session, Voice};
use woundbook::command::{self, Command};
use woundbook::dice::Generator;
use woundbook::rules::combat::odds::Odds;
use woundbook::rules::systems::presets::SYSTEMS;
use woundbook::rules::{Roller, Table};
use woundbook::store::Home;

fn after(script: &str) -> (Session, TempDir) {
    let folder = TempDir::new().unwrap();
    let mut session =
        Session::open(&folder.path().join("odds.ron"), Home::under(folder.path()), Some(1), || {})
            .unwrap();
    script.lines().for_each(|line| _ = session.run(line, Voice::default()).unwrap());
    (session, folder)
}

fn exact(session: &mut Session, attack: &str) -> Odds {
    match session.run(&format!("odds {attack}"), Voice::default()).unwrap() {
        Reply::Odds(odds) => odds,
        other => panic!("{other:?}"),
    }
}

fn figures(odds: &Odds) -> [f64; 6] {
    [odds.hit, odds.critical, odds.fumble, odds.wounds[0], odds.wounds[1], odds.wounds[2]]
}

#[test]
fn a_plain_duel_matches_the_arithmetic_and_changes_nothing() {
    let (mut session, _folder) =
        after("add Ann hp=9 melee=\"longsword +10 (1d8+3/19-20)\"\nadd Bo hp=99 ac=14");
    let odds = exact(&mut session, "Ann Bo");
    // A natural 1, and then a Dex check at +0 that misses DC 15.
    let wanted = [0.85, 0.1 * 0.85, 0.05 * 0.7, 0.0, 0.0, 0.1 * 0.85];
    assert!(
        figures(&odds).iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-9),
        "{odds:?}"
    );
    assert!((odds.damage - 7.5 * (0.85 + 0.085)).abs() < 1e-9);
    assert_eq!(session.save.log(9).len(), 2);
}

#[test]
fn every_system_agrees_with_simulated_attacks() {
    const TRIALS: u32 = 3_000;
    const CAST: &str = "add Ann hp=60 dex=26 bab=3 melee=\"rapier +8 (1d6+2/16-20 plus 1d4 fire)\"\n\
        add Bo hp=400 ac=14 armor=3 con=16 dr=3/- body=humanoid+four-legged";
    let attacks = ["Ann Bo", "Ann Bo concealment extra=1d6", "Ann Bo at=torso"];
    for (system, attack) in SYSTEMS.keys().flat_map(|system| attacks.map(|attack| (system, attack)))
    {
        let (mut session, _folder) = after(&format!("rules {system}\n{CAST}"));
        let line = format!("attack {attack}");
        let (mut generator, mut simulated) = (Generator::seed_from_u64(7), Odds::default());
        let Ok(Command::Rule(invocation)) = command::parse(&line, session.context(None)) else {
            panic!("{line}")
        };
        let ran = (0..TRIALS).all(|_| {
            let mut table = Table::new(session.encounter(), Roller::new(&mut generator, None));
            let ran = invocation.run(&mut table).is_ok();
            simulated.add(
                &Odds::of(&table.events, table.encounter.rules.grid()),
                f64::from(TRIALS).recip(),
            );
            ran
        });
        if !ran {
            assert!(attack.contains("at="), "{system} refuses {attack}");
            continue;
        }
        let odds = exact(&mut session, attack);
        // Four standard deviations of the simulation.
        let close = |(p, seen): (&f64, f64)| {
            (p - seen).abs() <= 4.0 * (p * (1.0 - p) / f64::from(TRIALS)).sqrt() + 1e-3
        };
        let agrees = figures(&odds).iter().zip(figures(&simulated)).all(close);
        assert!(
            agrees && (odds.damage / simulated.damage - 1.0).abs() < 0.12,
            "{system}, {attack}: {odds:?}, {simulated:?}"
        );
    }
}

#[test]
fn a_summoned_attacker_may_be_killed_by_its_own_blow() {
    let (mut session, _folder) = after(
        "rules pathfinder\nadd Ann hp=30 side=party cl=7\nadd Bo hp=30\nadd Mage hp=30 ac=13 cl=9
        init Ann 20\ninit Bo 15\ninit Mage 10\nstart\ncast fire-shield by=Mage
        summon wolf by=Ann\nnext\ndamage Wolf 12",
    );
    assert!((exact(&mut session, "Wolf Mage").hit - 0.5).abs() < 1e-9);
}
