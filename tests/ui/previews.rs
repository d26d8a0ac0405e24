//! A preview says how the keys were read, and Enter and Esc do what it leads the GM to expect.

use super::gm::Gm;

const ALLEY: &str = r#"rules pathfinder
add Kit hp=30 side=party class=rogue level=1 ac=15 bab=0 dex=10 con=10 str=10 subtypes=human cl=1
add Brute hp=100 ac=10 dex=10 bab=4 features=power-attack,combat-expertise melee="club +9 (1d6)"
add Blob hp=100 ac=5 dex=10 type=ooze
init Kit 20
init Brute 10
init Blob 5
start"#;

#[test]
fn a_rogues_total_is_said_to_hold_her_sneak_attack() {
    let mut gm = Gm::after(ALLEY);
    gm.keys("2a").sees("4 fire · sneak").keys("28 11p").sees("Taken to include sneak attack");
    gm.keys(" sneak⏎").sees("Kit's sneak attack, 1d6").keys("⎋⎋");
    gm.keys("3a28 11p").sees("No sneak attack can hurt Blob");
}

#[test]
fn power_attack_lasts_until_the_next_turn_and_can_be_left_out() {
    let mut gm = Gm::after(ALLEY);
    assert_eq!(gm.keys("n1apa⏎").rolls().ran(), "attack Brute Kit with=1 power-attack");
    gm.commands("heal Kit 30\nnext\nnext")
        .keys("2ao")
        .sees(", power attack · ")
        .sees("no-power-attack");
    assert_eq!(gm.keys("⏎").rolls().ran(), "attack Brute Kit opportunity power-attack");
    assert_eq!(gm.keys("u2ao no-p⏎").rolls().ran(), "attack Brute Kit opportunity");
    assert_eq!(gm.keys("un1a⏎").rolls().ran(), "attack Brute Kit with=1");
}

#[test]
fn a_preview_names_modifiers_metamagic_and_what_a_number_is() {
    let mut gm = Gm::after(ALLEY);
    gm.keys("2a12 4p pa").sees("Partial cover (+2 AC)").keys("⎋");
    gm.keys("2adisrupt u 15").sees("Caster level 15 (total15 is a roll)").keys("⎋");
    gm.keys("2acone of cold empowered").sees("Empowered · ").keys("⎋");
    gm.keys("n1apart +1").settles().sees("Partial cover (+2 AC), +1 to the roll · Hit").keys("⎋");
    gm.keys("?empower").sees("empower-spell").keys("⎋?quicken").sees("swift action");
}

#[test]
fn the_selected_creature_is_the_first_target_of_an_area() {
    let mut gm = Gm::after(ALLEY);
    assert_eq!(gm.keys("3aalch⏎⏎").rolls().ran(), "use alchemists-fire Blob by=Kit");
    assert_eq!(gm.keys("u⎋aalch⏎⏎").rolls().ran(), "use alchemists-fire Brute by=Kit");
    assert_eq!(gm.keys("u3aburning h⏎⏎").rolls().ran(), "cast burning-hands Blob by=Kit");
    assert_eq!(gm.keys("u3aburning h⏎↓⏎").rolls().ran(), "cast burning-hands Brute,Blob by=Kit");
}

#[test]
fn esc_from_whom_goes_back_to_the_menu() {
    let mut gm = Gm::after(ALLEY);
    gm.keys("2aalch⏎").sees("on whom").keys("⎋").sees("hen it asks whom").keys("⎋").sees("? help");
}

#[test]
fn a_channel_between_fights_asks_who_uses_it() {
    let mut gm = Gm::after(
        "add Ann hp=30 side=party\nadd Kyra hp=9 side=party level=1 cha=14\ndamage Ann 20",
    );
    gm.keys("1'chan⏎").sees("Who uses it").keys("2⏎").sees("Kyra's healing");
    gm.keys("14⏎").sees("1d6 cannot make 14");
    assert_eq!(gm.creature("Ann")["hp"], 10);
    assert_eq!(gm.keys("⏎").creature("Ann")["hp"], 24);
    assert_eq!(gm.keys("u1'chan⏎2⏎=9⏎").creature("Ann")["hp"], 19);
}

#[test]
fn a_printed_summons_offers_its_own_creatures() {
    let block = "Warden CR 16\nLE Large outsider\nAC 14, touch 10, flat-footed 14\nhp 40 (6d8+12)\n\
        Melee club +5 (1d6)\nSpell-Like Abilities (CL 16th)\n1/day—summon (level 6, 3 barbed devils, 35%)\n\
        STATISTICS\nBase Atk +3";
    let mut gm = Gm::after("add Ann hp=9 side=party");
    gm.paste(block).keys("⏎").commands("init Warden 9\ninit Ann 1").keys("nasumm⏎");
    gm.sees("3 of them, 35%").keys("⏎").rolls();
    assert_eq!(gm.ran(), r#"cast summon by=Warden summons="Barbed Devil" count=3"#);
}

#[test]
fn a_class_may_come_with_its_level() {
    let mut gm = Gm::after("add Ann hp=30 side=party subtypes=human");
    gm.keys(":cast fireball Ann cl=1 dc=15⏎").sees("Ann's class").keys("rogue 2⏎").rolls();
    let ann = &gm.encounter().creatures.iter().next().unwrap().sheet;
    assert_eq!((ann.class.as_deref(), ann.level), (Some("rogue"), Some(2)));
    assert!(ann.has("evasion"));
}

#[test]
fn a_figure_that_undo_forgot_is_offered_again() {
    let mut gm =
        Gm::after("add Ann hp=30 side=party class=other\nadd Orc hp=9 melee=\"axe +1 (1d6)\"");
    gm.keys(":attack Orc Ann @attack=2⏎").sees("Ann's AC").keys("19⏎").rolls();
    gm.keys("u:attack Orc Ann @attack=2⏎").sees("⏎ for 19").keys("⏎").sees("vs AC 19");
}

#[test]
fn the_form_adds_a_feature_to_the_list_and_doubts_one_that_is_unknown() {
    let mut gm = Gm::after("add Ann hp=30 side=party features=run");
    let features = |gm: &Gm| gm.encounter().creatures.iter().next().unwrap().sheet.features.len();
    gm.keys("efeatures⏎staggering critical⏎");
    assert_eq!(features(&gm), 2);
    gm.keys("features⏎blorp⏎").sees("is listed as `blorp`");
    assert_eq!(features(&gm), 2);
    assert_eq!(features(gm.keys("!⏎")), 3);
}

#[test]
fn what_is_due_before_combat_comes_before_an_attack_on_the_selected_foe() {
    let block = "Warden CR 5\nN Medium humanoid\nAC 10, touch 10, flat-footed 10\nhp 40 (6d8+12)\n\
        Melee club +5 (1d6)\nWizard Spells Prepared (CL 7th)\n1st—mage armor\n\
        Before Combat The warden casts mage armor.\nSTATISTICS\nBase Atk +3";
    let mut gm = Gm::after("add Ann hp=9 side=party");
    gm.paste(block).keys("⏎").commands("init Warden 9\ninit Ann 1").keys("n1a⏎");
    assert_eq!(gm.creature("Warden")["conditions"][0], "mage-armor");
}
