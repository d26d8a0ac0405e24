//! Foes that the players know by another name.

use super::sitting::Sitting;

#[test]
fn an_alias_holds_everywhere_until_the_foe_is_identified() {
    let script = r#"add Ida hp=40 ac=15 side=party
        add Troll hp=60 melee="claw +30 (1d4)" alias="Hulking shape"
        attack Troll Ida @attack=9
        ~ Hulking shape  unhurt
        ~ Hulking shape hits Ida
        !~ Troll
        identify Troll
        ~ Troll hits Ida
        !~ shape
        set Troll alias=Shadow
        remove Troll
        ~ Shadow hits Ida
        !~ Troll"#;
    let mut sitting = Sitting::new(1, script);
    assert!(!sitting.attempt("identify Ida"));
    assert!(!sitting.attempt(&format!("set Ida alias={}", "a".repeat(201))));
}

#[test]
fn numbers_tell_nothing_of_the_true_names() {
    let script = "add Rat hp=4 count=3
        add Wolf hp=9 alias=Shape hidden
        add Bat hp=4 count=2
        set Rat2,Bat2 alias=Shape
        damage Bat2,Rat3 1
        ~ Shape 1  unhurt
        ~ Shape 2  hurt
        ~ Rat 2  hurt
        ~ Bat  unhurt
        !~ 3";
    Sitting::new(1, script);
}

#[test]
fn one_who_passes_for_another_takes_the_next_number() {
    let script = "add Ida hp=40 side=party
        add Rat hp=4 count=2
        add Doppelganger hp=20 alias=Ida
        add Imp hp=9 alias=Rat
        ~ Ida  40/40 hp
        ~ Ida 2  unhurt
        ~ Rat 3  unhurt";
    Sitting::new(1, script);
}
