//! A roll at the table: the GM's answer where it is made with real dice, and else the program's.

use super::Table;
use crate::dice::Dice;
use crate::model::{Answer, Creature, CreatureId, D20, Label, Test, Who};
use crate::rules::engine::{Question, Reading, Ruling};

/// Players like to roll their own saves against a poison, but not a year of them.
const SAVES_ASKED_IN_A_WAIT: usize = 12;

impl Table<'_> {
    /// The total of `dice`, which are `id`'s to roll.
    pub fn roll(&mut self, id: Option<CreatureId>, label: Label, dice: &Dice) -> Ruling<i32> {
        self.read(id, label, dice, Reading::Total)
    }

    /// The face of one die, such as a location's.
    pub fn face(&mut self, id: CreatureId, label: Label, sides: usize) -> Ruling<usize> {
        let die = Dice::d(sides.try_into().unwrap_or(u16::MAX));
        Ok(self.read(Some(id), label, &die, Reading::Face { against: None })? as usize)
    }

    /// The total that this creature's player has announced, which serves for one roll.
    pub fn take_announced(&mut self, id: CreatureId) -> Option<i32> {
        self.announced_total.take_if(|it| it.0 == id).map(|it| it.1)
    }

    pub fn d20(&mut self, id: CreatureId, label: Label, bonus: i32, against: i32) -> Ruling<D20> {
        if label == Label::Attack
            && let Some(total) = self.take_announced(id)
        {
            return Ok(D20::totalling(total, 0));
        }
        match self.shared_check.filter(|it| it.0 == id && matches!(self.test, Some(Test::Skill(_))))
        {
            Some((_, Some(made))) => Ok(made),
            Some(_) => {
                let made = self.lucky_d20(id, label, bonus, against)?;
                self.shared_check = Some((id, Some(made)));
                Ok(made)
            }
            None => self.lucky_d20(id, label, bonus, against),
        }
    }

    /// Runs a rule in which this creature's first skill check stands for all the later ones.
    pub fn checking_once(
        &mut self,
        id: CreatureId,
        rule: impl FnOnce(&mut Self) -> Ruling,
    ) -> Ruling {
        self.shared_check = Some((id, None));
        let ruling = rule(self);
        self.shared_check = None;
        ruling
    }

    /// The better or the worse of two, for a creature that is lucky or unlucky.
    fn lucky_d20(&mut self, id: CreatureId, label: Label, bonus: i32, against: i32) -> Ruling<D20> {
        let luck = self.luck(id);
        self.twice = Some(luck).filter(|it| it.is_ne());
        let first = self.one_d20(id, label, bonus, against);
        self.twice = None;
        let (first, is_told) = first?;
        // A player rolls both dice, and gives the one that counts.
        if luck.is_eq() || (is_told && self.weighing.is_none()) {
            return Ok(first);
        }
        let second = match self.weighing {
            Some(_) => self.one_d20(id, label, bonus, against)?.0.face,
            None => self.roller.roll(Some(id), label, &Dice::d(20))?,
        };
        Ok(if second.cmp(&first.face) == luck { D20 { face: second, bonus } } else { first })
    }

    /// With whether the GM has given it.
    fn one_d20(
        &mut self,
        id: CreatureId,
        label: Label,
        bonus: i32,
        against: i32,
    ) -> Ruling<(D20, bool)> {
        let (dice, reading) = (Dice::d(20).plus(bonus), Reading::Face { against: Some(against) });
        Ok(match self.ask(Some(id), label, &dice, reading)? {
            Some(Answer::Number(face)) => (D20 { face, bonus }, true),
            Some(Answer::Total(total)) => (D20::totalling(total, bonus), true),
            _ => (D20 { face: self.roller.roll(Some(id), label, &dice)? - bonus, bonus }, false),
        })
    }

    fn read(
        &mut self,
        id: Option<CreatureId>,
        label: Label,
        dice: &Dice,
        reading: Reading,
    ) -> Ruling<i32> {
        match self.ask(id, label, dice, reading)? {
            Some(Answer::Number(number)) => Ok(number),
            _ => self.roller.roll(id, label, dice),
        }
    }

    /// The GM's answer, if this roll is made with real dice.
    fn ask(
        &mut self,
        id: Option<CreatureId>,
        label: Label,
        dice: &Dice,
        reading: Reading,
    ) -> Ruling<Option<Answer>> {
        let creature = id.map(|id| &self.encounter[id]);
        let is_players_save = label == Label::Save
            && creature.is_some_and(Creature::in_party)
            && self.roller.inputs().answers.len() < SAVES_ASKED_IN_A_WAIT;
        let is_open = !self.is_quiet() || self.roller.is_preview() || is_players_save;
        let may_ask = is_open && dice.count() > 0;
        if !may_ask || !self.roller.asks(label, creature.map(Creature::in_party)) {
            return Ok(None);
        }
        let (who, reason) = (creature.map(Who::from), self.reason_for(id));
        self.roller.answer(Question::Roll { who, label, dice: dice.clone(), reading, reason })
    }
}
