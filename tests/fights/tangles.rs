//! Whatever is done to creatures that hold each other, both ends of every hold agree.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use woundbook::app::{Session, Voice};
use woundbook::dice::Generator;
use woundbook::model::{Creature, Encounter, Grip, Hold};
use woundbook::rules::figures::Figures;
use woundbook::store::Home;

const CAST: &str = r#"rules pathfinder
    add Ann hp=300 cmb=9 cmd=16 features=greater-grapple,smother melee="dagger +20 (1d4+9)"
    add Bo hp=300 cmb=9 cmd=16 features=strangle melee="bite +20 (1d4 plus attach)"
    add Toad hp=300 size=large cmb=20 cmd=16 features=fast-swallow melee="bite +20 (1d4 plus grab)"
    add Cube hp=300 size=large cmb=9 cmd=16 features=split melee="slam +20 (1d4 plus grab)"
    special Toad swallow-whole damage=1d4
    special Cube engulf dc=18 damage=1d4:acid
    special Toad,Cube whirlwind dc=18 damage=1d4
    start"#;

/// `#` and `%` are any two of the cast.
const LINES: &str = "maneuver # % grapple|maneuver # % grapple|attack # %|attack # % one-limb|\
    attack Toad % fast-swallow|use engulf % by=Cube|use whirlwind % by=#|maintain #|maintain # pin|\
    maintain # swallow|escape #|escape # reverse|release #|next|next|next|condition # stunned for=1|\
    clear # grappled|clear # whirling|damage # 20 type=slashing|kill #|remove #|undo|undo|undo|redo|\
    retract 2|retract 3|end|start|wait 3";

/// Each hold as its holder, the one who is held, and the grip: from one end, and from the other.
fn ends(encounter: &Encounter) -> [Vec<(u32, u32, Grip)>; 2] {
    let from = |list: fn(&Creature) -> &[Hold], is_holder: bool| {
        let all = encounter.creatures.iter().flat_map(|own| {
            list(own).iter().map(move |it| match is_holder {
                true => (own.id.0, it.other.0, it.grip),
                false => (it.other.0, own.id.0, it.grip),
            })
        });
        all.sorted().collect()
    };
    [from(|it| &it.status.holding, true), from(|it| &it.status.held_by, false)]
}

#[test]
fn both_ends_of_every_hold_agree_after_any_commands() {
    let (lines, mut grips) = (LINES.split('|').collect_vec(), Vec::new());
    for seed in 0..40 {
        let folder = tempfile::tempdir().unwrap();
        let (file, home) = (folder.path().join("holds.ron"), Home::under(folder.path()));
        let mut session = Session::open(&file, home, Some(seed), || {}).unwrap();
        session.run(&CAST.lines().join(" && "), Voice::default()).unwrap();
        let (generator, mut script) = (&mut Generator::seed_from_u64(seed), Vec::new());
        for _ in 0..100 {
            if session.encounter().creatures.is_empty() {
                session.run("redo", Voice::default()).ok();
            }
            let [one, other] =
                [(); 2].map(|()| *["Ann", "Bo", "Toad", "Cube"].choose(generator).unwrap());
            let line = lines.choose(generator).unwrap().replace('#', one).replace('%', other);
            let line = script.push_mut(line);
            session.run(line, Voice::default()).ok();

            let encounter = session.encounter();
            let [near, far] = ends(encounter);
            let story = || format!("seed {seed}:\n{}", script.join("\n"));
            assert_eq!(near, far, "{}", story());
            assert!(near.iter().map(|it| (it.0, it.1)).all_unique(), "{}", story());
            for own in encounter.creatures.iter() {
                let (status, figures) = (&own.status, Figures::of(own, &encounter.rules));
                let is_free = status.holding.is_empty() && status.held_by.is_empty();
                let is_able =
                    figures.can_act() || status.holding.iter().all(|it| it.grip.is_inside());
                assert!(is_able && (is_free || !status.dead), "{}: {}", own.name(), story());
            }
            grips.extend(near.iter().map(|it| it.2));
        }
    }
    assert_eq!(grips.iter().sorted().dedup().count(), 7, "every kind of grip is met");
}
