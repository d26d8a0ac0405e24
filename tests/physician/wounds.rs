//! From a critical to a wound: its column, its location and what it does at once.

use woundbook::rules::combat::grid::Grid;

use super::ward;

#[test]
fn other_rules_deal_no_such_wound_and_lose_none() {
    ward(
        "injure Ann crushing at=upper-left-leg-bone
        rules pathfinder
        crit Ann total=30 damage=5 type=slashing
        = Ann: speed 25, wounds.1 absent
        crit Ann total=30 damage=5 type=fire",
    );
}

#[test]
fn the_gm_may_allow_a_save() {
    ward(
        "injure Ann crushing dc=15 @save=15\n= Ann: wounds -\ninjure Ann crushing dc=15 @save=14 @location=84\n= Ann: speed 25",
    );
}

#[test]
fn the_lifeless_neither_bleed_nor_die_of_a_wound() {
    ward(
        "add Ghoul hp=20 type=undead
        injure Ghoul slashing at=chest-organ @chance=1,100
        ~ immune to bleed
        injure Ghoul disintegrate at=neck @chance=1
        = Ghoul: state ok",
    );
}

#[test]
fn every_box_of_the_grid_can_be_marked_and_cleared() {
    let game = ward("");
    for (index, band) in
        Grid::under(&game.encounter.rules, game.encounter.creatures.iter().next().unwrap())
            .bands
            .iter()
            .enumerate()
    {
        for (row, name) in band.rows.iter().enumerate() {
            let mut game = game.clone();
            game.play(&format!("wound Ann left-arm {} {name} @location=1 @chance=1", band.name));
            let grid =
                Grid::under(&game.encounter.rules, game.encounter.creatures.iter().next().unwrap());
            let marks: Vec<_> =
                grid.columns.iter().filter_map(|it| Some((&**it.part, it.mark?))).collect();
            assert_eq!(marks, [("left-arm", (index, row))]);
            game.play("mend Ann left-arm\n= Ann: wounds -");
        }
    }
}
