//! Every spell that `core.txt` names has a sound row, and the manual counts them.

use itertools::Itertools;
use woundbook::model::School;
use woundbook::rules::engine::catalog::{self, Category, Definition};

use super::{assert_none, lines, load_rows, read};
use crate::generated;
use crate::support::game;

/// Each name with its school.
pub fn core() -> Vec<(String, School)> {
    load_rows();
    let (text, mut school, mut all) = (read("tests/spells/core.txt"), None, Vec::new());
    for word in lines(&text).flat_map(|(_, line)| line.split_whitespace()) {
        match word.strip_prefix('[') {
            Some(heading) => school = heading.trim_end_matches(']').parse().ok(),
            None => all.push((word.to_owned(), school.unwrap())),
        }
    }
    all
}

pub fn is_played(name: &str) -> bool {
    let has_effects =
        |it: &Definition| !(it.used.is_empty() && it.effects.is_empty() && it.again.is_empty());
    Category::Spell.get(name).is_some_and(|(_, it)| has_effects(it))
}

fn fault(name: &str, school: School) -> Option<&'static str> {
    let Some((_, row)) = Category::Spell.get(name) else { return Some("is missing") };
    match (is_played(name), row.told) {
        _ if catalog::school(name) != Some(school) => Some("is not in its school's table"),
        (false, false) => Some("is neither played nor told"),
        (true, true) => Some("is both played and told"),
        _ if row.note.is_empty() => Some("has no note"),
        _ if row.check().is_err() => Some("fails the checks on house rules"),
        _ => None,
    }
}

#[test]
fn every_core_spell_is_played_or_told() {
    let core = core();
    assert_eq!(core.iter().map(|it| &it.0).unique().count(), 624);
    let faults =
        core.iter().filter_map(|(name, school)| Some(format!("{name} {}", fault(name, *school)?)));
    assert_none(&faults.collect_vec(), "spells are not ready");
}

#[test]
fn every_spell_can_be_cast_on_anyone_and_waited_out() {
    load_rows();
    let start = game(
        "add Mage hp=90 level=9 side=party\nadd Ally hp=90 level=9 side=party
        add Foe hp=900 level=4 alignment=CE\nadd Husk hp=900 type=undead con=none",
    );
    let mut faults = Vec::new();
    for (name, _) in core().iter().filter(|(name, _)| Category::Spell.has(name)) {
        for names in ["", "Ally", "Foe,Husk"] {
            let (mut game, cast) = (start.clone(), format!("cast {name} {names} by=Mage cl=11"));
            let script = [&cast, "start", "next", "next", "next", "next", "end", "wait 30d anyway"];
            let fault = script.iter().try_for_each(|line| game.step(line)).err();
            faults.extend(fault.map(|it| format!("{cast}: {it}")));
        }
    }
    assert_none(&faults, "castings are refused");
}

#[test]
fn the_manual_counts_the_spells() {
    let core = core();
    let row = |title: &str, names: Vec<&String>| {
        let played = names.iter().filter(|it| is_played(it)).count();
        format!("{title} | {} | {played} | {}", names.len(), names.len() - played)
    };
    let schools = core.iter().chunk_by(|it| it.1);
    let rows = schools
        .into_iter()
        .map(|(school, all)| row(&format!("{school:?}"), all.map(|it| &it.0).collect()))
        .chain([row("All", core.iter().map(|it| &it.0).collect())]);
    let counts = generated::table("School | Spells | Played | Told", rows);
    generated::check("docs/magic.md", &[("counts", counts)]);
}
