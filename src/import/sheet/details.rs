//! Alignment, senses, reach, the parts of AC, and the bonuses that count only against some things.

use itertools::Itertools;
use strum::VariantArray;

use super::spells::number_after;
use crate::import::specials::as_tag;
use crate::import::stat_block::{BlockLabel, StatBlock, figure, kind, lists};
use crate::import::text::clip;
use crate::model::{BonusType, Save, Sheet, Slug};

/// A limit for malformed input: no real creature has so many senses or situational bonuses.
const MOST_ITEMS: usize = 40;
/// The senses that the 3.5 SRD lists among the special qualities.
const SENSES: [&str; 6] =
    ["darkvision", "low-light-vision", "scent", "tremorsense", "blindsense", "blindsight"];

pub fn fill(sheet: &mut Sheet, block: &StatBlock) {
    sheet.alignment = block.kind.alignment.as_deref().and_then(|printed| {
        let printed = ["Always ", "Usually ", "Often "]
            .iter()
            .fold(printed, |text, it| text.trim_start_matches(it));
        kind::alignment(lists::around_parenthesis(printed).0).replace("NN", "N").parse().ok()
    });
    sheet.reach = feet(block.text(BlockLabel::Reach)).filter(|&it| it >= 0);
    sheet.defenses.sr = block.number(BlockLabel::Sr).filter(|&it| it > 0);

    let qualities = lists::items(block.text(BlockLabel::Qualities))
        .filter_map(sense)
        .filter(|it| SENSES.contains(&&*it.0));
    let senses = lists::items(block.text(BlockLabel::Senses)).filter_map(sense).chain(qualities);
    sheet.senses = senses.take(MOST_ITEMS).collect();
    // `+2 deflection vs. evil` is not in the printed AC.
    for part in block.armor_parts.iter().filter(|it| !it.source.contains(" vs")) {
        sheet.ac_parts.extend(bonus_type(&part.source.to_lowercase()).map(|it| (it, part.bonus)));
    }
    let is_raging = block.armor_parts.iter().any(|it| it.source.eq_ignore_ascii_case("rage"));
    sheet.printed_with.extend(is_raging.then(|| Slug::new("rage")));
    saves_against(sheet, block);
}

/// The distance that the text begins with: `10 ft.` or `10ft.`
fn feet(text: &str) -> Option<i32> {
    figure::leading(&clip(text, 20).replace("ft", " ft")).map(|it| it.0)
}

fn sense(item: &str) -> Option<(Slug, i32)> {
    let name = lists::name(item)
        .filter(|it| !["listen", "spot", "perception", "normal"].contains(&&**it))?;
    let range = item.find(|c: char| c.is_ascii_digit()).and_then(|at| feet(&item[at..]));
    Some((name, range.unwrap_or(0)))
}

/// Worn armour has a field of its own, and Dex and size are worked out.
fn bonus_type(source: &str) -> Option<BonusType> {
    match source.split(' ').find_map(|word| word.parse().ok()) {
        _ if source.contains("natural") => Some(BonusType::Natural),
        _ if source.contains("buckler") => Some(BonusType::Shield),
        _ if source.contains("of protection") => Some(BonusType::Deflection),
        Some(BonusType::Armor | BonusType::Size) => None,
        kind => kind,
    }
}

fn saves_against(sheet: &mut Sheet, block: &StatBlock) {
    let abilities =
        format!("{}, {}", block.text(BlockLabel::Defensive), block.text(BlockLabel::Qualities))
            .to_lowercase();
    let bravery = number_after(&abilities, "bravery");
    let channel = number_after(&abilities, "channel resistance")
        .or_else(|| number_after(&abilities, "turn resistance"));
    let channel = channel.or_else(|| figure::before(&abilities, "turn resistance"));
    let mut all = Vec::from_iter(bravery.map(|it| (Slug::new("fear"), it)));
    all.extend(channel.map(|it| (Slug::new("channel"), it)));
    all.extend(bonuses(block.text(BlockLabel::SaveNotes)));
    for &save in Save::VARIANTS {
        let Some(own) = block.figures.get(&BlockLabel::Save(save)) else { continue };
        // A bracket after one save has either the bonus or the total with it.
        let usual = own.value.unwrap_or(0).max(0);
        let printed = bonuses(own.note.trim_matches(['(', ')'])).into_iter();
        all.extend(printed.map(|(tag, it)| {
            (tag, if it > usual && Some(it) != bravery { it - usual } else { it })
        }));
    }
    sheet.saves_against = all.into_iter().take(MOST_ITEMS).collect();
}

/// `+4 vs. poison and disease, +2 resistance vs. evil`.
fn bonuses(printed: &str) -> Vec<(Slug, i32)> {
    let printed = clip(printed, 400)
        .to_lowercase()
        .replace(" against ", " vs ")
        .replace("vs.", "vs")
        .replace('+', ", +");
    let (mut all, mut bonus) = (Vec::new(), None);
    for clause in printed.split(';') {
        for mut item in lists::items(clause) {
            if figure::is_signed(item) {
                let split = figure::leading(item)
                    .and_then(|(bonus, rest)| Some((bonus, rest.split_once(" vs ")?.1)));
                (bonus, item) = (split.map(|it| it.0), split.map_or("", |it| it.1));
            }
            let item = lists::around_parenthesis(item).0;
            let things = item.split([' ', '/']).chunk_by(|it| ["and", "or"].contains(it));
            let things =
                things.into_iter().filter(|it| !it.0).map(|(_, mut words)| words.join(" "));
            let tags = things.map(|it| as_tag(&it)).filter(|it| !it.is_empty() && it != "effects");
            all.extend(tags.filter_map(|tag| Some((tag, bonus?))));
        }
        bonus = None;
    }
    all
}

/// Whether the text says that the printed attacks have Power Attack in them.
pub fn includes_power_attack(text: &str) -> bool {
    let mentions = ["Power Attack", "power attack"].iter().flat_map(|it| text.match_indices(it));
    mentions.take(MOST_ITEMS).any(|(at, name)| {
        let before = text[..at].rsplit(['\n', '.', ';']).next().unwrap_or_default().to_lowercase();
        let after = text[at + name.len()..].split(['\n', '.', ';', ',']).next().unwrap_or_default();
        let says =
            |words: &[&str]| words.iter().any(|it| before.contains(it) || after.contains(it));
        let is_on_line = before.starts_with("melee") || before.starts_with('*');
        (is_on_line || says(&["includ", "reflect", "factored", "calculated"]))
            && !says(&["not ", "n't ", "n’t ", "without"])
    })
}
