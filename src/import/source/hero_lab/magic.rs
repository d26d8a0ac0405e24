//! The spells and spell-like abilities in Hero Lab's XML.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::import::source::tree::Element;
use crate::import::stat_block::{PrintedList, SpecialAbility, SpellLine, lists, magic};
use crate::import::text::tidy;

const LISTS: [(&str, &str); 3] = [
    ("spellsknown/spell", "Spells Known"),
    ("spellsmemorized/spell", "Spells Prepared"),
    ("spellbook/spell", "Spellbook"),
];

pub fn read(character: &Element) -> Vec<PrintedList> {
    let mut all = Vec::from_iter(spell_like(character));
    for (path, title) in LISTS {
        // A domain spell has no class, and goes with the first that is named.
        let usual = character.all_at(path).map(|it| it.text_at("class")).find(|it| !it.is_empty());
        let class = |spell: &&Element| {
            Some(spell.value("class"))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| tidy(usual.unwrap_or_default()))
        };
        let by_class = character.all_at(path).into_group_map_by(class);
        let by_class = by_class.into_iter().sorted_by(|one, other| one.0.cmp(&other.0));
        for (class, spells) in by_class.take(magic::MOST_LISTS) {
            all.push(list(character, &class, title, &spells));
        }
    }
    all
}

fn list(character: &Element, class: &str, title: &str, spells: &[&Element]) -> PrintedList {
    let of_class =
        |path| character.all_at(path).find(|it: &&Element| it.text_at("name").starts_with(class));
    let concentration = of_class("classes/class").map(|it| it.value("concentrationcheck"));
    let level = spells.first().map(|it| it.value("casterlevel")).unwrap_or_default();
    let slots = of_class("spellclasses/spellclass").filter(|_| title == "Spells Known");

    let by_level =
        spells.iter().into_group_map_by(|it| it.text_at("level").parse::<u8>().unwrap_or(0));
    let lines =
        by_level.into_iter().sorted_by_key(|(level, _)| Reverse(*level)).map(|(level, spells)| {
            let mut slots = slots.into_iter().flat_map(|it| it.all("spelllevel"));
            let slots = slots.find(|it| it.text_at("level").parse() == Ok(level));
            let says_unlimited = |it: &Element| it.text_at("unlimited") == "yes";
            let is_unlimited =
                spells.iter().any(|it| says_unlimited(it)) || slots.is_some_and(says_unlimited);
            let daily = slots.and_then(|it| it.text_at("maxcasts").parse().ok());
            let copies =
                spells.iter().map(|it| (it.text_at("castsleft").parse().unwrap_or(1).max(1), **it));
            let copies = copies.coalesce(|one: (u16, &Element), next| {
                match one.1.text_at("name") == next.1.text_at("name") {
                    true => Ok((one.0.saturating_add(next.0), one.1)),
                    false => Err((one, next)),
                }
            });
            let spells = copies.map(|(count, it)| {
                magic::spell(&it.value("name"), count, &it.value("save"), it.text_at("dc"))
            });
            let rate = magic::level_rate(level, daily, is_unlimited);
            SpellLine { rate, spells: spells.collect() }
        });
    let casting = magic::casting_of(&level, &concentration.unwrap_or_default());
    let list = PrintedList::new(format!("{class} {title}").trim(), casting);
    PrintedList { lines: lines.collect(), ..list }
}

/// Each is named as `Darkness (1/day) (Sp)` or `Fear (At will)`.
fn spell_like(character: &Element) -> Option<PrintedList> {
    let mut list = PrintedList::new("Spell-Like Abilities", String::new());
    for node in &character.child("spelllike")?.children {
        let whole = SpecialAbility::new(&node.value("name"), None, "").name;
        let rated = whole.match_indices('(').find_map(|(at, _)| {
            let (_, inside, after) = lists::around_parenthesis(&whole[at..]);
            magic::rate(&format!("{inside}:"), true)?;
            Some((inside, format!("{}{after}", &whole[..at])))
        });
        let (rate, name) = rated.unwrap_or(("", whole.clone()));
        let spell = magic::spell(name.trim(), 1, &node.value("save"), node.text_at("dc"));
        list.add(rate, spell);
        if list.casting.is_empty() {
            list.casting = magic::casting_of(&node.value("casterlevel"), "");
        }
    }
    (!list.lines.is_empty()).then_some(list)
}
