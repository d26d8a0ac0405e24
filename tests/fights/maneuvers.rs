//! Combat maneuvers, their feats, and what a sunder does.

use crate::after;

#[test]
fn a_maneuver_meets_the_cmd_and_provokes_without_its_feat() {
    after(
        r#"maneuver Ann Post trip @maneuver=2
        ~ attack of opportunity
        = Post: conditions -
        maneuver Ann Post trip @maneuver=3
        = Post: conditions prone
        clear Post prone
        set Ann features=improved-trip,greater-trip
        maneuver Ann Post trip @maneuver=2
        ~ 2+16
        !~ an attack of opportunity
        ~ as it falls"#,
    );
}

#[test]
fn a_trip_or_a_disarm_that_fails_by_ten_turns_on_its_maker() {
    after(
        r#"maneuver Post Ann trip @maneuver=15
        = Post: conditions -
        maneuver Post Ann trip @maneuver=14
        = Post: conditions prone
        set Post cmd=40 melee="club +1 (1d6)"
        maneuver Ann Post disarm @maneuver=5
        = Ann: conditions disarmed"#,
    );
}

#[test]
fn size_bars_some_maneuvers_and_not_others() {
    after(
        r#"set Post size=huge
        ! maneuver Ann Post trip => too large
        ! maneuver Ann Post bull-rush => too large
        maneuver Ann Post grapple @maneuver=10
        = Ann: holding Post"#,
    );
}

#[test]
fn a_dirty_trick_lasts_a_round_more_for_each_five() {
    after(
        r#"init Ann 20 && init Post 10 && start
        maneuver Ann Post dirty-trick choice=sickened total=25
        ~ 3 rounds"#,
    );
}

#[test]
fn an_overrun_fells_when_made_by_five() {
    after(
        r#"maneuver Ann Post overrun total=19
        = Post: conditions -
        maneuver Ann Post overrun total=20
        = Post: conditions prone"#,
    );
}

#[test]
fn whatever_changes_an_attack_changes_a_maneuver() {
    after(
        r#"set Ann features=power-attack,combat-expertise
        maneuver Ann Post bull-rush power-attack flanking @maneuver=5
        ~ 5+11
        maneuver Ann Post bull-rush combat-expertise @maneuver=5
        ~ 5+9
        = Ann: ac 18"#,
    );
}

#[test]
fn concealment_can_spoil_a_maneuver() {
    after(
        r#"condition Post invisible
        maneuver Ann Post trip @maneuver=15 @chance=10
        = Post: conditions invisible"#,
    );
}

#[test]
fn a_sundered_weapon_is_broken_at_half_and_ruined_at_nothing() {
    after(
        r#"maneuver Post Ann sunder choice=weapon total=30 damage=12
        = Ann: attacks.0.bonus 12
        maneuver Post Ann sunder choice=weapon total=30 damage=11
        = Ann: attacks.0.bonus 10, attacks.0.damage 1d8+2, attacks.1.bonus 10
        attack Ann Post @attack=19 @damage=1
        = Post: hp 197
        maneuver Post Ann sunder choice=weapon total=30 damage=12
        ! attack Ann Post with=longsword"#,
    );
}

#[test]
fn broken_armour_gives_half_and_a_greater_sunder_goes_through_it() {
    after(
        r#"set Post ac=18 armor=6
        set Ann features=improved-sunder,greater-sunder
        maneuver Ann Post sunder choice=armor total=30 damage=25
        = Post: ac 15, hp 200
        maneuver Ann Post sunder choice=armor total=30 damage=29
        = Post: ac 12, hp 196
        ! maneuver Ann Post trip damage=3 => for a sunder"#,
    );
}

#[test]
fn a_feint_takes_the_dex_bonus_from_the_next_attack() {
    after(
        r#"set Ann skills=bluff:10
        set Post bab=2 wis=10
        init Ann 20 && init Post 10 && start
        next
        next
        feint Ann Post @check=10
        attack Ann Post @attack=10
        ~ vs AC 13
        attack Ann Post @attack=10
        ~ vs AC 15"#,
    );
}

#[test]
fn the_disarmed_fight_on_with_what_they_have_left() {
    after(
        r#"add Brute hp=90 ac=10 cmd=15 melee="axe +9/+4 (1d8), dagger +8 (1d4), bite +2 (1d4)"
        maneuver Ann Brute disarm total=15
        attack Brute Post full @attack=2,2,2
        !~ (axe)
        ~ (dagger)
        ~ (bite)
        clear Brute disarmed
        maneuver Ann Brute disarm total=25
        attack Brute Post full @attack=2,2,2
        !~ (dagger)
        ~ (bite)
        set Brute melee="axe +9 (1d8), bite +2 (1d4) or 2 claws +7 (1d4), bite +7 (1d4)"
        attack Brute Post full @attack=2,2,2
        ~ (claws)
        set Brute melee="axe +9 (1d8)"
        ! attack Brute Post full => is disarmed
        attack Brute Post @attack=2
        ~ must have drawn or picked one up
        clear Brute disarmed
        attack Brute Post full @attack=2
        ~ (axe)"#,
    );
}
