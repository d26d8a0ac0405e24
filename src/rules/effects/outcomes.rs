//! The instant effects that change a creature, as against those that choose between others.

use super::Cause;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Ability, Attack, Creature, CreatureId, Duration, Effect, Fact, Harm, Label, Ongoing, Slug,
    Span, half_again,
};
use crate::rules::anatomy::Anatomy;
use crate::rules::healing::remedies;
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::pathfinder::{conditions, health};
use crate::rules::torn_asunder::{self, bleeding};
use crate::rules::{Ruling, Table, catalog, timers};

pub fn apply(table: &mut Table, id: CreatureId, effect: &Effect, cause: &Cause) -> Ruling {
    let tell = |table: &mut Table, text| {
        table.log(id, Fact::Reminder { source: cause.name.clone(), text });
    };
    let caused = |name: &Slug| Ongoing {
        part: cause.part.clone(),
        affliction: cause.affliction.clone(),
        ..Ongoing::named(name.clone())
    };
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
            health::stop_bleeding(table, id);
            health::stabilize(table, id, true);
            health::settle(table, id);
        }
        Effect::StartBleed(points) => bleeding::start(table, id, Dice::flat(*points)),
        Effect::AddBleed(points) => bleeding::deepen(table, id, *points),
        Effect::Wound(site, severity, damage_type) => {
            torn_asunder::wound_at(table, id, site, *severity, *damage_type, cause)?;
        }
        Effect::Countdown => {
            cause.part.iter().try_for_each(|part| torn_asunder::count_down(table, id, part))?;
        }
        Effect::Lose(dice, what) => {
            cause
                .part
                .iter()
                .try_for_each(|part| torn_asunder::lose(table, id, part, dice, what))?;
        }
        Effect::LetGo => {
            tell(table, "drops what it holds".into());
            if cause.part.as_ref().is_none_or(|part| holds_weapon(&table[id], part)) {
                conditions::inflict(table, id, caused(&Slug::new("disarmed")), None);
            }
        }
        Effect::Scatter => {
            const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
            let way = COMPASS[table.face(id, Label::Chance, COMPASS.len())? - 1];
            let feet = 5 * table.face(id, Label::Chance, 2)?;
            tell(table, format!("the weapon lands {feet} ft. away, to the {way}"));
        }
        Effect::Tell(text) => tell(table, text.clone()),
        // A wound reads these as it is recorded.
        Effect::Sever | Effect::Bleeds(_) => {}
        // `happen` has followed these.
        Effect::If(..)
        | Effect::Check { .. }
        | Effect::Chance(_)
        | Effect::Contest { .. }
        | Effect::Graded(..)
        | Effect::Maneuver(_)
        | Effect::Foe(_)
        | Effect::Ally(_)
        | Effect::Volley(..)
        | Effect::Ray(..)
        | Effect::Foil
        | Effect::Deflect => {}
        // Lasting. There is no wildcard, so that a new instant effect cannot be forgotten.
        Effect::Modify(..)
        | Effect::Bonus(..)
        | Effect::Skills(..)
        | Effect::SkillBonus(..)
        | Effect::ZeroScore(_)
        | Effect::Divided(..)
        | Effect::NoDex
        | Effect::Slow(..)
        | Effect::Concealed(_)
        | Effect::Misses(_)
        | Effect::Immune(_)
        | Effect::Vulnerable(_)
        | Effect::Bleed(_)
        | Effect::Useless
        | Effect::As(_)
        | Effect::Remind(_)
        | Effect::EachTurn(_)
        | Effect::When(..)
        | Effect::With(..)
        | Effect::Unhindered
        | Effect::NoRegeneration
        | Effect::Mends(_)
        | Effect::RapidHealing
        | Effect::Brittle(..)
        | Effect::ThreatTimes(_)
        | Effect::Critical(..)
        | Effect::AlwaysWounds
        | Effect::Deals(_)
        | Effect::Subdues
        | Effect::Focus
        | Effect::IgnoresArmor
        | Effect::Suit(_)
        | Effect::Patchy
        | Effect::Covers(..)
        | Effect::Screens(..)
        | Effect::Reduces(_) => {}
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

pub fn per_levels(cause: &Cause, levels: u8) -> i32 {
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
    Ok(Some(unit.several(count)))
}

fn dice_of(table: &Table, harm: &Harm, cause: &Cause) -> Option<Dice> {
    let bare = |attack: &Attack| attack.damage.clone().map(Dice::unmodified);
    match harm {
        Harm::Roll(dice) => Some(dice.clone()),
        Harm::Rend => {
            let strength = table.figures(cause.foe?).modifier(Ability::Str);
            Some(bare(cause.attack?)?.plus(half_again(strength)))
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
