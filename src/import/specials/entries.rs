//! Fits what was read to the rules' entry for a special, where they have one.

use itertools::Itertools;

use super::affliction;
use super::mentions::Mentions;
use super::owner::Owner;
use super::phrases::PHRASES;
use super::prose::limits::all_of;
use super::reading::{Account, Branch, Consequence, Effect};
use super::terms::{self, Detriment};
use super::words::{Text, after, has, matched};
use crate::dice::Dice;
use crate::import::stat_block::{BlockLabel, StatBlock};
use crate::model::{
    AfflictionKind, Attack, AttackKind, Circumstance, ExtraDamage, Save, Sheet, Slug, Special,
    Trigger,
};
use crate::rules::engine::attack_notation;
use crate::rules::engine::catalog::{self, Category, Definition};

/// The rules play these in the attack itself, by their printed figures alone.
const IN_ATTACKS: [&str; 4] = ["sneak-attack", "powerful-charge", "fortification", "pounce"];
/// No entry has this name, so a special that is like it is played by its own figures.
const AS_PRINTED: &str = "as-printed";
const FORTIFICATIONS: [(&str, i32); 3] = [("light", 25), ("moderate|medium", 50), ("heavy", 75)];

pub fn rules(special: &Special) -> &'static Definition {
    Category::Ability.get(special.entry()).map_or(Definition::unknown(), |it| it.1)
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
    Some(entry.clone()).filter(|it| **it != name.join("-"))
}

/// For a class feature, its level if the block gives that.
pub fn class_level(name: &[&str], mentions: &Mentions, block: &StatBlock) -> Option<Option<i32>> {
    let is_named = |phrase: &str| match matched(&format!("greater|mighty? {phrase}"), name) {
        Some(count) => count == name.len() || name[0] == "smite",
        None => false,
    };
    let (_, classes) = PHRASES.class_features.iter().find(|it| is_named(&it.0))?;
    let standing = format!("{} {}", block.text(BlockLabel::Race), block.text(BlockLabel::Class));
    let (standing, figures) = (Text::new(&standing), mentions.figures.join(" "));
    let (standing, figures) = (standing.words(), Text::new(&figures));
    let own =
        after(classes, &standing).find_map(|rest| rest.iter().find_map(|it| it.parse::<u8>().ok()));
    let alone = || block.class_level().filter(|_| has(classes, &standing));
    // `As a 5th-level paladin`.
    let figures = figures.words();
    let stated = figures
        .windows(2)
        .find(|it| it[1] == "level")
        .and_then(|it| it[0].trim_end_matches(char::is_alphabetic).parse::<u8>().ok());
    let by_dice = || {
        let dice = (0..figures.len())
            .filter_map(|at| terms::dice(&mut &figures[at..]))
            .find(|it| it.count() > 0);
        dice.filter(|_| has("hands|corruption", name)).map(|it| 2 * it.count() as i32)
    };
    Some(stated.or(own).map(i32::from).or_else(alone).or_else(by_dice))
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
        keep_to_script(&mut printed, &mut prose, rules);
    } else if rules.condition.is_some() || entry == *"breath-weapon" {
        // The entry says when it happens.
        (prose.special.when, prose.special.like) = (None, None);
        prose.special.aura &= rules.aura;
    }
    if !is_scripted && !has("poison|disease", &name)
        || entry == *"constrict"
        || entry == *"swallow-whole"
    {
        printed.special.rides.clear();
    }
    let is_new =
        |it: &Consequence| !printed.findings.iter().any(|own| own.effect.is_like(&it.effect));
    let mut guessed = prose.findings.iter().any(is_new)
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
        Effect::Loss(Detriment::Damage(_)) => Save::Ref,
        _ => Save::Fort,
    };
    match affliction::kind(name) {
        Some(AfflictionKind::Curse) => Some(Save::Will),
        Some(_) => Some(Save::Fort),
        None => findings.first().map(by_effect),
    }
}

/// The entries that only the figures point to, and what makes no sense without any figures.
fn finish(special: &mut Special, name: &[&str], is_action: bool) {
    let has_effect = special.has_effect();
    let has_figures = has_effect || special.dc.is_some();
    if !has_figures && !Category::Ability.has(special.entry()) {
        (special.save, special.only, special.size, special.wards) = (None, None, None, false);
        special.tags.clear();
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
    if let Some(size) =
        special.size.filter(|_| !matches!(rules.only, Some(Circumstance::Smaller(_))) && has_effect)
    {
        let all = special.only.take().into_iter().chain([Circumstance::SizeAtMost(size)]);
        special.only = all_of(all.collect());
    }
    special.condition.take_if(|it| catalog::ongoing(it).is_none());
    special.tags = special.tags.iter().unique().cloned().collect();
}

/// A rake or a powerful charge is one of the creature's attacks with other figures. Where its bonus is
/// not printed, it is that attack's and `more`.
fn make_attack(
    special: &mut Special,
    usual: &str,
    bonus: Option<i32>,
    count: Option<u8>,
    more: i32,
    sheet: &Sheet,
) {
    let nouns = std::mem::take(&mut special.rides);
    let melee = || sheet.attacks.iter().filter(|it| it.kind == AttackKind::Melee);
    let named = |noun: &str| melee().find(|it| catalog::is_called(it, noun));
    let own = nouns.iter().find_map(|it| named(it)).or_else(|| named(usual.trim_end_matches('s')));
    let own = own.or_else(|| melee().next().filter(|_| count.is_none())).cloned();
    let bonus = bonus
        .or_else(|| Some(own.as_ref().or(melee().next())?.bonuses.first()?.saturating_add(more)));
    let plain =
        || attack_notation::read(&format!("{usual} +0"), Some(AttackKind::Melee)).ok()?.pop();
    let dice = |it: &crate::model::Harm| it.amount.fixed().cloned().unwrap_or(Dice::flat(0));
    let (Some(own), Some(bonus), [first, others @ ..]) =
        (own.or_else(plain), bonus, &special.damage[..])
    else {
        return;
    };
    special.attack = Some(Attack {
        count: count.map(|it| it.clamp(1, Attack::MOST_REPEATS)).filter(|&it| it > 1),
        bonuses: vec![bonus.clamp(-crate::dice::LARGEST_FIGURE, crate::dice::LARGEST_FIGURE)],
        damage: Some(dice(first)),
        extra: others
            .iter()
            .map(|it| ExtraDamage { dice: dice(it), damage_type: it.types.first().copied() })
            .collect(),
        riders: if count.is_some() { Vec::new() } else { own.riders },
        routine: 0,
        ..own
    });
    special.damage.clear();
}
