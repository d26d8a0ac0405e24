//! The Core Rulebook's spells: that each is there, and that each does what its figures say.
//!
//! The tables in `tests/spells/` are read as the tests run. With `READ_ASSETS=1` the rows of
//! `assets/pathfinder/` are too, so a test program that is already built can try a changed row.

#[cfg(test)]
#[path = "manual/generated.rs"]
mod generated;
mod support;

#[cfg(test)]
mod spells {
    mod bodies;
    mod casting;
    mod champions;
    mod class_features;
    mod class_powers;
    mod constant;
    mod figures;
    mod items;
    mod printed;
    mod roll_call;
    mod shapes;
    mod signatures;
    mod summons;
    mod upkeep;

    use std::sync::Once;
    use std::{env, fs};

    use woundbook::import;
    use woundbook::rules::engine::assets::rule_tables;

    use crate::support::{Game, game};

    fn read(path: &str) -> String {
        let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// A game whose library has these stat blocks.
    fn stocked(script: &str, blocks: &[&str]) -> Game {
        let mut game = game(script);
        let read = |it: &&str| import::read_text(it).unwrap().creatures.remove(0).sheet;
        game.stock.sheets.extend(blocks.iter().map(read));
        game
    }

    /// The lines of a table that are neither blank nor comments, each with its number.
    fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(text.lines()).filter(|(_, it)| !it.trim().is_empty() && !it.starts_with('#'))
    }

    /// Every test calls this before it looks at a spell.
    fn load_rows() {
        static LOADED: Once = Once::new();
        LOADED.call_once(|| {
            let wanted = env::var_os("READ_ASSETS").is_some();
            for table in rule_tables().filter(|it| wanted && it.path().starts_with("pathfinder/")) {
                let path = format!("assets/{}.ron", table.path());
                table.install(&[&read(&path)]).unwrap_or_else(|(_, it)| panic!("{path}:{it}"));
            }
        });
    }

    #[track_caller]
    fn assert_none(faults: &[String], what: &str) {
        assert!(faults.is_empty(), "{} {what}:\n{}", faults.len(), faults.join("\n"));
    }
}
