//! Verbs of attack: rolled here, or announced by a player.

use super::NAME;
use super::health::{MATERIAL, TYPE, blow};
use crate::command::args::Args;
use crate::command::signature::{Kind, Open, Param, Verb};
use crate::model::{AttackKind, DamageType};
use crate::rules::pathfinder::attack::{self, Announced, Attacking};
use crate::rules::pathfinder::situation::{CIRCUMSTANCES, Situation};
use crate::rules::{Ruling, Table, refuse};

const TARGET: Param = Param("target", Kind::Creature);
const TOTAL: Param = Param("total", Kind::Number);
const DAMAGE: Param = Param("damage", Kind::Number);
const BY: Param = Param("by", Kind::Creature);
const SITUATED: Open = Open {
    shown: "flanking, cover…",
    options: Vec::new,
    flags: || CIRCUMSTANCES.keys().map(|name| &**name).collect(),
};

pub const VERBS: &[Verb] = &[
    Verb::new("attack", "Roll an attack, or a full attack, with all that follows", attack)
        .words(&[NAME, TARGET])
        .options(&[
            Param("with", Kind::Weapon),
            Param("bonus", Kind::Number),
            Param("extra", Kind::Dice),
        ])
        .flags(&["full"])
        .open(SITUATED),
    Verb::new("hit", "A player's attack total and damage, against AC and defences", hit)
        .words(&[TARGET])
        .options(&[TOTAL, DAMAGE, TYPE, MATERIAL, BY])
        .flags(&["ranged", "nonlethal"])
        .open(SITUATED),
    Verb::new("crit", "A player's confirmed critical: its first total and its final damage", crit)
        .words(&[TARGET])
        .options(&[
            TOTAL,
            DAMAGE,
            TYPE,
            Param("base", Kind::Number),
            MATERIAL,
            BY,
            Param("at", Kind::Part),
        ])
        .flags(&["ranged", "nonlethal"])
        .open(SITUATED),
];

fn situation(args: &Args) -> Ruling<Situation> {
    Ok(Situation {
        circumstances: CIRCUMSTANCES
            .iter()
            .filter(|(name, _)| args.flag(name))
            .map(|(_, it)| it)
            .collect(),
        bonus: args.maybe("bonus", |it| it.signed())?.unwrap_or(0),
        precision: args.maybe("extra", |it| it.parsed())?,
    })
}

fn attack(table: &mut Table, args: &Args) -> Ruling {
    let attacker = args.subject(&table.encounter)?;
    let target = args.get("target")?.creature(&table.encounter)?;
    if attacker == target {
        return refuse(format!("{} cannot attack itself", table[target].name()));
    }
    let with = args.maybe("with", |it| it.weapon(&table[attacker]))?;
    attack::attack(
        table,
        &Attacking {
            attacker,
            target,
            with,
            full: args.flag("full"),
            situation: &situation(args)?,
        },
    )
}

fn announced<'a>(table: &Table, args: &Args, situation: &'a Situation) -> Ruling<Announced<'a>> {
    Ok(Announced {
        attacker: args.maybe("by", |it| it.creature(&table.encounter))?,
        target: args.subject(&table.encounter)?,
        kind: if args.flag("ranged") { AttackKind::Ranged } else { AttackKind::Melee },
        total: args.get("total")?.signed()?,
        blow: blow(args, args.get("damage")?.at_least(0)?)?,
        situation,
    })
}

fn hit(table: &mut Table, args: &Args) -> Ruling {
    announced(table, args, &situation(args)?)?.hit(table)
}

fn crit(table: &mut Table, args: &Args) -> Ruling {
    let situation = situation(args)?;
    let announced = announced(table, args, &situation)?;
    if !announced.blow.types.iter().copied().any(|it| DamageType::physical(it).is_some()) {
        return refuse("a critical needs its type: bludgeoning, piercing or slashing");
    }
    let part = args.maybe("at", |it| it.part(&table[announced.target]))?;
    announced.critical(table, args.maybe("base", |it| it.at_least(0))?, part)
}
