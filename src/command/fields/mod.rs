//! The fields of `add` and `set`, which are also the rows of the creature form.

mod compound;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use itertools::Itertools;
use strum::VariantNames;

use self::compound::{attack_line, body, part, place, set_ac, set_attacks, throws};
use super::names::pick;
use super::names::{number, word};
use super::signature::{Kind, Param};
use super::values::{
    Read, YES_OR_NO, answer, list, optional, pair, parsed, shown, slugs, yes_or_no,
};
use crate::model::{
    Ability, Alignment, AttackKind, Creature, DamageType, Figure, Genotype, Movement, Regeneration,
    Ruleset, Save, Side, Size, Skill, Slug, TAGS, feet_of_rate, flip_ac, movement_rate,
};
use crate::rules::engine::anatomy::PROFILES;
use crate::rules::engine::validate::check_name;
use crate::rules::engine::{attack_notation, catalog, classes};

pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub kind: Kind,
    /// As it would be typed. Empty when unknown or absent.
    pub get: fn(&Creature) -> String,
    pub set: fn(&mut Creature, &str) -> Result<(), String>,
}

/// The 2nd edition has no use for these, or has a figure of its own in their place.
const LATER_EDITIONS: [&str; 27] = [
    "class",
    "wound-points",
    "touch",
    "flat-footed",
    "armor",
    "armor-category",
    "fort",
    "ref",
    "will",
    "base-damage",
    "threat",
    "multiplier",
    "genotype",
    "covers",
    "limb-sizes",
    "speed",
    "fly",
    "swim",
    "climb",
    "burrow",
    "skills",
    "heal",
    "bab",
    "cmb",
    "cmd",
    "cr",
    "quirks",
];

impl Field {
    pub fn counts_under(&self, rules: &Ruleset) -> bool {
        !rules.descends() || !LATER_EDITIONS.contains(&self.name)
    }

    /// As it would be typed under these rules.
    pub fn read(&self, creature: &Creature, rules: &Ruleset) -> String {
        self.restated((self.get)(creature), rules)
    }

    pub fn write(&self, creature: &mut Creature, text: &str, rules: &Ruleset) -> Read<()> {
        (self.set)(creature, &self.restated(text.to_owned(), rules))
    }

    /// Sheets count upwards. Under rules that count down, this turns a figure either way.
    fn restated(&self, text: String, rules: &Ruleset) -> String {
        let turn: fn(i32) -> i32 = match self.name {
            _ if !rules.descends() => return text,
            "ac" | "touch" | "flat-footed" => flip_ac,
            "init" => |modifier| -modifier,
            "melee" | "ranged" => return attack_notation::as_written(&text, rules),
            _ => return text,
        };
        number(self.name, &text, ANY).map_or(text, |figure| turn(figure).to_string())
    }
}

fn pairs<K: Display, V: Display>(map: &BTreeMap<K, V>) -> String {
    shown(map.iter().map(|(key, value)| format!("{key}:{value}")))
}

fn put<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) {
    map.remove(&key);
    map.extend(value.map(|value| (key, value)));
}

macro_rules! field {
    ($name:literal, $doc:literal, $kind:expr, |$c:ident| $get:expr, |$text:ident| $set:expr) => {
        Field {
            name: $name,
            doc: $doc,
            kind: $kind,
            get: |$c| $get.to_string(),
            set: |$c, $text| {
                $set;
                Ok(())
            },
        }
    };
}

macro_rules! figure {
    ($name:literal, $field:ident, $least:expr, $doc:literal) => {
        field!($name, $doc, Kind::Number, |c| shown(c.sheet.$field), |text| {
            c.sheet_mut().$field = optional(text, |text| number($name, text, $least))?
        })
    };
}

macro_rules! keyed {
    ($name:literal, $map:ident[$key:expr], $least:expr, $doc:literal) => {
        field!($name, $doc, Kind::Number, |c| shown(c.sheet.$map.get(&$key)), |text| {
            put(&mut c.sheet_mut().$map, $key, optional(text, |text| number($name, text, $least))?)
        })
    };
}

macro_rules! score {
    ($name:literal, $ability:ident) => {
        field!(
            $name,
            "An ability score, or none",
            Kind::Number,
            |c| score(c, Ability::$ability),
            |text| set_score(c, Ability::$ability, text)?
        )
    };
}

macro_rules! slugs {
    ($name:literal, $($path:ident).+, $doc:literal) => {
        field!($name, $doc, Kind::Text, |c| shown(&c.sheet.$($path).+), |text| {
            c.sheet_mut().$($path).+ = slugs(text)?
        })
    };
}

/// Empty where it is unknown, and `none` where the creature has no such score.
fn score(creature: &Creature, ability: Ability) -> String {
    shown(creature.sheet.scores.get(&ability).map(|it| it.map_or("none".into(), |n| n.to_string())))
}

fn set_score(creature: &mut Creature, ability: Ability, text: &str) -> Read<()> {
    let score = optional(text, |text| number(ability.into(), text, 0))?;
    put(&mut creature.sheet_mut().scores, ability, Some(score).filter(|_| !text.is_empty()));
    Ok(())
}

const ANY: i32 = i32::MIN;

/// Applied in this order, whatever the order on the line.
#[rustfmt::skip]
pub const FIELDS: &[Field] = &[
    field!("name", "What it is called", Kind::Text, |c| c.name(), |text| c.sheet_mut().name = text.trim().into()),
    field!("hp", "Current and maximum hit points together", Kind::Number, |c| c.sheet.max_hp, |text| {
        c.status.hp = number("hp", text, 1)?;
        c.sheet_mut().max_hp = c.status.hp
    }),
    field!("max", "Maximum hit points", Kind::Number, |c| c.sheet.max_hp, |text| c.sheet_mut().max_hp = number("max", text, 1)?),
    field!("current", "Current hit points, before Con damage and negative levels", Kind::Number, |c| c.status.hp, |text| {
        c.status.hp = number("current", text, ANY)?;
        if c.status.hp > c.sheet.max_hp {
            return Err(format!("current is above the maximum of {}: set max as well", c.sheet.max_hp));
        }
    }),
    field!("nonlethal", "The nonlethal tally", Kind::Number, |c| c.status.nonlethal, |text| c.status.nonlethal = number("nonlethal", text, 0)?),
    field!("wound-points", "Wound Points taken", Kind::Number, |c| c.status.vitality.wound_points, |text| c.status.vitality.wound_points = number("wound-points", text, 0)?),
    field!("side", "foe or party", Kind::Among(|| Side::VARIANTS.to_vec()), |c| c.status.side, |text| c.status.side = word("side", text)?),
    field!("ac", "Armour class; 10 if unknown", Kind::Number, |c| shown(c.sheet.ac), |text| set_ac(c, optional(text, |text| number("ac", text, ANY))?)),
    figure!("touch", touch, ANY, "Touch AC; from Dex and size if unknown"),
    figure!("flat-footed", flat_footed, ANY, "Flat-footed AC; from Dex if unknown"),
    field!("armor", "The worn armour's share of ac", Kind::Number, |c| c.sheet.armor, |text| c.sheet_mut().armor = number("armor", text, 0)?),
    figure!("armor-category", armor_category, 0, "0 to 3, against exploding dice; a third of armor if unknown"),
    field!("gear", "Armour and items that it wears: helm, wound-bug...", Kind::Among(catalog::gear_names), |c| shown(&c.sheet.gear), |text| {
        let known = |item: &str| pick("armour or item", item, catalog::gear_names()).map(Slug::new);
        c.sheet_mut().gear = list::<_, Vec<_>>(text, known)?.into_iter().unique().collect()
    }),
    field!("alignment", "LG, N, CE...", Kind::Among(|| Alignment::VARIANTS.to_vec()), |c| shown(c.sheet.alignment).to_uppercase(), |text| c.sheet_mut().alignment = optional(text, |text| word("alignment", text))?),
    field!("sr", "Spell resistance", Kind::Number, |c| shown(c.sheet.defenses.sr), |text| c.sheet_mut().defenses.sr = optional(text, |text| number("sr", text, 0))?),
    figure!("cl", cl, 1, "Its caster level, for a spell that is not in its block"),
    figure!("concentration", concentration, ANY, "Its concentration bonus, likewise"),
    figure!("spell-dc", spell_dc, ANY, "The DC of its spells, less their level"),
    figure!("init", init, ANY, "The initiative modifier"),
    keyed!("fort", saves[Save::Fort], ANY, "A save's total bonus"),
    keyed!("ref", saves[Save::Ref], ANY, "A save's total bonus"),
    keyed!("will", saves[Save::Will], ANY, "A save's total bonus"),
    score!("str", Str), score!("dex", Dex), score!("con", Con), score!("int", Int), score!("wis", Wis), score!("cha", Cha),
    field!("melee", "The Melee line of a stat block", Kind::Text, |c| attack_line(c, AttackKind::Melee), |text| set_attacks(c, AttackKind::Melee, text)?),
    field!("ranged", "The Ranged line of a stat block", Kind::Text, |c| attack_line(c, AttackKind::Ranged), |text| set_attacks(c, AttackKind::Ranged, text)?),
    figure!("base-damage", base_damage, 0, "The most that a player's weapon dice can show"),
    figure!("threat", threat, 2, "The lowest roll that threatens with a player's weapon"),
    figure!("multiplier", multiplier, 1, "The critical multiplier of a player's weapon"),
    field!("body", "A profile, or two as humanoid+four-legged", Kind::Among(|| PROFILES.keys().map(|name| &**name).collect()),
        |c| c.sheet.body.name(), |text| c.sheet_mut().body = body(&c.sheet.body, text)?),
    field!("genotype", "Its d100 critical table; from the body if unknown", Kind::Among(|| Genotype::VARIANTS.to_vec()),
        |c| shown(c.sheet.genotype), |text| c.sheet_mut().genotype = optional(text, |text| word("genotype", text))?),
    field!("parts", "Parts added or changed: tail, second-head, leg-a:arm", Kind::Text, |c| pairs(&c.sheet.body.parts), |text| c.sheet_mut().body.parts = list(text, part)?),
    slugs!("lacks", body.lacks, "Parts of the profile that it does not have"),
    field!("covers", "The parts that partial armour covers: torso, left-arm, leg", Kind::Text, |c| shown(c.sheet.covers.iter().flatten()), |text| {
        c.sheet_mut().covers = optional(text, |text| list(text, |item| place(&c.sheet.body, item)))?
    }),
    field!("limb-sizes", "Limbs that cost 5% less or more when lost: tail:small", Kind::Text, |c| pairs(&c.sheet.body.sizes), |text| {
        c.sheet_mut().body.sizes = list(text, |item| pair(item, "tail:small").and_then(|(part, size)| Ok((Slug::new(part), word("limb size", size)?))))?
    }),
    field!("moves-by-tail", "yes or no, where the profile is wrong", YES_OR_NO, |c| shown(c.sheet.body.moves_by_tail.map(yes_or_no)),
        |text| c.sheet_mut().body.moves_by_tail = answer(text)?),
    field!("size", "fine to colossal", Kind::Among(|| Size::VARIANTS.to_vec()), |c| c.sheet.size, |text| c.sheet_mut().size = word("size", text)?),
    figure!("level", level, 1, "Character level or Hit Dice; 1 if unknown"),
    keyed!("speed", speeds[Movement::Land], 0, "A speed in feet, or none"),
    field!("mv", "The 2nd edition's movement rate: 12 is a speed of 30", Kind::Number, |c| shown(c.sheet.speeds.get(&Movement::Land).map(|&it| movement_rate(it))), |text| {
        put(&mut c.sheet_mut().speeds, Movement::Land, optional(text, |text| number("mv", text, 0))?.map(feet_of_rate))
    }),
    keyed!("fly", speeds[Movement::Fly], 0, "A speed in feet, or none"),
    keyed!("swim", speeds[Movement::Swim], 0, "A speed in feet, or none"),
    keyed!("climb", speeds[Movement::Climb], 0, "A speed in feet, or none"),
    keyed!("burrow", speeds[Movement::Burrow], 0, "A speed in feet, or none"),
    field!("dr", "Damage reduction: 10/silver, 5/-", Kind::Text, |c| shown(&c.sheet.defenses.dr), |text| c.sheet_mut().defenses.dr = list(text, parsed)?),
    field!("resist", "Energy resistance: fire:10, cold:5", Kind::Text, |c| pairs(&c.sheet.defenses.resist), |text| {
        c.sheet_mut().defenses.resist = list(text, |item| pair(item, "fire:10").and_then(|(to, n)| Ok((word("damage type", to)?, number("resist", n, 0)?))))?
    }),
    field!("favored", "A ranger's favoured enemies: undead:4, human:2", Kind::Text, |c| pairs(&c.sheet.favored), |text| {
        c.sheet_mut().favored = list(text, |item| pair(item, "undead:4").and_then(|(kind, n)| Ok((Slug::new(kind), number("favored", n, 1)?))))?
    }),
    field!("immune", "crit, bleed, damage types, conditions", Kind::Text, |c| shown(&c.sheet.defenses.immune), |text| {
        c.sheet_mut().defenses.immune = list(text, |item| Ok(Slug::new(if item.to_lowercase().starts_with("crit") { "crit" } else { item })))?
    }),
    field!("vulnerable", "Damage types that do half as much again", Kind::Among(|| DamageType::VARIANTS.to_vec()),
        |c| shown(&c.sheet.defenses.vulnerable), |text| c.sheet_mut().defenses.vulnerable = list(text, |item| word("damage type", item))?),
    field!("hardness", "Taken off each blow that has a type", Kind::Number, |c| c.sheet.defenses.hardness, |text| {
        c.sheet_mut().defenses.hardness = optional(text, |text| number("hardness", text, 0))?.unwrap_or(0)
    }),
    field!("fast-healing", "Hit points regained each round", Kind::Number, |c| c.sheet.defenses.fast_healing, |text| {
        c.sheet_mut().defenses.fast_healing = optional(text, |text| number("fast-healing", text, 0))?.unwrap_or(0)
    }),
    field!("regeneration", "With what stops it: 5/acid or fire", Kind::Text, |c| shown(c.sheet.defenses.regeneration.as_ref().map(|it| &it.0)), |text| {
        c.sheet_mut().defenses.regeneration = optional(text, |text| parsed(&text.replace(',', " or ")))?.map(Regeneration)
    }),
    field!("type", "undead, ooze... bring their traits", Kind::Text, |c| shown(&c.sheet.creature_type), |text| c.sheet_mut().creature_type = optional(text, |text| Ok(Slug::new(text)))?),
    slugs!("subtypes", subtypes, "fire, swarm, incorporeal..."),
    slugs!("features", features, "Feats and abilities: ferocity, diehard, evasion..."),
    field!("class", "A character's, which brings evasion and the like", Kind::Among(classes::names), |c| shown(&c.sheet.class), |text| {
        classes::assign(c.sheet_mut(), optional(text, |text| pick("class", text, classes::names()).map(Slug::new))?)
    }),
    field!("skills", "Totals: heal:7, perception:3", Kind::Text, |c| pairs(&c.sheet.skills), |text| {
        c.sheet_mut().skills = list(text, |item| pair(item, "heal:7").and_then(|(skill, n)| Ok((Slug::new(skill), number(skill, n, ANY)?))))?
    }),
    field!("heal", "The Heal skill's total", Kind::Number, |c| shown(c.sheet.known(Figure::Skill(Skill::Heal))), |text| {
        put(&mut c.sheet_mut().skills, Slug::new("heal"), optional(text, |text| number("heal", text, ANY))?)
    }),
    figure!("bab", bab, ANY, "Base attack bonus"),
    figure!("thac0", thac0, ANY, "The roll that hits a descending AC of 0; 20 if unknown"),
    field!("saves", "The five saving throws: 14,16,15,17,17, or spell:14", Kind::Text, |c| pairs(&c.sheet.throws), |text| c.sheet_mut().throws = throws(&c.sheet.throws, text)?),
    field!("herbs", "An herbalist's doses", Kind::Number, |c| c.status.sickbed.herbs, |text| c.status.sickbed.herbs = number("herbs", text, 0)?),
    field!("quirks", "An android's quirk points", Kind::Number, |c| c.status.chart.quirks, |text| c.status.chart.quirks = number("quirks", text, 0)?),
    figure!("cmb", cmb, ANY, "Combat manoeuvre bonus"),
    figure!("cmd", cmd, ANY, "Combat manoeuvre defence"),
    field!("hit-dice", "For rolled hit points: 3d8+3", Kind::Dice, |c| shown(&c.sheet.hit_dice), |text| c.sheet_mut().hit_dice = optional(text, parsed)?),
    field!("cr", "Challenge rating: 5, 1/2", Kind::Text, |c| shown(c.sheet.cr), |text| c.sheet_mut().cr = optional(text, parsed)?),
    figure!("xp", xp, 0, "Experience for defeating it; from cr if unknown"),
    field!("tag", "The key that selects it", Kind::Text, |c| shown(c.status.tag), |text| {
        let tag = char::from_str(&text.to_uppercase()).ok().filter(|&tag| TAGS.contains(tag));
        c.status.tag = Some(tag.ok_or("a tag is one digit or letter")?)
    }),
    field!("alias", "The players' name for it, until you identify it", Kind::Text, |c| shown(&c.status.alias), |text| {
        c.status.alias = optional(text, |text| check_name(text).map(|()| text.into()).map_err(|flaw| flaw.message))?
    }),
    field!("notes", "Anything, for the GM alone", Kind::Text, |c| c.sheet.notes, |text| c.sheet_mut().notes = text.into()),
];

pub fn params() -> Vec<Param> {
    FIELDS.iter().map(|field| Param(field.name, field.kind)).collect()
}
