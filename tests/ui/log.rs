//! What the log folds and what it never does, the summary of a fight, and the turns of the fallen.

use insta::assert_snapshot;

use super::gm::{Gm, SKIRMISH};

#[test]
fn a_critical_amid_a_full_attack_shows_its_wound_at_80_by_24() {
    let mut gm = Gm::after(SKIRMISH);
    gm.commands("set Mira hp=400 current=400\nadd \"Young Red Dragon\"");
    gm.commands("attack Young Mira full @attack=10,10,10,10,2,20 @confirm=19 @location=1");
    gm.sees("Young Red Dragon attacks Mira: bite").sees("misses, tail slap critical");
    gm.sees("serious wound").sees("Mira is unconscious").sees("l every roll");
    gm.keys("l").sees("(wings): 10+12 = 22");
}

#[test]
fn an_areas_results_are_one_table() {
    let mut gm = Gm::after(SKIRMISH);
    gm.commands("set Idol resist=\"fire 10\"");
    gm.commands("damage Troll-kin,Cultist,Idol 30 type=fire save=ref dc=15 @save=19,2,3");
    assert_snapshot!("area", gm.screen());
    gm.keys("l").sees("Cultist's Reflex save");
}

#[test]
fn of_too_many_outcomes_the_gravest_are_shown_and_the_rest_counted() {
    let mut gm = Gm::after("add Ox hp=50 con=10 count=40\nadd Mouse hp=1 con=2");
    gm.keys("@d9⏎").sees("Damage on 41").sees("dead").sees("30 more from this step: l");
}

#[test]
fn a_fight_ends_with_a_summary() {
    let mut gm = Gm::after(&format!("{SKIRMISH}add Goblin count=2"));
    let reaver = "Reaver CR 2\nXP 600\nAC 15\nhp 9\nCombat Gear acid; Other Gearhide armor, 12 gp";
    gm.paste(reaver).keys("⏎").rolls();
    gm.commands(
        "damage Mira 15
        cast cure-light-wounds Mira by=Tobin cl=1 @healing=2
        cast cure-light-wounds Mira by=Tobin cl=1 @healing=3
        damage \"Goblin 1\",\"Goblin 2\",Reaver 60",
    );
    assert_snapshot!("summary", gm.keys("z").screen());
}

const FALLEN: &str = "damage Troll-kin 62\nstabilize Troll-kin\n";

#[test]
fn n_passes_a_foe_who_is_down_and_stable_and_one_undo_takes_it_back() {
    let mut gm = Gm::after(&format!("{SKIRMISH}{FALLEN}condition Troll-kin deafened for=1"));
    let before = gm.encounter().clone();
    assert_eq!(gm.keys("n").sees("Troll-kin's turn").state()["active"], "Tobin");
    assert_eq!(gm.keys("u").encounter(), &before);
    assert_eq!(gm.commands("next").state()["active"], "Troll-kin");
}

#[test]
fn it_heals_on_the_way_and_stops_when_it_wakes() {
    let mut gm = Gm::after(&format!("{SKIRMISH}damage Troll-kin 67\nstabilize Troll-kin"));
    gm.commands("set Troll-kin fast-healing=5");
    assert_eq!(gm.keys("n").state()["active"], "Tobin");
    assert_eq!(gm.creature("Troll-kin")["hp"], -2);
    assert_eq!(gm.keys("nnnn").sees("Troll-kin is up again").state()["active"], "Troll-kin");
}

#[test]
fn it_stops_at_the_dying_and_at_a_fallen_hero() {
    let mut gm = Gm::after(&format!("{SKIRMISH}damage Troll-kin 62\nbleed Troll-kin 1"));
    assert_eq!(gm.keys("n").state()["active"], "Troll-kin");
    gm.commands("damage Tobin 32\nstabilize Tobin");
    assert_eq!(gm.keys("n").state()["active"], "Tobin");
}

#[test]
fn it_stops_at_a_fallen_foe_about_whom_something_is_asked() {
    let mut gm =
        Gm::after(&format!("{SKIRMISH}add Slug hp=9\ninit Slug 18\ndamage Slug 10 nonlethal"));
    assert_eq!(gm.keys("n").state()["active"], "Troll-kin");
    gm.keys("u").commands("next\nafflict Slug spider-venom failed").keys("nnnnn");
    assert_eq!(gm.keys("n").sees("Fortitude bonus").rolls().state()["active"], "Slug");
}

#[test]
fn with_nobody_up_it_passes_one_turn() {
    let mut gm = Gm::after("add Ox hp=9 count=2\nstart\ndamage all 10\nstabilize all");
    assert_eq!(gm.keys("n").state()["round"], 1);
}

#[test]
fn retracting_the_blow_that_felled_it_leaves_the_turn_where_it_is() {
    let mut gm = Gm::after(&format!("{SKIRMISH}damage Troll-kin 61 nonlethal"));
    gm.keys("n").commands("retract 2");
    assert_eq!(gm.state()["active"], "Tobin");
    assert_eq!(gm.creature("Troll-kin")["nonlethal"], 0);
}

#[test]
fn a_summary_has_only_this_fights_gear_and_counts_no_buff_as_a_hurt() {
    let first = "add Ann hp=30 side=party\nadd Goblin\nstart\ndamage Goblin 50\nend";
    let second = "add Orc\nbuff Ann bless\nstart\ndamage Orc 50\ndamage Ann 3";
    let mut gm = Gm::after(&format!("{first}\n{second}"));
    let screen = gm.keys("z").sees("Gear  Orc: ").sees("z clear foes").screen();
    assert!(!screen.contains("Goblin: ") && screen.contains("Hurt  Ann 27/30  "), "{screen}");
}

#[test]
fn what_a_foe_has_used_is_not_among_its_gear() {
    let mut gm = Gm::after("add Ann hp=30 side=party ac=10 fort=0 class=other\ninit Ann 1");
    gm.paste("Mage CR 1\nAC 12\nhp 9\nCombat Gear potions of fly (2), scroll of shield (CL 2nd, old), thunderstone; Other Gear club").keys("⏎");
    gm.commands(
        "start\nuse potion by=Mage\nuse scroll by=Mage\nuse thunderstone Ann by=Mage\nkill Mage",
    );
    gm.sees("Due: the end of the fight").keys("z").sees("Mage: potion of fly (1 left), club");
}
