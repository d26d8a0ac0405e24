//! A creature's specials and spells, each in a line and as JSON.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::model::{Ability, Course, Creature, Harm, Instant, Slug, Special};
use crate::rules::combat::powers::{Power, spell_lists};
use crate::rules::engine::attack_notation;
use crate::rules::figures::Figures;

/// `12d10 fire, Ref 24`.
pub fn figures(power: &Power, user: &Figures) -> String {
    let it = &power.figures;
    let save = power.save();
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
    let damage = power.damage(user);
    let damage = damage.iter().filter(|it| it.amount.fixed().is_some()).map(Harm::to_string);
    let attack = it.attack.iter().map(|it| attack_notation::notation(&user.as_it_stands(it)));
    attack.chain(damage).chain(abilities).chain(condition).chain(dc).join(", ")
}

/// `breath weapon (30-ft. cone, 12d10 fire, Ref 24, 3/day)`, with a `?` if that is a guess.
pub fn with_figures(power: &Power, user: &Figures) -> String {
    let it = &power.figures;
    let limits = [
        it.daily.map(|uses| format!("{uses}/day")),
        it.recharge.as_ref().map(|wait| format!("every {wait}")),
    ];
    let all =
        [it.area.clone(), figures(power, user)].into_iter().chain(limits.into_iter().flatten());
    super::bracketed(it.name.spoken(), all) + if it.guessed { "?" } else { "" }
}

/// All that a special does and when, for the GM to hold against the words that it was read from.
pub fn reading(power: &Power, user: &Figures) -> String {
    let it = &power.figures;
    let listed = |lead: &str, effects: &[Instant]| {
        (!effects.is_empty()).then(|| format!("{lead}{}", super::effects::instants(effects)))
    };
    let saving = if it.negates || it.damage.is_empty() { " negates" } else { " halves" };
    let figures =
        figures(power, user) + if it.save.is_some() && it.has_effect() { saving } else { "" };
    let parts = [
        Some(figures),
        listed("", &it.effects),
        listed("on a save ", &it.saved),
        it.course.as_ref().map(|it| format!("every {}", it.every.spoken())),
        it.only.as_ref().map(|it| format!("only if {}", super::effects::circumstance(it))),
        (!it.rides.is_empty()).then(|| format!("with {}", it.rides.iter().format(" or "))),
        it.when.map(|it| super::effects::moment(it).to_owned()),
        it.aura.then(|| "an aura".into()),
        Some(it.area.clone()),
        it.daily.map(|uses| format!("{uses}/day")),
        it.recharge.as_ref().map(|wait| format!("recharges in {wait}")),
    ];
    parts.into_iter().flatten().filter(|it| !it.is_empty()).join("; ")
}

/// The ability damage of the special itself, or of its affliction.
pub fn abilities(special: &Special) -> Vec<(Ability, String)> {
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
        let save = power.save();
        let harms = power.damage(user);
        let harm = harms.first().filter(|_| !printed.damage.is_empty());
        let damage = harm
            .map(|it| it.amount.to_string())
            .or_else(|| Some(user.as_it_stands(it.attack.as_ref()?).damage?.to_string()));
        let abilities = abilities(it).into_iter().map(|(key, dice)| (key.to_string(), dice.into()));
        let abilities: Map<_, _> = abilities.collect();
        let is_limited = limit.most.is_some() || limit.recharge.is_some();
        let times = course.and_then(|it| it.times).filter(|&it| it < Course::MOST_TIMES);
        let keys = [
            ("save", save.map(|it| json!(it.to_string()))),
            ("dc", (save.is_some() || it.dc.is_some()).then(|| json!(power.dc(user)))),
            ("damage", damage.map(Value::from)),
            ("type", harm.and_then(|it| it.types.first()).map(|it| json!(it.to_string()))),
            ("condition", it.condition.as_ref().map(|it| json!(it))),
            ("every", course.map(|it| json!(it.every.0))),
            ("times", times.map(Value::from)),
            ("cure", course.and_then(|it| it.cure).map(Value::from)),
            ("abilities", (!abilities.is_empty()).then(|| abilities.into())),
            ("left", is_limited.then(|| json!(limit.left(status)))),
            ("ready", is_limited.then(|| json!(limit.is_ready(status)))),
            ("guessed", it.guessed.then_some(json!(true))),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    };
    sheet.specials.iter().map(|it| (it.name.to_string(), one(it))).collect()
}

pub fn spells_json(figures: &Figures) -> Map<String, Value> {
    let Creature { sheet, status, .. } = figures.creature;
    let one = |name: &Slug| {
        let ways = spell_lists::ways(sheet, name);
        let dc = spell_lists::printed_dc(&ways, figures);
        (name.to_string(), json!({ "dc": dc, "left": spell_lists::left(&ways, status) }))
    };
    spell_lists::names(sheet).map(one).collect()
}
