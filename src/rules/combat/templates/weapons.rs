//! The attacks that a template gives, and those that it makes deadlier.

use itertools::Itertools;

use super::{Gained, Keen, Template};
use crate::model::{Ability, Attack, AttackKind, Figure, Sheet, Slug};
use crate::rules::engine::{Ruling, catalog, refuse};

/// The name as a feat spells it: `claw` for `claws`.
fn form(attack: &Attack) -> &str {
    attack.name.strip_suffix('s').filter(|_| attack.count() > 1).unwrap_or(&attack.name)
}

pub fn enhance(sheet: &mut Sheet, with: Option<usize>) -> Ruling {
    let is_fit = |attack: &Attack| attack.is_natural() && !attack.nonlethal;
    let index = with.or_else(|| sheet.attacks.iter().position(is_fit));
    let Some(attack) = index.map(|index| &mut sheet.attacks[index]).filter(|it| is_fit(it)) else {
        return refuse(format!("{} needs a natural attack for that template", sheet.name));
    };
    attack.multiplier = Some((attack.multiplier() as u8 + 1).min(Attack::LARGEST_MULTIPLIER));
    sheet.features.push(Slug::new(&format!("enhanced-critical-{}", form(attack))));
    Ok(())
}

/// Adds the attack, or gives one that it already has the better of the two sets of dice.
pub fn arm(sheet: &mut Sheet, gained: &Gained, joins_routine: bool) {
    let (model, dice) = (&gained.attack, &gained.dice[sheet.size as usize]);
    if dice.max() == 0 {
        return;
    }
    let is_same =
        |own: &&mut Attack| own.kind == model.kind && catalog::is_called(own, form(model));
    if let Some(own) = sheet.attacks.iter_mut().find(is_same) {
        let weaker = own.damage.take_if(|own| own.max_dice() < dice.max_dice());
        own.damage = weaker.map(|weaker| dice.clone().plus(weaker.bonus())).or(own.damage.take());
        own.riders = own.riders.iter().chain(&model.riders).unique().cloned().collect();
        return;
    }
    let (bab, strength) = (sheet.figure(Figure::Bab), sheet.modifier(Ability::Str));
    let aim =
        if model.kind == AttackKind::Ranged { sheet.modifier(Ability::Dex) } else { strength };
    let (penalty, strength) =
        if gained.secondary { (2, strength.min(strength / 2)) } else { (0, strength) };
    let count =
        gained.more_per_bab.map(|per| (1 + bab / per).clamp(1, Attack::MOST_REPEATS.into()) as u8);
    let of_kind = || sheet.attacks.iter().filter(|it| it.kind == model.kind);
    let natural = of_kind()
        .find(|it| it.is_natural() || joins_routine)
        .filter(|_| model.kind == AttackKind::Melee);
    let apart = || of_kind().map(|it| it.routine.saturating_add(1)).max().unwrap_or(0);
    sheet.attacks.push(Attack {
        count: count.filter(|&count| count > 1).or(model.count),
        bonuses: vec![bab + aim + sheet.size.modifier() - penalty],
        damage: Some(dice.clone().plus(strength)),
        routine: natural.map_or_else(apart, |it| it.routine),
        ..model.clone()
    });
}

/// Improved Critical, for the attacks that do not have it yet.
pub fn sharpen(sheet: &mut Sheet, template: &Template) {
    let Some(keen) = template.keen else { return };
    for attack in sheet.attacks.iter_mut().filter(|it| it.is_natural()) {
        let is_gained =
            template.attacks.iter().any(|it| catalog::is_called(attack, form(&it.attack)));
        let feat = Slug::new(&format!("improved-critical-{}", form(attack)));
        if (is_gained || keen == Keen::Natural) && !sheet.features.contains(&feat) {
            attack.threat = Some((2 * attack.threat() - 21).max(2) as u8);
            sheet.features.push(feat);
        }
    }
}
