//! The Physician's Handbook, as transcripts.

mod support;

#[cfg(test)]
mod physician {
    mod course;
    mod disease;
    mod medicine;
    mod properties;
    mod tables;
    mod wounds;

    use crate::support::{Game, game};

    /// These rules, a hardy human called Ann, and then `script`.
    #[track_caller]
    fn ward(script: &str) -> Game {
        let mut game = game("rules physician\nadd Ann hp=100 side=party level=2 con=10 fort=0");
        game.play(script);
        game
    }
}
