//! Puts a value under its label, as a number or as the source printed it.

use itertools::Itertools;

use super::{
    BlockFigure, BlockLabel, Chapter, Passage, PrintedWeapon, StatBlock, armor_class, figure, kind,
    lists, magic,
};
use crate::import::text::clip;
use crate::model::{Side, Slug};

/// A value longer than this is no field, but a run of text that lost its line breaks.
pub(in crate::import) const LONGEST_VALUE: usize = 8_000;

/// What the `Player` of a creature that has none says.
const NO_PLAYER: [&str; 7] = ["", "gm", "dm", "npc", "none", "n-a", "game-master"];

const CONSUMABLES: [&str; 6] = ["potion", "scroll", "wand", "elixir", "staff", "antitoxin"];

impl StatBlock {
    pub(in crate::import) fn set_number(&mut self, label: BlockLabel, value: i32) {
        self.figures.insert(label, BlockFigure { value: Some(value), note: String::new() });
    }

    /// Reads a printed value. A figure replaces the one that was there, and words are added to them.
    pub(in crate::import) fn set(
        &mut self,
        label: BlockLabel,
        printed: &str,
    ) -> Result<(), String> {
        let printed = clip(printed.trim(), LONGEST_VALUE);
        if printed.is_empty() {
            return Ok(());
        }
        self.read(label, printed).map_err(|cause| format!("{} {cause}", label.title()))
    }

    fn read(&mut self, label: BlockLabel, printed: &str) -> Result<(), String> {
        match label {
            BlockLabel::Name => printed.clone_into(&mut self.name),
            BlockLabel::Cr => self.cr = figure::challenge(printed),
            BlockLabel::Xp => {
                if let Some(points) = figure::experience(printed) {
                    self.set_number(label, points);
                }
            }
            BlockLabel::Alignment => self.kind.alignment = Some(kind::alignment(printed)),
            BlockLabel::Size => self.kind.size = kind::size(printed),
            BlockLabel::Type => self.kind.read_type(printed),
            // PCGen's `Half-Orc / Humanoid`.
            BlockLabel::Race if printed.contains(" / ") => {
                self.kind.read_type(printed);
                self.add_words(label, printed.split(" / ").next().unwrap_or(printed));
            }
            BlockLabel::Subtypes => self.kind.subtypes.extend(kind::subtypes(printed)),
            BlockLabel::Ac | BlockLabel::Touch | BlockLabel::FlatFooted => {
                armor_class::read(self, label, printed)?
            }
            BlockLabel::AcNotes if printed.starts_with('(') => {
                armor_class::read_notes(self, printed)
            }
            BlockLabel::AcNotes => armor_class::read_notes(self, &format!("({printed})")),
            BlockLabel::Hp => self.hit_points(printed)?,
            BlockLabel::HitDice => self.hit_dice(printed)?,
            BlockLabel::Save(_) => self.save(label, printed)?,
            BlockLabel::Score(_) => {
                _ = self.figures.insert(label, figure::latter_with_note(printed)?)
            }
            BlockLabel::Init | BlockLabel::Bab | BlockLabel::Cmb | BlockLabel::Cmd => {
                self.figures.insert(label, figure::with_note(printed)?);
            }
            // A fight can do without these, so words in their place are only kept.
            BlockLabel::Sr | BlockLabel::Level | BlockLabel::Perception => {
                let unread = || BlockFigure { value: None, note: printed.to_owned() };
                self.figures.insert(label, figure::with_note(printed).unwrap_or_else(|_| unread()));
            }
            BlockLabel::Senses => self.senses(printed)?,
            BlockLabel::Qualities | BlockLabel::Defensive => {
                self.add_words(label, printed);
                // The 3.5 SRD has no label for it.
                let lower = printed.to_lowercase();
                let sr = lists::items(&lower)
                    .find_map(|it| figure::leading(it.strip_prefix("spell resistance ")?));
                sr.into_iter().for_each(|(sr, _)| self.set_number(BlockLabel::Sr, sr));
            }
            BlockLabel::SpaceAndReach => {
                let (space, reach) = printed.split_once('/').unwrap_or((printed, ""));
                self.add_words(BlockLabel::Space, space);
                self.add_words(BlockLabel::Reach, reach);
            }
            BlockLabel::SkillsAndFeats => {
                let (skills, feats) = printed.rsplit_once(';').unwrap_or((printed, ""));
                self.add_words(BlockLabel::Skills, skills);
                self.add_words(BlockLabel::Feats, feats);
            }
            BlockLabel::Magic | BlockLabel::LooseMagic | BlockLabel::MagicNote => {
                magic::read(&mut self.magic, printed, label.title());
            }
            BlockLabel::Player if NO_PLAYER.contains(&&*Slug::new(printed)) => {}
            BlockLabel::Player => {
                self.side = Side::Party;
                self.add_words(label, printed);
            }
            BlockLabel::Section
            | BlockLabel::Chapter
            | BlockLabel::Paragraph
            | BlockLabel::Other => {}
            _ => self.add_words(label, printed),
        }
        Ok(())
    }

    pub(in crate::import) fn add_words(&mut self, label: BlockLabel, words: &str) {
        let words = words.trim_matches([' ', ',', ';']);
        if words.is_empty() || self.text(label).len() > LONGEST_VALUE {
            return;
        }
        let joint = match label {
            BlockLabel::Damage
            | BlockLabel::AcNotes
            | BlockLabel::HpNotes
            | BlockLabel::SaveNotes => "; ",
            BlockLabel::Class | BlockLabel::Race => " ",
            _ if label.is_attack() => " or ",
            _ => ", ",
        };
        let field = self.words.entry(label).or_default();
        field.extend((!field.is_empty()).then_some(joint));
        field.push_str(clip(words, LONGEST_VALUE));
    }

    /// What can be used up in a fight is combat gear.
    pub(in crate::import) fn add_item(&mut self, name: &str, quantity: &str) {
        let words = Slug::new(name);
        let is_used_up = words.split('-').any(|word| CONSUMABLES.contains(&word));
        let label = if is_used_up { BlockLabel::CombatGear } else { BlockLabel::Gear };
        match figure::leading(quantity) {
            Some((count @ 2.., _)) => self.add_words(label, &format!("{name} ({count})")),
            _ => self.add_words(label, name),
        }
    }

    /// A character builder gives everyone an unarmed strike, which goes last, and is of no use to a
    /// creature that has natural attacks.
    pub(in crate::import) fn add_weapons(&mut self, mut weapons: Vec<PrintedWeapon>) {
        let is_unarmed =
            |weapon: &PrintedWeapon| weapon.name.eq_ignore_ascii_case("unarmed strike");
        let is_trained = self.text(BlockLabel::Feats).contains("Improved Unarmed Strike");
        if !is_trained {
            let has_natural = weapons.iter().any(|it| it.natural && !is_unarmed(it));
            weapons.retain(|weapon| !has_natural || !is_unarmed(weapon));
            weapons.sort_by_key(is_unarmed);
        }
        self.weapons.append(&mut weapons);
    }

    pub(in crate::import) fn add_passage(&mut self, chapter: Chapter, title: &str, text: &str) {
        if !text.trim().is_empty() {
            let (title, text) = (title.to_owned(), text.trim().to_owned());
            self.passages.push(Passage { chapter, title, text });
        }
    }

    /// `68 (8 HD; 6d10+2d8+26); regeneration 2 (acid)`, `30/45`, or only dice.
    fn hit_points(&mut self, printed: &str) -> Result<(), String> {
        let has_dice = |text| figure::first_dice(text).is_some();
        if !figure::begins(printed) && has_dice(printed) {
            return self.hit_dice(printed);
        }
        let BlockFigure { value, note } = figure::latter_with_note(printed)?;
        self.figures.insert(BlockLabel::Hp, BlockFigure { value, note: String::new() });

        let (before, inside, after) = lists::around_parenthesis(&note);
        let is_count = inside.parse::<u8>().is_ok() || figure::before(inside, "hd").is_some();
        let is_hit_dice = has_dice(inside) || is_count;
        // A later parenthesis belongs to something else, such as regeneration.
        if is_hit_dice && !before.contains(';') {
            self.hit_dice(inside)?;
            self.add_words(BlockLabel::HpNotes, after);
        } else {
            self.add_words(BlockLabel::HpNotes, &note);
        }
        Ok(())
    }

    /// `2d8+4`, the 3.5 SRD's `2d8+4 (13 hp)`, or PCGen's `(3d8)+(7d10)+40`.
    fn hit_dice(&mut self, printed: &str) -> Result<(), String> {
        if printed.matches("hp)").count() > 1 {
            return Err("has a column for each of several creatures: copy the table from the \
                        browser and paste it"
                .into());
        }
        if let Some(points) = figure::before(printed, "hp")
            && !self.figures.contains_key(&BlockLabel::Hp)
        {
            self.set_number(BlockLabel::Hp, points);
        }
        let bare = match printed.starts_with('(') {
            true => printed.replace(['(', ')'], ""),
            false => printed.to_owned(),
        };
        self.words.insert(BlockLabel::HitDice, bare);
        Ok(())
    }

    /// A bracket belongs to this save, and what follows it to all three.
    fn save(&mut self, label: BlockLabel, printed: &str) -> Result<(), String> {
        let BlockFigure { value, note } = figure::with_note(printed)?;
        let (own, shared) = match lists::around_parenthesis(&note) {
            ("", inside, after) if !inside.is_empty() => (format!("({inside})"), after),
            _ => (String::new(), &*note),
        };
        self.add_words(BlockLabel::SaveNotes, shared);
        self.figures.insert(label, BlockFigure { value, note: own });
        Ok(())
    }

    fn senses(&mut self, printed: &str) -> Result<(), String> {
        let perception = |item: &'_ str| {
            let bonus = item.strip_prefix("Perception")?.trim_start_matches([' ', ':']);
            figure::begins(bonus).then(|| bonus.to_owned())
        };
        let senses = lists::items(printed).filter(|item| perception(item).is_none()).join(", ");
        self.add_words(BlockLabel::Senses, &senses);
        // The semicolon before it is often lost.
        let mut bonuses = printed.match_indices("Perception").map(|(at, _)| &printed[at..]);
        let bonus = bonuses.find_map(|rest| perception(lists::items(rest).next()?));
        self.set(BlockLabel::Perception, &bonus.unwrap_or_default())
    }
}
