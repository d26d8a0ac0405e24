//! A character's figures, wherever a note has them. Only a line that begins with a label counts.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::outline::{self, Subject};
use super::{Fields, NO_NAME, checked_name, heading, topics};
use crate::import::draft::DraftSheet;
use crate::import::findings::Findings;
use crate::import::page::{LineMark, Page};
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{
    Chapter, SpecialAbility, StatBlock, figure, kind, lists, magic, specials,
};
use crate::import::text::{clip, excerpt};
use crate::import::{ImportError, LONGEST_TEXT};

/// How many bytes of the lines about one creature are looked at.
const LONGEST_READ: usize = 10 * LONGEST_TEXT;

pub fn read_page(
    page: &Page,
    title: Option<&str>,
    mut findings: Findings,
) -> Result<Findings, ImportError> {
    for subject in outline::subjects(page) {
        let mut note = FreeNote { page, block: StatBlock::default(), values: Vec::new() };

        let sizes = subject.lines.iter().scan(0, |sum, &line| {
            *sum += page.line(line).len();
            Some(*sum)
        });
        let read = &subject.lines[..sizes.take_while(|&sum| sum <= LONGEST_READ).count()];
        for lines in
            read.chunk_by(|line, next| line + 1 == *next && !page.lines[*next].stands_out())
        {
            note.section(lines);
        }
        let labels = note.values.iter().map(|(label, _)| *label).filter(|label| label.is_figure());
        let labels = labels.unique().collect_vec();
        let telling = [BlockLabel::Hp, BlockLabel::HitDice, BlockLabel::Ac];
        if labels.len() >= 2 && labels.iter().any(|it| telling.contains(it)) {
            let line = subject.lines.first().and_then(|&line| page.lines[line].number());
            findings.add(line, note.creature(&subject, title))?;
        }
    }
    Ok(findings)
}

struct FreeNote<'a> {
    page: &'a Page,
    block: StatBlock,
    /// Each labelled value in turn. They are weighed against each other before any is taken.
    values: Vec<(BlockLabel, String)>,
}

impl FreeNote<'_> {
    /// A run of lines, of which only the first may be a heading.
    fn section(&mut self, lines: &[usize]) {
        let (page, first) = (self.page, lines[0]);
        let text = clip(page.text(first..first + lines.len()), LONGEST_TEXT);
        self.block.specials.extend(specials::in_block(text));
        let is_headed = page.lines[first].stands_out();
        let title = if is_headed { page.line(first) } else { "" };
        let list = topics::list_under(title).filter(|_| topics::is_topic(title));

        if let Some((_, rating)) = heading::title(page.line(first)) {
            self.values.extend(Fields::new(rating).values);
        }
        let is_magic = title.split(' ').any(|word| word.eq_ignore_ascii_case("spells"));
        if is_magic || label::is_magic(title) {
            let (name, casting, _) = lists::around_parenthesis(title);
            let items = lines[1..].iter().map(|&line| page.line(line)).join(",\n");
            return magic::read(&mut self.block.magic, &format!("({casting})\n{items}"), name);
        }
        let is_title = |line| {
            line == first
                && is_headed
                && outline::leading(page, line).is_none_or(|it| !it.is_figure())
        };
        for entry in
            lines.chunk_by(|&line, &next| !is_title(line) && self.goes_on(next)).collect_vec()
        {
            if !is_title(entry[0]) {
                self.entry(entry, list);
            }
        }
    }

    /// Whether a line is more of the entry above it.
    fn goes_on(&self, index: usize) -> bool {
        let (line, text) = (&self.page.lines[index], self.page.line(index));
        let is_own = outline::leading(self.page, index)
            .is_some_and(|it| it != BlockLabel::MagicNote)
            || magic::title(text, true).is_some();
        let is_spells = magic::rate(text, true).is_some() && !text.starts_with("Level");
        is_spells || line.mark == LineMark::Plain && !line.after_blank && !is_own
    }

    fn entry(&mut self, lines: &[usize], list: Option<BlockLabel>) {
        let page = self.page;
        let (first, whole) = (page.line(lines[0]), page.text(lines[0]..lines[0] + lines.len()));
        let text = clip(&whole[first.len() - outline::entry(page, lines[0]).len()..], LONGEST_TEXT);
        let leading = outline::leading(page, lines[0]);
        let is_item = |list| {
            leading.is_none_or(|it| {
                list == BlockLabel::Skills && it == BlockLabel::Perception
                    || it == BlockLabel::Other
            })
        };
        match (list.filter(|&list| is_item(list)), leading) {
            (Some(list), _) => text.lines().for_each(|line| self.item(list, line)),
            (_, Some(BlockLabel::Chapter | BlockLabel::Paragraph)) => {}
            (_, None) if magic::title(first, true).is_none() => self.kind(text),
            _ => {
                let fields = Fields::new(text);
                fields.magic.iter().for_each(|it| magic::read(&mut self.block.magic, it, "Spells"));
                let is_most =
                    first.to_lowercase().split(':').next().is_some_and(|it| it.contains("max"));
                if is_most && leading == Some(BlockLabel::Hp) {
                    self.values.retain(|(label, _)| *label != BlockLabel::Hp);
                }
                self.values.extend(fields.values);
                self.kind(text);
            }
        }
    }

    fn kind(&mut self, text: &str) {
        if let Some(line) = text.lines().filter_map(kind::at).find(|line| line.whole) {
            self.block.kind = line.kind;
        }
    }

    /// A line under a heading such as `Feats`, which may go on to explain itself.
    fn item(&mut self, list: BlockLabel, line: &str) {
        let explained = [": ", " - ", "—"].iter().find_map(|mark| line.split_once(mark));
        let is_attack =
            !line.starts_with('|') && line.contains('+') && figure::first_dice(line).is_some();
        match (list, explained) {
            (BlockLabel::Skills, _) if line.contains(['+', '-']) => {
                self.block.add_words(list, line)
            }
            (BlockLabel::Skills, _) => {}
            _ if list.is_attack() && is_attack => self.block.add_words(list, line),
            _ if list.is_attack() => {}
            (_, Some((name, about))) if heading::is_short(name) => {
                self.block.add_words(list, name);
                let is_special = matches!(list, BlockLabel::Qualities | BlockLabel::SpecialAttacks);
                let special = SpecialAbility::new(name, None, about);
                self.block
                    .specials
                    .extend((is_special && special.kind.is_none()).then_some(special));
            }
            _ if heading::is_short(line) => self.block.add_words(list, line),
            _ => {}
        }
    }

    fn creature(mut self, subject: &Subject<'_>, file: Option<&str>) -> Result<DraftSheet, String> {
        let name = checked_name(&self.name(subject, file).ok_or(NO_NAME)?)?;
        self.take_values().map_err(|cause| format!("{name}: {cause}"))?;
        self.block.name = name;

        let lines = subject.lines.iter().chain(&subject.asides).sorted();
        let lines = lines.flat_map(|&line| {
            [if self.page.lines[line].after_blank { "\n\n" } else { "\n" }, self.page.line(line)]
        });
        let text: String = lines.collect();
        // A note that is a stat block already needs no second one above it.
        let own = DraftSheet::with_text(self.block.clone(), text.trim())?;
        let again = super::read_kept(Some(&self.block.name), text.trim());
        if let Ok(again) = again
            && (&again.magic, &again.specials) == (&self.block.magic, &self.block.specials)
            && DraftSheet::with_text(again, text.trim()).is_ok_and(|it| it.sheet == own.sheet)
        {
            return Ok(own);
        }
        self.block.add_passage(Chapter::Description, "", &text);
        DraftSheet::printed(self.block)
    }

    /// A note may give other people's names too, so one that its title bears out comes first.
    fn name(&mut self, subject: &Subject<'_>, file: Option<&str>) -> Option<String> {
        let names = self.values.iter().filter(|(label, _)| *label == BlockLabel::Name);
        let names =
            names.map(|(_, name)| name.trim_matches('"')).filter(|it| !topics::is_topic(it));
        let names = names.unique().collect_vec();
        let is_borne_out = |name: &&str| {
            subject.title.iter().chain(&file).any(|title| topics::share_a_word(name, title))
        };
        let only = names.iter().copied().exactly_one().ok();
        let (name, rival) = match names.iter().copied().find(is_borne_out).or(only) {
            Some(name) => (name, subject.title),
            None => (subject.title.or(file.filter(|_| !subject.is_companion))?, subject.rival),
        };
        let rival = rival.filter(|rival| *rival != name && !topics::share_a_word(rival, name));
        let doubt = rival.map(|it| format!("The name may be `{}`, the title above.", excerpt(it)));
        self.block.doubts.extend(doubt);
        Some(name.to_owned())
    }

    fn take_values(&mut self) -> Result<(), String> {
        let mut by_label: BTreeMap<BlockLabel, Vec<&str>> = BTreeMap::new();
        for (label, value) in &self.values {
            let note = figure::with_note(value).map(|it| it.note).unwrap_or_default();
            let is_sometimes =
                ["vs", "against", "when", "while"].iter().any(|it| note.starts_with(it));
            if !is_sometimes && !value.is_empty() {
                by_label.entry(*label).or_default().push(value);
            }
        }
        // A character's XP is what it has earned, not what it is worth.
        let of_characters = [BlockLabel::Class, BlockLabel::Level, BlockLabel::Player];
        if of_characters.iter().any(|it| by_label.contains_key(it)) {
            by_label.remove(&BlockLabel::Xp);
        }
        by_label.remove(&BlockLabel::Name);

        for (label, values) in by_label {
            let number = |value: &&&str| figure::latter_with_note(value).ok().map(|it| it.value);
            let mut different = values.iter().unique_by(number).map(|it| excerpt(it));
            match different.next_tuple().filter(|_| label.is_figure()) {
                Some((one, other)) => {
                    let clash = format!("{} is given as `{one}` and as `{other}`", label.title());
                    if matches!(label, BlockLabel::Hp | BlockLabel::Ac) {
                        return Err(format!("{clash}: keep one, or give each creature a heading"));
                    }
                    self.block.doubts.push(format!("{clash}, so neither is taken."));
                }
                None if label.is_figure() || label.needs_colon() || label == BlockLabel::Speed => {
                    self.block.set(label, values[0])?;
                }
                None => values.iter().unique().try_for_each(|it| self.block.set(label, it))?,
            }
        }
        Ok(())
    }
}
