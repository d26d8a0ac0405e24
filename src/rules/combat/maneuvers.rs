//! Combat maneuvers: CMB against CMD. What each kind does is in `assets/pathfinder/maneuvers.ron`.

use std::rc::Rc;

use super::effects::{self, Cause, Verdict};
use super::holds;
use super::powers::{self, Power};
use crate::dice::Dice;
use crate::model::{
    Amount, Circumstance, CreatureId, D20, Encounter, Fact, Figure, Hold, Instant, Label, Maneuver,
    Origin, Sheet, Slug, ToHit, Trigger,
};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::{Figures, Occasion};

/// One that fails by this much turns on its maker, if it is of a kind that can.
const BACKFIRE: i32 = 10;

/// One check of CMB against CMD.
#[derive(Clone)]
pub struct Bid {
    pub by: CreatureId,
    pub target: CreatureId,
    pub kind: Option<Maneuver>,
    /// What the log calls it.
    pub source: Slug,
    /// A player's own, which is final.
    pub total: Option<i32>,
    pub bonus: i32,
    /// A spell's figures, in place of the maker's CMB or the target's CMD.
    pub with: Option<i32>,
    pub against: Option<i32>,
    /// The die, where one roll serves a whole area.
    pub face: Option<i32>,
}

#[derive(Clone, Copy)]
pub struct Contested {
    pub passed: bool,
    pub margin: i32,
}

/// The creature's CMB for this kind of maneuver against a foe, if its plain one is `base`.
pub fn cmb(
    encounter: &Encounter,
    id: CreatureId,
    foe: Option<CreatureId>,
    kind: Option<Maneuver>,
    base: i32,
) -> i32 {
    let (creature, tags) = (&encounter[id], Vec::from_iter(kind.map(|it| Slug::new(it.into()))));
    let printed = kind.and_then(|it| creature.sheet.cmb_for.get(&it).copied());
    let figures = Figures::against(
        creature,
        &encounter.rules,
        foe.and_then(|it| encounter.creature(it)),
        &tags,
    );
    // A sheet that has no bracket for them has yet to count its feats and its grab.
    let owed = kind
        .filter(|_| creature.sheet.text.is_empty())
        .map_or(0, |it| talent(&creature.sheet, it, true));
    figures.cmb_from(printed.unwrap_or(base + owed)).value()
}

/// As [`cmb`], for its CMD.
pub fn cmd(
    encounter: &Encounter,
    id: CreatureId,
    foe: Option<CreatureId>,
    kind: Option<Maneuver>,
    base: i32,
) -> i32 {
    let (creature, tags) = (&encounter[id], Vec::from_iter(kind.map(|it| Slug::new(it.into()))));
    let printed = kind.and_then(|it| creature.sheet.cmd_against.get(&it).copied());
    let figures = Figures::against(
        creature,
        &encounter.rules,
        foe.and_then(|it| encounter.creature(it)),
        &tags,
    );
    let owed = kind
        .filter(|_| creature.sheet.text.is_empty())
        .map_or(0, |it| talent(&creature.sheet, it, false));
    figures.cmd_from(printed.unwrap_or(base + owed)).value()
}

/// What the improved and greater feats, and grab, add to making a maneuver or to resisting it.
fn talent(sheet: &Sheet, kind: Maneuver, making: bool) -> i32 {
    let has = |grade| i32::from(sheet.has(&format!("{grade}-{kind}")));
    let grabs = kind == Maneuver::Grapple
        && sheet.attacks.iter().flat_map(|it| &it.riders).any(|it| it.eq_ignore_ascii_case("grab"));
    2 * has("improved") + if making { 2 * has("greater") + 4 * i32::from(grabs) } else { 0 }
}

/// Why this maneuver cannot be tried, if it cannot.
pub fn bar(
    encounter: &Encounter,
    by: CreatureId,
    target: CreatureId,
    kind: Maneuver,
) -> Option<String> {
    let figures = Figures::facing(&encounter[target], &encounter.rules, None, Some(&encounter[by]));
    let (name, only) = (
        encounter[target].name(),
        Category::Maneuver.get(kind.into()).and_then(|it| it.1.only.as_ref()),
    );
    let links =
        |holds: &[Hold]| kind == Maneuver::Grapple && holds.iter().any(|it| it.other == target);
    match only.filter(|it| !figures.holds(it, &Occasion::of(Origin::NONE))) {
        _ if encounter[target].status.dead => Some(format!("{name} is dead")),
        _ if figures.is_immune(kind.into()) => {
            Some(format!("{name} is immune to a {}", Slug::new(kind.into()).spoken()))
        }
        _ if links(&encounter[by].status.holding) || links(&encounter[by].status.held_by) => {
            Some(format!("{} and {name} are grappling already", encounter[by].name()))
        }
        Some(Circumstance::Smaller(_)) => Some(format!("{name} is too large for that")),
        Some(_) => Some(format!("{name} has nothing for a {kind} to work on")),
        None => None,
    }
}

impl Bid {
    pub fn new(by: CreatureId, target: CreatureId, kind: Option<Maneuver>) -> Self {
        let source = kind.map_or(Slug::EMPTY, |it| Slug::new(it.into()));
        Self {
            by,
            target,
            kind,
            source,
            total: None,
            bonus: 0,
            with: None,
            against: None,
            face: None,
        }
    }

    pub fn cmb(&self, table: &mut Table) -> Ruling<i32> {
        let Self { by, target, kind, .. } = *self;
        let own = |table: &mut Table| {
            let base = table.need_or(by, Figure::Cmb, table.figures(by).unprinted(Figure::Cmb))?;
            Ruling::Ok(cmb(&table.encounter, by, Some(target), kind, base))
        };
        Ok(self.with.map_or_else(|| own(table), Ok)? + self.bonus)
    }

    pub fn cmd(&self, table: &mut Table) -> Ruling<i32> {
        let Self { by, target, kind, .. } = *self;
        let own = |table: &mut Table| {
            let base =
                table.need_or(target, Figure::Cmd, table.figures(target).unprinted(Figure::Cmd))?;
            Ok(cmd(&table.encounter, target, Some(by), kind, base))
        };
        self.against.map_or_else(|| own(table), Ok)
    }

    pub fn roll(&self, table: &mut Table) -> Ruling<Contested> {
        let is_sure = self.against.is_none() && table.figures(self.target).is("helpless");
        let cmd = if is_sure { 0 } else { self.cmd(table)? };
        let (roll, total) = match self.total {
            _ if is_sure => (ToHit::Automatic, 0),
            Some(total) => (ToHit::Announced(total), total),
            None => {
                let bonus = self.cmb(table)?;
                let roll = table.follow((&self.source, None), |table| match self.face {
                    Some(face) => Ok(D20 { face, bonus }),
                    None => table.d20(self.by, Label::Maneuver, bonus, cmd),
                })?;
                (ToHit::Rolled(roll), roll.total())
            }
        };
        table.log_between(
            Some(self.by),
            self.target,
            Fact::Maneuver { source: self.source.clone(), roll, cmd },
        );
        Ok(Contested { passed: roll.beats(cmd), margin: total - cmd })
    }
}

/// A maneuver that is an action of its own. `cause` holds the GM's choice for a dirty trick.
pub fn attempt(table: &mut Table, bid: &Bid, kind: Maneuver, cause: &Cause) -> Ruling {
    let Bid { by, target, .. } = *bid;
    if let Some(reason) = bar(&table.encounter, by, target, kind) {
        return refuse(reason);
    }
    let Contested { passed, margin } = bid.roll(table)?;
    let backfires = Category::Maneuver
        .get(kind.into())
        .is_some_and(|it| it.1.tags.iter().any(|tag| tag == "backfires"));
    if passed {
        succeed(table, by, target, kind, &Cause { margin: Some(margin.max(0)), ..cause.clone() })?;
    } else if backfires && margin <= -BACKFIRE && !table.figures(by).is_immune(kind.into()) {
        let own = Cause { other: Some(target), ..Cause::named(kind.into()) };
        let effects = Category::Maneuver.get(kind.into()).into_iter().flat_map(|it| &it.1.used);
        effects::happen(table, by, effects, &own)?;
    }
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
    effects::happen(table, target, &entry.1.used, &cause)?;
    if kind == Maneuver::Grapple { holds::squeeze(table, by, target) } else { Ok(()) }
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
    let is_barred = |kind: Maneuver| match total {
        // The spell makes it, so the caster's size and holds do not matter.
        Some(_) => table.figures(id).is_immune(kind.into()),
        None => bar(&table.encounter, by, id, kind).is_some() || !table.figures(by).can_act(),
    };
    if kind.is_some_and(is_barred) {
        return Ok(Verdict::Stands);
    }
    let with =
        total.map(|it| effects::dice(table, id, it, cause)).transpose()?.map(|it| it.bonus());
    let mut face = cause.recall(&Dice::d(20));
    if cause.area && face.is_none() {
        face = Some(table.face(by, Label::Maneuver, 20)? as i32);
        face.inspect(|&it| cause.share(&Dice::d(20), it));
    }
    let Contested { passed, margin } =
        Bid { with, face, source: cause.name.clone(), ..Bid::new(by, id, kind) }.roll(table)?;
    let cause = Cause { margin: Some(margin), ..cause.clone() };
    match kind {
        Some(kind) if passed && pass.is_empty() => {
            succeed(table, by, id, kind, &cause).map(|()| Verdict::Stands)
        }
        _ => effects::happen(table, id, if passed { pass } else { fail }, &cause),
    }
}
