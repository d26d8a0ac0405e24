//! Taking back an old step alone.

use super::gm::{Gm, SKIRMISH};

#[test]
fn a_critical_on_the_wrong_target_is_lifted_and_the_play_since_stands() {
    let script = "crit Troll-kin total=21 damage=8 type=slashing base=8 @location=3\ndamage Troll-kin 5\ndamage Cultist 2";
    let mut gm = Gm::after(&format!("{SKIRMISH}{script}"));
    assert!(gm.creature("Troll-kin")["bleeding"].is_string());
    gm.keys("[←←").sees("Looking 3 back").keys("x").sees("This will change").sees("47 → 55 hp");
    assert_eq!(gm.creature("Troll-kin")["hp"], 47);
    gm.keys("⏎").sees("Retracted: An attack hits Troll-kin");
    let troll = gm.creature("Troll-kin");
    assert!(troll["bleeding"].is_null() && troll["wounds"] == serde_json::json!([]));
    assert_eq!(gm.creature("Cultist")["hp"], 23);
    gm.keys(":retract 4⏎").sees("retracted already");
    assert_eq!(gm.keys("⎋u").creature("Troll-kin")["hp"], 47);
}

#[test]
fn a_creature_killed_by_mistake_comes_back() {
    let mut gm = Gm::after(&format!("{SKIRMISH}damage Cultist 90\nnext\nnext\nretract 3"));
    assert_eq!(
        (&gm.creature("Cultist")["hp"], &gm.state()["active"]),
        (&25.into(), &"Tobin".into())
    );
    assert_eq!(gm.keys("n").state()["active"], "Cultist");
}

#[test]
fn a_later_step_that_no_longer_makes_sense_is_named() {
    let mut gm = Gm::after(&format!("{SKIRMISH}add Orc\nadd Orcus hp=9\ndamage Orc 1"));
    let before = gm.encounter().clone();
    gm.keys(":retract 3⏎").sees("`damage Orc 1`, 1 back, cannot be played again: Orc is not there");
    gm.keys("⎋:retract 99⏎").sees("only 14 steps long");
    assert_eq!(gm.encounter(), &before);
}

#[test]
fn the_turn_stays_unless_a_next_is_what_is_retracted() {
    let active = |script: &str| Gm::after(&format!("{SKIRMISH}{script}")).state()["active"].clone();
    assert_eq!(active("next\nnext\nnext\nretract 3"), active("next\nnext"));
    assert_eq!(active("next\nnext\nretract 2\nnext\nheal Mira 1\nretract 1"), active("next\nnext"));
    for mistake in
        ["init Cultist 0", "add Rat hp=1 init=0 count=9 @initiative=14", "kill Troll-kin"]
    {
        let script = format!("{mistake}\nnext\nnext");
        let stood = active(&script);
        let is_gone = stood.as_str().unwrap().starts_with("Rat");
        assert!(is_gone || active(&format!("{script}\nretract 3")) == stood, "{mistake}");
    }
}

#[test]
fn later_steps_keep_their_answers_and_a_new_die_is_announced() {
    let mut gm = Gm::after(&format!("{SKIRMISH}add Zed hp=20 side=party\ndamage Zed 1"));
    gm.keys(":damage Zed 8 save=ref dc=15⏎3⏎12⏎");
    assert_eq!(gm.creature("Zed")["hp"], 15);
    assert_eq!(gm.keys(":retract 2⏎").creature("Zed")["hp"], 16);
    let round = "\nnext".repeat(6);
    let script = format!("{SKIRMISH}wound Cultist left-arm mild slashing\nheal Cultist 1{round}");
    let mut gm = Gm::after(&script);
    gm.keys(":retract 7⏎").sees("Rolled now, for the first time: Cultist's bleeding, 1d4");
}

#[test]
fn a_retraction_can_itself_be_retracted() {
    let mut gm =
        Gm::after(&format!("{SKIRMISH}damage Idol 7\ndamage Idol 1\nretract 2\ndamage Idol 2"));
    assert_eq!(gm.creature("Idol")["hp"], 47);
    assert_eq!(gm.keys(":retract 2⏎").creature("Idol")["hp"], 40);
}

#[test]
fn a_refusal_leaves_the_gm_looking_back_and_selects_nobody_who_has_left() {
    let mut gm =
        Gm::after(&format!("{SKIRMISH}next\nnext\nnext\nadd Rat hp=1\nremove Rat,Troll-kin"));
    gm.keys("[←x").sees("Rat is not there").keys("↑↓").sees("Looking 2 back");
    gm.keys("⎋;").sees("4 Cultist attacks whom");
}

#[test]
fn what_came_of_the_mistake_alone_goes_with_it() {
    let rounds = "\nnext".repeat(20);
    for (mistake, harm) in [
        ("wound Mira torso serious slashing @shock=20", "dead"),
        ("wound Mira right-arm moderate slashing", "bleed"),
        ("damage Mira 45", "d"),
        ("damage Mira 30\ndamage Mira 30", "dead"),
    ] {
        let mut gm = Gm::after(&format!("{SKIRMISH}{mistake}{rounds}"));
        assert!(gm.screen().lines().nth(2).unwrap().contains(harm), "{}", gm.screen());
        let mira = gm.keys("[1x⏎").sees("Retracted: Mira").creature("Mira");
        let kept = mistake.lines().rev().skip(1).collect::<String>();
        assert_eq!(
            mira,
            Gm::after(&format!("{SKIRMISH}{kept}{rounds}")).creature("Mira"),
            "{mistake}"
        );
    }
}

#[test]
fn a_players_full_attack_is_one_step_and_is_previewed_whole() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("3a24 10s, 19 8s").sees("60 → 50").sees("50 → 42").keys("⏎u");
    assert_eq!(gm.creature("Troll-kin")["hp"], 60);
    gm.keys(":damage Idol 1 && undo⏎").sees("joins only commands");
    assert_eq!(gm.keys("⎋:damage Idol 1 && damage Nobody 1⏎").creature("Idol")["hp"], 50);
}

#[test]
fn the_players_hear_the_story_without_the_mistake() {
    let gm = Gm::after(&format!("{SKIRMISH}damage Mira 17\ndamage Mira 1\nretract 2"));
    let whole = Gm::after(&format!("{SKIRMISH}damage Mira 1"));
    assert_eq!(gm.players_view(), whole.players_view());
}

#[test]
fn a_class_that_was_given_during_the_mistake_is_not_asked_for_again() {
    let mut gm = Gm::after("add Ann hp=30 side=party");
    gm.keys(":cast fireball Ann cl=1 dc=15 @save=1 @damage=4⏎").sees("Ann's class").keys("rogue⏎");
    gm.sees("Reflex").keys("0⏎").sees("race").keys("hu⏎1⏎").sees("30 → 26 hp");
    let ann = gm.keys(":retract 1⏎").encounter().creatures.iter().next().unwrap();
    assert_eq!((ann.status.hp, ann.sheet.class.as_deref()), (30, Some("rogue")));
}
