//! The universal rules that take hold of a creature.

use crate::against;

const GRABS: &str = "Melee bite +9 (1d6 plus grab)\nBase Atk +6; CMB +2 (+6 grapple); CMD 18";

#[test]
fn grab_uses_the_bracketed_bonus_and_constrict_follows_it() {
    against(&format!("{GRABS}\nSpecial Attacks constrict (1d4+3)")).play(
        "attack Brute Tam @attack=10 @damage=1 @maneuver=8
        = Tam: hp 99, held_by -
        attack Brute Tam @attack=10 @damage=1,2 @maneuver=9
        = Tam: hp 93, held_by Brute",
    );
}

#[test]
fn what_a_constriction_carries_comes_with_its_damage() {
    let coils = "Special Attacks constrict (1d4 plus poison)\nSpecial Abilities\n\
        Poison (Ex) Constrict—injury; save Fort DC 13; frequency 1/round for 4 rounds; effect 1 Dex; cure 1 save.";
    against(&format!("{GRABS}\n{coils}")).play(
        "attack Brute Tam @attack=10 @maneuver=2 @save=2
        = Tam: afflictions -
        attack Brute Tam @attack=10 @maneuver=19 @save=2
        = Tam: afflictions brute-poison, ability_damage dex=1",
    );
}

#[test]
fn the_engulfed_take_its_acid_and_its_paralysis_as_their_turn_begins() {
    against("Special Attacks engulf (DC 12, 1d6 acid and paralysis), paralysis (3 rounds, DC 20)")
        .play(
            "start
        next
        use engulf Tam by=Brute @save=11
        = Tam: hp 100, held_by Brute
        next @damage=4 @save=19
        = Tam: hp 96
        ~ paralyzed",
        );
}

#[test]
fn a_rake_is_only_for_the_held_and_a_rend_needs_both_claws() {
    against(
        "Melee 2 claws +9 (1d4)\nSpecial Attacks rake (2 claws +9, 1d6), rend (2 claws, 1d8+5)",
    )
    .play(
        "! use rake Tam by=Brute => has hold of
        attack Brute Tam full @attack=10,2 @damage=1,1,1
        = Tam: hp 99
        attack Brute Tam full @attack=10,10 @damage=1,1,1
        = Tam: hp 91
        maneuver Brute Tam grapple total=30
        use rake Tam by=Brute @attack=15,15 @damage=2,3
        = Tam: hp 86",
    );
}

#[test]
fn what_cannot_be_tripped_is_not() {
    against("CMB +5; CMD 15 (can't be tripped)").play("! maneuver Tam Brute trip total=40");
}

#[test]
fn hero_labs_constriction_is_no_blow_of_a_full_attack() {
    crate::against("Melee Constrict +10 (2d6+5) and Slam x2 +11 x2 (2d6+5)\nSpecial Attacks Grab\nBase Atk +6; CMB +12").play(
        "attack Brute Tam with=slam full @attack=10,2 @damage=1,1,1,1,1,1 @maneuver=15
        = Tam: hp 79, conditions grappled",
    );
}

#[test]
fn a_crush_goes_on_crushing() {
    crate::against(
        "Melee bite +10 (1d6)\nSpecial Attacks crush (DC 20, 4d6+13)\nBase Atk +6; CMB +12",
    )
    .play(
        "set Brute size=gargantuan
        use crush Tam by=Brute @save=2 @damage=1,1,1,1
        maintain Brute @maneuver=15 @damage=1,1,1,1
        = Tam: hp 66",
    );
}

#[test]
fn a_grab_reaches_the_size_that_its_block_gives() {
    let grabs = |lines: &str, size: &str| {
        let mut game = crate::against(&format!("Melee bite +9 (1d4 plus grab)\nCMB +20\n{lines}"));
        game.play(&format!("set Tam size={size}\nattack Brute Tam @attack=10"));
        game.step("= Tam: conditions grappled").is_ok()
    };
    let paragraph = |limit| format!("Special Abilities\nGrab (Ex) A brute can grab a foe {limit}.");
    assert!(grabs("", "medium") && !grabs("", "large"));
    assert!(grabs("Special Attacks grab (any size)", "colossal"));
    assert!(grabs("SQ grab (Large)", "large"));
    assert!(grabs(&paragraph("of any size"), "huge"));
    for limit in ["of up to Huge size", "up to two size categories larger than itself"] {
        assert!(grabs(&paragraph(limit), "huge") && !grabs(&paragraph(limit), "gargantuan"));
    }
    let smaller = paragraph("at least one size smaller than itself");
    assert!(grabs(&smaller, "small") && !grabs(&smaller, "medium"));
}

#[test]
fn a_grab_or_a_trip_goes_with_the_attack_that_only_its_paragraph_names() {
    crate::against(
        "Melee bite +9 (1d4), claw +9 (1d4)\nCMB +20\nSpecial Abilities\n\
        Trip (Ex) A brute that hits with its bite can attempt to trip its foe as a free action.\n\
        Improved Grab (Ex) To use this ability, a brute must hit with its claw. It can then attempt a grapple.",
    )
    .play(
        "attack Brute Tam with=bite @attack=10 @maneuver=10
        = Tam: conditions prone
        clear Tam prone
        attack Brute Tam with=claw @attack=10 @maneuver=10
        = Tam: conditions grappled",
    );
}
