//! Proposes a body from a creature's name, type, speeds and natural attacks.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::{Body, Movement, PartKind, Sheet, Slug, Wielded, folded, short_name};
use crate::rules::engine::assets::asset;
use crate::rules::engine::attack_notation::last_noun;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bodies {
    peoples: Vec<Kin>,
    creatures: Vec<Kin>,
    types: BTreeMap<Slug, Slug>,
    wingless: Vec<Slug>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Kin {
    body: Body,
    names: Vec<Slug>,
}

type Index = HashMap<String, &'static Body>;

static BODIES: LazyLock<Bodies> = LazyLock::new(|| asset!("import/bodies.ron"));
static PEOPLES: LazyLock<Index> = LazyLock::new(|| index(&BODIES.peoples).collect());
static CREATURES: LazyLock<Index> =
    LazyLock::new(|| index(&BODIES.peoples).chain(index(&BODIES.creatures)).collect());

fn index(kins: &'static [Kin]) -> impl Iterator<Item = (String, &'static Body)> {
    kins.iter().flat_map(|kin| kin.names.iter().map(|name| (folded(name), &kin.body)))
}

/// The likeliest body, marked as a guess.
pub fn propose_body(sheet: &Sheet) -> Body {
    let is_swarm = kinds(sheet).any(|kind| kind == "swarm");
    let named = by_name(sheet).filter(|_| !is_swarm);
    let mut body = named.cloned().unwrap_or_else(|| Body::new(by_figures(sheet)));

    if body.profile == *"humanoid" && body.lower.is_none() && attacks_with(sheet, PartKind::Tail) {
        body.parts.insert("tail".into(), PartKind::Tail);
    }
    if has_wings(sheet) && ["humanoid", "bipedal", "six-legged"].contains(&&*body.profile) {
        body.parts.extend(["right-wing", "left-wing"].map(|wing| (wing.into(), PartKind::Wing)));
    }
    Body { guessed: true, ..body }
}

fn by_name(sheet: &Sheet) -> Option<&'static Body> {
    let is_humanoid = sheet.creature_type.as_deref() == Some("humanoid");
    let index: &Index = if is_humanoid { &PEOPLES } else { &CREATURES };
    // An index puts the noun first: `Dog, Riding`.
    let names = sheet.name.split([',', '(']).flat_map(|name| name.split(" of ").next());
    let mut names = names.map(Slug::new).chain(sheet.subtypes.iter().cloned());
    names.find_map(|name| last_noun(&name, index))
}

fn by_figures(sheet: &Sheet) -> &'static str {
    let moves = |movement| sheet.speeds.contains_key(&movement);
    let is_armed = sheet.attacks.iter().any(|attack| !attack.guessed && !attack.is_natural());
    let usual = kinds(sheet).find_map(|kind| BODIES.types.get(kind));
    match usual.map_or("humanoid", |profile| profile) {
        "abomination" | "four-legged" | "humanoid" if is_armed => "humanoid",
        "four-legged" if moves(Movement::Swim) && !moves(Movement::Land) => "dibrachium",
        "four-legged" if has_wings(sheet) => "draconic",
        "humanoid" if sheet.attacks.iter().any(|attack| attack.name.contains("hooves")) => {
            "four-legged"
        }
        profile => profile,
    }
}

/// Its subtypes, then its type.
fn kinds(sheet: &Sheet) -> impl Iterator<Item = &Slug> {
    sheet.subtypes.iter().chain(&sheet.creature_type)
}

fn attacks_with(sheet: &Sheet, part: PartKind) -> bool {
    sheet.attacks.iter().any(|attack| attack.wielded == Wielded::Natural(part))
}

fn has_wings(sheet: &Sheet) -> bool {
    let flies = sheet.speeds.contains_key(&Movement::Fly);
    let name = Slug::new(&short_name(&sheet.name));
    attacks_with(sheet, PartKind::Wing)
        || flies && !kinds(sheet).chain([&name]).any(|it| BODIES.wingless.contains(it))
}
