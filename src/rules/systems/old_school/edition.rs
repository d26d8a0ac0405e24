//! What the house rules take for granted of the 2nd edition: saving throws, and Strength.

use serde::Deserialize;

use crate::model::{Ability, Attack, CreatureId, Fact, Figure, Peril, Save, Sheet, Slug, Test};
use crate::rules::engine::assets::table;
use crate::rules::engine::catalog;
use crate::rules::engine::validate::check_figures;
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edition {
    throws: Vec<(i32, [i32; 5])>,
    strength: Vec<(i32, i32)>,
    fencing: Vec<Slug>,
}

table!(static EDITION: Edition = "old-school/edition", |it| {
    check_figures(it.throws.iter().flat_map(|row| row.1).chain(it.strength.iter().map(|row| row.1)))
});

/// Each thing that a throw is against names it. Pathfinder's serve a creature that has them.
pub(super) const SAVES: [(&str, Test); 13] = [
    ("poison", Test::Against(Peril::Poison)),
    ("paralyzation", Test::Against(Peril::Poison)),
    ("death", Test::Against(Peril::Poison)),
    ("wand", Test::Against(Peril::Wand)),
    ("rod", Test::Against(Peril::Wand)),
    ("staff", Test::Against(Peril::Wand)),
    ("petrification", Test::Against(Peril::Petrification)),
    ("polymorph", Test::Against(Peril::Petrification)),
    ("breath", Test::Against(Peril::Breath)),
    ("spell", Test::Against(Peril::Spell)),
    ("fortitude", Test::Save(Save::Fort)),
    ("reflex", Test::Save(Save::Ref)),
    ("will", Test::Save(Save::Will)),
];

/// The last row also serves all that is above it.
fn row<T: Copy>(rows: &[(i32, T)], figure: i32) -> Option<T> {
    rows.iter().find(|row| figure <= row.0).or(rows.last()).map(|row| row.1)
}

/// The throw that is nearest to one of Pathfinder's saves.
pub(super) fn nearest(save: Save) -> Peril {
    match save {
        Save::Fort => Peril::Poison,
        Save::Ref => Peril::Breath,
        Save::Will => Peril::Spell,
    }
}

/// The level of the warrior that it saves as.
fn saves_as(sheet: &Sheet, peril: Peril) -> i32 {
    // A Pathfinder creature's Hit Dice have its Con added, which makes it no bigger.
    let own = sheet.hit_dice.as_ref().filter(|_| sheet.bab.is_none());
    if own.is_some_and(|dice| dice.max() < 8) {
        return 0;
    }
    // Each 4 points on top of the dice, or part of 4, count as one more.
    let level = sheet.figure(Figure::Level) + own.map_or(0, |dice| (dice.bonus().max(0) + 3) / 4);
    let mindless = sheet.score(Ability::Int).is_none_or(|score| score == 0);
    if mindless && peril != Peril::Poison { (level + 1) / 2 } else { level }
}

/// The sheet's own number, or else the one that follows from its Hit Dice.
pub fn throw(sheet: &Sheet, peril: Peril) -> i32 {
    let figure = Figure::Against(peril);
    let by_dice = || row(&EDITION.throws, saves_as(sheet, peril)).map(|it| it[peril as usize]);
    sheet.known(figure).or_else(by_dice).unwrap_or(figure.usual())
}

/// A player's character has a class, so the GM is asked for its number.
pub(super) fn need_throw(table: &mut Table, id: CreatureId, peril: Peril) -> Ruling<i32> {
    let figure = Figure::Against(peril);
    if table[id].in_party() {
        table.learn(id, figure, throw(&table[id].sheet, peril))?;
    }
    let value = throw(&table[id].sheet, peril);
    match table[id].sheet.known(figure) {
        Some(_) => {}
        None if table[id].in_party() => table.log(id, Fact::Assumed { figure, value }),
        None => table.assume(id, Figure::Level),
    }
    Ok(value)
}

pub(super) fn strength_damage(score: i32) -> i32 {
    row(&EDITION.strength, score).unwrap_or(0)
}

pub(super) fn is_for_fencing(attack: &Attack) -> bool {
    EDITION.fencing.iter().any(|name| catalog::is_or_has(attack, name))
        || catalog::is_or_has(attack, "fencing")
}
