//! Spells that last while their caster concentrates.

use crate::spells::load_rows;
use crate::support::{Game, game};

#[track_caller]
fn fight(script: &str) -> Game {
    load_rows();
    let mut game = game(
        "rules pathfinder
        add Mage hp=50 level=9 side=party ac=10 concentration=5 melee=\"club +0 (1d6)\"
        add Foe hp=500 level=2 ac=10 fort=0 will=0 melee=\"club +0 (1d6)\"
        init Mage 20
        init Foe 10
        start
        clear Foe flat-footed",
    );
    game.play(script);
    game
}

#[test]
fn damage_calls_for_a_check_against_ten_the_damage_and_the_spells_level() {
    fight(
        "cast calm-emotions Foe by=Mage cl=9 dc=15 @save=1
        damage Mage 6 @concentration=13
        ~ DC 18
        = Foe: conditions calm-emotions
        attack Foe Mage @attack=15 @damage=6 @concentration=12
        = Foe: conditions -
        = Mage: conditions -",
    );
}

#[test]
fn a_caster_who_cannot_act_loses_the_spell() {
    let stops = [
        "damage Mage 55",
        "cast hold-person Mage by=Foe cl=5 dc=30 @save=2",
        "condition Mage stunned\nnext\nnext",
    ];
    for stop in stops {
        fight("cast calm-emotions Foe by=Mage cl=9 dc=15 @save=1\n= Foe: conditions calm-emotions")
            .play(stop)
            .play("= Foe: conditions -");
    }
}

#[test]
fn a_spell_outlasts_concentration_by_its_own_time() {
    let stops = [
        "clear Mage concentrating",
        "cast light by=Mage cl=9",
        "attack Mage Foe @attack=2",
        "special Mage spit damage=1\nuse spit Mage by=Mage",
    ];
    for stop in stops {
        fight("cast hypnotic-pattern Foe by=Mage cl=9 dc=15 @save=1")
            .play(&"next\n".repeat(10))
            .play(stop)
            .play("next\nnext\nnext\n= Foe: conditions hypnotic-pattern|fascinated\nnext\n= Foe: conditions -");
    }
}

#[test]
fn an_attack_of_opportunity_takes_no_action_from_it() {
    fight(
        "cast detect-magic by=Mage cl=9
        attack Mage Foe opportunity @attack=2
        = Mage: conditions detect-magic|concentrating",
    );
}

#[test]
fn a_spell_that_has_ended_or_never_took_hold_calls_for_no_check() {
    fight(
        "cast calm-emotions Foe by=Mage cl=9 dc=15 @save=20
        = Mage: conditions -
        cast summon-swarm by=Mage cl=9
        dismiss summon-swarm by=Mage
        = Mage: conditions -
        damage Mage 6
        !~ concentration",
    );
}
