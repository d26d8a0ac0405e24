//! The book's table of critical effects, and which of them bear on a wounded creature.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;
use strum::VariantArray;

use crate::dice::Dice;
use crate::model::{
    BloodLoss, Body, Circumstance, Creature, Injury, Instant, Label, Lasting, PartKind, Physical,
    Save, Severity, Skill, Slug, Test, Trigger,
};
use crate::rules::engine::anatomy::{Anatomy, PROFILES};
use crate::rules::engine::assets::rows;
use crate::rules::engine::validate::{Checked, check_lasting, each_row, ensure};

/// An entry as the asset states it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stated {
    like: Option<Slug>,
    skills: Option<Vec<Skill>>,
    mild: Option<WoundGrade>,
    moderate: Option<WoundGrade>,
    serious: Option<WoundGrade>,
    /// The same at any severity.
    sole: Option<WoundGrade>,
    #[serde(skip)]
    boxes: OnceLock<Box<[[WoundCell; 3]; 3]>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WoundGrade {
    called: Option<[String; 3]>,
    hampers: i32,
    shock: Option<i32>,
    /// It kills in Con modifier rounds, and acting meanwhile takes a Will save.
    mortal: bool,
    /// Slashing takes the part off.
    severs: bool,
    /// It bleeds at least this much by these types of damage.
    bleeds: BTreeMap<Physical, BloodLoss>,
    /// So many of these go with it by these types of damage: fingers, teeth.
    loses: Option<(Dice, String, Vec<Physical>)>,
    effects: Vec<Lasting>,
    bludgeoning: Vec<Lasting>,
    piercing: Vec<Lasting>,
    slashing: Vec<Lasting>,
}

/// One box of the tracker sheet.
#[derive(Default)]
pub struct WoundCell {
    pub called: &'static str,
    pub effects: Vec<Lasting>,
    pub mortal: bool,
    pub severs: bool,
    pub bleeds: Option<BloodLoss>,
    pub loses: Option<(&'static Dice, &'static str)>,
}

rows!(static STATED: Stated = "torn-asunder/wounds", |name, _| {
    // Every part of every body has to have an entry here, which is checked along with the first.
    for body in PROFILES.keys().filter(|_| entry_names().next() == Some(name)).map(|it| Body::new(it)) {
        each_row(Anatomy::of(&body).parts.iter().map(|part| (&body.profile, part.entry())), |_, it| check_entry(&it))?;
    }
    check_lasting(boxes(name).into_iter().flatten().flatten().flat_map(|cell| &cell.effects))
});

pub fn entry_names() -> impl Iterator<Item = &'static Slug> {
    STATED.keys()
}

pub fn check_entry(name: &Slug) -> Checked {
    ensure(STATED.contains_key(name), &[name], || format!("there is no wound entry `{name}`"))
}

/// The entry's nine boxes, by severity and then by damage type.
pub fn boxes(entry: &str) -> Option<&'static [[WoundCell; 3]; 3]> {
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

fn expand(entry: &'static Stated, severity: usize, damage_type: usize) -> WoundCell {
    const CALLED: [[&str; 3]; 3] = [
        ["bruised", "stabbed", "cut"],
        ["broken", "pierced", "slashed"],
        ["crushed", "impaled", "severed"],
    ];
    let mut cell = WoundCell { called: CALLED[severity][damage_type], ..WoundCell::default() };
    let Some(grade) = inherited(entry, |it| {
        [&it.mild, &it.moderate, &it.serious][severity].as_ref().or(it.sole.as_ref())
    }) else {
        return cell;
    };
    cell.called = grade.called.as_ref().map_or(cell.called, |names| &names[damage_type]);
    let typed = [&grade.bludgeoning, &grade.piercing, &grade.slashing][damage_type];
    cell.effects.extend(grade.effects.iter().chain(typed).cloned());
    let kind = Physical::VARIANTS[damage_type];
    (cell.mortal, cell.severs) = (grade.mortal, grade.severs && kind == Physical::Slashing);
    cell.bleeds = grade.bleeds.get(&kind).copied();
    cell.loses = grade
        .loses
        .as_ref()
        .filter(|it| it.2.contains(&kind))
        .map(|(dice, what, _)| (dice, &**what));
    if let Some(skills) = inherited(entry, |it| it.skills.as_ref()).filter(|_| grade.hampers != 0) {
        cell.effects.push(Lasting::Modify(
            grade.hampers.into(),
            skills.iter().map(|&it| it.into()).collect(),
        ));
    }
    let save = |roll, save, dc: i32, fail| Instant::Check {
        test: Some(Test::Save(save)),
        dc: Some(dc.into()),
        roll: Some(roll),
        half: Vec::new(),
        pass: Vec::new(),
        fail,
    };
    if let Some(dc) = grade.shock {
        let weapon = Instant::Damage("weapon".parse().unwrap_or_default());
        let shock =
            save(Label::Shock, Save::Fort, dc, vec![Instant::Gain(Slug::new("shock")), weapon]);
        cell.effects.push(Lasting::When(Trigger::Inflicted, vec![shock]));
    }
    if grade.mortal {
        let act =
            save(Label::Act, Save::Will, 20, vec![Instant::Tell("can take no action".into())]);
        cell.effects.push(Lasting::When(
            Trigger::TurnBegins,
            vec![Instant::If(Circumstance::Conscious, vec![act])],
        ));
    }
    cell
}

pub fn cell(injury: &Injury) -> Option<&'static WoundCell> {
    let Injury { entry, severity, damage_type } = injury;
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
pub fn effects(injury: &Injury) -> impl Iterator<Item = &'static Lasting> + use<> {
    let Injury { entry, severity, damage_type } = injury;
    let kept = boxes(entry).filter(|_| *severity == Severity::Serious);
    let kept = kept.map(|cells| &cells[Severity::Moderate as usize][*damage_type as usize].effects);
    let kept = kept.into_iter().flatten().filter(|effect| !matches!(effect, Lasting::When(..)));
    cell(injury).into_iter().flat_map(|cell| &cell.effects).chain(kept)
}

/// Each wounded or missing part that counts.
pub fn hindering(creature: &Creature) -> Vec<(&Slug, &Injury)> {
    let status = &creature.status;
    let wounded = status.wounds.iter().filter(|wound| !creature.has_lost(&wound.part));
    let wounded = wounded.map(|wound| (&wound.part, &wound.injury));
    let bare = status.lost.iter().filter(|lost| !status.prosthetics.contains_key(&lost.part));
    let mut hurt: Vec<_> = bare.map(|lost| (&lost.part, &lost.injury)).chain(wounded).collect();
    if hurt.len() > 1 {
        let anatomy = Anatomy::of(&creature.sheet.body);
        let leg = |name: &Slug| anatomy.part(name).filter(|part| part.kind == PartKind::Leg);
        let legs: Vec<_> =
            hurt.iter().filter_map(|&(part, injury)| Some((leg(part)?, injury.severity))).collect();
        let worst = legs.iter().max_by_key(|(_, rank)| *rank).map(|(part, _)| part);
        if let Some(worst) = worst.filter(|worst| legs.len() < worst.profile.legs_to_stack) {
            hurt.retain(|&(part, _)| part == worst.name || leg(part).is_none());
        }
    }
    hurt
}
