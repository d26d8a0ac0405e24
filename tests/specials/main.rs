//! Special abilities as they are played: from pasted stat blocks, and by the built-in creatures.
#![cfg(test)]

mod bestiary;
mod built_in;
mod golems;
mod holds;
mod prose;
mod riders;
#[path = "../support/mod.rs"]
mod support;

use support::{Game, game};
use woundbook::import::read_text;

/// Tam has 100 hit points, AC 12, CMD 15 and +0 on every save, so a die's face is its total.
const TAM: &str = "
    option criticals plain
    add Tam hp=100 ac=12 cmd=15 level=5 str=10 dex=10 con=10 wis=10 fort=0 ref=0 will=0 side=party
    weapon Tam \"mace +20 (1d6)\"
    init Tam 20
";

/// Tam, and a Medium creature called Brute whose block goes on with these lines.
#[track_caller]
fn against(lines: &str) -> Game {
    let block = format!("Brute CR 4\nNE Medium aberration\nAC 12\nhp 60 (8d8+24)\n{lines}");
    let mut game = game(TAM);
    game.stock.sheets.push(read_text(&block).unwrap().creatures.remove(0).sheet);
    game.play("add Brute\ninit Brute 10");
    game
}
