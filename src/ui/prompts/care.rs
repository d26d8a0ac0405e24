//! Heal checks: a healer picked from a list, with the DC and each one's chance at each level.

use itertools::Itertools;

use super::{Choice, Grammar, Typed, prompt, shorthand, starting_with};
use crate::command::quote;
use crate::model::{CreatureId, Figure, Skill};
use crate::text::recovery::Care;
use crate::text::recovery::{self, Prospects};
use crate::ui::Screen;
use crate::ui::modals::Next;
use crate::ui::state::{self, UiState};

pub struct HealCheckPrompt {
    care: Care,
    /// The wound or the affliction that a specific treatment is for.
    of: String,
    /// The rules in force let a healer aim at a higher DC for more.
    is_graded: bool,
}

/// A longer list would be no help in choosing.
const MOST_HEALERS: usize = 30;

impl HealCheckPrompt {
    pub fn new(care: Care, ui: &UiState) -> Self {
        Self {
            care,
            of: String::new(),
            is_graded: recovery::is_graded(&ui.encounter().rules, care),
        }
    }

    fn words(&self) -> (&'static str, &'static str) {
        match self.care {
            Care::FirstAid => ("first-aid", "First aid for"),
            Care::ShortTerm => ("care", "Short-term care for"),
            Care::LongTerm => ("tend", "Long-term care for"),
            Care::Specific => ("treat", "Treatment for"),
        }
    }

    /// The patients, for a command and for a label. Only long-term care takes several.
    fn patients(&self, ui: &UiState) -> (String, String) {
        match ui.creature().filter(|_| self.care != Care::LongTerm) {
            Some(patient) => (quote(patient.name()).into_owned(), state::label(patient)),
            None => (ui.subjects_word(), ui.subjects_label()),
        }
    }

    fn prospects(
        &self,
        patient: CreatureId,
        healer: Option<CreatureId>,
        ui: &UiState,
    ) -> Prospects {
        let part = Some(&*self.of).filter(|part| !part.is_empty());
        recovery::prospects(ui.encounter(), self.care, patient, healer, part)
    }

    /// `0: DC 15 85%  1: DC 20 60%`.
    fn chances(&self, patient: CreatureId, healer: Option<CreatureId>, ui: &UiState) -> String {
        let levels = self.prospects(patient, healer, ui).levels;
        let level = |(level, (dc, chance)): (usize, (i32, Option<u8>))| {
            format!("{level}: DC {dc}{}", chance.map(|it| format!(" {it}%")).unwrap_or_default())
        };
        // Level 0 of long-term care needs no check.
        let unrolled = usize::from(self.care == Care::LongTerm);
        levels.into_iter().enumerate().skip(unrolled).map(level).join("  ")
    }
}

impl Grammar for HealCheckPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("{} {} {}", self.words().1, self.patients(ui).1, self.of).trim_end().into()
    }

    fn example(&self) -> &str {
        match self.care {
            _ if !self.is_graded => "{Move(-1)}{Move(1)} the healer",
            Care::FirstAid => "{Accept} stops bleeding · 1, 2 or 3 also heals, at a higher DC",
            Care::ShortTerm => "1, 2 or 3 heals more, at a higher DC · name a part to dress it",
            Care::LongTerm => {
                "{Accept} hastens wounds, unrolled · 1, 2 or 3 also rolls each day for more hp"
            }
            Care::Specific => "{Move(-1)}{Move(1)} the healer",
        }
    }

    fn title(&self, ui: &UiState) -> Option<String> {
        let reasons = self.prospects(ui.selected?, None, ui).reasons;
        Some(if reasons.is_empty() {
            "Who makes the check".into()
        } else {
            format!("DC: {reasons}")
        })
    }

    /// Whoever's turn it is, then the patient's own side, the best healer first.
    fn choices(&self, _: &str, ui: &UiState) -> Vec<Choice> {
        let (encounter, heal) = (ui.encounter(), Figure::Skill(Skill::Heal));
        let Some(patient) = ui.creature() else { return Vec::new() };
        let likely = encounter.creatures.iter().sorted_by_key(|it| {
            (
                it.status.side != patient.status.side,
                encounter.active() != Some(it.id),
                it.id == patient.id,
                -it.sheet.figure(heal),
            )
        });
        let able = likely
            .filter(|it| {
                it.status.side == patient.status.side
                    || encounter.active() == Some(it.id)
                    || it.in_party()
            })
            .filter(|it| it.id != patient.id || self.care != Care::LongTerm)
            .filter(|it| it.status.out.is_none() && ui.figures(it).is_conscious())
            .take(MOST_HEALERS);
        let choices = able.map(|healer| {
            let by = format!("by={}", quote(healer.name()));
            Choice::new(state::label(healer), self.chances(patient.id, Some(healer.id), ui), by)
        });
        let other = Choice::new("Another", self.chances(patient.id, None, ui), "");
        let off = patient
            .status
            .tending
            .filter(|_| self.care == Care::LongTerm)
            .map(|_| Choice::new("Nobody", "end the care", "off"));
        choices.chain([other]).chain(off).collect()
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let patient = ui.creature().ok_or("select the patient first")?;
        let mut read = shorthand::read(
            typed.text,
            &shorthand::wounds(patient).chain(shorthand::flags(["anyway"])).collect_vec(),
        )?;
        let healer =
            typed.choice.filter(|_| !read.has("by=") && !read.has("bonus=")).unwrap_or_default();
        read.words.extend(read.amounts.iter().map(|level| format!("level={level}")));
        Ok(read.after(format!("{} {} {} {healer}", self.words().0, self.patients(ui).0, self.of)))
    }
}

/// Which wound or affliction to treat, before the healer is chosen.
pub struct TreatPrompt;

impl Grammar for TreatPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("Treat {} for", ui.creature().map(state::label).unwrap_or_default())
    }

    fn choices(&self, text: &str, ui: &UiState) -> Vec<Choice> {
        let status = ui.creature().map(|it| &it.status).into_iter();
        let names = status.flat_map(|it| {
            it.wounds.iter().map(|it| &it.part).chain(it.afflictions.iter().map(|it| &it.name))
        });
        starting_with(text, names.map(|name| Choice::new(name, "", name)))
    }

    fn title(&self, ui: &UiState) -> Option<String> {
        let text = "{Prompt(Other)} has the other rule systems' surgery and medicine";
        Some(ui.keys(Screen::Recovery).fill(text))
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        let of = typed.choice.ok_or("it has no such wound or affliction")?.to_owned();
        Ok(Next::Open(prompt(
            HealCheckPrompt { of, ..HealCheckPrompt::new(Care::Specific, ui) },
            ui,
        ))
        .instead())
    }
}
