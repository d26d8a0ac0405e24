//! The creature form: every field, attack and wound of the selected creature, found by typing.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::{Modal, Next, Stage, command_line};
use crate::command::fields::{self, FIELDS};
use crate::command::quote;
use crate::model::{self, Creature, Ruleset, Sheet};
use crate::rules::anatomy::Anatomy;
use crate::ui::desk::{self, Desk};
use crate::ui::finder::{Cursor, Field, fuzzy, on_one_line};
use crate::ui::pen::{self, Pen};
use crate::ui::{prompts, theme};

struct Row {
    name: String,
    value: String,
    doc: &'static str,
    edit: Edit,
}

enum Edit {
    Field(&'static fields::Field),
    /// The start of a command.
    Command(String),
    Keep,
}

#[derive(Default)]
struct Form {
    filter: Field,
    cursor: Cursor,
}

pub fn form() -> Box<dyn Modal> {
    Box::<Form>::default()
}

impl Form {
    fn rows(&self, creature: &Creature, rules: &Ruleset) -> Vec<Row> {
        let (name, anatomy) = (quote(creature.name()), Anatomy::of(&creature.sheet.body));
        let fields = FIELDS.iter().map(|field| Row {
            name: field.name.into(),
            value: field.read(creature, rules),
            doc: field.doc,
            edit: Edit::Field(field),
        });
        let attacks = creature.sheet.attacks.iter().zip(1..).map(|(attack, number)| Row {
            name: format!("wield {}", attack.name),
            value: format!(
                "{}{}; {}",
                attack.types.iter().join(", "),
                if attack.guessed { "?" } else { "" },
                anatomy.limbs(attack, 0).iter().join(", ")
            ),
            doc: "Its damage type, limb, material and hands",
            edit: Edit::Command(format!("wield {name} {number} ")),
        });
        let wounds = creature.status.wounds.iter().map(|wound| Row {
            name: format!("timer {}", wound.part),
            value: String::new(),
            doc: "When this wound heals or kills",
            edit: Edit::Command(format!("timer {name} {} ", wound.part)),
        });
        let keep = Row {
            name: "keep in library".into(),
            value: String::new(),
            doc: "Store this sheet in your library, in place of your own of that name",
            edit: Edit::Keep,
        };
        fuzzy(self.filter.text(), fields.chain(attacks).chain(wounds).chain([keep]), |row| {
            &row.name
        })
    }
}

/// Under its name without a copy's number.
fn keep(sheet: &Sheet, desk: &mut Desk) {
    let name = model::numbered(&sheet.name).map_or(&*sheet.name, |(stem, _)| stem);
    let sheet = Sheet { name: name.to_owned(), ..sheet.clone() };
    match desk.session.shelves.library.keep(&sheet) {
        Ok(()) => desk.say(format!("{} is in your library", sheet.name)),
        Err(error) => desk.refuse(error),
    }
}

impl Modal for Form {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let Some(creature) = desk.creature() else { return };
        let rows = self.rows(creature, &desk.encounter().rules);
        let inside =
            pen::popup(stage.canvas, stage.areas.body, &format!("Edit {}", desk::label(creature)));
        let width = usize::from(inside.width);
        self.cursor.draw(&mut Pen::new(stage.canvas, inside), rows.len(), width.min(80), |index| {
            (
                format!("{:<16} {}", rows[index].name, on_one_line(&rows[index].value)),
                rows[index].doc.into(),
            )
        });
        stage.remark(
            rows.get(self.cursor.index).map_or("Nothing matches", |row| row.doc),
            theme::FAINT,
        );
        stage.input("Field", &self.filter, "type to find · ↑↓ choose · ⏎ edit · esc back");
    }

    fn key(&mut self, name: &str, event: KeyEvent, desk: &mut Desk) -> Next {
        let Some(creature) = desk.creature() else { return Next::Close };
        let (rows, sheet) = (self.rows(creature, &desk.encounter().rules), creature.sheet.clone());
        let Some(row) = rows.get(self.cursor.index).filter(|_| name == "enter") else {
            if !self.cursor.key(name, rows.len()) && self.filter.key(event) {
                self.cursor = Cursor::default();
            }
            return Next::Stay;
        };
        // The whole form comes back, with the cursor still on this row.
        self.filter = Field::default();
        self.cursor.index = self
            .rows(creature, &desk.encounter().rules)
            .iter()
            .position(|it| it.name == row.name)
            .unwrap_or(0);
        match &row.edit {
            Edit::Field(field) => Next::Open(prompts::edit(field, row.value.clone(), desk)),
            Edit::Command(start) => Next::Open(command_line(start.clone(), desk)),
            Edit::Keep => {
                keep(&sheet, desk);
                Next::Stay
            }
        }
    }

    fn paste(&mut self, text: &str, _: &Desk) -> bool {
        self.cursor = Cursor::default();
        self.filter.paste(text)
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
