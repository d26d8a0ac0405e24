//! The creature form: every field, attack and wound of the selected creature, found by typing.

use crossterm::event::KeyEvent;
use itertools::Itertools;

use super::{Modal, Next, command_line};
use crate::command::fields::{self, FIELDS};
use crate::command::quote;
use crate::model::{self, Creature, Ruleset, Sheet};
use crate::rules::anatomy::Anatomy;
use crate::ui::{
    ListCursor, ScreenFrame, TextField, UiState, Writer, fuzzy, layout, prompts, state, text, theme,
};

struct FormRow {
    name: String,
    value: String,
    doc: &'static str,
    edit: FormAction,
}

enum FormAction {
    Field(&'static fields::Field),
    /// The start of a command.
    Command(String),
    Keep,
}

#[derive(Default)]
struct Form {
    filter: TextField,
    cursor: ListCursor,
}

pub fn form() -> Box<dyn Modal> {
    Box::<Form>::default()
}

impl Form {
    fn rows(&self, creature: &Creature, rules: &Ruleset) -> Vec<FormRow> {
        let (name, anatomy) = (quote(creature.name()), Anatomy::of(&creature.sheet.body));
        let fields = FIELDS.iter().map(|field| FormRow {
            name: field.name.into(),
            value: field.read(creature, rules),
            doc: field.doc,
            edit: FormAction::Field(field),
        });
        let attacks = creature.sheet.attacks.iter().zip(1..).map(|(attack, number)| FormRow {
            name: format!("wield {}", attack.name),
            value: format!(
                "{}{}; {}",
                attack.types.iter().join(", "),
                if attack.guessed { "?" } else { "" },
                anatomy.limbs(attack, 0).iter().join(", ")
            ),
            doc: "Its damage type, limb, material and hands",
            edit: FormAction::Command(format!("wield {name} {number} ")),
        });
        let wounds = creature.status.wounds.iter().map(|wound| FormRow {
            name: format!("timer {}", wound.part),
            value: String::new(),
            doc: "When this wound heals or kills",
            edit: FormAction::Command(format!("timer {name} {} ", wound.part)),
        });
        let keep = FormRow {
            name: "keep in library".into(),
            value: String::new(),
            doc: "Store this sheet in your library, in place of your own of that name",
            edit: FormAction::Keep,
        };
        fuzzy(self.filter.text(), fields.chain(attacks).chain(wounds).chain([keep]), |row| {
            &row.name
        })
    }
}

/// Under its name without a copy's number.
fn keep(sheet: &Sheet, ui: &mut UiState) {
    let name = model::numbered(&sheet.name).map_or(&*sheet.name, |(stem, _)| stem);
    let sheet = Sheet { name: name.to_owned(), ..sheet.clone() };
    match ui.session.shelves.library.keep(&sheet) {
        Ok(()) => ui.say(format!("{} is in your library", sheet.name)),
        Err(error) => ui.refuse(error),
    }
}

impl Modal for Form {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Some(creature) = ui.creature() else { return };
        let rows = self.rows(creature, &ui.encounter().rules);
        let inside = layout::popup(
            frame.canvas,
            frame.areas.body,
            &format!("Edit {}", state::label(creature)),
        );
        let width = usize::from(inside.width);
        self.cursor.draw(
            &mut Writer::new(frame.canvas, inside),
            rows.len(),
            width.min(80),
            |index| {
                (
                    format!("{:<16} {}", rows[index].name, text::on_one_line(&rows[index].value)),
                    rows[index].doc.into(),
                )
            },
        );
        frame.remark(
            rows.get(self.cursor.index).map_or("Nothing matches", |row| row.doc),
            theme::FAINT,
        );
        frame.input("Field", &self.filter, "type to find · ↑↓ choose · ⏎ edit · esc back");
    }

    fn key(&mut self, name: &str, event: KeyEvent, ui: &mut UiState) -> Next {
        let Some(creature) = ui.creature() else { return Next::Close };
        let (rows, sheet) = (self.rows(creature, &ui.encounter().rules), creature.sheet.clone());
        let Some(row) = rows.get(self.cursor.index).filter(|_| name == "enter") else {
            if !self.cursor.key(name, rows.len()) && self.filter.key(event) {
                self.cursor = ListCursor::default();
            }
            return Next::Stay;
        };
        // The whole form comes back, with the cursor still on this row.
        self.filter = TextField::default();
        self.cursor.index = self
            .rows(creature, &ui.encounter().rules)
            .iter()
            .position(|it| it.name == row.name)
            .unwrap_or(0);
        match &row.edit {
            FormAction::Field(field) => Next::Open(prompts::edit(field, row.value.clone(), ui)),
            FormAction::Command(start) => Next::Open(command_line(start.clone(), ui)),
            FormAction::Keep => {
                keep(&sheet, ui);
                Next::Stay
            }
        }
    }

    fn paste(&mut self, text: &str, _: &UiState) -> bool {
        self.cursor = ListCursor::default();
        self.filter.paste(text)
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
