//! The natural attacks of a shape, which stand first on the sheet for as long as it lasts.

use itertools::Itertools;

use crate::model::{Ability, Attack, AttackKind, CreatureId, Figure, Lasting, Share, Sheet};
use crate::rules::engine::{Table, attack_notation};
use crate::rules::figures::Figures;

/// The attacks that its present shape gives it, if those are not the ones on its sheet.
pub fn changed_attacks(figures: &Figures) -> Option<Vec<Attack>> {
    let sheet = &*figures.creature.sheet;
    let lines = figures.pick(|it| if let Lasting::Natural(line) = it { Some(line) } else { None });
    let attacks = lines.flat_map(|it| attack_notation::read(it, Some(AttackKind::Melee))).concat();
    let is_lone = attacks.iter().map(Attack::count).sum::<usize>() == 1;
    let attacks = attacks.into_iter().map(|it| fitted(it, sheet, is_lone)).collect_vec();
    (!attacks.iter().eq(sheet.attacks.iter().filter(|it| it.shaped))).then_some(attacks)
}

/// Puts these in place of the last shape's attacks.
pub fn arm(table: &mut Table, id: CreatureId, attacks: Vec<Attack>) {
    let own = &mut table[id].sheet_mut().attacks;
    own.retain(|it| !it.shaped);
    own.splice(..0, attacks);
    // What was left of a full attack went by the old list.
    table.status(id).turn.unfinished = None;
}

/// The attack as the sheet would print it. The shape's own Str and size come on top, like any other change.
fn fitted(attack: Attack, sheet: &Sheet, is_lone: bool) -> Attack {
    let (lag, strength) =
        (attack.bonuses.first().copied().unwrap_or(0), sheet.modifier(Ability::Str));
    let share = match lag {
        ..0 => Share::Half,
        _ if is_lone => Share::HalfAgain,
        _ => Share::Whole,
    };
    Attack {
        bonuses: vec![sheet.figure(Figure::Bab) + strength + sheet.size.modifier() + lag],
        damage: attack.damage.map(|dice| dice.plus(share.of(strength))),
        routine: u8::MAX,
        shaped: true,
        ..attack
    }
}
