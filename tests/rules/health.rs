//! Hit points, and what stands between a blow and them.

use crate::support::game;

#[test]
fn hit_points_run_from_disabled_through_dying_to_dead() {
    game(
        "add Tam hp=9 con=13
        damage Tam 9
        = Tam: hp 0, state disabled, speed 15
        damage Tam 12
        = Tam: hp -12, state dying
        damage Tam 1
        = Tam: state dead
        ! heal Tam 30 => Tam is dead
        set Tam current=2
        heal Tam 30
        = Tam: state ok, hp 9",
    );
}

#[test]
fn the_dying_check_con_against_their_negative_hit_points() {
    game(
        "add Tam hp=9 con=14
        start
        damage Tam 13
        next @stabilize=11
        = Tam: hp -5, state dying
        next @stabilize=13
        = Tam: hp -5, state stable
        next
        = Tam: hp -5
        damage Tam 8
        = Tam: state dying
        next @stabilize=20
        = Tam: hp -13, state stable",
    );
}

#[test]
fn attacking_while_disabled_costs_a_hit_point() {
    game(
        "add Tam hp=9 current=0 melee=\"club +1 (1d6)\"
        add Post hp=50
        attack Tam Post @attack=3
        = Tam: hp -1, state dying
        ! attack Tam Post => Tam is dying",
    );
}

#[test]
fn ferocity_fights_on_while_it_sinks() {
    game(
        "add Boarman hp=9 con=12 features=ferocity
        start
        damage Boarman 19
        = Boarman: state disabled, conditions staggered, speed 30
        next @stabilize=20
        = Boarman: hp -11, state disabled
        next
        = Boarman: state dead",
    );
}

#[test]
fn diehard_stabilises_at_once_and_acts_as_disabled() {
    game(
        "add Tam hp=9 con=12 features=diehard melee=\"club +1 (1d6)\"
        add Post hp=50
        damage Tam 14
        start
        next
        next
        = Tam: hp -5, state disabled
        attack Tam Post @attack=3
        = Tam: hp -6, state disabled",
    );
}

#[test]
fn the_unliving_are_destroyed_at_zero() {
    game("add Rattle hp=6 con=none\ndamage Rattle 6\n= Rattle: state dead");
}

#[test]
fn an_undead_has_no_con_unless_it_says_so() {
    game("add Rattle hp=6 type=undead\ndamage Rattle 6\n= Rattle: state dead");
}

#[test]
fn temporary_hit_points_go_first_and_stack_only_across_sources() {
    game(
        "add Tam hp=20
        temp Tam 6 from=aid for=1m
        temp Tam 4 from=aid
        temp Tam 3 from=feast
        = Tam: temp_hp 9
        damage Tam 2
        heal Tam 5
        = Tam: temp_hp 7, hp 20
        wait 1m
        = Tam: temp_hp 3
        damage Tam 5
        = Tam: temp_hp 0, hp 18
        temp Tam 6 from=aid
        temp Tam 0
        = Tam: temp_hp 0",
    );
}

#[test]
fn nonlethal_staggers_then_fells_then_turns_lethal() {
    game(
        "add Tam hp=20 current=12 level=3
        damage Tam 12 nonlethal
        = Tam: hp 12, state ok, conditions staggered
        damage Tam 1 nonlethal
        = Tam: state unconscious
        damage Tam 10 nonlethal
        = Tam: nonlethal 20, hp 9
        heal Tam 4
        = Tam: nonlethal 16, hp 13, state unconscious
        wait 2h
        = Tam: nonlethal 10, hp 13, state ok",
    );
}

#[test]
fn defences_apply_to_typed_damage() {
    for (defences, blow, taken) in [
        ("dr=5/silver", "", 12),
        ("dr=5/silver", "type=slashing", 7),
        ("dr=5/silver", "type=slashing material=silver", 12),
        ("dr=5/silver", "type=slashing material=2", 7),
        ("dr=5/silver", "type=slashing material=3", 12),
        ("dr=5/silver", "type=fire", 12),
        ("dr=5/bludgeoning", "type=slashing material=5", 7),
        ("dr=5/bludgeoning", "type=bludgeoning,piercing", 12),
        ("dr=\"5/good or silver\"", "type=piercing material=good", 12),
        ("dr=\"5/good and silver\"", "type=piercing material=good", 7),
        ("dr=\"5/good and silver\"", "type=piercing material=good,silver", 12),
        ("dr=2/-,8/magic", "type=piercing", 4),
        ("dr=2/-,8/magic", "type=piercing material=magic", 10),
        ("dr=15/-", "type=piercing", 0),
        ("resist=cold:10", "type=cold", 2),
        ("resist=cold:10", "type=acid", 12),
        ("immune=acid", "type=acid", 0),
        ("subtypes=fire", "type=fire", 0),
        ("subtypes=fire", "type=cold", 18),
        ("vulnerable=fire resist=fire:5", "type=fire save=ref dc=5 @save=10", 4),
        ("subtypes=incorporeal", "type=slashing", 0),
        ("subtypes=incorporeal", "type=slashing material=magic", 6),
        ("subtypes=incorporeal", "type=slashing material=ghost-touch", 12),
        ("subtypes=swarm size=tiny", "type=piercing", 6),
        ("subtypes=swarm size=fine", "type=bludgeoning", 0),
        ("type=construct", "nonlethal", 0),
    ] {
        let left = 50 - taken;
        game(&format!(
            "add It hp=50 {defences}\ndamage It 12 {blow}\n= It: hp {left}, nonlethal 0"
        ));
    }
}

#[test]
fn a_fireball_is_rolled_once_and_saved_against_by_each() {
    game(
        "add Guard count=2 hp=30 ref=2
        add Thief hp=30 ref=8 features=evasion
        add Monk hp=30 ref=8 features=improved-evasion
        add Tam hp=30 side=party
        damage foes 3d6 type=fire save=ref dc=16 @damage=6,5,4 @save=14,13,8,7
        = Guard 1: hp 23
        = Guard 2: hp 15
        = Thief: hp 30
        = Monk: hp 23
        = Tam: hp 30
        heal guard*,Monk 4
        = Guard 2: hp 19
        = Monk: hp 27",
    );
}

#[test]
fn a_save_fails_on_a_one_and_succeeds_on_a_twenty() {
    game(
        "add Tam hp=9 will=30 fort=-5
        save Tam will 10 @save=1
        ~ failed
        save Tam fort 40 @save=20
        ~ made",
    );
}

#[test]
fn fast_healing_works_below_zero_and_stops_at_the_maximum() {
    game(
        "add Imp hp=6 fast-healing=4
        start
        damage Imp 11
        next
        = Imp: hp -1, state stable
        next
        next
        = Imp: hp 6, state ok",
    );
}

#[test]
fn regeneration_prevents_death_until_its_bane_suspends_it() {
    game(
        "add Hulk hp=40 con=12 regeneration=\"5/acid or fire\"
        start
        damage Hulk 10 type=acid
        next
        = Hulk: hp 30
        next
        = Hulk: hp 35
        damage Hulk 70 type=slashing
        next
        = Hulk: hp -30, state stable
        damage Hulk 1 type=fire
        = Hulk: state dead",
    );
}

#[test]
fn ability_damage_counts_by_twos_and_leaves_the_score() {
    game(
        "add Tam hp=30 level=5 con=14 str=13 fort=6 melee=\"club +6 (1d6+1)\"
        ability Tam con 3
        = Tam: hp 25, max_hp 25, fort 5, abilities.con 14
        ability Tam con -2
        = Tam: hp 30, fort 6
        ability Tam str 4
        = Tam: attacks.0.bonus 4, attacks.0.damage 1d6-1
        ability Tam str 9
        = Tam: state unconscious
        ability Tam con 13
        = Tam: state dead",
    );
}

#[test]
fn drain_lowers_the_score_and_outlasts_rest() {
    game(
        "add Tam hp=30 level=2 con=14
        ability Tam con 3 drain
        rest 2w
        = Tam: abilities.con 11, max_hp 26, fort -2
        damage Tam 37
        = Tam: hp -11, state dead",
    );
}

#[test]
fn negative_levels_weaken_and_then_kill() {
    game(
        "add Tam hp=30 level=3 will=4 melee=\"club +6 (1d6)\"
        add Husk hp=9 type=undead
        negative-levels all 2
        = Tam: hp 20, max_hp 20, will 2, attacks.0.bonus 4, skill_modifiers.swim -2
        = Husk: negative_levels 0
        negative-levels Tam -1
        = Tam: hp 25, will 3
        negative-levels Tam 2
        = Tam: state dead",
    );
}

#[test]
fn a_step_gives_only_the_state_that_it_ends_in() {
    game(
        "add Ann hp=10 con=30
        condition Ann shock
        damage Ann 12
        heal Ann 8
        ~ Ann is up again
        !~ unconscious
        add Troll hp=10 con=30 regeneration=1/fire
        damage Troll 15
        bleed Troll 2
        init Troll 20
        init Ann 1
        start
        !~ is stable
        = Troll: state dying",
    );
}

#[test]
fn the_log_says_why_one_who_bleeds_makes_no_check_to_stabilise() {
    game(
        "add Ann hp=10 con=30
        damage Ann 12
        bleed Ann 1
        start
        ~ no check to stabilise while it bleeds",
    );
}

#[test]
fn temporary_hit_points_keep_the_dying_up_while_they_last() {
    crate::support::game(
        "rules pathfinder\nadd Ann hp=10 con=14 side=party\ndamage Ann 13
        temp Ann 8\n= Ann: hp -3, state ok
        damage Ann 5\n= Ann: hp -3, state disabled
        damage Ann 1\n= Ann: hp -3, state dying",
    );
}
