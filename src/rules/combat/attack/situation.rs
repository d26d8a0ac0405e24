//! What bears on one attack only: flanking, cover, concealment.

use super::called_shots::Shot;
use crate::dice::Dice;
use crate::model::{
    Attack, AttackKind, Creature, CreatureId, Fact, Flag, Label, Ongoing, Rating, Slug,
};
use crate::rules::combat::damage::Depth;
use crate::rules::combat::{agenda, conditions};
use crate::rules::engine::assets::rows;
use crate::rules::engine::catalog::{self, Category, Entry};
use crate::rules::engine::validate::{check_condition, check_figures};
use crate::rules::figures::{Figures, Guard};
use crate::rules::{Ruling, Table};
use serde::Deserialize;

/// What a prone creature's AC loses against a melee attack.
const RISING: i32 = 4;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttackFlag {
    pub attack: i32,
    pub melee_only: bool,
    /// It goes with a maneuver too.
    pub maneuvers: bool,
    /// It opens the target to a sneak attack.
    flanks: bool,
    /// A feat with which a ranged attack takes no notice of it.
    waived_by: Option<Slug>,
    pub cover: i32,
    pub miss: i32,
    no_dex: bool,
    no_dex_with: Option<Slug>,
    /// It is a sneak attack, wherever the two stand.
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
    pub flags: Vec<(&'static Slug, &'static AttackFlag)>,
    /// The ways of attacking that the attacker has chosen.
    pub tactics: Vec<Entry>,
    /// Those whom a cleave carries on to.
    pub then: Vec<CreatureId>,
    /// It goes on past a fallen target, and past a tactic's last use.
    pub anyway: bool,
    /// The GM's own bonus to the attack roll.
    pub bonus: i32,
    /// A player's total has in it what these flags add to the roll.
    pub is_final: bool,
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

impl AttackFlag {
    /// Whether it bears on an attack of this kind by this creature.
    pub fn bears_on(&self, kind: AttackKind, attacker: Option<&Creature>) -> bool {
        let is_waived = |feat: &Slug| attacker.is_some_and(|it| it.sheet.has(feat));
        match kind {
            AttackKind::Melee => true,
            AttackKind::Ranged => {
                !self.melee_only && !self.waived_by.as_ref().is_some_and(is_waived)
            }
        }
    }
}

/// The two in an attack, and what kind it is.
#[derive(Clone, Copy)]
pub struct Sides {
    pub attacker: Option<CreatureId>,
    pub target: CreatureId,
    pub kind: AttackKind,
}

impl Sides {
    /// Whether a feat or a talent of the attacker's makes the target flat-footed to it alone.
    fn is_off_guard(self, table: &Table) -> bool {
        let Some(attacker) = self.attacker else { return false };
        let is_its_doing = |it: &Ongoing| {
            it.origin().from == Some(attacker) && catalog::goes_by(&it.name, "off-guard")
        };
        let is_surprise = table.encounter.fight.is_some_and(|it| it.surprise);
        table[self.target].status.ongoing.iter().any(is_its_doing)
            || (is_surprise && table[attacker].sheet.has("surprise-attack"))
    }

    /// The target's figures against the attacker.
    fn defender<'t>(self, table: &'t Table) -> Figures<'t> {
        let attacker = self.attacker.map(|it| &table[it]);
        Figures::facing(&table[self.target], &table.encounter.rules, None, attacker)
    }
}

impl Situation {
    /// With the flags of these names.
    pub fn flagged(is_set: impl Fn(&str) -> bool) -> Self {
        let flags = FLAGS.keys().filter(|it| is_set(it)).filter_map(|it| FLAGS.get_key_value(it));
        Self { flags: flags.collect(), ..Self::default() }
    }

    /// With the flags and the tactics of these names, and the flags that those tactics bring.
    pub fn chosen(is_set: impl Fn(&str) -> bool) -> Self {
        let names = Category::Tactic.names().into_iter().filter(|it| is_set(it));
        let tactics: Vec<_> = names.filter_map(|it| Category::Tactic.get(it)).collect();
        let is_brought =
            |name: &str| tactics.iter().any(|it| it.1.tactic.with.as_deref() == Some(name));
        Self {
            flags: Self::flagged(|name| is_set(name) || is_brought(name)).flags,
            tactics,
            ..Self::default()
        }
    }

    /// Whether it has the flag or the tactic of this name.
    pub fn has(&self, name: &str) -> bool {
        self.flags
            .iter()
            .map(|it| it.0)
            .chain(self.tactics.iter().map(|it| it.0))
            .any(|it| it == name)
    }

    /// The flags that count between these two.
    fn counted<'s>(
        &'s self,
        table: &'s Table,
        sides: Sides,
    ) -> impl Iterator<Item = &'static AttackFlag> + 's {
        self.flags.iter().map(|it| it.1).filter(move |it| {
            it.bears_on(sides.kind, sides.attacker.map(|id| &table[id]))
                && !it.unless.as_ref().is_some_and(|to| sides.defender(table).is_immune(to))
        })
    }

    /// The GM has said that it is one.
    pub fn is_sneak_attack(&self) -> bool {
        self.precision.is_some() || self.flags.iter().any(|it| it.1.sneak)
    }

    pub fn flanks(&self, table: &Table, sides: Sides) -> bool {
        self.counted(table, sides).any(|it| it.flanks)
    }

    pub fn attack_bonus(&self, table: &Table, sides: Sides) -> i32 {
        let flags = self.counted(table, sides).map(|it| it.attack).filter(|_| !self.is_final);
        self.bonus + flags.sum::<i32>() + if self.catches_rising(table, sides) { RISING } else { 0 }
    }

    /// The part of that which a grab or a trip after the hit has too.
    pub fn maneuver_bonus(&self, table: &Table, sides: Sides) -> i32 {
        self.counted(table, sides).filter(|it| it.maneuvers).map(|it| it.attack).sum()
    }

    /// Whether it is the attack that standing up provokes, which comes while the target is still prone.
    fn catches_rising(&self, table: &Table, Sides { target, kind, .. }: Sides) -> bool {
        self.has("opportunity")
            && kind == AttackKind::Melee
            && table.encounter.active() == Some(target)
            && agenda::is_done_this_round(&table.encounter, &table[target], agenda::STAND_UP)
    }

    pub fn guard(&self, table: &Table, sides: Sides) -> Guard {
        let Sides { attacker, target, kind } = sides;
        let unseen = attacker.map(|id| table.figures(id)).is_some_and(|attacker| {
            let is_felt = kind == AttackKind::Melee && table[target].sheet.has("blind-fight");
            attacker.is("invisible")
                && !attacker.has(Flag::Outlined)
                && !is_felt
                && !table.figures(target).sees_invisible()
        });
        let has = |feat: &Slug| attacker.is_some_and(|id| table[id].sheet.has(feat));
        let catches = |it: &AttackFlag| it.no_dex || it.no_dex_with.as_ref().is_some_and(has);
        let flags = || self.counted(table, sides);
        Guard {
            against: Some(kind),
            touch: flags().any(|it| it.touch),
            flat_footed: (unseen || sides.is_off_guard(table) || flags().any(catches))
                && !table.figures(target).is_never_caught(),
            cover: flags().map(|it| it.cover).max().unwrap_or(0),
            ..Guard::default()
        }
    }

    pub fn miss_chance(&self, table: &Table, sides: Sides, weapon: Option<&Attack>) -> i32 {
        let (rules, kind) = (&table.encounter.rules, [Slug::new(sides.kind.into())]);
        let foe = sides.attacker.map(|id| &table[id]);
        let target = Figures::against(&table[sides.target], rules, foe, &kind);
        let attacker = sides.attacker.map(|id| Figures::facing(&table[id], rules, weapon, None));
        let is = |test: fn(&Figures) -> bool| attacker.as_ref().is_some_and(test);
        if is(|it| it.has(Flag::Seeking) || it.has(Flag::TrueAim)) {
            return 0;
        }
        let own = attacker.as_ref().map_or(0, |it| it.rating(Rating::MissChance));
        let here = self.counted(table, sides).map(|it| it.miss).max().unwrap_or(0);
        let hidden = Some(target.rating(Rating::Concealment)).filter(|&it| {
            it > 0
                && !target.has(Flag::Outlined)
                && !is(|it| it.has(Flag::TrueSight) || it.counts_as("blindsight"))
        });
        let fog =
            Some(target.rating(Rating::Obscured)).filter(|_| !is(|it| it.counts_as("blindsight")));
        own.max(here).max(hidden.max(fog).unwrap_or(0))
    }

    /// Rolls any miss chance, and says whether it makes the attack miss.
    pub fn slips(&self, table: &mut Table, sides: Sides, weapon: Option<&Attack>) -> Ruling<bool> {
        let chance = self.miss_chance(table, sides, weapon);
        if chance == 0 {
            return Ok(false);
        }
        let mut roll = table.face(sides.target, Label::Chance, 100)? as i32;
        let in_melee = sides.attacker.filter(|_| sides.kind == AttackKind::Melee);
        if let Some(id) =
            in_melee.filter(|&id| roll <= chance && table[id].sheet.has("blind-fight"))
        {
            table.log(id, Fact::Rerolled { source: "blind-fight".into(), face: roll });
            roll = table.face(sides.target, Label::Chance, 100)? as i32;
        }
        table.log(sides.target, Fact::Concealed { roll, chance, missed: roll <= chance });
        Ok(roll <= chance)
    }

    /// Puts on the attacker the modifiers that making this attack costs.
    pub fn pay(&self, table: &mut Table, attacker: CreatureId) {
        for cost in self.flags.iter().filter_map(|it| it.1.gains.as_ref()) {
            conditions::impose(table, attacker, Ongoing::named(cost.clone()), None);
        }
    }
}
