//! What holds after any commands at all. Every run is seeded, and a failure prints its script.

use std::collections::BTreeSet;
use std::path::Path;

use woundbook::app::{Reply, Session, Voice};
use woundbook::command::{Line, Need, complete, verbs};
use woundbook::export::plain;
use woundbook::model::Answer;
use woundbook::rules::{Asks, Question, Stop};
use woundbook::store::{self, Home};

use super::lines::{CAST, Typist};
use crate::support::{Game, game};

/// The lines so far, which are printed if the test panics.
struct Script(u64, Vec<String>);

impl Script {
    fn push(&mut self, line: String) -> &str {
        self.1.push_mut(line)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}, after the cast:\n{}", self.0, self.1.join("\n"));
        }
    }
}

fn cast(seed: u64) -> Game {
    let mut game = Game::seeded(seed);
    game.play(CAST);
    game.stock.encounters.insert("lair".into(), game.encounter.clone());
    game
}

/// The harness checks the soundness of each state. Returns the verbs that were ever accepted.
fn play_at_random(seeds: std::ops::Range<u64>, extreme: f64) -> BTreeSet<String> {
    let mut accepted = BTreeSet::new();
    for seed in seeds {
        let (mut game, mut typist) = (cast(seed), Typist::new(seed, extreme));
        let mut script = Script(seed, Vec::new());
        for _ in 0..120 {
            let line = script.push(typist.line(&game.encounter));
            match game.run(line, None) {
                Ok(()) => {
                    accepted.extend(line.split(' ').next().map(String::from));
                    assert!(!game.log().contains("{"), "{}", game.log());
                }
                Err(Stop::Refused(reason)) => assert!(!reason.message.is_empty()),
                Err(Stop::Asks(question)) => panic!("a script is asked {question:?}"),
            }
        }
        assert_eq!(game.order().len(), game.encounter.creatures.len());
        assert_eq!(game.json()["clock"], game.encounter.clock.0);
        assert!(game.order().iter().all(|name| plain::encounter(&game.encounter).contains(name)));
    }
    accepted
}

#[test]
fn any_commands_leave_a_sound_state() {
    let accepted = play_at_random(0..130, 0.0);
    // The verbs of the other rule systems have random fights of their own.
    let usual = verbs().filter(|it| !matches!(it.needs, Need::Rules(..) | Need::Either(..)));
    let missed: Vec<_> = usual.map(|it| it.name).filter(|it| !accepted.contains(*it)).collect();
    // A generator whose lines are nearly all refused would prove nothing.
    assert!(missed.len() < verbs().count() / 5, "never accepted: {missed:?}");
}

#[test]
fn figures_at_the_limits_overflow_nothing() {
    assert!(play_at_random(100..140, 0.4).contains("damage"));
}

#[test]
fn any_answers_bring_a_command_to_an_end() {
    for seed in 200..215 {
        let (mut game, mut typist) = (cast(seed), Typist::new(seed, 0.1));
        let mut script = Script(seed, Vec::new());
        game.asks = Asks::every(true);
        for _ in 0..80 {
            let (line, mut answers) = (script.push(typist.line(&game.encounter)), Vec::new());
            while let Err(Stop::Asks(question)) = game.run(line, Some(&answers)) {
                let range = question.range();
                answers.push(match *question {
                    Question::Weapon { .. } => Answer::Text("club +3 (1d6)".into()),
                    _ if typist.chance(0.4) => Answer::Pass,
                    _ => Answer::Number(typist.number().clamp(*range.start(), *range.end())),
                });
                assert!(answers.len() < 300, "it goes on asking");
            }
        }
    }
}

fn open(folder: &Path, seed: u64) -> Session {
    Session::open(&folder.join("fight.ron"), Home::under(folder), Some(seed), || {}).unwrap()
}

#[test]
fn history_and_the_file_hold_every_state_exactly() {
    for seed in 300..308 {
        let folder = tempfile::tempdir().unwrap();
        let (mut session, mut typist) = (open(folder.path(), seed), Typist::new(seed, 0.1));
        let (mut script, mut cast) = (Script(seed, Vec::new()), CAST.lines().map(String::from));
        let mut states = vec![session.encounter().clone()];
        for _ in 0..100 {
            let line = script.push(cast.next().unwrap_or_else(|| typist.line(session.encounter())));
            match session.run(line, Voice::default()) {
                Ok(Reply::Done(_)) => states.push(session.encounter().clone()),
                _ => assert_eq!(states.last(), Some(session.encounter()), "it was no step"),
            }
        }
        session.save.flush().unwrap();
        assert_eq!(store::read(session.save.path()).ok().as_ref(), states.last());
        drop(session);

        let mut session = open(folder.path(), seed);
        for state in states.iter().rev().skip(1) {
            session.run("undo", Voice::default()).unwrap();
            assert_eq!(session.encounter(), state);
        }
        assert!(session.run("undo", Voice::default()).is_err());
        for state in &states[1..] {
            session.run("redo", Voice::default()).unwrap();
            assert_eq!(session.encounter(), state);
        }
    }
}

#[test]
fn a_half_typed_line_can_be_previewed_and_completed() {
    let folder = tempfile::tempdir().unwrap();
    let (mut session, mut typist) = (open(folder.path(), 400), Typist::new(400, 0.1));
    let (mut script, mut cast) = (Script(400, Vec::new()), CAST.lines().map(String::from));
    for _ in 0..150 {
        let line = script.push(cast.next().unwrap_or_else(|| typist.line(session.encounter())));
        let selected = session.encounter().active();
        for typed in line.char_indices().map(|(end, _)| &line[..end]) {
            let completion = complete(typed, session.encounter(), session.context(selected));
            assert!(typed.is_char_boundary(completion.start), "{typed}");
            _ = Line::parse(typed, selected.is_some()).map(|it| session.preview(&it, selected));
        }
        // A preview that meets no roll and no question has told the whole story.
        let Ok(parsed) = Line::parse(line, false) else { continue };
        let (foreseen, ruling) = session.preview(&parsed, None);
        match (ruling, session.run(line, Voice::default())) {
            (Ok(()), Ok(Reply::Done(events))) => assert_eq!(foreseen, events),
            (Ok(()), other) => panic!("the preview promised what did not happen: {other:?}"),
            (Err(_), _) => {}
        }
    }
}

#[test]
fn a_refused_command_does_not_use_up_the_dice() {
    let rolls = [true, false].map(|slips| {
        let folder = tempfile::tempdir().unwrap();
        let mut session = open(folder.path(), 9);
        session.run("add Goblin count=3", Voice::default()).unwrap();
        if slips {
            session.run("start @initiative=5,21", Voice::default()).unwrap_err();
        }
        session.run("start", Voice::default()).unwrap();
        session.encounter().clone()
    });
    assert_eq!(rolls[0], rolls[1]);
}

#[test]
fn one_long_wait_equals_the_same_time_in_pieces() {
    let diceless = game(
        "option bleeding con
        add Ida hp=300 current=100 level=2 con=18 nonlethal=60
        add Jory hp=90 con=18 level=2
        add Imp hp=5000 current=3 fast-healing=1
        add Hulk hp=900 regeneration=2/fire
        add Leech hp=700 con=12
        wound Ida left-leg moderate bludgeoning
        wound Ida head mild bludgeoning
        temp Ida 5 for=90m
        buff Ida rage for=2h
        condition Ida shaken for=77
        wound Jory left-arm mild piercing
        damage Hulk 800 type=fire
        bleed Leech 2",
    );
    for seed in 0..25 {
        let (mut typist, mut pieces, mut rounds) = (Typist::new(seed, 0.0), diceless.clone(), 0);
        let mut waits = Vec::new();
        for _ in 0..5 {
            let piece = (typist.number().abs() + 1).pow(1 + seed as u32 % 4);
            waits.push(format!("wait {piece}"));
            rounds += piece;
        }
        // As one step, so that a scar is rolled with the same die.
        pieces.play(&waits.join(" && "));
        let mut whole = diceless.clone();
        assert_eq!(whole.play(&format!("wait {rounds}")).json(), pieces.json(), "seed {seed}");
    }
}

#[test]
fn a_rest_equals_the_same_days_one_by_one() {
    let hurt = game(
        "add Ida hp=300 current=1 level=3 con=16
        ability Ida con 7
        wound Ida torso mild bludgeoning",
    );
    for bed in ["", "bed"] {
        let mut daily = hurt.clone();
        for days in 1..25 {
            daily.play(&format!("rest 1d {bed}"));
            let mut whole = hurt.clone();
            assert_eq!(whole.play(&format!("rest {days}d {bed}")).encounter, daily.encounter);
        }
    }
}
