//! What a rule system may decide about a fight. The defaults are Pathfinder's.
//!
//! A [`Ruleset`] chooses each of these apart from the others, and `systems` says which is which.

use super::attack::{Attempt, Grade, Impact, Roll, Throw};
use super::damage::{self, Blow};
use super::effects::Cause;
use super::stance::{self, Edge};
use super::{changeover, conditions, upkeep};
use crate::dice::Dice;
use crate::model::{
    Attack, Creature, CreatureId, Duration, Figure, Ongoing, Peril, Physical, Severity, Site, Slug,
};
use crate::rules::combat::attack::called_shots::{Manner, Shot};
use crate::rules::combat::attack::fumbles::Mishap;
use crate::rules::combat::powers::Power;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::{AttackFigures, Figures, HealthFigures};

/// Whether an attack hits, and whether the hit is a critical.
pub trait AttackRules: AttackFigures {
    /// Rolls the attack and logs it.
    fn throw(&self, table: &mut Table, attempt: &Attempt, roll: Roll) -> Ruling<Throw> {
        let ac = attempt.ac(table)?;
        attempt.throw_and_tell(table, roll, ac)
    }

    /// Whether a throw that has hit is a critical.
    fn confirm(&self, table: &mut Table, attempt: &Attempt, throw: &mut Throw) -> Ruling<bool> {
        attempt.roll_to_confirm(table, throw)
    }

    /// Whether the critical that a player has confirmed is one against this target.
    fn grant(&self, table: &mut Table, attempt: &Attempt) -> bool {
        attempt.can_wound(table)
    }

    /// The roll that it needs against this peril.
    fn number_to_save(&self, table: &mut Table, id: CreatureId, peril: Peril) -> Ruling<i32> {
        table.need(id, Figure::Against(peril))?;
        Ok(table[id].sheet.figure(Figure::Against(peril)))
    }

    /// Whether a player's total can be a threat, so that their weapon's range has to be known.
    fn threatens_by_total(&self) -> bool {
        false
    }

    /// Before the damage of a hit is rolled here, and not by a player.
    fn shape_roll(&self, _: &Table, _: &Attempt, _: &mut Impact) {}

    /// The dice of damage that a spell rolls.
    fn spell_dice(&self, _: &mut Table, _: &Cause, usual: Dice) -> Ruling<Dice> {
        Ok(usual)
    }

    /// A spell's level, or a refusal where these rules have no such spell.
    fn spell_level(&self, _: &Power, usual: i32) -> Ruling<i32> {
        Ok(usual)
    }

    /// Whether a sneak attack's dice are added to the damage.
    fn sneak_dice_wound(&self) -> bool {
        true
    }

    /// Whether the target is taken in.
    fn feint(&self, table: &mut Table, by: CreatureId, target: CreatureId) -> Ruling<bool> {
        stance::bluff(table, by, target)
    }

    /// What the attacker's stance is worth, which may be a feint that the target has fallen for.
    fn edge(&self, _: &Table, _attacker: CreatureId, _: &Attempt, feinted: bool) -> Edge {
        Edge { catches: feinted, ..Edge::default() }
    }

    fn feint_outlasts_round(&self) -> bool {
        true
    }

    fn initiative_die(&self) -> u16 {
        20
    }

    /// A creature has just been given its initiative.
    fn seated(&self, _: &mut Table, _: CreatureId) {}

    fn round_begins(&self, _: &mut Table) -> Ruling {
        Ok(())
    }
}

/// What damage does to a body, and what a round does to one that is failing.
pub trait HealthRules: HealthFigures {
    /// Takes what defences and temporary hit points have `left` of a blow. The caller settles.
    fn take(&self, table: &mut Table, id: CreatureId, blow: Blow, left: i32) -> Ruling {
        damage::tally(table, id, &blow, left).map(drop)
    }

    /// As an attack is made.
    fn attacks(&self, _: &mut Table, _attacker: CreatureId, _: &Attack) {}

    /// Before an attack's damage is rolled.
    fn shape(&self, _: &Table, _: &Attempt, _: &mut Impact) {}

    /// After an attack has `dealt` its weapon's damage, and cost the target the hit points `lost`.
    fn land(
        &self,
        table: &mut Table,
        attempt: &Attempt,
        impact: &Impact,
        _dealt: i32,
        lost: i32,
    ) -> Ruling {
        impact.part.as_ref().map_or(Ok(()), |part| self.place(table, attempt.target, part, lost))
    }

    /// What follows a coup de grace that has `dealt` this much, if the creature lives.
    fn finish_off(&self, table: &mut Table, id: CreatureId, dealt: i32) -> Ruling {
        upkeep::save_or_die(table, id, dealt)
    }

    fn places(&self) -> Places {
        Places::None
    }

    /// What hit points that were `lost` to a blow at this column of the grid do to the place.
    fn place(&self, _: &mut Table, _: CreatureId, _place: &Slug, _lost: i32) -> Ruling {
        Ok(())
    }

    /// Takes in a living creature whose health has been counted in another way until now.
    fn admit(&self, table: &mut Table, id: CreatureId) {
        changeover::keep_alive(table, id, table.figures(id).dead_at() + 1);
    }

    /// What a healer's treatment adds to a save against an affliction, and whether to later ones.
    fn treatment(&self) -> (i32, bool) {
        (4, false)
    }

    /// The first thing that settling a creature does.
    fn settle(&self, _: &mut Table, _: CreatureId) {}

    /// What follows these rounds' bleeding, for a creature that `sinks` if it is below 0.
    fn upkeep(
        &self,
        table: &mut Table,
        id: CreatureId,
        rounds: i32,
        bled: bool,
        sinks: bool,
    ) -> Ruling {
        if sinks { upkeep::sink(table, id, rounds, bled) } else { Ok(()) }
    }

    /// Whether time outside a fight has to pass for it a round at a time.
    fn is_restless(&self, _: &Figures) -> bool {
        false
    }
}

/// Whether damage can fall on a place of the body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Places {
    None,
    /// It can, but is as grave in one as in another.
    Alike,
    /// Each has hit points of its own.
    Counted,
}

/// A hit whose damage has been dealt.
pub struct Landed<'a> {
    pub grade: Grade<'a>,
    pub impact: &'a Impact,
    pub damage_type: Option<Physical>,
    /// What got through, or nothing when defences stopped it all.
    pub dealt: Option<i32>,
}

/// What a critical does.
pub trait CriticalRules: Sync {
    /// Decides what its damage will be.
    fn shape(&self, table: &mut Table, attempt: &Attempt, impact: &mut Impact) -> Ruling {
        impact.times = attempt.multiplier(table);
        Ok(())
    }

    /// Whether the damage that a player gives for one has a multiplier in it.
    fn multiplies(&self) -> bool {
        true
    }

    /// The materials that name a kind of weapon for these rules, where a damage type does not.
    fn weapon_kinds(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether it matters by how much the attack roll beat the AC.
    fn goes_by_margin(&self) -> bool {
        false
    }

    /// Whether a vorpal edge beheads on a confirmed natural 20.
    fn heeds_twenty(&self) -> bool {
        true
    }

    /// Whether enough is known of a player's weapon to say what wound it leaves.
    fn is_typed_enough(&self, _: &Attack) -> bool {
        true
    }

    /// All that a hit does besides its damage.
    fn follow(&self, _: &mut Table, _: &Attempt, _: &Landed) -> Ruling {
        Ok(())
    }

    /// After a blow that was no critical has `dealt` its damage.
    fn plain_blow(&self, _: &mut Table, _: CreatureId, _: Physical, _dealt: i32) -> Ruling {
        Ok(())
    }

    /// The conditions of its wounds that the GM can also impose by hand.
    fn own_conditions(&self) -> Vec<&'static Slug> {
        Vec::new()
    }

    /// Imposes one of those.
    fn impose(
        &self,
        table: &mut Table,
        id: CreatureId,
        name: &Slug,
        time: Option<Duration>,
    ) -> Ruling {
        conditions::impose(table, id, Ongoing::named(name.clone()), time);
        Ok(())
    }

    /// A wound that comes from an effect, and not from an attack roll.
    fn wound(
        &self,
        _: &mut Table,
        _: CreatureId,
        _: (&Site, Severity, Physical),
        _: &Cause,
    ) -> Ruling {
        Ok(())
    }
}

/// What a natural 1 costs. By default, nothing.
pub trait FumbleRules: Sync {
    /// Its table, in the order in which a GM numbers the results.
    fn mishaps(&self, _: Option<&Attack>) -> Vec<&'static Mishap> {
        Vec::new()
    }

    /// Follows up a natural 1, and says whether it became a fumble.
    fn roll(&self, _: &mut Table, _: CreatureId, _: &Cause) -> Ruling<bool> {
        Ok(false)
    }
}

/// What an attack can be aimed at. By default, nothing.
pub trait ShotRules: Sync {
    /// Every name that `at=` takes, with the shot at it.
    fn shots(&self, _target: &Creature, _: Manner) -> Vec<(Slug, Box<dyn Shot>)> {
        Vec::new()
    }
}
