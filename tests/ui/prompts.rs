//! What the prompts, the questions and the other modals do with their keys.

use serde_json::json;

use super::gm::{Gm, SKIRMISH};

#[test]
fn a_prompt_previews_its_result_and_changes_nothing_until_enter() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("5d9s").sees("Damage 5 Idol: 9s").sees("50 → 46");
    gm.keys(" sil").sees("50 → 41").keys("⎋");
    assert_eq!(gm.creature("Idol")["hp"], 50);
}

#[test]
fn a_mistake_is_shown_with_the_text_kept() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("5d9z⏎").sees("`z` means nothing here").sees("Idol: 9z").keys("⌫⏎");
    assert_eq!(gm.creature("Idol")["hp"], 41);
    gm.keys(":dmage 3⏎").sees("did you mean `damage`?").sees(":dmage 3");
}

#[test]
fn a_players_figure_is_asked_once_and_remembered() {
    let mut gm = Gm::after(&format!("{SKIRMISH}next\nclear Tobin flat-footed"));
    gm.keys("2a⏎")
        .sees("Tobin's class")
        .keys("wi⏎")
        .sees("Tobin's AC")
        .keys("14⏎")
        .sees("vs AC 14");
    gm.keys("u").keys("y").keys("2h30⏎2a⏎").sees("? help");
    assert_eq!(gm.creature("Tobin")["ac"], 14);
}

#[test]
fn the_party_rolls_its_own_dice_and_esc_costs_nothing() {
    let mut gm = Gm::after(&format!("{SKIRMISH}weapon Mira \"mace +4 (1d8+2)\""));
    let before = gm.encounter().clone();
    gm.keys("4a⏎")
        .sees("Mira's attack roll for mace on Cultist, d20+4 vs 13")
        .keys("0⏎")
        .sees("from 1 to 20")
        .keys("⌫12⏎");
    gm.sees("Mira hits Cultist").sees("Mira's damage for mace on Cultist, 1d8+2").keys("⎋⎋");
    assert_eq!(gm.encounter(), &before);
    gm.keys("a⏎12⏎9⏎");
    assert_eq!(gm.creature("Cultist")["hp"], 16);
}

#[test]
fn a_setting_changes_who_rolls_and_is_kept() {
    let mut gm = Gm::after(&format!("{SKIRMISH}wound Troll-kin left-arm mild slashing"));
    gm.keys(",↑↑↑⏎⎋");
    let mut gm = gm.returning();
    gm.keys("n").sees("Troll-kin's bleeding, 1d4").keys("4⏎");
    assert_eq!(gm.creature("Troll-kin")["hp"], 56);
}

#[test]
fn a_fireball_takes_the_marked_and_halves_on_a_save() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("1 2 d20 fire r15⏎")
        .sees("Mira's Reflex save against 20 fire damage, DC 15, d20+3")
        .keys("12⏎");
    gm.sees("Tobin's Reflex bonus").keys("1⏎13⏎");
    assert_eq!((&gm.creature("Mira")["hp"], &gm.creature("Tobin")["hp"]), (&json!(30), &json!(10)));
    gm.keys("d1⏎");
    assert_eq!(gm.creature("Mira")["hp"], 30, "the marks have done their work");
}

#[test]
fn a_tag_in_the_active_creatures_menu_chooses_its_target_first() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("a4⏎").sees("1 Mira on 4 Cultist").keys("13 6 fl⏎");
    assert_eq!(gm.creature("Cultist")["hp"], 19);
}

#[test]
fn a_box_of_the_grid_is_marked_and_cleared() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("4gljjj").sees("left leg: moderate bludgeoning").keys("⏎");
    assert_eq!(gm.creature("Cultist")["speed"], 15);
    gm.keys("⏎");
    assert_eq!(gm.creature("Cultist")["wounds"], json!([]));
}

#[test]
fn a_condition_is_cleared_from_the_same_prompt() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("cbles 2m⏎csi⏎");
    assert_eq!(gm.creature("Mira")["conditions"], json!(["bless", "sickened"]));
    gm.keys("c-s⏎");
    assert_eq!(gm.creature("Mira")["conditions"], json!(["bless"]));
}

#[test]
fn the_one_waiting_creature_acts_on_one_key() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("wn").sees("t act").keys("t");
    assert_eq!(gm.state()["active"], "Mira");
    assert_eq!(gm.keys("n").state()["active"], "Tobin");
}

#[test]
fn first_aid_offers_the_active_ally() {
    let mut gm = Gm::after(&format!("{SKIRMISH}set Tobin con=12\ndamage Tobin 33"));
    gm.keys("2f⏎").sees("Mira's Heal bonus").keys("4⏎11⏎");
    assert_eq!(gm.creature("Tobin")["state"], "stable");
}

#[test]
fn the_command_line_completes_recalls_and_defaults_to_the_selection() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys(":dam⇥cu⇥").sees(":damage Cultist").keys("4⏎").keys(":↑⏎").keys("5:damage 2⏎");
    assert_eq!(
        (&gm.creature("Cultist")["hp"], &gm.creature("Idol")["hp"]),
        (&json!(17), &json!(48))
    );
}

#[test]
fn the_form_corrects_a_figure_and_stays_open() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("4ecurr⏎9⏎").sees("Edit 4 Cultist").keys("body⏎serp⏎⎋");
    assert_eq!(
        (&gm.creature("Cultist")["hp"], &gm.creature("Cultist")["body"]),
        (&json!(9), &json!("serpentine"))
    );
}

#[test]
fn help_is_searched_and_used() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("?entang").sees("-4 Dex").keys("⎋?delays⏎");
    assert_eq!(gm.state()["active"], "Troll-kin");
}

#[test]
fn a_foe_surrenders_and_the_foes_are_cleared_away() {
    let mut gm = Gm::after(SKIRMISH);
    assert_eq!(gm.keys("3!su⏎n").state()["active"], "Tobin");
    gm.keys("zzr3d⏎");
    assert_eq!((gm.encounter().creatures.len(), &gm.state()["clock"]), (2, &json!(259_200)));
}

#[test]
fn a_creature_without_a_tag_is_found_by_name() {
    let mut gm = Gm::after("add Rat count=60 hp=9");
    gm.keys("/rat 57⏎d4⏎");
    assert_eq!(gm.creature("Rat 57")["hp"], 5);
}

#[test]
fn the_log_scrolls_back_to_the_start() {
    let mut gm = Gm::after(&(SKIRMISH.to_owned() + &"next\n".repeat(60)));
    assert!(!gm.keys("l").screen().contains("Mira joins"));
    for _ in 0..10 {
        gm.keys("b").screen();
    }
    gm.sees("Mira joins");
}

#[test]
fn totals_typed_on_a_dying_creatures_turn_are_not_credited_to_it() {
    let mut gm = Gm::after(&format!("{SKIRMISH}damage Mira 42"));
    gm.keys("4x14 5s⏎").sees("An attack hits Cultist");
}

#[test]
fn enter_on_an_untouched_field_changes_nothing() {
    let mut gm = Gm::after("add Centaur hp=30 body=humanoid+four-legged");
    let before = gm.encounter().clone();
    for field in woundbook::command::fields::FIELDS {
        gm.keys(&format!("e{}⏎⏎⎋⎋", field.name));
        assert_eq!(gm.encounter(), &before, "{}", field.name);
    }
}

#[test]
fn untyped_damage_is_of_the_weapon_that_is_meant() {
    let script = r#"
add Ann hp=9 side=party melee="mace +3 (1d6)" ranged="longbow +3 (1d8)"
add Bones hp=90 ac=10 dex=10 dr=5/bludgeoning
init Ann 20
init Bones 1
start"#;
    for (typed, hp) in [("20 10", 80), ("20 10 r", 85), ("20 10 with=2", 85), ("20 10, 19 7", 73)] {
        assert_eq!(Gm::after(script).keys(&format!("2a{typed}⏎")).creature("Bones")["hp"], hp);
    }
}

#[test]
fn an_answer_can_be_a_total_or_be_given_again() {
    Gm::after(SKIRMISH).keys("1sf20⏎22").sees("17+5 = 22").keys("⌫⌫=19⏎").sees("14+5 = 19");
    let mut gm = Gm::after("add Ann hp=9 side=party\nadd Bo hp=9 side=party");
    gm.keys("i81⏎↑").sees("Ann's initiative").keys("18⏎7⏎");
    assert_eq!(gm.creature("Ann")["initiative"], 18);
}

#[test]
fn up_brings_back_what_was_last_entered() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("3d11⏎u").sees("Undid: Troll-kin takes 11").keys("4d↑⏎");
    assert_eq!(
        (&gm.creature("Troll-kin")["hp"], &gm.creature("Cultist")["hp"]),
        (&60.into(), &14.into())
    );
}

#[test]
fn one_key_marks_a_side() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("1@d3⏎");
    assert_eq!(["Mira", "Tobin", "Idol"].map(|name| gm.creature(name)["hp"].clone()), [37, 27, 50]);
}

#[test]
fn act_asks_who_when_several_wait() {
    assert_eq!(
        Gm::after(SKIRMISH).keys("wwt").sees("Who acts now").keys("3⏎").state()["active"],
        "Troll-kin"
    );
}

#[test]
fn a_character_takes_figures_without_signs_of_equality() {
    assert_eq!(Gm::after("").keys("pAda 7 44 ac18 fort+5⏎⏎").creature("Ada 7")["ac"], 18);
    let mut gm = Gm::after("");
    gm.keys("pKara 84 ac18, Zed 46⏎Smith, John 30⏎⏎");
    let hp = ["Kara", "Zed", "Smith, John"].map(|it| gm.creature(it)["hp"].clone());
    assert_eq!(hp, [84, 46, 30]);
}

#[test]
fn a_begun_line_shows_its_use_and_no_error() {
    Gm::after(SKIRMISH).keys("1i").sees("init NAMES TOTAL. Give an initiative");
    Gm::after(SKIRMISH).keys("1!poison⏎").sees("afflict Mira");
}

#[test]
fn a_hopeless_called_shot_says_why() {
    Gm::after(SKIRMISH).keys("n4;head").waits().sees("It cannot hit").sees("DC 25");
}

#[test]
fn a_hit_can_carry_damage_of_another_type() {
    assert_eq!(Gm::after(SKIRMISH).keys("5a23 9s 4 fire plain⏎").creature("Idol")["hp"], 42);
}

#[test]
fn a_condition_lasts_for_dice_or_for_a_time_in_words() {
    Gm::after(SKIRMISH).keys("4csh 3 rounds⏎").sees("shaken for 3 rounds");
    Gm::after(SKIRMISH).keys("4csh1d4 @duration=2⏎").sees("shaken for 2 rounds");
}

#[test]
fn a_full_attack_goes_on_at_another_target() {
    let mut gm = Gm::after(&format!("{SKIRMISH}next\nset Cultist current=1"));
    gm.keys("4af @attack=10⏎").sees("1 more for another target, in the menu");
    let screen = gm.keys("5aafter=1 @attack=10⏎").screen();
    assert_eq!(screen.matches("hits Idol").count(), 1, "{screen}");
}

#[test]
fn a_condition_is_found_by_its_whole_name_first_and_with_spaces() {
    let mut gm = Gm::after("add Ann hp=9 side=party ac=10");
    assert_eq!(gm.keys("1cbleed 4⏎").creature("Ann")["conditions"][0], "bleed");
    assert_eq!(gm.keys("1cmage armor 1h⏎").rolls().creature("Ann")["ac"], 14);
    assert_eq!(gm.keys("1c-mage arm⏎").creature("Ann")["ac"], 10);
}

#[test]
fn a_choice_that_is_typed_whole_beats_a_longer_one() {
    let mut gm = Gm::after("add Ann hp=90 side=party ac=10 will=0 level=5 subtypes=human");
    gm.keys(":cast holy-smite Ann cl=8 dc=30 @damage=5,5,5,5 @save=2⏎n⏎");
    assert_eq!(gm.creature("Ann")["hp"], 80);
}

#[test]
fn a_personal_spell_is_cast_by_the_one_that_it_is_on() {
    let mut gm = Gm::after("add Ann hp=9 side=party cl=9\nadd Bo hp=9 side=party");
    gm.keys("2'mirror im⏎").sees("Bo's caster level");
    let mut gm =
        Gm::after("add Ann hp=9 side=party cl=9\nadd Imp hp=9 cl=3\ninit Ann 9\ninit Imp 1\nstart");
    gm.keys("2'mirror im⏎").rolls().sees("on Ann, by Ann");
}

#[test]
fn a_feat_ability_damage_and_standing_up_need_no_typed_command() {
    let mut gm = Gm::after(
        "add Ann hp=9 side=party str=12 con=12 level=1 features=run\ncondition Ann prone",
    );
    gm.keys("1cuncanny⏎d2 str⏎d1 con⏎astand⏎");
    assert_eq!(gm.creature("Ann")["ability_damage"], serde_json::json!({"str": 2, "con": 1}));
    assert_eq!(gm.creature("Ann")["conditions"], serde_json::json!([]));
    let sheet = &gm.encounter().creatures.iter().next().unwrap().sheet;
    assert!(sheet.has("run") && sheet.has("uncanny-dodge"));
}

#[test]
fn a_coup_de_grace_takes_its_sneak_attack_apart() {
    let script = "rules pathfinder\nadd Ann hp=9 side=party\nadd Imp hp=90 fort=90 con=10
        condition Imp paralyzed\ninit Ann 9\ninit Imp 1\nstart";
    let mut gm = Gm::after(script);
    assert_eq!(gm.keys("2acoup 3p 4 sneak⏎").rolls().creature("Imp")["hp"], 80);
}

#[test]
fn an_aligned_weapon_gets_through_at_the_damage_prompt() {
    let mut gm = Gm::after("add Imp hp=90 dr=5/good");
    assert_eq!(gm.keys("1d7s holy⏎").creature("Imp")["hp"], 83);
    assert_eq!(gm.keys("1d7s unholy⏎").creature("Imp")["hp"], 81);
}

#[test]
fn a_short_rest_has_to_name_its_unit() {
    let mut gm = Gm::after("add Ann hp=9 side=party");
    for unclear in ["30", "1m", "30 anyway"] {
        gm.keys(&format!("r{unclear}")).sees("Say which").keys("⎋");
    }
    assert_eq!(gm.keys("r30 rounds⏎").state()["clock"], 180);
}
