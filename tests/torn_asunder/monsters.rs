//! The special abilities of the book's monsters, and its templates against its three samples.

use serde_json::json;

use super::duel;
use crate::support::{Game, game};

#[test]
fn a_bonecracker_tears_off_a_limb() {
    let slam = "attack Bonecracker Oaf bonus=-14 @attack=19 @confirm=20 @location=4 @shock=20";
    duel(&format!(
        "add Bonecracker\n{slam} @contest=5,11\n= Oaf: missing -\n{slam} @contest=5,10\n= Oaf: missing left-arm"
    ));
}

#[test]
fn a_bonesaw_fastens_on_and_ruins_a_limb() {
    duel(
        "add Bonesaw
        attack Bonesaw Oaf @attack=15 @damage=2,2 @location=1
        = Bonesaw: ac 12, holding Oaf
        use bone-rend Oaf by=Bonesaw @save=10
        = Oaf: hp 197, wounds.0.location right-leg, wounds.0.severity serious, missing -",
    );
}

#[test]
fn a_grimble_wounds_seeds_rends_and_bursts() {
    duel(
        "add Grimble\nset Oaf cmd=20 touch=15
        attack Grimble Oaf @attack=5 @chance=25 @maneuver=2 @save=19
        = Oaf: bleeding 1, conditions seeded|bleed
        set Oaf ac=21 armor=6
        attack Grimble Oaf @attack=5 @maneuver=2 @save=19
        = Oaf: ac 18, conditions seeded|bleed|broken-armor
        attack Grimble Ria @attack=5
        ~ Ria's CMD is not known
        attack Grimble Oaf @attack=5
        = Oaf: bleeding 1
        use impregnate Ria @chance=25
        ~ seeded
        damage Grimble 300
        ~ death throes",
    );
}

#[test]
fn a_quill_rat_pricks_and_bursts() {
    duel(
        r#"add Quill Rat hp=20
        set Ria melee="bite +10 (1)"
        attack Ria Quill @attack=10 @damage=2,3
        = Ria: hp 55
        use acidic-quills Ria @damage=1,1
        crit Quill total=15 damage=2 type=slashing by=Oaf @chance=2 @attack=12,11
        = Oaf: hp 198
        hit Quill total=15 damage=90 by=Oaf @chance=3 @attack=12,12,12
        = Oaf: hp 192
        = Ria: hp 53"#,
    );
}

#[test]
fn two_that_strike_back_come_to_an_end() {
    game(
        "add Quill Rat count=2 hp=1000000 ac=0\nbuff all sharp threat=19\noption fumbles off
        attack quillrat1 quillrat2 @attack=20 @confirm=20 @location=1 @shock=20
        ~ (reflexive burst)",
    );
}

#[test]
fn a_rend_needs_every_claw() {
    duel(
        "add Scantling\nadd Spined Girallon
        attack Scantling Oaf full @attack=15,2 @damage=2
        = Oaf: hp 199
        attack Scantling Oaf full @attack=15,15 @damage=2,2,6 @save=12
        attack Scantling Oaf full @attack=15,15 @damage=2,2,6 @save=13
        = Oaf: hp 185, will -2
        attack Spined Oaf full @attack=2,9,9,9,9,9 @damage=1,1,1,1,3,1
        = Oaf: hp 151, bleeding 1
        attack Ria Spined @attack=19 @confirm=2
        = Ria: hp 60
        attack Scantling Spined @attack=15 @damage=2,6
        = Scantling: hp 7
        use spikes Ria by=Spined @damage=5
        = Ria: hp 55",
    );
}

#[test]
fn a_talyn_trips_and_a_primal_creature_roars() {
    duel(
        "add Talyn\nadd Primal Gnoll\nset Oaf cmd=14\nadd Pup hp=5 level=3 will=0
        use knockdown-pounce Oaf by=Talyn @maneuver=10
        use frightening-roar Oaf,Pup by=Primal @save=9 @duration=2,3
        ~ panicked for 5 rounds
        = Oaf: conditions prone
        ! use frightening-roar Pup by=Primal => left today",
    );
}

/// The figures of a fight, as `show` gives them, with each attack's critical.
fn figures(game: &Game, name: &str) -> serde_json::Value {
    let sheet = &game.encounter.creatures.iter().find(|it| it.name() == name).unwrap().sheet;
    let natural = sheet.attacks.iter().filter(|it| it.is_natural());
    let attacks: Vec<_> = natural
        .map(|it| json!([it.name, it.count(), it.bonuses, it.damage, it.threat(), it.multiplier()]))
        .collect();
    json!({
        "hp": [sheet.max_hp, sheet.hit_dice, sheet.level], "cr": [sheet.cr, sheet.xp], "size": sheet.size,
        "ac": [sheet.ac, sheet.touch, sheet.flat_footed], "saves": sheet.saves, "scores": sheet.scores,
        "base": [sheet.bab, sheet.cmb, sheet.cmd], "dr": sheet.defenses.dr, "attacks": attacks,
    })
}

#[test]
fn the_templates_give_the_books_samples() {
    // The sample gnoll has put down its shield.
    let game = game(
        r#"add Gnoll ac=13
        add Girallon hp=73 hit-dice=7d10+35 level=7 cr=6 size=large ac=18 touch=12 flat-footed=15 fort=9 ref=8 will=5 str=19 dex=17 con=18 int=2 wis=12 cha=7 bab=7 cmb=14 cmd=27 melee="bite +10 (1d6+4), 4 claws +10 (1d4+4 plus rend)" new
        add Bulette hp=84 hit-dice=8d10+40 level=8 cr=7 size=huge ac=22 touch=10 flat-footed=20 fort=11 ref=8 will=5 str=23 dex=15 con=20 int=2 wis=13 cha=6 bab=8 cmb=16 cmd=28 melee="bite +13 (2d8+9/19-20), 2 claws +12 (2d6+6)" new
        template Gnoll primal
        template Girallon spined
        template Bulette vicious
        add Primal Gnoll
        add Spined Girallon
        add Vicious Bulette
        = Gnoll: hp 30, attacks.0.damage 2d6+6, attacks.0.bonus 6
        ! template Gnoll primal => already"#,
    );
    for (made, printed) in
        [("Gnoll", "Primal Gnoll"), ("Girallon", "Spined Girallon"), ("Bulette", "Vicious Bulette")]
    {
        assert_eq!(figures(&game, made), figures(&game, printed), "{printed}");
    }
}

#[test]
fn a_template_keeps_what_is_better_and_needs_something_to_work_on() {
    duel(
        r#"! template Ria vicious => natural attack
        set Ria melee="bite +3 (1d8+999992)"
        ! template Ria primal => at most
        set Oaf melee="bite +3 (2d6+1)" dr=1/-
        template Oaf primal
        = Oaf: attacks.0.damage 3d6+4, attacks.1.name claws
        damage Oaf 10 type=slashing
        ~ DR 3/-"#,
    );
}

#[test]
fn a_template_keeps_the_gms_award_and_tells_what_it_changed() {
    let game = game(
        "add Goblin xp=77
        add Thug hp=9 xp=88
        template all primal
        ~ Goblin: template primal, hp 6 → ",
    );
    let awards: Vec<_> = game.encounter.creatures.iter().map(|it| it.sheet.xp).collect();
    assert_eq!(awards, [Some(77), Some(88)]);
}
