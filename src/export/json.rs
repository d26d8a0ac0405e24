//! The JSON that scripts rely on. Every figure is the effective one.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use crate::model::{
    Ability, Creature, Duration, Encounter, Figure, Health, Injury, Movement, Save, Sheet, Wound,
};
use crate::rules::anatomy::Anatomy;
use crate::rules::figures::{Figures, Guard};
use crate::rules::healing::scars;
use crate::rules::opposed::parts;
use crate::rules::torn_asunder::bleeding;
use crate::rules::{roster, timers};

pub fn encounter(encounter: &Encounter) -> Value {
    let lineup = encounter.lineup().into_iter();
    let creatures = lineup.map(|(id, initiative)| creature(encounter, &encounter[id], initiative));
    json!({
        "system": encounter.rules.system,
        "round": encounter.fight.map_or(0, |fight| fight.round),
        "surprise_round": encounter.fight.is_some_and(|fight| fight.surprise),
        "active": encounter.active().map(|id| encounter[id].name()),
        "clock": encounter.clock,
        "creatures": creatures.collect::<Vec<_>>(),
    })
}

/// A sheet, as the creature that adding it would make.
pub fn sheet(sheet: Sheet) -> Value {
    creature(&Encounter::default(), &roster::unhurt(sheet), None)
}

fn object<K: ToString, V: Into<Value>>(
    pairs: impl IntoIterator<Item = (K, V)>,
) -> Map<String, Value> {
    pairs.into_iter().map(|(key, value)| (key.to_string(), value.into())).collect()
}

fn creature(encounter: &Encounter, creature: &Creature, initiative: Option<i32>) -> Value {
    let (sheet, status) = (&creature.sheet, &creature.status);
    let figures = Figures::of(creature, &encounter.rules);
    let ac =
        |touch| figures.rules.written_ac(figures.ac(Guard { touch, ..Guard::default() }).value());
    let severed = status.parts.iter().filter(|(_, it)| it.severed.is_some()).map(|(part, _)| part);
    let scores =
        Ability::VARIANTS.iter().map(|&it| (it, figures.score(it).map(|score| score.value())));
    let attacks = sheet.attacks.iter().map(|attack| {
        json!({
            "name": attack.name,
            "kind": attack.kind.to_string(),
            "bonus": attack.bonuses.first().map(|&base| figures.attack_bonus(attack, base, 0).value()),
            "damage": figures.damage(attack).map(|dice| dice.to_string()),
        })
    });
    let mut value = json!({
        "name": sheet.name,
        "tag": status.tag,
        "side": status.side.to_string(),
        "hidden": status.hidden,
        "out": status.out.map(|out| out.to_string()),
        "initiative": initiative,
        "hp": figures.hp(),
        "max_hp": figures.max_hp().value(),
        "temp_hp": status.temp_hp(),
        "nonlethal": status.nonlethal,
        "state": figures.state().to_string(),
        "ac": ac(false),
        "touch": ac(true),
        "flat_footed": figures.rules.written_ac(figures.flat_footed_ac().value()),
        "init": figures.rules.precedence(figures.initiative().value()),
        "speed": figures.speed(Movement::Land).map(|speed| speed.value()),
        "body": sheet.body.name(),
        "abilities": object(scores),
        "ability_damage": object(status.ability_damage.clone()),
        "ability_drain": object(status.ability_drain.clone()),
        "negative_levels": status.negative_levels,
        "attacks": attacks.collect::<Vec<_>>(),
        "skill_modifiers": object(figures.skill_changes()),
        "conditions": figures.conditions().collect::<Vec<_>>(),
        "bleeding": bleeding::dice(&figures).map(|dice| dice.to_string()),
        "dies_in": timers::dies_in(encounter, status),
        "wounds": status.wounds.iter().map(|it| wound(encounter, it)).collect::<Vec<_>>(),
        "missing": status.lost.iter().map(|lost| &lost.part).chain(severed).collect::<Vec<_>>(),
        "scars": scars::count(status),
        "afflictions": status.afflictions.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "supplies": object(status.supplies.clone()),
    });
    for &save in Save::VARIANTS {
        value[save.to_string()] = figures.save(save).value().into();
    }
    if figures.rules.descends() {
        value["thac0"] = sheet.figure(Figure::Thac0).into();
    }
    let health = figures.rules.health;
    if health == Health::Vitality || status.vitality.wound_points > 0 {
        value["wound_points"] = status.vitality.wound_points.into();
    }
    if health == Health::Parts || !status.parts.is_empty() {
        let all = Anatomy::of(&sheet.body).parts.into_iter();
        value["parts"] = object(all.map(|part| (part.name, parts::hp(creature, part)))).into();
    }
    if health == Health::OldSchool || !status.strikes.is_empty() {
        let strikes = status.strikes.iter();
        value["strikes"] = strikes
            .map(|it| json!({ "location": it.location, "permanent": it.permanent }))
            .collect();
    }
    super::physician::describe(&mut value, encounter, status);
    value
}

fn wound(encounter: &Encounter, wound: &Wound) -> Value {
    let Injury { severity, damage_type, .. } = wound.injury;
    json!({
        "location": wound.part,
        "severity": severity.to_string(),
        "type": damage_type.to_string(),
        "days_left": wound.heals.map(|heals| (heals - encounter.clock).covering(Duration::DAY)),
    })
}
