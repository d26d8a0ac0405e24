//! How much a hit does: what the rules in force make of the weapon's dice, or of a player's total.

use super::attempt::Attempt;
use super::{exploding_dice, riders};
use crate::dice::Dice;
use crate::model::{Ability, Attack, AttackKind, ExtraDamage, Figure, Label, Note, Slug};
use crate::rules::combat::damage::{self, Blow, Depth};
use crate::rules::{Ruling, Table};

pub struct Impact {
    pub critical: bool,
    /// The weapon adds what it adds to a critical.
    pub bursts: bool,
    /// The weapon's damage is rolled this many times over.
    pub times: i32,
    pub measure: Extremity,
    /// In place of the weapon's.
    pub dice: Option<Dice>,
    /// Sneak attack and the like.
    pub precision: Option<Dice>,
    /// Added last, and never multiplied.
    pub bonus: i32,
    /// All else is this many halves of itself.
    pub halves: i32,
    pub bypasses_armor: bool,
    pub depth: Depth,
    /// Where it falls, if that is not left to a roll.
    pub part: Option<Slug>,
    pub aftermath: Option<Aftermath>,
}

/// How near to its most the damage comes. A later one overrules an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extremity {
    Rolled,
    /// Rolled, and no less than the most that a normal hit could do.
    AtLeastMaximum,
    Maximum,
    /// This much, which no defence lessens.
    Exactly(i32),
}

/// What a critical has decided will follow its damage.
pub enum Aftermath {
    Sever(Slug),
    KnockOut,
}

impl Impact {
    fn finish(&self, blow: &mut Blow) {
        blow.scale(self.halves, 2);
        blow.add(self.bonus);
    }
}

impl Attempt<'_> {
    /// The weapon's damage in its wielder's hands, if the program knows it.
    pub fn dice(&self, table: &Table) -> Option<Dice> {
        self.wielder(table)?.damage(self.attack).filter(|_| !riders::only_saps(self.attack))
    }

    /// The weapon's damage, or for a player's unknown weapon its highest dice and their ability.
    pub fn most(&self, table: &mut Table) -> Ruling<Dice> {
        if let Some(dice) = self.dice(table) {
            return Ok(dice);
        }
        let base = self.base.resolve(table, self.target)?;
        let Some(id) = self.attacker else { return Ok(Dice::flat(base)) };
        let is_melee = self.attack.kind == AttackKind::Melee;
        table.need(id, Figure::Score(if is_melee { Ability::Str } else { Ability::Dex }))?;
        let printed = base + if is_melee { table[id].sheet.modifier(Ability::Str) } else { 0 };
        let weapon = Attack { damage: Some(Dice::flat(printed)), ..self.attack.clone() };
        Ok(table.figures(id).damage(&weapon).unwrap_or_default())
    }

    /// A normal hit, before any choice of the rules has had its say.
    pub(super) fn impact(&self, maximal: bool) -> Impact {
        Impact {
            critical: false,
            bursts: false,
            times: 1,
            measure: if maximal { Extremity::Maximum } else { Extremity::Rolled },
            dice: None,
            precision: None,
            bonus: self.edge.damage,
            halves: 2,
            bypasses_armor: false,
            depth: self.situation.depth,
            part: self.situation.part.clone(),
            aftermath: None,
        }
    }

    /// Deals a player's damage, which `blow` holds with its multiplier, and returns what got through.
    pub(super) fn deal_told(
        &self,
        table: &mut Table,
        mut blow: Blow,
        impact: &Impact,
    ) -> Ruling<i32> {
        match impact.measure {
            Extremity::Maximum => {
                let most = self.most(table)?;
                blow.adjust(blow.amount.max(most.times(impact.times).max()), Note::Most(most));
            }
            // A multiplied total seldom falls short, so that is not worth a question.
            Extremity::AtLeastMaximum
                if self.dice(table).is_some() || self.base.is_known(table) =>
            {
                let most = self.most(table)?;
                blow.adjust(blow.amount.max(most.max()), Note::RaisedTo(most));
            }
            _ => {}
        }
        self.add_precision(table, &mut blow, impact)?;
        impact.finish(&mut blow);
        let dealt = damage::deal(table, self.target, blow.clone())?;
        self.deal_extra(table, &blow, &self.attack.extra)?;
        Ok(dealt)
    }

    /// Rolls and deals the attack's damage, and returns what the weapon itself got through.
    pub(super) fn deal_rolled(
        &self,
        table: &mut Table,
        mut blow: Blow,
        impact: &Impact,
    ) -> Ruling<i32> {
        let (extra, mut dealt) = (self.extra(table, impact.bursts)?, 0);
        if let Some(own) = self.dice(table) {
            self.roll_weapon(table, &mut blow, impact.dice.as_ref().unwrap_or(&own), impact)?;
            // Untyped dice join the blow, so that damage reduction is taken off once.
            let untyped = extra.iter().filter(|it| it.damage_type.is_none());
            let vital = self.vital_dice(table);
            self.add_dice(table, &mut blow, vital.iter())?;
            self.add_precision(table, &mut blow, impact)?;
            self.add_dice(table, &mut blow, untyped.map(|it| &it.dice))?;
            if blow.has("empowered") {
                blow.scale(3, 2);
            }
            impact.finish(&mut blow);
            dealt = damage::deal(table, self.target, blow.clone())?;
        }
        self.deal_extra(table, &blow, &extra)?;
        Ok(dealt)
    }

    fn add_precision(&self, table: &mut Table, blow: &mut Blow, impact: &Impact) -> Ruling {
        let is_extra = self.situation.precision.is_some() && !self.situation.has("sneak");
        let name = if is_extra { "extra damage" } else { "sneak attack" };
        table.counting(name, |table| self.add_dice(table, blow, impact.precision.iter()))
    }

    fn add_dice<'d>(
        &self,
        table: &mut Table,
        blow: &mut Blow,
        all: impl Iterator<Item = &'d Dice>,
    ) -> Ruling {
        for dice in all {
            let more = table.roll(Some(self.roller()), Label::Damage, dice)?.max(0);
            blow.amount = blow.amount.saturating_add(more);
            blow.notes.push(Note::Plus(dice.clone()));
        }
        Ok(())
    }

    /// Deals each further type of damage as a blow of its own, which meets its own defences.
    fn deal_extra(&self, table: &mut Table, blow: &Blow, extra: &[ExtraDamage]) -> Ruling {
        let attack = self.attack;
        let apart = extra.iter().filter(|it| it.damage_type.is_some() || attack.damage.is_none());
        for ExtraDamage { dice, damage_type } in apart {
            let amount = table.roll(Some(self.roller()), Label::Damage, dice)?.max(0);
            let types = damage_type.iter().copied().collect();
            let notes =
                (dice.count() > 0).then(|| Note::Rolled(dice.clone())).into_iter().collect();
            let nonlethal = blow.nonlethal && blow.has("merciful");
            let blow = Blow { amount, types, notes, nonlethal, solid: false, ..blow.clone() };
            damage::deal(table, self.target, blow)?;
        }
        Ok(())
    }

    fn roll_weapon(
        &self,
        table: &mut Table,
        blow: &mut Blow,
        once: &Dice,
        impact: &Impact,
    ) -> Ruling {
        let dice = once.times(impact.times);
        let maximal = impact.measure == Extremity::Maximum;
        blow.notes.push(if maximal {
            Note::Most(dice.clone())
        } else {
            Note::Rolled(dice.clone())
        });
        blow.amount = match () {
            () if maximal => dice.max(),
            () if dice.is_open() => exploding_dice::roll(table, self, &dice, impact.critical)?,
            () => table
                .aiming(self.purpose(), |it| it.roll(Some(self.roller()), Label::Damage, &dice))?,
        };
        if impact.measure == Extremity::AtLeastMaximum && blow.amount < once.max() {
            blow.adjust(once.max(), Note::RaisedTo(once.clone()));
        }
        if blow.amount < 1 && !dice.is_open() {
            blow.amount = 1;
            blow.nonlethal |= !table.encounter.rules.descends();
        }
        blow.amount = blow.amount.max(0);
        Ok(())
    }
}
