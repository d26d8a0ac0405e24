//! What a player's weapon counts as: remembered from the last hit that said so, and asked for when
//! a foe's defences first make it matter.

use itertools::Itertools;

use super::Attempt;
use crate::model::{
    Attack, AttackKind, CreatureId, Decision, Fact, Lasting, PlayersWeapon, Reduction, Slug,
};
use crate::rules::combat::materials::{self, PLAIN};
use crate::rules::combat::unknowns;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// A blow so hard that no damage reduction hides what a quality would add to it.
const PROBE: i32 = 1_000;

/// A player names no weapon, so a sword is told from a mace or a bow by how it is used.
fn key(attack: &Attack) -> Option<Slug> {
    let range = if attack.kind == AttackKind::Ranged { "ranged" } else { "" };
    Some(Slug::new(&format!("{range} {}", attack.wounds_as()?)))
}

fn known(table: &Table, id: CreatureId, attack: &Attack) -> PlayersWeapon {
    key(attack).and_then(|it| table[id].sheet.weapons.get(&it).cloned()).unwrap_or_default()
}

/// The qualities that it is known to have.
pub(super) fn qualities(table: &Table, id: CreatureId, attack: &Attack) -> Vec<Slug> {
    known(table, id, attack).qualities
}

/// Keeps the qualities that were typed with a hit, in place of any that were known.
pub(super) fn remember(table: &mut Table, id: CreatureId, attack: &Attack, typed: &[Slug]) {
    let qualities = typed.iter().filter(|it| *it != PLAIN).sorted().dedup().cloned().collect();
    store(table, id, attack, PlayersWeapon { qualities, lacks: Vec::new(), typed: true });
}

fn store(table: &mut Table, id: CreatureId, attack: &Attack, weapon: PlayersWeapon) {
    let before = known(table, id, attack);
    let Some(key) = key(attack).filter(|_| before != weapon) else { return };
    if before.qualities != weapon.qualities {
        let spoken = |it: &Slug| it.parse::<u8>().map_or(it.spoken(), |bonus| format!("+{bonus}"));
        let words = weapon.qualities.iter().map(spoken).reduce(|all, it| format!("{all}, {it}"));
        let field = (Slug::new(&format!("{key} weapon is")), words.unwrap_or(PLAIN.into()));
        table.log(id, Fact::Edited { fields: vec![field] });
    }
    table[id].sheet_mut().weapons.insert(key, weapon);
}

/// Each set of qualities that one of the target's defences gives way to.
fn weak_points(target: &Figures) -> Vec<Vec<Slug>> {
    let defenses = &target.creature.sheet.defenses;
    let granted = target.pick(|it| match it {
        Lasting::Reduce(_, unless) => Some(unless.iter().map(|it| vec![it.clone()])),
        _ => None,
    });
    let own = defenses.dr.iter().chain(defenses.regeneration.iter().map(|it| &it.0));
    let sets = own.flat_map(|it| it.unless.clone()).chain(granted.flatten()).map(|terms| {
        let all = Reduction { amount: 1, unless: vec![terms] };
        all.qualities().filter(|it| materials::enhancement_for(it).is_some()).collect_vec()
    });
    let bodiless = [vec!["magic".into()], vec!["magic".into(), "ghost-touch".into()]];
    let bodiless = bodiless.into_iter().filter(|_| target.is("incorporeal"));
    bodiless.chain(sets).filter(|it| !it.is_empty()).unique().collect()
}

fn spoken(set: &[Slug]) -> String {
    set.iter().map(Slug::spoken).join(" and ")
}

fn with_qualities(attack: &Attack, more: &[Slug]) -> Attack {
    let mut attack = attack.clone();
    attack.qualities.extend_from_slice(more);
    attack
}

impl Attempt<'_> {
    /// How much of a blow of this weapon would get through, and whether it would stop regeneration.
    fn effect_of(&self, table: &Table, attack: &Attack) -> (i32, bool) {
        let blow = Attempt { attack, ..*self }.blow(table, &self.impact(false), false);
        let target = table.figures(self.target);
        let regeneration = target.creature.sheet.defenses.regeneration.as_ref();
        (
            blow.left_of(PROBE, &target),
            regeneration.is_some_and(|it| it.0.is_met(|it| blow.has(it))),
        )
    }

    /// The sets of qualities that this weapon may have, and that would do more to the target.
    fn open_questions(&self, table: &Table, attack: &Attack, lacks: &[Slug]) -> Vec<Vec<Slug>> {
        let mut sets = weak_points(&table.figures(self.target));
        sets.retain(|set| {
            !set.iter().chain([&Slug::new(&spoken(set))]).any(|it| lacks.contains(it))
                && self.effect_of(table, &with_qualities(attack, set))
                    != self.effect_of(table, attack)
        });
        sets
    }

    /// Asks what the weapon of a player's hit counts as, if that matters and nobody has said.
    /// Returns the attack with the answer in it.
    pub(super) fn need_qualities(&self, table: &mut Table) -> Ruling<Option<Attack>> {
        let is_open = |&id: &CreatureId| self.is_unspecified && unknowns::is_open(table, id);
        let Some(id) = self.attacker.filter(is_open) else { return Ok(None) };
        let mut weapon = known(table, id, self.attack);
        if weapon.typed || key(self.attack).is_none() {
            return Ok(None);
        }
        let sets = self.open_questions(table, self.attack, &weapon.lacks);
        let choices = ["none of these".into()].into_iter().chain(sets.iter().map(|it| spoken(it)));
        let decision = Decision::Feature(format!("{}'s weapon", table[id].name()));
        let Some(choice) = table.offer(decision, choices.collect())? else { return Ok(None) };
        let chosen = choice.checked_sub(1).map_or(&[][..], |index| &sets[index]);
        let attack = with_qualities(self.attack, chosen);
        let declined = self.open_questions(table, &attack, &weapon.lacks);
        weapon.lacks.extend(declined.iter().map(|it| Slug::new(&spoken(it))));
        weapon.qualities =
            weapon.qualities.iter().chain(chosen).sorted().dedup().cloned().collect();
        store(table, id, self.attack, weapon);
        Ok(Some(attack))
    }
}
