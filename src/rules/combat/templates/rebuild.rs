//! Carries more Hit Dice, another size and changed scores through a stat block's totals.

use strum::VariantArray;

use crate::dice::Dice;
use crate::model::{Ability, Figure, Lasting, Ongoing, Ruleset, Save, Sheet, Skill};
use crate::rules::combat::powers::Power;
use crate::rules::combat::roster;
use crate::rules::figures::{Figures, Guard};

/// Writes these effects into the totals, by the arithmetic that a spell with them would have.
pub fn with_effects(sheet: &mut Sheet, effects: Vec<Lasting>) {
    let (rules, plain) = (Ruleset::default(), roster::unhurt(sheet.clone()));
    let mut changed = plain.clone();
    let template = Ongoing { effects: Some(effects), ..Ongoing::named("template".into()) };
    changed.status.ongoing.push(template);
    let (old, new) = (Figures::of(&plain, &rules), Figures::of(&changed, &rules));
    let by = |figure: &dyn Fn(&Figures) -> i32| figure(&new) - figure(&old);

    for (&ability, score) in &mut sheet.scores {
        *score = score.map(|it| it + by(&|it| it.score(ability).map_or(0, |it| it.value())));
    }
    let touch = Guard { touch: true, ..Guard::default() };
    let (cmb, cmd) = (by(&|it| it.cmb_from(0).value()), by(&|it| it.cmd_from(0).value()));
    sheet.ac = Some(sheet.figure(Figure::Ac));
    for (total, more) in [
        (&mut sheet.ac, by(&|it| it.ac(Guard::default()).value())),
        (&mut sheet.touch, by(&|it| it.ac(touch).value())),
        (&mut sheet.flat_footed, by(&|it| it.flat_footed_ac().value())),
        (&mut sheet.init, by(&|it| it.initiative().value())),
        (&mut sheet.cmb, cmb),
        (&mut sheet.cmd, cmd),
    ] {
        *total = total.map(|it| it + more);
    }
    sheet.cmb_for.values_mut().for_each(|it| *it += cmb);
    sheet.cmd_against.values_mut().for_each(|it| *it += cmd);
    sheet.saves.iter_mut().for_each(|(&save, it)| *it += by(&|it| it.save(save).value()));
    for (name, total) in &mut sheet.skills {
        let skill = name.parse().or_else(|_| name.split('-').next().unwrap_or_default().parse());
        *total += skill.map_or(0, |skill: Skill| by(&|it| it.skill(skill).value()));
    }
    let hp = by(&|it| it.max_hp().value());
    sheet.max_hp = (sheet.max_hp + hp).max(1);
    sheet.hit_dice = sheet.hit_dice.take().map(|it| it.plus(hp));

    let rakes = sheet.specials.iter_mut().filter_map(|it| it.attack.as_mut());
    for attack in sheet.attacks.iter_mut().chain(rakes) {
        let aim = by(&|it| it.wielding(attack).attack_bonus(attack, 0, 0).value());
        let force = by(&|it| it.wielding(attack).damage_bonus(attack).value());
        attack.damage = new.sized_damage(attack).map(|it| it.plus(force));
        attack.bonuses.iter_mut().for_each(|it| *it += aim);
    }
    for special in &mut sheet.specials {
        let power = Power::of_special(special);
        let dcs = special.dc.iter_mut().chain(special.course.as_mut().map(|it| &mut it.dc));
        dcs.for_each(|it| *it += power.dc_shift(&new));
        if !special.damage.is_empty() {
            special.damage = power.damage(&new);
        }
    }
    for list in &mut sheet.spell_lists {
        let mind = new.shift(list.ability());
        let dcs = list.spells.iter_mut().filter_map(|it| it.dc.as_mut());
        dcs.chain(list.concentration.as_mut()).for_each(|it| *it += mind);
    }
    sheet.size = sheet.size.grown(new.growth());
}

/// Adds Hit Dice, with the hit points, attack bonus and saves that follow from the size of the die.
pub fn with_hit_dice(sheet: &mut Sheet, more: i32) {
    if more == 0 {
        return;
    }
    let before = sheet.figure(Figure::Level);
    let (after, bonus) = (before + more, more * sheet.modifier(Ability::Con));
    let sides = sheet.hit_dice.as_ref().and_then(Dice::sides).unwrap_or(8);
    sheet.level = Some(after);
    sheet.max_hp = (sheet.max_hp + more * (sides + 1) / 2 + bonus).max(1);
    // Through the notation, which refuses more dice than one roll can hold.
    let hit_dice = sheet.hit_dice.take().map(|it| it.with_more(more).plus(bonus));
    sheet.hit_dice = hit_dice.and_then(|it| it.to_string().parse().ok());
    for &save in Save::VARIANTS {
        let modifier = sheet.modifier(save.ability());
        if let Some(total) = sheet.saves.get_mut(&save) {
            // The sheet does not say which saves are good ones, but its totals do.
            let every = if *total - modifier >= 2 + before / 2 { 2 } else { 3 };
            *total += after / every - before / every;
        }
    }
    let quarters = match sides {
        ..=6 => 2,
        7..=8 => 3,
        _ => 4,
    };
    let attacks = sheet.attacks.iter_mut().flat_map(|it| &mut it.bonuses);
    let totals = [&mut sheet.bab, &mut sheet.cmb, &mut sheet.cmd].into_iter().flatten();
    let bracketed = sheet.cmb_for.values_mut().chain(sheet.cmd_against.values_mut());
    for total in attacks.chain(totals).chain(bracketed) {
        *total += after * quarters / 4 - before * quarters / 4;
    }
}
