use super::ward;

#[test]
fn each_cure_leaves_less_the_graver_the_wound_that_it_closes() {
    let gains = [
        ("light", [0, 6, 6]),
        ("moderate", [10, 0, 11]),
        ("serious", [10, 10, 0]),
        ("critical", [11, 10, 10]),
    ];
    for (row, (spell, gains)) in gains.into_iter().enumerate() {
        for (rank, severity) in ["mild", "moderate", "serious"].into_iter().enumerate() {
            let left = if rank <= row { "wounds -" } else { "wounds.0.location left-arm" };
            ward(&format!(
                "damage Mira 50\nwound Mira left-arm {severity} bludgeoning @shock=20
                cast cure-{spell}-wounds Mira cl=9 @healing=1,1\n= Mira: hp {}, {left}",
                30 + gains[rank]
            ));
        }
    }
}

#[test]
fn a_cure_closes_the_named_wound_and_a_healers_hands_add_to_it() {
    ward(
        "damage Mira 50\nwound Mira torso moderate bludgeoning\nwound Mira left-arm mild bludgeoning
        set Osk features=hands-of-the-healer\n! cast heal Mira cl=11 wound=head => not wounded
        cast cure-moderate-wounds Mira cl=3 wound=left-arm by=Osk @healing=2\n= Mira: hp 38, wounds.0.location torso",
    );
}

#[test]
fn with_hit_points_first_only_the_surplus_reaches_a_wound() {
    let cure = "cast cure-light-wounds Mira cl=2 @healing=4";
    ward(&format!(
        "option magic hp-first\ndamage Mira 8\nwound Mira torso mild bludgeoning damage=8
        {cure}\n= Mira: hp 78\n!~ knits\n{cure}\n~ knits: 4 of 8\n{cure}\n= Mira: hp 80, wounds -"
    ));
}

#[test]
fn under_simple_recovery_rest_closes_a_wound_without_a_scar() {
    ward(
        "option recovery simple\ndamage Mira 30\nwound Mira torso moderate bludgeoning damage=12
        rest 5d @scar=19\n~ torso has healed (day 4)\n= Mira: wounds -, scars 0",
    );
}

#[test]
fn positive_energy_heals_the_living_and_a_cure_burns_the_undead() {
    ward(
        "add Husk hp=30 type=undead will=0\ndamage all 10\nchannel all 2d6 @healing=3,4
        = Mira: hp 77\n= Osk: hp 37\n= Husk: hp 20\ncast cure-light-wounds Husk cl=1 @damage=5 @save=2\n= Husk: hp 14",
    );
}

#[test]
fn scars_add_up_to_a_limit_and_fade() {
    let scar = "wound Mira torso moderate bludgeoning damage=70\ncast heal Mira cl=11 @scar=10";
    ward(&format!(
        "{scar}\n= Mira: skill_modifiers.bluff -6, skill_modifiers.intimidate 3
        {scar}\n= Mira: scars 2, skill_modifiers.bluff -8\ncast remove-scars Mira cl=14\n= Mira: scars 1, skill_modifiers.bluff -5"
    ));
}

#[test]
fn bones_knit_by_their_blow_and_limbs_go_back_on() {
    ward(
        "! cast heal-broken-bones Mira cl=5 => no wound\nwound Mira torso moderate bludgeoning damage=15
        cast heal-broken-bones Mira cl=9 @healing=1\n~ 8 of 15\ncast heal-critical-injuries Mira cl=6 @healing=1\n= Mira: wounds -
        wound Mira left-arm serious slashing @shock=20\ncast mend-severed-limb Mira cl=5
        = Mira: missing -, max_hp 80, bleeding null, wounds.0.severity moderate, wounds.0.days_left 42",
    );
}

#[test]
fn each_restoration_goes_further() {
    ward(
        "ability Mira str 5\nability Mira dex 2\nability Mira wis 3 drain\nability Mira cha 1 drain
        negative-levels Mira 1\ncondition Mira exhausted
        cast lesser-restoration Mira cl=3 @healing=4\n= Mira: ability_damage dex=2|str=1, conditions fatigued
        cast restoration Mira cl=7\n= Mira: ability_damage -, ability_drain cha=1, negative_levels 0, conditions -
        cast greater-restoration Mira cl=13\n= Mira: ability_drain -",
    );
}

#[test]
fn a_change_of_shape_heals_by_the_hit_die() {
    ward(
        "damage Mira 70\ncast beast-shape Mira cl=5 @healing=2\n= Mira: hp 25
        cast iron-body Mira cl=15\n= Mira: hp 45\nuse alternate-form Mira\n= Mira: hp 65",
    );
}
