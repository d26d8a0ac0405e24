//! What Hero Lab and PCGen export.

use woundbook::import::{read_text, upgrade_imported};
use woundbook::model::{Casting, DamageType, Side};

use crate::{attacks, names, one, problems};

#[test]
fn reads_hero_labs_xml() {
    let import = read_text(include_str!("samples/hero-lab.xml")).unwrap();
    let [cleric, cat] = [0, 1].map(|index| &import.creatures[index].sheet);
    assert_eq!(
        cleric.text,
        "Ysolde Marsh CR 2
human cleric 3
LG Medium humanoid (human)
Init +0
Defense
AC 16, touch 10, flat-footed 16 (+6 armor)
hp 21 (3d8+3)
Fort +4, Ref +1, Will +6
DR 2/evil; Immune Disease; Resist Cold 5; SR 13
Offense
Speed 20'
Melee Gnarl +5 (1d8+2/19-20 plus 1d6 fire) or Unarmed strike +4 (1d3+2)
Space 5'; Reach 5'
Special Attacks Rebuke (3/day)
Spell-Like Abilities:
1/day—Daylight
Cleric Spells Prepared (CL 3rd; concentration +6)
2nd—Lesser Restoration
1st—Command (2, DC 14)
0 (at will)—Light
Statistics
Str 14, Dex 10
Base Atk +2; CMB +4 (+6 trip); CMD 14 (16 vs. trip)
Feats Improved Trip
Skills Heal +9
Combat Gear Potion of blur (2)
Special Abilities
Rebuke (3/day) (Su) Salt & light."
    );
    assert_eq!((cleric.side, cleric.max_hp, cleric.armor), (Side::Party, 21, 6));
    assert_eq!(cleric.attacks[0].types, [DamageType::Slashing]);
    assert_eq!((&*cat.name, cat.side), ("Burr", Side::Party));
    assert_eq!(attacks(cat), "Bite +3 (1d4), 2 Claw +3 (1d3)");
    assert!(cat.has("rake") && cat.text.contains("Int —"), "{}", cat.text);
}

#[test]
fn reads_an_old_portfolio() {
    let import = read_text(include_str!("samples/hero-lab.por")).unwrap();
    assert_eq!(names(&import), ["Moor Cat"]);
    let cat = &import.creatures[0].sheet;
    assert_eq!((cat.side, cat.defenses.dr[0].amount), (Side::Foe, 5));
    assert_eq!(attacks(cat), "Bite (Moor Cat) +3 (1d4) or Unarmed Strike +3 (1d2)");
    assert_eq!(
        problems(&import),
        ["line 10: Blank: it has no stat block: export it from Hero Lab as XML"]
    );
}

#[test]
fn reads_pcgens_xml() {
    let sheet = one(include_str!("samples/pcgen.xml")).sheet;
    assert_eq!(
        sheet.text,
        "Orm Tallow CR 1/2
Kobold Sorcerer 2
LE Small humanoid
Init +2
Defense
AC 14, touch 13, flat-footed 12 (+1 natural)
hp 11 (2d6+2)
Will +3
Offense
Speed Walk 30 ft., Swim 10 ft.
Melee 2 Claws +1 (1d3-1) or Spear +1 (1d6-1/x3)
Ranged Sling +4 (1d3-1)
Special Attacks Cinders
Spell-Like Abilities:
At will—Daze
Sorcerer Spells Known (CL 2nd)
1st (5/day)—Sleep (DC 13)
Statistics
Str 8, Dex 14, Con —
Base Atk +1
Feats Dodge
Special Abilities
Cinders (Su) It spits sparks."
    );
    assert_eq!((sheet.cmb, sheet.cmd), (Some(-1), Some(11)));
}

#[test]
fn reads_pcgens_one_line_block() {
    assert_eq!(
        one(include_str!("samples/pcgen.htm")).sheet.text,
        "Orm Tallow CR 1
Male Kobold Sorcerer2
LE Small humanoid
Init +2 (+2 Dex, +0 Misc); Senses Darkvision (60')
Defense
AC 14, touch 13, flat-footed 12
hp 8 (2d4+2)
Fort +1, Ref +2, Will +3
Offense
Speed Walk 30'
Melee +1 spear +2 (1d6/x3)
Ranged Sling +4 (1d3-1)
Sorcerer Spells Known:
1st—Sleep, Shield
Statistics
Str 8, Dex 14, Con 12, Int 10, Wis 10, Cha 14
Feats Dodge
Skills Bluff +7
SQ Light Sensitivity
Other Gear 1 Sling"
    );
}

#[test]
fn reads_pcgens_table_with_its_damage_apart() {
    let page = "<p>Created using PCGen 5.8</p><p>Orm<br>Male Kobold; Small Humanoid<br>Warrior2</p><table>\
        <tr><td>Hit Dice:<td>(2d8)<tr><td>Hit Points:<td>9<tr><td>AC:<td>14 (flatfooted 12, touch 13)\
        <tr><td>Attacks:<td>Spear +1; Crossbow, Light +4;<tr><td>Damage:<td>Spear 1d6-1; Crossbow, Light 1d6;\
        <tr><td>Vision:<td>Normal</table>";
    let sheet = one(page).sheet;
    assert_eq!((&*sheet.name, sheet.max_hp, sheet.touch), ("Orm", 9, Some(13)));
    assert_eq!(attacks(&sheet), "Spear +1 (1d6-1), Crossbow, Light +4 (1d6)");
}

#[test]
fn older_hero_labs_wizard_prepares_its_spells() {
    let list = |class: &str, heading: &str| {
        let text = format!(
            "Odo CR 2\nAC 12, touch 12, flat-footed 10\nhp 14 (3d6+3)\n{class} Spells Known ({heading}):\n\
            1 (3/day) Grease (DC 14), Shield, Shield\nStr 8, Dex 14, Con 12, Int 16, Wis 10, Cha 10"
        );
        one(&text).sheet.spell_lists.remove(0)
    };
    let wizard = list("Wizard", "CL 3, 0 melee touch, 3 ranged touch");
    assert_eq!((wizard.casting, wizard.slots.len()), (Casting::Prepared, 0));
    assert_eq!(wizard.spells.iter().map(|it| it.uses).collect::<Vec<_>>(), [Some(1); 3]);
    assert_eq!(list("Sorcerer", "CL 3, 0 melee touch").casting, Casting::Spontaneous);
    assert_eq!(list("Magus", "CL 3rd; concentration +6").casting, Casting::Spontaneous);
}

#[test]
fn mercies_are_read_in_capitals_and_come_to_an_older_sheet() {
    let text = "Bern CR 5\nAC 20, touch 10, flat-footed 20\nhp 50 (6d10+12)\n\
        SQ Lay on Hands (3d6) (5/day) (Su), Mercy (Shaken) (Su), Mercy (Diseased) (Su)";
    let mut sheet = one(text).sheet;
    assert!(sheet.has("mercy-shaken") && sheet.has("mercy-diseased"));
    sheet.features.retain(|it| !it.starts_with("mercy-"));
    upgrade_imported(&mut sheet, |_| None);
    assert!(sheet.has("mercy-shaken") && sheet.has("mercy-diseased"));
}

#[test]
fn hero_labs_count_and_source_are_no_part_of_an_attacks_name() {
    let text = "Bog Heap CR 6\nN Large plant\nInit +0\nAC 20, touch 9, flat-footed 20\nhp 67 (9d8+27)\n\
        Melee Bite +6 (1d6) and Slam x2 (Bog Heap) +11 x2 (2d6+5/20/x2)";
    let sheet = woundbook::import::read_text(text).unwrap().creatures.remove(0).sheet;
    let read: Vec<_> =
        sheet.attacks.iter().map(|it| (it.name.to_lowercase(), it.count())).collect();
    assert_eq!(read, [("bite".into(), 1), ("slam".into(), 2)]);
}
