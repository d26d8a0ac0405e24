//! Makes instant effects happen. Lasting ones are read by [`figures`](crate::rules::figures).

mod amounts;
mod branches;
mod cause;
mod harming;
mod healing;
mod imposing;
mod nearby;
mod triggers;

pub use amounts::{count, dice, points, roll, time};
pub use branches::{holds, prepare};
pub use cause::Cause;
pub use harming::{blow, resolved};
pub use healing::cure_hit_points;
pub use imposing::spend;
pub use triggers::{fire, fire_spells};

use std::rc::Rc;

use super::powers::{self, Power};
use super::{afflictions, bleeding, checks, conditions, harm, health, hurt_by, maneuvers, summons};
use crate::model::{Course, CreatureId, Delivery, Fact, Healer, Instant, Label, Span};
use crate::rules::engine::catalog::{AFFLICTIONS, Category};
use crate::rules::engine::{Ruling, Stop, Table};

/// What effects make of an attack that is about to land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    #[default]
    Stands,
    /// It is no more than a normal hit.
    Foiled,
    Deflected,
}

pub fn happen<'e>(
    table: &mut Table,
    id: CreatureId,
    effects: impl IntoIterator<Item = &'e Instant>,
    cause: &Cause,
) -> Ruling<Verdict> {
    let (mut verdict, mut cause) = (Verdict::Stands, cause.clone());
    for effect in effects {
        // A caster has its due from one whom the spell has killed.
        let is_casters = cause.is_spell() && matches!(effect, Instant::Other(_));
        if table[id].status.dead && !cause.posthumous && !is_casters {
            continue;
        }
        let (name, owner) = (cause.name.clone(), cause.origin.from);
        verdict = verdict
            .max(table.follow((&name, owner), |table| happen_once(table, id, effect, &mut cause))?);
    }
    powers::concentration::review(table, id);
    Ok(verdict)
}

/// What it deals or heals goes into `cause`, for the effects that come after it.
fn happen_once(
    table: &mut Table,
    id: CreatureId,
    effect: &Instant,
    cause: &mut Cause,
) -> Ruling<Verdict> {
    use Instant::*;
    match effect {
        If(circumstance, effects) => {
            prepare(table, id, circumstance, cause)?;
            if holds(table, id, circumstance, cause) {
                return happen(table, id, effects, cause);
            }
        }
        Cases(cases) => {
            for (when, effects) in cases {
                prepare(table, id, when, cause)?;
                if holds(table, id, when, cause) {
                    return happen(table, id, effects, cause);
                }
            }
        }
        Halved(effects) => {
            return happen(
                table,
                id,
                effects,
                &Cause { halvings: cause.halvings.saturating_add(1), ..cause.clone() },
            );
        }
        Printed => return powers::printed(table, id, cause),
        Check { test, dc, roll, half, pass, fail } => {
            return branches::check(
                table,
                id,
                (*test, dc.as_ref(), *roll),
                [half, pass, fail],
                cause,
            );
        }
        Chance(bands) => {
            let roll = table.face(id, Label::Chance, Instant::sides(bands))?;
            let band = bands.iter().find(|(up_to, _)| roll <= usize::from(*up_to));
            return happen(table, id, band.into_iter().flat_map(|(_, effects)| effects), cause);
        }
        Odds(chance, effects) => {
            let chance = roll(table, id, chance, Label::Chance, cause)?;
            if checks::holds_by_chance(table, id, &cause.name, chance)? {
                return happen(table, id, effects, cause);
            }
        }
        Smash(item, harm) => maneuvers::smash(table, id, item, harm, cause)?,
        Repeat(times, effects) => branches::repeat(table, id, times, effects, cause)?,
        Attack { kind: Delivery::Touch, .. } => harming::attack(table, id, effect, cause)?,
        Other(_) | Attack { .. } | Maneuver { .. } | Hold(_) if cause.other.is_none() => {
            table.log(id, Fact::Unapplied { source: cause.name.clone(), effect: effect.clone() });
        }
        Other(effects) => return branches::other(table, id, effects, cause),
        Ally(effects) => return branches::ally(table, id, effects, cause),
        Maneuver { kind, total, pass, fail } => {
            return maneuvers::as_effect(table, id, (*kind, total.as_ref()), [pass, fail], cause);
        }
        Hold(grip) => super::holds::seize(table, id, *grip, cause)?,
        Attack { .. } => harming::attack(table, id, effect, cause)?,
        Foil | Deflect => {
            let wholly = *effect == Deflect;
            table.log(id, Fact::Foiled { source: cause.name.clone(), wholly });
            return Ok(if wholly { Verdict::Deflected } else { Verdict::Foiled });
        }
        Damage(harm) => {
            cause.dealt = harming::damage(table, id, harm, cause)?;
            // Without an entry, it is `Printed` that carries on.
            let has_entry = cause.power.as_ref().is_some_and(|it| it.is_scripted());
            if harm.amount.is_printed() && has_entry {
                powers::carry_on(table, id, cause)?;
            }
        }
        Weaken(ability, amount) | Drain(ability, amount) => {
            let what = format!(
                "{ability:?} {}",
                if matches!(effect, Drain(..)) { "drain" } else { "damage" }
            );
            cause.dealt = count(table, id, (&what, amount), Label::Damage, cause)?;
            health::weaken(table, id, *ability, cause.dealt, matches!(effect, Drain(..)))?;
        }
        Enervate(amount) => {
            let (levels, before) = (
                count(table, id, ("negative levels", amount), Label::Damage, cause)?,
                table[id].status.negative_levels,
            );
            health::drain_levels(table, id, levels)?;
            cause.dealt = table[id].status.negative_levels - before;
        }
        Raise(amount) | Revive(amount) => {
            let from = if matches!(effect, Revive(_)) { table.figures(id).hp() } else { 0 };
            let hp = amounts::dice(table, id, amount, cause)?;
            let hp = table.roll(cause.other, Label::Healing, &hp)?;
            health::raise(table, id, from.saturating_add(hp));
        }
        Bleed(amount) => {
            let dice = amounts::dice(table, id, amount, cause)?;
            bleeding::start(table, id, dice);
        }
        BleedMore(amount) => {
            let dice = amounts::dice(table, id, amount, cause)?;
            bleeding::deepen(table, id, &dice);
        }
        Die => health::kill(table, id),
        Banish => summons::banish(table, id),
        Infect(name) => {
            if let Some((name, course)) = AFFLICTIONS.get_key_value(cause.origin.resolve(name)) {
                // One without a DC of its own has that of the spell. A conjured creature's goes on
                // at the DC that has just been failed, which its summoner may have raised.
                let is_conjured = cause.is_spell() && cause.rules().dc.is_some();
                let failed = cause.check.zip(cause.margin).map(|(it, by)| it.roll.total() - by);
                let usual = if course.dc > 0 { course.dc } else { cause.origin.dc };
                let dc = failed.filter(|_| is_conjured).unwrap_or(usual);
                let onset = course.onset.clone().filter(|_| !cause.is_spell());
                afflictions::infect(table, id, name, Course { dc, onset, ..course.clone() })?;
            }
        }
        Wound(site, severity, kind) => {
            table.encounter.rules.criticals().wound(table, id, (site, *severity, *kind), cause)?
        }
        Drop => harming::drop_held(table, id, cause)?,
        Begin { form, lasts, points } => {
            imposing::begin(table, id, form.as_ref(), lasts.as_ref(), points.as_ref(), cause)?
        }
        Gain(name) => {
            let mut gained = imposing::made(table, id, name, cause)?;
            // One who has slipped in grease stays down when the grease goes.
            if Category::Condition.has(&gained.name) && cause.rules().lasts != Some(Span::Permanent)
            {
                gained.origin = None;
            }
            conditions::inflict(table, id, gained, None)
        }
        For(span, name) => imposing::timed(table, id, name, span, None, cause)?,
        Several(many, span, name) => imposing::timed(table, id, name, span, Some(many), cause)?,
        Under(span, effects) => imposing::under(table, id, span, effects, cause)?,
        Spend => match cause.origin.from.filter(|_| cause.rules().as_one) {
            Some(caster) => _ = powers::dismiss(table, caster, &cause.name),
            None => imposing::spend(table, id, &cause.name, &cause.origin),
        },
        Heal(amount) => {
            cause.dealt = roll(table, id, amount, Label::Healing, cause)?;
            if cause.tags.iter().any(|it| it == "transmutation") {
                cause.dealt = cause.dealt.min(hurt_by::left_to_shape(&table.figures(id)));
            }
            health::heal(table, id, cause.dealt, Healer::Care);
        }
        Cure(usual, closing) => healing::cure(table, id, usual, closing, cause)?,
        Temporary(amount, span) => healing::grant(table, id, amount, span.as_ref(), cause)?,
        Restore(loss, amount) => healing::restore(table, id, *loss, amount.as_ref(), cause)?,
        Staunch => {
            bleeding::stop(table, id);
            health::stabilize(table, id, true);
            health::settle(table, id);
        }
        Lift(names) => names
            .iter()
            .try_for_each(|name| healing::lift(table, id, cause.origin.resolve(name)))?,
        Prolong(span, names) => imposing::prolong(table, id, span, names, cause)?,
        Dispel(kind) => afflictions::purge(table, id, *kind, Some(cause))?,
        Break(most, tags) => {
            let most = roll(table, id, most, Label::Chance, cause)?;
            powers::dispel(table, id, most, tags, cause)?;
        }
        Defy(bonus, caster, name) => {
            powers::defy(table, id, ((*bonus).into(), caster, name), cause)?
        }
        Mend(mending) => match harm::mend(table, id, mending, cause) {
            Err(Stop::Refused(_)) if cause.lenient => {
                table.log(id, Fact::Unaffected { by: cause.name.clone() })
            }
            ruling => ruling?,
        },
        Cast(spell, level) => {
            let spell = Rc::new(Power::named(spell));
            // An item's magic is its own: whoever hands it over adds nothing.
            let (other, level) =
                if *level == 0 { (cause.other, cause.origin.level) } else { (None, *level) };
            let dc = if other.is_some() { cause.origin.dc } else { 0 }.max(spell.rules.least_dc());
            powers::apply(table, id, &Cause { other, ..cause.playing(spell, other, level, dc) })?;
        }
        Own(name) => {
            let owned = |by| Some((by, Power::owned(&table[by].sheet, name)?));
            if let Some((by, power)) = cause.other.and_then(owned) {
                powers::apply(table, id, &power.own_cause(&table.figures(by)))?;
            }
        }
        Recall(pool, levels) => powers::recall(table, id, (pool, *levels), cause)?,
        Mimic(share) => powers::mimic(table, id, *share, cause)?,
        Concentrate => powers::concentration::test(table, id, cause.dealt)?,
        StopConcentrating => powers::concentration::let_go(table, id, &cause.origin, cause.until),
        Tell(text) => {
            table.log(id, Fact::Reminder { source: cause.name.clone(), text: text.clone() })
        }
    }
    Ok(Verdict::Stands)
}
