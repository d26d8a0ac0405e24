//! The effects that decide which others happen, and to whom.

use std::rc::Rc;

use super::{Cause, Verdict, amounts, happen, nearby};
use crate::model::{
    Amount, Attack, Circumstance, CreatureId, Decision, Fact, Figure, Flag, Gauge, Instant, Label,
    Measure, Remark, Save, Skill, Slug, Stat, Test, Trigger,
};
use crate::rules::combat::checks::{self, Check};
use crate::rules::combat::{damage, powers, turns, unknowns};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::{Figures, Occasion};

pub fn holds(table: &Table, id: CreatureId, circumstance: &Circumstance, cause: &Cause) -> bool {
    let other = cause.other.map(|other| &table[other]);
    Figures::against(&table[id], &table.encounter.rules, other, &cause.tags).holds(
        circumstance,
        &Occasion {
            fighting: table.encounter.fight.is_some(),
            now: table.encounter.clock,
            ..cause.occasion()
        },
    )
}

/// Makes sure of what a circumstance weighs, so that a player's character is not taken for a neutral
/// creature of 1 Hit Die. It asks nothing that can no longer matter.
pub fn prepare(
    table: &mut Table,
    id: CreatureId,
    circumstance: &Circumstance,
    cause: &Cause,
) -> Ruling {
    match circumstance {
        Circumstance::All(all) | Circumstance::Any(all) => {
            let settles = matches!(circumstance, Circumstance::Any(_));
            for part in all {
                prepare(table, id, part, cause)?;
                if holds(table, id, part, cause) == settles {
                    break;
                }
            }
            Ok(())
        }
        Circumstance::Not(inner) => prepare(table, id, inner, cause),
        Circumstance::Other(inner) => {
            cause.other.map_or(Ok(()), |other| prepare(table, other, inner, &cause.turned(id)))
        }
        Circumstance::Is(word) => unknowns::need_word(table, id, cause.origin.resolve(word)),
        Circumstance::AtMost(one, other) => {
            let mut ask = |it: Measure| match it {
                Measure { gauge: Gauge::HitDice, of_other: false } => {
                    table.need(id, Figure::Level).map(|()| 0)
                }
                _ => Ok(0),
            };
            [one, other].iter().try_for_each(|it| it.dice(&mut ask, |_| None).map(drop))
        }
        _ => Ok(()),
    }
}

pub fn check(
    table: &mut Table,
    id: CreatureId,
    (own_test, dc, label): (Option<Test>, Option<&Amount>, Option<Label>),
    [half, pass, fail]: [&[Instant]; 3],
    cause: &Cause,
) -> Ruling<Verdict> {
    let Some(test) = own_test.or(cause.origin.save.map(Test::Save)) else {
        return happen(table, id, half.iter().chain(fail), cause);
    };
    // Without a Con score there is no body to go into shock or to struggle on.
    if matches!(label, Some(Label::Shock | Label::Act)) && !table.figures(id).has_con() {
        return Ok(Verdict::Stands);
    }
    if checks::shrugs(table, id, test, &cause.tags) {
        return Ok(Verdict::Stands);
    }
    let dc = dc.map_or(Ok(cause.origin.dc), |dc| {
        amounts::roll_whole(table, id, dc, Label::Contest, cause).map(|it| it.1)
    })?;
    let label = label.unwrap_or(if matches!(test, Test::Save(_) | Test::Against(_)) {
        Label::Save
    } else {
        Label::Contest
    });
    // A bonus against `magic` is one against every spell.
    let magic = cause.power.as_ref().filter(|it| it.is_spell).map(|_| Slug::new("magic"));
    let tags = Vec::from_iter(cause.tags.iter().cloned().chain(magic));
    let check = if test == Test::Skill(Skill::Heal) {
        heal_check(table, id, dc, cause)?
    } else {
        let bonus = |table: &mut Table| checks::bonus_against(table, id, test, cause.other, &tags);
        let bonus =
            nearby::helped(table, id, if label == Label::Save { &tags } else { &[] }, bonus)?;
        checks::check_with(table, id, label, test, bonus, dc)?
    };
    if matches!(test, Test::Save(_)) && !table[id].status.ongoing.is_empty() {
        super::fire(table, id, Trigger::Saved, &Cause { tags, ..Cause::default() })?;
    }
    let is_once = cause.power.as_ref().is_some_and(|it| it.figures.once);
    if (check.passed || is_once) && own_test.is_none() {
        powers::ward(table, id, cause);
    }
    let cause =
        Cause { check: Some(check), margin: Some(check.roll.total() - dc), ..cause.clone() };
    let is_dodged = check.passed && test == Test::Save(Save::Ref);
    let is_spared = is_dodged && is_shielded(table, id, half);
    // Damage that the GM types by hand is the quick way, so it asks only for the saves.
    if is_dodged && !is_spared && !half.is_empty() && cause.power.is_some() {
        unknowns::need_evasion(table, id)?;
    }
    match checks::halvings(&table.figures(id), test, check.passed).filter(|_| !is_spared) {
        _ if half.is_empty() => {}
        None => table.log(id, Fact::Foiled { source: Slug::new("evasion"), wholly: true }),
        Some(more) => {
            let halvings = cause.halvings.saturating_add(more);
            happen(table, id, half, &Cause { halvings, ..cause.clone() })?;
        }
    }
    let verdict = happen(table, id, if check.passed { pass } else { fail }, &cause)?;
    if !check.passed && own_test.is_none() && !fail.is_empty() {
        powers::talents::wriggle(table, id, &cause);
    }
    Ok(verdict)
}

/// The other creature's Heal check on this one, or else a stranger's.
fn heal_check(table: &mut Table, id: CreatureId, dc: i32, cause: &Cause) -> Ruling<Check> {
    let test = Test::Skill(Skill::Heal);
    let skill = match (cause.other, cause.stranger) {
        (Some(healer), _) => checks::bonus_against(table, healer, test, None, &cause.tags)?,
        (None, Some(bonus)) => bonus,
        (None, None) => table.ask_once(id, "The healer", Figure::Skill(Skill::Heal))?,
    };
    let patient = Figures::against(&table[id], &table.encounter.rules, None, &cause.tags);
    let bonus = skill + patient.bonus_to(Stat::Treatment).value();
    checks::check_with(table, cause.other.unwrap_or(id), Label::Check, test, bonus, dc)
}

/// Whether something gives it evasion against the types of this damage.
fn is_shielded(table: &Table, id: CreatureId, effects: &[Instant]) -> bool {
    let harms = effects.iter().filter_map(|it| match it {
        Instant::Damage(harm) => Some(harm),
        _ => None,
    });
    let types = harms.flat_map(|it| &it.types).map(|&it| Slug::new(it.into())).collect::<Vec<_>>();
    Figures::against(&table[id], &table.encounter.rules, None, &types).has(Flag::Evades)
}

pub fn repeat(
    table: &mut Table,
    id: CreatureId,
    times: &Amount,
    effects: &[Instant],
    cause: &Cause,
) -> Ruling {
    let times = amounts::count(table, id, ("number", times), Label::Chance, cause)?;
    let pool = Rc::default();
    for repeat in 1..=times.min(Attack::MOST_REPEATS.into()) {
        let cause = Cause { repeat, pool: Some(Rc::clone(&pool)), ..cause.for_next_blow() };
        happen(table, id, effects, &cause)?;
    }
    let pooled = pool.take().filter(|_| !table[id].status.dead);
    pooled.map_or(Ok(()), |blow| damage::deal(table, id, blow).map(drop))
}

/// A spell that strikes back, as a fire shield does, has the attacker's resistance to get past.
pub fn other(
    table: &mut Table,
    id: CreatureId,
    effects: &[Instant],
    cause: &Cause,
) -> Ruling<Verdict> {
    let (other, turned) = (cause.other.unwrap_or(id), cause.turned(id));
    let strikes_back = cause.attack.is_some() && cause.origin.from != Some(other);
    match cause.power.as_ref().filter(|it| it.is_spell && it.rules.sr && strikes_back) {
        Some(spell) if !powers::resistance::overcomes(table, other, spell, &turned)? => {
            Ok(Verdict::Stands)
        }
        _ => happen(table, other, effects, &turned),
    }
}

pub fn ally(
    table: &mut Table,
    id: CreatureId,
    effects: &[Instant],
    cause: &Cause,
) -> Ruling<Verdict> {
    let mut ally = cause.ally;
    if ally.is_none() {
        let others =
            table.encounter.creatures.iter().filter(|it| it.id != id && Some(it.id) != cause.other);
        let allies =
            others.filter(|it| it.status.side == table[id].status.side && turns::takes_turns(it));
        let (ids, mut names): (Vec<_>, Vec<_>) =
            allies.map(|it| (it.id, it.name().to_owned())).unzip();
        if ids.is_empty() {
            table.remark(id, Remark::NoAlly);
            return Ok(Verdict::Stands);
        }
        names.push("nobody is in reach".into());
        ally = ids.get(table.choose(Decision::StruckAlly, names)?).copied();
    }
    ally.map_or(Ok(Verdict::Stands), |ally| happen(table, ally, effects, cause))
}
