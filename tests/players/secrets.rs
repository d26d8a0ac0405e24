//! Seeded random fights, in which every secret is marked so that it can be searched for.

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use woundbook::dice::Generator;
use woundbook::export::sheets::{Edition, Format};
use woundbook::model::Event;
use woundbook::rules::systems::presets::SYSTEMS;

use super::sitting::Sitting;
use crate::lines::{CAST, Typist};

/// Every figure of a foe has four digits or more, and none of the party's has.
const MARKED: &str =
    "add Ida hp=400 ac=15 con=18 side=party notes=Qzx melee=\"mace +9 (1d8/15-20)\"
    add Jory hp=300 side=party melee=\"spear +4 (1d6)\"
    add Ogre count=3 hp=70000 ac=2000 fort=3000 ref=3000 will=3000 con=4000 init=5000 speed=6000 \
        dr=1000/Qzx fast-healing=1000 notes=Qzx melee=\"Qzx +8000 (1d6/15-20)\"
    add Shade hp=60000 con=4000 hidden melee=\"Qzx +8000 (1d4/15-20)\"
    buff all Qzx will=-1 for=2";

const MOVES: &str = "start|next|next|next|next|next|delay|ready|act ANY|end|init FOE 7000|\
    attack FOE FRIEND|attack FRIEND FOE|attack FOE FOE|attack FRIEND FOE @attack=20 @confirm=20|\
    attack FOE FRIEND at=head|crit FOE total=2012 damage=3000 type=slashing base=8|\
    damage FOE 9000 type=piercing|damage FOE 2000 nonlethal|heal FOE 5000|temp FOE 3000|\
    bleed FOE 2000|ability FOE con 1000|save ANY will 4000|set FOE ac=2001|roll 1d4+5000|\
    damage FRIEND 9 save=ref dc=4000|condition ANY stunned for=2|buff ANY Qzx for=1|\
    wound ANY left-arm moderate slashing|wound ANY right-leg serious slashing|first-aid FRIEND|\
    hide ANY|hide FOE|reveal ANY|reveal ANY|surprise ANY|flee FOE|rejoin FOE|kill FOE|wait 1h|\
    tend FRIEND by=Shade|afflict FRIEND Qzx dc=4000 every=1 times=2 con=1 failed|\
    afflict FRIEND Qzx-rot dc=4000 every=1d onset=3d damage=1 failed";

/// The live view, the Markdown, and the HTML without its style sheet.
fn shown(sitting: &Sitting) -> String {
    let html = sitting.export(Format::Html, Edition::Players);
    let body = html.split_once("<body>").unwrap().1;
    sitting.view() + &sitting.export(Format::Markdown, Edition::Players) + body
}

fn is_hidden(sitting: &Sitting, name: &str) -> bool {
    sitting.game.encounter.creatures.iter().any(|it| it.name() == name && it.status.hidden)
}

#[test]
fn no_marked_secret_is_shown_under_any_rules() {
    let (friends, foes) = (["Ida", "Jory"], ["Ogre1", "Ogre2", "Ogre3", "Shade"]);
    let (moves, all) = (MOVES.split('|').collect::<Vec<_>>(), [&friends[..], &foes].concat());
    for (seed, system) in (0..18).zip(SYSTEMS.keys().cycle()) {
        let mut sitting = Sitting::new(seed, &format!("{MARKED}\nrules {system}"));
        let mut generator = Generator::seed_from_u64(seed);
        for _ in 0..70 {
            let mut pick = |from: &[&'static str]| *from.choose(&mut generator).unwrap();
            let words = pick(&moves).split(' ').map(|word| match word {
                "FRIEND" => pick(&friends),
                "FOE" => pick(&foes),
                "ANY" => pick(&all),
                word => word,
            });
            let line = words.collect::<Vec<_>>().join(" ");
            sitting.attempt(&line);

            let (text, case) = (shown(&sitting), format!("seed {seed}, after `{line}`"));
            let figure = text.split(|c: char| !c.is_ascii_digit()).find(|it| it.len() > 3);
            assert_eq!(figure, None, "{case}:\n{}", sitting.view());
            assert!(!text.to_lowercase().contains("qzx"), "{case}:\n{}", sitting.view());
            for name in ["Ida", "Jory", "Shade"] {
                assert_eq!(text.contains(name), !is_hidden(&sitting, name), "{case}: {name}");
            }
            let ogres = (1..=3).filter(|n| !is_hidden(&sitting, &format!("Ogre {n}"))).count();
            assert!(!text.contains(&format!("Ogre {}", ogres + 1)), "{case}");
        }
        let gms = sitting.export(Format::Markdown, Edition::Gm);
        assert!(gms.contains("Qzx") && gms.contains("70000"), "the marks are there to be found");
    }
}

/// Whatever the GM types, what is shown does not depend on what is secret.
#[test]
fn changing_the_secrets_changes_nothing_that_is_shown() {
    for seed in 0..20 {
        let mut sitting = Sitting::new(seed, &format!("{CAST}\nadd Shade hp=30 hidden"));
        let mut typist = Typist::new(seed, 0.1);
        for _ in 0..8 {
            for _ in 0..12 {
                let line = typist.line(&sitting.game.encounter);
                sitting.attempt(&line);
            }
            assert_eq!(shown(&with_other_secrets(&sitting)), shown(&sitting), "seed {seed}");
        }
    }
}

fn with_other_secrets(sitting: &Sitting) -> Sitting {
    let mut other = Sitting { game: sitting.game.clone(), log: sitting.log.clone() };
    let encounter = &mut other.game.encounter;
    Arc::make_mut(&mut encounter.order).iter_mut().for_each(|place| place.initiative = 0);
    for id in encounter.ids() {
        let creature = &mut encounter[id];
        let (hidden, foe) = (creature.status.hidden, !creature.in_party());
        creature.status.tag = None;
        if hidden {
            (creature.status.hp, creature.status.dead) = (1, !creature.status.dead);
        }
        let sheet = creature.sheet_mut();
        (sheet.notes, sheet.text) = ("other".into(), "other".into());
        if hidden || foe {
            (sheet.ac, sheet.init, sheet.cr, sheet.bab) = (Some(3), Some(3), None, Some(3));
            sheet.saves.clear();
            sheet.attacks.clear();
            sheet.speeds.clear();
        }
    }
    // Whatever happened out of sight might as well not have.
    for step in &mut other.log {
        let unseen = |event: &Event| event.who.iter().any(|who| who.hidden);
        let is_gone = |id| encounter.creature(id).is_none();
        if step.iter().all(|it| unseen(it) && !it.who.iter().any(|who| is_gone(who.id))) {
            step.clear();
        }
    }
    other
}
