//! The feats that change an attack or turn one aside.

use crate::after;

#[test]
fn power_attack_trades_by_the_base_attack_bonus_and_the_hand() {
    after(
        r#"! attack Ann Post power-attack => power attack
        set Ann features=power-attack
        attack Ann Post power-attack @attack=10 @damage=1
        ~ 10+9
        = Post: hp 189
        set Ann melee="greatsword +12 (2d6+6/19-20)"
        attack Ann Post power-attack @attack=10 @damage=1,1
        = Post: hp 172
        set Ann melee="bite +12 (1d8+4), tail slap +7 (1d8+2)"
        attack Ann Post with=tail power-attack @attack=15 @damage=1
        = Post: hp 166
        ! attack Ann Post with=longbow power-attack"#,
    );
}

#[test]
fn power_attack_is_multiplied_and_is_not_added_to_a_block_that_has_it() {
    after(
        r#"set Ann features=power-attack
        attack Ann Post power-attack @attack=19 @confirm=10 @damage=1,1
        = Post: hp 178
        set Ann features=power-attack,power-attack-included
        attack Ann Post power-attack @attack=10 @damage=1
        ~ 10+12
        = Post: hp 173"#,
    );
}

#[test]
fn the_archers_feats_add_up() {
    after(
        r#"set Ann features=deadly-aim,point-blank-shot,rapid-shot
        attack Ann Post with=longbow deadly-aim point-blank-shot @attack=10 @damage=1
        ~ 10+8
        = Post: hp 192
        attack Ann Post with=longbow rapid-shot @attack=13,14,15 @damage=1,1,1
        ~ 13+8
        ~ 14+8
        ~ 15+3
        = Post: hp 189"#,
    );
}

#[test]
fn manyshot_doubles_the_first_arrow_and_each_meets_damage_reduction() {
    after(
        r#"set Ann features=manyshot
        set Post dr=2/-
        attack Ann Post with=longbow full @attack=15,15 @damage=5,5,5
        = Post: hp 191"#,
    );
}

#[test]
fn vital_strike_adds_dice_that_a_critical_does_not_multiply() {
    after(
        r#"set Ann features=vital-strike
        attack Ann Post vital-strike @attack=10 @damage=1,1
        = Post: hp 194
        attack Ann Post vital-strike @attack=19 @confirm=10 @damage=1,1,1
        = Post: hp 183
        ! attack Ann Post vital-strike full
        ! attack Ann Post vital-strike charge
        set Ann features=vital-strike,improved-vital-strike,greater-vital-strike
        attack Ann Post vital-strike @attack=10 @damage=1,1,1,1
        = Post: hp 175"#,
    );
}

#[test]
fn expertise_and_a_defensive_stance_last_until_the_next_turn() {
    after(
        r#"set Ann features=combat-expertise
        init Ann 20 && init Post 10 && start
        attack Ann Post combat-expertise fighting-defensively @attack=2
        ~ 2+5
        = Ann: ac 20, cmd 29
        attack Ann Post combat-expertise @attack=2
        ~ 2+5
        next
        = Ann: ac 20
        next
        = Ann: ac 15"#,
    );
}

#[test]
fn a_cleave_carries_on_only_from_a_hit() {
    after(
        r#"add Pole hp=50 ac=10
        add Stake hp=50 ac=10
        set Ann features=cleave
        attack Ann Post cleave then=Pole @attack=2,10
        = Pole: hp 50
        = Ann: ac 13
        attack Ann Post cleave then=Pole @attack=10,10 @damage=1,1
        = Pole: hp 45
        ! attack Ann Post cleave then=Pole,Stake => only 1
        set Ann features=cleave,great-cleave
        attack Ann Post cleave then=Pole,Stake @attack=10,10,10 @damage=1,1,1
        = Stake: hp 45"#,
    );
}

#[test]
fn a_stunning_fist_is_spent_even_on_a_miss() {
    after(
        r#"set Ann features=stunning-fist,improved-unarmed-strike melee="unarmed strike +12 (1d8+4)"
        attack Ann Post stunning-fist @attack=2
        attack Ann Post stunning-fist @attack=10 @save=15
        ~ DC 16
        = Post: conditions stunned
        ! attack Ann Post stunning-fist"#,
    );
}

#[test]
fn an_awesome_blow_fells_only_the_smaller() {
    after(
        r#"add Giant hp=90 size=large str=26 cmb=18 features=awesome-blow melee="slam +15 (1d8+12)"
        use awesome-blow Post by=Giant @maneuver=5 @damage=2
        = Post: hp 190, conditions prone
        set Ann size=large
        use awesome-blow Ann by=Giant @maneuver=19
        = Ann: hp 100, conditions -"#,
    );
}

#[test]
fn snatch_grabs_with_a_bite_and_flings() {
    after(
        r#"add Roc hp=90 size=huge cmb=25 cmd=35 features=snatch melee="bite +15 (2d6+9)"
        attack Roc Post @attack=10 @damage=1,1 @maneuver=5
        = Roc: holding Post
        use fling Post by=Roc
        = Roc: holding -"#,
    );
}

#[test]
fn one_critical_carries_one_feat_or_two_with_mastery() {
    after(
        r#"set Ann features=sickening-critical,staggering-critical
        attack Ann Post @attack=19 @confirm=10 @save=17
        ~ DC 18
        = Post: conditions staggered
        clear Post staggered
        set Ann features=sickening-critical,staggering-critical,critical-mastery
        attack Ann Post @attack=19 @confirm=10 @save=17
        = Post: conditions staggered|sickened"#,
    );
}

#[test]
fn bleeding_criticals_add_up_and_need_a_body_that_can_take_one() {
    after(
        r#"set Ann features=bleeding-critical
        attack Ann Post @attack=19 @confirm=10
        attack Ann Post @attack=19 @confirm=10
        ~ 4d6
        add Blob hp=90 ac=5 type=ooze
        attack Ann Blob @attack=19 @confirm=10
        = Blob: bleeding null"#,
    );
}

#[test]
fn blind_fight_rolls_a_miss_chance_twice_in_melee() {
    after(
        r#"set Ann features=blind-fight
        attack Ann Post total-concealment @attack=10 @chance=10,90 @damage=1
        = Post: hp 195
        attack Ann Post with=longbow total-concealment @attack=10 @chance=10,90
        = Post: hp 195"#,
    );
}

#[test]
fn one_arrow_a_round_is_deflected() {
    after(
        r#"set Post features=deflect-arrows
        init Post 20 && init Ann 10 && start
        next
        attack Ann Post with=longbow full @attack=15,15 @damage=3,3
        = Post: hp 197"#,
    );
}

#[test]
fn a_failed_save_is_rolled_again_once_a_day() {
    after(
        r#"set Post features=improved-iron-will
        special Ann hex save=will dc=15 condition=shaken for=3
        use hex Post by=Ann @save=2,19
        = Post: conditions -
        use hex Post by=Ann @save=2,19
        = Post: conditions shaken"#,
    );
}

#[test]
fn two_weapon_rend_needs_both_hands_to_hit() {
    after(
        r#"set Ann features=two-weapon-rend melee="longsword +10 (1d8+4), dagger +10 (1d4+2)"
        attack Ann Post full @attack=10,2 @damage=1
        = Post: hp 195
        attack Ann Post full @attack=10,10 @damage=1,1,1
        = Post: hp 180"#,
    );
}
