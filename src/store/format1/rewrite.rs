//! Rewrites a value of format 1 by the rows of `assets/format1.txt`, which explains their notation.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Serialize;

use super::Node;
use crate::dice::Dice;
use crate::model::{BleedRate, Duration, Span, dialect};

static TABLES: LazyLock<Node<'static>> =
    LazyLock::new(|| Node::build(include_str!("../../../assets/format1.txt"), []));

/// Format 1 had one type for both, and an effect that stood among the other kind did nothing.
const KINDS_OF_EFFECT: [&str; 2] = ["lasting", "instant"];

/// The hook that rewrites a value, or each item of a list, by the table of this name.
pub fn by(table: &'static str) -> impl Fn(&mut Node) {
    move |node| *node = rewritten(table, node)
}

/// A value that has no row stays as it is, for ron to accept or to report.
fn rewritten<'a>(table: &str, old: &Node<'a>) -> Node<'a> {
    if old.is_list() {
        // A row that is a list stands for all of its items, or for none.
        let items = old.members.iter().flat_map(|it| rewritten(table, it).into_items());
        return Node { members: items.collect(), ..old.clone() };
    }
    let is_misplaced = || {
        KINDS_OF_EFFECT.contains(&table) && KINDS_OF_EFFECT.iter().any(|it| row(it, old).is_some())
    };
    match row(table, old) {
        Some(row) => filled(row, old),
        None if is_misplaced() => Node::build("[]", []),
        None => old.clone(),
    }
}

fn row(table: &str, old: &Node) -> Option<&'static Node<'static>> {
    let rows = &TABLES.get(table)?.members;
    let first = old.members.first().map_or("", Node::name);
    let keys = [&format!("{}.{first}", old.name()), old.name(), "else"];
    keys.into_iter().find_map(|key| rows.iter().find(|row| row.key.text == key))
}

fn filled<'a>(template: &Node<'a>, old: &Node<'a>) -> Node<'a> {
    let member = |it: &Node<'a>| Node { key: it.key.clone(), ..filled(it, old) };
    let members = template.members.iter().map(member).collect_vec();
    let new = match (template.name(), &members[..]) {
        ("#", _) => Some(old.clone()),
        (path, _) if path.starts_with('#') => old.get(&path[1..]).cloned(),
        ("text", pieces) => written(&text(pieces)).filter(|it| it.name() != "\"\""),
        ("dice", [dice]) => dice.read::<Dice>().map_or(Some(dice.clone()), |it| written(&it)),
        ("time", [count, unit]) => time(count, unit),
        ("quotient", [whole, part]) => quotient(whole, part),
        ("bleed_rate", [rate]) => bleed_rate(rate),
        ("reasons", [words]) => reasons(words),
        (table, [value]) if TABLES.get(table).is_some() => Some(rewritten(table, value)),
        _ => Some(Node { members, ..template.clone() }),
    };
    Node { key: Default::default(), ..new.unwrap_or_else(|| Node::build("None", [])) }
}

pub fn written(value: &impl Serialize) -> Option<Node<'static>> {
    let mut node = Node::default();
    node.set_name(dialect().to_string(value).ok()?);
    Some(node)
}

/// One string of all the words, strings and lists of them.
fn text(pieces: &[Node]) -> String {
    let pieces = pieces.iter().cloned().flat_map(Node::into_items).filter(|it| it.name() != "None");
    pieces.map(|it| it.read().unwrap_or_else(|| it.name().to_lowercase())).join(" ")
}

/// A unit could be any length of time, such as `10m`.
fn time(count: &Node, unit: &Node) -> Option<Node<'static>> {
    let Span::Of(each, unit) = unit.read::<Duration>()?.span() else { return None };
    written(&Span::Of(count.read::<Dice>()?.times(each.fixed()?.bonus()).into(), unit))
}

fn quotient(whole: &Node, part: &Node) -> Option<Node<'static>> {
    written(&whole.read::<i32>()?.checked_div(part.read()?)?)
}

/// From `1d4 and 1 Con/3r`, of which either half may be missing.
fn bleed_rate(words: &Node) -> Option<Node<'static>> {
    let mut rate = BleedRate { hp: None, con: None };
    for half in words.read::<String>()?.split(" and ") {
        match half.split_once(" Con/") {
            Some((points, time)) => {
                let rounds = time.parse::<Duration>().ok()?.covering(Duration::ROUND);
                rate.con = points.parse().ok().zip(rounds.try_into().ok());
            }
            None => rate.hp = half.parse().ok(),
        }
    }
    written(&rate)
}

/// From `left leg +8, critical healing -1 level`.
fn reasons(words: &Node) -> Option<Node<'static>> {
    let reason = |text: &str| {
        let (text, unit) = text.strip_suffix(" level").map_or((text, ""), |it| (it, " levels"));
        let read = text.rsplit_once(' ').and_then(|(why, by)| Some((why, by.parse().ok()?)));
        let (why, by): (_, i32) = read.unwrap_or((text, 0));
        (format!("{why}{unit}"), by)
    };
    written(&words.read::<String>()?.split(", ").map(reason).collect_vec())
}
