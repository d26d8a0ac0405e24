//! The book's table of critical effects, and which of them bear on a wounded creature.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;
use strum::{VariantArray, VariantNames};

use crate::model::{
    Circumstance, Creature, Effect, Injury, Label, PartKind, Physical, Save, Severity, Skill, Slug,
    Test,
};
use crate::rules::anatomy::Anatomy;
use crate::rules::grid::Band;
use crate::rules::rows::{Rows, rows};

/// An entry as the asset states it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stated {
    like: Option<Slug>,
    skills: Option<Vec<Skill>>,
    mild: Option<Grade>,
    moderate: Option<Grade>,
    serious: Option<Grade>,
    /// The same at any severity.
    sole: Option<Grade>,
    /// Made when first wanted, since they draw on other entries.
    #[serde(skip)]
    boxes: OnceLock<Box<[[Cell; 3]; 3]>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Grade {
    called: Option<[String; 3]>,
    hampers: i32,
    shock: Option<i32>,
    /// It kills in Con modifier rounds, and acting meanwhile takes a Will save.
    mortal: bool,
    effects: Vec<Effect>,
    bludgeoning: Vec<Effect>,
    piercing: Vec<Effect>,
    slashing: Vec<Effect>,
}

/// One box of the tracker sheet.
pub struct Cell {
    pub called: &'static str,
    pub effects: Vec<Effect>,
}

static STATED: LazyLock<Rows<Stated>> = LazyLock::new(|| rows!("torn-asunder/wounds.ron"));

pub fn entry_names() -> impl Iterator<Item = &'static Slug> {
    STATED.keys()
}

pub fn is_entry(name: &str) -> bool {
    STATED.contains_key(name)
}

/// The entry's nine boxes, by severity and then by damage type.
pub fn boxes(entry: &str) -> Option<&'static [[Cell; 3]; 3]> {
    let stated = STATED.get(entry)?;
    let expanded = || from_fn(|severity| from_fn(|kind| expand(stated, severity, kind)));
    Some(stated.boxes.get_or_init(|| Box::new(expanded())))
}

/// Ends the search in a GM's table whose entries are like each other in a circle.
const LONGEST_LIKENESS: usize = 1_000;
fn inherited<T>(entry: &'static Stated, field: impl Fn(&'static Stated) -> Option<T>) -> Option<T> {
    std::iter::successors(Some(entry), |entry| STATED.get(entry.like.as_ref()?))
        .take(LONGEST_LIKENESS)
        .find_map(field)
}

fn expand(entry: &'static Stated, severity: usize, damage_type: usize) -> Cell {
    const CALLED: [[&str; 3]; 3] = [
        ["bruised", "stabbed", "cut"],
        ["broken", "pierced", "slashed"],
        ["crushed", "impaled", "severed"],
    ];
    let mut cell = Cell { called: CALLED[severity][damage_type], effects: Vec::new() };
    let Some(grade) = inherited(entry, |it| {
        [&it.mild, &it.moderate, &it.serious][severity].as_ref().or(it.sole.as_ref())
    }) else {
        return cell;
    };
    cell.called = grade.called.as_ref().map_or(cell.called, |names| &names[damage_type]);
    let typed = [&grade.bludgeoning, &grade.piercing, &grade.slashing][damage_type];
    cell.effects.extend(grade.effects.iter().chain(typed).cloned());
    if let Some(skills) = inherited(entry, |it| it.skills.as_ref()).filter(|_| grade.hampers != 0) {
        cell.effects.push(Effect::Skills(grade.hampers, skills.clone()));
    }
    if let Some(dc) = grade.shock {
        let fail = vec![Effect::Gain(Slug::new("shock")), Effect::BaseDamage];
        cell.effects.push(Effect::Check {
            roll: Label::Shock,
            test: Test::Save(Save::Fort),
            dc,
            fail,
        });
    }
    if grade.mortal {
        let fail = vec![Effect::Tell("can take no action".into())];
        let act = Effect::Check { roll: Label::Act, test: Test::Save(Save::Will), dc: 20, fail };
        let each_turn = Effect::EachTurn(vec![Effect::If(Circumstance::Conscious, vec![act])]);
        cell.effects.extend([Effect::Countdown, each_turn]);
    }
    cell
}

pub fn cell(injury: &Injury) -> Option<&'static Cell> {
    let Injury::TornAsunder { entry, severity, damage_type } = injury;
    Some(&boxes(entry)?[*severity as usize][*damage_type as usize])
}

/// Whether the entry differs by severity, as a specific target's does not.
pub fn is_graded(entry: &str) -> bool {
    STATED.get(entry).is_some_and(|it| it.sole.is_none())
}

/// `broken`, `severed`.
pub fn called(injury: &Injury) -> &'static str {
    cell(injury).map_or("wounded", |cell| cell.called)
}

/// A serious wound keeps the moderate one's penalties, though not its checks.
pub fn effects(injury: &Injury) -> impl Iterator<Item = &'static Effect> + use<> {
    let Injury::TornAsunder { entry, severity, damage_type } = injury;
    let kept = boxes(entry).filter(|_| *severity == Severity::Serious);
    let kept = kept.map(|cells| &cells[Severity::Moderate as usize][*damage_type as usize].effects);
    let kept = kept.into_iter().flatten().filter(|effect| !matches!(effect, Effect::EachTurn(_)));
    cell(injury).into_iter().flat_map(|cell| &cell.effects).chain(kept)
}

/// The effects of each wounded or missing part that counts.
pub fn lasting(creature: &Creature) -> Vec<(&Slug, impl Iterator<Item = &Effect>)> {
    let status = &creature.status;
    let wounded = status.wounds.iter().filter(|wound| !status.has_lost(&wound.part));
    let wounded = wounded.map(|wound| (&wound.part, &wound.injury));
    let bare = status.lost.iter().filter(|lost| lost.prosthetic.is_none());
    let mut hurt: Vec<_> = bare.map(|lost| (&lost.part, &lost.injury)).chain(wounded).collect();
    if hurt.len() > 1 {
        let anatomy = Anatomy::of(&creature.sheet.body);
        let leg = |name: &Slug| anatomy.part(name).filter(|part| part.kind == PartKind::Leg);
        let legs: Vec<_> =
            hurt.iter().filter_map(|&(part, injury)| Some((leg(part)?, mark(injury).0))).collect();
        let worst = legs.iter().max_by_key(|(_, rank)| *rank).map(|(part, _)| part);
        if let Some(worst) = worst.filter(|worst| legs.len() < worst.profile.legs_to_stack) {
            hurt.retain(|&(part, _)| part == worst.name || leg(part).is_none());
        }
    }
    hurt.into_iter()
        .map(|(part, injury)| (part, effects(injury).map(|effect| -> &Effect { effect })))
        .collect()
}

pub fn bands() -> Vec<Band> {
    let rows = <Physical as VariantNames>::VARIANTS;
    <Severity as VariantArray>::VARIANTS.iter().map(|&it| Band { name: it.into(), rows }).collect()
}

/// The band and the row of the injury's box.
pub fn mark(injury: &Injury) -> (usize, usize) {
    let Injury::TornAsunder { severity, damage_type, .. } = injury;
    (*severity as usize, *damage_type as usize)
}
