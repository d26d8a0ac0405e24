//! The vitality, opposed and old-school rules, and their mixes, through the command language.

mod support;

#[cfg(test)]
mod systems {
    mod changes;
    mod forecasts;
    mod harm;
    mod mixes;
    mod old_school;
    mod opposed;
    mod opposed_parts;
    mod random_fights;
    mod retraction;
    mod sparring;
    mod vitality;
    mod vitality_care;

    use woundbook::model::Creature;
    use woundbook::rules::combat::grid::Grid;
    use woundbook::rules::figures::Figures;
    use woundbook::text::figure;

    use crate::support::{Game, game};

    const VITALITY: &str = r#"rules vitality
        add Ria hp=20 level=4 bab=2 ac=14 con=15 fort=0 side=party melee="axe +6 (1d8+2/x3)"
        add Oaf hp=30 level=2 bab=4 ac=11 con=12 fort=0 melee="longsword +4 (1d8+2/19-20)"
    "#;
    const OPPOSED: &str = r#"rules opposed
        add Ria hp=30 bab=4 ac=13 side=party melee="longsword +6 (1d8+2/19-20)" ranged="longbow +4 (1d8/x3)"
        add Oaf hp=60 level=3 ac=16 armor=4 con=10 fort=0 melee="club +3 (1d6+1)"
    "#;
    const OLD_SCHOOL: &str = r#"rules old-school
        add Ria hp=24 level=3 ac=4 thac0=18 str=16 dex=14 con=12 side=party melee="longsword +1 (1d8+1)"
        add Oaf hp=40 level=4 ac=6 thac0=17 str=12 con=12 int=8 melee="club +0 (1d6)"
    "#;

    #[track_caller]
    fn after(cast: &str, script: &str) -> Game {
        let mut game = game(cast);
        game.play(script);
        game
    }

    fn creature<'a>(game: &'a Game, name: &str) -> &'a Creature {
        game.encounter.creatures.iter().find(|it| it.name() == name).unwrap()
    }

    /// The figures at the top of its pane.
    fn headline(game: &Game, name: &str) -> String {
        let listed = figure::listed(&Figures::of(creature(game, name), &game.encounter.rules));
        let main = listed.iter().filter(|it| it.main);
        main.map(|it| format!("{} {}", it.name, it.show(it.figure.value())))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Each marked box of its grid, as `wound` would name it.
    fn marks(game: &Game, name: &str) -> Vec<String> {
        let grid = Grid::under(&game.encounter.rules, creature(game, name));
        let marks = grid.columns.iter().filter_map(|column| {
            let (band, row) = column.mark?;
            let band = &grid.bands[band];
            Some(format!("{} {} {}", column.part, band.name, band.rows[row]))
        });
        marks.collect()
    }
}
