//! The preview of a paste or a file, with everything doubtful marked, before anything is kept.

use crossterm::event::KeyEvent;

use super::{Modal, Next, Stage};
use crate::command::quote;
use crate::import::{Import, ImportError};
use crate::model::{Body, DamageType, Sheet, Side, short_name};
use crate::rules::anatomy::PROFILES;
use crate::rules::roster;
use crate::store::Library;
use crate::ui::desk::Desk;
use crate::ui::finder::Cursor;
use crate::ui::panes::stat_block;
use crate::ui::pen::Pen;
use crate::ui::theme;

/// More than this is a bestiary, not an encounter, and goes only to the library.
const MOST_ADDED: usize = 20;

/// A folder may have a remark on each of its files, and the stat block needs room too.
const MOST_REMARKS: usize = 3;

struct Previewing {
    import: Import,
    choices: Vec<Choices>,
    cursor: Cursor,
}

/// What the GM has said about one creature.
struct Choices {
    count: u32,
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
    /// The library's sheet with these corrections, and all that the GM has edited in it besides.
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

pub fn preview(read: Result<Import, ImportError>, desk: &mut Desk) -> Next {
    match read {
        Ok(mut import) => {
            let choices = import.creatures.iter_mut().map(|imported| {
                let remark = Library::inherit(&mut imported.sheet);
                Choices { count: 1, remark, corrected: Corrected::default() }
            });
            let choices = choices.collect();
            Next::Open(Box::new(Previewing { import, choices, cursor: Cursor::default() }))
        }
        Err(error) => {
            desk.refuse(format!("nothing was imported: {error}"));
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

impl Previewing {
    /// Stores every creature, and returns the commands that would add them.
    fn store(&self, desk: &mut Desk) -> Result<Vec<String>, crate::store::StoreError> {
        let (library, mut lines, mut new) = (&mut desk.session.shelves.library, Vec::new(), 0);
        library.refresh();
        for (imported, choices) in self.import.creatures.iter().zip(&self.choices) {
            let stored = library.import(imported.sheet.clone())?;
            if choices.corrected != Corrected::default()
                && !stored.is_new
                && let Some(entry) = library.entry(&stored.name)
            {
                library
                    .keep(&choices.corrected.onto((*entry.sheet()?).clone(), &imported.sheet))?;
            }
            new += usize::from(stored.is_new);
            let side = imported.sheet.side;
            lines.extend((choices.count > 0).then(|| {
                format!("add {} count={} side={side}", quote(&stored.name), choices.count)
            }));
        }
        desk.say(format!("{new} new in your library, {} already there", self.choices.len() - new));
        Ok(lines)
    }
}

impl Modal for Previewing {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let Import { creatures, problems, remarks } = &self.import;
        let chosen = creatures.get(self.cursor.index);
        let left_out = if problems.is_empty() {
            String::new()
        } else {
            format!(", {} left out", problems.len())
        };
        let title = format!("Import · {}{left_out}", creatures.len());
        let (list, detail) =
            stage.two_panes(&title, chosen.map_or("Left out", |it| &it.sheet.name));
        let rows = creatures.len() + problems.len();
        self.cursor.draw(
            &mut Pen::new(stage.canvas, list),
            rows,
            usize::from(list.width).saturating_sub(11),
            |index| {
                let (Some(imported), Some(choices)) =
                    (creatures.get(index), self.choices.get(index))
                else {
                    return (problems[index - creatures.len()].to_string(), "left out".into());
                };
                let (doubt, party) = (
                    if imported.doubts.is_empty() { "" } else { " ?" },
                    if imported.sheet.side == Side::Party { " party" } else { "" },
                );
                (
                    short_name(&imported.sheet.name).into(),
                    format!("×{}{party}{doubt}", choices.count),
                )
            },
        );

        let mut pen = Pen::new(stage.canvas, detail);
        if let Some(imported) = chosen {
            let body = &imported.sheet.body;
            let parts = body.parts.keys().map(|part| format!(" +{part}")).collect::<String>();
            let guess = if body.guessed { "? (a guess)" } else { "" };
            pen.paragraph(&format!("Body: {}{parts}{guess}", body.name()), theme::NOTICE);
            imported
                .doubts
                .iter()
                .for_each(|doubt| _ = pen.paragraph(&format!("? {doubt}"), theme::GRAVE));
            let own = &self.choices[self.cursor.index].remark;
            own.iter()
                .chain(remarks.iter().take(MOST_REMARKS))
                .for_each(|it| _ = pen.paragraph(it, theme::NOTICE));
            stat_block::write(&mut pen, desk.encounter(), &roster::unhurt(imported.sheet.clone()));
        } else if let Some(problem) = problems.get(self.cursor.index - creatures.len()) {
            pen.paragraph(&problem.to_string(), theme::GRAVE);
        }
        let enter = if creatures.len() > MOST_ADDED { "to library" } else { "add" };
        stage.hints(&[
            ("⏎", enter),
            ("0-9", "count"),
            ("b", "body"),
            ("t", "damage type"),
            ("p", "party"),
            ("l", "library only"),
            ("esc", "drop"),
        ]);
    }

    fn resume(&mut self, desk: &mut Desk) -> Next {
        self.store(desk).map_err(|error| desk.refuse(error)).map_or(Next::Stay, |_| Next::Close)
    }

    fn key(&mut self, name: &str, _: KeyEvent, desk: &mut Desk) -> Next {
        let count = self.choices.len();
        let rows = count + self.import.problems.len();
        let chosen = self
            .import
            .creatures
            .get_mut(self.cursor.index)
            .zip(self.choices.get_mut(self.cursor.index));
        match (name, name.parse(), chosen) {
            ("enter" | "l", ..) if count > MOST_ADDED => {
                return Next::Busy(format!("storing {count} creatures…"));
            }
            ("l", ..) => return self.resume(desk),
            ("enter", ..) => match self.store(desk) {
                Ok(lines) => return Next::run_all(lines),
                Err(error) => desk.refuse(error),
            },
            (_, Ok(count), Some((_, choices))) => choices.count = count,
            ("p", _, Some((imported, _))) => {
                let side = &mut imported.sheet.side;
                *side = if *side == Side::Party { Side::Foe } else { Side::Party };
            }
            ("b", _, Some((imported, choices))) => {
                next_body(&mut imported.sheet);
                choices.corrected.body = true;
            }
            ("t", _, Some((imported, choices))) => match next_damage_type(&mut imported.sheet) {
                true => choices.corrected.damage_types = true,
                false => desk
                    .say("no damage type here is a guess; once it is added, e edits any of them"),
            },
            _ => _ = self.cursor.plain_key(name, rows),
        }
        Next::Stay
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
