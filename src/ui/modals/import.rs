//! The preview of a paste or a file, with everything doubtful marked, before anything is kept.

use anyhow::Result;
use itertools::izip;

use super::{Modal, Next};
use crate::command::{Call, call};
use crate::import::{Import, ImportError};
use crate::model::{Body, DamageType, Sheet, Side, short_name};
use crate::rules::combat::roster;
use crate::rules::engine::anatomy::PROFILES;
use crate::store::{self, Library, Placement};
use crate::ui::frame::ScreenFrame;
use crate::ui::list::ListCursor;
use crate::ui::panes::stat_block;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, Screen, theme};

/// More than this is a bestiary, not an encounter, and goes only to the library.
const MOST_ADDED: usize = 20;

/// A folder may have a remark on each of its files, and the stat block needs room too.
const MOST_REMARKS: usize = 3;

struct ImportPreview {
    import: Import,
    choices: Vec<ImportChoices>,
    cursor: ListCursor,
}

/// What the GM has said about one creature.
struct ImportChoices {
    count: u32,
    is_hidden: bool,
    /// What it keeps or hides of a built-in creature.
    remark: Option<String>,
    corrected: Corrected,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Corrected {
    body: bool,
    damage_types: bool,
}

impl Corrected {
    /// Copies the corrected parts to the library's sheet, and keeps the GM's other edits to it.
    fn onto(self, mut own: Sheet, previewed: &Sheet) -> Sheet {
        if self.body {
            own.body = previewed.body.clone();
        }
        for attack in own.attacks.iter_mut().filter(|it| self.damage_types && it.guessed) {
            let mut guesses = previewed.attacks.iter().filter(|it| it.guessed);
            if let Some(same) = guesses.find(|it| it.name == attack.name && it.kind == attack.kind)
            {
                attack.types.clone_from(&same.types);
            }
        }
        own
    }
}

pub fn preview(read: Result<Import, ImportError>, ui: &mut UiState) -> Next {
    match read {
        Ok(mut import) => {
            // A spell has nothing to correct, and keeping it changes no encounter.
            let (spells, left_out) = (std::mem::take(&mut import.spells), import.problems.len());
            if let count @ 1.. = spells.len() {
                match store::spells::keep(&ui.session.storage.home, spells) {
                    Ok(()) => ui.say(format!("{count} spells kept, {left_out} rows left out")),
                    Err(error) => ui.refuse(error),
                }
                if import.creatures.is_empty() && left_out == 0 {
                    return Next::Close;
                }
            }
            let choices = import.creatures.iter_mut().map(|imported| {
                let remark = Library::inherit(&mut imported.sheet);
                ImportChoices {
                    count: 1,
                    is_hidden: false,
                    remark,
                    corrected: Corrected::default(),
                }
            });
            let choices = choices.collect();
            Next::Open(Box::new(ImportPreview { import, choices, cursor: ListCursor::default() }))
        }
        Err(error) => {
            ui.refuse(format!("nothing was imported: {error}"));
            Next::Stay
        }
    }
}

fn next_body(sheet: &mut Sheet) {
    let later = PROFILES.keys().skip_while(|&name| *name != sheet.body.profile).skip(1);
    if let Some(profile) = later.chain(PROFILES.keys()).next() {
        sheet.body = Body::new(profile);
    }
}

/// Says whether there was a guess to change.
fn next_damage_type(sheet: &mut Sheet) -> bool {
    use DamageType::*;
    let guessed = sheet.attacks.iter_mut().filter(|attack| attack.guessed);
    let changed = guessed.map(|attack| {
        attack.types = vec![match attack.types.first() {
            Some(Bludgeoning) => Piercing,
            Some(Piercing) => Slashing,
            _ => Bludgeoning,
        }];
    });
    changed.count() > 0
}

impl ImportPreview {
    /// Stores every creature, and returns the commands that would add them.
    fn store(&self, ui: &mut UiState) -> Result<Vec<Call>> {
        let (library, mut lines, mut new) = (&mut ui.session.storage.library, Vec::new(), 0);
        library.refresh();
        let mut all_stored: Vec<Placement> = Vec::new();
        for (done, imported) in self.import.creatures.iter().enumerate() {
            if let Err(abandoned) = ui.progress.count("Storing", done, self.choices.len()) {
                let mut new = all_stored.iter().filter(|stored| stored.is_new);
                let removed = new.try_for_each(|stored| library.remove(&stored.name));
                library.refresh();
                removed?;
                return Err(abandoned.into());
            }
            all_stored.push(library.import(imported.sheet.clone())?);
        }
        // Corrections come last, since they could not be taken back.
        for (stored, imported, choices) in izip!(all_stored, &self.import.creatures, &self.choices)
        {
            if choices.corrected != Corrected::default()
                && !stored.is_new
                && let Some(entry) = library.entry(&stored.name)
            {
                library
                    .keep(&choices.corrected.onto((*entry.sheet()?).clone(), &imported.sheet))?;
            }
            new += usize::from(stored.is_new);
            let add = call!("add").with("creature", stored.name).with("count", choices.count);
            let add = add.with_flags(choices.is_hidden.then_some("hidden"));
            lines.extend((choices.count > 0).then(|| add.with("side", imported.sheet.side)));
        }
        ui.say(format!("{new} new in your library, {} already there", self.choices.len() - new));
        Ok(lines)
    }
}

impl Modal for ImportPreview {
    fn screen(&self) -> Screen {
        Screen::Import
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Import { creatures, problems, remarks, .. } = &self.import;
        let chosen = creatures.get(self.cursor.index);
        let left_out = if problems.is_empty() {
            String::new()
        } else {
            format!(", {} left out", problems.len())
        };
        let title = format!("Import · {}{left_out}", creatures.len());
        let (list, detail) =
            frame.two_panes(&title, chosen.map_or("Left out", |it| &it.sheet.name));
        let rows = creatures.len() + problems.len();
        let row = |index: usize| {
            let Some((imported, choices)) = creatures.get(index).zip(self.choices.get(index))
            else {
                return (problems[index - creatures.len()].to_string(), "left out".into());
            };
            let doubt = if imported.doubts.is_empty() { "" } else { " ?" };
            let party = if imported.sheet.side == Side::Party { " party" } else { "" };
            let party = if choices.is_hidden { " hidden" } else { party };
            (short_name(&imported.sheet.name).into(), format!("×{}{party}{doubt}", choices.count))
        };
        let name_width = usize::from(list.width).saturating_sub(12);
        self.cursor.draw(&mut Writer::new(frame.canvas, list), rows, name_width, row);

        let mut out = Writer::new(frame.canvas, detail);
        if let Some(imported) = chosen {
            let body = &imported.sheet.body;
            let parts = body.parts.keys().map(|part| format!(" +{part}")).collect::<String>();
            let guess = if body.guessed { "? (a guess)" } else { "" };
            out.paragraph(&format!("Body: {}{parts}{guess}", body.name()), theme::NOTICE);
            for doubt in &imported.doubts {
                out.paragraph(&format!("? {doubt}"), theme::GRAVE);
            }
            let own = &self.choices[self.cursor.index].remark;
            for remark in own.iter().chain(remarks.iter().take(MOST_REMARKS)) {
                out.paragraph(remark, theme::NOTICE);
            }
            stat_block::write(&mut out, ui.encounter(), &roster::unhurt(imported.sheet.clone()));
        } else if let Some(problem) = problems.get(self.cursor.index - creatures.len()) {
            out.paragraph(&problem.to_string(), theme::GRAVE);
        }
        frame.reworded_hints(|does, hint| match does {
            KeyAction::Accept if creatures.len() > MOST_ADDED => "to library".into(),
            _ => hint.into(),
        });
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        let count = self.choices.len();
        let rows = count + self.import.problems.len();
        let index = self.cursor.index;
        match (action, self.import.creatures.get_mut(index).zip(self.choices.get_mut(index))) {
            (KeyAction::Accept | KeyAction::LibraryOnly, _) => match self.store(ui) {
                Ok(_) if *action != KeyAction::Accept || count > MOST_ADDED => return Next::Close,
                Ok(lines) => return Next::run_all(lines),
                Err(error) => ui.refuse(error),
            },
            (KeyAction::Move(by), _) => self.cursor.move_by(*by, rows),
            (KeyAction::ToggleParty, Some((imported, _))) => {
                let side = &mut imported.sheet.side;
                *side = if *side == Side::Party { Side::Foe } else { Side::Party };
            }
            (KeyAction::ToggleHidden, Some((_, choices))) => choices.is_hidden ^= true,
            (KeyAction::NextBody, Some((imported, choices))) => {
                next_body(&mut imported.sheet);
                choices.corrected.body = true;
            }
            (KeyAction::NextDamageType, Some((imported, choices))) => {
                let text =
                    "no damage type here is a guess; once it is added, {Form} edits any of them";
                match next_damage_type(&mut imported.sheet) {
                    true => choices.corrected.damage_types = true,
                    false => ui.say(ui.keys(Screen::Main).fill(text)),
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn other_key(&mut self, key: &str, _: &mut UiState) {
        if let (Ok(count), Some(choices)) = (key.parse(), self.choices.get_mut(self.cursor.index)) {
            choices.count = count;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::read_text;

    fn hag(melee: &str) -> Sheet {
        read_text(&format!("Hag\nAC 15\nhp 30\nMelee {melee}")).unwrap().creatures.remove(0).sheet
    }

    #[test]
    fn a_correction_keeps_what_the_gm_has_edited() {
        let mut own = hag("gnarl +9 (2d6), knurl +2 (1d4), dagger +1 (1d4)");
        own.attacks[1].guessed = false;
        let mut previewed = hag("gnarl +7 (1d6), knurl +2 (1d4)");
        next_body(&mut previewed);
        next_damage_type(&mut previewed);

        let body = Corrected { body: true, damage_types: false }.onto(own.clone(), &previewed);
        assert_eq!(body, Sheet { body: previewed.body.clone(), ..own.clone() });
        let types = Corrected { body: false, damage_types: true }.onto(own.clone(), &previewed);
        own.attacks[0].types = vec![DamageType::Piercing];
        assert_eq!(types, own);
    }
}
