//! Each question names its roll and its cause, and can be read whole at 80 columns.

use super::gm::Gm;

/// Each case is keys and the first question that they lead to, from the same state.
#[track_caller]
fn each_asks(gm: &mut Gm, cases: &[(&str, &str)]) {
    for (keys, question) in cases {
        gm.keys(keys).sees(question).keys("⎋⎋⎋");
    }
}

#[test]
fn a_save_is_against_something() {
    each_asks(
        &mut Gm::at_the_mire("mire"),
        &[
            ("1abr⏎⏎", "Mira's Reflex save against Mire Drake's breath weapon, DC 19, d20+3"),
            ("1ahol⏎", "Mira's Will save against Mire Drake's hold person, DC 40"),
            ("1cstun 1 f14⏎", "Mira's Fortitude save against stunned, DC 14"),
            ("1d9 fire r14⏎", "Mira's Reflex save against 9 fire damage, DC 14"),
            ("1sw14 fear⏎", "Mira's Will save against fear, DC 14"),
        ],
    );
}

#[test]
fn so_is_one_in_a_later_round() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("1ahol⏎2⏎n").keys("n").sees("Mira's Will save against Mire Drake's hold person, DC 40");
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("2acl @attack=10⏎1⏎20⏎nnnn")
        .sees("Tobin's Fortitude save against mire drake poison, DC 18");
}

#[test]
fn a_players_checks_take_real_dice() {
    let mut gm = Gm::at_the_mire("Tobin");
    gm.commands("set Tobin cl=6 spell-dc=13 concentration=9 cmb=4\ncast mirror-image by=mire");
    each_asks(
        &mut gm,
        &[
            ("3atr⏎", "Tobin's CMB check for trip on Cultist, d20+4 vs 14"),
            (
                "3'fireb def⏎",
                "Tobin's concentration check for casting fireball defensively, d20+9 vs 21",
            ),
            ("3'fireb hurt4⏎", "for casting fireball while hurt, d20+9 vs 17"),
            (
                "4'dispel m⏎",
                "Tobin's caster level check for dispel magic on Mire Drake, d20+6 vs 19",
            ),
            ("3'scorching⏎", "Tobin's base attack bonus for scorching ray"),
            ("2spe⏎", "Tobin's Perception bonus"),
        ],
    );
}

#[test]
fn enter_takes_the_figure_that_is_offered() {
    let mut gm = Gm::at_the_mire("Tobin");
    gm.keys("3'magic mi⏎").sees("⏎ for 6").keys("⏎").sees("Tobin's caster level: 6");
}

#[test]
fn a_total_is_taken_even_where_the_sheet_cannot_make_it() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.keys("2sref25⏎=27")
        .sees("though a d20+2 cannot make it")
        .keys("⏎")
        .sees(": 27 vs DC 25, made");
    // It is no natural 20, which would always save.
    gm.keys("2sref40⏎31⏎").sees("1d20+2 cannot make 31").keys("⏎").sees(": 31 vs DC 40, failed");
}

#[test]
fn a_characters_touch_ac_is_asked_once() {
    let mut gm = Gm::at_the_mire("Cultist");
    gm.keys(":cast ray-of-frost Mira by=Cultist cl=1 @attack=9⏎");
    while !gm.screen().contains("Mira's touch AC") {
        gm.sees("⏎ for").keys("⏎");
    }
    gm.sees("⏎ for 12").keys("15⏎").rolls();
    assert_eq!(gm.encounter().creatures.iter().next().unwrap().sheet.touch, Some(15));
}

#[test]
fn a_smite_from_the_list_of_conditions_asks_for_its_foe() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.commands("set Mira level=5").keys("1csmite-e⏎").sees("The foe for smite evil");
    gm.keys("3⏎").sees("Mira's Cha").keys("16⏎").sees("vs Cultist");
    let mira = gm.encounter().creatures.iter().find(|it| it.name() == "Mira").unwrap();
    assert!(mira.status.ongoing.iter().any(|it| it.origin().vs.is_some()));
}

#[test]
fn a_character_can_be_typed_with_its_feats_and_alignment() {
    let mut gm = Gm::after("");
    gm.keys("pSeth 30 ac17 evasion power attack NG touch14⏎");
    let seth = &gm.encounter().creatures.iter().find(|it| it.name() == "Seth").unwrap().sheet;
    assert!(seth.has("evasion") && seth.has("power-attack") && seth.alignment.is_some());
    assert_eq!((seth.ac, seth.touch), (Some(17), Some(14)));
}

const DUEL: &str = "rules pathfinder\nadd Ann hp=12 level=5 side=party cl=9 bab=3\nadd Husk hp=40 type=undead int=10 bab=2
    init Ann 20\ninit Husk 5\nstart";

#[test]
fn a_class_feature_asks_for_the_score_that_it_goes_by() {
    Gm::after(DUEL).keys("2achannel p⏎").sees("Ann's Cha");
    Gm::after(DUEL).keys("2asmite e⏎").sees("Ann's Cha");
}

#[test]
fn nobody_dies_of_a_con_score_that_was_never_asked_for() {
    let mut gm = Gm::after(&format!("{DUEL}\ndamage Ann 8"));
    gm.keys(":negative-levels Ann 3⏎").sees("Ann's Con").keys("14⏎");
    assert_eq!(gm.creature("Ann")["state"], "dying");
}

#[test]
fn a_form_is_chosen_by_its_name() {
    let mut gm = Gm::after(DUEL);
    gm.keys("1'resist en⏎son⏎").sees("sonic");
    let ann = gm.encounter().creatures.iter().find(|it| it.name() == "Ann").unwrap();
    assert!(ann.status.ongoing.iter().any(|it| it.origin().choice.as_deref() == Some("sonic")));
}

#[test]
fn a_spell_that_has_been_cast_does_not_hide_another_that_begins_alike() {
    Gm::after(&format!("{DUEL}\ncast holy-aura Ann by=Ann dc=20"))
        .keys("2aholy smite⏎")
        .sees("for holy smite");
}

#[test]
fn a_feint_is_on_the_menu_and_the_end_is_hinted_once_the_foes_are_down() {
    Gm::after(DUEL).keys("2afei⏎").sees("Ann's Bluff");
    Gm::after(&format!("{DUEL}\ndamage Husk 99")).sees("n next  z end");
}

#[test]
fn a_helpful_spell_falls_on_a_selected_foe_who_is_dying() {
    let mut gm = Gm::after(&format!("{DUEL}\nadd Thug hp=5 con=14\ndamage Thug 7"));
    gm.keys("3astabil⏎");
    assert_eq!(gm.creature("Thug")["state"], "stable");
}

#[test]
fn aid_is_listed_once_and_asks_for_a_friend() {
    let mut gm = Gm::after(&format!("{DUEL}\nadd Bo hp=9 side=party"));
    assert_eq!(gm.keys("2aaid").screen().matches("aid another  ").count(), 1);
    gm.keys("⏎⏎⏎");
    assert_eq!(gm.creature("Bo")["conditions"][0], "aided-attack");
}

#[test]
fn a_paste_does_not_drop_a_question_and_an_elf_is_asked_about_before_it_sleeps() {
    let mut gm = Gm::after("add Ann hp=9 side=party ac=10 will=0 level=1");
    gm.keys(":cast sleep Ann cl=1 dc=30⏎").sees("Ann's race");
    gm.paste(include_str!("mire-drake.txt")).sees("Answer the question or close it");
    gm.sees("NOTHING WAS PASTED");
    gm.keys("elf⏎").sees("immune to sleep");
    gm.keys("pBo 9 elf⏎⎋:cast sleep Bo cl=1 dc=30⏎⏎").sees("Bo is immune to sleep");
}

#[test]
fn a_save_in_a_long_wait_asks_for_its_bonus_and_says_when_it_comes() {
    let mut gm = Gm::after(
        "add Ann hp=30 side=party ac=10 level=5\nadd Wight\nuse energy-drain Ann by=Wight",
    );
    gm.keys(":wait 2d⏎").sees("Ann's Fortitude bonus").keys("3⏎").sees("after 1 d");
}

#[test]
fn a_number_that_is_meant_for_a_save_does_not_choose_a_class() {
    let mut gm = Gm::after("add Ann hp=30 side=party level=4");
    gm.keys(":cast fireball Ann cl=1 dc=15⏎").sees("Ann's class");
    gm.keys("7⏎").sees("type a name, not a number");
    assert!(!gm.screen().contains("NOTHING WAS PASTED"));
    gm.keys("⌫ro⏎").sees("Ann's Reflex");
}

const HAUNT: &str = r#"rules pathfinder
add Ann hp=30 side=party class=other level=9 ac=10 fort=0 ref=0 will=0 con=10 str=10
add Fiend hp=100 ac=10 dex=10 dr="10/cold iron or good"
add Wisp hp=100 ac=10 dex=10 subtypes=incorporeal
init Ann 20
init Fiend 10
init Wisp 5
start"#;

#[test]
fn a_players_weapon_is_asked_about_once_for_each_thing_that_matters() {
    let mut gm = Gm::after(HAUNT);
    gm.keys("2a5 24s⏎").sees("misses");
    gm.keys("a25 24s⏎").sees("What Ann's weapon has").keys("cold⏎").sees("100 → 76");
    gm.keys("a25 24s⏎").sees("76 → 52");
    gm.keys("3a25 24s⏎").sees("magic and ghost touch").keys("magic⏎").sees("100 → 88");
    gm.keys("a25 24s⏎").sees("88 → 76");
    gm.keys("2a25 24s plain⏎").sees("52 → 38").keys("a25 24s⏎").sees("38 → 24");
    gm.keys("a25 12b⏎⏎").sees("24 → 22").keys("a25 12b⏎").sees("22 → 20");
}

#[test]
fn a_race_is_asked_for_once_when_it_would_change_a_save() {
    let mut gm = Gm::after(HAUNT);
    gm.keys(":afflict Ann filth-fever⏎").sees("DC 12, d20+0").keys("20⏎");
    gm.keys(":afflict Ann spider-venom⏎").sees("Ann's race").keys("dw⏎").sees("d20+2").keys("20⏎");
    gm.keys(":cast hold-person Ann cl=3 dc=13⏎").sees("DC 13, d20+2").keys("20⏎");
    gm.commands("end").keys("pPala 165 paladin level15 dwarf⏎Hal 9 half-elf⏎⎋");
    let subtypes = |name| {
        let found = gm.encounter().creatures.iter().find(|it| it.name() == name).unwrap();
        found.sheet.subtypes.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(subtypes("Pala"), ["dwarf"]);
    assert_eq!(subtypes("Hal"), ["elf", "human"]);
}
