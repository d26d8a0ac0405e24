//! One check of CMB against CMD, and the figures for it.

use crate::model::{
    Creature, CreatureId, D20, Encounter, Fact, Figure, Label, Maneuver, Sheet, Slug, ToHit,
};
use crate::rules::combat::attack::tactics;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// What each of the improved and greater feats adds, and what grab does.
const FEAT: i32 = 2;
const GRAB: i32 = 4;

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
    /// Such as Power Attack.
    pub tactics: Vec<Slug>,
    /// It is made to break a hold, which grab does not help with.
    pub escapes: bool,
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

fn tags(kind: Option<Maneuver>) -> Vec<Slug> {
    kind.map(Into::into).into_iter().chain(["maneuver"]).map(Slug::new).collect()
}

pub(super) fn has_feat(sheet: &Sheet, grade: &str, kind: Option<Maneuver>) -> bool {
    kind.is_some_and(|kind| sheet.has(&format!("{grade}-{kind}")))
}

pub(super) fn grabs(sheet: &Sheet, kind: Option<Maneuver>) -> bool {
    kind == Some(Maneuver::Grapple) && sheet.attacks.iter().any(|it| it.has_rider("grab"))
}

/// The creature's CMB for this kind of maneuver against a foe. A bracketed figure has its feats and
/// its grab in it, and the plain one does not.
pub fn cmb(
    encounter: &Encounter,
    id: CreatureId,
    foe: Option<CreatureId>,
    kind: Option<Maneuver>,
) -> i32 {
    let (creature @ Creature { sheet, .. }, tags) = (&encounter[id], tags(kind));
    let foe = foe.and_then(|it| encounter.creature(it));
    let figures = Figures::against(creature, &encounter.rules, foe, &tags);
    let reckoned = || {
        let feats = ["improved", "greater"].iter().filter(|it| has_feat(sheet, it, kind)).count();
        sheet.cmb.unwrap_or_else(|| figures.unprinted(Figure::Cmb))
            + FEAT * feats as i32
            + GRAB * i32::from(grabs(sheet, kind))
    };
    let printed = kind.and_then(|it| sheet.cmb_for.get(&it).copied());
    figures.cmb_from(printed.unwrap_or_else(reckoned)).value()
}

/// As [`cmb`], for its CMD.
pub fn cmd(
    encounter: &Encounter,
    id: CreatureId,
    foe: Option<CreatureId>,
    kind: Option<Maneuver>,
) -> i32 {
    let (creature @ Creature { sheet, .. }, tags) = (&encounter[id], tags(kind));
    let foe = foe.and_then(|it| encounter.creature(it));
    let figures = Figures::against(creature, &encounter.rules, foe, &tags);
    let reckoned = || {
        sheet.cmd.unwrap_or_else(|| figures.unprinted(Figure::Cmd))
            + FEAT * i32::from(has_feat(sheet, "improved", kind))
    };
    let printed = kind.and_then(|it| sheet.cmd_against.get(&it).copied());
    figures.cmd_from(printed.unwrap_or_else(reckoned)).value()
}

impl Bid {
    pub fn new(by: CreatureId, target: CreatureId, kind: Option<Maneuver>) -> Self {
        let source = kind.map_or(Slug::EMPTY, |it| Slug::new(it.into()));
        let (total, bonus, tactics, escapes, with, against, face) = Default::default();
        Self { by, target, kind, source, total, bonus, tactics, escapes, with, against, face }
    }

    /// What is added to the roll, as far as the sheets tell.
    pub fn bonus_in(&self, encounter: &Encounter) -> i32 {
        let own = || {
            let maker = &encounter[self.by];
            cmb(encounter, self.by, Some(self.target), self.kind)
                + tactics::maneuver_bonus(&Figures::of(maker, &encounter.rules), &self.tactics)
                - GRAB * i32::from(self.escapes && grabs(&maker.sheet, self.kind))
        };
        self.with.unwrap_or_else(own) + self.bonus
    }

    /// What it has to meet, likewise.
    pub fn against_in(&self, encounter: &Encounter) -> i32 {
        self.against.unwrap_or_else(|| cmd(encounter, self.target, Some(self.by), self.kind))
    }

    /// Against the helpless it succeeds, as if with a natural 20.
    pub fn is_sure(&self, encounter: &Encounter) -> bool {
        self.against.is_none()
            && Figures::of(&encounter[self.target], &encounter.rules).is("helpless")
    }

    /// What is added to the roll, which may take a question.
    pub fn cmb(&self, table: &mut Table) -> Ruling<i32> {
        let printed = self.kind.is_some_and(|it| table[self.by].sheet.cmb_for.contains_key(&it));
        if self.with.is_none() && !printed {
            table.need_or(self.by, Figure::Cmb, table.figures(self.by).unprinted(Figure::Cmb))?;
        }
        Ok(self.bonus_in(&table.encounter))
    }

    pub fn cmd(&self, table: &mut Table) -> Ruling<i32> {
        if self.against.is_none() {
            let usual = table.figures(self.target).unprinted(Figure::Cmd);
            table.need_or(self.target, Figure::Cmd, usual)?;
        }
        Ok(self.against_in(&table.encounter))
    }

    pub fn roll(&self, table: &mut Table) -> Ruling<Contested> {
        let is_sure = self.is_sure(&table.encounter);
        let cmd = if is_sure { self.against_in(&table.encounter) } else { self.cmd(table)? };
        let (roll, total) = match self.total {
            _ if is_sure => (ToHit::Automatic, 20 + self.bonus_in(&table.encounter)),
            Some(total) => (ToHit::Announced(total), total),
            None => {
                let bonus = self.cmb(table)?;
                let roll = table.follow((&self.source, None), |table| match self.face {
                    Some(face) => Ok(D20 { face, bonus }),
                    None => table.aiming(("", Some(self.target)), |it| {
                        it.d20(self.by, Label::Maneuver, bonus, cmd)
                    }),
                })?;
                (ToHit::Rolled(roll), roll.total())
            }
        };
        let fact = Fact::Maneuver { source: self.source.clone(), roll, cmd };
        table.log_between(Some(self.by), self.target, fact);
        let (passed, margin) = (roll.beats(cmd), total - cmd);
        Ok(Contested { passed, margin: if passed { margin.max(0) } else { margin.min(-1) } })
    }
}
