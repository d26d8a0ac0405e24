//! The weapons and special abilities in Hero Lab's XML.

use itertools::Itertools;
use strum::VariantArray;

use crate::import::source::builder;
use crate::import::source::tree::Element;
use crate::import::stat_block::{
    BlockLabel, PrintedWeapon, SpecialKind, StatBlock, lists, specials,
};
use crate::model::AttackKind;

/// The elements that hold `special` ones, and the field that lists those.
const SPECIALS: [(&str, BlockLabel); 11] = [
    ("senses", BlockLabel::Senses),
    ("auras", BlockLabel::Aura),
    ("health", BlockLabel::HpNotes),
    ("defensive", BlockLabel::Defensive),
    ("damagereduction", BlockLabel::Dr),
    ("immunities", BlockLabel::Immune),
    ("resistances", BlockLabel::Resist),
    ("weaknesses", BlockLabel::Weaknesses),
    ("movement", BlockLabel::Speed),
    ("attack", BlockLabel::SpecialAttacks),
    ("otherspecials", BlockLabel::Qualities),
];

pub fn weapons(character: &Element, block: &mut StatBlock) {
    let race = character.value("race/name");
    for &kind in AttackKind::VARIANTS {
        let path = format!("{kind}/weapon");
        let weapons = character.all_at(&path).map(|node| weapon(node, kind, &race));
        // Trample, rake and constrict are listed as weapons that cannot threaten.
        let (weapons, specials): (Vec<_>, Vec<_>) = weapons.partition(|it| {
            !it.natural || !it.critical.is_empty() || it.name.to_lowercase().contains("swarm")
        });
        for special in specials {
            let (name, inside, _) = lists::around_parenthesis(&special.name);
            let figures = [&*special.damage, inside].iter().filter(|it| !it.is_empty()).join(", ");
            block.add_words(BlockLabel::SpecialAttacks, &format!("{name} ({figures})"));
        }
        block.add_weapons(weapons);
    }
}

/// `Tentacle x2 (Tendriculos)`, with an attack of `+6 x2`.
fn weapon(node: &Element, kind: AttackKind, race: &str) -> PrintedWeapon {
    let name = node.value("name");
    let natural = node.text_at("useradded") == "no" && node.child("quantity").is_none();
    let source = name.rfind(" (").filter(|&at| {
        natural && (name[at..].contains(race) || !name[at..].contains(char::is_numeric))
    });
    let name = source.map_or(&*name, |at| &name[..at]);
    let times = |text: &str| text.rsplit_once(" x").and_then(|(_, count)| count.parse::<u8>().ok());
    let (own_count, attack) = (times(name), node.value("attack"));
    let name = name.rsplit_once(" x").filter(|_| own_count.is_some()).map_or(name, |it| it.0);
    let is_counted = name.starts_with(char::is_numeric);
    PrintedWeapon {
        name: name.to_owned(),
        kind,
        count: own_count.or(times(&attack)).filter(|_| !is_counted),
        bonuses: PrintedWeapon::bonuses(&attack),
        damage: node.value("damage"),
        critical: node.value("crit"),
        types: PrintedWeapon::types(node.text_at("typetext")),
        natural,
    }
}

pub fn specials(character: &Element, block: &mut StatBlock) -> Result<(), String> {
    for (holder, label) in SPECIALS {
        let all = character.all(holder).flat_map(|holder| holder.all("special"));
        for node in all.take(specials::MOST_SPECIALS) {
            let special = builder::special(node, SpecialKind::named(node.text_at("type")));
            let (name, inside, _) = lists::around_parenthesis(&special.name);
            match (label, name) {
                (_, "Spell Resistance") => block.set(BlockLabel::Sr, inside)?,
                (_, "Damage Reduction") => block.add_words(BlockLabel::Dr, inside),
                (_, "Swimming" | "Climbing" | "Burrowing" | "Flight") => {
                    block.add_words(BlockLabel::Speed, &special.name)
                }
                (BlockLabel::Dr, _) => block.add_words(label, &node.value("shortname")),
                (BlockLabel::Resist, _) if name.starts_with("Energy Resistance") => {
                    let energy = name.rsplit(' ').next().unwrap_or(name);
                    block.add_words(label, &format!("{energy} {inside}"));
                }
                (BlockLabel::Immune, _) => {
                    block.add_words(label, name.split_once(" to ").map_or(name, |it| it.1))
                }
                _ => block.add_words(label, &special.name.replace(", ", " ")),
            }
            if !special.paragraph.is_empty() && !block.specials.contains(&special) {
                block.specials.push(special);
            }
        }
    }
    Ok(())
}
