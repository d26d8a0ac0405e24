//! Random fights, and the days after them, under every mix that is allowed. The harness checks
//! that each state is sound. Every run is seeded, and a failure prints its script.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use strum::VariantArray;
use woundbook::command::{Need, groups, offered, verb};
use woundbook::dice::Generator;
use woundbook::export::plain;
use woundbook::model::{
    AttackRoll, CalledShots, Criticals, Encounter, Fumbles, Health, Recovery, Ruleset, Sparring,
    Switch,
};
use woundbook::rules::Stop;
use woundbook::rules::combat::attack::called_shots;
use woundbook::rules::combat::grid::Grid;
use woundbook::rules::systems::presets::SYSTEMS;

use crate::support::Game;

pub const CAST: &str = r#"
    add Ria hp=36 ac=9 armor=2 con=14 level=4 bab=3 side=party features=riposte,healing,herbalism herbs=3 melee="vorpal longsword +9/+4 (1d8+6/17-20 plus 1d4 fire)"
    add Wren hp=18 ac=11 side=party ranged="longbow +7 (1d09+3/x3)"
    add Hulk hp=45 ac=8 con=12 thac0=12 body=draconic regeneration=2/fire melee="bite +8 (2d6+5), 2 claws +6 (1d6+2)"
    add Husk hp=20 ac=10 type=undead body=serpentine melee="club +5 (1d6+3)"
"#;
const GIANTS: &str = r#"
    set Ria,Hulk hp=1000000 con=1000000 level=1000000 bab=1000000 thac0=-1000000 armor=1000000 init=1000000
    set Wren ranged="longbow +1000000 (1000d0999/2-20/x10)"
    set Husk melee="vorpal club +1000000 (1d2+999998/2-20/x10)"
"#;

fn allowed() -> Vec<Ruleset> {
    let all = iproduct!(
        AttackRoll::VARIANTS,
        Health::VARIANTS,
        Criticals::VARIANTS,
        Fumbles::VARIANTS,
        CalledShots::VARIANTS,
        Recovery::VARIANTS
    );
    let mixes =
        all.map(|(&attack_roll, &health, &criticals, &fumbles, &called_shots, &recovery)| {
            Ruleset {
                attack_roll,
                health,
                criticals,
                fumbles,
                called_shots,
                recovery,
                ..Ruleset::default()
            }
        });
    mixes.filter(|rules| rules.objection().is_none()).collect()
}

pub struct Gm(pub Generator);

impl Gm {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.choose(&mut self.0).cloned()
    }

    fn with_options(&mut self, rules: &Ruleset) -> Ruleset {
        let [high_lethality, near_threat, last_gasp_saves] =
            [(); 3].map(|()| self.pick(Switch::VARIANTS).unwrap());
        let sparring = self.pick(&[&[Sparring::Off; 2], Sparring::VARIANTS].concat()).unwrap();
        Ruleset { high_lethality, near_threat, last_gasp_saves, sparring, ..rules.clone() }
    }

    pub fn line(&mut self, encounter: &Encounter) -> Option<String> {
        let (rules, pair) = (
            &encounter.rules,
            [(); 2].map(|()| self.pick(&encounter.creatures.iter().collect::<Vec<_>>())),
        );
        let [Some(actor), Some(target)] = pair else { return None };
        let (who, whom, n) = (actor.name(), target.name(), self.0.random_range(1..25));
        let grid = Grid::under(rules, target);
        let part = grid.columns.choose(&mut self.0)?.part;
        let band = grid.bands.choose(&mut self.0)?;
        let at = self.pick(&called_shots::targets(encounter, Some(actor.id), target.id));
        let at = at.map(|it| format!("at={}", it.name)).unwrap_or_default();
        let mut added = offered(encounter, &[actor]);
        added.retain(|it| matches!(it.offered, Some(Need::Rules(..) | Need::Either(..))));
        let added: Vec<_> = added.iter().map(|it| it.name).collect();
        let flag =
            self.pick(&verb("attack").ok()?.added_flags(encounter, &[actor])).unwrap_or_default();
        Some(match self.0.random_range(0..24) {
            0..4 => format!("attack {who} {whom} full"),
            4 => format!("attack {who} {whom} @attack={}", self.pick(&[1, 20])?),
            5 => format!("attack {who} {whom} {at} @defense=20"),
            6 => format!("attack {who} {whom} {at} {flag}"),
            7 => format!("hit {whom} total={n} damage={n} type=piercing by={who} {at}"),
            8 => format!("crit {whom} total=30 damage={n} type=slashing"),
            9 => format!("damage {whom} {n} at={part}"),
            10 => format!("wound {whom} {part} {} {}", band.name, self.pick(band.rows)?),
            11 => format!("feint {who} {whom}"),
            12..16 => format!("{} {who}", self.pick(&added)?),
            16 => format!("{} {whom} by={who}", self.pick(&["first-aid", "care", "tend"])?),
            17 => self.pick(&[format!("heal {whom} {n}"), format!("mend {whom} {part}")])?,
            18 => format!("ability {whom} con {}", n / 4),
            _ => "next".into(),
        })
    }
}

/// Plays a fight and its recovery, and returns the verbs that were accepted.
fn play(rules: &Ruleset, seed: u64, more: &str) -> BTreeSet<String> {
    let (mut game, mut gm) = (Game::seeded(seed), Gm(Generator::seed_from_u64(seed)));
    game.encounter.rules = gm.with_options(rules);
    game.play(CAST).play(more).play("start");
    let mut script = Vec::new();
    let mut run = |game: &mut Game, line: String| {
        let ran = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| game.run(&line, None)));
        assert!(
            matches!(ran, Ok(Ok(()) | Err(Stop::Refused(_)))),
            "seed {seed}, {:?}:\n{}\n{line}",
            game.encounter.rules,
            script.join("\n")
        );
        assert!(!game.log().contains('{'), "{}", game.log());
        script.extend(matches!(ran, Ok(Ok(()))).then_some(line));
    };
    for _ in 0..60 {
        gm.line(&game.encounter).into_iter().for_each(|line| run(&mut game, line));
    }
    let later = format!("rules {}", gm.pick(&SYSTEMS.keys().collect_vec()).unwrap());
    for line in ["end", "wait 7h anyway", "rest 2d anyway", &later, "rest fit anyway"] {
        run(&mut game, line.into());
    }
    assert!(game.order().iter().all(|name| plain::encounter(&game.encounter).contains(name)));
    script.iter().filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

#[test]
fn every_allowed_mix_plays_a_fight_and_its_recovery() {
    let accepted: BTreeSet<_> =
        allowed().iter().zip(0..).flat_map(|(rules, seed)| play(rules, seed, "")).collect();
    let own = groups().filter(|it| it.0 == "Other rule systems").flat_map(|it| it.1);
    let missed = own.map(|it| it.name).filter(|it| !accepted.contains(*it)).collect_vec();
    assert!(missed.is_empty(), "never accepted: {missed:?}");
}

#[test]
fn figures_at_the_limits_overflow_nothing() {
    for (rules, seed) in allowed().iter().step_by(7).zip(1_000..) {
        assert!(play(rules, seed, GIANTS).contains("next"));
    }
}
