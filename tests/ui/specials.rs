//! A special that was guessed from prose, and the form that corrects any.

use serde_json::json;
use woundbook::command::special_fields::SPECIAL_FIELDS;
use woundbook::store::BUILT_IN;

use super::gm::Gm;

#[test]
fn a_guess_is_shown_beside_its_sentence_once() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("3abog").sees("bog wail?").keys("⏎");
    gm.sees("Read as: shaken 1d4 rounds, Will 17 negates").sees("a mire drake can wail");
    gm.keys("⎋⎋");
    assert_eq!(gm.creature("Mire Drake")["specials"]["bog-wail"]["left"], 3);
    gm.keys("abog⏎⏎").rolls().keys("abog⏎").rolls();
    let wail = &gm.creature("Mire Drake")["specials"]["bog-wail"];
    assert_eq!((&wail["left"], &wail["guessed"]), (&json!(1), &json!(null)));
}

#[test]
fn a_guess_is_corrected_there_for_every_copy() {
    let mut gm = Gm::at_the_mire("mire");
    gm.commands("add Mire Drake").keys("3abog⏎e").sees("a mire drake can wail");
    gm.keys("dc⏎40⏎cond⏎stun⏎⎋⏎").rolls().sees("vs DC 40");
    let wail = &gm.creature("Mire Drake 2")["specials"]["bog-wail"];
    assert_eq!((&wail["dc"], &wail["condition"]), (&json!(40), &json!("stunned")));
}

#[test]
fn the_form_corrects_a_breath_a_poison_and_their_uses() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("ebreath⏎dam⏎8d6 fire, 1d6 acid⏎left⏎0⏎⎋poison⏎ab⏎con:1d4⏎times⏎6⏎⎋");
    gm.keys("new sp⏎spit damage=2d6:acid daily=2⏎bog-wail⏎rem⏎");
    let specials = &gm.creature("Mire Drake")["specials"];
    let (breath, poison) = (&specials["breath-weapon"], &specials["poison"]);
    assert_eq!((&breath["damage"], &breath["ready"]), (&json!("8d6"), &json!(false)));
    assert_eq!((&poison["abilities"], &poison["times"]), (&json!({"con": "1d4"}), &json!(6)));
    assert_eq!((&specials["spit"]["left"], &specials["bog-wail"]), (&json!(2), &json!(null)));
}

#[test]
fn a_figure_reads_back_as_it_is_shown() {
    let typed = SPECIAL_FIELDS.iter().filter(|it| !["others", "only"].contains(&it.name));
    for field in typed {
        for special in BUILT_IN.iter().flat_map(|it| &it.specials) {
            let Some(shown) = (field.get)(special) else { continue };
            let mut again = special.clone();
            (field.set)(&mut again, &shown).unwrap_or_else(|it| panic!("{}: {it}", special.name));
            assert_eq!((field.get)(&again), Some(shown), "{} of {}", field.name, special.name);
        }
    }
}
