//! An attack or a called shot rolled here, or the totals that a player announces.

use super::shorthand::{self, Keyword, Shorthand};
use super::{Choice, Grammar, Typed, creature, prompt};
use crate::command::{self, added_flags, names, quote};
use crate::model::{AttackKind, Creature, CreatureId};
use crate::rules::combat::attack::called_shots;
use crate::rules::engine::attack_notation;
use crate::ui::list::fuzzy;
use crate::ui::modals::{Modal, Next};
use crate::ui::state::{self, UiState};
use itertools::Itertools;

/// The active creature attacks the selected one. When those are the same, or there is no fight,
/// the selected one attacks and the target is asked for first.
pub fn open(called: bool, ui: &UiState) -> Box<dyn Modal> {
    match (ui.encounter().active(), ui.selected) {
        (Some(attacker), Some(target)) if attacker != target => begin(called, attacker, target, ui),
        _ => prompt(TargetPrompt { called }, ui),
    }
}

fn begin(called: bool, attacker: CreatureId, target: CreatureId, ui: &UiState) -> Box<dyn Modal> {
    let armed = !ui.encounter()[attacker].sheet.attacks.is_empty();
    let attack = AttackPrompt { attacker, target, armed, at: None };
    if called { prompt(AimPrompt(attack), ui) } else { prompt(attack, ui) }
}

/// Asks where a called shot is aimed, before the attack prompt.
struct AimPrompt(AttackPrompt);

/// `head 25 9s` as `head` and `25 9s`.
fn part_and_totals(text: &str) -> (&str, &str) {
    // A lone number is part of a name, as in `leg 2`.
    let at = text.find(|c: char| c.is_ascii_digit()).filter(|&at| text[at..].contains(' '));
    text.split_at(at.unwrap_or(text.len()))
}

impl Grammar for AimPrompt {
    fn label(&self, ui: &UiState) -> String {
        self.0.label(ui) + " at"
    }

    fn example(&self) -> &str {
        "the penalty is taken for you · {Rule} the rule"
    }

    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let targets = called_shots::targets(ui.encounter(), Some(self.0.attacker), self.0.target);
        let known = ui.encounter()[self.0.target].sheet.ac.is_some();
        let ac = |ac: i32| if known { format!(" against AC {ac}") } else { String::new() };
        let aim = |dc: Option<i32>| {
            dc.map(|dc| format!(", after a check to aim (DC {dc} at most)")).unwrap_or_default()
        };
        let found = fuzzy(part_and_totals(text).0, targets, |it| &it.name).into_iter();
        found
            .map(|it| {
                Choice::new(
                    &it.name,
                    format!("{:+} to hit{}{}", it.penalty, ac(it.ac), aim(it.aim_dc)),
                    &it.name,
                )
            })
            .collect()
    }

    /// The shot as it would be rolled, so that its odds show while the part is chosen.
    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let shot =
            AttackPrompt { at: Some(typed.choice.ok_or_else(String::new)?.to_owned()), ..self.0 };
        let text = part_and_totals(typed.text).1;
        if shot.armed || !text.is_empty() {
            shot.line(Typed { text, choice: None }, ui)
        } else {
            Ok(String::new())
        }
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        let nothing = if typed.text.is_empty() {
            "these rules have no called shots"
        } else {
            "it has no such part"
        };
        let attack = AttackPrompt { at: Some(typed.choice.ok_or(nothing)?.to_owned()), ..self.0 };
        if part_and_totals(typed.text).1.is_empty() {
            return Ok(Next::Open(prompt(attack, ui)).instead());
        }
        self.line(typed, ui).map(Next::run)
    }
}

struct TargetPrompt {
    called: bool,
}

impl Grammar for TargetPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("{} attacks whom", ui.creature().map(state::label).unwrap_or_default())
    }

    fn example(&self) -> &str {
        "a tag or a name"
    }

    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let side = ui.creature().map(|it| it.status.side);
        let others = ui.encounter().creatures.iter().filter(|it| Some(it.id) != ui.selected);
        creature::found(
            text,
            others.sorted_by_key(|it| (it.status.dead, Some(it.status.side) == side)),
            ui,
        )
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        let target = creature::chosen(typed, ui)?;
        let attacker = ui.selected.replace(target).unwrap_or(target);
        Ok(Next::Open(begin(self.called, attacker, target, ui)).instead())
    }
}

fn circumstances(ui: &UiState) -> impl Iterator<Item = Keyword> {
    // These come first, so that `fl` and `c` mean them and not a rarer word.
    let common = ["flanking", "cover"].into_iter().chain(command::attack_flags());
    shorthand::flags(
        common.chain(["moved", "focus", "aimed"]).chain(added_flags(&ui.encounter().rules)),
    )
}

/// `hit` or `crit` from an attack total and its damage.
fn announced(
    verb: &str,
    text: &str,
    attacker: Option<&Creature>,
    target: &Creature,
    ui: &UiState,
) -> Result<String, String> {
    let words = shorthand::physical_types()
        .chain(circumstances(ui))
        .chain(shorthand::flags(["nonlethal", "ranged"]));
    let vocabulary =
        words.chain(shorthand::materials()).chain(shorthand::damage_types()).collect_vec();
    let mut read = shorthand::read(text, &vocabulary)?;
    let by = read.take("by").map(|name| names::creature(ui.encounter(), &name)).transpose()?;

    let [total, damage] = &read.amounts[..] else {
        return Err(
            "type the attack total, then the damage and its type: 23 11s. A comma begins another hit, and a 1 alone is a fumble"
                .into(),
        );
    };
    let mut line = format!("{verb} {} total={total} damage={damage}", quote(target.name()));
    // Totals typed on the turn of a creature that is down are somebody else's.
    let attacker = attacker.filter(|it| ui.figures(it).is_conscious());
    let attacker = by.map(|id| &ui.encounter()[id]).or(attacker);
    // Damage without a type would be exact, and pass through DR.
    let kind = if read.has("ranged") { AttackKind::Ranged } else { AttackKind::Melee };
    let own = attacker.iter().flat_map(|it| &it.sheet.attacks);
    let weapon = own.min_by_key(|it| it.kind != kind).filter(|it| !it.types.is_empty());
    if let Some(weapon) = weapon.filter(|_| !read.has("type=") && !read.has("with=")) {
        line += &format!(" type={}", weapon.types.iter().join(","));
    }
    if let Some(attacker) = attacker {
        line += &format!(" by={}", quote(attacker.name()));
    }
    Ok(read.after(line))
}

struct AttackPrompt {
    attacker: CreatureId,
    target: CreatureId,
    /// The attacker's sheet has an attack, which can be rolled here.
    armed: bool,
    /// The part that a called shot is aimed at.
    at: Option<String>,
}

/// A player's totals begin with a digit. A bonus begins with its sign.
fn is_announced(text: &str) -> bool {
    let first = text.split_whitespace().find(|word| !word.contains('='));
    first.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains('d'))
}

/// The hits of a player's full attack: `23 11s, 18 9s`.
fn hits(text: &str) -> impl Iterator<Item = &str> {
    text.split(", ").map(|hit| hit.trim_end_matches(',')).filter(|hit| !hit.is_empty())
}

impl AttackPrompt {
    fn read(&self, text: &str, ui: &UiState) -> Result<(Shorthand, CreatureId), String> {
        let attacks = ui.encounter()[self.attacker].sheet.attacks.iter().zip(1..);
        let weapons = attacks.flat_map(|(attack, number)| {
            attack.name.split(' ').map(move |word| (word.to_lowercase(), format!("with={number}")))
        });
        let vocabulary =
            shorthand::flags(["full"]).chain(weapons).chain(circumstances(ui)).collect_vec();
        let mut read = shorthand::read(text, &vocabulary)?;
        let by = read.take("by").map(|name| names::creature(ui.encounter(), &name)).transpose()?;
        Ok((read, by.unwrap_or(self.attacker)))
    }
}

impl Grammar for AttackPrompt {
    fn label(&self, ui: &UiState) -> String {
        let [attacker, target] =
            [self.attacker, self.target].map(|id| state::label(&ui.encounter()[id]));
        let at = self.at.as_ref().map(|part| format!("'s {part}")).unwrap_or_default();
        format!("{attacker} attacks {target}{at}")
    }

    fn example(&self) -> &str {
        match (self.armed, &self.at) {
            (false, _) => {
                "total and damage: 23 11s, 18 9s 4 fire · ranged · touch · magic · {Accept} rolls"
            }
            (true, None) => {
                "{Accept} rolls it · f full · fl flanking · c cover · +2 · a player's: 23 11s"
            }
            (true, Some(_)) => "{Accept} rolls it · moved · focus · aimed · a player's: 23 11s",
        }
    }

    fn title(&self, ui: &UiState) -> Option<String> {
        let own = added_flags(&ui.encounter().rules);
        (self.armed && !own.is_empty()).then(|| format!("These rules add: {}", own.join(" · ")))
    }

    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let Some((read, attacker)) = self.read(text, ui).ok().filter(|_| !is_announced(text))
        else {
            return Vec::new();
        };
        let figures = ui.figures(&ui.encounter()[attacker]);
        let attacks = figures.creature.sheet.attacks.iter().zip(1..);
        let usable = attacks.filter(|(attack, _)| {
            (0..attack.count()).any(|nth| figures.useless_limb(attack, nth).is_none())
        });
        let choices = usable.map(|(attack, number)| {
            Choice::new(attack_notation::notation(attack), "", format!("with={number}"))
        });
        choices.filter(|choice| !read.has("with=") || read.words.contains(&choice.value)).collect()
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let (encounter, target) = (ui.encounter(), &ui.encounter()[self.target]);
        let at = self.at.as_ref().map(|part| format!(" at={part}")).unwrap_or_default();
        if typed.text == "1" {
            let names = [&encounter[self.attacker], target].map(|it| quote(it.name()));
            return Ok(format!("fumble {} target={}", names[0], names[1]));
        }
        if is_announced(typed.text) {
            let attacker = Some(&encounter[self.attacker]);
            let hit = |text| Ok(announced("hit", text, attacker, target, ui)? + &at);
            let hits: Vec<_> = hits(typed.text).map(hit).collect::<Result<_, String>>()?;
            return Ok(hits.join(&format!(" {} ", command::AND)));
        }
        let (mut read, attacker) = self.read(typed.text, ui)?;
        if !read.has("with=") {
            read.words.extend(typed.choice.map(str::to_owned));
        }
        for amount in std::mem::take(&mut read.amounts) {
            read.words.push(format!(
                "{}={amount}",
                if amount.contains(['d', 'D']) { "extra" } else { "bonus" }
            ));
        }
        Ok(read.after(format!(
            "attack {} {}{at}",
            quote(encounter[attacker].name()),
            quote(target.name())
        )))
    }
}

/// Holds its example: what a player announces under the rules in force.
pub struct CriticalPrompt(pub &'static str);

impl Grammar for CriticalPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("Critical on {}", ui.creature().map(state::label).unwrap_or_default())
    }

    fn example(&self) -> &str {
        self.0
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let target = ui.creature().ok_or("select the target first")?;
        let attacker = ui.encounter().active().filter(|&id| id != target.id);
        announced("crit", typed.text, attacker.map(|id| &ui.encounter()[id]), target, ui)
    }
}
