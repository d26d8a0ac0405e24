//! A dragon's crush, tail sweep and second breath, whose figures most blocks leave to the rules for dragons.

use super::words::{Text, has};
use crate::dice::Dice;
use crate::model::{Ability, Harm, Sheet, Size, Special};

/// The special, the dragon's size, and the number and sides of the dice.
const DICE: [(&str, Size, u16, u16); 5] = [
    ("crush", Size::Huge, 2, 8),
    ("crush", Size::Gargantuan, 4, 6),
    ("crush", Size::Colossal, 4, 8),
    ("tail-sweep", Size::Gargantuan, 2, 6),
    ("tail-sweep", Size::Colossal, 2, 8),
];

/// Each age category, before any whose words are among its own.
const AGES: [(&str, i32); 12] = [
    ("great wyrm", 12),
    ("wyrmling", 1),
    ("wyrm", 11),
    ("ancient", 10),
    ("very old", 9),
    ("old", 8),
    ("mature adult", 7),
    ("young adult", 5),
    ("adult", 6),
    ("juvenile", 4),
    ("very young", 2),
    ("young", 3),
];

/// Each has the DC of its breath. A blow adds one and a half times its Str.
pub fn fill(specials: &mut [Special], sheet: &Sheet) {
    if sheet.creature_type.as_deref() != Some("dragon") {
        return;
    }
    let breath = specials.iter().find(|it| it.entry() == "breath-weapon");
    let first = breath.map(|it| it.name.clone());
    let dc = breath
        .and_then(|it| it.dc)
        .or(sheet.level.map(|level| 10 + level / 2 + sheet.modifier(Ability::Con)));
    let name = Text::new(&sheet.name);
    let age = AGES.iter().find(|it| has(it.0, &name.words())).map_or(1, |it| it.1);
    for special in specials {
        if first.is_some() && special.name.ends_with("-breath") && special.text.is_empty() {
            (special.dc, special.points) = (dc, Some(age.into()));
            special.recharge = "1d4 rounds".parse().ok();
            special.shares.clone_from(&first);
        }
        let row = DICE.iter().find(|it| special.entry() == it.0 && it.1 == sheet.size);
        let Some(&(.., count, sides)) = row else { continue };
        special.dc = special.dc.or(dc);
        if special.damage.is_empty() {
            let dice = Dice::new(count, sides).plus(sheet.modifier(Ability::Str) * 3 / 2);
            special.damage.push(Harm { amount: dice.into(), ..Harm::default() });
        }
    }
}
