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

#[test]
fn a_paragraph_outweighs_another_monsters_entry_of_its_name() {
    against("Frightening Roar (Su) As a standard action, a brute can roar. Foes must make a DC 13 Fortitude save or be deafened for 1 minute.").play(
        "use frightening-roar Tam by=Brute @save=20
        use frightening-roar Tam by=Brute @save=2
        = Tam: conditions deafened",
    );
    against("Spikes (Ex) A brute can grip sheer ice.").play(
        "weapon Tam \"bite +20 (1d4)\"\nattack Tam Brute with=bite @attack=10\n= Tam: hp 100",
    );
}

#[test]
fn ability_damage_on_a_line_takes_its_paragraphs_save() {
    crate::against("Melee bite +9 (1d4 plus 2 Dex)\nSpecial Abilities\n\
        Numbing (Su) A brute's bite numbs, causing 2 points of Dexterity damage unless the target succeeds on a DC 13 Fortitude save.").play(
        "attack Brute Tam @attack=10 @save=13
        !~ Dex damage
        attack Brute Tam @attack=10 @save=2
        ~ Dex damage 0 → 2",
    );
}

#[test]
fn a_touch_that_saps_strength_kills_if_its_paragraph_says_so() {
    crate::against("Melee incorporeal touch +9 (3d6 Strength damage)\nSpecial Abilities\n\
        Strength Damage (Su) A brute's touch deals 3d6 points of Strength damage. A creature dies if this damage equals or exceeds its Strength.")
        .play("attack Brute Tam @attack=10 @damage=4,4,4\n= Tam: state dead");
}

#[test]
fn some_leave_a_victim_safe_for_a_day_whatever_its_save() {
    against("Leer (Su) A foe must make a DC 13 Will save or take 1d6 points of cold damage. Whether or not it saves, it is immune to that brute's leer for 24 hours.").play(
        "use leer Tam by=Brute @save=2 @damage=4
        use leer Tam by=Brute @save=2 @damage=4
        = Tam: hp 96",
    );
}

#[test]
fn using_a_special_that_describes_an_attack_makes_that_attack() {
    crate::against("Ranged spittle +5 touch (1d4 acid)\nSpecial Abilities\n\
        Spittle (Ex) A hit deals 1d4 points of acid damage and forces the target to make a DC 13 Fortitude save or be sickened for 1 round.")
        .play("use spittle Tam by=Brute @attack=15 @damage=3 @save=2\n= Tam: hp 97, conditions sickened");
}

#[test]
fn a_save_can_come_again_each_round() {
    against("Rot (Su) When a brute damages a creature with its bite, the wound festers. For the next 3 rounds, the victim must make a DC 13 Fortitude save at the start of its turn or take 1d6 points of acid damage.").play(
        "attack Brute Tam with=bite @attack=10 @damage=1
        = Tam: hp 99
        wait 6 @save=2,20,2,2 @damage=5,5,5
        = Tam: hp 89, conditions -",
    );
}

#[test]
fn the_same_damage_falls_on_those_who_bite_it() {
    against("Chill (Ex) A brute is icy, dealing 1d6 points of damage with its touch. Creatures that strike a brute with natural weapons take this same cold damage.").play(
        "attack Tam Brute @attack=10
        = Tam: hp 100
        weapon Tam \"bite +20 (1d4)\"
        attack Tam Brute with=bite @attack=10 @damage=1,4
        = Tam: hp 96",
    );
}

#[test]
fn a_second_effect_follows_a_universal_rule() {
    crate::against("Special Attacks breath weapon (15-ft. cone, 1d6 fire, Reflex DC 13 half)\nSpecial Abilities\n\
        Soot (Su) Any creature damaged by a brute's breath weapon must make a DC 13 Fortitude save or be dazzled for 1 minute.")
        .play("use breath-weapon Tam by=Brute @damage=4 @save=2,2\n= Tam: hp 96, conditions dazzled");
    against("Energy Drain (Su) A brute's embrace bestows one negative level. The victim must also make a DC 15 Will save or be dazed for 1 round. The Fortitude save to remove the level is DC 12.").play(
        "use energy-drain Tam by=Brute @save=2
        ~ negative level
        ~ DC 15
        ~ dazed",
    );
}

#[test]
fn a_penalty_runs_its_time() {
    against("Murk (Su) A foe must make a DC 13 Will save or take a -2 penalty to AC for 2 rounds.")
        .play(
            "use murk Tam by=Brute @save=2
        = Tam: ac 10
        wait 2
        = Tam: ac 12",
        );
}

#[test]
fn a_special_that_is_only_named_says_so() {
    crate::against("Special Attacks eerie hum")
        .play("use eerie-hum Tam by=Brute\n~ gives no text for eerie hum");
}

#[test]
fn an_immunity_with_points_runs_out() {
    crate::against("Immune fire (12 points), sleep").play(
        "damage Brute 10 type=fire
        = Brute: hp 60
        damage Brute 10 type=fire
        = Brute: hp 52",
    );
}

#[test]
fn damage_for_later_rounds_comes_with_each_of_the_victims_turns() {
    against("Slime (Ex) A foe must succeed at a DC 13 Reflex save or take 1d6 points of acid damage each round for 2 rounds.").play(
        "use slime Tam by=Brute @save=2
        = Tam: hp 100
        wait 5 @damage=3,4
        = Tam: hp 93",
    );
}

#[test]
fn a_paragraph_that_names_a_spell_plays_it_at_its_own_dc() {
    against("Dismiss (Su) As a standard action, a brute can wave at a foe. This functions as insanity (CL 13th, Will DC 16 negates).").play(
        "use dismiss Tam by=Brute @save=16
        = Tam: conditions -
        use dismiss Tam by=Brute @save=15
        ~ DC 16
        ~ insanity",
    );
}

#[test]
fn a_paragraph_that_exposes_to_its_owners_poison_plays_that_poison() {
    against("Poison (Ex) Bite—injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save.\n\
        Spit (Ex) Once per day a brute can spray its venom. Each foe nearby is exposed to the brute's poison.").play(
        "use spit Tam by=Brute @save=2
        ~ DC 14
        ~ Str",
    );
}

#[test]
fn a_hide_that_eats_weapons_harms_the_one_that_strikes_it() {
    against("Rust (Ex) A weapon that strikes a brute takes 4d6 points of acid damage unless its wielder makes a DC 15 Reflex save.").play(
        "attack Tam Brute @attack=10 @damage=1,6,6,6,6 @save=2
        ~ hardness
        = Tam: hp 100",
    );
}

#[test]
fn a_blow_that_is_worse_on_a_critical_is_so_only_then() {
    against("Rattle (Ex) A creature hit by a brute's bite must make a DC 13 Fortitude save or be dazed for 1 round. \
        On a critical hit, one that fails is stunned for 2 rounds instead.").play(
        "attack Brute Tam with=bite @attack=10 @save=2
        = Tam: conditions dazed
        attack Brute Tam with=bite @attack=20 @confirm=19 @save=2
        = Tam: conditions dazed|stunned",
    );
}

#[test]
fn what_needs_both_claws_comes_with_the_second_hit() {
    let lines = "Melee 2 claws +9 (1d4)\nSpecial Abilities\nShake (Ex) If a brute hits a foe with \
        both claws, the foe must make a DC 13 Fortitude save or be dazed for 1 round.";
    crate::against(lines).play(
        "attack Brute Tam full @attack=10,1
        = Tam: conditions -
        attack Brute Tam full @attack=10,10 @save=2
        = Tam: conditions dazed",
    );
}

#[test]
fn quills_have_their_own_dice_for_a_grapple() {
    against("Quills (Ex) A creature that strikes a brute with a melee weapon takes 1d3 piercing damage. \
        A creature that grapples a brute takes 2d4 piercing damage.").play(
        "maneuver Tam Brute grapple total=40 @damage=4,4
        = Tam: hp 92",
    );
}
