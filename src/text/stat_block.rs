//! A creature as the lines of a stat block, in the published order and with its effective figures.

use itertools::Itertools;
use strum::VariantArray;

use super::figure::Listed;
use super::{between, bracketed, capitalized, joined, powers, spell_list, summary, systems};
use crate::model::{
    Ability, AttackKind, Creature, Movement, Ruleset, Save, Sheet, Skill, Slug, Test,
};
use crate::rules::combat::powers::Power;
use crate::rules::engine::attack_notation;
use crate::rules::figures::{Figures, Guard};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// `Defense`, `Offense` or `Statistics`.
    Heading,
    /// What the creature's own pane says too, such as its saves and its attacks.
    Fighting,
    Other,
}

pub fn lines(rules: &Ruleset, creature: &Creature) -> Vec<String> {
    lines_by_kind(&Figures::of(creature, rules)).into_iter().map(|it| it.1).collect()
}

pub fn lines_by_kind(figures: &Figures) -> Vec<(LineKind, String)> {
    let sheet = as_it_stands(figures);
    if let Some(own) = systems::ALL.iter().find_map(|it| it.stat_lines(figures.rules, &sheet)) {
        return own.into_iter().map(|it| (LineKind::Fighting, it)).collect();
    }
    let sections = [
        ("", opening(&sheet, figures)),
        ("Defense", defense(&sheet, figures)),
        ("Offense", offense(&sheet, figures)),
        ("Statistics", statistics(&sheet)),
    ];
    let headed = sections.into_iter().filter(|it| it.1.iter().any(|line| !line.1.is_empty()));
    let all =
        headed.flat_map(|(name, it)| [(LineKind::Heading, name.into())].into_iter().chain(it));
    all.filter(|it| !it.1.is_empty()).collect()
}

/// The sheet with all that has happened to the creature worked into it. What is unknown stays so.
fn as_it_stands(figures: &Figures) -> Sheet {
    let mut sheet = Sheet::clone(&figures.creature.sheet);
    let touch = Guard { touch: true, ..Guard::default() };
    sheet.max_hp = figures.max_hp().value();
    sheet.size = figures.size();
    sheet.init = sheet.init.map(|_| figures.initiative().value());
    sheet.ac = sheet.ac.map(|_| figures.ac(Guard::default()).value());
    sheet.touch = sheet.touch.map(|_| figures.ac(touch).value());
    sheet.flat_footed = sheet.flat_footed.map(|_| figures.flat_footed_ac().value());
    sheet.defenses.sr = figures.spell_resistance();
    sheet.cmb = sheet.cmb.map(|it| figures.cmb_from(it).value());
    sheet.cmd = sheet.cmd.map(|it| figures.cmd_from(it).value());
    sheet.cmb_for.values_mut().for_each(|it| *it = figures.cmb_from(*it).value());
    sheet.cmd_against.values_mut().for_each(|it| *it = figures.cmd_from(*it).value());
    sheet.attacks.iter_mut().for_each(|it| *it = figures.as_it_stands(it));
    sheet.saves.iter_mut().for_each(|(&save, it)| *it = figures.save(save).value());
    for (&peril, needed) in &mut sheet.throws {
        *needed -= figures.test(Test::Against(peril)).value();
    }
    for (&ability, score) in &mut sheet.scores {
        *score = figures.score(ability).map(|it| it.value());
    }
    let speeds = Movement::VARIANTS.iter().filter_map(|&it| Some((it, figures.speed(it)?.value())));
    sheet.speeds = speeds.collect();
    for (name, total) in &mut sheet.skills {
        *total += name.parse::<Skill>().map_or(0, |it| figures.skill(it).change());
    }
    for list in &mut sheet.spell_lists {
        let shift = figures.shift(list.ability());
        list.spells.iter_mut().flat_map(|it| &mut it.dc).for_each(|dc| *dc += shift);
    }
    sheet
}

/// The figures that are there, each after its name.
pub(super) fn named<T: ToString>(
    figures: impl IntoIterator<Item = (impl ToString, Option<T>)>,
) -> String {
    let each =
        figures.into_iter().map(|(name, it)| between(&(name.to_string() + " "), &plain(it), ""));
    joined(", ", each)
}

pub(super) fn attacks(sheet: &Sheet, kind: AttackKind) -> String {
    let attacks = sheet.attacks.iter().filter(|it| it.kind == kind).cloned().collect_vec();
    named([(format!("{kind:?}"), Some(attack_notation::line(&attacks)))])
}

pub(super) fn features<'a>(names: impl IntoIterator<Item = &'a Slug>) -> String {
    capitalized(&names.into_iter().map(|it| it.spoken()).join(", "))
}

/// `Init +2; Senses scent`: each part that says anything, after its label.
fn parts<const N: usize>(parts: [(&str, String); N]) -> String {
    let said = parts.into_iter().filter(|it| !it.1.is_empty());
    said.map(|(label, text)| if label.is_empty() { text } else { format!("{label} {text}") })
        .join("; ")
}

fn plain(figure: Option<impl ToString>) -> String {
    figure.map(|it| it.to_string()).unwrap_or_default()
}

fn signed(bonus: Option<i32>) -> String {
    plain(bonus.map(|bonus| format!("{bonus:+}")))
}

fn specials(sheet: &Sheet, figures: &Figures, are_auras: bool) -> String {
    let all = sheet.specials.iter().map(Power::of_special);
    all.filter(|it| it.figures.aura == are_auras)
        .map(|it| powers::with_figures(&it, figures))
        .join(", ")
}

fn opening(sheet: &Sheet, figures: &Figures) -> Vec<(LineKind, String)> {
    let alignment = sheet.alignment.map(|it| it.to_string().to_uppercase());
    let mut senses = sheet.senses.iter().map(|(name, &feet)| match feet {
        0 => name.spoken(),
        _ => format!("{} {feet} ft.", name.spoken()),
    });
    let lines = [
        parts([("CR", plain(sheet.cr)), ("XP", plain(sheet.xp))]),
        alignment.into_iter().chain([summary::kind(sheet)]).join(" "),
        parts([
            ("Init", signed(sheet.init)),
            ("Senses", senses.join(", ")),
            ("Perception", signed(sheet.skills.get("perception").copied())),
        ]),
        parts([("Aura", specials(sheet, figures, true))]),
    ];
    lines.map(|it| (LineKind::Other, it)).into()
}

/// Rules in which the defender rolls have other figures in place of the three ACs.
fn armor_class(sheet: &Sheet, figures: &Figures) -> String {
    let mut own = vec![Listed::new("AC", figures.ac(Guard::default()))];
    systems::ALL.iter().for_each(|it| it.restate(figures, &mut own));
    match own.len() {
        1 => named([("AC", sheet.ac), ("touch", sheet.touch), ("flat-footed", sheet.flat_footed)]),
        _ => named(own.iter().map(|it| (&it.name, sheet.ac.map(|_| it.now())))),
    }
}

fn defense(sheet: &Sheet, figures: &Figures) -> Vec<(LineKind, String)> {
    let (defenses, hp) = (&sheet.defenses, figures.hp());
    let positive = |figure: i32| plain(Some(figure).filter(|&it| it > 0));
    let hp = if hp == sheet.max_hp { hp.to_string() } else { format!("{hp}/{}", sheet.max_hp) };
    let save = |save: &Save| (format!("{save:?}"), Some(signed(sheet.saves.get(save).copied())));
    let mut against =
        sheet.saves_against.iter().map(|(tag, bonus)| format!("{bonus:+} vs. {}", tag.spoken()));
    let health = parts([
        ("hp", bracketed(hp, sheet.hit_dice.iter().map(ToString::to_string))),
        ("fast healing", positive(defenses.fast_healing)),
        ("regeneration", plain(defenses.regeneration.as_ref().map(|it| &it.0))),
    ]);
    let saves = parts([("", named(Save::VARIANTS.iter().map(save))), ("", against.join(", "))]);
    let wards = parts([
        ("DR", defenses.dr.iter().join(", ")),
        ("hardness", positive(figures.hardness())),
        ("Immune", defenses.immune.iter().map(Slug::spoken).join(", ")),
        ("Resist", named(defenses.resist.iter().map(|(to, amount)| (to, Some(amount))))),
        ("SR", plain(defenses.sr)),
    ]);
    let heals = defenses.fast_healing > 0 || defenses.regeneration.is_some();
    vec![
        (LineKind::Fighting, armor_class(sheet, figures)),
        (if heals { LineKind::Other } else { LineKind::Fighting }, health),
        (LineKind::Fighting, saves),
        (LineKind::Other, wards),
        (LineKind::Other, parts([("Vulnerable to", defenses.vulnerable.iter().join(", "))])),
    ]
}

fn offense(sheet: &Sheet, figures: &Figures) -> Vec<(LineKind, String)> {
    let mut speeds = sheet.speeds.iter().map(|(&how, feet)| match how {
        Movement::Land => format!("{feet} ft."),
        _ => format!("{how} {feet} ft."),
    });
    let reach = sheet.reach.filter(|&it| it != 5).map(|it| format!("{it} ft."));
    let lines = [
        (LineKind::Fighting, parts([("Speed", speeds.join(", "))])),
        (LineKind::Fighting, attacks(sheet, AttackKind::Melee)),
        (LineKind::Fighting, attacks(sheet, AttackKind::Ranged)),
        (LineKind::Other, parts([("Reach", plain(reach))])),
        (LineKind::Fighting, parts([("Special", specials(sheet, figures, false))])),
    ];
    let spells = sheet.spell_lists.iter().flat_map(spell_list::lines);
    lines.into_iter().chain(spells.map(|it| (LineKind::Fighting, it))).collect()
}

fn statistics(sheet: &Sheet) -> Vec<(LineKind, String)> {
    let score = |ability| {
        sheet.scores.get(ability).map(|score| score.map_or("–".into(), |it| it.to_string()))
    };
    let cmb_for = sheet.cmb_for.iter().map(|(kind, total)| format!("{total:+} {kind}"));
    let cmd_against = sheet.cmd_against.iter().map(|(kind, total)| format!("{total} vs. {kind}"));
    let skill = |(name, &total): (&Slug, &i32)| (name.titled(), Some(signed(Some(total))));
    let is_no_special = |it: &&Slug| sheet.specials.iter().all(|own| own.name != **it);
    let features = sheet.features.iter().filter(is_no_special);
    let lines = [
        named(Ability::VARIANTS.iter().map(|ability| (format!("{ability:?}"), score(ability)))),
        parts([
            ("Base Atk", signed(sheet.bab)),
            ("CMB", plain(sheet.cmb.map(|it| bracketed(format!("{it:+}"), cmb_for)))),
            ("CMD", plain(sheet.cmd.map(|it| bracketed(it.to_string(), cmd_against)))),
        ]),
        parts([("Feats and qualities", features.map(Slug::spoken).join(", "))]),
        parts([("Skills", named(sheet.skills.iter().map(skill)))]),
        parts([("Gear", sheet.gear.iter().map(Slug::spoken).join(", "))]),
        parts([("Carries", sheet.carried.iter().map(spell_list::carried).join(", "))]),
    ];
    lines.map(|it| (LineKind::Other, it)).into()
}
