//! The universal formats, and the figures that count only in some cases.

use itertools::Itertools;
use serde_json::{Value, json};
use woundbook::export::json;
use woundbook::model::{Alignment, Sheet, dialect};
use woundbook::rules::engine::attack_notation::notation;

use crate::{one, with};

fn specials(lines: &str) -> Value {
    json::sheet(with(lines).sheet)["specials"].take()
}

fn ron(value: &impl serde::Serialize) -> String {
    dialect().to_string(value).unwrap().replace('"', "")
}

#[test]
fn a_breath_weapons_figures_are_read_in_any_order() {
    let figures = ["30-ft. cone", "4d6 cold damage", "Fort DC 16 for half", "3/day"];
    for order in figures.iter().permutations(4) {
        let read =
            specials(&format!("Special Attacks breath weapon ({})", order.iter().join(", ")));
        let wanted = json!({"save": "fort", "dc": 16, "damage": "4d6", "type": "cold", "left": 3, "ready": true});
        assert_eq!(read["breath-weapon"], wanted);
    }
}

#[test]
fn a_listed_special_and_its_paragraph_are_one_and_the_bracket_wins() {
    let read = specials(
        "Aura chill (10 ft., DC 15)\nSpecial Abilities\nChill Aura (Su) Creatures in the aura must \
         succeed at a DC 14 Fortitude save or be fatigued.",
    );
    assert_eq!(
        read,
        json!({"chill": {"save": "fort", "dc": 15, "condition": "fatigued", "guessed": true}})
    );
}

#[test]
fn a_list_goes_on_past_a_blank_line_where_a_page_had_a_wrap() {
    let read =
        specials("Special Attacks bleed 2, breath\n\nweapon (20-ft. line, 2d6\n\nacid, DC 13)");
    assert_eq!(
        (&read["bleed"]["damage"], &read["breath-weapon"]["type"]),
        (&json!("2"), &json!("acid"))
    );
}

#[test]
fn a_rake_and_a_powerful_charge_are_attacks() {
    let sheet = with(
        "Melee gore +8 (1d8+4 plus trip), 2 claws +7 (1d4+2 plus grab)\n\
         Special Attacks powerful charge (gore, 2d8+8), rake (1d4+1)",
    )
    .sheet;
    let attacks = sheet.specials.iter().flat_map(|it| &it.attack).map(notation).collect_vec();
    assert_eq!(attacks, ["gore +10 (2d8+8 plus trip)", "2 claws +7 (1d4+1)"]);
}

#[test]
fn a_class_feature_keeps_its_uses_and_its_classs_level() {
    let sheet = one(
        "Ser Odo CR 8\nHuman barbarian 2/paladin (hospitaler) 7\nLG Medium humanoid (human)\nAC 20\nhp 70\n\
         Defensive Abilities fortification (25%)\n\
         Special Attacks rage (8 rounds/day), smite evil 3/day (+2 attack, +7 damage), sneak attack +1d6\n\
         SQ lay on hands (3d6, 5/day), fast movement",
    )
    .sheet;
    let read = sheet.specials.iter().map(|it| ron(&(&it.name, it.daily, &it.points, &it.damage)));
    let wanted = "(rage,8,2,[]) (smite-evil,3,7,[]) (sneak-attack,None,None,[1d6]) \
                  (fortification,None,25,[]) (lay-on-hands,5,7,[])";
    assert_eq!(read.format(" ").to_string(), wanted);
}

#[test]
fn brackets_senses_and_the_parts_of_ac_are_kept() {
    let sheet = one(
        "Wight Lord CR 5\nLE Medium undead\nInit +1; Senses darkvision 60 ft., scent; Perception +9\n\
         AC 21, touch 12, flat-footed 20 (+4 armor, +1 deflection, +1 Dex, +3 natural, +2 shield)\nhp 40\n\
         Fort +3, Ref +3, Will +6 (+8 vs. illusions); +4 vs. mind-affecting effects and poison, +2 vs. spells\n\
         Defensive Abilities channel resistance +4, hardness 5; Immune death effects, stunning; SR 16\n\
         Space 5 ft.; Reach 10 ft.\n\
         Base Atk +4; CMB +7 (+9 bull rush or sunder, +11 grapple); CMD 19 (21 vs. disarm, can't be tripped)",
    )
    .sheet;
    let Sheet { alignment, reach, defenses, .. } = &sheet;
    assert_eq!(
        (*alignment, *reach, defenses.sr, defenses.hardness),
        (Some(Alignment::Le), Some(10), Some(16), 5)
    );
    assert_eq!(ron(&sheet.senses), "{darkvision:60,scent:0}");
    assert_eq!(ron(&sheet.ac_parts), "{Deflection:1,Natural:3,Shield:2}");
    assert_eq!(
        ron(&sheet.saves_against),
        "{channel:4,illusion:2,magic:2,mind-affecting:4,poison:4}"
    );
    assert_eq!(
        ron(&(&sheet.cmb_for, &sheet.cmd_against)),
        "({BullRush:9,Grapple:11,Sunder:9},{Disarm:21})"
    );
    assert_eq!(ron(&defenses.immune), "[death,stun,trip]");
}

#[test]
fn attacks_that_say_that_they_include_power_attack_are_known() {
    let includes = |lines| with(lines).sheet.has("power-attack-included");
    assert!(includes("Melee club +3* (1d6+5)\n* Includes Power Attack."));
    assert!(includes("Melee club +3 (1d6+5) with Power Attack"));
    assert!(!includes("Melee club +3 (1d6+5)\nFeats Power Attack"));
    assert!(!includes("Melee club +3 (1d6+5)\nThese figures do not include Power Attack."));
}

#[test]
fn a_spreadsheet_and_a_record_give_what_a_block_does() {
    let block = with(
        "Special Attacks constrict (1d4+3)\nSpell-Like Abilities (CL 2nd)\n1/day—sleep (DC 12)",
    )
    .sheet;
    let sources = [
        "Name,HP,AC,SpecialAttacks,SpellLikeAbilities\nPup,5,12,constrict (1d4+3),Spell-Like Abilities (CL 2nd) 1/day-sleep (DC 12)",
        "<All><Monster><Name>Pup</Name><HP>5</HP><AC>12</AC><SpecialAttacks>constrict (1d4+3)</SpecialAttacks>\
         <SpellLikeAbilities>Spell-Like Abilities (CL 2nd) 1/day-sleep (DC 12)</SpellLikeAbilities></Monster></All>",
        r#"{"name": "Pup", "hp": "5", "ac": "12", "special_attacks": "constrict (1d4+3)", "spell-like abilities": "(CL 2nd) 1/day—sleep (DC 12)"}"#,
    ];
    for sheet in sources.map(|it| one(it).sheet) {
        assert_eq!((&sheet.specials, &sheet.spell_lists), (&block.specials, &block.spell_lists));
    }
}

#[test]
fn a_bard_inspires_courage_at_the_level_of_its_printed_bonus() {
    let level = |class: &str, performance: &str| {
        let block = format!(
            "Lark CR 5\nHuman {class}\nCN Medium humanoid (human)\nAC 15\nhp 30\n\
             Special Attacks bardic performance 16 rounds/day {performance}"
        );
        one(&block).sheet.special("inspire-courage").map(|it| ron(&it.points))
    };
    assert_eq!(level("bard 6/rogue 2", "(fascinate, inspire courage +2)").unwrap(), "6");
    assert_eq!(level("bard 6", "").unwrap(), "6");
    assert_eq!(level("bard 3/chronicler 5", "(fascinate, inspire courage +2)").unwrap(), "5");
    assert_eq!(level("bard 6", "(countersong, fascinate, satire)"), None);
}

#[test]
fn a_smite_without_a_class_goes_by_its_damage_and_a_bomb_is_dealt_once() {
    let sheet = with(
        "Ranged bomb +4 (2d6+3 fire)\n\
         Special Attacks smite evil 1/day (+1 attack, +4 damage), bomb 6/day (2d6+3 fire, DC 14)",
    )
    .sheet;
    let read = sheet.specials.iter().map(|it| ron(&(it.daily, &it.points, &it.damage, &it.rides)));
    assert_eq!(read.format(" ").to_string(), "(1,4,[],[]) (6,None,[],[])");
}

#[test]
fn a_dragons_crush_and_tail_sweep_come_of_its_size() {
    let sheet = one("Old Smoke CR 17\nCE Gargantuan dragon\nAC 33\nhp 270\n\
         Special Attacks breath weapon (60-ft. cone, DC 27, 16d6 fire), crush, tail sweep\n\
         Str 33, Dex 8, Con 23, Int 16, Wis 17, Cha 16")
    .sheet;
    let read = sheet.specials[1..].iter().map(|it| ron(&(it.dc, &it.damage)));
    assert_eq!(read.format(" ").to_string(), "(27,[4d6+16]) (27,[2d6+16])");
}

#[test]
fn no_attack_sets_off_a_trample() {
    let sheet =
        with("Melee 2 vines +3 (1d4)\nSpecial Attacks trample (1d8+2 plus vines, DC 13)").sheet;
    assert!(sheet.special("trample").unwrap().rides.is_empty());
}

#[test]
fn weaknesses_are_features_in_the_rules_words() {
    let features = |lines| ron(&with(lines).sheet.features);
    assert_eq!(
        features("Weaknesses sunlight powerlessness, vampire weaknesses, light blindness, blind"),
        "[sunlight-powerlessness,vampire-weaknesses,light-blindness,blind]"
    );
    assert_eq!(
        features("Weaknesses vulnerable to fire and sunlight, sensitive to light, fear of mirrors"),
        "[vulnerability-to-sunlight,light-sensitivity,fear-of-mirrors]"
    );
    assert_eq!(features("Weaknesses vulnerable to cold, distraction"), "[]");
    assert_eq!(features("SQ sightless"), "[sightless,blind]");
    assert_eq!(
        features("Special Abilities\nBrittle (Ex) It counts as a crystalline creature."),
        "[crystalline]"
    );
    assert!(one("Creeping Mold CR 1\nN Small plant\nAC 12\nhp 5").sheet.has("fungus"));
    assert!(!one("Mold Eater CR 1\nN Small vermin\nAC 12\nhp 5").sheet.has("fungus"));
}

#[test]
fn hero_labs_lines_are_each_an_ability() {
    let read = specials(
        "Special Attacks Bardic Performance (standard action) (9 rounds/da, Lull (DC 13)\n\
         Feats Iron Will\nSpecial Abilities\n\
         Bardic Knowledge +1 (Ex) Add 1 to knowledge checks.\n\
         Bardic Performance (standard action) (9 rounds/day) Your songs have effects.\n\
         Bardic Performance: Distraction (Su) Counter what depends on sight.\n\
         Lull (DC 13) (Su) One creature becomes fascinated.\n\
         Iron Will You can reroll a save 1/day.",
    );
    let wanted = json!({
        "bardic-knowledge": {},
        "bardic-performance": {"left": 9, "ready": true},
        "bardic-performance-distraction": {},
        "inspire-courage": {},
        "lull": {"save": "will", "dc": 13, "condition": "fascinated", "guessed": true},
    });
    assert_eq!(read, wanted);
}

#[test]
fn commas_that_are_lost_at_the_ends_of_lines_are_put_back() {
    let sheet = crate::one(
        "Adept CR 2\nAC 12\nhp 20\nSpecial Attacks constrict (1d4)\ntrample (1d6, DC 12)\n\
         Spells Known (CL 5th)\n1st (4/day)—bless, magic\nmissile, shield\nsleep (DC 12)\ngrease\n\
         Feats Power Attack\nCraft Wand, Great\nCleave",
    )
    .sheet;
    let spells: Vec<_> = sheet.spell_lists[0].spells.iter().map(|it| &*it.name).collect();
    assert_eq!(spells, ["bless", "magic-missile", "shield", "sleep", "grease"]);
    let features: Vec<_> = sheet.features.iter().map(|it| &**it).collect();
    assert_eq!(features, ["power-attack", "craft-wand", "great-cleave", "constrict", "trample"]);
}

#[test]
fn nested_and_broken_wiki_links_leave_their_labels() {
    for gear in
        ["[[items/Cap of [[rules/Luck|Luck]] +1|cap of luck +1]]", "Luck +1|cap of luck +1]]"]
    {
        let text =
            crate::one(&format!("Adept CR 2\nAC 12\nhp 20\nGear club, {gear}, rope")).sheet.text;
        assert!(text.ends_with("Gear club, cap of luck +1, rope"), "{text}");
    }
}

#[test]
fn a_paragraph_can_give_its_owner_a_standing_bonus_on_saves() {
    let bonuses = |paragraph: &str| {
        let block = format!("Adept CR 2\nAC 12\nhp 20\nSpecial Abilities\nCalm (Su) {paragraph}");
        Vec::from_iter(crate::one(&block).sheet.saves_against)
    };
    assert_eq!(
        bonuses("An adept gains a +3 morale bonus on Will saves against fear."),
        [("fear".into(), 3)]
    );
    assert_eq!(bonuses("An adept gains a +3 bonus on saves against fear while it sings."), []);
}
