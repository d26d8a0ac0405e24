//! PCGen's XML export: one `character`, with an element for each figure.

mod magic;
pub mod page;

use itertools::Itertools;

use super::builder;
use super::tree::Element;
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::specials;
use crate::import::stat_block::{Chapter, PrintedWeapon, SpecialAbility, SpecialKind, StatBlock};
use crate::import::text::tidy;
use crate::model::AttackKind;

const FIELDS: [(BlockLabel, &str); 22] = [
    (BlockLabel::Player, "basics/playername"),
    (BlockLabel::Gender, "basics/gender/long"),
    (BlockLabel::Race, "basics/race"),
    (BlockLabel::Alignment, "basics/alignment/long"),
    (BlockLabel::Size, "basics/size/long"),
    (BlockLabel::Type, "basics/type"),
    (BlockLabel::Cr, "basics/cr"),
    (BlockLabel::Init, "initiative/total"),
    (BlockLabel::Senses, "basics/vision/all"),
    (BlockLabel::Ac, "armor_class/total"),
    (BlockLabel::Touch, "armor_class/touch"),
    (BlockLabel::FlatFooted, "armor_class/flat"),
    (BlockLabel::Hp, "hit_points/points"),
    (BlockLabel::HitDice, "hit_points/die"),
    (BlockLabel::Dr, "hit_points/damage_reduction"),
    (BlockLabel::Speed, "basics/move/all"),
    (BlockLabel::Reach, "basics/reach/reach"),
    (BlockLabel::Bab, "basics/bab"),
    (BlockLabel::Cmb, "attack/cmb/total"),
    (BlockLabel::Cmd, "attack/cmb/defense"),
    (BlockLabel::Skills, "skills/list_mods"),
    (BlockLabel::Languages, "basics/languages/all"),
];

const ARMOR_PARTS: [(&str, &str); 8] = [
    ("armor_bonus", "armor"),
    ("shield_bonus", "shield"),
    ("stat_mod", "Dex"),
    ("size_mod", "size"),
    ("natural", "natural"),
    ("deflection", "deflection"),
    ("dodge_bonus", "dodge"),
    ("misc", "misc"),
];

/// The types that mark an ability as one for the stat block, and the field that lists it. The rest
/// are the program's own bookkeeping.
const ABILITY_TYPES: [(&str, BlockLabel); 8] = [
    ("MODIFYHP", BlockLabel::HpNotes),
    ("IMMUNITY", BlockLabel::Defensive),
    ("RESISTANCE", BlockLabel::Defensive),
    ("WEAKNESS", BlockLabel::Weaknesses),
    ("DEFENSIVE", BlockLabel::Defensive),
    ("AURA", BlockLabel::Aura),
    ("SPECIALATTACK", BlockLabel::SpecialAttacks),
    ("SPECIALQUALITY", BlockLabel::Qualities),
];

/// Where the full export sorts them, by their elements' names.
const ABILITY_LISTS: [(&str, BlockLabel); 2] = [
    ("special_attacks/special_attack", BlockLabel::SpecialAttacks),
    ("special_qualities/special_quality", BlockLabel::Qualities),
];

pub fn is_character(node: &Element) -> bool {
    node.name == "character" && node.child("basics").is_some() && node.child("hit_points").is_some()
}

pub fn read(character: &Element) -> Result<StatBlock, String> {
    builder::read(character, "basics/name", &FIELDS, fill)
}

fn fill(character: &Element, block: &mut StatBlock) -> Result<(), String> {
    if let Some(sr) = builder::bonus(character, "armor_class/spell_resistance") {
        block.set_number(BlockLabel::Sr, sr);
    }
    block.armor_parts = builder::armor_parts(character, "armor_class", &ARMOR_PARTS);

    for class in character.all_at("basics/classes/class") {
        let class = format!("{} {}", class.value("name"), class.value("level"));
        block.add_words(BlockLabel::Class, &class);
    }
    for score in character.all_at("abilities/ability") {
        if let Some(label @ BlockLabel::Score(_)) = label::alone(score.text_at("name/short")) {
            // A star is a score that it does not have.
            block.set(label, &score.value("score").replace('*', "—"))?;
        }
    }
    for save in character.all_at("saving_throws/saving_throw") {
        if let Some(label @ BlockLabel::Save(_)) = label::alone(save.text_at("name/long")) {
            block.set(label, &save.value("total"))?;
        }
    }
    for bonus in character.all_at("saving_throws/conditional_modifiers/savebonus") {
        block.add_words(BlockLabel::SaveNotes, &bonus.value("description"));
    }
    let perception = character.all_at("skills/skill").find(|it| it.text_at("name") == "Perception");
    block.set(
        BlockLabel::Perception,
        &perception.map(|it| it.value("skill_mod")).unwrap_or_default(),
    )?;
    for feat in character.all_at("feats/feat").filter(|it| it.text_at("hidden") != "T") {
        block.add_words(BlockLabel::Feats, &feat.value("name"));
    }
    for item in
        character.all_at("equipment/item").filter(|it| !it.text_at("type").contains("NATURAL"))
    {
        block.add_item(&item.value("name"), item.text_at("quantity"));
    }
    weapons(character, block);
    abilities(character, block);
    block.magic = magic::read(character);
    let biography = character.all_at("basics/bio/para").map(|it| tidy(&it.text)).join("\n");
    block.add_passage(Chapter::Description, "", &biography);
    Ok(())
}

fn weapons(character: &Element, block: &mut StatBlock) {
    let mut weapons = character.all_at("weapons/weapon").filter_map(weapon).collect_vec();
    let unarmed = character
        .at("weapons/unarmed")
        .filter(|_| weapons.iter().all(|it| it.kind != AttackKind::Melee));
    weapons.extend(unarmed.map(|it| PrintedWeapon {
        name: "unarmed strike".into(),
        bonuses: PrintedWeapon::bonuses(it.text_at("total")),
        damage: it.value("damage"),
        critical: it.value("critical"),
        ..PrintedWeapon::default()
    }));
    block.add_weapons(weapons);
}

/// A weapon has its figures for each way of holding it, with `N/A` for those that cannot be.
fn weapon(node: &Element) -> Option<PrintedWeapon> {
    let common = node.child("common")?;
    let in_both = common.text_at("hand").contains("Both") || common.text_at("hand").contains("Two");
    let grips = ["melee/w1_h1_p", "melee/w1_h2", "simple"].into_iter().skip(in_both.into());
    // A weapon has five or ten ranges. One more before them is for Point-Blank Shot.
    let has_point_blank = node.all_at("ranges/range").count() % 5 == 1;
    let range = node.all_at("ranges/range").take(1 + usize::from(has_point_blank)).last();
    let mut ways = grips.filter_map(|path| node.at(path)).chain(range);
    let way = ways.find(|it| !PrintedWeapon::bonuses(it.text_at("to_hit")).is_empty())?;

    let category = common.text_at("category");
    let (natural, mut bonuses) =
        (category.starts_with("Natural"), PrintedWeapon::bonuses(way.text_at("to_hit")));
    let is_several = natural && bonuses.len() > 1 && bonuses.iter().all_equal();
    let count = is_several.then(|| u8::try_from(bonuses.len()).ok()).flatten();
    bonuses.truncate(if is_several { 1 } else { bonuses.len() });
    let multiplier =
        Some(common.value("critical/multiplier")).filter(|it| it.parse::<u8>().is_ok());
    let threat = Some(common.value("critical/range")).filter(|it| it.starts_with(char::is_numeric));
    let is_ranged =
        node.child("melee").is_none() && (range.is_some() || category.contains("Ranged"));
    Some(PrintedWeapon {
        name: common.value("name/short").trim_start_matches('*').to_owned(),
        kind: if is_ranged { AttackKind::Ranged } else { AttackKind::Melee },
        count,
        bonuses,
        damage: way.value("damage"),
        critical: threat.into_iter().chain(multiplier.map(|it| format!("x{it}"))).join("/"),
        types: PrintedWeapon::types(common.text_at("type")),
        natural,
    })
}

fn abilities(character: &Element, block: &mut StatBlock) {
    let objects = character.all_at("ability_objects/ability_object").map(|node| (node, None));
    let sorted = ABILITY_LISTS
        .iter()
        .flat_map(|&(path, label)| character.all_at(path).map(move |it| (it, Some(label))));
    let shown = objects.chain(sorted).filter(|(node, _)| node.text_at("hidden") != "T");
    for (node, usual) in shown.take(specials::MOST_SPECIALS) {
        let types = node.text_at("type").to_uppercase();
        let has = |name: &str| types.split('.').any(|own| own == name);
        let Some(label) = ABILITY_TYPES.iter().find(|(name, _)| has(name)).map(|it| it.1).or(usual)
        else {
            continue;
        };
        let kind =
            ["EXTRAORDINARY", "SUPERNATURAL", "SPELLLIKE"].into_iter().find(|kind| has(kind));
        let special = builder::special(node, kind.and_then(SpecialKind::named));
        if !block.specials.iter().any(|it| it.name == special.name) {
            block.add_words(label, &special.name);
            block.specials.extend((!special.paragraph.is_empty()).then_some(special));
        }
    }
    // The older game modes have only a sentence for each.
    let plain = character.child("special_abilities").into_iter().flat_map(Element::descendants);
    for ability in plain.filter(|it| it.name == "ability").map(|it| tidy(&it.text)).unique() {
        block.add_words(BlockLabel::Qualities, &ability);
    }
    for domain in character.all_at("domains/domain") {
        let name = format!("{} Domain", domain.value("name"));
        block.specials.push(SpecialAbility::new(&name, None, &domain.value("power")));
    }
}
