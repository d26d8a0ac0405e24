//! Casting by keys, from a stat block and for a player.

use woundbook::rules::engine::catalog::{self, Category};

use super::gm::Gm;
use super::menu::each_runs;

#[test]
fn a_spell_asks_for_targets_only_where_they_are_not_plain() {
    each_runs(
        &mut Gm::at_the_mire("mire"),
        &[
            ("amir⏎", "cast mirror-image Drake by=Drake"),
            ("1amir⏎", "cast mirror-image Drake by=Drake"),
            ("3ares co⏎", "cast resist-energy Cultist by=Drake choice=cold"),
            ("ahol⏎⏎", "cast hold-person Mira by=Drake"),
            ("aweb⏎⏎", "cast web Mira,Tobin by=Drake"),
            ("aweb⏎2 3⏎", "cast web Tobin,Cultist by=Drake"),
            ("aweb⏎no⏎", "cast web by=Drake"),
            ("2 ahol def⏎", "cast hold-person Tobin by=Drake defensively"),
            ("2ahol hurt9⏎", "cast hold-person Tobin by=Drake hurt=9"),
            ("2'fireb⏎4⏎", "cast fireball Tobin by=Drake"),
        ],
    );
}

#[test]
fn the_damage_that_a_caster_has_just_taken_needs_no_copying() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("1ao25 13s⏎").keys("ahol").sees("hurt (by 13)").keys(" hurt⏎").rolls();
    assert_eq!(gm.ran(), "cast hold-person Mira by=Drake hurt=13");
}

#[test]
fn a_form_is_asked_for_unless_it_is_typed() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("ares").sees("fire/acid/cold").keys("⏎").sees("The form of resist energy").keys("3⏎");
    let drake = gm.encounter().creatures.iter().find(|it| it.name() == "Mire Drake").unwrap();
    assert_eq!(drake.status.ongoing[0].origin().choice.as_deref(), Some("cold"));
}

#[test]
fn what_is_used_up_is_refused_at_once_and_can_be_overruled_or_corrected() {
    let mut gm = Gm::at_the_mire("mire");
    assert_eq!(gm.keys("ahol left0⏎").ran(), "uses Drake hold-person 0");
    gm.keys("ahol").sees("none left").keys("⏎").sees("`anyway` casts it all the same");
    assert_eq!(gm.keys(" any⏎⏎").rolls().ran(), "cast hold-person Mira by=Drake anyway");
    gm.keys("⎋ehold⏎2⏎⎋");
    assert_eq!(gm.creature("Mire Drake")["spells"]["hold-person"]["left"], 2);
}

#[test]
fn a_lingering_spell_is_used_again_and_dismissed() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("aweb⏎no⏎").keys("1aweb").sees("web (use)");
    assert_eq!(gm.keys("⏎").rolls().ran(), "use web Mira by=Drake");
    assert_eq!(gm.keys("adism⏎").ran(), "dismiss web by=Drake");
}

#[test]
fn a_blocks_summons_has_its_creature_and_count_ready_and_is_dismissed_with_them() {
    let mut gm = Gm::at_the_mire("mire");
    assert_eq!(gm.keys("asum⏎⏎").ran(), "cast summon by=Drake summons=Wolf count=2");
    assert_eq!(gm.encounter().creatures.len(), 6);
    assert_eq!(gm.keys("adism⏎").encounter().creatures.len(), 4);
}

#[test]
fn a_players_spells_join_its_menu_once_cast() {
    let mut gm = Gm::at_the_mire("Tobin");
    gm.keys("3amagic mi⏎").sees("Tobin's caster level for magic missile").keys("5⏎").rolls();
    gm.keys("a").sees("3 x 1d4+1 force").keys("⎋");
    each_runs(
        &mut gm,
        &[
            ("3'm⏎", "cast magic-missile Cultist by=Tobin"),
            ("3'fireb emp dc19⏎", "cast empowered-fireball Cultist by=Tobin dc=19"),
            ("2'clw⏎", "cast cure-light-wounds Tobin by=Tobin"),
            ("2'cure l 1⏎", "cast cure-light-wounds Tobin cl=1"),
        ],
    );
}

#[test]
fn between_fights_the_caster_is_asked_for() {
    let mut gm = Gm::at_the_mire("Tobin");
    gm.commands("set Tobin cl=5").keys("z1'cure l⏎").sees("Who casts it");
    assert_eq!(gm.keys("⏎").rolls().ran(), "cast cure-light-wounds Mira by=Tobin");
}

#[test]
fn a_spells_line_is_in_its_row_and_its_article_a_key_away() {
    let mut gm = Gm::at_the_mire("mire");
    gm.keys("amir")
        .sees("Doubles of the caster")
        .keys("?")
        .sees("mirror image · spell")
        .sees("Illusion, level 2");
    gm.keys("⎋").sees("Mire Drake: mir");
}

#[test]
fn what_is_told_of_a_spell_without_parsing_it_is_true() {
    let (buffs, names) = (catalog::buffs(), Category::Spell.names());
    let told: Vec<_> = names.iter().map(|it| catalog::is_told(it)).collect();
    for ((name, spell), told) in Category::Spell.entries().zip(told) {
        let is_buff = !spell.effects.is_empty() || Category::Modifier.has(name);
        assert_eq!((buffs.contains(&&**name), told), (is_buff, spell.told), "{name}");
    }
}

#[test]
fn a_players_wand_is_given_its_charges_and_heals_the_party() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.commands("end\ndamage Mira,Tobin 30");
    assert_eq!(gm.keys("1'wand cure l left20⏎").ran(), "uses Mira wand-of-cure-light-wounds 20");
    gm.keys("awand").sees("20 left").sees("until-healed").keys(" un⏎").sees(" charges");
    assert_eq!(gm.ran(), "use wand-of-cure-light-wounds by=Mira until-healed");
    assert!(["Mira", "Tobin"].iter().all(|it| gm.creature(it)["hp"] == 90));
}

#[test]
fn a_summoning_spell_offers_its_list_first() {
    let mut gm = Gm::at_the_mire("Mira");
    gm.commands("set Mira cl=5 alignment=LG").keys("'summon mon iii⏎").sees("Crocodile");
    gm.keys("wolf").sees("1d3 of them").keys("⏎").rolls();
    assert_eq!(gm.ran(), "cast summon-monster-iii by=Mira summons=Wolf count=1d3");
    gm.sees("Celestial Wolf");
}

#[test]
fn a_few_letters_find_the_likeliest_spell() {
    let mut gm = Gm::at_the_mire("Tobin");
    gm.commands("cast undeath-to-death Cultist by=Tobin");
    each_runs(
        &mut gm,
        &[
            ("1'death w⏎", "cast death-ward Mira by=Tobin"),
            ("3'dispel⏎", "cast dispel-magic Cultist by=Tobin"),
            ("1'chan⏎", "use channel-positive-energy Mira by=Tobin"),
        ],
    );
    gm.keys("aesp 15").sees("nothing of that name");
}

#[test]
fn what_a_block_casts_before_combat_is_one_row_and_due_on_its_first_turn() {
    let block = "Warden CR 5\nN Medium humanoid\nAC 14, touch 10, flat-footed 14 (+4 armor)\nhp 40 (6d8+12)\n\
        Melee club +5 (1d6)\nWizard Spells Prepared (CL 7th)\n2nd—see invisibility\n1st—mage armor, shield\n\
        Before Combat The warden casts mage armor and see invisibility, and drinks a potion of blur.\n\
        During Combat The warden casts shield.\nSTATISTICS\nBase Atk +3\nCombat Gear potion of blur";
    let mut gm = Gm::after("add Ann hp=9 side=party");
    gm.paste(block).keys("⏎").commands("init Warden 9\ninit Ann 1").keys("n").sees("before combat");
    let warden = gm.keys("a⏎").creature("Warden");
    let conditions = warden["conditions"].as_array().unwrap();
    assert_eq!(conditions, &["mage-armor", "see-invisibility", "blur"]);
    assert_eq!(warden["ac"], 14);
    assert!(!gm.keys("a").screen().contains("before combat"));
}
