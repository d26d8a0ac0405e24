//! Damage to Vitality and to Wound Points, and what each does to a creature.

use super::{Vitality, log, sparring};
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Ability, Attack, AttackKind, CreatureId, Duration, Figure, Health, Label, RecentHarm, Save,
    Shift, Slug, Sparring, Spent, State, Switch, Test, VitalityFact,
};
use crate::rules::combat::attack::{Attempt, Impact};
use crate::rules::combat::damage::{self, Blow, Depth};
use crate::rules::combat::system::{CriticalRules, HealthRules};
use crate::rules::combat::{bleeding, changeover, checks, health};
use crate::rules::engine::catalog;
use crate::rules::figures::{Figures, HealthFigures};
use crate::rules::{Ruling, Table};

/// Of the save that stops a bleed, and of the saves to stay up and alive.
const FORTITUDE_DC: i32 = 15;
/// Of the save against a coup de grace, before its damage is added.
const SHOCK_DC: i32 = 10;
/// A healer has this long after a blow to treat it without waiting for the patient to rest.
pub const FRESH: Duration = Duration::MINUTE.times(5);

/// The most Wound Points that it can live with. Force of will holds the unliving together.
pub fn limit(figures: &Figures) -> i32 {
    let ability = if figures.has_con() { Ability::Con } else { Ability::Cha };
    let damage = figures.creature.status.ability_damage.get(&ability).unwrap_or(&0);
    figures.score(ability).map_or(Figure::Score(ability).usual(), |it| it.value()) - damage
}

fn is_past_limit(figures: &Figures) -> bool {
    figures.creature.status.vitality.wound_points > limit(figures)
}

impl HealthFigures for Vitality {
    fn goes_below_zero(&self) -> bool {
        false
    }

    fn is_slain(&self, figures: &Figures) -> bool {
        figures.rules.last_gasp_saves == Switch::Off && is_past_limit(figures)
    }

    fn state(&self, figures: &Figures, knocked_out: bool) -> State {
        if knocked_out || has_fallen(figures) { State::Unconscious } else { State::Ok }
    }

    fn is_staggered(&self, figures: &Figures) -> bool {
        figures.rules.sparring == Sparring::Full && figures.hp() == 0
    }

    fn is_dying(&self, figures: &Figures) -> bool {
        is_failing(figures)
    }
}

impl HealthRules for Vitality {
    fn take(&self, table: &mut Table, id: CreatureId, blow: Blow, left: i32) -> Ruling {
        take(table, id, blow, left)
    }

    fn attacks(&self, table: &mut Table, id: CreatureId, attack: &Attack) {
        if attack.kind == AttackKind::Melee && table[id].status.vitality.wound_points > 0 {
            table.status(id).turn.exerted = table.encounter.fight.is_some();
        }
    }

    fn shape(&self, table: &Table, attempt: &Attempt, impact: &mut Impact) {
        sparring::shape(table, attempt, impact);
    }

    fn finish_off(&self, table: &mut Table, id: CreatureId, dealt: i32) -> Ruling {
        shock(table, id, dealt)
    }

    /// Hit points below 0 become Wound Points, but not so many as would kill it. They start no bleed.
    fn admit(&self, table: &mut Table, id: CreatureId) {
        let (figures, harm) = (table.figures(id), table[id].status.vitality);
        let (room, is_up) = (limit(&figures) - harm.wound_points, figures.hp() > 0);
        changeover::keep_alive(table, id, -room.max(0));
        change(table, id, room.min(0));
        overflow(table, id);
        if is_up && harm.spent.is_some() {
            table.status(id).vitality.spent = None;
        }
    }

    fn settle(&self, table: &mut Table, id: CreatureId) {
        settle(table, id);
    }

    fn upkeep(&self, table: &mut Table, id: CreatureId, _: i32, bled: bool, _: bool) -> Ruling {
        let status = &table[id].status;
        if bled
            && !status.dead
            && status.vitality.wound_points > 0
            && endures(table, id, Label::SaveAgainstBleeding)?
        {
            bleeding::stop(table, id);
        }
        last_gasp(table, id)?;

        sparring::upkeep(table, id)
    }

    fn is_restless(&self, figures: &Figures) -> bool {
        let toll = &figures.creature.status.vitality;
        (toll.wound_points > 0 && figures.bleed_rate().is_some())
            || toll.spent == Some(Spent::Reeling)
            || is_failing(figures)
            || sparring::is_catching_breath(figures)
    }
}

impl CriticalRules for Vitality {
    fn shape(&self, _: &mut Table, _: &Attempt, impact: &mut Impact) -> Ruling {
        impact.depth = impact.depth.max(Depth::Critical);
        Ok(())
    }

    fn own_conditions(&self) -> Vec<&'static Slug> {
        catalog::ongoing("on-one-knee").map(|it| it.0).into_iter().collect()
    }

    fn multiplies(&self) -> bool {
        false
    }
}

fn has_fallen(figures: &Figures) -> bool {
    match figures.creature.status.vitality.spent {
        Some(Spent::Fallen) => true,
        Some(Spent::Reeling) => figures.rules.last_gasp_saves == Switch::Off,
        None => figures.hp() < 0,
    }
}

/// It has a save to make every round against death.
pub fn is_failing(figures: &Figures) -> bool {
    figures.rules.health == Health::Vitality
        && figures.rules.last_gasp_saves == Switch::On
        && !figures.creature.status.dead
        && !figures.regenerates()
        && is_past_limit(figures)
}

/// Lands what defences and temporary hit points have `left` of a blow.
fn take(table: &mut Table, id: CreatureId, blow: Blow, left: i32) -> Ruling {
    let rules = &table.encounter.rules;
    let (gritty, bout) = (rules.high_lethality == Switch::On, rules.sparring);
    let (hp, wound_points) = (table.figures(id).hp(), table[id].status.vitality.wound_points);
    match (bout, blow.depth) {
        (Sparring::Off, Depth::Surface | Depth::FollowThrough)
        | (Sparring::Full, Depth::FollowThrough) => _ = damage::tally(table, id, &blow, left)?,
        (Sparring::Off, Depth::Critical | Depth::Coup) | (Sparring::Full, Depth::Coup) => {
            if bout == Sparring::Full {
                damage::tally(table, id, &blow, left.min(hp.max(0)))?;
            } else if gritty {
                damage::tally(table, id, &blow, left)?;
            }
            health::need_con(table, id)?;
            let total = add(table, id, left);
            log(table, id, VitalityFact::Pierced { notes: blow.notes, total });
            bleed(table, id, total);
        }
        _ => return sparring::take(table, id, &blow, left),
    }
    health::settle(table, id);
    let wounded = table[id].status.vitality.wound_points - wound_points;
    remember(table, id, hp - table.figures(id).hp(), wounded);
    last_gasp(table, id)
}

fn remember(table: &mut Table, id: CreatureId, vitality: i32, wound_points: i32) {
    let last = table.encounter.clock;
    let recent = &mut table.status(id).vitality.recent;
    let earlier = recent.filter(|it| last - it.last <= FRESH);
    let sum = |old: Option<i32>, new: i32| (old.unwrap_or(0) + new).clamp(0, LARGEST_FIGURE);
    *recent = Some(RecentHarm {
        last,
        vitality: sum(earlier.map(|it| it.vitality), vitality),
        wound_points: sum(earlier.map(|it| it.wound_points), wound_points),
    });
}

fn add(table: &mut Table, id: CreatureId, points: i32) -> Shift {
    let status = table.status(id);
    let after = status.vitality.wound_points.saturating_add(points).clamp(0, LARGEST_FIGURE);
    if points > 0 {
        status.repose = None;
    } else if after == 0 {
        status.vitality.unmended = None;
    }
    Shift(std::mem::replace(&mut status.vitality.wound_points, after), after)
}

/// Adds Wound Points, or with a negative number heals them. The caller settles.
pub fn change(table: &mut Table, id: CreatureId, points: i32) -> Shift {
    let total = add(table, id, points);
    if total.0 != total.1 {
        log(table, id, VitalityFact::WoundPoints(total));
        if total.1 == 0 {
            bleeding::stop(table, id);
        }
    }
    total
}

/// New Wound Points start a bleed.
pub fn bleed(table: &mut Table, id: CreatureId, Shift(before, after): Shift) {
    let figures = table.figures(id);
    let lives = !figures.creature.status.dead && !figures.is_slain();
    if after > before && lives && figures.can_bleed() && figures.bleed_rate().is_none() {
        bleeding::start(table, id, Dice::flat(1));
    }
}

/// Turns Vitality below 0 into Wound Points, and lets a creature that has some again wake.
fn settle(table: &mut Table, id: CreatureId) {
    let (figures, status) = (table.figures(id), &table[id].status);
    let (hp, limit) = (figures.hp(), limit(&figures));
    if status.vitality.died.is_some() && !status.dead {
        let toll = &mut table.status(id).vitality;
        (toll.died, toll.wound_points) = (None, toll.wound_points.min(limit.max(0)));
    }
    let missing = table[id].sheet.max_hp - table[id].status.hp;
    if table[id].status.vitality.advantage > missing {
        table.status(id).vitality.advantage = missing.max(0);
    }
    if let Some(total) = overflow(table, id) {
        bleed(table, id, total);
    } else if hp > 0 && table[id].status.vitality.spent.is_some() {
        table.status(id).vitality.spent = None;
    }
    let was_alive = table.before().creature(id).is_some_and(|it| !it.status.dead);
    if was_alive && (table[id].status.dead || table.figures(id).is_slain()) {
        let now = table.encounter.clock;
        table.status(id).vitality.died.get_or_insert(now);
    }
}

/// Turns any hit points below 0 into Wound Points, and gives the change in those.
fn overflow(table: &mut Table, id: CreatureId) -> Option<Shift> {
    let excess = Some(-table.figures(id).hp().max(table[id].status.hp)).filter(|&it| it > 0)?;
    let saves = table.encounter.rules.last_gasp_saves == Switch::On;
    let status = table.status(id);
    status.hp += excess;
    status.vitality.spent.get_or_insert(if saves { Spent::Reeling } else { Spent::Fallen });
    Some(change(table, id, excess))
}

fn endures(table: &mut Table, id: CreatureId, purpose: Label) -> Ruling<bool> {
    checks::check(table, id, purpose, Test::Save(Save::Fort), FORTITUDE_DC)
}

/// The optional saves: against dying of its wounds, and then against passing out.
fn last_gasp(table: &mut Table, id: CreatureId) -> Ruling {
    if is_failing(&table.figures(id)) && !endures(table, id, Label::Save)? {
        health::kill(table, id);
    }
    let status = &table[id].status;
    if status.vitality.spent == Some(Spent::Reeling)
        && !status.dead
        && (has_fallen(&table.figures(id)) || !endures(table, id, Label::Save)?)
    {
        table.status(id).vitality.spent = Some(Spent::Fallen);
        health::settle(table, id);
    }
    Ok(())
}

/// One who lives through a coup de grace can still die of the shock.
fn shock(table: &mut Table, id: CreatureId, dealt: i32) -> Ruling {
    let spared = table.encounter.rules.sparring != Sparring::Off || !table.figures(id).has_con();
    let (test, dc) = (Test::Save(Save::Fort), SHOCK_DC.saturating_add(dealt));
    if !spared && !table[id].status.dead && !checks::check(table, id, Label::Shock, test, dc)? {
        health::kill(table, id);
    }
    Ok(())
}
