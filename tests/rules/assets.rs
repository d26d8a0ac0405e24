//! Every embedded table loads, and every name in one leads somewhere.

use woundbook::command::quote;
use woundbook::model::{Body, PartKind};
use woundbook::rules::combat::attack::situation::FLAGS;
use woundbook::rules::engine::anatomy::{Anatomy, PROFILES};
use woundbook::rules::engine::assets::rule_tables;
use woundbook::rules::engine::catalog::Category;
use woundbook::rules::engine::validate::check_sheet;
use woundbook::rules::systems::presets::{OPTIONS, SYSTEMS};
use woundbook::rules::systems::torn_asunder::entries;
use woundbook::store::BUILT_IN;

use crate::support::game;

#[test]
fn conditions_name_only_what_exists() {
    for (name, definition) in Category::Condition.entries() {
        for other in definition.ladder.iter().chain(&definition.replaces) {
            assert!(Category::Condition.has(other), "{name} names {other}");
        }
        assert!(definition.ladder.is_empty() || definition.ladder.contains(name), "{name}");
    }
    assert!(Category::Modifier.names().iter().all(|name| !Category::Condition.has(name)));
}

/// An entry that is `like` one that does not exist is left with empty boxes.
#[test]
fn no_wound_entry_has_an_empty_box() {
    for name in entries::entry_names() {
        for cell in entries::boxes(name).unwrap().iter().flatten() {
            assert!(!cell.effects.is_empty(), "{name}: {}", cell.called);
        }
    }
}

#[test]
fn any_kind_of_part_on_any_body_has_a_wound_entry() {
    for profile in PROFILES.keys() {
        let kinds = <PartKind as strum::VariantArray>::VARIANTS.iter();
        let parts =
            kinds.map(|&kind| (woundbook::model::Slug::new(&format!("extra {kind}")), kind));
        let body = Body { parts: parts.collect(), ..Body::new(profile) };
        for part in Anatomy::of(&body).parts {
            assert!(entries::boxes(&part.entry()).is_some(), "{profile}: {}", part.name);
        }
    }
}

#[test]
fn every_system_option_and_situation_can_be_used() {
    let mut game = game("add Goblin\nadd Post hp=900 ac=30");
    for name in FLAGS.keys() {
        game.play(&format!("attack Goblin Post {name} @attack=2\n~ misses"));
    }
    for option in OPTIONS {
        for (index, value) in option.values.iter().enumerate() {
            game.play("rules pathfinder");
            if option.objection(&game.encounter.rules, index).is_some() {
                continue;
            }
            game.play(&format!("option {} {value}", option.name));
            assert_eq!(option.chosen(&game.encounter.rules), index);
        }
    }
    for name in SYSTEMS.keys() {
        game.play(&format!("rules {name}\n= system {name}"));
    }
}

#[test]
fn every_built_in_creature_is_sound_and_can_make_each_of_its_attacks() {
    for sheet in &*BUILT_IN {
        assert_eq!(check_sheet(sheet), Ok(()));
        assert!(!sheet.attacks.is_empty(), "{}", sheet.name);
        let name = quote(&sheet.name);
        let mut game = game(&format!("add {name}\nadd Post hp=9000 ac=2 con=10"));
        game.play(&format!("= {}: state ok, hp {}", sheet.name, sheet.max_hp));
        for (number, attack) in (1..).zip(&sheet.attacks) {
            game.play(&format!(
                "attack {name} Post with={number} @attack=14\n~ hits Post ({})",
                attack.name
            ));
        }
    }
}

#[test]
fn the_built_in_tables_pass_the_checks_on_house_rules() {
    rule_tables().for_each(|it| assert_eq!(it.check(), Ok(()), "{}", it.path()));
    assert!(rule_tables().count() > 30);
}
