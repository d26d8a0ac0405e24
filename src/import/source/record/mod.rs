//! A record of titled values, read into a stat block: a row, or a map of XML, JSON or YAML.

pub mod column;
mod nested;
mod number;
mod old_layout;
mod sections;

use std::collections::BTreeMap;

use itertools::Itertools;
use strum::VariantArray;

use super::{html, markdown, tables};
use crate::import::LONGEST_TEXT;
use crate::import::grammar::{self, Fields};
use crate::import::stat_block::{BlockLabel, Chapter, StatBlock, figure, lists, magic, specials};
use crate::import::text::{clip, excerpt, legible, tidy};
use crate::model::{Ability, Side};
pub use column::{ColumnRole, RecordColumn};
pub use nested::is_creature;
pub use old_layout::split_off_powers;

/// How many bytes of unknown columns' titles a creature's text may hold, beyond as many as their
/// values have. A thousand titles over one-letter cells would make each row twenty times its size.
const ROOM_FOR_TITLES: usize = 1_500;

/// The fields whose cells may hold others as well.
const RUN_ON: [BlockLabel; 10] = {
    use BlockLabel::*;
    [Defensive, Dr, Immune, Resist, Melee, Ranged, Reach, Languages, Qualities, Gear]
};

#[derive(Default)]
pub struct SourceRecord {
    block: StatBlock,
    name: Option<(usize, String)>,
    side: Option<Side>,
    /// Each figure as it was given, in case it is given again.
    given: BTreeMap<BlockLabel, String>,
    /// These count only once it is known what else there is.
    most_hit_points: String,
    saves: String,
    magic_notes: Vec<String>,
    title_bytes: usize,
    value_bytes: usize,
    /// The first thing that was wrong. It is reported with the name, which may come later.
    fault: Option<String>,
    is_markdown: bool,
}

impl SourceRecord {
    /// For values that may have links and emphasis in them.
    pub fn of_markdown() -> Self {
        Self { is_markdown: true, ..Self::default() }
    }

    pub fn cell(&mut self, column: &RecordColumn, value: &str) {
        if *column.role == ColumnRole::Ignored {
            return;
        }
        let lines = self.plain(value);
        if ["", "NULL", "null", "?"].contains(&&*lines) {
            return;
        }
        let text = lines.replace('\n', " ");
        match column.role {
            ColumnRole::Name(rank) if self.name.as_ref().is_none_or(|(best, _)| rank < best) => {
                // The name stays spaced as the GM's own table has it.
                let spaced = legible(clip(value, LONGEST_TEXT)).trim().to_owned();
                self.name = Some((*rank, if tidy(&spaced) == text { spaced } else { text }));
            }
            ColumnRole::Name(_) | ColumnRole::Ignored => {}
            ColumnRole::Side => self.side = column::side(&text),
            ColumnRole::Field(label) => self.field(*label, &text),
            ColumnRole::MostHitPoints => self.most_hit_points = text,
            ColumnRole::Saves => self.saves = text,
            ColumnRole::Scores => self.scores(&text),
            ColumnRole::Skill => {
                self.block.add_words(BlockLabel::Skills, &format!("{} {text}", column.title))
            }
            ColumnRole::Magic(title) => magic::read(&mut self.block.magic, &lines, title),
            ColumnRole::MagicNote(title) => {
                self.magic_notes.push(format!("{title} {}", text.trim_matches(['(', ')'])));
            }
            ColumnRole::Specials => self.block.specials.extend(specials::read(&lines)),
            ColumnRole::Passage(chapter, title) => self.passage(*chapter, title, &lines),
            ColumnRole::Sections | ColumnRole::Group | ColumnRole::Unknown => {
                self.unknown(&column.title, &lines)
            }
        }
    }

    /// Tidy lines, without markup.
    fn plain(&self, value: &str) -> String {
        let value = clip(value, 2 * LONGEST_TEXT);
        let shown = match value {
            _ if self.is_markdown && markdown::has_inline_marks(value) => markdown::shown(value),
            _ if html::has_markup(value) => html::shown(value, true),
            _ if !value.contains('\n') => return tidy(value),
            _ => value.to_owned(),
        };
        shown.lines().map(tidy).filter(|line| !line.is_empty()).join("\n")
    }

    fn field(&mut self, label: BlockLabel, text: &str) {
        let number = number::plain(label, text);
        let text = number.as_deref().unwrap_or(text);
        match label {
            BlockLabel::Type | BlockLabel::Subtypes
                if ["pc", "npc"].contains(&&*column::key(text)) =>
            {
                self.side = self.side.or(column::side(text));
            }
            BlockLabel::Level if !figure::begins(text) => {
                self.block.add_words(BlockLabel::Class, text)
            }
            BlockLabel::Score(_) if text.starts_with('+') => {
                let (title, quoted) = (label.title(), excerpt(text));
                self.doubt(format!("{title} `{quoted}` is a modifier, not a score."));
            }
            // Fantasy Statblocks notes have `regeneration 5; regeneration weakness acid`.
            BlockLabel::HpNotes if text.contains("; regeneration weakness ") => {
                let notes = text.replacen("; regeneration weakness ", " (", 1);
                let end = notes.find(" (").and_then(|at| Some(at + notes[at..].find(';')?));
                let (own, others) = notes.split_at(end.unwrap_or(notes.len()));
                self.block.add_words(label, &format!("{own}){others}"));
            }
            _ if RUN_ON.contains(&label) => self.run_on(label, text),
            _ => match self.check(label, text).and_then(|()| self.block.set(label, text)) {
                Ok(()) => {}
                // The creature can fight without these.
                Err(cause)
                    if matches!(label, BlockLabel::Bab | BlockLabel::Cmb | BlockLabel::Cmd) =>
                {
                    self.block.doubts.push(format!("{cause}."));
                }
                Err(cause) => _ = self.fault.get_or_insert(cause),
            },
        }
    }

    /// Databases cut from books often have the next field left at the end of a list.
    fn run_on(&mut self, label: BlockLabel, text: &str) {
        let line = format!("{} {text}", label.title());
        let mut fields = Fields::new(&line);
        fields.values.retain(|label, _| !label.is_figure());
        let has_others = fields.values.len() > 1 || !fields.magic.is_empty();
        let is_split = has_others
            && fields.values.contains_key(&label)
            && fields.fill(&mut self.block).is_ok();
        if !is_split {
            self.fault = self.fault.take().or(self.block.set(label, text).err());
        }
    }

    /// In a text, a label with no figure after it is only a word. Under a title it is a mistake.
    fn check(&mut self, label: BlockLabel, text: &str) -> Result<(), String> {
        let is_dice = label == BlockLabel::Hp
            && text.split(' ').next().and_then(figure::first_dice).is_some();
        if !label.is_figure()
            || matches!(label, BlockLabel::Cr | BlockLabel::Xp | BlockLabel::HitDice)
            || is_dice
        {
            return Ok(());
        }
        let (title, quoted) = (label.title(), excerpt(text));
        if !figure::fills_cell(text) {
            return Err(format!("{title} is `{quoted}`, which is not a number"));
        }
        let number = |text: &str| figure::leading(text).map(|(number, _)| number);
        match self.given.insert(label, quoted.clone()) {
            Some(first) if number(&first) != number(text) => {
                Err(format!("{title} is given twice, as `{first}` and as `{quoted}`"))
            }
            _ => Ok(()),
        }
    }

    /// `Str 12, Dex 14...`, or the six in their usual order.
    fn scores(&mut self, text: &str) {
        let six = lists::items(text).collect_vec();
        if six.len() != Ability::VARIANTS.len() || !six.iter().all(|it| figure::begins(it)) {
            if !self.labelled(text, |label| matches!(label, BlockLabel::Score(_))) {
                self.unknown("Abilities", text);
            }
        } else if six.iter().any(|score| score.starts_with('+')) {
            self.fault.get_or_insert("its scores are modifiers, as in another edition".into());
        } else {
            for (&ability, score) in Ability::VARIANTS.iter().zip(six) {
                self.field(BlockLabel::Score(ability), score);
            }
        }
    }

    /// Takes the wanted fields from a value that has labels of its own, and says if there were any.
    fn labelled(&mut self, text: &str, is_wanted: fn(BlockLabel) -> bool) -> bool {
        let values = Fields::new(text).values.into_iter().filter(|(label, _)| is_wanted(*label));
        values.map(|(label, value)| self.field(label, &value)).count() > 0
    }

    /// Above the special abilities, a line that began with a label would be read as that field.
    fn passage(&mut self, chapter: Chapter, title: &str, lines: &str) {
        let lines = lines.lines().map(str::to_owned).coalesce(|above, line| {
            let is_own = chapter == Chapter::Description || grammar::begins_paragraph(&line);
            if is_own { Err((above, line)) } else { Ok(above + " " + &line) }
        });
        self.block.add_passage(chapter, title, &{ lines }.join("\n"));
    }

    fn unknown(&mut self, title: &str, lines: &str) {
        if let Some(fields) = tables::slashed(title, lines) {
            return fields.into_iter().for_each(|(label, value)| self.field(label, value));
        }
        self.value_bytes += lines.len();
        let has_room = self.title_bytes < ROOM_FOR_TITLES + self.value_bytes;
        let title = if has_room { title } else { "" };
        self.title_bytes += title.len();
        self.block.add_passage(Chapter::Description, title, lines);
    }

    /// `name` and `side` are for a record that does not give its own.
    pub fn finish(mut self, name: Option<&str>, side: Side) -> Result<StatBlock, String> {
        let own = self.name.take().map(|(_, name)| name);
        let name = own.as_deref().or(name).filter(|name| !name.is_empty());
        let name = grammar::checked_name(name.ok_or("the name is missing")?)?;
        if column::is_total(&name) {
            return Err(format!("`{name}` is taken for a sum of the rows, not a creature"));
        }
        if !name.contains(char::is_alphabetic) {
            return Err(format!("`{}` is no name", excerpt(&name)));
        }

        let (most, saves) =
            (std::mem::take(&mut self.most_hit_points), std::mem::take(&mut self.saves));
        if !most.is_empty() {
            self.given.remove(&BlockLabel::Hp);
            self.field(BlockLabel::Hp, &most);
        }
        let is_save = |label| matches!(label, BlockLabel::Save(_));
        if !self.given.keys().copied().any(is_save) && !self.labelled(&saves, is_save) {
            self.unknown("Saves", &saves);
        }
        self.magic_notes.iter().for_each(|it| magic::read(&mut self.block.magic, it, "Spells"));
        let side =
            self.side.unwrap_or(if self.block.side == Side::Party { Side::Party } else { side });
        match self.fault {
            Some(cause) => Err(format!("{name}: {cause}")),
            None => Ok(StatBlock { name, side, ..self.block }),
        }
    }
}
