//! What falls on several creatures at once, as a table with a row for each.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Item, Weight, weight};
use crate::model::{Event, Fact, Label, Note, Obstacle, Shift, Test, Who, short_name};
use crate::text::log::{self, Sentence, Tone};
use crate::text::{between, joined, led, remarks, summary};

const WIDEST_NAME: usize = 20;

/// One creature in the area, and what came of it.
pub struct Victim<'a> {
    who: &'a Who,
    /// Its total, and whether that made it.
    save: Option<(i32, bool)>,
    damage: Option<(i32, Shift)>,
    /// Each fact that has a short [`remark`].
    rest: Vec<&'a Fact>,
}

/// `None` unless the step is one thing done to several. What has no column follows the table.
pub fn table(events: &[Event]) -> Option<Vec<Item<'_>>> {
    let is_other_kind = |it: &Event| {
        use Fact::*;
        matches!(it.what, TurnBegan { .. } | TimePassed { .. } | Attacked { .. } | Maneuver { .. })
            || matches!(it.what, Retracted { .. } | FileEdited | FightEnded { .. } | Joined { .. })
    };
    let uses = events.iter().filter_map(|it| match &it.what {
        Fact::Used { name, .. } => Some(name),
        _ => None,
    });
    let struck = events.iter().filter_map(subject).map(|it| it.id);
    if events.iter().any(is_other_kind) || struck.dedup().count() < 2 || uses.dedup().count() > 1 {
        return None;
    }
    let (mut before, mut victims, mut after) = (Vec::new(), Vec::<Victim>::new(), Vec::new());
    let (mut used, mut save, mut damage) = (None, None, None);
    for event in events {
        if let Some(who) =
            subject(event).filter(|who| victims.last().is_none_or(|it| it.who.id != who.id))
        {
            victims.push(Victim { who, save: None, damage: None, rest: Vec::new() });
        }
        match event.what {
            Fact::Used { .. } => _ = used.get_or_insert(event),
            Fact::Checked { purpose: Label::Save, test, dc, .. } => {
                _ = save.get_or_insert((test, dc))
            }
            Fact::Damaged { .. } => _ = damage.get_or_insert(&event.what),
            _ => {}
        }
        match victims.last_mut().map(|it| it.takes(event)) {
            None => before.push(Item::One(event)),
            Some(false) => after.push(Item::One(event)),
            Some(true) => {}
        }
    }
    let name_width = victims.iter().map(|it| short_name(&it.who.name).width()).max()?;
    let rows = victims.into_iter().map(|it| Item::Victim(it, name_width.min(WIDEST_NAME)));
    let heading = Item::Heading(heading(used, save, damage, rows.len()));
    let others = |all: Vec<_>| all.into_iter().filter(|it: &Item| it.weight() > Weight::Detail);
    Some(others(before).chain([heading]).chain(rows).chain(others(after)).collect())
}

/// The creature whose row this event begins or belongs to.
fn subject(event: &Event) -> Option<&Who> {
    match event.what {
        Fact::Used { .. } => event.whom.as_ref(),
        Fact::Checked { purpose: Label::Save, .. } | Fact::Damaged { .. } => event.who.as_ref(),
        _ => None,
    }
}

/// `Breath weapon on 4, by Ember: 6d10 fire, Reflex DC 19`.
fn heading(
    used: Option<&Event>,
    save: Option<(Test, i32)>,
    damage: Option<&Fact>,
    count: usize,
) -> String {
    let what = match used.map(|it| &it.what) {
        Some(Fact::Used { name, .. }) => name.titled(),
        _ if damage.is_some() => "Damage".into(),
        _ => "A save".into(),
    };
    let by = led(", by ", used.and_then(|it| it.who.as_ref()).map(|it| &it.name));
    let damage = damage.into_iter().flat_map(|it| match it {
        Fact::Damaged { notes, damage_type, .. } => {
            let dice = notes.iter().find(|it| matches!(it, Note::Rolled(_))).map(remarks::note);
            [dice, damage_type.map(|it| it.to_string())]
        }
        _ => [None, None],
    });
    let save = save.map(|(test, dc)| match test {
        Test::Against(_) => format!("save against {}", log::test_name(test)),
        _ => format!("{} DC {dc}", log::test_name(test)),
    });
    let terms = joined(", ", [damage.flatten().join(" ")].into_iter().chain(save));
    format!("{what} on {count}{by}{}", between(": ", &terms, ""))
}

/// A fact in the word or two that end a row.
fn remark(fact: &Fact) -> Option<String> {
    Some(match fact {
        Fact::Became(state) => state.to_string(),
        Fact::Gained { name, time: None, .. } => name.to_string(),
        Fact::Gained { name, time: Some(time), .. } => format!("{name} {}", summary::left(*time)),
        Fact::Healed { hp, .. } => format!("healed, {} hp", log::shift(*hp)),
        Fact::Immune { to } => format!("immune to {}", to.spoken()),
        Fact::Unaffected { .. } => "not affected".into(),
        Fact::Unsuited { needs, .. } => {
            crate::text::effects::shortfall(needs).unwrap_or_else(|| "not affected".into())
        }
        Fact::Warded { .. } => "has saved before".into(),
        Fact::CasterChecked { .. } => "resists the spell".into(),
        Fact::Damaged { notes, .. } => {
            // The roll and a save's half are plain from the table, but a defence is not.
            let is_plain =
                |it: &&Note| matches!(it, Note::From(_) | Note::Rolled(_) | Note::Scaled(_, 1, 2));
            notes.iter().filter(|it| !is_plain(it)).map(remarks::note).join(", ")
        }
        _ => return None,
    })
}

impl<'a> Victim<'a> {
    /// Whether the row has a place for this event.
    fn takes(&mut self, event: &'a Event) -> bool {
        let is_own = event.who.as_ref().is_some_and(|it| it.id == self.who.id);
        match event.what {
            Fact::Used { .. } => return event.whom.is_some(),
            Fact::CasterChecked { against: Obstacle::SpellResistance, roll, dc } => {
                self.rest.extend((roll.total() < dc).then_some(&event.what));
            }
            _ if !is_own => return false,
            Fact::Checked { purpose: Label::Save, roll, passed, .. } if self.save.is_none() => {
                self.save = Some((roll.total(), passed));
            }
            Fact::Damaged { amount, hp, .. } => {
                let (so_far, Shift(first, _)) = self.damage.unwrap_or((0, hp));
                self.damage = Some((so_far.saturating_add(amount), Shift(first, hp.1)));
                self.rest.push(&event.what);
            }
            Fact::Became(_)
            | Fact::Gained { .. }
            | Fact::Healed { .. }
            | Fact::Immune { .. }
            | Fact::Unaffected { .. }
            | Fact::Unsuited { .. }
            | Fact::Warded { .. } => self.rest.push(&event.what),
            _ => return false,
        }
        true
    }

    pub(super) fn weight(&self) -> Weight {
        self.rest.iter().map(|it| weight(it)).fold(Weight::Outcome, Weight::max)
    }

    /// `Olivia   14 failed   33   44 → 11 hp   shaken 3 rd`.
    pub fn tell(&self, name_width: usize) -> Sentence {
        let name = short_name(&self.who.name);
        let save = self.save.map(|(total, made)| format!("{total:>2} {:<6}", log::verdict(made)));
        let damage = self
            .damage
            .map(|(amount, Shift(was, is))| format!("takes {amount:<3} {was:>3} → {is:>3} hp"));
        let rest = self.rest.iter().filter_map(|it| remark(it)).filter(|it| !it.is_empty());
        let cells = save.into_iter().chain(damage).chain([rest.unique().join(", ")]).join("  ");
        let padding = " ".repeat(name_width.saturating_sub(name.width()));
        let is_harmed = self.damage.is_some_and(|it| it.0 > 0) || self.save.is_some_and(|it| !it.1);
        let text = format!("{name}{padding}  {cells}").trim_end().to_owned();
        Sentence { text, tone: if is_harmed { Tone::Harm } else { Tone::Plain } }
    }
}
