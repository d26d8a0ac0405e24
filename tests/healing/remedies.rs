use woundbook::model::Movement;
use woundbook::rules::engine::catalog::AFFLICTIONS;
use woundbook::rules::figures::Figures;
use woundbook::text::{reference, summary};

use super::ward;
use crate::support::game;

#[test]
fn every_affliction_does_harm_and_has_an_article() {
    for name in AFFLICTIONS.keys() {
        let mut game =
            ward(&format!("afflict Mira {name} dc=99 failed @duration=1,1\nwait 2w @save=2,2,2"));
        assert!(
            game.of("Mira")["hp"] != 80
                || game.of("Mira")["ability_damage"] != serde_json::json!({}),
            "{name}"
        );
        assert!(reference::articles().iter().any(|it| it.name == **name));
        game.play("wait 1y anyway");
    }
}

#[test]
fn doses_are_counted_down_once_they_are_counted() {
    ward(
        "use barley Mira by=Osk\nsupply Osk barley 2
        use barley party by=Osk\n= Osk: supplies barley=0\n! use barley Mira by=Osk => no barley left",
    );
}

#[test]
fn ferrieleaf_takes_back_twice_what_it_gave() {
    ward(
        "damage Mira 20\nuse ferrieleaf-poultice Mira @healing=4 @duration=1,2\n= Mira: hp 64
        wait 2\n= Mira: hp 64\nwait 1\n= Mira: hp 56",
    );
}

#[test]
fn slow_remedies_work_on_the_clock() {
    ward(
        "damage Mira 40\nuse wake-up-oil Mira\nwait 1h\n= Mira: hp 50
        use dreamweed Mira @save=1\n= Mira: state unconscious\nwait 8h\n= Mira: hp 52, state ok
        use bitterleaf-tea Mira @duration=1\nwait 1\n= Mira: abilities.str 18\nwait 6\n= Mira: conditions fatigued",
    );
}

#[test]
fn what_only_keeps_count_is_in_no_list_and_no_log() {
    let mut game = ward(
        "use ferrieleaf-tea Mira @duration=1\n!~ had-\n= Mira: conditions alert
        wait 1h\n= Mira: conditions -",
    );
    let mira = game.encounter.creatures.iter().find(|it| it.name() == "Mira").unwrap();
    let figures = Figures::of(mira, &game.encounter.rules);
    assert_eq!(summary::badges(&game.encounter, &figures), [""; 0]);
    assert!(summary::status_lines(&game.encounter, &figures).is_empty());
    game.play("use ferrieleaf-tea Mira\n= Mira: ability_damage con=1\nwait 1w\n!~ had-");
}

#[test]
fn a_wooden_leg_slows_swimming_by_where_it_begins() {
    for (leg, feet) in [("peg-leg", 20), ("wooden-leg", 10)] {
        let game = ward(&format!(
            "set Mira swim=40\nwound Mira left-leg serious slashing @shock=20
            cast cure-serious-wounds Mira cl=5\nprosthetic Mira left-leg {leg}"
        ));
        let mira = game.encounter.creatures.iter().find(|it| it.name() == "Mira").unwrap();
        let swim = Figures::of(mira, &game.encounter.rules).speed(Movement::Swim);
        assert_eq!(swim.map(|it| it.value()), Some(feet), "{leg}");
    }
}

#[test]
fn a_biomagnet_halves_a_wounds_time_and_silversheen_spares_its_scar() {
    ward(
        "wound Mira torso moderate bludgeoning damage=70\nuse copper-biomagnet Mira\n= Mira: wounds.0.days_left 21
        ! use copper-biomagnet Mira => no wound\nuse silversheen Mira by=Osk @check=20\nwait 3w @scar=19\n= Mira: wounds -, scars 0",
    );
}

#[test]
fn a_daily_limit_counts_every_dose() {
    game(
        "add Ann hp=9
        add Bo hp=9
        add Doc hp=9
        use healing-tonic Ann,Bo
        uses Bo healing-tonic 0
        ! use healing-tonic Bo => Bo has no use
        uses Bo healing-tonic 1
        use healing-tonic Bo
        use healing-tonic Ann,Bo by=Doc
        ! use healing-tonic Ann,Bo by=Doc => Doc has no use
        use frightening-roar Ann,Bo by=Doc",
    );
}
