//! Marking a box on the tracker sheet, with all that follows, and clearing it again.

use std::sync::Arc;

use itertools::Itertools;
use strum::VariantArray;

use super::{blood, called_shots, entries, scars};
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Ability, BloodLoss, CreatureId, Duration, Fact, Figure, Injury, Label, Lasting, LimbSize,
    LostPart, OldWound, Physical, Recovery, Severity, Shift, Slug, Trigger, Wound, WoundCare,
};
use crate::rules::combat::attack::Base;
use crate::rules::combat::attack::called_shots::Aim;
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::{conditions, health, timers};
use crate::rules::engine::anatomy::{Anatomy, Part};
use crate::rules::{Ruling, Table, refuse};

pub struct Wounding {
    pub part: Slug,
    pub severity: Severity,
    pub damage_type: Physical,
    pub blow: i32,
    pub base: Base,
}

fn time_to_heal(severity: Severity) -> Option<Duration> {
    match severity {
        Severity::Mild => Some(Duration::WEEK.times(3)),
        Severity::Moderate => Some(Duration::WEEK.times(6)),
        Severity::Serious => None,
    }
}

pub fn wound(table: &mut Table, id: CreatureId, wounding: &Wounding) -> Ruling {
    let sheet = table[id].sheet.clone();
    let anatomy = Anatomy::of(&sheet.body);
    let Some(part) = anatomy.part(&wounding.part) else {
        let parts = anatomy.parts.iter().map(|part| part.name).join(", ");
        return refuse(format!("{} has no {}: its parts are {parts}", sheet.name, wounding.part));
    };
    let old = table[id].status.wound(part.name).map_or(0, |old| old.injury.severity as usize + 1);
    let severity =
        *Severity::VARIANTS.get(old + wounding.severity as usize).unwrap_or(&Severity::Serious);
    let is_proof =
        wounding.damage_type == Physical::Bludgeoning && table.figures(id).is_immune("fracture");
    if is_proof && severity > Severity::Mild {
        table.log(id, Fact::Immune { to: "broken-bones".into() });
        let bruise = Wounding { part: part.name.clone(), severity: Severity::Mild, ..*wounding };
        return if old == 0 { record(table, id, part, part.entry(), &bruise) } else { Ok(()) };
    }
    record(
        table,
        id,
        part,
        part.entry(),
        &Wounding { part: part.name.clone(), severity, ..*wounding },
    )
}

/// A specific target holds a wound of its own, which a second hit renews and makes no worse.
pub fn wound_spot(
    table: &mut Table,
    id: CreatureId,
    aim: &Aim,
    damage_type: Physical,
    blow: i32,
    base: Base,
) -> Ruling {
    let sheet = table[id].sheet.clone();
    let (Some(host), Some(entry)) =
        (Anatomy::of(&sheet.body).part(&aim.part), called_shots::entry(aim))
    else {
        return Ok(());
    };
    let (part, severity) = (aim.name.clone(), Severity::Moderate);
    record(table, id, host, entry.clone(), &Wounding { part, severity, damage_type, blow, base })
}

/// Writes the wound over any in the same place, which is `host` or a specific target on it.
fn record(
    table: &mut Table,
    id: CreatureId,
    host: Part,
    entry: Slug,
    wounding: &Wounding,
) -> Ruling {
    let &Wounding { ref part, severity, damage_type, blow, base } = wounding;
    let (now, injury) = (table.encounter.clock, Injury { entry, severity, damage_type });
    let old = table.status(id).wounds.extract_if(.., |wound| wound.part == *part).next();
    table.status(id).wounds.push(Wound {
        part: part.clone(),
        injury: injury.clone(),
        on: (host.name != part).then(|| host.name.clone()),
        blow: old.as_ref().map_or(0, |old| old.blow).saturating_add(blow).min(LARGEST_FIGURE),
        taken: now,
        heals: time_to_heal(severity).map(|time| now + time),
        kills: old.as_ref().and_then(|old| old.kills),
        bleeds: old.as_ref().is_some_and(|old| old.bleeds),
        detail: old.as_ref().and_then(|old| old.detail.clone()),
        care: WoundCare::default(),
    });
    let worsened = old.is_some() && host.name == part;
    table.log(id, Fact::Wounded { part: part.clone(), injury: injury.clone(), worsened });

    let Some(cell) = entries::cell(&injury) else { return Ok(()) };
    let usual =
        (damage_type != Physical::Bludgeoning).then(|| BloodLoss::VARIANTS[severity as usize]);
    if cell.severs && !table[id].has_lost(part) {
        sever(table, id, host, injury);
    } else if let Some(loss) = usual.max(cell.bleeds) {
        blood::open(table, id, part, loss, false);
    }
    cell.loses.map_or(Ok(()), |(dice, what)| lose(table, id, part, dice, what))?;
    let cause = Cause { part: Some(part.clone()), base, ..Cause::named(part) };
    for effect in &cell.effects {
        if let Lasting::When(Trigger::Inflicted, effects) = effect {
            effects::happen(table, id, effects, &cause)?;
        }
    }
    effects::fire(table, id, Trigger::Wounded, &Cause::default())?;
    if cell.mortal && !table[id].status.dead {
        count_down(table, id, part)?;
    }
    health::settle(table, id);
    Ok(())
}

fn sever(table: &mut Table, id: CreatureId, part: Part, injury: Injury) {
    let percent = match table[id].sheet.body.sizes.get(part.name) {
        Some(LimbSize::Small) => part.profile.limb_percent.saturating_sub(5).max(1),
        Some(LimbSize::Large) => part.profile.limb_percent + 5,
        Some(LimbSize::Normal) | None => part.profile.limb_percent,
    };
    table.status(id).wounds.retain(|wound| wound.on.as_ref() != Some(part.name));
    table.status(id).lost.push(LostPart { part: part.name.clone(), injury, percent, fresh: true });
    table.log(id, Fact::LostPart { part: part.name.clone() });
    blood::open(table, id, part.name, part.profile.stump, true);
    if table.encounter.fight.is_none() {
        count_losses(table, id);
    }
    // The lower maximum comes first, so that shock's damage is taken from what is left.
    health::settle(table, id);
}

/// Takes the share of each freshly lost part off the maximum hit points.
pub fn count_losses(table: &mut Table, id: CreatureId) {
    if !table[id].status.lost.iter().any(|lost| lost.fresh) {
        return;
    }
    let before = table.figures(id).max_hp().value();
    table.status(id).lost.iter_mut().for_each(|lost| lost.fresh = false);
    let after = table.figures(id).max_hp().value();
    if after != before && !table[id].status.dead {
        table.log(id, Fact::Diminished(Shift(before, after)));
    }
}

/// Makes the part's wound a mortal one, unless it is already.
fn count_down(table: &mut Table, id: CreatureId, part: &Slug) -> Ruling {
    let counting = table[id].status.wound(part).is_some_and(|wound| wound.kills.is_some());
    if counting || !table.figures(id).has_con() {
        return Ok(());
    }
    table.need(id, Figure::Score(Ability::Con))?;
    let rounds = table.figures(id).modifier(Ability::Con).max(0);
    let moment =
        timers::after(&table.encounter, table.encounter.rules.round().times(rounds as u64));
    if let Some(wound) = table.status(id).wound_mut(part) {
        wound.kills = Some(moment);
    }
    table.log(id, Fact::Doomed { rounds });
    if rounds == 0 {
        health::kill(table, id);
    }
    Ok(())
}

/// Rolls how many fingers or teeth go with the part's wound, and records that on it.
fn lose(table: &mut Table, id: CreatureId, part: &Slug, dice: &Dice, what: &str) -> Ruling {
    let text = format!("loses {} of its {what}", table.roll(Some(id), Label::Chance, dice)?);
    table.log(id, Fact::Reminder { source: part.clone(), text: text.clone() });
    if let Some(wound) = table.status(id).wound_mut(part) {
        wound.detail = Some(text);
    }
    Ok(())
}

pub fn take_off(table: &mut Table, id: CreatureId, part: &Slug) -> Option<Wound> {
    let wound = table.status(id).wounds.extract_if(.., |wound| wound.part == *part).next();
    blood::review(table, id);
    conditions::end_those(table, id, |it| {
        it.part.as_ref() == Some(part) && conditions::has_tag(it, "dressing")
    });
    wound
}

/// The wound heals, and may scar. A part that it took stays missing.
pub fn close(table: &mut Table, id: CreatureId, part: &Slug) -> Ruling {
    let wound = close_clean(table, id, part);
    if let Some(wound) = wound.filter(|_| table.encounter.rules.recovery == Recovery::Timed) {
        let scar = scars::roll(table, id, &wound)?;
        let history = Arc::make_mut(&mut table.status(id).history);
        history.last_mut().into_iter().for_each(|old| old.scar = scar);
    }
    Ok(())
}

/// Moves the wound into the creature's history.
pub fn close_clean(table: &mut Table, id: CreatureId, part: &Slug) -> Option<Wound> {
    let (wound, closed) = (take_off(table, id, part)?, table.encounter.clock);
    let (injury, taken) = (wound.injury.clone(), wound.taken);
    let old = OldWound { part: part.clone(), injury, taken, closed, scar: 0 };
    Arc::make_mut(&mut table.status(id).history).push(old);
    table.log(
        id,
        Fact::WoundClosed { part: part.clone(), at: closed, stump: table[id].has_lost(part) },
    );
    health::settle(table, id);
    Some(wound)
}

/// Gives the part this wound, as what gnaws at it does, without the shock of a blow.
pub fn wear_down(
    table: &mut Table,
    id: CreatureId,
    part: &Slug,
    severity: Severity,
    damage_type: Physical,
) {
    let Some(entry) = Anatomy::of(&table[id].sheet.body).part(part).map(|it| it.entry()) else {
        return;
    };
    let old = table[id].status.wound(part).map(|it| it.injury.severity);
    if old < Some(severity) {
        let injury = Injury { entry, severity, damage_type };
        table.log(
            id,
            Fact::Wounded { part: part.clone(), injury: injury.clone(), worsened: old.is_some() },
        );
        replace(table, id, part, injury);
    }
}

/// Gives the part this wound in place of its own, with none of what follows from a blow.
pub fn replace(table: &mut Table, id: CreatureId, part: &Slug, injury: Injury) {
    let (now, old) = (table.encounter.clock, take_off(table, id, part));
    let heals = time_to_heal(injury.severity).map(|time| now + time);
    let (blow, taken) = old.map_or((0, now), |old| (old.blow, old.taken));
    let (part, care) = (part.clone(), WoundCare::default());
    let wound = Wound {
        part,
        injury,
        on: None,
        blow,
        taken,
        heals,
        kills: None,
        bleeds: false,
        detail: None,
        care,
    };
    table.status(id).wounds.push(wound);
    health::settle(table, id);
}
