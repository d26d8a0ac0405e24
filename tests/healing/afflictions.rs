use super::ward;
use crate::support::game;

#[test]
fn a_rats_bite_sets_in_festers_and_ends_with_two_saves_in_a_row() {
    ward(
        r#"add Dire Rat
        attack "Dire Rat" Mira @attack=15 @damage=1 @save=10 @duration=2
        ~ DC 11, failed
        rest 1d
        = Mira: afflictions filth-fever, ability_damage -
        rest 3d @save=2,19,2 @damage=1,1,2,1
        = Mira: ability_damage con=2|dex=3
        rest 2d @save=19,19
        = Mira: afflictions -, ability_damage con=2|dex=3
        rest fit
        = Mira: ability_damage -, hp 80"#,
    );
}

#[test]
fn a_poison_strikes_each_round_and_a_second_dose_makes_it_worse() {
    ward(
        "init Mira 20\ninit Osk 10\nstart\nafflict Mira spider-venom @save=2 @damage=2\n= Mira: ability_damage str=2
        afflict Mira spider-venom failed\n~ DC 16\nnext\n!~ save\nnext @save=15 @damage=1\n= Mira: ability_damage str=3
        end\nwait 1m @save=2,2,2,2,2 @damage=1,1,1,1,1\n= Mira: ability_damage str=7, afflictions -",
    );
}

#[test]
fn the_gm_makes_an_affliction_in_one_command() {
    ward(
        "! afflict Mira ague dc=15 every=1h wis=1 => needs a limit\n! afflict Mira ague wis=1 => every=
        afflict Mira ague dc=15 onset=1d4h every=1d wis=1 condition=sickened for=2h cure=1 failed @duration=3
        wait 3h @save=2\n= Mira: ability_damage wis=1, conditions sickened
        treat Mira ague by=Osk @check=5\nwait 1d @save=11\n= Mira: afflictions -, conditions -",
    );
}

#[test]
fn immunity_herbs_spells_and_the_gm_keep_afflictions_off() {
    ward(
        "add Husk hp=9 type=undead\nafflict Husk filth-fever\n~ immune to disease
        use jagamm Mira\nafflict Mira spider-venom @save=10\n= Mira: afflictions -
        afflict Mira mummy-rot failed\ncast remove-disease Mira cl=5 @contest=10\n= Mira: afflictions mummy-rot
        cast remove-disease Mira cl=5 @contest=11\n= Mira: afflictions -
        afflict Mira ghoul-fever failed\nclear Mira ghoul-fever\n= Mira: afflictions -",
    );
}

#[test]
fn a_century_of_illness_tells_only_its_last_month() {
    let game = ward("afflict Mira ague dc=11 every=1d condition=sickened for=1h failed\nrest 100y");
    assert!(game.events.len() <= 34, "{}", game.log());
}

#[test]
fn an_affliction_renews_its_condition() {
    let game = ward(
        "afflict Mira dread dc=99 every=1d condition=shaken for=1y failed\nwait 30d\n= Mira: conditions shaken",
    );
    assert_eq!(game.encounter.creatures.iter().next().unwrap().status.ongoing.len(), 1);
}

#[test]
fn resting_until_fit_stops_when_somebody_goes_down() {
    ward(
        "afflict Mira wasting dc=99 every=1d str=5 cure=9 failed\nrest fit @save=2,2\n~ 2 days of rest\n= Mira: state unconscious",
    );
}

#[test]
fn an_affliction_named_like_a_part_leaves_its_wound_alone() {
    game(
        "add Ann hp=90 con=18
        wound Ann head moderate bludgeoning @shock=1
        afflict Ann head dc=100 every=1d condition=sickened failed
        = Ann: conditions shock|sickened
        mend Ann head
        = Ann: conditions sickened",
    );
}

#[test]
fn an_afflictions_options_are_honoured_or_refused() {
    game(
        "rules old-school
        add Ann hp=9
        afflict Ann pox dc=100 every=1d condition=sickened for=3 failed
        ~ sickened for 3 minutes
        ! afflict Ann flu dc=9 every=1 con=1 times=100000 => from 1 to 1000, not 100000
        ! afflict Ann flu dc=9 every=1d con=1 for=3 => give condition=",
    );
}

const WASTING: &str = "
    damage Mira 78
    damage Osk 39
    afflict Osk rot dc=30 every=1d str=1 @save=2
    afflict Mira wasting dc=30 every=20h times=9 con=2 @save=2
    heal Mira 4";

#[test]
fn time_stops_for_everybody_when_a_disease_leaves_somebody_dying() {
    for command in ["rest 5d", "wait 5d", "rest fit"] {
        ward(WASTING).play(&format!(
            "{command} @save=2,2,2,2
            ~ Time stops here: Mira needs first aid
            = clock 72000
            = Mira: state dying, ability_damage con=4
            = Osk: ability_damage str=1"
        ));
    }
}

#[test]
fn a_wait_that_goes_on_anyway_shows_the_check_to_stabilise() {
    ward(WASTING).play(
        "wait 1230m anyway @save=2 @stabilize=2,20
        ~ stabilise: 2
        ~ stabilise: 20
        !~ Time stops
        = clock 73800
        = Mira: state stable",
    );
}
