//! A rule's question: a roll of real dice, or a figure that the sheet does not have.

use ratatui::layout::Rect;

use super::{Modal, Next, PendingCommands};
use crate::command::{Candidate, names};
use crate::model::{Answer, Decision, Event, Figure, Label, Skill, Test};
use crate::rules::engine::attack_notation;
use crate::rules::{Question, Reading};
use crate::text::{capitalized, log};
use crate::ui::frame::ScreenFrame;
use crate::ui::list::ListCursor;
use crate::ui::preview::Preview;
use crate::ui::state::UiState;
use crate::ui::text_field::TextField;
use crate::ui::{KeyAction, layout, panes, text, theme};

struct QuestionPrompt {
    question: Question,
    so_far: Vec<Event>,
    pending: PendingCommands,
    field: TextField,
    cursor: ListCursor,
    /// The figure that the GM gave in a step since undone, which Enter gives again.
    earlier: Option<i32>,
    /// Enter has been pressed once on a figure that the dice cannot make.
    has_warned: bool,
}

pub fn question(
    question: Question,
    so_far: Vec<Event>,
    pending: PendingCommands,
    ui: &UiState,
) -> Box<dyn Modal> {
    if let Question::Guess { who, special } = question {
        return super::guess::guess(who.id, special, pending);
    }
    let (field, cursor, earlier, has_warned) = Default::default();
    let mut prompt =
        QuestionPrompt { question, so_far, pending, field, cursor, earlier, has_warned };
    prompt.offer_undone_answer(ui);
    Box::new(prompt)
}

/// The question in words: `Olivia's attack roll, d20+7 vs 16`.
pub fn wording(question: &Question) -> String {
    match question {
        Question::Roll { who, label, dice, reading, reason } => {
            let whose = who
                .as_ref()
                .filter(|_| *label != Label::Check || reason.test != Some(Test::Skill(Skill::Heal)))
                .map(|who| format!("{}'s ", who.name));
            let roll =
                format!("{}{}", whose.unwrap_or_default(), log::roll_with_reason(*label, reason));
            match reading {
                _ if *label == Label::Initiative => roll,
                Reading::Face { against: Some(dc) }
                    if reason.test.is_some_and(|it| !matches!(it, Test::Against(_))) =>
                {
                    format!("{roll}, DC {dc}, d20{:+}", dice.bonus())
                }
                Reading::Face { against: Some(target) } => {
                    format!("{roll}, d20{:+} vs {target}", dice.bonus())
                }
                _ => format!("{roll}, {dice}"),
            }
        }
        Question::Figure { who, figure: Figure::BaseDamage, .. } => {
            format!("{}'s weapon dice at their most (8 for 1d8)", who.name)
        }
        Question::Figure { who, figure: Figure::SpellDc(level), reason, .. } => {
            format!("{}'s DC{}, a spell of level {level}", who.name, log::cause("for", reason))
        }
        Question::Figure { who, figure, reason, .. } => {
            format!("{}'s {}{}", who.name, log::figure_name(*figure), log::cause("for", reason))
        }
        Question::Weapon { who } => format!("{}'s weapon", who.name),
        Question::Choice { decision, .. } => crate::text::decision(decision),
        Question::Guess { who, special } => {
            format!("how {}'s {} was read", who.name, special.spoken())
        }
    }
}

/// `rogue 2` as `rogue` and 2.
fn class_and_level(text: &str) -> (&str, Option<u8>) {
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let level = text[name.len()..].parse().ok().filter(|&it| it > 0);
    (if level.is_some() { name.trim_end() } else { text }, level)
}

impl QuestionPrompt {
    fn offer_undone_answer(&mut self, ui: &UiState) {
        let topic = self.question.topic();
        match (ui.undone_answers.iter().rfind(|it| it.0 == topic), &self.question) {
            (Some(&(_, Answer::Number(figure))), Question::Figure { .. }) => {
                self.earlier = Some(figure)
            }
            (Some((_, Answer::Text(text))), Question::Choice { choices, .. })
                if self.is_by_name() =>
            {
                let name = class_and_level(text).0;
                self.cursor.index = choices.iter().position(|it| it == name).unwrap_or(0);
            }
            _ => {}
        }
    }

    /// Why the typed roll is doubtful: it may be a slip, or meant for another question.
    fn doubt(&self) -> Option<String> {
        let Question::Roll { dice, reading, label, .. } = &self.question else { return None };
        // A blow does at least 1, and a character's initiative bonus may be on no sheet.
        let possible = dice.min()..=dice.max().max(1);
        let is_bounded =
            *reading == Reading::Total && *label != Label::Initiative && !dice.is_open();
        let figure = match self.answer().ok()? {
            Answer::Total(total) => total,
            Answer::Number(total) if is_bounded && !possible.contains(&total) => total,
            _ => return None,
        };
        (!self.field.text().trim().starts_with('=')).then(|| format!("{dice} cannot make {figure}"))
    }

    /// Its choices are creatures, which begin with their tags and so need no numbers.
    fn is_tagged(&self) -> bool {
        matches!(self.question, Question::Choice { decision: Decision::Foe(_), .. })
    }

    /// It asks what a character is. That comes unannounced, just where the GM expects to give a
    /// save or an AC, so a number must not answer it.
    fn is_by_name(&self) -> bool {
        use Decision::*;
        matches!(
            self.question,
            Question::Choice { decision: Class(_) | Race(_) | Alignment(_) | Feature(_), .. }
        )
    }

    fn answer(&self) -> Result<Answer, String> {
        let text = self.field.text().trim();
        match &self.question {
            Question::Weapon { .. } => {
                attack_notation::read(text, None).map(|_| Answer::Text(text.into()))
            }
            Question::Choice { .. } if text.is_empty() => {
                Ok(Answer::Number(self.cursor.index as i32 + 1))
            }
            Question::Choice { .. }
                if self.is_by_name() && !text.starts_with(char::is_alphabetic) =>
            {
                Err(format!("{} comes first: type a name, not a number", wording(&self.question)))
            }
            Question::Choice { choices, decision }
                if self.is_tagged() || !text.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let plain = |text: &str| text.to_lowercase().replace('-', " ");
                let is_class = matches!(decision, Decision::Class(_));
                let (name, level) = if is_class { class_and_level(text) } else { (text, None) };
                let typed = plain(name);
                let find =
                    |fits: &dyn Fn(&str) -> bool| choices.iter().position(|it| fits(&plain(it)));
                let index = find(&|it| it == typed)
                    .or_else(|| find(&|it| it.starts_with(&typed)))
                    .or_else(|| find(&|it| it.split(' ').any(|word| word.starts_with(&typed))));
                index
                    .map(|it| match level {
                        Some(level) => Answer::Text(format!("{} {level}", choices[it])),
                        None => Answer::Number(it as i32 + 1),
                    })
                    .ok_or_else(|| format!("no choice begins with `{text}`"))
            }
            _ if text.is_empty() => Ok(self.earlier.map_or(Answer::Pass, Answer::Number)),
            Question::Roll { dice, reading: Reading::Face { against: Some(_) }, .. } => {
                let total = text.strip_prefix('=');
                let number = names::number("that", total.unwrap_or(text), i32::MIN)?;
                // No die shows more than 20, so such a number is a total.
                if total.is_none() && number <= 20 {
                    let hint = |outside| format!("{outside}; for a total, type ={number}");
                    return self.question.answer_with(number).map_err(hint);
                }
                let face = self.question.answer_with(number.saturating_sub(dice.bonus()));
                Ok(face.unwrap_or(Answer::Total(number)))
            }
            Question::Roll { reading: Reading::Total, .. }
                if let Some(total) = text.strip_prefix('=') =>
            {
                self.question.answer_with(names::number("that", total, i32::MIN)?)
            }
            _ => self.question.answer_with(names::number("that", text, i32::MIN)?),
        }
    }

    fn example(&self) -> String {
        match &self.question {
            Question::Roll { reading: Reading::Total, .. } => {
                "the total, or {Accept} to roll".into()
            }
            Question::Roll { reading: Reading::Face { against: Some(_) }, .. } => {
                "the die, =total, or {Accept} to roll".into()
            }
            Question::Roll { .. } => "the die alone, or {Accept} to roll".into(),
            Question::Figure { .. } if let Some(it) = self.earlier => {
                format!("{{Accept}} for {it}, as before")
            }
            Question::Figure { figure, usual, .. } if figure.is_changeable() => {
                format!("from the sheet, before buffs · {{Accept}} for {usual}")
            }
            Question::Figure { usual, .. } => format!("{{Accept}} for {usual}"),
            Question::Weapon { .. } => "longsword +5 (1d8+3/19-20)".into(),
            Question::Guess { .. } => String::new(),
            Question::Choice { decision: Decision::Class(_), .. } => {
                "rogue, rogue 2, or {Move(-1)}{Move(1)} and {Accept}".into()
            }
            Question::Choice { .. } if self.is_by_name() => {
                "a name, or {Move(-1)}{Move(1)} and {Accept}".into()
            }
            Question::Choice { .. } => {
                "a number or a name, or {Move(-1)}{Move(1)} and {Accept}".into()
            }
        }
    }

    fn sum(&self) -> Preview {
        Preview::advice(&match (self.answer(), &self.question) {
            (
                Ok(Answer::Number(face)),
                Question::Roll { dice, reading: Reading::Face { against: Some(target) }, .. },
            ) => {
                format!("{face}{:+} = {} vs {target}", dice.bonus(), face + dice.bonus())
            }
            (Ok(Answer::Total(total)), Question::Roll { dice, .. }) => {
                format!("a total of {total}, though a d20{:+} cannot make it", dice.bonus())
            }
            (Err(mistake), _) if !self.field.text().is_empty() => mistake,
            _ => self.doubt().unwrap_or_default(),
        })
    }
}

/// A GM who pastes is looking for a creature to appear, and not at the foot of the screen.
pub(super) fn draw_refused_paste(frame: &mut ScreenFrame, asked: &str) {
    let words = frame.keys.fill("Answer this, or drop it with {Close}, and then paste again:");
    let area = Rect { height: frame.areas.body.height.min(6), ..frame.areas.body };
    let mut out = layout::popup(frame.canvas, area, "A question is open");
    out.paragraph(" NOTHING WAS PASTED ", theme::ALARM);
    out.paragraph(&words, theme::PLAIN);
    out.paragraph(asked, theme::KEY);
}

impl Modal for QuestionPrompt {
    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn edited(&mut self, _: &mut UiState) {
        self.has_warned = false;
    }

    fn holds_a_command(&self) -> bool {
        true
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let (asked, example) =
            (capitalized(&wording(&self.question)), frame.keys.fill(&self.example()));
        // A question that would crowd out its answer has a line of its own.
        let width = usize::from(frame.areas.bottom.width);
        let fits = text::width(&asked) + (text::width(&example) + 4).max(width / 3 + 2) <= width;
        let sum = self.sum();
        let above = match fits {
            true => frame.preview(&sum, ui),
            false => {
                let note = ui.message.is_none().then_some(&sum.text).filter(|it| !it.is_empty());
                frame.remark(
                    &(asked.clone() + &note.map(|it| format!(" · {it}")).unwrap_or_default()),
                    theme::KEY,
                )
            }
        };
        if let Question::Choice { choices, .. } = &self.question {
            let numbered = |(choice, number)| Candidate {
                text: if self.is_tagged() || self.is_by_name() {
                    String::clone(choice)
                } else {
                    format!("{number} {choice}")
                },
                detail: String::new(),
            };
            let choices: Vec<_> = choices.iter().zip(1..).map(numbered).collect();
            frame.choices(above, "", &choices, Some(&mut self.cursor));
        } else if !self.so_far.is_empty() {
            let lines = panes::log::wrapped_lines(
                &self.so_far,
                usize::from(above.width.saturating_sub(4)),
                6,
            );
            let again = if self.pending.answers.is_empty() {
                ""
            } else {
                " · {Move(-1)} asks the last again"
            };
            let title = frame.keys.fill(&format!("So far{again} · {{Close}} takes it all back"));
            let mut out = layout::popup(frame.canvas, layout::foot(above, lines.len() + 2), &title);
            lines.iter().for_each(|(text, style)| _ = out.put(text, *style).down());
        }
        // A refusal that is not of the answer is of a paste.
        if ui.message.as_ref().is_some_and(|it| it.is_refusal) && self.answer().is_ok() {
            draw_refused_paste(frame, &asked);
        }
        frame.input(if fits { &asked } else { "Answer" }, &self.field, &example);
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match (action, self.answer(), &self.question) {
            (KeyAction::Accept, ..)
                if !self.has_warned
                    && let Some(doubt) = self.doubt() =>
            {
                self.has_warned = true;
                let again = ui.keys(self.screen()).fill("{Accept} again takes it all the same");
                ui.say(format!("{doubt}: {again}"));
            }
            (KeyAction::Accept, Ok(answer), _) => {
                let mut pending = std::mem::take(&mut self.pending);
                pending.answers.push(answer);
                return Next::Run(pending).instead();
            }
            (KeyAction::Accept, Err(mistake), _) => ui.refuse(mistake),
            (KeyAction::Move(by), _, Question::Choice { choices, .. }) => {
                self.cursor.move_by(*by, choices.len())
            }
            (KeyAction::Move(-1), ..) if !self.pending.answers.is_empty() => {
                self.pending.answers.pop();
                return Next::Run(std::mem::take(&mut self.pending)).instead();
            }
            _ => {}
        }
        Next::Stay
    }
}
