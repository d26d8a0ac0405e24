//! The effects that deal damage, attack, or knock something out of a creature's hand.

use super::{Cause, amounts, happen};
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, AttackKind, Creature, CreatureId, Delivery, Figure, Harm, Instant, Label,
    Metamagic, Note, PartKind, Remark, Save, Slug, Test, Wielded,
};
use crate::rules::combat::attack::{self, Outcome};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::{botched_saves, conditions};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::{Ruling, Table};

/// Returns what got through.
pub fn damage(table: &mut Table, id: CreatureId, harm: &Harm, cause: &Cause) -> Ruling<i32> {
    if harm.amount.is_printed() {
        // The entry's types are those of damage for which the block prints none.
        return cause.origin.damage.iter().filter(|it| !it.amount.is_printed()).try_fold(
            0,
            |dealt, printed| {
                let types = if printed.types.is_empty() { &harm.types } else { &printed.types };
                let mut printed = Harm { types: types.clone(), ..printed.clone() };
                printed.qualities.extend(
                    cause
                        .origin
                        .from
                        .filter(|&it| table.encounter.creature(it).is_some())
                        .into_iter()
                        .flat_map(|it| damage::innate_qualities(&table[it].sheet)),
                );
                Ok(dealt + damage(table, id, &printed, cause)?)
            },
        );
    }
    let (dice, amount) = amounts::roll_whole(table, id, &harm.amount, Label::Damage, cause)?;
    if dice.max() <= 0 && !cause.name.is_empty() {
        return Ok(0);
    }
    let source = (!cause.name.is_empty()).then(|| Note::From(cause.name.clone()));
    let mut blow = Blow {
        amount: amount.max((dice.count() > 0 && source.is_some()).into()),
        types: harm.types.clone(),
        qualities: harm.qualities.clone(),
        nonlethal: harm.qualities.iter().any(|it| it == "nonlethal"),
        area: cause.area,
        tags: cause.tags.clone(),
        from: cause.origin.from.filter(|&it| it != id && table.encounter.creature(it).is_some()),
        placed: cause.place.is_some(),
        notes: source
            .into_iter()
            .chain((dice.count() > 0).then(|| Note::Rolled(dice.clone())))
            .collect(),
        ..Blow::default()
    };
    (0..cause.halvings).for_each(|_| blow.scale(1, 2));
    let hp = table.figures(id).hp();
    if blow.has("sparing") {
        blow.adjust(
            blow.amount.min(hp + table[id].status.temp_hp() - 1),
            Note::Met(blow.amount, "left at 1 hp".into()),
        );
    }
    if cause.power.as_ref().is_some_and(|it| it.is_spell) {
        blow.qualities.push("magic".into());
    }
    let dealt = match cause.check.filter(|it| it.test == Test::Save(Save::Ref) && !it.passed) {
        Some(failed) => {
            botched_saves::suffer(table, id, blow, dice.count() as i32, cause.hazard, failed)?
        }
        None => damage::deal(table, id, blow)?,
    };
    if let Some(place) = &cause.place {
        table.encounter.rules.health().place(
            table,
            id,
            place,
            (hp - table.figures(id).hp()).max(0),
        )?;
    }
    Ok(dealt)
}

/// Plays an [`Instant::Attack`] by the other creature.
pub fn attack(table: &mut Table, id: CreatureId, effect: &Instant, cause: &Cause) -> Ruling {
    let (Instant::Attack { kind, total, plus, damage, critical, hit }, Some(by)) =
        (effect, cause.other)
    else {
        return Ok(());
    };
    let is_ranged = matches!(kind, Delivery::Ray | Delivery::Ranged);
    if *kind == Delivery::Touch && table[by].status.side == table[id].status.side {
        let damage = damage.clone().map(Instant::Damage);
        return happen(table, id, damage.iter().chain(hit), &cause.with_fresh_dice()).map(drop);
    }
    let mut bonus = 0;
    if total.is_none() {
        let ability = if is_ranged { Ability::Dex } else { Ability::Str };
        table.need(by, Figure::Bab)?;
        table.need(by, Figure::Score(ability))?;
        let sheet = &table[by].sheet;
        bonus = sheet.figure(Figure::Bab) + sheet.modifier(ability) + sheet.size.modifier();
    }
    for amount in total.iter().chain(plus) {
        bonus += amounts::dice(table, id, amount, cause)?.bonus();
    }
    let Harm { amount, types, qualities } = damage.clone().unwrap_or_default();
    let mut dice = damage.as_ref().map(|_| amounts::dice(table, id, &amount, cause)).transpose()?;
    if let Some(dice) = dice.as_mut().filter(|_| cause.has(Metamagic::Maximized)) {
        *dice = Dice::flat(dice.max());
    }
    let magic = cause.power.as_ref().filter(|it| it.is_spell).map(|_| Slug::new("magic"));
    let empowered = cause.has(Metamagic::Empowered).then(|| Slug::new("empowered"));
    let qualities = qualities.into_iter().chain(magic).chain(empowered).collect();
    let made = Attack {
        name: cause.name.spoken(),
        kind: if is_ranged { AttackKind::Ranged } else { AttackKind::Melee },
        bonuses: vec![bonus],
        touch: matches!(kind, Delivery::Ray | Delivery::Touch),
        damage: dice,
        types,
        qualities,
        threat: critical.map(|it| it.0),
        multiplier: critical.map(|it| it.1),
        wielded: Wielded::Natural(PartKind::Torso),
        ..Attack::default()
    };
    if let Outcome::Hit { dealt, critical } = attack::loose(table, by, id, &made)? {
        happen(table, id, hit, &Cause { dealt, critical, ..cause.with_fresh_dice() })?;
    }
    Ok(())
}

pub fn drop_held(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling {
    let remark = match cause.part {
        Some(_) => Remark::Drops,
        None => {
            let way = table.face(id, Label::Chance, 8)? as u8;
            Remark::WeaponLands(5 * table.face(id, Label::Chance, 2)? as i32, Some(way))
        }
    };
    table.remark(id, remark);
    if cause.part.as_ref().is_none_or(|part| holds_weapon(&table[id], part)) {
        conditions::inflict(
            table,
            id,
            cause.ongoing(&Slug::new("disarmed"), &table.encounter),
            None,
        );
    }
    Ok(())
}

/// Whether the weapon in use, which is the first, is held with this part or the one that it is on.
fn holds_weapon(creature: &Creature, part: &Slug) -> bool {
    let limb = creature.status.wound(part).and_then(|it| it.on.as_ref()).unwrap_or(part);
    let weapon = creature.sheet.attacks.iter().find(|it| !it.is_natural());
    let anatomy = Anatomy::of(&creature.sheet.body);
    anatomy.limbs(weapon.unwrap_or(&Attack::default()), 0).contains(&limb)
}
