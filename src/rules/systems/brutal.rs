//! A sixth system, for tests only, which shows what one takes: this file, a variant of its choice
//! in `model/ruleset.rs`, and an arm in `systems/mod.rs`.

use rand::SeedableRng;

use crate::dice::Generator;
use crate::model::{CreatureId, Encounter, Inputs, Instant};
use crate::rules::combat::attack::{Attempt, Extremity, Impact};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::system::{CriticalRules, Landed};
use crate::rules::engine::{Roller, Ruling, Table};
use crate::rules::figures::Figures;

/// A critical does its most, and knocks down.
pub struct Brutal;

impl CriticalRules for Brutal {
    fn shape(&self, _: &mut Table, _: &Attempt, impact: &mut Impact) -> Ruling {
        impact.measure = Extremity::Maximum;
        Ok(())
    }

    fn follow(&self, table: &mut Table, attempt: &Attempt, landed: &Landed) -> Ruling {
        let falls = landed.grade.is_critical().then(|| Instant::Gain("prone".into()));
        effects::happen(table, attempt.target, &falls, &Cause::named("critical")).map(drop)
    }
}

#[test]
fn it_is_chosen_played_and_saved_like_any_other() {
    let mut encounter = Encounter::default();
    for line in [
        "option criticals brutal",
        r#"add Ann hp=30 melee="axe +5 (1d12+3)""#,
        "add Bo hp=30",
        "attack Ann Bo @attack=20 @confirm=20",
    ] {
        let context = crate::command::Context {
            shelf: &crate::app::Remembered(&Inputs::default()),
            subject: None,
        };
        let Ok(crate::command::Command::Rule(rule)) = crate::command::parse(line, context) else {
            panic!("{line}")
        };
        let mut table = Table::new(&encounter, Roller::new(&mut Generator::seed_from_u64(1), None));
        rule.run(&mut table).unwrap();
        encounter = table.finish().0;
    }
    let bo = Figures::of(&encounter[CreatureId(2)], &encounter.rules);
    assert_eq!((bo.hp(), bo.is("prone")), (15, true));
    assert!(ron::to_string(&encounter.rules).unwrap().contains("criticals:Brutal"));
}
