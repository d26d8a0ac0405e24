//! What the recovery screen forecasts is what a rest then does, under every system and after any
//! change of system. Every run is seeded, and a failure prints its script.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use woundbook::dice::Generator;
use woundbook::model::{CreatureId, Duration, Recovery};
use woundbook::rules::recovery::prognosis::Prognosis;
use woundbook::rules::recovery::{Activity, downtime};
use woundbook::rules::systems::presets::SYSTEMS;
use woundbook::text::recovery::{self, Forecast, Outlook};

use crate::support::Game;

/// In minutes.
const DAY: u64 = 24 * 60;
const NIGHT: u64 = 8 * 60;

/// Those that the rules in force refuse are passed over.
const MISHAPS: &[&str] = &[
    "damage Ann 3",
    "damage Ann 17",
    "damage Bo 9",
    "damage Ann 7 nonlethal",
    "damage Ann 9 at=left-leg",
    "damage Bo 11 at=right-arm",
    "wound Ann left-arm mild slashing",
    "wound Bo torso moderate bludgeoning",
    "injure Ann crushing",
    "injure Bo slashing",
    "injure Ann abrasion",
    "set Ann wound-points=7",
    "ability Bo str 3",
    "tend Ann by=Doc",
    "tend Bo by=Doc",
    "tend Bo bonus=40",
    "rest 5h",
    "rest 1d",
    "wait 7h",
    "care Ann by=Doc",
];

/// A party that has been through a few mishaps and perhaps a change of system, and can now rest.
fn party(system: &str, seed: u64) -> (Game, String) {
    let (mut dice, mut game) = (Generator::seed_from_u64(seed), Game::seeded(seed));
    let [level, con] = [dice.random_range(1..=6), dice.random_range(8..=18)];
    let proficiency = ["healing", "herbalism"].choose(&mut dice).unwrap();
    let mut lines = vec![
        format!("rules {system}"),
        format!("add Ann hp=60 level={level} con={con} fort=3 side=party"),
        "add Bo hp=36 level=3 con=12 str=14 fort=3 side=party".into(),
        format!("add Doc hp=9 level=1 heal=12 wis=15 features={proficiency} herbs=5 side=party"),
    ];
    lines.extend((0..6).map(|_| MISHAPS.choose(&mut dice).unwrap().to_string()));
    if dice.random_bool(0.4) {
        lines.push(format!("rules {}", SYSTEMS.keys().collect_vec().choose(&mut dice).unwrap()));
    }
    lines.extend(["Ann", "Bo"].map(|name| format!("first-aid {name} bonus=60 @check=10")));
    lines.retain(|line| game.run(line, None).is_ok());
    (game, lines.join("\n"))
}

fn forecasts(game: &Game, id: CreatureId, activity: Activity) -> Vec<Forecast> {
    recovery::patient(&game.encounter, &Prognosis::of(&game.encounter, id, activity)).lines
}

fn rested(game: &Game, minutes: u64, bed: &str) -> Game {
    let mut game = game.clone();
    if minutes > 0 {
        game.play(&format!("rest {minutes}m {bed} anyway"));
    }
    game
}

/// A line without its figures, which change as it heals.
fn kind(line: &Forecast) -> String {
    let what = line.what.replace("disabled, at", "hurt, hp").replace("Points", "Point");
    what.chars().filter(char::is_ascii_alphabetic).collect()
}

fn each_party(test: impl Fn(&Game, &str, Activity, &str)) {
    for (system, seed) in SYSTEMS.keys().cartesian_product(0..24) {
        let (game, script) = party(system, seed);
        let is_safe = |it: Prognosis| downtime::peril(&it.figures).is_none();
        if Prognosis::party(&game.encounter, Activity::Resting).all(is_safe) {
            let (activity, bed) =
                if seed % 3 == 0 { (Activity::BedRest, "bed") } else { (Activity::Resting, "") };
            test(&game, &format!("seed {seed}, {bed}\n{script}"), activity, bed);
        }
    }
}

#[test]
fn each_ailment_ends_on_its_date_and_not_before() {
    let checked = std::cell::Cell::new(0);
    each_party(|game, script, activity, bed| {
        for id in game.encounter.ids().into_iter().filter(|&id| !game.encounter[id].status.dead) {
            let lines = forecasts(game, id, activity);
            for line in &lines {
                let Outlook::On(date) = line.ends else { continue };
                let alike = || lines.iter().filter(|it| kind(it) == kind(line));
                if alike().any(|it| matches!(it.ends, Outlook::About(_))) {
                    continue;
                }
                let minutes = (date - game.encounter.clock).covering(Duration::MINUTE);
                // A rest that is cut off eight hours into a day has had that day's night.
                let is_timed = matches!(line.remedy, Some("cast" | "operate" | "medkit"));
                let is_hourly = game.encounter.rules.recovery == Recovery::Vitality
                    && !line.what.ends_with("damage");
                let is_daily = !is_timed && !is_hourly;
                let short = minutes.saturating_sub(1 + if is_daily { DAY - NIGHT } else { 0 });
                for game in [short, minutes].map(|it| rested(game, it, bed)) {
                    let (at, later) = (game.encounter.clock, forecasts(&game, id, activity));
                    let left = later.iter().filter(|it| kind(it) == kind(line)).count();
                    let due = alike().filter(|it| it.ends.clock().is_none_or(|ends| ends > at));
                    assert_eq!(left, due.count(), "{line:?} at {at}\n{script}");
                }
                checked.set(checked.get() + 1);
            }
        }
    });
    assert!(checked.get() > 150, "only {} dates were checked", checked.get());
}

#[test]
fn resting_until_fit_ends_on_the_last_date() {
    each_party(|game, script, activity, bed| {
        let patients = Prognosis::party(&game.encounter, activity);
        let lines = patients.flat_map(|it| recovery::patient(&game.encounter, &it).lines);
        let ends = lines.map(|it| it.ends).filter(|&it| it != Outlook::Never).collect_vec();
        if !ends.is_empty() && ends.iter().all(|it| matches!(it, Outlook::On(_))) {
            let mut game = game.clone();
            game.play(&format!("rest fit {bed} anyway"));
            assert_eq!(
                Some(game.encounter.clock),
                ends.iter().filter_map(|it| it.clock()).max(),
                "{script}"
            );
        }
    });
}

#[test]
fn days_heal_alike_whole_or_one_by_one() {
    each_party(|game, script, activity, bed| {
        let sure = |game: &Game| {
            let lines =
                game.encounter.ids().into_iter().flat_map(|id| forecasts(game, id, activity));
            let lines = lines.map(|it| (it.what, it.ends)).collect_vec();
            lines.iter().all(|it| !matches!(it.1, Outlook::About(_))).then_some(lines)
        };
        if sure(game).is_some() {
            let (mut whole, mut pieces) = (game.clone(), game.clone());
            whole.play(&format!("rest 3d {bed} anyway"));
            pieces.play(&format!("rest 1d {bed} anyway\n").repeat(3));
            assert_eq!(sure(&whole), sure(&pieces), "{script}");
        }
    });
}
