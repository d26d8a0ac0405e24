//! What the screen makes of a refusal's hint, and of a verb's entry.

use super::gm::{Gm, SKIRMISH};
use super::settings::with;

#[test]
fn a_hint_names_the_key_that_is_bound_to_its_command() {
    Gm::after("").keys("n").sees("There is nobody to fight: + brings in a creature");
    Gm::after(SKIRMISH).keys(":rest 8h").sees("during a fight: esc, then z finishes it");
    let mut gm = with(r#"(keys: [(key: "f5", when: Fight, does: Run("end"))])"#);
    gm.keys(":rest 8h⏎").sees("esc, then f5 finishes it");
}

#[test]
fn a_hint_names_the_command_where_it_has_no_key() {
    let mut gm = with(r#"(keys: [(key: "z", does: Nothing)])"#);
    gm.keys(":rest 8h⏎").sees("the command `end` finishes it");
}

#[test]
fn a_hint_names_the_key_of_the_screen_that_it_is_on() {
    let bleeding = "add Ann hp=30 side=party level=1\nbleed Ann 1";
    Gm::after(bleeding).keys("r8h").sees("Ann is bleeding: esc, then f stops that");
    Gm::after(bleeding).keys("tf").sees("Ann is bleeding: a stops that");
    Gm::after(bleeding).keys("tr8h").sees("Ann is bleeding: esc, then a stops that");
}

#[test]
fn the_menu_the_hints_and_help_know_what_is_available() {
    let mut gm = Gm::after(SKIRMISH);
    assert!(!gm.keys("!sur").sees("surrender").screen().contains("surprise"));
    gm.keys("⎋?:wait").sees("Not now: that cannot be done during a fight").keys("⎋z");
    assert!(!gm.keys("!sur").sees("surprise").screen().contains("Give up the fight"));

    let mut gm = with(r#"(keys: [(key: "n", does: Run("next"))])"#);
    assert!(!gm.sees("n next").keys("z").screen().contains("n next"));
}

#[test]
fn a_step_from_a_prompt_is_played_again_whatever_its_names() {
    let mut gm = Gm::after(r#"add "a && b=""c"", @d" hp=30"#);
    gm.keys("d3⏎d4 fire⏎c sh 3 rounds⏎:retract 3⏎");
    let creature = gm.creature(r#"a && b="c", @d"#);
    assert_eq!((&creature["hp"], &creature["conditions"][0]), (&26.into(), &"shaken".into()));
}
