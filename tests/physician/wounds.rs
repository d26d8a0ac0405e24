//! From a critical to a wound: its column, its location and what it does at once.

use woundbook::rules::combat::grid::Grid;

use super::ward;

#[test]
fn every_confirmed_critical_is_one_wound_of_the_blows_type() {
    ward(
        "crit Ann total=10 damage=5 type=bludgeoning @location=84 @duration=1,1,1
        = Ann: hp 95, speed 25, wounds.0.location left-leg, wounds.0.type crushing, wounds.1 absent
        crit Ann total=10 damage=5 type=fire @location=36
        = Ann: wounds.1.type burn
        crit Ann total=10 damage=5 type=piercing material=laser at=right-arm
        = Ann: wounds.2.type laser, wounds.2.location right-arm
        add Gunner hp=9 ranged=\"pistol +30 (1d8)\"
        attack Gunner Ann @attack=20 @confirm=9 @location=12
        = Ann: wounds.3.type firearm
        attack Gunner Ann @attack=20 @confirm=1
        = Ann: wounds.4 absent",
    );
}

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
fn one_d100_picks_one_band() {
    ward(
        "injure Ann slashing at=chest-organ @chance=11,4,100
        ~ It reaches the lung
        = Ann: abilities.con 6, max_hp 96
        injure Ann slashing at=chest-organ @chance=10,100 @save=17
        ~ check for death: 17-4 = 13 vs DC 15 (stand-in), failed
        = Ann: state dead",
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
fn a_lost_arm_holds_no_weapon_and_is_not_struck_again() {
    ward(
        "weapon Ann \"longsword +5 (1d8)\"
        add Rat hp=5
        injure Ann disintegrate at=upper-right-arm-bone
        = Ann: missing right-arm
        ! attack Ann Rat => right arm is useless
        injure Ann crushing @location=24,84
        ~ upper left leg
        ! injure Ann crushing at=right-arm => no location there
        mend Ann right-arm
        attack Ann Rat",
    );
}

#[test]
fn further_limbs_share_the_arms_rows() {
    ward(
        "add Imp hp=90 fly=50 parts=left-wing
        injure Imp crushing @location=14,60
        = Imp: wounds.0.location left-arm
        injure Imp crushing @location=14,61
        = Imp: wounds.1.location left-wing
        ~ no flight
        add Fiend hp=90 parts=left-wing,third-arm
        injure Fiend crushing @location=14,30
        injure Fiend crushing @location=14,70
        injure Fiend crushing @location=14,71
        = Fiend: wounds.0.location left-wing, wounds.1.location left-arm, wounds.2.location third-arm",
    );
}

#[test]
fn a_legless_creatures_limbs_are_at_its_middle() {
    ward(
        "add Naga hp=90 body=serpentine parts=left-arm,left-wing
        injure Naga crushing @location=70,65
        injure Naga crushing @location=70,64,60,3
        injure Naga crushing @location=70,64,61,1
        = Naga: wounds.0.site mid-body, wounds.1.site left hand, wounds.2.site left upper arm (left wing)",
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
