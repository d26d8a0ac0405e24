//! A weapon's d0N dice. When all show their most they are rolled again and added, unless the
//! target's armour is too heavy for that class of weapon.

use serde::Deserialize;

use super::Attempt;
use crate::dice::Dice;
use crate::model::{Attack, Figure, Label, Slug, Wielded};
use crate::rules::engine::assets::table;
use crate::rules::engine::{attack_notation, catalog};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classes {
    light: Vec<Slug>,
    one_handed: Vec<Slug>,
    two_handed: Vec<Slug>,
    finesse: Vec<Slug>,
}

table!(static CLASSES: Classes = "exploding-dice", |_| Ok(()));

/// A longer run is too rare to matter, and exact odds need every roll to end.
const MOST_EXPLOSIONS: usize = 12;

fn is_among(attack: &Attack, class: &str, names: &[Slug]) -> [bool; 2] {
    let marked = attack.qualities.iter().any(|it| it == class);
    [marked, names.iter().any(|name| catalog::is_called(attack, name))]
}

/// 1 for a light weapon, 2 for a one-handed and 3 for a two-handed one.
fn weight(attack: &Attack) -> i32 {
    let classes = [
        (1, is_among(attack, "light", &CLASSES.light)),
        (2, is_among(attack, "one-handed", &CLASSES.one_handed)),
        (3, is_among(attack, "two-handed", &CLASSES.two_handed)),
    ];
    let class = classes.iter().find(|it| it.1[0]).or_else(|| classes.iter().find(|it| it.1[1]));
    let held = match attack.wielded {
        Wielded::Natural(_) => 1,
        Wielded::TwoHanded if !attack_notation::is_one_handed(attack) => 3,
        Wielded::OneHanded | Wielded::TwoHanded => 2,
    };
    class.map_or(held, |it| it.0)
}

fn is_finesse(attack: &Attack) -> bool {
    is_among(attack, "finesse", &CLASSES.finesse).contains(&true)
}

/// Whether it is a light weapon, or another that can be used with finesse.
pub fn is_nimble(attack: &Attack) -> bool {
    weight(attack) == 1 || is_finesse(attack)
}

/// The heaviest category of armour against which the weapon's dice explode.
fn bite(attack: &Attack) -> i32 {
    weight(attack) - i32::from(is_finesse(attack))
}

/// The GM's figure, or a third of its worn armour's bonus, or else of its hide's.
fn armor_category(target: &Figures) -> i32 {
    let sheet = &target.creature.sheet;
    let hide = sheet.touch.map_or(0, |touch| sheet.figure(Figure::Ac) - touch).max(0);
    let bonus = Some(target.worn_armor()).filter(|&worn| worn > 0).unwrap_or(hide);
    sheet.armor_category.unwrap_or((bonus + 2) / 3)
}

pub fn roll(table: &mut Table, attempt: &Attempt, dice: &Dice, critical: bool) -> Ruling<i32> {
    let category = armor_category(&table.figures(attempt.target));
    let (roller, top) = (Some(attempt.roller()), dice.max_dice());
    let mut shown = table.roll(roller, Label::Damage, &dice.clone().closed())? - dice.bonus();
    let mut total = shown;
    for _ in 0..MOST_EXPLOSIONS {
        if shown != top || category > bite(attempt.attack) {
            break;
        }
        shown = table.roll(roller, Label::Damage, &dice.clone().closed().unmodified())?;
        total = total.saturating_add(shown);
    }
    let least = i32::from(critical || category == 0);
    Ok((total.max(least).saturating_add(dice.bonus())).max(0))
}
