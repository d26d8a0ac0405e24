//! Specials that are read from their paragraphs.

use crate::support::Game;

fn against(paragraph: &str) -> Game {
    crate::against(&format!("Melee bite +9 (1d4), claw +9 (1d4)\nSpecial Abilities\n{paragraph}"))
}

#[test]
fn damage_that_comes_before_the_save_is_neither_halved_nor_negated() {
    against("Jolt (Su) A foe takes 2d6 points of electricity damage and must succeed at a DC 13 Fortitude save or be stunned for 1 round.").play(
        "use jolt Tam by=Brute @damage=3,4 @save=13
        = Tam: hp 93, conditions -
        use jolt Tam by=Brute @damage=3,4 @save=12
        = Tam: hp 86, conditions stunned
        special Brute jolt half
        use jolt Tam by=Brute @damage=3,4 @save=19
        = Tam: hp 83",
    );
}

#[test]
fn two_conditions_with_one_time_end_together() {
    against("Din (Ex) A foe must make a DC 13 Fortitude save or be deafened and staggered for 1d6 rounds.").play(
        "use din Tam by=Brute @save=2 @duration=3,6
        wait 2
        = Tam: conditions deafened|staggered
        wait 1
        = Tam: conditions -",
    );
}

#[test]
fn what_needs_a_critical_comes_only_with_one_by_that_attack() {
    against("Maim (Ex) When a brute confirms a critical hit with its bite, the target takes 1d4 points of bleed damage.").play(
        "attack Brute Tam with=bite @attack=10
        attack Brute Tam with=claw @attack=20 @confirm=19
        = Tam: bleeding null
        attack Brute Tam with=bite @attack=20 @confirm=19
        = Tam: bleeding 1d4",
    );
}

#[test]
fn barbs_hurt_whoever_hits_and_death_throes_are_put_to_the_gm_once() {
    against("Barbs (Ex) Any creature that strikes a brute with a melee weapon takes 1d8 points of piercing damage.\n\
        Death Throes (Su) When killed, a brute bursts, dealing 2d6 points of fire damage to all creatures within 10 feet (Reflex DC 14 half).").play(
        "attack Tam Brute @attack=10 @damage=1,5
        = Tam: hp 95
        damage Brute 200
        ~ death throes
        !~ see its notes
        use death-throes Tam by=Brute @damage=4,4 @save=14
        = Tam: hp 91",
    );
}

#[test]
fn a_ray_must_hit_before_it_calls_for_its_save() {
    against("Ray (Su) As a standard action, a brute can make a ranged touch attack. A creature struck must succeed at a DC 13 Will save or be dazed for 1 round.").play(
        "use ray Tam by=Brute @attack=2 @save=2
        = Tam: conditions -
        use ray Tam by=Brute @attack=19 @save=2
        = Tam: conditions dazed",
    );
}

#[test]
fn a_rider_with_only_a_save_rolls_it_and_shows_its_words() {
    against("Mark (Su) A creature hit by a brute's claw must make a DC 13 Will save or forget its own name.")
        .play("attack Brute Tam with=claw @attack=10 @save=2\n~ DC 13\n~ forget its own name");
}

#[test]
fn a_fear_aura_with_no_paragraph_works_as_the_spell() {
    crate::against("Aura fear aura (20 ft., DC 15)").play(
        "use fear-aura Tam by=Brute @save=15
        = Tam: conditions shaken
        wait 1
        use fear-aura Tam by=Brute @save=14
        wait 7
        = Tam: conditions panicked
        wait 1
        = Tam: conditions -",
    );
}

#[test]
fn a_bonus_against_spells_counts_against_any_spell() {
    crate::against("Fort +0, Ref +0, Will +0; +2 vs. spells")
        .play("cast slow Brute by=Tam cl=5 dc=15 @save=13\n= Brute: conditions -");
}
