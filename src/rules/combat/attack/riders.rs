//! What an attack's line lists after its damage: `plus 1d6 Str damage`, `plus bleed 2`, `plus grab`.

use super::Impact;
use super::attempt::Attempt;
use crate::dice::Dice;
use crate::model::{Ability, Attack, Course, CreatureId, Label, Remark, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::powers::{self, Power};
use crate::rules::combat::{afflictions, bleeding, health};
use crate::rules::engine::attack_notation::names_an_effect;
use crate::rules::engine::catalog::{self, Category};
use crate::rules::{Ruling, Table};

enum Rider {
    /// Without dice of its own, it says what the attack's dice are.
    Saps {
        ability: Ability,
        drain: bool,
        dice: Option<Dice>,
    },
    Bleeds(Dice),
    Afflicts(Slug, Course),
}

fn read(text: &str) -> Option<Rider> {
    if let Some((name, course)) = afflictions::named(text) {
        return Some(Rider::Afflicts(name, course));
    }
    let text = text.to_lowercase();
    let words = text
        .split_whitespace()
        .filter(|word| !matches!(*word, "damage" | "point" | "points" | "of"));
    let (dice, words): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<Dice>().is_ok());
    let dice = match dice[..] {
        [] => None,
        [dice] => Some(dice.parse().ok().filter(|dice: &Dice| dice.min() > 0)?),
        _ => return None,
    };
    const ABILITIES: [&str; 6] =
        ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
    match words[..] {
        ["bleed"] => dice.map(Rider::Bleeds),
        [name] | [name, "drain"] if name.len() == 3 || ABILITIES.contains(&name) => {
            Some(Rider::Saps {
                ability: name.get(..3)?.parse().ok()?,
                drain: words.len() > 1,
                dice,
            })
        }
        _ => None,
    }
}

/// Whether these words are played, with no special behind them.
pub fn is_rider(text: &str) -> bool {
    read(text).is_some()
}

pub fn saps(attack: &Attack) -> bool {
    attack.riders.iter().any(|rider| matches!(read(rider), Some(Rider::Saps { .. })))
}

/// Whether the attack's own dice harm an ability, and not hit points.
pub fn only_saps(attack: &Attack) -> bool {
    attack.riders.iter().any(|rider| matches!(read(rider), Some(Rider::Saps { dice: None, .. })))
}

impl Attempt<'_> {
    /// Applies the riders that it can, and reminds the GM of the rest. A weapon's blow that
    /// defences have stopped starts no bleed, and carries no poison or disease.
    pub(super) fn follow_riders(
        &self,
        table: &mut Table,
        impact: &Impact,
        stopped: bool,
    ) -> Ruling {
        let Some(attacker) = self.attacker else { return Ok(()) };
        let (mut left, times) = (Vec::new(), impact.times);
        let riders = powers::riders(&table[attacker].sheet, self.attack);
        // A special that harms an ability, and may allow a save, takes the place of the line's words.
        let powers = riders.iter().flat_map(|it| &it.1);
        let taken: Vec<_> = powers.flat_map(|it| it.figures.abilities.keys().copied()).collect();
        for (text, power) in riders {
            if table[self.target].status.dead {
                return Ok(());
            }
            // One that waits for a moment of its own, as a constriction does, is only mentioned.
            let waits = |it: &Power| !it.rules.effects.is_empty() && it.rules.used.is_empty();
            if power.as_ref().is_some_and(|it| waits(it) || it.rules.passive) {
                continue;
            }
            match read(text) {
                Some(Rider::Saps { ability, .. }) if taken.contains(&ability) => {}
                Some(Rider::Saps { ability, drain, dice }) => {
                    // A critical multiplies only the attack's own damage.
                    let is_own = dice.is_none() || self.attack.damage.is_none();
                    let Some(dice) = dice.or(self.attack.damage.clone()) else { continue };
                    let dice = dice.times(if is_own { times } else { 1 });
                    let amount = table.roll(Some(attacker), Label::Damage, &dice)?.max(0);
                    health::weaken(table, self.target, ability, amount, drain)?;
                }
                _ if power.is_some() => {}
                Some(Rider::Bleeds(dice)) if !stopped => bleeding::start(table, self.target, dice),
                Some(Rider::Afflicts(name, course)) if !stopped => {
                    afflictions::expose(table, self.target, &name, course)?
                }
                Some(Rider::Bleeds(_) | Rider::Afflicts(..)) => {}
                None => {
                    let name = Slug::new(text);
                    let own =
                        || catalog::feature(&name).filter(|_| table[attacker].sheet.has(&name));
                    let entry = Category::Weapon.get(&name).or_else(own);
                    let is_known =
                        entry.is_some_and(|(_, it)| it.passive || !it.effects.is_empty());
                    left.extend((names_an_effect(text) && !is_known).then(|| text.to_owned()));
                }
            }
            if let Some(power) = power.filter(|_| !table[self.target].status.dead) {
                self.carry(table, attacker, power, impact, stopped)?;
            }
        }
        if !left.is_empty() {
            table.remark(attacker, Remark::Riders(left));
        }
        Ok(())
    }

    /// Plays a special that the hit carries.
    fn carry(
        &self,
        table: &mut Table,
        attacker: CreatureId,
        power: Power,
        impact: &Impact,
        stopped: bool,
    ) -> Ruling {
        let (limit, optional) = (power.limit(), power.rules.optional);
        let needs_wound = !optional && power.figures.tags.iter().all(|it| it != "contact");
        if (optional && self.situation.no_riders)
            || (stopped && needs_wound)
            || !limit.is_ready(&table[attacker].status)
        {
            return Ok(());
        }
        limit.spend(table, attacker, false)?;
        let hit = Cause {
            other: Some(attacker),
            attack: Some(self.attack),
            critical: impact.critical,
            situated: self.situation.maneuver_bonus(table, self.sides()),
            part: self.situation.shot.as_ref().map(|it| it.name()).filter(|_| optional),
            ..Cause::default()
        };
        powers::apply(table, self.target, &power.cause(&table.figures(attacker), &hit))
    }
}
