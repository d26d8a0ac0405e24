//! Attacks: which a creature makes, and those that a player announces.

mod attempt;
mod base_damage;
pub mod called_shots;
mod exploding_dice;
mod extra_dice;
pub mod fumbles;
mod hit_feats;
mod impact;
mod landing;
pub mod offers;
mod plan;
mod players_weapon;
mod precision;
mod riders;
mod routine;
pub mod situation;
mod splash;
pub mod tactics;
mod throw;

use itertools::Itertools;

use super::damage::Blow;
use crate::dice::Dice;
use crate::model::{
    Answer, Attack, AttackKind, CreatureId, ExtraDamage, Fact, Figure, Opening, PartKind, Remark,
    Sheet, Slug, Trigger, Who, Wielded,
};
use crate::rules::engine::attack_notation;
use crate::rules::{Hint, Question, Ruling, Table, refuse};

pub use attempt::{Attempt, Outcome};
pub use base_damage::Base;
pub use exploding_dice::is_nimble;
pub use hit_feats::{follows_hit, is_chosen_for_hit};
pub use impact::{Aftermath, Extremity, Impact};
use landing::Damage;
pub use landing::Grade;
pub use precision::has_sneak_attack;
pub use riders::is_rider;
pub use routine::attack;
use situation::Situation;
pub use splash::splashes;
pub use throw::{Roll, Throw};

/// One attack roll of a routine.
struct Swing<'a> {
    attack: &'a Attack,
    /// The sheet's bonus for this roll. A swarm has none.
    bonus: Option<i32>,
    /// Which of `2 claws` it is.
    nth: usize,
}

#[derive(Clone, Copy)]
pub struct Attacking<'a> {
    pub attacker: CreatureId,
    pub target: CreatureId,
    /// An index into the attacker's attacks. Without it, the first that it can still make.
    pub with: Option<usize>,
    /// Every attack of that one's routine, with its repeats and iteratives.
    pub full: bool,
    /// How many rolls of a full attack have been made already, at another target.
    pub after: usize,
    pub situation: &'a Situation,
}

/// The free attack that an opening allows, with the named weapon or the first.
pub fn counter(
    table: &mut Table,
    attacker: CreatureId,
    opening: Opening,
    with: Option<usize>,
) -> Ruling {
    let situation = &Situation { unerring: opening.sure, ..Situation::default() };
    attack(
        table,
        &Attacking { attacker, target: opening.on, with, full: false, after: 0, situation },
    )
}

fn ensure_armed(table: &mut Table, id: CreatureId) -> Ruling {
    if !table[id].sheet.attacks.is_empty() {
        return Ok(());
    }
    let who = Who::from(&table[id]);
    let Some(Answer::Text(text)) = table.roller().answer(Question::Weapon { who })? else {
        let name = table[id].name();
        return refuse(format!(
            "{name} has no attack: give it one like \"longsword +5 (1d8+3/19-20)\""
        ));
    };
    table[id].sheet_mut().attacks =
        attack_notation::read(&attack_notation::as_written(&text, &table.encounter.rules), None)?;
    Ok(())
}

fn swings<'a>(
    table: &Table,
    attacks: &'a [Attack],
    attacking: &Attacking,
) -> Ruling<Vec<Swing<'a>>> {
    let figures = table.figures(attacking.attacker);
    // A GM who names a weapon that was dropped has had it picked up, or drawn another.
    let named = attacking.with.map(|index| &attacks[index].name);
    // So has one with nothing else: that is a move action, which leaves time for a single attack.
    let picks_up = !attacking.full && attacks.iter().all(|it| figures.has_dropped(it));
    let is_lost =
        |attack: &Attack| figures.has_dropped(attack) && !picks_up && named != Some(&attack.name);
    let of = |attack: &'a Attack| {
        let bonuses =
            figures.printed_bonuses(attack).iter().map(|&bonus| Some(bonus)).pad_using(1, |_| None);
        let all = bonuses.cartesian_product(0..attack.count());
        let all = all.map(move |(bonus, nth)| Swing { attack, bonus, nth });
        let is_whole = figures.bar_to(attack).is_none() && !is_lost(attack);
        let figures = &figures;
        all.filter(move |swing| is_whole && figures.useless_limb(swing.attack, swing.nth).is_none())
    };
    let choices = attacking.with.map_or(attacks, |index| &attacks[index..=index]);
    let routine = |attack: &Attack| (attack.kind, attack.routine);
    // `sword, bite or 2 claws, bite`: without the sword, the second routine is the one to use.
    let rank = |swing: &Swing| {
        let is_broken_up =
            attacks.iter().any(|it| routine(it) == routine(swing.attack) && is_lost(it));
        (swing.attack.kind, is_broken_up)
    };
    let Some(first) = choices.iter().filter_map(|it| of(it).next()).min_by_key(rank) else {
        if choices.iter().any(is_lost) {
            return Hint::Run("clear", "with `disarmed` picks its weapon up").refuse(format!(
                "{} is disarmed, and has nothing else to attack with",
                figures.creature.name()
            ));
        }
        let limb = choices.iter().find_map(|attack| figures.useless_limb(attack, 0));
        let (name, Some(limb)) = (figures.creature.name(), limb.map(Slug::spoken)) else {
            let (name, weapon) = (figures.creature.name(), &choices[0].name);
            return match figures.bar_to(&choices[0]).filter(|it| it != "ruined-weapon") {
                Some(bar) => Hint::Run("clear", "ends that")
                    .refuse(format!("{name} cannot use the {weapon}: {}", bar.spoken())),
                None => refuse(format!("{name}'s weapon is destroyed")),
            };
        };
        return Hint::Run("wield", "moves a weapon to another limb")
            .refuse(format!("{name}'s {limb} is useless"));
    };
    if !attacking.full {
        return Ok(vec![first]);
    }
    Ok(attacks.iter().filter(|it| routine(it) == routine(first.attack)).flat_map(of).collect())
}

impl<'a> Swing<'a> {
    fn attempt(
        &self,
        attacker: CreatureId,
        target: CreatureId,
        situation: &'a Situation,
    ) -> Attempt<'a> {
        let base = Base::Known(self.attack.damage.as_ref().map_or(0, Dice::max_dice));
        Attempt::new(Some(attacker), target, self.attack, base, situation)
    }

    fn strike(&self, table: &mut Table, attempt: &Attempt) -> Ruling<Outcome> {
        let bonus = self.bonus.zip(attempt.wielder(table));
        let bonus =
            bonus.map(|(base, wielder)| wielder.attack_bonus(self.attack, base, self.nth).value());
        attempt.resolve(table, bonus.map_or(Roll::Automatic, Roll::Bonus), Damage::Rolled)
    }
}

/// An attack that is not on the attacker's sheet: a spell's, or a burst of quills.
pub fn loose(
    table: &mut Table,
    attacker: CreatureId,
    target: CreatureId,
    attack: &Attack,
) -> Ruling<Outcome> {
    let swing = Swing { attack, bonus: attack.bonuses.first().copied(), nth: 0 };
    swing.strike(table, &swing.attempt(attacker, target, &Situation::default()))
}

/// Each repeat of an attack that is not on the attacker's lines, as a rake's claws are not.
pub fn repeatedly(
    table: &mut Table,
    attacker: CreatureId,
    target: CreatureId,
    attack: &Attack,
) -> Ruling {
    (0..attack.count()).try_for_each(|_| {
        if table[target].status.dead {
            Ok(())
        } else {
            loose(table, attacker, target, attack).map(drop)
        }
    })
}

/// The melee attack of this name, or else the first.
pub fn in_melee<'a>(sheet: &'a Sheet, name: Option<&str>) -> Option<&'a Attack> {
    let mut melee = sheet.attacks.iter().filter(|it| it.kind == AttackKind::Melee);
    melee.clone().find(|it| Some(&*it.name) == name).or_else(|| melee.next())
}

/// The damage of a hold: that of the attack that began it, or else of the holder's first in melee.
pub fn wrench(
    table: &mut Table,
    holder: CreatureId,
    held: CreatureId,
    with: Option<&str>,
) -> Ruling {
    let Some(attack) = in_melee(&table[holder].sheet, with).cloned() else {
        table.remark(holder, Remark::HoldDamage);
        return Ok(());
    };
    let situation = Situation::default();
    Swing { attack: &attack, bonus: None, nth: 0 }
        .attempt(holder, held, &situation)
        .deal_bare(table)
}

/// An attack that a player rolled, and of which the program hears only the totals.
pub struct Announced<'a> {
    pub attacker: Option<CreatureId>,
    pub target: CreatureId,
    /// An index into the attacker's attacks. Without it, the first that fits the blow.
    pub with: Option<usize>,
    /// A blow of no type has that of the attacker's usual weapon, and so does not pass through DR.
    pub armed: bool,
    /// It is made with the attacker's own body, which is what a burning or a slimy foe answers.
    pub unarmed: bool,
    pub riders: Vec<String>,
    pub kind: AttackKind,
    /// Before a called shot's penalty.
    pub total: i32,
    pub blow: Blow,
    /// What the weapon was said to be. The blow may count as more, by the holy damage with it.
    pub materials: Vec<Slug>,
    /// Damage of other types, which a critical does not multiply.
    pub plus: Vec<ExtraDamage>,
    pub base: Option<i32>,
    /// The lowest roll that threatens and the critical multiplier, in place of the weapon's.
    pub threat: Option<u8>,
    pub multiplier: Option<u8>,
    pub situation: &'a Situation,
}

impl Announced<'_> {
    /// The attacker, if the blow is with its usual weapon, whose qualities are remembered.
    fn wielder(&self) -> Option<CreatureId> {
        self.attacker.filter(|_| self.armed && !self.unarmed && self.with.is_none())
    }

    /// The attacker's own weapon if one is known, with what the player said laid over it.
    fn weapon(&self, table: &Table) -> Attack {
        let (told, own) =
            (&self.blow, self.attacker.map_or(&[][..], |id| &table[id].sheet.attacks));
        let usual = own.iter().min_by_key(|it| it.kind != self.kind);
        let usual = usual.filter(|_| self.armed && told.types.is_empty() && self.with.is_none());
        let types = usual.map_or(&told.types, |it| &it.types);
        let fits =
            |it: &&Attack| it.kind == self.kind && types.iter().all(|t| it.types.contains(t));
        let known = self.with.map_or_else(|| own.iter().find(fits), |index| own.get(index));
        let mut weapon = known.cloned().unwrap_or(Attack { kind: self.kind, ..Attack::default() });
        // Without a type, damage is exact, unless the weapon was named to supply one.
        if !told.types.is_empty() || self.with.is_none() {
            weapon.types.clone_from(types);
        }
        weapon.qualities.extend(told.qualities.iter().cloned());
        if let Some(id) = self.wielder().filter(|_| self.materials.is_empty()) {
            weapon.qualities.extend(players_weapon::qualities(table, id, &weapon));
        }
        weapon.extra.clone_from(&self.plus);
        // A talent goes among the qualities, as a tactic does.
        let (talents, riders): (Vec<_>, Vec<_>) =
            self.riders.iter().cloned().partition(|it| is_chosen_for_hit(&Slug::new(it)));
        weapon.qualities.extend(talents.iter().map(|it| Slug::new(it)));
        weapon.riders.extend(riders);
        if self.unarmed {
            weapon.wielded = Wielded::Natural(PartKind::Arm);
        }
        let bare = self.attacker.map(|id| &table[id].sheet).filter(|_| known.is_none());
        let stated = |figure| bare?.known(figure)?.try_into().ok();
        weapon.threat = self.threat.or(weapon.threat).or(stated(Figure::Threat));
        weapon.multiplier = self.multiplier.or(weapon.multiplier).or(stated(Figure::Multiplier));
        weapon
    }

    /// Makes sure of the critical range of a weapon that is not on the attacker's sheet.
    fn need_range(&self, table: &mut Table) -> Ruling {
        let weapon = self.weapon(table);
        for (figure, told) in
            [(Figure::Threat, weapon.threat), (Figure::Multiplier, weapon.multiplier)]
        {
            match self.attacker {
                _ if told.is_some() || !weapon.name.is_empty() => {}
                Some(id) => table.need(id, figure)?,
                None => table.announce(Fact::Assumed { figure, value: figure.usual() }),
            }
        }
        Ok(())
    }

    fn resolve(&self, table: &mut Table, roll: Roll, damage: Damage) -> Ruling {
        let attack = &self.weapon(table);
        let wounds = matches!(roll, Roll::Confirmed(_)) || self.situation.shot.is_some();
        if wounds && !table.encounter.rules.criticals().is_typed_enough(attack) {
            return refuse("a wound needs its type: bludgeoning, piercing or slashing");
        }
        let named = attack.damage.as_ref().filter(|_| self.with.is_some()).map(Dice::max_dice);
        let base = self.base.or(named).map_or(Base::Unknown(self.attacker), Base::Known);
        let Self { attacker, target, situation, .. } = *self;
        let typed = &self.materials;
        // A weapon that is on the sheet has its qualities in its name.
        let is_unspecified = self.wielder().is_some() && typed.is_empty() && attack.name.is_empty();
        let attempt =
            Attempt { is_unspecified, ..Attempt::new(attacker, target, attack, base, situation) };
        attempt.fire(table, Trigger::Attacks, 0)?;
        attempt.resolve(table, roll, damage)?;
        if let Some(id) = self.wielder().filter(|_| !typed.is_empty()) {
            players_weapon::remember(table, id, attack, typed);
        }
        Ok(())
    }

    /// A hit, whose damage is multiplied here should it be a called shot that lands.
    pub fn hit(&self, table: &mut Table) -> Ruling {
        if table.encounter.rules.attack_roll().threatens_by_total() {
            self.need_range(table)?;
        }
        self.resolve(table, Roll::Total(self.total), Damage::Normal(self.blow.clone()))
    }

    /// A confirmed critical, whose damage the player has already multiplied.
    pub fn critical(&self, table: &mut Table) -> Ruling {
        self.resolve(table, Roll::Confirmed(self.total), Damage::Multiplied(self.blow.clone()))
    }
}
