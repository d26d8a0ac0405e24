//! From a threat to a wound, and what a wound then does by itself.

use crate::support::game;

const DUEL: &str = "add Sable hp=30 melee=\"rapier +8 (1d6+2/18-20)\"
    add Brute hp=90 ac=16 con=14 fort=4 will=1 str=14";

#[test]
fn the_margin_over_ac_sets_the_severity() {
    for (totals, severity) in
        [([16, 20], "absent"), ([21, 25], "mild"), ([26, 30], "moderate"), ([31, 60], "serious")]
    {
        for total in totals {
            game(DUEL).play(&format!(
                "crit Brute total={total} damage=11 type=piercing @location=2 @shock=20
                = Brute: hp 79, wounds.0.severity {severity}"
            ));
        }
    }
}

#[test]
fn only_the_first_roll_grades_a_confirmed_critical() {
    game(DUEL).play(
        "attack Sable Brute @attack=18 @confirm=7 @damage=4
        ~ not confirmed
        = Brute: hp 84, wounds -
        attack Sable Brute @attack=17 @confirm=20 @damage=4
        = Brute: hp 78, wounds -
        attack Sable Brute @attack=18 @confirm=8 @damage=4,5 @location=4
        = Brute: hp 65, wounds.0.location left-arm, wounds.0.severity moderate, wounds.0.type piercing",
    );
}

#[test]
fn the_margin_is_over_the_ac_in_use() {
    game(DUEL).play(
        "crit Brute total=24 damage=1 type=piercing cover
        = Brute: wounds -
        condition Brute prone
        crit Brute total=24 damage=1 type=piercing @location=1
        = Brute: wounds.0.severity moderate",
    );
}

#[test]
fn an_attack_of_two_types_wounds_as_the_sharper_and_a_bite_pierces() {
    for (weapon, wound) in [
        ("claw", "slashing"),
        ("morningstar", "piercing"),
        ("bite", "piercing"),
        ("slam", "bludgeoning"),
    ] {
        game(DUEL).play(&format!(
            "set Sable melee=\"{weapon} +2 (1d6)\"
            attack Sable Brute @attack=20 @confirm=19 @location=1
            = Brute: wounds.0.type {wound}"
        ));
    }
}

#[test]
fn who_is_immune_follows_pathfinder() {
    for (fields, hp, wound) in [
        ("type=undead", 80, "mild"),
        ("type=construct", 80, "mild"),
        ("type=plant", 80, "mild"),
        ("type=ooze", 85, "absent"),
        ("subtypes=elemental", 85, "absent"),
        ("subtypes=swarm", 85, "absent"),
        ("features=amorphous", 85, "absent"),
        ("immune=crit", 85, "absent"),
    ] {
        game(DUEL).play(&format!(
            "set Brute ac=20 {fields}
            attack Sable Brute @attack=19 @confirm=19 @damage=3,3 @location=1
            = Brute: hp {hp}, wounds.0.severity {wound}"
        ));
    }
}

#[test]
fn plain_pathfinder_multiplies_and_leaves_no_wound() {
    game(DUEL).play(
        "wound Brute head mild bludgeoning
        rules pathfinder
        attack Sable Brute @attack=20 @confirm=19 @damage=3,3
        = Brute: hp 80, wounds.0.location head, wounds.1 absent",
    );
}

#[test]
fn a_critical_that_damage_reduction_stops_leaves_no_wound() {
    game(DUEL).play(
        "set Brute dr=15/-
        crit Brute total=33 damage=12 type=slashing @location=3 @shock=20
        = Brute: hp 90, wounds -, missing -",
    );
}

#[test]
fn shock_costs_the_weapons_maximum_dice_past_any_reduction() {
    game(DUEL).play(
        "set Sable melee=\"greatsword +14 (2d6+5)\"
        set Brute dr=3/-
        attack Sable Brute @attack=20 @confirm=10 @damage=2,2,2,2 @location=1 @shock=15
        = Brute: hp 63, max_hp 77, state unconscious, conditions shock
        first-aid Brute bonus=0 @check=15
        = Brute: state ok",
    );
    game(DUEL)
        .play("wound Brute left-leg serious piercing base=12 @shock=16\n= Brute: hp 90, state ok");
}

#[test]
fn a_ruined_mouth_takes_a_con_check_in_place_of_the_save() {
    game(
        "add Maw hp=40 body=abomination con=14 fort=12
        wound Maw mouth serious bludgeoning base=6 @shock=17
        ~ 17+2 = 19 vs DC 20, failed
        = Maw: hp 34, conditions shock",
    );
}

#[test]
fn a_broken_arm_checks_its_grip_each_turn_and_not_at_the_blow() {
    game(DUEL).play(
        "init Sable 15
        init Brute 5
        start
        wound Brute right-arm moderate bludgeoning
        !~ hold on
        next @grip=15
        ~ 15+2 = 17 vs DC 17, made
        !~ drops
        next
        next @grip=14
        ~ drops what it holds",
    );
}

#[test]
fn a_mortal_wound_kills_con_modifier_rounds_after_the_blow() {
    game(DUEL).play(
        "init Sable 15
        init Brute 5
        start
        wound Brute torso serious bludgeoning
        = Brute: dies_in 2
        next @act=18
        ~ Will save to act: 18+1 = 19 vs DC 20, failed
        heal Brute 10
        next
        = Brute: dies_in 1
        next
        = Brute: state ok
        next
        = Brute: state dead, dies_in null
        = round 3, active Sable",
    );
}

#[test]
fn without_a_con_bonus_a_mortal_wound_kills_at_once() {
    game("add Wisp hp=50 con=11\nwound Wisp head serious piercing\n= Wisp: state dead, hp 50");
}

#[test]
fn mending_or_correcting_the_timer_cancels_the_countdown() {
    for cure in ["mend Brute head", "timer Brute head kills=never"] {
        game(DUEL).play(&format!(
            "wound Brute head serious bludgeoning\n{cure}\nwait 1h\n= Brute: state ok, dies_in null"
        ));
    }
}

#[test]
fn a_lost_limb_is_rolled_again() {
    game(
        "add Ann hp=500 fort=50 ac=10
        wound Ann right-arm serious slashing @shock=10
        cast heal Ann cl=15
        crit Ann total=16 damage=3 type=slashing @location=3,4
        = Ann: wounds.0.location left-arm",
    );
}
