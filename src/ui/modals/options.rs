//! The options screen: the rules in force, and who rolls what.

use itertools::Itertools;

use super::{Modal, Next};
use crate::command::{Call, call};
use crate::rules::Asks;
use crate::rules::systems::presets::{OPTIONS, SYSTEMS};
use crate::text::reference::{self, Article};
use crate::ui::frame::ScreenFrame;
use crate::ui::list::ListCursor;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, Screen, layout, prompts, theme};

type AskSwitch = fn(&mut Asks) -> &mut bool;

const ROLLS: [(&str, &str, AskSwitch); 7] = [
    ("party d20s", "The party's attacks, saves, checks and initiative", |it| &mut it.party_d20s),
    ("party damage", "The party's damage and healing dice", |it| &mut it.party_damage),
    ("foe d20s", "The foes' attacks, saves, checks and initiative", |it| &mut it.foe_d20s),
    ("foe damage", "The foes' damage dice", |it| &mut it.foe_damage),
    ("location", "Where a critical lands", |it| &mut it.location),
    ("bleeding dice", "Each round's blood loss", |it| &mut it.bleeding),
    ("other dice", "Miss chances, durations and the rest", |it| &mut it.other),
];

struct OptionRow {
    name: &'static str,
    doc: &'static str,
    values: Vec<&'static str>,
    chosen: usize,
    /// Why each value cannot be had with the other choices as they are.
    objections: Vec<Option<&'static str>>,
    change: OptionChange,
}

impl OptionRow {
    fn allows(&self, index: &usize) -> bool {
        self.objections.get(*index).is_none_or(Option::is_none)
    }
}

enum OptionChange {
    /// A call, and the word of it that the value is.
    Command(Call, &'static str),
    Roll(AskSwitch),
    Name,
}

struct OptionsScreen(ListCursor);

pub fn options() -> Box<dyn Modal> {
    Box::new(OptionsScreen(ListCursor::default()))
}

fn rows(ui: &UiState) -> Vec<OptionRow> {
    let (rules, mut asks) = (&ui.encounter().rules, ui.asks);
    let system = OptionRow {
        name: "rules",
        doc: "The rule system; changing it loses no wound",
        values: SYSTEMS.keys().map(|name| &**name).collect(),
        chosen: SYSTEMS.keys().position(|name| *name == rules.system).unwrap_or(0),
        objections: Vec::new(),
        change: OptionChange::Command(call!("rules"), "system"),
    };
    let options = OPTIONS.iter().map(|option| OptionRow {
        name: option.name,
        doc: option.doc,
        values: option.values.to_vec(),
        chosen: option.chosen(rules),
        objections: (0..option.values.len()).map(|index| option.objection(rules, index)).collect(),
        change: OptionChange::Command(call!("option").with("option", option.name), "value"),
    });
    let rolls = ROLLS.map(|(name, doc, switch)| OptionRow {
        name,
        doc,
        values: vec!["rolled", "asked"],
        chosen: usize::from(*switch(&mut asks)),
        objections: Vec::new(),
        change: OptionChange::Roll(switch),
    });
    let name = OptionRow {
        name: "save these rules",
        doc: "Keep this mix under a name of your own",
        values: vec![""],
        chosen: 0,
        objections: Vec::new(),
        change: OptionChange::Name,
    };
    std::iter::once(system).chain(options).chain(rolls).chain([name]).collect()
}

impl Modal for OptionsScreen {
    fn screen(&self) -> Screen {
        Screen::Options
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let (mut inside, rows) =
            (layout::popup(frame.canvas, frame.areas.body, "Options").area, rows(ui));
        // The remark below may take a few lines.
        inside.height = inside.height.saturating_sub(3).max(inside.height.min(3));
        self.0.draw(&mut Writer::new(frame.canvas, inside), rows.len(), 32, |index| {
            let row = &rows[index];
            (format!("{:<17} {}", row.name, row.values[row.chosen]), row.doc.to_owned())
        });
        if let Some(row) = rows.get(self.0.index) {
            let open = (0..row.values.len()).filter(|it| row.allows(it));
            let barred =
                row.objections.iter().flatten().next().map(|why| format!(". Not the rest: {why}"));
            let values = open.map(|index| row.values[index]).join(", ");
            frame.remark(
                &format!("{}: {values}{}", row.doc, barred.unwrap_or_default()),
                theme::PLAIN,
            );
        }
        frame.hints();
    }

    fn is_backdrop(&self) -> bool {
        true
    }

    fn article(&self, ui: &UiState) -> Option<&'static Article> {
        reference::find(rows(ui).get(self.0.index)?.name, &["table"])
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        let rows = rows(ui);
        let Some(row) = rows.get(self.0.index) else { return Next::Close };
        let step = match action {
            KeyAction::Sideways(..0) => row.values.len() - 1,
            KeyAction::Sideways(_) | KeyAction::Accept => 1,
            KeyAction::Move(by) => {
                self.0.move_by(*by, rows.len());
                return Next::Stay;
            }
            _ => return Next::Stay,
        };
        match &row.change {
            OptionChange::Command(call, word) => {
                let others = (1..row.values.len())
                    .map(|turns| (row.chosen + turns * step) % row.values.len());
                // If no other value is allowed, try the nearest, so that its refusal says why.
                let index = others
                    .clone()
                    .find(|it| row.allows(it))
                    .or(others.clone().next())
                    .unwrap_or(row.chosen);
                return Next::run_and_stay(call.clone().with(word, row.values[index]));
            }
            OptionChange::Name => return prompts::name_rules(ui),
            OptionChange::Roll(switch) => *switch(&mut ui.asks) ^= true,
        }
        if let Err(error) = ui.session.shelves.home.set_asks(ui.asks) {
            ui.refuse(format!("changed only until you quit. {error}"));
        }
        Next::Stay
    }
}
