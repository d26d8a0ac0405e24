//! `a`, `;` and `x`: an attack rolled here, or the totals that a player announces.

use crate::command::added_flags;
use itertools::Itertools;

use super::shorthand::{self, Shorthand, Word};
use super::{Choice, Grammar, Typed, creature, prompt};
use crate::command::{self, names, quote};
use crate::model::{AttackKind, Creature, CreatureId};
use crate::rules::combat::attack::called_shots;
use crate::rules::engine::attack_notation;
use crate::ui::desk::{self, Desk};
use crate::ui::finder::fuzzy;
use crate::ui::modals::{Modal, Next};

/// The active creature attacks the selected one. When those are the same, or there is no fight,
/// the selected one attacks and the target is asked for first.
pub fn open(called: bool, desk: &Desk) -> Box<dyn Modal> {
    match (desk.encounter().active(), desk.selected) {
        (Some(attacker), Some(target)) if attacker != target => {
            begin(called, attacker, target, desk)
        }
        _ => prompt(Target { called }, "", desk),
    }
}

fn begin(called: bool, attacker: CreatureId, target: CreatureId, desk: &Desk) -> Box<dyn Modal> {
    let armed = !desk.encounter()[attacker].sheet.attacks.is_empty();
    let attack = Attack { attacker, target, armed, at: None };
    if called { prompt(Aim(attack), "", desk) } else { prompt(attack, "", desk) }
}

/// The part for a called shot, which the attack prompt then follows.
struct Aim(Attack);

/// `head 25 9s` as `head` and `25 9s`.
fn part_and_totals(text: &str) -> (&str, &str) {
    // A lone number is part of a name, as in `leg 2`.
    let at = text.find(|c: char| c.is_ascii_digit()).filter(|&at| text[at..].contains(' '));
    text.split_at(at.unwrap_or(text.len()))
}

impl Grammar for Aim {
    fn label(&self, desk: &Desk) -> String {
        self.0.label(desk) + " at"
    }

    fn example(&self) -> &str {
        "the penalty is taken for you · ? the rule"
    }

    fn choices(&self, text: &str, desk: &Desk) -> Vec<Choice> {
        let targets = called_shots::targets(desk.encounter(), Some(self.0.attacker), self.0.target);
        let known = desk.encounter()[self.0.target].sheet.ac.is_some();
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
    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let shot = Attack { at: Some(typed.choice.ok_or_else(String::new)?.to_owned()), ..self.0 };
        let text = part_and_totals(typed.text).1;
        if shot.armed || !text.is_empty() {
            shot.line(Typed { text, choice: None }, desk)
        } else {
            Ok(String::new())
        }
    }

    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        let nothing = if typed.text.is_empty() {
            "these rules have no called shots"
        } else {
            "it has no such part"
        };
        let attack = Attack { at: Some(typed.choice.ok_or(nothing)?.to_owned()), ..self.0 };
        if part_and_totals(typed.text).1.is_empty() {
            return Ok(Next::Open(prompt(attack, "", desk)).instead());
        }
        self.line(typed, desk).map(Next::run)
    }
}

struct Target {
    called: bool,
}

impl Grammar for Target {
    fn label(&self, desk: &Desk) -> String {
        format!("{} attacks whom", desk.creature().map(desk::label).unwrap_or_default())
    }

    fn example(&self) -> &str {
        "a tag or a name"
    }

    fn choices(&self, text: &str, desk: &Desk) -> Vec<Choice> {
        let side = desk.creature().map(|it| it.status.side);
        let others = desk.encounter().creatures.iter().filter(|it| Some(it.id) != desk.selected);
        creature::found(
            text,
            others.sorted_by_key(|it| (it.status.dead, Some(it.status.side) == side)),
            desk,
        )
    }

    fn line(&self, _: Typed, _: &Desk) -> Result<String, String> {
        Ok(String::new())
    }

    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        let target = creature::chosen(typed, desk)?;
        let attacker = desk.selected.replace(target).unwrap_or(target);
        Ok(Next::Open(begin(self.called, attacker, target, desk)).instead())
    }
}

fn circumstances(desk: &Desk) -> impl Iterator<Item = Word> {
    // `fl` and `c` are wanted far more often for these than for what sorts before them.
    let common = ["flanking", "cover"].into_iter().chain(command::attack_flags());
    shorthand::flags(
        common.chain(["moved", "focus", "aimed"]).chain(added_flags(&desk.encounter().rules)),
    )
}

/// `hit` or `crit` from an attack total and its damage.
fn announced(
    verb: &str,
    text: &str,
    attacker: Option<&Creature>,
    target: &Creature,
    desk: &Desk,
) -> Result<String, String> {
    let words = shorthand::physical_types()
        .chain(circumstances(desk))
        .chain(shorthand::flags(["nonlethal", "ranged"]));
    let vocabulary =
        words.chain(shorthand::materials()).chain(shorthand::damage_types()).collect_vec();
    let mut read = shorthand::read(text, &vocabulary)?;
    let by = read.take("by").map(|name| names::creature(desk.encounter(), &name)).transpose()?;

    let [total, damage] = &read.amounts[..] else {
        return Err(
            "type the attack total, then the damage and its type: 23 11s. A comma begins another hit, and a 1 alone is a fumble"
                .into(),
        );
    };
    let mut line = format!("{verb} {} total={total} damage={damage}", quote(target.name()));
    // Totals typed on the turn of a creature that is down are somebody else's.
    let attacker = attacker.filter(|it| desk.figures(it).is_conscious());
    let attacker = by.map(|id| &desk.encounter()[id]).or(attacker);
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

struct Attack {
    attacker: CreatureId,
    target: CreatureId,
    /// The program knows an attack of its, so Enter can roll one.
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

impl Attack {
    fn read(&self, text: &str, desk: &Desk) -> Result<(Shorthand, CreatureId), String> {
        let attacks = desk.encounter()[self.attacker].sheet.attacks.iter().zip(1..);
        let weapons = attacks.flat_map(|(attack, number)| {
            attack.name.split(' ').map(move |word| (word.to_lowercase(), format!("with={number}")))
        });
        let vocabulary =
            shorthand::flags(["full"]).chain(weapons).chain(circumstances(desk)).collect_vec();
        let mut read = shorthand::read(text, &vocabulary)?;
        let by =
            read.take("by").map(|name| names::creature(desk.encounter(), &name)).transpose()?;
        Ok((read, by.unwrap_or(self.attacker)))
    }
}

impl Grammar for Attack {
    fn label(&self, desk: &Desk) -> String {
        let [attacker, target] =
            [self.attacker, self.target].map(|id| desk::label(&desk.encounter()[id]));
        let at = self.at.as_ref().map(|part| format!("'s {part}")).unwrap_or_default();
        format!("{attacker} attacks {target}{at}")
    }

    fn example(&self) -> &str {
        match (self.armed, &self.at) {
            (false, _) => {
                "total and damage: 23 11s, 18 9s 4 fire · ranged · touch · magic · ⏎ rolls"
            }
            (true, None) => "⏎ rolls it · f full · fl flanking · c cover · +2 · a player's: 23 11s",
            (true, Some(_)) => "⏎ rolls it · moved · focus · aimed · a player's: 23 11s",
        }
    }

    fn title(&self, desk: &Desk) -> Option<String> {
        let own = added_flags(&desk.encounter().rules);
        (self.armed && !own.is_empty()).then(|| format!("These rules add: {}", own.join(" · ")))
    }

    fn choices(&self, text: &str, desk: &Desk) -> Vec<Choice> {
        let Some((read, attacker)) = self.read(text, desk).ok().filter(|_| !is_announced(text))
        else {
            return Vec::new();
        };
        let figures = desk.figures(&desk.encounter()[attacker]);
        let attacks = figures.creature.sheet.attacks.iter().zip(1..);
        let usable = attacks.filter(|(attack, _)| {
            (0..attack.count()).any(|nth| figures.useless_limb(attack, nth).is_none())
        });
        let choices = usable.map(|(attack, number)| {
            Choice::new(attack_notation::notation(attack), "", format!("with={number}"))
        });
        choices.filter(|choice| !read.has("with=") || read.words.contains(&choice.value)).collect()
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let (encounter, target) = (desk.encounter(), &desk.encounter()[self.target]);
        let at = self.at.as_ref().map(|part| format!(" at={part}")).unwrap_or_default();
        if typed.text == "1" {
            let names = [&encounter[self.attacker], target].map(|it| quote(it.name()));
            return Ok(format!("fumble {} target={}", names[0], names[1]));
        }
        if is_announced(typed.text) {
            let attacker = Some(&encounter[self.attacker]);
            let hit = |text| Ok(announced("hit", text, attacker, target, desk)? + &at);
            let hits: Vec<_> = hits(typed.text).map(hit).collect::<Result<_, String>>()?;
            return Ok(hits.join(&format!(" {} ", command::AND)));
        }
        let (mut read, attacker) = self.read(typed.text, desk)?;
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

/// With what a player is to announce under the rules in force.
pub struct Critical(pub &'static str);

impl Grammar for Critical {
    fn label(&self, desk: &Desk) -> String {
        format!("Critical on {}", desk.creature().map(desk::label).unwrap_or_default())
    }

    fn example(&self) -> &str {
        self.0
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let target = desk.creature().ok_or("select the target first")?;
        let attacker = desk.encounter().active().filter(|&id| id != target.id);
        announced("crit", typed.text, attacker.map(|id| &desk.encounter()[id]), target, desk)
    }
}
