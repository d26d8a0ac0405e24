//! A sheet's figures as the lines of a stat block.

use itertools::Itertools;
use strum::VariantArray;

use super::{capitalized, systems};
use crate::model::{Ability, AttackKind, Creature, Movement, Ruleset, Save, Sheet};
use crate::rules::engine::attack_notation;

pub fn lines(rules: &Ruleset, creature: &Creature) -> Vec<String> {
    let own = systems::ALL.iter().find_map(|it| it.stat_lines(rules, &creature.sheet));
    own.unwrap_or_else(|| usual_lines(creature))
}

/// The figures that are there, each after its name.
pub(super) fn named<T: ToString>(
    figures: impl IntoIterator<Item = (impl ToString, Option<T>)>,
) -> String {
    let known = figures
        .into_iter()
        .filter_map(|(name, figure)| Some((name.to_string(), figure?.to_string())));
    known
        .filter(|(_, figure)| !figure.is_empty())
        .map(|(name, figure)| format!("{name} {figure}"))
        .join(", ")
}

pub(super) fn attacks(sheet: &Sheet, kind: AttackKind) -> String {
    let attacks = sheet.attacks.iter().filter(|it| it.kind == kind).cloned().collect_vec();
    named([(format!("{kind:?}"), Some(attack_notation::line(&attacks)))])
}

pub(super) fn features(sheet: &Sheet) -> String {
    capitalized(&sheet.features.iter().map(|it| it.spoken()).join(", "))
}

/// The layout for all rules that have none of their own.
fn usual_lines(creature: &Creature) -> Vec<String> {
    let (sheet, defenses) = (&creature.sheet, &creature.sheet.defenses);
    let signed = |bonus: Option<i32>| bonus.map(|bonus| format!("{bonus:+}"));
    let score = |ability| {
        sheet.scores.get(ability).map(|score| score.map_or("–".into(), |it| it.to_string()))
    };
    let hit_dice = sheet.hit_dice.as_ref().map(|dice| format!(" ({dice})")).unwrap_or_default();
    vec![
        named([("hp", Some(format!("{}{hit_dice}", sheet.max_hp))), ("Init", signed(sheet.init))]),
        named([("AC", sheet.ac), ("touch", sheet.touch), ("flat-footed", sheet.flat_footed)]),
        named(
            Save::VARIANTS
                .iter()
                .map(|save| (format!("{save:?}"), signed(sheet.saves.get(save).copied()))),
        ),
        named([
            ("DR", Some(defenses.dr.iter().join(", "))),
            ("resist", Some(named(defenses.resist.iter().map(|(to, amount)| (to, Some(amount)))))),
            ("immune", Some(defenses.immune.iter().join(", "))),
            ("vulnerable", Some(defenses.vulnerable.iter().join(", "))),
            (
                "fast healing",
                (defenses.fast_healing > 0).then(|| defenses.fast_healing.to_string()),
            ),
            ("regeneration", defenses.regeneration.as_ref().map(|it| it.0.to_string())),
        ]),
        named(sheet.speeds.iter().map(|(&how, feet)| {
            (if how == Movement::Land { "Speed" } else { how.into() }, Some(feet))
        })),
        attacks(sheet, AttackKind::Melee),
        attacks(sheet, AttackKind::Ranged),
        named(Ability::VARIANTS.iter().map(|ability| (format!("{ability:?}"), score(ability)))),
        named([
            ("BAB", signed(sheet.bab)),
            ("CMB", signed(sheet.cmb)),
            ("CMD", sheet.cmd.map(|it| it.to_string())),
        ]),
        named(
            sheet
                .skills
                .iter()
                .map(|(skill, &total)| (capitalized(&skill.spoken()), signed(Some(total)))),
        ),
        features(sheet),
        named([("Gear", Some(sheet.gear.iter().map(|it| it.spoken()).join(", ")))]),
    ]
}
