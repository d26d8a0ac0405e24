//! Which rolls an attack is made of, once tactics, haste and a charge have had their say.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Attacking, Swing, swings, tactics};
use crate::model::{
    Attack, AttackKind, Label, Origin, Rating, Sheet, Skill, Slug, Special, Stat, Test,
};
use crate::rules::combat::checks;
use crate::rules::combat::powers::Power;
use crate::rules::engine::catalog::{self, Rolls};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// What a charge adds to the attack roll, which a powerful charge's printed bonus includes.
const CHARGE: i32 = 2;

/// One roll, with its attack as it is made.
#[derive(Clone, PartialEq)]
pub struct Planned<'a> {
    pub attack: Cow<'a, Attack>,
    pub bonus: Option<i32>,
    pub nth: usize,
}

impl Planned<'_> {
    pub(super) fn swing(&self) -> Swing<'_> {
        Swing { attack: &self.attack, bonus: self.bonus, nth: self.nth }
    }
}

impl Attacking<'_> {
    pub fn is_full(&self) -> bool {
        self.full || self.situation.tactics.iter().any(|it| it.1.tactic.rolls == Rolls::Full)
    }
}

/// The rolls that the sheet gives it, before any tactic.
pub fn printed<'a>(
    table: &Table,
    sheet: &'a Sheet,
    attacking: &Attacking,
) -> Ruling<Vec<Planned<'a>>> {
    let (situation, user) = (attacking.situation, table.figures(attacking.attacker));
    let charge = sheet.special("powerful-charge").filter(|_| situation.has("charge"));
    let is_meant = |attack: &Attack| {
        !user.has_dropped(attack)
            && charge.is_none_or(|it| is_charged_with(it, attack))
            && situation.tactics.iter().all(|&it| tactics::suits(&user, it, attack))
    };
    let has_needs = charge.is_some() || !situation.tactics.is_empty();
    let with =
        attacking.with.or_else(|| sheet.attacks.iter().position(is_meant).filter(|_| has_needs));
    let swings = swings(
        table,
        &sheet.attacks,
        &Attacking { with, full: attacking.is_full(), ..*attacking },
    )?;
    let planned =
        |Swing { attack, bonus, nth }| Planned { attack: Cow::Borrowed(attack), bonus, nth };
    let mut rolls = swings.into_iter().map(planned).collect_vec();

    if let Some(charge) = charge {
        let is_unmatched = attacking.with.is_none() && with.is_none();
        let roll = rolls.iter_mut().find(|it| is_unmatched || is_charged_with(charge, &it.attack));
        roll.into_iter().for_each(|roll| strengthen(roll, charge));
    }
    let pounces = attacking.is_full() && situation.has("charge") && sheet.has("pounce");
    if let Some(rake) = sheet.special("rake").and_then(|it| it.attack.as_ref()).filter(|_| pounces)
    {
        let bonus = rake.bonuses.first().copied();
        rolls.extend((0..rake.count()).map(|nth| Planned {
            attack: Cow::Borrowed(rake),
            bonus,
            nth,
        }));
    }
    Ok(rolls)
}

/// A full attack on a charge, with a special's attacks in place of those of the same name, or of
/// all if it comes `alone`. One with a DC takes a jump, and without that the charge is a plain one.
pub fn leap<'a>(
    table: &mut Table,
    sheet: &'a Sheet,
    attacking: &Attacking,
    rolls: &mut Vec<Planned<'a>>,
) -> Ruling {
    let is = |special: &Special, tag: &str| {
        Power::of_special(special).figures.tags.iter().any(|it| it == tag)
    };
    let specials =
        sheet.specials.iter().filter(|_| attacking.is_full() && attacking.situation.has("charge"));
    let Some((special, attack)) =
        specials.filter(|it| is(it, "on-a-charge")).find_map(|it| Some((it, it.attack.as_ref()?)))
    else {
        return Ok(());
    };
    let (id, test) = (attacking.attacker, Test::Skill(Skill::Acrobatics));
    if let Some(dc) = special.dc.filter(|_| table.weighing.is_none() && attacking.after == 0) {
        let jump =
            special.points.as_ref().map_or(0, |it| table.figures(id).measure(it, Origin::NONE));
        let bonus = checks::bonus(table, id, test)? + jump;
        let jumps =
            |table: &mut Table| checks::check_with(table, id, Label::Check, test, bonus, dc);
        if !table.follow((&special.name, None), jumps)?.passed {
            rolls.truncate(1);
            return Ok(());
        }
    }
    let user = table.figures(id);
    let able = (0..attack.count()).filter(|&nth| user.useless_limb(attack, nth).is_none());
    let gained = able
        .map(|nth| Planned {
            attack: Cow::Borrowed(attack),
            bonus: attack.bonuses.first().copied(),
            nth,
        })
        .collect_vec();
    if !gained.is_empty() {
        rolls.retain(|it| {
            !is(special, "alone")
                && !catalog::is_called(&it.attack, attack.name.trim_end_matches('s'))
        });
        rolls.extend(gained);
    }
    Ok(())
}

fn is_charged_with(charge: &Special, attack: &Attack) -> bool {
    let named = charge.attack.as_ref().map(|it| it.name.as_str().into());
    attack.kind == AttackKind::Melee
        && named.map_or_else(
            || Power::of_special(charge).suits(attack),
            |name: Slug| catalog::is_called(attack, name.trim_end_matches('s')),
        )
}

/// Lays a powerful charge's figures over the attack's.
fn strengthen(roll: &mut Planned, charge: &Special) {
    let (attack, own) = (roll.attack.to_mut(), charge.attack.clone().unwrap_or_default());
    let damage = charge.damage.first().and_then(|it| it.amount.fixed()).cloned();
    attack.damage = own.damage.or(damage).or(attack.damage.take());
    (attack.threat, attack.multiplier) =
        (own.threat.or(attack.threat), own.multiplier.or(attack.multiplier));
    if !own.riders.is_empty() || !own.extra.is_empty() {
        (attack.riders, attack.extra) = (own.riders, own.extra);
    }
    roll.bonus = own.bonuses.first().map(|it| it - CHARGE).or(roll.bonus);
}

/// Those rolls with the tactics in them, and with any more that a full attack gains.
pub fn complete<'a>(
    user: &Figures,
    mut rolls: Vec<Planned<'a>>,
    attacking: &Attacking,
) -> Vec<Planned<'a>> {
    let chosen = attacking.situation.tactics.iter().copied();
    let take = |roll: &mut Planned<'a>, tactics: &mut dyn Iterator<Item = catalog::Entry>| {
        roll.attack = tactics::taken(user, roll.attack.clone(), tactics);
    };
    for roll in &mut rolls {
        take(roll, &mut chosen.clone().filter(|it| !it.1.tactic.first_only));
    }
    if attacking.is_full()
        && let Some((index, more)) = extra_rolls(user, &rolls)
    {
        rolls.splice(index..index, vec![rolls[index].clone(); more]);
    }
    let automatic =
        tactics::automatic().filter(|it| attacking.is_full() && !attacking.situation.has(it.0));
    for tactic in chosen.filter(|it| it.1.tactic.first_only).chain(automatic) {
        if let Some(roll) = rolls.iter_mut().find(|it| tactics::suits(user, tactic, &it.attack)) {
            take(roll, &mut [tactic].into_iter());
        }
    }
    rolls
}

/// The roll that is made again for haste, a weapon of speed or Rapid Shot, and how many more times.
fn extra_rolls(user: &Figures, rolls: &[Planned]) -> Option<(usize, usize)> {
    let has_speed = |roll: &Planned| catalog::is_or_has(&roll.attack, "speed");
    let index = rolls.iter().position(has_speed).unwrap_or(0);
    let roll = rolls.get(index).filter(|it| it.bonus.is_some())?;
    // Most blocks print a weapon of speed with its further roll, and haste adds none to that.
    let is_printed =
        has_speed(roll) && matches!(roll.attack.bonuses[..], [one, two, ..] if one == two);
    let wielder = user.wielding(&roll.attack);
    let hasted = if is_printed { 0 } else { wielder.rating(Rating::ExtraAttacks) };
    let more = hasted + wielder.bonus_to(Stat::Shots).value();
    Some((index, more.clamp(0, Attack::MOST_REPEATS.into()) as usize))
}
