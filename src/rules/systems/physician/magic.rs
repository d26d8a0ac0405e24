//! How spells and herbs reach a chart. The handbook has no magic, so all of this is a ruling.

use super::surgery::treatment;
use super::tables::Procedure;
use super::{care, course, note};
use crate::model::{
    Ability, Amount, Consequence, CreatureId, Finding, Label, Lasting, Lesion, Mending, Stat,
    Symptom, Term, Tissue,
};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::health;
use crate::rules::{Ruling, Table};

/// The ability that this symptom lowers, and by how much.
fn loss(consequence: &Consequence) -> Option<(Ability, i32)> {
    let Symptom::Penalty(Lasting::Modify(by, stats)) = &consequence.symptom else { return None };
    let all = <Ability as strum::VariantArray>::VARIANTS;
    let ability = all.iter().find(|&&it| stats[..] == [Stat::from(it)])?;
    Some((*ability, -by.fixed()?.bonus()))
}

/// The tables take Charisma only for a scar.
fn is_scar(consequence: &Consequence) -> bool {
    consequence.condition().is_some_and(|it| it == "scarred")
        || loss(consequence).is_some_and(|it| it.0 == Ability::Cha)
}

/// What a cure that closes the wound ends: all that a surgeon could, but its scars.
fn is_curable(lesion: &Lesion, consequence: &Consequence) -> bool {
    treatment(lesion, consequence).is_some() && !is_scar(consequence)
}

/// As Pathfinder's cures are graded: 0 takes a light one, 1 a moderate and 2 a serious.
fn gravity(lesion: &Lesion) -> Option<usize> {
    let open = lesion.consequences.iter().filter(|it| is_curable(lesion, it));
    Some(match open.filter_map(|it| treatment(lesion, it)).max()? {
        Procedure::Spinal => 2,
        _ if lesion.tissue == Tissue::Organ => 2,
        Procedure::Surgical | Procedure::Bone => 1,
        Procedure::FirstAid | Procedure::Revival => 0,
    })
}

/// The index of the worst wound that `suits`, on the part that the cause names if it names one.
fn chosen(
    table: &Table,
    id: CreatureId,
    cause: &Cause,
    suits: impl Fn(&Lesion) -> bool,
) -> Option<usize> {
    let lesions = table[id].status.chart.lesions.iter().enumerate();
    let named = lesions.filter(|(_, it)| cause.part.as_ref().is_none_or(|part| it.part == *part));
    named.filter(|(_, it)| suits(it)).rev().max_by_key(|(_, it)| gravity(it)).map(|it| it.0)
}

/// Ends the symptoms that `ends` picks on the worst wound that has any. Says whether one had.
fn close(
    table: &mut Table,
    id: CreatureId,
    cause: &Cause,
    ends: impl Fn(&Lesion, &Consequence) -> bool,
) -> bool {
    let found =
        chosen(table, id, cause, |lesion| lesion.consequences.iter().any(|it| ends(lesion, it)));
    found.is_some_and(|index| course::relieve_wound(table, id, index, ends))
}

/// A spell that closes wounds of so many `grades` closes one of these, and heals as usual.
pub fn cure(
    table: &mut Table,
    id: CreatureId,
    usual: &Amount,
    grades: usize,
    cause: &Cause,
) -> Ruling<bool> {
    let found = chosen(table, id, cause, |it| gravity(it).is_some_and(|grade| grade < grades));
    let Some(index) = found else { return Ok(false) };
    effects::cure_hit_points(table, id, usual, usual, cause, |table| {
        course::relieve_wound(table, id, index, is_curable);
        Ok(())
    })?;
    Ok(true)
}

/// Says whether there was anything for it to help.
pub fn mend(table: &mut Table, id: CreatureId, mending: &Mending, cause: &Cause) -> Ruling<bool> {
    Ok(match mending {
        Mending::Knit(_) => close(table, id, cause, is_curable),
        Mending::Care => false,
        Mending::KnitBone(_) => {
            close(table, id, cause, |on, it| treatment(on, it) == Some(Procedure::Bone))
        }
        Mending::Scarless => close(table, id, cause, |_, it| is_scar(it)),
        Mending::FadeScars(amount) => {
            let scars = effects::roll(table, id, amount, Label::Healing, cause)?.max(1);
            (0..scars).take_while(|_| close(table, id, cause, |_, it| is_scar(it))).count() > 0
        }
        Mending::Hasten => {
            let found = chosen(table, id, cause, |it| !it.care.hastened && care::is_timed(it));
            found
                .inspect(|&index| care::hasten(table, id, index, 2, |it| &mut it.hastened))
                .is_some()
        }
        // Ruined organs and broken bones grow anew. What is severed is given back after this.
        Mending::Regrow => course::relieve(table, id, |_, it| !is_scar(it) && it.cut().is_none()),
        Mending::Reattach => false,
    })
}

/// What restoration can give back: as ability damage, or as drain where it is lost `for_good`.
pub fn weakness(consequence: &Consequence, for_good: bool) -> Option<(Ability, i32)> {
    loss(consequence)
        .filter(|_| !is_scar(consequence) && (consequence.term == Term::Permanent) == for_good)
}

pub fn strengthen(
    table: &mut Table,
    id: CreatureId,
    ability: Ability,
    mut points: i32,
    for_good: bool,
) {
    let lost =
        |it: &Consequence| weakness(it, for_good).filter(|it| it.0 == ability).map(|it| it.1);
    course::relieve(table, id, |_, it| {
        lost(it).filter(|&lost| lost <= points).inspect(|lost| points -= lost).is_some()
    });
    if points == 0 || !table[id].status.chart.consequences().any(|(_, it)| lost(it).is_some()) {
        return;
    }
    let lessened = table.status(id).chart.lesions.iter_mut().find_map(|lesion| {
        let (left, it) =
            lesion.consequences.iter_mut().find_map(|it| Some((lost(it)? - points, it)))?;
        it.symptom = Symptom::Penalty(Lasting::Modify((-left).into(), vec![ability.into()]));
        Some(Finding::Lessened { site: lesion.site.clone(), symptom: it.symptom.clone() })
    });
    lessened.into_iter().for_each(|finding| note(table, id, finding));
    health::settle(table, id);
}
