//! Makes instant effects happen. Lasting ones are read by [`figures`](super::figures).

mod contests;
mod missiles;
mod outcomes;
mod triggers;

pub use outcomes::time;
pub use triggers::{activate, fire};

use super::figures::Figures;
use super::pathfinder::checks;
use super::torn_asunder::Base;
use super::{Ruling, Table, turns};
use crate::model::{Attack, Circumstance, CreatureId, Effect, Fact, Label, Slug};

/// What an effect is happening because of.
#[derive(Clone, Default)]
pub struct Cause<'a> {
    /// As the log names it.
    pub name: String,
    /// The wounded part.
    pub part: Option<Slug>,
    pub affliction: Option<Slug>,
    pub base: Base,
    /// The other creature in it: the target, the attacker or the caster.
    pub foe: Option<CreatureId>,
    /// The GM's choice for an effect that falls on an ally.
    pub ally: Option<CreatureId>,
    pub attack: Option<&'a Attack>,
    /// The damage that the attack got through.
    pub dealt: i32,
    pub caster_level: i32,
    pub spell_dc: i32,
    /// Dying is what set it off, so death does not stop it.
    pub posthumous: bool,
}

impl Cause<'_> {
    pub fn named(name: impl ToString) -> Self {
        Self { name: name.to_string(), ..Self::default() }
    }
}

/// What effects make of an attack that is about to land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Stands,
    /// It is no more than a normal hit.
    Foiled,
    Deflected,
}

pub fn happen<'e>(
    table: &mut Table,
    id: CreatureId,
    effects: impl IntoIterator<Item = &'e Effect>,
    cause: &Cause,
) -> Ruling<Verdict> {
    let mut verdict = Verdict::Stands;
    for effect in effects {
        if table[id].status.dead && !cause.posthumous {
            break;
        }
        verdict =
            verdict.max(table.follow(&cause.name, |table| happen_once(table, id, effect, cause))?);
    }
    Ok(verdict)
}

/// Follows an effect that chooses between others, or else applies it.
fn happen_once(
    table: &mut Table,
    id: CreatureId,
    effect: &Effect,
    cause: &Cause,
) -> Ruling<Verdict> {
    let next: &[Effect] = match (effect, cause.foe) {
        (Effect::If(circumstance, effects), _) if holds(table, id, *circumstance, cause) => effects,
        // Without a Con score there is no body to go into shock or to struggle on.
        (Effect::Check { roll: Label::Shock | Label::Act, .. }, _)
            if !table.figures(id).has_con() =>
        {
            &[]
        }
        (Effect::Check { roll, test, dc, fail }, _)
            if !checks::check(table, id, *roll, *test, *dc)? =>
        {
            fail
        }
        (Effect::Contest { test, dc, pass, fail }, _) => {
            if contests::resists(table, id, *test, *dc, cause)? { pass } else { fail }
        }
        (Effect::Graded(test, grades), _) => {
            let reached = contests::grade(table, id, *test, grades)?;
            return happen(table, id, reached, cause);
        }
        (Effect::Maneuver(effects), _) => match contests::maneuver(table, id, cause)? {
            Some(true) => effects,
            Some(false) => &[],
            None => leave_to_gm(table, id, effect, cause),
        },
        (Effect::Chance(bands), _) => {
            let roll = table.face(id, Label::Chance, 100)?;
            let band = bands.iter().find(|(up_to, _)| roll <= usize::from(*up_to));
            band.map_or(&[], |(_, effects)| effects)
        }
        (Effect::Foe(effects), Some(foe)) => {
            let turned = Cause { foe: Some(id), posthumous: false, ..cause.clone() };
            return happen(table, foe, effects, &turned);
        }
        (Effect::Volley(shots, missile), Some(foe)) => {
            missiles::volley(table, id, foe, shots, missile)?;
            &[]
        }
        (Effect::Ray(missile, levels), Some(foe)) => {
            missiles::ray(table, id, foe, missile, *levels, cause)?;
            &[]
        }
        (Effect::Foe(_) | Effect::Volley(..) | Effect::Ray(..), None) => {
            leave_to_gm(table, id, effect, cause)
        }
        (Effect::Ally(effects), _) => match ally(table, id, cause)? {
            Some(ally) => return happen(table, ally, effects, cause),
            None => &[],
        },
        (Effect::Foil | Effect::Deflect, _) => {
            let wholly = *effect == Effect::Deflect;
            table.log(id, Fact::Foiled { source: cause.name.clone(), wholly });
            return Ok(if wholly { Verdict::Deflected } else { Verdict::Foiled });
        }
        _ => return outcomes::apply(table, id, effect, cause).map(|()| Verdict::Stands),
    };
    happen(table, id, next, cause)
}

fn holds(table: &Table, id: CreatureId, circumstance: Circumstance, cause: &Cause) -> bool {
    let foe = cause.foe.map(|foe| &table[foe]);
    // The attack may be the foe's, so it is looked at and not wielded.
    let figures = Figures::facing(&table[id], &table.encounter.rules, None, foe);
    figures.holds_with(circumstance, cause.attack)
}

/// The effect needs a creature or a figure that the program does not have.
fn leave_to_gm(
    table: &mut Table,
    id: CreatureId,
    effect: &Effect,
    cause: &Cause,
) -> &'static [Effect] {
    table.log(id, Fact::Unapplied { source: cause.name.clone(), effect: effect.clone() });
    &[]
}

fn ally(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<Option<CreatureId>> {
    if cause.ally.is_some() {
        return Ok(cause.ally);
    }
    let side = table[id].status.side;
    let others =
        table.encounter.creatures.iter().filter(|it| it.id != id && Some(it.id) != cause.foe);
    let allies = others.filter(|it| it.status.side == side && turns::takes_turns(it));
    let (ids, mut names): (Vec<_>, Vec<_>) = allies.map(|it| (it.id, it.name().to_owned())).unzip();
    names.push("nobody is in reach".into());
    Ok(ids.get(table.choose("The ally who is struck", names)?).copied())
}
