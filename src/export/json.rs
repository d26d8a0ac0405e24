//! The JSON that scripts rely on. Every figure is the effective one.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use crate::model::{Ability, Creature, Encounter, Hold, Movement, Save, Sheet};
use crate::rules::combat::{roster, timers};
use crate::rules::figures::{Figures, Guard};
use crate::text::{powers, systems};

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
    let scores =
        Ability::VARIANTS.iter().map(|&it| (it, figures.score(it).map(|score| score.value())));
    let attacks = sheet.attacks.iter().map(|attack| {
        let figures = figures.wielding(attack);
        json!({
            "name": attack.name,
            "kind": attack.kind.to_string(),
            "bonus": figures.printed_bonuses(attack).first().map(|&base| figures.attack_bonus(attack, base, 0).value()),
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
        "bleeding": figures.bleed_dice().map(|dice| dice.to_string()),
        "dies_in": timers::dies_in(encounter, status),
        "missing": creature.lost_parts().collect::<Vec<_>>(),
        "afflictions": status.afflictions.iter().map(|it| &it.name).collect::<Vec<_>>(),
        "supplies": object(status.supplies.clone()),
    });
    let names = |holds: &[Hold]| {
        holds.iter().filter_map(|it| Some(encounter.creature(it.other)?.name())).collect()
    };
    (value["holding"], value["held_by"]) = (names(&status.holding), names(&status.held_by));
    value["sr"] = figures.spell_resistance().into();
    value["cmb"] = figures.cmb().map(|it| it.value()).into();
    value["cmd"] = figures.cmd().map(|it| it.value()).into();
    value["specials"] = powers::specials_json(&figures).into();
    value["spells"] = powers::spells_json(&figures).into();
    for &save in Save::VARIANTS {
        value[save.to_string()] = figures.save(save).value().into();
    }
    systems::ALL.iter().for_each(|it| it.describe(&mut value, encounter, creature));
    value
}
