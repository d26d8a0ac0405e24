//! What the XML of the two character builders, Hero Lab and PCGen, has in common.

use super::tree::Element;
use crate::import::grammar;
use crate::import::stat_block::{
    ArmorPart, BlockLabel, SpecialAbility, SpecialKind, StatBlock, figure,
};

/// The character whose name and plain fields are at these paths. `fill` reads all the rest.
pub fn read(
    character: &Element,
    name: &str,
    fields: &[(BlockLabel, &str)],
    fill: fn(&Element, &mut StatBlock) -> Result<(), String>,
) -> Result<StatBlock, String> {
    let mut block = StatBlock::named(&grammar::checked_name(&character.value(name))?);
    let plain =
        fields.iter().try_for_each(|&(label, path)| block.set(label, &character.value(path)));
    plain
        .and_then(|()| fill(character, &mut block))
        .map_err(|cause| format!("{}: {cause}", block.name))?;
    Ok(block)
}

/// A builder writes 0 for a bonus that the character lacks.
pub fn bonus(node: &Element, path: &str) -> Option<i32> {
    figure::leading(node.text_at(path)).map(|it| it.0).filter(|&it| it != 0)
}

/// `keys` are those under `holder`, each with what a stat block calls that part.
pub fn armor_parts(character: &Element, holder: &str, keys: &[(&str, &str)]) -> Vec<ArmorPart> {
    let part = |&(key, source): &(&str, &str)| {
        Some(ArmorPart { bonus: bonus(character.child(holder)?, key)?, source: source.into() })
    };
    keys.iter().filter_map(part).collect()
}

pub fn special(node: &Element, kind: Option<SpecialKind>) -> SpecialAbility {
    SpecialAbility::new(&node.value("name"), kind, &node.value("description"))
}
