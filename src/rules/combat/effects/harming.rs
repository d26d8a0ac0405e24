//! The effects that deal damage, attack, or knock something out of a creature's hand.

use super::{Cause, amounts, happen};
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, AttackKind, Creature, CreatureId, Delivery, Fact, Figure, Harm, Instant,
    Label, Metamagic, Note, PartKind, Remark, Save, Sheet, Slug, Test, Wielded,
};
use crate::rules::combat::attack::{self, Outcome};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::powers::charges;
use crate::rules::combat::{botched_saves, conditions, materials};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::{Ruling, Table, catalog};

/// The damage itself, or for `printed dice` each part of the special's own.
pub fn resolved(table: &Table, harm: &Harm, cause: &Cause) -> Vec<Harm> {
    if !harm.amount.is_printed() {
        return vec![harm.clone()];
    }
    let user = cause.origin.from.and_then(|it| table.encounter.creature(it));
    let parts = cause.origin.damage.iter().filter(|it| !it.amount.is_printed()).map(|printed| {
        // The entry's types are those of damage for which the block prints none.
        let types = if printed.types.is_empty() { &harm.types } else { &printed.types };
        let mut printed = Harm { types: types.clone(), ..printed.clone() };
        printed.qualities.extend(user.into_iter().flat_map(|it| materials::innate(&it.sheet)));
        printed
    });
    parts.collect()
}

/// All of the blow but its amount.
pub fn blow(table: &Table, id: CreatureId, harm: &Harm, cause: &Cause) -> Blow {
    let magic = ["magic", "spell"].into_iter().filter(|_| cause.is_spell()).map(Slug::new);
    Blow {
        types: cause.deals(&harm.types),
        qualities: harm.qualities.iter().cloned().chain(magic).collect(),
        nonlethal: harm.qualities.iter().any(|it| it == "nonlethal"),
        area: cause.area,
        tags: cause.tags.clone(),
        from: cause.origin.from.filter(|&it| it != id && table.encounter.creature(it).is_some()),
        placed: cause.place.is_some(),
        ..Blow::default()
    }
}

/// Returns what got through.
pub fn damage(table: &mut Table, id: CreatureId, harm: &Harm, cause: &Cause) -> Ruling<i32> {
    let parts = resolved(table, harm, cause);
    parts.iter().try_fold(0, |dealt, part| Ok(dealt + deal(table, id, part, cause)?))
}

fn deal(table: &mut Table, id: CreatureId, harm: &Harm, cause: &Cause) -> Ruling<i32> {
    let (dice, amount) = amounts::roll_whole(table, id, &harm.amount, Label::Damage, cause)?;
    if dice.max() <= 0 && !cause.name.is_empty() {
        return Ok(0);
    }
    let source = (!cause.name.is_empty()).then(|| Note::From(cause.name.clone()));
    let mut blow = Blow {
        amount: amount.max((dice.count() > 0 && source.is_some()).into()),
        notes: source
            .into_iter()
            .chain((dice.count() > 0).then(|| Note::Rolled(dice.clone())))
            .collect(),
        ..blow(table, id, harm, cause)
    };
    let swelled =
        [Metamagic::Maximized, Metamagic::Empowered].into_iter().filter(|&it| cause.has(it));
    blow.notes.extend(swelled.map(|it| Note::From(Slug::new(it.into()))));
    if let more @ 1.. = cause.take_intensity() {
        blow.adjust(amount.saturating_add(more), Note::Added(amount, more));
    }
    (0..cause.halvings).for_each(|_| blow.scale(1, 2));
    cause.share.inspect(|&it| blow.scale(it.into(), 100));
    let hp = table.figures(id).hp();
    if blow.has("sparing") {
        blow.adjust(
            blow.amount.min(hp + table[id].status.temp_hp() - 1),
            Note::Met(blow.amount, "left at 1 hp".into()),
        );
    }
    if let Some(pool) = cause.pool.as_ref().filter(|_| blow.has("pooled")) {
        let mut pool = pool.borrow_mut();
        match &mut *pool {
            Some(sum) => sum.add(blow.amount),
            None => *pool = Some(blow),
        }
        return Ok(0);
    }
    let divine = blow.has("half-divine").then(|| {
        let amount = blow.amount - blow.amount / 2;
        let notes = vec![Note::From("divine-power".into())];
        let divine = Blow { amount, types: Vec::new(), notes, ..blow.clone() };
        blow.scale(1, 2);
        divine
    });
    let mut dealt = match cause.check.filter(|it| it.test == Test::Save(Save::Ref) && !it.passed) {
        Some(failed) => {
            botched_saves::suffer(table, id, blow, dice.count() as i32, cause.hazard, failed)?
        }
        None => damage::deal(table, id, blow)?,
    };
    if let Some(divine) = divine.filter(|_| !table[id].status.dead) {
        dealt += damage::deal(table, id, divine)?;
    }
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
    let Instant::Attack { kind, total, plus, damage, critical, hit, miss } = effect else {
        return Ok(());
    };
    // A potion touches whoever drinks it.
    let by = cause.other.unwrap_or(id);
    let is_ranged = matches!(kind, Delivery::Ray | Delivery::Ranged);
    let is_touch = *kind == Delivery::Touch;
    if is_touch && (cause.delivered || table[by].status.side == table[id].status.side) {
        // Whatever the weapon's multiplier, a critical only doubles the spell that it delivers.
        let doubled =
            cause.delivered && cause.critical && table.encounter.rules.criticals().multiplies();
        let (damage, touch) = (damage.clone().map(Instant::Damage), cause.with_fresh_dice());
        happen(table, id, damage.iter().chain(hit), &Cause { doubled, ..touch })?;
        charges::use_up_touch(table, by, cause);
        return Ok(());
    }
    let printed = cause.power.as_ref().and_then(|it| it.figures.attack.as_ref()?.bonuses.first());
    let mut bonus = printed.filter(|_| total.is_none()).copied().unwrap_or(0);
    if total.is_none() && printed.is_none() && table.announced_total.is_none_or(|it| it.0 != by) {
        let touch = Attack { wielded: Wielded::Natural(PartKind::Torso), ..Attack::default() };
        let ability = if is_ranged { Ability::Dex } else { table.figures(by).hits_by(&touch) };
        table.need(by, Figure::Bab)?;
        table.need(by, Figure::Score(ability))?;
        let sheet = &table[by].sheet;
        bonus = sheet.figure(Figure::Bab) + sheet.modifier(ability) + sheet.size.modifier();
    }
    for amount in total.iter().chain(plus) {
        bonus += amounts::dice(table, id, amount, cause)?.bonus();
    }
    let Harm { amount, types, qualities } = damage.clone().unwrap_or_default();
    let mut dice =
        damage.as_ref().map(|_| amounts::damage_dice(table, id, &amount, cause)).transpose()?;
    if let Some(dice) = dice.as_mut().filter(|_| cause.has(Metamagic::Maximized)) {
        *dice = Dice::flat(dice.max());
    }
    let dice = dice.map(|it| it.plus(cause.take_intensity()));
    let magic = ["magic", "spell"].map(Slug::new).into_iter().filter(|_| cause.is_spell());
    let empowered = cause.has(Metamagic::Empowered).then(|| Slug::new("empowered"));
    let harms_later = damage.is_none() && cause.is_spell() && hit.iter().any(Instant::harms);
    let harmful = harms_later.then(|| Slug::new("harmful"));
    // As a quality it would be the tactic of that name, which costs 4 to hit.
    let (subdues, qualities): (Vec<_>, Vec<_>) =
        qualities.into_iter().partition(|it| it == "nonlethal");
    let qualities = qualities.into_iter().chain(magic).chain(empowered).chain(harmful).collect();
    let made = Attack {
        name: cause.name.spoken(),
        kind: if is_ranged { AttackKind::Ranged } else { AttackKind::Melee },
        bonuses: vec![bonus],
        touch: matches!(kind, Delivery::Ray | Delivery::Touch),
        damage: dice,
        types: cause.deals(&types),
        qualities,
        nonlethal: !subdues.is_empty(),
        threat: critical.map(|it| it.0),
        multiplier: critical.map(|it| it.1),
        wielded: Wielded::Natural(PartKind::Torso),
        ..Attack::default()
    };
    let made = if *kind == Delivery::Hurled { hurled(&table[by].sheet, bonus) } else { Some(made) };
    let Some(made) = made else {
        table.log(id, Fact::Unapplied { source: cause.name.clone(), effect: effect.clone() });
        return Ok(());
    };
    if let Outcome::Hit { dealt, critical } = attack::loose(table, by, id, &made)? {
        let doubled = critical && harms_later && table.encounter.rules.criticals().multiplies();
        happen(table, id, hit, &Cause { dealt, critical, doubled, ..cause.for_next_blow() })?;
        charges::use_up_touch(table, by, cause);
    } else {
        happen(table, id, miss, cause)?;
        let is_cast = cause.is_spell() && cause.until.is_none() && !cause.rules().lingers;
        if is_touch && is_cast && table.encounter.fight.is_some() {
            charges::hold(table, by, cause);
            table.remark(by, Remark::HoldsCharge(cause.name.clone()));
        }
    }
    Ok(())
}

/// Its first melee weapon as a missile, with its size and the weapon's own bonus on top of `bonus`.
fn hurled(sheet: &Sheet, bonus: i32) -> Option<Attack> {
    let weapon =
        sheet.attacks.iter().find(|it| it.kind == AttackKind::Melee && !it.is_natural())?;
    let bonuses = vec![bonus + sheet.size.modifier() + catalog::craft_bonus(weapon)];
    Some(Attack { kind: AttackKind::Ranged, bonuses, count: None, ..weapon.clone() })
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
