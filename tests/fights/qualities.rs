//! The qualities of magic weapons.

use crate::after;

#[test]
fn an_energy_is_added_once_whether_or_not_the_line_prints_it() {
    after(
        r#"set Ann melee="+1 flaming mace +12 (1d8+5), +1 frost club +12 (1d6+5 plus 1d6 cold)"
        attack Ann Post with=mace @attack=10 @damage=1,2
        = Post: hp 192
        attack Ann Post with=club @attack=10 @damage=1,2,6
        = Post: hp 184"#,
    );
}

#[test]
fn a_burst_grows_with_the_multiplier_and_needs_no_vitals() {
    after(
        r#"set Ann melee="+1 shocking burst scythe +12 (2d4/x4)"
        add Blob hp=90 ac=5 type=ooze
        attack Ann Post @attack=20 @confirm=10 @damage=1,1,1,1,1,1,1,1,1,1,1,1
        = Post: hp 188
        attack Ann Blob @attack=20 @confirm=10 @damage=1,1,1,1,1,1
        = Blob: hp 84"#,
    );
}

#[test]
fn a_holy_weapon_is_good_and_hurts_only_the_evil() {
    after(
        r#"set Ann melee="+1 holy mace +12 (1d8+5)"
        set Post dr=5/good
        attack Ann Post @attack=10 @damage=1,1,1
        = Post: hp 194
        set Post alignment=CE
        attack Ann Post @attack=10 @damage=1,1,1
        = Post: hp 186"#,
    );
}

#[test]
fn bane_raises_the_enhancement_against_its_foe() {
    after(
        r#"set Ann melee="+1 undead-bane mace +12 (1d8+5)"
        attack Ann Post @attack=10 @damage=1,1,1
        = Post: hp 194
        set Post type=undead dr=10/silver
        attack Ann Post @attack=10 @damage=1,1,1
        ~ 10+14
        = Post: hp 184"#,
    );
}

#[test]
fn speed_adds_a_roll_that_haste_does_not_add_again() {
    after(
        r#"set Ann melee="+1 speed mace +12/+7 (1d8)"
        buff Ann haste
        attack Ann Post full @attack=15,15,15,15 @damage=1,1,1,1
        = Post: hp 197"#,
    );
}

#[test]
fn merciful_subdues_until_it_is_suppressed() {
    after(
        r#"set Ann melee="+1 merciful mace +12 (1d8+5)"
        attack Ann Post @attack=10 @damage=1,2
        = Post: hp 200, nonlethal 8
        attack Ann Post lethal @attack=10 @damage=1,2
        ~ 10+12
        = Post: hp 194, nonlethal 8"#,
    );
}

#[test]
fn vicious_hurts_its_wielder_too() {
    after(
        r#"set Ann melee="+1 vicious mace +12 (1d8+5)"
        attack Ann Post @attack=10 @damage=1,2,2,3
        = Post: hp 190
        = Ann: hp 97"#,
    );
}

#[test]
fn thundering_deafens_on_a_critical() {
    after(
        r#"set Ann melee="+1 thundering mace +12 (1d8)"
        attack Ann Post @attack=20 @confirm=10 @damage=1,1,4 @save=13
        = Post: hp 194, conditions deafened"#,
    );
}

#[test]
fn disruption_destroys_undead_that_fail_a_save() {
    after(
        r#"set Ann melee="+1 disruption mace +12 (1d8)"
        attack Ann Post @attack=10 @save=2
        = Post: state ok
        set Post type=undead con=none
        attack Ann Post @attack=10 @save=13
        = Post: state dead"#,
    );
}

#[test]
fn brilliant_energy_passes_through_armour_and_the_lifeless() {
    after(
        r#"set Ann melee="+1 brilliant energy mace +12 (1d8)"
        set Post ac=21 armor=6
        attack Ann Post @attack=3 @damage=4
        = Post: hp 196
        set Post type=construct con=none
        attack Ann Post @attack=15 @damage=4
        = Post: hp 196"#,
    );
}

#[test]
fn dice_of_no_type_on_the_line_are_those_of_the_weapons_quality() {
    after(
        r#"set Ann melee="+1 frost greataxe +20 (1d12+10 plus 1d6)"
        attack Ann Post @attack=10 @damage=1,2,3
        ~ takes 2 cold
        = Post: hp 187
        set Ann melee="+1 flaming frost greataxe +20 (1d12+10 plus 2d6)"
        attack Ann Post @attack=10 @damage=1,1,1,6,6
        = Post: hp 174
        set Ann melee="+1 frost greataxe +20 (1d12+10 plus 1d6 cold plus 1d6)"
        attack Ann Post @attack=10 @damage=1,1,1,6
        = Post: hp 161
        set Ann melee="+1 holy greataxe +20 (1d12+10 plus 2d6)"
        set Post alignment=N
        attack Ann Post @attack=10 @damage=1,1,1
        = Post: hp 150
        set Post alignment=CE
        attack Ann Post @attack=10 @damage=1,1,1,6,6
        = Post: hp 137"#,
    );
}
