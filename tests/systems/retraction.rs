//! A retraction against the script that never had the line, in random play under every system.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use woundbook::app::{Session, Voice};
use woundbook::dice::Generator;
use woundbook::model::{CreatureId, Encounter};
use woundbook::rules::systems::presets::SYSTEMS;
use woundbook::store::Home;

use super::random_fights::{CAST, Gm};
use crate::support::Game;

/// Takes the place of a line: it changes nothing, and leaves each later line the dice that it had.
const NOTHING: &str = "roll 1";

fn turn(encounter: &Encounter) -> Option<(u32, CreatureId)> {
    encounter.fight.map(|fight| (fight.round, fight.active))
}

fn line(gm: &mut Gm, encounter: &Encounter) -> Option<String> {
    let who = gm.pick(&["Ria", "Wren", "Hulk", "Husk"])?;
    let n = gm.0.random_range(1..14);
    Some(match gm.0.random_range(0..20) {
        0 => gm.pick(&["start", "start", "end"])?.to_owned(),
        1 => format!("rest {}h anyway", 4 * n),
        2 => format!("wait {n} anyway"),
        3 => format!("condition {who} {} for={n}", gm.pick(&["shaken", "prone", "stunned"])?),
        4 => format!("temp {who} {n}"),
        5 => format!("heal {who} {n}"),
        6 => format!("damage {who} {n}d4 && next"),
        7 => format!("set {who} current={n}"),
        _ => gm.line(encounter)?,
    })
}

#[test]
fn a_retraction_gives_the_encounter_of_the_script_without_that_line() {
    let (mut compared, mut tried) = (0, 0);
    for (seed, system) in (0..120).zip(SYSTEMS.keys().cycle()) {
        let folder = tempfile::tempdir().unwrap();
        let (path, home) = (folder.path().join("a.ron"), Home::under(folder.path()));
        let mut session = Session::open(&path, home, Some(seed), || {}).unwrap();
        let mut gm = Gm(Generator::seed_from_u64(seed));
        let opening =
            format!("rules {system}{CAST}{}", if seed % 4 == 0 { NOTHING } else { "start" });
        let mut played = Vec::new();
        let mut run = |session: &mut Session, line: String| {
            if session.run(&line, Voice::default()).is_ok() {
                played.push((line, turn(session.encounter())));
            }
        };
        opening.lines().for_each(|line| run(&mut session, line.into()));
        for _ in 0..40 {
            line(&mut gm, session.encounter()).into_iter().for_each(|it| run(&mut session, it));
        }
        let before = session.encounter().clone();
        for mistake in (0..4).map(|_| gm.0.random_range(opening.lines().count()..played.len())) {
            let script = played.iter().map(|it| &it.0).join("\n");
            let context = format!("seed {seed}, line {mistake} of\n{script}");
            let retracts_next = played[mistake].0.ends_with("next");
            let (mut game, mut agrees) = (Game::seeded(seed), true);
            let accepted = played.iter().enumerate().all(|(index, (line, then))| {
                let ran = game.run(if index == mistake { NOTHING } else { line }, None).is_ok();
                agrees &= retracts_next || turn(&game.encounter) == *then;
                ran
            });
            let retracted =
                session.run(&format!("retract {}", played.len() - mistake), Voice::default());
            tried += 1;
            if agrees {
                compared += usize::from(accepted);
                assert_eq!(retracted.is_ok(), accepted, "{retracted:?} {context}");
                assert!(!accepted || *session.encounter() == game.encounter, "{context}");
            }
            if retracted.is_ok() {
                session.run("undo", Voice::default()).unwrap();
            }
            assert!(*session.encounter() == before, "{context}");
        }
    }
    assert!(compared * 2 > tried, "only {compared} of {tried} could be compared");
}
