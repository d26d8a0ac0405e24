//! What a spell or a draught leaves behind it.

use crate::support::game;

const THREE: &str = "rules pathfinder
    add Ann hp=90 level=2 side=party ac=10 fort=0 ref=0 will=0 cmd=10 con=10 int=10
    add Bo hp=90 level=2 side=party ac=10 fort=0 ref=0 will=0 cmd=10
    add Foe hp=90 level=9 ac=10 fort=0 ref=0 will=0 bab=0 dex=10";

#[test]
fn color_spray_says_each_stage_once() {
    let mut game = game(THREE);
    game.play("cast color-spray Ann by=Foe cl=1 dc=15 @save=2");
    assert_eq!(game.log().matches("unconscious").count(), 1, "{}", game.log());
    game.play("wait 2m\n= Ann: conditions -");
}

#[test]
fn nobody_lies_laughing_through_the_night() {
    game(THREE).play(
        "cast hideous-laughter Ann by=Foe cl=5 dc=30 @save=2,2\nrest 8h\n= Ann: conditions -",
    );
}

#[test]
fn disintegration_leaves_dust_only_of_the_slain() {
    game(THREE).play(
        "cast disintegrate Ann by=Foe cl=11 dc=5 @attack=15 @save=19\n!~ dust\nset Ann hp=3
        cast disintegrate Ann by=Foe cl=11 dc=30 @attack=15 @save=2\n~ dust",
    );
}

#[test]
fn a_draught_helps_one_kind_of_save_for_an_hour() {
    game(THREE).play(
        "use antitoxin Ann\nuse antiplague Bo
        save Ann fort 15 tags=poison @save=10\n~ 15 vs
        save Ann fort 15 tags=disease @save=10\n~ 10 vs
        save Bo fort 15 tags=disease @save=10\n~ 15 vs
        wait 1h\nsave Ann fort 15 tags=poison @save=10\n~ 10 vs",
    );
}

#[test]
fn a_lingering_spell_remembers_whom_it_fell_on() {
    let mut game = game(THREE);
    let whom = |game: &crate::support::Game| {
        let foe = game.encounter.creatures.iter().find(|it| it.name() == "Foe").unwrap().id;
        let all = woundbook::rules::combat::powers::likely_targets(
            &game.encounter,
            foe,
            &"black-tentacles".into(),
        );
        all.into_iter().map(|id| game.encounter[id].name().to_owned()).collect::<Vec<_>>()
    };
    game.play("cast black-tentacles Ann by=Foe cl=7 @maneuver=1");
    assert_eq!(whom(&game), ["Ann"]);
    game.play("use black-tentacles Bo by=Foe @maneuver=15");
    assert_eq!(whom(&game), ["Bo"]);
    game.play("use black-tentacles Ann by=Foe @maneuver=1");
    assert_eq!(whom(&game), ["Ann", "Bo"]);
}

#[test]
fn a_stunned_caster_steers_no_sphere() {
    let is_due = |game: &crate::support::Game| {
        let foe = game.encounter.creatures.iter().find(|it| it.name() == "Foe").unwrap();
        let all = woundbook::rules::combat::repertoire::due(&game.encounter, foe.id);
        all.iter().any(|it| {
            it.by == foe.id
                && it.deed
                    == woundbook::rules::combat::repertoire::Deed::Ongoing("flaming-sphere".into())
        })
    };
    let mut game = game(THREE);
    game.play("init Foe 20\ninit Ann 9\ninit Bo 8\nstart\ncast flaming-sphere Ann by=Foe cl=5\nnext\nnext\nnext");
    assert!(is_due(&game));
    assert!(!is_due(game.play("condition Foe stunned")));
}
