//! Blood loss, by the hit point method and by the Con method.

use std::fmt;

use strum::VariantArray;

use crate::dice::{Dice, LARGEST_FIGURE, MOST_DICE};
use crate::model::{
    Ability, Bleeding, BleedingMethod, BloodLoss, CreatureId, Duration, Effect, Fact, Label,
    Ongoing, Slug,
};
use crate::rules::anatomy::Anatomy;
use crate::rules::figures::Figures;
use crate::rules::pathfinder::{damage, health};
use crate::rules::{Ruling, Table};

/// Con damage at intervals.
#[derive(Clone, Copy)]
pub struct ConLoss {
    points: i32,
    rounds: u32,
}

impl fmt::Display for ConLoss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Con/{}", self.points, Duration::ROUND.times(self.rounds.into()))
    }
}

fn under(figures: &Figures, method: BleedingMethod) -> Option<Bleeding> {
    figures.creature.status.bleeding.filter(|_| figures.rules.bleeding == method)
}

/// Hit points lost each round: the worst of its wounds' bleed and any other.
pub fn dice(figures: &Figures) -> Option<Dice> {
    let wounds = under(figures, BleedingMethod::Hp).map(|it| Dice::d([4, 6, 8][it.loss as usize]));
    let others = figures.influences().iter().filter_map(|it| match it.effect {
        Effect::Bleed(dice) => Some(dice.clone()),
        _ => None,
    });
    let worst = others.chain(wounds).max_by_key(|dice| dice.min() + dice.max());
    worst.filter(|dice| dice.max() > 0 && !figures.creature.status.dead)
}

pub fn con_loss(figures: &Figures) -> Option<ConLoss> {
    let bleeding = under(figures, BleedingMethod::Con)?;
    if figures.is_immune("ability-damage") || figures.is_immune("physical-ability-damage") {
        return None;
    }
    let (status, anatomy) = (&figures.creature.status, Anatomy::of(&figures.creature.sheet.body));
    let stumps = status.wounds.iter().filter(|wound| wound.bleeds && status.has_lost(&wound.part));
    let gushes = stumps
        .filter_map(|it| anatomy.part(&it.part))
        .any(|it| it.profile.stump == BloodLoss::Heavy);
    let (points, rounds) = match (bleeding.stumps, bleeding.loss) {
        (0, BloodLoss::Mild) => (1, 20),
        (0, BloodLoss::Moderate) => (1, 10),
        (0, BloodLoss::Heavy) => (2, 10),
        _ if gushes => (2, 1),
        (1, _) => (1, 2),
        _ => (2, 2),
    };
    Some(ConLoss { points, rounds })
}

pub fn is_bleeding(figures: &Figures) -> bool {
    dice(figures).is_some() || con_loss(figures).is_some()
}

/// All that it is losing, as the GM reads it: `1d6`, `1 Con/2m`.
pub fn rate(figures: &Figures) -> Option<String> {
    match (dice(figures), con_loss(figures)) {
        (Some(dice), Some(con)) => Some(format!("{dice} and {con}")),
        (dice, con) => dice.map(|it| it.to_string()).or(con.map(|it| it.to_string())),
    }
}

/// A creature has one bleed, which each further wound makes a step worse.
pub fn open(table: &mut Table, id: CreatureId, part: &Slug, loss: BloodLoss, stump: bool) {
    if table.encounter.rules.bleeding == BleedingMethod::Off || !table.figures(id).can_bleed() {
        return;
    }
    let status = table.status(id);
    let mut bleeding = status.bleeding.unwrap_or(Bleeding { loss, stumps: 0, rounds: 0 });
    if status.bleeding.is_some() {
        let step = bleeding.loss.max(loss) as usize + 1;
        bleeding.loss = *BloodLoss::VARIANTS.get(step).unwrap_or(&BloodLoss::Heavy);
    }
    bleeding.stumps = bleeding.stumps.saturating_add(stump.into());
    status.bleeding = Some(bleeding);
    if let Some(wound) = status.wound_mut(part) {
        wound.bleeds = true;
    }
    tell_rate(table, id);
}

/// Starts a bleed that comes from no wound. Of several, only the worst counts.
pub fn start(table: &mut Table, id: CreatureId, dice: Dice) {
    if !table.figures(id).can_bleed() {
        return table.log(id, Fact::Immune { to: Slug::new("bleed") });
    }
    let bleed =
        Ongoing { effects: Some(vec![Effect::Bleed(dice)]), ..Ongoing::named(Slug::new("bleed")) };
    if !table[id].status.ongoing.contains(&bleed) {
        table.status(id).ongoing.push(bleed);
    }
    tell_rate(table, id);
}

/// Adds to the flat bleed that a wounding weapon leaves.
pub fn deepen(table: &mut Table, id: CreatureId, points: i32) {
    let flat = |ongoing: &Ongoing| match ongoing.effects.as_deref() {
        Some([Effect::Bleed(dice)]) if ongoing.name == *"bleed" && dice.count() == 0 => {
            Some(dice.bonus())
        }
        _ => None,
    };
    let old = table.status(id).ongoing.extract_if(.., |ongoing| flat(ongoing).is_some());
    let before = old.filter_map(|ongoing| flat(&ongoing)).max().unwrap_or(0);
    start(table, id, Dice::flat((before + points).min(LARGEST_FIGURE)));
}

fn tell_rate(table: &mut Table, id: CreatureId) {
    if let Some(rate) = rate(&table.figures(id)) {
        table.log(id, Fact::Bleeds { rate });
    }
}

/// Stops every bleed, from wounds or not, and says whether there was one.
pub fn stop(table: &mut Table, id: CreatureId) -> bool {
    let bleeds = |ongoing: &Ongoing| ongoing.name == *"bleed";
    let status = &table[id].status;
    if status.bleeding.is_none() && !status.ongoing.iter().any(bleeds) {
        return false;
    }
    let status = table.status(id);
    status.bleeding = None;
    status.wounds.iter_mut().for_each(|wound| wound.bleeds = false);
    status.ongoing.retain(|ongoing| !bleeds(ongoing));
    table.log(id, Fact::BleedingStopped);
    true
}

/// After a wound has gone: the bleed ends with the last wound that fed it.
pub fn review(table: &mut Table, id: CreatureId) {
    let status = table.status(id);
    let open = || status.wounds.iter().filter(|wound| wound.bleeds);
    let (fed, stumps) = (open().count() > 0, open().filter(|it| status.has_lost(&it.part)).count());
    if let Some(bleeding) = status.bleeding.as_mut().filter(|_| fed) {
        bleeding.stumps = bleeding.stumps.min(stumps.try_into().unwrap_or(u8::MAX));
    } else if status.bleeding.take().is_some() {
        table.log(id, Fact::BleedingStopped);
    }
}

/// How many rounds can be bled in one go, each with `more` on top, with no chance of using up
/// `room` hit points or of passing a Con loss.
pub fn safe_rounds(figures: &Figures, room: i32, more: i32) -> u64 {
    let dice = dice(figures).unwrap_or_default().plus(more);
    let by_hp = (room - 1).checked_div(dice.max()).map(|lasts| {
        u64::try_from(lasts).unwrap_or(0).min((MOST_DICE / dice.count().max(1)).into())
    });
    let bled = figures.creature.status.bleeding.map_or(0, |it| it.rounds);
    let by_con = con_loss(figures).map(|loss| loss.rounds.saturating_sub(bled).into());
    by_hp.into_iter().chain(by_con).min().unwrap_or(1).max(1)
}

/// Bleeds for `rounds`, and says whether the creature is bleeding at all.
pub fn tick(table: &mut Table, id: CreatureId, rounds: i32) -> Ruling<bool> {
    let figures = table.figures(id);
    let (dice, con) = (dice(&figures), con_loss(&figures));
    let bleeds = dice.is_some() || con.is_some();
    if let Some(dice) = dice {
        let amount = table.roll(Some(id), Label::Bleed, &dice.times(rounds))?.max(0);
        let left = amount - damage::spend_temp_hp(table, id, amount);
        let hp = health::lose(table, id, left)?;
        table.log(id, Fact::Bled { dice, amount, hp });
        health::settle(table, id);
    }
    if let (Some(loss), Some(bleeding)) = (con, &mut table.status(id).bleeding) {
        bleeding.rounds = bleeding.rounds.saturating_add(rounds.unsigned_abs());
        if bleeding.rounds >= loss.rounds {
            bleeding.rounds = 0;
            health::weaken(table, id, Ability::Con, loss.points, false)?;
        }
    }
    Ok(bleeds)
}
