//! `f`: first aid, by a healer picked from a list.

use itertools::Itertools;

use super::{Choice, Grammar, Typed, shorthand};
use crate::command::quote;
use crate::model::{Figure, Skill};
use crate::ui::desk::{self, Desk};

pub struct FirstAid;

/// More allies than a list is any use for.
const MOST_HEALERS: usize = 30;

impl Grammar for FirstAid {
    fn label(&self, desk: &Desk) -> String {
        format!("First aid for {}", desk.creature().map(desk::label).unwrap_or_default())
    }

    fn example(&self) -> &str {
        "↑↓ the healer · a level, 1 to 3, to heal too"
    }

    /// Whoever's turn it is, then the patient's own side, the best healer first.
    fn choices(&self, _: &str, desk: &Desk) -> Vec<Choice> {
        let (encounter, heal) = (desk.encounter(), Figure::Skill(Skill::Heal));
        let side = desk.creature().map(|it| it.status.side);
        let likely = encounter.creatures.iter().sorted_by_key(|it| {
            (
                Some(it.status.side) != side,
                encounter.active() != Some(it.id),
                -it.sheet.figure(heal),
                Some(it.id) == desk.selected,
            )
        });
        let able =
            likely.map(|it| desk.figures(it)).filter(|it| it.is_conscious()).take(MOST_HEALERS);
        let choices = able.map(|healer| {
            let bonus = healer
                .creature
                .sheet
                .known(heal)
                .map(|_| format!("{:+}", healer.skill(Skill::Heal).value()));
            let by = format!("by={}", quote(healer.creature.name()));
            Choice::new(
                desk::label(healer.creature),
                format!("Heal {}", bonus.as_deref().unwrap_or("?")),
                by,
            )
        });
        choices.chain([Choice::new("Somebody else", "", "")]).collect()
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let patient = desk.creature().ok_or("select the patient first")?;
        let read = shorthand::read(typed.text, &[])?;
        let healer =
            typed.choice.filter(|_| !read.has("by=") && !read.has("bonus=")).unwrap_or_default();
        let levels = read.amounts.iter().map(|level| format!(" level={level}")).join("");
        Ok(read.after(format!("first-aid {} {healer}{levels}", quote(patient.name()))))
    }
}
