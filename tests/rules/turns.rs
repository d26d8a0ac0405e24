//! The order, the round, and what is timed to them.

use crate::support::{Game, game};

const TRIO: &str = "add Ash hp=30 ac=14 dex=14
    add Birch hp=30 ac=14 dex=14
    add Cedar hp=30 ac=14 dex=14
    init Cedar 4
    init Ash 19
    init Birch 11";

fn fight() -> Game {
    game(&format!("{TRIO}\nstart"))
}

#[test]
fn the_clock_gains_a_round_at_each_wrap_and_nothing_at_the_end() {
    fight().play(
        "= order Ash|Birch|Cedar, active Ash, round 1, clock 0
        next
        next
        = active Cedar, clock 0
        next
        = active Ash, round 2, clock 6
        ! start => during a fight
        end
        = active null, round 0, clock 6
        = Ash: initiative null
        ! next => no fight",
    );
}

#[test]
fn a_tie_goes_to_the_higher_modifier_then_a_roll_off_then_the_gm() {
    game(
        "add Slow hp=5 init=1
        add Quick hp=5 init=5
        add Twin hp=5 init=1
        start @initiative=13,9,13 @tie=300,1,700
        = order Quick|Twin|Slow
        = Slow: initiative 14
        earlier Slow
        = order Quick|Slow|Twin, active Quick",
    );
}

#[test]
fn everyone_is_flat_footed_until_their_first_turn() {
    game(TRIO).play(
        "set Cedar features=uncanny-dodge
        start
        = Ash: ac 14
        = Birch: ac 12, conditions flat-footed
        = Cedar: ac 14
        next
        = Birch: ac 14",
    );
}

#[test]
fn only_the_aware_act_in_a_surprise_round() {
    game(TRIO).play(
        "surprise Ash,Cedar
        start
        = surprise_round true, active Birch
        = Birch: ac 12
        next
        = surprise_round false, round 1, active Ash, clock 6
        next
        = Birch: ac 14",
    );
    game(TRIO).play("surprise all\nstart\n= surprise_round false, active Ash");
}

#[test]
fn a_latecomer_slots_in_without_passing_the_turn() {
    fight().play(
        "next
        add Early hp=5 @initiative=15
        add Late hp=5 @initiative=7
        = order Ash|Early|Birch|Late|Cedar, active Birch
        = Early: conditions flat-footed
        next
        = active Late",
    );
}

#[test]
fn a_waiting_creature_acts_before_the_active_one_whose_turn_then_resumes() {
    for wait in ["delay", "ready"] {
        game(TRIO).play(&format!(
            "bleed Ash,Cedar 2
            start
            {wait}
            next
            act Ash
            = order Birch|Ash|Cedar, active Ash
            = Ash: initiative 4, hp 28
            next
            ~ Cedar's turn goes on
            = Cedar: hp 28
            ! act Ash => not delaying"
        ));
    }
}

#[test]
fn a_delay_lapses_at_the_next_turn_or_replaces_it() {
    fight().play("delay\nnext\nnext\nnext\n= active Birch\n! act Ash => not delaying");
    fight().play(
        "next
        delay
        next
        act Birch
        = round 2, order Birch|Ash|Cedar
        next
        next
        = round 2, active Cedar",
    );
}

#[test]
fn the_dead_are_skipped_and_the_fallen_keep_their_turns() {
    fight().play(
        "kill Birch
        condition Cedar unconscious
        next
        = active Cedar
        ! delay => Cedar is unconscious",
    );
}

#[test]
fn removing_the_active_creature_begins_the_next_turn() {
    fight().play("remove Ash\n= active Birch, round 1\nremove all\n= round 0, creatures -");
}

#[test]
fn an_effect_ends_just_before_its_place_whoever_has_left_it() {
    for upset in ["roll 1d4", "init Birch 30", "kill Birch", "flee Birch", "later Birch"] {
        let mut game = fight();
        game.play(&format!("next\ncondition Ash dazzled for=2\n{upset}"));
        while game.json()["round"] != 3 || game.json()["active"] != "Ash" {
            game.play("next\n= Ash: conditions dazzled");
        }
        game.play("next\n~ dazzled ends\n= Ash: conditions -\n= round 3");
    }
}

#[test]
fn an_effect_outlasts_the_fight_and_the_clock_takes_over() {
    fight().play(
        "buff Ash bless for=1m
        next
        next
        next
        end
        wait 8
        = Ash: conditions bless
        wait 1
        = Ash: conditions -",
    );
}

#[test]
fn moving_down_the_order_does_not_bleed_twice() {
    game(TRIO).play(
        "bleed Ash 3
        start
        init Ash 1
        = active Ash
        next
        next
        next
        = active Ash, round 1
        = Ash: hp 27",
    );
}

#[test]
fn moving_up_the_order_does_not_skip_a_bleed() {
    fight().play(
        "bleed Cedar 3
        init Cedar 25
        next
        next
        = active Cedar, round 2
        = Cedar: hp 24",
    );
}

#[test]
fn those_who_flee_or_surrender_take_no_turn_and_still_bleed() {
    fight().play(
        "bleed Birch 3
        flee Birch
        surrender Cedar
        next
        = active Ash, round 2
        = Birch: out fled, hp 27
        rejoin Cedar
        next
        = active Cedar",
    );
}

#[test]
fn a_character_who_fled_is_back_for_the_next_fight() {
    fight().play(
        "set Birch side=party
        flee Birch
        end
        init Birch 40
        start
        = active Birch",
    );
}

#[test]
fn one_who_is_out_neither_waits_nor_rolls_initiative() {
    fight().play(
        "flee Ash
        ! delay => out of the fight
        end
        sit-out Birch
        start
        = Birch: initiative null",
    );
}

#[test]
fn a_turn_says_when_its_creature_cannot_act() {
    crate::support::game(
        "add Ann hp=9 side=party\nadd Bo hp=9 side=party\nadd Cy hp=9 side=party
        init Ann 20\ninit Bo 10\ninit Cy 5\nstart\n!~ cannot act
        condition Bo unconscious\ncondition Cy helpless
        next\n~ Bo cannot act (unconscious)
        next\n~ Cy cannot act (helpless)",
    );
}
