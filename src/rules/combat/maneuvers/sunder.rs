//! Damage to a weapon, a shield or a suit of armour.

use serde::Deserialize;

use super::Maneuvering;
use crate::model::{
    Attack, BonusType, CreatureId, Decision, Fact, Harm, Label, Ongoing, Origin, Remark, Shift,
    Slug, Wielded,
};
use crate::rules::combat::damage::{self, ADAMANTINE, Blow};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::{conditions, materials};
use crate::rules::engine::assets::table;
use crate::rules::engine::validate::check_figures;
use crate::rules::engine::{Ruling, Table, attack_notation, catalog, refuse};
use crate::rules::figures::Figures;

/// The GM's or the player's figures for a sunder, in place of the usual ones.
#[derive(Clone, Copy, Default)]
pub struct Smash {
    pub damage: Option<i32>,
    pub hardness: Option<i32>,
    pub hp: Option<i32>,
}

/// Hardness and hit points.
type Toughness = (i32, i32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Items {
    /// For a light, a one-handed and a two-handed weapon.
    blades: [Toughness; 3],
    hafted: [Toughness; 3],
    projectile: Toughness,
    /// The words in the name of a weapon that has a wooden haft.
    hafts: Vec<Slug>,
    /// For each point of its bonus.
    armor: Toughness,
    shield: Toughness,
    /// What each +1 of enhancement adds.
    enhancement: Toughness,
}

table!(static ITEMS: Items = "pathfinder/items", |it| {
    let single = [it.projectile, it.armor, it.shield, it.enhancement];
    check_figures(it.blades.iter().chain(&it.hafted).chain(&single).flat_map(|it| [it.0, it.1]))
});

/// The condition whose points are the damage that one item has taken.
const DENTED: &str = "dented";

/// The weapon that it holds, which is the first that is still whole.
fn weapon<'a>(owner: &Figures<'a>) -> Option<&'a Attack> {
    let mut attacks = owner.creature.sheet.attacks.iter();
    attacks.find(|it| !it.is_natural() && !owner.weapon_is("ruined-weapon", it))
}

fn toughness(owner: &Figures, item: &str, held: Option<&Attack>) -> Toughness {
    let (items, sheet): (&Items, _) = (&ITEMS, &owner.creature.sheet);
    let by_bonus =
        |(hardness, hp): Toughness, bonus: i32| (hardness, hp.saturating_mul(bonus.max(1)));
    match (item, held) {
        ("armor", _) => by_bonus(items.armor, sheet.armor),
        ("shield", _) => {
            by_bonus(items.shield, sheet.ac_parts.get(&BonusType::Shield).copied().unwrap_or(1))
        }
        (_, None) => items.blades[1],
        (_, Some(weapon)) => {
            let weight = match weapon.wielded {
                Wielded::TwoHanded => 2,
                _ => usize::from(!attack_notation::is_finesse(weapon)),
            };
            let is_hafted = items.hafts.iter().any(|it| Slug::new(&weapon.name).contains(&**it));
            let (hardness, hp) = match () {
                () if ["bow", "longbow", "shortbow", "crossbow"]
                    .iter()
                    .any(|it| catalog::is_called(weapon, it)) =>
                {
                    items.projectile
                }
                () if is_hafted => items.hafted[weight],
                () => items.blades[weight],
            };
            let hardness = if weapon.has("adamantine") { ADAMANTINE } else { hardness };
            let more = |each: i32| each.saturating_mul(weapon.enhancement().clamp(0, 10));
            (hardness + more(items.enhancement.0), hp + more(items.enhancement.1))
        }
    }
}

/// The item that the GM has named, or chooses among those that the creature may have.
fn choose_item(table: &mut Table, owner: CreatureId, named: Option<&Slug>) -> Ruling<Slug> {
    let (figures, sheet) = (table.figures(owner), &table[owner].sheet);
    // A sheet with no attacks is a player's, who may have anything.
    let is_unknown = sheet.attacks.is_empty();
    let owned = [
        ("weapon", weapon(&figures).is_some() || is_unknown),
        ("armor", figures.worn_armor() > 0 || is_unknown),
        ("shield", figures.own_bonus(BonusType::Shield) > 0 || is_unknown),
    ];
    let mut items: Vec<_> = owned.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    match named {
        Some(item) if item != "weapon" || owned[0].1 => Ok(item.clone()),
        None if !items.is_empty() => {
            let index = table.choose(Decision::Form("sunder".into()), items.clone())?;
            Ok(Slug::new(&items.swap_remove(index)))
        }
        _ => refuse(format!("{} has nothing of the kind to sunder", sheet.name)),
    }
}

/// A sunder has succeeded.
pub fn strike(
    table: &mut Table,
    by: CreatureId,
    owner: CreatureId,
    with: &Attack,
    &Maneuvering { ref choice, smash, .. }: &Maneuvering,
) -> Ruling {
    let item = choose_item(table, owner, choice.as_ref())?;
    let wielder = table.figures(by).wielding(with);
    let qualities = materials::of_attack(&wielder, with);
    let amount = match (smash.damage, wielder.damage(with)) {
        (Some(told), _) => told,
        (None, Some(dice)) => table.roll(Some(by), Label::Damage, &dice)?.max(1),
        (None, None) => {
            table.remark(owner, Remark::ItemStruck);
            return Ok(());
        }
    };
    let left =
        dent(table, owner, (&item, None), &Blow { amount, qualities, ..Blow::default() }, smash);
    if left < 0 && table[by].sheet.has("greater-sunder") {
        damage::deal(table, owner, Blow::exactly(-left, "greater sunder"))?;
    }
    Ok(())
}

/// Plays an [`Instant::Smash`](crate::model::Instant::Smash).
pub fn smash(
    table: &mut Table,
    owner: CreatureId,
    item: &Slug,
    harm: &Harm,
    cause: &Cause,
) -> Ruling {
    let amount = effects::roll(table, owner, &harm.amount, Label::Damage, cause)?;
    let blow = Blow { amount, qualities: harm.qualities.clone(), ..Blow::default() };
    let used = cause.origin.weapon.clone().or(cause.attack.map(|it| Slug::new(&it.name)));
    dent(table, owner, (item, used), &blow, Smash::default());
    Ok(())
}

/// The item is broken at half its hit points, and ruined at none. Returns what it has left.
fn dent(
    table: &mut Table,
    owner: CreatureId,
    (item, used): (&Slug, Option<Slug>),
    blow: &Blow,
    smash: Smash,
) -> i32 {
    let figures = table.figures(owner);
    let used = figures.creature.sheet.attacks.iter().find(|it| Some(Slug::new(&it.name)) == used);
    let held = used.or_else(|| weapon(&figures)).filter(|_| item == "weapon");
    let (usual, amount) = (toughness(&figures, item, held), blow.amount);
    let hardness = match blow.has("anything") {
        true => held.map_or(0, Attack::enhancement),
        false => blow.hardness_met(smash.hardness.unwrap_or(usual.0)),
    };
    let whole = smash.hp.unwrap_or(usual.1);
    let (choice, weapon) = (Some(item.clone()), held.map(|it| Slug::new(&it.name)));
    let mark = Origin { source: "sunder".into(), choice, weapon, ..Origin::default() };

    let is_dent = |it: &mut Ongoing| {
        it.name == *DENTED
            && (&it.origin().choice, &it.origin().weapon) == (&mark.choice, &mark.weapon)
    };
    let dents = table.status(owner).ongoing.extract_if(.., is_dent);
    let before = whole - dents.map(|it| it.origin().points).max().unwrap_or(0).min(whole);
    let after = before - (amount - hardness).max(0);
    let (name, hp) = (mark.weapon.clone().unwrap_or(item.clone()), Shift(before, after.max(0)));
    table.log(owner, Fact::Sundered { item: name, amount, hardness, hp });

    let marked = |name: &str, points| Ongoing {
        origin: Some(Box::new(Origin { points, ..mark.clone() })),
        ..Ongoing::named(Slug::new(name))
    };
    let (broken, ruined) = (format!("broken-{item}"), format!("ruined-{item}"));
    if after <= 0 {
        table.status(owner).ongoing.retain(|it| *it != marked(&broken, 0));
        conditions::impose(table, owner, marked(&ruined, 0), None);
    } else if after < whole {
        table.status(owner).ongoing.push(marked(DENTED, whole - after));
        if 2 * after <= whole && 2 * before > whole {
            conditions::impose(table, owner, marked(&broken, 0), None);
        }
    }
    after
}
