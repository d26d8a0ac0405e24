//! A called shot: its target, then the part, and then the attack.

use itertools::Itertools;

use super::choice::Choice;
use super::prompt::Prompt;
use super::{announced, creature, menu};
use crate::command::{Line, call};
use crate::model::{Creature, CreatureId, Slug};
use crate::rules::combat::attack::called_shots;
use crate::rules::combat::presumed;
use crate::text::figure;
use crate::ui::list::fuzzy;
use crate::ui::modals::Next;
use crate::ui::state::UiState;

/// The active creature shoots at the selected one. When those are the same, or there is no fight,
/// the selected one shoots and the target is asked for first.
pub fn prompt(selected: &Creature, ui: &UiState) -> Next {
    let (id, side) = (selected.id, selected.status.side);
    if let Some(attacker) = presumed::actor(ui.encounter(), &[id]) {
        return aim(attacker, id, ui);
    }
    let targets = move |text: &str, ui: &UiState| {
        let others = ui.encounter().creatures.iter().filter(|it| it.id != id);
        let others = others.sorted_by_key(|it| (it.status.dead, it.status.side == side));
        creature::found(text, others.collect(), ui)
    };
    Prompt::listing(format!("{} attacks whom", selected.label()), targets)
        .example("a tag or a name")
        .does(ui, move |_, target, ui| {
            let &target = target.ok_or("nobody matches")?;
            ui.selected = Some(target);
            Ok(aim(id, target, ui).instead())
        })
}

fn aim(attacker: CreatureId, target: CreatureId, ui: &UiState) -> Next {
    let label = [attacker, target].map(|id| ui.encounter()[id].label()).join(" attacks ");
    Prompt::listing(label + " at", move |text, ui| parts(attacker, target, text, ui))
        .example(match announced::added(&ui.encounter()[attacker], ui) {
            Some(added) => format!("then {added} · {{Rule}} the rule"),
            None => "the penalty is taken for you · {Rule} the rule".into(),
        })
        .runs(ui, move |text, at, ui| {
            match (
                at,
                part_and_rest(text, &called_shots::targets(ui.encounter(), Some(attacker), target))
                    .1,
            ) {
                (None, _) if text.is_empty() => Err("these rules have no called shots".into()),
                (None, _) => Err("it has no such part".into()),
                (Some(at), "") => Ok(menu::called_shot(attacker, target, at.clone(), ui).instead()),
                (Some(at), totals) => {
                    let hit = call!("hit").on([&ui.encounter()[target]]).with("at", at);
                    Ok(Line::from_iter(announced::hits(&hit, totals, attacker, ui)?).into())
                }
            }
        })
}

fn parts(attacker: CreatureId, target: CreatureId, text: &str, ui: &UiState) -> Vec<Choice<Slug>> {
    let targets = called_shots::targets(ui.encounter(), Some(attacker), target);
    let is_known = ui.encounter()[target].sheet.ac.is_some();
    // Where the defender rolls, its first figure is a bonus and no AC.
    let figures = ui.figures(&ui.encounter()[target]);
    let defence = figure::listed(&figures).into_iter().next().filter(|it| it.signed);
    let found = fuzzy(part_and_rest(text, &targets).0, targets, |it| &it.name).into_iter();
    let choices = found.map(|it| {
        let ac = match &defence {
            _ if !is_known => String::new(),
            Some(rolled) => format!(" against {} {}", rolled.name.to_lowercase(), rolled.now()),
            None => format!(" against AC {}", it.ac),
        };
        let aim = it.aim_dc.map(|dc| format!(", after a check to aim (DC {dc} at most)"));
        let detail = format!("{:+} to hit{ac}{}", it.penalty, aim.unwrap_or_default());
        Choice::named(&it.name, detail, it.name.clone())
    });
    choices.collect()
}

/// `left arm maim 25 9s` as `left arm` and the rest. The part is as many words as match one.
fn part_and_rest<'t>(text: &'t str, targets: &[called_shots::Target]) -> (&'t str, &'t str) {
    // A lone number is part of a name, as in `leg 2`.
    let totals = text.find(|c: char| c.is_ascii_digit()).filter(|&at| text[at..].contains(' '));
    let words = &text[..totals.unwrap_or(text.len())];
    let ends = words.match_indices(' ').map(|(at, _)| at).chain([words.len()]);
    let matches = |end: &usize| !fuzzy(&words[..*end], targets, |it| &it.name).is_empty();
    let (part, rest) = text.split_at(ends.take_while(matches).last().unwrap_or(words.len()));
    (part, rest.trim_start())
}
