use woundbook::export::plain;
use woundbook::model::CreatureId;
use woundbook::rules::systems::torn_asunder::difficulty::Care;
use woundbook::text::recovery;

use super::ward;
use crate::support::game;

const MIRA: CreatureId = CreatureId(1);
const OSK: CreatureId = CreatureId(2);
const BROKEN: &str = "damage Mira 40\nwound Mira right-leg moderate bludgeoning damage=6";

#[test]
fn the_prospects_are_those_of_the_check_that_follows() {
    let mut game = ward(BROKEN);
    let prospects = recovery::prospects(&game.encounter, Care::ShortTerm, MIRA, Some(OSK), None);
    assert_eq!(prospects.reasons, "hit points lost +2, right leg +8");
    assert_eq!(prospects.levels, [(25, Some(30)), (30, Some(5)), (35, Some(0)), (40, Some(0))]);
    assert_eq!(
        recovery::prospects(&game.encounter, Care::Specific, MIRA, None, None).levels,
        [(21, None)]
    );
    game.play("care Mira level=1 by=Osk @check=20 @healing=1\n~ 30 vs DC 30, made\n= Mira: hp 43");
}

#[test]
fn care_dresses_only_a_named_wound_whose_blow_it_makes_up() {
    let care = "care Mira level=1 bonus=30 @check=5";
    ward(&format!(
        "{BROKEN}\n{care} wound=right-leg @healing=3\n= Mira: wounds.0.days_left 42
        ! {care} => has had care today\nwait 1d\n{care} @healing=4\n= Mira: wounds.0.days_left 41
        wait 1d\n{care} wound=right-leg @healing=4\n= Mira: wounds.0.days_left 14"
    ));
}

#[test]
fn botched_care_bleeds_and_each_care_uses_the_kit() {
    ward(
        "supply Osk healers-kit 1\nset Osk heal=0\ncare Mira by=Osk @check=10\n= Mira: hp 79, bleeding 1d4
        ! care Osk by=Osk => Mira is bleeding\nheal Mira 1\n! care Osk by=Osk => no healers-kit left",
    );
}

#[test]
fn treatment_takes_its_kits_is_tried_once_and_eases_later_care() {
    ward(&format!(
        "{BROKEN}\n! treat Mira right-leg by=Osk => masterwork-healers-kit, and bone-setting-kit
        set Osk gear=masterwork-healers-kit,bone-setting-kit features=expeditious-recovery-2,critical-healing
        treat Mira right-leg by=Osk @check=7\n~ 19 vs DC 19, made\n= Mira: wounds.0.days_left 36
        ! treat Mira right-leg by=Osk => only once\ncare Mira level=1 by=Osk @check=9\n~ 21 vs DC 21"
    ));
}

#[test]
fn tending_counts_only_at_rest_and_while_the_healer_is_awake() {
    ward(
        "wound Mira torso mild bludgeoning\n! tend Mira by=Mira => themselves\ntend party by=Osk
        wait 2d\n= Mira: wounds.0.days_left 19\nrest 2d\n= Mira: wounds.0.days_left 16
        condition Osk unconscious\nrest 2d\n= Mira: wounds.0.days_left 14
        remove Osk\nrest 1d\n= Mira: wounds.0.days_left 13\ntend Mira off\n! tend Mira off => nobody",
    );
}

#[test]
fn a_tended_day_is_never_worse_than_an_untended_one() {
    ward(
        "damage Mira 70\ntend Mira level=2 bonus=20\nrest 1d @check=20\n= Mira: hp 25
        rest 1d bed @check=1\n= Mira: hp 35\nset Mira features=rapid-healing\nrest 1d @check=20\n= Mira: hp 65",
    );
}

#[test]
fn rest_runs_to_the_dates_that_the_timeline_gives() {
    let mut game =
        ward(&format!("{BROKEN}\nwound Osk left-arm mild bludgeoning\ntend Mira by=Osk"));
    let patient = recovery::patients(&game.encounter).remove(0);
    assert_eq!(patient.carer.as_deref(), Some("Osk, level 0"));
    let ends: Vec<_> =
        patient.lines.iter().map(|it| (&*it.what, it.ends.clock().map(|at| at.day()))).collect();
    assert_eq!(ends, [("Right leg broken", Some(29)), ("40 hp to regain", Some(9))]);
    game.play(
        "rest next\n~ 3 weeks of rest\n= Osk: wounds -\nrest fit\n~ 1 week of rest\n= Mira: hp 80, wounds -
        ! rest next => nobody\n! rest fit => nothing more",
    );
}

#[test]
fn a_prosthetic_replaces_the_penalties_of_a_lost_part() {
    ward(
        "! prosthetic Mira left-leg peg-leg => has not lost
        wound Mira left-leg serious slashing @shock=20\n! prosthetic Mira left-leg peg-leg => stump is open
        cast cure-serious-wounds Mira cl=5 @scar=1\n! prosthetic Mira left-leg hook => does not replace
        prosthetic Mira left-leg peg-leg\n= Mira: speed 20, ac 8, skill_modifiers.climb -6, max_hp 68
        prosthetic Mira left-leg magical-limb\n= Mira: speed 30, ac 10, skill_modifiers -
        prosthetic Mira left-leg none\n= Mira: speed 15",
    );
}

#[test]
fn the_summary_shows_care_and_afflictions() {
    let game = ward(&format!(
        "{BROKEN}\ncare Mira level=3 wound=right-leg bonus=40 @healing=8\ntend Mira level=1 by=Osk
        afflict Mira filth-fever failed @duration=2"
    ));
    let shown = plain::encounter(&game.encounter);
    for line in [
        "disease, wound, tended",
        "Right leg broken, dressed  heals in 14 d",
        "Filth fever, DC 12  next in 2 d",
        "Tended by Osk, level 1",
    ] {
        assert!(shown.contains(line), "{line}\n{shown}");
    }
}

#[test]
fn long_term_care_stays_arranged_but_is_shown_only_while_it_heals() {
    let mut game = game("add Ann hp=20 level=1 side=party current=15\ntend Ann bonus=5\nrest fit");
    assert!(!woundbook::export::plain::encounter(&game.encounter).contains("Tended"));
    game.play("damage Ann 3");
    assert!(woundbook::export::plain::encounter(&game.encounter).contains("Tended"));
}
