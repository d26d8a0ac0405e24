//! Pathfinder's own fights: its arithmetic, feats, magic weapons, monsters, maneuvers and holds.
#![cfg(test)]

mod support;

mod fights {
    mod aftermath;
    mod announced;
    mod arithmetic;
    mod chances;
    mod feats;
    mod holds;
    mod lasting_choices;
    mod maneuvers;
    mod monsters;
    mod qualities;
    mod sneak_attacks;
    mod tangles;
}

/// A swordswoman, and something to hit.
const CAST: &str = r#"rules pathfinder
    option fumbles off
    add Ann hp=100 ac=15 str=18 dex=14 con=12 wis=14 bab=8 level=8 cmb=12 cmd=24 fort=0 ref=0 will=0 melee="longsword +12/+7 (1d8+4/19-20)" ranged="longbow +10/+5 (1d8/x3)"
    add Post hp=200 ac=15 str=10 dex=14 con=10 cmb=0 cmd=15 fort=0 ref=0 will=0"#;

#[track_caller]
fn after(script: &str) -> support::Game {
    let mut game = support::game(CAST);
    game.play(script);
    game
}
