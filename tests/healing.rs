//! Care, cures, afflictions and the weeks between fights, through the command language.

mod support;

#[cfg(test)]
mod healing {
    mod afflictions;
    mod campaign;
    mod care;
    mod cures;
    mod remedies;

    use crate::support::{Game, game};

    /// Mira has 80 hit points, heals 5 a night and has a Con modifier of +2. Osk heals at +10.
    const WARD: &str = "
        add Mira hp=80 level=5 str=14 dex=14 con=14 wis=14 cha=10 fort=0 ref=0 will=0 ac=10 side=party
        add Osk hp=40 level=7 wis=16 heal=10 side=party
    ";

    #[track_caller]
    fn ward(script: &str) -> Game {
        let mut game = game(WARD);
        game.play(script);
        game
    }
}
