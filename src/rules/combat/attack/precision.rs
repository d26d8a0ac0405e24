//! Sneak attack, and the bodies that have no weak spot for it or for a critical.

use super::Attempt;
use crate::dice::Dice;
use crate::model::{Fact, Sheet, Slug, Switch};
use crate::rules::combat::{checks, materials, unknowns};
use crate::rules::engine::{Ruling, Table};

const ROGUE: &str = "rogue";

/// What a rogue of this level has: a d6 for each odd level.
pub(super) fn rogues_dice(level: i32) -> Dice {
    Dice::d(6).times((level.clamp(1, 100) + 1) / 2)
}

/// The dice that its stat block prints, or that its class gives it.
pub(super) fn sneak_dice(sheet: &Sheet) -> Option<Dice> {
    let printed = sheet.special("sneak-attack").and_then(|it| it.damage.first()?.amount.fixed());
    let level = sheet.level.filter(|_| sheet.class.as_deref() == Some(ROGUE));
    printed.cloned().or_else(|| level.map(rogues_dice))
}

/// Whether it is known to have one, even if its dice wait for its level.
pub fn has_sneak_attack(sheet: &Sheet) -> bool {
    sheet.class.as_deref() == Some(ROGUE) || sneak_dice(sheet).is_some()
}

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
        let dice = self.situation.precision.clone().or_else(|| self.own_sneak_attack(table));
        dice.filter(|_| self.can_be_precise(table))
    }

    fn can_be_precise(&self, table: &Table) -> bool {
        !self.is_blind_stab(table)
            && !self.is_proof_against(table, "precision")
            && !self.is_splash(table)
    }

    /// Whether the target is flanked or has lost its Dex bonus.
    fn finds_opening(&self, table: &Table) -> bool {
        self.situation.flanks(table, self.sides())
            || table.figures(self.target).no_dex(self.guard(table)).is_some()
    }

    /// A rogue's player who does not say `sneak` has most likely added the dice already. They
    /// cannot be taken out of the total again, so the log says what would have stopped them.
    pub(super) fn note_presumed_sneak(&self, table: &mut Table) {
        let is_rogue = |id| has_sneak_attack(&table[id].sheet);
        if !self.is_told
            || self.is_called_sneak()
            || !self.attacker.is_some_and(is_rogue)
            || !self.finds_opening(table)
        {
            return;
        }
        let barred = !self.can_be_precise(table)
            || self.situation.miss_chance(table, self.sides(), Some(self.attack)) > 0;
        let fortification = table.figures(self.target).fortification();
        table.log_between(
            self.attacker,
            self.target,
            Fact::SneakPresumed { barred, fortification },
        );
    }

    /// For a hit that is called a sneak attack and is given no dice, and for a rogue's that is rolled
    /// here: makes sure of the attacker's.
    pub(super) fn need_sneak_dice(&self, table: &mut Table) -> Ruling {
        let is_bare = self.situation.has("sneak") && self.situation.precision.is_none();
        let is_rogue = |id| !self.is_told && table[id].sheet.class.as_deref() == Some(ROGUE);
        match self.attacker {
            Some(id)
                if (is_bare || is_rogue(id))
                    && sneak_dice(&table[id].sheet).is_none()
                    && !self.is_splash(table) =>
            {
                unknowns::need_level_as(table, id, ROGUE)
            }
            _ => Ok(()),
        }
    }

    /// A player who says `sneak` may not know that the target is displaced.
    pub(super) fn is_blind_stab(&self, table: &Table) -> bool {
        self.is_told
            && (self.situation.has("sneak") || self.names_talent())
            && self.situation.miss_chance(table, self.sides(), Some(self.attack)) > 0
    }

    /// Whether the GM has said that it is a sneak attack, outright or by naming a talent.
    pub(super) fn is_called_sneak(&self) -> bool {
        self.situation.is_sneak_attack() || self.names_talent()
    }

    /// Whether it is a sneak attack, be its dice rolled here or in a player's total.
    pub(super) fn sneaks(&self, table: &Table) -> bool {
        (self.is_called_sneak() || self.own_sneak_attack(table).is_some())
            && self.can_be_precise(table)
    }

    /// The attacker's dice, if the target is flanked or off its guard and can be seen well enough.
    fn own_sneak_attack(&self, table: &Table) -> Option<Dice> {
        let dice = sneak_dice(&table[self.attacker?].sheet)?;
        // A player's damage may have them in it already, so they wait for the word.
        if self.is_told {
            return self.situation.is_sneak_attack().then_some(dice);
        }
        let (situation, sides) = (self.situation, self.sides());
        let is_precise = || {
            !self.attack.has("nonlethal")
                && situation.miss_chance(table, sides, Some(self.attack)) == 0
        };
        let applies = situation.is_sneak_attack() || (self.finds_opening(table) && is_precise());
        (applies && self.attack.damage.is_some()).then_some(dice)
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
