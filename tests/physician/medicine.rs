//! Kits and surgery, with the handbook's two worked examples.

use super::ward;

const MUTANT: &str = "set Ann subtypes=mutant\ncondition Ann unconscious";

#[test]
fn the_example_of_a_healer_without_medical_ranks() {
    ward(&format!(
        "{MUTANT}
        add Villager hp=8 heal=0 features=general-simple
        medkit Ann personal revive by=Villager tech=2 familiar @contest=13
        = Ann: state unconscious
        medkit Ann personal revive by=Villager tech=2 familiar @contest=15 @check=14 @save=14
        ~ Use Object check, for Ann: 15+0 = 15 vs DC 14, made
        ~ revive Ann: 14+2 = 16
        ~ susceptibility check
        = Ann: state ok"
    ));
}

#[test]
fn the_example_of_a_healer_with_medical_ranks() {
    ward(&format!(
        "{MUTANT}
        add Villager hp=8 heal=1
        medkit Ann personal revive by=Villager @check=19 @save=13
        !~ Use Object
        = Ann: state unconscious, hp 100
        set Ann subtypes=human
        medkit Ann personal revive by=Villager @check=11
        !~ susceptibility
        = Ann: state ok"
    ));
}
