//! An attack or a called shot rolled here, or the totals that a player announces.

use itertools::Itertools;

use super::shorthand::{self, Keyword, Meaning};
use super::{Choice, Next, Prompt, Read, UiState, creature};
use crate::command::{self, Call, Line, Verb, call, names};
use crate::model::{Attack, Creature, CreatureId, Slug};
use crate::rules::combat::attack::called_shots;
use crate::rules::combat::presumed;
use crate::rules::engine::attack_notation;
use crate::text::summary::{self, announced_critical};
use crate::ui::list::fuzzy;
use crate::ui::state;

/// The active creature attacks the selected one. When those are the same, or there is no fight,
/// the selected one attacks and the target is asked for first.
pub fn prompt(called: bool, selected: &Creature, ui: &UiState) -> Next {
    let (id, side) = (selected.id, selected.status.side);
    let begin = move |attacker, target, ui: &UiState| match (Parties { attacker, target }) {
        parties if called => parties.aim(ui),
        parties => parties.strike(None, ui),
    };
    if let Some(attacker) = presumed::actor(ui.encounter(), &[id]) {
        return begin(attacker, id, ui);
    }
    let targets = move |text: &str, ui: &UiState| {
        let others = ui.encounter().creatures.iter().filter(|it| it.id != id);
        let others = others.sorted_by_key(|it| (it.status.dead, it.status.side == side));
        creature::found(text, others.collect(), ui)
    };
    Prompt::listing(format!("{} attacks whom", state::label(selected)), targets)
        .example("a tag or a name")
        .does(ui, move |_, target, ui| {
            let &target = target.ok_or("nobody matches")?;
            ui.selected = Some(target);
            Ok(begin(id, target, ui).instead())
        })
}

pub fn critical(target: &Creature, ui: &UiState) -> Next {
    let (call, attacker) =
        (call!("crit").on([target]), presumed::actor(ui.encounter(), &[target.id]));
    Prompt::new(format!("Critical on {}", state::label(target)))
        .example(announced_critical(&ui.encounter().rules))
        .runs(ui, move |text, _, ui| announced(call.clone(), text, attacker, ui))
}

#[derive(Clone, Copy)]
struct Parties {
    attacker: CreatureId,
    target: CreatureId,
}

impl Parties {
    fn label(self, ui: &UiState) -> String {
        [self.attacker, self.target].map(|id| state::label(&ui.encounter()[id])).join(" attacks ")
    }

    /// The attacker's sheet has an attack, which can be rolled here.
    fn is_armed(self, ui: &UiState) -> bool {
        !ui.encounter()[self.attacker].sheet.attacks.is_empty()
    }

    /// Asks where a called shot is aimed, before the attack prompt.
    fn aim(self, ui: &UiState) -> Next {
        Prompt::listing(self.label(ui) + " at", move |text, ui| self.parts(text, ui))
            .example(match self.added(ui) {
                Some(added) => format!("then {added} · {{Rule}} the rule"),
                None => "the penalty is taken for you · {Rule} the rule".into(),
            })
            .runs(ui, move |text, at, ui| match (at, self.part_and_rest(text, ui).1) {
                (None, _) if text.is_empty() => Err("these rules have no called shots".into()),
                (None, _) => Err("it has no such part".into()),
                (_, "") => Ok(self.strike(at.cloned(), ui).instead()),
                (_, totals) => self.line(totals, None, at, ui).map(Next::from),
            })
    }

    /// What these rules add to an attack: `weak-point · maim`.
    fn added(self, ui: &UiState) -> Option<String> {
        let verb = if self.is_armed(ui) { call!("attack").verb } else { call!("hit").verb };
        let added = verb.added_flags(ui.encounter(), &[&ui.encounter()[self.attacker]]);
        Some(added.join(" · ")).filter(|it| !it.is_empty())
    }

    /// `left arm maim 25 9s` as `left arm` and the rest. The part is as many words as match one.
    fn part_and_rest<'t>(self, text: &'t str, ui: &UiState) -> (&'t str, &'t str) {
        let targets = called_shots::targets(ui.encounter(), Some(self.attacker), self.target);
        // A lone number is part of a name, as in `leg 2`.
        let totals = text.find(|c: char| c.is_ascii_digit()).filter(|&at| text[at..].contains(' '));
        let words = &text[..totals.unwrap_or(text.len())];
        let ends = words.match_indices(' ').map(|(at, _)| at).chain([words.len()]);
        let matches = |end: &usize| !fuzzy(&words[..*end], &targets, |it| &it.name).is_empty();
        let (part, rest) = text.split_at(ends.take_while(matches).last().unwrap_or(words.len()));
        (part, rest.trim_start())
    }

    fn parts(self, text: &str, ui: &UiState) -> Vec<Choice<Slug>> {
        let targets = called_shots::targets(ui.encounter(), Some(self.attacker), self.target);
        let is_known = ui.encounter()[self.target].sheet.ac.is_some();
        // Where the defender rolls, its first figure is a bonus and no AC.
        let figures = ui.figures(&ui.encounter()[self.target]);
        let defence = summary::listed(&figures).into_iter().next().filter(|it| it.signed);
        let found = fuzzy(self.part_and_rest(text, ui).0, targets, |it| &it.name).into_iter();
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

    /// The attack prompt. `at` is the part that a called shot is aimed at.
    fn strike(self, at: Option<Slug>, ui: &UiState) -> Next {
        let example = match at {
            _ if !self.is_armed(ui) => {
                "total and damage: 23 11s, 18 9s 4 fire · ranged · touch · magic · {Accept} rolls"
            }
            None => "{Accept} rolls it · f full · fl flanking · c cover · +2 · a player's: 23 11s",
            Some(_) => "{Accept} rolls it · moved · focus · aimed · a player's: 23 11s",
        };
        let added = self.added(ui);
        // Without a list of weapons there is nothing for a title to head.
        let example = match added.as_ref().filter(|_| !self.is_armed(ui)) {
            Some(added) => format!("total and damage: 23 11s · ranged · {added}"),
            None => example.into(),
        };
        let part = at.as_ref().map(|part| format!("'s {part}")).unwrap_or_default();
        Prompt::listing(self.label(ui) + &part, move |text, ui| self.weapons(text, ui))
            .example(example)
            .title(added.filter(|_| self.is_armed(ui)).map(|it| format!("These rules add: {it}")))
            .runs(ui, move |text, weapon, ui| self.line(text, weapon, at.as_ref(), ui))
    }

    /// The attacks that can be made, by number; or only the one that the text names.
    fn weapons(self, text: &str, ui: &UiState) -> Vec<Choice<usize>> {
        let Some((mut call, attacker)) = self.rolled(text, ui).ok().filter(|_| !is_announced(text))
        else {
            return Vec::new();
        };
        let (figures, named) = (ui.figures(attacker), call.take("with"));
        let usable = attacker.sheet.attacks.iter().zip(1..).filter(|(attack, number)| {
            named.as_ref().is_none_or(|it| it.parse() == Ok(*number))
                && (0..attack.count()).any(|nth| figures.useless_limb(attack, nth).is_none())
        });
        let row = |(attack, number): (&Attack, _)| {
            let now = Attack { damage: figures.damage(attack), ..attack.clone() };
            Choice::new(attack_notation::notation(&now), "", number)
        };
        usable.map(row).collect()
    }

    /// The attack as far as the text describes it, and who makes it.
    fn rolled<'u>(self, text: &str, ui: &'u UiState) -> Read<(Call, &'u Creature)> {
        let (call, encounter) = (call!("attack"), ui.encounter());
        let attacks = encounter[self.attacker].sheet.attacks.iter().zip(1..);
        let weapons = attacks.flat_map(|(attack, number)| {
            let weapon = move || Meaning::Value("with", format!("{number}"));
            attack.name.split(' ').map(move |word| (word.to_lowercase(), weapon()))
        });
        let flags = circumstances(call.verb, Some(self.attacker), ui);
        let words = shorthand::flags(["full"]).chain(weapons).chain(flags);
        let (mut call, amounts) = shorthand::read(call, text, words)?;
        let by = call.take("by").map(|name| names::creature(encounter, &name)).transpose()?;
        let attacker = &encounter[by.unwrap_or(self.attacker)];
        let (dice, bonus): (Vec<_>, _) =
            amounts.into_iter().partition(|it| it.contains(['d', 'D']));
        let call = call.on([attacker]).with("target", encounter[self.target].name());
        Ok((call.with_each("extra", dice).with_each("bonus", bonus), attacker))
    }

    fn line(self, text: &str, with: Option<&usize>, at: Option<&Slug>, ui: &UiState) -> Read<Line> {
        let [attacker, target] = [self.attacker, self.target].map(|id| &ui.encounter()[id]);
        if text == "1" {
            return Ok(call!("fumble").on([attacker]).with("target", target.name()).into());
        }
        if !is_announced(text) {
            return Ok(self.rolled(text, ui)?.0.or("with", with).with_each("at", at).into());
        }
        // A player's full attack is several hits: `23 11s, 18 9s`.
        let hits = text.split(", ").map(|it| it.trim_end_matches(',')).filter(|it| !it.is_empty());
        let hit = call!("hit").on([target]).with_each("at", at);
        hits.map(|text| announced(hit.clone(), text, Some(self.attacker), ui)).collect()
    }
}

/// A player's totals are two words that begin with a digit. A bonus begins with its sign.
fn is_announced(text: &str) -> bool {
    let words = command::bare_words(text).enumerate();
    let mut amounts = words.filter(|(_, word)| word.starts_with(|c: char| c.is_ascii_digit()));
    let total = amounts.next().filter(|(_, word)| !word.contains('d'));
    total.is_some_and(|(at, _)| at == 0 || amounts.next().is_some())
}

fn circumstances(verb: &Verb, attacker: Option<CreatureId>, ui: &UiState) -> Vec<Keyword> {
    let attacker = Vec::from_iter(attacker.map(|id| &ui.encounter()[id]));
    // These come first, so that `fl` and `c` mean them and not a rarer word.
    let common = ["flanking", "cover"].into_iter().chain(command::attack_flags());
    shorthand::flags(common.chain(verb.available_flags(ui.encounter(), &attacker))).collect()
}

/// Gives a `hit` or a `crit` its attack total and its damage.
fn announced(call: Call, text: &str, actor: Option<CreatureId>, ui: &UiState) -> Read<Call> {
    let words = shorthand::damage_types().take(3).chain(circumstances(call.verb, actor, ui));
    let words = words.chain(shorthand::materials()).chain(shorthand::damage_types());
    let words = words.chain(shorthand::weapon_kinds(&ui.encounter().rules));
    let (call, amounts) = shorthand::read(call, text, words)?;
    let [total, damage] = amounts[..] else {
        return Err(
            "type the attack total, then the damage and its type: 23 11s. A comma begins another hit, and a 1 alone is a fumble"
                .into(),
        );
    };
    let by = presumed::attacker(ui.encounter(), actor).map(|id| ui.encounter()[id].name());
    Ok(call.with("total", total).with("damage", damage).or("by", by).with_flags(["armed"]))
}
