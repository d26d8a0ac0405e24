//! Grabbing, keeping and breaking a hold, and being inside another creature.

use crate::after;

#[test]
fn a_hold_hampers_both_and_is_kept_at_five_more() {
    after(
        r#"maneuver Ann Post grapple @maneuver=10
        = Ann: holding Post, ac 13, conditions grappled
        = Post: held_by Ann, ac 13, cmd 13
        maintain Ann pin @maneuver=2
        ~ 2+17
        = Post: conditions pinned
        maintain Ann @maneuver=1
        = Post: held_by -, conditions -"#,
    );
}

#[test]
fn a_hold_is_broken_by_cmb_or_escape_artist_and_reversed_by_cmb() {
    after(
        r#"maneuver Ann Post grapple @maneuver=10
        escape Post @maneuver=19
        = Post: held_by Ann
        escape Post reverse total=22
        = Post: held_by -, holding Ann
        set Ann skills=escape-artist:20
        escape Ann @check=2
        = Ann: held_by -
        ! escape Ann => is not held"#,
    );
}

#[test]
fn a_hold_ends_when_its_holder_cannot_act() {
    after(
        r#"maneuver Ann Post grapple @maneuver=10
        condition Ann stunned
        = Post: held_by -"#,
    );
}

#[test]
fn a_grab_follows_a_hit_and_constricts_on_each_check() {
    after(
        r#"add Snake hp=40 str=18 cmb=6 cmd=18 melee="bite +9 (1d4+6 plus grab)"
        special Snake constrict damage=1d4+6
        attack Snake Post @attack=10 @damage=1,1 @maneuver=5
        ~ 5+10
        = Post: held_by Snake, hp 186
        buff Snake might str=4
        maintain Snake @maneuver=5 @damage=1,1
        = Post: hp 166"#,
    );
}

#[test]
fn a_grab_by_one_limb_is_twenty_harder_and_leaves_the_holder_free() {
    after(
        r#"add Squid hp=90 size=huge cmb=26 cmd=30 melee="tentacle +15 (1d6 plus grab)"
        attack Squid Post one-limb @attack=10 @maneuver=5
        ~ 5+10
        = Squid: holding Post, conditions -
        = Post: conditions grappled
        maintain Squid @maneuver=5
        ~ 5+15"#,
    );
}

#[test]
fn greater_grapple_has_a_second_check() {
    after(
        r#"set Ann features=improved-grapple,greater-grapple
        maneuver Ann Post grapple @maneuver=10
        maintain Ann pin @maneuver=1,10
        = Post: conditions pinned"#,
    );
}

#[test]
fn the_swallowed_are_digested_until_they_cut_a_way_out() {
    after(
        r#"add Worm hp=100 ac=22 size=huge cmb=25 cmd=35 melee="bite +20 (1d8 plus grab)"
        special Worm swallow-whole damage=1d6:acid
        weapon Ann "dagger +12 (1d4+4)"
        init Worm 20 && init Ann 10 && init Post 1 && start
        attack Worm Ann @attack=10 @damage=1 @maneuver=10
        maintain Worm swallow @maneuver=10 @damage=1
        = Worm: conditions -
        next @damage=3
        = Ann: hp 95
        attack Ann Worm with=longsword @attack=15 @damage=8
        = Ann: held_by Worm
        attack Ann Worm with=dagger @attack=15 @damage=1
        = Ann: held_by Worm
        attack Ann Worm with=dagger @attack=15 @damage=1
        = Ann: held_by -
        attack Worm Ann @attack=10 @maneuver=10
        ! maintain Worm swallow => until the cut has healed
        heal Worm 10
        maintain Worm swallow @maneuver=10
        escape Ann total=40
        = Ann: held_by Worm, conditions grappled"#,
    );
}

#[test]
fn the_swallowed_are_cut_out_of_a_fallen_beast_when_the_fight_ends() {
    after(
        r#"add Worm hp=100 size=huge con=20 cmb=25 melee="bite +20 (1d8 plus grab)"
        special Worm swallow-whole damage=1d6:acid
        init Worm 20 && init Ann 10 && init Post 1 && start
        attack Worm Ann @attack=10 @damage=1 @maneuver=10
        maintain Worm swallow @maneuver=10 @damage=1
        damage Worm 105
        = Ann: held_by Worm
        end
        = Ann: held_by -, conditions -"#,
    );
}

#[test]
fn a_fast_swallow_follows_the_grab_and_loses_nothing_by_failing() {
    after(
        r#"add Toad hp=50 size=large cmb=12 cmd=20 features=fast-swallow melee="bite +9 (1d8 plus grab)"
        special Toad swallow-whole damage=1d6
        init Post 20 && init Toad 10 && init Ann 1 && start && next
        attack Toad Post fast-swallow @attack=10 @maneuver=10,1
        = Post: conditions grappled
        release Toad
        attack Toad Post fast-swallow @attack=10 @maneuver=10,10
        = Post: conditions grappled|swallowed"#,
    );
}

#[test]
fn an_engulfing_brings_its_riders_and_no_air() {
    after(
        r#"add Cube hp=50 size=large type=ooze cmd=15
        special Cube engulf dc=14 damage=1d6:acid
        special Cube paralysis dc=20 for=9 rides=engulf
        set Post con=1
        init Cube 20 && init Post 10 && init Ann 1 && start
        use engulf Post by=Cube @save=2,20
        = Post: held_by Cube
        next @damage=2 @save=2
        ~ paralyzed
        ~ breath
        = Post: hp 198
        kill Cube
        = Post: held_by -"#,
    );
}

#[test]
fn the_smothered_run_out_of_breath_and_die_in_three_rounds() {
    after(
        r#"set Ann features=smother
        set Post con=1
        init Post 10 && init Ann 5 && start
        next
        maneuver Ann Post grapple @maneuver=10
        next @maneuver=10 @duration=6 @check=2
        = Post: hp 0
        next
        next @maneuver=10
        = Post: state dead"#,
    );
}

#[test]
fn the_strangled_cannot_speak_while_the_hold_lasts() {
    after(
        r#"set Ann features=strangle
        maneuver Ann Post grapple @maneuver=10
        = Post: conditions grappled|strangled
        release Ann
        = Post: conditions -"#,
    );
}

#[test]
fn a_whirlwind_carries_the_smaller_until_it_ends() {
    after(
        r#"add Gust hp=50 size=large str=18 level=4 melee="slam +9 (1d8+4)"
        special Gust whirlwind dc=16
        init Gust 20 && init Post 10 && init Ann 1 && start
        use whirlwind Post by=Gust @save=2,2 @damage=1
        = Post: hp 195, held_by Gust
        ! escape Post => cannot leave
        next @damage=1
        = Post: hp 190
        clear Gust whirling
        = Post: held_by -"#,
    );
}
