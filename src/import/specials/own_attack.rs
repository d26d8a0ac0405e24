//! A special that is an attack with figures of its own.

use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{Attack, AttackKind, ExtraDamage, Harm, Sheet, Special};
use crate::rules::engine::{attack_notation, catalog};

/// A rake or a powerful charge is one of the creature's attacks with other figures. Where its bonus is
/// not printed, it is that attack's and `more`.
pub fn make_attack(
    special: &mut Special,
    usual: &str,
    bonus: Option<i32>,
    count: Option<u8>,
    more: i32,
    sheet: &Sheet,
) {
    let nouns = std::mem::take(&mut special.rides);
    let melee = || sheet.attacks.iter().filter(|it| it.kind == AttackKind::Melee);
    let named = |noun: &str| melee().find(|it| catalog::is_called(it, noun));
    let own = nouns.iter().find_map(|it| named(it)).or_else(|| named(usual.trim_end_matches('s')));
    let own = own.or_else(|| melee().next().filter(|_| count.is_none())).cloned();
    let bonus = bonus
        .or_else(|| Some(own.as_ref().or(melee().next())?.bonuses.first()?.saturating_add(more)));
    let plain =
        || attack_notation::read(&format!("{usual} +0"), Some(AttackKind::Melee)).ok()?.pop();
    let dice = |it: &Harm| it.amount.fixed().cloned().unwrap_or(Dice::flat(0));
    let (Some(own), Some(bonus), [first, others @ ..]) =
        (own.or_else(plain), bonus, &special.damage[..])
    else {
        return;
    };
    special.attack = Some(Attack {
        count: count.map(|it| it.clamp(1, Attack::MOST_REPEATS)).filter(|&it| it > 1),
        bonuses: vec![bonus.clamp(-LARGEST_FIGURE, LARGEST_FIGURE)],
        damage: Some(dice(first)),
        extra: others
            .iter()
            .map(|it| ExtraDamage { dice: dice(it), damage_type: it.types.first().copied() })
            .collect(),
        riders: if count.is_some() { Vec::new() } else { own.riders },
        routine: 0,
        ..own
    });
    special.damage.clear();
}
