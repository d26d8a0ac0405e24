//! Shares of Str, bonuses that do not stack, defences, and when a full attack stops.

use crate::after;

#[test]
fn each_attack_gains_its_own_share_of_str() {
    after(
        r#"add Axe hp=9 str=18 melee="greataxe +8 (1d12+6/x3)" ranged="light crossbow +4 (1d8/19-20), javelin +4 (1d6+4)"
        add Pair hp=9 str=18 melee="longsword +6 (1d8+4/19-20), short sword +6 (1d6+2/19-20)"
        add Beast hp=9 str=18 melee="bite +8 (1d8+4), 2 hooves +3 (1d4+2)"
        add Jaws hp=9 str=18 melee="bite +8 (1d8+6)"
        buff Axe,Pair,Beast,Jaws might str=4
        = Axe: attacks.0.bonus 10, attacks.0.damage 1d12+9, attacks.1.damage 1d8, attacks.2.bonus 4, attacks.2.damage 1d6+6
        = Pair: attacks.0.damage 1d8+6, attacks.1.damage 1d6+3
        = Beast: attacks.0.damage 1d8+6, attacks.1.damage 1d4+3
        = Jaws: attacks.0.damage 1d8+9"#,
    );
}

#[test]
fn a_str_penalty_is_taken_whole_by_every_hand_and_by_a_bow() {
    after(
        r#"add Weak hp=9 str=10 melee="greatclub +1 (1d10), dagger +1 (1d4/19-20)" ranged="shortbow +1 (1d6/x3)"
        buff Weak curse str=-4
        = Weak: attacks.0.damage 1d10-2, attacks.1.damage 1d4-2, attacks.2.damage 1d6-2
        add Archer hp=9 str=14 ranged="composite longbow +4 (1d8+2/x3)"
        buff Archer might str=4
        = Archer: attacks.0.damage 1d8+2"#,
    );
}

#[test]
fn a_passing_change_of_a_score_counts_for_each_full_two_points() {
    after(
        r#"buff Ann ray str=-3
        = Ann: attacks.0.bonus 11, cmb 11, cmd 23"#,
    );
}

#[test]
fn regeneration_stops_for_any_one_of_a_list_and_for_all_of_a_pair() {
    after(
        r#"add Fiend hp=50 regeneration="5/good weapons or good spells"
        add Lord hp=50 regeneration="5/good and silver"
        damage Fiend,Lord 20 type=slashing material=good
        init Fiend 20 && init Lord 10 && init Ann 25 && init Post 1 && start
        next
        = Fiend: hp 30
        next
        = Lord: hp 35"#,
    );
}

#[test]
fn a_swarm_takes_less_from_weapons_and_more_from_an_area() {
    after(
        r#"add Rats hp=100 size=tiny subtypes=swarm ref=0
        add Gnats hp=100 size=fine subtypes=swarm ref=0
        damage Rats,Gnats 10 type=slashing
        = Rats: hp 95
        = Gnats: hp 100
        damage Rats 10 type=bludgeoning
        = Rats: hp 85
        special Ann breath-weapon dc=15 damage=2d6:fire
        use breath-weapon Gnats by=Ann @damage=5,5 @save=2
        = Gnats: hp 85
        ! maneuver Ann Rats trip => immune"#,
    );
}

#[test]
fn the_incorporeal_take_nothing_from_steel_and_half_from_magic() {
    after(
        r#"add Ghost hp=100 ac=10 type=undead subtypes=incorporeal
        damage Ghost 10 type=slashing
        = Ghost: hp 100
        damage Ghost 10 type=slashing material=magic
        = Ghost: hp 95
        damage Ghost 10 type=slashing material=ghost-touch
        = Ghost: hp 85
        damage Ghost 10 type=force
        = Ghost: hp 75"#,
    );
}

#[test]
fn an_enhancement_bonus_stands_in_for_a_material() {
    after(
        r#"set Post dr=10/silver
        add Two hp=9 melee="+2 mace +9 (1d8+12)"
        add Three hp=9 melee="+3 mace +9 (1d8+12)"
        add Elf hp=9 melee="mithral mace +9 (1d8+12)"
        attack Two Post @attack=10 @damage=1
        = Post: hp 197
        attack Three Post @attack=10 @damage=1
        = Post: hp 184
        attack Elf Post @attack=10 @damage=1
        = Post: hp 171"#,
    );
}

#[test]
fn a_material_must_be_one_that_something_knows() {
    after(
        r#"! damage Post 5 type=slashing material=cheese => no material
        set Post dr=5/cheese
        damage Post 5 type=slashing material=cheese
        = Post: hp 195"#,
    );
}

#[test]
fn a_subtype_brings_its_defences() {
    after(
        r#"add Imp hp=100 type=outsider subtypes=devil,evil,lawful melee="sting +9 (1d4)"
        damage Imp 15 type=fire
        damage Imp 15 type=cold
        = Imp: hp 95
        set Post dr=10/evil
        attack Imp Post @attack=10 @damage=4
        = Post: hp 196"#,
    );
}

#[test]
fn hardness_comes_off_each_blow_that_has_a_type() {
    after(
        r#"set Post hardness=8
        damage Post 10 type=slashing
        = Post: hp 198
        damage Post 10 type=slashing material=adamantine
        = Post: hp 188
        damage Post 10
        = Post: hp 178"#,
    );
}

#[test]
fn a_blow_that_is_penalised_to_nothing_does_one_nonlethal() {
    after(
        r#"add Mouse hp=2 melee="bite +9 (1d3-4)"
        attack Mouse Post @attack=10 @damage=1
        = Post: hp 200, nonlethal 1"#,
    );
}

#[test]
fn pulling_a_blow_or_driving_one_home_costs_four() {
    after(
        r#"attack Ann Post nonlethal @attack=7 @damage=1
        ~ 7+8
        = Post: hp 200, nonlethal 5
        add Thug hp=9 melee="sap +9 (1d6+1)"
        attack Thug Post @attack=10 @damage=1
        = Post: hp 200, nonlethal 7
        attack Thug Post lethal @attack=10 @damage=1
        ~ 10+5
        = Post: hp 198"#,
    );
}

#[test]
fn a_tie_in_initiative_goes_to_the_higher_modifier() {
    after(
        r#"set Ann init=1
        set Post init=5
        init Ann 12 && init Post 12 && start
        = order Post|Ann"#,
    );
}

#[test]
fn haste_adds_one_roll_at_the_best_bonus_to_a_full_attack() {
    after(
        r#"buff Ann haste
        attack Ann Post full @attack=10,11,12 @damage=1,1,1
        ~ 10+13
        ~ 11+13
        ~ 12+8
        = Post: hp 185
        attack Ann Post @attack=10,10 @damage=1,1
        = Post: hp 180"#,
    );
}

#[test]
fn a_full_attack_stops_at_a_fallen_target_unless_it_goes_on_anyway() {
    after(
        r#"add One hp=4 ac=10 con=18
        add Other hp=4 ac=10 con=18
        attack Ann One full @attack=10,10 @damage=1,1
        = One: hp -1
        attack Ann Other full anyway @attack=10,10 @damage=1,1
        = Other: hp -6"#,
    );
}

#[test]
fn a_coup_de_grace_is_a_critical_and_a_save_against_death() {
    after(
        r#"! attack Ann Post coup => helpless
        condition Post paralyzed
        attack Ann Post coup @damage=1,1 @save=20
        ~ DC 20
        = Post: hp 190, state ok
        attack Ann Post coup @damage=1,1 @save=19
        = Post: state dead"#,
    );
}
