//! Summoned creatures, which act with their summoner and vanish.

use super::effects::{self, Cause};
use super::roster::{self, Joining};
use super::{holds, order, powers, timers};
use crate::dice::Dice;
use crate::model::{CreatureId, Duration, Fact, Figure, Out, Sheet, Status, Summoned};
use crate::model::{Label, Moment, Remark, Slug, Span};
use crate::rules::engine::{Deferred, Ruling, Table, refuse};

/// Without a time they stay a round for each of the summoner's caster levels.
pub fn summon(
    table: &mut Table,
    by: CreatureId,
    sheet: Sheet,
    count: usize,
    time: Option<Duration>,
) -> Ruling<Vec<CreatureId>> {
    let time = match time {
        Some(time) => time,
        None => {
            let level =
                table.need_or(by, Figure::CasterLevel, table[by].sheet.figure(Figure::Level))?;
            table.encounter.rules.round().several(level)
        }
    };
    let mut model = roster::unhurt(sheet);
    let Status { side, hidden, .. } = table[by].status;
    let summoned = Some(Summoned { by, until: timers::after(&table.encounter, time) });
    model.status = Status { side, hidden, summoned, awarded: true, ..model.status };
    roster::join(table, &Joining { model, count, rolled_hp: false, together: false })
}

/// One of the things that a stat block's `summon` can call.
#[derive(Debug, PartialEq, Eq)]
pub struct Calling {
    pub count: Dice,
    /// As printed, which may be in the plural.
    pub creature: Slug,
    /// In percent.
    pub chance: i32,
}

impl Calling {
    /// From `level 3, 1d10 dretches or 1 vrock 35%`. A chance counts for those before it that have none.
    pub fn all_in(note: &str) -> Vec<Self> {
        let mut chance = 100;
        let parts: Vec<_> = note.split([',', ';']).flat_map(|it| it.split(" or ")).collect();
        let read = |part: &str| {
            let mut words: Vec<_> = part.split_whitespace().filter(|it| *it != "or").collect();
            let percent = words.pop_if(|it| it.ends_with('%'));
            chance = percent.and_then(|it| it.trim_end_matches('%').parse().ok()).unwrap_or(chance);
            let (count, name) = words.split_first()?;
            let count = count.parse().ok().filter(|it: &Dice| it.min() > 0 && !name.is_empty())?;
            Some(Self { count, creature: Slug::new(&name.join(" ")), chance })
        };
        let mut all: Vec<_> = parts.into_iter().rev().filter_map(read).collect();
        all.reverse();
        all
    }

    /// Whether it is of the creature that has this name.
    pub fn is_of(&self, name: &str) -> bool {
        let name = Slug::new(name);
        let rest = self.creature.strip_prefix(&*name);
        rest.is_some_and(|it| matches!(it, "" | "s" | "es") || it.starts_with('-'))
    }
}

/// For as long as the spell of `cause` lasts, unless the chance in the stat block's `note` fails.
pub fn by_spell(
    table: &mut Table,
    (sheet, count): (&Sheet, &Dice),
    note: &str,
    cause: &Cause,
) -> Ruling {
    let Some(by) = cause.other else { return refuse("a summons needs its caster, with by=") };
    let callings = Calling::all_in(note);
    let calling = callings.iter().find(|it| it.is_of(&sheet.name)).or(callings.first());
    let (chance, source) = (calling.map_or(100, |it| it.chance), (&cause.name, None));
    if chance < 100 {
        let roll = table.follow(source, |table| table.face(by, Label::Chance, 100))? as i32;
        table.remark(by, Remark::Summons { roll, chance });
        if roll > chance {
            powers::dismiss(table, by, &cause.name);
            return Ok(());
        }
    }
    let count = table.follow(source, |table| table.roll(Some(by), Label::Chance, count))?;
    let time = effects::time(table, by, &Span::Remainder, Label::Duration, cause)?;
    summon(table, by, sheet.clone(), count as usize, time).map(drop)
}

/// Sends away those whom this creature has summoned until this moment.
pub fn dismiss(table: &mut Table, by: CreatureId, until: Moment) {
    let theirs = table
        .encounter
        .creatures
        .iter()
        .filter(|it| it.status.summoned == Some(Summoned { by, until }));
    theirs.map(|it| it.id).collect::<Vec<_>>().into_iter().for_each(|id| vanish(table, id));
}

/// Puts them just after their summoner, ready to act.
pub fn seat(table: &mut Table, mut after: CreatureId, ids: &[CreatureId]) {
    for &id in ids {
        table.status(id).turn.flat_footed = false;
        if let Some(index) = table.encounter.seat_of(after) {
            order::seat_beside(&mut table.encounter, id, index, true);
            after = id;
        }
    }
}

/// It takes no more turns, and is gone when the command is done.
pub fn vanish(table: &mut Table, id: CreatureId) {
    let status = table.status(id);
    if status.summoned.take().is_some() {
        status.out = Some(Out::Away);
        table.log(id, Fact::Vanished);
        holds::end_all(table, id);
        table.deferred.push(Deferred::Vanishes(id));
    }
}

/// Sends any creature off this plane. A foe that is so driven off counts as beaten.
pub fn banish(table: &mut Table, id: CreatureId) {
    if table[id].status.summoned.is_some() {
        return vanish(table, id);
    }
    let out = if table[id].in_party() { Out::Away } else { Out::Fled };
    roster::withdraw(table, &[id], Some(out));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_a_summons_calls() {
        let read = |note| {
            let all = Calling::all_in(note).into_iter();
            all.map(|it| format!("{} {} {}", it.count, it.creature, it.chance)).collect::<Vec<_>>()
        };
        assert_eq!(read("level 3, 1d10 imps or 1 pit hag 35%"), ["1d10 imps 35", "1 pit-hag 35"]);
        assert_eq!(read("level 5, 2 ghouls 20%, or 1d4 rats 60%"), ["2 ghouls 20", "1d4 rats 60"]);
        assert_eq!(read("level 2, 1 wolf"), ["1 wolf 100"]);
        assert!(read("self only").is_empty());
    }
}
