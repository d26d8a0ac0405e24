//! Combat maneuvers: CMB against CMD. What each kind does is in `assets/pathfinder/maneuvers.ron`.

mod bid;
mod disarm;
mod sunder;

use std::borrow::Cow;
use std::rc::Rc;

use itertools::Itertools;

use super::attack::situation::{Sides, Situation};
use super::attack::{self, tactics};
use super::effects::{self, Cause, Verdict};
use super::holds;
use super::powers::{self, Power};
use crate::dice::Dice;
use crate::model::{
    Amount, Attack, AttackKind, Circumstance, CreatureId, Encounter, Fact, Flag, Grip, Hold,
    Instant, Label, Maneuver, Origin, Remark, Slug, Trigger,
};
use crate::rules::engine::catalog::{self, Category, Definition};
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::{Figures, Occasion};

pub use bid::{Bid, Contested, cmb, cmd};
pub use sunder::{Smash, smash};

/// One that fails by this much turns on its maker, if it is of a kind that can.
const BACKFIRE: i32 = 10;

/// What a disarm with bare hands costs.
const UNARMED: i32 = -4;

/// A maneuver that is an action of its own.
pub struct Maneuvering<'a> {
    pub by: CreatureId,
    pub target: CreatureId,
    pub kind: Maneuver,
    /// A player's own, which is final.
    pub total: Option<i32>,
    /// An index into the maker's attacks. Without it, the first in melee.
    pub with: Option<usize>,
    /// The form of a dirty trick, or the item that is sundered.
    pub choice: Option<Slug>,
    pub smash: Smash,
    pub situation: &'a Situation,
}

fn entry(kind: Maneuver) -> &'static Definition {
    Category::Maneuver.get(kind.into()).map_or(Definition::unknown(), |it| it.1)
}

/// Why this maneuver cannot be tried, if it cannot.
pub fn bar(
    encounter: &Encounter,
    by: CreatureId,
    target: CreatureId,
    kind: Maneuver,
) -> Option<String> {
    let (maker, name, spoken) =
        (&encounter[by], encounter[target].name(), Slug::new(kind.into()).spoken());
    let figures = Figures::facing(&encounter[target], &encounter.rules, None, Some(maker));
    let links = |hold: &Hold| kind == Maneuver::Grapple && hold.other == target;
    // One to whom a creature is attached may still take hold of it.
    let mut holds = maker
        .status
        .held_by
        .iter()
        .filter(|it| it.grip != Grip::Attached)
        .chain(&maker.status.holding);
    match entry(kind).only.as_ref().filter(|it| !figures.holds(it, &Occasion::of(Origin::NONE))) {
        _ if encounter[target].status.dead => Some(format!("{name} is dead")),
        _ if !Figures::of(maker, &encounter.rules).can_use(entry(kind), None) => {
            Some(format!("{} has no body that could {spoken}", maker.name()))
        }
        _ if figures.is_immune(kind.into()) => Some(format!("{name} is immune to a {spoken}")),
        _ if holds.any(links) => Some(format!("{} and {name} are grappling already", maker.name())),
        Some(Circumstance::Smaller(_)) => Some(format!("{name} is too large for that")),
        Some(_) => Some(format!("{name} has nothing for a {spoken} to work on")),
        None => None,
    }
}

/// Whether trying it gives the target an attack of opportunity that it could take.
pub fn provokes(encounter: &Encounter, by: CreatureId, target: CreatureId, kind: Maneuver) -> bool {
    let (sheet, foe) = (&encounter[by].sheet, Figures::of(&encounter[target], &encounter.rules));
    let is_trained = bid::has_feat(sheet, "improved", Some(kind))
        || bid::grabs(sheet, Some(kind))
        || Figures::against(&encounter[by], &encounter.rules, None, &[Slug::new(kind.into())])
            .has(Flag::Practised);
    !is_trained
        && foe.can_act()
        && super::readiness::bar_to_opportunity(&foe).is_none()
        && !foe.is_swarm()
}

/// The check of a maneuver that is made by itself, with no flags.
pub fn bid(encounter: &Encounter, by: CreatureId, target: CreatureId, kind: Maneuver) -> Bid {
    let maker = Figures::of(&encounter[by], &encounter.rules);
    let attacks = &maker.creature.sheet.attacks;
    let is_bare = maker.is("disarmed") && !attacks.iter().any(Attack::is_natural)
        || !attacks.is_empty() && attacks.iter().all(|it| catalog::is_called(it, "unarmed"));
    let bonus = if kind == Maneuver::Disarm && is_bare { UNARMED } else { 0 };
    Bid { bonus, ..Bid::new(by, target, Some(kind)) }
}

pub fn attempt(table: &mut Table, maneuvering: &Maneuvering) -> Ruling {
    let &Maneuvering { by, target, kind, total, situation, .. } = maneuvering;
    if let Some(reason) = bar(&table.encounter, by, target, kind) {
        return refuse(reason);
    }
    let sheet = table[by].sheet.clone();
    let own =
        maneuvering.with.map_or_else(|| attack::in_melee(&sheet, None), |it| sheet.attacks.get(it));
    let weapon = own.map_or_else(Cow::default, Cow::Borrowed);
    tactics::declare(table, by, &[&weapon], situation, false)?;
    let weapon = tactics::taken(&table.figures(by), weapon, situation.tactics.iter().copied());
    if total.is_none() && provokes(&table.encounter, by, target, kind) {
        table.remark(by, Remark::Provokes);
    }
    let sides = Sides { attacker: Some(by), target, kind: AttackKind::Melee };
    let mut bid = Bid {
        total,
        tactics: tactics::for_maneuvers(&weapon),
        ..bid(&table.encounter, by, target, kind)
    };
    bid.bonus += situation.attack_bonus(table, sides);
    let Contested { passed, margin } = bid.roll(table)?;

    let mut cause =
        Cause { margin: Some(margin), attack: own.and(Some(&*weapon)), ..Cause::default() };
    cause.origin.choice.clone_from(&maneuvering.choice);
    if passed && !situation.slips(table, sides, None)? {
        match kind {
            Maneuver::Sunder => sunder::strike(table, by, target, &weapon, maneuvering)?,
            _ => succeed(table, by, target, kind, &cause)?,
        }
    }
    let backfires = entry(kind).tags.iter().contains(&Slug::new("backfires"));
    if backfires && margin <= -BACKFIRE && !table.figures(by).is_immune(kind.into()) {
        let own = Cause { other: Some(target), ..Cause::named(kind.into()) };
        effects::happen(table, by, &entry(kind).used, &own)?;
    }
    situation.pay(table, by);
    let cause = Cause { other: Some(target), ..Cause::default() };
    effects::fire(table, by, Trigger::HasSwung, &cause)?;
    effects::fire(table, by, Trigger::HasAttacked, &cause).map(drop)
}

fn succeed(
    table: &mut Table,
    by: CreatureId,
    target: CreatureId,
    kind: Maneuver,
    cause: &Cause,
) -> Ruling {
    let Some(entry) = Category::Maneuver.get(kind.into()) else { return Ok(()) };
    let mut cause =
        Cause { other: Some(by), ..cause.playing(Rc::new(Power::of(entry)), Some(by), 0, 0) };
    powers::choose_form(table, &mut cause)?;
    if kind == Maneuver::Disarm {
        return disarm::succeed(table, target, &entry.1.used, cause);
    }
    effects::happen(table, target, &entry.1.used, &cause)?;
    match kind {
        Maneuver::Grapple => holds::after_grab(table, by, target, cause.attack),
        _ => Ok(()),
    }
}

/// Plays an [`Instant::Maneuver`]. One that cannot be tried is passed over, and none backfires.
pub fn as_effect(
    table: &mut Table,
    id: CreatureId,
    (kind, total): (Option<Maneuver>, Option<&Amount>),
    [pass, fail]: [&[Instant]; 2],
    cause: &Cause,
) -> Ruling<Verdict> {
    let by = cause.other.unwrap_or(id);
    let is_held = table[by].status.holding.iter().any(|it| it.other == id);
    if let Some(kind) =
        kind.filter(|&it| cause.is_spell() && table.figures(id).is_immune(it.into()))
    {
        table.log(id, Fact::Immune { to: Slug::new(kind.into()) });
    }
    let is_barred = |kind: Maneuver| match total {
        // A check with effects of its own, as a death roll is, may be made on one who is held already.
        None if kind == Maneuver::Grapple && is_held && !pass.is_empty() => false,
        // The spell makes it, so the caster's size and holds do not matter.
        Some(_) => table.figures(id).is_immune(kind.into()),
        None => bar(&table.encounter, by, id, kind).is_some() || !table.figures(by).can_act(),
    };
    if kind.is_some_and(is_barred) {
        return Ok(Verdict::Stands);
    }
    let with =
        total.map(|it| effects::dice(table, id, it, cause)).transpose()?.map(|it| it.bonus());
    let tactics = cause.attack.map(tactics::for_maneuvers).unwrap_or_default();
    let mut face = cause.recall(&Dice::d(20));
    if cause.area && face.is_none() {
        face = Some(table.face(by, Label::Maneuver, 20)? as i32);
        face.inspect(|&it| cause.share(&Dice::d(20), it));
    }
    let Contested { passed, margin } = Bid {
        with,
        tactics,
        face,
        bonus: cause.situated,
        source: cause.name.clone(),
        ..Bid::new(by, id, kind)
    }
    .roll(table)?;
    let cause = Cause { margin: Some(margin), ..cause.clone() };
    match kind {
        Some(kind) if passed && pass.is_empty() => {
            succeed(table, by, id, kind, &cause).map(|()| Verdict::Stands)
        }
        _ => effects::happen(table, id, if passed { pass } else { fail }, &cause),
    }
}
