//! Sneak attack, and the bodies that have no weak spot for it or for a critical.

use super::Attempt;
use crate::dice::Dice;
use crate::model::{Fact, Slug, Switch};
use crate::rules::combat::{checks, materials};
use crate::rules::engine::{Ruling, Table};

impl Attempt<'_> {
    /// Whether the target is proof against this, as the incorporeal are but for ghost touch.
    fn is_proof_against(&self, table: &Table, what: &str) -> bool {
        let target = table.figures(self.target);
        let is_ghostly = || {
            let own = self.wielder(table).map(|it| materials::of_attack(&it, self.attack));
            own.as_ref().unwrap_or(&self.attack.qualities).iter().any(|it| it == "ghost-touch")
        };
        target.is_immune(what) || (target.is("incorporeal") && !is_ghostly())
    }

    pub fn shrugs_criticals(&self, table: &Table) -> bool {
        self.is_proof_against(table, "crit")
    }

    /// Whether a critical can do anything to the target. The log tells of an immunity.
    pub fn can_wound(&self, table: &mut Table) -> bool {
        if !self.shrugs_criticals(table) {
            return true;
        }
        let anyway = table.encounter.rules.wound_the_immune == Switch::On
            && !table.figures(self.target).is("incorporeal");
        let to = Slug::new(if anyway { "critical damage" } else { "critical hits" });
        table.log(self.target, Fact::Immune { to });
        anyway
    }

    /// The dice of precision damage: the GM's, or else those of the attacker's sneak attack.
    pub fn precision(&self, table: &Table) -> Option<Dice> {
        let told = self.situation.precision.clone().filter(|_| !self.is_blind_stab(table));
        let dice = told.or_else(|| self.own_sneak_attack(table));
        dice.filter(|_| !self.is_proof_against(table, "precision"))
    }

    /// A player who says `sneak` may not know that the target is displaced.
    pub(super) fn is_blind_stab(&self, table: &Table) -> bool {
        self.is_told
            && self.situation.has("sneak")
            && self.situation.miss_chance(table, self.sides(), Some(self.attack)) > 0
    }

    /// Whether it is a sneak attack, be its dice rolled here or in a player's total.
    pub(super) fn sneaks(&self, table: &Table) -> bool {
        (self.situation.is_sneak_attack() || self.own_sneak_attack(table).is_some())
            && !self.is_proof_against(table, "precision")
    }

    /// The attacker's dice, if the target is flanked or off its guard and can be seen well enough.
    fn own_sneak_attack(&self, table: &Table) -> Option<Dice> {
        let special = table[self.attacker?].sheet.special("sneak-attack")?;
        let dice = special.damage.first()?.amount.fixed().filter(|_| !self.is_told)?;
        let (situation, sides) = (self.situation, self.sides());
        let is_open = || {
            situation.flanks(table, sides)
                || table.figures(self.target).no_dex(self.guard(table)).is_some()
        };
        let is_precise = || {
            !self.attack.has("splash")
                && !self.attack.has("nonlethal")
                && situation.miss_chance(table, sides, Some(self.attack)) == 0
        };
        let applies = situation.is_sneak_attack() || (is_open() && is_precise());
        (applies && self.attack.damage.is_some()).then(|| dice.clone())
    }

    /// Rolls the target's fortification, which stops a critical and a sneak attack together.
    pub(super) fn is_fortified(&self, table: &mut Table) -> Ruling<bool> {
        let chance = table.figures(self.target).fortification();
        let holds = checks::holds_by_chance(table, self.target, "fortification", chance)?;
        if holds {
            table.log(self.target, Fact::Foiled { source: "fortification".into(), wholly: false });
        }
        Ok(holds)
    }
}
