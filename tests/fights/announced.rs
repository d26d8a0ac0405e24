//! What a player can say besides a total and its damage.

use crate::support::game;

const DUEL: &str = r#"
    rules pathfinder
    add Ann hp=50 side=party level=12 ac=15 cha=16 bab=3 str=10 dex=10
    add Fiend hp=100 ac=10 level=4 wis=10 bab=2 alignment=CE dr=10/good
    add Boar hp=100 ac=10 alignment=N
    init Ann 20
    init Fiend 10
    init Boar 5
    start
"#;

#[test]
fn holy_damage_is_for_the_evil_and_passes_their_damage_reduction() {
    game(DUEL).play(
        "hit Fiend by=Ann total=20 damage=12 type=slashing plus=7:holy
        = Fiend: hp 81
        hit Boar by=Ann total=20 damage=12 type=slashing plus=7:holy
        = Boar: hp 88",
    );
}

#[test]
fn concealment_foils_a_sneak_attack_and_may_foil_a_critical() {
    game(DUEL).play(
        "cast blur Boar cl=5
        hit Boar by=Ann total=20 damage=5 extra=20 sneak rider=3:bleed @chance=90
        = Boar: hp 95, bleeding 3
        crit Boar by=Ann total=20 damage=30 type=slashing @chance=10
        = Boar: hp 95",
    );
}

#[test]
fn an_unarmed_blow_touches_what_burns() {
    game(DUEL).play(
        "special Boar burn damage=2 dc=5
        hit Boar by=Ann total=20 damage=5
        = Ann: hp 50
        hit Boar by=Ann total=20 damage=5 unarmed @save=19
        = Ann: hp 48",
    );
}

#[test]
fn a_skill_total_needs_no_figure() {
    game(DUEL).play(
        "use demoralize Fiend by=Ann total=13
        = Fiend: conditions flat-footed
        use demoralize Fiend by=Ann total=14
        ~ shaken
        !~ assum
        feint Ann Fiend total=12
        ~ feint works
        ! use thunderstone Boar by=Ann total=9 => skill check",
    );
}

#[test]
fn a_touch_that_misses_is_held_until_another_spell() {
    game(DUEL).play(
        "cast shocking-grasp Boar by=Ann cl=1 @attack=2
        ~ holds the charge
        cast shocking-grasp Boar by=Ann cl=1 held @attack=15 @damage=4
        = Boar: hp 96
        ! cast shocking-grasp Boar by=Ann cl=1 held => no charge
        cast shocking-grasp Boar by=Ann cl=1 @attack=2
        cast shield by=Ann cl=1
        ! cast shocking-grasp Boar by=Ann cl=1 held => no charge",
    );
}

#[test]
fn a_paladin_lends_her_own_cha_and_a_judgment_ends_with_the_fight() {
    game(DUEL).play(
        r#"add Bo hp=20 side=party cha=8 melee="mace +0 (1d6)"
        use aura-of-justice Bo by=Ann
        attack Bo Fiend @attack=10 @damage=1
        ~ 10+3
        = Fiend: hp 87
        cast judgment by=Ann cl=4 choice=protection
        = Ann: ac 16
        end
        = Ann: ac 15"#,
    );
}

#[test]
fn a_fall_hurts_by_its_height_and_a_subduing_ray_takes_no_penalty() {
    game(DUEL).play(
        "end
        use fall Boar choice=30 @damage=2,2,2
        = Boar: hp 94, conditions prone
        cast storm-burst Fiend by=Ann cl=2 @attack=10
        ~ 10+3",
    );
}

#[test]
fn a_final_total_gains_nothing_but_from_a_foe_who_is_standing_up() {
    game(DUEL).play(
        "hit Boar by=Ann total=8 damage=1 flanking final
        = Boar: hp 100
        use alchemists-fire Boar by=Ann total=10 @damage=3
        = Boar: hp 97
        next
        condition Fiend prone
        use stand-up by=Fiend
        hit Fiend by=Ann total=6 damage=1 opportunity
        = Fiend: hp 99",
    );
}

#[test]
fn the_unlucky_take_the_worse_of_two_dice_and_lost_con_is_logged_in_hit_points() {
    game(DUEL).play(
        "cast touch-of-chaos Fiend by=Ann cl=1 @attack=15
        cast cause-fear Fiend by=Ann cl=1 dc=12 @save=19,3
        ~ 3+0 = 3 vs DC 12, failed
        ability Fiend con 4
        ~ loses hit points with that, 100 → 92",
    );
}

#[test]
fn a_rage_ends_with_the_fight_and_a_flank_helps_the_grab() {
    game(DUEL).play(
        r#"buff Ann rage level=1
        set Ann cmd=12
        set Fiend cmb=0 melee="tail +20 (1 plus grab)"
        next
        attack Fiend Ann flanking @attack=10 @maneuver=2
        ~ 2+6
        end
        = Ann: conditions fatigued"#,
    );
}

#[test]
fn the_usual_weapon_keeps_its_qualities_until_others_are_named() {
    let hit = "hit Fiend by=Ann total=20 damage=12 armed type";
    game(DUEL).play(&format!(
        "{hit}=slashing material=good\n= Fiend: hp 88
        {hit}=slashing\n= Fiend: hp 76
        {hit}=bludgeoning\n= Fiend: hp 74
        {hit}=slashing ranged\n= Fiend: hp 72
        hit Fiend by=Ann total=20 damage=12 type=slashing\n= Fiend: hp 70
        {hit}=slashing material=plain\n= Fiend: hp 68
        {hit}=slashing\n= Fiend: hp 66
        set Fiend dr=10/silver\n{hit}=slashing material=silver\n= Fiend: hp 54
        {hit}=slashing plus=4:holy\n= Fiend: hp 38"
    ));
}

#[test]
fn a_talent_that_is_named_is_played_and_adds_no_dice() {
    game(DUEL).play(
        "set Ann class=rogue
        hit Boar by=Ann total=20 damage=22 rider=crippling-strike
        = Boar: hp 78, ability_damage str=2
        !~ none are known
        hit Boar by=Ann total=20 damage=8 rider=bleeding-attack
        = Boar: hp 70, bleeding 6
        set Fiend immune=precision
        hit Fiend by=Ann total=20 damage=8 rider=crippling-strike
        = Fiend: ability_damage -",
    );
}

#[test]
fn a_rogues_rolled_attack_and_coup_de_grace_have_her_dice() {
    game(DUEL).play(
        r#"set Ann class=rogue level=3 melee="dagger +9 (1d4)"
        attack Ann Boar flanking @attack=10 @damage=1,3,3
        = Boar: hp 93
        condition Boar paralyzed
        attack Ann Boar coup @damage=1,1,4,4 @save=20
        = Boar: hp 83"#,
    );
}

#[test]
fn a_total_is_logged_without_a_die_and_with_what_is_taken_off_it() {
    game(DUEL).play(
        "set Fiend type=outsider
        feint Ann Fiend total=25
        ~ Ann's total of 25 takes -4 against a creature that is not humanoid
        ~ Ann's Bluff check: 21 vs DC 12, made
        use demoralize Fiend by=Ann total=24
        ~ Ann's Intimidate check: 24 vs DC 14, made",
    );
}
