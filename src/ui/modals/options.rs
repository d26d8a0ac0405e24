//! The options screen: the rules in force, and who rolls what.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::{Attempt, Modal, Next, Stage};
use crate::rules::Asks;
use crate::rules::systems::presets::{OPTIONS, SYSTEMS};
use crate::text::reference::{self, Article};
use crate::ui::desk::Desk;
use crate::ui::finder::Cursor;
use crate::ui::pen::{self, Pen};
use crate::ui::{prompts, theme};

type Switch = fn(&mut Asks) -> &mut bool;

const ROLLS: [(&str, &str, Switch); 7] = [
    ("party d20s", "The party's attacks, saves, checks and initiative", |it| &mut it.party_d20s),
    ("party damage", "The party's damage and healing dice", |it| &mut it.party_damage),
    ("foe d20s", "The foes' attacks, saves, checks and initiative", |it| &mut it.foe_d20s),
    ("foe damage", "The foes' damage dice", |it| &mut it.foe_damage),
    ("location", "Where a critical lands", |it| &mut it.location),
    ("bleeding dice", "Each round's blood loss", |it| &mut it.bleeding),
    ("other dice", "Miss chances, durations and the rest", |it| &mut it.other),
];

struct Row {
    name: &'static str,
    doc: &'static str,
    values: Vec<&'static str>,
    chosen: usize,
    /// Why each value cannot be had with the other choices as they are.
    objections: Vec<Option<&'static str>>,
    change: Change,
}

enum Change {
    /// The start of a command, which the value completes.
    Command(String),
    Roll(Switch),
    Name,
}

struct Options(Cursor);

pub fn options() -> Box<dyn Modal> {
    Box::new(Options(Cursor::default()))
}

fn rows(desk: &Desk) -> Vec<Row> {
    let (rules, mut asks) = (&desk.encounter().rules, desk.asks);
    let system = Row {
        name: "rules",
        doc: "The rule system; changing it loses no wound",
        values: SYSTEMS.keys().map(|name| &**name).collect(),
        chosen: SYSTEMS.keys().position(|name| *name == rules.system).unwrap_or(0),
        objections: Vec::new(),
        change: Change::Command("rules".into()),
    };
    let options = OPTIONS.iter().map(|option| Row {
        name: option.name,
        doc: option.doc,
        values: option.values.to_vec(),
        chosen: option.chosen(rules),
        objections: (0..option.values.len()).map(|index| option.objection(rules, index)).collect(),
        change: Change::Command(format!("option {}", option.name)),
    });
    let rolls = ROLLS.map(|(name, doc, switch)| Row {
        name,
        doc,
        values: vec!["rolled", "asked"],
        chosen: usize::from(*switch(&mut asks)),
        objections: Vec::new(),
        change: Change::Roll(switch),
    });
    let name = Row {
        name: "save these rules",
        doc: "Keep this mix under a name of your own",
        values: vec![""],
        chosen: 0,
        objections: Vec::new(),
        change: Change::Name,
    };
    std::iter::once(system).chain(options).chain(rolls).chain([name]).collect()
}

impl Modal for Options {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let (mut inside, rows) =
            (pen::popup(stage.canvas, stage.areas.body, "Options"), rows(desk));
        // The remark below may take a few lines.
        inside.height = inside.height.saturating_sub(3).max(inside.height.min(3));
        self.0.draw(&mut Pen::new(stage.canvas, inside), rows.len(), 32, |index| {
            let row = &rows[index];
            (format!("{:<17} {}", row.name, row.values[row.chosen]), row.doc.to_owned())
        });
        if let Some(row) = rows.get(self.0.index) {
            let open = row
                .values
                .iter()
                .enumerate()
                .filter(|(index, _)| row.objections.get(*index).is_none_or(Option::is_none));
            let barred =
                row.objections.iter().flatten().next().map(|why| format!(". Not the rest: {why}"));
            let values = open.map(|(_, value)| value).join(", ");
            stage.remark(
                &format!("{}: {values}{}", row.doc, barred.unwrap_or_default()),
                theme::PLAIN,
            );
        }
        stage.hints(&[("↑↓", "choose"), ("⏎ ←→", "change"), ("esc", "back")]);
    }

    fn is_backdrop(&self) -> bool {
        true
    }

    fn article(&self, desk: &Desk) -> Option<&'static Article> {
        reference::find(rows(desk).get(self.0.index)?.name, &["table"])
    }

    fn key(&mut self, name: &str, _: KeyEvent, desk: &mut Desk) -> Next {
        let rows = rows(desk);
        let Some(row) = rows.get(self.0.index) else { return Next::Close };
        let step = match name {
            "enter" | "space" | "right" | "l" => 1,
            "left" | "h" => row.values.len() - 1,
            "q" | "," => return Next::Close,
            _ => {
                self.0.plain_key(name, rows.len());
                return Next::Stay;
            }
        };
        match &row.change {
            Change::Command(start) => {
                let others = (1..row.values.len())
                    .map(|turns| (row.chosen + turns * step) % row.values.len());
                let is_open =
                    |index: &usize| row.objections.get(*index).is_none_or(Option::is_none);
                // With none open, the nearest is tried, for its refusal to give the reason.
                let index =
                    others.clone().find(is_open).or(others.clone().next()).unwrap_or(row.chosen);
                return Next::Run(Attempt::staying(format!("{start} {}", row.values[index])));
            }
            Change::Name => return Next::Open(prompts::name_rules(desk)),
            Change::Roll(switch) => *switch(&mut desk.asks) ^= true,
        }
        if let Err(error) = desk.session.shelves.home.set_asks(desk.asks) {
            desk.refuse(format!("changed only until you quit. {error}"));
        }
        Next::Stay
    }
}
