//! The odds that a menu works out as it opens.

use divan::Bencher;
use tempfile::TempDir;
use woundbook::command::Line;
use woundbook::model::{CreatureId, Maneuver};
use woundbook::rules::combat::attack::offers::offers;
use woundbook::rules::combat::odds;

use super::{open, played};

const DRAGON: CreatureId = CreatureId(1);
const FOE: CreatureId = CreatureId(2);

/// A dragon with six attacks and riders on them all, and a foe with defences against them.
const LAIR: &str = r#"add Young Red Dragon cl=9 spell-dc=14
    set Young melee="bite +25 (2d8+15/19-20 plus 2d6 fire, grab and poison), 2 claws +25 (2d6+10 plus 1d6 bleed and trip), 2 wings +23 (1d8+5 plus 1d4 Con), tail slap +23 (2d6+15 plus energy drain)"
    set Young features=power-attack,vital-strike,staggering-critical
    add Ogre hp=300 ac=30 dr=5/- resist=fire:5 sr=15
    buff Young bulls-strength
    start"#;

#[divan::bench(args = ["pathfinder", "torn-asunder"], sample_count = 20)]
fn full_attack_of_six_rolls(bencher: Bencher, system: &str) {
    let folder = TempDir::new().unwrap();
    let session = open(&played(folder.path(), &format!("rules {system}\n{LAIR}")));
    let line = Line::parse("attack Young Ogre full power-attack", false).unwrap();
    bencher.bench_local(|| assert_eq!(session.odds(&line, None, || true).unwrap().rolls, 6));
}

#[divan::bench(sample_count = 20)]
fn sixty_rows(bencher: Bencher) {
    let folder = TempDir::new().unwrap();
    let session = open(&played(folder.path(), LAIR));
    let (encounter, spells) =
        (session.encounter(), ["fireball", "hold-person", "magic-missile"].map(Into::into));
    let dragon = &encounter[DRAGON];
    bencher.bench_local(|| {
        for _ in 0..10 {
            divan::black_box((
                offers(dragon, &encounter.rules, &dragon.sheet.attacks[0]),
                odds::maneuver(encounter, DRAGON, FOE, Maneuver::Trip).unwrap(),
                odds::outlook_of_special(encounter, DRAGON, "breath-weapon", FOE).unwrap(),
                spells
                    .each_ref()
                    .map(|it| odds::outlook_of_spell(encounter, DRAGON, it, FOE).unwrap()),
            ));
        }
    });
}
