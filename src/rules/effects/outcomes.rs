//! The instant effects that change a creature, as against those that choose between others.

use super::Cause;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Ability, Attack, CreatureId, Duration, Effect, Fact, Figure, Harm, Label, Ongoing, Slug, Span,
};
use crate::rules::healing::remedies;
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::pathfinder::{attack, conditions, health};
use crate::rules::torn_asunder::{self, bleeding};
use crate::rules::{Ruling, Table, catalog, timers};

pub fn apply(table: &mut Table, id: CreatureId, effect: &Effect, cause: &Cause) -> Ruling {
    let tell = |table: &mut Table, text| {
        table.log(id, Fact::Reminder { source: cause.name.clone(), text });
    };
    let caused = |name: &Slug| Ongoing { part: cause.part.clone(), ..Ongoing::named(name.clone()) };
    match effect {
        Effect::Gain(name) => conditions::inflict(table, id, caused(name), None),
        Effect::For(span, name) => {
            let time = time(table, id, span, cause)?;
            conditions::inflict(table, id, caused(name), time);
        }
        Effect::Several(levels, span, name) => {
            let time = time(table, id, span, cause)?;
            let count = usize::try_from(per_levels(cause, *levels)).unwrap_or(0).max(1);
            conditions::impose_several(table, id, name, count, time);
        }
        Effect::Spend => spend(table, id, &Slug::new(&cause.name)),
        Effect::Damage(dice) => hurt(table, id, dice, Blow::default(), cause)?,
        Effect::OwnBlow(dice) => {
            let dice = dice.clone().plus(table.figures(id).modifier(Ability::Str));
            hurt(table, id, &dice, Blow::default(), cause)?;
        }
        Effect::Hurt(harm, damage_type) => {
            if let Some(dice) = dice_of(table, harm, cause) {
                hurt(
                    table,
                    id,
                    &dice,
                    Blow { types: vec![*damage_type], ..Blow::default() },
                    cause,
                )?;
            }
        }
        Effect::BaseDamage => match cause.base.resolve(table, id)? {
            0 => {}
            amount => {
                _ = damage::deal(table, id, Blow::exactly(amount, "the weapon's base damage"))?
            }
        },
        Effect::Weaken(ability, dice) => {
            let amount = table.roll(Some(id), Label::Damage, dice)?;
            health::weaken(table, id, *ability, amount, false)?;
        }
        Effect::Die => health::kill(table, id),
        Effect::Heal(dice) => {
            let amount = table.roll(Some(id), Label::Healing, dice)?;
            health::heal_magically(table, id, amount, dice.count());
        }
        Effect::Remedy(remedy) => remedies::apply(table, id, remedy, cause)?,
        Effect::Leech => {
            let amount =
                cause.dealt.min(table.figures(id).max_hp().value()).clamp(1, LARGEST_FIGURE);
            health::grant_temp_hp(table, id, amount, Some(Slug::new(&cause.name)), None);
        }
        Effect::Staunch => {
            bleeding::stop(table, id);
            crate::rules::physician::staunch(table, id);
            health::stabilize(table, id, true);
            health::settle(table, id);
        }
        Effect::StartBleed(points) => bleeding::start(table, id, Dice::flat(*points)),
        Effect::AddBleed(points) => bleeding::deepen(table, id, *points),
        Effect::Wound(site, severity, damage_type) => {
            torn_asunder::wound_at(table, id, site, *severity, *damage_type, cause)?;
        }
        Effect::Countdown | Effect::Lose(..) => {
            if let Some(part) = &cause.part {
                torn_asunder::afflict(table, id, part, effect)?;
            }
        }
        Effect::Volley(shots, missile) => {
            let count =
                table.roll(Some(id), Label::Chance, shots)?.clamp(1, Attack::MOST_REPEATS.into());
            let missile = Attack { count: Some(count as u8), ..Attack::clone(missile) };
            cause.foe.map_or(Ok(()), |foe| attack::loose(table, id, foe, &missile))?;
        }
        Effect::Ray(missile, levels) => {
            let missile = aimed(table, id, missile, levels.map_or(0, |it| per_levels(cause, it)))?;
            cause.foe.map_or(Ok(()), |foe| attack::loose(table, id, foe, &missile))?;
        }
        Effect::Scatter => {
            const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
            let way = COMPASS[table.face(id, Label::Chance, COMPASS.len())? - 1];
            let feet = 5 * table.face(id, Label::Chance, 2)?;
            tell(table, format!("the weapon lands {feet} ft. away, to the {way}"));
        }
        Effect::Tell(text) => tell(table, text.clone()),
        _ => {}
    }
    Ok(())
}

fn per_levels(cause: &Cause, levels: u8) -> i32 {
    cause.caster_level / i32::from(levels.max(1))
}

pub fn time(
    table: &mut Table,
    id: CreatureId,
    span: &Span,
    cause: &Cause,
) -> Ruling<Option<Duration>> {
    let (unit, count) = match span {
        Span::Rounds(dice) => {
            (table.encounter.rules.round(), table.roll(Some(id), Label::Duration, dice)?)
        }
        Span::Minutes(dice) => (Duration::MINUTE, table.roll(Some(id), Label::Duration, dice)?),
        Span::Of(dice, unit) => (*unit, table.roll(Some(id), Label::Duration, dice)?),
        Span::PerLevels(unit, levels) => {
            (table.encounter.rules.paced(*unit), per_levels(cause, *levels))
        }
        Span::Remainder => {
            let sources = table[id].status.ongoing.iter().filter(|it| it.name == *cause.name);
            let ends = sources.filter_map(|it| it.until).max_by_key(|it| it.clock);
            // Timed from the present place in the order, which may cost or gain part of a round.
            return Ok(ends.map(|moment| timers::until(&table.encounter, moment)));
        }
    };
    Ok(Some(unit.times(count.max(1).unsigned_abs().into()).min(Duration::LONGEST)))
}

fn dice_of(table: &Table, harm: &Harm, cause: &Cause) -> Option<Dice> {
    let bare = |attack: &Attack| attack.damage.clone().map(Dice::unmodified);
    match harm {
        Harm::Roll(dice) => Some(dice.clone()),
        Harm::Rend => {
            let strength = table.figures(cause.foe?).modifier(Ability::Str);
            Some(bare(cause.attack?)?.plus(strength + strength.max(0) / 2))
        }
        Harm::Slam => {
            bare(table[cause.foe?].sheet.attacks.iter().find(|it| catalog::is_called(it, "slam"))?)
        }
    }
}

fn hurt(table: &mut Table, id: CreatureId, dice: &Dice, blow: Blow, cause: &Cause) -> Ruling {
    let amount = table.roll(cause.foe.or(Some(id)), Label::Damage, dice)?.max(1);
    let notes = vec![format!("{}, {dice}", cause.name)];
    damage::deal(table, id, Blow { amount, notes, ..blow }).map(drop)
}

/// Uses up one of a condition that stacks, or else the piece of gear.
fn spend(table: &mut Table, id: CreatureId, name: &Slug) {
    match table[id].status.ongoing.iter().rposition(|it| it.name == *name) {
        Some(index) => _ = table.status(id).ongoing.remove(index),
        None => table[id].sheet_mut().gear.retain(|it| it != name),
    }
    let left = table[id].status.ongoing.iter().filter(|it| it.name == *name).count();
    table.log(id, Fact::Spent { name: name.clone(), left });
}

/// The missile with the caster's own ranged attack bonus, and `more` damage.
fn aimed(table: &mut Table, id: CreatureId, missile: &Attack, more: i32) -> Ruling<Attack> {
    let figures = [Figure::Bab, Figure::Score(Ability::Dex)];
    figures.into_iter().try_for_each(|figure| table.need(id, figure))?;
    let sheet = &table[id].sheet;
    let [bab, dex] = figures.map(|figure| sheet.figure(figure));
    let own = bab + crate::model::modifier(dex) + sheet.size.modifier();
    Ok(Attack {
        bonuses: missile.bonuses.iter().map(|bonus| bonus + own).collect(),
        damage: missile.damage.clone().map(|dice| dice.plus(more)),
        ..missile.clone()
    })
}
