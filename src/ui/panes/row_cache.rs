//! What the initiative list says of each creature, kept from frame to frame: a turn changes few.

use std::collections::BTreeMap;

use ratatui::style::Style;

use crate::model::{CreatureId, Encounter, Moment, State, short_name};
use crate::rules::combat::turns;
use crate::rules::figures::Figures;
use crate::text::summary;
use crate::ui::theme;

#[derive(Debug, PartialEq)]
pub struct CreatureRow {
    pub name: String,
    pub name_style: Style,
    pub tag: char,
    /// Its present and full hit points, unless it is dead.
    pub hp: Option<(i32, i32)>,
    pub hp_text: String,
    /// Each word of status, with when it ends.
    pub badges: Vec<(String, Option<Moment>)>,
    pub badge_style: Style,
    /// It shows a countdown to its death, which changes with the clock, so it is never reused.
    is_doomed: bool,
}

#[derive(Default)]
pub struct RowCache {
    /// The encounter that the rows were made from.
    seen: Encounter,
    pub lineup: Vec<(CreatureId, Option<i32>)>,
    known: BTreeMap<CreatureId, CreatureRow>,
}

impl RowCache {
    /// Forgets whatever has changed.
    pub fn update(&mut self, encounter: &Encounter) {
        let phase = |it: &Encounter| it.fight.map(|fight| fight.surprise);
        let mut moved = self.seen.order != encounter.order;
        if self.seen.rules != encounter.rules || phase(&self.seen) != phase(encounter) {
            moved = true;
            self.known.clear();
        }
        for pair in encounter.creatures.since(&self.seen.creatures) {
            moved |= !pair.is_both();
            self.known.remove(&pair.into_left().id);
        }
        if moved {
            self.lineup = encounter.lineup();
        }
        self.seen = encounter.clone();
    }

    /// Each of these rows of the lineup, with its initiative.
    pub fn rows(
        &mut self,
        first: usize,
        count: usize,
    ) -> Vec<(CreatureId, Option<i32>, &CreatureRow)> {
        let rows = || self.lineup.iter().skip(first).take(count);
        for &(id, _) in rows() {
            if self.known.get(&id).is_none_or(|it| it.is_doomed) {
                self.known.insert(id, CreatureRow::of(&self.seen, id));
            }
            debug_assert_eq!(self.known[&id], CreatureRow::of(&self.seen, id));
        }
        debug_assert_eq!(self.lineup, self.seen.lineup());
        rows().map(|&(id, initiative)| (id, initiative, &self.known[&id])).collect()
    }
}

impl CreatureRow {
    fn of(encounter: &Encounter, id: CreatureId) -> Self {
        let creature = &encounter[id];
        let (figures, status) = (Figures::of(creature, &encounter.rules), &creature.status);
        let (state, hp, most) = (figures.state(), figures.hp(), figures.max_hp().value());
        let timed = |word: String| {
            // It lasts as long as the longest of its causes.
            let causes = status.ongoing.iter().filter(|it| it.name == *word);
            let ends = causes.clone().map(|it| it.until);
            let until = ends.max_by_key(|it| it.map_or((true, None), |it| (false, Some(it.clock))));
            // A caster's web is somewhere else, and must not look as if it were caught in it.
            let is_cast = until.is_some() && causes.clone().all(|it| it.origin().lingers);
            (if is_cast { format!("cast {word}") } else { word }, until.flatten())
        };
        Self {
            name: short_name(creature.name()).into_owned(),
            name_style: match turns::takes_turns(creature) {
                false => theme::FAINT,
                true if creature.in_party() => theme::PARTY,
                true => theme::PLAIN,
            },
            tag: status.tag.unwrap_or(' '),
            hp: (state != State::Dead).then_some((hp, most)),
            hp_text: format!("{hp}/{most}"),
            badges: summary::badges(encounter, &figures).into_iter().map(timed).collect(),
            badge_style: match state {
                State::Dead => theme::FAINT,
                State::Ok if !figures.is_bleeding() && !figures.creature.is_wounded() => {
                    theme::NOTICE
                }
                _ => theme::HARM,
            },
            is_doomed: status.is_doomed(),
        }
    }
}
