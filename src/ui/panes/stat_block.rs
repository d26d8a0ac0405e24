//! A sheet as a GM reads it: the figures that the rules use, then the notes and the imported text.

use itertools::Itertools;
use ratatui::layout::Rect;
use strum::VariantArray;

use super::diagram;
use crate::export::summary;
use crate::model::{Ability, AttackKind, Creature, Encounter, Movement, Save};
use crate::rules::arms;
use crate::ui::canvas::Canvas;
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

/// Says whether there was more than fits.
pub fn draw(canvas: &mut Canvas, area: Rect, encounter: &Encounter, creature: &Creature) -> bool {
    if area.is_empty() {
        return false;
    }
    let inside = pen::pane(canvas, area, "Stat block", theme::STRONG);
    let mut pen = Pen::new(canvas, inside);
    diagram::write(&mut pen, creature, &encounter.rules);
    write(pen.down(), encounter, creature);
    pen.overflowed()
}

/// The figures that are there, each after its name.
fn named<T: ToString>(figures: impl IntoIterator<Item = (impl ToString, Option<T>)>) -> String {
    let known = figures
        .into_iter()
        .filter_map(|(name, figure)| Some((name.to_string(), figure?.to_string())));
    known
        .filter(|(_, figure)| !figure.is_empty())
        .map(|(name, figure)| format!("{name} {figure}"))
        .join(", ")
}

/// The layout for all rules that have none of their own.
fn usual_lines(creature: &Creature) -> Vec<String> {
    let (sheet, defenses) = (&creature.sheet, &creature.sheet.defenses);
    let signed = |bonus: Option<i32>| bonus.map(|bonus| format!("{bonus:+}"));
    let attacks = |kind| {
        arms::line(&sheet.attacks.iter().filter(|it| it.kind == kind).cloned().collect_vec())
    };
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
        named([("Melee", Some(attacks(AttackKind::Melee)))]),
        named([("Ranged", Some(attacks(AttackKind::Ranged)))]),
        named(Ability::VARIANTS.iter().map(|ability| (format!("{ability:?}"), score(ability)))),
        named([
            ("BAB", signed(sheet.bab)),
            ("CMB", signed(sheet.cmb)),
            ("CMD", sheet.cmd.map(|it| it.to_string())),
        ]),
        named(sheet.skills.iter().map(|(skill, &total)| {
            (crate::export::capitalized(&skill.spoken()), signed(Some(total)))
        })),
        crate::export::capitalized(
            &sheet.features.iter().map(|feature| feature.spoken()).join(", "),
        ),
        named([("Gear", Some(sheet.gear.iter().map(|it| it.spoken()).join(", ")))]),
    ]
}

pub fn write(pen: &mut Pen, encounter: &Encounter, creature: &Creature) {
    let sheet = &creature.sheet;
    pen.paragraph(&summary::kind(creature), theme::STRONG);
    for line in summary::stat_lines(encounter, creature).unwrap_or_else(|| usual_lines(creature)) {
        pen.paragraph(&line, theme::PLAIN);
    }
    for attack in sheet.attacks.iter().filter(|attack| attack.guessed) {
        pen.paragraph(
            &format!("{}: {}?", attack.name, attack.types.iter().join(", ")),
            theme::NOTICE,
        );
    }
    for (text, style) in [(&sheet.notes, theme::PLAIN), (&sheet.text, theme::FAINT)] {
        if !text.is_empty() {
            pen.down().paragraph(text, style);
        }
    }
}
