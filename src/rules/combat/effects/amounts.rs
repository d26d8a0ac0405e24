//! Turns an effect's amounts and times into figures.

use super::Cause;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Ability, Amount, CreatureId, Duration, Factor, Figure, Flag, Gauge, Label, Lasting, Measure,
    Metamagic, Remark, Slug, Span,
};
use crate::rules::combat::{maneuvers, timers};
use crate::rules::engine::{Ruling, Table, catalog};
use crate::rules::figures::Guard;

/// How many more caster levels count towards an intensified spell's dice.
const INTENSIFIED_LEVELS: u16 = 5;

fn measure(table: &mut Table, id: CreatureId, measure: Measure, cause: &Cause) -> Ruling<i32> {
    let whose = if measure.of_other { cause.other } else { Some(id) };
    let figure = match measure.gauge {
        Gauge::Level => return Ok(cause.origin.level),
        Gauge::Points => return Ok(cause.origin.points),
        Gauge::Dc => return Ok(cause.origin.dc),
        Gauge::Margin => return Ok(cause.margin.unwrap_or(0)),
        Gauge::Time => return Ok(cause.time),
        Gauge::Hp => return Ok(whose.map_or(0, |it| table.figures(it).hp())),
        Gauge::MaxHp => return Ok(whose.map_or(0, |it| table.figures(it).max_hp().value())),
        Gauge::Mind => {
            let best = |it| {
                Ability::MENTAL.map(|ability| table.figures(it).modifier(ability)).into_iter().max()
            };
            // A caster without known scores has the modifier that its DC shows.
            let shown = cause
                .power
                .as_ref()
                .filter(|it| it.is_spell)
                .map(|it| cause.origin.dc - 10 - it.rules.level);
            let is_known = |it: &CreatureId| {
                Ability::MENTAL.iter().any(|ability| table[*it].sheet.scores.contains_key(ability))
            };
            return Ok(whose.filter(is_known).and_then(best).or(shown).unwrap_or(0));
        }
        Gauge::Damage => return Ok(cause.dealt),
        Gauge::Life => {
            let spare = whose.map(|it| table.figures(it)).map_or(0, |it| it.dead_at() - it.hp());
            return Ok(cause.dealt - spare.max(0));
        }
        Gauge::Weapon => return cause.base.resolve(table, id),
        Gauge::AttackBonus => {
            return Ok(*cause.attack.and_then(|it| it.bonuses.first()).unwrap_or(&0));
        }
        Gauge::Multiplier => {
            return Ok(cause.attack.map_or(0, |it| table.figures(id).wielding(it).multiplier(it)));
        }
        Gauge::Deficit => return Ok(whose.map_or(0, |it| -table.figures(it).hp()).max(0)),
        Gauge::MinutesDead => {
            let dead =
                whose.and_then(|it| table[it].status.died).map(|it| table.encounter.clock - it);
            return Ok(
                dead.map_or(0, |it| it.whole(Duration::MINUTE).min(LARGEST_FIGURE as u64) as i32)
            );
        }
        Gauge::Cmb => {
            return Ok(whose.map_or(0, |it| maneuvers::cmb(&table.encounter, it, None, None)));
        }
        Gauge::Ranks
        | Gauge::Toxin
        | Gauge::DrainDc
        | Gauge::ConScore
        | Gauge::HalvedStr
        | Gauge::HalvedDex => {
            return Ok(whose.map_or(0, |it| table[it].gauge(measure.gauge)));
        }
        Gauge::Bab => Figure::Bab,
        Gauge::FlatFooted => Figure::Ac,
        gauge => gauge.ability().map_or(Figure::Level, Figure::Score),
    };
    let Some(whose) = whose else {
        table.remark(id, Remark::NoOther);
        return Ok(0);
    };
    table.need(whose, figure)?;
    Ok(match figure {
        Figure::Level => table.figures(whose).level(),
        Figure::Ac => {
            table.figures(whose).ac(Guard { flat_footed: true, ..Guard::default() }).value()
        }
        Figure::Score(ability) => table.figures(whose).modifier(ability),
        _ => table[whose].sheet.figure(figure),
    })
}

pub fn dice(table: &mut Table, id: CreatureId, amount: &Amount, cause: &Cause) -> Ruling<Dice> {
    let other = cause.other.map(|it| table[it].sheet.clone());
    let dice_of = |name: &Slug| {
        if name == "printed" {
            return cause.origin.damage.first()?.amount.fixed().cloned();
        }
        // A creature without that attack uses its first.
        let own = other.iter().flat_map(|it| &it.attacks);
        let named =
            || own.clone().find(|it| catalog::is_called(it, name)).or_else(|| own.clone().next());
        let attack = if name == "attack" { cause.attack } else { named() };
        attack?.damage.clone().map(Dice::unmodified)
    };
    let raised = cause
        .has(Metamagic::Intensified)
        .then(|| amount.clone().with_higher_cap(INTENSIFIED_LEVELS));
    raised.as_ref().unwrap_or(amount).dice(|it| measure(table, id, it, cause), dice_of)
}

/// As [`dice`], with what the rules in force make of a spell's damage.
pub fn damage_dice(
    table: &mut Table,
    id: CreatureId,
    amount: &Amount,
    cause: &Cause,
) -> Ruling<Dice> {
    let usual = dice(table, id, amount, cause)?;
    let is_rolled = cause.is_spell() && usual.count() > 0;
    if is_rolled {
        table.encounter.rules.attack_roll().spell_dice(table, cause, usual)
    } else {
        Ok(usual)
    }
}

/// The dice and their whole total, before any save has halved it.
pub fn roll_whole(
    table: &mut Table,
    id: CreatureId,
    amount: &Amount,
    label: Label,
    cause: &Cause,
) -> Ruling<(Dice, i32)> {
    let twice = cause.doubled && label == Label::Damage;
    let dice = if label == Label::Damage { damage_dice } else { dice }(table, id, amount, cause)?;
    let dice = dice.times(1 + i32::from(twice) + cause.volley);
    let is_effect = matches!(label, Label::Damage | Label::Healing);
    let is_shared = label == Label::Damage || (is_effect && cause.area);
    let is_players = |it: &mut (CreatureId, i32)| {
        label == Label::Healing && dice.count() > 0 && Some(it.0) == cause.other
    };
    let announced = table.announced_total.take_if(is_players).map(|it| it.1);
    let known = announced.or_else(|| cause.recall(&dice).filter(|_| is_shared));
    let (maximized, empowered) = (cause.has(Metamagic::Maximized), cause.has(Metamagic::Empowered));
    let is_swelled = is_effect && dice.count() > 0 && (maximized || empowered);
    // A poison's dice are the GM's, like those of the monster that it came from.
    let roller = cause.other.or(Some(id)).filter(|_| cause.affliction.is_none());
    let mut roll = || match is_swelled {
        true => table.counting("dice, not yet empowered,", |it| it.roll(roller, label, &dice)),
        false => table.roll(roller, label, &dice),
    };
    let total = match known {
        Some(total) => total,
        None if !is_swelled => roll()?,
        None if !empowered => dice.max(),
        None => roll().map(|rolled| rolled / 2 + if maximized { dice.max() } else { rolled })?,
    };
    if is_shared {
        cause.share(&dice, total);
    }
    let times = match amount.times {
        None => 1,
        Some(Factor::Number(number)) => number.into(),
        Some(Factor::Figure(figure)) => measure(table, id, figure, cause)?,
    };
    let most = amount.ceiling.map_or(LARGEST_FIGURE, i32::from);
    Ok((dice, total.saturating_mul(times).clamp(0, most)))
}

pub fn roll(
    table: &mut Table,
    id: CreatureId,
    amount: &Amount,
    label: Label,
    cause: &Cause,
) -> Ruling<i32> {
    Ok(roll_whole(table, id, amount, label, cause)?.1 >> cause.halvings.min(30))
}

/// Rolls a number of something, which its question names together with the cause.
pub fn count(
    table: &mut Table,
    id: CreatureId,
    (what, amount): (&str, &Amount),
    label: Label,
    cause: &Cause,
) -> Ruling<i32> {
    table.follow((&cause.name, cause.origin.from), |table| {
        table.counting(what, |table| roll(table, id, amount, label, cause))
    })
}

/// Rolls what the spell or the special of `cause` counts.
pub fn points(table: &mut Table, id: CreatureId, amount: &Amount, cause: &Cause) -> Ruling<i32> {
    let has_images = cause.rules().effects.contains(&Lasting::Has(Flag::Images));
    let what = if has_images { "images" } else { "points" };
    count(table, id, (what, amount), Label::Damage, &cause.with_fresh_dice())
}

pub fn time(
    table: &mut Table,
    id: CreatureId,
    span: &Span,
    label: Label,
    cause: &Cause,
) -> Ruling<Option<Duration>> {
    let usual = cause.power.as_ref().and_then(|it| it.figures.lasts.as_ref());
    let (amount, unit) = match (span, cause.until, usual) {
        // Timed from the present place in the order, which may cost or gain part of a round.
        (Span::Remainder, Some(moment), _) => {
            return Ok(Some(timers::until(&table.encounter, moment)));
        }
        (Span::Of(amount, unit), ..) | (Span::Remainder, _, Some(Span::Of(amount, unit))) => {
            (amount, unit)
        }
        _ => return Ok(None),
    };
    let extended = 1 + i32::from(cause.has(Metamagic::Extended));
    let count = roll(table, id, amount, label, cause)?.max(1);
    let whole = table.encounter.rules.paced(*unit).several(count * extended);
    Ok(Some(if *span == Span::Remainder { share_of(whole, cause) } else { whole }))
}

/// One creature's part of a time that several divide. Steps that are left over go to the first named.
fn share_of(whole: Duration, cause: &Cause) -> Duration {
    let Some(((index, among), step)) = cause.portion.zip(cause.rules().divided) else {
        return whole;
    };
    let (steps, among) = (whole.whole(step.max(Duration::ROUND)), among.max(1) as u64);
    step.times((steps / among + u64::from((index as u64) < steps % among)).max(1))
}
