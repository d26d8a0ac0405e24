//! A player's sneak attack, and the rogue talents that ride on anybody's.

use woundbook::model::Answer;

use crate::after;

const ROGUE: &str = "add Kit hp=30 side=party ac=15 class=rogue level=5";

#[test]
fn a_bare_sneak_adds_the_dice_that_are_known_and_else_says_that_it_adds_none() {
    after(ROGUE).play(
        "hit Post by=Kit total=20 damage=5 sneak @damage=1,2,3
        ~ plus 3d6
        = Post: hp 189
        hit Post by=Kit total=20 damage=5 flanking
        = Post: hp 184
        hit Post by=Kit total=20 damage=5 sneak extra=4
        = Post: hp 175
        crit Post by=Kit total=20 damage=10 sneak @damage=1,1,1
        = Post: hp 162
        hit Post by=Ann total=20 damage=5 sneak
        ~ Ann adds no sneak attack dice
        = Post: hp 157
        special Ann sneak-attack damage=1d6
        hit Post by=Ann total=20 damage=5 sneak @damage=2
        !~ adds no
        = Post: hp 150",
    );
}

#[test]
fn a_bare_sneak_asks_for_the_class_and_the_level_and_then_for_the_dice() {
    let answers = [Answer::Text("rogue".into()), Answer::Number(3), Answer::Number(9)];
    after("add Kit hp=30 side=party")
        .answer("hit Post by=Kit total=20 damage=5 sneak", &answers)
        .play("~ plus 2d6\n= Post: hp 186");
}

#[test]
fn one_talent_rides_on_a_sneak_attack_that_hurts() {
    after(ROGUE).play(
        "set Kit features=bleeding-attack
        hit Post by=Kit total=20 damage=5
        = Post: bleeding null
        hit Post by=Kit total=20 damage=5 sneak concealment @chance=90
        = Post: bleeding null
        hit Post by=Kit total=20 damage=5 sneak
        = Post: bleeding 3
        clear Post bleed
        set Kit features=bleeding-attack,crippling-strike
        hit Post by=Kit total=20 damage=5 sneak
        = Post: bleeding null, ability_damage str=2
        hit Post by=Kit total=20 damage=5 sneak rider=2:str
        = Post: ability_damage str=4
        add Blob hp=90 ac=5 type=ooze
        hit Blob by=Kit total=20 damage=5 sneak
        = Blob: hp 85, ability_damage -",
    );
}

#[test]
fn talents_slow_a_foes_reactions_and_dispel_its_spells() {
    after(ROGUE).play(
        "set Kit features=dispelling-attack
        cast bless Ann cl=2
        hit Ann by=Kit total=20 damage=1 sneak @resistance=8
        ~ 8+5
        = Ann: conditions -
        set Kit features=slow-reactions
        init Ann 30 && init Kit 20 && init Post 10 && start
        next
        hit Ann by=Kit total=20 damage=1 sneak
        attack Ann Kit opportunity @attack=2
        ~ has no attack of opportunity (slow to react)
        next
        next
        next
        = Ann: conditions -",
    );
}

#[test]
fn surprise_attack_catches_those_who_have_acted_but_only_in_the_surprise_round() {
    after(
        "add Dozer hp=9
        set Ann features=surprise-attack
        surprise Dozer
        init Post 30 && init Ann 20 && init Dozer 10 && start
        clear Post flat-footed
        next
        attack Ann Post @attack=2
        ~ vs AC 13
        next
        attack Ann Post @attack=2
        ~ vs AC 15",
    );
}

#[test]
fn a_splash_weapon_deals_no_sneak_attack() {
    after(ROGUE).play(
        "condition Post blinded
        use alchemists-fire Post by=Kit @attack=15 @damage=4
        !~ plus 3d6
        = Post: hp 196
        use acid Post by=Kit @attack=15 @damage=4
        = Post: hp 192
        cast acid-splash Post by=Kit cl=1 @attack=15 @damage=1,1,1,1
        = Post: hp 188",
    );
}

#[test]
fn a_rogues_total_is_taken_to_hold_the_dice_only_where_they_would_count() {
    after(ROGUE).play(
        "hit Post by=Kit total=20 damage=5
        !~ sneak attack
        hit Post by=Kit total=20 damage=5 flanking
        ~ Taken to include sneak attack
        hit Post by=Kit total=20 damage=5 flanking concealment @chance=90
        ~ No sneak attack can hurt Post
        set Post features=light-fortification
        hit Post by=Kit total=20 damage=5 flanking
        ~ 25% fortification",
    );
}
