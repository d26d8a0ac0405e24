//! Attack rolls, threats and their confirmation, and the damage that follows.

use itertools::Itertools;

use super::conditions;
use super::damage::{self, Blow};
use super::situation::Situation;
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, AttackKind, CreatureId, DamageType, Fact, Figure, Label, Ongoing, Slug, State,
    ToHit, Who,
};
use crate::rules::figures::Guard;
use crate::rules::torn_asunder::{self, Base, Critical};
use crate::rules::{Answer, Question, Ruling, Table, arms, refuse};

/// One attack roll of a routine.
struct Swing<'a> {
    attack: &'a Attack,
    /// The sheet's bonus for this roll. A swarm has none.
    bonus: Option<i32>,
    /// Which of `2 claws` it is.
    nth: usize,
}

pub struct Attacking<'a> {
    pub attacker: CreatureId,
    pub target: CreatureId,
    /// An index into the attacker's attacks. Without it, the first that it can still make.
    pub with: Option<usize>,
    /// Every attack of that one's routine, with its repeats and iteratives.
    pub full: bool,
    pub situation: &'a Situation,
}

pub fn attack(table: &mut Table, attacking: &Attacking) -> Ruling {
    let &Attacking { attacker, target, situation, .. } = attacking;
    let state = table.figures(attacker).state();
    if !table.figures(attacker).is_conscious() {
        return refuse(format!("{} is {state} and cannot attack", table[attacker].name()));
    }
    ensure_armed(table, attacker)?;
    let sheet = table[attacker].sheet.clone();
    let swings = swings(table, &sheet.attacks, attacking)?;
    for (made, swing) in swings.iter().enumerate() {
        let felled = matches!(table.figures(target).state(), State::Dying | State::Dead);
        if made > 0 && (felled || !table.figures(attacker).is_conscious()) {
            let text = format!("has {} more for another target", swings.len() - made);
            table.log(attacker, Fact::Reminder { source: "full attack".into(), text });
            break;
        }
        strike(table, attacking, swing)?;
    }
    for cost in situation.costs() {
        conditions::impose(table, attacker, Ongoing::named(cost.clone()), None);
    }
    if state == State::Disabled && !table.figures(attacker).is_ferocious() {
        damage::deal(table, attacker, Blow::exactly(1, "attacking while disabled"))?;
    }
    Ok(())
}

fn ensure_armed(table: &mut Table, id: CreatureId) -> Ruling {
    if !table[id].sheet.attacks.is_empty() {
        return Ok(());
    }
    let who = Who::from(&table[id]);
    let Answer::Text(text) = table.roller().answer(Question::Weapon { who })? else {
        let name = table[id].name();
        return refuse(format!(
            "{name} has no attack: give it one like \"longsword +5 (1d8+3/19-20)\""
        ));
    };
    table[id].sheet_mut().attacks = arms::read(&text, None)?;
    Ok(())
}

fn swings<'a>(
    table: &Table,
    attacks: &'a [Attack],
    attacking: &Attacking,
) -> Ruling<Vec<Swing<'a>>> {
    let figures = table.figures(attacking.attacker);
    let of = |attack: &'a Attack| {
        let bonuses = attack.bonuses.iter().map(|&bonus| Some(bonus)).pad_using(1, |_| None);
        let all = bonuses.cartesian_product(0..attack.count());
        let all = all.map(move |(bonus, nth)| Swing { attack, bonus, nth });
        all.filter(|swing| figures.useless_limb(swing.attack, swing.nth).is_none())
    };
    let choices = attacking.with.map_or(attacks, |index| &attacks[index..=index]);
    let Some(first) = choices.iter().flat_map(of).next() else {
        let limb = choices.iter().find_map(|attack| figures.useless_limb(attack, 0));
        let (name, limb) = (figures.creature.name(), limb.map(Slug::spoken).unwrap_or_default());
        return refuse(format!(
            "{name}'s {limb} is useless: `wield` moves a weapon to another limb"
        ));
    };
    if !attacking.full {
        return Ok(vec![first]);
    }
    let routine = |attack: &Attack| (attack.kind, attack.routine);
    Ok(attacks.iter().filter(|it| routine(it) == routine(first.attack)).flat_map(of).collect())
}

/// The AC that an attack must meet, which may take a question or two.
fn ac_in_use(table: &mut Table, target: CreatureId, guard: Guard) -> Ruling<i32> {
    table.need(target, Figure::Ac)?;
    if table.figures(target).ac_needs_dex(guard) {
        table.need(target, Figure::Score(Ability::Dex))?;
    }
    Ok(table.figures(target).ac(guard).value())
}

fn slips_past(table: &mut Table, target: CreatureId, chance: i32) -> Ruling<bool> {
    if chance == 0 {
        return Ok(false);
    }
    let roll = table.face(target, Label::Chance, 100)? as i32;
    table.log(target, Fact::Concealed { roll, chance, missed: roll <= chance });
    Ok(roll <= chance)
}

/// Whether the target takes criticals from a blow with these qualities. If not, the log says so.
fn takes_criticals(table: &mut Table, target: CreatureId, blow: &Blow) -> bool {
    let figures = table.figures(target);
    let immune =
        figures.is_immune("crit") || (figures.is("incorporeal") && !blow.has("ghost-touch"));
    if immune {
        table.log(target, Fact::Immune { to: Slug::new("critical hits") });
    }
    !immune
}

fn strike(table: &mut Table, attacking: &Attacking, swing: &Swing) -> Ruling {
    let (&Attacking { attacker, target, situation, .. }, attack) = (attacking, swing.attack);
    let mut guard = situation.guard(table, Some(attacker), target, attack.kind);
    guard.touch |= attack.touch;
    let weapon = Some(attack.name.clone());
    let qualities = damage::qualities(&table.figures(attacker), attack);
    let blow = Blow {
        types: attack.types.clone(),
        qualities,
        nonlethal: attack.nonlethal,
        ..Blow::default()
    };
    let Some(base) = swing.bonus else {
        let fact = Fact::Attacked { weapon, roll: ToHit::Automatic, ac: 0, hit: true };
        table.log_between(Some(attacker), target, fact);
        return land(table, attacking, attack, blow, 1).map(drop);
    };

    let ac = ac_in_use(table, target, guard)?;
    let bonus = table.figures(attacker).attack_bonus(attack, base, swing.nth).value()
        + situation.attack_bonus(table, target, attack.kind);
    let roll = table.d20(attacker, Label::Attack, bonus, ac)?;
    let hit = roll.beats(ac);
    table.log_between(
        Some(attacker),
        target,
        Fact::Attacked { weapon, roll: ToHit::Rolled(roll), ac, hit },
    );
    if !hit || slips_past(table, target, situation.miss_chance(table, Some(attacker), target))? {
        return Ok(());
    }

    let mut confirmed = false;
    if roll.face >= attack.threat()
        && attack.damage.is_some()
        && takes_criticals(table, target, &blow)
    {
        let roll = table.d20(attacker, Label::Confirm, bonus, ac)?;
        confirmed = roll.beats(ac);
        table.log(attacker, Fact::Threat { roll, confirmed });
    }
    let dealt =
        land(table, attacking, attack, blow, if confirmed { attack.multiplier() } else { 1 })?;
    if let Some(damage_type) = attack.wounds_as().filter(|_| confirmed) {
        let base = Base::Known(attack.damage.as_ref().map_or(0, Dice::max_dice));
        let from = Some(attacker).filter(|_| attack.kind == AttackKind::Melee);
        let critical =
            Critical { margin: roll.total() - ac, damage_type, dealt, base, from, part: None };
        torn_asunder::critical(table, target, &critical)?;
    }
    Ok(())
}

/// Rolls and deals a hit's damage, and returns what the weapon itself got through.
fn land(
    table: &mut Table,
    attacking: &Attacking,
    attack: &Attack,
    mut blow: Blow,
    times: i32,
) -> Ruling<i32> {
    let &Attacking { attacker, target, situation, .. } = attacking;
    let mut dealt = 0;
    if let Some(dice) = table.figures(attacker).damage(attack) {
        let dice = dice.times(times);
        blow.amount = table.roll(Some(attacker), Label::Damage, &dice)?;
        blow.notes.push(dice.to_string());
        if blow.amount < 1 {
            (blow.amount, blow.nonlethal) = (1, true);
        }
        // Untyped dice join the blow, so that damage reduction is taken off once.
        let precise =
            situation.precision.as_ref().filter(|_| !table.figures(target).is_immune("precision"));
        let untyped = attack.extra.iter().filter(|it| it.damage_type.is_none()).map(|it| &it.dice);
        for dice in precise.into_iter().chain(untyped) {
            blow.amount =
                blow.amount.saturating_add(table.roll(Some(attacker), Label::Damage, dice)?.max(0));
            blow.notes.push(format!("plus {dice}"));
        }
        dealt = damage::deal(table, target, blow.clone())?;
    }
    for extra in
        attack.extra.iter().filter(|it| it.damage_type.is_some() || attack.damage.is_none())
    {
        let amount = table.roll(Some(attacker), Label::Damage, &extra.dice)?.max(0);
        let (types, notes) =
            (extra.damage_type.into_iter().collect(), vec![extra.dice.to_string()]);
        damage::deal(
            table,
            target,
            Blow { amount, types, notes, nonlethal: false, ..blow.clone() },
        )?;
    }
    if !attack.riders.is_empty() && !table[target].status.dead {
        let text = format!("plus {}", attack.riders.join(", "));
        table.log(attacker, Fact::Reminder { source: attack.name.clone(), text });
    }
    Ok(dealt)
}

/// An attack that a player rolled, and of which the program hears only the totals.
pub struct Announced<'a> {
    pub attacker: Option<CreatureId>,
    pub target: CreatureId,
    pub kind: AttackKind,
    pub total: i32,
    pub blow: Blow,
    pub situation: &'a Situation,
}

impl Announced<'_> {
    /// Logs the attack, and if it hit returns by how much it beat the AC.
    fn meet_ac(&self, table: &mut Table, sure: bool) -> Ruling<Option<i32>> {
        let guard = self.situation.guard(table, self.attacker, self.target, self.kind);
        let ac = ac_in_use(table, self.target, guard)?;
        let total = self.total + self.situation.attack_bonus(table, self.target, self.kind);
        let hit = sure || total >= ac;
        let fact = Fact::Attacked { weapon: None, roll: ToHit::Announced(total), ac, hit };
        table.log_between(self.attacker, self.target, fact);
        Ok(hit.then_some(total - ac))
    }

    pub fn hit(self, table: &mut Table) -> Ruling {
        let chance = self.situation.miss_chance(table, self.attacker, self.target);
        if self.meet_ac(table, false)?.is_some() && !slips_past(table, self.target, chance)? {
            damage::deal(table, self.target, self.blow)?;
        }
        Ok(())
    }

    /// A confirmed critical, whose damage the player has already multiplied.
    pub fn critical(self, table: &mut Table, base: Option<i32>, part: Option<Slug>) -> Ruling {
        let margin = self.meet_ac(table, true)?.unwrap_or(0);
        let wounds = takes_criticals(table, self.target, &self.blow);
        let damage_type = self.blow.types.iter().copied().filter_map(DamageType::physical).max();
        let dealt = damage::deal(table, self.target, self.blow)?;
        let Some(damage_type) = damage_type.filter(|_| wounds) else { return Ok(()) };
        let base = base.map_or(Base::Unknown(self.attacker), Base::Known);
        let from = self.attacker.filter(|_| self.kind == AttackKind::Melee);
        torn_asunder::critical(
            table,
            self.target,
            &Critical { margin, damage_type, dealt, base, from, part },
        )
    }
}
