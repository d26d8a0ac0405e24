//! Ways of attacking that are the attacker's choice, such as Power Attack.
//!
//! The rows are in `assets/pathfinder/tactics.ron`. An attack that is made with one has its name
//! among its qualities, so its effects count just as those of a flaming blade do.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;

use super::situation::Situation;
use crate::model::{Attack, CreatureId, Figure, Flag, Ongoing, Origin, Sheet, Slug, Stat};
use crate::rules::combat::conditions;
use crate::rules::combat::powers::Power;
use crate::rules::combat::powers::uses::Limit;
use crate::rules::engine::catalog::{self, Category, Entry, Rolls};
use crate::rules::engine::{Hint, Ruling, Table, refuse};
use crate::rules::figures::Figures;

/// Whether the creature has the feat or the special that the tactic needs.
fn is_trained(user: &Figures, (_, entry): Entry) -> bool {
    let needs = &entry.tactic.needs;
    let sheet = &user.creature.sheet;
    // A feat that is taken for one weapon has the weapon's name after its own.
    let is_chosen = |feat: &Slug| {
        Category::Feat.get(feat).is_some_and(|it| it.1.chosen)
            && sheet.features.iter().any(|it| it.starts_with(&**feat))
    };
    needs.is_empty() || needs.iter().any(|it| sheet.has(it) || is_chosen(it))
}

/// Whether the creature can use the tactic with this attack.
pub fn suits(user: &Figures, tactic: Entry, attack: &Attack) -> bool {
    is_trained(user, tactic) && user.can_use(tactic.1, Some(attack))
}

/// The uses a day of a tactic that has only so many: the block's, or else its entry's `points`.
pub fn limit(user: &Figures, (name, entry): Entry) -> Option<Limit> {
    let usual = user.measure(entry.points.as_ref()?, Origin::NONE).clamp(1, u16::MAX.into());
    let limit = Power::owned(&user.creature.sheet, name)?.limit();
    Some(Limit { most: limit.most.or(Some(usual as u16)), ..limit })
}

/// Those that a player may mention with its totals, which hold all that they do to the attack.
pub fn announceable() -> Vec<&'static str> {
    let all =
        Category::Tactic.entries().filter(|it| it.1.tactic.gains.is_some() || it.1.tactic.by_bab);
    all.map(|it| &**it.0).collect()
}

/// The modifier of this name, at the creature's caster level if it goes by that.
pub(super) fn modifier(sheet: &Sheet, name: &Slug) -> Ongoing {
    let origin = catalog::goes_by(name, "by-caster-level").then(|| {
        let level = sheet.figure(Figure::CasterLevel).max(1);
        Box::new(Origin { source: name.clone(), level, ..Origin::default() })
    });
    Ongoing { origin, ..Ongoing::named(name.clone()) }
}

/// Gives the modifier that goes with the tactic, such as Cleave's loss of AC.
pub fn gain(table: &mut Table, id: CreatureId, (_, tactic): Entry) {
    if let Some(name) = tactic.tactic.gains.as_ref().filter(|it| !table.figures(id).is(it)) {
        conditions::impose(table, id, modifier(&table[id].sheet, name), None);
    }
}

/// The tactics that cost nothing, for a full attack.
pub(super) fn automatic() -> impl Iterator<Item = Entry> {
    static ALL: LazyLock<Vec<Entry>> =
        LazyLock::new(|| Category::Tactic.entries().filter(|it| it.1.tactic.automatic).collect());
    ALL.iter().copied()
}

/// The attack as it is made with those of these tactics that suit it.
pub fn taken<'a>(
    user: &Figures,
    attack: Cow<'a, Attack>,
    tactics: impl Iterator<Item = Entry>,
) -> Cow<'a, Attack> {
    let names = tactics.filter(|&it| suits(user, it, &attack)).map(|it| it.0.clone()).collect_vec();
    names.into_iter().fold(attack, |mut attack, name| {
        attack.to_mut().qualities.push(name);
        attack
    })
}

/// Refuses a tactic that cannot be used with any of these attacks, or with the rest of the line.
fn ensure_usable(
    user: &Figures,
    tactic: Entry,
    attacks: &[&Attack],
    situation: &Situation,
    full: bool,
) -> Ruling {
    let (name, how, who) = (tactic.0, &tactic.1.tactic, user.creature.name());
    if !is_trained(user, tactic) {
        return Hint::Run("set features=", "gives it one")
            .refuse(format!("{who} does not have {}", how.needs[0].spoken()));
    }
    if let Some(other) = how.not_with.iter().find(|it| situation.has(it)) {
        return refuse(format!("{name} does not go with {other}"));
    }
    if how.rolls == Rolls::Single && full {
        return refuse(format!("{name} is a single attack, and no part of a full one"));
    }
    if !attacks.iter().any(|it| suits(user, tactic, it)) {
        let weapon = attacks.first().map_or("", |it| &it.name);
        return refuse(format!("{name} does not go with {who}'s {weapon}").trim_end().to_owned());
    }
    Ok(())
}

/// Takes up the situation's tactics: checks them, spends their uses and gives their modifiers.
pub fn declare(
    table: &mut Table,
    id: CreatureId,
    attacks: &[&Attack],
    situation: &Situation,
    full: bool,
) -> Ruling {
    if situation.has("charge") && !situation.anyway && table.figures(id).has(Flag::NoCharge) {
        return Hint::Add("anyway", "allows it")
            .refuse(format!("{} cannot charge", table[id].name()));
    }
    for &tactic in &situation.tactics {
        let (user, how) = (table.figures(id), &tactic.1.tactic);
        ensure_usable(&user, tactic, attacks, situation, full)?;
        let limit = limit(&user, tactic);
        if how.by_bab {
            table.need(id, Figure::Bab)?;
        }
        limit.iter().try_for_each(|it| it.spend(table, id, situation.anyway))?;
        if let Some(special) = how.spends.iter().find_map(|it| table[id].sheet.special(it)) {
            Power::of_special(special).limit().spend(table, id, situation.anyway)?;
        }
        gain(table, id, tactic);
        keep(table, id, tactic);
    }
    Ok(())
}

/// Notes a tactic that is chosen on the creature's own turn and holds until its next.
fn keep(table: &mut Table, id: CreatureId, (name, tactic): Entry) {
    if tactic.tags.iter().any(|it| it == "until-next-turn")
        && table.encounter.active() == Some(id)
        && !table[id].status.turn.tactics.contains(name)
    {
        table.status(id).turn.tactics.push(name.clone());
    }
}

/// The tactics of this attack that count for a maneuver that is made with it.
pub fn for_maneuvers(attack: &Attack) -> Vec<Slug> {
    let counts = |it: &&Slug| Category::Tactic.get(it).is_some_and(|it| it.1.tactic.maneuvers);
    attack.qualities.iter().filter(counts).cloned().collect()
}

/// What these tactics add to a maneuver.
pub fn maneuver_bonus(user: &Figures, tactics: &[Slug]) -> i32 {
    if tactics.is_empty() {
        return 0;
    }
    let [bare, taken] = [Vec::new(), tactics.to_vec()].map(|qualities| {
        let attack = Attack { qualities, ..Attack::default() };
        let wielder = user.wielding(&attack);
        [Stat::MeleeAttack, Stat::Cmb].map(|it| wielder.bonus_to(it).value()).iter().sum::<i32>()
    });
    taken - bare
}
