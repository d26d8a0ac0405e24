//! How the words of a line find creatures.

use woundbook::command::{Context, complete};

use crate::support::game;

#[test]
fn a_word_of_a_new_name_is_no_flag() {
    game(
        "add Hidden Blade hp=5
        add New Recruit hidden hp=5
        add hidden Orc hp=5
        = Orc: hidden true
        add Together hp=5
        = order Hidden Blade|New Recruit|Orc|Together
        = Hidden Blade: hidden false
        = New Recruit: hidden true",
    );
}

#[test]
fn a_creature_answers_to_its_tag_and_to_a_later_word_of_its_name() {
    game(
        "add #Alpha hp=9 tag=B
        add Mother Edda hp=9 tag=A
        damage #A 1
        damage edda 1
        = Mother Edda: hp 7
        ! damage #C 1 => no creature with the tag C
        ! damage e 1 => no creature
        add Sister Edda hp=9
        ! damage edda 1 => could be Mother Edda, Sister Edda
        add Eddard hp=9
        damage edda 1
        = Eddard: hp 8",
    );
}

#[test]
fn completion_offers_what_follows_the_selected_creature() {
    let game = game("add Ann hp=9");
    let context = Context { shelf: &game.stock, subject: game.encounter.ids().pop() };
    let offered = complete("operate ", &game.encounter, context).candidates;
    assert_eq!(offered[0].text, "right-leg");
    assert!(offered.iter().any(|it| it.text == "Ann"));
}

#[test]
fn only_accents_are_ignored() {
    game("add ガイ hp=10\nadd Renée hp=9\ndamage renee 1\n! damage カイ 1 => no creature");
}
