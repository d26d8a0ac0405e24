//! The one menu: what it lists, what is due, and the command that each few keys come to.

use serde_json::json;

use super::gm::Gm;

/// Each case is keys and their command, from the same state.
#[track_caller]
pub fn each_runs(gm: &mut Gm, cases: &[(&str, &str)]) {
    for (keys, command) in cases {
        assert_eq!(gm.keys(keys).rolls().ran(), *command, "after {keys}");
        gm.keys("u⎋");
    }
}

#[test]
fn an_attacks_shorthands_win_at_exactly_their_letters() {
    each_runs(
        &mut Gm::at_the_mire("mire"),
        &[
            ("1a⏎", "attack Drake Mira with=1"),
            ("1af⏎", "attack Drake Mira with=1 full"),
            ("1afl⏎", "attack Drake Mira with=1 flanking"),
            ("1ac⏎", "attack Drake Mira with=1 cover"),
            ("1acha⏎", "attack Drake Mira with=1 charge"),
            ("1acl⏎", "attack Drake Mira with=2"),
            ("1afl cl +2 1d6⏎", "attack Drake Mira with=2 bonus=+2 extra=1d6 flanking"),
            ("1aclaws f⏎", "attack Drake Mira with=1 full"),
            ("1a↓fl⏎", "attack Drake Mira with=2 flanking"),
            ("1aby=3⏎", "attack Cultist Mira with=1"),
            ("a2⏎f⏎", "attack Drake Tobin with=1 full"),
            ("atob⏎⏎", "attack Drake Tobin with=1"),
            ("abi⏎2⏎", "attack Drake Tobin with=1"),
        ],
    );
}

#[test]
fn a_feat_is_a_word_that_finds_its_weapon() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("1a")
        .sees("power-attack")
        .sees("no-riders")
        .keys("?")
        .sees("Power-attack: -3 attack")
        .keys("⎋⎋");
    each_runs(
        &mut gm,
        &[
            ("1apow⏎", "attack Drake Mira with=1 power-attack"),
            ("1af pow no-r⏎", "attack Drake Mira with=1 full no-riders power-attack"),
            ("1adead⏎", "attack Drake Mira with=3 deadly-aim"),
            ("1@acle⏎", "attack Drake Mira with=1 then=Tobin cleave"),
            ("1@aqu⏎", "attack Drake Mira with=3 && attack Drake Tobin with=3"),
        ],
    );
}

#[test]
fn a_row_has_its_figures_its_uses_and_its_odds() {
    let mut gm = Gm::at_the_mire("mire");
    gm.size = (110, 50);
    gm.commands("condition mire sickened").keys("1a").settles();
    let screen = gm.screen();
    for parts in [
        ["breath weapon", "6d6 acid, Ref 19, 30-ft. cone", "75% fail on 1 · ready"],
        ["bite  ", "+38 (1d4-1 plus grab)", "hit 95%"],
        ["full attack", "bite +38 (grab), 2 claws +38 (poison, paralysis)", " damage"],
        ["hold person", "Will 40", "95% fail · 2 left"],
        ["trip", "CMB +38", "+38 vs 16, 95%"],
    ] {
        assert!(
            screen.lines().any(|row| parts.iter().all(|it| row.contains(it))),
            "{parts:?}\n{screen}"
        );
    }
}

#[test]
fn a_turn_opens_with_what_is_due_until_it_is_done() {
    let mut gm = Gm::at_the_mire("mire");
    gm.sees("Due: frightful presence · breath weapon → a");
    assert_eq!(gm.keys("a⏎⏎").rolls().ran(), "use frightful-presence Mira,Tobin by=Drake");
    gm.sees("Due: breath weapon → a").keys("abr⏎2⏎").rolls();
    assert!(!gm.screen().contains("Due:"));
    gm.commands("maneuver mire Mira grapple total=40");
    assert!(!gm.screen().contains("Due:"), "a hold is kept from the next turn on");
    gm.keys("n").sees("Due: escape (").keys("a5 ⏎");
    assert!(!gm.screen().contains("Due:"));
    gm.commands("uses mire breath 1")
        .keys("nnn")
        .sees("Due: hold on to Mira (+")
        .sees(") · breath weapon → a");
}

#[test]
fn a_gaze_is_due_in_every_round_and_a_death_throe_until_the_turn_ends() {
    let mut gm = Gm::at_the_mire("Cultist");
    gm.commands("special Cultist gaze save=will dc=1 condition=dazed for=1");
    gm.commands("special Cultist death-throes damage=7:fire when=felled");
    assert!(!gm.screen().contains("Due:"));
    let met = gm.keys("n").sees("Due: Cultist's gaze").keys("a⏎").rolls().ran();
    assert_eq!(met, "use gaze Mira by=Cultist");
    assert!(!gm.screen().contains("Due:"));
    gm.keys("nnnn").sees("Due: Cultist's gaze").keys("3d99⏎").sees("Due: Cultist's death throes");
    assert_eq!(gm.keys("⎋a⏎12⏎").rolls().ran(), "use death-throes Mira,Tobin by=Cultist");
    assert_eq!(gm.creature("Tobin")["hp"], 83);
    assert!(!gm.screen().contains("Due:"));
    gm.keys("u").sees("Undid").keys("n");
    assert!(!gm.screen().contains("death throes →"));
}

#[test]
fn the_rest_of_a_full_attack_is_due_when_its_target_falls() {
    let mut gm = Gm::at_the_mire("Cultist");
    gm.commands("set Cultist melee=\"3 fists +50 (20)\"\nset Mira current=15");
    gm.keys("1af @attack=10⏎").rolls().sees("Due: rest of the attack");
    assert_eq!(gm.keys("2are⏎").rolls().ran(), "attack Cultist Tobin with=1 after=1");
    assert!(!gm.screen().contains("Due:"));
}

#[test]
fn a_hold_is_kept_changed_broken_and_reversed() {
    let mut gm = Gm::at_the_mire("mire");
    gm.commands("maneuver mire Mira grapple total=40");
    each_runs(
        &mut gm,
        &[
            ("api⏎", "maintain Drake on=Mira pin"),
            ("asw⏎", "maintain Drake on=Mira swallow"),
            ("amai⏎", "maintain Drake on=Mira damage"),
            ("arel⏎", "release Drake"),
        ],
    );
    each_runs(
        gm.keys("n"),
        &[
            ("a⏎", "escape Mira"),
            ("a31⏎", "escape Mira total=31"),
            ("4aes 31⏎", "escape Mira total=31"),
        ],
    );
    gm.keys("arev 40⏎");
    assert_eq!(gm.creature("Mira")["holding"], json!(["Mire Drake"]));
}

#[test]
fn a_player_announces_maneuvers_features_and_a_coup() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.commands("condition Cultist paralyzed");
    each_runs(
        &mut gm,
        &[
            ("4adirty si 31⏎", "maneuver Mira Drake dirty-trick total=31 choice=sickened"),
            ("abull22⏎3⏎", "maneuver Mira Cultist bull-rush total=22"),
            ("4asmi⏎", "buff Mira smite-evil by=Mira vs=Drake"),
            ("4arage 11⏎", "buff Mira rage level=11 by=Mira"),
            ("ains⏎⏎", "buff Mira,Tobin inspire-courage by=Mira"),
            ("atot⏎", "buff Mira total-defense"),
            ("1crage level11⏎", "buff Mira rage level=11"),
            ("3acoup 9s⏎", "hit Cultist total=0 damage=9 type=slashing by=Mira armed coup"),
        ],
    );
}

#[test]
fn the_last_words_of_a_players_hits_cover_them_all() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.commands("set Cultist dr=5/magic").keys("3a29 18s, 30 20s magic⏎");
    assert_eq!(gm.creature("Cultist")["hp"], 22);
    gm.commands("set Cultist dr=\"\"\ndamage Cultist 1");
    let hits = |gm: &mut Gm, text: &str| {
        let ran = gm.keys(&format!("u3a{text}⏎")).ran();
        ran.replace("hit Cultist ", "").replace(" by=Mira armed", "")
    };
    assert_eq!(
        hits(&mut gm, "20 1, 21 2p 3 fire fl"),
        "total=20 damage=1 type=piercing final flanking && total=21 damage=2 type=piercing plus=3:fire final flanking"
    );
    assert_eq!(
        hits(&mut gm, "20 1s 4 cold 2 dex bleed3 +3"),
        "total=20 damage=1 type=slashing plus=4:cold rider=2:dex,3:bleed material=+3"
    );
    assert_eq!(
        hits(&mut gm, "20 1b silver, 21 2s cold-iron magic"),
        "total=20 damage=1 type=bludgeoning material=silver && total=21 damage=2 type=slashing material=cold-iron,magic"
    );
}

#[test]
fn damage_conditions_and_saves_take_tags() {
    each_runs(
        &mut Gm::at_the_mire("Mira"),
        &[
            ("3d7 fire ar⏎", "damage Cultist 7 type=fire area"),
            ("3d7 fort12 poi⏎", "damage Cultist 7 save=fortitude dc=12 tags=poison"),
            (
                "3cstun 1 w14 mind⏎",
                "condition Cultist stunned for=1 save=will dc=14 tags=mind-affecting",
            ),
            ("3sw12 fear⏎", "save Cultist will 12 tags=fear"),
            ("3sste 20⏎", "check Cultist stealth dc=20"),
            ("4sknowledge-n⏎", "check Drake knowledge-nature"),
            ("3sstr⏎", "check Cultist str"),
        ],
    );
}

#[test]
fn a_mistake_is_named_and_runs_nothing() {
    let mut gm = Gm::at_the_mire("mire");
    let before = gm.encounter().clone();
    gm.keys("1abite zz⏎").sees("`zz` means nothing here").keys("⎋");
    gm.keys("afireb⏎").sees("It has nothing of that name").keys("⎋");
    gm.keys("atrip 3 4⏎").sees("`4` means nothing here");
    assert_eq!(gm.encounter(), &before);
}

#[test]
fn a_gaze_needs_its_owner_to_be_there_and_not_to_see() {
    let mut gm = Gm::at_the_mire("Cultist");
    gm.commands("special Cultist gaze save=will dc=1 condition=dazed for=1");
    gm.commands("condition Cultist blinded").keys("n").sees("Due: Cultist's gaze");
    for (away, back) in [
        ("cast maze Cultist cl=15 by=Tobin", "clear Cultist maze"),
        ("cast maze Mira cl=15 by=Tobin", "clear Mira maze"),
        ("condition Cultist invisible", "clear Cultist invisible"),
        ("condition Mira blinded", "clear Mira blinded"),
    ] {
        assert!(!gm.commands(away).screen().contains("Due:"), "{away}");
        gm.commands(back).sees("Due: Cultist's gaze");
    }
}

#[test]
fn the_disarmed_attack_with_what_is_left_or_pick_the_weapon_up() {
    let mut gm = Gm::at_the_mire("Cultist");
    gm.commands("set Cultist melee=\"mace +9/+4 (1d6), bite +2 (1d4)\"");
    gm.commands("maneuver Mira Cultist disarm total=15");
    assert_eq!(gm.keys("1af⏎").rolls().ran(), "attack Cultist Mira with=2 full");
    assert_eq!(
        gm.keys("apick").sees("mace · a move action").keys("⏎").ran(),
        "clear Cultist disarmed"
    );
}

#[test]
fn feats_that_are_actions_or_fall_on_several_are_in_the_menu() {
    let mut gm = Gm::at_the_mire("Cultist");
    gm.commands(
        "set Cultist features=dazzling-display,whirlwind-attack,wind-stance skills=intimidate:9",
    );
    gm.commands("set Mira wis=10 && set Tobin wis=10");
    assert_eq!(gm.keys("adazz⏎12⏎").rolls().ran(), "dazzling-display Mira,Tobin by=Cultist");
    gm.commands("set Cultist features=mobility,whirlwind-attack,wind-stance");
    gm.keys("1ao").sees("passing, if it moved").keys("⎋");
    let whirlwind = gm.keys("1@awhirl⏎").rolls().ran();
    assert_eq!(whirlwind, "attack Cultist Mira with=1 then=Tobin whirlwind-attack");
    assert_eq!(gm.keys("awind⏎").ran(), "buff Cultist wind-stance");
}

#[test]
fn a_players_own_words_for_feats_and_talents_are_taken() {
    let mut gm = Gm::at_the_mire("Mira");
    for (words, rider) in [
        ("vital strike", None),
        ("vit str", None),
        ("power attack", None),
        ("smite evil", None),
        ("crippling", Some("crippling-strike")),
        ("dispelling", Some("dispelling-attack")),
        ("bleeding attack", Some("bleeding-attack")),
        ("stunning fist", Some("stunning-fist")),
    ] {
        let ran = gm.keys(&format!("3a25 22s {words}⏎")).rolls().ran();
        assert_eq!(gm.creature("Cultist")["hp"], 38, "{words}");
        assert_eq!(ran.replace('"', "").split(' ').find_map(|it| it.strip_prefix("rider=")), rider);
        gm.keys("u⎋");
    }
    gm.keys("3a25 22s vi").sees("`vi` means nothing here").keys("⎋");
    let ran = gm.keys("2alay on hands mercy⏎").rolls().ran();
    assert!(ran.starts_with("use lay-on-hands Tobin"), "{ran}");
}

#[test]
fn first_aid_is_found_in_the_menu() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.commands("damage Tobin 92");
    gm.keys("2aheal").sees("first aid").keys("⎋");
    gm.keys("2afirst⏎").sees("First aid for 2 Tobin");
}

#[test]
fn between_fights_a_wand_asks_whom_it_is_for() {
    let mut gm = Gm::after(
        "add Ann hp=9 side=party\nadd Bo hp=9 side=party\nuses Ann wand-of-cure-light-wounds 9",
    );
    let ran = gm.keys("1awand⏎").sees("on whom").keys("2⏎").rolls().ran();
    assert!(ran.starts_with("use wand-of-cure-light-wounds Bo"), "{ran}");
}
