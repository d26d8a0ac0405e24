//! The book's weapons, ammunition, firearms and qualities.

use super::duel;
use super::feats::assert_critical;

/// A confirmed natural 20 that hits by too little to wound, and deals 4.
#[track_caller]
fn critical(weapon: &str, faces: &str, expected: &str) {
    duel(&format!(
        "weapon Ria \"{weapon} -1 (2)\"\nattack Ria Oaf with=2 @attack=20 @confirm=20 @location=1 {faces}\n{expected}"
    ));
}

#[test]
fn criticals_bring_what_the_weapon_says() {
    critical("angon", "", "= Oaf: conditions lodged-angon, will -2, attacks.0.bonus -2");
    critical("gae bolga", "", "= Oaf: conditions lodged-gae-bolga");
    critical("star-bite javelin", "", "= Oaf: conditions lodged-star-bite");
    critical("ogre maul", "@damage=7 @save=11", "= Oaf: hp 189, conditions prone");
    // The one needs a shield to lodge in, and the other a charge.
    critical("pilam", "", "= Oaf: hp 196, ac 15, conditions -");
    critical("great pole axe", "", "!~ bull rush\n= Oaf: hp 196");
    critical("corruptor mace", "@save=17 @damage=2,3", "= Oaf: ability_damage con=3|dex=2");
    critical("vorpal longsword", "", "= Oaf: state dead");
    critical("mace of breaking", "", "= Oaf: wounds.0.severity mild");
    critical("mace of precision", "", "~ 20+4\n= Oaf: wounds.0.severity mild");
    critical("pistol", "", "= Oaf: wounds.0.severity moderate");
    critical("musket", "", "= Oaf: wounds.0.severity moderate");
    critical("blunderbuss", "", "= Oaf: wounds.0.severity moderate");
}

#[test]
fn ammunition_changes_the_shot() {
    critical("axehead arrow", "", "~ takes 4 slashing");
    critical(
        "lung puncture arrow",
        "@damage=5 @save=8",
        "~ takes 1 piercing\n= Oaf: ability_damage con=5, conditions punctured-lung",
    );
    critical("scantling quill arrow", "", "= Oaf: hp 194, conditions lodged-quills, fort -1");
    critical("sling shuriken", "", "~ takes 6 slashing");
    critical("stunning stone", "@save=15", "= Oaf: hp 200, nonlethal 4, conditions stunned");
    critical("penetrating arrow", "", "~ the arrow goes on");
}

#[test]
fn qualities_and_ammunition_widen_the_threat() {
    for (attack, threat, times) in [
        ("keen scimitar +0 (1d6/18-20)", 15, 2),
        ("keen scimitar +0 (1d6/15-20)", 15, 2),
        ("breaking warhammer +0 (1d8/x3)", 19, 3),
        ("ironshod arrow +0 (1d10)", 19, 3),
        ("penetrating arrow +0 (1d8)", 18, 3),
    ] {
        assert_critical(&format!("set Ria melee=\"{attack}\""), threat, times);
    }
}

#[test]
fn some_weapons_mind_what_the_target_wears() {
    duel(
        r#"set Ria melee="stiletto +0 (1d4) or steel-phase longsword +0 (1d8) or two-handed mace +0 (1d10)"
        set Oaf armor=3
        attack Ria Oaf @attack=2
        ~ 2+0 = 2
        attack Ria Oaf with=2 @attack=2
        ~ vs AC 15
        set Oaf armor=5
        attack Ria Oaf @attack=2
        ~ 2+2 = 4
        attack Ria Oaf with=2 @attack=2
        ~ vs AC 10
        attack Ria Oaf with=3 @attack=20 @confirm=20 @location=1 @damage=1,1,10
        ~ takes 12 less hardness 10: hp 25 → 23"#,
    );
}

#[test]
fn a_wounding_weapons_bleeds_add_up() {
    duel(
        r#"set Ria melee="wounding dagger +0/+0/+0 (1)"
        attack Ria Oaf full @attack=16,16,16
        = Oaf: bleeding 3
        heal Oaf 1
        set Oaf immune=crit
        attack Ria Oaf @attack=16
        = Oaf: bleeding null"#,
    );
}

#[test]
fn a_firearm_backfires_one_natural_one_in_four() {
    duel(
        r#"set Ria melee=none ranged="pistol +0 (1d10/19-20/x3)"
        attack Ria Oaf @attack=1 @chance=26 @fumble-check=20
        = Ria: hp 60
        fumble Ria @chance=25 @damage=2,3 @duration=2 @fumble-check=20
        ~ blinded for 2 rounds
        = Ria: hp 55, conditions backfired|blinded
        clear Ria backfired
        rules pathfinder
        attack Ria Oaf @attack=1 @chance=1
        = Ria: hp 55"#,
    );
}

#[test]
fn a_honed_edge_wears_with_each_critical() {
    let hone = "use diamond-water-grinder Ria @contest=20";
    assert_critical(
        &format!("{hone}\nattack Ria Oaf @attack=17 @confirm=20\n~ honed, 1 left"),
        18,
        2,
    );
}
