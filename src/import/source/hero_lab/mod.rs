//! Hero Lab's XML export: a `character` element for each, with its figures as attributes.

mod abilities;
mod magic;
pub mod portfolio;

use itertools::Itertools;

use super::builder;
use super::tree::Element;
use crate::import::ImportError;
use crate::import::draft::DraftSheet;
use crate::import::findings::Findings;
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{Chapter, StatBlock, figure};
use crate::import::text::tidy;
use crate::model::Side;

const FIELDS: [(BlockLabel, &str); 17] = [
    (BlockLabel::Gender, "personal/gender"),
    (BlockLabel::Race, "race/name"),
    (BlockLabel::Class, "classes/summary"),
    (BlockLabel::Alignment, "alignment/name"),
    (BlockLabel::Size, "size/name"),
    (BlockLabel::Xp, "xpaward/value"),
    (BlockLabel::Init, "initiative/total"),
    (BlockLabel::Ac, "armorclass/ac"),
    (BlockLabel::Touch, "armorclass/touch"),
    (BlockLabel::FlatFooted, "armorclass/flatfooted"),
    (BlockLabel::Hp, "health/hitpoints"),
    (BlockLabel::HitDice, "health/hitdice"),
    (BlockLabel::SaveNotes, "saves/allsaves/situationalmodifiers/text"),
    (BlockLabel::Speed, "movement/speed/text"),
    (BlockLabel::Space, "size/space/text"),
    (BlockLabel::Reach, "size/reach/text"),
    (BlockLabel::Bab, "attack/baseattack"),
];

const ARMOR_PARTS: [(&str, &str); 10] = [
    ("fromarmor", "armor"),
    ("fromshield", "shield"),
    ("fromdexterity", "Dex"),
    ("fromwisdom", "Wis"),
    ("fromcharisma", "Cha"),
    ("fromsize", "size"),
    ("fromnatural", "natural"),
    ("fromdeflect", "deflection"),
    ("fromdodge", "dodge"),
    ("frommisc", "misc"),
];

pub fn is_character(node: &Element) -> bool {
    node.name == "character"
        && node.child("armorclass").is_some()
        && node.at("health/hitpoints").is_some()
}

/// The character, and then its familiar or companions.
pub fn read(
    character: &Element,
    line: Option<usize>,
    findings: &mut Findings,
) -> Result<(), ImportError> {
    let is_ally = character.text_at("role") == "pc" && character.text_at("relationship") != "enemy";
    let side = if is_ally { Side::Party } else { Side::Foe };
    character.descendants().filter(|node| is_character(node)).try_for_each(|node| {
        let block = builder::read(node, "name", &FIELDS, fill);
        findings.add(line, block.and_then(|block| DraftSheet::printed(StatBlock { side, ..block })))
    })
}

fn fill(character: &Element, block: &mut StatBlock) -> Result<(), String> {
    block.set(BlockLabel::Cr, character.value("challengerating/text").trim_start_matches("CR "))?;
    let types = character.all_at("types/type").sorted_by_key(|it| it.text_at("active") != "yes");
    types.take(1).try_for_each(|it| block.set(BlockLabel::Type, &it.value("name")))?;
    block.armor_parts.extend(builder::armor_parts(character, "armorclass", &ARMOR_PARTS));
    for score in character.all_at("attributes/attribute") {
        // The text is `20/26` with magic, and a dash where `modified` would be 0.
        if let Some(label @ BlockLabel::Score(_)) = label::alone(score.text_at("name")) {
            block.set(label, &score.value("attrvalue/text"))?;
        }
    }
    for save in character.all_at("saves/save") {
        if let Some(label @ BlockLabel::Save(_)) = label::alone(save.text_at("abbr")) {
            block.set(label, &save.value("save"))?;
            block.add_words(BlockLabel::SaveNotes, &save.value("situationalmodifiers/text"));
        }
    }
    maneuvers(character, block)?;
    lists(character, block)?;
    abilities::weapons(character, block);
    abilities::specials(character, block)?;
    block.magic = magic::read(character);
    passages(character, block);
    Ok(())
}

/// Each maneuver has its own figures, and those that differ make the bracket.
fn maneuvers(character: &Element, block: &mut StatBlock) -> Result<(), String> {
    for (label, key, against) in [(BlockLabel::Cmb, "cmb", ""), (BlockLabel::Cmd, "cmd", "vs. ")] {
        let usual = character.child("maneuvers").map(|it| it.value(key)).unwrap_or_default();
        let others = character.all_at("maneuvers/maneuvertype").filter(|it| it.value(key) != usual);
        let mut others = others.map(|it| match (it.value(key), it.value("name").to_lowercase()) {
            (own, name) if figure::leading(&own).is_some() => format!("{own} {against}{name}"),
            (_, name) => format!("no {name}"),
        });
        block.set(label, &usual)?;
        let others = others.join(", ");
        if let Some(figure) = block.figures.get_mut(&label).filter(|_| !others.is_empty()) {
            figure.note = format!("({others})");
        }
    }
    Ok(())
}

fn lists(character: &Element, block: &mut StatBlock) -> Result<(), String> {
    let names = [
        ("subtypes/subtype", BlockLabel::Subtypes),
        ("languages/language", BlockLabel::Languages),
        ("feats/feat", BlockLabel::Feats),
        ("traits/trait", BlockLabel::Traits),
    ];
    for (path, label) in names {
        let mut own = character.all_at(path).filter(|it| it.text_at("profgroup") != "yes");
        own.try_for_each(|it| block.set(label, &it.value("name")))?;
    }
    let is_notable =
        |skill: &&Element| skill.text_at("ranks") != "0" || skill.text_at("name") == "Perception";
    for skill in character.all_at("skills/skill").filter(is_notable) {
        if let Some((bonus, _)) = figure::leading(skill.text_at("value")) {
            block.add_words(BlockLabel::Skills, &format!("{} {bonus:+}", skill.value("name")));
        }
    }
    for item in character.all_at("magicitems/item").chain(character.all_at("gear/item")) {
        block.add_item(&item.value("name"), item.text_at("quantity"));
    }
    Ok(())
}

/// `Ecology - Environment`, `Tactics - Morale`.
fn passages(character: &Element, block: &mut StatBlock) {
    for (path, chapter) in
        [("npc/tactics/npcinfo", Chapter::Tactics), ("npc/ecology/npcinfo", Chapter::Ecology)]
    {
        for info in character.all_at(path) {
            let title = info.value("name");
            let title = title.rsplit(" - ").next().unwrap_or_default();
            block.add_passage(chapter, title, &tidy(&info.text));
        }
    }
    for path in ["npc/description", "personal/description"] {
        block.add_passage(Chapter::Description, "", &character.value(path));
    }
}
