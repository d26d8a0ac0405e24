//! Fits what was read to the rules' entry for a special, where they have one.

use itertools::Itertools;

use super::affliction;
use super::mentions::Mentions;
use super::own_attack::make_attack;
use super::owner::Owner;
use super::phrases::PHRASES;
use super::prose::limits::all_of;
use super::reading::{Account, Branch, Consequence, Effect};
use super::terms::Detriment;
use super::words::{after, has, matched};
use crate::model::{
    AfflictionKind, Circumstance, Instant, Save, Sheet, Size, Slug, Special, Test, Trigger,
};
use crate::rules::engine::catalog::{self, Category, Definition};

/// The rules play these in the attack itself, by their printed figures alone.
const IN_ATTACKS: [&str; 4] = ["sneak-attack", "powerful-charge", "fortification", "pounce"];
/// No attack carries these, whichever of them their words name.
const NEVER_CARRIED: [&str; 8] = [
    "constrict",
    "swallow-whole",
    "sneak-attack",
    "trample",
    "crush",
    "tail-sweep",
    "engulf",
    "whirlwind",
];
/// No entry has this name, so a special that is like it is played by its own figures.
pub const AS_PRINTED: &str = "as-printed";
/// A paragraph may add a save of another kind to these.
const WITH_SEQUELS: [&str; 3] = ["energy-drain", "trample", "tail-sweep"];
const FORTIFICATIONS: [(&str, i32); 3] = [("light", 25), ("moderate|medium", 50), ("heavy", 75)];

pub fn rules(special: &Special) -> &'static Definition {
    Category::Ability.get(special.entry()).map_or(Definition::unknown(), |it| it.1)
}

/// Whether it has a paragraph of its own, and only shares its name with some other monster's entry.
pub fn is_own(mentions: &Mentions) -> bool {
    let name = &mentions.name;
    let is_universal =
        catalog::is_pathfinders(Category::Ability, name) && !PHRASES.namesakes.contains(name);
    !mentions.paragraph.is_empty() && Category::Ability.has(name) && !is_universal
}

/// The entry that its name alone points to.
pub fn like(name: &[&str], sheet: &Sheet) -> Option<Slug> {
    if matched("channel energy", name).is_some() {
        let is_evil = sheet.alignment.is_some_and(|it| it.is("evil"));
        return Some(
            if is_evil { "channel-negative-energy" } else { "channel-positive-energy" }.into(),
        );
    }
    let ends_name =
        |phrase: &str| after(phrase, name).any(|rest| matches!(rest, [] | ["energy" | "aura"]));
    let (_, entry) = PHRASES.likes.iter().find(|(phrase, _)| ends_name(phrase))?;
    // What follows a hit is no whirlwind, whatever it is called.
    let name = name.join("-");
    let is_rider =
        || sheet.attacks.iter().flat_map(|it| &it.riders).any(|it| *Slug::new(it) == name);
    Some(entry.clone()).filter(|it| **it != name && !(it == "whirlwind" && is_rider()))
}

/// `printed` is from its brackets, which outweigh the prose.
pub fn fit(
    mut printed: Account,
    mut prose: Account,
    class_level: Option<Option<i32>>,
    mentions: &Mentions,
    owner: &Owner,
) -> Special {
    let name = mentions.name.split('-').collect_vec();
    if let Some(level) = class_level {
        let Special { name, dc, daily, text, .. } = printed.special;
        let (daily, points) = (daily.or(prose.special.daily), level.map(Into::into));
        return Special { name, dc, daily, points, text, ..Special::default() };
    }
    if is_namesake(rules(&printed.special), &prose) {
        printed.special.like = Some(AS_PRINTED.into());
    }
    let entry = printed.special.entry().clone();
    let rules = rules(&printed.special);
    let has_script = !rules.used.is_empty() || !rules.effects.is_empty();
    let is_scripted =
        has_script && prose.special.when != Some(Trigger::Felled) || IN_ATTACKS.contains(&&*entry);
    if is_scripted {
        if WITH_SEQUELS.contains(&&*entry) {
            printed.special.then.extend(take_sequel(&mut prose, rules));
        }
        keep_to_script(&mut printed, &mut prose, rules);
    } else if rules.condition.is_some() || entry == *"breath-weapon" {
        // The entry says when it happens.
        (prose.special.when, prose.special.like) = (None, None);
        prose.special.aura &= rules.aura;
    }
    if NEVER_CARRIED.contains(&&*entry) {
        prose.special.rides.clear();
    }
    if !is_scripted && !has("poison|disease", &name) || NEVER_CARRIED.contains(&&*entry) {
        printed.special.rides.clear();
    }
    let is_new =
        |it: &Consequence| !printed.findings.iter().any(|own| own.effect.is_like(&it.effect));
    let mut guessed = prose.findings.iter().any(is_new)
        || !printed.special.then.is_empty()
        || !prose.special.effects.is_empty()
        || prose.special.save.is_some()
            && printed.special.save.is_none()
            && rules.save != prose.special.save;
    let is_action = prose.is_action;
    let hangs_on_save =
        prose.findings.iter().any(|it| it.branch == Branch::Fail) && !mentions.paragraph.is_empty();
    printed.take_in(prose);

    let special = &mut printed.special;
    if special.course.is_some() && special.save.is_none() {
        special.dc = None;
    } else if special.save.is_none() && rules.save.is_some() && !is_scripted {
        special.save = rules.save;
    } else if special.save.is_none() && (special.dc.is_some() || hangs_on_save) && !is_scripted {
        special.save = usual_save(&name, &special.tags, &printed.findings);
        guessed |= special.save.is_some();
    }
    if entry == *"breath-weapon" && printed.halves.is_none() {
        printed.halves = Some(true);
    }
    let (bonus, count) = (printed.bonus, printed.count);
    let mut special = Special { guessed, ..printed.into_special() };
    finish(&mut special, &name, is_action);
    match &*entry {
        "rake" => make_attack(&mut special, "claws", bonus, count.or(Some(2)), 0, owner.sheet),
        "powerful-charge" => make_attack(&mut special, "gore", bonus, None, 2, owner.sheet),
        "bleed" if special.damage.is_empty() => {
            special
                .damage
                .extend(count.map(i32::from).or(bonus).and_then(|it| it.to_string().parse().ok()));
        }
        // Its one save is against keeping the levels. Any other is for something else that it does.
        "energy-drain" => _ = special.save.take_if(|it| Some(*it) != rules.save),
        "fortification" if special.points.is_none() => {
            special.points =
                FORTIFICATIONS.iter().find(|it| has(it.0, &name)).map(|it| it.1.into());
        }
        _ => {}
    }
    special
}

/// Whether the paragraph has a save and an effect that the entry of its name has no place for, and so
/// is of some other ability.
fn is_namesake(rules: &Definition, prose: &Account) -> bool {
    let is_action = !rules.used.is_empty()
        && rules.effects.is_empty()
        && !rules.optional
        && rules.only.is_none();
    is_action && rules.save.is_none() && prose.special.dc.is_some() && prose.special.save.is_some()
}

/// Takes out a save that is not the entry's own, with the conditions that hang on it.
fn take_sequel(prose: &mut Account, rules: &Definition) -> Option<Instant> {
    let special = &mut prose.special;
    let (save, dc) = special.save.zip(special.dc).filter(|it| Some(it.0) != rules.save)?;
    (special.save, special.dc) = (None, prose.removal_dc);
    let hangs = |it: &mut Consequence| {
        it.branch == Branch::Fail
            && !matches!(it.effect, Effect::Loss(Detriment::Damage(_) | Detriment::Levels(_)))
    };
    let mut fail = prose.findings.extract_if(.., hangs).flat_map(|it| it.instants()).collect_vec();
    if fail.is_empty() {
        fail.push(Instant::Tell("is affected as its paragraph says".into()));
    }
    let (test, dc) = (Some(Test::Save(save)), Some(dc.into()));
    Some(Instant::Check { test, dc, roll: None, half: Vec::new(), pass: Vec::new(), fail })
}

/// An entry with effects of its own takes only its dice, its DC and its limits from the block.
fn keep_to_script(printed: &mut Account, prose: &mut Account, rules: &Definition) {
    let Special { save, dc, daily, size, course, called, rides, .. } =
        std::mem::take(&mut prose.special);
    let (save, dc) =
        if rules.save.is_some() || course.is_some() { (save, dc) } else { (None, None) };
    let rides = if rules.effects.is_empty() { rides } else { Vec::new() };
    prose.special = Special { save, dc, daily, size, course, called, rides, ..Special::default() };
    for reading in [&mut *printed, prose] {
        reading.halves = None;
        reading.findings.retain_mut(|finding| {
            let is_plain = finding.branch != Branch::Pass && finding.only.is_none();
            finding.branch = Branch::Fail;
            match &finding.effect {
                Effect::Loss(Detriment::Levels(dice)) => {
                    reading.special.points = Some(dice.clone().into())
                }
                Effect::Loss(Detriment::Bleed(dice)) if !rules.used.is_empty() => {
                    finding.effect = super::bracket::damage(dice)
                }
                Effect::Condition(_, Some(time)) if rules.lasts.is_some() => {
                    _ = reading.special.lasts.get_or_insert(time.clone())
                }
                _ => {}
            }
            is_plain
                && matches!(
                    finding.effect,
                    Effect::Loss(Detriment::Damage(_) | Detriment::Abilities { .. })
                )
        });
    }
}

/// Whether an entry's limit takes the printed size in place of its own.
fn goes_by_size(only: &Circumstance) -> bool {
    match only {
        Circumstance::All(all) => all.iter().any(goes_by_size),
        _ => matches!(only, Circumstance::Smaller(_)),
    }
}

/// For a DC that is printed without its save.
fn usual_save(name: &[&str], tags: &[Slug], findings: &[Consequence]) -> Option<Save> {
    let is_mental = |tags: &[Slug]| tags.iter().any(|it| it == "mind-affecting");
    let by_effect = |finding: &Consequence| match &finding.effect {
        _ if is_mental(tags) || has("gaze", name) => Save::Will,
        Effect::Condition(name, _)
            if catalog::ongoing(name).is_some_and(|it| is_mental(&it.1.tags)) =>
        {
            Save::Will
        }
        Effect::Penalty(..) => Save::Will,
        Effect::Loss(Detriment::Damage(_)) => Save::Ref,
        _ => Save::Fort,
    };
    match affliction::kind(name) {
        Some(AfflictionKind::Curse) => Some(Save::Will),
        Some(_) => Some(Save::Fort),
        None => findings.first().map(by_effect),
    }
}

/// Picks the rules' entry where only the figures point to one, and drops what needs figures it
/// lacks.
fn finish(special: &mut Special, name: &[&str], is_action: bool) {
    let has_effect = special.has_effect();
    let has_figures = has_effect || special.dc.is_some();
    if !has_figures && !Category::Ability.has(special.entry()) {
        (special.save, special.only, special.size, special.wards) = (None, None, None, false);
        special.tags.clear();
        special.once = false;
        special.guessed = false;
    }
    if !has_figures {
        special.like.take_if(|it| it.ends_with("-touch"));
        special.when.take_if(|it| *it != Trigger::Felled || !has("throes", name));
        special.aura = false;
    }
    if special.like.is_none() && !Category::Ability.has(&special.name) {
        special.like = match name {
            ["fear", "cone" | "ray"] | ["fear"] | ["fear", "aura"]
                if has_figures && !has_effect =>
            {
                Some("fear-spell".into())
            }
            _ if has("gaze", name) && has_figures && !is_action => Some("gaze".into()),
            [.., "breath"]
                if has_effect
                    && special.save.is_some()
                    && special.when.is_none()
                    && !special.aura =>
            {
                Some("breath-weapon".into())
            }
            _ => None,
        };
    }
    let rules = rules(special);
    let needs_limit = has_effect && !rules.only.as_ref().is_some_and(goes_by_size);
    if let Some(size) = special.size.filter(|&it| needs_limit && it < Size::Colossal) {
        let all = special.only.take().into_iter().chain([Circumstance::SizeAtMost(size)]);
        special.only = all_of(all.collect());
    }
    special.condition.take_if(|it| catalog::ongoing(it).is_none());
    special.tags = special.tags.iter().unique().cloned().collect();
}
