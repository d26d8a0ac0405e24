//! What a creature has for rest to heal.

use crate::model::{Ability, Affliction, Flag, Instant, Lasting, Ruleset, Status};
use crate::rules::combat::upkeep;
use crate::rules::figures::Figures;

/// How many times the usual rate the creature heals at when it rests.
pub fn vigor(figures: &Figures) -> u64 {
    if figures.has(Flag::RapidHealing) { 2 } else { 1 }
}

/// How much of the damage to this ability is an affliction's, and does not heal while that lasts.
fn festering(status: &Status, ability: Ability) -> i32 {
    let weakens = |it: &Instant| matches!(it, Instant::Weaken(weakened, _) if *weakened == ability);
    let each = status.afflictions.iter().filter_map(|it| match &it.dealt {
        Some(dealt) => dealt.get(&ability),
        None => {
            status.ability_damage.get(&ability).filter(|_| it.course.effects.iter().any(weakens))
        }
    });
    each.fold(0, |sum, it| sum.saturating_add(*it))
}

/// How much of the damage to this ability rest can heal for now.
pub fn healable(figures: &Figures, ability: Ability) -> i32 {
    let unhealed = figures.pick(|it| match *it {
        Lasting::Unhealed(hurt, points) if hurt == ability => Some(points),
        _ => None,
    });
    let status = &figures.creature.status;
    let kept = festering(status, ability).saturating_add(unhealed.sum());
    status.ability_damage.get(&ability).unwrap_or(&0).saturating_sub(kept).max(0)
}

/// Whether hit points would do it any good, on its total or on an injury.
pub fn lacks_hit_points(figures: &Figures) -> bool {
    figures.creature.status.hp < figures.whole_hp() || figures.creature.wants_healing()
}

/// Whether it has something that its body's own healing gives back.
pub(super) fn is_weak(figures: &Figures) -> bool {
    let status = &figures.creature.status;
    figures.heals_by_rest()
        && (lacks_hit_points(figures)
            || status.ability_damage.iter().any(|(&it, &damage)| damage > festering(status, it))
            || Ruleset::HARMS.iter().any(|it| it.lingers(figures)))
}

pub(super) fn is_tired(figures: &Figures) -> bool {
    figures.creature.status.ongoing.iter().any(|it| matches!(&*it.name, "fatigued" | "exhausted"))
}

/// Whether rest has anything more to give it.
pub fn wants_rest(figures: &Figures) -> bool {
    let (creature, status) = (figures.creature, &figures.creature.status);
    let passing = |it: &Affliction| it.course.cure.or(it.course.times).is_some();
    !status.dead
        && (is_weak(figures)
            || is_tired(figures)
            || status.nonlethal > 0
            || status.afflictions.iter().any(passing)
            || creature.bars_rest()
            || creature.closings(None).next().is_some()
            || (figures.is_hurt() && upkeep::mending(figures).is_some()))
}
