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

#[test]
fn a_whirlwind_goes_on_past_a_miss_and_gains_nothing_from_haste() {
    after(
        "add Pole hp=50 ac=10
        set Ann features=whirlwind-attack
        cast haste Ann cl=5
        attack Ann Post whirlwind-attack then=Pole @attack=1,10,10 @damage=1,1
        = Post: hp 200
        = Pole: hp 45
        ! attack Ann Post whirlwind-attack full => single attack",
    );
}

#[test]
fn an_attack_in_the_midst_of_a_move_is_a_single_one() {
    after(
        "set Ann features=spring-attack,flyby-attack,shot-on-the-run,ride-by-attack,spirited-charge,vital-strike
        ! attack Ann Post spring-attack full => single attack
        ! attack Ann Post spring-attack vital-strike => does not go with
        attack Ann Post flyby-attack vital-strike @attack=10 @damage=1,1
        = Post: hp 194
        attack Ann Post shot-on-the-run @attack=2
        ~ (longbow)
        attack Ann Post ride-by-attack mounted-charge @attack=10 @damage=1,1
        ~ 10+14
        = Post: hp 184",
    );
}

#[test]
fn mobility_guards_only_a_move_and_only_with_the_dex_bonus() {
    after(
        "attack Ann Post opportunity passing @attack=2
        ~ vs AC 15
        set Post features=mobility
        attack Ann Post opportunity @attack=2
        ~ vs AC 15
        attack Ann Post opportunity passing @attack=2
        ~ vs AC 19
        hit Post total=12 damage=1 passing flat-footed
        ~ vs AC 13",
    );
}

#[test]
fn a_dazzling_display_is_one_check_against_each_foes_own_dc() {
    after(
        "add Pole hp=50 level=1 wis=10
        add Oak hp=50 level=12 wis=10
        set Post level=6 wis=10
        ! dazzling-display Post by=Ann => does not have
        set Ann features=dazzling-display skills=intimidate:8
        dazzling-display Post,Pole,Oak by=Ann @contest=8,20,20
        ~ 8+8 = 16 vs DC 22, failed
        ~ Post: shaken for 1 round
        ~ Pole: shaken for 2 rounds
        = Oak: conditions -
        dazzling-display Oak by=Ann total=22
        = Oak: conditions shaken",
    );
}

#[test]
fn shattered_defenses_leave_the_shaken_flat_footed_to_that_attacker_alone() {
    after(
        "set Ann features=shatter-defenses
        attack Ann Post full @attack=10,2
        !~ vs AC 13
        condition Post shaken
        attack Ann Post full @attack=10,2
        ~ 10+12 = 22 vs AC 15
        ~ 2+7 = 9 vs AC 13
        hit Post total=3 damage=1
        ~ vs AC 15",
    );
}

#[test]
fn a_greater_feint_opens_the_foe_to_everybody_until_the_next_turn() {
    after(
        "set Ann features=greater-feint
        init Post 20 && init Ann 10 && start
        next
        feint Ann Post total=30
        next
        = Post: ac 13
        next
        = Post: ac 15",
    );
}

#[test]
fn arcane_strike_goes_by_the_caster_level_and_counts_as_magic() {
    after(
        "set Ann features=arcane-strike cl=5 level=10
        set Post dr=5/magic
        attack Ann Post arcane-strike @attack=10 @damage=1
        = Post: hp 193",
    );
}

#[test]
fn wind_stance_hides_from_shots_and_lightning_stance_from_all() {
    after(
        "buff Post wind-stance
        attack Ann Post @attack=10
        !~ miss chance
        attack Ann Post with=longbow @attack=10
        ~ 20% miss chance
        buff Post lightning-stance
        attack Ann Post @attack=10
        ~ 50% miss chance",
    );
}

#[test]
fn a_monks_styles_slow_then_stagger_then_strike_twice_more() {
    after(
        r#"set Ann features=scorpion-style,gorgons-fist,medusas-wrath melee="unarmed strike +12 (1d8+4)"
        attack Ann Post scorpion-style @attack=10 @damage=1 @save=15
        ~ DC 16
        ~ for 2 rounds
        = Post: speed 5
        attack Ann Post gorgons-fist @attack=10 @damage=1 @save=15
        ~ staggered for 1 round
        attack Ann Post medusas-wrath @attack=10,10,10 @damage=1,1,1
        = Post: hp 175"#,
    );
}

#[test]
fn pinpoint_targeting_passes_armour() {
    after(
        "set Ann features=pinpoint-targeting
        attack Ann Post pinpoint-targeting @attack=2
        ~ (longbow): 2+10 = 12 vs AC 12",
    );
}
