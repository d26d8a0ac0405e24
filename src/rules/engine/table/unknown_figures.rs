//! A figure that a sheet lacks: the GM is asked once, and a script takes the usual one.

use super::Table;
use crate::model::{Answer, Creature, CreatureId, Event, Fact, Figure, Side, Who};
use crate::rules::engine::{Question, Ruling, classes};

impl Table<'_> {
    /// Makes sure of a figure that a rule is about to use: the GM is asked once and the sheet
    /// remembers. With nobody to ask, the usual figure stands in and the log says so.
    pub fn need(&mut self, id: CreatureId, figure: Figure) -> Ruling {
        let descends = figure == Figure::Ac && self.encounter.rules.descends();
        let figure = if descends { Figure::DescendingAc } else { figure };
        self.need_or(id, figure, figure.usual()).map(drop)
    }

    /// As [`Self::need`], for a figure with a better stand-in than the usual one. Returns it.
    pub fn need_or(&mut self, id: CreatureId, figure: Figure, usual: i32) -> Ruling<i32> {
        self.learn(id, figure, usual)?;
        self.assume_as(id, figure, usual);
        Ok(self[id].sheet.known(figure).unwrap_or(usual))
    }

    /// Asks for a figure that the sheet does not know, if there is somebody to ask.
    pub fn learn(&mut self, id: CreatureId, figure: Figure, usual: i32) -> Ruling {
        if self[id].sheet.known(figure).is_none()
            && let usual = self.likely(id, figure).unwrap_or(usual)
            && let Some(value) = self.ask_figure(Who::from(&self[id]), figure, usual)?
        {
            self[id].sheet_mut().learn(figure, value);
            self.log(id, Fact::Learned { figure, value });
        }
        Ok(())
    }

    /// What its other figures, or its companions' levels, make this one likely to be.
    fn likely(&self, id: CreatureId, figure: Figure) -> Option<i32> {
        let level_of = |it: &Creature| it.sheet.level.or(it.sheet.cl);
        let party = || {
            self.encounter
                .creatures
                .iter()
                .filter(|it| it.in_party() && it.status.summoned.is_none())
        };
        let level = || {
            level_of(&self[id])
                .or_else(|| self[id].in_party().then(|| party().find_map(level_of))?)
        };
        match figure {
            Figure::Level | Figure::CasterLevel => level(),
            Figure::Bab => Some(i32::from(classes::of(&self[id].sheet)?.bab) * level()? / 4),
            _ => None,
        }
    }

    /// A figure of somebody who is not in the encounter, needed for what is happening to `id`.
    pub fn ask_once(&mut self, id: CreatureId, whose: &str, figure: Figure) -> Ruling<i32> {
        let who = Who { name: whose.to_owned(), ..Who::from(&self[id]) };
        // Whoever helps a character is most likely of the same level.
        let alike = self[id].sheet.level.filter(|_| figure == Figure::Level && self[id].in_party());
        let value = self.ask_figure(who.clone(), figure, alike.unwrap_or(figure.usual()))?;
        if value.is_none() {
            let what = Fact::Assumed { figure, value: figure.usual() };
            self.record(Event { who: Some(who), whom: None, what });
        }
        Ok(value.unwrap_or(figure.usual()))
    }

    /// `None` when there is nobody to ask.
    fn ask_figure(&mut self, who: Who, figure: Figure, usual: i32) -> Ruling<Option<i32>> {
        // A level can be lost for good on a save in a wait, so its bonus is no matter for a guess.
        let is_players_save = matches!(figure, Figure::Save(_)) && who.side == Side::Party;
        if self.is_quiet() && !is_players_save {
            return Ok(None);
        }
        let reason = self.reason_for(Some(who.id));
        let answer = self.roller.answer(Question::Figure { who, figure, usual, reason })?;
        Ok(answer.map(|it| if let Answer::Number(value) = it { value } else { usual }))
    }

    /// Logs the default for an unknown figure that is not worth a question.
    pub fn assume(&mut self, id: CreatureId, figure: Figure) {
        self.assume_as(id, figure, figure.usual());
    }

    /// Whether the sheet lacks the figure, and this command has yet to ask for it or assume it.
    pub fn is_unsure(&self, id: CreatureId, figure: Figure) -> bool {
        self[id].sheet.known(figure).is_none() && !self.assumed.contains(&(id, figure))
    }

    fn assume_as(&mut self, id: CreatureId, figure: Figure, value: i32) {
        if self[id].sheet.known(figure).is_none() && self.assumed.insert((id, figure)) {
            self.log(id, Fact::Assumed { figure, value });
        }
    }
}
