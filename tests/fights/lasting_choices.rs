//! What a creature chose on its turn, and still has after it.

use crate::after;

#[test]
fn a_command_has_only_the_power_attack_that_it_names_but_combat_expertise_lasts() {
    after(
        "add Brute hp=9 bab=4 features=power-attack,combat-expertise melee=\"club +9 (1d6)\"
        init Brute 30 && init Ann 20 && init Post 10 && start",
    )
    .play(
        "attack Brute Post power-attack combat-expertise @attack=2
        ~ 2+5
        next
        attack Brute Ann opportunity @attack=2
        ~ 2+7",
    );
}
