//! What the list, the creature's pane and the stat block give their room to.

use super::gm::{Gm, SKIRMISH};

const WARDEN: &str = include_str!("../import/samples/fen-warden.txt");

#[track_caller]
fn lacks(gm: &mut Gm, text: &str) {
    let screen = gm.screen();
    assert!(!screen.contains(text), "`{text}` is on the screen:\n{screen}");
}

/// The row of the screen that first has this text.
#[track_caller]
fn row_of(gm: &mut Gm, text: &str) -> usize {
    gm.sees(text).screen().lines().position(|line| line.contains(text)).unwrap()
}

#[test]
fn a_monsters_turn_shows_what_is_due_and_its_odds_follow_the_frame() {
    let mut gm = Gm::at_the_mire("mire");
    gm.sees("No wounds").sees("6d6 acid, Ref 19, 30-ft. cone").sees("Full attack  bite +40");
    lacks(&mut gm, "% fail");
    gm.settles().sees("% fail · ready");
    gm.keys("1@abr⏎").rolls().keys("⎋").sees("back in");
}

#[test]
fn spells_show_how_many_are_left_and_passive_specials_are_named() {
    let mut gm = Gm::at_the_mire("mire");
    gm.size = (160, 50);
    gm.sees("hold person x2, resist energy x2").sees("Also  constrict");
    gm.commands("cast hold-person Mira by=mire").keys("⎋").sees("hold person, resist energy x2");
}

#[test]
fn a_wound_opens_the_grid_with_whole_words() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("3").sees("No wounds");
    gm.commands("wound Troll-kin right-leg moderate slashing");
    gm.sees("Mild  Moderate  Serious").sees("Right leg  ·     slashing");
    gm.keys("g").sees("Right Left Right Left");
}

#[test]
fn the_list_has_every_condition_with_its_time_and_keeps_the_bar() {
    let mut gm = Gm::after(SKIRMISH);
    gm.commands("buff Cultist blessing-of-the-nine-sleeping-kings attack=1 for=10m");
    gm.commands("condition Cultist shaken for=3\ncondition Cultist deafened for=2");
    gm.keys("1").sees("shaken 3 rd").sees("deafened 2 rd").sees("25/25 ▆▆▆▆");
    gm.keys("nnnnn").sees("shaken 2 rd");
    // With no row to spare, the bar stays and the pane has them whole.
    gm.commands("add Goblin count=12").keys("4").sees("25/25 ▆▆▆▆").sees("Blessing of the nine");
}

#[test]
fn panes_scroll_and_start_again_with_another_creature() {
    let mut gm = Gm::at_the_mire("mire");
    gm.sees(") more").keys(")").sees("( back");
    gm.keys(")))))").sees("Perception +14");
    lacks(&mut gm, ") more");
    gm.keys("1").sees("1 Mira").keys("4").sees("No wounds");

    gm.size = (120, 20);
    gm.sees("} more").keys("}").sees("{ back").keys("}}").sees("Base Atk +10");
    gm.keys("{{{").sees("CR 8; XP 4800");
    // Where there is no such pane, the key shows the creature whole.
    gm.size = (80, 24);
    gm.screen();
    gm.keys("}").sees("another creature");
}

#[test]
fn the_stat_block_is_in_the_published_order_with_effective_figures_and_only_once() {
    let mut gm = Gm::at_the_mire("mire");
    gm.size = (170, 50);
    gm.commands("condition mire sickened\ndamage mire 20");
    let lines = [
        "CR 8; XP 4800",
        "NE Huge dragon",
        "Init +1; Senses",
        "Defense ─",
        "hp 100/120",
        "Fort +10, Ref +6, Will +6",
        "Offense ─",
        "Melee bite +38 (1d4-1",
        "Spell-like abilities (CL 8",
        "Statistics ─",
    ];
    assert!(lines.map(|it| row_of(&mut gm, it)).is_sorted());
    lacks(&mut gm, "DEFENSE");
    gm.sees("\" full text").keys("\"").sees("DEFENSE").sees("Three times per day");
}

#[test]
fn every_size_draws_a_caster_under_every_system() {
    for system in ["torn-asunder", "vitality", "opposed", "old-school", "physician"] {
        let mut gm = Gm::after(&format!("rules {system}"));
        gm.paste(WARDEN).keys("⏎g⏎").keys("⏎⏎⎋⎋");
        for (width, height) in itertools::iproduct!([0, 3, 9, 20, 71, 72, 121], [0, 2, 5, 9, 30]) {
            gm.size = (width, height);
            gm.keys(")").screen();
            gm.keys("⎋g").screen();
            gm.keys("⎋");
        }
        gm.size = (80, 24);
        gm.sees("? help");
    }
}
