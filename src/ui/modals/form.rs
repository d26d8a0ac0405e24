//! The creature form: every field, attack, special and wound of the selected creature, found by typing.

use itertools::Itertools;

use super::{Modal, Next};
use crate::command::fields::{self, FIELDS};
use crate::command::{Call, call};
use crate::model::{self, Creature, Ruleset, Sheet, Slug};
use crate::rules::combat::powers::{Power, spell_lists};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::figures::Figures;
use crate::ui::frame::ScreenFrame;
use crate::ui::list::{ListCursor, fuzzy};
use crate::ui::state::UiState;
use crate::ui::text_field::TextField;
use crate::ui::{KeyAction, layout, prompts, text, theme};

struct FormRow {
    name: String,
    value: String,
    doc: &'static str,
    edit: FormAction,
}

enum FormAction {
    Field(&'static fields::Field),
    Finish(Call),
    Special(Slug),
    NewSpecial,
    Uses(Slug),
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
    /// Those that match, each with its place in the whole form.
    fn rows(&self, creature: &Creature, rules: &Ruleset) -> Vec<(usize, FormRow)> {
        let anatomy = Anatomy::of(&creature.sheet.body);
        let fields = FIELDS.iter().filter(|field| field.counts_under(rules)).map(|field| FormRow {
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
            edit: FormAction::Finish(call!("wield").on([creature]).with("weapon", number)),
        });
        let wounds = creature.status.wounds.iter().map(|wound| FormRow {
            name: format!("timer {}", wound.part),
            value: String::new(),
            doc: "When this wound heals or kills",
            edit: FormAction::Finish(call!("timer").on([creature]).with("part", &wound.part)),
        });
        let figures = Figures::of(creature, rules);
        let specials = creature.sheet.specials.iter().map(|special| FormRow {
            name: special.name.to_string(),
            value: crate::text::powers::reading(&Power::of_special(special), &figures),
            doc: if special.guessed {
                "A special, guessed from its text"
            } else {
                "A special: its figures and uses"
            },
            edit: FormAction::Special(special.name.clone()),
        });
        let new_special = FormRow {
            name: "new special".into(),
            value: String::new(),
            doc: "Add a breath weapon, an aura, a rider or the like",
            edit: FormAction::NewSpecial,
        };
        let spells = spell_lists::names(&creature.sheet).filter_map(|name| {
            let left =
                spell_lists::left(&spell_lists::ways(&creature.sheet, name), &creature.status)?;
            let (value, edit) = (format!("{left} left"), FormAction::Uses(name.clone()));
            Some(FormRow { name: name.to_string(), value, doc: "A spell: how many are left", edit })
        });
        let keep = FormRow {
            name: "keep in library".into(),
            value: String::new(),
            doc: "Store this sheet in your library, in place of your own of that name",
            edit: FormAction::Keep,
        };
        let all = fields.chain(attacks).chain(specials).chain([new_special]).chain(spells);
        let all = all.chain(wounds).chain([keep]).enumerate();
        fuzzy(self.filter.text(), all, |(_, row)| &row.name)
    }
}

/// Stores a sheet in the library: that of Goblin 2 as Goblin.
fn keep(sheet: &Sheet, ui: &mut UiState) {
    let name = model::numbered(&sheet.name).map_or(&*sheet.name, |(stem, _)| stem);
    let sheet = Sheet { name: name.to_owned(), ..sheet.clone() };
    match ui.session.storage.library.keep(&sheet) {
        Ok(()) => ui.say(format!("{} is in your library", sheet.name)),
        Err(error) => ui.refuse(error),
    }
}

impl Modal for Form {
    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.filter)
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Some(creature) = ui.creature() else { return };
        let rows = self.rows(creature, &ui.encounter().rules);
        let title = format!("Edit {}", creature.label());
        let mut out = layout::popup(frame.canvas, frame.areas.body, &title);
        let row = |index: usize| {
            let FormRow { name, value, doc, .. } = &rows[index].1;
            (format!("{name:<16} {}", text::on_one_line(value)), doc.to_string())
        };
        self.cursor.draw(&mut out, rows.len(), 80, row);
        let doc = rows.get(self.cursor.index).map_or("Nothing matches", |(_, row)| row.doc);
        frame.remark(doc, theme::FAINT);
        frame.search("Field", &self.filter, "edit");
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        let Some(creature) = ui.creature() else { return Next::Close };
        let (rows, sheet) = (self.rows(creature, &ui.encounter().rules), creature.sheet.clone());
        let id = creature.id;
        if let KeyAction::Move(by) = action {
            self.cursor.move_by(*by, rows.len());
        }
        let Some((place, row)) =
            rows.get(self.cursor.index).filter(|_| *action == KeyAction::Accept)
        else {
            return Next::Stay;
        };
        // The whole form comes back, with the cursor still on this row.
        (self.filter, self.cursor.index) = (TextField::default(), *place);
        match &row.edit {
            FormAction::Field(field) => prompts::edit(field, row.value.clone(), ui),
            FormAction::Finish(call) => Next::Finish(call.clone()),
            FormAction::Special(name) => prompts::correct_special(id, name.clone(), ui),
            FormAction::NewSpecial => prompts::new_special(id, ui),
            FormAction::Uses(name) => prompts::correct_uses(id, name.clone(), ui),
            FormAction::Keep => {
                keep(&sheet, ui);
                Next::Stay
            }
        }
    }

    fn edited(&mut self, _: &mut UiState) {
        self.cursor = ListCursor::default();
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
