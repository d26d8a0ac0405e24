//! Entries whose results depend on what comes first.

use crate::support::{Game, game};

fn pair() -> Game {
    game(
        r#"add Ann hp=40 side=party ac=10 fort=0 con=12 level=2 speed=30
        add Bo hp=40 side=party melee="longbow with lung puncture arrows +9 (1d8/x3)""#,
    )
}

#[test]
fn a_lung_arrows_own_die_comes_before_the_con_damage() {
    pair().play(
        "attack Bo Ann @attack=20 @confirm=20 @damage=8,1 @save=20
        = Ann: hp 33, ability_damage con=1, wounds -",
    );
}

#[test]
fn kremm_stops_a_wound_that_is_marked_by_hand() {
    pair().play(
        "use kremm Ann\nwait 5
        wound Ann left-arm mild slashing @duration=2
        ~ stitching for 2 rounds",
    );
}

#[test]
fn heal_kills_a_spinevine_before_it_cures() {
    pair().play(
        "afflict Ann spinevine failed\nwait 5h30m anyway @damage=3
        = Ann: hp 37
        cast heal Ann cl=11
        = Ann: hp 40",
    );
}

#[test]
fn a_template_changes_the_scores_that_were_left_at_their_default() {
    pair().play(
        "set Ann type=humanoid\ntemplate Ann primal\n= Ann: abilities.int 8, abilities.cha 8",
    );
}

#[test]
fn a_change_to_vitality_makes_wound_points_at_once() {
    pair().play("damage Ann 45\nrules vitality\n= Ann: hp 0, wound_points 5, bleeding null");
}
