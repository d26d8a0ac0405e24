//! Makes instant effects happen. Lasting ones are read by [`figures`](crate::rules::figures).

mod amounts;
mod branches;
mod cause;
mod harming;
mod healing;
mod triggers;

pub use amounts::{roll, time};
pub use cause::Cause;
pub use healing::cure_hit_points;
pub use triggers::{activate, fire};

use super::{afflictions, bleeding, conditions, harm, health};
use crate::model::{CreatureId, Fact, Healer, Instant, Label};
use crate::rules::engine::catalog::{AFFLICTIONS, Category};
use crate::rules::engine::{Ruling, Table};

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
        if table[id].status.dead && !cause.posthumous {
            break;
        }
        let name = cause.name.clone();
        verdict =
            verdict.max(table.follow(&name, |table| happen_once(table, id, effect, &mut cause))?);
    }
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
        If(circumstance, effects) if branches::holds(table, id, circumstance, cause) => {
            return happen(table, id, effects, cause);
        }
        If(..) => {}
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
            let roll = table.face(id, Label::Chance, 100)?;
            let band = bands.iter().find(|(up_to, _)| roll <= usize::from(*up_to));
            return happen(table, id, band.into_iter().flat_map(|(_, effects)| effects), cause);
        }
        Repeat(times, effects) => {
            let times = roll(table, id, times, Label::Chance, cause)?
                .min(crate::model::Attack::MOST_REPEATS.into());
            (0..times)
                .try_for_each(|_| happen(table, id, effects, &cause.with_fresh_dice()).map(drop))?;
        }
        Other(_) | Attack { .. } | Maneuver(_) if cause.other.is_none() => {
            table.log(id, Fact::Unapplied { source: cause.name.clone(), effect: effect.clone() });
        }
        Other(effects) => {
            return happen(table, cause.other.unwrap_or(id), effects, &cause.turned(id));
        }
        Ally(effects) => return branches::ally(table, id, effects, cause),
        Maneuver(effects) => return branches::maneuver(table, id, effect, effects, cause),
        Attack { .. } => harming::attack(table, id, effect, cause)?,
        Foil | Deflect => {
            let wholly = *effect == Deflect;
            table.log(id, Fact::Foiled { source: cause.name.clone(), wholly });
            return Ok(if wholly { Verdict::Deflected } else { Verdict::Foiled });
        }
        Damage(harm) => cause.dealt = harming::damage(table, id, harm, cause)?,
        Weaken(ability, amount) => {
            let amount = roll(table, id, amount, Label::Damage, cause)?;
            health::weaken(table, id, *ability, amount, false)?;
        }
        Bleed(amount) => {
            let dice = amounts::dice(table, id, amount, cause)?;
            bleeding::start(table, id, dice);
        }
        BleedMore(amount) => {
            let points = roll(table, id, amount, Label::Bleed, cause)?;
            bleeding::deepen(table, id, points);
        }
        Die => health::kill(table, id),
        Infect(name) => AFFLICTIONS
            .get(name)
            .map_or(Ok(()), |it| afflictions::infect(table, id, name, it.clone()))?,
        Wound(site, severity, kind) => {
            table.encounter.rules.criticals().wound(table, id, (site, *severity, *kind), cause)?
        }
        Drop => harming::drop_held(table, id, cause)?,
        Gain(name) => conditions::inflict(table, id, cause.ongoing(name), None),
        For(span, name) => {
            let time = time(table, id, span, Label::Duration, cause)?;
            conditions::inflict(table, id, cause.ongoing(name), time);
        }
        Several(count, span, name) => {
            let count = roll(table, id, count, Label::Chance, cause)?.unsigned_abs() as usize;
            let time = time(table, id, span, Label::Duration, cause)?;
            conditions::impose_several(table, id, name, count, time);
        }
        Spend => triggers::spend(table, id, &cause.name),
        Heal(amount) => {
            cause.dealt = roll(table, id, amount, Label::Healing, cause)?;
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
        Lift(names) => names.iter().try_for_each(|name| healing::lift(table, id, name))?,
        Dispel(kind) => afflictions::purge(table, id, *kind, Some(cause))?,
        Mend(mending) => harm::mend(table, id, mending, cause)?,
        // An item's magic is its own: whoever hands it over adds nothing.
        Cast(spell, level) => {
            let effects = Category::Spell.get(spell).into_iter().flat_map(|(_, it)| &it.used);
            return happen(
                table,
                id,
                effects,
                &Cause { level: *level, other: None, ..cause.clone() },
            );
        }
        Tell(text) => {
            table.log(id, Fact::Reminder { source: cause.name.clone(), text: text.clone() })
        }
    }
    Ok(Verdict::Stands)
}
