//! What bears on one attack only: flanking, cover, concealment.

use super::called_shots::Shot;
use crate::dice::Dice;
use crate::model::{AttackKind, CreatureId, Flag, Rating, Slug};
use crate::rules::Table;
use crate::rules::combat::damage::Depth;
use crate::rules::engine::assets::rows;
use crate::rules::engine::validate::{check_condition, check_figures};
use crate::rules::figures::{Figures, Guard};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttackFlag {
    pub attack: i32,
    melee_only: bool,
    pub cover: i32,
    pub miss: i32,
    no_dex: bool,
    no_dex_with: Option<Slug>,
    /// The damage that a player announces has a sneak attack in it.
    sneak: bool,
    touch: bool,
    unless: Option<Slug>,
    pub gains: Option<Slug>,
}

rows!(pub static FLAGS: AttackFlag = "pathfinder/situations", |_, it| {
    check_figures([it.attack, it.cover, it.miss])?;
    it.gains.iter().try_for_each(check_condition)
});

#[derive(Default)]
pub struct Situation {
    pub flags: Vec<&'static AttackFlag>,
    /// The GM's own bonus to the attack roll.
    pub bonus: i32,
    /// Sneak attack and the like, which a critical does not multiply.
    pub precision: Option<Dice>,
    pub shot: Option<Box<dyn Shot>>,
    /// The GM's choice of where a critical lands, in place of the roll.
    pub part: Option<Slug>,
    /// Whom a fumble strikes, should it strike an ally.
    pub ally: Option<CreatureId>,
    /// Riders that are the attacker's choice are left out.
    pub no_riders: bool,
    /// It hits without a roll.
    pub unerring: bool,
    pub depth: Depth,
    /// A player's total to confirm the threat that their attack is.
    pub confirmation: Option<i32>,
}

impl Situation {
    pub fn is_sneak_attack(&self) -> bool {
        self.precision.is_some() || self.flags.iter().any(|it| it.sneak)
    }

    pub fn attack_bonus(&self, table: &Table, target: CreatureId, kind: AttackKind) -> i32 {
        let target = table.figures(target);
        let counts = |it: &&&AttackFlag| {
            let shrugged = it.unless.as_ref().is_some_and(|to| target.is_immune(to));
            !shrugged && (kind == AttackKind::Melee || !it.melee_only)
        };
        self.bonus + self.flags.iter().filter(counts).map(|it| it.attack).sum::<i32>()
    }

    pub fn guard(
        &self,
        table: &Table,
        attacker: Option<CreatureId>,
        target: CreatureId,
        kind: AttackKind,
    ) -> Guard {
        let unseen = attacker.is_some_and(|id| {
            let (attacker, target) = (table.figures(id), table.figures(target));
            attacker.is("invisible") && !attacker.has(Flag::Outlined) && !target.sees_invisible()
        });
        let has = |feat: &Slug| attacker.is_some_and(|id| table[id].sheet.has(feat));
        let catches = |it: &&AttackFlag| it.no_dex || it.no_dex_with.as_ref().is_some_and(has);
        Guard {
            armor: None,
            against: Some(kind),
            touch: self.flags.iter().any(|it| it.touch),
            flat_footed: (unseen || self.flags.iter().any(catches))
                && !table.figures(target).is_never_caught(),
            cover: self.flags.iter().map(|it| it.cover).max().unwrap_or(0),
        }
    }

    pub fn miss_chance(
        &self,
        table: &Table,
        attacker: Option<CreatureId>,
        target: CreatureId,
    ) -> i32 {
        if attacker.is_some_and(|id| table.figures(id).has(Flag::TrueAim)) {
            return 0;
        }
        let own = attacker.map_or(0, |id| table.figures(id).rating(Rating::MissChance));
        let here = self.flags.iter().map(|it| it.miss).max().unwrap_or(0);
        let target = Figures::facing(
            &table[target],
            &table.encounter.rules,
            None,
            attacker.map(|it| &table[it]),
        );
        let sees_through = target.has(Flag::Outlined)
            || attacker.is_some_and(|it| table.figures(it).has(Flag::TrueSight));
        own.max(here).max(if sees_through { 0 } else { target.rating(Rating::Concealment) })
    }

    /// The modifiers that making this attack leaves on the attacker.
    pub fn costs(&self) -> impl Iterator<Item = &'static Slug> {
        self.flags.iter().filter_map(|it| it.gains.as_ref())
    }
}
