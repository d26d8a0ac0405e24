//! The spells and spell-like abilities in PCGen's XML.

use crate::import::source::tree::Element;
use crate::import::stat_block::{PrintedList, SpellLine, magic};

pub fn read(character: &Element) -> Vec<PrintedList> {
    let known = character.all_at("spells/known_spells/class").map(|class| {
        // For one who prepares spells, this is every spell that could be prepared.
        let is_spontaneous = class.all("level").any(|it| !["", "0"].contains(&it.text_at("known")));
        list(class, if is_spontaneous { "Spells Known" } else { "Spell List" })
    });
    let books = character.all_at("spells/memorized_spells/spellbook");
    let prepared = books.flat_map(|book| {
        let is_book = book.text_at("name").to_lowercase().contains("spellbook");
        book.all("class")
            .map(move |class| list(class, if is_book { "Spellbook" } else { "Spells Prepared" }))
    });
    let all = spell_like(character).into_iter().chain(prepared).chain(known);
    all.filter(|list| !list.lines.is_empty()).take(magic::MOST_LISTS).collect()
}

fn spell(node: &Element, copies: u16) -> String {
    let name = node.value("name");
    magic::spell(name.trim_start_matches('*'), copies, &node.value("saveinfo"), node.text_at("dc"))
}

fn casting(holder: &Element) -> String {
    let first = holder.descendants().find(|node| node.name == "spell");
    magic::casting_of(&first.map(|it| it.value("casterlevel")).unwrap_or_default(), "")
}

fn list(class: &Element, title: &str) -> PrintedList {
    let levels = class.all("level").filter(|level| level.child("spell").is_some());
    let lines = levels.map(|level| {
        let slots = level.text_at("cast").split('+').filter_map(|it| it.parse::<u8>().ok());
        let daily =
            Some(slots.map(u32::from).sum()).filter(|&it| it > 0 && title == "Spells Known");
        let copies = |it: &Element| {
            it.text_at("times_memorized").parse().ok().filter(|_| title == "Spells Prepared")
        };
        let number = level.text_at("number").parse().unwrap_or(0);
        let is_unlimited = number == 0 && daily.is_none() && title == "Spells Known";
        let spells = level.all("spell").map(|it| spell(it, copies(it).unwrap_or(1)));
        SpellLine { rate: magic::level_rate(number, daily, is_unlimited), spells: spells.collect() }
    });
    let mut lines: Vec<_> = lines.collect();
    lines.reverse();
    let title = format!("{} {title}", class.value("spelllistclass"));
    PrintedList { lines, ..PrintedList::new(title.trim(), casting(class)) }
}

fn spell_like(character: &Element) -> Option<PrintedList> {
    let innate = character.at("spells/spells_innate")?;
    let mut list = PrintedList::new("Spell-Like Abilities", casting(innate));
    for node in innate.descendants().filter(|node| node.name == "spell") {
        let unit = Some(node.value("times_unit").to_lowercase()).filter(|it| !it.is_empty());
        let rate = match node.text_at("times_memorized").parse::<u16>() {
            Ok(times) => format!("{times}/{}", unit.as_deref().unwrap_or("day")),
            Err(_) => "At will".to_owned(),
        };
        list.add(&rate, spell(node, 1));
    }
    Some(list)
}
