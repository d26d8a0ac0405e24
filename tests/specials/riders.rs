//! The universal rules that come with a hit.

use crate::against;

#[test]
fn paralysis_spares_those_whom_its_bracket_exempts() {
    against("Melee claw +9 (1d4 plus paralysis)\nSpecial Attacks paralysis (1d4+1 rounds, DC 13, elves are immune to this effect)").play(
        "add Lia hp=20 subtypes=elf
        attack Brute Lia @attack=10 @save=2
        = Lia: conditions -
        attack Brute Tam @attack=10 @save=12 @duration=1
        ~ paralyzed
        wait 2
        = Tam: conditions -",
    );
}

#[test]
fn a_disease_under_its_own_heading_answers_to_plus_disease() {
    against("Melee bite +9 (1d4 plus disease), claw +9 (1d4)\nSpecial Abilities\n\
        Grave Ague (Ex) Injury; save Fort DC 13; onset 1 day; frequency 1/day; effect 1 Con damage; cure 1 save.").play(
        "attack Brute Tam with=claw @attack=10 @save=2
        = Tam: afflictions -
        attack Brute Tam with=bite @attack=10 @save=2
        = Tam: afflictions brute-grave-ague",
    );
}

#[test]
fn a_poisons_secondary_effect_follows_its_initial_one() {
    against("Melee sting +9 (1d4 plus poison)\nSpecial Abilities\n\
        Poison (Ex) Sting—injury; save Fort DC 13; frequency 1/round for 3 rounds; initial effect 1 Str; secondary effect 2 Dex; cure 1 save.").play(
        "attack Brute Tam @attack=10 @save=2
        = Tam: ability_damage str=1
        wait 5 @save=2,2
        = Tam: ability_damage dex=4|str=1, afflictions -",
    );
}

#[test]
fn strength_damage_kills_at_the_score_and_takes_no_hit_points() {
    against("Melee incorporeal touch +9 (1d6 Strength damage)\nSpecial Abilities\n\
        Strength Damage (Su) A brute's touch deals 1d6 points of Strength damage to a living creature. \
        A creature dies if this Strength damage equals or exceeds its Strength score.").play(
        "attack Brute Tam @attack=10 @damage=6
        attack Brute Tam @attack=10 @damage=3
        = Tam: hp 100, ability_damage str=9, state ok
        attack Brute Tam @attack=10 @damage=1
        = Tam: state dead",
    );
}

#[test]
fn drain_that_both_the_line_and_a_paragraph_give_is_dealt_once_and_allows_the_save() {
    against("Melee slam +9 (1d4 plus 1d4 Wis drain)\nSpecial Abilities\n\
        Mind Leech (Su) A creature hit by a brute's slam must make a DC 14 Will save or take 1d4 points of Wisdom drain.").play(
        "attack Brute Tam @attack=10 @damage=1,2,2 @save=14
        = Tam: ability_drain -
        attack Brute Tam @attack=10 @damage=1,2,2 @save=13
        = Tam: ability_drain wis=2",
    );
}

#[test]
fn heat_is_dealt_once_whether_or_not_the_attacks_line_has_it() {
    for attack in ["slam +9 (1d4)", "slam +9 (1d4 plus 1d6 fire)", "slam +9 (1d4 plus heat)"] {
        against(&format!("Melee {attack}\nSpecial Attacks heat (1d6 fire)"))
            .play("attack Brute Tam @attack=10 @damage=1,5,5\n= Tam: hp 94");
    }
}

#[test]
fn energy_drain_bleed_and_burn_go_by_their_brackets() {
    against(
        "Melee slam +9 (1d4 plus energy drain), bite +9 (1d4 plus bleed), claw +9 (1d4 plus burn)\n\
        Special Attacks bleed (1d6), burn (1d8, DC 14), energy drain (2 levels, DC 16)",
    )
    .play(
        "attack Brute Tam with=claw @attack=10 @damage=1,7 @save=13
        = Tam: hp 92, conditions burning
        attack Brute Tam with=bite @attack=10
        attack Brute Tam with=slam @attack=10
        = Tam: bleeding 1d6, negative_levels 2
        = Brute: temp_hp 10
        heal Tam 1
        wait 25h anyway @save=19,19,19,19,19,19
        = Tam: negative_levels 0",
    );
}

#[test]
fn two_poisons_under_one_heading_each_go_with_their_own_attack() {
    against("Melee bite +9 (1d4 plus poison), sting +9 (1d4 plus poison)\nSpecial Abilities\n\
        Poison (Ex) Bite—injury; save Fort DC 18; frequency 1/round for 3 rounds; effect 1 Str; cure 1 save; \
        sting—injury; save Fort DC 12; frequency 1/round for 3 rounds; effect 2 Dex; cure 1 save.").play(
        "attack Brute Tam with=sting @attack=10 @save=12
        = Tam: afflictions -
        attack Brute Tam with=sting @attack=10 @save=2
        = Tam: ability_damage dex=2
        attack Brute Tam with=bite @attack=10 @save=12
        = Tam: ability_damage dex=2|str=1",
    );
}

#[test]
fn a_disease_that_is_only_named_takes_its_usual_course() {
    against(
        "Melee bite +9 (1d4 plus disease)\nSpecial Attacks disease (DC 19)\nSpecial Abilities\n\
        Disease (Su) Ghoul Fever: see the ghoul.",
    )
    .play(
        "attack Brute Tam @attack=10 @save=18
        = Tam: afflictions ghoul-fever",
    );
}

#[test]
fn a_paragraph_that_kills_outright_does_so_only_on_a_failed_save() {
    against("Melee bite +9 (1d4)\nSpecial Abilities\nSnuff (Su) As a standard action, a brute can pinch out the life of \
        its victim, killing it instantly. The victim may resist with a DC 15 Fortitude save.").play(
        "use snuff Tam by=Brute @save=19
        = Tam: state ok
        use snuff Tam by=Brute @save=2
        = Tam: state dead",
    );
}

#[test]
fn a_rider_with_no_figures_anywhere_has_the_usual_ones() {
    crate::against("Melee slam +9 (1d4 plus energy drain)").play(
        "attack Brute Tam @attack=10
        = Tam: negative_levels 1",
    );
}

#[test]
fn a_brackets_permanent_is_its_time() {
    crate::against(
        "Melee slam +9 (1d4 plus paralysis)\nSpecial Attacks paralysis (permanent, DC 15)",
    )
    .play(
        "attack Brute Tam @attack=10 @save=2
        wait 1h
        = Tam: conditions paralyzed",
    );
}

#[test]
fn a_faith_stealing_strike_goes_with_each_blow_until_a_save_is_made() {
    crate::against("Melee slam +9 (1d4)\nSpecial Attacks faith-stealing strike (DC 15)").play(
        "attack Brute Tam @attack=10 @save=14
        = Tam: conditions faith-stealing-strike
        wait 2
        attack Brute Tam @attack=10 @save=15
        attack Brute Tam @attack=10
        = Tam: conditions -",
    );
}

#[test]
fn a_spell_that_is_listed_as_a_defence_or_an_aura_is_in_force() {
    crate::against("Defensive Abilities freedom of movement").play(
        "condition Brute entangled
        = Brute: conditions -",
    );
    crate::against("Defensive Abilities freedom of movement\nSpell-Like Abilities (CL 9th)\n1/day—freedom of movement").play(
        "condition Brute entangled
        = Brute: conditions entangled",
    );
    let constant = "\nSpell-Like Abilities (CL 15th)\nConstant—unholy aura (DC 18)";
    for spells in ["", constant] {
        crate::against(&format!("Aura unholy aura (DC 18){spells}")).play(
            "attack Tam Brute @attack=10 @damage=1
            !~ Fortitude
            set Tam alignment=LG
            attack Tam Brute @attack=10 @damage=1,3 @save=17
            ~ DC 18
            = Tam: ability_damage.str 3",
        );
    }
}

#[test]
fn searing_blood_answers_a_blade_and_not_a_mace() {
    for name in ["dragon blood (1d6 fire)", "corrosive blood (1d6)"] {
        crate::against(&format!("Defensive Abilities {name}")).play(
            "attack Tam Brute @attack=10 @damage=1
            = Tam: hp 100
            weapon Tam \"dagger +20 (1d4)\"
            attack Tam Brute with=dagger @attack=10 @damage=1,4
            = Tam: hp 96",
        );
    }
}

#[test]
fn a_critical_stuns_or_staggers_a_construct_that_is_vulnerable_to_it() {
    for (save, condition) in [(2, "stunned"), (19, "staggered")] {
        crate::against("Weaknesses vulnerable to critical hits and electricity").play(&format!(
            "set Brute type=construct fort=0
            attack Tam Brute @attack=20 @confirm=19 @save={save}
            = Brute: conditions {condition}"
        ));
    }
}

#[test]
fn a_blind_creature_meets_no_gaze() {
    let lines = "Weaknesses blind\nSpecial Abilities\n\
        Gaze (Su) Stunned for 1 round, 30 feet, Will DC 30 negates.";
    crate::against(lines).play(
        "add Brute name=Other
        use gaze Other by=Brute
        = Other: conditions -
        ~ immune",
    );
}

#[test]
fn a_creature_that_freezes_takes_20_on_stealth() {
    crate::against("Skills Stealth +7\nSQ freeze (as a stump)").play(
        "use freeze Tam by=Brute
        ~ DC 27",
    );
}

#[test]
fn a_kinds_own_ability_needs_no_paragraph() {
    let read = |heading: &str, lines: &str, name: &str| {
        let block = format!("{heading}\nAC 12\nhp 61\nMelee bite +9 (1d4)\n{lines}");
        let sheet = woundbook::import::read_text(&block).unwrap().creatures.remove(0).sheet;
        sheet.special(name).cloned()
    };
    let fever = "Special Attacks disease (DC 19)";
    let course = |heading| read(heading, fever, "disease").unwrap().course.map(|it| it.dc);
    assert_eq!(course("Ghoul Reeve CR 4\nCE Medium undead"), Some(19));
    assert_eq!(course("Bog Reeve CR 4\nCE Medium undead"), None);

    let leshy = read("Sprig CR 1\nN Small plant (leshy)", "SQ verdant burst", "verdant-burst");
    assert_eq!(leshy.unwrap().when, Some(woundbook::model::Trigger::Felled));
    let husk = read("Exoskeleton Tick CR 1\nNE Small undead", "SQ burst (DC 12)", "burst").unwrap();
    assert_eq!((husk.dc, husk.condition.as_deref()), (Some(12), Some("staggered")));
}
