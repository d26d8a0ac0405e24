//! Verbs of attack: rolled here, or announced by a player.

use super::health::{MATERIAL, TYPE, blow};
use super::systems::ATTACK_FLAGS;
use super::{BASE, BONUS, BY, DAMAGE, NAME, TARGET, TOTAL, WITH};
use crate::command::args::Args;
use crate::command::names;
use crate::command::signature::{Action, Kind, Need, Open, Param, Verb};
use crate::dice::Dice;
use crate::model::{Attack, AttackKind, AttackRoll, CreatureId, ExtraDamage, Fumbles, Slug};
use crate::rules::combat::attack::called_shots::{Manner, Shot, Style};
use crate::rules::combat::attack::situation::Situation;
use crate::rules::combat::attack::{self, Announced, Attacking, Base, fumbles, tactics};
use crate::rules::combat::damage::{Blow, Depth};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::materials;
use crate::rules::combat::system::Places;
use crate::rules::engine::catalog::Category;
use crate::rules::figures::Figures;
use crate::rules::{Hint, Ruling, Table, refuse};

const PLUS: Param = Param("plus", Kind::Text);
const RIDER: Param = Param("rider", Kind::Text);
const AT: Param = Param("at", Kind::Aim);
const ALLY: Param = Param("ally", Kind::Creature);
const SITUATED: Open = Open {
    shown: "flanking, cover, cleave…",
    options: Vec::new,
    flags: || [crate::command::attack_flags(), tactics::announceable()].concat(),
};

const CHOSEN: Open = Open {
    shown: "flanking, cover, power-attack…",
    options: Vec::new,
    flags: || [crate::command::attack_flags(), Category::Tactic.names()].concat(),
};

const EXTRA: Param = Param("extra", Kind::Dice);

const ATTACK: Verb = Verb::new(
    "attack",
    "Roll an attack, a full attack or a called shot, with all that follows",
    attack,
)
.words(&[NAME, TARGET])
.options(&[
    WITH,
    AT,
    BONUS,
    EXTRA,
    ALLY,
    Param("after", Kind::Number),
    Param("then", Kind::Creatures),
])
.flags(&[
    "full",
    "no-riders",
    "anyway",
    "focus",
    "moved",
    "aimed",
    "weak-point",
    "maim",
    "feint",
    "coup",
    "follow-through",
])
.flag_needs(ATTACK_FLAGS)
.open(CHOSEN)
.with_odds();

pub const VERBS: &[Verb] = &[
    ATTACK,
    Verb {
        name: "odds",
        doc: "The exact chances of that attack, which changes nothing",
        action: Action::Odds(attack),
        ..ATTACK
    },
    Verb::new("hit", "A player's attack total and damage, against AC and defences", hit)
        .words(&[TARGET])
        .options(&[
            TOTAL,
            DAMAGE,
            TYPE,
            PLUS,
            RIDER,
            MATERIAL,
            BY,
            WITH,
            AT,
            EXTRA,
            Param("threat", Kind::Number),
            Param("times", Kind::Number),
            BASE,
            Param("confirm", Kind::Number),
        ])
        .flags(&[
            "ranged",
            "armed",
            "unarmed",
            "final",
            "nonlethal",
            "focus",
            "moved",
            "aimed",
            "weak-point",
            "maim",
            "coup",
            "follow-through",
        ])
        .flag_needs(ATTACK_FLAGS)
        .required(&["total", "damage"])
        .open(SITUATED),
    Verb::new("crit", "A player's confirmed critical: its first total and its final damage", crit)
        .words(&[TARGET])
        .options(&[
            TOTAL,
            DAMAGE,
            TYPE,
            PLUS,
            RIDER,
            BASE,
            MATERIAL,
            BY,
            WITH,
            EXTRA,
            Param("at", Kind::Part),
        ])
        .flags(&["ranged", "armed", "unarmed", "final", "nonlethal"])
        .required(&["total", "damage"])
        .open(SITUATED),
    Verb::new("fumble", "A player's natural 1, with the fumble that it may become", fumble)
        .words(&[NAME])
        .options(&[WITH, BASE, ALLY, TARGET, Param("result", Kind::Number)])
        .offered(Need::Fight),
];

fn shot(table: &Table, args: &Args, target: CreatureId) -> Ruling<Option<Box<dyn Shot>>> {
    let style = match (args.flag("weak-point"), args.flag("maim")) {
        (false, false) => Style::Basic,
        (true, true) => return refuse("a shot is at a weak point or to maim, not both"),
        _ if !args.has("at") => {
            return refuse("that is a called shot: name the part with at=");
        }
        (true, false) => Style::WeakPoint,
        (false, true) => Style::Maim,
    };
    let Some(at) = args.option("at") else { return Ok(None) };
    let [focus, moved, aimed] = ["focus", "moved", "aimed"].map(|flag| args.flag(flag));
    let manner = Manner { style, focus, moved, aimed };
    let mut shots = table.encounter.rules.called_shots().shots(&table[target], manner);
    if shots.is_empty() {
        return Hint::Run("option called-shots on", "allows them")
            .refuse("these rules have no called shots");
    }
    let index = at.choose("part", shots.iter().map(|(name, _)| &**name).zip(0..))?;
    Ok(Some(shots.swap_remove(index).1))
}

fn depth(table: &Table, args: &Args, target: CreatureId) -> Ruling<Depth> {
    let depth = match (args.flag("coup"), args.flag("follow-through")) {
        (true, _) => Depth::Coup,
        (false, true) => Depth::FollowThrough,
        (false, false) => Depth::Surface,
    };
    depth.ensure_open(&table.figures(target)).map(|()| depth)
}

/// The situation of an attack that may be a called shot or a finishing blow.
fn aimed(table: &Table, args: &Args, target: CreatureId) -> Ruling<Situation> {
    let (shot, depth) = (shot(table, args, target)?, depth(table, args, target)?);
    let confirmation = args.signed("confirm")?;
    if confirmation.is_some() && table.encounter.rules.attack_roll != AttackRoll::Opposed {
        return Hint::Run("crit", "takes a confirmed critical")
            .refuse("confirm= is for a defence roll");
    }
    let unerring = depth == Depth::Coup;
    Ok(Situation { shot, depth, unerring, confirmation, ..situation(args)? })
}

fn situation(args: &Args) -> Ruling<Situation> {
    Ok(Situation {
        is_final: args.flag("final"),
        no_riders: args.flag("no-riders"),
        bonus: args.signed("bonus")?.unwrap_or(0),
        precision: args.maybe("extra", |it| it.parsed())?,
        ally: args.creature("ally")?,
        ..Situation::flagged(|name| args.flag(name))
    })
}

fn attack(table: &mut Table, args: &Args) -> Ruling {
    let attacker = args.subject()?;
    let target = args.get("target")?.creature()?;
    if attacker == target {
        return refuse(format!("{} cannot attack itself", table[target].name()));
    }
    if args.flag("feint") {
        return super::systems::feint(table, args);
    }
    let with = args.maybe("with", |it| it.weapon(&table[attacker]))?;
    let Situation { flags, tactics, .. } = Situation::chosen(|name| args.flag(name));
    let then = args.group("then")?;
    let anyway = args.flag("anyway");
    let situation = &Situation { flags, tactics, then, anyway, ..aimed(table, args, target)? };
    let after = args.at_least("after", 1)?.unwrap_or(0).unsigned_abs() as usize;
    let full = args.flag("full") || after > 0;
    let attacking = Attacking { attacker, target, with, full, after, situation };
    if attacking.is_full() && situation.shot.is_some() {
        return refuse("a called shot is a standard action, and no part of a full attack");
    }
    if attacking.is_full() && situation.depth == Depth::Coup {
        return refuse("a coup de grace is one blow, and takes the whole round");
    }
    attack::attack(table, &attacking)
}

/// `4:fire`, or `1d6:fire` to roll it here. `7:holy` is nothing against one who is not evil, and
/// makes the blow a good one.
fn extra(text: &str, blow: &mut Blow, target: &Figures) -> Ruling<Option<ExtraDamage>> {
    let mistake = || format!("`{text}` is not more damage with its type, such as 4:fire");
    let (amount, damage_type) = text.split_once(':').ok_or_else(mistake)?;
    let dice = amount.parse().ok().filter(|it: &Dice| it.max() >= 0).ok_or_else(mistake)?;
    if let Some(hurts) = materials::hurts(damage_type) {
        let own = materials::with_implied(damage_type.into()).filter(|it| it != damage_type);
        blow.qualities.extend(own.chain([Slug::new("magic")]));
        return Ok(target.counts_as(hurts).then_some(ExtraDamage { dice, damage_type: None }));
    }
    Ok(Some(ExtraDamage { dice, damage_type: Some(names::word("damage type", damage_type)?) }))
}

/// `4:bleed` or `2:str`, in the words of an attack's line.
fn rider(text: &str) -> Ruling<String> {
    let words = text.replace(':', " ");
    if attack::is_rider(&words) {
        Ok(words)
    } else {
        refuse(format!("`{text}` is no rider, such as 4:bleed or 2:str"))
    }
}

fn announced<'a>(table: &Table, args: &Args, situation: &'a Situation) -> Ruling<Announced<'a>> {
    let attacker = args.creature("by")?;
    let with = args.maybe("with", |it| match attacker {
        Some(id) => it.weapon(&table[id]),
        None => refuse("with= names a weapon of the attacker's, so it needs by="),
    })?;
    let multiplier = args.maybe("times", |it| it.count(Attack::LARGEST_MULTIPLIER))?;
    let (target, mut blow) = (args.subject()?, blow(args, args.get("damage")?.at_least(0)?)?);
    let plus = args.items("plus").map(|it| extra(it, &mut blow, &table.figures(target)));
    let plus = plus.filter_map(Result::transpose).collect::<Ruling<_>>()?;
    Ok(Announced {
        attacker,
        target,
        with,
        kind: if args.flag("ranged") { AttackKind::Ranged } else { AttackKind::Melee },
        total: args.get("total")?.signed()?,
        blow,
        plus,
        base: args.at_least("base", 0)?,
        threat: args.maybe("threat", |it| it.count(20_u8))?,
        multiplier,
        armed: args.flag("armed"),
        unarmed: args.flag("unarmed"),
        riders: args.items("rider").map(rider).collect::<Ruling<_>>()?,
        situation,
    })
}

/// What a charge or a feat costs the character, which is in none of its player's totals.
fn pay_for(table: &mut Table, args: &Args, situation: &Situation) -> Ruling {
    if let Some(attacker) = args.creature("by")? {
        situation.pay(table, attacker);
        for tactic in Situation::chosen(|name| args.flag(name)).tactics {
            tactics::gain(table, attacker, tactic);
        }
    }
    Ok(())
}

fn hit(table: &mut Table, args: &Args) -> Ruling {
    let situation = aimed(table, args, args.subject()?)?;
    pay_for(table, args, &situation)?;
    announced(table, args, &situation)?.hit(table)
}

fn crit(table: &mut Table, args: &Args) -> Ruling {
    let target = args.subject()?;
    let part =
        args.maybe("at", |it| match table.encounter.rules.health().places() != Places::None {
            true => it.place(&table[target]),
            false => it.part(&table[target]),
        })?;
    let situation = Situation { part, ..situation(args)? };
    pay_for(table, args, &situation)?;
    announced(table, args, &situation)?.critical(table)
}

fn fumble(table: &mut Table, args: &Args) -> Ruling {
    if table.encounter.rules.fumbles == Fumbles::Off {
        return Hint::Run("option fumbles on", "allows them").refuse("these rules have no fumbles");
    }
    let id = args.actor()?;
    let with = args.maybe("with", |it| it.weapon(&table[id]))?;
    let attack = table[id].sheet.attacks.get(with.unwrap_or(0)).cloned().unwrap_or_default();
    let base = args.at_least("base", 0)?.or(with.and(attack.damage.as_ref()).map(Dice::max_dice));
    let cause = Cause {
        attack: Some(&attack),
        other: args.creature("target")?,
        base: base.map_or(Base::Unknown(Some(id)), Base::Known),
        ally: args.creature("ally")?,
        ..Cause::default()
    };
    let Some(total) = args.at_least("result", 1)? else {
        return fumbles::natural_one(table, id, &cause).map(drop);
    };
    let results = table.encounter.rules.fumbles().mishaps(Some(&attack));
    let result = results
        .get(total as usize - 1)
        .ok_or_else(|| format!("result must be from 1 to {}", results.len()))?;
    fumbles::suffer(table, id, Some(result), &cause).map(drop)
}
