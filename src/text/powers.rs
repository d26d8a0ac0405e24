//! A creature's specials and spells, each in a line and as JSON.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::model::{Ability, Creature, Harm, Instant, Slug, Special};
use crate::rules::combat::powers::{Power, spell_lists};
use crate::rules::figures::Figures;

/// `12d10 fire, Ref 24`.
pub fn figures(power: &Power, user: &Figures) -> String {
    let it = &power.figures;
    let save = it.save.or(it.course.as_ref().map(|it| it.save));
    let dc = match save {
        Some(save) => Some(format!("{save:?} {}", power.dc(user))),
        None => it.dc.map(|dc| format!("DC {dc}")),
    };
    let kind = if it.drains { " drain" } else { "" };
    let abilities =
        abilities(it).into_iter().map(|(ability, dice)| format!("{dice} {ability:?}{kind}"));
    let condition = it.condition.as_ref().map(|name| match &it.lasts {
        Some(time) => format!("{name} {time}"),
        None => name.to_string(),
    });
    let damage = it.damage.iter().filter(|it| it.amount.fixed().is_some()).map(Harm::to_string);
    let attack = it.attack.iter().map(crate::rules::engine::attack_notation::notation);
    attack.chain(damage).chain(abilities).chain(condition).chain(dc).join(", ")
}

/// The ability damage of the special itself, or of its affliction.
fn abilities(special: &Special) -> Vec<(Ability, String)> {
    let own = special.abilities.iter().map(|(&ability, dice)| (ability, dice.to_string()));
    let later = special.course.iter().flat_map(|it| &it.effects).filter_map(|it| match it {
        Instant::Weaken(ability, amount) | Instant::Drain(ability, amount) => {
            Some((*ability, amount.to_string()))
        }
        _ => None,
    });
    own.chain(later).collect()
}

/// Each special, with only the keys that apply to it.
pub fn specials_json(user: &Figures) -> Map<String, Value> {
    let Creature { sheet, status, .. } = user.creature;
    let one = |printed: &Special| {
        let power = Power::of_special(printed);
        let (it, limit, course) = (&power.figures, power.limit(), printed.course.as_ref());
        let save = it.save.or(course.map(|it| it.save));
        let harm = printed.damage.first();
        let damage = harm
            .map(|it| it.amount.to_string())
            .or_else(|| Some(it.attack.as_ref()?.damage.as_ref()?.to_string()));
        let (abilities, is_limited) =
            (abilities(it), limit.most.is_some() || limit.recharge.is_some());
        let keys = [
            ("save", save.map(|it| json!(it.to_string()))),
            ("dc", (save.is_some() || it.dc.is_some()).then(|| json!(power.dc(user)))),
            ("damage", damage.map(Value::from)),
            ("type", harm.and_then(|it| it.types.first()).map(|it| json!(it.to_string()))),
            ("condition", it.condition.as_ref().map(|it| json!(it))),
            ("every", course.map(|it| json!(it.every.0))),
            ("times", course.and_then(|it| it.times).map(Value::from)),
            ("cure", course.and_then(|it| it.cure).map(Value::from)),
            (
                "abilities",
                (!abilities.is_empty()).then(|| {
                    abilities.into_iter().map(|(key, dice)| (key.to_string(), dice)).collect()
                }),
            ),
            ("left", is_limited.then(|| json!(limit.left(status)))),
            ("ready", is_limited.then(|| json!(limit.is_ready(status)))),
            ("guessed", it.guessed.then_some(json!(true))),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    };
    sheet.specials.iter().map(|it| (it.name.to_string(), one(it))).collect()
}

pub fn spells_json(Creature { sheet, status, .. }: &Creature) -> Map<String, Value> {
    let one = |name: &Slug| {
        let ways = spell_lists::ways(sheet, name);
        (
            name.to_string(),
            json!({ "dc": spell_lists::printed_dc(&ways), "left": spell_lists::left(&ways, status) }),
        )
    };
    spell_lists::names(sheet).map(one).collect()
}
