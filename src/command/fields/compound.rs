//! The fields whose text takes more than one step to read, or that move other figures with them.

use std::collections::BTreeMap;

use itertools::Itertools;
use strum::VariantNames;

use crate::command::names::{number, pick, word};
use crate::command::values::{Read, list, optional, pair};
use crate::model::{AttackKind, Body, Creature, Figure, PartKind, Peril, Slug};
use crate::rules::engine::anatomy::{Anatomy, PROFILES};
use crate::rules::engine::attack_notation;

/// A printed flat-footed AC moves with the AC, or the difference would be taken for Dex.
pub fn set_ac(creature: &mut Creature, ac: Option<i32>) {
    let sheet = creature.sheet_mut();
    let before = sheet.figure(Figure::Ac);
    sheet.ac = ac;
    sheet.flat_footed = sheet.flat_footed.map(|it| it + sheet.figure(Figure::Ac) - before);
}

pub fn attack_line(creature: &Creature, kind: AttackKind) -> String {
    let attacks = creature.sheet.attacks.iter().filter(|it| it.kind == kind && !it.shaped);
    attack_notation::line(&attacks.cloned().collect_vec())
}

pub fn set_attacks(creature: &mut Creature, kind: AttackKind, text: &str) -> Read<()> {
    let mut new =
        optional(text, |text| attack_notation::read(text, Some(kind)))?.unwrap_or_default();
    let attacks = &mut creature.sheet_mut().attacks;
    for old in attacks.extract_if(.., |attack| attack.kind == kind) {
        // The notation does not show these, so retyping a bonus must not reset them.
        if let Some(same) = new.iter_mut().find(|it| it.name == old.name) {
            (same.types, same.wielded, same.limb, same.guessed) =
                (old.types, old.wielded, old.limb, old.guessed);
            same.qualities =
                old.qualities.into_iter().chain(same.qualities.drain(..)).unique().collect();
        }
    }
    attacks.extend(new);
    attacks.sort_by_key(|attack| attack.kind);
    Ok(())
}

/// Naming the body that it already has only confirms a guess, and keeps its added parts.
pub fn body(old: &Body, text: &str) -> Read<Body> {
    let profile = |typed| pick("body", typed, PROFILES.keys());
    let (upper, lower) =
        text.split_once('+').map_or((text, None), |(upper, lower)| (upper, Some(lower)));
    let new =
        Body { lower: lower.map(profile).transpose()?.cloned(), ..Body::new(profile(upper)?) };
    Ok(if new.name() == old.name() { Body { guessed: false, ..old.clone() } } else { new })
}

/// A part of this body, or a kind of part that it has.
pub fn place(body: &Body, text: &str) -> Read<Slug> {
    let parts = Anatomy::of(body).parts;
    let names = parts.iter().flat_map(|part| [&**part.name, part.kind.into()]);
    pick("part", text, names.unique()).map(Slug::new)
}

/// `leg-a:arm`, or a name that says its own kind, as `second-head` does.
pub fn part(text: &str) -> Read<(Slug, PartKind)> {
    if let Some((name, kind)) = text.split_once(':').filter(|(name, _)| !Slug::new(name).is_empty())
    {
        return Ok((Slug::new(name), word("kind of part", kind)?));
    }
    let name = Slug::new(text);
    let kind = name.split('-').rev().find_map(|word| word.parse().ok());
    let kinds = PartKind::VARIANTS.join(", ");
    let unknown = || format!("say what `{text}` is, as in {text}:arm; the kinds are {kinds}");
    Ok((name, kind.ok_or_else(unknown)?))
}

/// All five in the order of the books, or some by name, which leaves the others as they are.
pub fn throws(old: &BTreeMap<Peril, i32>, text: &str) -> Read<BTreeMap<Peril, i32>> {
    let all = <Peril as strum::VariantArray>::VARIANTS;
    if text.contains(':') {
        let named = list::<_, Vec<_>>(text, |item| {
            let (peril, needed) = pair(item, "spell:14")?;
            Ok((word("saving throw", peril)?, number("saves", needed, 1)?))
        })?;
        return Ok(old.clone().into_iter().chain(named).collect());
    }
    let numbers: Vec<_> = list(&text.replace(['/', ' '], ","), |item| number("saves", item, 1))?;
    if !numbers.is_empty() && numbers.len() != all.len() {
        let all = all.iter().join(", ");
        return Err(format!("give five numbers, for {all}, or name one as in spell:14"));
    }
    Ok(all.iter().copied().zip(numbers).collect())
}
