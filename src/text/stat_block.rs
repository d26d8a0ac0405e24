//! A sheet's figures as the lines of a stat block.

use itertools::Itertools;
use strum::VariantArray;

use super::{bracketed, capitalized, powers, spell_list, systems};
use crate::model::{Ability, AttackKind, Creature, Movement, Ruleset, Save, Sheet, Slug};
use crate::rules::combat::powers::Power;
use crate::rules::engine::attack_notation;
use crate::rules::figures::Figures;

pub fn lines(rules: &Ruleset, creature: &Creature) -> Vec<String> {
    let own = systems::ALL.iter().find_map(|it| it.stat_lines(rules, &creature.sheet));
    own.unwrap_or_else(|| usual_lines(rules, creature))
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

pub(super) fn features<'a>(names: impl IntoIterator<Item = &'a Slug>) -> String {
    capitalized(&names.into_iter().map(|it| it.spoken()).join(", "))
}

/// The layout for all rules that have none of their own.
fn usual_lines(rules: &Ruleset, creature: &Creature) -> Vec<String> {
    let (sheet, defenses) = (&creature.sheet, &creature.sheet.defenses);
    let signed = |bonus: Option<i32>| bonus.map(|bonus| format!("{bonus:+}"));
    let score = |ability| {
        sheet.scores.get(ability).map(|score| score.map_or("–".into(), |it| it.to_string()))
    };
    let hit_dice = sheet.hit_dice.as_ref().map(|dice| format!(" ({dice})")).unwrap_or_default();
    let figures = Figures::of(creature, rules);
    let specials = |are_auras: bool| {
        let all =
            sheet.specials.iter().map(Power::of_special).filter(|it| it.figures.aura == are_auras);
        Some(all.map(|it| powers::with_figures(&it, &figures)).join("; "))
    };
    let senses = sheet.senses.iter().map(|(name, &feet)| match feet {
        0 => name.spoken(),
        _ => format!("{} {feet} ft.", name.spoken()),
    });
    let against =
        sheet.saves_against.iter().map(|(tag, bonus)| format!("{bonus:+} vs. {}", tag.spoken()));
    let mut lines = vec![
        named([
            ("Alignment", sheet.alignment.map(|it| it.to_string().to_uppercase())),
            ("senses", Some(senses.format(", ").to_string())),
        ]),
        named([("Aura", specials(true))]),
        named([("hp", Some(format!("{}{hit_dice}", sheet.max_hp))), ("Init", signed(sheet.init))]),
        named([("AC", sheet.ac), ("touch", sheet.touch), ("flat-footed", sheet.flat_footed)]),
        bracketed(
            named(
                Save::VARIANTS
                    .iter()
                    .map(|save| (format!("{save:?}"), signed(sheet.saves.get(save).copied()))),
            ),
            against,
        ),
        named([
            ("DR", Some(defenses.dr.iter().join(", "))),
            ("SR", defenses.sr.map(|it| it.to_string())),
            ("hardness", (defenses.hardness > 0).then(|| defenses.hardness.to_string())),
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
        named([("Reach", sheet.reach.filter(|&it| it != 5).map(|it| format!("{it} ft.")))]),
        named([("Special", specials(false))]),
    ];
    lines.extend(sheet.spell_lists.iter().flat_map(spell_list::lines));
    lines.extend([
        named(Ability::VARIANTS.iter().map(|ability| (format!("{ability:?}"), score(ability)))),
        named([
            ("BAB", signed(sheet.bab)),
            (
                "CMB",
                signed(sheet.cmb).map(|it| {
                    bracketed(
                        it,
                        sheet.cmb_for.iter().map(|(kind, total)| format!("{total:+} {kind}")),
                    )
                }),
            ),
            (
                "CMD",
                sheet.cmd.map(|it| {
                    bracketed(
                        it.to_string(),
                        sheet.cmd_against.iter().map(|(kind, total)| format!("{total} vs. {kind}")),
                    )
                }),
            ),
        ]),
        named(
            sheet
                .skills
                .iter()
                .map(|(skill, &total)| (capitalized(&skill.spoken()), signed(Some(total)))),
        ),
        features(
            sheet.features.iter().filter(|it| sheet.specials.iter().all(|own| own.name != **it)),
        ),
        named([("Gear", Some(sheet.gear.iter().map(|it| it.spoken()).join(", ")))]),
        named([("Carries", Some(sheet.carried.iter().map(spell_list::carried).join(", ")))]),
    ]);
    lines
}
