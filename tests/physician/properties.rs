//! Any run of the physician's commands, on any body, leaves a save that opens again.

use proptest::prelude::*;
use proptest::sample::select;
use woundbook::export::plain;
use woundbook::model::{Encounter, dialect};

use crate::support::Game;

const BODIES: &[&str] = &[
    "body=humanoid parts=left-wing,third-arm,tail subtypes=mutant",
    "body=humanoid+four-legged side=party",
    "body=general type=plant",
    "body=abomination con=none",
    "body=serpentine parts=right-arm lacks=torso",
    "body=dibrachium fly=40 regeneration=2/fire",
    "body=eight-legged subtypes=android",
];

const LINES: &[&str] = &[
    "injure Ox slashing",
    "injure Ox crushing",
    "injure Ox burn",
    "injure Ox laser at=head",
    "injure Ox disintegrate",
    "crit Ox total=20 damage=3 type=piercing at=tail",
    "expose Ox infected dc=25",
    "expose Ox infected disease=pox damage=1000000 every=1h",
    "nurse Ox bonus=1000000",
    "remedy Ox 31 old tech=0 bonus=5",
    "spray Ox vinegar bonus=0",
    "medkit Ox surgical first-aid bonus=5",
    "medkit Ox personal revive by=Ox",
    "medkit Ox android heal",
    "operate Ox torso kit=bone facility bonus=9",
    "mend Ox head",
    "set Ox current=40",
    "set Ox body=humanoid",
    "rules torn-asunder",
    "start",
    "next",
    "end",
    "wait 3h anyway",
    "rest 9w anyway",
    "rest fit anyway",
];

proptest! {
    #[test]
    fn every_state_is_sound_and_survives_a_save(
        seed: u64,
        body in select(BODIES),
        lines in prop::collection::vec(select(LINES), 1..25),
    ) {
        let mut game = Game::seeded(seed);
        game.play(&format!("rules physician\nadd Ox hp=80 {body}"));
        for line in lines {
            // The harness checks the soundness of whatever is not refused.
            if game.run(line, None).is_ok() {
                prop_assert!(plain::encounter(&game.encounter).contains("Ox"));
            }
        }
        let saved = dialect().to_string(&game.encounter).unwrap();
        prop_assert_eq!(dialect().from_str::<Encounter>(&saved).unwrap(), game.encounter);
    }
}
