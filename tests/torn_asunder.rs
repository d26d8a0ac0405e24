//! All that Torn Asunder adds to a fight beyond its wounds, through the command language.

mod support;

#[cfg(test)]
mod torn_asunder {
    mod armor;
    mod called_shots;
    mod core_rules;
    mod feats;
    mod fumbles;
    mod hazards;
    mod magic;
    mod monsters;
    mod order;
    mod reference;
    mod weapons;

    use crate::support::{Game, game};

    /// Ria's attack roll is its own total, so a 20 beats Oaf's AC by 5: a mild wound.
    const DUEL: &str = r#"
        add Ria hp=60 level=6 bab=6 str=14 dex=20 con=14 fort=0 ref=0 will=0 ac=15 side=party melee="longsword +0 (1d8+2/19-20)"
        add Oaf hp=200 level=4 str=10 dex=10 con=14 fort=0 ref=0 will=0 ac=15 melee="club +0 (1d6+1)"
    "#;

    #[track_caller]
    fn duel(script: &str) -> Game {
        let mut game = game(DUEL);
        game.play(script);
        game
    }
}
