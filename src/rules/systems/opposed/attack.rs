//! An attack roll against a defence roll, the confirmation of a threat, and extra aim.

use super::{Opposed, log, spells};
use crate::dice::Dice;
use crate::model::Share;
use crate::model::{
    Ability, Aiming, Attack, AttackKind, CreatureId, Figure, Label, Lasting, OpposedFact, Physical,
    Rating, Stat, ToHit, Versus, Wielded,
};
use crate::rules::combat::attack::{self, Attempt, Impact, Roll, Throw};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::powers::Power;
use crate::rules::combat::stance::{self, Edge};
use crate::rules::combat::system::AttackRules;
use crate::rules::engine::{attack_notation, catalog};
use crate::rules::figures::{AttackFigures, Derived, Figures, Source};
use crate::rules::{Ruling, Table};

/// The 10 in an AC, which the defender's d20 replaces.
pub const AVERAGE: i32 = 10;
/// A touch attack is this much harder to avoid.
const TOUCH: i32 = -8;
const SLASHING: i32 = 2;
const KEEN: i32 = 2;
const AIM_STEP: i32 = 2;
const LONGEST_AIM: u8 = 3;

fn is_for_finesse(attack: &Attack) -> bool {
    attack.kind == AttackKind::Melee && attack::is_nimble(attack)
}

/// What a ranged weapon adds for Dex.
fn precision(wielder: &Figures, attack: &Attack) -> i32 {
    let counts = attack.kind == AttackKind::Ranged && !attack.touch;
    if counts { wielder.modifier(Ability::Dex).max(0) } else { 0 }
}

impl AttackFigures for Opposed {
    fn touch_modifier(&self) -> Option<i32> {
        Some(TOUCH)
    }

    /// Anyone may aim a light weapon by Dex. A printed bonus that is too low to have it has Str.
    fn attack_bonus<'a>(
        &self,
        figures: &Figures<'a>,
        attack: &Attack,
        usual: Derived<'a>,
    ) -> Derived<'a> {
        let sheet = &figures.creature.sheet;
        let gain = figures.modifier(Ability::Dex) - figures.modifier(Ability::Str);
        let skill = sheet.figure(Figure::Bab) + sheet.size.modifier() + attack.enhancement();
        let lacks_dex =
            attack.bonuses.first().is_some_and(|it| it - skill < sheet.modifier(Ability::Dex));
        let applies =
            gain > 0 && lacks_dex && is_for_finesse(attack) && !figures.uses_finesse(attack);
        usual.with(Source::Named("finesse"), if applies { gain } else { 0 })
    }

    /// More of an ability goes into damage than a stat block has.
    fn damage_bonus<'a>(
        &self,
        figures: &Figures<'a>,
        attack: &Attack,
        usual: Derived<'a>,
    ) -> Derived<'a> {
        if attack.damage.is_none() || attack.touch {
            return usual;
        }
        let [strength, dex] = [Ability::Str, Ability::Dex].map(|it| figures.modifier(it));
        if attack.kind == AttackKind::Ranged {
            return usual.with(Source::Named("precision"), precision(figures, attack));
        }
        let in_two_hands = attack.wielded == Wielded::TwoHanded;
        let printed =
            |modifier| if in_two_hands { Share::HalfAgain.of(modifier) } else { modifier };
        let share = |modifier: i32| match in_two_hands && !attack_notation::is_one_handed(attack) {
            true => modifier + modifier.max(0),
            false => printed(modifier),
        };
        let finesse = figures.creature.sheet.has("weapon-finesse") && is_for_finesse(attack);
        let best = if finesse { strength.max(dex) } else { strength };
        usual
            .with(Source::Named("two hands"), share(strength) - printed(strength))
            .with(Source::Named("finesse"), share(best) - share(strength))
    }

    /// Each thing that would double the threat range widens it by one, and they add up.
    fn threat(&self, wielder: &Figures, attack: &Attack) -> Option<i32> {
        let edges = wielder
            .pick(|it| matches!(it, Lasting::Rated(Rating::ThreatTimes, _)).then_some(()))
            .count();
        let widened = edges as i32 + wielder.bonus_to(Stat::Threat).value();
        (edges > 0).then(|| (wielder.plain_critical(attack).0 - widened).clamp(2, 20))
    }
}

impl AttackRules for Opposed {
    fn spell_dice(&self, table: &mut Table, cause: &Cause, usual: Dice) -> Ruling<Dice> {
        spells::dice(table, cause, usual)
    }

    fn spell_level(&self, spell: &Power, usual: i32) -> Ruling<i32> {
        spells::level(spell, usual)
    }

    fn grant(&self, table: &mut Table, attempt: &Attempt) -> bool {
        attempt
            .can_wound(table)
            .then(|| log(table, attempt.roller(), OpposedFact::Critical))
            .is_some()
    }

    /// As precision damage, the Dex of a shot is not multiplied, and some creatures ignore it.
    fn shape_roll(&self, table: &Table, attempt: &Attempt, impact: &mut Impact) {
        let dex = attempt.wielder(table).map_or(0, |it| precision(&it, attempt.attack));
        let ignored = table.figures(attempt.target).is_immune("precision");
        if dex > 0 && impact.dice.is_none() && (impact.times > 1 || ignored) {
            impact.dice = attempt.dice(table).map(|dice| dice.plus(-dex));
            if !ignored {
                impact.precision = Some(impact.precision.take().unwrap_or_default().plus(dex));
            }
        }
    }

    fn edge(&self, table: &Table, attacker: CreatureId, attempt: &Attempt, feinted: bool) -> Edge {
        let aim =
            if attempt.attack.kind == AttackKind::Ranged { aim_bonus(table, attacker) } else { 0 };
        Edge { attack: aim, damage: aim, catches: feinted }
    }

    fn throw(&self, table: &mut Table, attempt: &Attempt, roll: Roll) -> Ruling<Throw> {
        let (target, rating) = (attempt.target, table.figures(attempt.target).overall_armor());
        let unopposed = |table: &mut Table, against, versus| {
            let throw = Throw { versus, ..attempt.throw(table, roll, Some(against))? };
            attempt.tell(table, &throw);
            Ok(throw)
        };
        // A settled critical needs a defence roll only where its margin grades a wound.
        if matches!(roll, Roll::Confirmed(_)) && !table.encounter.rules.criticals().goes_by_margin()
        {
            return unopposed(table, 0, Versus::Nothing);
        }
        let (dc, hindrance) =
            attempt.situation.shot.as_ref().map_or((None, 0), |it| it.against_armor(rating));
        if let Some(dc) = dc {
            return unopposed(table, dc, Versus::Dc);
        }
        let ac = attempt.ac(table)? + hindrance;
        if table.figures(target).is("helpless") {
            return unopposed(table, ac, Versus::Defense);
        }
        let defense = ac - AVERAGE;
        let (mut throw, dodge) = loop {
            let throw = attempt.throw(table, roll, None)?;
            let dodge = table.d20(target, Label::Defense, defense, throw.total + 1)?;
            if throw.face() != Some(20) || dodge.face != 20 {
                break (throw, dodge);
            }
            log(table, target, OpposedFact::TwoTwenties);
        };
        (throw.against, throw.versus) = (dodge.total(), Versus::Defense);
        match dodge.face {
            1 => (throw.sure, throw.maximal) = (throw.sure.or(Some(true)), true),
            20 => throw.sure = throw.sure.or(Some(false)),
            _ => {}
        }
        attempt.tell(table, &throw);
        log(table, target, OpposedFact::Defended(dodge));
        if throw.maximal && throw.lands() {
            log(table, target, OpposedFact::Maximal);
        }
        if dodge.face == 20 && !throw.lands() && attempt.attack.kind == AttackKind::Melee {
            stance::open(table, target, attempt.attacker, false);
        }
        Ok(throw)
    }

    /// A threat is confirmed against the defence roll that it beat. One that is not does its most.
    fn confirm(&self, table: &mut Table, attempt: &Attempt, throw: &mut Throw) -> Ruling<bool> {
        let threatens = match throw.roll {
            _ if attempt.situation.shot.as_ref().is_some_and(|it| !it.can_threaten()) => false,
            ToHit::Rolled(d20) => attempt.threatens(table, d20.face),
            _ => attempt.situation.confirmation.is_some(),
        };
        if !threatens || !attempt.can_wound(table) {
            return Ok(false);
        }
        let (bonus, against) = (confirmation_bonus(table, attempt), throw.against);
        let (roll, confirmed) = match throw.roll {
            ToHit::Rolled(first) => {
                let d20 =
                    table.d20(attempt.roller(), Label::Confirm, first.bonus + bonus, against)?;
                (ToHit::Rolled(d20), d20.beats(against))
            }
            _ => {
                let total = attempt.situation.confirmation.unwrap_or(0) + bonus;
                (ToHit::Announced(total), total >= against)
            }
        };
        log(table, attempt.roller(), OpposedFact::Confirmation { roll, against, confirmed });
        if !confirmed && !std::mem::replace(&mut throw.maximal, true) {
            log(table, attempt.target, OpposedFact::Maximal);
        }
        Ok(confirmed)
    }
}

fn confirmation_bonus(table: &Table, attempt: &Attempt) -> i32 {
    let attack = attempt.attack;
    let has = |name| catalog::is_or_has(attack, name);
    let keen = if has("improved-keen") { 2 * KEEN } else { KEEN * i32::from(has("keen")) };
    let slashing = SLASHING * i32::from(attack.wounds_as() == Some(Physical::Slashing));
    keen + slashing + attempt.wielder(table).map_or(0, |it| it.bonus_to(Stat::Confirm).value())
}

/// The rounds of aim that it holds. A round without aiming loses them.
fn rounds_of_aim(table: &Table, id: CreatureId) -> u8 {
    let unbroken = |aim: &Aiming| table.encounter.clock - aim.last <= table.encounter.rules.round();
    table[id].status.turn.stance.aim.filter(unbroken).map_or(0, |aim| aim.rounds.min(LONGEST_AIM))
}

/// What its aim adds to the attack roll and to the damage of a ranged attack.
pub fn aim_bonus(table: &Table, id: CreatureId) -> i32 {
    AIM_STEP * i32::from(rounds_of_aim(table, id))
}

pub fn aim(table: &mut Table, id: CreatureId) {
    let rounds = (rounds_of_aim(table, id) + 1).min(LONGEST_AIM);
    table.status(id).turn.stance.aim = Some(Aiming { rounds, last: table.encounter.clock });
    log(table, id, OpposedFact::Aims { bonus: aim_bonus(table, id) });
}
