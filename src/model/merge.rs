//! Makes one encounter of two that have each changed since a common one.
//!
//! This is how an edit to the file keeps the play since, and how an old step is taken back alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

use super::{
    Creature, Encounter, MedicalChart, PartHarm, Roster, Sheet, Status, VitalityHarm, Wound,
};

/// Something that both sides have changed, and not alike.
#[derive(Debug, PartialEq, Eq)]
pub struct Conflict {
    pub creature: Option<String>,
    /// Its name in a save.
    pub field: &'static str,
}

/// The common value, the present one, and the other whose change is to be taken in.
type Sides<'a, T> = [&'a T; 3];

/// Builds a struct by merging each field as named, so that a new field must be given a rule.
macro_rules! merge {
    ($name:ident from $sides:expr; $($rule:path: $($field:ident)*;)*) => {
        Ok($name { $($($field: $rule($sides.map(|side| &side.$field))
            .ok_or(Conflict { creature: None, field: stringify!($field) })?,)*)* })
    };
}

impl Encounter {
    /// This encounter, changed as `other` has been since `base`. The result may not be sound.
    pub fn merged(&self, base: &Self, other: &Self) -> Result<Self, Conflict> {
        let creatures = roster([&base.creatures, &self.creatures, &other.creatures])?;
        let merged = |_| Some(creatures.clone());
        merge!(Self from [base, self, other];
            either: rules clock fight order issued;
            merged: creatures;
        )
    }
}

fn roster([base, ours, theirs]: Sides<Roster>) -> Result<Roster, Conflict> {
    let mut merged = ours.clone();
    for pair in theirs.since(base) {
        let named = pair.as_ref().into_left();
        let conflict = |field| Conflict { creature: Some(named.name().to_owned()), field };
        match (&pair, merged.remove(named.id)) {
            (Left(was), Some(now)) if **was != now => return Err(conflict("status")),
            (Left(_), _) | (Both(..), None) => {}
            (Right(_), Some(_)) => return Err(conflict("id")),
            (Right(new), None) => merged.insert(Arc::clone(new)),
            (Both(was, is), Some(now)) => {
                merged.insert(creature([was, &now, is]).map_err(|it| conflict(it.field))?.into());
            }
        }
    }
    Ok(merged)
}

fn creature(sides: Sides<Creature>) -> Result<Creature, Conflict> {
    let sheets = sides.map(|it| &it.sheet);
    let sheet = either(sheets).map_or_else(|| sheet(sheets.map(|it| &**it)).map(Arc::new), Ok)?;
    let mut status = status(sides.map(|it| &it.status))?;
    // Damage that has been healed since is not given back twice.
    status.hp = status.hp.min(sheet.max_hp);
    Ok(Creature { id: sides[0].id, sheet, status })
}

fn sheet(sides: Sides<Sheet>) -> Result<Sheet, Conflict> {
    merge!(Sheet from sides;
        either: name max_hp hit_dice level cr xp size creature_type body genotype init ac touch
            flat_footed armor armor_category covers bab thac0 cmb cmd attacks base_damage defenses
            threat multiplier notes text;
        list: subtypes features gear;
        map: saves throws scores speeds skills;
    )
}

fn status(sides: Sides<Status>) -> Result<Status, Conflict> {
    merge!(Status from sides;
        sum: hp;
        tally: nonlethal negative_levels;
        tallies: ability_damage ability_drain;
        either: tag side hidden out dead tending cared sickbed awarded;
        ending: bleeding;
        present: stable regeneration turn repose con_offset;
        list: ongoing lost history spent;
        exact_list: temp_hp afflictions strikes;
        map: supplies prosthetics;
        wounds: wounds;
        vitality: vitality;
        parts: parts;
        chart: chart;
    )
}

fn vitality(sides: Sides<VitalityHarm>) -> Option<VitalityHarm> {
    let merged = || -> Result<_, Conflict> {
        merge!(VitalityHarm from sides;
            tally: wound_points advantage;
            either: died;
            present: spent recent rested treated strained idle unmended;
        )
    };
    merged().ok()
}

fn chart(sides: Sides<MedicalChart>) -> Option<MedicalChart> {
    let lesions = exact_list(sides.map(|it| &it.lesions))?;
    let (diseases, quirks) = (sides.map(|it| &it.diseases), sides.map(|it| &it.quirks));
    Some(MedicalChart { lesions, diseases: exact_list(diseases)?, quirks: tally(quirks)? })
}

fn parts<K: Clone + Ord>(sides: Sides<BTreeMap<K, PartHarm>>) -> Option<BTreeMap<K, PartHarm>> {
    by_key(sides, |harms| {
        let harms = harms.map(|it| it.copied().unwrap_or_default());
        let damage = tally(harms.each_ref().map(|it| &it.damage))?;
        let harm = PartHarm { damage, severed: either(harms.each_ref().map(|it| &it.severed))? };
        Some((harm != PartHarm::default()).then_some(harm))
    })
}

/// A wound that has only been cared for since is still the same wound.
fn wounds(sides: Sides<Vec<Wound>>) -> Option<Vec<Wound>> {
    let parts = [sides[1], sides[2]].into_iter().flatten().map(|it| &it.part).unique();
    let on_each = parts.map(|part| {
        let [base, ours, theirs] = sides.map(|all| all.iter().find(|it| it.part == *part));
        let [was, is_ours, is_theirs] = [base, ours, theirs].map(|it| it.map(|it| &it.injury));
        ending([&base, &ours, &theirs])
            .or((was == is_ours).then_some(theirs))
            .or((was == is_theirs).then_some(ours))
    });
    either(sides).or_else(|| {
        Some(on_each.collect::<Option<Vec<_>>>()?.into_iter().flatten().cloned().collect())
    })
}

/// Whichever side has changed it.
fn either<T: Clone + PartialEq>([base, ours, theirs]: Sides<T>) -> Option<T> {
    if theirs == base || theirs == ours {
        return Some(ours.clone());
    }
    (ours == base).then(|| theirs.clone())
}

/// For something that, once the other side has ended it, is over however bad it was.
fn ending<T: Clone + PartialEq>(sides: Sides<Option<T>>) -> Option<Option<T>> {
    either(sides).or(sides[2].is_none().then_some(None))
}

/// For bookkeeping that is not worth a conflict: the present value stands.
fn present<T: Clone + PartialEq>(sides: Sides<T>) -> Option<T> {
    either(sides).or_else(|| Some(sides[1].clone()))
}

fn sum([base, ours, theirs]: Sides<i32>) -> Option<i32> {
    ours.checked_add(theirs.checked_sub(*base)?)
}

fn tally(sides: Sides<i32>) -> Option<i32> {
    Some(sum(sides)?.max(0))
}

fn tallies<K: Clone + Ord>(sides: Sides<BTreeMap<K, i32>>) -> Option<BTreeMap<K, i32>> {
    by_key(sides, |counts| {
        Some(Some(tally(counts.map(|it| it.unwrap_or(&0)))?).filter(|&count| count > 0))
    })
}

fn map<K: Clone + Ord, V: Clone + PartialEq>(
    sides: Sides<BTreeMap<K, V>>,
) -> Option<BTreeMap<K, V>> {
    by_key(sides, |values| Some(either(values.each_ref())?.cloned()))
}

/// `rule` gives `Some(None)` for a key that is to be left out.
fn by_key<K: Clone + Ord, V>(
    sides: Sides<BTreeMap<K, V>>,
    rule: impl Fn([Option<&V>; 3]) -> Option<Option<V>>,
) -> Option<BTreeMap<K, V>> {
    let mut merged = BTreeMap::new();
    for key in sides.into_iter().flat_map(BTreeMap::keys) {
        merged.extend(rule(sides.map(|side| side.get(key)))?.map(|value| (key.clone(), value)));
    }
    Some(merged)
}

/// What the other side has added and removed, is. One that has gone already is no conflict.
fn list<T: Clone + PartialEq>(sides: Sides<Vec<T>>) -> Option<Vec<T>> {
    let [base, ours, theirs] = sides;
    either(sides)
        .or_else(|| Some([without(ours, &without(base, theirs)), without(theirs, base)].concat()))
}

/// As [`list`], for items that change as they run their course, so that a missing one is not gone.
fn exact_list<T: Clone + PartialEq>(sides: Sides<Vec<T>>) -> Option<Vec<T>> {
    let [base, ours, theirs] = sides;
    either(sides)
        .or_else(|| list(sides).filter(|_| without(&without(base, theirs), ours).is_empty()))
}

fn without<T: Clone + PartialEq>(items: &[T], others: &[T]) -> Vec<T> {
    let mut left = items.to_vec();
    for other in others {
        left.iter().position(|it| it == other).map(|index| left.remove(index));
    }
    left
}
