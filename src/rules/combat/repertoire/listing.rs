//! Each kind of deed that a creature has, from its sheet and from what has happened to it.

use itertools::{Either, Itertools};
use strum::VariantArray;

use super::Deed;
use crate::model::{
    Attack, Circumstance, Creature, CreatureId, Duration, Encounter, Grip, Hold, Maintain,
    Maneuver, Slug, Span,
};
use crate::rules::combat::agenda::STAND_UP;
use crate::rules::combat::powers::{self, Power, items, spell_lists};
use crate::rules::combat::{agenda, holds};
use crate::rules::engine::catalog::{self, Category, Entry, Taken};
use crate::rules::figures::Figures;

/// The specials that need no stat block.
const COMMON_SPECIALS: [&str; 3] = ["demoralize", "aid-another", "rouse"];

/// Whether anybody can use this special, at no cost.
pub fn is_common(special: &str) -> bool {
    special == STAND_UP || COMMON_SPECIALS.contains(&special)
}

/// Each attack that it has a limb for, and then each routine that is more than one roll.
/// One who is disarmed can pick its weapon up, which comes first if it has nothing else.
pub fn attacks(user: &Figures) -> Vec<Deed> {
    let pick_up = user.is("disarmed").then_some(Deed::PickUp);
    let has_limb = |it: &Attack| {
        user.bar_to(it).is_none()
            && !user.has_dropped(it)
            && (0..it.count()).any(|nth| user.useless_limb(it, nth).is_none())
    };
    let usable = user.creature.sheet.attacks.iter().enumerate().filter(|(_, it)| has_limb(it));
    let usable = usable.filter(|(_, it)| !catalog::is_part_of_hold(it));
    let usable = usable.collect_vec();
    if usable.is_empty() {
        let mut deeds = vec![Deed::Attack(None)];
        deeds.splice(if user.dropped().next().is_some() { 0..0 } else { 1..1 }, pick_up);
        return deeds;
    }
    let routines = usable.chunk_by(|(_, a), (_, b)| (a.kind, a.routine) == (b.kind, b.routine));
    let rolls = |(_, it): &(usize, &Attack)| it.count() * it.bonuses.len().max(1);
    let full = routines.filter(|all| all.iter().map(rolls).sum::<usize>() > 1);
    // A claw that is secondary beside a weapon is not so by itself.
    let is_outdone = |one: &Attack| {
        let is_same = |it: &Attack| {
            it.is_natural() && catalog::is_called(it, &Slug::new(one.name.trim_end_matches('s')))
        };
        usable.iter().any(|(_, it)| {
            is_same(it) && it.routine != one.routine && it.bonuses.first() > one.bonuses.first()
        })
    };
    let single =
        usable.iter().filter(|it| !is_outdone(it.1)).map(|&(index, _)| Deed::Attack(Some(index)));
    single.chain(full.map(|all| Deed::FullAttack(all[0].0))).chain(pick_up).collect()
}

/// The holds that take a check to keep, on creatures that are still here.
fn kept<'a>(encounter: &'a Encounter, holder: &'a Creature) -> impl Iterator<Item = &'a Hold> {
    let holds = holder.status.holding.iter();
    holds.filter(|it| !it.grip.is_inside() && encounter.creature(it.other).is_some())
}

fn is_caught(user: &Figures) -> bool {
    !user.creature.status.held_by.is_empty() || !holds::snares(user).is_empty()
}

pub fn holds(encounter: &Encounter, user: &Figures) -> Vec<Deed> {
    let (status, mut deeds) = (&user.creature.status, Vec::new());
    for hold in kept(encounter, user.creature) {
        let is_open = |aim: &&Maintain| match aim {
            Maintain::Damage | Maintain::Move => true,
            Maintain::Pin => hold.grip != Grip::Pinned,
            Maintain::Swallow => {
                holds::swallows(user, &Figures::of(&encounter[hold.other], user.rules))
            }
        };
        deeds.extend(
            Maintain::VARIANTS.iter().filter(is_open).map(|&aim| Deed::Maintain(aim, hold.other)),
        );
    }
    deeds.extend((!status.holding.is_empty()).then_some(Deed::Release));
    deeds.extend(user.is("prone").then(|| Deed::Special(STAND_UP.into())));
    deeds.extend(is_caught(user).then_some(Deed::Escape));
    deeds.extend(status.held_by.iter().any(|it| !it.grip.is_inside()).then_some(Deed::Reverse));
    deeds
}

/// The specials that are actions, and those that happen by themselves but can be used by hand too.
pub fn specials(user: &Creature) -> (Vec<Deed>, Vec<Deed>) {
    let sheet = &*user.sheet;
    let riders = sheet.attacks.iter().flat_map(|it| powers::riders(sheet, it));
    let riders = riders.filter_map(|it| Some(it.1?.name)).collect_vec();
    let is_usable = |it: &Power| {
        let needs_hold =
            it.rules.only == Some(Circumstance::Held) && user.status.holding.is_empty();
        // A grab or a pounce is part of an attack, and constriction and swallowing are parts of a hold.
        let is_part = it.rules.optional
            || it.figures.entry() == "swallow-whole"
            || it.figures.entry() == "pounce"
            || (it.as_spell.is_none() && it.rules.used.is_empty() && !it.rules.effects.is_empty());
        !needs_hold && !is_part && taken(&it.name).is_none()
    };
    sheet.specials.iter().map(Power::of_special).filter(is_usable).partition_map(|it| {
        let is_limited = it.figures.daily.is_some() || it.figures.recharge.is_some();
        let is_carried =
            it.figures.when.is_some() || !it.figures.rides.is_empty() || riders.contains(&it.name);
        let is_action = !is_carried && (it.is_played() || is_limited);
        if is_action {
            Either::Left(Deed::Special(it.name))
        } else {
            Either::Right(Deed::Special(it.name))
        }
    })
}

pub fn ongoing(user: &Figures) -> Vec<Deed> {
    let usable = user.creature.status.ongoing.iter().filter(|it| powers::ongoing_action(it));
    usable.map(|it| &it.name).unique().cloned().map(Deed::Ongoing).collect()
}

fn taken(name: &str) -> Option<Taken> {
    Category::Modifier.get(name)?.1.taken
}

/// Its class features, the feats that are actions, and the gear that it can use.
pub fn features(user: &Creature) -> Vec<Deed> {
    let names = user.sheet.features.iter().chain(user.sheet.specials.iter().map(|it| &it.name));
    // A stance that anybody can take is listed with what anybody can do.
    let is_own =
        |(_, it): Entry| it.taken.is_some_and(|how| how != Taken::Stance || it.by.is_some());
    let features = names.filter(|it| Category::Modifier.get(it).is_some_and(is_own)).unique();
    let display = user.sheet.has("dazzling-display").then_some(Deed::DazzlingDisplay);
    let gear = user.sheet.gear.iter().filter_map(|it| catalog::gear(it));

    let abilities = user.sheet.features.iter().filter(|it| user.sheet.special(it).is_none());
    let abilities = abilities
        .filter_map(|it| Category::Ability.get(it))
        .filter(|(_, it)| it.harmless || it.daily.is_some() || it.by.is_some());
    let items = gear.chain(abilities).filter(|it| !it.1.used.is_empty()).map(|it| it.0);
    features
        .cloned()
        .map(Deed::Modifier)
        .chain(items.cloned().map(Deed::Item))
        .chain(display)
        .collect()
}

/// The remedies that it has doses of, and those that are only for one in its case, as a glider's
/// landing is.
pub fn remedies(user: &Figures) -> Vec<Deed> {
    let has_doses = |name| user.creature.status.supplies.get(name).is_some_and(|&it| it > 0);
    let is_own =
        |(name, it): &Entry| has_doses(*name) || (it.by.is_some() && user.can_use(it, None));
    let own = Category::Remedy.entries().filter(is_own).filter(|it| items::named(it.0).is_none());
    own.map(|it| Deed::Item(it.0.clone())).collect()
}

/// What a creature whose sheet tells little may use without having it there: a remedy, a flask, or the
/// power of a class. Other gear, and what a monster's body does, have to be on the sheet.
pub fn unwritten(user: &Figures) -> Vec<Entry> {
    let is_learnt = |(_, it): &Entry| it.harmless || it.taken.is_some();
    let common = Category::Item.entries().filter(|it| it.1.common);
    let all = Category::Ability
        .entries()
        .filter(is_learnt)
        .chain(Category::Remedy.entries())
        .chain(common);
    all.filter(|(_, it)| !it.used.is_empty() && !it.passive && user.can_use(it, None)).collect()
}

/// Those of its block that are not always in effect, and those that it has cast without one.
pub fn spells(user: &Creature) -> Vec<Deed> {
    let is_cast =
        |name: &&Slug| spell_lists::ways(&user.sheet, name).iter().any(|it| !it.spell.constant);
    let names = spell_lists::names(&user.sheet).filter(is_cast).chain(&user.status.habits);
    names.unique().cloned().map(Deed::Spell).collect()
}

/// The spells and potions for before a fight that it has left, and is not under yet.
pub fn preparations(user: &Creature) -> Vec<Deed> {
    let (sheet, status) = (&user.sheet, &user.status);
    let source = |name: &Slug| {
        let ways = spell_lists::ways(sheet, name);
        if ways.iter().any(|it| !it.spell.constant && it.limit.is_ready(status)) {
            return Some(Deed::Spell(name.clone()));
        }
        let item = sheet.carried.iter().find(|it| it.spell == *name && it.count > 0)?;
        Some(Deed::Carried(item.name()))
    };
    let wanted = sheet.before_combat.iter();
    wanted
        .filter(|name| status.ongoing.iter().all(|it| it.name != **name))
        .filter_map(source)
        .collect()
}

pub fn before_combat(user: &Creature) -> Vec<Deed> {
    Vec::from_iter((!preparations(user).is_empty()).then_some(Deed::BeforeCombat))
}

pub fn carried(user: &Creature) -> Vec<Deed> {
    user.sheet.carried.iter().map(|it| it.name()).unique().map(Deed::Carried).collect()
}

/// Its spells that somebody is still under.
pub fn dismissals(encounter: &Encounter, caster: CreatureId) -> Vec<Deed> {
    let origins =
        encounter.creatures.iter().flat_map(|it| &it.status.ongoing).map(|it| it.origin());
    let sources = origins.filter(|it| it.from == Some(caster)).map(|it| &it.source).unique();
    sources.filter(|it| Category::Spell.has(it)).cloned().map(Deed::Dismiss).collect()
}

/// What anybody can do.
pub fn common() -> Vec<Deed> {
    use Maneuver::*;
    // The commonest come first, where they win a shared first letter.
    let maneuvers = [Trip, Grapple, Disarm].iter().chain(Maneuver::VARIANTS).unique();
    let stances = Category::Modifier.entries().filter(|it| it.1.taken == Some(Taken::Stance));
    let stances = stances.filter(|it| it.1.by.is_none()).map(|it| Deed::Modifier(it.0.clone()));
    maneuvers
        .map(|&it| Deed::Maneuver(it))
        .chain(stances)
        .chain([Deed::CoupDeGrace, Deed::Summon, Deed::Feint])
        .chain(COMMON_SPECIALS.map(|it| Deed::Special(it.into())))
        .collect()
}

/// What is due on this creature's own turn, whether or not it has a use left.
pub fn due(encounter: &Encounter, user: &Creature) -> Vec<Deed> {
    let (figures, status) = (Figures::of(user, &encounter.rules), &user.status);
    let is_done = |name: &str| agenda::is_done_this_round(encounter, user, name);
    let powers = user.sheet.specials.iter().map(Power::of_special);
    let powers =
        powers.filter(|it| it.figures.when.is_none() && it.is_played() && !is_done(&it.name));
    let (auras, others): (Vec<_>, Vec<_>) = powers.partition(|it| it.figures.aura);
    // One that a save keeps off for a day is faced once in a fight, and any other in each round.
    let is_faced = |it: &Power| it.figures.wards && status.turn.done.contains_key(&it.name);
    let is_there = !status.dead && !figures.is_absent();
    let auras = auras.into_iter().filter(|it| !is_faced(it) && !it.figures.is_gaze() && is_there);
    let auras = auras.map(|it| Deed::Special(it.name));
    // A cloud or a wall does its work whatever has become of its caster. What has to be steered says so.
    let spells = status
        .ongoing
        .iter()
        .filter(|it| it.origin().lingers && it.origin().began != encounter.clock);
    let spells = spells
        .filter_map(|it| Category::Spell.get(&it.name))
        .filter(|it| it.1.recurs && !is_done(it.0) && figures.can_use(it.1, None));
    let auras = auras.chain(spells.map(|it| it.0).unique().cloned().map(Deed::Ongoing));
    if !figures.can_act() {
        return auras.collect();
    }
    let rest = status.turn.unfinished.as_ref().map(|_| Deed::RestOfAttack);
    let holds = kept(encounter, user).filter(|it| it.kept != Some(encounter.clock));
    // A player is done with a foe who is down. A monster may go on to squeeze or to swallow.
    let holds = holds.filter(|it| !user.in_party() || encounter[it.other].status.hp >= 0);
    let holds = holds.map(|it| Deed::Maintain(Maintain::Damage, it.other));
    let escape = (is_caught(&figures) && !is_done(agenda::ESCAPE)).then_some(Deed::Escape);
    let troubles = ongoing(&figures).into_iter().filter(|deed| {
        matches!(deed, Deed::Ongoing(name) if Category::Aftermath.get(name).is_some_and(|it| !it.1.optional) && !is_done(name))
    });
    // What comes back within a fight is worth using at once. What takes an hour is not.
    let is_brief = |it: &Power| matches!(it.figures.recharge, Some(Span::Of(_, Duration::ROUND)));
    let recharged = others.into_iter().filter(is_brief).map(|it| Deed::Special(it.name));
    let recharged = recharged.filter(|it| specials(user).0.contains(it));
    let is_opening = encounter.fight.is_some_and(|it| it.round <= 1);
    rest.into_iter()
        .chain(is_opening.then(|| before_combat(user)).into_iter().flatten())
        .chain(status.turn.charge.clone().map(Deed::Spell))
        .chain(holds)
        .chain(escape)
        .chain(troubles)
        .chain(auras)
        .chain(recharged)
        .collect()
}
