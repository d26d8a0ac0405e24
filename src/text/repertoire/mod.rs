//! What a creature can do, in words: each thing's name, its figures, its uses and its odds.

mod figures;
mod odds;

pub use figures::{article, figures};
pub use odds::{odds, of_attack};

use super::summary;
use crate::model::{Creature, Encounter, Maintain, Slug};
use crate::rules::combat::repertoire::{Deed, Possibility, Supply};
use crate::rules::engine::catalog;

/// The words that it is found by, which name no creature.
pub fn name(encounter: &Encounter, what: &Possibility) -> String {
    use Deed::*;
    let name = match &what.deed {
        Attack(Some(index)) => return encounter[what.by].sheet.attacks[*index].name.clone(),
        // A block's Aura line may name no more than `fire`.
        Special(name) if !name.contains("aura") && is_plain_aura(&encounter[what.by], name) => {
            return format!("{} aura", name.spoken());
        }
        Special(name) | Item(name) | Ongoing(name) | Spell(name) | Carried(name)
        | Modifier(name) => {
            return name.spoken();
        }
        Dismiss(name) => return format!("dismiss {}", name.spoken()),
        Maneuver(kind) => return Slug::new((*kind).into()).spoken(),
        Attack(None) => "attack",
        FullAttack(_) => "full attack",
        RestOfAttack => "rest of the attack",
        Feint => "feint",
        DazzlingDisplay => "dazzling display",
        PickUp => "pick up",
        CoupDeGrace => "coup de grace",
        Opportunity(_) => "opportunity",
        Maintain(self::Maintain::Damage, _) => "hold on to",
        Maintain(aim, _) => (*aim).into(),
        Release => "release",
        Escape => "escape",
        Reverse => "reverse the hold",
        BeforeCombat => "before combat",
        Summon => "summon a creature",
    };
    name.into()
}

fn is_plain_aura(user: &Creature, name: &str) -> bool {
    let special = user.sheet.special(name).filter(|it| it.aura);
    special.is_some_and(|it| catalog::feature(it.entry()).is_none())
}

/// Its name with those whom it concerns: `hold on to Olivia`.
pub fn label(encounter: &Encounter, what: &Possibility) -> String {
    let (name, user) = (name(encounter, what), &encounter[what.by]);
    let owned = || format!("{}'s {name}", crate::model::short_name(user.name()));
    match &what.deed {
        Deed::Maintain(_, held) => format!("{name} {}", encounter[*held].name()),
        Deed::Special(own) if user.status.turn.owed.contains(own) => owned(),
        Deed::Special(_) | Deed::BeforeCombat
            if what.is_due && encounter.active() != Some(what.by) =>
        {
            owned()
        }
        Deed::Special(own) if user.sheet.special(own).is_some_and(|it| it.guessed) => name + "?",
        Deed::Ongoing(_) => name + " (use)",
        _ => name,
    }
}

/// `2 left`, `ready`, `back in 3 rd`, or nothing where there is no limit.
pub fn supply(supply: Supply) -> String {
    match supply {
        Supply { left: Some(0), .. } => "none left".into(),
        Supply { wait: Some(wait), .. } => format!("back in {}", summary::left(wait)),
        Supply { left: Some(left), .. } => format!("{left} left"),
        Supply { recharges: true, .. } => "ready".into(),
        _ => String::new(),
    }
}
