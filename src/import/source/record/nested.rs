//! Values that are lists and maps, which a row cannot have.

use itertools::Itertools;

use super::{ColumnRole, RecordColumn, SourceRecord, column, sections};
use crate::import::source::tree::Element;
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{
    Chapter, PrintedList, PrintedWeapon, SpecialAbility, SpellLine, figure, magic,
};
use crate::import::text::title_case;
use crate::model::AttackKind;

/// Whether a map is a creature's. Its weapons and spells have names too, but no hit points.
pub fn is_creature(node: &Element) -> bool {
    use ColumnRole::{Field, Group, Scores};
    if node.children.len() < 2 || matches!(ColumnRole::of(&node.name), Group | Scores | Field(_)) {
        return false;
    }
    let roles = node.children.iter().flat_map(|child| {
        let role = ColumnRole::of(&child.name);
        let inner = if matches!(role, Group | Scores) { &child.children[..] } else { &[] };
        inner.iter().map(|it| ColumnRole::of(&it.name)).chain([role])
    });
    let roles = roles.filter(|role| role.is_telling()).collect_vec();
    let (has_name, has_points) =
        (roles.iter().any(|it| it.is_name()), roles.iter().any(|it| it.is_hit_points()));
    let has_ac = roles.contains(&&Field(BlockLabel::Ac));
    !column::is_object(node.text_at("type"))
        && (has_points && (has_name || has_ac) || has_name && has_ac && roles.len() >= 8)
}

/// The `name` and `desc` of an item in one of the lists of Fantasy Statblocks.
fn entry(node: &Element) -> Option<(&str, &str)> {
    let text = ["desc", "description", "text"].iter().find_map(|key| node.child(key));
    Some((node.text_at("name"), &text.or(node.child("name").map(|_| node))?.text))
}

/// A list or a map on one line.
fn flat(node: &Element) -> String {
    if let Some((name, text)) = entry(node) {
        return format!("{name} {text}").trim().to_owned();
    }
    if node.children.is_empty() {
        return node.text.to_string();
    }
    // The key of `Stealth: 6` is part of the item, and the tag of `<feat>Dodge</feat>` is not.
    let item = |child: &Element| match figure::begins(&child.text) {
        true => format!("{} {}", child.name, child.text).trim().to_owned(),
        false => flat(child),
    };
    node.children.iter().map(item).filter(|item| !item.is_empty()).join(", ")
}

impl SourceRecord {
    /// Takes in every key of a map.
    pub fn map(&mut self, map: &Element) {
        map.children.iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &Element) {
        let column = RecordColumn::new(&node.name);
        let entries = || node.children.iter().filter_map(entry);
        let has_entries = entries().next().is_some();
        match column.role {
            _ if node.children.is_empty() => self.cell(&column, &node.text),
            ColumnRole::Field(label) if label.is_figure() => self.figure(&column, node),
            ColumnRole::Field(label)
                if label.is_attack() && node.descendants().any(|it| it.name == "damage") =>
            {
                self.weapons(*label, node);
            }
            ColumnRole::Field(BlockLabel::Gear) if has_entries => {
                entries().for_each(|(name, text)| match &*column::key(name) {
                    "combat" | "combatgear" => self.cell(&RecordColumn::new("Combat Gear"), text),
                    "other" | "othergear" | "gear" => self.cell(&column, text),
                    _ => self.cell(&column, &format!("{name} {text}")),
                })
            }
            ColumnRole::Specials
            | ColumnRole::Scores
            | ColumnRole::Group
            | ColumnRole::Field(BlockLabel::Traits)
                if has_entries =>
            {
                entries().for_each(|(name, text)| self.special(name, text));
            }
            ColumnRole::Field(label)
                if has_entries
                    && (label.is_attack() || entries().any(|it| it.1.contains(". "))) =>
            {
                entries().for_each(|(name, text)| {
                    match label.is_attack() && label::alone(name).is_none() {
                        true => self.cell(&column, &format!("{name} {text}")),
                        false => self.special(name, text),
                    }
                });
            }
            ColumnRole::Scores | ColumnRole::Group if !node.children[0].name.is_empty() => {
                self.map(node)
            }
            ColumnRole::Magic(title) => self.magic(title, node),
            ColumnRole::Sections => sections::read(self, node),
            ColumnRole::Passage(chapter, title) if has_entries && title.is_empty() => {
                for (name, text) in entries() {
                    let (name, text) = (self.plain(name), self.plain(text));
                    self.passage(*chapter, &name, &text);
                }
            }
            _ => self.cell(&column, &flat(node)),
        }
    }

    /// `ac: {total: 17, touch: 12}`, or an element with attributes.
    fn figure(&mut self, column: &RecordColumn, node: &Element) {
        let keys = ["max", "total", &node.name, "score", "value", "normal", "bonus"];
        let total = keys.iter().find_map(|key| node.child(key)).map_or(&node.text, |it| &it.text);
        match total.trim().is_empty() {
            true => self.cell(column, &flat(node)),
            false => self.cell(column, total),
        }
        let parts =
            [BlockLabel::Touch, BlockLabel::FlatFooted, BlockLabel::HitDice].map(ColumnRole::Field);
        let is_part = |child: &&Element| parts.contains(ColumnRole::of(&child.name));
        node.children.iter().filter(is_part).for_each(|part| self.node(part));
    }

    /// `{name: bite, bonus: 5, damage: 1d6}`, or a list of such.
    fn weapons(&mut self, label: BlockLabel, holder: &Element) {
        for node in holder.descendants().filter(|it| it.child("damage").is_some()) {
            let value = |keys: &[&str]| {
                let found = keys.iter().find_map(|key| node.child(key));
                found
                    .map(|it| self.plain(&flat(it)).replace('\n', " "))
                    .filter(|it| it != "null")
                    .unwrap_or_default()
            };
            let weapon = PrintedWeapon {
                name: value(&["name", "weapon"]),
                bonuses: PrintedWeapon::bonuses(
                    &value(&["bonus", "attack_bonus", "attack", "to_hit"]).replace(", ", "/"),
                ),
                damage: value(&["damage"]),
                critical: value(&["crit", "critical"]),
                ..PrintedWeapon::default()
            };
            // Under `attacks`, only its name can say whether it is melee or ranged.
            self.block.add_words(label, &PrintedWeapon::line(&[weapon], AttackKind::Melee));
        }
    }

    /// The plug-in's usual layout has no key for Melee or CMD, so GMs make entries of them.
    fn special(&mut self, name: &str, text: &str) {
        let column = RecordColumn::new(name);
        match column.role {
            ColumnRole::Field(label) if !label.needs_colon() => self.cell(&column, text),
            ColumnRole::Magic(_) => self.cell(&column, text),
            _ if figure::is_signed(text)
                && figure::first_dice(text).is_some()
                && !text.contains(". ") =>
            {
                let kind = PrintedWeapon::kind_by_name(name).to_string();
                self.cell(&RecordColumn::new(&kind), &format!("{name} {text}"));
            }
            _ => {
                let special = SpecialAbility::new(&self.plain(name), None, &self.plain(text));
                self.block.specials.push(special);
            }
        }
    }

    fn magic(&mut self, title: &str, list: &Element) {
        let (mut lists, mut loose) = (Vec::<PrintedList>::new(), Vec::<String>::new());
        let keyed = |item: &'_ Element| {
            item.children.iter().map(|it| (it.name.to_string(), flat(it))).collect_vec()
        };
        let items = list.children.iter().flat_map(|item| match entry(item) {
            Some((name, text)) => vec![(name.to_owned(), text.to_owned())],
            None if item.name.is_empty() && !item.children.is_empty() => keyed(item),
            None => vec![(item.name.to_string(), flat(item))],
        });
        for (name, text) in items {
            let (name, text) = (self.plain(&name), self.plain(&text));
            if !name.is_empty() {
                magic::read(&mut lists, &loose.drain(..).join(",\n"), title);
            }
            let (class, heading) = (title_case(&name), title_case(&name) + ":");
            if magic::title(&heading, true).is_some() {
                magic::read(&mut lists, &text, &class);
            } else if text.starts_with("(CL") {
                magic::read(&mut lists, &text, format!("{class} {title}").trim());
            } else if name.is_empty() {
                loose.push(text);
            } else if matches!(label::alone(&name), Some(BlockLabel::MagicNote)) {
                self.magic_notes.push(format!("{class} {text}"));
            } else {
                let untitled = || PrintedList::new(title, String::new());
                let mut list = lists.pop().unwrap_or_else(untitled);
                list.lines.push(SpellLine::new(&name, &text));
                lists.push(list);
            }
        }
        magic::read(&mut lists, &loose.join(",\n"), title);
        self.block.magic.append(&mut lists);
    }

    pub fn describe(&mut self, text: &str) {
        self.block.add_passage(Chapter::Description, "", text);
    }

    pub fn doubt(&mut self, doubt: String) {
        self.block.doubts.push(doubt);
    }
}
