//! The combat spells and the magic items.

use super::duel;

const FIGHT: &str = "init Ria 20\ninit Oaf 10\nstart";

#[test]
fn eldritch_bolts_are_touch_attacks_that_grow_with_the_caster() {
    duel(
        "cast arryns-eldritch-bolts Oaf cl=8 by=Ria @attack=5,5,5,5,5 @damage=1,2,3,4,1
        ~ 5+13 = 18 vs AC 10
        = Oaf: hp 169
        cast eldritch-bolt Oaf cl=8 by=Ria @attack=20 @confirm=20 @damage=1,1
        = Oaf: hp 159, wounds -
        cast eldritch-bolt Oaf cl=8
        ~ for the GM to apply
        = Oaf: hp 159",
    );
}

#[test]
fn the_headsmans_caress_is_a_vorpal_axe() {
    duel(
        "init Ria 30
        start
        cast headsmans-caress Oaf cl=9 @attack=19 @confirm=20 @damage=1,1,1 @location=3 @shock=20
        ~ 19+14 = 33 vs AC 15
        = Oaf: hp 188, missing right-arm
        cast headsmans-caress Oaf cl=9 by=Ria @attack=20 @confirm=20 @location=1 @shock=20
        = Oaf: state dead
        ! cast headsmans-caress Oaf cl=9 => dead",
    );
}

#[test]
fn bloodletting_costs_a_point_a_cut_and_stops_regeneration() {
    duel(&format!(
        "{FIGHT}\nset Oaf regeneration=5/fire
        cast bloodletting Oaf cl=2 @save=15
        damage Oaf 10 type=slashing\ndamage Oaf 10 type=piercing\ndamage Oaf 10 type=bludgeoning
        next
        = Oaf: hp 168
        next\nnext\nnext\nnext
        = Oaf: hp 171, conditions -"
    ));
}

#[test]
fn brittle_bones_break_under_heavy_blows() {
    duel(
        "cast bonebrittle Oaf cl=9 @save=17
        = Oaf: conditions -
        cast bonebrittle Oaf cl=9 dc=18 @save=17
        ~ for 4 rounds
        damage Oaf 19 type=bludgeoning\ndamage Oaf 39 type=slashing
        = Oaf: wounds -
        damage Oaf 40 type=slashing @location=1
        = Oaf: wounds.0.severity moderate, wounds.0.type bludgeoning
        crit Oaf total=20 damage=20 type=bludgeoning @location=3
        crit Oaf total=16 damage=20 type=bludgeoning @location=4
        = Oaf: wounds.1.severity moderate, wounds.2.severity moderate, wounds.3 absent",
    );
}

#[test]
fn fortified_armor_foils_or_lightens_a_critical() {
    duel(
        "cast fortify-armor Oaf cl=7
        attack Ria Oaf bonus=10 @attack=20 @confirm=20 @chance=30 @damage=1
        attack Ria Oaf extra=3d6 @attack=16 @chance=30 @damage=1
        = Oaf: hp 194, wounds -
        crit Oaf total=30 damage=2 type=bludgeoning @chance=31 @location=1
        crit Oaf total=20 damage=2 type=bludgeoning @chance=31 @location=2
        = Oaf: wounds.0.severity moderate, wounds.1.severity mild",
    );
}

#[test]
fn a_mortal_wound_is_believed_until_the_spell_ends() {
    duel(
        "cast mortal-wound Oaf cl=7 @save=2
        wait 2\ndamage Oaf 0\nwait 4
        = Oaf: state unconscious
        wait 1
        = Oaf: state ok, conditions -",
    );
}

#[test]
fn shattered_bones_splinter_a_round_later() {
    duel(
        "cast power-word-bone-shatter Oaf cl=7 @save=16 @damage=1,2
        = Oaf: hp 197, speed 15
        wait 1
        = Oaf: hp 197, speed 30
        cast power-word-bone-shatter Oaf cl=7 @save=15 @damage=1,2,3
        wait 1 @damage=8
        = Oaf: hp 183, speed 15",
    );
}

#[test]
fn each_mote_stops_one_physical_hit() {
    duel(
        "cast shield-motes Oaf cl=5
        attack Ria Oaf @attack=2
        cast eldritch-bolt Oaf cl=1 by=Ria @attack=5 @damage=1
        attack Ria Oaf @attack=16
        ~ 1 left
        hit Oaf total=20 damage=9
        = Oaf: hp 199
        hit Oaf total=20 damage=9
        = Oaf: hp 190",
    );
}

#[test]
fn damage_reduction_rises_every_third_level_and_does_not_stack() {
    duel(
        "cast damage-reduction Oaf cl=12\ncast damage-reduction Oaf cl=12
        damage Oaf 10 type=slashing
        set Oaf dr=5/silver
        damage Oaf 10 type=slashing
        = Oaf: hp 189",
    );
}

#[test]
fn the_amulet_answers_two_criticals_a_day() {
    let critical = "crit Oaf total=15 damage=50 type=slashing";
    duel(&format!(
        "set Oaf gear=amulet-of-dire-need current=100
        {critical}\n= Oaf: hp 160\n{critical}\n{critical}\n= Oaf: hp 150\nwait 1d\n{critical}\n= Oaf: hp 200"
    ));
}

#[test]
fn the_corpsecloak_fuses_once_a_day() {
    duel(
        "set Oaf gear=corpsecloak
        use corpsecloak Oaf @save=8
        = Oaf: conditions corpse-fused|chaotic-evil
        crit Oaf total=40 damage=5 type=slashing
        = Oaf: ac 18, wounds -
        ! use corpsecloak Oaf => left today",
    );
}

#[test]
fn the_wound_bug_sews_up_a_bleeding_critical() {
    duel(
        "set Oaf gear=wound-bug
        crit Oaf total=20 damage=5 type=slashing @location=1 @duration=2
        wait 1
        = Oaf: bleeding 1d4
        wait 1
        = Oaf: bleeding null
        bleed Oaf 2\nuse wound-bug Oaf @duration=1\nwait 1
        = Oaf: bleeding null",
    );
}

#[test]
fn the_wraith_blade_trades_hit_points() {
    duel(
        "use wraith-blade Oaf by=Ria @attack=5 @damage=3,2,2,2,2,2\n= Oaf: hp 190\n= Ria: hp 57, temp_hp 10",
    );
}
