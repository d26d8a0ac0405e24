//! A dragon's crush and tail sweep, whose figures most blocks leave to the rules for dragons.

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

/// Each adds one and a half times its Str, and has the DC of its breath.
pub fn fill(specials: &mut [Special], sheet: &Sheet) {
    if sheet.creature_type.as_deref() != Some("dragon") {
        return;
    }
    let breath = specials.iter().find(|it| it.entry() == "breath-weapon").and_then(|it| it.dc);
    let dc = breath.or(sheet.level.map(|level| 10 + level / 2 + sheet.modifier(Ability::Con)));
    for special in specials {
        let row = DICE.iter().find(|it| special.entry() == it.0 && it.1 == sheet.size);
        let Some(&(.., count, sides)) = row else { continue };
        special.dc = special.dc.or(dc);
        if special.damage.is_empty() {
            let dice = Dice::new(count, sides).plus(sheet.modifier(Ability::Str) * 3 / 2);
            special.damage.push(Harm { amount: dice.into(), ..Harm::default() });
        }
    }
}
